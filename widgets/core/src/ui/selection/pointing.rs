//! Selects with a mouse, a pen or a finger.

use std::time::Duration;

use kurbo::{Point, Vec2};

use super::position::Position;
use super::walk::{self, Visit};
use super::{ACCEPTS, begin, copying, extend, of, scope_of, text_of, with_text};
use crate::text::Unit;
use crate::tree::{Flags, WidgetId, WindowId, with_stack};
use crate::ui::input::{Modifiers, Pointer, PointerButton, glide, pointer};
use crate::ui::{Cx, Timer, Ui, drag, frame};

const TICK: Duration = Duration::from_millis(16);
/// A drag scrolls from this far inside a scroller's edge, since the pointer cannot leave a screen.
const MARGIN: f64 = 4.0;
/// Each tick scrolls by this share of the pointer's distance from there, within these bounds.
const PACE: f64 = 0.5;
const STEPS: [f64; 2] = [2.0, 400.0];

pub(super) struct Drag {
    unit: Unit,
    /// Whether the pointer has moved. Until then, text that moves under it selects nothing more.
    has_moved: bool,
    is_long_press: bool,
    pub scrolling: Option<Timer>,
}

/// The block under the pointer that a press on `holder` would select in, or failing that `holder`.
/// `None` if the press is on a control, or on text that cannot be selected.
fn target(ui: &mut Ui, holder: WidgetId) -> Option<WidgetId> {
    let hovered = &ui.windows[ui.tree[holder].window.0].pointer.hovered;
    let inside = Vec::from_iter(hovered.iter().copied().take_while(|&id| id != holder));
    let refuses = |&id: &WidgetId| {
        let flags = ui.tree.get(id).map_or(Flags::UNSELECTABLE, |node| node.flags);
        flags.intersects(Flags::CLICKABLE | Flags::UNSELECTABLE) || drag::is_source(ui, id)
    };
    if inside.iter().any(refuses) || !ui.is_text_selectable(holder) {
        return None;
    }
    let mut blocks = [holder].into_iter().chain(inside.into_iter().rev());
    Some(blocks.find(|&id| text_of(ui, id).is_some()).unwrap_or(holder))
}

pub(super) fn press(ui: &mut Ui, holder: WidgetId, pointer: &Pointer) -> bool {
    let window = ui.tree[holder].window;
    let Some(target) = target(ui, holder).filter(|_| pointer.button == PointerButton::Primary)
    else {
        return false;
    };
    let (scope, is_long_press) = (scope_of(ui, holder), ui.windows[window.0].pointer.is_long_press);
    let unit = if is_long_press { Unit::Word } else { Unit::of_clicks(pointer.clicks) };
    let Some(under) = unit_at(ui, target, scope, pointer.window_position, unit) else {
        ui.clear_text_selection(window);
        return false;
    };
    let extends = pointer.modifiers.contains(Modifiers::SHIFT);
    match of(ui, window).is_some_and(|own| extends && own.scope == scope) {
        true => extend(ui, window, under),
        false => begin(ui, scope, under),
    }
    end_drag(ui, window);
    if let Some(own) = of(ui, window) {
        own.drag = Some(Drag { unit, has_moved: false, is_long_press, scrolling: None });
    }
    pointer::capture(ui, target);
    true
}

pub(super) fn drag(ui: &mut Ui, window: WindowId) -> bool {
    let Some(own) = of(ui, window) else { return false };
    let Some(drag) = &mut own.drag else { return false };
    (drag.has_moved, own.is_stale) = (true, true);
    true
}

/// Takes the free end of a drag to the pointer, and scrolls soon if that is past an edge.
pub(super) fn follow_pointer(ui: &mut Ui, window: WindowId) {
    let state = &ui.windows[window.0].pointer;
    let Some(at) = state.position.filter(|_| state.held.is_some()) else {
        end_drag(ui, window);
        return;
    };
    let Some(own) = of(ui, window) else { return };
    let Some(drag) = own.drag.as_ref().filter(|drag| drag.has_moved) else { return };
    let (scope, unit, is_still) = (own.scope, drag.unit, drag.scrolling.is_none());
    if let Some(under) = unit_at(ui, scope, scope, at, unit) {
        extend(ui, window, under);
    }
    if is_still && scroll_step(ui, window).is_some() {
        let timer = ui.detached(|ui| ui.after(TICK, move |ui| scroll(ui, window)));
        of(ui, window)
            .and_then(|own| own.drag.as_mut())
            .into_iter()
            .for_each(|own| own.scrolling = Some(timer));
    }
}

