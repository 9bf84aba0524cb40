//! The list that a menu or a select opens. The item with the focus is the highlighted one.

use std::time::Duration;

use cloisonne_core::style::State;
use cloisonne_core::{
    AccessCx, Cx, Event, EventType, Key, Modifiers, Role, View, Widget, WidgetId,
};

use super::item::MenuItem;
use crate::authoring::TypeAhead;
use crate::authoring::back_and_on;

/// How many items Page Up and Page Down pass.
const PAGE: usize = 10;

/// The widget of [`menu`].
#[derive(Debug, Default)]
pub struct Menu {
    /// How many options it holds, if it is a select's.
    pub(super) options: Option<usize>,
    /// The outermost menu, if this is a submenu.
    pub(super) root: Option<WidgetId>,
    /// The widgets whose names make up the menu's accessible name.
    pub(super) named_by: Vec<WidgetId>,
    is_in_bar: bool,
    search: TypeAhead,
}

/// A menu, for a [`menu_button`](super::menu_button), a [`submenu`](super::submenu) or a
/// [`context_menu`](super::OverlayView::context_menu). Its items must be its own children.
pub fn menu() -> View<Menu> {
    View::new(Menu::default()).focusable()
}

/// The widget of [`separator`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Separator;

/// A thin line between groups, across a menu or any other column or row.
pub fn separator() -> View<Separator> {
    View::new(Separator)
}

impl Widget for Separator {
    fn name(&self) -> &'static str {
        "separator"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }
}

/// What is highlighted when a menu opens.
#[derive(Clone, Copy, Debug)]
pub enum MenuStart {
    /// The selected item. Failing that, the first if the keyboard is in use, and else nothing.
    Natural,
    /// The first enabled item.
    First,
    /// The last enabled item.
    Last,
    /// Nothing, and the focus stays where it is.
    Aside,
}

/// The enabled items, and the place among them of the one that is in `state`.
fn items(cx: &mut Cx<'_>, state: State) -> (Vec<WidgetId>, Option<usize>) {
    let (id, ui) = (cx.id(), cx.ui());
    let mut items = ui.children(id);
    items.retain(|&item| {
        ui.handle::<MenuItem>(item).is_some() && !ui.has_state(item, State::Disabled)
    });
    let at = items.iter().position(|&item| ui.has_state(item, state));
    (items, at)
}

impl Menu {
    /// Leaves Left and Right to the menu's owner, as a menu bar needs.
    pub fn set_in_bar(&mut self, is_in_bar: bool) {
        self.is_in_bar = is_in_bar;
    }

    fn is_list(&self) -> bool {
        self.options.is_some()
    }

    pub(super) fn begin(&mut self, cx: &mut Cx<'_>, start: MenuStart) {
        let (items, selected) = items(cx, State::Selected);
        let first = match start {
            MenuStart::Aside => return,
            MenuStart::First => Some(0),
            MenuStart::Last => items.len().checked_sub(1),
            MenuStart::Natural => selected,
        };
        cx.focus();
        let first = first.or(cx.has_state(State::FocusVisible).then_some(0));
        if let Some(&item) = first.and_then(|index| items.get(index)) {
            cx.ui().focus(item);
        }
    }

    /// Closes this menu and those that it was opened from.
    pub(super) fn close_all(&self, cx: &mut Cx<'_>) {
        let root = self.root.unwrap_or(cx.id());
        cx.ui().close_popup(root);
    }

    /// Whether a space would go on with a word, and not press the item.
    pub(super) fn is_typing(&self, now: Duration) -> bool {
        self.search.is_typing(now)
    }

    pub(super) fn search(&mut self, cx: &mut Cx<'_>, typed: &str) {
        let (items, at) = items(cx, State::Focus);
        let ui = cx.ui();
        let item = |index: usize| ui.widget(items[index].typed::<MenuItem>());
        let answers = |&index: &usize| item(index).is_some_and(|own| own.answers_to(typed));
        let text = |index| item(index).map_or("", MenuItem::text);
        if let Some(index) = (0..items.len()).find(answers) {
            ui.defer(move |ui| ui.click(items[index]));
        } else if let Some(index) = self.search.find(typed, ui.now(), items.len(), text, at) {
            ui.focus(items[index]);
        }
    }

    fn key(&mut self, cx: &mut Cx<'_>, key: Key) {
        let (id, (items, at)) = (cx.id(), items(cx, State::Focus));
        let last = items.len().saturating_sub(1);
        let [back, on] = back_and_on(cx);
        // A menu goes round, and a list stops at its ends.
        let to = match (key, at) {
            (Key::Down, Some(at)) if at < last || self.is_list() => Some(last.min(at + 1)),
            (Key::Up, Some(at)) if at > 0 || self.is_list() => Some(at.saturating_sub(1)),
            (Key::Down | Key::Home, _) => Some(0),
            (Key::Up | Key::End, _) => Some(last),
            (Key::PageDown, _) => Some(last.min(at.unwrap_or(0) + PAGE)),
            (Key::PageUp, _) => Some(at.unwrap_or(0).saturating_sub(PAGE)),
            // Typing, Escape and function keys have their meanings elsewhere.
            (Key::Char(_) | Key::Other | Key::Escape | Key::Function(_), _) => return,
            // These arrows bubble up to the menu bar, if the outermost menu is in one.
            _ if key == on && self.root.is_some() => return,
            (Key::Left | Key::Right, _) if self.is_in_bar => return,
            _ => None,
        };
        if let Some(&item) = to.and_then(|index| items.get(index)) {
            cx.ui().focus(item);
        } else if key == back && self.root.is_some() {
            cx.ui().close_popup(id);
        }
        cx.handled();
    }
}

impl Widget for Menu {
    fn name(&self) -> &'static str {
        "menu"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            // Tab goes on to move the focus. A list first takes the highlighted option.
            Event::Key(press) if press.key == Key::Tab => {
                if let (true, (items, Some(at))) = (self.is_list(), items(cx, State::Focus)) {
                    cx.ui().click(items[at]);
                }
                self.close_all(cx);
            }
            Event::Key(press) if !press.modifiers.contains(Modifiers::COMMAND) => {
                self.key(cx, press.key);
            }
            Event::Text(typed) => {
                self.search(cx, typed);
                cx.handled();
            }
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(if self.is_list() { Role::ListBox } else { Role::Menu });
        self.options.into_iter().for_each(|count| cx.item_count(count));
        self.named_by.iter().for_each(|&id| cx.labelled_by(id));
    }
}
