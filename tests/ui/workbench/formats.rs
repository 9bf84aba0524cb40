//! Dates, numbers and captions in the user's language.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne::text::{Locale, TextLayout};
use proptest::prelude::{ProptestConfig, any, prop_assert_eq, proptest};
use proptest::test_runner::RngSeed;

use super::*;

const TAGS: &str = "af am ar ar-EG ar-MA ar-SA az be bg bn bs ca cs cy da de de-AT de-CH el en en-CA \
    en-GB en-IN en-ZA es es-MX et eu fa fi fil fr fr-CA fr-CH ga gl gu he hi hr hu hy id is it ja ka \
    kk km kn ko ky lo lt lv mk ml mn mr ms my nb ne nl pa pl ps pt pt-PT ro ru si sk sl sq sr sv sw \
    ta te th tr ug uk ur uz vi zh zh-Hant zu xx";
const PRICE: NumberFormat = NumberFormat::new().decimals(2).unit("€{}");

fn set_locale(app: &mut Harness, tag: &str) {
    app.edit(|ui| ui.set_locale(Locale::new(tag).unwrap()));
}

/// An app with the focus in one control, which is bound to the signal.
fn field_in<W>(tag: &str, view: View<W>, value: W::Value) -> (Harness, Signal<W::Value>, WidgetId)
where
    W: cloisonne::Control<Value: Clone + PartialEq>,
{
    let (mut app, held) = start(|ui| {
        ui.set_locale(Locale::new(tag).unwrap());
        let held = ui.signal(value);
        (held, stack().child(view.value(held)).child(button("Next")))
    });
    app.press(Key::Tab);
    let field = app.focused().unwrap();
    (app, held, field)
}

fn march_14() -> Option<Date> {
    Date::new(2027, 3, 14)
}

#[test]
fn a_date_is_typed_and_shown_in_the_locales_order() {
    for (tag, typed, shown) in [
        ("de-DE", "14.03.2027", "14.03.2027"),
        ("de-DE", "14. märz 2027", "14.03.2027"),
        ("de-DE", "2027-03-14", "14.03.2027"),
        ("en-US", "3/14/2027", "3/14/2027"),
        ("en-US", "14 Mar 2027", "3/14/2027"),
        ("en-GB", "14-3-2027", "14/03/2027"),
        ("es", "14 de marzo de 2027", "14/3/2027"),
        ("ja", "２０２７年３月１４日", "2027/03/14"),
        ("ar-EG", "14/3/2027", "١٤\u{200F}/٣\u{200F}/٢٠٢٧"),
    ] {
        let (mut app, due, field) = field_in(tag, date_picker(), None);
        app.type_text(&format!("{typed}\n"));
        assert_eq!((due.get(app.ui()), &*value(&app, field)), (march_14(), shown), "{typed}");
    }
}

#[test]
fn a_doubtful_date_stays_and_says_why() {
    let range = Date::new(2000, 1, 31).unwrap()..=Date::new(2099, 1, 1).unwrap();
    for (tag, typed, why) in [
        ("de", "3.4.27", "That could be several days. Write it as DD.MM.YYYY"),
        ("en-US", "Mar 4 27", "That could be several days. Write it as MM/DD/YYYY"),
        ("sv", "03/04/2027", "That could be several days. Write it as YYYY-MM-DD"),
        ("en-US", "14/3/2027", "Write a date as MM/DD/YYYY"),
        ("en-US", "March 2027", "Write a date as MM/DD/YYYY"),
        ("en-US", "March April 4 2027", "Write a date as MM/DD/YYYY"),
        ("de", "1.4.20277", "Write a date as DD.MM.YYYY"),
        ("de", "1.4.2027x", "Write a date as DD.MM.YYYY"),
        ("de", "31.09.2031", "There is no such day as 31.09.2031"),
        ("de", "2031-09-31", "There is no such day as 2031-09-31"),
        ("de", "1.1.1999", "Must be 31.01.2000 or later"),
    ] {
        let (mut app, due, field) = field_in(tag, date_picker().range(range.clone()), march_14());
        retype(&mut app, &format!("{typed}\t"));
        assert_eq!((due.get(app.ui()), &*value(&app, field)), (march_14(), typed));
        assert_eq!(app.labels(Role::Tooltip), [why], "{typed}");
    }
}

