//! Paints an SVG drawing in a widget.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, Rect};

use super::PaintCx;
use crate::display::{Artwork, Bounds, Item, Mark, Pen, PlacedArtwork};
use crate::svg::Svg;

impl Svg {
    /// Paints the drawing, stretched over `area`.
    pub fn paint(&self, cx: &mut PaintCx<'_>, area: Rect) {
        cx.artwork(&self.artwork, Some(area));
    }

    /// Paints it in the content box, as `object-fit` and `object-position` say, cut to the corners.
    pub fn paint_fitted(&self, cx: &mut PaintCx<'_>) {
        cx.artwork(&self.artwork, None);
    }
}

impl PaintCx<'_> {
    /// Stretches an artwork over `area`, or with none fits it as an image.
    fn artwork(&mut self, artwork: &Arc<Artwork>, area: Option<Rect>) {
        let own = area.unwrap_or_else(|| self.fitted(artwork.size));
        let device = self.to_device().transform_rect_bbox(own);
        // An overhang of under a pixel comes from snapping, and needs no clip.
        let cut = Some(self.content_shape()).filter(|shape| {
            area.is_none() && !shape.covers([0.0; 4], device.inflate(-1.0, -1.0).into())
        });
        if !device.is_finite() || device.area() <= 0.0 || device.size().max_side() > 1e9 {
            return;
        } else if cut.is_some() || !artwork.is_plain {
            let (shape, area) = (cut.unwrap_or(Bounds::from(device).into()), device.into());
            let placed =
                PlacedArtwork { artwork: artwork.clone(), area, shape, color: self.color() };
            return self.items.push(Item::Artwork(Rc::new(placed)));
        }
        let (x, y) = (own.width() / artwork.size.width, own.height() / artwork.size.height);
        let place = Affine::scale_non_uniform(x, y).then_translate(own.origin().to_vec2());
        for mark in &artwork.marks {
            let Mark::Figure(figure) = mark else { continue };
            let (transform, brush) = (place * figure.transform, figure.brush_in(self.color()));
            match &figure.pen {
                Pen::Fill(rule) => self.fill_with(transform, *rule, &figure.path, brush),
                Pen::Stroke(stroke) => self.stroke_with(transform, &figure.path, stroke, brush),
            }
        }
    }
}
