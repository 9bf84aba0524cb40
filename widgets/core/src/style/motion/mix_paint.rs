//! Interpolation between paints.

use std::rc::Rc;

use peniko::Color;

use super::mix::Item;
use super::{Blend, Mix};
use crate::display::Shader;
use crate::style::{
    ColorValue, Gradient, GradientData, Length, Paint, Prop, RadialSize, Shared, Stop,
};

impl Mix for ColorValue {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        Some(self.to_color()?.mix(&to.to_color()?, blend)?.into())
    }
}

impl Mix for Paint {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let flat = |like: &Gradient, color: &ColorValue| {
            let stops =
                like.stops().iter().map(|stop| Stop { color: color.clone(), ..stop.clone() });
            like.clone().with_stops(stops)
        };
        match (self, to) {
            (Self::Color(a), Self::Color(b)) => Mix::mix(a, b, blend).map(Self::Color),
            (Self::Gradient(a), Self::Gradient(b)) => a.mix(b, blend).map(Self::Gradient),
            (Self::Color(a), Self::Gradient(b)) => flat(b, a).mix(b, blend).map(Self::Gradient),
            (Self::Gradient(a), Self::Color(b)) => a.mix(&flat(a, b), blend).map(Self::Gradient),
            (Self::Shader(a), Self::Shader(b)) => a.mix(b, blend).map(Self::Shader),
            _ => (self == to).then(|| self.clone()),
        }
    }
}

/// Shaders interpolate only in their parameters, so both need the same program and image.
impl Mix for Shader {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        (self.program().id == to.program().id && self.sampled_image() == to.sampled_image())
            .then_some(())?;
        let values =
            self.uniform_values().iter().zip(to.uniform_values()).map(|(a, b)| a.mix(b, blend));
        Some(to.with_values(values.collect::<Option<_>>()?))
    }
}

impl Item for Paint {
    fn filler(_: &[Self], _: usize, _: &Self) -> Self {
        Self::NONE
    }
}

/// The paint of a border or of text. Where there is none, the plain colour stands in.
impl Mix for Option<Rc<Paint>> {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let [a, b] = [(self, blend.ends[0]), (to, blend.ends[1])].map(|(paint, style)| {
            let plain = match blend.prop {
                Prop::TextFill => style.inherited.color,
                Prop::BorderPaint => style.look.border.colors[0].unwrap_or(Color::TRANSPARENT),
                _ => Color::TRANSPARENT,
            };
            paint.as_deref().cloned().unwrap_or(plain.into())
        });
        Some(Some(Rc::new(a.mix(&b, blend)?)))
    }
}

impl Mix for Gradient {
    fn mix(&self, to: &Self, blend: &mut Blend) -> Option<Self> {
        let (a, b) = (&*self.0, &*to.0);
        if (a.kind, a.repeating) != (b.kind, b.repeating)
            || a.stops.is_empty()
            || b.stops.is_empty()
        {
            return None;
        }
        let size = match (a.size, b.size) {
            (RadialSize::Aspect(a), RadialSize::Aspect(b)) => RadialSize::Aspect(a.mix(&b, blend)?),
            (RadialSize::Radii(a), RadialSize::Radii(b)) => RadialSize::Radii(a.mix(&b, blend)?),
            (a, b) => blend.nearer(a, b),
        };
        let (degrees, center) =
            (blend.channel(a.degrees, b.degrees), a.center.mix(&b.center, blend)?);
        let stops = match blend.skips_equal && a.stops.are_like(&b.stops) {
            true => a.stops.clone(),
            false => mix_stops(&a.stops, &b.stops, blend)?.into(),
        };
        let corner = a.corner.filter(|_| a.corner == b.corner);
        // The colour space is made explicit, since the mixed stops would no longer imply it.
        let interpolation = Some(blend.nearer(self, to).interpolation());
        let data =
            GradientData { degrees, corner, center, size, stops, interpolation, turn: None, ..*a };
        Some(Self(Shared::new(data)))
    }
}

fn mix_stops(a: &[Stop], b: &[Stop], blend: &mut Blend) -> Option<Rc<[Stop]>> {
    let count = a.len().max(b.len());
    let (from, until) = (spread(a, count), spread(b, count));
    let stops = (0..count).map(|index| {
        let (a, b) = (&from[index], &until[index]);
        let hint = |stops: &[Stop]| {
            let halfway = || Some((stops[index - 1].position? + stops[index].position?) * 0.5);
            stops[index].hint.or_else(halfway)
        };
        Some(Stop {
            color: Mix::mix(&a.color, &b.color, blend)?,
            position: a.position?.mix(&b.position?, blend),
            hint: a.hint.or(b.hint).and_then(|_| hint(&from)?.mix(&hint(&until)?, blend)),
        })
    });
    stops.collect()
}

/// The same ramp as `count` stops that all have positions. Some stops come more than once.
fn spread(stops: &[Stop], count: usize) -> Vec<Stop> {
    let mut positions: Vec<Length> = Vec::with_capacity(stops.len());
    for (index, stop) in stops.iter().enumerate() {
        let end = (index == 0).then_some(0.0).or((index == stops.len() - 1).then_some(1.0));
        let Some(to) = stop.position.or(end.map(Length::fraction)) else { continue };
        let (from, steps) = (positions.last().copied().unwrap_or(to), index + 1 - positions.len());
        positions.extend((1..steps).map(|step| from + (to - from) * (step as f32 / steps as f32)));
        positions.push(to);
    }
    let source = |index: usize| index * stops.len() / count;
    let copy = |index: usize| {
        let (stop, position) = (&stops[source(index)], Some(positions[source(index)]));
        let hint = stop.hint.filter(|_| index > 0 && source(index - 1) != source(index));
        Stop { color: stop.color.clone(), position, hint }
    };
    (0..count).map(copy).collect()
}
