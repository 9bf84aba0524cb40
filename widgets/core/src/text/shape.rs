//! Turns text into clusters and glyphs.
//!
//! All text goes one way. It is cut into graphemes, which get their line breaks and bidi levels.
//! Those of one span, level, script and font make a run, and each run is shaped from cached words.

use std::borrow::Cow;
use std::rc::Rc;

use fontique::Language;
use icu_properties::props::Script;
use smallvec::SmallVec;

use super::bidi::{Bidi, LevelRun};
use super::breaks::Breaker;
use super::graphemes::{Flags, Grapheme, Scanner, is_control, language_of, offset};
use super::resolved::ResolvedStyle;
use super::shaped::{Break, Cluster, Kind, Run, Shaped};
use super::shaper::{Font, ShaperKey};
use super::span::StyledRange;
use super::typeface::{Request, Typeface};
use super::words::Paragraph;
use super::{Fonts, TextStyle};
use crate::style::{TextTransform, WordBreak};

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
    levels: Vec<LevelRun>,
}

impl Analysis {
    /// Gives the text to shape, and the flags that any of the characters of `text` has.
    fn run<'a>(&mut self, text: &'a str, rtl: bool) -> (Cow<'a, str>, Flags) {
        let (mut shown, seen) = (Cow::from(text), self.scanner.scan(text, &mut self.graphemes));
        if seen.contains(Flags::CONTROL) {
            // Tabs and other control characters have no glyphs, so they are shaped as spaces.
            shown = text.replace(is_control, " ").into();
            self.scanner.scan(&shown, &mut self.graphemes);
        }
        self.breaker.mark(&shown, &mut self.graphemes);
        self.levels.clear();
        if rtl || seen.contains(Flags::BIDI) {
            self.bidi.resolve(&shown, rtl, &mut self.levels);
        } else {
            self.levels.push(LevelRun { end: text.len(), level: 0 });
        }
        (shown, seen)
    }
}

