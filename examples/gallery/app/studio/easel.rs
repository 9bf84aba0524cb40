//! The panel on its backdrop, with the presets and its size around it.

use cloisonne::FilesDropped;
use cloisonne::prelude::*;

use super::super::status::with_fault;
use super::presets::{self, Backdrop, Preset};
use super::{Design, handles};

pub fn easel(ui: &mut Ui, design: Design, history: View<Panel>) -> View<Panel> {
    // The whole style is replaced, so that what has been taken out of it no longer applies.
    let piece = panel().id("piece").role(Role::Image).label("Your panel").bind(
        |_, cx, style| {
            let id = cx.id();
            cx.ui().set_style(id, style);
        },
        move |ui| design.style(ui).clone(),
    );
    let fault = ui.signal(None::<String>);
    let backdrop = move |ui: &Ui| match design.backdrop.get(ui) {
        Backdrop::Dots => Style::new()
            .css("background: radial-gradient(var(--border) 1px, #0000 1.5px) center / 20px 20px"),
        Backdrop::Picture(picture) => Style::new().background(picture),
    };
    let take_picture = move |ui: &mut Ui, dropped: &FilesDropped| {
        let Some(opened) = dropped.paths.first().map(Image::open) else { return };
        fault.set(ui, opened.as_ref().err().map(ToString::to_string));
        opened.into_iter().for_each(|picture| design.backdrop.set(ui, Backdrop::Picture(picture)));
    };
    let floor = (panel().id("backdrop").bind_style(backdrop).on(take_picture))
        .child(handles::around(design, piece));
    let pictured = (switch("Picture")
        .tooltip("On a desktop, drop a PNG or JPEG of your own behind the panel"))
    .bind(Control::set_value, move |ui| design.backdrop.get(ui) != Backdrop::Dots)
    .on_change(move |ui, &is_on| {
        design.backdrop.set(ui, if is_on { Backdrop::dunes() } else { Backdrop::Dots })
    });
    let bar = (row().class("easel-bar").child(history))
        .child(row().class("presets").children(presets::ALL.map(|preset| swatch(design, preset))))
        .child(row().class("size").child(side(design, 0)).child("×").child(side(design, 1)))
        .child(pictured);
    with_fault(column().class("easel").child(bar).child(floor), fault)
}

fn swatch(design: Design, preset: Preset) -> View<Panel> {
    let (colors, images): (Vec<_>, _) = preset
        .style()
        .background_paints()
        .into_iter()
        .partition(|paint| matches!(paint, Paint::Color(_)));
    (panel().class("preset").background_image([images, colors].concat()))
        .role(Role::Button)
        .label(preset.name)
        .tooltip(preset.name)
        .on_click(move |ui| {
            let [width, height] = design.size(ui);
            design.step(ui, |_| Style::new().size(width, height).styled(&preset.style()));
            design.layer.set(ui, 0);
            if preset.needs_picture() && design.backdrop.get(ui) == Backdrop::Dots {
                design.backdrop.set(ui, Backdrop::dunes());
            }
        })
}

fn side(design: Design, axis: usize) -> View<NumberInput> {
    (number_input().range(handles::SIDES).label(["Panel width", "Panel height"][axis]))
        .bind(Control::set_value, move |ui| design.size(ui)[axis])
        .on_change(move |ui, &length| {
            design.edit(
                ui,
                |style| if axis == 0 { style.width(length) } else { style.height(length) },
            )
        })
}
