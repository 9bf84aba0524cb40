//! Scroll views, splitters, lists and tables.

mod columns;
mod grid;
#[cfg(feature = "currencies")]
mod grid_formats;
mod headings;
mod list;
mod panes;
mod selecting;
mod table;

use cloisonne::harness::Harness;
use cloisonne::{Input, Modifiers, WidgetId};

#[track_caller]
fn named(harness: &Harness, id: &str) -> WidgetId {
    harness.ui().find(id).unwrap_or_else(|| panic!("#{id} does not exist"))
}

#[track_caller]
fn top(harness: &Harness, id: &str) -> f64 {
    harness.ui().bounds(named(harness, id)).unwrap().y0
}

fn click_with(harness: &mut Harness, modifiers: Modifiers, id: WidgetId) {
    harness.input(Input::Modifiers(modifiers));
    harness.click(id);
    harness.input(Input::Modifiers(Modifiers::NONE));
}
