//! Two fields, each of which follows the other.

use cloisonne::prelude::*;

use super::{captioned, card};

pub fn temperature(ui: &mut Ui) -> View<Panel> {
    let (celsius, fahrenheit) = (ui.signal(String::new()), ui.signal(String::new()));
    card()
        .child(captioned("Celsius", field(celsius, fahrenheit, |c| c * 1.8 + 32.0)))
        .child(captioned("Fahrenheit", field(fahrenheit, celsius, |f| (f - 32.0) / 1.8)))
}

/// Only the user's changes reach `on_change`, so the two fields do not feed each other.
fn field(own: Signal<String>, other: Signal<String>, convert: fn(f64) -> f64) -> View<TextInput> {
    text_input()
        .value(own)
        .invalid(move |ui| !own.read(ui).is_empty() && degrees(own.read(ui)).is_none())
        .on_change(move |ui, typed| {
            if let Some(degrees) = degrees(typed) {
                // Adding zero turns -0 into 0.
                other.set(ui, ((convert(degrees) * 100.0).round() / 100.0 + 0.0).to_string());
            }
        })
}

fn degrees(typed: &str) -> Option<f64> {
    typed.trim().parse().ok().filter(|degrees: &f64| degrees.is_finite())
}
