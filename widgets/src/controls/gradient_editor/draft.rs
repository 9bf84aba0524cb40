//! A gradient whose stops keep their identity while they move past each other.

use cloisonne_core::peniko::Color;
use cloisonne_core::style::limits::MAX_STOPS;
use cloisonne_core::style::{ColorValue, Gradient};

/// Stops that are given in pixels are shown as on a gradient of this length.
const NOMINAL_LENGTH: f32 = 256.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct MarkKey(usize);

/// A stop on the ramp.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mark {
    pub key: MarkKey,
    pub offset: f64,
    pub color: ColorValue,
}

impl Mark {
    /// A colour that depends on where it is used, such as a token, is edited from black.
    pub fn plain_color(&self) -> Color {
        self.color.to_color().unwrap_or(Color::BLACK)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Draft {
    /// Its stops are as the app gave them, until the user edits one.
    pub gradient: Gradient,
    /// One for each of those stops, in order.
    marks: Vec<Mark>,
    selected: Option<MarkKey>,
    keys_made: usize,
}

impl Draft {
    pub fn new(gradient: Gradient) -> Self {
        let mut draft = Self { gradient, marks: Vec::new(), selected: None, keys_made: 0 };
        draft.read_stops();
        draft
    }

    /// Takes the app's gradient. Stops keep their keys, and so the focus, by their order.
    pub fn replace(&mut self, gradient: Gradient) {
        self.gradient = gradient;
        self.read_stops();
    }

    fn read_stops(&mut self) {
        let (gradient, old) = (self.gradient.clone(), std::mem::take(&mut self.marks));
        let offsets = gradient.offsets(NOMINAL_LENGTH);
        for (index, (stop, offset)) in gradient.stops().iter().zip(offsets).enumerate() {
            let key = old.get(index).map_or_else(|| self.new_key(), |mark| mark.key);
            self.marks.push(Mark { key, offset: offset.into(), color: stop.color().clone() });
        }
        self.selected = self.selected().or(self.marks.first()).map(|mark| mark.key);
    }

    fn write_stops(&mut self) {
        // As the gradient will hold them, so that a stop moved onto another ties with it.
        self.marks.sort_by(|a, b| (a.offset as f32).total_cmp(&(b.offset as f32)));
        let stops = self.marks.iter().map(|mark| (mark.offset, mark.color.clone()));
        self.gradient = self.gradient.clone().with_stops(stops);
    }

    fn new_key(&mut self) -> MarkKey {
        self.keys_made += 1;
        MarkKey(self.keys_made)
    }

    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub fn mark(&self, key: MarkKey) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.key == key)
    }

    pub fn selected(&self) -> Option<&Mark> {
        self.mark(self.selected?)
    }

    fn selected_index(&self) -> Option<usize> {
        self.marks.iter().position(|mark| Some(mark.key) == self.selected)
    }

    pub fn select(&mut self, key: MarkKey) {
        self.selected = self.mark(key).map(|mark| mark.key).or(self.selected);
    }

    pub fn move_selected(&mut self, offset: f64) {
        self.edit_selected(|mark| mark.offset = offset.clamp(0.0, 1.0));
    }

    pub fn recolor_selected(&mut self, color: Color) {
        self.edit_selected(|mark| mark.color = color.into());
    }

    fn edit_selected(&mut self, edit: impl FnOnce(&mut Mark)) {
        if let Some(index) = self.selected_index() {
            edit(&mut self.marks[index]);
            self.write_stops();
        }
    }

    pub fn can_add(&self) -> bool {
        self.marks.len() < MAX_STOPS
    }

    /// Adds and selects a stop, with the colour that its neighbours mix to there.
    pub fn add(&mut self, offset: f64) {
        if !self.can_add() {
            return;
        }
        let index = self.marks.partition_point(|mark| mark.offset <= offset);
        let color = match (self.marks[..index].last(), self.marks.get(index)) {
            (Some(before), Some(after)) => {
                let share = (offset - before.offset) / (after.offset - before.offset);
                let mixed = before.plain_color().lerp_rect(after.plain_color(), share as f32);
                Color::from(mixed.to_rgba8()).into()
            }
            (before, after) => {
                before.or(after).map_or(Color::BLACK.into(), |end| end.color.clone())
            }
        };
        let key = self.new_key();
        self.marks.insert(index, Mark { key, offset, color });
        self.selected = Some(key);
        self.write_stops();
    }

    /// Adds a stop halfway from the selected one to the next, or else to the one before.
    pub fn add_beside_selected(&mut self) {
        let halfway = self.selected_index().and_then(|index| {
            let other = self.marks.get(index + 1).or(self.marks[..index].last())?;
            Some(other.offset.midpoint(self.marks[index].offset))
        });
        self.add((halfway.unwrap_or(0.5) * 100.0).round() / 100.0);
    }

    pub fn can_remove(&self) -> bool {
        self.marks.len() > 2
    }

    /// Removes the selected stop, and selects its neighbour.
    pub fn remove_selected(&mut self) {
        if let Some(index) = self.selected_index().filter(|_| self.can_remove()) {
            self.marks.remove(index);
            self.selected = Some(self.marks[index.min(self.marks.len() - 1)].key);
            self.write_stops();
        }
    }
}
