//! Opens a menu from a widget, and the button that does nothing else.

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::{Side, State, Styled};
use cloisonne_core::text::Direction;
use cloisonne_core::{AccessCx, Action, Cx, Event, Key, Modifiers, Popup, Role};
use cloisonne_core::{EventType, Ui, View, Widget, WidgetId};

use super::super::Content;
use super::super::part::part;
use super::menu::{Menu, Start};

/// The room between a menu and the widget above it, and the window's edge below.
const GAP: f64 = 4.0;
/// A menu covers its owner sooner than be shorter than this.
const LEAST_HEIGHT: f64 = 96.0;

/// The menu that a widget has open, if any.
#[derive(Debug, Default)]
pub(in super::super) struct Shown(Option<WidgetId>);

impl Shown {
    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Opens a menu in place of any other.
    pub(super) fn open(
        &mut self,
        cx: &mut Cx<'_>,
        place: Popup,
        start: Start,
        build: impl FnOnce(&mut Ui) -> View<Menu>,
    ) {
        self.close(cx);
        let (id, direction) = (cx.id(), cx.direction());
        let view = cx.ui().build(|ui| build(ui).direction(direction));
        let menu = cx.ui().open_popup(id, place, view);
        cx.ui().set_class(menu, "rtl", direction == Direction::Rtl);
        self.0 = Some(menu);
        self.begin(cx, start);
    }

    /// Answers an [`Event::ContextMenu`].
    pub fn open_at(
        &mut self,
        cx: &mut Cx<'_>,
        at: Point,
        build: impl FnOnce(&mut Ui) -> View<Menu>,
    ) {
        self.open(cx, Popup::at(at), Start::Natural, build);
        cx.handled();
    }

    /// Opens a menu under the widget, or over it, and no taller than the room there.
    pub(super) fn drop_down(
        &mut self,
        cx: &mut Cx<'_>,
        adjust: fn(Popup) -> Popup,
        start: Start,
        build: impl FnOnce(&mut Ui) -> View<Menu>,
    ) {
        let (id, ui) = (cx.id(), cx.ui());
        let window = ui.window_of(id).and_then(|window| ui.bounds(ui.root(window)?));
        let (Some(window), Some(own)) = (window, ui.bounds(id)) else { return };
        let room = own.y0.max(window.y1 - own.y1) - 2.0 * GAP;
        let height = room.max(LEAST_HEIGHT).min(window.height());
        let place = adjust(Popup::beside(id, Side::Bottom).gap(GAP));
        self.open(cx, place, start, |ui| build(ui).max_height(height));
        cx.set_state(State::Open, true);
        cx.request_access();
    }

    /// Takes the focus into the open menu.
    pub(super) fn begin(&self, cx: &mut Cx<'_>, start: Start) {
        if let Some(id) = self.0 {
            cx.ui().update(id.typed(), |menu: &mut Menu, cx| menu.begin(cx, start));
        }
    }

    pub fn close(&self, cx: &mut Cx<'_>) {
        self.0.into_iter().for_each(|popup| cx.ui().close_popup(popup));
    }

    /// Follows the events that end the menu.
    pub fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match *event {
            Event::Action(Action::Collapse) => self.close(cx),
            Event::PopupClosed(popup) if self.0 == Some(popup) => {
                self.0 = None;
                cx.set_state(State::Open, false);
                cx.request_access();
            }
            _ => {}
        }
    }
}

pub(super) type Build = Box<dyn FnMut(&mut Ui) -> View<Menu>>;

/// The widget of [`menu_button`].
pub struct MenuButton {
    build: Build,
    shown: Shown,
}

/// A button that opens a [`menu`](super::menu), which is built each time. It has the variants of a
/// [`button`](super::super::button). A click on it leaves the focus with the widget that has it, for
/// the items to act on.
pub fn menu_button(
    content: impl Into<Content>,
    build: impl FnMut(&mut Ui) -> View<Menu> + 'static,
) -> View<MenuButton> {
    let button = View::new(MenuButton { build: Box::new(build), shown: Shown::default() });
    button.clickable().children(content.into().0).child(part("chevron"))
}

impl Widget for MenuButton {
    fn name(&self) -> &'static str {
        "button"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let id = cx.id();
        let start = match event {
            Event::Mounted => return cx.ui().set_focus_on_press(id, false),
            Event::Click if self.shown.is_open() => return self.shown.close(cx),
            Event::Click | Event::Action(Action::Expand) => Start::Natural,
            Event::Key(press) if press.modifiers == Modifiers::NONE => match press.key {
                Key::Down => Start::Natural,
                Key::Up => Start::Last,
                _ => return,
            },
            _ => return self.shown.event(cx, event),
        };
        let adjust: fn(Popup) -> Popup =
            if cx.has_state(State::Focus) { |place| place } else { Popup::borrow_focus };
        self.shown.drop_down(cx, adjust, start, |ui| {
            let mut view = (self.build)(ui);
            // A button has a label of its own, or else is named by its content.
            view.widget_mut().named_by = [vec![id], ui.children(id)].concat();
            view
        });
        cx.handled();
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        cx.has_popup(Role::Menu);
        cx.expanded(self.shown.is_open());
    }
}
