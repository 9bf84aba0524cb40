//! The controls of filters, opacity and the mask.

use std::ops::RangeInclusive;

use cloisonne::prelude::*;

use super::super::dials::dial;
use super::values::{self, length, list, with};
use super::{Design, choice, fill_tab, section};

/// A filter's function, with its unit and the amount that changes nothing.
#[derive(Clone, Copy)]
struct Function {
    name: &'static str,
    unit: &'static str,
    neutral: f64,
}

const fn function(name: &'static str, unit: &'static str, neutral: f64) -> Function {
    Function { name, unit, neutral }
}

type Row = (&'static str, Function, RangeInclusive<f64>);

const FILTERS: [Row; 8] = [
    ("Blur", function("blur", "px", 0.0), 0.0..=40.0),
    ("Brightness", function("brightness", "", 1.0), 0.0..=2.0),
    ("Contrast", function("contrast", "", 1.0), 0.0..=2.0),
    ("Saturation", function("saturate", "", 1.0), 0.0..=3.0),
    ("Hue", function("hue-rotate", "deg", 0.0), -180.0..=180.0),
    ("Grey", function("grayscale", "", 0.0), 0.0..=1.0),
    ("Sepia", function("sepia", "", 0.0), 0.0..=1.0),
    ("Invert", function("invert", "", 0.0), 0.0..=1.0),
];

const BACKDROP_FILTERS: [Row; 2] = [
    ("Frost", function("blur", "px", 0.0), 0.0..=40.0),
    ("Vividness", function("saturate", "", 1.0), 0.0..=3.0),
];

const MASKS: [(&str, &str); 5] = [
    ("", "None"),
    ("linear-gradient(#000 30%, #0000)", "Fade"),
    ("radial-gradient(closest-side, #000 50%, #0000)", "Spot"),
    ("repeating-linear-gradient(45deg, #000 0 14px, #0000 14px 20px)", "Stripes"),
    ("radial-gradient(circle, #000 45%, #0000 50%) center / 14px 14px", "Dots"),
];

pub fn tab(design: Design) -> View<Panel> {
    let opacity = dial(
        "Opacity",
        0.0..=1.0,
        move |ui| design.style(ui).css_value("opacity").map_or(1.0, |amount| length(&amount, 1.0)),
        move |ui, to| {
            design.edit(ui, |style| {
                if to < 1.0 { style.opacity(to as f32) } else { style.without("opacity") }
            })
        },
    );
    (column().class("sections"))
        .child(
            section("Filters")
                .children(FILTERS.map(|row| filter(design, "filter", row)))
                .child(opacity),
        )
        .child(
            section("Behind the panel")
                .children(BACKDROP_FILTERS.map(|row| filter(design, "backdrop-filter", row))),
        )
        .child(mask(design))
}

/// It changes one function of a chain, and leaves the others in their order.
fn filter(design: Design, property: &'static str, (name, function, range): Row) -> View<Panel> {
    let amount_in = move |call: &String| {
        Some(length(call.strip_prefix(function.name)?.strip_prefix('(')?.strip_suffix(')')?, 1.0))
    };
    let chain = move |ui: &Ui| list(design.style(ui), property, ' ');
    let read = move |ui: &Ui| chain(ui).iter().find_map(amount_in).unwrap_or(function.neutral);
    dial(name, range, read, move |ui, to| {
        let mut chain = chain(ui);
        let old = chain.iter().position(|call| amount_in(call).is_some());
        let new =
            (to != function.neutral).then(|| format!("{}({to}{})", function.name, function.unit));
        chain.splice(old.map_or(chain.len()..chain.len(), |at| at..at + 1), new);
        design.edit(ui, |style| with(style, property, &chain.join(" ")));
    })
}

fn mask(design: Design) -> View<Panel> {
    let image = |style: &Style| list(style, "mask-image", ',');
    let chosen = move |ui: &Ui| {
        MASKS.iter().position(|(mask, _)| {
            image(&with(Style::new(), "mask", mask)) == image(design.style(ui))
        })
    };
    let options = MASKS
        .iter()
        .enumerate()
        .map(|(index, mask)| (Some(index), mask.1))
        .chain([(None, "Your own")]);
    let menu = choice("Shape", options, chosen, move |ui, index| {
        design.step(ui, |style| {
            with(
                style,
                "mask",
                index.map_or("linear-gradient(90deg, #000, #0000)", |at| MASKS[at].0),
            )
        })
    });
    let top = move |ui: &Ui| values::gradient(image(design.style(ui)).first()?);
    section("Mask").child(menu).child_if(
        move |ui| top(ui).is_some(),
        move |_| {
            fill_tab::editor("Mask", top, move |ui, new| {
                let mut images = image(design.style(ui));
                images.splice(..images.len().min(1), [new.to_string()]);
                design.edit(ui, |style| with(style, "mask-image", &images.join(", ")));
            })
        },
    )
}
