//! A drag that is under way, however it is steered.

use std::any::Any;
use std::rc::Rc;

use kurbo::{Point, Vec2};

use super::rest::{self, Rest};
use super::spot::{self, Spot};
use super::{Drag, Places};
use crate::style::{State, Styled};
use crate::tree::{WidgetId, WindowId};
use crate::ui::input::focus;
use crate::ui::{AnyView, Popup, Timer, Ui, View, Widget, attributes, dispatch, popup};

/// From the pointer, or the place that the keyboard has reached, to the corner of the preview.
const PREVIEW_OFFSET: Vec2 = Vec2::new(12.0, 12.0);

/// A name that is made from a widget's text has at most this many characters.
const LONGEST_NAME: usize = 80;

pub(crate) struct Carried {
    pub(super) source: WidgetId,
    pub(super) payload: Rc<dyn Any>,
    preview: WidgetId,
    pub(super) steering: Steering,
    pub(super) spot: Option<Spot>,
    /// Runs while the pointer is scrolling something by resting near its edge.
    pub(super) scrolling: Option<Timer>,
    pub(super) rest: Option<Rest>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Steering {
    Pointer,
    Keyboard,
}

impl Carried {
    pub fn has_target(&self) -> bool {
        self.spot.is_some()
    }

    pub fn follows_pointer(&self) -> bool {
        self.steering == Steering::Pointer
    }
}

pub(super) fn of(ui: &mut Ui, window: WindowId) -> Option<&mut Carried> {
    ui.windows.get_mut(window.0)?.pointer.carried.as_mut()
}

struct Preview;

impl Widget for Preview {
    fn name(&self) -> &'static str {
        "drag-preview"
    }
}

/// A widget's label, or else the first text within it.
pub(super) fn name_of(ui: &Ui, id: WidgetId) -> String {
    let text = |id: WidgetId| {
        let label = ui.tree[id].extra.as_ref().and_then(|extra| extra.label.as_deref());
        label.or_else(|| (ui.text_of)(ui.widgets.get(id)?.widget.as_deref()?))
    };
    let name = ui.tree.subtree(id).filter_map(text).find(|text| !text.is_empty());
    name.unwrap_or_default().chars().take(LONGEST_NAME).collect()
}

/// Asks a widget for a drag, and says whether one has begun.
pub(super) fn begin(ui: &mut Ui, source: WidgetId, steering: Steering) -> bool {
    let start = ui.widgets.behaviour(source).and_then(|own| own.start_drag.clone());
    let Some(start) = start.filter(|_| focus::is_operable(ui, source)) else { return false };
    let mut carried = None;
    let view = dispatch::as_handler(ui, source, |ui| {
        ui.build(|ui| {
            let Drag { payload, preview } = start.borrow_mut()(ui)?;
            carried = Some(payload);
            let frame = View::new(Preview).direction(ui.tree.get(source)?.style.text.direction);
            Some(match preview {
                Some(preview) => frame.child(preview),
                None => frame.class("with-name").child(name_of(ui, source)),
            })
        })
    });
    let view = view.unwrap_or_else(|| AnyView::from(None::<AnyView>));
    let (Some(payload), Some(window)) = (carried, ui.window_of(source)) else {
        return false;
    };
    cancel(ui, window);
    popup::close_passive(ui, window);
    let preview = ui.open_popup(source, Popup::carried(Point::ZERO), view);
    attributes::put_state(ui, source, State::Dragged, true);
    ui.tree[window].hover_is_stale = true;
    ui.windows[window.0].pointer.carried = Some(Carried {
        source,
        payload,
        preview,
        steering,
        spot: None,
        scrolling: None,
        rest: None,
    });
    true
}

pub(super) fn move_to(ui: &mut Ui, window: WindowId, to: Option<Spot>) {
    let Some(carried) = of(ui, window) else { return };
    let from = std::mem::replace(&mut carried.spot, to.clone());
    if let Some(from) = from.filter(|from| to.as_ref().is_none_or(|to| to.target != from.target)) {
        attributes::put_state(ui, from.target, State::DropTarget, false);
        ui.set_attr(from.target, "drop", None);
    }
    if let Some(to) = to {
        attributes::put_state(ui, to.target, State::DropTarget, true);
        ui.set_attr(to.target, "drop", Some(to.zone.name()));
    }
}

/// Ends the drag with no drop.
pub fn cancel(ui: &mut Ui, window: WindowId) {
    move_to(ui, window, None);
    rest::move_to(ui, window, None);
    let shown = ui.windows.get_mut(window.0);
    let Some(carried) = shown.and_then(|shown| shown.pointer.carried.take()) else { return };
    carried.scrolling.into_iter().for_each(|timer| ui.cancel_timer(timer));
    attributes::put_state(ui, carried.source, State::Dragged, false);
    ui.close_popup(carried.preview);
    ui.tree[window].hover_is_stale = true;
}

/// Ends the drag with a drop where it is, and says whether anything there takes it.
pub fn finish(ui: &mut Ui, window: WindowId) -> bool {
    let Some(carried) = of(ui, window) else { return false };
    let (source, payload, spot) = (carried.source, carried.payload.clone(), carried.spot.clone());
    // The app's state may have changed since the target was asked.
    let Some(Spot { owner, zone, index, catcher, .. }) =
        spot.filter(|spot| spot.accepts(ui, &*payload))
    else {
        cancel(ui, window);
        return false;
    };
    let moves_focus = matches!(catcher.places, Places::AmongChildren(_))
        && ui.has_state(source, State::FocusWithin);
    ui.defer(move |ui| {
        dispatch::as_handler(ui, owner, |ui| catcher.take.borrow_mut()(ui, &*payload, zone, index));
    });
    // The drop comes first, as a target may be there only for as long as the preview is.
    cancel(ui, window);
    // This is deferred, so that bindings have built the dropped item's new widget.
    ui.defer(move |ui| {
        match spot::items(ui, owner).get(index).filter(|_| moves_focus && !ui.contains(source)) {
            Some(&new) if focus::can_take(ui, new) => ui.focus(new),
            Some(&new) => ui.focus_within(new),
            None => {}
        }
    });
    true
}

/// Keeps the target and the preview in their places, and cancels a drag whose widget has gone out of reach.
pub fn follow_layout(ui: &mut Ui, window: WindowId) {
    let Some(pointer) = ui.windows.get(window.0).map(|shown| &shown.pointer) else { return };
    let Some(carried) = &pointer.carried else { return };
    if !ui.contains(carried.source)
        || ui.window_of(carried.source) != Some(window)
        || !focus::is_operable(ui, carried.source)
    {
        cancel(ui, window);
        return;
    }
    let spot = carried.spot.as_ref().and_then(|spot| spot.brought_up_to_date(ui, carried.source));
    move_to(ui, window, spot);
    let pointer = &ui.windows[window.0].pointer;
    let Some(carried) = &pointer.carried else { return };
    let at = match carried.steering {
        Steering::Pointer => pointer.position,
        Steering::Keyboard => super::by_keyboard::place(ui, carried),
    };
    let preview = carried.preview;
    at.into_iter().for_each(|at| popup::move_to(ui, window, preview, at + PREVIEW_OFFSET));
}
