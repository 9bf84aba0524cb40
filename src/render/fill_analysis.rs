//! Classifies a panel's gradients and layers, to choose how they can be drawn.

use kurbo::Affine;

use crate::display::{Border, Bounds, Geometry, Gradient, Layer, LineStyle, Panel};

/// A maximum in one instruction. `f32::max` takes several, to handle NaN.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// The properties of a gradient's stops that decide how it must be sampled.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ramp {
    /// The colour jumps somewhere, so pixels must be averaged. A conic seam counts.
    pub hard: bool,
    /// Some stretch changes by under one level in 8 pixels, so it would band without dithering.
    pub bands: bool,
    /// vello's table of 512 colours would show its steps.
    pub coarse: bool,
}

impl Ramp {
    #[inline(always)]
    pub fn of(gradient: &Gradient, tile: Bounds, scale: f32) -> Self {
        let [shortest, longest] = match gradient.geometry {
            Geometry::Linear { start, end } => {
                let (x, y) = (end[0] - start[0], end[1] - start[1]);
                [(x * x + y * y).sqrt(); 2]
            }
            Geometry::Radial { radii: [x, y], span, .. } => {
                [x.min(y), x.max(y)].map(|radius| radius * (span[1] - span[0]))
            }
            Geometry::Conic { span, .. } => {
                [0.0, 2.0 * (tile.width() + tile.height()) * (span[1] - span[0])]
            }
        };
        let (shortest, longest) = (shortest * scale, longest * scale);
        let hard = gradient.repeating || matches!(gradient.geometry, Geometry::Conic { .. });
        let mut ramp = Self { hard, ..Self::default() };
        for [a, b] in gradient.stops.array_windows() {
            let change = |channel: usize| (a.color[channel] - b.color[channel]).abs();
            let levels = 255.0 * larger(larger(change(0), change(1)), larger(change(2), change(3)));
            let share = b.offset - a.offset;
            ramp.hard |= (share * shortest < 1.0) & (levels > 8.0);
            ramp.bands |= (levels > 0.0) & (8.0 * levels < share * longest);
            ramp.coarse |= (longest > 512.0) & (levels > 4.0 * 512.0 * share);
        }
        ramp
    }
}

/// Whether the border hides all that is under it.
#[inline]
pub(super) fn is_opaque(border: &Border) -> bool {
    let opaque = |color: &peniko::Color| color.components[3] >= 1.0;
    border.sides.as_ref().map_or(opaque(&border.color), |sides| {
        sides.paint.is_none()
            && sides.styles == [LineStyle::Solid; 4]
            && sides.colors.iter().all(opaque)
    })
}

/// The ways in which a layer's own edges can show in a panel.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Edges {
    /// Whether the tile's edges show inside the panel, along x and along y.
    pub tiled: [bool; 2],
    pub inset: bool,
}

impl Edges {
    #[inline(always)]
    pub fn of(layer: &Layer, panel: &Panel) -> Self {
        const SLACK: f32 = 1.0 / 64.0;
        let hidden = if is_opaque(&panel.border) { panel.border.widths } else { [0.0; 4] };
        let margin = |side: usize| larger(hidden[side], layer.inset[side]) + SLACK;
        let (rect, tile) = (panel.shape.rect, layer.tile);
        let tiled = [
            tile.x0 > rect.x0 + margin(3) || tile.x1 < rect.x1 - margin(1),
            tile.y0 > rect.y0 + margin(0) || tile.y1 < rect.y1 - margin(2),
        ];
        Self { tiled, inset: (0..4).any(|side| layer.inset[side] > hidden[side]) }
    }
}

/// The most that `transform` stretches a length.
pub(super) fn scale_of(transform: Affine) -> f32 {
    match transform.as_coeffs() {
        [1.0, 0.0, 0.0, 1.0, ..] => 1.0,
        _ => transform.spectral_norm() as f32,
    }
}
