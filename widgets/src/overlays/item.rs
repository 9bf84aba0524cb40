//! The rows of a menu.

use std::time::Duration;

use crate::authoring::chevron;
use cloisonne_core::style::{Side, State, Styled};
use cloisonne_core::{AccessCx, Action, Control, Cx, Event, Key, Popup, Role, Shortcut, Timer};
use cloisonne_core::{AnyView, Changed, EventType, Ui, View, Widget};

use super::menu::{Menu, MenuStart};
use super::open_menu::{MenuBuilder, OpenMenu, Placement};
use crate::authoring::back_and_on;
use crate::authoring::{find_part, part};
use crate::sealed::Sealed;
use crate::toggle::toggle;
use crate::{Label, label, rich_label};
use cloisonne_core::text::span;

/// How long the pointer rests on an item before a submenu opens, or gives way to it. Meanwhile the
/// pointer can cut across other items on its way to the open submenu.
const REST: Duration = Duration::from_millis(200);

/// The widget of [`menu_item`], [`check_item`] and [`submenu`].
pub struct MenuItem {
    text: String,
    mnemonic: Option<char>,
    kind: ItemKind,
    open_menu: OpenMenu,
    rest: Option<Timer>,
}

/// What choosing a [`MenuItem`] does.
pub enum ItemKind {
    /// It is clicked, and the menu closes.
    Command,
    /// Its tick comes or goes as well.
    Check,
    /// A further menu opens.
    Submenu(MenuBuilder),
    /// The item is the option with this index in a select's list, and is clicked.
    Option(usize),
}

/// An item that closes its menu when it is chosen. Give it [`View::on_click`].
pub fn menu_item(text: impl Into<String>) -> View<MenuItem> {
    item(text.into(), ItemKind::Command)
}

/// An item with a tick that comes and goes. Its value is a `bool`.
pub fn check_item(text: impl Into<String>) -> View<MenuItem> {
    item(text.into(), ItemKind::Check)
}

/// An item that opens a further menu, which is built each time.
pub fn submenu(
    text: impl Into<String>,
    build: impl FnMut(&mut Ui) -> View<Menu> + 'static,
) -> View<MenuItem> {
    item(text.into(), ItemKind::Submenu(MenuBuilder::new(build)))
}

pub(super) fn item(text: String, kind: ItemKind) -> View<MenuItem> {
    decorated_item(text, None, None, kind)
}

/// An item of any kind, which the key of its mnemonic chooses. An icon takes the place of the tick.
pub fn decorated_item(
    text: String,
    mnemonic: Option<char>,
    icon: Option<AnyView>,
    kind: ItemKind,
) -> View<MenuItem> {
    let caption = mnemonic_label(&text, mnemonic).grow(1.0);
    let indicator = part("indicator").child(icon.unwrap_or_else(|| part("check").any()));
    let leads_on = matches!(kind, ItemKind::Submenu(_));
    let item =
        View::new(MenuItem { text, mnemonic, kind, open_menu: OpenMenu::default(), rest: None });
    let item = item.clickable().child(indicator).child(caption);
    if leads_on { item.child(chevron()).child(part("anchor")) } else { item }
}

/// Text with a line under the first of its letters that is the mnemonic.
pub fn mnemonic_label(text: &str, mnemonic: Option<char>) -> View<Label> {
    let is_it = |letter: char| mnemonic.map(Key::from) == Some(letter.into());
    let Some((at, letter)) = text.match_indices(is_it).next() else { return label(text) };
    rich_label([span(&text[..at]), span(letter).underline(), span(&text[at + letter.len()..])])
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
        self.open_menu.is_open() || self.rest.is_some()
    }

    pub(super) fn answers_to(&self, typed: &str) -> bool {
        self.mnemonic.is_some_and(|letter| typed.chars().map(Key::from).eq([Key::from(letter)]))
    }

    fn open_submenu(&mut self, cx: &mut Cx<'_>, start: MenuStart) {
        let id = cx.id();
        let anchor = find_part(cx.ui(), id, "anchor");
        let (ItemKind::Submenu(build), Some(anchor)) = (&self.kind, anchor) else {
            return;
        };
        let root = with_menu(cx, |menu, cx| menu.root.unwrap_or(cx.id()));
        let text = self.text.clone();
        let build = build.then(move |mut view| {
            view.widget_mut().root = root;
            view.label(&text)
        });
        self.open_menu.open(
            cx,
            Placement::new(cx, Popup::beside(anchor, Side::Right)),
            start,
            build,
        );
        cx.set_state(State::Open, true);
        cx.request_access();
    }

    fn enter_submenu(&mut self, cx: &mut Cx<'_>) {
        cx.focus();
        match self.open_menu.is_open() {
            true => self.open_menu.begin(cx, MenuStart::Natural),
            false => self.open_submenu(cx, MenuStart::Natural),
        }
        cx.handled();
    }

    fn hover(&mut self, cx: &mut Cx<'_>) {
        let is_submenu = matches!(self.kind, ItemKind::Submenu(_));
        if self.rest.is_some() || cx.has_state(State::Focus) && !is_submenu {
            return;
        }
        let busy = with_menu(cx, |_, cx| {
            let (id, ui) = (cx.id(), cx.ui());
            ui.children(id).into_iter().any(|item| ui.has_state(item, State::Open))
        });
        let waits = busy == Some(true) && !self.open_menu.is_open();
        if !waits {
            cx.focus();
        }
        if waits || is_submenu && !self.open_menu.is_open() {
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
        let is_submenu = matches!(self.kind, ItemKind::Submenu(_));
        let [_, onward] = back_and_on(cx);
        match event {
            Event::PointerMove(_) => self.hover(cx),
            Event::Timer(_) => {
                self.rest = None;
                cx.focus();
                if !self.open_menu.is_open() {
                    self.open_submenu(cx, MenuStart::Aside);
                }
            }
            Event::PointerLeave => {
                self.stop_resting(cx);
                if cx.has_state(State::Focus) && !self.open_menu.is_open() {
                    with_menu(cx, |_, cx| cx.focus());
                }
            }
            Event::FocusLost => self.stop_resting(cx),
            // The press has dismissed the submenu, as any press outside it does.
            Event::PointerDown(_) => self.open_submenu(cx, MenuStart::Aside),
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
                    // Deferred, because the search reads this item, which is busy handling the
                    // event.
                    cx.ui().defer(move |ui| {
                        menu.and_then(|menu| ui.update(menu, |menu, cx| menu.search(cx, " ")));
                    });
                    cx.handled();
                }
            }
            Event::Click => {
                if matches!(self.kind, ItemKind::Check) {
                    toggle(cx);
                }
                with_menu(cx, |menu, cx| menu.close_all(cx));
            }
            _ => self.open_menu.event(cx, event),
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.label(&self.text);
        cx.role(match self.kind {
            ItemKind::Check => Role::MenuItemCheckBox,
            ItemKind::Option(_) => Role::ListBoxOption,
            ItemKind::Command | ItemKind::Submenu(_) => Role::MenuItem,
        });
        if let ItemKind::Option(index) = self.kind {
            cx.item_index(index);
        }
        if let ItemKind::Submenu(_) = self.kind {
            cx.has_popup(Role::Menu);
            cx.expanded(self.open_menu.is_open());
        }
    }
}

impl Control for MenuItem {
    type Value = bool;

    fn set_value(&mut self, cx: &mut Cx<'_>, checked: bool) {
        cx.set_state(State::Checked, checked);
    }
}
