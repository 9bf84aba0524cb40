//! Lets the tests of the controls see what no app can.

use peniko::Color;

use crate::style::{Simple, State, Style, Stylesheet, theme};
use crate::tree::{WidgetId, WindowId};
use crate::ui::{Ui, attributes};

/// What has been logged on this thread since the last call.
pub fn take_logged() -> Vec<String> {
    crate::log::LOGGED.take()
}

/// What [`View::id`](crate::View::id) named a widget.
pub fn name(ui: &Ui, id: WidgetId) -> &str {
    ui.tree[id].id().unwrap_or_default()
}

/// How many entries wait for a window's next frame, or for its screen reader.
pub fn queued(ui: &Ui, window: WindowId) -> usize {
    let viewport = &ui.tree[window];
    viewport
        .repaint
        .ids()
        .chain(viewport.reaccess.ids())
        .chain(ui.windows[window.0].animating.ids())
        .count()
}

pub fn paragraphs_shaped(ui: &Ui) -> u64 {
    ui.fonts.paragraphs_shaped()
}

/// Sets any state, even of hover or focus.
pub fn force_state(ui: &mut Ui, id: WidgetId, state: State, on: bool) {
    attributes::put_state(ui, id, state, on);
}

/// The colour of a widget's text, and that of its background.
pub fn colors(ui: &Ui, id: WidgetId) -> [Color; 2] {
    [ui.tree[id].style.inherited.color, ui.tree[id].style.look.background]
}

/// Whether two widgets are laid out and painted by equal styles.
pub fn have_same_box_style(ui: &Ui, ids: [WidgetId; 2]) -> bool {
    let [a, b] = ids.map(|id| &ui.tree[id].style);
    a.layout == b.layout && a.look == b.look
}

/// The style of each rule of the theme, and whether a plain panel or label is tested against it.
pub fn theme_rules(controls: &Stylesheet) -> Vec<(Style, bool)> {
    let is_for_plain = |simple: &Simple| match simple {
        Simple::Type(name) => ["panel", "label"].contains(&&**name),
        _ => !matches!(simple, Simple::Class(_) | Simple::Root),
    };
    let rules = theme::rules(controls);
    let rules = rules.rules.iter();
    rules
        .map(|rule| (rule.style.clone(), rule.selector.subject().iter().all(is_for_plain)))
        .collect()
}
