//! Interpolation between computed values.
//!
//! A value is a row of numbers, its *channels*, which are always visited in the same order. That
//! lets a spring keep a velocity for each without knowing what they mean.

use std::ops::RangeInclusive;
use std::rc::Rc;

use peniko::Color;
use peniko::color::{PremulColor, Srgb};
use taffy::{CompactLength, Dimension, LengthPercentage, LengthPercentageAuto};

use crate::style::limits::{MAX_BLUR, finite};
use crate::style::{
    ANY, BackgroundSize, Capsule, Computed, ComputedShadow, Length, LengthKind, Prop, Terms,
    calc_length, clipped, resolve,
};

/// The state for interpolating one property between two styles, at one value of `progress`.
pub(crate) struct Blend<'a> {
    pub prop: Prop,
    pub ends: [&'a Computed; 2],
    pub progress: f32,
    pub range: RangeInclusive<f32>,
    /// A spring's initial velocity for each channel. It is multiplied by `carry` and added on.
    pub velocity: &'a [f32],
    pub carry: f32,
    /// Whether parts that are equal at both ends may be passed over, as no velocity is kept.
    pub skips_equal: bool,
    /// The channels so far, before any was clamped.
    pub channels: smallvec::SmallVec<[f32; 16]>,
}

impl<'a> Blend<'a> {
    pub fn new(prop: Prop, ends: [&'a Computed; 2], progress: f64) -> Self {
        let (progress, channels) = (progress as f32, Default::default());
        let range = prop.row().mixing.as_ref().map_or(ANY, |mixing| mixing.range.clone());
        Self {
            prop,
            ends,
            progress,
            range,
            velocity: &[],
            carry: 0.0,
            skips_equal: false,
            channels,
        }
    }

    /// Interpolates one channel. Overshoot is clamped to the property's range, but a term of a
    /// `calc()` may be outside that range already.
    pub fn channel(&mut self, a: f32, b: f32) -> f32 {
        let carried = self.velocity.get(self.channels.len()).map_or(0.0, |v| v * self.carry);
        let mixed = if self.progress == 1.0 { b } else { a + (b - a) * self.progress };
        self.channels.push(mixed + carried);
        finite(mixed + carried).min(*self.range.end()).max(a.min(b).min(*self.range.start()))
    }

    /// Discrete interpolation, for values that cannot be mixed: the result flips halfway.
    pub fn nearer<T>(&self, a: T, b: T) -> T {
        if self.progress < 0.5 { a } else { b }
    }
}

pub(crate) trait Mix: Sized {
    /// `None` if the two values cannot be interpolated.
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self>;

    /// A plain number is brought within its property's range as it is computed.
    fn clamped(self, _: RangeInclusive<f32>) -> Self {
        self
    }
}

impl Mix for f32 {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        Some(blend.channel(*self, *to))
    }

    fn clamped(self, range: RangeInclusive<f32>) -> Self {
        finite(self).clamp(*range.start(), *range.end())
    }
}

/// Visibility: a panel shows all the way between the two ends.
impl Mix for bool {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        Some(blend.channel((*self).into(), (*to).into()) > 0.0)
    }
}

impl<T: Mix + Copy, const N: usize> Mix for [T; N] {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let mut mixed = *self;
        for (a, b) in mixed.iter_mut().zip(to) {
            *a = a.mix(b, blend)?;
        }
        Some(mixed)
    }
}

/// Premultiplied, so that a fade to transparent keeps its hue.
impl Mix for Color {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let mixed = self.premultiply().components.mix(&to.premultiply().components, blend)?;
        Some(clipped(PremulColor::<Srgb>::new(mixed).un_premultiply()))
    }
}

/// An absent border or outline has no colour, and takes the other end's. For a text property,
/// `None` stands for the text colour.
impl Mix for Option<Color> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        if blend.prop.row().is_inherited {
            let [a, b] = blend.ends.map(|style| style.inherited.color);
            return self.unwrap_or(a).mix(&to.unwrap_or(b), blend).map(Some);
        }
        self.or(*to)?.mix(&to.or(*self)?, blend).map(Some)
    }
}

