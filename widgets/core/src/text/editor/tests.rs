mod long_lines;

use kurbo::{Point, Rect, Vec2};
use proptest::prelude::*;

use super::*;
use crate::style::Direction;
use crate::tests::seeded;
use crate::text::tests::{Bench, awkward_text, bench, pen};

const VIEW: Rect = Rect::new(0.0, 0.0, 200.0, 110.0);

fn editor(text: &str) -> (Editor, Bench) {
    let (mut editor, mut cx) = (Editor::multiline(), bench());
    editor.set_text(text);
    editor.arrange(&mut cx, VIEW, false);
    (editor, cx)
}

fn type_each(editor: &mut Editor, text: &str) {
    text.chars().for_each(|c| drop(editor.type_text(&c.to_string())));
}

/// The offset after each of `motions`.
fn walk(editor: &mut Editor, cx: &mut Bench, motions: &[CaretMove]) -> Vec<usize> {
    let mut step = |&motion| {
        editor.move_caret(cx, motion, false);
        editor.selection().start
    };
    motions.iter().map(&mut step).collect()
}

#[test]
fn words_are_passed_and_deleted_whole() {
    use CaretMove::*;
    let (editor, cx) = &mut editor("one, two\nit's é");
    let motions =
        [Start, NextWord, WordRight, NextWord, NextWord, PreviousWord, WordLeft, WordLeft];
    assert_eq!(walk(editor, cx, &motions), [0, 3, 8, 9, 13, 9, 8, 5]);
    editor.delete(cx, PreviousWord);
    assert_eq!(editor.text(), "two\nit's é");
}

#[test]
fn up_and_down_keep_their_column() {
    use CaretMove::*;
    let (editor, cx) = &mut editor("000000\n00\n000000");
    editor.select(5, 5);
    assert_eq!(walk(editor, cx, &[Down, Down, Up, Up, Up, Down]), [9, 15, 9, 5, 0, 9]);
    editor.set_text(&"0\n".repeat(20));
    assert_eq!(walk(editor, cx, &[Start, PageDown, PageDown, PageUp]), [0, 10, 20, 10]);
}

#[test]
fn home_and_end_follow_wrapped_lines() {
    use CaretMove::*;
    let (editor, cx) = &mut editor("0000000000 0000000000 0000000000");
    assert_eq!(walk(editor, cx, &[LineStart, Start, LineEnd]), [22, 0, 22]);
    assert_eq!(editor.caret_rect(cx).y0, 0.0);
    assert_eq!(walk(editor, cx, &[Right, Left, Left, Right]), [23, 22, 21, 22]);
    assert_eq!(editor.caret_rect(cx).y0, 22.0);
}

#[test]
fn arrows_move_across_the_screen_in_mixed_directions() {
    for direction in [Direction::Ltr, Direction::Rtl] {
        let (editor, cx) = &mut editor("ab אבג 12 cd");
        cx.style.direction = direction;
        editor.press(cx, Point::new(-10.0, 5.0), Unit::Caret, false);
        let mut xs = vec![editor.caret_rect(cx).x0];
        for motion in [[CaretMove::Right; 12], [CaretMove::Left; 12]].concat() {
            editor.move_caret(cx, motion, false);
            xs.push(editor.caret_rect(cx).x0);
        }
        assert!(xs[..13].is_sorted_by(|a, b| a < b), "{xs:?}");
        assert!(xs.iter().eq(xs.iter().rev()), "{xs:?}");
    }
}

#[test]
fn clicks_and_drags_select_by_their_unit() {
    let (editor, cx) = &mut editor("one two three\nfour");
    let (in_one, in_two, in_four) = ((5.0, 5.0).into(), (45.0, 5.0).into(), (5.0, 30.0).into());
    editor.press(cx, in_two, Unit::Word, false);
    assert_eq!(editor.selected_text().unwrap(), "two");
    editor.drag(cx, in_four);
    assert_eq!(editor.selected_text().unwrap(), "two three\nfour");
    editor.drag(cx, in_one);
    assert_eq!(editor.selected_text().unwrap(), "one two");
    editor.press(cx, in_two, Unit::Paragraph, false);
    assert_eq!(editor.selected_text().unwrap(), "one two three");
    editor.press(cx, Point::ZERO, Unit::Caret, false);
    editor.press(cx, Point::new(500.0, 500.0), Unit::Caret, true);
    assert_eq!(editor.selection(), 0..18);
}

