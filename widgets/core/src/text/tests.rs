use kurbo::{Point, Rect};
use peniko::Color;
use proptest::prelude::*;

pub(super) use super::awkward::awkward_text;
use super::draw::Pen;
use super::shaped::Break;
use super::*;
use crate::display::{Glyphs, Item};
use crate::style::Shared;
use crate::style::{Direction, LineHeight, TextAlign, TextOverflow, TextWrap};
use crate::tests::seeded;

/// Stands in for a widget's context.
pub(super) struct Bench {
    pub fonts: Fonts,
    pub style: Shared<TextStyle>,
}

impl Typesetter for Bench {
    fn parts(&mut self) -> (&mut Fonts, &std::rc::Rc<TextStyle>) {
        (&mut self.fonts, &self.style.0)
    }
}

pub(super) fn bench() -> Bench {
    Bench { fonts: Fonts::embedded(), style: Shared::default() }
}

pub(super) fn pen<'a>(scale: f64) -> Pen<'a> {
    Pen {
        origin: Point::new(0.0, 0.3),
        scale,
        visible: Rect::new(-1e9, -1e9, 1e9, 1e9),
        color: Color::BLACK,
        layers: None,
        link_color: Color::WHITE,
        lines: super::Lines::of(&crate::style::Computed::initial()),
        spans: &[],
        owner: None,
    }
}

fn items(cx: &mut Bench, layout: &mut TextLayout, scale: f64) -> Vec<Item> {
    layout.arranged(cx);
    let mut items = Vec::new();
    Pen { spans: layout.spans(), ..pen(scale) }.draw(layout.shaped(), &mut |item| items.push(item));
    items
}

fn glyph_runs(cx: &mut Bench, layout: &mut TextLayout) -> Vec<Glyphs> {
    let glyphs = |item| if let Item::Glyphs(glyphs) = item { Some(glyphs) } else { None };
    items(cx, layout, 1.0).into_iter().filter_map(glyphs).collect()
}

fn lines(cx: &mut Bench, text: &str, width: f64) -> Vec<String> {
    let mut layout = TextLayout::new(text);
    layout.set_width(width);
    let shaped = layout.arranged(cx);
    let bytes =
        |line: &lines::Line| shaped.offset(line.clusters.start)..shaped.offset(line.body_end);
    shaped.lines.iter().map(|line| text[bytes(line)].to_owned()).collect()
}

fn width(cx: &mut Bench, text: &str) -> f64 {
    TextLayout::new(text).size_at(cx, f64::INFINITY).width
}

#[test]
fn lines_break_between_words_then_inside_them() {
    let cx = &mut bench();
    let fits = width(cx, "one two");
    assert_eq!(lines(cx, "one two three", fits), ["one two", "three"]);
    assert_eq!(lines(cx, "one two three", fits - 1.0), ["one", "two", "three"]);
    assert_eq!(lines(cx, "a\r\n\nb\n", 500.0), ["a", "", "b", ""]);
    assert_eq!(lines(cx, "one", 0.0), ["o", "n", "e"]);
    assert_eq!(lines(cx, "漢字。漢", 1.0).concat(), "漢字。漢");
    assert_eq!(lines(cx, "", 0.0), [""]);
    let min = TextLayout::new("one three two").shape(cx).min_width();
    assert_eq!(f64::from(min), width(cx, "three"));
}

#[test]
fn measuring_again_shapes_nothing() {
    let cx = &mut bench();
    let mut layout = TextLayout::new("one two three");
    let heights = [500.0, 70.0, 45.0].map(|width| layout.size_at(cx, width).height);
    assert_eq!((heights, cx.fonts.paragraphs_shaped()), ([22.0, 44.0, 66.0], 1));
    cx.style.size = 32.0;
    assert_eq!((layout.size_at(cx, 500.0).height, cx.fonts.paragraphs_shaped()), (43.0, 2));
}

#[test]
fn lines_are_aligned() {
    let cx = &mut bench();
    let own = width(cx, "ab");
    for (align, direction, left) in [
        (TextAlign::Start, Direction::Ltr, 0.0),
        (TextAlign::Start, Direction::Rtl, 100.0 - own),
        (TextAlign::End, Direction::Rtl, 0.0),
        (TextAlign::Center, Direction::Ltr, 50.0 - own / 2.0),
        (TextAlign::Right, Direction::Ltr, 100.0 - own),
    ] {
        (cx.style.align, cx.style.direction) = (align, direction);
        let mut layout = TextLayout::new("ab");
        layout.set_width(100.0);
        assert!((layout.rects(cx, 0..2)[0].x0 - left).abs() < 1e-3, "{align:?} {direction:?}");
    }
    (cx.style.align, cx.style.direction) = (TextAlign::Justify, Direction::Ltr);
    let mut layout = TextLayout::new("a b c wwwwwww");
    layout.set_width(100.0);
    assert!((layout.rects(cx, 4..5)[0].x1 - 100.0).abs() < 1e-3);
}

