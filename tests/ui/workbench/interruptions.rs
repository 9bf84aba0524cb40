//! Types good and bad text into each editing control, in each kind of place, and interrupts it.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Kind {
    Number,
    Integer,
    Date,
    Colour,
    Combo,
    InPlace,
    Text,
    Password,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    Form,
    Row,
    Popover,
    Dialog,
    Dock,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Interruption {
    SaveKeys,
    SaveButton,
    SaveFromCode,
    CloseRequest,
    /// Code takes the field away: it hides its tab, closes its popup, or removes its page.
    TakenAway,
    /// Rows, options and a tab arrive.
    NewData,
    /// Code gives the control another value.
    NewValue,
    OtherProgram,
}

const TOWNS: [&str; 4] = ["Oslo", "Lyon", "Lyons", "Zürich"];

impl Kind {
    /// The value at the start, and the one that code gives.
    fn values(self) -> [&'static str; 2] {
        match self {
            Self::Number | Self::Integer => ["70", "33"],
            Self::Date => ["2031-04-10", "2030-01-20"],
            Self::Colour => ["#102030", "#405060"],
            Self::Combo => ["Oslo", "Zürich"],
            Self::InPlace | Self::Text | Self::Password => ["old", "other"],
        }
    }

    /// Texts, each with what the starts of it mean. A start that is not listed means nothing.
    fn samples(self) -> Vec<(&'static str, &'static [(&'static str, &'static str)])> {
        match self {
            Self::Number => vec![
                ("12.5", &[("1", "1"), ("12", "12"), ("12.", "12"), ("12.5", "12.5")]),
                ("250", &[("2", "2"), ("25", "25")]),
                ("٤٢x", &[("٤", "4"), ("٤٢", "42")]),
                ("$25", &[]),
            ],
            Self::Integer => vec![
                ("3.5", &[("3", "3"), ("3.", "3")]),
                ("１０００", &[("１", "1"), ("１０", "10"), ("１００", "100")]),
                ("-1", &[]),
            ],
            Self::Date => vec![
                ("2027-02-30", &[("2027-02-3", "2027-02-03")]),
                ("२०२७/1/15", &[("२०२७/1/1", "2027-01-01"), ("२०२७/1/15", "2027-01-15")]),
                ("2099-01-01", &[]),
            ],
            Self::Colour => vec![
                ("#f80z", &[("#f80", "#ff8800")]),
                ("redd", &[("red", "#ff0000")]),
                (
                    "００ｆｆ００",
                    &[("００ｆ", "#0000ff"), ("００ｆｆ", "#0000ff"), ("００ｆｆ００", "#00ff00")],
                ),
            ],
            Self::Combo => vec![
                ("Lyonsx", &[("Lyon", "Lyon"), ("Lyons", "Lyons")]),
                ("zurich", &[("zurich", "Zürich")]),
            ],
            Self::InPlace | Self::Text | Self::Password => vec![("s3cret é", &[])],
        }
    }

    fn is_text(self) -> bool {
        matches!(self, Self::InPlace | Self::Text | Self::Password)
    }

    /// A control whose value is kept as text, so that all kinds can be judged alike.
    fn view(self, ui: &mut Ui, held: Signal<String>, extra: Signal<u32>) -> AnyView {
        let keep = move |ui: &mut Ui, text: String| held.set(ui, text);
        match self {
            Self::Number => (number_input().range(0.0..=100.0))
                .bind(Control::set_value, move |ui| held.read(ui).parse().unwrap())
                .on_change(move |ui, number| keep(ui, number.to_string()))
                .any(),
            Self::Integer => (integer_input().range(0..=100))
                .bind(Control::set_value, move |ui| held.read(ui).parse().unwrap())
                .on_change(move |ui, number| keep(ui, number.to_string()))
                .any(),
            Self::Date => date_picker()
                .range(Date::new(2000, 1, 1).unwrap()..=Date::new(2050, 1, 1).unwrap())
                .bind(Control::set_value, move |ui| held.read(ui).parse().ok())
                .on_change(move |ui, date| keep(ui, date.unwrap().to_string()))
                .any(),
            Self::Colour => color_picker()
                .bind(Control::set_value, move |ui| {
                    let parsed = cloisonne::peniko::color::parse_color(held.read(ui));
                    parsed.unwrap().to_alpha_color()
                })
                .on_change(move |ui, color| keep(ui, format!("{:x}", color.to_rgba8())))
                .any(),
            Self::Combo => {
                // The link outlives the control, as the app's own data would.
                let chosen = ui.detached(|ui| {
                    let chosen = ui.signal(None::<String>);
                    ui.watch(move |ui| held.get(ui), move |ui, town| chosen.set(ui, Some(town)));
                    ui.watch(move |ui| chosen.get(ui), move |ui, town| keep(ui, town.unwrap()));
                    chosen
                });
                let options = move |ui: &Ui| {
                    let arrived = (0..extra.get(ui)).map(|number| format!("Lyo {number}"));
                    arrived.chain(TOWNS.map(String::from)).map(|own| (own.clone(), own)).collect()
                };
                combo_box(chosen, options).any()
            }
            Self::InPlace => {
                editable_label(move |ui| held.get(ui), move |ui, text| keep(ui, text.into())).any()
            }
            Self::Text => text_input().value(held).any(),
            Self::Password => text_input().password().value(held).any(),
        }
    }
}

