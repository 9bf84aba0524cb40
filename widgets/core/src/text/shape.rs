//! Turns text into clusters and glyphs.
//!
//! All text goes one way. It is cut into graphemes, which get their line breaks and bidi levels.
//! Those of one span, level, script and font make a run, and each run is shaped from cached words.

use std::borrow::Cow;
use std::ops::Range;
use std::rc::Rc;

use fontique::Language;
use icu_properties::props::Script;
use smallvec::SmallVec;

use super::bidi::{Bidi, first_strong_is_rtl};
use super::breaks::Breaker;
use super::graphemes::{Flags, Grapheme, Scanner, is_control, language_of, offset};
use super::shaped::{Break, Cluster, Kind, Run, Shaped};
use super::span::{Part, StyledRange};
use super::typeface::{Request, Typeface};
use super::words::Paragraph;
use super::{Fonts, TextStyle};
use crate::style::{TextTransform, UnicodeBidi, WordBreak, same};

/// The distance between tab stops, in spaces.
const TAB: f32 = 4.0;

/// Scratch space is kept for texts of up to this many bytes, and not at the size of the longest.
const MAX_SCRATCH: usize = 1 << 14;

/// The steps of shaping that need no font, and their results for the latest text.
#[derive(Default)]
pub(super) struct Analysis {
    scanner: Scanner,
    breaker: Breaker,
    bidi: Bidi,
    graphemes: Vec<Grapheme>,
}

impl Analysis {
    /// Gives the text to shape, and the flags that any of the characters of `text` has.
    fn run<'a>(&mut self, text: &'a str, out: &mut Shaped) -> (Cow<'a, str>, Flags) {
        let (mut shown, seen) = (Cow::from(text), self.scanner.scan(text, &mut self.graphemes));
        if seen.contains(Flags::CONTROL) {
            // Tabs and other control characters have no glyphs, so they are shaped as spaces.
            shown = text.replace(is_control, " ").into();
            self.scanner.scan(&shown, &mut self.graphemes);
        }
        self.breaker.mark(&shown, &mut self.graphemes);
        if out.style.rtl || seen.contains(Flags::BIDI) {
            self.resolve_directions(out);
        }
        (shown, seen)
    }

    #[inline(never)]
    fn resolve_directions(&mut self, out: &mut Shaped) {
        if out.style.source.bidi == UnicodeBidi::Normal {
            return self.bidi.resolve(&mut self.graphemes, out.style.rtl);
        }
        let mut directions = Vec::new();
        for paragraph in self.graphemes.split_inclusive_mut(|own| own.kind == Kind::LineEnd) {
            let rtl = first_strong_is_rtl(paragraph).unwrap_or(out.style.rtl);
            self.bidi.resolve(paragraph, rtl);
            directions.push(rtl);
        }
        if directions.iter().any(|&rtl| rtl != out.style.rtl) {
            out.extras.get_or_insert_default().rtl_paragraphs = directions;
        }
    }
}

/// Cuts a text into runs, one span after another.
struct Itemizer<'a> {
    text: &'a str,
    graphemes: &'a [Grapheme],
    language: Option<Language>,
    /// Text of no script takes the script before it, or at the start the first that there is.
    script: Script,
    runs: &'a mut SmallVec<[Run; 1]>,
}

impl Itemizer<'_> {
    /// Adds the runs of the graphemes `range`, which are those of one span.
    #[inline(always)]
    fn add_span(&mut self, fonts: &mut Fonts, typeface: &Typeface, span: u32, range: Range<usize>) {
        let (graphemes, mut at) = (&self.graphemes[..range.end], range.start);
        while let Some(first) = graphemes.get(at) {
            if first.script != Script::Common {
                self.script = first.script;
            }
            let (script, level) = (self.script, first.level);
            let choices = &mut *typeface.stack.choices(script, self.language);
            let mut open: Option<Run> = None;
            while let Some(own) = graphemes.get(at)
                && own.level == level
                && (own.script == script || own.script == Script::Common)
            {
                let chosen;
                let font = match choices.characters.get(own.first) {
                    Some(known) if own.flags.contains(Flags::SINGLE) => known,
                    _ => {
                        let bytes = own.start as usize..offset(self.text, self.graphemes, at + 1);
                        chosen = fonts.font_of(&self.text[bytes], &typeface.stack, choices);
                        &chosen
                    }
                };
                at += 1;
                match &mut open {
                    Some(run) if Rc::ptr_eq(&run.face.font, font) => run.clusters.end = at as u32,
                    _ => {
                        let (clusters, face) = (at as u32 - 1..at as u32, typeface.face(font));
                        if let Some(run) = open.replace(Run { clusters, face, span, script, level })
                        {
                            self.runs.push(run);
                        }
                    }
                }
            }
            self.runs.push(open.expect("the first grapheme has its own script and level"));
        }
    }
}

