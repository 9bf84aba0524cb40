//! The context menu of a field.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::kurbo::Point;
use cloisonne_core::text::Editor;
use cloisonne_core::{Cx, Shortcut};

use super::super::overlays::{MenuItemView, Shown, menu, menu_item, separator};
use super::keys::Command;

#[derive(Default)]
pub(super) struct EditMenu {
    shown: Shown,
    chosen: Rc<Cell<Option<Command>>>,
}

impl EditMenu {
    pub fn open(&mut self, cx: &mut Cx<'_>, at: Point, editor: &Editor, editable: bool) {
        let copies = !editor.selection().is_empty() && !editor.is_masked();
        let item = |text, key, command, enabled: bool| {
            let chosen = self.chosen.clone();
            let item = menu_item(text).hint(Shortcut::command(key)).disabled(move |_| !enabled);
            item.on_click(move |_| chosen.set(Some(command)))
        };
        self.shown.open_at(cx, at, |_| {
            menu()
                .child(item("Cut", 'x', Command::Cut, copies && editable))
                .child(item("Copy", 'c', Command::Copy, copies))
                .child(item("Paste", 'v', Command::Paste, editable))
                .child(separator())
                .child(item("Select all", 'a', Command::SelectAll, !editor.is_empty()))
        });
    }

    /// The user's choice, for the field to carry out once the menu has given the focus back.
    pub fn take_choice(&self) -> Option<Command> {
        self.chosen.take()
    }
}
