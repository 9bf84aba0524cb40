//! An enameller's notebook on a masonry wall. Activating a note moves it to the front.
//!
//! Run it with `cargo run -p masonry`.

use cloisonne::prelude::*;
use masonry::{Tile, tile, wall};

/// A title, a note, the height of a swatch or 0 for none, and the swatch's colours.
#[rustfmt::skip]
const NOTES: [(&str, &str, u16, &str); 12] = [
    ("Cobalt", "Three thin coats over silver foil.", 150, "#1e3a8a, #38bdf8"),
    ("Wash the grains", "Rinse until the water runs clear, or the colour will cloud.", 0, ""),
    ("Persimmon", "Reds burn out, so they go in for the last firing.", 90, "#be123c, #fb923c"),
    ("Celadon", "Soft and even on copper.", 200, "#065f46, #a7f3d0"),
    ("Bending wire", "Anneal it first. A curve lets a piece stand, where a straight one falls.", 0, ""),
    ("Wisteria", "Opalescent if it cools slowly.", 120, "#5b21b6, #f0abfc"),
    ("Kiln", "790 °C for two minutes.", 0, ""),
    ("Honey", "Warm over gold, and a little green over silver.", 170, "#b45309, #fde68a"),
    ("Counter enamel", "Coat the back as thickly as the front, so that the piece stays flat.", 0, ""),
    ("Low tide", "Shade it wet, grain by grain.", 80, "#0f766e, #67e8f9, #fef9c3"),
    ("Polishing", "Grind under running water until every wire shines, then fire once more.", 0, ""),
    ("Dusk", "For the rim of the moon dish.", 110, "#1e1b4b, #db2777, #fdba74"),
];

fn card(note: usize) -> View<Tile> {
    let (title, body, height, colours) = NOTES[note];
    let swatch = (height > 0).then(|| {
        panel().height(f64::from(height)).css(&format!(
            "border-radius: var(--radius); background: linear-gradient(150deg, {colours})"
        ))
    });
    tile()
        .label(title)
        .description(body)
        .child(swatch)
        .child(label(title).font_weight(700))
        .child(label(body).css("color: var(--text-muted)"))
}

fn notebook(ui: &mut Ui) -> AnyView {
    let (order, width) = (ui.signal(Vec::from_iter(0..NOTES.len())), ui.signal(180.0));
    let header = row()
        .css("align-items: center; gap: var(--space-3); padding: var(--space-4) var(--space-5)")
        .child(label("Enameller's notebook").grow(1.0).css("font-size: var(--font-size-title)"))
        .child("Column width")
        .child(slider(120.0..=360.0).step(10.0).label("Column width").width(140).value(width));
    let notes = wall()
        .label("Notes")
        .css("flex: 1; overflow-y: auto; padding: var(--space-2) var(--space-5) var(--space-5)")
        .bind_style(move |ui| Style::parse(&format!("--column-width: {}px", width.get(ui))).0)
        .keyed(move |ui| order.get(ui), |_, &note| card(note))
        .on(move |ui, &Activated(index)| {
            order.write(ui)[..=index].rotate_right(1);
            if let Some(moved) = ui.focused(ui.main_window()) {
                ui.reveal(moved);
            }
        });
    column().grow(1.0).child(header).child(notes).any()
}

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run("Masonry", notebook)
}
