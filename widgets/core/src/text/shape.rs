//! Turns text into clusters and glyphs, with parley.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use parley::fontique::Language;
use parley::{
    BaseDirection, CHROMIUM_LINE_BREAK_OVERRIDE, FontFamily, FontFamilyName, FontFeature,
    FontFeatures, FontMetrics, FontStyle, FontWeight, GenericFamily, Layout,
};

use super::shaped::{Break, Cluster, Kind, Run, Shaped};
use super::span::{SpanStyle, StyledRange};
use super::typeface::{Request, Typeface};
use super::{Fonts, TextStyle};
use crate::display::Glyph;
use crate::style::Direction;
use crate::style::{Numerals, TextTransform, WordBreak};

/// The distance between tab stops, in spaces.
const TAB: f32 = 4.0;

/// Asked last, for symbols that belong to no script. Elsewhere, `sans-serif` lists every font.
const SYMBOL_FAMILIES: [FontFamilyName; 4] = [
    FontFamilyName::Generic(GenericFamily::Emoji),
    FontFamilyName::Named(Cow::Borrowed("Segoe UI Symbol")),
    FontFamilyName::Named(Cow::Borrowed("Apple Symbols")),
    FontFamilyName::Generic(GenericFamily::SansSerif),
];

/// A stretch of text, up to the byte `end`, that is shaped with one typeface.
struct Piece<'a> {
    end: usize,
    typeface: &'a Typeface,
    symbols: bool,
}

impl Fonts {
    /// `spans` cover the whole text, if there are any.
    pub(super) fn shape(&mut self, text: &str, style: &TextStyle, spans: &[StyledRange]) -> Shaped {
        let mut shaped = match style.transform {
            TextTransform::None => self.shape_as_it_is(text, style, spans),
            _ => self.shape_in_case(text, style, spans),
        };
        if style.word_break == WordBreak::BreakAll {
            let inside = shaped.clusters.iter_mut().skip(1);
            let inside = inside.filter(|own| (own.before, own.kind) == (Break::InWord, Kind::Ink));
            inside.for_each(|cluster| cluster.before = Break::Allowed);
        }
        shaped.natural = shaped.extent_of_lines(f32::INFINITY);
        shaped
    }

    /// Shapes the text with no `text-transform`. The caller fills in the natural size.
    #[inline]
    pub(super) fn shape_as_it_is(
        &mut self,
        text: &str,
        style: &TextStyle,
        spans: &[StyledRange],
    ) -> Shaped {
        self.shaped += 1;
        let base = self.typeface(Request::new(style, &SpanStyle::default()));
        let is_plain = spans.is_empty()
            && style.direction == Direction::Ltr
            && style.letter_spacing == 0.0
            && style.numerals == Numerals::NORMAL;
        let mut shaped = Shaped::new(text.len(), style, base.strut(style.line_height));
        let is_shaped = text.is_empty()
            || is_plain && self.shape_latin(text, &base.coverage.borrow(), &mut shaped).is_some();
        if !is_shaped {
            self.shape_in_full(text, style, spans, &base, &mut shaped);
            if is_plain {
                base.coverage.borrow_mut().learn(text, &shaped);
            }
        }
        if Shaped::is_cut_short(style) {
            let plain = TextStyle {
                overflow: crate::style::TextOverflow::Clip,
                line_clamp: 0,
                ..style.clone()
            };
            let ellipsis = base.ellipsis.get_or_init(|| Rc::new(self.shape("…", &plain, &[])));
            shaped.ellipsis = Some(ellipsis.clone());
        }
        shaped
    }

    pub(super) fn metrics(&mut self, typeface: &Typeface) -> FontMetrics {
        let piece = Piece { end: 1, typeface, symbols: false };
        let mut layout = Layout::new();
        self.build(" ", Direction::Ltr, &[piece], &mut layout);
        let run = layout.lines().flat_map(|line| line.runs()).next();
        run.map(|run| *run.font_metrics()).unwrap_or(typeface.metrics)
    }

    fn shape_in_full(
        &mut self,
        text: &str,
        style: &TextStyle,
        spans: &[StyledRange],
        base: &Rc<Typeface>,
        shaped: &mut Shaped,
    ) {
        let typefaces: Vec<(usize, Rc<Typeface>)> = match spans {
            [] => vec![(text.len(), base.clone())],
            _ => (spans.iter())
                .map(|span| (span.end, self.typeface(Request::new(style, &span.style))))
                .collect(),
        };
        let mut layout = std::mem::take(&mut self.scratch);
        let visible = blank_controls(text);
        self.build(&visible, style.direction, &pieces(&typefaces, &[]), &mut layout);
        if !text.is_ascii() {
            if wants_fallback(&layout) && self.load_system() {
                self.build(&visible, style.direction, &pieces(&typefaces, &[]), &mut layout);
            }
            let missing: Vec<_> =
                clusters(&layout).filter(is_missing).map(|c| c.text_range()).collect();
            if !missing.is_empty() && self.has_system() {
                self.build(&visible, style.direction, &pieces(&typefaces, &missing), &mut layout);
            }
        }
        self.copy_clusters(text, style, &typefaces, &layout, shaped);
        mark_breaks(&mut layout, &mut shaped.clusters);
        // Scratch space is kept for ordinary text, and not at the size of the longest.
        if text.len() < 1 << 14 {
            self.scratch = layout;
        }
    }

