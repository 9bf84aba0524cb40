//! Holds shaping from cached words to what parley gives for the whole text, and counts its work.

use std::borrow::Cow;
use std::rc::Rc;

use fontique::Language;
use parley::{BaseDirection, FontContext, FontFamily, FontFamilyName, FontFeature, FontFeatures};
use parley::{FontStyle, FontWeight, LayoutContext};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use unicode_segmentation::UnicodeSegmentation;

use super::graphemes::language_of;
use super::shaped::{Break, Cluster, Shaped};
use super::span::{SpanStyle, StyledRange};
use super::tests::bench;
use super::typeface::Request;
use super::words::MAX_BYTES;
use super::{Fonts, TextLayout, TextStyle};
use crate::style::{Direction, Numerals};

/// A letter or a ligature. Lengths are pixels.
#[derive(Debug)]
struct Atom {
    start: usize,
    may_break: bool,
    rtl: bool,
    /// The length of the font's file, and its index there.
    font: (usize, u32),
    advance: f32,
    /// The id of each glyph, and its place from the atom's left.
    glyphs: Vec<(u32, [f32; 2])>,
}

impl Atom {
    fn matches(&self, other: &Self) -> bool {
        let is_near = |a: f32, b: f32| (a - b).abs() < 1e-3;
        (self.start, self.may_break, self.rtl, self.font, self.glyphs.len())
            == (other.start, other.may_break, other.rtl, other.font, other.glyphs.len())
            && is_near(self.advance, other.advance)
            && (self.glyphs.iter().zip(&other.glyphs))
                .all(|(a, b)| a.0 == b.0 && is_near(a.1[0], b.1[0]) && is_near(a.1[1], b.1[1]))
    }
}

/// The atoms of each line from left to right, without the line ends.
fn atoms(shaped: &Shaped) -> Vec<Atom> {
    let mut atoms = Vec::new();
    for placed in shaped.lines.iter().flat_map(|line| shaped.placed(line)) {
        let (own, after) = shaped.clusters[placed.cluster as usize..].split_first().unwrap();
        if own.before == Break::Never {
            continue;
        }
        let joined = after.iter().take_while(|next| next.before == Break::Never);
        let rest: f32 = joined.map(|next| next.advance).sum();
        let (mut glyphs, left) = (Vec::new(), if placed.rtl { rest } else { 0.0 });
        shaped.for_each_glyph(placed.cluster, |g| glyphs.push((g.id, [left + g.x, g.y])));
        let font = &shaped.runs_in(placed.cluster..placed.cluster + 1)[0].face.font.data;
        atoms.push(Atom {
            start: own.start as usize,
            may_break: own.before == Break::Allowed,
            rtl: placed.rtl,
            font: (font.data.len(), font.index),
            advance: own.advance + rest,
            glyphs,
        });
    }
    atoms
}

/// Lays out whole texts with parley, in the fonts of a [`Fonts`].
#[derive(Default)]
struct Reference {
    layouts: LayoutContext<()>,
    sources: fontique::SourceCache,
}

