//! Dragging with a mouse, a pen or a finger.

use std::time::Duration;

use kurbo::{Point, Vec2};

use super::carried::{self, Steering};
use super::{is_source, rest, spot};
use crate::tree::{WidgetId, WindowId};
use crate::ui::Ui;
use crate::ui::input::{glide, pointer};

/// How far a press moves before it is a drag, in logical pixels.
const SLACK: f64 = 4.0;

/// Within this distance of a scroller's edge, a drag scrolls it.
const MARGIN: f64 = 32.0;
/// How far a drag scrolls in one tick, at the very edge.
const LONGEST_STEP: f64 = 16.0;
const TICK: Duration = Duration::from_millis(16);

/// A press on a widget that can be dragged, which has yet to move far.
#[derive(Clone, Copy)]
pub(crate) struct Grip {
    source: WidgetId,
    at: Point,
}

/// The grip of a press on the innermost of these widgets that can be dragged.
pub fn grip(ui: &Ui, widgets: &[WidgetId], at: Point) -> Option<Grip> {
    widgets.iter().find(|&&id| is_source(ui, id)).map(|&source| Grip { source, at })
}

/// Begins a drag if the pointer has moved far enough from its grip. The press then clicks nothing.
pub fn pull(ui: &mut Ui, window: WindowId) {
    let state = &mut ui.windows[window.0].pointer;
    let (is_free, to) = (state.captured.is_none(), state.position);
    if let Some(grip) = state.grip.take_if(|grip| to.is_some_and(|to| to.distance(grip.at) > SLACK))
        && is_free
        && carried::begin(ui, grip.source, Steering::Pointer)
    {
        pointer::set_pressed(ui, window, None);
    }
}

/// The widget under the pointer and its ancestors, while the pointer carries a drag.
fn route(ui: &Ui, window: WindowId) -> Option<(Point, Vec<WidgetId>)> {
    let state = &ui.windows.get(window.0)?.pointer;
    let at = state.position.filter(|_| state.is_carrying())?;
    Some((at, pointer::route_at(ui, window, at)))
}

/// Finds the target under the pointer, and starts to scroll if it is near an edge.
pub fn aim(ui: &mut Ui, window: WindowId) {
    let Some((at, route)) = route(ui, window) else { return };
    let Some(own) = carried::of(ui, window) else { return };
    let (source, payload) = (own.source, own.payload.clone());
    let spots = Vec::from_iter(route.iter().flat_map(|&owner| spot::under(ui, owner, source, at)));
    rest::move_to(ui, window, spots.iter().find(|spot| spot.catcher.rested.is_some()));
    let spot = spots.into_iter().find(|spot| spot.accepts(ui, &*payload));
    carried::move_to(ui, window, spot);
    let is_still = carried::of(ui, window).is_some_and(|own| own.scrolling.is_none());
    if is_still && scroll_step(ui, &route, at).is_some() {
        let timer = ui.detached(|ui| ui.after(TICK, move |ui| scroll(ui, window)));
        carried::of(ui, window).into_iter().for_each(|own| own.scrolling = Some(timer));
    }
}

/// The innermost scroller that has room beyond an edge that `at` is near, and how far to move it.
fn scroll_step(ui: &Ui, route: &[WidgetId], at: Point) -> Option<(WidgetId, Vec2)> {
    route.iter().find_map(|&id| {
        let (view, at) = (ui.tree[id].placed.padding_box(), pointer::within(ui, id, at));
        let along = |at: f64, start: f64, end: f64| {
            let margin = MARGIN.min((end - start) / 4.0).max(1.0);
            let depth = |distance: f64| (1.0 - distance / margin).clamp(0.0, 1.0);
            (depth(end - at) - depth(at - start)) * LONGEST_STEP
        };
        let wanted = Vec2::new(along(at.x, view.x0, view.x1), along(at.y, view.y0, view.y1));
        Some((id, glide::room_for(ui, id, wanted))).filter(|(_, step)| step.length() > 0.1)
    })
}

/// Scrolling changes what is under the pointer, so [`aim`] runs again and starts the next tick.
fn scroll(ui: &mut Ui, window: WindowId) {
    carried::of(ui, window).into_iter().for_each(|own| own.scrolling = None);
    crate::ui::frame::settle(ui);
    if let Some((id, step)) = route(ui, window).and_then(|(at, route)| scroll_step(ui, &route, at))
    {
        ui.tree.scroll_by(id, step);
        ui.tree[window].hover_is_stale = true;
    }
}
