//! Seeded property tests.

use std::time::Duration;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::style::motion::{Animated, Animation, Keyframes, Transition};
use crate::tests::seeded;

fn length(range: std::ops::Range<f32>) -> impl Strategy<Value = Length> {
    (0..6, range).prop_map(|(form, n)| match form {
        0 => Length::px(n),
        1 => Length::percent(n),
        2 => Length::em(n),
        3 => Length::percent(n.abs() + 1.0) - Length::px(n / 3.0) + Length::em(0.1),
        _ => Length::px((n / 32.0).trunc()),
    })
}

fn color() -> impl Strategy<Value = ColorValue> {
    let plain = (0..5, [0.0..=1.0f32, 0.0..=1.0, 0.0..=1.0, 0.0..=1.0], select(ColorSpace::WORDS));
    let plain = plain.prop_map(|(form, [r, g, b, a], (_, space))| match form {
        0 => ColorValue::CURRENT,
        1 => Color::new([r, g, b, 1.0]).into(),
        2 => Color::new([r, g, b, a]).into(),
        3 => Color::from(Color::new([r, g, b, a]).to_rgba8()).into(),
        _ => ColorValue::new(space, [r, g, b, a]),
    });
    (0..8, plain.clone(), plain, 0.0..1.0f32).prop_map(|(form, a, b, amount)| match form {
        0 => a.mix(b, amount),
        1 => a.faded(amount),
        2 => ColorValue::light_dark(a, b),
        _ => a,
    })
}

fn gradient() -> impl Strategy<Value = Gradient> {
    use GradientKind::*;
    let stop = (0..3, length(-50.0..150.0), color()).prop_map(|(form, at, color)| match form {
        0 => Stop::from(color),
        1 => Stop::at(at, color),
        _ => Stop::at(at, color).with_hint(at * 0.5),
    });
    let kinds = [Linear, LinearTrueAngle, Radial, Angle, CssLinear, CssRadial, CssConic];
    let way = (select(ColorSpace::WORDS), select(HueDirection::WORDS), select(Extent::WORDS));
    (select(kinds.to_vec()), vec(stop, 1..5), vec(0..9, 0..4), length(0.0..99.0), -2.0..2.0f32, way)
        .prop_map(|(kind, stops, edits, length, n, (space, hue, extent))| {
            edits.into_iter().fold(Gradient::new(kind, stops), |gradient, edit| match edit {
                0 => gradient.with_degrees(n * 360.0),
                1 => gradient.with_center(n, 0.3),
                2 => gradient.at(length, -length),
                3 => gradient.with_aspect(n, 2.0),
                4 => gradient.circle(extent.1),
                5 => gradient.ellipse(extent.1),
                6 => gradient.with_radii(length, 4),
                7 => gradient.repeating(),
                _ => gradient.in_space(space.1, hue.1),
            })
        })
}

