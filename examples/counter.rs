//! A number and a button. Tab reaches the button, and Space presses it.

use cloisonne::prelude::*;

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Counter").size(320.0, 160.0), |ui| {
        let count = ui.signal(0);
        row()
            .css("gap: 16px; align-items: center; justify-content: center")
            .child(text(move |ui| count.get(ui).to_string()).font_size(32))
            .child(button("Count").on_click(move |ui| *count.write(ui) += 1))
    })
}
