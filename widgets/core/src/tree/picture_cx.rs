//! Paints a picture in a widget's content box, as `object-fit` and `object-position` say.

use kurbo::{Rect, Size};

use super::PaintCx;
use crate::display::{Image, Layer, Paint, Shape};
use crate::style::{ObjectFit, boxes};

impl PaintCx<'_> {
    /// Where `object-fit` and `object-position` put a picture of this size. It may reach past the
    /// content box.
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

    pub(super) fn content_shape(&self) -> Shape {
        let (scale, scroll) = (self.scale as f32, self.to_device().translation());
        let padding = self.placed.padding.map(|side| side * scale);
        let shape = boxes::content_shape(self.style, self.size, scale, padding);
        Shape { rect: shape.rect.translate(scroll.x as f32, scroll.y as f32), ..shape }
    }
}
