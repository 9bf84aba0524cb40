//! From declared values to computed ones. Each function is given the style so far, whose font size,
//! colour and variables are final, except that the font size and colour see the parent's.

use std::rc::Rc;

use peniko::Color;
use taffy::{
    CalcHandle, Dimension, GridPlacement, GridTemplateComponent, LengthPercentage,
    LengthPercentageAuto, MaxTrackSizingFunction, MinTrackSizingFunction, RepetitionCount,
    TrackSizingFunction,
};

use super::limits::{MAX_BLUR, MAX_FONT_SIZE, finite};
use super::*;

pub fn copied<T: Clone>(value: &T, _: &Computed) -> T {
    value.clone()
}

/// Declares functions from our keywords to taffy's.
macro_rules! to_taffy {
    ($($name:ident: $ours:ident => $theirs:ident { $($from:ident $to:ident),+ })+) => {$(
        pub fn $name(value: &$ours, _: &Computed) -> taffy::$theirs {
            match value { $($ours::$from => taffy::$theirs::$to),+ }
        }
    )+};
}

to_taffy! {
    display: Display => Display { Flex Flex, Grid Grid, None None }
    position: Position => Position { Relative Relative, Absolute Absolute }
    box_sizing: BoxSizing => BoxSizing { BorderBox BorderBox, ContentBox ContentBox }
    flex_direction: FlexDirection => FlexDirection {
        Row Row, Column Column, RowReverse RowReverse, ColumnReverse ColumnReverse
    }
    flex_wrap: FlexWrap => FlexWrap { NoWrap NoWrap, Wrap Wrap, WrapReverse WrapReverse }
    grid_flow: GridFlow => GridAutoFlow {
        Row Row, Column Column, RowDense RowDense, ColumnDense ColumnDense
    }
    align: Align => AlignItems {
        Normal NORMAL, Start START, End END, FlexStart FLEX_START, FlexEnd FLEX_END,
        SelfStart SELF_START, SelfEnd SELF_END, Center CENTER, Baseline BASELINE, Stretch STRETCH,
        SafeCenter SAFE_CENTER, SafeEnd SAFE_END, SafeFlexEnd SAFE_FLEX_END
    }
    justify: Justify => AlignContent {
        Normal NORMAL, Start START, End END, FlexStart FLEX_START, FlexEnd FLEX_END, Center CENTER,
        Stretch STRETCH, SpaceBetween SPACE_BETWEEN, SpaceAround SPACE_AROUND,
        SpaceEvenly SPACE_EVENLY, SafeCenter SAFE_CENTER, SafeEnd SAFE_END,
        SafeFlexEnd SAFE_FLEX_END
    }
}

pub fn align_self(value: &Option<Align>, style: &Computed) -> Option<taffy::AlignSelf> {
    value.map(|value| align(&value, style))
}

// A `calc()` handle holds the value itself: the pixels in its high half, and in its low half the
// fraction, whose last five bits give way to taffy's tag and these two flags.
const CALC_PRESENT: u64 = 1 << 3;
const CALC_NOT_NEGATIVE: u64 = 1 << 4;
const CALC_FLAGS: u32 = 0b11111;

pub fn calc_length(handle: CalcHandle) -> Length {
    let bits = handle.to_bits();
    let fraction = f32::from_bits(bits as u32 & !CALC_FLAGS);
    Length::px(f32::from_bits((bits >> 32) as u32)) + Length::fraction(fraction)
}

impl LayoutStyle {
    pub fn resolve_calc(handle: CalcHandle, basis: f32) -> f32 {
        let px = calc_length(handle).device(basis, 1.0);
        if handle.to_bits() & CALC_NOT_NEGATIVE != 0 { px.max(0.0) } else { px }
    }
}

