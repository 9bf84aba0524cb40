//! A gradient's stops, and where they fall.

use std::rc::Rc;

use smallvec::SmallVec;

use peniko::Color;

use super::limits::{MAX_STOPS, limited};
use super::{ColorValue, Gradient, GradientKind, Length, same};
use crate::display;

/// A colour at a place along a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Stop {
    pub(crate) color: ColorValue,
    pub(crate) position: Option<Length>,
    pub(crate) hint: Option<Length>,
}

impl Stop {
    /// A stop at `offset`, where the gradient runs from 0 to 1.
    pub fn new(offset: f32, color: impl Into<ColorValue>) -> Self {
        Self { color: color.into(), position: Some(Length::fraction(offset + 0.0)), hint: None }
    }

    /// A stop at a distance along the gradient. Around a centre, only a percentage counts.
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
}

impl From<ColorValue> for Stop {
    fn from(color: ColorValue) -> Self {
        Self { color, position: None, hint: None }
    }
}

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        ColorValue::from(color).into()
    }
}

impl<C: Into<ColorValue>> From<(f32, C)> for Stop {
    fn from((offset, color): (f32, C)) -> Self {
        Self::new(offset, color)
    }
}

impl<C: Into<ColorValue>> From<(f64, C)> for Stop {
    fn from((offset, color): (f64, C)) -> Self {
        Self::new(offset as f32, color)
    }
}

/// The stops of a gradient. Clones share them.
#[derive(Clone, Debug)]
pub(crate) struct Stops {
    list: Rc<[Stop]>,
    /// As they are drawn in sRGB, where no size or style has a say in that.
    pub ready: Option<Rc<[display::Stop]>>,
}

impl From<Rc<[Stop]>> for Stops {
    fn from(list: Rc<[Stop]>) -> Self {
        Self { ready: ready(&list), list }
    }
}

impl std::ops::Deref for Stops {
    type Target = [Stop];

    fn deref(&self) -> &[Stop] {
        &self.list
    }
}

impl PartialEq for Stops {
    fn eq(&self, other: &Self) -> bool {
        same(&self.list, &other.list)
    }
}

impl Stops {
    /// Whether the two look the same.
    pub fn are_like(&self, other: &Self) -> bool {
        match (&self.ready, &other.ready) {
            (Some(own), Some(other)) => same(own, other),
            _ => self == other,
        }
    }
}

/// `None` unless the stops are plain colours, not all alike, at rising fractions from 0 to 1.
fn ready(stops: &[Stop]) -> Option<Rc<[display::Stop]>> {
    let (last, is_even) = (stops.len().checked_sub(1)?, stops.iter().all(|s| s.position.is_none()));
    let mut ramp = SmallVec::<[display::Stop; 8]>::new();
    for (index, stop) in stops.iter().enumerate() {
        let offset = match stop.position {
            Some(Length { px: 0.0, em: 0.0, fraction, .. }) => fraction,
            None if is_even || index == 0 || index == last => index as f32 / last as f32,
            _ => return None,
        };
        let rises = ramp.last().map_or(offset >= 0.0, |before| offset > before.offset);
        (rises && offset <= 1.0 && stop.hint.is_none()).then_some(())?;
        let color = stop.color.plain()?.premultiply().components;
        if index == 0 && offset > 0.0 {
            ramp.push(display::Stop { offset: 0.0, color });
        }
        ramp.push(display::Stop { offset, color });
        if index == last && offset < 1.0 {
            ramp.push(display::Stop { offset: 1.0, color });
        }
    }
    ramp.iter().any(|stop| stop.color != ramp[0].color).then(|| ramp[..].into())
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

pub(super) fn collect_stops(
    kind: GradientKind,
    stops: impl IntoIterator<Item: Into<Stop>>,
) -> Stops {
    let is_turn = matches!(kind, GradientKind::Angle | GradientKind::CssConic);
    let place = |at: Length| if is_turn { Length::fraction(at.fraction) } else { at };
    let stops = stops.into_iter().map(Into::into).enumerate().map(|(index, stop)| Stop {
        position: stop.position.map(place),
        hint: stop.hint.filter(|_| index > 0).map(place),
        color: stop.color,
    });
    limited(stops, MAX_STOPS, "gradient stops").into()
}