/// The style that one call of a builder method gives.
fn typed() -> impl Strategy<Value = Style> {
    let sides = [(); 4].map(|()| length(0.0..99.0));
    (0..28, sides, length(-99.0..99.0), 0.0..9.0f32, color(), gradient()).prop_map(
        |(method, sides, signed, n, color, gradient)| {
            let (new, [a, b, ..]) = (Style::new(), sides);
            match method {
                0 => new.padding(sides),
                1 => new.margin([signed, Length::AUTO]),
                2 => new.padding_x(a).size(b, Length::FIT_CONTENT).max_width(Length::AUTO),
                3 => new.radius(sides),
                4 => new.corner_radius(Corner::BottomLeft, a, b),
                5 => new.background(color),
                6 => new.background(gradient),
                7 => new.background_layers([
                    Background::new(gradient).position(signed, a).size(BackgroundSize::Size(a, b)),
                    Background::new(color)
                        .clip(BoxArea::Content)
                        .repeat(Repeat::Space, Repeat::Round),
                ]),
                8 => new.border(n, color),
                9 => new.border([n, 1.0], gradient),
                10 => new.border_side(Side::Left, n, color),
                11 => new.capsule(n / 9.0, 0.1, color),
                12 => new.outline(n, color).opacity(n),
                13 => new.shadow(Shadow::new(-n, 0, n, color).spread(Length::em(n)).inset()),
                14 => new.transform([Transform::Translate(signed, a), Transform::Skew(n, -n)]),
                15 => new.grid_columns([Track::minmax(a, Track::fr(n)), Track::repeat(2, [a, b])]),
                16 => {
                    new.font_family(&["A \"b\"\n", "serif"]).line_height(LineHeight::Px(n.trunc()))
                }
                17 => new.transitions([
                    Transition::new(Animated::All, Duration::from_secs_f32(n)),
                    Transition::spring(Animated::Opacity, n * 50.0, n),
                ]),
                18 => {
                    let frames = Keyframes::new().at(n / 9.0, Style::new().background(gradient));
                    new.animation(Animation::new(frames, Duration::from_secs_f32(n)).forever())
                }
                19 => new.filter([
                    Filter::blur(Length::em(n)),
                    Filter::Saturate(n),
                    Filter::HueRotate(-n),
                    Filter::DropShadow(Shadow::new(-n, 1, n, color)),
                ]),
                20 => new.backdrop_filter([Filter::Sepia(n / 9.0), Filter::blur(n)]).isolate(true),
                21 => new.clip_path(ClipPath::polygon([(a, signed), (b, a)]).even_odd()),
                22 => new.clip_path(ClipPath::ellipse(a, b).at(signed, 0).within(BoxArea::Content)),
                23 => new.clip_path(ClipPath::inset(sides, a)).mix_blend_mode(BlendMode::Hue),
                24 => new.mask(gradient).mask_composite([MaskComposite::Exclude]),
                25 => {
                    new.text_shadows([Shadow::new(n, -n, n, color.clone())]).decoration_color(color)
                }
                26 => new.margin_start(signed).padding_end(a).width(Length::vw(n)).radius_end(b),
                _ => new.grow(n).basis(a).text_fill(gradient).color(color),
            }
        },
    )
}

/// One of the sample's declarations, or its property with a value that any takes.
fn written() -> impl Strategy<Value = Style> {
    let lines: Vec<_> =
        SAMPLE.lines().filter_map(|line| line.strip_suffix(';')?.split_once(": ")).collect();
    let values = vec![None, None, None, Some("inherit"), Some("initial"), Some("var(--a, 1px)")];
    (select(lines), select(values), select(vec!["", "", "", "!important"])).prop_map(
        |((name, own), value, rank)| {
            style(&format!(
                "{name}: {} {rank}",
                value.unwrap_or(own.trim_end_matches("!important"))
            ))
        },
    )
}

/// The sample with some stretches replaced by others from it, or by any text.
fn mangled() -> impl Strategy<Value = String> {
    let edit =
        (any::<Index>(), 0..6usize, any::<Index>(), 0..12usize, "\\PC?[-(){}\\\\;:,!&\"'/*]?");
    vec(edit, 1..60).prop_map(|edits| {
        let mut text: Vec<char> = SAMPLE.chars().collect();
        for (at, cut, from, copied, noise) in edits {
            let (at, from) = (at.index(text.len() - cut), from.index(text.len() - copied));
            let patch = if copied == 0 {
                noise.chars().collect()
            } else {
                text[from..from + copied].to_vec()
            };
            text.splice(at..at + cut, patch);
        }
        text.into_iter().collect()
    })
}

proptest! {
    #![proptest_config(seeded(7, 256))]

    #[test]
    fn a_style_printed_as_css_parses_back_to_itself(
        parts in vec((prop_oneof![typed().boxed(), written().boxed()], 0..40usize), 0..12),
    ) {
        let whole = parts.into_iter().fold(Style::new(), |whole, (part, state)| {
            match State::WORDS.get(state) {
                Some(&(_, state)) => whole.when_state(state, part),
                None => whole.styled(&part),
            }
        });
        let css = whole.to_css();
        prop_assert_eq!(Style::parse(&css), (whole, vec![]), "{}", css);
    }

    #[test]
    fn mangled_css_never_panics_and_what_is_left_is_valid(css in mangled()) {
        Style::parse(&css);
        for rule in &*Stylesheet::parse(&css).0.rules {
            computed(&rule.style);
            rule.style.to_rust();
            prop_assert_eq!(Style::parse(&rule.style.to_css()).1, vec![]);
        }
    }
}
