//! One selection across labels.

use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::kurbo::Point;
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};

const A_WHILE: Duration = Duration::from_secs(1);

fn copied(app: &mut Harness) -> String {
    app.edit(|ui| ui.set_clipboard_text(""));
    app.press(Shortcut::command('c'));
    app.edit(|ui| ui.clipboard_text()).unwrap_or_default()
}

fn start_of(app: &Harness, text: &str) -> Point {
    let own = app.ui().bounds(app.find(Role::Label, text)).unwrap();
    Point::new(own.x0 + 1.0, own.center().y)
}

fn end_of(app: &Harness, text: &str) -> Point {
    let own = app.ui().bounds(app.find(Role::Label, text)).unwrap();
    Point::new(own.x1 - 1.0, own.center().y)
}

fn select(app: &mut Harness, first: &str, last: &str) {
    app.wait(A_WHILE);
    app.drag(start_of(app, first), end_of(app, last));
}

fn shift(app: &mut Harness, keys: &[Key]) -> String {
    keys.iter().for_each(|&key| app.press(Shortcut::new(Modifiers::SHIFT, key)));
    copied(app)
}

fn rows(range: std::ops::Range<usize>) -> String {
    Vec::from_iter(range.map(|number| format!("row {number}"))).join("\n")
}

/// A keyed virtual list of selectable labels.
fn list(count: usize) -> (Harness, Signal<Vec<usize>>) {
    let mut made = None;
    let app = Harness::new(|ui| {
        let keys = *made.insert(ui.signal(Vec::from_iter(0..count)));
        let rows = KeyedRows::new(ui, move |ui| keys.get(ui));
        rows.list(|_, number| label(format!("row {number}")).selectable()).id("list").height(300)
    });
    (app, made.unwrap())
}

#[test]
fn an_area_copies_in_reading_order_and_leaves_its_controls_alone() {
    let mut app = Harness::new(|ui| {
        let clicks = ui.signal(0);
        let chip = inline_view("@ann", |_| label("Ann").padding(4));
        column()
            .selection_area()
            .child(row().child(label("12:00").unselectable()).child("first"))
            .child(button("Press").on_click(move |ui| *clicks.write(ui) += 1))
            .child(label("hidden").display(Display::None))
            .child(rich_label([
                span("ask "),
                chip,
                inline_view("", |_| panel().size(9, 9)),
                span(" now").class("x"),
            ]))
            .child(markdown(|_| "- *last*"))
            .child(text(move |ui| format!("{} clicks", clicks.get(ui))))
    });
    app.drag(end_of(&app, "last"), start_of(&app, "first"));
    assert_eq!(copied(&mut app), "first\nask @ann now\nlast");
    app.click(app.find(Role::Button, "Press"));
    assert!(app.try_find(Role::Label, "1 clicks").is_some());
    assert_eq!(app.edit(|ui| ui.selected_text(ui.main_window())), "");
}

#[test]
fn labels_select_together_only_in_a_list_or_an_area() {
    let own = |text: &&str| label(*text).selectable();
    let mut app = Harness::new(|_| {
        let list =
            column().keyed(|_| vec!["c", "d"], move |_, text| row().child("-").child(own(text)));
        column().children(["a", "b"].iter().map(own)).child(list)
    });
    select(&mut app, "a", "d");
    assert_eq!(copied(&mut app), "a");
    select(&mut app, "c", "d");
    assert_eq!(copied(&mut app), "c\nd");
}

#[test]
fn a_drag_past_the_edge_scrolls_through_a_virtual_list() {
    let (mut app, _) = list(5000);
    let widgets = app.ui().census().widgets;
    app.move_to(start_of(&app, "row 2"));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to((400.0, 380.0));
    (0..60).for_each(|_| app.wait(Duration::from_millis(16)));
    app.move_to((400.0, 150.0));
    app.input(Input::PointerUp(PointerButton::Primary));
    let text = copied(&mut app);
    let count = text.lines().count();
    assert!(count > 100 && text == rows(2..2 + count), "{text}");
    let built =
        app.ui().widget(app.find(Role::Label, &format!("row {}", count - 2)).typed::<Label>());
    assert_eq!(built.unwrap().selected_text(), format!("row {}", count - 2));
    assert!(app.ui().census().widgets < widgets + 12 && app.ui().census().timers == 0);
}

