use std::ops::Range;

use cloisonne::Cx;
use cloisonne::display::Item;
use cloisonne::text::{Edit, Editor};
use proptest::prelude::*;

use super::*;

const LAYER: HighlightLayer = HighlightLayer(0);
const RED: Color = Color::from_rgb8(200, 0, 0);

fn area(
    text: &str,
    build: impl FnOnce(&mut Ui, View<TextInput>) -> AnyView,
) -> (Harness, Handle<TextInput>) {
    let (app, ()) =
        start(|ui| ((), build(ui, text_area().id("area").initial_text(text).autofocus())));
    let area = app.ui().find("area").unwrap().typed();
    (app, area)
}

fn with<R>(
    app: &mut Harness,
    area: Handle<TextInput>,
    call: impl FnOnce(&mut TextInput, &mut Cx<'_>) -> R,
) -> R {
    app.edit(|ui| ui.update(area, call)).unwrap()
}

fn count_drawn(app: &Harness, color: Color) -> [usize; 2] {
    let items = || app.display_list().draws().iter().flat_map(|draw| &*draw.items);
    let is = |own: Color| own.to_rgba8() == color.to_rgba8();
    let glyphs = items().map(|item| match item {
        Item::Glyphs(own) if is(own.color) => own.run.glyphs.len(),
        _ => 0,
    });
    [glyphs.sum(), items().filter(|item| matches!(item, Item::Panel(own) if is(own.color))).count()]
}

#[test]
fn edits_from_code_are_one_step_keep_other_bytes_and_reach_the_bound_value() {
    let mut bound = None;
    let text = "one a\r\ntwo\nthree a\rend";
    let (mut app, area) =
        area(text, |ui, area| area.value(*bound.insert(ui.signal(text.into()))).any());
    with(&mut app, area, |area, cx| {
        area.select(cx, 7..10);
        area.replace_all(cx, [(17..18, "é\n"), (4..5, "xyz")]);
    });
    let new = "one xyz\r\ntwo\nthree é\r\n\rend";
    assert_eq!(
        (bound.unwrap().get(app.ui()), with(&mut app, area, |area, _| area.selection())),
        (new.into(), 9..12)
    );
    app.press(Shortcut::command('z'));
    assert_eq!(bound.unwrap().get(app.ui()), text);
    assert!(!with(&mut app, area, |area, _| area.editor().can_undo()));
    with(&mut app, area, TextInput::redo);
    assert_eq!(bound.unwrap().get(app.ui()), new);
}

#[test]
fn highlights_are_drawn_in_the_themes_colours_and_follow_typing_and_composing() {
    let (mut app, area) = area("let x\nlet y", |_, area| area.css("--keyword: rgb(200 0 0)").any());
    let (keyword, found) = (
        Highlight::new().bold().color(ColorValue::var("--keyword")),
        Highlight::new().background(RED),
    );
    with(&mut app, area, |area, cx| {
        area.set_highlights(cx, LAYER, 0..0, [(0..3, keyword.clone()), (6..9, keyword)]);
        area.set_highlights(cx, HighlightLayer(1), 0..0, [(4..7, found)]);
        area.select(cx, 1..1);
    });
    assert_eq!(count_drawn(&app, RED), [6, 2]);
    app.type_text("--");
    app.preedit("ni");
    let now = |app: &mut Harness, layer| {
        with(app, area, |area, _| area.editor().highlights(HighlightLayer(layer)))
    };
    assert_eq!(now(&mut app, 0), [0..5, 8..11]);
    app.commit("n");
    assert_eq!(now(&mut app, 1).first(), Some(&(7..10)));
    with(&mut app, area, |area, cx| {
        area.set_highlights(cx, LAYER, area.editor().line_range(0).unwrap(), [])
    });
    assert_eq!(count_drawn(&app, RED), [3, 2]);
    app.edit(|ui| ui.merge_style(area, &Style::new().css("--keyword: blue")));
    assert_eq!(count_drawn(&app, RED), [0, 2]);
}

#[test]
fn the_caret_and_the_lines_in_view_are_reported_and_numbered() {
    let mut made = None;
    let text = format!("{}\n{}", "wrapped ".repeat(30), "é line\n".repeat(2000));
    let (mut app, area) = area(&text, |ui, area| {
        let (caret, lines) = *made.insert((ui.signal((0, 0)), ui.signal(LinesShown::default())));
        let area = area.on(move |ui, at: &SelectionChanged| caret.set(ui, (at.line, at.column)));
        line_numbers(area.on(move |ui, shown: &LinesShown| lines.set(ui, shown.clone())))
            .size(400, 200)
            .any()
    });
    let (caret, lines) = made.unwrap();
    app.press(Shortcut::command(Key::Home));
    let first = lines.get(app.ui());
    assert_eq!((first.count, first.current, first.lines[0].index), (2002, 0, 0));
    assert!(first.lines[0].height > 3.0 * first.lines[1].height);
    assert_eq!(first.lines[1].top, first.lines[0].top + first.lines[0].height);
    with(&mut app, area, |area, cx| area.select(cx, area.editor().line_range(1500).unwrap()));
    app.press(Key::Right);
    app.press(Key::Left);
    let shown = lines.get(app.ui());
    let current = shown.lines.iter().find(|line| line.index == 1500).unwrap();
    let caret_top = app.window_state().unwrap().ime_area.unwrap().y0;
    assert_eq!((caret.get(app.ui()), shown.current), ((1500, 5), 1500));
    assert!((current.top - caret_top).abs() < 1.0 && shown.lines.len() < 15);
}

#[test]
fn a_selection_can_show_without_the_focus() {
    for (keeps, drawn) in [(false, 0), (true, 1)] {
        let (mut app, area) = area("text", |_, area| {
            if keeps { area.keep_selection_shown() } else { area }.selection_color(RED).any()
        });
        app.press(Shortcut::command('a'));
        app.edit(|ui| ui.blur(area));
        assert_eq!(count_drawn(&app, RED), [0, drawn]);
    }
}

#[test]
fn a_keystroke_in_many_highlighted_lines_does_the_work_of_one_in_few() {
    let work = |lines: usize| {
        let (mut app, area) = area(&"let x = 1;\n".repeat(lines), |_, area| area.any());
        let red = Highlight::new().color(RED);
        with(&mut app, area, |area, cx| {
            area.set_highlights(
                cx,
                LAYER,
                0..0,
                (0..lines).map(|line| (11 * line..11 * line + 3, red.clone())),
            );
            area.select(cx, 5501..5501);
        });
        ["e", "\n"].map(|typed| {
            app.type_text(typed);
            app.stats()
        })
    };
    assert_eq!(work(100_000), work(1_000));
}

/// Where a range belongs after an edit, as the docs say.
fn follow(bytes: &Range<usize>, edit: &Edit) -> Range<usize> {
    let after = |at: usize| at.max(edit.range.end) - edit.range.len() + edit.text.len();
    let start = if bytes.start < edit.range.start { bytes.start } else { after(bytes.start) };
    start..if bytes.end <= edit.range.end {
        bytes.end.min(edit.range.start)
    } else {
        after(bytes.end)
    }
}

proptest! {
    #![proptest_config(crate::seeded(16, 400))]

    #[test]
    fn a_highlight_follows_any_edits(
        text in "[ab\n]{20}",
        marked in (0..20_usize, 1..12_usize),
        edits in prop::collection::vec((0..24_usize, 0..5_usize, "[cd\n]{0,4}"), 1..6),
    ) {
        let (mut editor, mut copy) = (Editor::multiline(), text.clone());
        editor.set_text(&text);
        let mut wanted = Some(marked.0..(marked.0 + marked.1).min(20));
        editor.set_highlights(LAYER, 0..0, wanted.clone().map(|bytes| (bytes, Highlight::new().bold())));
        for (at, len, new) in edits {
            let Some(edit) = editor.replace([(at..at + len, new)]) else { continue };
            copy.replace_range(edit.range.clone(), &edit.text);
            wanted = wanted.map(|bytes| follow(&bytes, &edit)).filter(|bytes| !bytes.is_empty());
            prop_assert_eq!(editor.highlights(LAYER), Vec::from_iter(wanted.clone()), "{:?} {:?}", copy, edit);
            prop_assert_eq!((editor.text(), editor.line_count()), (copy.clone(), copy.split('\n').count()));
        }
    }
}
