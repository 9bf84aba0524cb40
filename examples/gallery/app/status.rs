//! The bar that chooses who draws fills, and shows who drew what.

use std::time::Duration;

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};

use super::Gallery;

/// The figures change no more often than this.
const PERIOD: Duration = Duration::from_millis(250);

/// A frame that redraws fewer pixels, as for a caret or a hover, leaves the figures as they are.
const LEAST_AREA: usize = 40_000;

type Figure = (&'static str, fn(RenderStats) -> usize);

const FIGURES: [Figure; 5] = [
    ("vello fills", |stats| stats.vello_fills),
    ("fragment fills", |stats| stats.fragment_fills),
    ("vello calls", |stats| stats.vello_calls),
    ("quads", |stats| stats.quads),
    ("pixels redrawn", |stats| stats.damaged_area),
];

pub fn bar(gallery: Gallery) -> View<Panel> {
    with_fault(column().shrink(0.0), gallery.fault)
        .child_if(move |ui| gallery.shows_counters.get(ui), move |_| counters(gallery))
}

/// Adds a red line for as long as there is a fault to tell of.
pub fn with_fault(view: View<Panel>, fault: Signal<Option<String>>) -> View<Panel> {
    let line =
        |_: &mut Ui, fault: &String| row().class("fault").role(Role::Alert).child(label(fault));
    view.keyed(move |ui| Vec::from_iter(fault.get(ui)), line)
}

fn counters(gallery: Gallery) -> View<Panel> {
    let modes = [(Fills::Auto, "Auto"), (Fills::Vello, "Vello"), (Fills::Fragment, "Fragment")];
    let figures = FIGURES.map(|(name, count)| {
        let count = text(move |ui| grouped(count(gallery.stats.get(ui)))).class("count");
        row().class("figure").child(count).child(label(name))
    });
    let figures =
        row().class("figures").role(Role::Group).label("Frame statistics").children(figures);
    (row().class("status").child(label("Fills").class("muted")))
        .child(radio_group(modes).class("segmented").label("Fills").value(gallery.fills))
        .child(figures)
}

/// With commas between thousands.
fn grouped(count: usize) -> String {
    match count {
        ..1000 => count.to_string(),
        _ => format!("{},{:03}", grouped(count / 1000), count % 1000),
    }
}

/// Shows the largest frame of each [`PERIOD`]. Showing it takes a frame too, which is left out so
/// that the window comes to rest.
#[derive(Clone, Copy)]
pub struct Meter {
    shown: Signal<RenderStats>,
    largest: Signal<Option<RenderStats>>,
    /// Whether the next frame is the one that shows new figures.
    showing: Signal<bool>,
}

impl Meter {
    pub fn new(ui: &mut Ui, shown: Signal<RenderStats>) -> Self {
        Self { shown, largest: ui.signal(None), showing: ui.signal(false) }
    }

    pub fn record(self, ui: &mut Ui, stats: RenderStats) {
        if std::mem::take(self.showing.write(ui)) || stats.damaged_area < LEAST_AREA {
            return;
        }
        match self.largest.write(ui) {
            Some(largest) if largest.damaged_area > stats.damaged_area => {}
            Some(largest) => *largest = stats,
            none => {
                *none = Some(stats);
                ui.after(PERIOD, move |ui| self.show(ui));
            }
        }
    }

    fn show(self, ui: &mut Ui) {
        let stats = self.largest.write(ui).take().unwrap_or_default();
        let figures = |stats| FIGURES.map(|(_, count)| count(stats));
        self.showing.set(ui, figures(stats) != figures(self.shown.get(ui)));
        self.shown.set(ui, stats);
    }
}
