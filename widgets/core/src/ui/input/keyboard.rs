//! Takes a key from the focus outward: each widget, then shortcuts, then the built-in meanings.

use kurbo::Vec2;

use super::focus::Way;
use super::{Clicked, Event, Key, KeyPress, Modifiers};
use crate::style::State;
use crate::tree::{Flags, WidgetId, WindowId};
use crate::ui::Ui;
use crate::ui::dispatch;
use crate::ui::input::focus;
use crate::ui::input::pointer;
use crate::ui::popup;

/// How far an arrow key scrolls, in logical pixels.
const SCROLL_STEP: f64 = 40.0;

impl Ui {
    /// Activates a clickable widget as the user would, unless it is disabled.
    pub fn click(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        let node = self.tree.get(id);
        if node.is_some_and(|node| node.flags.contains(Flags::CLICKABLE) && !node.is_disabled()) {
            // Emitted first, so that handlers run before anything the widget defers, like closing.
            self.emit(id, Clicked);
            dispatch::send(self, id, &Event::Click);
        }
    }
}

/// The widgets that a key is offered to, in order. A menu passes keys on to its owner.
fn key_route(ui: &Ui, window: WindowId) -> Vec<WidgetId> {
    let (shown, root) = (&ui.windows[window.0], ui.tree[window].root);
    let unfocused = || {
        let resume = shown.focus.resume.filter(|&id| focus::is_operable(ui, id));
        let around = resume.and_then(|id| {
            ui.tree.lineage(id).find(|&id| !ui.tree[id].flags.contains(Flags::FOCUSABLE))
        });
        let around = around.filter(|&id| id != root);
        around.or(shown.modal()).or(ui.tree.children(root).next())
    };
    let next = |&id: &WidgetId| popup::menu_owner(ui, id).or(ui.tree[id].parent);
    std::iter::successors(shown.focus.on.or_else(unfocused), next).collect()
}

pub fn key_down(ui: &mut Ui, window: WindowId, key: Key, text: Option<String>) {
    let shown = &mut ui.windows[window.0];
    let repeat = shown.held_key.replace(key) == Some(key);
    let press = KeyPress { key, modifiers: shown.modifiers, repeat };
    let plain = press.modifiers == Modifiers::NONE;
    // Control with Alt is how some systems report AltGr, which does type.
    let held = |modifier| press.modifiers.contains(modifier);
    let commands = held(Modifiers::META) || (held(Modifiers::CONTROL) && !held(Modifiers::ALT));
    let text = text.filter(|text| !commands && !text.chars().all(char::is_control));
    let text = text.map(Event::Text);
    if key != Key::Other && !commands {
        focus::show_ring(ui, window, true);
    }
    if popup::close_passive(ui, window) && key == Key::Escape {
        return;
    }
    let route = key_route(ui, window);
    let focus = ui.focused(window);
    for &id in &route {
        if dispatch::send(ui, id, &Event::Key(press))
            || text.as_ref().is_some_and(|t| dispatch::send(ui, id, t))
        {
            return;
        }
        let clickable = ui.tree.get(id).is_some_and(|n| n.flags.contains(Flags::CLICKABLE));
        match key {
            Key::Enter if plain && clickable && focus == Some(id) => return ui.click(id),
            Key::Space if plain && clickable && focus == Some(id) => {
                return pointer::set_pressed(ui, window, Some(id));
            }
            // Escape closes the innermost thing first: before its owner hears of the key.
            Key::Escape if popup::is_popup(ui, id) => return popup::escape(ui, id),
            _ => {}
        }
    }
    if key == Key::Escape && popup::dismiss_top(ui, window) {
        return;
    }
    let shortcut = route.iter().find_map(|&id| {
        let mut all = ui.widgets.behaviour(id)?.shortcuts.iter();
        all.find(|(shortcut, _)| shortcut.matches(&press)).map(|(_, run)| (id, run.clone()))
    });
    if let Some((id, run)) = shortcut {
        return ui.defer(move |ui| _ = dispatch::as_handler(ui, id, |ui| run.borrow_mut()(ui)));
    }
    if ui.windows.contains_key(window.0) {
        built_in_key(ui, window, press, &route);
    }
}

fn built_in_key(ui: &mut Ui, window: WindowId, press: KeyPress, route: &[WidgetId]) {
    match (press.key, press.modifiers) {
        (Key::Tab, Modifiers::NONE) => focus::tab(ui, window, Way::Forward),
        (Key::Tab, Modifiers::SHIFT) => focus::tab(ui, window, Way::Backward),
        (Key::ContextMenu, _) | (Key::Function(10), Modifiers::SHIFT) => {
            route.first().into_iter().for_each(|&id| context_menu_of(ui, id));
        }
        (key, Modifiers::NONE) => _ = route.iter().any(|&id| scroll_by_key(ui, id, key)),
        _ => {}
    }
}

fn scroll_by_key(ui: &mut Ui, id: WidgetId, key: Key) -> bool {
    let Some(node) = ui.tree.get(id) else { return false };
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
    ui.tree.scroll_by(id, Vec2::new(x, y)) != Vec2::ZERO
}

pub fn key_up(ui: &mut Ui, window: WindowId, key: Key) {
    let shown = &mut ui.windows[window.0];
    shown.held_key = None;
    if key == Key::Space
        && shown.pointer.held.is_none()
        && let Some(id) = shown.pointer.pressed
    {
        pointer::set_pressed(ui, window, None);
        if ui.has_state(id, State::Focus) {
            ui.click(id);
        }
    }
}

/// Asks for a context menu without the pointer, at the middle of a widget.
pub fn context_menu_of(ui: &mut Ui, id: WidgetId) {
    if let Some(bounds) = ui.bounds(id) {
        pointer::bubble(ui, id, |_, _| Event::ContextMenu(bounds.center()));
    }
}
