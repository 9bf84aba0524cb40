//! The coordinates that a draw is encoded in, and the clips around it.
//!
//! They start at the top left of the draw's visible pixels. So a draw that moves by whole pixels,
//! and shows the same part of itself, has the same quads and records wherever it is.

use kurbo::{Affine, Vec2};

use super::records::Records;
use crate::display::{Bounds, Draw, Effect, Filter, Shape};
use crate::render::pixels::Pixels;

#[derive(Clone, Copy)]
pub(super) struct Site {
    /// The pixel of the draw's layer that is the origin.
    pub offset: [u16; 2],
    pub visible: Pixels,
    /// From the draw's items to the site.
    pub transform: Affine,
    /// The transform, where it is only a translation.
    pub shift: Option<[f32; 2]>,
    /// Whether the draw is on a layer that has a margin.
    pub has_margin: bool,
    from_target: Vec2,
}

/// The part of a draw that its site shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Crop {
    /// The draw's origin in quarter pixels, which is fine enough to tell whole moves apart.
    origin: [i32; 2],
    size: [u16; 2],
}

/// What the scopes around a draw mean for its quads.
#[derive(Clone, Copy)]
pub(super) struct Enclosure {
    pub groups: u16,
    /// Whether a filter that the draw goes through changes with time.
    pub is_animated: bool,
    /// The offset of the first clip's record, if any clip cuts the visible pixels.
    pub clip: Option<u32>,
    /// Pixels that no clip touches.
    pub unclipped: Pixels,
}

impl Site {
    /// The site of a draw that can touch the `visible` pixels of a target that has `whole`.
    #[inline(always)]
    pub fn of(draw: &Draw, visible: Pixels, whole: Pixels) -> Self {
        let margin = draw.margin();
        let own = if margin > 0.0 { before_filters(draw, whole) } else { visible };
        let from_target = Vec2::splat(margin.into()) - Vec2::new(own.x0.into(), own.y0.into());
        let transform = draw.transform.then_translate(from_target);
        Self {
            offset: [own.x0, own.y0],
            visible: Pixels::sized(own.size()),
            transform,
            shift: shift_of(transform),
            has_margin: margin > 0.0,
            from_target,
        }
    }

    #[inline]
    pub fn crop(&self) -> Crop {
        let [.., x, y] = self.transform.as_coeffs();
        let origin = [x, y].map(|at| (4.0 * at) as i64 as i32);
        Crop { origin, size: [self.visible.x1, self.visible.y1] }
    }

    /// Counts the groups around `draw`, and writes the records of the clips that cut more than
    /// `visible` already does. Clips outside a group that spreads pixels, as a blur does, apply to
    /// the group's result instead.
    #[inline(always)]
    pub fn enclose(&self, draw: &Draw, records: &mut Records) -> Enclosure {
        let mut all =
            Enclosure { groups: 0, is_animated: false, clip: None, unclipped: self.visible };
        let (mut previous, mut is_outside) = (None, false);
        for scope in std::iter::successors(draw.scope.as_deref(), |scope| scope.parent.as_deref()) {
            let Effect::Clip { shape, transform } = &scope.effect else {
                all.groups = all.groups.saturating_add(1);
                if let Some(effects) = scope.effect.spreading() {
                    is_outside = true;
                    all.is_animated |= effects.filters.iter().any(Filter::is_animated);
                }
                continue;
            };
            let transform = transform.then_translate(self.from_target);
            if !is_outside && cuts(shape, transform, self.visible.into()) {
                all.unclipped = all.unclipped.intersect(core(shape, [0.0; 4], shift_of(transform)));
                let at = records.spot(transform);
                records.shape(shape);
                match previous.replace(at) {
                    Some(previous) => records.set_extra(previous, [1, 0]),
                    None => all.clip = Some(at),
                }
            }
        }
        all
    }
}

/// The pixels that a draw touches on its own layer, which has a margin.
#[inline(never)]
fn before_filters(draw: &Draw, whole: Pixels) -> Pixels {
    let margin = draw.margin();
    let counted = draw.bounds_past(0).intersect(Bounds::from(whole).inflate(margin));
    Pixels::nearest(counted.translate(margin, margin))
}

#[inline]
fn shift_of(transform: Affine) -> Option<[f32; 2]> {
    match transform.as_coeffs() {
        [1.0, 0.0, 0.0, 1.0, x, y] => Some([x as f32, y as f32]),
        _ => None,
    }
}

/// Whether a clip needs per-pixel coverage within `area`, beyond the cut to its bounding pixels.
fn cuts(shape: &Shape, transform: Affine, area: Bounds) -> bool {
    shift_of(transform).is_none_or(|[x, y]| !shape.covers([0.0; 4], area.translate(-x, -y)))
}

/// Whole pixels that are further than `depths` inside each side of `shape`, and clear of its corners.
pub(super) fn core(shape: &Shape, depths: [f32; 4], shift: Option<[f32; 2]>) -> Pixels {
    let Some([x, y]) = shift else { return Pixels::NONE };
    Pixels::nearest(Shape { rect: shape.rect.translate(x, y), ..*shape }.core(depths))
}
