//! The panel that the studio edits. It is one style, so whatever is pasted can then be changed by hand.

use std::time::Duration;

use cloisonne::prelude::*;

use super::layers::{Layer, layers};
use super::pasting::Pasted;
use super::presets::{self, Backdrop};
use super::values::length;

/// Edits through one control are undone as one, until it has been let go and left for this long.
const PAUSE: Duration = Duration::from_millis(400);

const MOST_STEPS: usize = 200;

#[derive(Clone, Copy)]
pub struct Design {
    style: Signal<Style>,
    layers: Memo<Vec<Layer>>,
    history: Signal<History>,
    /// What is making the step that is still open.
    gesture: Signal<Option<Gesture>>,
    /// The text in the field for CSS, and the style that it is laid over.
    pasted: Signal<Option<(String, Style)>>,
    /// The layer of the background that the controls show, from the top.
    pub layer: Signal<usize>,
    pub backdrop: Signal<Backdrop>,
    /// Shown under the panel.
    pub fault: Signal<Option<String>>,
    /// Whether it outlasts a visit, and so can have a link.
    pub is_kept: Signal<bool>,
}

#[derive(Default)]
struct History {
    done: Vec<Style>,
    undone: Vec<Style>,
}

/// The widget that the pointer holds, or else the one that has the focus.
#[derive(Clone, Copy, PartialEq)]
struct Gesture(Option<WidgetId>);

fn held(ui: &Ui) -> Option<WidgetId> {
    let hovered_in =
        |&id: &WidgetId| ui.children(id).into_iter().find(|&id| ui.has_state(id, State::Hover));
    std::iter::successors(ui.root(ui.main_window()), hovered_in)
        .find(|&id| ui.has_state(id, State::Pressed))
}

/// What every design starts from.
pub fn blank() -> Style {
    Style::new().size(400, 250)
}

impl Design {
    pub fn new(ui: &mut Ui) -> Self {
        let style = ui.signal(blank().styled(&presets::ALL[0].style()));
        let design = Self {
            style,
            layers: ui.memo(move |ui| layers(style.read(ui))),
            history: ui.signal(History::default()),
            gesture: ui.signal(None),
            pasted: ui.signal(None),
            layer: ui.signal(1),
            backdrop: ui.signal(Backdrop::Dots),
            fault: ui.signal(None),
            is_kept: ui.signal(false),
        };
        let end_if_let_go = move |ui: &mut Ui| {
            if held(ui).is_none() {
                design.gesture.set(ui, None);
            }
        };
        ui.watch(
            move |ui| (design.gesture.get(ui), design.style.get(ui)),
            move |ui, (gesture, _)| {
                // The watch's next run ends the timer.
                if gesture.is_some() {
                    ui.every(PAUSE, end_if_let_go);
                }
            },
        );
        design
    }

    pub fn style(self, ui: &Ui) -> &Style {
        self.style.read(ui)
    }

    /// Those of its background, top first.
    pub fn layers(self, ui: &Ui) -> Vec<Layer> {
        self.layers.get(ui)
    }

    /// The value of a longhand, which is empty if it has none.
    pub fn value(self, ui: &Ui, property: &str) -> String {
        self.style(ui).css_value(property).unwrap_or_default()
    }

    pub fn size(self, ui: &Ui) -> [f64; 2] {
        ["width", "height"].map(|side| length(&self.value(ui, side), 400.0))
    }

    /// Makes one of the many small changes that a drag or a held key makes.
    pub fn edit(self, ui: &mut Ui, edit: impl FnOnce(Style) -> Style) {
        let new = edit(self.style.get(ui));
        if new != *self.style(ui) {
            self.pasted.set(ui, None);
            self.record(ui, new);
        }
    }

    /// Makes a change that is undone by itself.
    pub fn step(self, ui: &mut Ui, edit: impl FnOnce(Style) -> Style) {
        self.gesture.set(ui, None);
        self.edit(ui, edit);
        self.gesture.set(ui, None);
    }

    /// Puts another design in its place, as a step that can be undone.
    pub fn open(self, ui: &mut Ui, style: Style) {
        self.step(ui, |_| style);
        self.layer.set(ui, 0);
        // Glass shows only over a picture.
        let is_glass = !self.value(ui, "backdrop-filter").is_empty();
        if is_glass && self.backdrop.get(ui) == Backdrop::Dots {
            self.backdrop.set(ui, Backdrop::dunes());
        }
    }

    /// Starts again from a design of an earlier visit.
    pub fn restore(self, ui: &mut Ui, style: Style) {
        self.open(ui, style);
        *self.history.write(ui) = History::default();
    }

    fn record(self, ui: &mut Ui, new: Style) {
        let gesture = Some(Gesture(held(ui).or(ui.focused(ui.main_window()))));
        let old = std::mem::replace(self.style.write(ui), new);
        if std::mem::replace(self.gesture.write(ui), gesture) != gesture {
            let history = self.history.write(ui);
            history.undone.clear();
            history.done.drain(..history.done.len().saturating_sub(MOST_STEPS - 1));
            history.done.push(old);
        }
    }

    pub fn can_undo(self, ui: &Ui) -> bool {
        !self.history.read(ui).done.is_empty()
    }

    pub fn can_redo(self, ui: &Ui) -> bool {
        !self.history.read(ui).undone.is_empty()
    }

    pub fn undo(self, ui: &mut Ui) {
        self.travel(ui, |history| [&mut history.done, &mut history.undone]);
    }

    pub fn redo(self, ui: &mut Ui) {
        self.travel(ui, |history| [&mut history.undone, &mut history.done]);
    }

    fn travel(self, ui: &mut Ui, way: fn(&mut History) -> [&mut Vec<Style>; 2]) {
        let now = self.style.get(ui);
        let [from, to] = way(self.history.write(ui));
        let Some(then) = from.pop() else { return };
        to.push(now);
        self.style.set(ui, then);
        self.gesture.set(ui, None);
        self.pasted.set(ui, None);
    }

    /// What is in the field for CSS. Any other edit takes that into the design, and empties the field.
    pub fn pasted(self, ui: &Ui) -> String {
        self.pasted.read(ui).as_ref().map(|(css, _)| css.clone()).unwrap_or_default()
    }

    pub fn paste(self, ui: &mut Ui, css: &str) {
        let under = self.pasted.get(ui).map_or_else(|| self.style.get(ui), |(_, under)| under);
        let new = Pasted::read(css).over(&under);
        self.pasted.set(ui, Some((css.into(), under)));
        if new != *self.style(ui) {
            self.record(ui, new);
        }
    }
}
