use cloisonne_core::style::{Direction, Side, State, Styled};
use cloisonne_core::{AccessCx, Action, AnyView, Cx, Event, EventType, Popup, Role, Signal, Ui};
use cloisonne_core::{View, Widget, WidgetId};

use cloisonne_widgets::controls::Content;

const GAP: f64 = 6.0;

/// The widget of [`popover`].
pub struct Popover {
    open: Signal<bool>,
    build: Box<dyn FnMut(&mut Ui) -> AnyView>,
    popup: Option<WidgetId>,
}

/// A button that shows a small panel beside itself while `open` is true, and turns that over when
/// it is pressed. It has the variants of a [`button`](cloisonne_widgets::controls::button).
///
/// The panel is built each time. It is [offered](Ui::offer_focus) the focus and keeps Tab within
/// itself, and Escape or a press outside sets `open` to false.
#[track_caller]
pub fn popover<V: Into<AnyView>>(
    open: Signal<bool>,
    caption: impl Into<Content>,
    mut content: impl FnMut(&mut Ui) -> V + 'static,
) -> View<Popover> {
    let popover = Popover { open, build: Box::new(move |ui| content(ui).into()), popup: None };
    let button = View::new(popover)
        .default_stylesheet(include_str!("popover.css"))
        .clickable()
        .children(caption.into().into_view());
    button.bind(Popover::set_open, move |ui| open.get(ui))
}

impl Popover {
    fn set_open(&mut self, cx: &mut Cx<'_>, open: bool) {
        let (id, direction, ui) = (cx.id(), cx.direction(), cx.ui());
        match (open, self.popup) {
            (true, None) => {
                let frame = View::new(PopoverFrame([vec![id], ui.children(id)].concat()));
                let view = ui.build(|ui| frame.direction(direction).child((self.build)(ui)));
                let popup =
                    ui.open_popup(id, Popup::beside(id, Side::Bottom).gap(GAP).keep_tab(), view);
                ui.set_class(popup, "rtl", direction == Direction::Rtl);
                ui.set_tab_stop(popup, false);
                ui.offer_focus(popup);
                self.popup = Some(popup);
            }
            (false, Some(popup)) => {
                ui.close_popup(popup);
                self.popup = None;
            }
            _ => {}
        }
        cx.set_state(State::Open, open);
        cx.request_access();
    }
}

impl Widget for Popover {
    fn name(&self) -> &'static str {
        "button"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let open = match *event {
            Event::Click => self.popup.is_none(),
            Event::Action(Action::Expand) => true,
            Event::Action(Action::Collapse) => false,
            Event::PopupClosed(popup) if self.popup == Some(popup) => {
                self.popup = None;
                false
            }
            _ => return,
        };
        self.open.set(cx.ui(), open);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        cx.has_popup(Role::Dialog);
        cx.expanded(self.popup.is_some());
    }
}

/// The popover's panel, with the widgets whose names make up its accessible name.
struct PopoverFrame(Vec<WidgetId>);

impl Widget for PopoverFrame {
    fn name(&self) -> &'static str {
        "popover-frame"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Dialog);
        self.0.iter().for_each(|&id| cx.labelled_by(id));
    }
}
