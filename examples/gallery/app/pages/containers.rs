use super::*;

pub const SAMPLES: &[Sample] =
    samples!("containers.rs": a_million_rows, virtual_list_of_messages, split_and_scroll);

/// Only the rows in view exist. Sort by a heading, drag its edge, and select with Shift.
fn a_million_rows(ui: &mut Ui) -> View<Table> {
    const ROWS: usize = 1_000_000;
    let sort = ui.signal(None::<Sort>);
    let tile = move |ui: &Ui, row| match sort.get(ui).map(|sort| sort.order) {
        Some(SortOrder::Descending) => ROWS - row,
        _ => row + 1,
    };
    let hue = move |ui: &Ui, row| format!("{}°", tile(ui, row) * 47 % 360);
    let number = TableColumn::text("Tile", move |ui, row| tile(ui, row).to_string());
    let columns = [number.sortable().grow(1.0), TableColumn::text("Hue", hue)];
    table(|_| 0..ROWS, columns)
        .selection_mode(SelectionMode::Multiple)
        .sorted_by(sort)
        .label("Tiles")
        .size(420, 260)
}

/// Rows may differ in height. This list stays at its end as rows arrive.
fn virtual_list_of_messages(ui: &mut Ui) -> View<Panel> {
    let count = ui.signal(10_000);
    let message = |_: &mut Ui, row: usize| {
        let words = format!("Firing {row}.{}", " Still glowing.".repeat(row % 5));
        let bubble = label(words).padding([6, 10]).margin([3, 0]).radius(10);
        bubble.background(ColorValue::var("--accent-soft"))
    };
    let list = virtual_list(move |ui| 0..count.get(ui), message);
    column()
        .width(400)
        .gap(12)
        .child(list.anchor_to_bottom().label("Messages").height(180))
        .child(button("Add a message").on_click(move |ui| *count.write(ui) += 1))
}

/// Drag the divider, or focus it and press the arrows. The wheel passes on to the page at the end.
fn split_and_scroll(_: &mut Ui) -> View<Splitter> {
    let steps = (1..=30).map(|step| label(format!("Coat {step}")));
    let left = scroll_view(column().gap(6).padding(12).children(steps));
    let right = panel().background(Gradient::css_linear(135.0, [LAGOON, COBALT]));
    splitter(Axis::Horizontal, left.label("Coats").grow(1.0), right.grow(1.0))
        .divider_label("Coats")
        .css("width: 420px; height: 200px; border-radius: 10px; overflow: hidden")
        .css("border: 1px solid var(--border); background: var(--surface)")
}