#[test]
fn an_ellipsis_ends_what_does_not_fit() {
    let cx = &mut bench();
    let (kept, dots) = (width(cx, "one"), width(cx, "…"));
    (cx.style.wrap, cx.style.overflow) = (TextWrap::NoWrap, TextOverflow::Ellipsis);
    assert_eq!(lines(cx, "one two three", kept + dots + 6.0), ["one"]);
    assert_eq!(lines(cx, "one two three", 500.0), ["one two three"]);
    let mut layout = TextLayout::new("one two three");
    layout.set_width(kept + dots + 6.0);
    let runs = glyph_runs(cx, &mut layout);
    assert_eq!((runs.len(), f64::from(runs[1].origin[0])), (2, kept));
}

#[test]
fn mixed_directions_are_reordered_on_each_line() {
    let cx = &mut bench();
    let text = "ab אב 12 גד cd";
    let mut layout = TextLayout::new(text);
    let mut place = |layout: &mut TextLayout, part: &str| {
        let start = text.find(part).unwrap();
        layout.rects(cx, start..start + part.len())[0]
    };
    let lefts = ["ab", "ד", "ג", "1", "2", "ב", "א", "cd"].map(|part| place(&mut layout, part).x0);
    assert!(lefts.is_sorted(), "{lefts:?}");
    let width = place(&mut layout, "ab אב").width() + 55.0;
    layout.set_width(width);
    let rects = ["ab", "1", "2", "ב", "א"].map(|part| place(&mut layout, part));
    assert!(rects.is_sorted_by_key(|rect| rect.x0) && rects.iter().all(|rect| rect.y0 == 0.0));
    assert_eq!(place(&mut layout, "ג").y0, 22.0);
}

#[test]
fn spans_have_their_own_look() {
    let cx = &mut bench();
    let red = Color::from_rgb8(255, 0, 0);
    let mut layout = TextLayout::default();
    let spans = [span("a"), span("b").bold().color(red), span("c").size(32.0).link("to")];
    assert!(layout.set_spans(spans.clone()) && !layout.set_spans(spans));
    let runs = glyph_runs(cx, &mut layout);
    assert_eq!(
        runs.iter().map(|run| run.color).collect::<Vec<_>>(),
        [Color::BLACK, red, Color::WHITE]
    );
    assert!(runs[0].run.face.font != runs[1].run.face.font && runs[2].run.size == 32.0);
    assert_eq!(layout.size_at(cx, 500.0).height, 43.0);
    assert_eq!(layout.links().collect::<Vec<_>>(), [(2..3, "to")]);
    assert!(matches!(items(cx, &mut layout, 1.0).last(), Some(Item::Panel(_))), "an underline");
}

#[test]
fn baselines_are_on_whole_pixels() {
    let cx = &mut bench();
    cx.style.line_height = LineHeight::Factor(1.37);
    for item in items(cx, &mut TextLayout::new("a\nb\nc"), 2.333) {
        let Item::Glyphs(glyphs) = item else { panic!("only glyphs are expected") };
        assert_eq!((glyphs.origin[1].fract(), glyphs.run.size), (0.0, 16.0 * 2.333));
    }
}

#[test]
fn accents_that_stand_alone_have_a_width() {
    let cx = &mut bench();
    for letter_spacing in [0.0, 0.7] {
        cx.style.letter_spacing = letter_spacing;
        for text in ["a`b", "a´b", "aʼb"] {
            assert!(width(cx, text) > width(cx, "ab") + 2.0, "{text}");
        }
    }
    assert_eq!(width(cx, "e\u{301}"), width(cx, "é"));
}

#[test]
fn tabs_reach_the_next_stop() {
    let cx = &mut bench();
    let stop = 4.0 * width(cx, " ");
    for text in ["\t", "i\t"] {
        assert!((width(cx, text) - stop).abs() < 1e-3);
    }
}

#[test]
fn system_fonts_are_listed_only_for_text_that_needs_them() {
    let cx = &mut Bench { fonts: Fonts::system(), ..bench() };
    width(cx, "Plain café\tκόσμε\n");
    assert!(!cx.fonts.has_system());
    for text in ["漢字", "かな", "한글", "שלום", "سلام", "मीना", "ลงยา", "👨‍👩‍👧", "✓ → ★"]
    {
        let runs = glyph_runs(cx, &mut TextLayout::new(text));
        let found = runs.iter().flat_map(|run| &*run.run.glyphs).all(|glyph| glyph.id != 0);
        assert!(found, "no font has {text}: install the Noto core, CJK and colour emoji fonts");
    }
    assert_eq!(glyph_runs(cx, &mut TextLayout::new("👨‍👩‍👧"))[0].run.glyphs.len(), 1);

    // The one glyph of a right-to-left ligature starts at the left of all its letters.
    let ligature = &glyph_runs(cx, &mut TextLayout::new("لا"))[0];
    assert!(ligature.run.glyphs.iter().any(|glyph| glyph.x.abs() < 1e-3));
    cx.style.families = [Box::from("Noto Sans")].into();
    assert_eq!(lines(cx, "ofi", 0.0), ["o", "fi"], "a ligature stays whole");
}

