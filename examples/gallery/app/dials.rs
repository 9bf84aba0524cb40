//! Rows of named sliders, numbers and colour wells.

use std::ops::RangeInclusive;

use cloisonne::prelude::*;
use cloisonne::{Event, Popup};

/// The start of a row of settings.
pub fn named(name: &str) -> View<Panel> {
    row().class("dial").child(label(name).class("dial-name"))
}

/// A name, a slider and a field for one number.
pub fn dial(
    name: &str,
    range: RangeInclusive<f64>,
    read: impl Fn(&Ui) -> f64 + Copy + 'static,
    write: impl Fn(&mut Ui, f64) + Copy + 'static,
) -> View<Panel> {
    dial_after(named(name), name, range, read, write)
}

/// A short range moves in hundredths, and a long one in ones.
pub fn dial_after(
    start: View<Panel>,
    name: &str,
    range: RangeInclusive<f64>,
    read: impl Fn(&Ui) -> f64 + Copy + 'static,
    write: impl Fn(&mut Ui, f64) + Copy + 'static,
) -> View<Panel> {
    let step = if range.end() - range.start() <= 4.0 { 0.01 } else { 1.0 };
    let (read, write) = (
        move |ui: &Ui| (read(ui) * 100.0).round() / 100.0,
        move |ui: &mut Ui, &to: &f64| write(ui, to),
    );
    // A field takes any length that CSS may have brought, and not only those of its slider.
    let least = if *range.start() < 0.0 { -9999.0 } else { *range.start() };
    let typed = if step < 1.0 { range.clone() } else { least..=9999.0 };
    let field = number_input().range(typed).step(step).label(name);
    (start.child(
        slider(range).step(step).label(name).bind(Control::set_value, read).on_change(write),
    ))
    .child(field.bind(Control::set_value, read).on_change(write))
}

/// A swatch that opens a colour picker.
pub fn well(
    name: &str,
    read: impl Fn(&Ui) -> Color + Copy + 'static,
    write: impl Fn(&mut Ui, Color) + Copy + 'static,
) -> View<Panel> {
    (panel().class("well").role(Role::ColorWell).label(name).clickable())
        .bind_style(move |ui| Style::new().background_color(read(ui)))
        .on_event(move |cx, event| {
            if let (Event::Click, id) = (event, cx.id()) {
                let picker = (color_picker().label("Colour").class("popover"))
                    .bind(Control::set_value, read)
                    .on_change(move |ui, &color| write(ui, color));
                let place = Popup::beside(id, Side::Bottom).gap(6.0);
                cx.ui().open_popup(id, place, picker.focusable().autofocus());
            }
        })
}
