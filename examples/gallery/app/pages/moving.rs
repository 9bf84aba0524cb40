use super::*;

pub const SAMPLES: &[Sample] =
    samples!("moving.rs": drag_and_drop, rows_by_key, a_tree, changing_tabs);

/// Drag a colour to the tile, or press Ctrl+M on it and use the arrows. Gold is refused.
fn drag_and_drop(ui: &mut Ui) -> View<Panel> {
    let color = ui.signal(COBALT);
    let dot = |color| panel().size(36, 36).radius(18).background(color);
    let pots = [("Plum", PLUM), ("Cobalt", COBALT), ("Gold", GOLD)].map(|(name, own)| {
        dot(own).label(name).draggable(move |_| Drag::new(own).preview(dot(own)))
    });
    let fill = DropTarget::new(move |ui, &new: &Color, _| color.set(ui, new));
    let tile = (panel().size(128, 128).radius(20).label("Tile"))
        .bind_style(move |ui| Style::new().background(color.get(ui)))
        .when_state(State::DropTarget, Style::new().scale(1.1))
        .drop_target(fill.accepts(|_, &new, _| new != GOLD));
    row().wrap().gap(24).align_items(Align::Center).children(pots).child(tile)
}

/// Drag rows and headings, edit a name with F2, and copy. The first column stays in view.
fn rows_by_key(ui: &mut Ui) -> View<Table> {
    let names = ["Amber", "Celadon", "Cobalt", "Coral", "Ochre"];
    let names = Vec::from_iter(names.map(|name| ui.signal(name.to_owned())));
    let names = ui.signal(names);
    let rows = KeyedRows::new(ui, move |ui| names.get(ui));
    let rename = |ui: &mut Ui, key: &Signal<String>, new: &str| key.set(ui, new.into());
    rows.table([
        rows.editable_column("Name", |ui, key| key.get(ui), rename),
        rows.text_column("Capitals", |ui, key| key.read(ui).to_uppercase()),
        rows.column("Washed", |_, _| checkbox("Yes")),
    ])
    .selection_mode(SelectionMode::Multiple)
    .frozen_columns(1)
    .column_order(ui.signal(Vec::new()))
    .on_reorder(move |ui, moved| _ = moved.apply(names.write(ui)))
    .label("Enamels")
    .size(420, 210)
}

/// Only open branches are asked for their children. Type to find, F2 to rename, and drag.
fn a_tree(ui: &mut Ui) -> View<Tree<usize>> {
    let names = ["Vases", "Boxes", "Peacock", "Lotus", "Crane", "Moon"];
    let names = ui.signal(names.map(String::from));
    let parents = ui.signal([None, None, Some(0), Some(0), Some(1), None]);
    let nodes = TreeNodes::new(ui, move |ui, parent: Option<&usize>| {
        Vec::from_iter((0..6).filter(|&node| parents.read(ui)[node].as_ref() == parent))
    });
    nodes.set_open(ui, 0, true);
    tree_view(nodes, move |ui, &node| names.read(ui)[node].clone(), |_, &node| node < 2)
        .select_several()
        .on_rename(move |ui, &node, name| names.write(ui)[node] = name.into())
        .on_move(move |ui, to| to.keys.iter().for_each(|&n| parents.write(ui)[n] = to.parent))
        .label("Pieces")
        .size(320, 200)
}

/// Tabs that close, move and overflow.
fn changing_tabs(ui: &mut Ui) -> View<TabBar<u32>> {
    let keys = ui.signal(Vec::from_iter(1..9));
    let without = move |ui: &mut Ui, key: &u32| keys.write(ui).retain(|own| own != key);
    tab_bar(ui.signal(Some(1)), move |ui| keys.get(ui), |_, n| format!("Tile {n}"))
        .on_close(without)
        .on_move(move |ui, key, index| {
            without(ui, key);
            keys.write(ui).insert(index, *key);
        })
        .width(420)
}