#[test]
fn undo_takes_back_a_word_or_a_run_of_deletions() {
    let (editor, cx) = &mut editor("");
    type_each(editor, "one two");
    (0..2).for_each(|_| drop(editor.delete(cx, CaretMove::Previous)));
    editor.replace_selection("!");
    let mut texts = vec![editor.text()];
    while editor.undo().is_some() {
        texts.push(editor.text());
    }
    assert_eq!(texts, ["one t!", "one t", "one two", "one ", ""]);
    while editor.redo().is_some() {}
    assert_eq!(editor.text(), "one t!");

    editor.select(0, 3);
    type_each(editor, "ab");
    editor.undo();
    assert_eq!((editor.text().as_str(), editor.selection()), ("one t!", 0..3));
}

#[test]
fn a_single_line_has_spaces_for_line_ends() {
    let mut editor = Editor::single_line();
    editor.replace_selection("a\r\nb\nc\rd");
    assert_eq!(editor.text(), "a b c d");
    assert!(editor.set_text("a\nb c d"));
    assert_eq!((editor.text().as_str(), editor.line_count()), ("a\nb c d", 1));
}

#[test]
fn the_history_keeps_only_what_changed_however_the_change_is_made() {
    fn stamped(text: &str, step: usize) -> String {
        let (head, tail) = text[1..text.len() - 1].split_at(text.len() / 2);
        format!("{0}{head}<{step}>{tail}{0}", step % 10)
    }
    let ways: [fn(&mut Editor, usize); 4] = [
        |editor, step| {
            let end = editor.len();
            editor.replace([0..1, end - 1..end].map(|bytes| (bytes, step.to_string())));
        },
        |editor, step| _ = editor.replace([(0..usize::MAX, stamped(&editor.text(), step))]),
        |editor, step| {
            editor.select(0, usize::MAX);
            editor.replace_selection(&stamped(&editor.text(), step));
        },
        |editor, step| {
            editor.select(9, 9);
            editor.type_text("x");
            editor.correct_text(&stamped(&editor.text(), step));
        },
    ];
    let numbered = String::from_iter((0..3000).map(|row| format!("row {row} of the ledger\n")));
    for start in [numbered, "all rows are alike\n".repeat(3000)] {
        for (index, way) in ways.into_iter().enumerate() {
            let (editor, _) = &mut editor(&start);
            (0..8).for_each(|step| way(editor, step));
            let (size, end) = (editor.history.heap_size(), editor.text());
            assert!(size < 8 * 1000, "way {index} keeps {size} bytes");
            while editor.undo().is_some() {}
            assert!(editor.text() == start, "way {index}");
            while editor.redo().is_some() {}
            assert!(editor.text() == end, "way {index}");
        }
    }
}

#[test]
fn a_password_shows_one_bullet_for_each_grapheme() {
    let (editor, cx) = &mut editor("a 👍🏽");
    editor.set_masked(true);
    let end = editor.caret_rect(cx).x0;
    editor.move_caret(cx, CaretMove::Left, false);
    assert!((editor.caret_rect(cx).x0 - end * 2.0 / 3.0).abs() < 1e-3);
    assert_eq!(walk(editor, cx, &[CaretMove::End, CaretMove::PreviousWord]), [10, 0]);
    editor.select(0, usize::MAX);
    assert_eq!(editor.selected_text(), None);
}

#[test]
fn scrolling_up_through_estimates_moves_by_what_was_asked() {
    let (editor, cx) = &mut editor(&"WWWW WWWW WWWW WWWW WWWW\n".repeat(3000));
    let mut origin = editor.arrange(cx, VIEW, true);
    let mut caret = editor.caret_rect(cx).y0 - origin.y;
    assert_eq!(caret, 88.0);
    for _ in 0..30 {
        origin = editor.arrange(cx, VIEW + origin - Vec2::new(0.0, 50.0), false);
        caret += 50.0;
        assert_eq!(editor.caret_rect(cx).y0 - origin.y, caret);
    }
}

#[test]
fn paragraphs_far_out_of_view_are_forgotten() {
    let (editor, cx) = &mut editor(&"line\n".repeat(5000));
    for page in 0..1000 {
        editor.arrange(cx, VIEW + Vec2::new(0.0, f64::from(page) * 110.0), false);
    }
    let paragraphs = editor.document.blocks.iter().flat_map(|block| &block.paragraphs);
    assert!(paragraphs.filter(|paragraph| paragraph.shaped.is_some()).count() < 2200);
}

#[derive(Clone, Debug)]
enum Op {
    Type(String),
    Paste(String, usize),
    Preedit(String, usize),
    Delete(CaretMove),
    Move(CaretMove, bool),
    Select(usize, usize),
    Press(f64, f64, u32),
    Drag(f64, f64),
    Undo,
    Redo,
    /// Code puts text in the place of some characters, in answer to an edit.
    Correct(usize, usize, String),
}