impl Reference {
    /// `None` if a glyph is missing that the last resort might have, since parley has none.
    fn atoms(
        &mut self,
        fonts: &mut Fonts,
        text: &str,
        style: &TextStyle,
        spans: &[StyledRange],
    ) -> Option<Vec<Atom>> {
        let whole = [StyledRange { end: text.len(), style: SpanStyle::default() }];
        let spans = if spans.is_empty() { &whole } else { spans };
        let locale = text.chars().find_map(language_of).map(|tag| Language::parse(tag).unwrap());
        let styles = Vec::from_iter(spans.iter().map(|span| {
            let request = Request::new(style, &span.style);
            let stack = fonts.stack(&request);
            let name = |&id| fonts.collection.family_name(id).unwrap().to_owned();
            let names = stack.families.iter().map(name);
            let on = |tag| FontFeature::new(parley::setting::Tag::from_bytes(tag), 1);
            parley::TextStyle {
                font_family: FontFamily::List(
                    names.map(|name| FontFamilyName::Named(Cow::Owned(name))).collect(),
                ),
                font_size: request.size,
                font_weight: FontWeight::new(request.weight),
                font_style: if request.italic { FontStyle::Italic } else { FontStyle::Normal },
                letter_spacing: style.letter_spacing,
                font_features: FontFeatures::List(style.numerals.features().map(on).collect()),
                locale,
                ..Default::default()
            }
        }));

        let empty = fontique::CollectionOptions { shared: false, system_fonts: false };
        let mut context = FontContext {
            collection: std::mem::replace(&mut fonts.collection, fontique::Collection::new(empty)),
            source_cache: std::mem::take(&mut self.sources),
        };
        let mut builder = self.layouts.style_run_builder(&mut context, text, 1.0, false);
        builder.set_line_break_override(Some(parley::CHROMIUM_LINE_BREAK_OVERRIDE));
        builder.set_base_direction(match style.direction {
            Direction::Ltr => BaseDirection::Ltr,
            Direction::Rtl => BaseDirection::Rtl,
        });
        let mut start = 0;
        for (span, style) in spans.iter().zip(styles) {
            let index = builder.push_style(style);
            builder.push_style_run(index, std::mem::replace(&mut start, span.end)..span.end);
        }
        let mut layout = builder.build(text);
        (fonts.collection, self.sources) = (context.collection, context.source_cache);

        let may_break = opportunities(text);
        layout.break_all_lines(None);
        let mut atoms = Vec::new();
        for run in layout.lines().flat_map(|line| line.runs()) {
            let mut own = Vec::<Atom>::new();
            for cluster in run.clusters().filter(|cluster| !cluster.is_hard_line_break()) {
                if cluster.is_ligature_continuation() {
                    own.last_mut()?.advance += cluster.advance();
                    continue;
                }
                let (bytes, mut pen) = (cluster.text_range(), 0.0);
                let is_space = matches!(&text[bytes.clone()], " " | "\u{3000}");
                let glyphs = Vec::from_iter(cluster.glyphs().filter(|_| !is_space).map(|glyph| {
                    let place = [pen + glyph.x, glyph.y];
                    pen += glyph.advance;
                    (glyph.id, place)
                }));
                if fonts.has_system() && glyphs.iter().any(|glyph| glyph.0 == 0) {
                    return None;
                }
                own.push(Atom {
                    start: bytes.start,
                    may_break: may_break.contains(&bytes.start),
                    rtl: run.is_rtl(),
                    font: (run.font().data.len(), run.font().index),
                    advance: cluster.advance(),
                    glyphs,
                });
            }
            if run.is_rtl() {
                own.reverse();
            }
            atoms.append(&mut own);
        }
        Some(atoms)
    }
}

/// The offsets at which a line may or must start, from an analysis of the whole text.
fn opportunities(text: &str) -> Vec<usize> {
    use parley_engine::{Analysis, AnalysisDataSources, AnalysisOptions, Analyzer};
    let line_break_override = Some(parley::CHROMIUM_LINE_BREAK_OVERRIDE);
    let options = AnalysisOptions { line_break_override, ..Default::default() };
    let mut analysis = Analysis::new();
    Analyzer::new().analyze(text, &options, &mut analysis, &AnalysisDataSources::default());
    let all = text.char_indices().zip(analysis.char_info());
    // The segmenter offers a break at the end of any Thai text, even where a space follows.
    let starts = all.filter(|&((at, each), info)| {
        info.is_soft_wrap_opportunity() && each != ' ' || text[..at].ends_with('\n')
    });
    starts.map(|((at, _), _)| at).collect()
}

/// Words of many scripts, made of few letters so that they recur, with what stands between words.
fn mixed_text() -> impl Strategy<Value = String> {
    let piece = prop_oneof![
        4 => Just(" ".to_owned()),
        2 => "[ -_a-~]{1,4}",
        3 => "[fil1AVTo.,-]{1,5}",
        2 => "[0-9#$/.,%]{1,5}",
        2 => "[’“”«»—…()\\[\\]\u{A0}\u{AD}\u{200B}\u{2044}\n]",
        1 => "([aeiAß]\u{301}?[\u{323}\u{308}]?|[éÀŁǆ]){1,3}",
        1 => "[ГАТуоёй]{1,4}",
        1 => "[ΑΥΤάος]{1,4}",
        2 => "([سلامبهي][\u{64E}\u{651}]?\u{200C}?){1,5}،?",
        1 => "[٠-٣٫]{1,3}",
        1 => "([שלוםב]\u{5B8}?){1,4}",
        1 => "[\u{202B}\u{202C}\u{202E}\u{2066}\u{2068}\u{2069}\u{200F}]",
        2 => "[漢字直。、「」（のてトアッー]{1,5}",
        1 => "[한글]{1,2}|\u{1112}\u{1161}\u{11AB}",
        1 => "(ภาษา|ไทย|น้ำ|ที่|กำลัง|ๆ){1,3}",
        1 => "([करषत](्[रष])?[िाें]?){1,3}",
        1 => "(ಕ್ಷ|ರ್ಕ|ಕಿ|မြ|န်|မာ|င်္ဂ|က္ကေ|ক|কো|র্ক){1,3}",
        1 => "👨‍👩‍👧|🇯🇵|👍🏽|❤️|1️⃣|😀",
    ];
    // Where conjuncts are forced from right to left, parley groups their glyphs in other clusters.
    let is_comparable = |text: &String| !(text.contains('\u{202E}') && text.contains('\u{94D}'));
    let texts = prop::collection::vec(piece, 1..9).prop_map(|pieces| pieces.concat());
    texts.prop_filter("reversed conjuncts", is_comparable)
}