fn layout_length(length: &Length, style: &Computed, signed: bool) -> LengthPercentage {
    let Length { px, fraction, kind, .. } = length.computed(style.text.size);
    let floor = if signed { f32::MIN } else { 0.0 };
    match kind {
        LengthKind::Relative if px == 0.0 => LengthPercentage::percent(fraction.max(floor)),
        LengthKind::Relative => {
            let fraction = (fraction.to_bits() + CALC_FLAGS / 2) & !CALC_FLAGS;
            let flags = CALC_PRESENT | if signed { 0 } else { CALC_NOT_NEGATIVE };
            let bits = u64::from(px.to_bits()) << 32 | u64::from(fraction) | flags;
            LengthPercentage::calc(CalcHandle::from_bits(bits))
        }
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
        _ => bound(length, style).into(),
    }
}

pub fn aspect_ratio(ratio: &Option<f32>, _: &Computed) -> Option<f32> {
    ratio.filter(|ratio| ratio.is_finite() && *ratio > 0.0).map(|ratio| ratio.clamp(1e-6, 1e6))
}

pub fn factor(factor: &f32, _: &Computed) -> f32 {
    finite(*factor).max(0.0)
}

fn track(track: &TrackSize, style: &Computed) -> TrackSizingFunction {
    let min = match track.min.kind {
        LengthKind::MinContent => MinTrackSizingFunction::min_content(),
        LengthKind::MaxContent => MinTrackSizingFunction::max_content(),
        _ => bound(&track.min, style).into(),
    };
    let max = match track.max {
        Breadth::Fr(share) => MaxTrackSizingFunction::fr(share),
        Breadth::FitContent(limit) if limit.kind == LengthKind::Relative => {
            MaxTrackSizingFunction::fit_content_percent(limit.fraction.max(0.0))
        }
        Breadth::FitContent(limit) => {
            MaxTrackSizingFunction::fit_content_px(px(&limit, style).max(0.0))
        }
        Breadth::Length(Length::MIN_CONTENT) => MaxTrackSizingFunction::min_content(),
        Breadth::Length(Length::MAX_CONTENT) => MaxTrackSizingFunction::max_content(),
        Breadth::Length(length) => bound(&length, style).into(),
    };
    TrackSizingFunction { min, max }
}

pub fn template(tracks: &[Track], style: &Computed) -> Vec<GridTemplateComponent<String>> {
    let component = |item: &Track| match &item.0 {
        TrackRepr::Single(size) => GridTemplateComponent::Single(track(size, style)),
        TrackRepr::Repeat(times, sizes) => {
            GridTemplateComponent::Repeat(taffy::GridTemplateRepetition {
                count: match *times {
                    Repetitions::Count(count) => RepetitionCount::Count(count),
                    Repetitions::AutoFill => RepetitionCount::AutoFill,
                    Repetitions::AutoFit => RepetitionCount::AutoFit,
                },
                tracks: sizes.iter().map(|size| track(size, style)).collect(),
                line_names: Vec::new(),
            })
        }
    };
    tracks.iter().map(component).collect()
}

pub fn auto_tracks(tracks: &[Track], style: &Computed) -> Vec<TrackSizingFunction> {
    tracks.iter().flat_map(Track::sizes).map(|size| track(size, style)).collect()
}

pub fn areas(areas: &GridAreas, _: &Computed) -> Option<taffy::GridTemplateAreas<String>> {
    areas.template.clone()
}

pub fn grid_line(line: &GridLine, _: &Computed) -> GridPlacement {
    match &line.0 {
        LineRepr::Auto => GridPlacement::Auto,
        LineRepr::Line(line) => GridPlacement::Line((*line).into()),
        LineRepr::Span(tracks) => GridPlacement::Span(*tracks),
        LineRepr::Area(name) => GridPlacement::NamedLine(name.to_string(), 0),
    }
}

pub fn px(length: &Length, style: &Computed) -> f32 {
    length.to_px(0.0, style.text.size)
}

pub fn point(point: &[Length; 2], style: &Computed) -> [Length; 2] {
    point.map(|length| length.computed(style.text.size))
}

pub fn points(points: &[[Length; 2]], style: &Computed) -> Rc<[[Length; 2]]> {
    points.iter().map(|each| point(each, style)).collect()
}

