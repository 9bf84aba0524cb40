//! Which fills vello can draw exactly. The answer depends on the display list alone.

use std::hash::Hasher;

use kurbo::{Affine, Point, Rect};

use super::bake::SHALLOW;
use super::fill_analysis::{Edges, Ramp, scale_of};
use super::placement::Placement;
use super::quad::sides;
use crate::display::{Geometry, Gradient, Layer, Paint, Panel};

/// A fill that vello can draw exactly.
pub(super) struct Bakeable {
    /// The fill's local coordinates start at the panel's top left.
    pub placement: Placement,
    pub key: u64,
    /// Whether vello draws the panel's outline too, which needs a single paint and no border.
    pub outlined: bool,
}

impl Bakeable {
    /// `None` unless vello can draw the fill exactly. A fill with no gradient counts only if
    /// `solids` is set.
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
        // A rotating gradient would have to be baked again in every frame.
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
