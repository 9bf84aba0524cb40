//! Font requests, resolved once and shared by all the text that makes them.

use std::cell::RefCell;
use std::rc::Rc;

use icu_properties::props::Script;
use skrifa::metrics::Metrics;

use super::fallback::FontStack;
use super::shaped::Strut;
use super::shaper::Font;
use super::span::SpanStyle;
use super::{Fonts, TextStyle};
use crate::display::{Bounds, GlyphFace};
use crate::style::{FontFeatures, FontVariations, LineHeight, Numerals};

/// The properties that choose and scale glyphs. This is the cache key of a typeface.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    pub size: f32,
    pub weight: f32,
    pub italic: bool,
    pub families: Rc<[Box<str>]>,
    pub features: FontFeatures,
    pub variations: FontVariations,
}

impl Request {
    pub fn new(base: &TextStyle, span: &SpanStyle) -> Self {
        Self {
            size: span.size.unwrap_or(base.size),
            weight: span.weight.unwrap_or(base.weight),
            italic: span.italic || base.italic,
            families: span.family.as_ref().unwrap_or(&base.families).clone(),
            features: base.features.clone(),
            variations: base.variations.clone(),
        }
    }
}

/// A request with the families that answer it.
pub(super) struct Typeface {
    pub request: Request,
    pub stack: Rc<FontStack>,
    /// The metrics of the first font that has a space.
    pub metrics: Metrics,
    faces: RefCell<Vec<Rc<Face>>>,
    /// The width of a `0`, with each choice of numerals that it has been asked for.
    digits: RefCell<Vec<(Numerals, f32)>>,
}

impl Typeface {
    /// The room above and below the baseline. Fallback fonts do not affect it, so typing an emoji
    /// does not move a line.
    pub fn strut(&self, line_height: LineHeight) -> Strut {
        // Some fonts have the wrong signs.
        let [ascent, descent] =
            [self.metrics.ascent, self.metrics.descent].map(|own| own.abs().round());
        let height = match line_height {
            LineHeight::Normal => ascent + descent + self.metrics.leading.round(),
            LineHeight::Factor(factor) => factor * self.request.size,
            LineHeight::Px(height) => height,
        };
        // An odd pixel of leading goes below, as in browsers.
        let above = ascent + ((height.round() - ascent - descent) / 2.0).floor();
        Strut { above, below: height - above }
    }

    #[inline]
    pub fn face(&self, font: &Rc<Font>) -> Rc<Face> {
        let mut faces = self.faces.borrow_mut();
        faces.iter().find(|face| Rc::ptr_eq(&face.font, font)).cloned().unwrap_or_else(|| {
            let face = Rc::new(Face::new(font.clone(), self.request.size));
            faces.push(face.clone());
            face
        })
    }
}

/// One font at one size, as a run of glyphs is drawn with it.
pub(super) struct Face {
    pub font: Rc<Font>,
    pub size: f32,
    /// Pixels to a unit of the font.
    pub scale: f32,
    pub drawn: Rc<GlyphFace>,
    /// Bounds that contain any one glyph of the face, relative to the glyph's origin.
    pub ink: Bounds,
}

impl Face {
    #[cold]
    fn new(font: Rc<Font>, size: f32) -> Self {
        let skew = font.synthesis.skew().map_or(0.0, |degrees| degrees.to_radians().tan());
        Self {
            size,
            scale: size / font.units_per_em(),
            drawn: Rc::new(GlyphFace {
                font: font.data.clone(),
                coords: font.coords().iter().map(|coord| coord.to_bits()).collect(),
                embolden: font.synthesis.embolden(),
                skew,
            }),
            ink: ink(&font, size, skew),
            font,
        }
    }
}

impl Fonts {
    pub(super) fn typeface(&mut self, request: Request) -> Rc<Typeface> {
        if let Some(known) = self.typefaces.find(|known| known.request == request) {
            return known;
        }
        let stack = self.stack(&request);
        let font = self.font_of(" ", &stack, &mut stack.choices(Script::Latin, None));
        let (metrics, (faces, digits)) = (font.metrics(request.size), Default::default());
        self.typefaces.insert(Typeface { request, stack, metrics, faces, digits })
    }

    pub(super) fn strut(&mut self, style: &TextStyle) -> Strut {
        self.typeface(Request::new(style, &SpanStyle::default())).strut(style.line_height)
    }

    /// CSS's `ch` and `ex`, in ems.
    pub(crate) fn digit_and_x_height(&mut self, style: &TextStyle) -> [f32; 2] {
        const SIZE: f32 = 100.0;
        let style = TextStyle { size: SIZE, letter_spacing: 0.0, ..style.clone() };
        let typeface = self.typeface(Request::new(&style, &SpanStyle::default()));
        let (numerals, mut digits) = (style.numerals, typeface.digits.borrow_mut());
        let known = digits.iter().find(|known| known.0 == numerals).map(|known| known.1);
        let digit = known.unwrap_or_else(|| {
            let width = self.shape("0", &Rc::new(style), &[]).natural.width;
            digits.push((numerals, width));
            width
        });
        [digit / SIZE, typeface.metrics.x_height.map_or(0.5, |height| height / SIZE)]
    }
}

fn ink(font: &Font, size: f32, skew: f32) -> Bounds {
    let outlines = (font.metrics(size).bounds)
        .map_or(Bounds::NOTHING, |b| Bounds::new(b.x_min, -b.y_max, b.x_max, -b.y_min));
    // A font's box leaves out its bitmaps, its heavier variations and synthetic styles.
    let ink = outlines.union(Bounds::new(0.0, -size, 1.3 * size, 0.3 * size));
    let slant = skew.abs() * ink.height();
    Bounds { x0: ink.x0 - slant, x1: ink.x1 + slant, ..ink }.inflate(size / 16.0)
}
