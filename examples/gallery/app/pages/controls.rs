use super::*;

pub const SAMPLES: &[Sample] =
    samples!("controls.rs": buttons, toggles, choices, numbers_and_progress, drawings, colours);

/// A class chooses the variant. Tab reaches each button, and Space or Enter presses it.
fn buttons(ui: &mut Ui) -> View<Panel> {
    let count = ui.signal(0);
    let counter = button(text(move |ui| format!("Pressed {}", count.get(ui))));
    row().wrap().gap(8).max_width(260).children([
        counter.class("primary").on_click(move |ui| *count.write(ui) += 1),
        button("Default"),
        button("Ghost").class("ghost"),
        button("Reset").class("danger").on_click(move |ui| count.set(ui, 0)),
        button("Disabled").disabled(|_| true),
    ])
}

/// Disabling a panel disables all that it holds.
fn toggles(ui: &mut Ui) -> View<Panel> {
    let (notify, sound) = (ui.signal(true), ui.signal(true));
    let details = column()
        .css("gap: 8px; padding-left: 44px")
        .child(checkbox("Play a sound").value(sound))
        .child(checkbox("Show a preview"))
        .disabled(move |ui| !notify.get(ui));
    column().gap(12).child(switch("Notifications").value(notify)).child(details)
}

/// Four controls, bound to one signal.
fn choices(ui: &mut Ui) -> View<Panel> {
    let metal = ui.signal(0);
    let metals = [(0, "Gold"), (1, "Silver"), (2, "Copper")];
    column()
        .width(400)
        .gap(12)
        .child(tabs(metals).value(metal))
        .child(radio_group(metals).label("Metal").value(metal))
        .child(radio_group(metals).label("Metal").value(metal).class("segmented"))
        .child(select(metals).label("Metal").value(metal))
}

/// Hold Shift to drag the slider finely.
fn numbers_and_progress(ui: &mut Ui) -> View<Panel> {
    let heat = ui.signal(620.0);
    let done = move |ui: &Ui| heat.get(ui) / 900.0;
    let field = number_input().range(0.0..=900.0).step(10.0);
    let reading = row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(field.label("Kiln").value(heat))
        .child(progress_ring(done).label("Heat"))
        .child(progress_ring(|_| None).label("Firing"));
    column()
        .width(400)
        .gap(12)
        .child(slider(0.0..=900.0).step(10.0).label("Kiln").value(heat))
        .child(progress_bar(done).label("Heat"))
        .child(reading)
}

/// A canvas paints any kurbo shape. An SVG icon takes the colour of the text.
fn drawings(_: &mut Ui) -> View<Panel> {
    use cloisonne::kurbo::{Affine, Ellipse, Stroke};
    let flower = canvas(|cx| {
        for (turn, color) in (0..8).zip([COBALT, LAGOON].into_iter().cycle()) {
            let place = Affine::rotate(f64::from(turn) * 45_f64.to_radians());
            let petal = place * Ellipse::new((34.0, 0.0), (24.0, 11.0), 0.0);
            let petal = petal + cx.content_box().center().to_vec2();
            cx.fill(&petal, color);
            cx.stroke(&petal, &Stroke::new(2.0), GOLD);
        }
    });
    let svg = r#"<svg viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.4">
        <path d="M7 4h10l4.5 5.5L12 21 2.5 9.5zM2.5 9.5h19M10 4 8 9.5 12 21l4-11.5L14 4"
            stroke-linejoin="round"/></svg>"#;
    let gem = icon(svg).label("A gem").height(88).color(ROSE);
    row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(flower.label("A flower").size(124, 124))
        .child(gem)
}

/// The studio's picker and gradient editor are ordinary controls.
fn colours(ui: &mut Ui) -> View<Panel> {
    let color = ui.signal(CORAL);
    let ink = move |ui: &Ui| Style::new().color(color.get(ui));
    column()
        .width(400)
        .gap(12)
        .child(color_picker().label("Ink").value(color))
        .child(label("Enamel").font_size(24).font_weight(700).bind_style(ink))
}
