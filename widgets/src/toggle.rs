//! The controls that are on or off.

use cloisonne_core::style::State;
use cloisonne_core::{
    AccessCx, Changed, Control, Cx, Event, EventType, Role, View, Widget, WidgetId,
};

use crate::Content;
use crate::authoring::part;

/// The widget of [`checkbox`].
#[derive(Debug)]
pub struct Checkbox {
    mixed: bool,
}

/// The widget of [`switch`].
#[derive(Debug)]
pub struct Switch {
    caption: Option<WidgetId>,
}

/// A box to tick, with a caption. Its value is a `bool`.
pub fn checkbox(caption: impl Into<Content>) -> View<Checkbox> {
    let tick = part("indicator").child(part("check"));
    View::new(Checkbox { mixed: false })
        .clickable()
        .child(tick)
        .children(caption.into().into_view())
}

/// A switch, for a setting that acts at once, with a caption. Its value is a `bool`.
pub fn switch(caption: impl Into<Content>) -> View<Switch> {
    let track = part("track").child(part("fill").child(part("thumb")));
    View::new(Switch { caption: None })
        .clickable()
        .child(track)
        .children(caption.into().into_view())
}

/// Turns a widget's checked state over, as the user asked.
pub(super) fn toggle(cx: &mut Cx<'_>) {
    let checked = !cx.has_state(State::Checked);
    cx.set_state(State::Checked, checked);
    cx.set_state(State::Edited, true);
    cx.emit(Changed(checked));
}

impl Checkbox {
    /// Shows a dash in place of the value, as a box does that stands for several which differ. The
    /// user's next click ends that, and ticks it.
    pub fn set_mixed(&mut self, cx: &mut Cx<'_>, mixed: bool) {
        if std::mem::replace(&mut self.mixed, mixed) != mixed {
            let id = cx.id();
            cx.ui().set_class(id, "mixed", mixed);
            cx.set_state(State::Indeterminate, mixed);
            cx.request_access();
        }
    }
}

impl Widget for Checkbox {
    fn name(&self) -> &'static str {
        "checkbox"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<bool>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => cx.set_state(State::Validated, true),
            Event::Click => {
                if self.mixed {
                    self.set_mixed(cx, false);
                    cx.set_state(State::Checked, false);
                }
                toggle(cx);
            }
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::CheckBox);
        if self.mixed {
            cx.mixed();
        }
    }
}

impl Control for Checkbox {
    type Value = bool;

    fn set_value(&mut self, cx: &mut Cx<'_>, checked: bool) {
        cx.set_state(State::Checked, checked);
    }
}

impl Widget for Switch {
    fn name(&self) -> &'static str {
        "switch"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<bool>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => {
                let id = cx.id();
                self.caption = cx.ui().children(id).get(1).copied();
                cx.set_state(State::Validated, true);
            }
            Event::Click => toggle(cx),
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Switch);
        self.caption.into_iter().for_each(|caption| cx.labelled_by(caption));
    }
}

impl Control for Switch {
    type Value = bool;

    fn set_value(&mut self, cx: &mut Cx<'_>, on: bool) {
        cx.set_state(State::Checked, on);
    }
}
