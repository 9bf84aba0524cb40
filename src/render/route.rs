//! Who draws a panel's fill. The answer depends on the display list and the adapter alone.

use std::hash::{DefaultHasher, Hasher};

use kurbo::{Affine, Point, Rect};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::bake::SHALLOW;
use super::quad::sides;
use crate::display::{
    Border, Bounds, Draw, Geometry, Gradient, Item, Layer, LineStyle, Paint, Panel, Splice,
};

/// One step, where `f32::max` takes several to provide for NaN.
#[inline]
fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// What a gradient's stops ask of whoever draws them.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ramp {
    /// The colour jumps somewhere, so pixels must be averaged. A conic seam counts.
    pub hard: bool,
    /// Somewhere no channel moves a level in 8 pixels, so it must be dithered.
    pub bands: bool,
    /// vello's table of 512 colours would show its steps.
    coarse: bool,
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
    /// Along x, and along y.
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

/// Something to bake, on a grid of its own so that it stays the same as it scrolls.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    /// The target's whole pixels that it touches.
    pub area: Rect,
    /// From its own coordinates to the top left of `area`.
    pub transform: Affine,
}

impl Placement {
    pub fn new(bounds: Rect, transform: Affine) -> Self {
        let margin = if transform.as_coeffs()[..4] == [1.0, 0.0, 0.0, 1.0] { 0.0 } else { 1.0 };
        let area = transform.transform_rect_bbox(bounds).inflate(margin, margin).expand();
        let area = area.intersect(Rect::new(-1e7, -1e7, 1e7, 1e7));
        Self { area, transform: transform.then_translate(-area.origin().to_vec2()) }
    }

    /// Starts a key. With 64 bits of SipHash, two contents do not share one in practice.
    pub fn key(&self) -> Key {
        let mut key = Key(DefaultHasher::new());
        key.doubles(&self.transform.as_coeffs());
        key.doubles(&[self.area.width(), self.area.height()]);
        key
    }
}

#[derive(Clone, Default)]
pub(super) struct Key(pub DefaultHasher);

impl Key {
    pub fn floats(&mut self, values: &[f32]) {
        self.0.write(bytemuck::cast_slice(values));
    }

    pub fn doubles(&mut self, values: &[f64]) {
        self.0.write(bytemuck::cast_slice(values));
    }
}

/// A fill that vello can draw exactly.
pub(super) struct Bakeable {
    /// Its own coordinates start at the panel's top left.
    pub placement: Placement,
    pub key: u64,
    /// Whether vello draws the panel's outline too. That takes a single paint and no border.
    pub outlined: bool,
}

impl Bakeable {
    /// `solids` admits a fill that has no gradient.
    pub fn of(panel: &Panel, transform: Affine, solids: bool, max_side: u32) -> Option<Self> {
        let layers = panel.layers.as_deref().unwrap_or_default();
        let paints = layers.len() + usize::from(panel.color.components[3] > 0.0);
        let exact = |layer: &Layer| {
            Edges::of(layer, panel) == Edges::default()
                && match &layer.paint {
                    Paint::Gradient(gradient) => {
                        let ramp = Ramp::of(gradient, layer.tile, scale_of(transform));
                        let negative = matches!(gradient.geometry, Geometry::Radial { span, .. } if span[0] < 0.0);
                        !(ramp.hard || ramp.bands || ramp.coarse || negative)
                    }
                    paint => matches!(paint, Paint::Solid(_)),
                }
        };
        let has_gradient = layers.iter().any(|layer| matches!(layer.paint, Paint::Gradient(_)));
        // One that turns would be baked anew for every frame.
        let wanted = solids || has_gradient && !layers.iter().any(Layer::turns);
        if !(wanted && (1..=SHALLOW).contains(&paints) && layers.iter().all(exact)) {
            return None;
        }
        let rect = panel.shape.rect;
        let corner = Point::new(rect.x0.into(), rect.y0.into());
        let own = Rect::from(rect).with_origin(Point::ZERO);
        let placement = Placement::new(own, transform.pre_translate(corner.to_vec2()));
        let scale = f64::from(scale_of(transform));
        if placement.area.size().max_side().max(own.size().max_side() * scale) > max_side.into() {
            return None;
        }

        let outlined = paints == 1 && panel.border.widths == [0.0; 4];
        let mut key = placement.key();
        key.floats(&panel.color.components);
        if outlined {
            key.floats(&[rect.width(), rect.height()]);
            key.floats(panel.shape.radii.as_flattened());
            key.0.write(&panel.shape.corners.map(|corner| corner as u8));
        }
        for layer in layers {
            key.floats(&sides(layer.tile.translate(-rect.x0, -rect.y0)));
            match &layer.paint {
                Paint::Gradient(Gradient { geometry, stops, .. }) => {
                    key.0.write_usize(stops.len());
                    match *geometry {
                        Geometry::Linear { start, end } => key.floats([start, end].as_flattened()),
                        Geometry::Radial { center, radii, span } => {
                            key.floats([center, radii, span].as_flattened())
                        }
                        Geometry::Conic { .. } => {}
                    }
                    for stop in stops.iter() {
                        key.floats(&[stop.offset]);
                        key.floats(&stop.color);
                    }
                }
                Paint::Solid(color) => key.floats(&color.components),
                _ => {}
            }
        }
        Some(Self { placement, key: key.0.finish(), outlined })
    }
}