    /// Shapes `text` into `out`, breaking lines only at the text's own line ends.
    fn build(&mut self, text: &str, direction: Direction, pieces: &[Piece], out: &mut Layout<()>) {
        let locale = han_language(text, self.locale().han);
        if locale.is_some() {
            self.remember_fallbacks(text);
        }
        let mut builder = self.shaper.style_run_builder(&mut self.context, text, 1.0, false);
        builder.set_line_break_override(Some(CHROMIUM_LINE_BREAK_OVERRIDE));
        builder.set_base_direction(match direction {
            Direction::Ltr => BaseDirection::Ltr,
            Direction::Rtl => BaseDirection::Rtl,
        });
        // parley takes only so many styles. Past that, pieces share the first.
        const MAX_STYLES: usize = 1024;
        let mut styles: Vec<&Piece> = Vec::new();
        let mut start = 0;
        for piece in pieces {
            let known = styles.iter().position(|known| {
                known.symbols == piece.symbols && known.typeface.request == piece.typeface.request
            });
            let index = match known {
                Some(index) => index as u16,
                None if styles.len() == MAX_STYLES => 0,
                None => {
                    styles.push(piece);
                    builder.push_style(parley_style(piece, locale))
                }
            };
            builder.push_style_run(index, start..piece.end);
            start = piece.end;
        }
        builder.build_into(out, text);
        out.break_all_lines(None);
    }

    fn copy_clusters(
        &mut self,
        text: &str,
        style: &TextStyle,
        typefaces: &[(usize, Rc<Typeface>)],
        layout: &Layout<()>,
        shaped: &mut Shaped,
    ) {
        // Each run with its place from the left, counted in clusters.
        let mut runs = Vec::new();
        let mut count = 0;
        for run in layout.lines().flat_map(|line| line.runs()) {
            let first = count;
            count += run.len() as u32;
            runs.push((run, first..count));
        }
        runs.sort_by_key(|(run, _)| run.text_range().start);
        shaped.clusters.reserve_exact(count as usize);
        shaped.glyphs.reserve_exact(count as usize);

        let (mut span, mut x) = (0, 0.0);
        for (run, ranks) in runs {
            let (face, rtl) = (self.face(&run), run.is_rtl());
            // The glyphs of the latest cluster that has its own: a ligature's first.
            let mut own_glyphs = 0;
            for (nth, cluster) in (0..).zip(run.clusters()) {
                let bytes = cluster.text_range();
                let index = shaped.clusters.len() as u32;
                if nth == 0 || bytes.start >= typefaces[span].0 {
                    span += typefaces[span..].partition_point(|&(end, _)| end <= bytes.start);
                    shaped.runs.push(Run {
                        clusters: index..index,
                        face: face.clone(),
                        strut: typefaces[span].1.strut(style.line_height),
                        span: span as u32,
                        rank: if rtl { ranks.end - 1 - nth } else { ranks.start + nth },
                        rtl,
                    });
                }
                shaped.runs.last_mut().expect("a run was just started").clusters.end += 1;

                let mut advance = cluster.advance();
                let kind = match &text[bytes.clone()] {
                    _ if cluster.is_hard_line_break() => Kind::LineEnd,
                    "\t" if advance > 0.0 => {
                        let stop = TAB * advance;
                        advance = ((x + advance / 2.0) / stop).ceil() * stop - x;
                        Kind::Space
                    }
                    " " | "\t" | "\u{3000}" => Kind::Space,
                    _ => Kind::Ink,
                };
                if kind == Kind::LineEnd {
                    (x, advance) = (0.0, 0.0);
                }

                let first_glyph = shaped.glyphs.len();
                let joined = cluster.is_ligature_continuation();
                if !joined {
                    own_glyphs = first_glyph;
                } else if rtl {
                    // The ligature's left edge is that of its last cluster.
                    shaped.glyphs[own_glyphs..].iter_mut().for_each(|glyph| glyph.x -= advance);
                }
                let mut pen = 0.0;
                for glyph in cluster.glyphs().filter(|_| kind == Kind::Ink) {
                    shaped.glyphs.push(Glyph { id: glyph.id, x: pen + glyph.x, y: glyph.y });
                    pen += glyph.advance;
                }
                if let [glyph] = &mut shaped.glyphs[first_glyph..]
                    && pen == typefaces[span].1.request.letter_spacing
                    && is_spacing_accent(&text[bytes.clone()])
                {
                    *glyph = Glyph { x: 0.0, y: 0.0, ..*glyph };
                    advance += face.advance(glyph.id);
                }
                x += advance;
                shaped.clusters.push(Cluster {
                    start: bytes.start as u32,
                    first_glyph: first_glyph as u32,
                    advance,
                    kind,
                    before: if joined { Break::Never } else { Break::InWord },
                });
            }
        }
    }
}

