//! The clip path and the mask of a panel.

use std::rc::Rc;

use kurbo::{Affine, BezPath, Point, Shape as _};
use peniko::{Color, Fill};

use super::background::{lay_alone, panel_of};
use super::shape::{border_shape, border_widths};
use crate::display::{Bounds, Filter, Item, ItemGroup, Join, Path, Shape};
use crate::style::{BoxArea, CLOSEST, ClipData, ClipKind, Computed, FARTHEST, Length};
use crate::style::{MaskComposite, MaskMode};

/// A clip path in device pixels.
pub(crate) enum Cut {
    /// A rounded box, which the fragment pass can clip to without a layer.
    Shape(Shape),
    Path(Rc<Path>),
}

impl Cut {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Shape(shape) => shape.rect,
            Self::Path(path) => path.bounds,
        }
    }

    pub fn contains(&self, x: f32, y: f32) -> bool {
        match self {
            Self::Shape(shape) => shape.contains(x, y),
            Self::Path(path) => {
                let point = path.transform.inverse() * Point::new(x.into(), y.into());
                // Filling closes each subpath implicitly, so the hit test must close them too.
                let mut closed = BezPath::new();
                for part in path.path.subpaths() {
                    closed.extend(part.iter().copied().chain([kurbo::PathEl::ClosePath]));
                }
                let turns = closed.winding(point);
                if path.rule == Fill::EvenOdd { turns % 2 != 0 } else { turns != 0 }
            }
        }
    }
}

pub(crate) fn clip_outline(
    style: &Computed,
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
) -> Option<Cut> {
    let ClipData { kind, lengths, is_even_odd, area } =
        &*style.look.effects.filtering.clip_path.as_ref()?.0;
    let border = border_widths(&style.look.border, size, scale);
    let area = border_shape(style, size, scale).inset(match area {
        BoxArea::Padding => border,
        BoxArea::Content => std::array::from_fn(|side| border[side] + padding[side]),
        BoxArea::Border | BoxArea::Text => [0.0; 4],
    });
    let (corner, room) = ([area.rect.x0, area.rect.y0], [area.rect.width(), area.rect.height()]);
    let along = |axis: usize, length: Length| length.device(room[axis], scale);
    let round = |radii: [f32; 2]| {
        let ([x, y], [rx, ry]) =
            ([0, 1].map(|axis| corner[axis] + along(axis, lengths[axis])), radii);
        let rect = Bounds::new(x - rx, y - ry, x + rx, y + ry);
        Cut::Shape(Shape { radii: [radii; 4], ..rect.into() }.fitted())
    };
    let radius = |length: Length, axes: &[usize], whole: f32| {
        let ends = axes.iter().flat_map(|&axis| {
            [0.0, room[axis]].map(|end| (along(axis, lengths[axis]) - end).abs())
        });
        match length {
            CLOSEST => ends.fold(f32::MAX, f32::min),
            FARTHEST => ends.fold(0.0, f32::max),
            _ => length.device(whole, scale).max(0.0),
        }
    };
    let filled = |path: Rc<BezPath>, scale: f32| {
        let corner = (f64::from(corner[0]), f64::from(corner[1]));
        let transform = Affine::scale(scale.into()).then_translate(corner.into());
        let bounds = Bounds::from(transform.transform_rect_bbox(path.control_box()));
        let bounds = bounds.intersect(Bounds::sized(0.0, 0.0).inflate(1e9));
        let rule = if *is_even_odd { Fill::EvenOdd } else { Fill::NonZero };
        Cut::Path(Rc::new(Path {
            transform,
            rule,
            ..Path::filled(path, Color::WHITE.into(), bounds)
        }))
    };
    Some(match kind {
        ClipKind::Area => Cut::Shape(area.fitted()),
        ClipKind::Inset => {
            let rect = Shape::from(area.rect)
                .inset([0, 1, 2, 3].map(|side| along(1 - side % 2, lengths[side])))
                .rect;
            let radii =
                [0, 1, 2, 3].map(|at| [along(0, lengths[4 + at]), along(1, lengths[8 + at])]);
            Cut::Shape(Shape { radii, ..rect.into() }.fitted())
        }
        ClipKind::Circle => round(
            [radius(lengths[2], &[0, 1], room[0].hypot(room[1]) / std::f32::consts::SQRT_2); 2],
        ),
        ClipKind::Ellipse => {
            round([0, 1].map(|axis| radius(lengths[2 + axis], &[axis], room[axis])))
        }
        ClipKind::Polygon => {
            let mut path = BezPath::new();
            for &[x, y] in lengths.as_chunks().0 {
                let point = Point::new(along(0, x).into(), along(1, y).into());
                if path.elements().is_empty() { path.move_to(point) } else { path.line_to(point) }
            }
            filled(Rc::new(path), 1.0)
        }
        ClipKind::Path(path) => filled(path.clone(), scale),
    })
}

/// The items that apply the clip path and mask to what is already drawn, which lies in `area`.
pub(crate) fn cutters(
    style: &Computed,
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
    area: Bounds,
) -> impl Iterator<Item = Item> {
    // This empty panel extends the draw's bounds over the whole area that it must clip.
    let reach = move || panel_of(area.into(), None);
    let path = match clip_outline(style, size, scale, padding) {
        Some(Cut::Path(path)) => {
            Some(ItemGroup::item([reach(), Item::Path(path)], None, Join::Keep))
        }
        _ => None,
    };
    let (look, shape) = (&*style.look, border_shape(style, size, scale));
    let layers =
        look.effects.masks.iter().rev().enumerate().map(|(index, (layer, composite, mode))| {
            let panel = panel_of(shape, lay_alone(look, &layer, size, scale, padding));
            let by_luminance =
                Filter::Colors([[0.0; 4], [0.0; 4], [0.0; 4], [0.2125, 0.7154, 0.0721, 0.0]]);
            let join = match composite {
                _ if index == 0 => Join::OVER,
                MaskComposite::Add => Join::OVER,
                MaskComposite::Subtract => Join::Outside,
                MaskComposite::Intersect => Join::Keep,
                MaskComposite::Exclude => Join::Either,
                MaskComposite::Erase => Join::Erase,
            };
            match (join, mode) {
                (Join::OVER, MaskMode::Alpha) => panel,
                _ => ItemGroup::item(
                    [panel],
                    (mode == MaskMode::Luminance).then_some(by_luminance),
                    join,
                ),
            }
        });
    let mask = look
        .effects
        .masks
        .are_any()
        .then(|| ItemGroup::item([reach()].into_iter().chain(layers), None, Join::Keep));
    path.into_iter().chain(mask)
}
