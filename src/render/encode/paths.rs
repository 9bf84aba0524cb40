//! Paths. Large ones that lie over one another, as the series of a chart do, share one bake.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::mem::discriminant;
use std::rc::{Rc, Weak};

use kurbo::{Point, Rect};
use peniko::Brush;
use peniko::color::ColorSpaceTag;

use super::Encoder;
use super::baked::Subject;
use crate::display::{Bounds, Item, Path};
use crate::render::bake::{self, CALL_PATHS, Content, Drawing, SHALLOW};
use crate::render::placement::{BakeKey, Placement};
use crate::render::quad::Colors;

/// A path of up to this many elements is keyed by content, so equal icons share a bake. A longer
/// path is keyed by its address.
const MAX_HASHED_ELEMENTS: usize = 256;
/// A path with a smaller area starts no stack: it takes little atlas space, and alone it can share
/// a bake with equal paths.
const MIN_STACKED_AREA: f64 = 128.0 * 128.0;
/// These limits keep each tile of a stack within one call to the compute pipeline.
const MAX_COMPUTED_ELEMENTS: usize = 16_000;
const MAX_COMPUTED_DEPTH: f64 = 64.0;
const DEEP_TILE: u32 = 1024;

fn paths(items: &[Item]) -> impl Iterator<Item = &Rc<Path>> + Clone {
    items.iter().map_while(|item| if let Item::Path(path) = item { Some(path) } else { None })
}

/// How many of the leading paths make a *stack*, which is baked as one picture.
///
/// A stack never takes more room than its paths would apart. Paths join it only once they would
/// take a quarter of that room, so a cursor that moves over a chart is still baked alone.
fn stack_height(items: &[Item], compute: bool) -> usize {
    let (mut height, mut all, mut elements) = (1, Bounds::NOTHING, 0);
    // The areas of all paths so far, and of those that have yet to join.
    let (mut apart, mut waiting) = (0.0, 0.0);
    for (count, path) in (1..).zip(paths(items)) {
        all = all.union(path.bounds);
        let [own, together] = [path.bounds, all].map(|bounds| Rect::from(bounds).area());
        (apart, waiting) = (apart + own, waiting + own);
        elements += path.path.elements().len();
        let fits_a_call = count <= CALL_PATHS
            && elements <= MAX_COMPUTED_ELEMENTS
            && apart <= MAX_COMPUTED_DEPTH * together;
        if !(MIN_STACKED_AREA..=apart).contains(&together) || (compute && !fits_a_call) {
            break;
        }
        if 4.0 * waiting >= together {
            (height, waiting) = (count, 0.0);
        }
    }
    height
}

/// Hashes all that affects the look of `path` into `key`. Anything hashed by address must be
/// pinned.
fn describe(path: &Rc<Path>, key: &mut BakeKey) {
    key.0.write_usize(path.path.elements().len());
    match path.path.elements() {
        short if short.len() <= MAX_HASHED_ELEMENTS => {
            for &element in short {
                discriminant(&element).hash(&mut key.0);
                bake::points(element).for_each(|Point { x, y }| key.doubles(&[x, y]));
            }
        }
        _ => key.0.write_usize(Rc::as_ptr(&path.path).addr()),
    }
    key.doubles(&path.transform.as_coeffs());
    key.0.write_u8(path.rule as u8);
    if let Some(stroke) = &path.stroke {
        key.doubles(&[stroke.width, stroke.miter_limit, stroke.dash_offset]);
        key.doubles(&stroke.dash_pattern);
        key.0.write(&[stroke.join as u8, stroke.start_cap as u8, stroke.end_cap as u8]);
    }
    match &path.brush {
        Brush::Solid(color) => key.floats(&color.components),
        _ => key.0.write_usize(Rc::as_ptr(path).addr()),
    }
}

fn pins(path: &Rc<Path>) -> [Weak<dyn Any>; 2] {
    [Rc::downgrade(path) as _, Rc::downgrade(&path.path) as _]
}

/// The compute pipeline mixes colours only in sRGB, and drops images when its atlas is full.
fn can_compute(path: &Rc<Path>) -> bool {
    match &path.brush {
        Brush::Solid(_) => true,
        Brush::Gradient(gradient) => gradient.interpolation_cs == ColorSpaceTag::Srgb,
        Brush::Image(_) => false,
    }
}

impl Encoder<'_, '_> {
    /// Encodes the path that `items` start with, and any that stack on it. Returns their number.
    #[inline(never)]
    pub(super) fn leading_paths(&mut self, items: &[Item]) -> usize {
        let (transform, compute, gpu) = (self.site.transform, self.cx.compute, self.cx.gpu);
        let height = stack_height(items, compute);
        let stack = paths(&items[..height]).filter(|path| {
            (transform * path.transform).is_finite() && path.brush_transform.is_finite()
        });
        let Some(bounds) = stack.clone().map(|path| path.bounds).reduce(Bounds::union) else {
            return height;
        };
        if self.reach(bounds).is_empty() {
            return height;
        }
        let placement = Placement::new(bounds.into(), transform);
        let max_tile = if height > SHALLOW { DEEP_TILE } else { Subject::MAX_TILE };
        let mut key = placement.key();
        key.0.write_u32(max_tile);
        stack.clone().for_each(|path| describe(path, &mut key));

        let subject = Subject { placement, key: key.0.finish(), max_tile };
        let quad = self.edgeless_quad(self.site.visible, Colors::WHITE);
        let mut prepared = None;
        self.tiles(subject, quad, None, |transform, size| {
            let (tamed, pins): &mut (Vec<_>, Rc<[_]>) = prepared.get_or_insert_with(|| {
                let tamed = stack.clone().map(|path| bake::tame(path, transform));
                (tamed.collect(), stack.clone().flat_map(pins).collect())
            });
            let tile = Bounds::sized(size[0] as f32, size[1] as f32).inflate(1.0);
            let shows = |path: &&Rc<Path>| path.bounds.transform(transform).overlaps(tile);
            let paths: Vec<_> = tamed.iter().filter(shows).cloned().collect();
            let compute = compute && paths.iter().all(can_compute);
            (Content::of(Drawing { paths, transform }, size, compute, gpu), Some(pins.clone()))
        });
        height
    }
}
