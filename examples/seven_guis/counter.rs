//! A number and a button.

use cloisonne::prelude::*;

pub fn counter(ui: &mut Ui) -> View<Panel> {
    let count = ui.signal(0);
    super::card()
        .align_items(Align::Center)
        .child(text(move |ui| count.get(ui).to_string()).font_size(48).font_weight(700))
        .child(button("Count").class("primary").on_click(move |ui| *count.write(ui) += 1))
}