#[derive(Clone, Copy)]
struct Data {
    held: Signal<String>,
    /// The text of all the other fields.
    elsewhere: Signal<String>,
    saved: Signal<Option<String>>,
    extra: Signal<u32>,
    is_there: Signal<bool>,
    layout: Signal<DockLayout<u32>>,
}

impl Data {
    fn other_field(self) -> View<TextInput> {
        text_input().value(self.elsewhere)
    }

    fn view(self, ui: &mut Ui, kind: Kind, place: Place) -> AnyView {
        let page = move |ui: &mut Ui| {
            let control = panel().id("control").child(kind.view(ui, self.held, self.extra));
            column().child(control).child(self.other_field())
        };
        let is_there = move |ui: &Ui| self.is_there.get(ui);
        match place {
            Place::Form => {
                stack().child_if(is_there, move |ui| form_field("Value", page(ui))).any()
            }
            Place::Row => (stack().grow(1.0).align_items(Align::Stretch))
                .child_if(is_there, move |ui| {
                    let rows =
                        KeyedRows::new(ui, move |ui| (0..=self.extra.get(ui)).rev().collect());
                    let row = move |ui: &mut Ui, &key: &u32| match key {
                        0 => page(ui).any(),
                        _ => self.other_field().any(),
                    };
                    rows.list(row).height(450)
                })
                .any(),
            Place::Popover => stack().child(popover(self.is_there, "Details", page)).any(),
            Place::Dialog => dialog(self.is_there, "Details", page).any(),
            Place::Dock => {
                let tab = move |ui: &mut Ui, &key: &u32| match key {
                    0 => page(ui).any(),
                    _ => self.other_field().any(),
                };
                ui.watch(is_there, move |ui, is_there| {
                    self.layout.write(ui).open(u32::from(!is_there))
                });
                dock(self.layout, |_, key| key.to_string(), tab).grow(1.0).any()
            }
        }
    }
}

/// Starts an app with the control's whole text selected, and gives the field and Save.
fn begin(kind: Kind, place: Place) -> (Harness, Data, Command, WidgetId) {
    let (mut app, (data, save)) = start(|ui| {
        let layout = DockLayout::restore("dock-layout 1 pane shown=0", |key| key.parse().ok());
        let data = Data {
            held: ui.signal(kind.values()[0].into()),
            elsewhere: ui.signal(String::new()),
            saved: ui.signal(None),
            extra: ui.signal(0),
            is_there: ui.signal(true),
            layout: ui.signal(layout.unwrap()),
        };
        let save = Command::new("Save", move |ui| data.saved.set(ui, Some(data.held.get(ui))));
        let save = save.keys(Shortcut::command('s')).app_wide();
        ui.on_close_request(ui.main_window(), move |ui| {
            data.saved.set(ui, Some(data.held.get(ui)));
            false
        });
        let bar = row().child(data.other_field()).child(command_button(&save));
        (
            (data, save.clone()),
            column().child(bar).child(data.view(ui, kind, place)).commands([save]),
        )
    });
    let control = app.ui().find("control").unwrap();
    app.edit(|ui| ui.focus_within(control));
    match kind {
        Kind::InPlace => app.double_click(app.find(Role::Label, "old")),
        Kind::Colour => app.click(app.find(Role::TextInput, "Colour value")),
        _ => {}
    }
    app.press(Shortcut::command('a'));
    let field = app.focused().unwrap();
    (app, data, save, field)
}

