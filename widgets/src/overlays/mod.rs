//! What opens over a window's content: tooltips, menus, the list of a select, and dialogs.

mod dialog;
mod item;
mod menu;
mod menu_button;
mod open_menu;
mod select;
mod tooltip;

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::{Event, Popup, Ui, View, Widget};

use crate::sealed::Sealed;
pub use dialog::dialog;
pub use item::{
    ItemKind, MenuItem, MenuItemView, check_item, decorated_item, menu_item, mnemonic_label,
    submenu,
};
pub use menu::{Menu, MenuStart, Separator, menu, separator};
pub use menu_button::{MenuButton, menu_button};
use open_menu::Placement;
pub use open_menu::{MenuBuilder, OpenMenu};
pub use select::{Select, select};

/// Overlays that any view can have.
pub trait OverlayView: Sealed {
    /// Shows `text` beside the widget once the pointer or the keyboard's focus has rested on it.
    /// Screen readers get it as the widget's description.
    fn tooltip(self, text: impl Into<String>) -> Self;

    /// A [tooltip](Self::tooltip) whose text follows the signals that `read` reads, even while it
    /// shows. There is none while the text is empty.
    fn bind_tooltip<T: Into<String>>(self, read: impl Fn(&Ui) -> T + 'static) -> Self;

    /// Opens a [`menu`] on a secondary click, the Menu key or Shift+F10. It is built each time, and
    /// again if a signal that `build` read changes while it is open.
    fn context_menu(self, build: impl FnMut(&mut Ui) -> View<Menu> + 'static) -> Self;
}

impl<W: Widget> OverlayView for View<W> {
    fn tooltip(self, text: impl Into<String>) -> Self {
        let text = text.into();
        let mut watcher = tooltip::Watcher::new(text.clone());
        self.description(text).on_local_event(move |cx, event| watcher.event(cx, event))
    }

    #[track_caller]
    fn bind_tooltip<T: Into<String>>(self, read: impl Fn(&Ui) -> T + 'static) -> Self {
        let watcher = Rc::new(RefCell::new(tooltip::Watcher::new(String::new())));
        let listener = watcher.clone();
        self.on_local_event(move |cx, event| listener.borrow_mut().event(cx, event)).bind(
            move |_, cx, text| watcher.borrow_mut().set_text(cx, text),
            move |ui| read(ui).into(),
        )
    }

    fn context_menu(self, build: impl FnMut(&mut Ui) -> View<Menu> + 'static) -> Self {
        let (open_menu, build) = (OpenMenu::default(), MenuBuilder::new(build));
        self.on_local_event(move |cx, event| {
            if let &Event::ContextMenu(point) = event {
                open_menu.open(
                    cx,
                    Placement::new(cx, Popup::at(point)),
                    MenuStart::Natural,
                    build.clone(),
                );
                cx.handled();
            }
        })
    }
}
