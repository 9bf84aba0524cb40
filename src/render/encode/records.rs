//! Writes the records that the shaders read. Each layout is given beside its reader.

use kurbo::Affine;

use crate::display::{
    BorderSides, Bounds, CornerShape, Geometry, Gradient, Layer, LineStyle, Paint, Shape,
};
use crate::render::fill_analysis::Edges;
use crate::render::pixels::nearest;
use crate::render::quad::{Flags, rgba8, sides};
use crate::render::table;

const SOLID: u32 = 0;
const LINEAR: u32 = 1;
const RADIAL: u32 = 2;
const CONIC: u32 = 3;
const BOUND: u32 = 4;

const INSET: u32 = 1;
const REPEATING: u32 = 1 << 1;
const ANIMATED: u32 = 1 << 2;
/// The layer paints the border.
pub(super) const BORDER: u32 = 1 << 3;
/// The image's texture gives linear light.
pub(super) const DECODED: u32 = 1 << 4;

/// The constants that are declared in the WGSL source, by name.
pub(in crate::render) const NAMED: [(&str, u32); 14] = [
    ("TABLE_WIDTH", table::WIDTH),
    ("LAYER_SOLID", SOLID),
    ("LAYER_LINEAR", LINEAR),
    ("LAYER_RADIAL", RADIAL),
    ("LAYER_CONIC", CONIC),
    ("LAYER_BOUND", BOUND),
    ("LAYER_INSET", INSET),
    ("LAYER_REPEATING", REPEATING),
    ("LAYER_ANIMATED", ANIMATED),
    ("LAYER_BORDER", BORDER),
    ("LAYER_DECODED", DECODED),
    ("LINE_SOLID", LineStyle::Solid as u32),
    ("LINE_DOUBLE", LineStyle::Double as u32),
    ("LINE_DOTTED", LineStyle::Dotted as u32),
];

/// A box with circular corners and an even border.
#[derive(Clone, Copy)]
pub(super) struct PlainBox {
    pub rect: Bounds,
    /// In sixteenths of a pixel, as is `border`.
    pub radii: [u16; 4],
    pub border: u16,
}

impl PlainBox {
    /// The second of its two texels. Its quads are drawn as if they had `flags` too.
    #[inline(always)]
    pub fn sizes(&self, flags: Flags) -> [u32; 4] {
        let [low, high] = bytemuck::cast(self.radii);
        [low, high, self.border.into(), flags.0]
    }
}

#[derive(Default)]
pub(in crate::render) struct Records(pub Vec<[u32; 4]>);

impl Records {
    #[inline]
    pub(super) fn next(&self) -> u32 {
        self.0.len() as u32
    }

    #[inline]
    fn floats(&mut self, values: [f32; 4]) {
        self.0.push(bytemuck::cast(values));
    }

    /// Writes a box, and returns its offset.
    #[inline(always)]
    pub(super) fn plain_box(&mut self, shape: PlainBox, flags: Flags) -> u32 {
        let at = self.next();
        self.0.extend([bytemuck::cast(sides(shape.rect)), shape.sizes(flags)]);
        at
    }

    /// Writes a `Spot` record, which maps pixels back through `transform`. Returns its
    /// offset.
    pub(super) fn spot(&mut self, transform: Affine) -> u32 {
        let at = self.next();
        let ([a, b, c, d, ..], [.., x, y]) =
            (transform.inverse().as_coeffs(), transform.as_coeffs());
        self.floats([a as f32, b as f32, c as f32, d as f32]);
        self.floats([x as f32, y as f32, 0.0, 0.0]);
        at
    }

    pub(super) fn set_extra(&mut self, spot: u32, extra: [u32; 2]) {
        self.0[spot as usize + 1][2..].copy_from_slice(&extra);
    }

    pub(super) fn shape(&mut self, shape: &Shape) {
        self.floats(sides(shape.rect));
        for (axis, marked) in [CornerShape::Squircle, CornerShape::Bevel].into_iter().enumerate() {
            let sign = |corner: usize| if shape.corners[corner] == marked { -1.0 } else { 1.0 };
            self.floats(std::array::from_fn(|corner| sign(corner) * shape.radii[corner][axis]));
        }
    }

