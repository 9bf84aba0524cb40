//! A clock that runs up to a duration, which the user can change meanwhile.

use std::time::Duration;

use cloisonne::prelude::*;

use super::{captioned, card};

const TICK: Duration = Duration::from_millis(50);

pub fn timer(ui: &mut Ui) -> View<Panel> {
    let (elapsed, duration) = (ui.signal(0.0), ui.signal(15.0));
    let running = ui.memo(move |ui| elapsed.get(ui) < duration.get(ui));
    // A timer that a watch starts ends when the watch runs again, so a full gauge costs nothing.
    ui.watch(
        move |ui| running.get(ui),
        move |ui, running| {
            if running {
                let mut last = ui.now();
                ui.every(TICK, move |ui| {
                    let passed = ui.now() - std::mem::replace(&mut last, ui.now());
                    elapsed.set(
                        ui,
                        f64::min(elapsed.get(ui) + passed.as_secs_f64(), duration.get(ui)),
                    );
                });
            }
        },
    );
    let done =
        move |ui: &Ui| if running.get(ui) { elapsed.get(ui) / duration.get(ui) } else { 1.0 };
    let reading = move |ui: &Ui| format!("{:.1} s of {:.1} s", elapsed.get(ui), duration.get(ui));
    card()
        .child(text(reading).font_size(24).font_weight(700))
        .child(captioned("Elapsed", progress_bar(done)))
        .child(captioned("Duration", slider(0.0..=30.0).step(0.5).value(duration)))
        .child(button("Reset").on_click(move |ui| elapsed.set(ui, 0.0)))
}
