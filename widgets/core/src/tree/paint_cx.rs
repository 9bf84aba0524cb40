use std::rc::Rc;

use kurbo::{Affine, Rect, RoundedRect, Shape, Size, Stroke, Vec2};
use peniko::{Brush, Color, Fill};

use super::paint_limits::{bounded_path, bounded_stroke};
use crate::display::{self, Border, Bounds, Image, Item, Layer, Paint};
use crate::style::{Computed, NameSet, State, States};
use crate::text::Fonts;
use crate::tree::{Node, Placed};

/// How far, in device pixels, a curve may stray when a shape is turned into a path.
const TOLERANCE: f64 = 0.05;

/// Takes a widget's painting in [`Widget::paint`](crate::Widget::paint).
///
/// What is painted scrolls with the widget's content. Shapes that are not finite are left out.
/// So, with an error, is one that makes over 250,000 segments, as an arc of countless turns does;
/// a stored path may have any number. A stroke of over 500,000 dashes is drawn solid.
pub struct PaintCx<'a> {
    pub(crate) fonts: &'a mut Fonts,
    /// In device pixels from the snapped border box.
    pub(crate) items: &'a mut Vec<Item>,
    pub(crate) style: &'a Rc<Computed>,
    pub(crate) placed: Placed,
    pub(crate) states: States,
    /// The snapped border box, in device pixels.
    pub(crate) size: [f32; 2],
    pub(crate) scale: f64,
    pub(crate) scroll: Vec2,
    /// The background that shows through text.
    pub(crate) text_background: Option<Rc<[Rc<Layer>]>>,
    /// The product of the enclosing calls of [`PaintCx::with_transform`].
    pub(crate) transform: Affine,
}

impl<'a> PaintCx<'a> {
    /// `size` is that of the node's snapped border box.
    #[inline]
    pub(crate) fn new(
        node: &'a Node,
        fonts: &'a mut Fonts,
        items: &'a mut Vec<Item>,
        size: [f32; 2],
        scale: f64,
    ) -> Self {
        let (style, placed, states) = (&node.style, node.placed, node.states);
        let (scroll, transform) = (node.scroll_offset(), Affine::IDENTITY);
        let text_background = None;
        Self {
            fonts,
            items,
            style,
            placed,
            states,
            size,
            scale,
            scroll,
            text_background,
            transform,
        }
    }

    /// The size of the border box.
    pub fn size(&self) -> Size {
        self.placed.size()
    }

    /// The box inside the border and padding.
    pub fn content_box(&self) -> Rect {
        self.placed.content_box()
    }

    /// The part of the scrolled content that lies within the border box. Under
    /// [a transform](Self::with_transform), it is the rectangle that holds that part.
    pub fn visible(&self) -> Rect {
        let visible = self.size().to_rect() + self.scroll;
        if self.is_transformed() {
            self.transform.inverse().transform_rect_bbox(visible)
        } else {
            visible
        }
    }

    fn is_transformed(&self) -> bool {
        self.transform != Affine::IDENTITY
    }

    /// The scale factor: device pixels per logical pixel.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// The style's `color`.
    pub fn color(&self) -> Color {
        self.style.note_read(NameSet::CURRENT_COLOR);
        self.style.inherited.color
    }

    /// Whether the widget is in a state. A change of state does not by itself repaint.
    pub fn has_state(&self, state: State) -> bool {
        self.states.has(state)
    }

    /// From the widget's coordinates to those of its items.
    pub(crate) fn to_device(&self) -> Affine {
        Affine::scale(self.scale).then_translate(-rounded(self.scroll * self.scale))
    }

    /// Fills a rectangle, with its edges on device pixels. It is much cheaper than a path.
    pub fn fill_rect(&mut self, rect: Rect, radius: f64, color: Color) {
        if let Some(shape) = self.snapped(rect, radius) {
            let panel = display::Panel { shape, color, layers: None, border: Border::NONE };
            self.items.push(Item::Panel(panel));
        }
    }

