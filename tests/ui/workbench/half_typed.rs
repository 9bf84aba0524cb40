//! What happens to an app's data while a value is only half typed.

use std::collections::BTreeMap;
use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

fn start<S, V: Into<AnyView>>(build: impl FnOnce(&mut Ui) -> (S, V)) -> (Harness, S) {
    let mut kept = None;
    let mut app = Harness::new(|ui| {
        let (state, view) = build(ui);
        kept = Some(state);
        column().child(view).child(button("Next"))
    });
    app.press(Key::Tab);
    (app, kept.unwrap())
}

fn retype(app: &mut Harness, text: &str) {
    app.press(Shortcut::command('a'));
    app.type_text(text);
}

#[test]
fn a_prefix_cannot_filter_its_own_row_away() {
    for is_virtual in [false, true] {
        let (mut app, amount) = start(|ui| {
            let amount = ui.signal(70);
            let keys = move |ui: &Ui| Vec::from_iter((amount.get(ui) >= 10).then_some(()));
            let field = move |_: &mut Ui, _: &()| integer_input().value(amount);
            let list = match is_virtual {
                true => KeyedRows::new(ui, keys).list(field).height(99).any(),
                false => column().keyed(keys, field).any(),
            };
            (amount, list)
        });
        retype(&mut app, "85\n");
        assert_eq!(amount.get(app.ui()), 85);
    }
}

#[test]
fn an_app_that_refuses_or_corrects_is_left_with_no_prefix() {
    type Judge = fn(i64) -> Option<i64>;
    let cases: [(Judge, &str, i64); 4] = [
        (|new| (new <= 100).then_some(new), "250\t", 70),
        (|new| Some(new / 5 * 5), "27x\t", 70),
        (|new| Some(new / 5 * 5), "27\t", 25),
        (|new| Some(new.min(100)), "1000\t", 100),
    ];
    for (judge, typed, stored) in cases {
        for is_controlled in [true, false] {
            let (mut app, amount) = start(|ui| {
                let amount = ui.signal(70);
                let read = move |ui: &Ui| amount.get(ui);
                // A write tells the field the value even when that has not changed.
                let change = move |ui: &mut Ui, &new: &i64| {
                    *amount.write(ui) = judge(new).unwrap_or(read(ui))
                };
                let field = match is_controlled {
                    true => integer_input().controlled(read, change),
                    false => integer_input().bind(Control::set_value, read).on_change(change),
                };
                (amount, field)
            });
            retype(&mut app, typed);
            assert_eq!(amount.get(app.ui()), stored, "{typed} {is_controlled}");
        }
    }
}

#[test]
fn loading_another_record_writes_to_neither() {
    let (mut app, (records, shown, form)) = start(|ui| {
        let records = ui.signal(BTreeMap::from([(1, 70), (2, 40)]));
        let (shown, form) = (ui.signal(1), Form::new(ui));
        let field = integer_input().controlled(
            move |ui| records.read(ui)[&shown.get(ui)],
            move |ui, &new| {
                let key = shown.get(ui);
                records.write(ui).insert(key, new);
            },
        );
        ((records, shown, form), field.form(form))
    });
    retype(&mut app, "25");
    app.edit(|ui| {
        shown.set(ui, 2);
        form.discard_drafts(ui);
    });
    app.type_text("0\n");
    assert_eq!(records.get(app.ui()), BTreeMap::from([(1, 70), (2, 40)]));
}

#[test]
fn a_command_from_a_timer_does_not_end_the_edit_but_one_from_the_user_does() {
    for (by_user, stored) in [(false, 70), (true, 25)] {
        let (mut app, amount) = start(|ui| {
            let (amount, save) =
                (ui.signal(70), Command::new("Save", |_| {}).keys(Shortcut::command('s')));
            let field = integer_input().range(0..=100).value(amount).commands([save.clone()]);
            ui.after(Duration::from_secs(1), move |ui| save.run(ui));
            (amount, field)
        });
        retype(&mut app, "25");
        match by_user {
            true => app.press(Shortcut::command('s')),
            false => app.wait(Duration::from_millis(1100)),
        }
        app.type_text("0\t");
        assert_eq!(amount.get(app.ui()), stored);
    }
}

#[test]
fn two_pasted_cells_are_not_one_number() {
    for (pasted, stored) in [("12\t345", 70), ("12\r\n345\r\n", 70), ("12 345\r\n", 12_345)] {
        let (mut app, amount) = start(|ui| {
            let amount = ui.signal(70);
            (amount, integer_input().value(amount))
        });
        app.edit(|ui| ui.set_clipboard_text(pasted));
        app.press(Shortcut::command('v'));
        app.press(Key::Tab);
        assert_eq!(amount.get(app.ui()), stored, "{pasted:?}");
    }
}

