//! Dragging with keys, from one place that would take the drag to the next.

use kurbo::{Point, Vec2};

use super::DropZone;
use super::carried::{self, Carried, Spot, Steering, name_of};
use crate::tree::{WidgetId, WindowId};
use crate::ui::Ui;
use crate::ui::input::{Key, KeyPress, Modifiers, Shortcut};

/// Control on every system, since Command+M minimises a window.
pub const PICK_UP: Shortcut = Shortcut { modifiers: Modifiers::CONTROL, key: Key::Char('m') };

/// Points this close are one place, in logical pixels.
const NEAR: f64 = 1.0;

/// Picks up the widget that has the focus, or the nearest around it that can be dragged.
pub fn pick_up_by_keyboard(ui: &mut Ui, window: WindowId) {
    let is_source =
        |&id: &WidgetId| ui.widgets.behaviour(id).is_some_and(|own| own.start_drag.is_some());
    let source = ui.focused(window).and_then(|focus| ui.tree.lineage(focus).find(is_source));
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

/// Where a drag has got to.
pub(super) fn place(ui: &Ui, carried: &Carried) -> Option<Point> {
    let at_source = || Some(ui.bounds(carried.source)?.center());
    carried.spot.as_ref().and_then(|spot| spot.point(ui)).or_else(at_source)
}

/// The places that would take the drag, in tree order. The gap between two siblings is one place.
fn spots(ui: &mut Ui, window: WindowId, carried: &dyn std::any::Any) -> Vec<Spot> {
    let mut spots = Vec::new();
    for target in ui.tree.subtree(ui.tree[window].root) {
        for catcher in ui.widgets.behaviour(target).into_iter().flat_map(|own| &own.catchers) {
            let spot = |&zone: &DropZone| Spot { target, zone, catcher: catcher.clone() };
            spots.extend(catcher.zones.iter().map(spot));
        }
    }
    spots.retain(|spot| spot.accepts(ui, carried));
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
    let Some(payload) = carried::of(ui, window).map(|own| own.payload.clone()) else { return };
    let spots = spots(ui, window, &*payload);
    let Some(carried) = &ui.windows[window.0].pointer.carried else { return };
    let Some(from) = place(ui, carried) else { return };
    let current = carried.spot.as_ref().filter(|spot| ui.contains(spot.target));
    let group = ui.parent(current.map_or(carried.source, |spot| spot.target));
    let towards = |x, y| nearest(ui, &spots, from, Vec2::new(x, y), group);
    let is_in_group = |spot: &&Spot| ui.parent(spot.target) == group;
    let to = match press.key {
        Key::Left => towards(-1.0, 0.0),
        Key::Right => towards(1.0, 0.0),
        Key::Up => towards(0.0, -1.0),
        Key::Down => towards(0.0, 1.0),
        Key::Tab => {
            let mut ring = Vec::from_iter(&spots);
            if press.modifiers.contains(Modifiers::SHIFT) {
                ring.reverse();
            }
            let here = ring.iter().position(|spot| current.is_some_and(|own| own.is(spot)));
            let here = here.or(ring.iter().position(is_in_group));
            ring.rotate_left(here.map_or(0, |index| index + 1));
            ring.iter().copied().find(|spot| !is_in_group(spot)).or(ring.first().copied())
        }
        _ => None,
    };
    if let Some(to) = to.cloned() {
        ui.reveal(to.target);
        ui.announce(format!("{} {}", ui.translate(to.zone.word()), name_of(ui, to.target)));
        carried::move_to(ui, window, Some(to));
    }
}

/// The nearest place that lies in a direction. Those straight ahead in the same group come first,
/// since a scroller's hidden rows lie over whatever is beyond it.
fn nearest<'a>(
    ui: &Ui,
    spots: &'a [Spot],
    from: Point,
    way: Vec2,
    group: Option<WidgetId>,
) -> Option<&'a Spot> {
    let ranked = spots.iter().filter_map(|spot| {
        let to = spot.point(ui)? - from;
        let (ahead, aside) = (to.dot(way), to.cross(way).abs());
        let is_in_group = ui.parent(spot.target) == group && aside < NEAR;
        let rank = (!is_in_group, aside > ahead);
        (ahead > NEAR).then_some((rank, ahead + 2.0 * aside, spot))
    });
    ranked.min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1))).map(|(.., spot)| spot)
}
