//! The context menu of a field, and of selected text.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::kurbo::Point;
use cloisonne_core::text::Editor;
use cloisonne_core::{Cx, EditAction, Shortcut, Signal, TextCommand, Ui};

use crate::authoring::OpenMenu;
use crate::{MenuItemView, menu, menu_item, separator};

/// The words of every field's context menu. To translate them, [provide](Ui::provide) this, or a
/// [`Signal`] of it, around the fields.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct EditMenuText {
    /// "Cut".
    pub cut: String,
    /// "Copy".
    pub copy: String,
    /// "Paste".
    pub paste: String,
    /// "Select all".
    pub select_all: String,
}

impl EditMenuText {
    /// The four items, in the order of the menu.
    pub fn new(cut: &str, copy: &str, paste: &str, select_all: &str) -> Self {
        Self {
            cut: cut.into(),
            copy: copy.into(),
            paste: paste.into(),
            select_all: select_all.into(),
        }
    }

    fn provided(ui: &Ui) -> Self {
        let changing = ui.try_context::<Signal<Self>>().map(|text| text.get(ui));
        changing.or_else(|| ui.try_context()).unwrap_or_else(|| {
            let english = Self::default();
            let [cut, copy, paste, select_all] =
                [english.cut, english.copy, english.paste, english.select_all]
                    .map(|word| ui.translate(&word));
            Self { cut, copy, paste, select_all }
        })
    }
}

impl Default for EditMenuText {
    fn default() -> Self {
        Self::new("Cut", "Copy", "Paste", "Select all")
    }
}

#[derive(Default)]
pub(super) struct EditMenu {
    shown: OpenMenu,
    chosen: Rc<Cell<Option<TextCommand>>>,
}

impl EditMenu {
    pub fn open(&mut self, cx: &mut Cx<'_>, at: Point, editor: &Editor, editable: bool) {
        let copies = !editor.selection().is_empty() && !editor.is_masked();
        let item = |text: String, key, command, enabled: bool| {
            let chosen = self.chosen.clone();
            let item = menu_item(text).hint(Shortcut::command(key)).disabled(move |_| !enabled);
            item.on_click(move |_| chosen.set(Some(command)))
        };
        self.shown.open_at(cx, at, |ui| {
            let text = EditMenuText::provided(ui);
            menu()
                .child(item(text.cut, 'x', TextCommand::Cut, copies && editable))
                .child(item(text.copy, 'c', TextCommand::Copy, copies))
                .child(item(text.paste, 'v', TextCommand::Paste, editable))
                .child(separator())
                .child(item(text.select_all, 'a', TextCommand::SelectAll, !editor.is_empty()))
        });
    }

    /// The user's choice, for the field to carry out once the menu has given the focus back.
    pub fn take_choice(&self) -> Option<TextCommand> {
        self.chosen.take()
    }
}

/// Opens the context menu of the text that the user has selected in labels.
pub fn open_selection_menu(cx: &mut Cx<'_>, at: Point) {
    let item = |text: String, key, action| {
        menu_item(text).hint(Shortcut::command(key)).on_click(move |ui| ui.perform(action))
    };
    OpenMenu::default().open_at(cx, at, |ui| {
        let EditMenuText { copy, select_all, .. } = EditMenuText::provided(ui);
        menu().children([
            item(copy, 'c', EditAction::Copy),
            item(select_all, 'a', EditAction::SelectAll),
        ])
    });
}
