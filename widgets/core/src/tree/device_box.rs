//! A node's [geometry](super::geometry) in device pixels.
//!
//! Positions add up in f64 and unsnapped; each edge is snapped once, here.

use std::rc::Rc;

use kurbo::{Affine, Rect, Vec2};

use super::{Extent, Grouping, Node, WidgetId};
use crate::display::{Draw, Effect, Item, Scope};

/// Snapping and anti-aliasing move an edge by less than this many device pixels.
const CULL_MARGIN: f64 = 2.0;

/// The part of a [`Place`] that every node changes for its children.
#[derive(Clone, Copy)]
pub(crate) struct Spot {
    /// The origin of the children's coordinates, in device pixels before any transform.
    offset: Vec2,
    /// The visible area, in the children's coordinates.
    view: Rect,
}

/// A node's border box on whole device pixels, before any transform.
#[derive(Clone, Copy)]
pub(crate) struct Snapped {
    pub corner: Vec2,
    pub size: [f32; 2],
}

impl Spot {
    #[inline(always)]
    pub fn shows(&self, extent: &Extent) -> bool {
        let (view, rect) = (&self.view, &extent.rect);
        let overlaps =
            view.x0 <= rect.x1 && view.x1 >= rect.x0 && view.y0 <= rect.y1 && view.y1 >= rect.y0;
        overlaps && !extent.is_nothing() && view.x0 < view.x1 || extent.escapes
    }

    /// Where a node that is placed here lies, and the spot within it.
    #[inline(always)]
    pub fn enter(self, node: &Node, scale: f64) -> (Snapped, Self) {
        let origin = node.origin();
        let near = self.offset + origin * scale;
        let far = near + node.placed.size().to_vec2() * scale;
        let corner = Vec2::new(snap(near.x), snap(near.y));
        let size =
            [snapped_length(near.x, far.x, corner.x), snapped_length(near.y, far.y, corner.y)];
        let (Rect { x0, y0, x1, y1 }, Vec2 { x, y }) = (self.view, origin);
        (
            Snapped { corner, size },
            Self { offset: near, view: Rect::new(x0 - x, y0 - y, x1 - x, y1 - y) },
        )
    }
}

/// The offset, transform, clips and visible area that a node's children are drawn with.
#[derive(Clone)]
pub(crate) struct Place {
    pub spot: Spot,
    pub scale: f64,
    pub transform: Option<Affine>,
    pub scope: Option<Rc<Scope>>,
    /// The size of the window, in device pixels.
    pixels: [u32; 2],
}

impl Place {
    pub fn viewport(pixels: [u32; 2], scale: f64) -> Self {
        let view = Rect::new(0.0, 0.0, pixels[0].into(), pixels[1].into());
        let view = view.inflate(CULL_MARGIN, CULL_MARGIN).scale_from_origin(scale.recip());
        Self {
            spot: Spot { offset: Vec2::ZERO, view },
            scale,
            transform: None,
            scope: None,
            pixels,
        }
    }

    pub fn at(&self, spot: Spot) -> Self {
        Self { spot, ..self.clone() }
    }

    #[inline]
    pub fn shows(&self, extent: &Extent) -> bool {
        self.spot.shows(extent)
    }

    /// The same place without its innermost `clips` clips.
    #[cold]
    fn unclipped(&self, clips: u16) -> Self {
        let (window, own) = (Self::viewport(self.pixels, 1.0).spot.view, self.spot);
        let view = self.transform.map_or(window, |own| own.inverse().transform_rect_bbox(window));
        let view = (view - own.offset).scale_from_origin(self.scale.recip()).union(own.view);
        Self {
            scope: Scope::unclipped(self.scope.as_ref(), clips),
            ..self.at(Spot { view, ..own })
        }
    }
}

