//! The part of a resolved style that paints a box.

use std::rc::Rc;

use kurbo::{Affine, Rect, Size, Vec2};
use peniko::Color;

use super::limits::MAX_LENGTH;
use super::*;
use crate::style::motion::Timing;

/// All that is painted but not inherited.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Look {
    pub background: Color,
    pub opacity: f32,
    pub z_index: Option<i32>,
    pub pointer_events: bool,
    pub layers: Shared<Layers>,
    pub frame: Shared<Frame>,
    pub rare: Shared<Rare>,
    pub motion: Shared<Timing>,
}

/// Background layers, top first. The other lists repeat to match `paints`, or are empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Layers {
    pub paints: Rc<[Paint]>,
    pub positions: Rc<[[Length; 2]]>,
    pub sizes: Rc<[BackgroundSize]>,
    pub repeats: Rc<[[Repeat; 2]]>,
    pub origins: Rc<[BoxArea]>,
    pub clips: Rc<[BoxArea]>,
}

/// Corners and borders.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub radii: [[Length; 2]; 4],
    pub corners: [CornerShape; 4],
    /// As declared: see [`Frame::device_widths`].
    pub widths: [f32; 4],
    pub styles: [BorderStyle; 4],
    /// `None` is the text colour, and is left only where there is no border.
    pub colors: [Option<Color>; 4],
    pub paint: Option<Rc<Paint>>,
    pub capsule: Option<Capsule>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Rare {
    pub outline_width: f32,
    pub outline_style: BorderStyle,
    pub outline_color: Option<Color>,
    pub outline_offset: f32,
    /// Top first.
    pub shadows: Rc<[ComputedShadow]>,
    pub backdrop_blur: f32,
    pub transforms: Rc<[Transform]>,
    pub origin: [Length; 2],
    pub translate: [Length; 2],
    pub rotate: f32,
    pub scale: [f32; 2],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ComputedShadow {
    pub offset: [f32; 2],
    pub blur: f32,
    pub spread: f32,
    pub color: Color,
    pub inset: bool,
}

impl Look {
    /// The transform in logical pixels, about the top left of the border box. It may be singular.
    #[inline]
    pub fn transform(&self, size: Size) -> Option<Affine> {
        self.rare.is_transformed().then(|| self.product_of_transforms(size))
    }

    #[inline(never)]
    fn product_of_transforms(&self, size: Size) -> Affine {
        let rare = &*self.rare;
        let ([x, y], [scale_x, scale_y]) = (rare.translate, rare.scale);
        let own = [
            Transform::Translate(x, y),
            Transform::Rotate(rare.rotate),
            Transform::Scale(scale_x, scale_y),
        ];
        let origin = Transform::Translate(rare.origin[0], rare.origin[1]).affine(size);
        let steps = own.iter().chain(&*rare.transforms);
        let product = steps.fold(origin, |all, step| all * step.affine(size)) * origin.inverse();
        let in_range = product.as_coeffs().iter().all(|c| c.abs() <= f64::from(MAX_LENGTH));
        if in_range { product } else { Affine::scale(0.0) }
    }

    pub fn is_stacking_context(&self) -> bool {
        self.opacity < 1.0
            || self.z_index.is_some()
            || self.rare.backdrop_blur > 0.0
            || self.rare.is_transformed()
    }

    /// The border box with its shadows and outline, in logical pixels.
    pub fn ink(&self, size: Size) -> Rect {
        let rare = &*self.rare;
        let grown = |by: f32| size.to_rect().inflate(by.max(0.0).into(), by.max(0.0).into());
        let mut ink = match rare.outline_style {
            BorderStyle::None => size.to_rect(),
            _ => grown(rare.outline_offset + rare.outline_width.max(1.0) + 1.0),
        };
        for shadow in rare.shadows.iter().filter(|shadow| !shadow.inset) {
            let reach = shadow.spread + shadow.blur / 2.0 * crate::display::Shadow::REACH;
            let [x, y] = shadow.offset.map(f64::from);
            ink = ink.union(grown(reach) + Vec2::new(x, y));
        }
        ink
    }
}

impl Rare {
    #[inline]
    fn is_transformed(&self) -> bool {
        !self.transforms.is_empty()
            || self.rotate != 0.0
            || self.scale != [1.0; 2]
            || self.translate != [Length::ZERO; 2]
    }
}

impl Layers {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Background> {
        self.paints.iter().enumerate().map(|(index, paint)| {
            let plain = Background::new(paint.clone());
            Background {
                position: cycled(&self.positions, index).unwrap_or(plain.position),
                size: cycled(&self.sizes, index).unwrap_or(plain.size),
                repeat: cycled(&self.repeats, index).unwrap_or(plain.repeat),
                origin: cycled(&self.origins, index).unwrap_or(plain.origin),
                clip: cycled(&self.clips, index).unwrap_or(plain.clip),
                paint: plain.paint,
            }
        })
    }

    /// The background colour is cut as the bottom layer is.
    pub fn color_clip(&self) -> BoxArea {
        cycled(&self.clips, self.paints.len().saturating_sub(1)).unwrap_or_default()
    }
}

/// The item at `index` of a list that repeats for ever, unless it is empty.
pub(crate) fn cycled<T: Clone>(list: &[T], index: usize) -> Option<T> {
    Some(list[index.checked_rem(list.len())?].clone())
}

impl Frame {
    /// The widths of an ordinary border in whole device pixels. A capsule takes up no room.
    pub fn device_widths(&self, scale: f32) -> [f32; 4] {
        std::array::from_fn(|side| match self.capsule {
            Some(_) => 0.0,
            None => line_width(self.widths[side], self.styles[side], scale),
        })
    }
}

/// A line's width rounds down to whole device pixels, but does not vanish.
pub(crate) fn line_width(width: f32, style: BorderStyle, scale: f32) -> f32 {
    // The addend keeps a whole number that arithmetic left a hair short from losing a pixel.
    if style == BorderStyle::None || width <= 0.0 {
        0.0
    } else {
        (width * scale + 1e-3).floor().max(1.0)
    }
}
