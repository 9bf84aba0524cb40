//! The rows of a menu.

use std::time::Duration;

use cloisonne_core::style::{Side, State, Styled};
use cloisonne_core::{AccessCx, Action, Control, Cx, Event, Key, Popup, Role, Shortcut, Timer};
use cloisonne_core::{
    AnyView, Changed, Command, CommandMenu, EventType, MenuEntry, Ui, View, Widget,
};

use super::super::part::{find_part, part};
use super::super::roving::back_and_on;
use super::super::sealed::Sealed;
use super::super::toggle::toggle;
use super::super::{Label, label, rich_label, span};
use super::menu::{Menu, Start, menu, separator};
use super::shown::{Build, Placement, Shown};

/// How long the pointer rests on an item before a submenu opens, or gives way to it. Meanwhile the
/// pointer can cut across other items on its way to the open submenu.
const REST: Duration = Duration::from_millis(200);

/// The widget of [`menu_item`], [`check_item`] and [`submenu`].
pub struct MenuItem {
    text: String,
    mnemonic: Option<char>,
    kind: Kind,
    shown: Shown,
    rest: Option<Timer>,
}

pub(super) enum Kind {
    Command,
    Check,
    Submenu(Build),
    /// With its index.
    Option(usize),
}

/// An item that closes its menu when it is chosen. Give it [`View::on_click`].
pub fn menu_item(text: impl Into<String>) -> View<MenuItem> {
    item(text.into(), Kind::Command)
}

/// An item with a tick that comes and goes. Its value is a `bool`.
pub fn check_item(text: impl Into<String>) -> View<MenuItem> {
    item(text.into(), Kind::Check)
}

/// An item that opens a further menu, which is built each time.
pub fn submenu(
    text: impl Into<String>,
    build: impl FnMut(&mut Ui) -> View<Menu> + 'static,
) -> View<MenuItem> {
    opening_more(item(text.into(), Kind::Submenu(Build::new(build))))
}

pub(super) fn item(text: String, kind: Kind) -> View<MenuItem> {
    decorated_item(text, None, None, kind)
}

fn decorated_item(
    text: String,
    mnemonic: Option<char>,
    icon: Option<AnyView>,
    kind: Kind,
) -> View<MenuItem> {
    let caption = with_mnemonic(&text, mnemonic).grow(1.0);
    let indicator = part("indicator").child(icon.unwrap_or_else(|| part("check").any()));
    let item = View::new(MenuItem { text, mnemonic, kind, shown: Shown::default(), rest: None });
    item.clickable().child(indicator).child(caption)
}

/// Text with a line under the first of its letters that is the mnemonic.
pub(super) fn with_mnemonic(text: &str, mnemonic: Option<char>) -> View<Label> {
    let is_it = |letter: char| mnemonic.map(Key::from) == Some(letter.into());
    let Some((at, letter)) = text.match_indices(is_it).next() else { return label(text) };
    rich_label([span(&text[..at]), span(letter).underline(), span(&text[at + letter.len()..])])
}

/// An item that shows a command's name, keys, icon and states, and runs it.
pub fn command_item(ui: &Ui, command: &Command) -> View<MenuItem> {
    let (kind, icon) = match command.is_checked(ui) {
        Some(_) => (Kind::Check, None),
        None => (Kind::Command, command.build_icon()),
    };
    let view = decorated_item(command.name(ui), command.letter(), icon, kind);
    let [enabled, checked, run] = [command; 3].map(Command::clone);
    (command.shortcut().into_iter().fold(view, MenuItemView::hint))
        .disabled(move |ui| !enabled.is_enabled(ui))
        .state_if(State::Checked, move |ui| checked.is_checked(ui) == Some(true))
        .on_click(move |ui| run.run(ui))
}

/// A [`menu`](super::menu) of commands, with their separators and submenus.
pub fn command_menu(ui: &Ui, commands: &CommandMenu) -> View<Menu> {
    menu().children(commands.entries().iter().map(|entry| match entry {
        MenuEntry::Command(command) => command_item(ui, command).any(),
        MenuEntry::Submenu(inner) => {
            let (title, letter, inner) = (inner.title(ui), inner.letter(), inner.clone());
            let kind = Kind::Submenu(Build::new(move |ui| command_menu(ui, &inner)));
            opening_more(decorated_item(title, letter, None, kind)).any()
        }
        _ => separator().any(),
    }))
}

fn opening_more(item: View<MenuItem>) -> View<MenuItem> {
    item.child(part("chevron")).child(part("anchor"))
}

/// The builder methods of [`menu_item`] and [`check_item`].
pub trait MenuItemView: Sealed {
    /// Shows the keys that do the same. A closed menu hears no keys, so bind them on the window's
    /// view, with [`View::shortcut`].
    fn hint(self, keys: impl Into<Shortcut>) -> Self;
}

impl MenuItemView for View<MenuItem> {
    fn hint(self, keys: impl Into<Shortcut>) -> Self {
        let keys = keys.into().to_string();
        self.description(keys.clone()).child(part("hint").child(label(keys)))
    }
}

