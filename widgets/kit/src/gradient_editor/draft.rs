//! A gradient whose stops keep their identity while they move past each other.

use cloisonne_core::peniko::Color;
use cloisonne_core::style::limits::MAX_STOPS;
use cloisonne_core::style::{ColorValue, Gradient, Length, Stop};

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
    /// The offset, in the unit that it was given in.
    position: Length,
    /// The stop's colour hint. It is kept as given while stops move past it.
    hint: Option<Length>,
}

fn offset_of(position: Length) -> f64 {
    (position.to_px(NOMINAL_LENGTH, 16.0) / NOMINAL_LENGTH).into()
}

/// An offset as a percentage, or in pixels.
fn position_of(offset: f64, in_pixels: bool) -> Length {
    match in_pixels {
        true => Length::px((offset as f32 * NOMINAL_LENGTH).round()),
        false => Stop::new(offset as f32, Color::BLACK).position().unwrap_or_default(),
    }
}

impl Mark {
    /// Whether the position is in pixels, and so does not scale with the gradient's length.
    pub fn is_in_pixels(&self) -> bool {
        let [short, long] = [0.0, NOMINAL_LENGTH].map(|length| self.position.to_px(length, 16.0));
        short == long && self.position != position_of(0.0, false)
    }

    /// The number that the user reads and types: pixels, or else a percentage.
    pub fn amount(&self) -> f64 {
        (self.offset * self.whole() * 100.0).round() / 100.0
    }

    fn whole(&self) -> f64 {
        if self.is_in_pixels() { NOMINAL_LENGTH.into() } else { 100.0 }
    }

    fn place(&mut self, offset: f64) {
        let in_pixels = self.is_in_pixels();
        self.position = position_of(offset, in_pixels);
        self.offset = if in_pixels { offset_of(self.position) } else { offset };
    }

    /// A colour that depends on where it is used, such as a token, is edited from black.
    pub fn plain_color(&self) -> Color {
        self.color.to_color().unwrap_or(Color::BLACK)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Draft {
    /// The gradient. Its stops stay as the app gave them until the user edits one.
    pub gradient: Gradient,
    /// One mark for each of the gradient's stops, in order.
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
        let [offsets, doubled] = [1.0, 2.0].map(|times| gradient.offsets(NOMINAL_LENGTH * times));
        for (index, stop) in gradient.stops().iter().enumerate() {
            let key = old.get(index).map_or_else(|| self.new_key(), |mark| mark.key);
            let offset = f64::from(offsets[index]);
            // A stop with no position is spaced between its neighbours, which may be in pixels. Its
            // offset is then a fraction plus pixels over the length, and two lengths solve for
            // both.
            let spaced = || match (offsets[index] - doubled[index]) * 2.0 {
                0.0 => position_of(offset, false),
                fixed => match offset - f64::from(fixed) {
                    -1e-4..1e-4 => Length::px(fixed * NOMINAL_LENGTH),
                    share => position_of(share, false) + Length::px(fixed * NOMINAL_LENGTH),
                },
            };
            // A stop that an earlier one pushed along, as the 0 in `red 40%, blue 0`, takes the
            // pushed position.
            let given = stop.position().filter(|&at| offset_of(at) > offset - 1e-4);
            let (color, position) = (stop.color().clone(), given.unwrap_or_else(spaced));
            self.marks.push(Mark { key, offset, color, position, hint: stop.hint() });
        }
        self.selected = self.selected().or(self.marks.first()).map(|mark| mark.key);
    }

    fn write_stops(&mut self) {
        // Compared as `f32`, as the gradient stores them, so a stop moved onto another ties with
        // it.
        self.marks.sort_by(|a, b| (a.offset as f32).total_cmp(&(b.offset as f32)));
        self.gradient = self.gradient.clone().with_stops(self.stops(|position| position));
    }

    /// The stops as the ramp shows them, whatever its width.
    pub fn stops_on_ramp(&self) -> Vec<Stop> {
        self.stops(|position| position_of(offset_of(position), false))
    }

    fn stops(&self, convert: impl Fn(Length) -> Length) -> Vec<Stop> {
        let mut before = None::<&Mark>;
        Vec::from_iter(self.marks.iter().map(|mark| {
            // A hint that is past a stop would push that stop along.
            let hint =
                mark.hint.zip(before.replace(mark)).map(|(hint, before)| match offset_of(hint) {
                    at if at < before.offset => before.position,
                    at if at > mark.offset => mark.position,
                    _ => hint,
                });
            let stop = Stop::at(convert(mark.position), mark.color.clone());
            hint.map(&convert).into_iter().fold(stop, Stop::with_hint)
        }))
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
        self.edit_selected(|mark| mark.place(offset.clamp(0.0, 1.0)));
    }

    /// Sets the selected stop's [amount](Mark::amount). Pixels may lie past the end of the ramp.
    pub fn type_selected(&mut self, amount: f64) {
        self.edit_selected(|mark| {
            let most = if mark.is_in_pixels() { f64::MAX } else { 1.0 };
            mark.place((amount / mark.whole()).clamp(0.0, most));
        });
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
        // The new stop takes the next stop's unit, and its hint if that now lies before the new
        // stop.
        let after = self.marks.get_mut(index);
        let position = position_of(offset, after.as_deref().is_some_and(Mark::is_in_pixels));
        let hint = after.and_then(|after| after.hint.take_if(|hint| offset_of(*hint) < offset));
        let key = self.new_key();
        self.marks.insert(index, Mark { key, offset, color, position, hint });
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
