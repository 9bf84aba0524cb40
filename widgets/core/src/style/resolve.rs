//! From declared values to computed ones, for the kinds of value that several properties share.

use std::rc::Rc;

use peniko::Color;
use taffy::{Dimension, LengthPercentage, LengthPercentageAuto};

use super::*;

pub fn copied<T: Clone>(value: &T, _: &Computed) -> T {
    value.clone()
}

fn layout_length(length: &Length, style: &Computed, signed: bool) -> LengthPercentage {
    let length @ Length { px, fraction, kind, .. } = length.computed(style);
    let floor = if signed { f32::MIN } else { 0.0 };
    match kind {
        LengthKind::Relative if px == 0.0 && !length.is_formula() => {
            LengthPercentage::percent(fraction.max(floor))
        }
        LengthKind::Relative => LengthPercentage::calc(calc_handle(length, signed)),
        _ => LengthPercentage::length(px.max(floor)),
    }
}

pub fn spacing(length: &Length, style: &Computed) -> LengthPercentage {
    layout_length(length, style, false)
}

pub fn offset(length: &Length, style: &Computed) -> LengthPercentageAuto {
    if length.is_keyword() {
        LengthPercentageAuto::auto()
    } else {
        layout_length(length, style, true).into()
    }
}

pub fn bound(length: &Length, style: &Computed) -> LengthPercentageAuto {
    if length.is_keyword() { LengthPercentageAuto::auto() } else { spacing(length, style).into() }
}

pub fn size(length: &Length, style: &Computed) -> Dimension {
    match length.kind {
        LengthKind::MinContent => Dimension::min_content(),
        LengthKind::MaxContent => Dimension::max_content(),
        LengthKind::FitContent => Dimension::fit_content(),
        LengthKind::Stretch => Dimension::stretch(),
        _ => bound(length, style).into(),
    }
}

pub fn px(length: &Length, style: &Computed) -> f32 {
    length.computed(style).device(0.0, 1.0)
}

pub fn point(point: &[Length; 2], style: &Computed) -> [Length; 2] {
    point.map(|length| length.computed(style))
}

#[inline]
pub fn color(color: &ColorValue, style: &Computed) -> Color {
    color.resolve(&style.inherited)
}

pub fn line_color(value: &ColorValue, style: &Computed) -> Option<Color> {
    Some(color(value, style))
}

fn is_computed(paint: &Paint) -> bool {
    match paint {
        Paint::Color(color) => color.is_absolute(),
        Paint::Gradient(Gradient(data)) => {
            let no_units = |lengths: &[Length]| lengths.iter().all(|length| length.count == 0.0);
            let is_settled = |stop: &Stop| {
                stop.color.is_absolute()
                    && no_units(stop.position.as_slice())
                    && no_units(stop.hint.as_slice())
            };
            no_units(&data.center)
                && !matches!(data.size, RadialSize::Radii(radii) if !no_units(&radii))
                && (data.stops.ready.is_some() || data.stops.iter().all(is_settled))
        }
        Paint::Image(_) | Paint::Shader(_) => true,
        Paint::Asset(_) => false,
    }
}

fn paint(paint: &Paint, style: &Computed) -> Paint {
    let mut paint = paint.clone();
    let absolute = |color: &ColorValue| ColorValue::from(color.absolute(Some(&style.inherited)));
    let length = |length: Length| length.computed(style);
    match &mut paint {
        Paint::Color(color) => *color = absolute(color),
        Paint::Gradient(Gradient(data)) => {
            data.center = data.center.map(length);
            if let RadialSize::Radii(radii) = &mut data.size {
                *radii = radii.map(length);
            }
            let stops = data.stops.iter().map(|stop| Stop {
                color: absolute(&stop.color),
                position: stop.position.map(length),
                hint: stop.hint.map(length),
            });
            data.stops = stops.collect::<Rc<_>>().into();
        }
        Paint::Image(_) | Paint::Shader(_) => {}
        Paint::Asset(asset) => return asset.paint(style).unwrap_or(Paint::NONE),
    }
    paint
}

pub fn paints(paints: &Rc<[Paint]>, style: &Computed) -> Rc<[Paint]> {
    if paints.iter().all(is_computed) {
        return paints.clone();
    }
    paints.iter().map(|each| paint(each, style)).collect()
}

pub fn optional_paint(value: &Rc<Paint>, style: &Computed) -> Option<Rc<Paint>> {
    let computed = || if is_computed(value) { value.clone() } else { Rc::new(paint(value, style)) };
    (**value != Paint::NONE).then(computed)
}
