//! A list of things to do: a keyed list, a memo, a conditional child and two-way bindings.

use cloisonne::prelude::*;

/// Signals compare by identity, so an item is its own key even if two have the same title.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Item {
    title: String,
    done: Signal<bool>,
}

type Items = Signal<Vec<Item>>;

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    Active,
    Done,
}

impl Filter {
    fn admits(self, done: bool) -> bool {
        self == Self::All || done == (self == Self::Done)
    }
}

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Todo").size(520.0, 600.0).min_size(440.0, 300.0), todo)
}

pub(crate) fn todo(ui: &mut Ui) -> View<Panel> {
    let items: Items = ui.signal(Vec::new());
    let filter = ui.signal(Filter::All);
    let shown = ui.memo(move |ui| {
        let admitted = |item: &&Item| filter.get(ui).admits(item.done.get(ui));
        Vec::from_iter(items.read(ui).iter().filter(admitted).cloned())
    });
    let list =
        column().keyed(move |ui| shown.get(ui), move |_, item| item_row(items, item)).child_if(
            move |ui| shown.with(ui, Vec::is_empty),
            |_| label("Nothing here").css("margin: 32px auto; color: var(--text-muted)"),
        );
    let card = "border: 1px solid var(--border); border-radius: 10px; background: var(--surface)";
    column()
        .css("width: 100%; max-width: 640px; margin: 0 auto; padding: 24px; gap: 16px")
        .child(label("Todo").role(Role::Heading).font_size(28).font_weight(700))
        .child(entry(ui, items))
        .child(scroll_view(list).grow(1.0).css(card))
        .child(footer(items, filter))
}

fn entry(ui: &mut Ui, items: Items) -> View<TextInput> {
    let draft = ui.signal(String::new());
    let add = move |ui: &mut Ui, title: &str| {
        if !title.trim().is_empty() {
            let item = Item { title: title.trim().into(), done: ui.signal(false) };
            items.write(ui).push(item);
            draft.write(ui).clear();
        }
    };
    text_input()
        .label("New item")
        .placeholder("What needs doing?")
        .value(draft)
        .on_submit(add)
        .autofocus()
}

fn item_row(items: Items, item: &Item) -> View<Panel> {
    let done = item.done;
    let struck = Style::new().strikethrough().color(ColorValue::var("--text-muted"));
    let delete = button("×")
        .class("ghost")
        .css("font-size: 18px; color: var(--text-muted)")
        .label(format!("Delete {}", item.title))
        .on_click(move |ui| remove(ui, items, |_, item| item.done == done));
    row()
        .css("align-items: center; gap: 8px; padding: 6px 8px 6px 14px")
        .css("border-bottom: 1px solid var(--border)")
        .child(checkbox(&item.title).value(done).grow(1.0).min_width(0).checked_style(struck))
        .child(delete)
        .on_mount(|ui, row| ui.reveal(row))
}

fn footer(items: Items, filter: Signal<Filter>) -> View<Panel> {
    let is_done = |ui: &Ui, item: &Item| item.done.get(ui);
    let left = move |ui: &Ui| items.read(ui).iter().filter(|item| !is_done(ui, item)).count();
    let filters = [(Filter::All, "All"), (Filter::Active, "Active"), (Filter::Done, "Done")];
    let clear = button("Clear done")
        .disabled(move |ui| left(ui) == items.read(ui).len())
        .on_click(move |ui| remove(ui, items, is_done));
    row()
        .css("align-items: center; gap: 12px")
        .child(text(move |ui| format!("{} left", left(ui))).grow(1.0))
        .child(radio_group(filters).class("segmented").label("Show").value(filter))
        .child(clear)
}

/// A signal that a handler made belongs to no widget, so it is disposed of with its item.
fn remove(ui: &mut Ui, items: Items, unwanted: impl Fn(&Ui, &Item) -> bool) {
    let (gone, kept): (Vec<_>, _) = items.get(ui).into_iter().partition(|item| unwanted(ui, item));
    items.set(ui, kept);
    gone.into_iter().for_each(|item| item.done.dispose(ui));
}
