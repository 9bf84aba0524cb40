//! Where a node is, what clips it and what it covers. Painting, hit testing, scrolling, motion and
//! screen readers all ask here.
//!
//! A node's *own* coordinates start at its border box. Its *content* coordinates, in which its
//! children are placed, are its own moved by its scroll offset.

use kurbo::{Affine, Insets, Point, Rect, Size, Vec2};

use super::index::union;
use super::{Extent, Node, Tree, WidgetId};
use crate::display::Shape;
use crate::style::{BlendMode, Computed, boxes};

/// The result of layout, in logical pixels. Sides are top, right, bottom, left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placed {
    /// From the parent's border box.
    pub origin: [f32; 2],
    pub size: [f32; 2],
    pub border: [f32; 4],
    pub padding: [f32; 4],
}

impl Placed {
    pub fn size(&self) -> Size {
        Size::new(self.size[0].into(), self.size[1].into())
    }

    pub fn padding_box(&self) -> Rect {
        shrink(self.size().to_rect(), self.border)
    }

    pub fn content_box(&self) -> Rect {
        shrink(self.padding_box(), self.padding)
    }
}

fn shrink(rect: Rect, sides: [f32; 4]) -> Rect {
    let [top, right, bottom, left] = sides.map(f64::from);
    let inner = rect - Insets::new(left, top, right, bottom);
    Rect::new(inner.x0, inner.y0, inner.x1.max(inner.x0), inner.y1.max(inner.y0))
}

/// The edge of a box, for its size in device pixels and the scale.
type Edge = fn(&Computed, [f32; 2], f32) -> Shape;

impl Node {
    #[inline]
    pub fn clips(&self) -> bool {
        let [x, y] = self.style.layout.overflow;
        x.clips() || y.clips()
    }

    pub fn scroll_offset(&self) -> Vec2 {
        self.extra.as_ref().map_or(Vec2::ZERO, |extra| extra.scroll.offset)
    }

