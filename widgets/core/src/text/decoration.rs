//! The lines under and through text.

use kurbo::{BezPath, PathEl, Point};
use peniko::Color;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};

use crate::display::{Bounds, GlyphRun};
use crate::style::{Computed, DecorationStyle, Length};

#[derive(Clone, Copy)]
pub(crate) struct Lines {
    pub underline: bool,
    pub strikethrough: bool,
    /// `None` means the colour of the text.
    pub color: Option<Color>,
    style: DecorationStyle,
    thickness: Length,
    offset: Length,
    skips_ink: bool,
}

impl Lines {
    pub fn of(style: &Computed) -> Self {
        let (text, inherited) = (&style.text, &style.inherited);
        Self {
            underline: text.underline,
            strikethrough: text.strikethrough,
            color: inherited.decoration_color,
            style: inherited.decoration_style,
            thickness: inherited.decoration_thickness,
            offset: inherited.underline_offset,
            skips_ink: inherited.skips_ink,
        }
    }

    /// The rectangles of the lines of `run`, from its origin up to `width`, in device pixels.
    ///
    /// They are placed by the size alone, so that a line stays level across fallback fonts.
    pub(super) fn pieces(&self, run: &GlyphRun, width: f32, scale: f32) -> Vec<Bounds> {
        let given = |length: Length| (!length.is_keyword()).then(|| length.device(run.size, scale));
        let usual = (run.size / 16.0).round().max(1.0);
        let thickness = given(self.thickness).map_or(usual, |own| own.round().clamp(1.0, 4096.0));
        let under = given(self.offset).unwrap_or(0.1 * run.size).round();
        let through = (-0.32 * run.size).round() - ((thickness - usual) / 2.0).floor();
        let lines = [
            self.underline.then_some((under, self.skips_ink)),
            self.strikethrough.then_some((through, false)),
        ];
        let mut pieces = Vec::new();
        for (top, skips_ink) in lines.into_iter().flatten() {
            let second = (self.style == DecorationStyle::Double).then_some(top + 2.0 * thickness);
            for top in [top].into_iter().chain(second) {
                let mut gaps =
                    if skips_ink { crossings(run, top, top + thickness) } else { Vec::new() };
                gaps.sort_by(|a, b| a[0].total_cmp(&b[0]));
                let mut from = 0.0_f32;
                for [start, end] in gaps.into_iter().chain([[f32::MAX; 2]]) {
                    let line = Bounds::new(from, top, (start - usual).min(width), top + thickness);
                    self.mark(line, &mut pieces);
                    from = from.max(end + usual);
                }
            }
        }
        pieces
    }

    /// Adds a stretch of a decoration line to `pieces`: whole, or as dots or dashes.
    fn mark(&self, line: Bounds, pieces: &mut Vec<Bounds>) {
        let [on, off] = match self.style {
            _ if line.is_empty() => return,
            DecorationStyle::Dotted => [1.0, 1.0],
            DecorationStyle::Dashed => [3.0, 2.0],
            DecorationStyle::Solid | DecorationStyle::Double => return pieces.push(line),
        }
        .map(|share| share * line.height());
        let marks = (line.x0 / (on + off)) as u32..=(line.x1 / (on + off)) as u32;
        let marks = marks.take(1 << 14).map(|nth| nth as f32 * (on + off)).map(|x0| Bounds {
            x0,
            x1: x0 + on,
            ..line
        });
        pieces.extend(marks.map(|mark| mark.intersect(line)).filter(|mark| !mark.is_empty()));
    }
}

/// The x range of each glyph's ink between `top` and `bottom`, which are measured down from the
/// baseline.
fn crossings(run: &GlyphRun, top: f32, bottom: f32) -> Vec<[f32; 2]> {
    let Ok(font) = FontRef::from_index(run.face.font.data.data(), run.face.font.index) else {
        return Vec::new();
    };
    let coords =
        Vec::from_iter(run.face.coords.iter().map(|&bits| NormalizedCoord::from_bits(bits)));
    let (outlines, mut path) = (font.outline_glyphs(), Outline(BezPath::new()));
    let crossing = |glyph: &crate::display::Glyph| {
        path.0.truncate(0);
        let settings = DrawSettings::unhinted(Size::new(run.size), LocationRef::new(&coords));
        outlines.get(glyph.id.into())?.draw(settings, &mut path).ok()?;
        // A round letter dips a little under the baseline, which is no descender.
        let band = [top.max(0.04 * run.size), bottom].map(|depth| f64::from(glyph.y - depth));
        let (mut last, mut ink) = (Point::ZERO, None::<[f64; 2]>);
        kurbo::flatten(path.0.iter(), 0.1, |element| {
            let (PathEl::MoveTo(to) | PathEl::LineTo(to)) = element else { return };
            let from = std::mem::replace(&mut last, to);
            if matches!(element, PathEl::LineTo(_))
                && from.y.min(to.y) < band[0]
                && from.y.max(to.y) > band[1]
            {
                for y in band {
                    let along = if from.y == to.y {
                        f64::from(y == band[0])
                    } else {
                        (y - from.y) / (to.y - from.y)
                    };
                    let Point { x, y } = from.lerp(to, along.clamp(0.0, 1.0));
                    let x = x + y * f64::from(run.face.skew);
                    ink = Some(ink.map_or([x, x], |[start, end]| [start.min(x), end.max(x)]));
                }
            }
        });
        Some(ink?.map(|x| glyph.x + x as f32))
    };
    run.glyphs.iter().filter_map(crossing).collect()
}

/// A glyph's outline, with y pointing up.
struct Outline(BezPath);

fn at(x: f32, y: f32) -> Point {
    Point::new(x.into(), y.into())
}

impl OutlinePen for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(at(x, y));
    }

    fn quad_to(&mut self, a: f32, b: f32, x: f32, y: f32) {
        self.0.quad_to(at(a, b), at(x, y));
    }

    fn curve_to(&mut self, a: f32, b: f32, c: f32, d: f32, x: f32, y: f32) {
        self.0.curve_to(at(a, b), at(c, d), at(x, y));
    }

    fn close(&mut self) {
        self.0.close_path();
    }
}
