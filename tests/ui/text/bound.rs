//! Fields whose text code changes while the user reads or types.

use super::field::{bare, items, mount, text_of};
use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::prelude::*;
use cloisonne::text::Edit;
use cloisonne_core::driver::probe;

fn bound(
    text: &str,
    build: impl FnOnce(Signal<String>) -> View<TextInput>,
) -> (Harness, Signal<String>) {
    let mut made = None;
    let app = Harness::new(|ui| {
        column().child(bare(build(*made.insert(ui.signal(text.into())))).autofocus())
    });
    (app, made.unwrap())
}

fn normalising(text: &str, tidy: fn(&str) -> String) -> (Harness, Signal<String>) {
    bound(text, |value| {
        text_input().value(value).on_change(move |ui, typed| value.set(ui, tidy(typed)))
    })
}

fn in_fours(typed: &str) -> String {
    let digits = Vec::from_iter(typed.chars().filter(char::is_ascii_digit));
    Vec::from_iter(digits.chunks(4).map(String::from_iter)).join(" ")
}

#[test]
fn the_caret_stays_after_what_was_typed_when_code_tidies_the_text() {
    let upper: fn(&str) -> String = str::to_uppercase;
    for (start, tidy, caret, typed, expected) in [
        ("AD", upper, 1, "bc", "ABCD"),
        ("ad", upper, 1, "éc", "AÉCD"),
        ("AD", upper, 1, "ßc", "ASSCD"),
        ("1234 5678", in_fours, 4, "90", "1234 9056 78"),
        ("1234 5678", in_fours, 2, "x9-0", "1290 3456 78"),
        ("", in_fours, 0, "123456", "1234 56"),
    ] {
        let (mut app, value) = normalising(start, tidy);
        app.press(Key::Home);
        (0..caret).for_each(|_| app.press(Key::Right));
        app.type_text(typed);
        assert_eq!(value.get(app.ui()), expected);
        (0..typed.len()).for_each(|_| app.press(Shortcut::command('z')));
        assert_eq!(value.get(app.ui()), tidy(start), "after undoing {typed}");
    }
}

#[test]
fn a_selection_and_a_composition_outlast_a_change_elsewhere() {
    let (mut app, value) = bound("one two", |value| text_input().value(value));
    let field = app.focused().unwrap().typed::<TextInput>();
    app.edit(|ui| ui.update(field, |field, cx| field.select(cx, 4..7)));
    for text in ["and one two", "and one two three"] {
        app.edit(|ui| value.set(ui, text.into()));
        assert_eq!(&text[app.ui().widget(field).unwrap().selection()], "two");
    }
    app.preedit("ni");
    app.edit(|ui| value.write(ui).insert_str(0, "> "));
    app.edit(|ui| ui.blur(field));
    assert_eq!(value.get(app.ui()), "> and one ni three");
}

/// Where each line of glyphs is, within the field.
fn lines_in_view(app: &Harness) -> Vec<(i32, Vec<u32>)> {
    let line = |item| match item {
        Item::Glyphs(g) => {
            Some((g.origin[1] as i32, g.run.glyphs.iter().map(|glyph| glyph.id).collect()))
        }
        _ => None,
    };
    items(app).into_iter().filter_map(line).filter(|(y, _)| (0..200).contains(y)).collect()
}

#[test]
fn what_is_being_read_stays_still_when_a_log_changes_around_it() {
    let changes: [fn(&mut String); 5] = [
        |log| log.push_str("more\n"),
        |log| log.insert_str(2, &"WWWWWWWW ".repeat(50)),
        |log| log.insert_str(0, &"earlier\n".repeat(3)),
        |log| *log = format!("{}more\n", log.split_once('\n').unwrap().1),
        |log| *log = log.replacen("\n3 ", "\nthree ", 1).replacen("\n1900 ", "\n", 1),
    ];
    let lines = (0..2000).map(|line| format!("{line} {}\n", "word ".repeat(line * 37 % 60)));
    let (mut app, log) =
        bound(&String::from_iter(lines), |log| text_area().read_only().value(log).rows(10..=10));
    app.resize([400, 300], 1.0);
    app.click_at((390.0, 10.0));
    (0..60).for_each(|_| app.wheel((0.0, 56.0)));
    let before = lines_in_view(&app);
    assert!(before.len() >= 9);
    for (index, change) in changes.into_iter().enumerate() {
        let shaped = probe::paragraphs_shaped(app.ui());
        app.edit(|ui| change(log.write(ui)));
        assert_eq!(lines_in_view(&app), before, "change {index}");
        assert!(probe::paragraphs_shaped(app.ui()) - shaped < if index == 0 { 2 } else { 20 });
    }
}

