//! The button that opens a menu.

use crate::authoring::chevron;
use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Action, Cx, Event, Key, Modifiers, Popup, Role};
use cloisonne_core::{EventType, Ui, View, Widget};

use super::menu::{Menu, MenuStart};
use super::open_menu::{MenuBuilder, OpenMenu};
use crate::Content;

/// The widget of [`menu_button`].
pub struct MenuButton {
    build: MenuBuilder,
    open_menu: OpenMenu,
}

/// A button that opens a [`menu`](super::menu), which is built each time, and again if a signal
/// that `build` read changes while it is open. It has the variants of a
/// [`button`](super::super::button). A click on it leaves the focus with the widget that has it, for
/// the items to act on.
pub fn menu_button(
    content: impl Into<Content>,
    build: impl FnMut(&mut Ui) -> View<Menu> + 'static,
) -> View<MenuButton> {
    let button =
        View::new(MenuButton { build: MenuBuilder::new(build), open_menu: OpenMenu::default() });
    button.clickable().children(content.into().into_view()).child(chevron())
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
            Event::Click if self.open_menu.is_open() => return self.open_menu.close(cx),
            Event::Click | Event::Action(Action::Expand) => MenuStart::Natural,
            Event::Key(press) if press.modifiers == Modifiers::NONE => match press.key {
                Key::Down => MenuStart::Natural,
                Key::Up => MenuStart::Last,
                _ => return,
            },
            _ => return self.open_menu.event(cx, event),
        };
        let adjust: fn(Popup) -> Popup =
            if cx.has_state(State::Focus) { |place| place } else { Popup::borrow_focus };
        // A button has a label of its own, or else is named by its content.
        let named_by = [vec![id], cx.ui().children(id)].concat();
        let build = self.build.then(move |mut view| {
            view.widget_mut().named_by = named_by.clone();
            view
        });
        self.open_menu.drop_down(cx, adjust, start, build);
        cx.handled();
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Button);
        cx.has_popup(Role::Menu);
        cx.expanded(self.open_menu.is_open());
    }
}
