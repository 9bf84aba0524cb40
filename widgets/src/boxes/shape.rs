//! The outlines of a box: its border edge, and the curves inside and outside that.

use crate::display::{Bounds, CornerShape, Shape};
use crate::style::{Computed, Frame};

/// For each corner, the sides that its horizontal and vertical radii are measured from.
const CORNER_SIDES: [[usize; 2]; 4] = [[3, 0], [1, 0], [1, 2], [3, 2]];

pub(crate) fn border_shape(style: &Computed, [width, height]: [f32; 2], scale: f32) -> Shape {
    let (frame, rect) = (&*style.look.frame, Bounds::sized(width, height));
    fitted(match frame.capsule {
        Some(capsule) => {
            Shape { radii: [[capsule.radius * width / 2.0, height / 2.0]; 4], ..rect.into() }
        }
        None => {
            let radii = frame.radii.map(|[x, y]| [x.device(width, scale), y.device(height, scale)]);
            Shape { rect, radii, corners: frame.corners }
        }
    })
}

/// The border's inner edge, which overflow is cut to.
pub(crate) fn padding_shape(style: &Computed, size: [f32; 2], scale: f32) -> Shape {
    inset(&border_shape(style, size, scale), border_widths(&style.look.frame, size, scale))
}

pub(super) fn border_widths(frame: &Frame, [width, height]: [f32; 2], scale: f32) -> [f32; 4] {
    match frame.capsule {
        Some(capsule) => {
            let [x, y] = [capsule.radius * width, height].map(|side| capsule.width * side / 2.0);
            [y, x, y, x]
        }
        None => frame.device_widths(scale),
    }
}

/// Whether a point is inside a shape. Its top and left edges are, and the other two are not.
pub(crate) fn contains(shape: &Shape, x: f32, y: f32) -> bool {
    let Bounds { x0, y0, x1, y1 } = shape.rect;
    let depths = [y - y0, x1 - x, y1 - y, x - x0];
    let inside_corner = |corner: usize| {
        // From the centre of the corner's ellipse outwards, in radii.
        let [u, v] = [0, 1].map(|axis| {
            1.0 - depths[CORNER_SIDES[corner][axis]]
                / shape.radii[corner][axis].max(f32::MIN_POSITIVE)
        });
        let power = match shape.corners[corner] {
            CornerShape::Round => 2,
            CornerShape::Squircle => 4,
            CornerShape::Bevel => 1,
        };
        shape.radii[corner][0] == 0.0
            || u <= 0.0
            || v <= 0.0
            || u.powi(power) + v.powi(power) <= 1.0
    };
    (x0..x1).contains(&x) && (y0..y1).contains(&y) && (0..4).all(inside_corner)
}

/// CSS's overlap rule: all radii shrink by one factor, until each side has room for its two.
fn fitted(mut shape: Shape) -> Shape {
    let squared = |[x, y]: [f32; 2]| if x > 0.0 && y > 0.0 { [x, y] } else { [0.0; 2] };
    let [a, b, c, d] = shape.radii.map(|radii| radii.map(|radius| radius.max(0.0)));
    let needs = [(a[0] + b[0]).max(c[0] + d[0]), (a[1] + d[1]).max(b[1] + c[1])];
    let room = [shape.rect.width(), shape.rect.height()];
    let ratio = |axis: usize| if needs[axis] > room[axis] { room[axis] / needs[axis] } else { 1.0 };
    let factor = ratio(0).min(ratio(1));
    shape.radii = [a, b, c, d].map(|radii| squared(radii.map(|radius| radius * factor)));
    shape
}

/// Moves each side inwards. The radii shrink by as much.
pub(super) fn inset(shape: &Shape, by: [f32; 4]) -> Shape {
    let Bounds { x0, y0, x1, y1 } = shape.rect;
    let (x0, y0) = (x0 + by[3], y0 + by[0]);
    let rect = Bounds::new(x0, y0, (x1 - by[1]).max(x0), (y1 - by[2]).max(y0));
    let radii = std::array::from_fn(|corner| {
        [0, 1].map(|axis| shape.radii[corner][axis] - by[CORNER_SIDES[corner][axis]])
    });
    fitted(Shape { rect, radii, ..*shape })
}

/// Moves every side outwards. Square corners stay so, and the others' radii are given by
/// `grow(radius, by, coverage)`, where the coverage is 1 for a corner that reaches both midpoints.
pub(super) fn outset(shape: &Shape, by: f32, grow: fn(f32, f32, f32) -> f32) -> Shape {
    if by <= 0.0 {
        return inset(shape, [-by; 4]);
    }
    let radii = shape.radii.map(|[x, y]| {
        let coverage = 2.0 * (x / shape.rect.width()).min(y / shape.rect.height());
        [x, y].map(|radius| if radius > 0.0 { grow(radius, by, coverage.min(1.0)) } else { 0.0 })
    });
    fitted(Shape { rect: shape.rect.inflate(by), radii, ..*shape })
}

/// The shape of a shadow. As in CSS, a corner much smaller than the spread stays nearly sharp.
pub(super) fn spread(shape: &Shape, by: f32) -> Shape {
    outset(shape, by, |radius, by, coverage| {
        let sharpness = (1.0 - radius / by).max(0.0).powi(3) * (1.0 - coverage.powi(3));
        radius + by * (1.0 - sharpness)
    })
}