    /// The border box's top left in the parent's content, before any transform.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        let [x, y] = self.placed.origin.map(f64::from);
        Vec2::new(x, y)
            + self.extra.as_ref().map_or(Vec2::ZERO, |extra| extra.shift + self.pin().offset)
    }

    #[inline]
    pub fn transform(&self) -> Option<Affine> {
        self.style.look.transform(self.placed.size())
    }

    /// The transform from this node's own coordinates to its parent's content coordinates.
    pub fn to_parent(&self) -> Affine {
        self.transform().unwrap_or(Affine::IDENTITY).then_translate(self.origin())
    }

    /// The transform from this node's content coordinates to its own.
    pub fn content_to_own(&self) -> Affine {
        Affine::translate(-self.scroll_offset())
    }

    /// The rectangle that the node clips its content to, if it clips.
    #[inline]
    pub fn clip_box(&self) -> Option<Rect> {
        self.clips().then(|| self.placed.padding_box())
    }

    /// The shape that the node clips its content to, when its border box is `size` device pixels.
    pub fn clip_shape(&self, size: [f32; 2], scale: f64) -> Shape {
        boxes::padding_shape(&self.style, size, scale as f32)
    }

    /// The border box, with the shadows and the outline around it.
    pub fn ink(&self) -> Rect {
        self.style.look.ink(self.placed.size())
    }

    /// The extent of the node's subtree in its parent's content, given the children's extent
    /// `inside`.
    #[inline]
    pub fn extent_with(&self, inside: Extent) -> Extent {
        if !self.style.is_plain {
            return self.extent_with_effects(inside);
        }
        let ([width, height], [top, .., left]) = (self.placed.size, self.placed.border);
        let [x0, y0, x1, y1] = self.overflow;
        let rect = |sides: [f32; 4]| {
            Rect::new(sides[0].into(), sides[1].into(), sides[2].into(), sides[3].into())
        };
        let own = union(
            rect([0.0, 0.0, width, height]),
            rect([x0 + left, y0 + top, x1 + left, y1 + top]),
        );
        let (Rect { x0, y0, x1, y1 }, Vec2 { x, y }) = (union(own, inside.rect), self.origin());
        let reorders = inside.reorders && self.depth > 1;
        Extent { rect: Rect::new(x0 + x, y0 + y, x1 + x, y1 + y), reorders, ..inside }
    }

    fn extent_with_effects(&self, inside: Extent) -> Extent {
        if !self.is_displayed() {
            return Extent::NOTHING;
        }
        let mut rect = self.ink();
        if !self.clips() {
            let [left, top, right, bottom] = self.overflow.map(f64::from);
            let corner = self.placed.padding_box().origin().to_vec2();
            rect = rect.union(Rect::new(left, top, right, bottom) + corner).union(inside.rect);
        }
        let shadows = &self.style.inherited.text_shadows;
        if self.style.look.effects.is_layered || !shadows.is_empty() {
            let of_text = shadows.iter().map(|own| own.reach()).fold(0.0, f64::max);
            let reach = of_text + self.filter_reach();
            rect = rect.inflate(reach, reach);
        }
        if let Some(transform) = self.transform() {
            rect = transform.transform_rect_bbox(rect);
        }
        let reorders = self.z_index() != 0 || (inside.reorders && !self.is_stacking_context());
        let blends = self.style.look.effects.filtering.blend != BlendMode::Normal
            || inside.blends && !self.isolates();
        let escapes = inside.escapes || self.pin().escaped > 0;
        Extent { rect: rect + self.origin(), reorders, blends, escapes }
    }

    /// How far the node's filters can spread a pixel.
    #[inline]
    pub fn filter_reach(&self) -> f64 {
        let filters = self.style.look.effects.filtering.filters.iter();
        filters.map(|filter| f64::from(filter.device(1.0).reach())).sum()
    }

    /// Whether a point in the node's own coordinates is inside its clip path. True if it has none.
    pub fn clip_path_contains(&self, point: Point, scale: f64) -> bool {
        let device = |length: f32| length * scale as f32;
        let (size, padding) = (self.placed.size.map(device), self.placed.padding.map(device));
        boxes::clip_outline(&self.style, size, scale as f32, padding)
            .is_none_or(|cut| cut.contains((point.x * scale) as f32, (point.y * scale) as f32))
    }

    /// Whether a point in the node's own coordinates is within its border edge.
    pub fn box_contains(&self, point: Point, scale: f64) -> bool {
        match self.span_box() {
            Some(span) => span.fragments.iter().any(|own| own.rect.contains(point)),
            None => self.is_inside(boxes::border_shape, point, scale),
        }
    }

    /// Converts a point from the node's own coordinates to its content's, or `None` if it is
    /// clipped.
    pub fn content_under(&self, point: Point, scale: f64) -> Option<Point> {
        let shows = !self.clips() || self.is_inside(boxes::padding_shape, point, scale);
        shows.then(|| point + self.scroll_offset())
    }

    fn is_inside(&self, edge: Edge, point: Point, scale: f64) -> bool {
        let size = self.placed.size.map(|length| length * scale as f32);
        let shape = edge(&self.style, size, scale as f32);
        shape.contains((point.x * scale) as f32, (point.y * scale) as f32)
    }
}

impl Tree {
    /// From a node's own coordinates to its window's.
    pub fn to_window(&self, id: WidgetId) -> Affine {
        let own = self.get(id).map_or(Affine::IDENTITY, Node::to_parent);
        let ancestors = self.lineage(id).skip(1).map(|id| &self[id]);
        ancestors.fold(own, |inner, node| node.to_parent() * (node.content_to_own() * inner))
    }

    /// A node's border box in its window.
    pub fn bounds(&self, id: WidgetId) -> Option<Rect> {
        let own = self.get(id)?.placed.size().to_rect();
        Some(self.to_window(id).transform_rect_bbox(own))
    }

    /// Whether a node's box, before its own transform, shows through all that clips it.
    pub fn has_place_in_view(&self, id: WidgetId) -> bool {
        let own = self[id].placed.size().to_rect() + self[id].origin();
        let through = |rect: Rect, node: &Node| {
            let mut rect = rect - node.scroll_offset();
            let window = node.parent.is_none().then(|| node.placed.padding_box());
            if let Some(view) = node.clip_box().or(window) {
                rect = rect.overlaps(view).then(|| rect.intersect(view))?;
            }
            Some(node.to_parent().transform_rect_bbox(rect))
        };
        self.lineage(id).any(|id| self[id].pin().escaped > 0)
            || self.lineage(id).skip(1).map(|id| &self[id]).try_fold(own, through).is_some()
    }
}
