//! Buttons, toggles, choices, sliders, pictures and overlays, and how an app themes them.

#[cfg(all(feature = "gif", feature = "webp"))]
mod animations;
mod buttons;
mod choices;
mod context_menus;
mod dialogs;
mod files;
mod menus;
mod pictures;
mod shape_limits;
mod sliders;
#[cfg(feature = "svg")]
mod svg_limits;
#[cfg(feature = "svg")]
mod svg_unsupported;
mod theme_rules;
mod theming;

use std::time::Duration;

use cloisonne::display::Item;
use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::Rect;
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};

/// Longer than any delay or transition.
const A_WHILE: Duration = Duration::from_secs(1);

/// Shows a view at its own size, in the top left of the window, with a signal for it.
fn start<T: 'static, V: Into<AnyView>>(
    value: T,
    build: impl FnOnce(Signal<T>) -> V,
) -> (Harness, Signal<T>) {
    let mut made = None;
    let app = Harness::new(|ui| {
        let view = build(*made.insert(ui.signal(value)));
        column().padding(20).align_items(Align::Start).child(view)
    });
    (app, made.unwrap())
}

fn bounds(app: &Harness, id: WidgetId) -> Rect {
    app.ui().bounds(id).unwrap()
}

/// The label of the widget with the focus.
fn focus(app: &Harness) -> String {
    app.focused().map_or(String::new(), |id| app.describe(id).label)
}

/// Presses each key, and checks where the focus then is.
#[track_caller]
fn walk(app: &mut Harness, steps: &[(Key, &str)]) {
    for (index, &(key, to)) in steps.iter().enumerate() {
        app.press(key);
        assert_eq!(focus(app), to, "after step {index}, {key:?}");
    }
}

fn drawn(app: &Harness) -> impl Iterator<Item = &Item> {
    app.display_list().draws().iter().flat_map(|draw| &*draw.items)
}

fn has_fill(app: &Harness, color: Color) -> bool {
    drawn(app).any(|item| matches!(item, Item::Panel(p) if p.color.to_rgba8() == color.to_rgba8()))
}
