//! Font requests, resolved once and shared by all the text that makes them.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use parley::{FontFamilyName, FontMetrics, GenericFamily};
use peniko::FontData;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use super::fonts::EMBEDDED;
use super::latin::Coverage;
use super::shaped::{Shaped, Strut};
use super::span::SpanStyle;
use super::{Fonts, TextStyle};
use crate::display::Bounds;
use crate::style::LineHeight;
use crate::style::Numerals;

/// How many typefaces, faces and vocabularies are remembered.
const REMEMBERED: usize = 64;

/// The properties that choose and space glyphs. This is the cache key of a typeface.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Request {
    pub size: f32,
    pub weight: f32,
    pub italic: bool,
    pub letter_spacing: f32,
    pub numerals: Numerals,
    pub families: Rc<[Box<str>]>,
}

impl Request {
    pub fn new(base: &TextStyle, span: &SpanStyle) -> Self {
        Self {
            size: span.size.unwrap_or(base.size),
            weight: span.weight.unwrap_or(base.weight),
            italic: span.italic || base.italic,
            letter_spacing: base.letter_spacing,
            numerals: base.numerals,
            families: span.family.as_ref().unwrap_or(&base.families).clone(),
        }
    }
}

/// A request with the families that answer it.
pub(super) struct Typeface {
    pub request: Request,
    /// Families that exist, best first. The embedded one is always among them.
    pub stack: Vec<FontFamilyName<'static>>,
    /// The metrics of the first family.
    pub metrics: FontMetrics,
    pub coverage: RefCell<Coverage>,
    pub ellipsis: OnceCell<Rc<Shaped>>,
    /// The width of a `0`.
    digit: OnceCell<f32>,
}

impl Typeface {
    /// The room above and below the baseline. Fallback fonts do not affect it, so typing an emoji
    /// does not move a line.
    pub fn strut(&self, line_height: LineHeight) -> Strut {
        let (ascent, descent) = (self.metrics.ascent.round(), self.metrics.descent.round());
        let height = match line_height {
            LineHeight::Normal => ascent + descent + self.metrics.leading.round(),
            LineHeight::Factor(factor) => factor * self.request.size,
            LineHeight::Px(height) => height,
        };
        // An odd pixel of leading goes below, as in browsers.
        let above = ascent + ((height.round() - ascent - descent) / 2.0).floor();
        Strut { above, below: height - above }
    }
}

/// One font at one size, as a run of glyphs is drawn with it.
#[derive(Debug, PartialEq)]
pub(super) struct Face {
    pub font: FontData,
    pub size: f32,
    pub coords: Box<[i16]>,
    pub embolden: bool,
    pub skew: f32,
    /// Bounds that contain any one glyph of the face, relative to the glyph's origin.
    pub ink: Bounds,
}

impl Face {
    /// A glyph's own advance, before any shaping.
    pub fn advance(&self, glyph: u32) -> f32 {
        let font = FontRef::from_index(self.font.data.data(), self.font.index).ok();
        let metrics =
            font.map(|font| font.glyph_metrics(Size::new(self.size), LocationRef::default()));
        metrics.and_then(|metrics| metrics.advance_width(glyph.into())).unwrap_or(0.0)
    }
}

impl Fonts {
    pub(super) fn typeface(&mut self, request: Request) -> Rc<Typeface> {
        if let Some(known) = recall(&mut self.typefaces, |known| known.request == request) {
            return known;
        }
        let mut names: Vec<String> =
            request.families.iter().filter_map(|family| self.family_name(family)).collect();
        names.push(EMBEDDED.into());
        names.extend(self.added.iter().cloned());
        let mut typeface = Typeface {
            metrics: FontMetrics::fallback(request.size),
            request,
            coverage: RefCell::default(),
            stack: names.into_iter().map(|name| FontFamilyName::Named(name.into())).collect(),
            ellipsis: OnceCell::new(),
            digit: OnceCell::new(),
        };
        typeface.metrics = self.metrics(&typeface);
        remember(&mut self.typefaces, typeface)
    }