fn check(kind: Kind, place: Place, sample: usize, interruptions: &[(usize, Interruption)]) {
    let (mut app, data, save, field) = begin(kind, place);
    let samples = kind.samples();
    let (text, meanings) = samples[sample % samples.len()];
    let meaning = |typed: &str| match meanings.iter().find(|(start, _)| *start == typed) {
        _ if kind.is_text() => Some(typed.to_owned()),
        found => found.map(|(_, meaning)| meaning.to_string()),
    };
    let (mut earlier, mut typed) = (kind.values()[0].to_owned(), String::new());
    // Whether the text has been typed in since it last settled.
    let mut is_draft = false;
    // A save from code settles the text, but the edit goes on, so bad text goes back further.
    let mut before_edit = earlier.clone();
    let count = text.chars().count();
    for (index, letter) in text.chars().enumerate() {
        let has_focus = app.focused() == Some(field);
        app.type_text(&letter.to_string());
        if has_focus {
            typed.push(letter);
            is_draft = true;
        }
        let held = data.held.get(app.ui());
        let is_earlier = held == earlier || held == before_edit;
        assert!(is_earlier || Some(&held) == meaning(&typed).as_ref(), "{held} for {typed}");
        for &(_, interruption) in interruptions.iter().filter(|own| own.0 % count == index) {
            let has_focus = app.focused() == Some(field);
            match interruption {
                // Code that writes to a text replaces it, which is no draft.
                Interruption::NewValue if kind.is_text() || !is_draft => continue,
                Interruption::NewValue => {
                    if app.edit(|ui| data.held.get(ui)) != kind.values()[1] {
                        earlier = kind.values()[1].into();
                        before_edit = earlier.clone();
                    }
                    app.edit(|ui| data.held.set(ui, kind.values()[1].into()));
                }
                Interruption::NewData => app.edit(|ui| *data.extra.write(ui) += 1),
                // Popovers close with the window's focus.
                Interruption::OtherProgram if place == Place::Popover => continue,
                Interruption::OtherProgram => {
                    app.input(Input::Active(false));
                    app.input(Input::Active(true));
                }
                Interruption::SaveButton if place == Place::Dialog => continue,
                Interruption::SaveButton => click(&mut app, Role::Button, "Save"),
                Interruption::SaveKeys => app.press(Shortcut::command('s')),
                Interruption::SaveFromCode => app.edit(|ui| save.run(ui)),
                Interruption::CloseRequest => app.input(Input::CloseRequested),
                Interruption::TakenAway => app.edit(|ui| data.is_there.set(ui, false)),
            }
            use Interruption::{NewData, NewValue, OtherProgram, TakenAway};
            if matches!(interruption, NewData | NewValue | OtherProgram) {
                assert_eq!(app.focused() == Some(field), has_focus, "the focus is the user's");
                continue;
            }
            if std::mem::take(&mut is_draft) {
                earlier = meaning(&typed).unwrap_or(before_edit.clone());
                if interruption != Interruption::SaveFromCode || kind == Kind::Combo {
                    before_edit = earlier.clone();
                }
            }
            assert_eq!(data.held.get(app.ui()), earlier, "{typed} has settled");
            if interruption != TakenAway {
                assert_eq!(data.saved.get(app.ui()).as_ref(), Some(&earlier), "{typed} is saved");
            }
            // A combo box writes out the option that it has chosen.
            if kind == Kind::Combo && meaning(&typed).is_some() && typed != earlier {
                return;
            }
        }
    }
    assert_eq!(data.elsewhere.get(app.ui()), "", "a key reached another field");
    if app.focused() == Some(field) {
        app.edit(|ui| ui.blur(field));
        let expected = if is_draft { meaning(&typed).unwrap_or(before_edit) } else { earlier };
        assert_eq!(data.held.get(app.ui()), expected, "{typed} was left");
        if meaning(&typed).is_none() {
            assert_eq!(value(&app, field), typed, "bad text stays");
            assert!(app.ui().has_state(field, State::Invalid));
            assert!(app.ui().input_error(field).is_some_and(|why| !why.is_empty()));
        }
    }
    assert_eq!(app.host_mut().take_errors(), []);
}

proptest! {
    #![proptest_config(crate::seeded(21, 600))]

    #[test]
    fn a_value_is_that_of_the_whole_text_or_the_earlier_one(
        kind in select(&[
            Kind::Number, Kind::Integer, Kind::Date, Kind::Colour, Kind::Combo, Kind::InPlace,
            Kind::Text, Kind::Password,
        ][..]),
        place in select(&[Place::Form, Place::Row, Place::Popover, Place::Dialog, Place::Dock][..]),
        sample in 0..12usize,
        interruptions in prop::collection::vec((0..60usize, select(&[
            Interruption::SaveKeys, Interruption::SaveButton, Interruption::SaveFromCode,
            Interruption::CloseRequest, Interruption::TakenAway, Interruption::NewData,
            Interruption::NewValue, Interruption::OtherProgram,
        ][..])), 0..4),
    ) {
        check(kind, place, sample, &interruptions);
    }
}
