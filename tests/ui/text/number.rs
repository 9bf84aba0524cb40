use std::time::Duration;

use super::field::{Log, mount};
use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use cloisonne::text::Locale;
use cloisonne::{Input, PointerButton};

fn spin(view: View<NumberInput>) -> (Harness, Handle<NumberInput>, Log<f64>) {
    let log = Log::default();
    let pushed = log.clone();
    let (harness, input) =
        mount(view.autofocus().on_change(move |_, &n| pushed.borrow_mut().push(n)));
    (harness, input, log)
}

#[test]
fn keys_and_screen_readers_step_within_the_range() {
    let (h, input, changes) = &mut spin(number_input().range(0.0..=1.0).step(0.1));
    for key in [Key::Down, Key::Up, Key::Up, Key::Up, Key::PageUp, Key::Up] {
        h.press(key);
    }
    h.request(*input, Request::Decrement);
    h.request(*input, Request::SetNumber(f64::NAN));
    h.request(*input, Request::SetNumber(-5.0));
    assert_eq!(*changes.borrow(), [0.1, 0.2, 0.3, 1.0, 0.9, 0.0]);
    assert_eq!(h.describe(*input).number, Some(0.0));
}

#[test]
fn text_that_is_no_number_in_range_stays_and_takes_back_what_its_start_gave() {
    let (h, input, changes) = &mut spin(number_input().range(-5.0..=50.0));
    for (typed, why, settled) in [
        (" −1.50 ", None, "-1.5"),
        ("NaN", Some("“NaN” is not a number"), "NaN"),
        ("90", Some("Must be at most 50"), "90"),
        ("-9", Some("Must be at least -5"), "-9"),
        (" ", Some("Enter a number"), " "),
    ] {
        h.press(Shortcut::command('a'));
        h.type_text(typed);
        assert_eq!(h.ui().has_state(*input, State::Invalid), why.is_some(), "{typed}");
        h.press(Key::Enter);
        assert_eq!(
            (&*h.describe(*input).value.unwrap(), h.ui().input_error(*input)),
            (settled, why)
        );
    }
    assert_eq!(*changes.borrow(), [-1.0, -1.5, 9.0, -1.5]);
}

#[test]
fn a_new_range_judges_the_text_again() {
    let (h, input, changes) = &mut spin(number_input().range(1.0..=9.0));
    h.type_text("2\n");
    h.edit(|ui| ui.update(*input, |own, cx| own.set_range(cx, 0.0..=99.0)));
    assert_eq!((&changes.borrow()[..], h.ui().input_error(*input)), (&[12.0][..], None));
    h.edit(|ui| ui.update(*input, |own, cx| own.set_range(cx, 0.0..=5.0)));
    assert_eq!(h.describe(*input).number, Some(12.0));
    assert_eq!(h.ui().input_error(*input), Some("Must be at most 5"));
}

#[test]
fn a_bound_signal_does_not_rewrite_what_is_being_typed() {
    let mut number = None;
    let h =
        &mut Harness::new(|ui| number_input().value(*number.insert(ui.signal(7.0))).autofocus());
    let input = h.focused().unwrap();
    h.type_text(".05");
    assert_eq!(number.unwrap().get(h.ui()), 7.05);
    h.type_text("e");
    h.input(Input::Active(false));
    h.input(Input::Active(true));
    assert_eq!(h.describe(input).value.unwrap(), "7.05e");
    h.edit(|ui| ui.blur(input));
    assert_eq!((&*h.describe(input).value.unwrap(), number.unwrap().get(h.ui())), ("7.05e", 7.0));
}

#[test]
fn an_arrow_repeats_while_it_is_held() {
    let (h, input, changes) = &mut spin(number_input());
    let bounds = h.ui().bounds(*input).unwrap();
    h.click_at((bounds.x1 - 8.0, 15.0));
    h.move_to((bounds.x1 - 8.0, 5.0));
    h.input(Input::PointerDown(PointerButton::Primary));
    h.wait(Duration::from_millis(470));
    h.input(Input::PointerUp(PointerButton::Primary));
    h.wait(Duration::from_secs(1));
    assert_eq!(*changes.borrow(), [-1.0, 0.0, 1.0, 2.0]);
}

#[test]
fn wild_ranges_and_steps_are_tamed() {
    let wild = [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, 0.0, -1e-300];
    for (start, end) in wild.into_iter().flat_map(|start| wild.map(|end| (start, end))) {
        let (h, input, _) = &mut spin(number_input().range(start..=end).step(end));
        [Key::PageUp, Key::PageUp, Key::PageDown].into_iter().for_each(|key| h.press(key));
        assert!(h.ui().widget(*input).unwrap().value().is_finite());
    }
}

#[test]
fn a_number_is_read_and_written_as_the_locale_does() {
    let (h, input, changes) = &mut spin(number_input().range(0.5..=1e6));
    h.edit(|ui| ui.set_locale(Locale::new("de-DE").unwrap()));
    assert_eq!(h.describe(*input).value.unwrap(), "0,5");
    for (typed, value, shown) in
        [("1,5", 1.5, "1,5"), ("1.234,5", 1234.5, "1234,5"), ("2.5", 2.5, "2,5")]
    {
        h.press(Shortcut::command('a'));
        h.type_text(&format!("{typed}\n"));
        assert_eq!(
            (changes.borrow().last(), h.describe(*input).value),
            (Some(&value), Some(shown.into()))
        );
    }
}

#[test]
fn an_integer_field_keeps_every_digit_and_takes_no_fraction() {
    let mut made = None;
    let h = &mut Harness::new(|ui| {
        integer_input().step(2).value(*made.insert(ui.signal(0))).autofocus()
    });
    let (input, value) = (h.focused().unwrap(), made.unwrap());
    for (typed, why, settled) in [
        ("9007199254740993", None, 9007199254740993),
        ("-1,200.00", None, -1200),
        ("99999999999999999999", Some("“99999999999999999999” is too large"), -1200),
        ("3.5", Some("“3.5” is not a whole number"), -1200),
    ] {
        h.press(Shortcut::command('a'));
        h.type_text(typed);
        h.press(Key::Enter);
        let shown = why.map_or(settled.to_string(), |_| typed.into());
        assert_eq!((value.get(h.ui()), h.describe(input).value), (settled, Some(shown)));
        assert_eq!(h.ui().input_error(input), why);
    }
    h.press(Key::PageDown);
    assert_eq!(value.get(h.ui()), -1220);
    h.edit(|ui| value.set(ui, i64::MAX - 1));
    h.press(Key::Up);
    assert_eq!(value.get(h.ui()), i64::MAX);
}