/// The innermost scroller around the free end that the pointer is past, and how far to move it.
fn scroll_step(ui: &Ui, window: WindowId) -> Option<(WidgetId, Vec2)> {
    let shown = ui.windows.get(window.0)?;
    let (at, end) = (shown.pointer.position?, shown.selection.as_ref()?.reached[0].node());
    ui.tree.lineage(end).find_map(|id| {
        let (view, at) = (ui.tree[id].placed.padding_box(), pointer::within(ui, id, at));
        let along = |at: f64, start: f64, end: f64| {
            let past = (at - end + MARGIN).max(0.0) + (at - start - MARGIN).min(0.0);
            if past == 0.0 {
                0.0
            } else {
                (past.abs() * PACE).clamp(STEPS[0], STEPS[1]).copysign(past)
            }
        };
        let wanted = Vec2::new(along(at.x, view.x0, view.x1), along(at.y, view.y0, view.y1));
        Some((id, glide::room_for(ui, id, wanted))).filter(|(_, step)| step.length() > 0.1)
    })
}

/// After this the selection follows the pointer again, which starts the next tick.
fn scroll(ui: &mut Ui, window: WindowId) {
    frame::settle(ui);
    let Some(own) = of(ui, window) else { return };
    let Some(drag) = &mut own.drag else { return };
    (drag.scrolling, own.is_stale) = (None, true);
    if let Some((id, step)) = scroll_step(ui, window) {
        ui.tree.scroll_by(id, step);
    }
}

pub(super) fn end_drag(ui: &mut Ui, window: WindowId) -> Option<Drag> {
    let drag = of(ui, window)?.drag.take()?;
    drag.scrolling.into_iter().for_each(|timer| ui.cancel_timer(timer));
    Some(drag)
}

pub(super) fn release(ui: &mut Ui, holder: WidgetId, pointer: &Pointer) -> bool {
    let window = ui.tree[holder].window;
    follow_pointer(ui, window);
    let Some(drag) = end_drag(ui, window) else { return false };
    copying::offer_as_primary(ui, window);
    if drag.is_long_press {
        let at = pointer.window_position;
        ui.defer(move |ui| _ = open_menu(ui, holder, at));
    }
    true
}

/// Opens the menu with Copy, if `under` is in text of which the user has selected some.
pub(in crate::ui) fn open_menu(ui: &mut Ui, under: WidgetId, at: Point) -> bool {
    let Some(window) = ui.window_of(under) else { return false };
    let holder = ui.tree.lineage(under).find(|&id| ui.tree[id].flags.intersects(ACCEPTS));
    let Some(holder) = holder.filter(|&id| {
        let scope = scope_of(ui, id);
        of(ui, window).is_some_and(|own| own.scope == scope)
            && super::pieces(ui, window).iter().any(|own| !own.is_empty())
    }) else {
        return false;
    };
    let (open, id) = (ui.selection_menu, ui.focused(window).unwrap_or(holder));
    crate::ui::dispatch::as_handler(ui, id, |ui| open(&mut Cx { ui, id, handled: false }, at));
    true
}

/// The ends of the `unit` that is nearest to a point of the window, among the blocks within `top`.
pub(super) fn unit_at(
    ui: &mut Ui,
    top: WidgetId,
    scope: WidgetId,
    at: Point,
    unit: Unit,
) -> Option<[Position; 2]> {
    let in_area = walk::is_in_area(&ui.tree, top)?;
    let (block, point) = nearest_block(ui, (top, in_area), pointer::within(ui, top, at))?;
    let bytes = with_text(ui, block, |text, cx, corner| {
        // Among several blocks, a point above or below one is before or after all of it.
        let (len, height) = (text.text().len(), cx.size().height);
        match point.y {
            y if y < 0.0 && block != scope => 0..0,
            y if y > height && block != scope => len..len,
            _ => text.range_at(cx, point + cx.scroll_offset() - corner, unit),
        }
    })?;
    Position::around(ui, block, bytes)
}

/// Goes down to the nearest child that has text: the nearest up and down, and of those the nearest
/// across. `point` is in the coordinates of `id`, and the result in those of the block.
fn nearest_block(
    ui: &mut Ui,
    (id, in_area): (WidgetId, bool),
    point: Point,
) -> Option<(WidgetId, Point)> {
    match walk::visit(ui, id, in_area) {
        Visit::Block(_) => return Some((id, point)),
        Visit::Passed => return None,
        Visit::Container => {}
    }
    let (tree, point) = (&ui.tree, point + ui.tree[id].scroll_offset());
    let beyond = |at: f64, length: f32| (-at).max(at - f64::from(length)).max(0.0);
    // Of two that are as near, the later counts, so that a drag passes under a heading that sticks.
    let placed =
        tree.children(id).rev().filter(|&child| !tree[child].flags.contains(Flags::UNPLACED));
    let mut children = Vec::from_iter(placed.filter_map(|child| {
        let own = Some(tree[child].to_parent().inverse() * point).filter(|own| own.is_finite())?;
        let [width, height] = tree[child].placed.size;
        Some(([beyond(own.y, height), beyond(own.x, width)], child, own))
    }));
    children.sort_by(|(a, ..), (b, ..)| a[0].total_cmp(&b[0]).then(a[1].total_cmp(&b[1])));
    children.into_iter().find_map(|(_, child, point)| {
        let in_area = walk::enter(&ui.tree, child, in_area)?;
        with_stack(|| nearest_block(ui, (child, in_area), point))
    })
}
