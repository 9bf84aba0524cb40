//! Paints the box of a span, which its lines may have cut into pieces.

use std::rc::Rc;

use kurbo::Affine;

use super::paint_box;
use crate::display::{Bounds, Item, Layer, Nested, Shape};
use crate::style::Computed;

/// One piece of a box, in device pixels. Each pair is for the left and the right.
pub(crate) struct Slice {
    pub rect: Bounds,
    /// Whether the box ends at that side.
    pub is_closed: [bool; 2],
    /// How far the uncut box reaches past that side.
    pub beyond: [f32; 2],
}

/// Paints each piece as its part of one long box, so that a gradient runs on from line to line.
pub(crate) fn paint_fragments(
    style: &Computed,
    slices: &[Slice],
    scale: f32,
    padding: [f32; 4],
    out: &mut Vec<Item>,
) {
    for (nth, slice) in slices.iter().enumerate().filter(|(_, own)| !own.rect.is_empty()) {
        let size = [slice.rect.width() + slice.beyond[0] + slice.beyond[1], slice.rect.height()];
        let mut items = Vec::new();
        paint_box(style, size, scale, padding, &mut items);
        // A draw has at most one backdrop.
        items.retain(|item| nth == 0 || !matches!(item, Item::Backdrop(_)));
        out.extend(items.into_iter().map(|item| slice.cut(item)));
    }
}

impl Slice {
    /// Cuts an item of the whole box down to this piece, and moves it there.
    fn cut(&self, mut item: Item) -> Item {
        let (x, y) = (self.rect.x0 - self.beyond[0], self.rect.y0);
        let open = |[top, right, bottom, left]: [f32; 4]| {
            let [left, right] = [(left, 0), (right, 1)]
                .map(|(width, side)| if self.is_closed[side] { width } else { 0.0 });
            [top, right, bottom, left]
        };
        match &mut item {
            Item::Panel(panel) => {
                panel.shape = self.cut_shape(panel.shape);
                panel.border.widths = open(panel.border.widths);
                let moved = |layer: &Layer| Layer {
                    tile: layer.tile.translate(x, y),
                    inset: open(layer.inset),
                    ..layer.clone()
                };
                panel.layers = panel.layers.as_ref().map(|all| all.iter().map(moved).collect());
            }
            Item::Shadow(shadow) => {
                (shadow.shape, shadow.panel) =
                    (self.cut_shape(shadow.shape), self.cut_shape(shadow.panel));
            }
            Item::Backdrop(backdrop) => backdrop.shape = self.cut_shape(backdrop.shape),
            _ => {
                let transform = Affine::translate((f64::from(x), f64::from(y)));
                let clip = Some(self.rect.translate(-x, -y).into());
                return Item::Nested(Rc::new(Nested { items: Rc::from([item]), transform, clip }));
            }
        }
        item
    }

    fn cut_shape(&self, mut shape: Shape) -> Shape {
        let [left, right] = self.beyond;
        let rect = Bounds { x1: shape.rect.x1 - left - right, ..shape.rect };
        shape.rect = rect.translate(self.rect.x0, self.rect.y0);
        for (corner, side) in [0, 1, 1, 0].into_iter().enumerate() {
            if !self.is_closed[side] {
                shape.radii[corner] = [0.0; 2];
            }
        }
        shape.fitted()
    }
}
