//! The arithmetic of shapes, which painting, clipping, hit testing and the renderer share.

use super::{Bounds, CornerShape, Shape};

/// For each corner, the sides that its horizontal and vertical radii are measured from.
const CORNER_SIDES: [[usize; 2]; 4] = [[3, 0], [1, 0], [1, 2], [3, 2]];

/// A corner that lacks either radius is square.
#[inline]
fn squared([x, y]: [f32; 2]) -> [f32; 2] {
    if x > 0.0 && y > 0.0 { [x, y] } else { [0.0; 2] }
}

impl Shape {
    /// Whole pixels that are further than `depths` inside each side, and clear of the corners.
    #[inline]
    pub fn core(&self, depths: [f32; 4]) -> Bounds {
        let (Bounds { x0, y0, x1, y1 }, [a, b, c, d]) = (self.within(depths), self.radii);
        let wide = Bounds::new(x0, y0 + a[1].max(b[1]), x1, y1 - c[1].max(d[1]));
        let tall = Bounds::new(x0 + a[0].max(d[0]), y0, x1 - b[0].max(c[0]), y1);
        let area = |part: Bounds| if part.is_empty() { 0.0 } else { part.area() };
        let Bounds { x0, y0, x1, y1 } = if area(wide) >= area(tall) { wide } else { tall };
        let Bounds { x0, y0, x1, y1 } = Bounds::new(x1, y1, x0, y0).round_out();
        Bounds::new(x1, y1, x0, y0)
    }

    /// Whether `area` is further than `depths` inside each side, and clear of the corners.
    #[inline]
    pub fn covers(&self, depths: [f32; 4], area: Bounds) -> bool {
        let (Bounds { x0, y0, x1, y1 }, [a, b, c, d]) = (self.rect, self.radii);
        let corners = [
            Bounds::new(x0, y0, x0 + a[0], y0 + a[1]),
            Bounds::new(x1 - b[0], y0, x1, y0 + b[1]),
            Bounds::new(x1 - c[0], y1 - c[1], x1, y1),
            Bounds::new(x0, y1 - d[1], x0 + d[0], y1),
        ];
        self.within(depths).holds(area) && !corners.iter().any(|corner| corner.overlaps(area))
    }

    #[inline]
    fn within(&self, [top, right, bottom, left]: [f32; 4]) -> Bounds {
        let Bounds { x0, y0, x1, y1 } = self.rect;
        Bounds::new(x0 + left, y0 + top, x1 - right, y1 - bottom)
    }

    /// Whether a point is inside a shape. Its top and left edges are, and the other two are not.
    pub(crate) fn contains(&self, x: f32, y: f32) -> bool {
        let Bounds { x0, y0, x1, y1 } = self.rect;
        let depths = [y - y0, x1 - x, y1 - y, x - x0];
        let inside_corner = |corner: usize| {
            // From the centre of the corner's ellipse outwards, in radii.
            let [u, v] = [0, 1].map(|axis| {
                1.0 - depths[CORNER_SIDES[corner][axis]]
                    / self.radii[corner][axis].max(f32::MIN_POSITIVE)
            });
            let power = match self.corners[corner] {
                CornerShape::Round => 2,
                CornerShape::Squircle => 4,
                CornerShape::Bevel => 1,
            };
            self.radii[corner][0] == 0.0
                || u <= 0.0
                || v <= 0.0
                || u.powi(power) + v.powi(power) <= 1.0
        };
        (x0..x1).contains(&x) && (y0..y1).contains(&y) && (0..4).all(inside_corner)
    }

    /// CSS's overlap rule: all radii shrink by one factor, until each side has room for its two.
    pub(crate) fn fitted(mut self) -> Self {
        let [a, b, c, d] = self.radii.map(|radii| radii.map(|radius| radius.max(0.0)));
        let needs = [(a[0] + b[0]).max(c[0] + d[0]), (a[1] + d[1]).max(b[1] + c[1])];
        let room = [self.rect.width(), self.rect.height()];
        let ratio =
            |axis: usize| if needs[axis] > room[axis] { room[axis] / needs[axis] } else { 1.0 };
        let factor = ratio(0).min(ratio(1));
        self.radii = [a, b, c, d].map(|radii| squared(radii.map(|radius| radius * factor)));
        self
    }

    /// Moves each side inwards. The radii shrink by as much, and a bevel moves in as far as its sides
    /// do. As in CSS, the curves may then be too large for their sides.
    #[inline]
    pub fn inset(&self, by: [f32; 4]) -> Self {
        let Bounds { x0, y0, x1, y1 } = self.rect;
        let (x0, y0) = (x0 + by[3], y0 + by[0]);
        let rect = Bounds::new(x0, y0, (x1 - by[1]).max(x0), (y1 - by[2]).max(y0));
        let radii = std::array::from_fn(|corner| {
            let bevel = self.corners[corner] == CornerShape::Bevel;
            let share = if bevel { 2.0 - std::f32::consts::SQRT_2 } else { 1.0 };
            let taken = CORNER_SIDES[corner].map(|side| share * by[side]);
            squared([0, 1].map(|axis| self.radii[corner][axis] - taken[axis]))
        });
        Self { rect, radii, ..*self }
    }

    /// Moves every side outwards. Square corners stay so, and the others' radii are given by
    /// `grow(radius, by, coverage)`, where the coverage is 1 for a corner that reaches both midpoints.
    pub(crate) fn outset(&self, by: f32, grow: fn(f32, f32, f32) -> f32) -> Self {
        if by <= 0.0 {
            return self.inset([-by; 4]).fitted();
        }
        let radii = self.radii.map(|[x, y]| {
            let coverage = 2.0 * (x / self.rect.width()).min(y / self.rect.height());
            [x, y]
                .map(|radius| if radius > 0.0 { grow(radius, by, coverage.min(1.0)) } else { 0.0 })
        });
        Self { rect: self.rect.inflate(by), radii, ..*self }.fitted()
    }

    /// The shape of a shadow. As in CSS, a corner much smaller than the spread stays nearly sharp.
    pub(crate) fn spread(&self, by: f32) -> Self {
        self.outset(by, |radius, by, coverage| {
            let sharpness = (1.0 - radius / by).max(0.0).powi(3) * (1.0 - coverage.powi(3));
            radius + by * (1.0 - sharpness)
        })
    }
}
