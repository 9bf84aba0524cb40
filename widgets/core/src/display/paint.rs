use std::rc::Rc;

use peniko::Color;

use super::{Image, Shader, Turning};

/// A colour for each point of a tile, whose top left is the origin.
#[derive(Clone, Debug, PartialEq)]
pub enum Paint {
    Solid(Color),
    Gradient(Gradient),
    /// Stretched over the tile.
    Image(Image),
    Shader(Shader),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Gradient {
    pub geometry: Geometry,
    /// At least two, in order, from offset 0 to offset 1. Equal offsets make a hard stop. Hints
    /// and other colour spaces are already flattened, so neighbours mix in premultiplied sRGB.
    pub stops: Rc<[Stop]>,
    /// Whether the stops repeat outside `0..=1`. Otherwise the end colours continue.
    pub repeating: bool,
    /// The rotation that the display list applies to `geometry` over time.
    pub turning: Option<Rc<Turning>>,
}

impl Gradient {
    pub(crate) fn translate(&mut self, by: [f32; 2]) {
        let moved = |point: &mut [f32; 2]| *point = [point[0] + by[0], point[1] + by[1]];
        match &mut self.geometry {
            Geometry::Linear { start, end } => [start, end].into_iter().for_each(moved),
            Geometry::Radial { center, .. } | Geometry::Conic { center, .. } => moved(center),
        }
        if let Some(turning) = &mut self.turning {
            Rc::make_mut(turning).line.iter_mut().for_each(|line| moved(&mut line.center));
        }
    }
}

/// Maps a point `p` to the offset `t`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Geometry {
    /// `t = dot(p - start, end - start) / |end - start|²`, where the two differ.
    Linear { start: [f32; 2], end: [f32; 2] },
    /// With `r = length((p - center) / radii)`, `t` runs from 0 to 1 as `r` crosses `span`.
    Radial { center: [f32; 2], radii: [f32; 2], span: [f32; 2] },
    /// With `a = fract(turns clockwise from straight up - from)`, likewise as `a` crosses `span`.
    Conic { center: [f32; 2], from: f32, span: [f32; 2] },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    pub offset: f32,
    /// Premultiplied red, green, blue and alpha.
    pub color: [f32; 4],
}