/// A node's border box on the target.
pub(crate) struct DeviceBox {
    pub size: [f32; 2],
    pub to_target: Affine,
    /// The scope of the box itself, and the place of all that is inside it.
    pub scope: Option<Rc<Scope>>,
    pub inside: Place,
    /// Present only for a node that is composited as a group, as for opacity or a filter.
    pub grouping: Option<Box<Grouping>>,
}

/// Snaps an edge to a device pixel as browsers do: to the nearest 1/64, then half up.
#[inline]
fn snap(edge: f64) -> f64 {
    // Baseline x86-64 lacks `floor`. Every `f64` of this size is whole, so adding it rounds.
    const WHOLE: f64 = (3u64 << 51) as f64;
    let raised = edge + 32.5 / 64.0;
    let whole = raised + WHOLE - WHOLE;
    if whole > raised { whole - 1.0 } else { whole }
}

/// As in browsers, what is thinner than a pixel is still a hairline.
#[inline]
fn snapped_length(near: f64, far: f64, snapped_near: f64) -> f32 {
    let least = if far - near > 4.0 / 64.0 { 1.0 } else { 0.0 };
    let length = snap(far) - snapped_near;
    (if length < least { least } else { length }) as f32
}

impl DeviceBox {
    /// `None` if nothing of the node can show.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(id: WidgetId, node: &Node, place: &Place) -> Option<Self> {
        let look = &node.style.look;
        if look.opacity <= 0.0 || !node.is_displayed() {
            return None;
        }
        let unclipped;
        let place = match node.pin().escaped {
            0 => place,
            clips => {
                unclipped = place.unclipped(clips);
                &unclipped
            }
        };
        let (scale, mut transform) = (place.scale, place.transform);
        let (Snapped { corner, size }, Spot { offset, mut view }) = place.spot.enter(node, scale);
        if let Some(own) = node.transform() {
            let inverse = Some(own.inverse()).filter(Affine::is_finite)?;
            let margin = CULL_MARGIN / scale;
            view = inverse.transform_rect_bbox(view).inflate(margin, margin);
            let from_local = Affine::scale(scale).then_translate(corner);
            let own = from_local * own * from_local.inverse();
            transform = Some(transform.map_or(own, |outer| outer * own));
        }
        let to_target = match transform {
            None => Affine::translate(corner),
            Some(transform) => Some(transform.pre_translate(corner)).filter(is_drawable)?,
        };

        let grouping = node.is_grouped().then(|| {
            let reach = node.filter_reach();
            view = if node.has_shader_filter() { node.ink() } else { view }.inflate(reach, reach);
            Grouping::of_node(id, node, size, scale as f32, to_target, place.scope.clone())
        });
        let scope = grouping.as_ref().map_or(&place.scope, |grouping| &grouping.inside).clone();
        let pixels = place.pixels;
        let mut inside =
            Place { spot: Spot { offset, view }, scale, transform, scope: scope.clone(), pixels };
        if let Some(clip_box) = node.clip_box() {
            let clip = Effect::Clip { shape: node.clip_shape(size, scale), transform: to_target };
            inside.scope = Some(Scope::new(scope.clone(), clip));
            let margin = CULL_MARGIN / scale;
            let scroll = node.scroll_offset();
            inside.spot.view = view.intersect(clip_box.inflate(margin, margin)) + scroll;
            // Whole pixels, so that scrolling never changes a snapped size.
            inside.spot.offset -= (scroll * scale).round();
        }
        Some(Self { size, to_target, scope, inside, grouping })
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn draw(&self, items: &Rc<[Item]>, scope: &Option<Rc<Scope>>) -> Draw {
        Draw::new(items.clone(), self.to_target, scope.clone())
    }
}

/// Whether a transform and its inverse both fit the renderer's f32.
pub(crate) fn is_drawable(transform: &Affine) -> bool {
    let fits = |transform: Affine| transform.as_coeffs().iter().all(|value| value.abs() < 1e12);
    fits(*transform) && fits(transform.inverse())
}