impl Fonts {
    /// Shapes `text`, and lays it out in a box of any width. `spans` cover the whole text, if there
    /// are any, and a grapheme belongs to the span that it starts in.
    pub(super) fn shape(
        &mut self,
        text: &str,
        style: &Rc<TextStyle>,
        spans: &[StyledRange],
    ) -> Shaped {
        self.shaped += 1;
        let mut shaped = Shaped::new(self.resolve(style));
        let has_boxes = spans.iter().any(|span| span.style.part != Part::Text);
        match style.transform {
            TextTransform::None if !has_boxes => self.shape_as_it_is(text, spans, &mut shaped),
            _ => self.shape_rewritten(text, spans, &mut shaped),
        }
        shaped.len = text.len() as u32;
        if style.word_break == WordBreak::BreakAll {
            let inside = shaped.clusters.iter_mut().skip(1);
            let inside = inside.filter(|own| (own.before, own.kind) == (Break::InWord, Kind::Ink));
            inside.for_each(|cluster| cluster.before = Break::Allowed);
        }
        if has_boxes {
            self.add_boxes(spans, &mut shaped);
        }
        shaped.lay_out_unwrapped();
        shaped
    }

    /// Fills in the clusters, glyphs and runs of a text that is shown as it is given.
    pub(super) fn shape_as_it_is(&mut self, text: &str, spans: &[StyledRange], out: &mut Shaped) {
        let (shown, seen) = self.analysis.run(text, out);
        // Han characters are drawn differently in each language. Kana or Hangul in the text reveal
        // its language, and otherwise the user's is taken.
        let language = match seen.contains(Flags::KANA_OR_HANGUL) {
            true => text.chars().find_map(language_of).and_then(|tag| Language::parse(tag).ok()),
            false => self.locale().han.filter(|_| !text.is_ascii()),
        };
        let mut graphemes = std::mem::take(&mut self.analysis.graphemes);
        let blank = |&Grapheme { start, kind, before, .. }: &Grapheme| Cluster {
            start,
            advance: 0.0,
            glyph: None,
            kind,
            before,
        };
        out.clusters = graphemes.iter().map(blank).collect();
        let mut start = 0;
        for span in spans {
            let at = std::mem::replace(&mut start, span.end);
            // A view takes the font of a space, so that no other font is looked for.
            if let Part::View(_) = span.style.part
                && let Ok(index) = graphemes.binary_search_by_key(&at, |own| own.start as usize)
            {
                graphemes[index].first = ' ';
            }
        }

        let mut scripts = graphemes.iter().map(|grapheme| grapheme.script);
        let script = scripts.find(|&own| own != Script::Common).unwrap_or(Script::Latin);
        let runs = &mut out.runs;
        let mut itemizer = Itemizer { text: &shown, graphemes: &graphemes, language, script, runs };
        if spans.is_empty() {
            itemizer.add_span(self, &out.style.typeface, 0, 0..graphemes.len());
        }
        let mut start = 0;
        for (index, span) in (0..).zip(spans) {
            let base = span.style.base.as_ref().unwrap_or(&out.style.source);
            let typeface = self.typeface(Request::new(base, &span.style));
            let strut = typeface.strut(base.line_height);
            out.extras.get_or_insert_default().struts.push(strut);
            let end = graphemes.partition_point(|own| (own.start as usize) < span.end);
            itemizer.add_span(self, &typeface, index, std::mem::replace(&mut start, end)..end);
        }

        let mut placed = Vec::new();
        let mut paragraph = Paragraph {
            text: &shown,
            graphemes: &mut graphemes,
            clusters: &mut out.clusters,
            placed: &mut placed,
        };
        let style_of = |run: &Run| {
            let own = spans.get(run.span as usize).and_then(|span| span.style.base.as_ref());
            own.unwrap_or(&out.style.source)
        };
        // Kerning and ligatures go on across spans that differ only in how they are painted.
        let are_joined = |a: &Run, b: &Run| {
            let parts = |span: &StyledRange| {
                matches!(span.style.part, Part::View(_) | Part::Edge { takes_room: true, .. })
            };
            a.is_shaped_with(b)
                && (a.span == b.span
                    || same(style_of(a), style_of(b))
                        && !spans[a.span as usize..=b.span as usize].iter().any(parts))
        };
        for runs in out.runs.chunk_by(are_joined) {
            if spans.get(runs[0].span as usize).is_none_or(|own| own.style.part == Part::Text) {
                self.shape_runs(runs, style_of(&runs[0]), language, &mut paragraph);
            }
        }
        out.set_placed(placed);
        if seen.contains(Flags::CONTROL) {
            reach_tab_stops(text, &mut out.clusters);
        }
        if text.len() <= MAX_SCRATCH {
            self.analysis.graphemes = graphemes;
        } else {
            self.analysis.breaker = Breaker::default();
        }
    }
}

/// Widens each tab, which has been shaped as a space, to the next stop.
fn reach_tab_stops(text: &str, clusters: &mut [Cluster]) {
    let mut x = 0.0;
    for Cluster { start, advance, kind, .. } in clusters {
        if text.as_bytes()[*start as usize] == b'\t' && *kind == Kind::Space && *advance > 0.0 {
            let stop = TAB * *advance;
            *advance = ((x + *advance / 2.0) / stop).ceil() * stop - x;
        }
        x = if *kind == Kind::LineEnd { 0.0 } else { x + *advance };
    }
}