#[test]
fn an_open_calendar_follows_the_locales_names_and_week() {
    let (mut app, ..) = field_in("en-US", date_picker(), march_14());
    click(&mut app, Role::Button, "Choose a date");
    for (tag, month, first, short, day) in [
        ("en-US", "March 2027", "Sunday", "Su", "March 14, 2027"),
        ("de-DE", "März 2027", "Montag", "Mo.", "14. März 2027"),
        ("ar-EG", "مارس ٢٠٢٧", "السبت", "س", "١٤ مارس ٢٠٢٧"),
    ] {
        set_locale(&mut app, tag);
        assert_eq!(app.labels(Role::Grid), [month]);
        assert_eq!(app.labels(Role::ColumnHeader)[0], first);
        app.find(Role::Label, short);
        assert!(app.ui().has_state(app.find(Role::GridCell, day), State::Selected));
        assert_eq!(focus(&app), day);
    }
}

#[test]
fn the_apps_own_week_and_month_names_win() {
    let (mut app, ..) = field_in("en-US", date_picker().week_starts_early(0), march_14());
    app.edit(|ui| ui.set_translations([("January", "Jänner"), ("March", "Lenz")]));
    click(&mut app, Role::Button, "Choose a date");
    assert_eq!(app.labels(Role::ColumnHeader)[0], "Monday");
    assert_eq!(app.labels(Role::Grid), ["Lenz 2027"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 6, rng_seed: RngSeed::Fixed(25), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_locale_reads_what_it_writes(
        (year, month, day) in (1..=9999_u16, 1..=12_u8, 1..=28_u8),
        cents in any::<i32>(),
    ) {
        let (mut app, ()) = start(|_| ((), panel()));
        let number = f64::from(cents) / 100.0;
        for tag in TAGS.split(' ') {
            set_locale(&mut app, tag);
            let ui = app.ui();
            for date in [year, year % 999 + 1].map(|year| Date::new(year, month, day).unwrap()) {
                for text in [DateFormat::Short.format(ui, date), date.to_string()] {
                    prop_assert_eq!(DateFormat::parse(ui, &text), Ok(date), "{} in {}", text, tag);
                }
            }
            // A spelt-out date may be refused, but is never taken for another day.
            let date = Date::new(year, month, day % 12 + 1).unwrap();
            for text in [DateFormat::Medium, DateFormat::Long].map(|own| own.format(ui, date)) {
                prop_assert_eq!(DateFormat::parse(ui, &text).unwrap_or(date), date, "{} in {}", text, tag);
            }
            for format in [NumberFormat::new(), PRICE, NumberFormat::new().unit("m²")] {
                let text = format.format(ui, number);
                prop_assert_eq!(format.parse(ui, &text), Ok(number), "{} in {}", text, tag);
            }
        }
    }
}

#[test]
fn numbers_are_written_with_groups_decimals_and_a_unit() {
    let (mut app, ()) = start(|_| ((), panel()));
    let plain = NumberFormat::new();
    for (tag, format, number, text) in [
        ("de", plain, 1_234_567.5, "1.234.567,5"),
        ("en-IN", plain, 1_234_567.5, "12,34,567.5"),
        ("ar-EG", plain, 1234.5, "١٬٢٣٤٫٥"),
        ("en", plain.ungrouped(), 2027.0, "2027"),
        ("en", plain.unit("kg"), 5.0, "5\u{A0}kg"),
        ("en", PRICE, -1234.5, "-€1,234.50"),
        ("en", PRICE, 1.005, "€1.01"),
        ("en", PRICE, -0.001, "€0.00"),
        ("en", PRICE, f64::NEG_INFINITY, "-€∞"),
        ("en", PRICE, f64::NAN, ""),
    ] {
        set_locale(&mut app, tag);
        assert_eq!(format.format(app.ui(), number), text);
    }
    for extreme in [f64::MAX, f64::MIN, f64::MIN_POSITIVE] {
        assert_eq!(plain.parse(app.ui(), &plain.format(app.ui(), extreme)), Ok(extreme));
    }
    for bad in ["12\t345", "1\t2\t2027", "--5", "€", "", &"0".repeat(5000)] {
        assert!(PRICE.parse(app.ui(), bad).is_err() && DateFormat::parse(app.ui(), bad).is_err());
    }
}

#[test]
fn a_number_field_takes_a_number_or_none_and_refuses_the_rest() {
    for (typed, held, shown, why) in [
        ("1234.5", Some(1234.5), "€1,234.50", None),
        ("-€ 3", Some(-3.0), "-€3.00", None),
        (" ", None, "", None),
        ("1.005", Some(70.0), "1.005", Some("Too many decimals: the most is 2")),
        ("25000", Some(70.0), "25000", Some("Must be at most €5,000.00")),
        ("$25", Some(70.0), "$25", Some("“$25” is not a number")),
        ("1e999", Some(70.0), "1e999", Some("“1e999” is too large")),
    ] {
        let view = number_field(PRICE).range(-5.0..=5000.0);
        let (mut app, price, field) = field_in("en", view, Some(70.0));
        assert_eq!(value(&app, field), "€70.00");
        retype(&mut app, &format!("{typed}\t"));
        assert_eq!((price.get(app.ui()), &*value(&app, field)), (held, shown));
        assert_eq!(app.labels(Role::Tooltip), Vec::from_iter(why));
    }
}

#[test]
fn keys_step_a_number_field_within_its_range() {
    let view = number_field(NumberFormat::new()).range(0.0..=1.0).step(0.1);
    let (mut app, share, _) = field_in("de", view, None);
    for (key, to) in
        [(Key::Up, 0.1), (Key::Up, 0.2), (Key::Up, 0.3), (Key::PageUp, 1.0), (Key::Down, 0.9)]
    {
        app.press(key);
        assert_eq!(share.get(app.ui()), Some(to));
    }
}

#[test]
fn a_draft_keeps_its_meaning_when_the_locale_changes() {
    let (mut app, due, field) = field_in("en-US", date_picker().commit_when_settled(), None);
    app.type_text("3/4/2027");
    set_locale(&mut app, "en-GB");
    assert_eq!((due.get(app.ui()), &*value(&app, field)), (Date::new(2027, 3, 4), "04/03/2027"));
    retype(&mut app, "5/6/");
    set_locale(&mut app, "de");
    assert_eq!((due.get(app.ui()), &*value(&app, field)), (Date::new(2027, 3, 4), "5/6/"));

    let (mut app, price, field) = field_in("en", number_field(PRICE).commit_when_settled(), None);
    app.type_text("€1,500");
    app.edit(|ui| {
        ui.set_locale(Locale::new("de").unwrap());
        ui.set_translations([("€{}", "{} €")]);
    });
    assert_eq!((price.get(app.ui()), &*value(&app, field)), (Some(1500.0), "1.500,00 €"));

    let view = number_input().commit_when_settled().state_if(State::Invalid, |_| true);
    let (mut app, number, field) = field_in("en", view, 0.0);
    app.type_text("1.500");
    set_locale(&mut app, "de");
    assert_eq!((number.get(app.ui()), &*value(&app, field)), (1.5, "1,5"));
}

#[test]
fn captions_follow_the_language_and_the_form_keeps_its_text() {
    let (mut app, ()) = start(|ui| {
        let content = |_: &mut Ui| {
            let name = (form_field("", text_input()))
                .bind(FormField::set_caption, |ui| ui.translate("Name"))
                .bind(FormField::set_hint, |ui| ui.translate("In full"));
            let captions = |ui: &Ui| [ui.translate("Small")];
            (column().child(name))
                .child(radio_group([(1, ""), (2, "XL")]).bind_captions(captions))
                .child(tabs([(1, "")]).bind_captions(captions))
                .child(text(|ui| DateFormat::Long.format(ui, march_14().unwrap())))
        };
        ((), dialog_with_bound_title(ui.signal(true), |ui| ui.translate("Order"), content))
    });
    let field = app.find(Role::TextInput, "Name");
    assert_eq!(app.labels(Role::Dialog), ["Order"]);
    app.type_text("Ada");
    let words =
        [("Name", "Nom"), ("In full", "En entier"), ("Small", "Petit"), ("Order", "Commande")];
    app.edit(|ui| ui.set_translations(words));
    set_locale(&mut app, "fr");
    assert_eq!((app.focused(), &*focus(&app), &*value(&app, field)), (Some(field), "Nom", "Ada"));
    assert_eq!(app.labels(Role::Dialog), ["Commande"]);
    assert_eq!(app.labels(Role::RadioButton), ["Petit", "XL"]);
    assert_eq!(app.labels(Role::Tab), ["Petit"]);
    assert_eq!(
        app.labels(Role::Label),
        ["Commande", "Nom", "En entier", "Petit", "XL", "Petit", "14 mars 2027"]
    );
}

#[test]
fn an_isolated_number_keeps_its_sign_first_in_right_to_left_text() {
    for is_isolated in [false, true] {
        let sign_is_left = Rc::new(Cell::new(None));
        let seen = sign_is_left.clone();
        start(move |ui| {
            let amount = NumberFormat::new().unit("kg").format(ui, -5.0);
            let shown = if is_isolated { bidi_isolate(&amount) } else { amount };
            let view = canvas(move |cx| {
                let mut layout = TextLayout::new(&shown);
                let [sign, digit] = ['-', '5'].map(|letter| {
                    let at = shown.find(letter).unwrap();
                    layout.rects(cx, at..at + 1)[0].x0
                });
                seen.set(Some(sign < digit));
            });
            ((), view.size(200, 30).direction(Direction::Rtl))
        });
        assert_eq!(sign_is_left.get(), Some(is_isolated));
    }
}

#[cfg(feature = "currencies")]
#[test]
fn a_currency_has_the_locales_sign_and_place_and_its_own_decimals() {
    let (mut app, ()) = start(|_| ((), stack()));
    let of = |code| NumberFormat::currency(code).unwrap();
    for (tag, format, number, text) in [
        ("en-US", of("USD"), -1234.5, "-$1,234.50"),
        ("en-CA", of("usd"), 5.0, "US$5.00"),
        ("de-DE", of("EUR"), 1234.5, "1.234,50\u{A0}€"),
        ("nl", of("EUR"), -5.0, "€\u{A0}-5,00"),
        ("en", of("JPY"), 1234.5, "¥1,235"),
        ("en", of("KWD"), 1.5, "KWD\u{A0}1.500"),
        ("en", of("EUR").decimals(0).ungrouped(), 1234.5, "€1235"),
    ] {
        set_locale(&mut app, tag);
        assert_eq!(format.format(app.ui(), number), text);
    }
    set_locale(&mut app, "de");
    for typed in ["5,5", "€5,50", "5,50€", "EUR 5,5"] {
        assert_eq!(of("EUR").parse(app.ui(), typed), Ok(5.5));
    }
    assert!(of("EUR").parse(app.ui(), "$5").is_err() && NumberFormat::currency("euro").is_none());
    for tag in TAGS.split_whitespace() {
        set_locale(&mut app, tag);
        for format in ["EUR", "EGP", "CHF", "INR", "DKK"].map(of) {
            for number in [-1_234_567.25, 0.5, 1000.0] {
                assert_eq!(
                    format.parse(app.ui(), &format.format(app.ui(), number)),
                    Ok(number),
                    "{tag}"
                );
            }
        }
    }
}

#[cfg(feature = "currencies")]
#[test]
fn amounts_and_days_are_read_as_spreadsheets_and_shops_write_them() {
    let (mut app, ()) = start(|_| ((), stack()));
    let (euros, percent) =
        (NumberFormat::currency("EUR").unwrap(), NumberFormat::new().unit("{}%"));
    for (tag, format, text, number) in [
        ("de", euros, "5,- €", Some(5.0)),
        ("de", euros, "-5,– €", Some(-5.0)),
        ("de", euros, "5- €", None),
        ("en", euros, "(€5.00)", Some(-5.0)),
        ("en", euros, "€ (5.00)", Some(-5.0)),
        ("en", euros, "(-5)", None),
        ("en", euros, "5 eur", Some(5.0)),
        ("ar-EG", percent, "٤٥٪", Some(45.0)),
    ] {
        set_locale(&mut app, tag);
        assert_eq!(format.parse(app.ui(), text).ok(), number, "{text}");
    }
    set_locale(&mut app, "en-US");
    let days = ["3/14/2027 0:00", "2027-03-14 00:00:00", "3/14/2027 10:00"];
    assert_eq!(
        days.map(|text| DateFormat::parse(app.ui(), text).ok()),
        [march_14(), march_14(), None]
    );
}

#[test]
fn a_month_whose_name_has_several_words_is_read() {
    let (mut app, ()) = start(|_| ((), stack()));
    for (tag, format) in [("th", DateFormat::Medium), ("mn", DateFormat::Long)] {
        set_locale(&mut app, tag);
        for day in (1..=12).filter_map(|month| Date::new(2027, month, 4)) {
            assert_eq!(DateFormat::parse(app.ui(), &format.format(app.ui(), day)), Ok(day));
        }
    }
}
