//! A long line behaves as if it were whole, and costs what a short one does.

use kurbo::{Point, Rect, Vec2};
use peniko::Color;
use proptest::prelude::*;

use super::document::At;
use super::pieces::MAX_WHOLE;
use super::*;
use crate::display::Item;
use crate::style::{Direction, TextWrap, UnicodeBidi};
use crate::tests::seeded;
use crate::text::boundary::{next_word, previous_word, word_at};
use crate::text::draw::Pen;
use crate::text::tests::{Bench, awkward_text, bench, pen};
use crate::text::{Highlight, HighlightLayer, TextLayout};

const VIEW: Rect = Rect::new(0.0, 0.0, 400.0, 110.0);
const WRAPS: [TextWrap; 2] = [TextWrap::Wrap, TextWrap::NoWrap];
const LAYER: HighlightLayer = HighlightLayer(0);

/// An editor with the scroll offset that its widget would keep.
struct Shown {
    editor: Editor,
    cx: Bench,
    view: Rect,
}

impl Shown {
    fn new(text: &str, wrap: TextWrap) -> Self {
        let mut shown = Self { editor: Editor::multiline(), cx: bench(), view: VIEW };
        shown.cx.style.wrap = wrap;
        shown.editor.set_text(text);
        shown
    }

    /// Arranges and paints, and gives the number of glyphs that were drawn.
    fn frame(&mut self, reveal: bool) -> usize {
        let origin = self.editor.arrange(&mut self.cx, self.view, reveal);
        self.view = self.view.with_origin(origin.to_point());
        self.editor.prepare(&mut self.cx, self.view);
        let (pen, mut glyphs) = (Pen { visible: self.view, ..pen(1.0) }, 0);
        self.editor.draw(&pen, &Default::default(), Behind::HighlightsAndSelection, &mut |item| {
            if let Item::Glyphs(own) = item {
                glyphs += own.run.glyphs.len();
            }
        });
        glyphs
    }

    fn go_to(&mut self, offset: usize) {
        self.editor.select(offset, offset);
        self.frame(true);
    }

    /// Where the caret is in the view.
    fn caret(&mut self) -> Point {
        self.editor.caret_rect(&mut self.cx).origin() - self.view.origin().to_vec2()
    }

    fn step(&mut self, motion: CaretMove) -> usize {
        self.editor.move_caret(&mut self.cx, motion, false);
        self.frame(true);
        self.editor.caret()
    }

    fn paragraphs(&self) -> Vec<At> {
        self.editor.document.onwards(At::default()).collect()
    }

    fn longest_paragraph(&self) -> usize {
        self.paragraphs().iter().map(|&at| self.editor.document[at].text.len()).max().unwrap()
    }

    fn cuts(&self) -> Vec<usize> {
        let pieces =
            self.paragraphs().into_iter().filter(|&at| self.editor.document[at].follows_cut);
        pieces.map(|at| at.start).collect()
    }

    /// How many texts are shaped for a change and the frame after it.
    fn shapings(&mut self, change: impl FnOnce(&mut Editor)) -> u64 {
        let before = self.cx.fonts.paragraphs_shaped();
        change(&mut self.editor);
        assert!(self.frame(true) > 20, "the view is all but empty");
        self.cx.fonts.paragraphs_shaped() - before
    }
}

/// Words of several lengths, in no short cycle.
fn prose(bytes: usize) -> String {
    let words = ["a", "line", "of", "wonderful", "text", "which", "is", "unusually", "long"];
    let mut text = String::new();
    for index in 0_usize.. {
        if text.len() >= bytes {
            break;
        }
        text.extend([words[index * index / 7 % words.len()], " "]);
    }
    text
}

/// No text that is shaped or edited is longer than a paragraph, so these counts bound the work.
#[test]
fn typing_and_replace_all_in_two_megabytes_shape_only_what_is_near_the_view() {
    let keyword = Highlight::new().bold().background(Color::WHITE);
    for record in ["{id: 12345, ok: false}, ", "id12345ok6789false0x0y0z"] {
        for (wrap, is_highlighted) in
            WRAPS.into_iter().flat_map(|wrap| [(wrap, false), (wrap, true)])
        {
            let (case, count) = (format!("{record} {wrap:?} {is_highlighted}"), 84_000);
            let mut shown = Shown::new(&record.repeat(count), wrap);
            let word = record.find("false").unwrap();
            let hits = || (0..count).step_by(8).map(|nth| nth * 24 + word).map(|at| at..at + 5);
            if is_highlighted {
                let marks = hits().map(|hit| (hit.start - 3..hit.end + 1, keyword.clone()));
                shown.editor.set_highlights(LAYER, 0..0, marks);
            }
            shown.go_to(1_000_000);
            let replacing =
                shown.shapings(|editor| _ = editor.replace(hits().map(|hit| (hit, "no"))));
            assert!(replacing < 80, "{case}: Replace All shaped {replacing} texts");
            for offset in [1_000_000, 0, usize::MAX] {
                shown.go_to(offset);
                for _ in 0..4 {
                    let typing = shown.shapings(|editor| _ = editor.type_text("x"));
                    assert!(typing <= 12, "{case}: a key at {offset} shaped {typing} texts");
                }
            }
            assert!(shown.longest_paragraph() <= MAX_WHOLE, "{case}");
            assert_eq!(shown.editor.len(), count * 24 - hits().count() * 3 + 12);
            assert_eq!(
                shown.editor.highlights(LAYER).len(),
                if is_highlighted { count / 8 } else { 0 }
            );
        }
    }
}

