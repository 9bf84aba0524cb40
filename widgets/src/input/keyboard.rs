//! Takes a key from the focus outward: each widget, then shortcuts, then the built-in meanings.

use kurbo::Vec2;

use super::focus::Way;
use super::{Clicked, Event, Key, KeyPress, Modifiers, Preedit};
use crate::style::State;
use crate::tree::{Flags, WidgetId};
use crate::ui::{Ui, WindowId};

/// How far an arrow key scrolls, in logical pixels.
const SCROLL_STEP: f64 = 40.0;

impl Ui {
    /// The widgets that a key is offered to, in order. A menu passes keys on to its owner.
    fn key_route(&self, window: WindowId) -> Vec<WidgetId> {
        let shown = &self.windows[window.0];
        let unfocused = || {
            let resume = shown.focus.resume.filter(|&id| self.is_operable(id));
            let around = resume.and_then(|id| {
                self.tree.lineage(id).find(|&id| !self.tree[id].flags.contains(Flags::FOCUSABLE))
            });
            let around = around.filter(|&id| id != shown.root);
            around.or(shown.modal()).or(self.tree.children(shown.root).next())
        };
        let next = |&id: &WidgetId| self.light_popup_owner(id).or(self.tree[id].parent);
        std::iter::successors(shown.focus.on.or_else(unfocused), next).collect()
    }

    pub(crate) fn key_down(&mut self, window: WindowId, key: Key, text: Option<String>) {
        let shown = &mut self.windows[window.0];
        let repeat = shown.held_key.replace(key) == Some(key);
        let press = KeyPress { key, modifiers: shown.modifiers, repeat };
        let plain = press.modifiers == Modifiers::NONE;
        // Control with Alt is how some systems report AltGr, which does type.
        let held = |modifier| press.modifiers.contains(modifier);
        let commands = held(Modifiers::META) || (held(Modifiers::CONTROL) && !held(Modifiers::ALT));
        let text = text.filter(|text| !commands && !text.chars().all(char::is_control));
        let text = text.map(Event::Text);
        if key != Key::Other && !commands {
            self.show_focus(window, true);
        }
        if self.close_passive_popups(window) && key == Key::Escape {
            return;
        }
        let route = self.key_route(window);
        let focus = self.focused(window);
        for &id in &route {
            if self.send(id, &Event::Key(press)) || text.as_ref().is_some_and(|t| self.send(id, t))
            {
                return;
            }
            let clickable = self.tree.get(id).is_some_and(|n| n.flags.contains(Flags::CLICKABLE));
            match key {
                Key::Enter if plain && clickable && focus == Some(id) => return self.click(id),
                Key::Space if plain && clickable && focus == Some(id) => {
                    return self.set_pressed(window, Some(id));
                }
                // Escape closes the innermost thing first: before its owner hears of the key.
                Key::Escape if self.is_popup(id) => return self.escape_popup(id),
                _ => {}
            }
        }
        if key == Key::Escape && self.dismiss_top_popup(window) {
            return;
        }
        let shortcuts = route.iter().filter_map(|&id| self.tree.get(id)?.extra.as_ref());
        let mut shortcuts = shortcuts.flat_map(|extra| &extra.shortcuts);
        if let Some((_, run)) = shortcuts.find(|(shortcut, _)| shortcut.matches(&press)) {
            let run = run.clone();
            return self.defer(move |ui| run.borrow_mut()(ui));
        }
        if self.windows.contains_key(window.0) {
            self.built_in_key(window, press, &route);
        }
    }

    fn built_in_key(&mut self, window: WindowId, press: KeyPress, route: &[WidgetId]) {
        match (press.key, press.modifiers) {
            (Key::Tab, Modifiers::NONE) => self.tab(window, Way::Forward),
            (Key::Tab, Modifiers::SHIFT) => self.tab(window, Way::Backward),
            (Key::ContextMenu, _) | (Key::Function(10), Modifiers::SHIFT) => {
                route.first().into_iter().for_each(|&id| self.context_menu_of(id));
            }
            (key, Modifiers::NONE) => _ = route.iter().any(|&id| self.scroll_by_key(id, key)),
            _ => {}
        }
    }

    fn scroll_by_key(&mut self, id: WidgetId, key: Key) -> bool {
        let Some(node) = self.tree.get(id) else { return false };
        let page = node.page().height;
        let (x, y) = match key {
            Key::Left => (-SCROLL_STEP, 0.0),
            Key::Right => (SCROLL_STEP, 0.0),
            Key::Up => (0.0, -SCROLL_STEP),
            Key::Down => (0.0, SCROLL_STEP),
            Key::PageUp => (0.0, -page),
            Key::PageDown => (0.0, page),
            Key::Home => (0.0, f64::MIN),
            Key::End => (0.0, f64::MAX),
            _ => return false,
        };
        self.scroll_by(id, Vec2::new(x, y)) != Vec2::ZERO
    }

    pub(crate) fn key_up(&mut self, window: WindowId, key: Key) {
        let shown = &mut self.windows[window.0];
        shown.held_key = None;
        if key == Key::Space
            && shown.pointer.held.is_none()
            && let Some(id) = shown.pointer.pressed
        {
            self.set_pressed(window, None);
            if self.has_state(id, State::Focus) {
                self.click(id);
            }
        }
    }

    pub(crate) fn preedit(&mut self, window: WindowId, preedit: Preedit) {
        if let Some(id) = self.focused(window) {
            self.send(id, &Event::Preedit(preedit));
        }
    }

    pub(crate) fn commit(&mut self, window: WindowId, text: String) {
        if let Some(id) = self.focused(window) {
            self.send(id, &Event::Text(text));
        }
    }

    /// Activates a clickable widget as the user would, unless it is disabled.
    pub fn click(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        let node = self.tree.get(id);
        if node.is_some_and(|node| node.flags.contains(Flags::CLICKABLE) && !node.is_disabled()) {
            // Emitted first, so that handlers run before anything the widget defers, like closing.
            self.emit(id, Clicked);
            self.send(id, &Event::Click);
        }
    }

    /// Asks for a context menu without the pointer, at the middle of a widget.
    pub(crate) fn context_menu_of(&mut self, id: WidgetId) {
        if let Some(bounds) = self.bounds(id) {
            self.bubble(id, |_, _| Event::ContextMenu(bounds.center()));
        }
    }
}
