//! What the user can ask of an app, declared once for its keys, menus, tool bars and palette.

mod binding;
pub(super) mod editing;
mod menu;

use std::rc::Rc;

pub(super) use binding::{BoundCommand, find_by_keys, settles_drafts};
pub use editing::EditAction;
pub use menu::{CommandMenu, MenuEntry};

use super::input::Shortcut;
use super::words::Name;
use super::{AnyView, Ui, draft};

type Condition = Rc<dyn Fn(&Ui) -> bool>;

/// Something that the user can ask for by name. A clone is the same command.
///
/// ```
/// # use cloisonne_core::prelude::*;
/// # fn view(ui: &mut Ui) -> View<Panel> {
/// let unsaved = ui.signal(true);
/// let save = Command::new("Save", move |ui| unsaved.set(ui, false))
///     .keys(Shortcut::command('s'))
///     .enabled(move |ui| unsaved.get(ui));
/// column().commands([save])
/// # }
/// ```
#[derive(Clone)]
#[must_use = "a command does nothing until a view has it"]
pub struct Command(Rc<Declared>);

/// What a command acts on.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Target {
    /// The app's values, which drafts must reach first.
    App,
    /// The text in the field that has the focus, which is still being typed.
    Focus,
}

#[derive(Clone)]
struct Declared {
    name: Name,
    target: Target,
    keys: Vec<Shortcut>,
    mnemonic: Option<char>,
    icon: Option<Rc<dyn Fn() -> AnyView>>,
    enabled: Option<Condition>,
    checked: Option<Condition>,
    is_app_wide: bool,
    run: Rc<dyn Fn(&mut Ui)>,
}

impl Command {
    /// A command with no keys, which is always enabled. Its name is shown as it is given.
    pub fn new(name: impl Into<String>, run: impl Fn(&mut Ui) + 'static) -> Self {
        Self(Rc::new(Declared {
            name: Name::Literal(name.into()),
            target: Target::App,
            keys: Vec::new(),
            mnemonic: None,
            icon: None,
            enabled: None,
            checked: None,
            is_app_wide: false,
            run: Rc::new(run),
        }))
    }

    /// Undo, Copy or the like, with its usual name and keys. It goes to the widget that has the
    /// focus, even in a dialog, and is enabled while that one offers it.
    pub fn edit(action: EditAction) -> Self {
        Self::new(action.name(), move |ui| ui.perform(action))
            .keys(action.shortcut())
            .enabled(move |ui| ui.can_perform(action))
            .app_wide()
            .translated()
            .with(|own| own.target = Target::Focus)
    }

    fn with(mut self, change: impl FnOnce(&mut Declared)) -> Self {
        change(Rc::make_mut(&mut self.0));
        self
    }

    /// Marks the name as English, to follow the app's [translations](Ui::set_translations).
    pub fn translated(self) -> Self {
        self.with(|own| own.name = own.name.clone().translated())
    }

    /// Adds keys that run it. Menus show the first.
    pub fn keys(self, keys: impl Into<Shortcut>) -> Self {
        self.with(|own| own.keys.push(keys.into()))
    }

    /// With a letter that chooses it in an open menu.
    pub fn mnemonic(self, letter: char) -> Self {
        self.with(|own| own.mnemonic = Some(letter))
    }

    /// With a picture, which is built for each place that shows it.
    pub fn icon<V: Into<AnyView>>(self, build: impl Fn() -> V + 'static) -> Self {
        self.with(|own| own.icon = Some(Rc::new(move || build().into())))
    }

    /// Enables the command only while `condition` holds. Otherwise its keys fall through to other
    /// uses.
    pub fn enabled(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
        self.with(|own| own.enabled = Some(Rc::new(condition)))
    }

    /// Makes the command a toggle, which has a tick while `condition` holds.
    pub fn checked(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
        self.with(|own| own.checked = Some(Rc::new(condition)))
    }

    /// Makes the command's keys work in every window and under a dialog, as those of Quit should.
    pub fn app_wide(self) -> Self {
        self.with(|own| own.is_app_wide = true)
    }

    /// The command's name, as it is shown.
    pub fn name(&self, ui: &Ui) -> String {
        self.0.name.shown(ui)
    }

    /// The command's first shortcut.
    pub fn shortcut(&self) -> Option<Shortcut> {
        self.0.keys.first().copied()
    }

    /// Its [mnemonic](Self::mnemonic).
    pub fn letter(&self) -> Option<char> {
        self.0.mnemonic
    }

    /// A new view of its icon.
    pub fn build_icon(&self) -> Option<AnyView> {
        self.0.icon.as_ref().map(|build| build())
    }

    /// Whether it can run now.
    pub fn is_enabled(&self, ui: &Ui) -> bool {
        self.0.enabled.as_ref().is_none_or(|condition| condition(ui))
    }

    /// Whether the command has a tick, or `None` if it is not a toggle.
    pub fn is_checked(&self, ui: &Ui) -> Option<bool> {
        self.0.checked.as_ref().map(|condition| condition(ui))
    }

    pub(super) fn is_app_wide(&self) -> bool {
        self.0.is_app_wide
    }

    /// Runs the command, unless it is disabled. If a [draft](Ui::begin_draft) has a value to
    /// commit, the command waits until the resulting handlers have run.
    pub fn run(&self, ui: &mut Ui) {
        let command = self.clone();
        let settle = |ui: &mut Ui| self.0.target == Target::App && draft::settle_all(ui);
        draft::settle_then(ui, settle, move |ui| {
            if command.is_enabled(ui) {
                (command.0.run)(ui);
            }
        });
    }
}

impl From<&Command> for Command {
    fn from(command: &Command) -> Self {
        command.clone()
    }
}

impl std::fmt::Debug for Command {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Command").field(&self.0.name).finish()
    }
}