#[test]
fn a_log_follows_a_caret_that_is_in_view_at_its_end() {
    let (mut app, log) = bound(&"line\n".repeat(50), |log| text_area().value(log));
    app.press(Shortcut::command(Key::End));
    app.edit(|ui| log.write(ui).push_str("more\nmore\n"));
    assert_eq!(app.ui().scroll_offset(app.focused().unwrap()).y, 49.0 * 20.0);
}

#[test]
fn a_text_area_gives_back_the_line_ends_that_it_was_given() {
    let given = "a\r\nb\nc\rd\u{2028}e";
    let (h, area) = mount(text_area().initial_text(given));
    assert_eq!(text_of(&h, area), given);

    let (mut app, value) = bound(given, |value| {
        let mut mirror = given.to_owned();
        text_area().value(value).on(move |ui, edit: &Edit| {
            mirror.replace_range(edit.range.clone(), &edit.text);
            assert_eq!(
                mirror,
                ui.widget(ui.focused(ui.main_window()).unwrap().typed::<TextInput>())
                    .unwrap()
                    .text()
            );
        })
    });
    app.edit(|ui| ui.set_clipboard_text("x\ny"));
    [Key::Enter.into(), Shortcut::command('v'), Shortcut::command(Key::Home)]
        .into_iter()
        .for_each(|keys| app.press(keys));
    assert_eq!(value.get(app.ui()), format!("{given}\r\nx\r\ny"));
    [Key::Right, Key::Right, Key::Backspace, Key::End, Key::Delete]
        .into_iter()
        .for_each(|key| app.press(key));
    assert_eq!(value.get(app.ui()), "abc\rd\u{2028}e\r\nx\r\ny");
    (0..5).for_each(|_| app.press(Shortcut::command('z')));
    assert_eq!(value.get(app.ui()), given);
}

#[test]
fn enter_types_the_line_end_of_the_latest_text() {
    let (mut app, value) = bound("", |value| text_area().value(value));
    for (given, end) in [("a\r\nb", "\r\n"), ("c", "\n"), ("d\u{2028}e\rf", "\r")] {
        app.edit(|ui| value.set(ui, given.into()));
        app.press(Key::Enter);
        assert_eq!(value.get(app.ui()), format!("{given}{end}"));
    }
}

#[test]
fn a_field_of_one_line_keeps_the_line_ends_that_the_user_does_not_touch() {
    let given = "Flat 2\r\nMill Lane\nYork\u{2029}UK";
    let (mut app, value) = bound(given, |value| text_input().value(value).width(400));
    let lines = lines_in_view(&app);
    assert!(!lines.is_empty() && lines.iter().all(|line| line.0 == lines[0].0));
    app.type_text("!");
    assert_eq!(value.get(app.ui()), format!("{given}!"));
    assert_eq!(app.describe(app.focused().unwrap()).value, Some(format!("{given}!")));

    app.press(Key::Home);
    (0..7).for_each(|_| app.press(Key::Right));
    app.press(Key::Backspace);
    app.edit(|ui| ui.set_clipboard_text(",\n"));
    app.press(Shortcut::command('v'));
    assert_eq!(value.get(app.ui()), "Flat 2, Mill Lane\nYork\u{2029}UK!");
    (0..3).for_each(|_| app.press(Shortcut::command('z')));
    assert_eq!(value.get(app.ui()), given);
}
