use super::Command;
use crate::ui::Ui;
use crate::ui::words::Name;

/// Commands under a title, for a menu bar or any other menu.
#[derive(Clone, Debug)]
#[must_use]
pub struct CommandMenu {
    title: Name,
    mnemonic: Option<char>,
    entries: Vec<MenuEntry>,
}

/// A line of a [`CommandMenu`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum MenuEntry {
    /// A command.
    Command(Command),
    /// A further menu.
    Submenu(CommandMenu),
    /// A line between groups.
    Separator,
}

impl CommandMenu {
    /// An empty menu. Its title is shown as it is given.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: Name::Literal(title.into()), mnemonic: None, entries: Vec::new() }
    }

    /// Marks the title as English, to follow the app's [translations](Ui::set_translations). Each
    /// command must be [marked separately](Command::translated).
    pub fn translated(self) -> Self {
        Self { title: self.title.translated(), ..self }
    }

    /// With the letter that opens it. In a menu bar, that is otherwise the first letter of its title
    /// that no other menu has.
    pub fn mnemonic(self, letter: char) -> Self {
        Self { mnemonic: Some(letter), ..self }
    }

    /// Adds commands, after a separator if there is anything before them.
    pub fn group(mut self, commands: impl IntoIterator<Item: Into<Command>>) -> Self {
        self.entries.extend((!self.entries.is_empty()).then_some(MenuEntry::Separator));
        self.entries.extend(commands.into_iter().map(|each| MenuEntry::Command(each.into())));
        self
    }

    /// Adds a further menu to the last group.
    pub fn submenu(mut self, menu: Self) -> Self {
        self.entries.push(MenuEntry::Submenu(menu));
        self
    }

    /// The menu's title, as it is shown.
    pub fn title(&self, ui: &Ui) -> String {
        self.title.shown(ui)
    }

    /// Its [mnemonic](Self::mnemonic), if it was given one.
    pub fn letter(&self) -> Option<char> {
        self.mnemonic
    }

    /// Its lines, in order.
    pub fn entries(&self) -> &[MenuEntry] {
        &self.entries
    }

    /// Its commands in order, with those of its submenus.
    pub fn commands(&self) -> Vec<Command> {
        let within = |entry: &MenuEntry| match entry {
            MenuEntry::Command(command) => vec![command.clone()],
            MenuEntry::Submenu(menu) => menu.commands(),
            MenuEntry::Separator => Vec::new(),
        };
        self.entries.iter().flat_map(within).collect()
    }
}
