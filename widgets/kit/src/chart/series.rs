//! A named set of points, and how it is drawn.

use std::rc::Rc;

use cloisonne_core::{Ui, View};
use cloisonne_widgets::authoring::{Part, part};
use cloisonne_widgets::controls::text;

use super::{Interval, Points};

/// How many colours the default stylesheet has for series.
const COLORS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Line,
    Area,
    Bar,
    Scatter,
}

/// One line, area, set of bars or cloud of dots in a [`chart`](super::chart()). It follows the
/// signal from which `points` reads.
#[derive(Clone)]
#[must_use]
pub struct Series {
    pub(super) kind: Kind,
    name: Rc<dyn Fn(&Ui) -> String>,
    points: Rc<dyn Fn(&Ui) -> &Points>,
    classes: Vec<String>,
}

impl Series {
    fn new(kind: Kind, name: String, points: impl Fn(&Ui) -> &Points + 'static) -> Self {
        let (name, points) = (Rc::new(move |_: &Ui| name.clone()), Rc::new(points));
        Self { kind, name, points, classes: Vec::new() }
    }

    /// A line through the points. A point with a gap on each side is a dot.
    pub fn line(name: impl Into<String>, points: impl Fn(&Ui) -> &Points + 'static) -> Self {
        Self::new(Kind::Line, name.into(), points)
    }

    /// A line, filled down or up to zero.
    pub fn area(name: impl Into<String>, points: impl Fn(&Ui) -> &Points + 'static) -> Self {
        Self::new(Kind::Area, name.into(), points)
    }

    /// A bar from zero to each point. The bars of several series stand side by side.
    pub fn bar(name: impl Into<String>, points: impl Fn(&Ui) -> &Points + 'static) -> Self {
        Self::new(Kind::Bar, name.into(), points)
    }

    /// A dot at each point.
    pub fn scatter(name: impl Into<String>, points: impl Fn(&Ui) -> &Points + 'static) -> Self {
        Self::new(Kind::Scatter, name.into(), points)
    }

    /// Gives a class to the series and its swatches, for a stylesheet to set their `color`.
    pub fn class(mut self, class: impl Into<String>) -> Self {
        self.classes.push(class.into());
        self
    }

    /// Shows the name as the app [translates](Ui::translate) it.
    pub fn translated(self) -> Self {
        let english = self.name;
        Self { name: Rc::new(move |ui| ui.translate(&english(ui))), ..self }
    }

    pub(super) fn name(&self, ui: &Ui) -> String {
        (self.name)(ui)
    }

    pub(super) fn points<'a>(&self, ui: &'a Ui) -> &'a Points {
        (self.points)(ui)
    }

    /// The values that show in `window`.
    pub(super) fn extent(&self, ui: &Ui, window: Interval) -> Interval {
        let extent = self.points(ui).extent(self.points(ui).touching(window));
        let is_filled = matches!(self.kind, Kind::Area | Kind::Bar) && !extent.is_empty();
        if is_filled { extent.including(0.0) } else { extent }
    }

    /// A box with the classes of the series, which is at `index` in its chart.
    pub(super) fn part(&self, index: usize, name: &'static str) -> View<Part> {
        let view = part(name).class(format!("chart-series-{}", index % COLORS + 1));
        self.classes.iter().cloned().fold(view, View::class)
    }

    /// Its swatch and its name, for the legend or the read-out.
    pub(super) fn entry(&self, index: usize) -> View<Part> {
        let name = self.name.clone();
        part("chart-entry").child(self.part(index, "chart-swatch")).child(text(move |ui| name(ui)))
    }
}