#[test]
fn typing_through_many_new_cuts_never_moves_the_text_before_the_caret() {
    for wrap in WRAPS {
        for len in [MAX_WHOLE - 100, 100_000] {
            let mut shown = Shown::new(&prose(len), wrap);
            shown.go_to(len / 2);
            for _ in 0..40 {
                let (offset, view) = (shown.editor.caret(), shown.view);
                shown.editor.select(offset - 100, offset - 100);
                let before = shown.caret();
                shown.editor.select(offset, offset);
                shown.editor.type_text(&prose(60));
                shown.frame(false);
                let typed_to = shown.editor.caret();
                shown.editor.select(offset - 100, offset - 100);
                assert!(
                    shown.caret().distance(before) < 0.5,
                    "{wrap:?} {len} at {offset} in {view:?}"
                );
                shown.go_to(typed_to);
            }
        }
    }
}

#[test]
fn scrolling_back_through_estimated_widths_moves_by_what_was_asked() {
    let mut shown = Shown::new(&"WWWW ".repeat(20_000), TextWrap::NoWrap);
    shown.frame(true);
    let mut x = shown.caret().x;
    assert!((x - 399.0).abs() < 0.01, "{x}");
    for _ in 0..150 {
        shown.view = shown.view - Vec2::new(300.0, 0.0);
        assert!(shown.frame(false) > 10);
        x += 300.0;
        assert!((shown.caret().x - x).abs() < 0.01);
    }
}

#[test]
fn keys_and_clicks_pass_over_cuts_as_over_any_other_place() {
    use CaretMove::*;
    // With hyphens for spaces, a cut can lie within a word.
    for line in [prose(9000), prose(9000).replace(' ', "-")] {
        for wrap in WRAPS {
            let text = format!("first\n{line}\nlast");
            let mut shown = Shown::new(&text, wrap);
            shown.go_to(3000);
            let cut = shown.cuts()[2];
            shown.go_to(cut - 2);
            let steps = [Right, Right, Right, Left, Left, Next, Next, Previous, Previous];
            let offsets = steps.map(|motion| shown.step(motion) + 2 - cut);
            assert_eq!(offsets, [1, 2, 3, 2, 1, 2, 3, 2, 1], "{wrap:?}");
            for offset in cut - 3..cut + 3 {
                for (motion, find) in [
                    (NextWord, next_word as fn(&str, usize) -> usize),
                    (PreviousWord, previous_word),
                ] {
                    shown.go_to(offset);
                    assert_eq!(shown.step(motion), find(&text, offset));
                }
                shown.go_to(offset);
                assert_eq!((shown.editor.line_at(offset), shown.editor.column()), (1, offset - 6));
                let point = shown.editor.caret_rect(&mut shown.cx).center();
                let units = [
                    (Unit::Caret, offset..offset),
                    (Unit::Word, word_at(&text, offset)),
                    (Unit::Paragraph, 6..6 + line.len()),
                ];
                for (unit, bytes) in units {
                    shown.editor.press(&mut shown.cx, point, unit, false);
                    assert_eq!(shown.editor.selection(), bytes, "{wrap:?} {unit:?}");
                }
            }
            let lines = shown.editor.shown_lines(&mut shown.cx, 1e6);
            assert_eq!(Vec::from_iter(lines.iter().map(|line| line.index)), [0, 1, 2]);
            assert_eq!(lines[1].top + lines[1].height, lines[2].top);
            if wrap == TextWrap::NoWrap {
                shown.go_to(cut);
                let ends = [LineStart, LineEnd, Down, Up, Up].map(|motion| shown.step(motion));
                assert_eq!(ends, [6, 6 + line.len(), text.len(), 6 + line.len(), 5]);
            }
        }
    }
}

#[test]
fn pieces_lie_where_the_whole_line_would_in_either_direction() {
    for (word, direction) in [("word ", Direction::Ltr), ("שלום ", Direction::Rtl)] {
        let text = word.repeat(1200);
        let mut shown = Shown::new(&text, TextWrap::NoWrap);
        shown.cx.style.direction = direction;
        shown.view = Rect::new(0.0, 0.0, 1e6, 50.0);
        shown.frame(false);
        let mut whole = TextLayout::new(&*text);
        for offset in (0..text.len()).step_by(100 * word.len()) {
            let expected = whole.arranged(&mut shown.cx).caret_rect(Caret::before(offset));
            shown.editor.select(offset, offset);
            // The whole line's advances are summed in f32, which drifts.
            assert!(shown.caret().distance(expected.origin()) < 8.0, "{direction:?} at {offset}");
        }
    }
}