fn parley_style<'a>(piece: &Piece<'a>, locale: Option<Language>) -> parley::TextStyle<'a, 'a, ()> {
    let Typeface { request, stack, .. } = piece.typeface;
    let families = match piece.symbols {
        true => stack.iter().cloned().chain(SYMBOL_FAMILIES).collect(),
        false => Cow::Borrowed(&stack[..]),
    };
    let turned_on = |tag: [u8; 4]| FontFeature::new(parley::setting::Tag::from_bytes(tag), 1);
    parley::TextStyle {
        font_family: FontFamily::List(families),
        font_size: request.size,
        font_weight: FontWeight::new(request.weight),
        font_style: if request.italic { FontStyle::Italic } else { FontStyle::Normal },
        letter_spacing: request.letter_spacing,
        font_features: FontFeatures::List(request.numerals.features().map(turned_on).collect()),
        locale,
        ..Default::default()
    }
}

/// Cuts the spans wherever one of the `missing` ranges starts or ends.
fn pieces<'a>(spans: &'a [(usize, Rc<Typeface>)], missing: &[Range<usize>]) -> Vec<Piece<'a>> {
    let mut edges: Vec<usize> = missing.iter().flat_map(|range| [range.start, range.end]).collect();
    edges.sort_unstable();
    let (mut pieces, mut passed) = (Vec::new(), 0);
    let mut push = |end: usize, typeface: &'a Typeface, passed: usize| {
        if pieces.last().map_or(0, |last: &Piece| last.end) < end {
            pieces.push(Piece { end, typeface, symbols: passed % 2 == 1 });
        }
    };
    for (end, typeface) in spans {
        while let Some(&edge) = edges.get(passed).filter(|&edge| edge < end) {
            push(edge, typeface, passed);
            passed += 1;
        }
        push(*end, typeface, passed);
    }
    pieces
}

/// Tabs and other control characters have no glyphs, so they are shaped as spaces.
fn blank_controls(text: &str) -> Cow<'_, str> {
    let is_blank = |c: char| c.is_ascii_control() && c != '\n' && c != '\r';
    if text.contains(is_blank) { text.replace(is_blank, " ").into() } else { text.into() }
}

/// The embedded faces wrongly class these as marks, so shaping takes their width away.
fn is_spacing_accent(cluster: &str) -> bool {
    cluster.chars().all(|c| {
        matches!(c, '`' | '¨' | '´' | '¸' | '\u{2B9}'..='\u{2EE}')
            || matches!(c, '\u{374}'..='\u{385}' | '\u{1FBD}'..='\u{1FFE}')
    })
}

/// Han characters are drawn differently in each language. Kana or Hangul in the text reveal its
/// language, and otherwise the user's is taken.
fn han_language(text: &str, user: Option<Language>) -> Option<Language> {
    if text.is_ascii() {
        return None;
    }
    let evident = text.chars().find_map(|c| match c {
        '\u{3041}'..='\u{30FA}' => Language::parse("ja").ok(),
        '\u{AC00}'..='\u{D7A3}' => Language::parse("ko").ok(),
        _ => None,
    });
    evident.or(user)
}

fn clusters(layout: &Layout<()>) -> impl Iterator<Item = parley::Cluster<'_, ()>> {
    layout.lines().flat_map(|line| line.runs()).flat_map(|run| run.clusters())
}

fn is_missing(cluster: &parley::Cluster<()>) -> bool {
    !cluster.is_hard_line_break() && cluster.glyphs().any(|glyph| glyph.id == 0)
}

fn wants_fallback(layout: &Layout<()>) -> bool {
    clusters(layout).any(|c| is_missing(&c) || (c.is_emoji() && c.text_range().len() > 1))
}

/// Marks the line break opportunities. At a width of zero, parley breaks at every one.
fn mark_breaks(layout: &mut Layout<()>, clusters: &mut [Cluster]) {
    layout.break_all_lines(Some(0.0));
    let mut starts = layout.lines().map(|line| line.text_range().start as u32).peekable();
    for cluster in clusters.iter_mut().skip(1) {
        while starts.next_if(|&start| start < cluster.start).is_some() {}
        if starts.peek() == Some(&cluster.start) {
            cluster.before = Break::Allowed;
        }
    }
}
