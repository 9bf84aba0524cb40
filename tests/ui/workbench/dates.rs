use super::*;

fn date(text: &str) -> Option<Date> {
    text.parse().ok()
}

fn picker(direction: Direction) -> (Harness, Signal<Option<Date>>) {
    start(|ui| {
        let (chosen, range) = (
            ui.signal(date("2024-01-31")),
            date("2023-12-20").unwrap()..=date("2030-01-01").unwrap(),
        );
        let picker = date_picker().range(range).week_starts_early(1).value(chosen).label("Due");
        (chosen, column().align_items(Align::Start).direction(direction).child(picker))
    })
}

#[test]
fn dates_are_read_as_people_type_them() {
    for text in
        ["2024-02-29", " 2024-2-29 ", "2024/02/29", "2024.2.29", "٢٠٢٤-٠٢-٢٩", "２０２４／２／２９"]
    {
        assert_eq!(date(text), Date::new(2024, 2, 29));
    }
    for text in
        ["2023-02-29", "24-02-29", "0000-01-01", "2024-13-01", "2024-01-300", "2024-+1-+3", ""]
    {
        assert!(text.parse::<Date>().unwrap_err().to_string().contains(text));
    }
}

#[test]
fn the_calendar_is_steered_by_keys_and_keeps_to_its_range() {
    for (direction, on) in [(Direction::Ltr, Key::Right), (Direction::Rtl, Key::Left)] {
        let (mut app, chosen) = picker(direction);
        press_all(&mut app, &[Key::Tab, Key::Tab, Key::Enter]);
        assert_eq!(
            (focus(&app), &*app.labels(Role::ColumnHeader)[0]),
            ("31 January 2024".into(), "Sunday")
        );
        for (key, to) in [
            (Key::PageDown, "29 February 2024"),
            (on, "1 March 2024"),
            (Key::Home, "25 February 2024"),
            (Key::Down, "3 March 2024"),
        ] {
            app.press(key);
            assert_eq!(focus(&app), to);
        }
        app.press(Shortcut::new(Modifiers::SHIFT, Key::PageUp));
        assert!(app.describe(app.find(Role::GridCell, "19 December 2023")).disabled);
        press_all(&mut app, &[Key::Tab, Key::Tab, Key::Enter, Key::Tab]);
        assert_eq!(focus(&app), "20 January 2024");
        app.press(Key::Enter);
        assert_eq!(
            (chosen.get(app.ui()), focus(&app)),
            (date("2024-01-20"), "Choose a date".into())
        );
        assert_eq!(
            (value(&app, app.find(Role::TextInput, "Date")), app.labels(Role::Dialog)),
            ("2024-01-20".into(), vec![])
        );
    }
}

#[test]
fn text_that_is_no_date_in_the_range_stays_and_says_why() {
    for (typed, why) in [
        ("2031-1-1", "Must be 2030-01-01 or earlier"),
        ("2023-1-1", "Must be 2023-12-20 or later"),
        ("2027-02-30", "There is no such day as 2027-02-30"),
        ("tomorrow", "Write a date as YYYY-MM-DD"),
    ] {
        let (mut app, chosen) = picker(Direction::Ltr);
        let field = app.find(Role::TextInput, "Date");
        app.type_text(&format!("\t{typed}\t"));
        assert_eq!((&*value(&app, field), chosen.get(app.ui())), (typed, date("2024-01-31")));
        assert_eq!(app.labels(Role::Tooltip), [why]);
        app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
        app.press(Key::Backspace);
        assert_eq!(
            (chosen.get(app.ui()), app.ui().has_state(field, State::Invalid)),
            (None, false)
        );
    }
}