/// Cuts the text in three at graphemes, and makes the middle red or bold.
fn spans(text: &str, cuts: [prop::sample::Index; 2], is_bold: bool) -> Vec<StyledRange> {
    let starts = Vec::from_iter(text.grapheme_indices(true).map(|(at, _)| at));
    let mut ends = vec![*cuts[0].get(&starts), *cuts[1].get(&starts), text.len()];
    ends.sort_unstable();
    ends.dedup();
    let style = |nth: usize| match (nth, is_bold) {
        (1, true) => SpanStyle { weight: Some(700.0), ..Default::default() },
        (1, false) => SpanStyle { color: Some(peniko::Color::WHITE), ..Default::default() },
        _ => SpanStyle::default(),
    };
    let ends = ends.into_iter().filter(|&end| end > 0).enumerate();
    ends.map(|(nth, end)| StyledRange { end, style: style(nth) }).collect()
}

#[test]
fn cached_words_give_what_shaping_the_whole_text_does() {
    const CASES: usize = 300;
    let numerals = [Numerals::NORMAL, Numerals::PROPORTIONAL, Numerals::DIAGONAL_FRACTIONS];
    let options = (
        prop::bool::weighted(0.3),
        prop::bool::weighted(0.2),
        prop::sample::select(numerals.to_vec()),
        prop::option::weighted(0.3, any::<([prop::sample::Index; 2], bool)>()),
    );
    let inputs = (mixed_text(), options);
    let (mut runner, mut reference) = (TestRunner::deterministic(), Reference::default());
    let mut system = Fonts::system();
    system.load_system();
    let mut all = [Fonts::embedded(), system];
    // The system's faces have ligatures and contextual rules, which the built-in ones lack.
    let families =
        ["sans-serif", "Noto Serif", "DejaVu Sans", "Noto Sans Arabic", "Noto Sans CJK JP"];
    for (which, family) in [(0, "sans-serif")].into_iter().chain(families.map(|name| (1, name))) {
        let (fonts, mut compared) = (&mut all[which], 0);
        for _ in 0..CASES {
            let (text, (rtl, is_spaced, numerals, cuts)) =
                inputs.new_tree(&mut runner).unwrap().current();
            // parley takes DejaVu's own plain heart even where a selector asks for the picture.
            let text = if family == "DejaVu Sans" { text.replace('\u{FE0F}', "") } else { text };
            // parley puts spacing between joined Arabic letters, which CSS does not.
            let is_spaced =
                is_spaced && !text.contains(|own| ('\u{600}'..='\u{6FF}').contains(&own));
            let style = Rc::new(TextStyle {
                families: [family.into()].into(),
                size: 13.3,
                direction: if rtl { Direction::Rtl } else { Direction::Ltr },
                letter_spacing: if is_spaced { 0.7 } else { 0.0 },
                numerals,
                ..TextStyle::default()
            });
            let spans = cuts.map_or(Vec::new(), |(cuts, is_bold)| spans(&text, cuts, is_bold));
            let own = atoms(&fonts.shape(&text, &style, &spans));
            let Some(expected) = reference.atoms(fonts, &text, &style, &spans) else { continue };
            let wrong = own.iter().zip(&expected).find(|(own, expected)| !own.matches(expected));
            assert!(
                wrong.is_none() && own.len() == expected.len(),
                "{text:?} in {style:?} and {spans:?}: {wrong:?}"
            );
            compared += 1;
        }
        assert!(compared > CASES / 2, "install the Noto core, CJK and colour emoji fonts");
    }
}