#[test]
fn a_selection_keeps_to_its_rows_as_others_come_and_go() {
    let (mut app, keys) = list(500);
    select(&mut app, "row 3", "row 7");
    app.edit(|ui| _ = keys.write(ui).splice(0..0, 1000..1100));
    app.edit(|ui| ui.scroll_to(ui.find("list").unwrap(), (0.0, f64::MAX)));
    assert_eq!(copied(&mut app), rows(3..8));
    app.edit(|ui| ui.scroll_to(ui.find("list").unwrap(), (0.0, 100.0 * 19.0)));
    for (gone, left) in [(3, 4..8), (7, 4..7)] {
        app.edit(|ui| keys.write(ui).retain(|&key| key != gone));
        assert_eq!(copied(&mut app), rows(left));
    }
    app.edit(|ui| keys.write(ui).clear());
    assert_eq!(copied(&mut app), "");
}

#[test]
fn an_end_that_is_removed_out_of_view_gives_up_only_its_own_row() {
    let (mut app, keys) = list(500);
    app.click_at(start_of(&app, "row 3"));
    app.edit(|ui| ui.scroll_to(ui.find("list").unwrap(), (0.0, f64::MAX)));
    app.input(Input::Modifiers(Modifiers::SHIFT));
    app.click_at(start_of(&app, "row 497") + (200.0, 0.0));
    app.input(Input::Modifiers(Modifiers::NONE));
    assert_eq!(copied(&mut app), rows(3..498));
    app.edit(|ui| keys.write(ui).retain(|&key| key != 3));
    assert_eq!(copied(&mut app), rows(4..498));
}

#[test]
fn select_all_takes_the_rows_that_are_not_built_up_to_a_limit() {
    for (count, wanted) in [(700, rows(0..700)), (100_100, String::new())] {
        let (mut app, _) = list(count);
        app.click_at(start_of(&app, "row 1"));
        app.press(Shortcut::command('a'));
        assert!(copied(&mut app) == wanted);
    }
}

#[test]
fn a_selection_follows_its_words_within_a_text_that_changes() {
    let mut app = Harness::new(|_| row().child(label("one twö three").selectable().id("it")));
    let own = app.ui().find("it").unwrap().typed::<Label>();
    (0..2).for_each(|_| app.click_at((38.0, 10.0)));
    for (text, wanted) in [
        ("one twö three four", "twö"),
        ("é one twö three four", "twö"),
        ("é one twö", "twö"),
        ("é one twä", "tw"),
        ("other", ""),
    ] {
        app.edit(|ui| ui.update(own, |own, cx| own.set_text(cx, text)));
        assert_eq!(copied(&mut app), wanted);
    }
}

#[test]
fn keys_extend_by_letter_word_and_line_across_labels() {
    let chip = inline_view("[chip]", |_| panel().size(9, 9));
    let mut app = Harness::new(|_| {
        column()
            .selection_area()
            .child("aa bb\naa cc")
            .child("aa dd")
            .child(rich_label([chip, span(" end")]))
    });
    app.press(Key::Tab);
    assert_eq!(shift(&mut app, &[Key::Right, Key::Right]), "aa");
    assert_eq!(shift(&mut app, &[Key::Down, Key::Down]), "aa bb\naa cc\naa");
    assert_eq!(shift(&mut app, &[Key::End, Key::Right, Key::Right]), "aa bb\naa cc\naa dd\n[chip]");
    assert_eq!(shift(&mut app, &[Key::Left, Key::Up, Key::Up]), "aa bb\n");
    let word = if cfg!(target_os = "macos") { Modifiers::ALT } else { Modifiers::CONTROL };
    app.press(Shortcut::new(word | Modifiers::SHIFT, Key::Right));
    assert_eq!(copied(&mut app), "aa bb\naa");
}