/// Calls the menu that the item is in.
fn with_menu<R>(cx: &mut Cx<'_>, call: impl FnOnce(&mut Menu, &mut Cx<'_>) -> R) -> Option<R> {
    let id = cx.id();
    let menu = cx.ui().parent(id)?;
    let menu = cx.ui().handle(menu)?;
    cx.ui().update(menu, call)
}

impl MenuItem {
    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// Whether its submenu is open, or the pointer is resting on it to open that.
    pub(super) fn leads_on(&self) -> bool {
        self.shown.is_open() || self.rest.is_some()
    }

    pub(super) fn answers_to(&self, typed: &str) -> bool {
        self.mnemonic.is_some_and(|letter| typed.chars().map(Key::from).eq([Key::from(letter)]))
    }

    fn open_submenu(&mut self, cx: &mut Cx<'_>, start: Start) {
        let id = cx.id();
        let anchor = find_part(cx.ui(), id, "anchor");
        let (Kind::Submenu(build), Some(anchor)) = (&self.kind, anchor) else {
            return;
        };
        let root = with_menu(cx, |menu, cx| menu.root.unwrap_or(cx.id()));
        let text = self.text.clone();
        let build = build.then(move |mut view| {
            view.widget_mut().root = root;
            view.label(&text)
        });
        self.shown.open(cx, Placement::new(cx, Popup::beside(anchor, Side::Right)), start, build);
        cx.set_state(State::Open, true);
        cx.request_access();
    }

    fn enter_submenu(&mut self, cx: &mut Cx<'_>) {
        cx.focus();
        match self.shown.is_open() {
            true => self.shown.begin(cx, Start::Natural),
            false => self.open_submenu(cx, Start::Natural),
        }
        cx.handled();
    }

    fn hover(&mut self, cx: &mut Cx<'_>) {
        let is_submenu = matches!(self.kind, Kind::Submenu(_));
        if self.rest.is_some() || cx.has_state(State::Focus) && !is_submenu {
            return;
        }
        let busy = with_menu(cx, |_, cx| {
            let (id, ui) = (cx.id(), cx.ui());
            ui.children(id).into_iter().any(|item| ui.has_state(item, State::Open))
        });
        let waits = busy == Some(true) && !self.shown.is_open();
        if !waits {
            cx.focus();
        }
        if waits || is_submenu && !self.shown.is_open() {
            self.rest = Some(cx.start_timer(REST));
        }
    }

    fn stop_resting(&mut self, cx: &mut Cx<'_>) {
        self.rest.take().into_iter().for_each(|timer| cx.ui().cancel_timer(timer));
    }
}

impl Widget for MenuItem {
    fn name(&self) -> &'static str {
        "menu-item"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<bool>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let is_submenu = matches!(self.kind, Kind::Submenu(_));
        let [_, onward] = back_and_on(cx);
        match event {
            Event::PointerMove(_) => self.hover(cx),
            Event::Timer(_) => {
                self.rest = None;
                cx.focus();
                if !self.shown.is_open() {
                    self.open_submenu(cx, Start::Aside);
                }
            }
            Event::PointerLeave => {
                self.stop_resting(cx);
                if cx.has_state(State::Focus) && !self.shown.is_open() {
                    with_menu(cx, |_, cx| cx.focus());
                }
            }
            Event::FocusLost => self.stop_resting(cx),
            // The press has dismissed the submenu, as any press outside it does.
            Event::PointerDown(_) => self.open_submenu(cx, Start::Aside),
            Event::Click | Event::Action(Action::Expand) if is_submenu => self.enter_submenu(cx),
            Event::Key(press)
                if is_submenu && press.key == onward && cx.has_state(State::Focus) =>
            {
                self.enter_submenu(cx)
            }
            Event::Key(press) if press.key == Key::Space => {
                let now = cx.ui().now();
                if with_menu(cx, |menu, _| menu.is_typing(now)) == Some(true) {
                    let id = cx.id();
                    let menu = cx.ui().parent(id).and_then(|menu| cx.ui().handle::<Menu>(menu));
                    // The search reads this item's text, so it waits until the item is back.
                    cx.ui().defer(move |ui| {
                        menu.and_then(|menu| ui.update(menu, |menu, cx| menu.search(cx, " ")));
                    });
                    cx.handled();
                }
            }
            Event::Click => {
                if matches!(self.kind, Kind::Check) {
                    toggle(cx);
                }
                with_menu(cx, |menu, cx| menu.close_all(cx));
            }
            _ => self.shown.event(cx, event),
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.label(&self.text);
        cx.role(match self.kind {
            Kind::Check => Role::MenuItemCheckBox,
            Kind::Option(_) => Role::ListBoxOption,
            Kind::Command | Kind::Submenu(_) => Role::MenuItem,
        });
        if let Kind::Option(index) = self.kind {
            cx.item_index(index);
        }
        if let Kind::Submenu(_) = self.kind {
            cx.has_popup(Role::Menu);
            cx.expanded(self.shown.is_open());
        }
    }
}

impl Control for MenuItem {
    type Value = bool;

    fn set_value(&mut self, cx: &mut Cx<'_>, checked: bool) {
        cx.set_state(State::Checked, checked);
    }
}
