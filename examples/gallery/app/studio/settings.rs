//! The studio's controls, a tab for each part of a panel.

use cloisonne::prelude::*;
use cloisonne::{Control, Panel};

use super::super::dials::{named, well};
use super::design::{Design, ShadowDials, Wire};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Tab {
    Fill,
    Edge,
    Shadows,
}

pub fn settings(ui: &mut Ui, design: Design) -> View<Panel> {
    let tab = ui.signal(Tab::Fill);
    let names = [(Tab::Fill, "Fill"), (Tab::Edge, "Edge"), (Tab::Shadows, "Shadows")];
    let page = tab_panel(tab, move |_, tab| match tab {
        Tab::Fill => gradient_editor().label("Fill").value(design.fill).grow(1.0).any(),
        Tab::Edge => column().gap(24).child(corners(design)).child(border(design)).any(),
        Tab::Shadows => (column().gap(24))
            .child(shadow("Outer", design.outer))
            .child(shadow("Inner", design.inner))
            .any(),
    });
    column().class("settings").child(tabs(names).value(tab)).child(page.label("Settings"))
}

fn section(title: impl Into<AnyView>) -> View<Panel> {
    column().class("section").child(title)
}

fn choice<T: Copy + PartialEq + 'static>(
    name: &str,
    value: Signal<T>,
    options: [(T, &str); 3],
) -> View<RadioGroup<T>> {
    radio_group(options).class("segmented").label(name).value(value)
}

fn corners(design: Design) -> View<Panel> {
    use CornerShape::{Bevel, Round, Squircle};
    let shapes = [(Round, "Round"), (Squircle, "Squircle"), (Bevel, "Bevel")];
    let largest = move |ui: &Ui| design.radii.iter().fold(0.0, |most, r| r.0.get(ui).max(most));
    let all = (slider(0.0..=100.0).step(1.0).label("All corners"))
        .bind(Control::set_value, largest)
        .on_change(move |ui, &radius| design.radii.iter().for_each(|dial| dial.0.set(ui, radius)));
    let reading = text(move |ui| largest(ui).to_string()).class("reading");
    let names = ["Top left", "Top right", "Bottom right", "Bottom left"];
    section(label("Corners").class("section-title"))
        .child(choice("Corner shape", design.corner_shape, shapes))
        .child(named("All").child(all).child(reading))
        .children(design.radii.iter().zip(names).map(|(dial, name)| dial.row(name, 0.0..=100.0)))
}

fn border(design: Design) -> View<Panel> {
    use BorderStyle::{Dashed, Dotted, Solid};
    let styles = [(Solid, "Solid"), (Dashed, "Dashed"), (Dotted, "Dotted")];
    let wires = [(Wire::Gold, "Gold"), (Wire::Silver, "Silver"), (Wire::Color, "Colour")];
    section(label("Border").class("section-title"))
        .child(choice("Border style", design.border_style, styles))
        .child(choice("Border paint", design.wire, wires))
        .child(design.border_width.row("Width", 0.0..=24.0))
        .child_if(
            move |ui| design.wire.get(ui) == Wire::Color,
            move |_| named("Colour").child(well("Border colour", design.border_color)),
        )
}

fn shadow(name: &str, shadow: ShadowDials) -> View<Panel> {
    let [x, y, blur, spread] = shadow.lengths;
    let dials = (column().class("section").role(Role::Group).label(name))
        .disabled(move |ui| !shadow.on.get(ui))
        .child(x.row("Across", -60.0..=60.0))
        .child(y.row("Down", -60.0..=60.0))
        .child(blur.row("Blur", 0.0..=120.0))
        .child(spread.row("Spread", -40.0..=40.0))
        .child(named("Colour").child(well(&format!("{name} shadow colour"), shadow.color)));
    section(switch(format!("{name} shadow")).value(shadow.on).class("section-title")).child(dials)
}