    /// Stretches an image over a rectangle.
    pub fn image(&mut self, rect: Rect, image: &Image) {
        if let Some(shape) = self.snapped(rect, 0.0) {
            let paint = Paint::Image(image.clone());
            let layer = Layer { paint, tile: shape.rect, period: [None; 2], inset: [0.0; 4] };
            let (color, layers) = (Color::TRANSPARENT, Some(Rc::from([layer])));
            self.items.push(Item::Panel(display::Panel {
                shape,
                color,
                layers,
                border: Border::NONE,
            }));
        }
    }

    /// Fills any shape, by the non-zero rule.
    pub fn fill(&mut self, shape: &impl Shape, brush: impl Into<Brush>) {
        self.fill_with(Affine::IDENTITY, Fill::NonZero, shape, brush);
    }

    /// Strokes any shape.
    pub fn stroke(&mut self, shape: &impl Shape, stroke: &Stroke, brush: impl Into<Brush>) {
        self.stroke_with(Affine::IDENTITY, shape, stroke, brush);
    }

    /// Fills a shape by `rule`. `transform` applies to the shape and the brush.
    pub fn fill_with(
        &mut self,
        transform: Affine,
        rule: Fill,
        shape: &impl Shape,
        brush: impl Into<Brush>,
    ) {
        self.path(transform, shape, None, rule, brush.into());
    }

    /// Strokes a shape. `transform` applies to the shape, the stroke and the brush.
    pub fn stroke_with(
        &mut self,
        transform: Affine,
        shape: &impl Shape,
        stroke: &Stroke,
        brush: impl Into<Brush>,
    ) {
        self.path(transform, shape, Some(stroke), Fill::NonZero, brush.into());
    }

    pub(super) fn snapped(&self, rect: Rect, radius: f64) -> Option<display::Shape> {
        let device = Some(rect).filter(Rect::is_finite)?;
        let device = self.to_device().transform_rect_bbox(device);
        // Under a transform, the items' pixels are not the device's.
        let device = if self.is_transformed() { device } else { device.round() };
        let rect = Some(Bounds::from(device)).filter(|rect| {
            !rect.is_empty() && rect.width().is_finite() && rect.height().is_finite()
        })?;
        let radius =
            RoundedRect::from_rect(device, (radius * self.scale).max(0.0)).radii().top_left;
        Some(display::Shape { radii: [[radius as f32; 2]; 4], ..rect.into() })
    }

    pub(super) fn path(
        &mut self,
        transform: Affine,
        shape: &impl Shape,
        stroke: Option<&Stroke>,
        rule: Fill,
        brush: Brush,
    ) {
        let transform = self.to_device() * transform;
        if !(transform.is_finite() && transform.inverse().is_finite()) {
            return;
        }
        let tolerance = TOLERANCE / (transform * self.transform).determinant().abs().sqrt();
        let Some(path) = bounded_path(shape, tolerance) else { return };
        let reach = stroke.map_or(0.0, |stroke| {
            let miter = if stroke.join == kurbo::Join::Miter { stroke.miter_limit } else { 0.0 };
            stroke.width.abs() / 2.0 * miter.max(std::f64::consts::SQRT_2)
        });
        let own = path.bounding_box().inflate(reach, reach);
        let bounds = Bounds::from(transform.transform_rect_bbox(own));
        if own.is_finite() && Rect::from(bounds).is_finite() && !bounds.is_empty() {
            let stroke = stroke.map(|line| bounded_stroke(line, &path, transform.spectral_norm()));
            let (path, brush_transform) = (Rc::new(path), Affine::IDENTITY);
            let path =
                display::Path { path, transform, brush_transform, brush, stroke, rule, bounds };
            self.items.push(Item::Path(Rc::new(path)));
        }
    }
}

/// As `Vec2::round`, which is a call on baseline x86-64. Most offsets are whole already.
#[inline]
pub(super) fn rounded(offset: Vec2) -> Vec2 {
    let is_whole = |length: f64| f64::from(length as i32) == length;
    if is_whole(offset.x) && is_whole(offset.y) { offset } else { offset.round() }
}