#[test]
fn enter_runs_no_other_command_when_the_highlighted_one_has_gone() {
    for steps in 0..2 {
        let (mut app, (names, ran)) = start(|ui| {
            let (names, ran) = (ui.signal(vec!["Ann", "Bob", "Cy"]), ui.signal(None));
            let command = move |name| Command::new(name, move |ui| ran.set(ui, Some(name)));
            let commands = move |ui: &Ui| names.get(ui).into_iter().map(command).collect();
            ((names, ran), command_palette(ui.signal(true), commands))
        });
        (0..steps).for_each(|_| app.press(Key::Down));
        app.edit(|ui| names.write(ui).remove(steps));
        app.press(Key::Enter);
        assert_eq!(ran.get(app.ui()), None);
        app.press(Key::Up);
        app.press(Key::Enter);
        assert_eq!(ran.get(app.ui()), Some("Cy"));
    }
}

type Wards = (Signal<Option<u8>>, Signal<Vec<(u8, String)>>, Form);

fn wards(chosen: Option<u8>, names: [&str; 2]) -> (Harness, Wards) {
    start(|ui| {
        let options = ui.signal(Vec::from_iter((0..).zip(names.map(String::from))));
        let (chosen, form) = (ui.signal(chosen), Form::new(ui));
        ((chosen, options, form), combo_box(chosen, move |ui| options.get(ui)).form(form))
    })
}

#[test]
fn a_combo_box_chooses_neither_a_neighbour_nor_a_namesake() {
    let (mut app, (chosen, options, _)) = wards(None, ["Ward 1", "Ward 12"]);
    app.type_text("Ward 1");
    app.edit(|ui| options.write(ui).remove(0));
    app.press(Key::Enter);
    assert_eq!(chosen.get(app.ui()), None);

    let (mut app, (chosen, ..)) = wards(Some(1), ["Li Wei", "Li Wei"]);
    retype(&mut app, "Li Wei\n");
    assert_eq!(chosen.get(app.ui()), Some(1));
}

#[test]
fn a_combo_box_is_invalid_while_its_option_is_deleted() {
    let (mut app, (chosen, options, form)) = wards(Some(0), ["Oslo", "Bergen"]);
    let oslo = app.edit(|ui| options.write(ui).remove(0));
    assert_eq!((form.is_valid(app.ui()), chosen.get(app.ui())), (false, Some(0)));
    app.edit(|ui| options.write(ui).push(oslo));
    assert!(form.is_valid(app.ui()));
}

#[test]
fn an_invalid_field_is_brought_out_of_whatever_hides_it() {
    type Hide = Box<dyn Fn(&mut Ui)>;
    type Container = fn(&mut Ui, fn() -> AnyView) -> (AnyView, Hide);
    let containers: [Container; 3] = [
        |ui, field| {
            let tab = ui.signal(0);
            let view = tab_panel(tab, move |_, &tab| (tab == 0).then(field));
            (view.any(), Box::new(move |ui| tab.set(ui, 1)))
        },
        |ui, field| {
            let layout = ui.signal(DockLayout::new());
            layout.write(ui).open(0);
            let view =
                dock(layout, |_, tab| format!("{tab}"), move |_, &tab| (tab == 0).then(field));
            (view.height(200).any(), Box::new(move |ui| layout.write(ui).open(1)))
        },
        |ui, field| {
            let open = ui.signal(true);
            (disclosure("More", field()).value(open).any(), Box::new(move |ui| open.set(ui, false)))
        },
    ];
    for container in containers {
        let (mut app, (form, hide)) = start(|ui| {
            let (view, hide) =
                container(ui, || form_field("N", integer_input().range(0..=9)).any());
            let form = Form::new(ui);
            ((form, hide), column().form(form).child(view))
        });
        let field = app.find_all(Role::SpinButton)[0];
        app.click(field);
        retype(&mut app, "50\t");
        app.edit(|ui| hide(ui));
        assert_eq!(app.try_find(Role::Label, "Must be at most 9"), None);
        assert!(app.edit(|ui| form.focus_invalid(ui)));
        app.find(Role::Label, "Must be at most 9");
        assert_eq!(app.focused(), Some(field));
    }
}

#[test]
fn an_error_follows_the_language_and_goes_while_its_field_is_disabled() {
    let (mut app, off) = start(|ui| {
        let off = ui.signal(false);
        (off, form_field("N", integer_input().range(0..=9).disabled(move |ui| off.get(ui))))
    });
    retype(&mut app, "50\t");
    app.edit(|ui| ui.set_translations([("Must be at most {}", "Höchstens {}")]));
    for is_off in [false, true, false] {
        app.edit(|ui| off.set(ui, is_off));
        assert_eq!(app.try_find(Role::Label, "Höchstens 9").is_none(), is_off);
    }
}
