//! Keeps a long column of children in runs, so that a change to one lays out few siblings.

use cloisonne_core::{AnyView, Ui, WidgetId};
use cloisonne_widgets::authoring::part;

/// A column has up to this many children of its own, and each later run as many.
pub(super) const RUN: usize = 128;

pub(super) struct Runs {
    /// Each run's box and its number of children. The first box is the column itself.
    runs: Vec<(WidgetId, usize)>,
    len: usize,
    /// A child that is added at the end starts another run if the last has this many.
    most: usize,
}

impl Runs {
    pub fn new(column: WidgetId, most: usize) -> Self {
        Self { runs: vec![(column, 0)], len: 0, most }
    }

    /// The run that has the child at `index`, or else the last, and the index within that.
    fn find(&self, mut index: usize) -> (usize, usize) {
        let last = self.runs.len() - 1;
        if let Some(within) = (index + self.runs[last].1).checked_sub(self.len) {
            return (last, within);
        }
        let mut at = 0;
        while index >= self.runs[at].1 {
            (index, at) = (index - self.runs[at].1, at + 1);
        }
        (at, index)
    }

    pub fn insert(&mut self, ui: &mut Ui, index: usize, view: AnyView) -> WidgetId {
        if index == self.len && self.runs[self.runs.len() - 1].1 >= self.most {
            self.runs.push((ui.append(self.runs[0].0, part("block-run")).id(), 0));
        }
        let (at, within) = self.find(index);
        let within = if index == self.len { usize::MAX } else { within };
        (self.runs[at].1, self.len) = (self.runs[at].1 + 1, self.len + 1);
        ui.insert(self.runs[at].0, within, view)
    }

    /// `id` is the child at `index`.
    pub fn remove(&mut self, ui: &mut Ui, index: usize, id: WidgetId) {
        let (at, _) = self.find(index);
        (self.runs[at].1, self.len) = (self.runs[at].1 - 1, self.len - 1);
        ui.remove(if at > 0 && self.runs[at].1 == 0 { self.runs.remove(at).0 } else { id });
    }
}
