//! The choices that restyle the whole gallery.

use cloisonne::prelude::*;

use super::{Gallery, icons, palette};

pub fn popover(ui: &mut Ui, gallery: Gallery) -> View<Popover> {
    let accent = ui.signal(palette::ACCENTS[0].0);
    let caption = row().class("captioned").child(icons::drawn(icons::THEME)).child("Appearance");
    let choices = move |_: &mut Ui| {
        let (light, dark) = (Some(ColorScheme::Light), Some(ColorScheme::Dark));
        let schemes = radio_group([(None, "System"), (light, "Light"), (dark, "Dark")]);
        (column().class("appearance"))
            .child(schemes.class("segmented").label("Colour scheme").value(gallery.scheme))
            .child(accents(accent))
            .child(separator())
            .child(switch("Renderer's counters").value(gallery.shows_counters))
    };
    cloisonne::controls::popover(ui.signal(false), caption, choices)
        .class("ghost")
        .label("Appearance")
}

fn accents(chosen: Signal<&'static str>) -> View<Panel> {
    let dots = palette::ACCENTS.map(|(name, color)| {
        (panel().class("accent").background(color).role(Role::Button))
            .label(format!("{name} accent"))
            .class_if("current", move |ui| chosen.get(ui) == name)
            .on_click(move |ui| {
                chosen.set(ui, name);
                ui.set_theme(ui.theme().clone().accent(color));
            })
    });
    row().class("accents").children(dots)
}