pub fn radius(radius: &Radius, style: &Computed) -> [Length; 2] {
    point(&radius.get(), style)
}

pub fn layer_sizes(sizes: &[BackgroundSize], style: &Computed) -> Rc<[BackgroundSize]> {
    let em = style.text.size;
    let computed = |size: &BackgroundSize| match *size {
        BackgroundSize::Size(x, y) => BackgroundSize::Size(x.computed(em), y.computed(em)),
        keyword => keyword,
    };
    sizes.iter().map(computed).collect()
}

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
            let no_ems = |lengths: &[Length]| lengths.iter().all(|length| length.em == 0.0);
            no_ems(&data.center)
                && !matches!(data.size, RadialSize::Radii(radii) if !no_ems(&radii))
                && data.stops.iter().all(|stop| {
                    stop.color.is_absolute()
                        && no_ems(stop.position.as_slice())
                        && no_ems(stop.hint.as_slice())
                })
        }
        Paint::Image(_) | Paint::Shader(_) => true,
    }
}

fn paint(paint: &Paint, style: &Computed) -> Paint {
    let mut paint = paint.clone();
    let absolute = |color: &ColorValue| ColorValue::from(color.absolute(Some(&style.inherited)));
    let length = |length: Length| length.computed(style.text.size);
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
            data.stops = stops.collect();
        }
        Paint::Image(_) | Paint::Shader(_) => {}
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

pub fn shadows(shadows: &[Shadow], style: &Computed) -> Rc<[ComputedShadow]> {
    let computed = |shadow: &Shadow| {
        let [x, y, blur, spread] = shadow.lengths.map(|length| px(&length, style));
        let (blur, color) = (blur.clamp(0.0, MAX_BLUR), color(&shadow.color, style));
        ComputedShadow { offset: [x, y], blur, spread, color, inset: shadow.inset }
    };
    shadows.iter().map(computed).collect()
}

pub fn blur(blur: &Blur, style: &Computed) -> f32 {
    px(&blur.0, style).clamp(0.0, MAX_BLUR)
}

pub fn transforms(transforms: &[Transform], style: &Computed) -> Rc<[Transform]> {
    transforms.iter().map(|step| step.computed(style.text.size)).collect()
}

pub fn degrees(degrees: &Degrees, _: &Computed) -> f32 {
    finite(degrees.0)
}

pub fn scale(factors: &[f32; 2], _: &Computed) -> [f32; 2] {
    factors.map(finite)
}

pub fn opacity(opacity: &f32, _: &Computed) -> f32 {
    finite(*opacity).clamp(0.0, 1.0)
}

pub fn visible(visibility: &Visibility, _: &Computed) -> bool {
    *visibility == Visibility::Visible
}

pub fn font_size(size: &Length, parent: &Computed) -> f32 {
    size.to_px(parent.text.size, parent.text.size).clamp(0.0, MAX_FONT_SIZE)
}

pub fn font_weight(weight: &f32, _: &Computed) -> f32 {
    finite(*weight).clamp(1.0, 1000.0)
}

pub fn italic(style: &FontStyle, _: &Computed) -> bool {
    *style == FontStyle::Italic
}

/// The most that a line height or letter spacing can be, as a multiple of the largest font size.
const MAX_SPACING: f32 = 16.0;

pub fn line_height(height: &Leading, style: &Computed) -> LineHeight {
    match height {
        Leading::Normal => LineHeight::Normal,
        Leading::Factor(factor) => LineHeight::Factor(finite(*factor).clamp(0.0, MAX_SPACING)),
        Leading::Length(length) => LineHeight::Px(letter_spacing(length, style).max(0.0)),
    }
}

pub fn letter_spacing(length: &Length, style: &Computed) -> f32 {
    let limit = MAX_SPACING * MAX_FONT_SIZE;
    length.to_px(style.text.size, style.text.size).clamp(-limit, limit)
}
