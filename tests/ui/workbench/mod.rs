//! What document apps are built from: commands, drag and drop, keyed rows, trees, docks and forms.

mod background;
mod combo_box;
mod commands;
mod completion;
#[cfg(feature = "dates")]
mod dates;
mod docks;
mod drafts;
mod dragging;
mod editing;
mod following;
#[cfg(feature = "formats")]
mod formats;
mod forms;
#[cfg(feature = "dates")]
mod half_typed;
mod interruptions;
mod keyed;
#[cfg(feature = "markdown")]
mod markdown;
mod pages;
mod small_boxes;
mod submitting;
mod trees;

use std::time::Duration;

use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::{Point, Rect};
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};

/// Longer than any delay, and than the time between the clicks of a double click.
const A_WHILE: Duration = Duration::from_secs(1);

/// Starts an app, and gives what its builder made beside the view.
fn start<T, V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> (T, V)) -> (Harness, T) {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let (state, view) = build(ui);
        made = Some(state);
        view
    });
    assert_eq!(app.host_mut().take_errors(), []);
    (app, made.unwrap())
}

fn bounds(app: &Harness, id: WidgetId) -> Rect {
    app.ui().bounds(id).unwrap()
}

/// The point of a widget that is these shares of the way across and down it.
fn point(app: &Harness, id: WidgetId, x: f64, y: f64) -> Point {
    let own = bounds(app, id);
    own.origin() + (own.width() * x, own.height() * y)
}

/// The label of the widget with the focus.
fn focus(app: &Harness) -> String {
    app.focused().map_or(String::new(), |id| app.describe(id).label)
}

fn value(app: &Harness, id: WidgetId) -> String {
    app.describe(id).value.unwrap_or_default()
}

/// Types over all the text of the field that has the focus.
fn retype(app: &mut Harness, text: &str) {
    app.press(Shortcut::command('a'));
    app.type_text(text);
}

fn stack() -> View<Panel> {
    column().padding(20).gap(8).align_items(Align::Start)
}

fn press_all(app: &mut Harness, keys: &[Key]) {
    keys.iter().for_each(|&key| app.press(key));
}

fn pick_up(app: &mut Harness) {
    app.press(Shortcut::new(Modifiers::CONTROL, 'm'));
}

#[track_caller]
fn click(app: &mut Harness, role: Role, label: &str) {
    app.wait(A_WHILE);
    app.click(app.find(role, label));
}

fn clipboard(app: &mut Harness) -> String {
    app.edit(|ui| ui.clipboard_text()).unwrap_or_default()
}