#[test]
fn an_added_font_is_noticed_and_a_damaged_one_refused() {
    let cx = &mut bench();
    cx.style.families = [Box::from("noto sans")].into();
    let mut layout = TextLayout::new("word");
    let before = layout.size_at(cx, 500.0);
    assert_eq!(cx.fonts.add(ttf_noto_sans::BOLD.to_vec()).unwrap(), ["Noto Sans"]);
    assert!(layout.size_at(cx, 500.0).width > before.width);

    let font = ttf_noto_sans::REGULAR;
    let mut scrambled = font.to_vec();
    scrambled[24_000..90_000].fill(0xFF);
    for (bytes, cause) in [
        (Vec::new(), "the font of 0 bytes: it is not a whole"),
        (b"<html>not found</html>".to_vec(), "not a whole"),
        (font[..font.len() / 2].to_vec(), "ends before"),
        (scrambled, "the font \"Noto Sans\": glyph"),
    ] {
        let error = cx.fonts.add(bytes).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

proptest! {
    #![proptest_config(seeded(7, 400))]

    #[test]
    fn any_text_lays_out_in_any_box(
        pieces in prop::collection::vec((awkward_text(), any::<f32>()), 1..3),
        width in prop_oneof![0.0..200.0, Just(f64::NAN), Just(-1.0), Just(f64::INFINITY)],
        (rtl, cut) in any::<(bool, bool)>(),
    ) {
        let cx = &mut bench();
        cx.style.direction = if rtl { Direction::Rtl } else { Direction::Ltr };
        if cut {
            (cx.style.wrap, cx.style.overflow) = (TextWrap::NoWrap, TextOverflow::Ellipsis);
        }
        let mut layout = TextLayout::default();
        layout.set_spans(pieces.into_iter().map(|(text, size)| span(text).size(size)));
        layout.set_width(width);
        for item in items(cx, &mut layout, 1.25) {
            prop_assert!(Rect::from(item.bounds()).is_finite());
        }
        let shaped = layout.shaped();
        prop_assert_eq!(shaped.offset(0), 0);
        prop_assert!(shaped.clusters.is_sorted_by(|a, b| a.start < b.start));
        prop_assert!(shaped.clusters.first().is_none_or(|first| first.before != Break::Allowed));
        prop_assert_eq!(shaped.lines.iter().map(|line| line.clusters.len()).sum::<usize>(), shaped.clusters.len());
        for unit in [Unit::Caret, Unit::Word, Unit::Paragraph] {
            let range = layout.range_at(cx, Point::new(30.0, 30.0), unit);
            prop_assert!(layout.text().get(range).is_some());
        }
    }
}

#[test]
fn the_system_is_asked_once_for_the_fallback_of_each_script() {
    use icu_properties::props::Script;
    let cx = &mut Bench { fonts: Fonts::system(), ..bench() };
    for _ in 0..2 {
        TextLayout::new("これは日本語のテキスト 한글").arranged(cx);
        TextLayout::new("✓").arranged(cx);
    }
    for script in [Script::Hiragana, Script::Katakana, Script::Hangul, Script::Latin] {
        assert_eq!(cx.fonts.remembered.iter().filter(|&&each| each == script).count(), 1);
    }
}

#[test]
fn han_characters_take_the_forms_of_the_locale() {
    let cx = &mut Bench { fonts: Fonts::system(), ..bench() };
    let mut layout = TextLayout::new("直骨");
    let [japanese, simplified, traditional] = ["ja-JP", "zh-CN", "zh-Hant"].map(|tag| {
        cx.fonts.set_locale(Locale::new(tag).unwrap());
        Vec::from_iter(glyph_runs(cx, &mut layout)[0].run.glyphs.iter().map(|glyph| glyph.id))
    });
    assert!(japanese != simplified && simplified != traditional, "this needs the Noto CJK fonts");
}

#[test]
fn a_variation_selector_chooses_between_a_picture_and_text() {
    let cx = &mut Bench { fonts: Fonts::system(), ..bench() };
    let mut font = |text: &str| glyph_runs(cx, &mut TextLayout::new(text))[0].run.face.font.clone();
    let (asked_first, pictures) = (font("©\u{FE0F}"), font("😀"));
    assert!(asked_first == pictures);
    for sign in ["©", "™", "‼", "☺", "❤", "✔"] {
        assert!(font(&format!("{sign}\u{FE0F}")) == pictures, "{sign} as a picture");
    }
    for sign in ["©", "❤", "✔"] {
        assert!(font(&format!("{sign}\u{FE0E}")) != pictures, "{sign} as text");
    }
}

#[test]
fn letter_spacing_leaves_joined_letters_joined() {
    let cx = &mut Bench { fonts: Fonts::system(), ..bench() };
    let [close, spaced] = [0.0, 3.0].map(|letter_spacing| {
        cx.style.letter_spacing = letter_spacing;
        [width(cx, "سلام"), width(cx, "word")]
    });
    assert_eq!(close[0], spaced[0]);
    assert!(spaced[1] > close[1] + 11.0);
}
