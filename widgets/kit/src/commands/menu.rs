//! Menus of commands.

use cloisonne_core::style::State;
use cloisonne_core::{Command, CommandMenu, MenuEntry, Ui, View};
use cloisonne_widgets::authoring::{ItemKind, MenuBuilder, decorated_item};
use cloisonne_widgets::controls::{Menu, MenuItem, MenuItemView, menu, separator};

/// An item that shows a command's name, keys, icon and states, and runs it.
pub fn command_item(ui: &Ui, command: &Command) -> View<MenuItem> {
    let (kind, icon) = match command.is_checked(ui) {
        Some(_) => (ItemKind::Check, None),
        None => (ItemKind::Command, command.build_icon()),
    };
    let view = decorated_item(command.name(ui), command.letter(), icon, kind);
    let [enabled, checked, run] = [command; 3].map(Command::clone);
    (command.shortcut().into_iter().fold(view, MenuItemView::hint))
        .disabled(move |ui| !enabled.is_enabled(ui))
        .state_if(State::Checked, move |ui| checked.is_checked(ui) == Some(true))
        .on_click(move |ui| run.run(ui))
}

/// A [`menu`] of commands, with their separators and submenus.
pub fn command_menu(ui: &Ui, commands: &CommandMenu) -> View<Menu> {
    menu().children(commands.entries().iter().map(|entry| match entry {
        MenuEntry::Command(command) => command_item(ui, command).any(),
        MenuEntry::Submenu(inner) => {
            let (title, letter, inner) = (inner.title(ui), inner.letter(), inner.clone());
            let kind = ItemKind::Submenu(MenuBuilder::new(move |ui| command_menu(ui, &inner)));
            decorated_item(title, letter, None, kind).any()
        }
        _ => separator().any(),
    }))
}
