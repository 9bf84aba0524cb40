//! Clips and transforms what a widget paints.

use std::rc::Rc;

use kurbo::{Affine, RoundedRect, Shape};
use peniko::{Color, Fill};

use super::PaintCx;
use crate::display::{self, Item, ItemGroup, Join, Nested};
use crate::style::boxes;

impl PaintCx<'_> {
    /// Applies `transform` to all that `paint` paints, text and images too. Calls can nest. With a
    /// transform that is not finite or has no inverse, nothing is painted.
    pub fn with_transform(&mut self, transform: Affine, paint: impl FnOnce(&mut Self)) {
        let (outer, whole) = (self.transform, self.transform * transform);
        if !(whole.is_finite() && whole.inverse().is_finite()) {
            return;
        }
        self.transform = whole;
        let items = self.collect(paint);
        self.transform = outer;
        let to_device = self.to_device();
        self.nest(items, to_device * transform * to_device.inverse(), None);
    }

    /// Keeps of what `paint` paints only the part within `shape`, by the non-zero rule. Calls can
    /// nest. A rectangle, a rounded rectangle or a circle is much cheaper than any other shape.
    pub fn with_clip(&mut self, shape: &impl Shape, paint: impl FnOnce(&mut Self)) {
        let rounded = (shape.as_rounded_rect())
            .or_else(|| shape.as_rect().map(|rect| rect.to_rounded_rect(0.0)))
            .or_else(|| {
                shape.as_circle().map(|own| own.bounding_box().to_rounded_rect(own.radius))
            });
        match rounded {
            Some(rounded) => self.clip_to_box(rounded, paint),
            None => self.clip_to_path(shape, paint),
        }
    }

    fn clip_to_box(&mut self, rounded: RoundedRect, paint: impl FnOnce(&mut Self)) {
        let Some(rect) = self.snapped(rounded.rect(), 0.0) else { return };
        let own = rounded.radii();
        let radii = [own.top_left, own.top_right, own.bottom_right, own.bottom_left]
            .map(|radius| [(radius * self.scale).max(0.0) as f32; 2]);
        let items = self.collect(paint);
        self.nest(items, Affine::IDENTITY, Some(display::Shape { radii, ..rect }.fitted()));
    }

    /// Draws the items on a layer, and masks the layer with the filled path.
    fn clip_to_path(&mut self, shape: &impl Shape, paint: impl FnOnce(&mut Self)) {
        let fill = |cx: &mut Self| {
            cx.path(Affine::IDENTITY, shape, None, Fill::NonZero, Color::WHITE.into());
        };
        let Some(path) = self.collect(fill).pop() else { return };
        let mut items = self.collect(paint);
        if items.is_empty() {
            return;
        }
        // With room for the anti-aliasing of the path.
        let area = display::Shape::from(path.bounds().inflate(1.0).round_out());
        items.push(ItemGroup::item([boxes::panel_of(area, None), path], None, Join::Keep));
        self.nest(vec![ItemGroup::item(items, None, Join::OVER)], Affine::IDENTITY, Some(area));
    }

    fn collect(&mut self, paint: impl FnOnce(&mut Self)) -> Vec<Item> {
        let start = self.items.len();
        paint(self);
        self.items.split_off(start)
    }

    fn nest(&mut self, items: Vec<Item>, transform: Affine, clip: Option<display::Shape>) {
        if !items.is_empty() {
            self.items.push(Item::Nested(Rc::new(Nested { items: items.into(), transform, clip })));
        }
    }
}
