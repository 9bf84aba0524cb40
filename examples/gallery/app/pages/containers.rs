use super::*;

pub const SAMPLES: &[Sample] =
    samples!("containers.rs": a_million_rows, virtual_list_of_messages, split_and_scroll);

/// Only the rows in view exist. Select with Shift, and sort by a heading: the selection follows its rows.
fn a_million_rows(ui: &mut Ui) -> View<Table> {
    let (sort, hue) = (ui.signal(None::<Sort>), |tile: u32| tile * 47 % 360);
    let rows = KeyedRows::new(ui, move |ui| {
        let mut tiles = Vec::from_iter(1..=1_000_000);
        if sort.get(ui).is_some_and(|sort| sort.column == 1) {
            tiles.sort_by_key(|&tile| hue(tile));
        }
        if sort.get(ui).is_some_and(|sort| sort.order == SortOrder::Descending) {
            tiles.reverse();
        }
        tiles
    });
    rows.table([
        rows.text_column("Tile", |_, tile| tile.to_string()).sortable().grow(1.0),
        rows.text_column("Hue", move |_, &tile| format!("{}°", hue(tile))).sortable(),
    ])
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
