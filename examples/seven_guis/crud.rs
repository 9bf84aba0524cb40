//! A filtered list of people to create, update and delete.

use cloisonne::prelude::*;

use super::{captioned, card};

#[derive(Clone, Default)]
struct Person {
    name: String,
    surname: String,
}

pub fn crud(ui: &mut Ui) -> View<Panel> {
    let people = [("Hans", "Emil"), ("Max", "Mustermann"), ("Roman", "Tisch")]
        .map(|(name, surname)| Person { name: name.into(), surname: surname.into() });
    let (people, draft) = (ui.list_signal(people), ui.signal(Person::default()));
    let name = draft.field(ui, |person| &person.name, |person| &mut person.name);
    let surname = draft.field(ui, |person| &person.surname, |person| &mut person.surname);
    let (prefix, selection) = (ui.signal(String::new()), ui.signal(Selection::new()));

    // The index in `people` of each row of the list.
    let shown = ui.memo(move |ui| {
        let (people, prefix) = (people.read(ui), prefix.read(ui).to_lowercase());
        let matches = |&index: &usize| people[index].surname.to_lowercase().starts_with(&prefix);
        Vec::from_iter((0..people.len()).filter(matches))
    });
    // Row numbers mean other people once the rows change.
    ui.watch(move |ui| shown.with(ui, |_| ()), move |ui, ()| selection.set(ui, Selection::new()));
    let index_of = move |ui: &Ui, row: usize| shown.with(ui, |shown| shown.get(row).copied());
    let chosen = move |ui: &Ui| index_of(ui, selection.read(ui).first()?);

    let entry = move |ui: &Ui, row| {
        let person = &people.read(ui)[index_of(ui, row)?];
        Some(format!("{}, {}", person.surname, person.name))
    };
    let list = virtual_list(
        move |ui| 0..shown.with(ui, Vec::len),
        move |_, row| {
            text(move |ui| entry(ui, row).unwrap_or_default()).ellipsis().padding([6, 10])
        },
    )
    .label("People")
    .selection_mode(SelectionMode::Single)
    .value(selection)
    .on_change(move |ui, _| {
        if let Some(index) = chosen(ui) {
            *draft.write(ui) = people.read(ui)[index].clone();
        }
    })
    .css("flex: 1; border: 1px solid var(--border); border-radius: 6px");

    let create =
        button("Create").class("primary").on_click(move |ui| people.push(ui, draft.get(ui)));
    let update = button("Update").on_click(move |ui| {
        if let Some(index) = chosen(ui) {
            people.splice(ui, index..=index, [draft.get(ui)]);
        }
    });
    let delete = button("Delete").on_click(move |ui| {
        if let Some(index) = chosen(ui) {
            people.remove(ui, index);
        }
    });
    let buttons = row()
        .gap(8)
        .child(create.disabled(move |ui| surname.read(ui).trim().is_empty()))
        .child(row().gap(8).children([update, delete]).disabled(move |ui| chosen(ui).is_none()));

    let half = || column().css("flex: 1; gap: 16px; min-width: 0");
    let left = half().child(captioned("Filter prefix", text_input().value(prefix))).child(list);
    let right = half()
        .child(captioned("Name", text_input().value(name)))
        .child(captioned("Surname", text_input().value(surname)))
        .child(buttons);
    card()
        .css("flex: 1; flex-direction: row; gap: 24px; margin: 0; width: auto")
        .children([left, right])
}