/// The text of one span, from the end of the span before it to the byte `end`.
struct SpanTypeface {
    end: usize,
    typeface: Rc<Typeface>,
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
        match style.transform {
            TextTransform::None => self.shape_as_it_is(text, spans, &mut shaped),
            _ => self.shape_in_case(text, spans, &mut shaped),
        }
        shaped.len = text.len() as u32;
        if style.word_break == WordBreak::BreakAll {
            let inside = shaped.clusters.iter_mut().skip(1);
            let inside = inside.filter(|own| (own.before, own.kind) == (Break::InWord, Kind::Ink));
            inside.for_each(|cluster| cluster.before = Break::Allowed);
        }
        shaped.lay_out_unwrapped();
        shaped
    }

    /// Fills in the clusters, glyphs and runs of the text with no `text-transform`.
    pub(super) fn shape_as_it_is(&mut self, text: &str, spans: &[StyledRange], out: &mut Shaped) {
        let (shown, seen) = self.analysis.run(text, out.style.rtl);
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

        let mut typefaces = SmallVec::<[SpanTypeface; 1]>::new();
        if spans.is_empty() {
            typefaces.push(SpanTypeface { end: text.len(), typeface: out.style.typeface.clone() });
        }
        for span in spans {
            let typeface = self.typeface(Request::new(&out.style.source, &span.style));
            let strut = typeface.strut(out.style.source.line_height);
            out.extras.get_or_insert_default().struts.push(strut);
            typefaces.push(SpanTypeface { end: span.end, typeface });
        }
        self.itemize(&shown, &graphemes, &typefaces, language, &mut out.runs);

        let mut placed = Vec::new();
        let mut paragraph = Paragraph {
            text: &shown,
            graphemes: &mut graphemes,
            clusters: &mut out.clusters,
            placed: &mut placed,
        };
        // Kerning and ligatures go on across spans that differ only in how they are painted.
        for runs in out.runs.chunk_by(Run::is_shaped_with) {
            self.shape_runs(runs, &out.style, language, &mut paragraph);
        }
        out.set_placed(placed);
        if seen.contains(Flags::CONTROL) {
            reach_tab_stops(text, &mut out.clusters);
        }
        if text.len() <= MAX_SCRATCH {
            self.analysis.graphemes = graphemes;
        } else {
            (self.analysis.breaker, self.analysis.levels) = Default::default();
        }
    }

    /// Cuts the text into runs.
    fn itemize(
        &mut self,
        text: &str,
        graphemes: &[Grapheme],
        spans: &[SpanTypeface],
        language: Option<Language>,
        runs: &mut SmallVec<[Run; 1]>,
    ) {
        // Text of no script takes the script before it, or at the start the first that there is.
        let mut scripts = graphemes.iter().map(|grapheme| grapheme.script);
        let mut script = scripts.find(|&own| own != Script::Common).unwrap_or(Script::Latin);
        let (mut span, mut level_run, mut at) = (0, 0, 0);
        while let Some(first) = graphemes.get(at) {
            while spans[span].end <= first.start as usize {
                span += 1;
            }
            while self.analysis.levels[level_run].end <= first.start as usize {
                level_run += 1;
            }
            if first.script != Script::Common {
                script = first.script;
            }
            let (LevelRun { end, level }, typeface) =
                (self.analysis.levels[level_run], &spans[span].typeface);
            let end = end.min(spans[span].end) as u32;
            let is_alike = |own: &Grapheme| {
                own.start < end && (own.script == script || own.script == Script::Common)
            };
            let choices = typeface.stack.choices(script, language);
            let mut font_at = |at: usize| {
                let bytes = graphemes[at].start as usize..offset(text, graphemes, at + 1);
                self.font_of(&text[bytes], &typeface.stack, &choices)
            };
            // This counts the graphemes from `at` on that are already known to take `font`.
            let known_count = |at: usize, font: &Rc<Font>| {
                let known = choices.characters.borrow();
                let takes_font = |own: &&Grapheme| {
                    is_alike(own)
                        && own.flags.contains(Flags::SINGLE)
                        && known.get(own.first).is_some_and(|own| Rc::ptr_eq(own, font))
                };
                graphemes[at..].iter().take_while(takes_font).count()
            };

            let mut next = Some(font_at(at));
            while let Some(font) = next.take() {
                let start = at as u32;
                loop {
                    at += 1 + known_count(at + 1, &font);
                    next = graphemes.get(at).filter(|own| is_alike(own)).map(|_| font_at(at));
                    if !next.as_ref().is_some_and(|next| Rc::ptr_eq(next, &font)) {
                        break;
                    }
                }
                let (clusters, face) = (start..at as u32, typeface.face(&font));
                runs.push(Run { clusters, face, span: span as u32, script, level });
            }
        }
    }

    /// Shapes neighbouring runs as one.
    fn shape_runs(
        &mut self,
        runs: &[Run],
        style: &ResolvedStyle,
        language: Option<Language>,
        paragraph: &mut Paragraph,
    ) {
        let (Run { face, script, .. }, rtl) = (&runs[0], runs[0].is_rtl());
        let clusters = runs[0].clusters.start as usize..runs[runs.len() - 1].clusters.end as usize;
        let TextStyle { numerals, letter_spacing, .. } = *style.source;
        let (is_spaced, size) = (letter_spacing != 0.0, face.font.has_tracking.then_some(face.size));
        let key = ShaperKey { script: *script, rtl, numerals, is_spaced, language, size };
        let shaper = face.font.shaper(&key, &mut self.last_shaper_id);
        self.words.shape(&shaper, face.scale, clusters.clone(), paragraph);
        if !is_spaced {
            return;
        }
        // The space goes on the right of each letter or ligature.
        let letters = paragraph.clusters[clusters].chunk_by_mut(|_, b| b.before == Break::Never);
        for letter in letters {
            let first = paragraph.text[letter[0].start as usize..].chars().next();
            let is_ignorable = |each| parley_data::Properties::get(each).is_default_ignorable();
            if letter[0].kind != Kind::LineEnd && !first.is_some_and(is_ignorable) {
                letter[if rtl { 0 } else { letter.len() - 1 }].advance += letter_spacing;
            }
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
