//! The controls of corners and the border.

use cloisonne::prelude::*;

use super::super::dials::{dial, named, well};
use super::super::palette::*;
use super::values::{self, length, split, with};
use super::{Design, choice, fill_tab, keywords, section};

const CORNERS: [(Corner, &str, &str); 4] = [
    (Corner::TopLeft, "Top left", "border-top-left-radius"),
    (Corner::TopRight, "Top right", "border-top-right-radius"),
    (Corner::BottomRight, "Low right", "border-bottom-right-radius"),
    (Corner::BottomLeft, "Low left", "border-bottom-left-radius"),
];

pub fn radius(design: Design, ui: &Ui, corner: Corner) -> f64 {
    let [width, height] = design.size(ui);
    length(&design.value(ui, CORNERS[corner as usize].2), width.min(height))
}

/// A capsule takes the place of radii, so it gives way to them.
pub fn rounded(style: Style, radius: f64) -> Style {
    style.without("capsule").radius(radius)
}

/// A border with no colour has that of the text around it, which differs from place to place.
fn painted(style: Style) -> Style {
    let has_paint = ["border-top-color", "border-paint"].map(|own| style.css_value(own).is_some());
    if has_paint.contains(&true) { style } else { with(style, "border-color", "#ffcf5c") }
}

fn lined(style: Style, line: &str) -> Style {
    with(painted(style), "border-style", line)
}

/// Its radius and its width.
pub fn capsule(style: &Style) -> Option<[f64; 2]> {
    let numbers = Vec::from_iter(
        split(&style.css_value("capsule")?, ' ').iter().map(|each| length(each, 1.0)),
    );
    numbers.try_into().ok()
}

pub fn tab(design: Design) -> View<Panel> {
    let is_capsule = move |ui: &Ui| capsule(design.style(ui)).is_some();
    let as_capsule =
        switch("Capsule").bind(Control::set_value, is_capsule).on_change(move |ui, &is_on| {
            let [width, height] = design.size(ui);
            let round_ends = format!("{:.2} 0.08", (height / width).clamp(0.01, 1.0));
            design.step(ui, |style| match is_on {
                true => with(painted(style), "capsule", &round_ends),
                false => style.without("capsule"),
            });
        });
    (column().class("sections").child(row().child(as_capsule)))
        .child_for(
            is_capsule,
            move |_, &is| if is { capsule_dials(design) } else { corners_and_line(design) },
        )
        .child(paint(design))
}

fn capsule_dials(design: Design) -> View<Panel> {
    let dials = [("Radius", 0.01, 0), ("Width", 0.0, 1)].map(|(name, least, index)| {
        let both = move |ui: &Ui| capsule(design.style(ui)).unwrap_or_default();
        dial(
            name,
            least..=1.0,
            move |ui| both(ui)[index],
            move |ui, to| {
                let mut both = both(ui);
                both[index] = to;
                design
                    .edit(ui, |style| with(style, "capsule", &format!("{} {}", both[0], both[1])));
            },
        )
    });
    column().class("section").children(dials)
}

fn corners_and_line(design: Design) -> View<Panel> {
    let word = |name, words: [&str; 3], longhand, shorthand| {
        keywords(
            name,
            words,
            move |ui| design.value(ui, longhand),
            move |ui, word| design.step(ui, |style| with(style, shorthand, &word)),
        )
    };
    let largest =
        move |ui: &Ui| CORNERS.iter().fold(0.0, |most, each| radius(design, ui, each.0).max(most));
    let each = CORNERS.map(|(corner, name, _)| {
        dial(
            name,
            0.0..=160.0,
            move |ui| radius(design, ui, corner),
            move |ui, to| design.edit(ui, |style| style.corner_radius(corner, to, to)),
        )
    });
    let corners = section("Corners")
        .child(word(
            "Shape",
            ["round", "squircle", "bevel"],
            "corner-top-left-shape",
            "corner-shape",
        ))
        .child(dial("All corners", 0.0..=160.0, largest, move |ui, to| {
            design.edit(ui, |style| rounded(style, to))
        }))
        .children(each);

    let line = move |ui: &Ui| values::border_line(design.style(ui), "top");
    let width = move |ui: &Ui| values::border_width(design.style(ui), "top");
    let set_width = move |ui: &mut Ui, to: f64| {
        let line = line(ui).unwrap_or("solid".into());
        design.edit(ui, |style| lined(style.border_width(to), &line));
    };
    let lines = ["none", "solid", "dashed", "dotted", "double"];
    let border = section("Border")
        .child(keywords(
            "Line",
            lines,
            move |ui| line(ui).unwrap_or_default(),
            move |ui, line| design.step(ui, |style| lined(style, &line)),
        ))
        .child(dial("Width", 0.0..=32.0, width, set_width));
    column().class("sections").child(corners).child(border)
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Wire {
    Color,
    Gradient,
}

fn paint(design: Design) -> View<Panel> {
    let gradient = move |ui: &Ui| values::gradient(&design.value(ui, "border-paint"));
    let wire = move |ui: &Ui| if gradient(ui).is_some() { Wire::Gradient } else { Wire::Color };
    let colored = |style: Style, color: Color| style.border_paint(color).without("border-paint");
    let kinds = [(Wire::Color, "Colour"), (Wire::Gradient, "Gradient")];
    let kind = choice("Paint", kinds, wire, move |ui, wire| {
        design.step(ui, |style| match wire {
            Wire::Color => colored(style, GOLD),
            Wire::Gradient => style.border_paint(Gradient::angle([GOLD, ROSE, LAGOON, GOLD])),
        })
    });
    column().class("section").child(kind).child_for(wire, move |_, wire| match wire {
        Wire::Color => {
            let read = move |ui: &Ui| {
                let mut own = ["border-top-color", "color"].into_iter();
                own.find_map(|name| values::color(&design.value(ui, name))).unwrap_or(Color::BLACK)
            };
            let write = move |ui: &mut Ui, color| design.edit(ui, |style| colored(style, color));
            named("Colour").child(well("Border colour", read, write)).any()
        }
        Wire::Gradient => fill_tab::editor("Border", gradient, move |ui, new| {
            design.edit(ui, |style| style.border_paint(new))
        })
        .any(),
    })
}
