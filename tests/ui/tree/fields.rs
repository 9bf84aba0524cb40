//! Fields of one state struct.

use super::*;

#[derive(Clone, Default, PartialEq)]
struct Address {
    city: String,
    floor: u8,
}

#[derive(Default)]
struct Form {
    name: String,
    agreed: bool,
    address: Address,
    tags: Vec<String>,
}

/// Logs `name` whenever a watch on `signal` runs again.
fn watch<T: 'static>(ui: &mut Ui, log: &Log, name: &'static str, signal: Signal<T>) {
    let heard = log.clone();
    ui.watch(move |ui| _ = signal.read(ui), move |_, ()| heard.push(name));
    log.take();
}

#[test]
fn fields_bind_both_ways() {
    let (mut app, form) = start(|ui| {
        let form = ui.signal(Form::default());
        let name = text_input().label("Name").value(form.field(ui, |f| &f.name, |f| &mut f.name));
        let agreed = checkbox("Agree").value(form.field(ui, |f| &f.agreed, |f| &mut f.agreed));
        (form, column().child(name.autofocus()).child(agreed))
    });
    app.type_text("Ada");
    assert_eq!(form.read(app.ui()).name, "Ada");
    app.edit(|ui| form.write(ui).agreed = true);
    assert_eq!(app.describe(app.find(Role::CheckBox, "Agree")).checked, Some(true));
    assert_eq!(app.stats().bindings_run, 1);
}

#[test]
fn a_change_wakes_the_readers_of_what_it_changed_and_no_others() {
    let (log, (mut app, form)) =
        (Log::default(), start(|ui| (ui.signal(Form::default()), panel())));
    let (name, address, floor, tags, tag) = app.edit(|ui| {
        form.write(ui).tags.push(String::new());
        let [name, twin] = [(); 2].map(|()| form.field(ui, |f| &f.name, |f| &mut f.name));
        let address = form.field(ui, |f| &f.address, |f| &mut f.address);
        let city = form.field(ui, |f| &f.address.city, |f| &mut f.address.city);
        let floor = address.field(ui, |a| &a.floor, |a| &mut a.floor);
        let tags = form.field(ui, |f| &f.tags, |f| &mut f.tags);
        let tag = form.field(ui, |f| &f.tags[0], |f| &mut f.tags[0]);
        watch(ui, &log, "form", form);
        for (label, signal) in [("name", name), ("twin", twin), ("city", city), ("tag", tag)] {
            watch(ui, &log, label, signal);
        }
        watch(ui, &log, "address", address);
        watch(ui, &log, "floor", floor);
        watch(ui, &log, "tags", tags);
        (name, address, floor, tags, tag)
    });
    let mut woken = |edit: &dyn Fn(&mut Ui)| {
        app.edit(edit);
        log.take()
    };
    assert_eq!(woken(&|ui| name.write(ui).push('a')), "form name twin");
    assert_eq!(woken(&|ui| name.set(ui, "a".into())), "");
    assert_eq!(woken(&|ui| floor.set(ui, 2)), "form address floor");
    assert_eq!(woken(&|ui| address.write(ui).city.push('b')), "form city address");
    assert_eq!(woken(&|ui| form.write(ui).agreed = true), "form");
    assert_eq!(woken(&|ui| form.write(ui).address.floor = 3), "form address floor");
    assert_eq!(woken(&|ui| tag.write(ui).push('c')), "form tag tags");
    assert_eq!(woken(&|ui| tags.write(ui).push("d".into())), "form tags");
    assert_eq!(woken(&|ui| tags.write(ui).swap(0, 1)), "form tag tags");
}

#[test]
fn a_write_to_one_field_neither_copies_nor_compares_another() {
    struct Large;
    impl Clone for Large {
        fn clone(&self) -> Self {
            panic!("it was copied")
        }
    }
    impl PartialEq for Large {
        fn eq(&self, _: &Self) -> bool {
            panic!("it was compared")
        }
    }
    let (log, mut app) = (Log::default(), Harness::new(|_| panel()));
    let small = app.edit(|ui| {
        let state = ui.signal((vec![Large], 0));
        let large = state.field(ui, |s| &s.0, |s| &mut s.0);
        watch(ui, &log, "large", large);
        state.field(ui, |s| &s.1, |s| &mut s.1)
    });
    app.edit(|ui| small.set(ui, 1));
    assert_eq!((log.take().as_str(), small.get(app.ui())), ("", 1));
}

#[test]
fn a_rows_field_is_not_looked_for_once_its_item_has_gone_and_fields_end_with_the_whole() {
    let (mut app, names) = start(|ui| {
        let names = ui.signal(vec![String::from("a"), String::from("b")]);
        let row = move |ui: &mut Ui, &at: &usize| {
            text_input().value(names.field(ui, move |all| &all[at], move |all| &mut all[at]))
        };
        (names, column().keyed(move |ui| (0..names.read(ui).len()).collect(), row))
    });
    app.edit(|ui| (names.write(ui).remove(0), names.write(ui)[0].push('c')));
    let fields = app.find_all(Role::TextInput);
    assert_eq!(Vec::from_iter(fields.into_iter().flat_map(|id| app.describe(id).value)), ["bc"]);
    app.edit(|ui| names.dispose(ui));
    assert_eq!(app.ui().census().signals, 0);
}