#[test]
fn all_the_pieces_take_the_direction_of_their_lines_first_letter() {
    let mut shown = Shown::new(&prose(6000), TextWrap::Wrap);
    shown.cx.style.bidi = UnicodeBidi::Plaintext;
    for (letter, is_rtl) in [("א", true), ("a", false)] {
        shown.editor.replace([(0..0, letter)]);
        shown.go_to(5000);
        shown.step(CaretMove::LineStart);
        assert_eq!(shown.caret().x > 1.0, is_rtl);
    }
}

#[test]
fn a_growing_field_measures_a_cut_line_as_a_whole_one() {
    let text = prose(9000);
    let Shown { editor, cx, .. } = &mut Shown::new(&text, TextWrap::Wrap);
    let whole = TextLayout::new(&*text).size_at(cx, 499.0).height;
    assert_eq!([1e6, 200.0].map(|limit| editor.height_at(cx, 500.0, limit)), [whole, 200.0]);
}

#[test]
fn a_highlight_over_cuts_is_one_and_is_removed_whole() {
    let Shown { editor, .. } = &mut Shown::new(&prose(9000), TextWrap::Wrap);
    let marks = [100..8000, 8000..8500].map(|bytes| (bytes, Highlight::new().bold()));
    editor.set_highlights(LAYER, 0..0, marks);
    assert_eq!(editor.highlights(LAYER), [100..8000, 8000..8500]);
    editor.set_highlights(LAYER, 4000..4001, []);
    assert_eq!(editor.highlights(LAYER), Vec::from_iter(Some(8000..8500)));
}

proptest! {
    #![proptest_config(seeded(11, 12))]

    #[test]
    fn rows_break_where_the_whole_lines_would(
        is_unbroken in any::<bool>(),
        edits in prop::collection::vec((0..7000_usize, 0..400_usize, 0..400_usize, 150.0..900.0), 1..4),
    ) {
        let make = |bytes| if is_unbroken { "0".repeat(bytes) } else { prose(bytes) };
        let mut shown = Shown::new(&make(8000), TextWrap::Wrap);
        for (at, removed, added, width) in edits {
            shown.view = Rect::new(0.0, 0.0, width, 1e5);
            shown.frame(false);
            shown.editor.replace([(at..at + removed, make(added))]);
            shown.frame(false);
            let mut whole = TextLayout::new(shown.editor.text());
            whole.set_width(width - 1.0);
            let whole = whole.arranged(&mut shown.cx);
            let expected = Vec::from_iter(whole.lines.iter().map(|row| whole.line_start(row).offset));
            let editor = &shown.editor;
            let starts = shown.paragraphs().into_iter().flat_map(|at| {
                let shaped = editor.shaped(at);
                shaped.lines.iter().map(move |row| at.start + shaped.line_start(row).offset)
            });
            prop_assert_eq!(Vec::from_iter(starts), expected);
        }
    }

    #[test]
    fn edits_at_cuts_keep_the_text_its_lines_and_its_highlights(
        edits in prop::collection::vec(
            (0..20_usize, 0..7_usize, prop_oneof![0..4_usize, 0..3000_usize], awkward_text(), 0..3_usize),
            1..12,
        ),
        (wraps, multiline) in (any::<bool>(), any::<bool>()),
    ) {
        let mut shown = Shown::new("", WRAPS[usize::from(wraps)]);
        if !multiline {
            shown.editor = Editor::single_line();
        }
        let (start, mut marked) = (prose(20_000), 500..19_000);
        shown.editor.set_text(&start);
        shown.editor.set_highlights(LAYER, 0..0, [(marked.clone(), Highlight::new().italic())]);
        let mut mirror = start.clone();
        for (nth, before, removed, text, times) in edits {
            let cuts = shown.cuts();
            let Some(cut) = cuts.get(nth % cuts.len().max(1)) else { break };
            let from = (cut + 2 - before).clamp(marked.start + 8, marked.end - 8);
            shown.go_to(from);
            let bytes = from..(from + removed).min(marked.end - 8);
            if let Some(edit) = shown.editor.replace([(bytes, text.repeat(times * times * 20 + 1))]) {
                marked.end = marked.end + edit.text.len() - edit.range.len();
                mirror.replace_range(edit.range, &edit.text);
            }
            shown.frame(true);
            prop_assert!(VIEW.inflate(0.01, 0.01).contains(shown.caret()));
            let editor = &shown.editor;
            prop_assert_eq!(&editor.text(), &mirror);
            prop_assert_eq!(editor.highlights(LAYER), [marked.clone()]);
            prop_assert!(shown.longest_paragraph() <= MAX_WHOLE);
            let lines = (0..editor.line_count()).map(|line| &mirror[editor.line_range(line).unwrap()]);
            match multiline {
                true => prop_assert!(lines.eq(document::lines(&mirror).map(|line| line.0))),
                false => prop_assert!(lines.eq([&mirror[..]])),
            }
        }
        while shown.editor.undo().is_some() {}
        prop_assert_eq!(shown.editor.text(), start);
    }
}
