//! A gradient's stops, and where they fall.

use peniko::Color;
use smallvec::SmallVec;

use super::{ColorValue, Gradient, Length};

/// A colour at a place along a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub(crate) color: ColorValue,
    pub(crate) position: Option<Length>,
    pub(crate) hint: Option<Length>,
}

impl Stop {
    /// A stop at `offset`, where the gradient runs from 0 to 1.
    #[inline]
    pub fn new(offset: f32, color: impl Into<ColorValue>) -> Self {
        Self { color: color.into(), position: Some(Length::fraction(offset + 0.0)), hint: None }
    }

    /// A stop at a distance along the gradient. Around a centre, only a percentage counts.
    #[inline]
    pub fn at(position: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        Self { color: color.into(), position: Some(position.into() * 1.0), hint: None }
    }

    /// Sets where the colour is halfway from the stop before to this one.
    pub fn with_hint(self, position: impl Into<Length>) -> Self {
        Self { hint: Some(position.into() * 1.0), ..self }
    }

    /// The colour.
    pub fn color(&self) -> &ColorValue {
        &self.color
    }

    /// The position as given, or `None` for a stop that is spaced evenly between its neighbours.
    pub fn position(&self) -> Option<Length> {
        self.position
    }

    /// Where the colour is halfway from the stop before, if that was given.
    pub fn hint(&self) -> Option<Length> {
        self.hint
    }
}

impl From<ColorValue> for Stop {
    #[inline]
    fn from(color: ColorValue) -> Self {
        Self { color, position: None, hint: None }
    }
}

impl From<Color> for Stop {
    #[inline]
    fn from(color: Color) -> Self {
        ColorValue::from(color).into()
    }
}

impl<C: Into<ColorValue>> From<(f32, C)> for Stop {
    #[inline]
    fn from((offset, color): (f32, C)) -> Self {
        Self::new(offset, color)
    }
}

impl<C: Into<ColorValue>> From<(f64, C)> for Stop {
    #[inline]
    fn from((offset, color): (f64, C)) -> Self {
        Self::new(offset as f32, color)
    }
}

type Offsets = SmallVec<[f32; 8]>;

impl Gradient {
    /// CSS's fix-up: no stop or hint comes before an earlier one, and gaps between them are filled
    /// evenly.
    pub(crate) fn offsets_by(&self, offset_of: impl Fn(Length) -> f32) -> Offsets {
        let stops = self.stops();
        let mut offsets = Offsets::with_capacity(stops.len());
        let mut floor = f32::MIN;
        // Spreads the stops before `index` that have no offset, from the last place up to `to`.
        let mut reach = |offsets: &mut Offsets, index: usize, to: f32| {
            let (from, steps) = (floor, index + 1 - offsets.len());
            floor = floor.max(to);
            for n in 1..steps {
                offsets.push(from + (floor - from) * n as f32 / steps as f32);
            }
            floor
        };
        for (index, stop) in stops.iter().enumerate() {
            if let Some(hint) = stop.hint {
                reach(&mut offsets, index, offset_of(hint));
            }
            let given = match stop.position {
                Some(position) => offset_of(position),
                None if index == 0 => 0.0,
                None if index == stops.len() - 1 => 1.0,
                None => continue,
            };
            let offset = reach(&mut offsets, index, given);
            offsets.push(offset);
        }
        offsets
    }
}
