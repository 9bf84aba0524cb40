//! Derives the accent's family of colours, each with the contrast that its use needs.

use peniko::Color;
use peniko::color::{Oklch, OpaqueColor, Srgb};

use crate::style::ColorScheme;

/// WCAG's level AA for text.
pub(super) const READABLE: f32 = 4.5;
/// A fill with at least this contrast to white is darkened until white text is readable on it,
/// since black on a strong colour looks muddy.
const NEARLY_READABLE: f32 = 3.0;

/// WCAG's contrast ratio of two opaque colours, from 1 to 21.
pub(super) fn contrast(a: Color, b: Color) -> f32 {
    let [a, b] = [a, b].map(|color| color.discard_alpha().relative_luminance() + 0.05);
    a.max(b) / a.min(b)
}

/// The colour with this Oklch lightness, of the same hue and as near in chroma as sRGB allows.
fn with_lightness(color: Color, lightness: f32) -> Color {
    let [_, chroma, hue, _] = color.convert::<Oklch>().components;
    let at = |share: f32| {
        OpaqueColor::<Oklch>::new([lightness.clamp(0.0, 1.0), chroma * share, hue])
            .convert::<Srgb>()
    };
    let fits = |color: &OpaqueColor<Srgb>| {
        color.components.iter().all(|channel| (-0.002..=1.002).contains(channel))
    };
    let nearest = (0..=50).map(|step| at(1.0 - step as f32 / 50.0)).find(fits);
    // Contrast is judged on the bytes that reach the screen.
    nearest.unwrap_or(at(0.0)).to_rgba8().into()
}

fn lightness(color: Color) -> f32 {
    color.convert::<Oklch>().components[0]
}

/// Moves `color` toward black (`way` is -1) or white (1) until it has this contrast with `ground`.
fn stand_out(color: Color, way: f32, ground: Color, ratio: f32) -> Color {
    let start = lightness(color);
    let steps = (1..=200).map(|step| with_lightness(color, start + way * step as f32 / 200.0));
    let mut all = std::iter::once(color.to_rgba8().into()).chain(steps);
    all.find(|&color| contrast(color, ground) >= ratio).unwrap_or(color)
}

/// The accent as a button's fill. It is adjusted to contrast with the window, and darkened if white
/// text on it is nearly readable.
pub(super) fn fill(accent: Color, scheme: ColorScheme) -> Color {
    let apart = match scheme {
        ColorScheme::Light => stand_out(accent, -1.0, Color::WHITE, 1.5),
        ColorScheme::Dark => stand_out(accent, 1.0, Color::BLACK, 3.5),
    };
    match contrast(apart, Color::WHITE) >= NEARLY_READABLE {
        true => stand_out(apart, -1.0, Color::WHITE, READABLE),
        false => apart,
    }
}

/// The declarations of `--accent` and of the tokens that follow from it.
pub(super) fn tokens(fill: Color, scheme: ColorScheme) -> String {
    let fill = fill.with_alpha(1.0);
    let on = if contrast(fill, Color::WHITE) >= READABLE { Color::WHITE } else { Color::BLACK };
    // Hover and press darken the fill, unless it is nearly black or its text would suffer.
    let shifted = |by: f32| with_lightness(fill, lightness(fill) + by);
    let way = match lightness(fill) {
        ..0.35 => 2.0,
        _ if contrast(shifted(-0.08), on) < READABLE => 1.0,
        _ => -1.0,
    };
    // Accent text gets more than the minimum contrast, so that it stays readable on tints.
    let text = match scheme {
        ColorScheme::Light => stand_out(fill, -1.0, Color::WHITE, 6.2),
        ColorScheme::Dark => stand_out(fill, 1.0, Color::BLACK, 10.0),
    };
    // Thin marks carry no text to make them visible, so they need more contrast than a fill.
    let mark = match scheme {
        ColorScheme::Light => stand_out(fill, -1.0, Color::WHITE, 3.3),
        ColorScheme::Dark => stand_out(fill, 1.0, Color::BLACK, 4.3),
    };
    // Tints have one lightness whatever the accent, so that any text reads the same on them.
    let (tint, soft, selection) = match scheme {
        ColorScheme::Light => (with_lightness(fill, 0.6), 0.13, 0.28),
        ColorScheme::Dark => (with_lightness(fill, 0.56), 0.24, 0.5),
    };
    let tokens = [
        ("accent", fill),
        ("accent-hover", shifted(way * 0.04)),
        ("accent-pressed", shifted(way * 0.08)),
        ("accent-mark", mark),
        ("accent-soft", tint.with_alpha(soft)),
        ("accent-text", text),
        ("selection", tint.with_alpha(selection)),
        ("on-accent", on),
    ];
    tokens.map(|(name, color)| format!("--{name}: {:x};", color.to_rgba8())).concat()
}
