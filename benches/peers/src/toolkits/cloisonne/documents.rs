//! The long documents, in plain containers that a stylesheet lays out.

use cloisonne::prelude::*;

use crate::scene::board::{self, Card, Kind};
use crate::scene::{paper, prose, table};

pub fn stylesheet() -> Stylesheet {
    let tokens = [
        ("surface", paper::SURFACE),
        ("border", paper::BORDER),
        ("muted", paper::MUTED),
        ("accent", paper::ACCENT),
        ("accent-soft", paper::ACCENT_SOFT),
        ("selection", paper::SELECTION),
        ("danger", paper::DANGER),
    ];
    let tokens =
        tokens.map(|(name, [r, g, b])| format!("--paper-{name}: rgb({r} {g} {b});")).concat();
    let [narrow, name, _, rest] = table::COLUMNS;
    let css = format!(
        ":root {{ {tokens} font-size: {font_size}px; line-height: {line_height} }}

        .board {{ flex-wrap: wrap; align-items: start; gap: {gap}px; padding: {margin}px }}
        .card {{ flex: 1 1 {least_width}px; max-width: 340px; flex-direction: column;
            gap: {spacing}px; padding: {padding}px; border-radius: {radius}px;
            border: 1px solid var(--paper-border); background: var(--paper-surface) }}
        .card:hover {{ border-color: var(--paper-accent) }}
        .card.raised {{ box-shadow: var(--shadow-small) }}
        .card.featured {{
            background: linear-gradient(135deg, var(--paper-accent-soft), var(--paper-surface)) }}
        .card.late {{ border-left: 3px solid var(--paper-danger) }}
        .card.marked {{ background: var(--paper-selection) }}
        .card > .head {{ gap: 8px; align-items: center; justify-content: space-between }}
        .card .title {{ font-weight: bold }}
        .card .small {{ font-size: {small}px; color: var(--paper-muted) }}
        .tags {{ flex-wrap: wrap; gap: 4px }}
        .tags > .tag {{ background: var(--paper-border); border-radius: 9px; padding: 2px 8px }}

        .record {{ border-top: 1px solid var(--paper-border); align-items: center }}
        .record:nth-child(odd) {{ background: var(--paper-surface) }}
        .record:hover {{ background: var(--hover) }}
        .record.selected {{ background: var(--paper-selection) }}
        .cell {{ padding: {cell_padding}px }}
        .cell.narrow {{ width: {narrow}% }}
        .cell.name {{ width: {name}% }}
        .cell.rest {{ width: {rest}% }}
        .link {{ color: var(--paper-accent) }}",
        font_size = paper::FONT_SIZE,
        small = paper::SMALL_FONT_SIZE,
        line_height = paper::LINE_HEIGHT,
        gap = board::GAP,
        margin = board::MARGIN,
        least_width = board::LEAST_WIDTH,
        spacing = board::SPACING,
        padding = board::PADDING,
        radius = board::RADIUS,
        cell_padding = table::PADDING,
    );
    let (sheet, errors) = Stylesheet::parse(&css);
    assert!(errors.is_empty(), "{errors:?}");
    sheet
}

pub fn board(cards: &[Card], frame: Signal<usize>) -> View<ScrollView> {
    let card = |(index, card): (usize, &Card)| {
        let kind = match card.kind {
            Kind::Plain => "plain",
            Kind::Raised => "raised",
            Kind::Featured => "featured",
            Kind::Late => "late",
        };
        let small = |text: &String| label(text).class("small");
        let head =
            row().class("head").child(label(&card.title).class("title")).child(small(&card.price));
        let tags =
            || row().class("tags").children(card.tags.iter().map(|tag| label(tag).class("tag")));
        let outer = panel()
            .class("card")
            .class(kind)
            .class_if("marked", move |ui| board::is_marked(index, frame.get(ui)));
        outer
            .child(head)
            .child(small(&card.note))
            .child((!card.tags.is_empty()).then(tags))
            .child(card.has_button.then(|| button("Open").on_click(|_| {})))
    };
    scroll_view(row().class("board").children(cards.iter().enumerate().map(card)))
}

/// The rows are keyed and their names are bound, as those of a table that can be edited are.
pub fn table(ui: &mut Ui, rows: &[table::Row], frame: usize) -> View<ScrollView> {
    let (records, selected) = (ui.list_signal([]), ui.signal(table::selected(frame)));
    for row in rows {
        records.push_with(ui, |ui| (row.id, ui.signal(row.name.clone())));
    }
    let record = move |_: &mut Ui, &(id, name): &(usize, Signal<String>)| {
        let select = move |ui: &mut Ui| selected.set(ui, id);
        let remove = move |ui: &mut Ui| records.retain(ui, |_, &(other, _)| other != id);
        let cell = |width: &'static str| panel().class("cell").class(width);
        row()
            .class("record")
            .class_if("selected", move |ui| selected.get(ui) == id)
            .child(cell("narrow").child(id.to_string()))
            .child(cell("name").child(text(move |ui| name.get(ui)).class("link").on_click(select)))
            .child(cell("narrow").child(label("x").class("link").on_click(remove)))
            .child(cell("rest"))
    };
    scroll_view(column().keyed_list(records, record))
}

pub fn prose(paragraphs: &[String]) -> View<ScrollView> {
    scroll_view(column().padding(prose::MARGINS).gap(prose::GAP).children(paragraphs))
}
