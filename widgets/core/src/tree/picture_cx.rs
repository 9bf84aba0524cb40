//! Paints a picture in a widget's content box, as `object-fit` and `object-position` say.

use std::rc::Rc;
use std::sync::Arc;

use kurbo::{Affine, Rect, Size};

use super::PaintCx;
use crate::display::{Artwork, Bounds, Image, Item, Layer, Mark, Paint, Pen, PlacedArtwork, Shape};
use crate::style::{ObjectFit, boxes};

impl PaintCx<'_> {
    /// Where `object-fit` and `object-position` put a picture of this size. It may reach past the
    /// content box.
    #[doc(hidden)]
    pub fn fitted(&self, natural: Size) -> Rect {
        let (area, effects) = (self.content_box(), &self.style.look.effects);
        let [x, y] = [area.width() / natural.width, area.height() / natural.height];
        let size = match effects.object_fit {
            ObjectFit::Fill => area.size(),
            ObjectFit::Contain => natural * x.min(y),
            ObjectFit::Cover => natural * x.max(y),
            ObjectFit::None => natural,
            ObjectFit::ScaleDown => natural * x.min(y).min(1.0),
        };
        let spare = [area.width() - size.width, area.height() - size.height];
        let [x, y] = [0, 1]
            .map(|axis| f64::from(effects.object_position[axis].device(spare[axis] as f32, 1.0)));
        Rect::from_origin_size((area.x0 + x, area.y0 + y), size)
    }

    /// Draws an image where it is [fitted](Self::fitted), cut to the content box and its corners.
    #[doc(hidden)]
    pub fn fitted_image(&mut self, image: &Image) {
        let area = self.fitted(Size::new(image.width().into(), image.height().into()));
        let shape = self.content_shape();
        if let Some(tile) = self.snapped(area, 0.0).filter(|_| !shape.rect.is_empty()) {
            let (paint, tile) = (Paint::Image(image.clone()), tile.rect);
            let layer = Layer { paint, tile, period: [None; 2], inset: [0.0; 4] };
            let shape = if shape.covers([0.0; 4], tile) { tile.into() } else { shape };
            self.items.push(boxes::panel_of(shape, Some(layer)));
        }
    }

    /// Stretches an artwork over `area`, or with none fits it as an image.
    #[doc(hidden)]
    pub fn artwork(&mut self, artwork: &Arc<Artwork>, area: Option<Rect>) {
        let own = area.unwrap_or_else(|| self.fitted(artwork.size));
        let device = self.to_device().transform_rect_bbox(own);
        // Snapping alone is no reason to cut it.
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

    fn content_shape(&self) -> Shape {
        let (scale, scroll) = (self.scale as f32, self.to_device().translation());
        let padding = self.placed.padding.map(|side| side * scale);
        let shape = boxes::content_shape(self.style, self.size, scale, padding);
        Shape { rect: shape.rect.translate(scroll.x as f32, scroll.y as f32), ..shape }
    }
}