/// What `Auto` may give to vello in one frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    pub fills: usize,
    pub area: u64,
    pub max_side: u32,
}

/// The distinct bakeable fills among a list's first draws. It reads only as far as it must to
/// know whether they fit a budget, and keeps count through patches.
#[derive(Default)]
pub(super) struct Survey {
    surveyed: usize,
    by_draw: FxHashMap<u32, SmallVec<[u64; 1]>>,
    /// Each fill's number of users, and its area.
    fills: FxHashMap<u64, (u32, u64)>,
    area: u64,
}

impl Survey {
    /// Of the draws that it has read, only the `patched` ones may have changed.
    pub fn fits(
        &mut self,
        draws: &[Draw],
        patched: &[u32],
        target: Bounds,
        budget: Budget,
    ) -> bool {
        for &index in patched {
            if (index as usize) < self.surveyed {
                self.remove(index);
                self.add(index, &draws[index as usize], target, budget);
            }
        }
        while self.fills.len() <= budget.fills && self.area <= budget.area {
            let Some(draw) = draws.get(self.surveyed) else { return true };
            self.add(self.surveyed as u32, draw, target, budget);
            self.surveyed += 1;
        }
        false
    }

    /// Follows a list in which draws came or went. The new ones count as patched.
    pub fn splice(&mut self, splice: &Splice) {
        let (start, surveyed) = (splice.removed.start, self.surveyed as u32);
        self.surveyed = splice.follow(surveyed).unwrap_or(start) as usize;
        let gone = self.by_draw.keys().copied().filter(|index| splice.removed.contains(index));
        gone.collect::<Vec<_>>().into_iter().for_each(|index| self.remove(index));
        let kept = self.by_draw.drain();
        self.by_draw =
            kept.filter_map(|(index, fills)| Some((splice.follow(index)?, fills))).collect();
    }

    #[inline(always)]
    fn add(&mut self, index: u32, draw: &Draw, target: Bounds, budget: Budget) {
        if draw.has_layers {
            self.add_fills(index, draw, target, budget);
        }
    }

    #[inline(never)]
    fn add_fills(&mut self, index: u32, draw: &Draw, target: Bounds, budget: Budget) {
        for item in draw.items.iter() {
            if let Item::Panel(panel @ Panel { layers: Some(_), .. }) = item
                && draw.bounds.overlaps(target)
                && let Some(fill) = Bakeable::of(panel, draw.transform, false, budget.max_side)
            {
                let (users, area) =
                    self.fills.entry(fill.key).or_insert((0, fill.placement.area.area() as u64));
                self.area += if *users == 0 { *area } else { 0 };
                *users += 1;
                self.by_draw.entry(index).or_default().push(fill.key);
            }
        }
    }

    fn remove(&mut self, index: u32) {
        for key in self.by_draw.remove(&index).unwrap_or_default() {
            match self.fills.remove(&key) {
                Some((users @ 2.., area)) => _ = self.fills.insert(key, (users - 1, area)),
                last => self.area -= last.map_or(0, |(_, area)| area),
            }
        }
    }
}
