//! The order of a table's columns, their widths, and which of them are built.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::column::{Shape, TableColumn};
use super::layout::ColumnLayout;

/// A table that shows at most this many columns builds them all, so that Tab reaches every control
/// in a row, and a row's height does not change as it scrolls across.
const MOST_BUILT_WHOLE: usize = 48;

/// The columns built beyond each edge, so that Tab and screen readers can go on to them.
const SPARE_COLUMNS: usize = 1;

/// A column is known by its index among those that the app gave, and its *place* is where it shows.
/// Distances run from the starting side, in either direction of text.
#[derive(Default)]
pub(super) struct Columns {
    pub all: Vec<TableColumn>,
    /// The number of leading columns that stay in view while the others scroll.
    pub frozen: usize,
    pub layout: ColumnLayout,
    /// The indices that the app wants first, which count unless `layout` has an order.
    pub first: Vec<usize>,
    /// The indices of all the columns in order, with those that are hidden.
    pub order: Vec<usize>,
    /// The index and shape of the column in each place.
    shown: Vec<(usize, Shape)>,
    /// The place of each column, by index.
    places: Vec<Option<usize>>,
    /// Where each place starts before any column grows, and then where the last ends.
    starts: Vec<f64>,
    /// The distances that the body shows.
    pub view: Range<f64>,
}

/// Where a heading or a cell is among those built beside it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot {
    pub column: usize,
    pub place: usize,
    pub shape: Shape,
    /// The width of the unbuilt columns just before it.
    pub gap: f64,
    pub is_frozen: bool,
}

impl Columns {
    pub fn new(all: Vec<TableColumn>) -> Self {
        Self { all, starts: vec![0.0], ..Self::default() }
    }

    /// What a layout calls each column. A name that is taken gets a number, as in `Total#2`.
    pub fn names(&self) -> Vec<String> {
        let mut seen = FxHashMap::<&str, usize>::default();
        let names = self.all.iter().map(|column| {
            let name = column.name.as_deref().unwrap_or(&column.title.given);
            match *seen.entry(name).and_modify(|count| *count += 1).or_insert(1) {
                1 => name.to_owned(),
                count => format!("{name}#{count}"),
            }
        });
        names.collect()
    }

    /// The names of those that show, in order.
    pub fn shown_names(&self) -> Vec<String> {
        let mut names = self.names();
        self.in_order().map(|(index, _)| std::mem::take(&mut names[index])).collect()
    }

    /// Works out the places, after a change to `all`, `layout` or `first`.
    pub fn arrange(&mut self) {
        let names = if self.layout == ColumnLayout::new() { Vec::new() } else { self.names() };
        let indices = FxHashMap::from_iter(names.iter().zip(0_usize..));
        let first = match self.layout.order() {
            [] => self.first.clone(),
            order => order.iter().filter_map(|name| indices.get(name).copied()).collect(),
        };
        let (count, mut seen) = (self.all.len(), FxHashSet::default());
        let order = first.into_iter().chain(0..count);
        self.order = order.filter(|&index| index < count && seen.insert(index)).collect();
        (self.shown, self.places, self.starts) = (Vec::new(), vec![None; count], vec![0.0]);
        for &index in &self.order {
            let (name, given) = (names.get(index), self.all[index].shape);
            if name.is_some_and(|name| self.layout.is_hidden(name)) {
                continue;
            }
            let width = name.and_then(|name| self.layout.width(name));
            let shape = width.map_or(given, |width| given.fixed_at(width));
            self.places[index] = Some(self.shown.len());
            self.starts.push(self.starts[self.shown.len()] + shape.width);
            self.shown.push((index, shape));
        }
    }

    /// How many columns show.
    pub fn count(&self) -> usize {
        self.shown.len()
    }

    pub fn index_at(&self, place: usize) -> usize {
        self.shown[place].0
    }

    pub fn at(&self, place: usize) -> &TableColumn {
        &self.all[self.index_at(place)]
    }

    pub fn place_of(&self, column: usize) -> Option<usize> {
        *self.places.get(column)?
    }

    pub fn in_order(&self) -> impl Iterator<Item = (usize, &TableColumn)> {
        self.shown.iter().map(|&(index, _)| (index, &self.all[index]))
    }

    pub fn total_width(&self) -> f64 {
        self.starts[self.count()]
    }

    pub fn frozen_width(&self) -> f64 {
        self.starts[self.frozen.min(self.count())]
    }

    /// The place that covers a distance, or else the nearest.
    pub fn place_at(&self, distance: f64) -> usize {
        self.starts[..self.count()].partition_point(|&start| start <= distance).saturating_sub(1)
    }

    /// How far the body must be scrolled to show a place clear of the frozen columns.
    pub fn scroll_to_show(&self, place: usize, view: Range<f64>) -> f64 {
        if place < self.frozen {
            return view.start;
        }
        let least = self.starts[place + 1] - (view.end - view.start);
        view.start.max(least).min(self.starts[place] - self.frozen_width())
    }

    /// The places that every row builds, in order: those that are frozen, in view or `kept`.
    pub fn wanted(&self, kept: Option<usize>) -> Vec<usize> {
        let count = self.count();
        if count <= MOST_BUILT_WHOLE {
            return Vec::from_iter(0..count);
        }
        let first = self.place_at(self.view.start + self.frozen_width());
        let end = self.place_at(self.view.end) + 1 + SPARE_COLUMNS;
        let places = (0..self.frozen.min(count)).chain(first.saturating_sub(SPARE_COLUMNS)..end);
        let mut places = Vec::from_iter(places.chain(kept).filter(|&place| place < count));
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The slots of the places that are built side by side, which must be in order.
    pub fn slots(&self, places: &[usize]) -> Vec<Slot> {
        let mut next = 0;
        let slots = places.iter().map(|&place| {
            let gap = self.starts[place] - self.starts[std::mem::replace(&mut next, place + 1)];
            let (column, shape) = self.shown[place];
            Slot { column, place, shape, gap, is_frozen: place < self.frozen }
        });
        slots.collect()
    }
}
