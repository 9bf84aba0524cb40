//! The button that opens a menu.

use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Action, Cx, Event, Key, Modifiers, Popup, Role};
use cloisonne_core::{EventType, Ui, View, Widget};

use super::super::Content;
use super::super::part::part;
use super::menu::{Menu, Start};
use super::shown::{Build, Shown};

/// The widget of [`menu_button`].
pub struct MenuButton {
    build: Build,
    shown: Shown,
}

/// A button that opens a [`menu`](super::menu), which is built each time, and again if a signal
/// that `build` read changes while it is open. It has the variants of a
/// [`button`](super::super::button). A click on it leaves the focus with the widget that has it, for
/// the items to act on.
pub fn menu_button(
    content: impl Into<Content>,
    build: impl FnMut(&mut Ui) -> View<Menu> + 'static,
) -> View<MenuButton> {
    let button = View::new(MenuButton { build: Build::new(build), shown: Shown::default() });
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
        // A button has a label of its own, or else is named by its content.
        let named_by = [vec![id], cx.ui().children(id)].concat();
        let build = self.build.then(move |mut view| {
            view.widget_mut().named_by = named_by.clone();
            view
        });
        self.shown.drop_down(cx, adjust, start, build);
        cx.handled();
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        cx.has_popup(Role::Menu);
        cx.expanded(self.shown.is_open());
    }
}