#[test]
fn ascii_breaks_as_in_browsers() {
    let cx = &mut bench();
    for last in ' '..='~' {
        let text =
            String::from_iter((' '..='~').flat_map(|next| ['a', last, next, '.', last, next]));
        let shaped = cx.fonts.shape(&text, &cx.style.0, &[]);
        let allowed = shaped.clusters.iter().filter(|own| own.before == Break::Allowed);
        assert_eq!(Vec::from_iter(allowed.map(|own| own.start as usize)), opportunities(&text));
    }
}

/// How many graphemes of `text` have to be given to the shaper.
fn misses(fonts: &mut Fonts, style: &TextStyle, text: &str) -> usize {
    let before = fonts.words.misses;
    fonts.shape(text, &Rc::new(style.clone()), &[]);
    fonts.words.misses - before
}

#[test]
fn known_words_are_not_shaped_again_in_any_script_or_size() {
    let spaced =
        TextStyle { letter_spacing: 1.0, numerals: Numerals::TABULAR, ..Default::default() };
    let rtl = TextStyle { direction: Direction::Rtl, ..Default::default() };
    for style in [TextStyle::default(), spaced, rtl] {
        let fonts = &mut Fonts::system();
        for [a, b] in [
            ["It’s", "“Today”"],
            ["Привет,", "мир"],
            ["Καλή", "μέρα"],
            ["مرحبا", "بالعالم"],
            ["שלום", "עולם"],
            ["नमस्ते", "दुनिया"],
            ["ภาษาไทย", "น้ำ"],
            ["漢字の", "テキスト"],
        ] {
            assert!(misses(fonts, &style, &format!("{a} {a} {b} {a} {b} {b}")) > 0);
            let (larger, text) = (TextStyle { size: 31.0, ..style.clone() }, format!("{b} {a} "));
            assert_eq!(misses(fonts, &larger, &format!("{a} {}{b}", text.repeat(20))), 0, "{a}");
        }
    }
}

#[test]
fn new_numbers_and_han_texts_are_not_shaped() {
    let (fonts, style) = (&mut Fonts::system(), &TextStyle::default());
    misses(fonts, style, "#0123456789 $0.0");
    misses(fonts, style, "天地玄黄宇宙洪荒");
    for text in ["#4711", "#90210", "#1 #22", "荒洪宙宇", "地天黄玄"] {
        assert_eq!(misses(fonts, style, text), 0, "{text}");
    }
}

#[test]
fn rules_that_reach_across_separators_cost_in_proportion_to_the_text() {
    let fonts = &mut Fonts::system();
    let style = &TextStyle { families: ["Noto Serif".into()].into(), ..Default::default() };
    // A fraction slash changes all the digits on both sides of it.
    for part in ["1⁄2", "12345678⁄9 ", "1⁄2 ", "⁄11"] {
        let text = part.repeat(2000);
        assert!(misses(fonts, style, &text) < 8 * text.chars().count(), "{part}");
    }
    let mut glyph_of_first =
        |text| fonts.shape(text, &Rc::new(style.clone()), &[]).clusters[0].glyph;
    assert_ne!(glyph_of_first("12345⁄6"), glyph_of_first("12345 6"));
}

#[test]
fn the_cache_of_words_is_bounded() {
    let (fonts, style) = (&mut Fonts::embedded(), &TextStyle::default());
    let (mut most, mut was_cleared) = (0, false);
    for number in 0..6000_u32 {
        let letters = (0..16).map(|bit| if number >> bit & 1 == 1 { "AVAVA" } else { "VAVAV" });
        misses(fonts, style, &String::from_iter(letters));
        was_cleared |= fonts.words.bytes() < most;
        most = most.max(fonts.words.bytes());
    }
    assert!(was_cleared && most < MAX_BYTES + 1024, "{most}");
}

#[test]
fn a_short_label_is_small() {
    let cx = &mut bench();
    let mut layout = TextLayout::new("#1234");
    let shaped = layout.arranged(cx);
    assert!(shaped.extras.is_none() && !shaped.runs.spilled() && !shaped.lines.spilled());
    assert!(size_of::<TextLayout>() <= 176 && size_of::<Cluster>() <= 12);
}
