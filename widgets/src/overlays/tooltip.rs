use std::time::Duration;

use cloisonne_core::style::{Length, Side, State, Styled};
use cloisonne_core::{Cx, Event, Popup, Role, Timer, View, Widget, WidgetId};

use crate::{Label, label};

const DELAY: Duration = Duration::from_millis(500);
const GAP: f64 = 6.0;
/// Longer text wraps.
const MAX_EMS: f32 = 26.0;

struct Tooltip;

impl Widget for Tooltip {
    fn name(&self) -> &'static str {
        "tooltip"
    }
}

/// Listens to a widget's events, and shows its tooltip.
pub(super) struct Watcher {
    text: String,
    timer: Option<Timer>,
    popup: Option<WidgetId>,
}

impl Watcher {
    pub fn new(text: String) -> Self {
        Self { text, timer: None, popup: None }
    }

    pub fn set_text(&mut self, cx: &mut Cx<'_>, text: String) {
        let (id, ui) = (cx.id(), cx.ui());
        ui.set_description(id, &text);
        match self.popup {
            Some(popup) if text.is_empty() => ui.close_popup(popup),
            Some(popup) => {
                ui.set_label(popup, &text);
                if let Some(shown) = ui.children(popup).first().and_then(|&id| ui.handle(id)) {
                    ui.update(shown, |shown: &mut Label, cx| shown.set_text(cx, &text));
                }
            }
            None => {}
        }
        self.text = text;
    }

    pub fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match *event {
            Event::PointerEnter => self.wait(cx),
            Event::FocusGained if cx.has_state(State::FocusVisible) => self.wait(cx),
            Event::Timer(timer) if self.timer == Some(timer) => {
                self.timer = None;
                self.show(cx);
                cx.handled();
            }
            Event::PopupClosed(popup) if self.popup == Some(popup) => {
                self.popup = None;
                cx.handled();
            }
            Event::PointerLeave | Event::PointerDown(_) | Event::Key(_) | Event::FocusLost => {
                self.timer.take().into_iter().for_each(|timer| cx.ui().cancel_timer(timer));
                self.popup.take().into_iter().for_each(|popup| cx.ui().close_popup(popup));
            }
            _ => {}
        }
    }

    fn wait(&mut self, cx: &mut Cx<'_>) {
        if self.timer.is_none() && self.popup.is_none() && !self.text.is_empty() {
            self.timer = Some(cx.start_timer(DELAY));
        }
    }

    fn show(&mut self, cx: &mut Cx<'_>) {
        if !cx.has_state(State::Open) && !self.text.is_empty() {
            let view = View::new(Tooltip).role(Role::Tooltip).label(&self.text);
            let text = label(self.text.clone()).max_width(Length::em(MAX_EMS));
            let view = view.direction(cx.direction()).child(text);
            let id = cx.id();
            let place = Popup::beside(id, Side::Top).gap(GAP).centered().passive();
            self.popup = Some(cx.ui().open_popup(id, place, view));
        }
    }
}