#[test]
fn a_long_press_takes_a_word_and_offers_to_copy() {
    let (mut app, _) = list(100);
    app.touch(start_of(&app, "row 2") + (8.0, 0.0));
    app.wait(A_WHILE);
    app.move_to(start_of(&app, "row 3") + (8.0, 0.0));
    app.lift();
    app.click(app.find(Role::MenuItem, "Copy"));
    assert_eq!(app.edit(|ui| ui.clipboard_text()).unwrap(), "row 2\nrow");
}

#[test]
fn an_end_whose_row_moves_away_stays_behind() {
    for (from, to, left) in [(2, 9, 3..6), (2, 0, 3..6), (5, 0, 2..5), (5, 9, 2..5), (6, 0, 2..6)] {
        let (mut app, keys) = list(10);
        select(&mut app, "row 2", "row 5");
        app.edit(|ui| {
            let moved = keys.write(ui).remove(from);
            keys.write(ui).insert(to, moved);
        });
        assert_eq!(copied(&mut app), rows(left), "{from} to {to}");
    }
}

#[test]
fn a_drag_outlasts_its_first_row() {
    let (mut app, keys) = list(10);
    app.move_to(start_of(&app, "row 2"));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to(end_of(&app, "row 5"));
    app.edit(|ui| _ = keys.write(ui).remove(2));
    app.move_to(end_of(&app, "row 7"));
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(copied(&mut app), rows(3..8));
}

#[test]
fn a_drag_holds_a_list_still_and_passes_under_its_heading() {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let count = *made.insert(ui.signal(100));
        let list = virtual_list(
            move |ui| 0..count.get(ui),
            |_, number| label(format!("row {number}")).height(20),
        );
        list.anchor_to_bottom().sticky_headings(|_, _| Some(0)).selection_area()
    });
    app.move_to(start_of(&app, "row 75") + (200.0, 0.0));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to((1.0, 10.0));
    app.edit(|ui| made.unwrap().set(ui, 120));
    app.input(Input::PointerUp(PointerButton::Primary));
    assert_eq!(copied(&mut app), rows(70..76));
}

#[test]
fn a_button_can_read_the_selection_that_it_ends() {
    let mut app = Harness::new(|_| {
        let quote = button("Quote").on_click(|ui| {
            let words = ui.selected_text(ui.main_window());
            ui.set_clipboard_text(&words);
        });
        column().child(label("some words").selectable()).child(quote)
    });
    select(&mut app, "some words", "some words");
    app.click(app.find(Role::Button, "Quote"));
    assert_eq!(app.edit(|ui| ui.clipboard_text()).unwrap(), "some words");
}

#[test]
fn a_selection_in_markdown_outlasts_changes_on_both_sides_of_it() {
    let code = String::from_iter((0..20).map(|line| format!("line{line}\n")));
    for (old, selected, new) in [
        (
            "one\n\ntwo\n\nsome words\n\nfour".into(),
            "some words",
            "two\n\nsome words\n\nfour!\n\nfive".into(),
        ),
        ("some words".into(), "some words", "3 some words (3 new)".into()),
        ("some words".into(), "some words", "some words\n-".into()),
        (format!("```\n{code}"), &code[..47], format!("```\na\nb\nc\n{code}")),
    ] {
        let (old, new, mut made): (String, String, _) = (old, new, None);
        let mut app = Harness::new(|ui| {
            let source = *made.insert(ui.signal(old));
            column().child(markdown(move |ui| source.get(ui)))
        });
        let own = app.ui().bounds(app.find(Role::Label, selected)).unwrap();
        app.drag(own.origin() + (0.5, 5.0), (own.x1 - 0.5, own.y1 - 5.0));
        app.edit(|ui| made.unwrap().set(ui, new));
        assert_eq!(copied(&mut app), selected);
    }
}

#[test]
fn down_goes_to_the_cell_below() {
    let mut app =
        Harness::new(|_| column().child(markdown(|_| "| aa | b |\n|-|-|\n| cc<br>c | d |")));
    app.press(Key::Tab);
    assert_eq!(shift(&mut app, &[Key::Right, Key::Down]), "aa\tb\nc");
    assert_eq!(shift(&mut app, &[Key::Down, Key::Down]), "aa\tb\ncc c\td");
}
