//! Takes a key from the focus outward: each widget, then shortcuts, then the built-in meanings.

use kurbo::Vec2;

use super::focus::Way;
use super::keymap::Keymap;
use super::{Clicked, Event, Key, KeyPress, Modifiers, composition, glide};
use crate::style::State;
use crate::tree::{Flags, WidgetId, WindowId};
use crate::ui::command::{find_by_keys, settles_drafts};
use crate::ui::dispatch;
use crate::ui::input::focus;
use crate::ui::input::pointer;
use crate::ui::popup;
use crate::ui::{EditAction, Ui, draft, drag};

/// How far an arrow key scrolls, in logical pixels.
const SCROLL_STEP: f64 = 40.0;

impl Ui {
    /// Activates a clickable widget as the user would, unless it is disabled. Any
    /// [draft](Ui::begin_draft) elsewhere settles first.
    pub fn click(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        draft::settle_then(self, |ui| draft::settle_apart_from(ui, id), move |ui| activate(ui, id));
    }
}

fn activate(ui: &mut Ui, id: WidgetId) {
    let node = ui.tree.get(id);
    if node.is_some_and(|node| node.flags.contains(Flags::CLICKABLE) && !node.is_disabled()) {
        // Emitted first, so that handlers run before anything the widget defers, like closing.
        ui.emit(id, Clicked);
        dispatch::send(ui, id, &Event::Click);
    }
}

/// The widgets that a key is offered to, in order. A menu passes keys on to its owner.
pub fn key_route(ui: &Ui, window: WindowId) -> Vec<WidgetId> {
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

/// Whether a key that the input method let through ends the composition, as Tab or a shortcut does.
pub fn ends_composition(ui: &Ui, window: WindowId, key: Key) -> bool {
    let is_chord = ui.windows[window.0].modifiers.without(Modifiers::SHIFT) != Modifiers::NONE;
    key == Key::Tab || is_chord && key != Key::Other
}

/// When a key's text is typed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Types {
    Always,
    UnlessShortcut,
    Never,
}

impl Types {
    fn of(modifiers: Modifiers, text: &str, is_mac: bool) -> Self {
        let held = modifiers.without(Modifiers::SHIFT);
        let is_option = is_mac && held == Modifiers::ALT;
        // Control with Alt stands for AltGr on Windows, and that gives no plain letter or digit.
        let is_alt_gr = held == Modifiers::CONTROL | Modifiers::ALT
            && !text.bytes().all(|byte| byte.is_ascii_alphanumeric());
        match held {
            _ if text.chars().all(char::is_control) => Self::Never,
            Modifiers::NONE => Self::Always,
            _ if is_option || is_alt_gr => Self::UnlessShortcut,
            _ => Self::Never,
        }
    }
}

/// Whether a key with this text types it, unless a shortcut comes first.
pub fn may_type(modifiers: Modifiers, text: &str) -> bool {
    Types::of(modifiers, text, Keymap::current().is_mac()) != Types::Never
}

pub fn key_down(ui: &mut Ui, window: WindowId, key: Key, text: Option<String>) {
    let shown = &mut ui.windows[window.0];
    let repeat = shown.held_key.replace(key) == Some(key);
    let press = KeyPress { key, modifiers: shown.modifiers, repeat, alias: shown.key_alias.take() };
    if drag::takes_key(ui, window, press) {
        return;
    }
    let plain = press.modifiers == Modifiers::NONE;
    let held = |modifier| press.modifiers.contains(modifier);
    let commands = held(Modifiers::META) || held(Modifiers::CONTROL);
    if !matches!(key, Key::Other | Key::Back | Key::Forward) && !commands {
        focus::show_ring(ui, window, true);
    }
    if key != Key::Other {
        glide::stop(ui, window);
    }
    let route = key_route(ui, window);
    let text =
        text.filter(|text| match Types::of(press.modifiers, text, Keymap::current().is_mac()) {
            Types::Always => true,
            Types::UnlessShortcut => find_by_keys(ui, window, &route, &press).is_none(),
            Types::Never => false,
        });
    let text = text.map(Event::Text);
    composition::key_down(ui, window, key, text.is_some());
    if popup::close_passive(ui, window) && key == Key::Escape {
        return;
    }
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
    // A draft's value may be what enables the command.
    if settles_drafts(ui, window, &route, &press) && draft::settle_all(ui) {
        dispatch::run_jobs(ui);
    }
    if let Some(run) = find_by_keys(ui, window, &route, &press) {
        return ui.defer(run);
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
        _ if drag::PICK_UP.matches(&press) => drag::pick_up_by_keyboard(ui, window),
        _ => {
            let asked = EditAction::ALL.into_iter().filter(|each| each.shortcut().matches(&press));
            for event in asked.map(Event::EditAction) {
                _ = route.iter().any(|&id| dispatch::send(ui, id, &event));
            }
        }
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
    (shown.held_key, shown.key_alias) = (None, None);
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
        pointer::context_menu(ui, id, bounds.center());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn option_types_on_macos_and_alt_does_not_elsewhere() {
        let on_each = |held, text| [true, false].map(|is_mac| Types::of(held, text, is_mac));
        assert_eq!(on_each(Modifiers::ALT, "ƒ"), [Types::UnlessShortcut, Types::Never]);
        assert_eq!(on_each(Modifiers::ALT | Modifiers::META, "ƒ"), [Types::Never; 2]);
        assert_eq!(on_each(Modifiers::SHIFT, "F"), [Types::Always; 2]);
    }
}
