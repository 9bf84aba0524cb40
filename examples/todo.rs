//! A list of things to do: a list signal whose items own their state, context, and two-way bindings.

use cloisonne::prelude::*;

/// Signals compare by identity, so an item is its own key even if two have the same title.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Item {
    title: Signal<String>,
    done: Signal<bool>,
}

type Items = ListSignal<Item>;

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
    let (items, filter): (Items, _) = (ui.list_signal([]), ui.signal(Filter::All));
    let shows = move |ui: &Ui, item: Item| filter.get(ui).admits(item.done.get(ui));
    let list = column()
        .keyed_list(items, move |_, &item| {
            column().child_if(move |ui| shows(ui, item), move |ui| item_row(ui, item))
        })
        .child_if(
            move |ui| !items.read(ui).iter().any(|&item| shows(ui, item)),
            |_| label("Nothing here").css("margin: 32px auto; color: var(--text-muted)"),
        );
    let card = "border: 1px solid var(--border); border-radius: 10px; background: var(--surface)";
    column()
        .css("width: 100%; max-width: 640px; margin: 0 auto; padding: 24px; gap: 16px")
        .child(label("Todo").role(Role::Heading).font_size(28).font_weight(700))
        .child(entry(ui, items))
        .child(ui.provide(items, |_| scroll_view(list).grow(1.0).css(card)))
        .child(footer(items, filter))
}

fn entry(ui: &mut Ui, items: Items) -> View<TextInput> {
    let draft = ui.signal(String::new());
    let add = move |ui: &mut Ui, title: &str| {
        let title = title.trim().to_owned();
        if !title.is_empty() {
            // These signals end when their item leaves the list.
            items.push_with(ui, |ui| Item { title: ui.signal(title), done: ui.signal(false) });
            draft.write(ui).clear();
        }
    };
    let field = text_input().label("New item").placeholder("What needs doing?");
    field.value(draft).on_submit(add).autofocus()
}

fn item_row(ui: &Ui, item: Item) -> View<Panel> {
    let title = item.title.read(ui);
    let struck = Style::new().strikethrough().color(ColorValue::var("--text-muted"));
    let delete = button("×")
        .class("ghost")
        .css("font-size: 18px; color: var(--text-muted)")
        .label(format!("Delete {title}"))
        .on_click(move |ui| ui.context::<Items>().retain(ui, |_, &other| other != item));
    row()
        .css("align-items: center; gap: 8px; padding: 6px 8px 6px 14px")
        .css("border-bottom: 1px solid var(--border)")
        .child(checkbox(title).value(item.done).grow(1.0).min_width(0).checked_style(struck))
        .child(delete)
        .on_mount(|ui, row| ui.reveal(row))
}

fn footer(items: Items, filter: Signal<Filter>) -> View<Panel> {
    let is_left = |ui: &Ui, item: &Item| !item.done.get(ui);
    let left = move |ui: &Ui| items.read(ui).iter().filter(|item| is_left(ui, item)).count();
    let filters = [(Filter::All, "All"), (Filter::Active, "Active"), (Filter::Done, "Done")];
    let clear = button("Clear done")
        .disabled(move |ui| left(ui) == items.read(ui).len())
        .on_click(move |ui| items.retain(ui, is_left));
    row()
        .css("align-items: center; gap: 12px")
        .child(text(move |ui| format!("{} left", left(ui))).grow(1.0))
        .child(radio_group(filters).class("segmented").label("Show").value(filter))
        .child(clear)
}
