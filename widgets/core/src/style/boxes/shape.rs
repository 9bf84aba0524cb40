//! The outlines of a box: the outer and inner edges of its border.

use crate::display::{Bounds, Shape};
use crate::style::{Borders, Computed, Length};

pub(crate) fn border_shape(style: &Computed, [width, height]: [f32; 2], scale: f32) -> Shape {
    let (borders, rect) = (&*style.look.border, Bounds::sized(width, height));
    let shape = match borders.capsule {
        Some(capsule) => {
            Shape { radii: [[capsule.radius * width / 2.0, height / 2.0]; 4], ..rect.into() }
        }
        None => {
            let device = |[x, y]: [Length; 2]| [x.device(width, scale), y.device(height, scale)];
            let [a, b, c, d] = &borders.radii;
            let radii = [device(*a), device(*b), device(*c), device(*d)];
            Shape { rect, radii, corners: borders.corners }
        }
    };
    shape.fitted()
}

/// The border's inner edge, which overflow is cut to.
pub(crate) fn padding_shape(style: &Computed, size: [f32; 2], scale: f32) -> Shape {
    border_shape(style, size, scale).inset(border_widths(&style.look.border, size, scale)).fitted()
}

pub(super) fn border_widths(borders: &Borders, [width, height]: [f32; 2], scale: f32) -> [f32; 4] {
    match borders.capsule {
        Some(capsule) => {
            let [x, y] = [capsule.radius * width, height].map(|side| capsule.width * side / 2.0);
            [y, x, y, x]
        }
        None => borders.device_widths(scale),
    }
}

/// The edge of the content box. `padding` is in device pixels.
pub(crate) fn content_shape(
    style: &Computed,
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
) -> Shape {
    padding_shape(style, size, scale).inset(padding.map(f32::round)).fitted()
}