    pub(super) fn strut(&mut self, style: &TextStyle) -> Strut {
        self.typeface(Request::new(style, &SpanStyle::default())).strut(style.line_height)
    }

    /// CSS's `ch` and `ex`, in ems.
    pub(crate) fn digit_and_x_height(&mut self, style: &TextStyle) -> [f32; 2] {
        const SIZE: f32 = 100.0;
        let style = TextStyle { size: SIZE, letter_spacing: 0.0, ..style.clone() };
        let typeface = self.typeface(Request::new(&style, &SpanStyle::default()));
        let digit = *typeface.digit.get_or_init(|| self.shape("0", &style, &[]).natural.width);
        [digit / SIZE, typeface.metrics.x_height.map_or(0.5, |height| height / SIZE)]
    }

    /// The one family that a CSS name stands for, if there is any.
    fn family_name(&mut self, name: &str) -> Option<String> {
        use GenericFamily::*;
        if let Some((_, family)) = self.aliases.iter().rfind(|own| own.0.eq_ignore_ascii_case(name))
        {
            return Some(family.clone());
        }
        let generic = GenericFamily::parse(&name.to_ascii_lowercase());
        if matches!(generic, Some(SansSerif | SystemUi | UiSansSerif | UiRounded)) {
            return Some(EMBEDDED.into());
        }
        if generic.is_some() || self.context.collection.family_id(name).is_none() {
            self.load_system();
        }
        let collection = &mut self.context.collection;
        let id = match generic {
            Some(UiMonospace) => collection.generic_families(Monospace).next(),
            Some(UiSerif) => collection.generic_families(Serif).next(),
            Some(generic) => collection.generic_families(generic).next(),
            None => collection.family_id(name),
        };
        collection.family_name(id?).map(String::from)
    }

    pub(super) fn face(&mut self, run: &parley::Run<()>) -> Rc<Face> {
        let (font, size) = (run.font(), run.font_size());
        let coords = || run.normalized_coords().iter().map(|coord| coord.to_bits());
        let embolden = run.synthesis().embolden();
        let skew = run.synthesis().skew().map_or(0.0, |degrees| degrees.to_radians().tan());
        let same = |face: &Face| {
            (&face.font, face.size, face.embolden, face.skew) == (font, size, embolden, skew)
                && face.coords.iter().copied().eq(coords())
        };
        recall(&mut self.faces, same).unwrap_or_else(|| {
            let (ink, coords) = (ink(font, size, skew), coords().collect());
            let face = Face { font: font.clone(), size, coords, embolden, skew, ink };
            remember(&mut self.faces, face)
        })
    }
}

fn ink(font: &FontData, size: f32, skew: f32) -> Bounds {
    let outlines = FontRef::from_index(font.data.data(), font.index)
        .ok()
        .and_then(|font| font.metrics(Size::new(size), LocationRef::default()).bounds)
        .map_or(Bounds::NOTHING, |b| Bounds::new(b.x_min, -b.y_max, b.x_max, -b.y_min));
    // A font's box leaves out its bitmaps, its heavier variations and synthetic styles.
    let ink = outlines.union(Bounds::new(0.0, -size, 1.3 * size, 0.3 * size));
    let slant = skew.abs() * ink.height();
    Bounds { x0: ink.x0 - slant, x1: ink.x1 + slant, ..ink }.inflate(size / 16.0)
}

/// Finds an entry and moves it to the front, so that the last entry is the longest unused.
pub(super) fn recall<T>(entries: &mut [Rc<T>], matches: impl Fn(&T) -> bool) -> Option<Rc<T>> {
    let index = entries.iter().position(|entry| matches(entry))?;
    entries[..=index].rotate_right(1);
    Some(entries[0].clone())
}

pub(super) fn remember<T>(entries: &mut Vec<Rc<T>>, entry: T) -> Rc<T> {
    entries.truncate(REMEMBERED - 1);
    entries.insert(0, Rc::new(entry));
    entries[0].clone()
}