    /// Starts a panel. Its sides and layers follow, and then [`Records::end_panel`].
    pub(super) fn panel_head(&mut self, transform: Affine, shape: &Shape, widths: [f32; 4]) -> u32 {
        let at = self.spot(transform);
        self.shape(shape);
        self.shape(&shape.inset(widths));
        at
    }

    pub(super) fn end_panel(&mut self, head: u32, bound_layer: Option<u32>) {
        self.set_extra(head, [self.next() - head, bound_layer.map_or(0, |at| at - head)]);
    }

    pub(super) fn sides(&mut self, widths: [f32; 4], sides: &BorderSides) {
        self.floats(widths);
        self.0.push(sides.colors.map(|color| u32::from_le_bytes(rgba8(color))));
        self.0.push(sides.styles.map(|style| style as u32));
    }

    pub(super) fn layer(
        &mut self,
        layer: &Layer,
        shape: &Shape,
        edges: Edges,
        mut options: u32,
    ) -> u32 {
        let at = self.next();
        let (kind, geometry, span) = match &layer.paint {
            Paint::Gradient(gradient) => measure(gradient.geometry),
            Paint::Solid(_) => (SOLID, [0.0; 4], [0.0; 2]),
            Paint::Image(_) | Paint::Shader(_) => (BOUND, [0.0; 4], [0.0; 2]),
        };
        let period =
            |axis: usize| if edges.tiled[axis] { layer.period[axis].unwrap_or(0.0) } else { -1.0 };
        self.0.push([0; 4]);
        self.floats([layer.tile.x0, layer.tile.y0, layer.tile.width(), layer.tile.height()]);
        self.floats([period(0), period(1), span[0], span[1]]);
        self.floats(geometry);
        if edges.inset {
            options |= INSET;
            self.shape(&shape.inset(layer.inset));
        }
        let mut color = [0; 4];
        match &layer.paint {
            Paint::Solid(solid) => color = rgba8(*solid),
            Paint::Gradient(gradient) => {
                options |= if gradient.repeating { REPEATING } else { 0 };
                self.0.extend(stops(gradient));
            }
            Paint::Shader(shader) => {
                options |= if shader.is_animated() { ANIMATED } else { 0 };
                self.0.extend(bytemuck::cast_slice::<_, [u32; 4]>(shader.uniform_values()));
            }
            Paint::Image(_) => {}
        }
        self.0[at as usize] = [kind, options, self.next() - at, u32::from_le_bytes(color)];
        at
    }
}

/// The texels before the stops of a gradient whose tile starts at `origin`, from the top left of
/// the box that it follows.
#[inline(always)]
pub(super) fn smooth_head(gradient: &Gradient, origin: [f32; 2]) -> [[u32; 4]; 2] {
    let (kind, [x, y, a, b], span) = measure(gradient.geometry);
    [
        bytemuck::cast([x + origin[0], y + origin[1], a, b]),
        [span[0].to_bits(), span[1].to_bits(), gradient.stops.len() as u32, kind],
    ]
}

#[inline(always)]
pub(super) fn stops(gradient: &Gradient) -> impl Iterator<Item = [u32; 4]> {
    gradient.stops.iter().map(|stop| {
        let levels = nearest(stop.color.map(|c| 65535.0 * c), u16::MAX);
        let [low, high] = bytemuck::cast(levels);
        [stop.offset.to_bits(), low, high, 0]
    })
}

/// A gradient's kind, geometry and span, as `measure` and `gradient_color` take them.
#[inline(always)]
fn measure(geometry: Geometry) -> (u32, [f32; 4], [f32; 2]) {
    let per = |length: f32| 1.0 / length.max(1e-9);
    let stretch = |[from, to]: [f32; 2]| [from, per(to - from)];
    match geometry {
        Geometry::Linear { start: [x, y], end } => {
            let (dx, dy) = (end[0] - x, end[1] - y);
            let scale = 1.0 / (dx * dx + dy * dy).max(1e-18);
            (LINEAR, [x, y, dx * scale, dy * scale], [0.0, 1.0])
        }
        Geometry::Radial { center: [x, y], radii, span } => {
            (RADIAL, [x, y, per(radii[0]), per(radii[1])], stretch(span))
        }
        Geometry::Conic { center: [x, y], from, span } => {
            (CONIC, [x, y, from.fract(), 0.0], stretch(span))
        }
    }
}