impl Mix for Length {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        if self.is_keyword() || to.is_keyword() {
            return (self == to).then_some(*self);
        }
        let (from, to) = (self.terms(), to.terms());
        let [a, b] = [from.plain, to.plain];
        let [px, fraction] = [a.px, a.fraction].mix(&[b.px, b.fraction], blend)?;
        let kind = if fraction == 0.0 { a.kind.max(b.kind) } else { LengthKind::Relative };
        let plain = Self { px, fraction, kind, ..Self::ZERO };
        if from.count == 0.0 && to.count == 0.0 {
            return Some(plain);
        }
        // Between two formulas, more numbers would vary than a length can hold.
        if from.count != 0.0 && to.count != 0.0 && from.meaning != to.meaning {
            return None;
        }
        let count = blend.channel(from.count, to.count);
        Some(Terms { plain, count, ..if from.count == 0.0 { to } else { from } }.length())
    }
}

pub(crate) fn length_of(raw: CompactLength) -> Option<Length> {
    match raw.tag() {
        _ if raw.is_plain_calc() => Some(calc_length(raw.calc_value())),
        CompactLength::LENGTH_TAG => Some(Length::px(raw.value())),
        CompactLength::PERCENT_TAG => Some(Length::fraction(raw.value())),
        _ => None,
    }
}

macro_rules! layout_lengths {
    ($($type:ty: $resolve:path),+) => {$(
        impl Mix for $type {
            fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
                let mixed = length_of(self.into_raw())?.mix(&length_of(to.into_raw())?, blend)?;
                Some($resolve(&mixed, blend.ends[1]))
            }
        }
    )+};
}

layout_lengths! {
    Dimension: resolve::size, LengthPercentage: resolve::spacing,
    LengthPercentageAuto: resolve::offset
}

impl Mix for Option<Capsule> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let (a, b) = ((*self)?, (*to)?);
        let [radius, width] = [a.radius, a.width].mix(&[b.radius, b.width], blend)?;
        Some(Some(Capsule::new(radius, width)))
    }
}

impl Mix for BackgroundSize {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        match (*self, *to) {
            (Self::Size(x0, y0), Self::Size(x1, y1)) => {
                Some(Self::Size(x0.mix(&x1, blend)?, y0.mix(&y1, blend)?))
            }
            _ => (self == to).then_some(*self),
        }
    }
}

impl Mix for ComputedShadow {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        (self.inset == to.inset).then_some(Self {
            offset: self.offset.mix(&to.offset, blend)?,
            blur: blend.channel(self.blur, to.blur).clamp(0.0, MAX_BLUR),
            spread: blend.channel(self.spread, to.spread),
            color: self.color.mix(&to.color, blend)?,
            inset: self.inset,
        })
    }
}

/// An item of a list that is mixed pair by pair.
pub(super) trait Item: Mix + Clone {
    /// The item that pads a shorter list at `index`, to be paired with `other`.
    fn filler(list: &[Self], index: usize, other: &Self) -> Self;
}

impl<T: Item> Mix for Rc<[T]> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let item = |list: &[T], index: usize, other: &[T]| {
            list.get(index).cloned().unwrap_or_else(|| T::filler(list, index, &other[index]))
        };
        if let ([a], [b]) = (&**self, &**to) {
            return Some(Rc::from([a.mix(b, blend)?]));
        }
        let indices = 0..self.len().max(to.len());
        indices.map(|index| item(self, index, to).mix(&item(to, index, self), blend)).collect()
    }
}

impl Item for ComputedShadow {
    fn filler(_: &[Self], _: usize, other: &Self) -> Self {
        Self { offset: [0.0; 2], blur: 0.0, spread: 0.0, color: Color::TRANSPARENT, ..*other }
    }
}

impl Item for Length {
    fn filler(list: &[Self], index: usize, _: &Self) -> Self {
        crate::style::cycled(list, index).unwrap_or(Self::fraction(0.0))
    }
}

impl Item for [Length; 2] {
    fn filler(list: &[Self], index: usize, _: &Self) -> Self {
        crate::style::cycled(list, index).unwrap_or([Length::fraction(0.0); 2])
    }
}

impl Item for BackgroundSize {
    fn filler(list: &[Self], index: usize, _: &Self) -> Self {
        crate::style::cycled(list, index).unwrap_or(Self::Size(Length::AUTO, Length::AUTO))
    }
}
