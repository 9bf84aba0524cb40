//! Dragging with keys, from one place that would take the drag to the next.

use std::any::Any;

use kurbo::{Point, Rect, Vec2};

use super::carried::{self, Carried, Steering, name_of};
use super::spot::{self, Spot};
use super::{DropZone, is_source, rest};
use crate::tree::{WidgetId, WindowId};
use crate::ui::input::{Key, KeyPress, Modifiers, Shortcut};
use crate::ui::{Ui, dispatch};

/// The shortcut that starts a drag. It uses Control on every system, as Command+M minimises a
/// window.
pub const PICK_UP: Shortcut = Shortcut { modifiers: Modifiers::CONTROL, key: Key::Char('m') };

/// Points this close are one place, in logical pixels.
const NEAR: f64 = 1.0;

/// How many places Page Up and Page Down pass.
const PAGE: usize = 10;

/// Picks up the widget that has the focus, or the nearest around it that can be dragged. A field that
/// is being typed in keeps the keys.
pub fn pick_up_by_keyboard(ui: &mut Ui, window: WindowId) {
    let source = ui
        .focused(window)
        .filter(|_| ui.windows[window.0].ime.is_none())
        .and_then(|focus| ui.tree.lineage(focus).find(|&id| is_source(ui, id)));
    if let Some(source) = source.filter(|&id| carried::begin(ui, id, Steering::Keyboard)) {
        let help = ui.translate("Arrows and Tab move it, Enter drops it, and Escape cancels.");
        ui.announce(format!("{} {}. {help}", ui.translate("Moving"), name_of(ui, source)));
    }
}

/// A drag takes every key. One that the pointer steers heeds only Escape.
pub fn takes_key(ui: &mut Ui, window: WindowId, press: KeyPress) -> bool {
    let Some(steering) = carried::of(ui, window).map(|own| own.steering) else { return false };
    match press.key {
        Key::Escape => {
            carried::cancel(ui, window);
            ui.announce(ui.translate("Not moved"));
        }
        _ if steering == Steering::Pointer => {}
        Key::Enter | Key::Space => {
            let outcome = if carried::finish(ui, window) { "Moved" } else { "Not moved" };
            ui.announce(ui.translate(outcome));
        }
        _ => step(ui, window, press),
    }
    true
}

/// The drag's current point in the window: its drop spot, or else the centre of its source.
pub(super) fn place(ui: &Ui, carried: &Carried) -> Option<Point> {
    let at_source = || Some(ui.bounds(carried.source)?.center());
    carried.spot.as_ref().and_then(|spot| spot.point(ui)).or_else(at_source)
}

/// The places that would take the drag, in tree order. The gap between two siblings is one place.
fn spots(ui: &mut Ui, window: WindowId, source: WidgetId, payload: &dyn Any) -> Vec<Spot> {
    let owners = ui.tree.subtree(ui.tree[window].root);
    let mut spots = Vec::from_iter(owners.flat_map(|owner| spot::all_of(ui, owner, source)));
    spots.retain(|spot| spot.accepts(ui, payload));
    spots.dedup_by(|next, last| {
        use DropZone::{Bottom, End, Start, Top};
        let [a, b] = [last.target, next.target].map(|id| &ui.tree[id]);
        let is_same_gap = matches!((last.zone, next.zone), (Bottom, Top) | (End, Start))
            && (a.parent, a.index + 1) == (b.parent, b.index);
        if is_same_gap {
            *last = next.clone();
        }
        is_same_gap
    });
    spots
}

fn step(ui: &mut Ui, window: WindowId, press: KeyPress) {
    let Some(own) = carried::of(ui, window).filter(|_| press.key != Key::Other) else { return };
    let (source, payload) = (own.source, own.payload.clone());
    let spots = spots(ui, window, source, &*payload);
    let Some(carried) = &ui.windows[window.0].pointer.carried else { return };
    let Some(from) = place(ui, carried) else { return };
    let is_current = |spot: &Spot| match &carried.spot {
        Some(current) => current.is(spot),
        None => spot.target != spot.owner && ui.tree.is_within(source, spot.target),
    };
    let here = spots.iter().position(is_current);
    let group = here.map_or(ui.parent(source), |index| spots[index].group(ui));
    let is_in_group = |spot: &&Spot| spot.group(ui) == group;
    let towards = |x, y| nearest(ui, &spots, from, Vec2::new(x, y), group);
    let ahead = |spot: &&Spot| spot.point(ui).is_some_and(|own| own.y > from.y);
    let to = match press.key {
        Key::Left => towards(-1.0, 0.0),
        Key::Right => towards(1.0, 0.0),
        Key::Up => towards(0.0, -1.0),
        Key::Down => towards(0.0, 1.0),
        Key::Home => spots.iter().find(is_in_group),
        Key::End => spots.iter().rfind(is_in_group),
        Key::PageUp => {
            spots.iter().rev().filter(is_in_group).filter(|spot| !ahead(spot)).take(PAGE + 1).last()
        }
        Key::PageDown => spots.iter().filter(is_in_group).filter(ahead).take(PAGE).last(),
        Key::Tab => {
            let mut ring = Vec::from_iter(&spots);
            ring.rotate_left(
                here.or(spots.iter().position(|spot| is_in_group(&spot))).unwrap_or(0),
            );
            if press.modifiers.contains(Modifiers::SHIFT) {
                ring.reverse();
            }
            ring.iter().copied().find(|spot| !is_in_group(spot)).or(ring.first().copied())
        }
        _ => None,
    };
    let Some(to) = to.cloned() else { return };
    let given = to.catcher.name.as_ref();
    let given = given.and_then(|name| dispatch::as_handler(ui, to.owner, |ui| name(ui)));
    let owner = given.unwrap_or_else(|| name_of(ui, to.owner));
    let word = ui.translate(to.zone.word());
    let said = match to.target {
        target if target == to.owner => format!("{word} {owner}"),
        target if to.group(ui) == group => format!("{word} {}", name_of(ui, target)),
        target => format!("{owner}: {word} {}", name_of(ui, target)),
    };
    ui.reveal(to.target);
    ui.announce(said);
    rest::move_to(ui, window, Some(&to));
    carried::move_to(ui, window, Some(to));
}

/// The nearest drop spot in direction `way` whose owner is no further to the side than the spot is
/// ahead. Spots straight ahead in the same group come first, since a scroller's hidden rows overlap
/// whatever is beyond it.
fn nearest<'a>(
    ui: &Ui,
    spots: &'a [Spot],
    from: Point,
    way: Vec2,
    group: Option<WidgetId>,
) -> Option<&'a Spot> {
    let ranked = spots.iter().filter_map(|spot| {
        let (to, Rect { x0, y0, x1, y1 }) = (spot.point(ui)? - from, ui.bounds(spot.owner)?);
        let to_owner = Point::new(from.x.max(x0).min(x1), from.y.max(y0).min(y1)) - from;
        let (ahead, aside) = (to.dot(way), to.cross(way).abs());
        let is_in_line = spot.group(ui) == group && aside < NEAR;
        (ahead > NEAR && to_owner.cross(way).abs() <= ahead).then_some((
            !is_in_line,
            ahead + 2.0 * aside,
            spot,
        ))
    });
    ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., spot)| spot)
}