fn op() -> impl Strategy<Value = Op> {
    use CaretMove::*;
    let motion = || {
        prop::sample::select(
            &[
                Left, Right, Previous, Next, WordLeft, WordRight, Up, Down, PageUp, PageDown,
                LineStart, LineEnd, Start, End,
            ][..],
        )
    };
    prop_oneof![
        awkward_text().prop_map(Op::Type),
        (awkward_text(), 0..150_usize).prop_map(|(text, times)| Op::Paste(text, times)),
        (awkward_text(), 0..9_usize).prop_map(|(text, caret)| Op::Preedit(text, caret)),
        motion().prop_map(Op::Delete),
        (motion(), any::<bool>()).prop_map(|(motion, extend)| Op::Move(motion, extend)),
        (0..2000_usize, 0..40_usize).prop_map(|(anchor, focus)| Op::Select(anchor, focus)),
        (-20.0..220.0, -20.0..300.0, 1..4_u32).prop_map(|(x, y, count)| Op::Press(x, y, count)),
        (-20.0..220.0, -20.0..300.0).prop_map(|(x, y)| Op::Drag(x, y)),
        (0..40_usize, 0..5_usize, awkward_text())
            .prop_map(|(at, count, text)| Op::Correct(at, count, text)),
        Just(Op::Undo),
        Just(Op::Redo),
    ]
}

fn run(editor: &mut Editor, cx: &mut Bench, op: Op) -> Option<Edit> {
    match op {
        Op::Type(text) => return editor.type_text(&text),
        Op::Paste(text, times) => return editor.replace_selection(&text.repeat(times)),
        Op::Preedit(text, caret) => return editor.set_preedit(&text, Some(caret)),
        Op::Delete(motion) => return editor.delete(cx, motion),
        Op::Correct(at, count, text) => {
            editor.set_preedit("", None);
            let old = editor.text();
            // There must be an edit to answer.
            editor.type_text("x");
            let new: String = old
                .chars()
                .take(at)
                .chain(text.chars())
                .chain(old.chars().skip(at + count))
                .collect();
            editor.correct_text(&new);
            assert_eq!(editor.text(), new);
            return Some(Edit { range: 0..old.len(), text: editor.text() });
        }
        Op::Undo => return editor.undo(),
        Op::Redo => return editor.redo(),
        Op::Move(motion, extend) => editor.move_caret(cx, motion, extend),
        Op::Select(anchor, focus) => editor.select(anchor, focus),
        Op::Press(x, y, count) => editor.press(cx, Point::new(x, y), Unit::of_clicks(count), false),
        Op::Drag(x, y) => editor.drag(cx, Point::new(x, y)),
    }
    None
}

proptest! {
    #![proptest_config(seeded(7, 150))]

    #[test]
    fn reported_edits_rebuild_the_text_and_undo_takes_all_back(
        start in awkward_text(),
        ops in prop::collection::vec(op(), 0..25),
        (rtl, masked, mixed) in (any::<bool>(), prop::bool::weighted(0.2), any::<bool>()),
        multiline in prop::bool::weighted(0.8),
    ) {
        let (editor, cx) = &mut editor(&start);
        if !multiline {
            *editor = Editor::single_line();
        }
        if mixed {
            editor.set_text(&format!("\r\n{start}\r\r\n\n"));
        }
        cx.style.direction = if rtl { Direction::Rtl } else { Direction::Ltr };
        editor.set_masked(masked);
        let start = editor.text();
        let (mut mirror, mut origin) = (start.clone(), Vec2::ZERO);
        for op in ops {
            if let Some(edit) = run(editor, cx, op) {
                mirror.replace_range(edit.range, &edit.text);
            }
            prop_assert_eq!(&editor.text(), &mirror);
            prop_assert!(mirror.get(editor.selection()).is_some());

            origin = editor.arrange(cx, VIEW + origin, true);
            let (view, caret) = (VIEW + origin, editor.caret_rect(cx));
            prop_assert!(view.inflate(0.01, 0.01).contains_rect(caret), "{caret:?} in {view:?}");
            editor.prepare(cx, view);
            let pen = crate::text::draw::Pen { visible: view, ..pen(1.0) };
            editor.draw(&pen, &Default::default(), super::Behind::HighlightsAndSelection, &mut drop);
        }
        while editor.undo().is_some() {}
        prop_assert_eq!(editor.text(), if masked { mirror } else { start });
    }

    #[test]
    fn a_patch_leads_from_either_text_to_the_other(
        parts in prop::collection::vec(("[abé👍]{0,90}", 0..4_u8), 0..16),
    ) {
        let [old, new] = [0, 1].map(|left_out| {
            String::from_iter(parts.iter().filter(|part| part.1 != left_out).map(|part| &*part.0))
        });
        let patch = Patch::between(&old, &new);
        prop_assert_eq!((patch.old_len(), patch.new_len()), (old.len(), new.len()));
        prop_assert_eq!((patch.revert(&new), patch.apply(&old)), (old, new));
    }
}
