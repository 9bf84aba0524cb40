//! Reports the handlers of a new widget that could never run.

use std::any::Any;

use super::input::FocusLeft;
use super::input::{Blurred, Clicked, Closed, FilesDropped, FocusEntered, Focused, Scrolled};
use super::widgets::{Entry, Purpose};
use super::{EventType, MotionEnded, Panel, Ui, UiError, popup};
use crate::tree::{Flags, WidgetId};

pub(super) fn check_handlers(ui: &Ui, id: WidgetId) {
    let Some(Entry { widget: Some(widget), behaviour: Some(own), .. }) = ui.widgets.get(id) else {
        return;
    };
    for handler in &own.handlers {
        let event = handler.event;
        let is_emitted = match is_from_framework(ui, id, event) {
            _ if own.emitted.contains(&event.id) => true,
            Some(true) => true,
            // Apps build components of panels, and emit any event for those without saying so.
            from_framework if (&**widget as &dyn Any).is::<Panel>() => {
                from_framework.is_none() && !is_unheard_within(ui, id, event)
            }
            _ => widget.emits(event),
        };
        if !is_emitted {
            let (widget, place) = (widget.name(), handler.origin);
            ui.report_once(place, || UiError::NeverEmitted { widget, event: event.name, place });
        }
    }
}

/// Whether the framework emits the event for this widget, or `None` if it does so for none.
fn is_from_framework(ui: &Ui, id: WidgetId, event: EventType) -> Option<bool> {
    if event.is::<Clicked>() {
        return Some(ui.tree[id].flags.contains(Flags::CLICKABLE));
    } else if event.is::<Closed>() {
        return Some(popup::is_popup(ui, id));
    }
    let is_for_all = event.is::<Focused>()
        || event.is::<FocusEntered>()
        || event.is::<FocusLeft>()
        || event.is::<Blurred>()
        || event.is::<Scrolled>()
        || event.is::<MotionEnded>()
        || event.is::<FilesDropped>();
    is_for_all.then_some(true)
}

/// Whether a descendant says that it emits the event, and has no handler that could pass it on.
/// The handler on `top` was then written in the belief that events bubble.
fn is_unheard_within(ui: &Ui, top: WidgetId, event: EventType) -> bool {
    /// An event that nothing emits. Only a widget that keeps the default `emits` claims it.
    struct Unknown;

    let mut open = vec![top];
    while let Some(id) = open.pop() {
        let (Some(node), Some(entry)) = (ui.tree.get(id), ui.widgets.get(id)) else { continue };
        open.extend(&node.children);
        let mut handlers = entry.behaviour.iter().flat_map(|own| &own.handlers);
        if let Some(widget) = &entry.widget
            && widget.emits(event)
            && !widget.emits(EventType::of::<Unknown>())
            && !handlers.any(|own| own.event.id == event.id && own.purpose == Purpose::Any)
        {
            return true;
        }
    }
    false
}
