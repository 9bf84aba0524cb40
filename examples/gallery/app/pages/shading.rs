//! The three gradients and the border that are defined on the panel's quad.

use super::super::dials::Dials;
use super::*;

pub fn linear_page(ui: &mut Ui) -> View<Panel> {
    lab(ui, "linear_gradient", linear_gradient)
}

pub fn radial_page(ui: &mut Ui) -> View<Panel> {
    lab(ui, "radial_gradient", radial_gradient)
}

pub fn angle_page(ui: &mut Ui) -> View<Panel> {
    lab(ui, "angle_gradient", angle_gradient)
}

pub fn capsule_page(ui: &mut Ui) -> View<Panel> {
    lab(ui, "capsule_border", capsule_border)
}

/// The sample across the page, over its sliders and its code.
fn lab(ui: &mut Ui, name: &str, sample: fn(&mut Dials<'_>) -> View<Panel>) -> View<Panel> {
    let mut dials = Dials { ui, rows: Vec::new() };
    let top = panel().class("stage").class("lab").child(sample(&mut dials));
    let side = column().class("dials").children(dials.rows);
    let source = Source::cut(include_str!("shading.rs"), name);
    column().class("samples").child(source.card(Some(top), side))
}

/// A large panel with a caption.
fn plate(caption: &str) -> View<Panel> {
    panel().class("plate").child(label(caption))
}

/// 0° runs from bottom to top, and the angle turns counter-clockwise. The plain form stretches
/// with the panel, and the true angle form keeps its angle on screen.
fn linear_gradient(dials: &mut Dials<'_>) -> View<Panel> {
    let angle = dials.number("Angle", 0.0..=360.0, 45.0);
    let stops = dials.stops([INK, COBALT, ROSE, CORAL, GOLD]);

    let plain = plate("Plain").bind_style(move |ui| {
        let gradient = Gradient::linear(angle.get(ui), stops.get(ui));
        Style::new().background(gradient)
    });
    let corrected = plate("True angle").bind_style(move |ui| {
        let gradient = Gradient::linear_true_angle(angle.get(ui), stops.get(ui));
        Style::new().background(gradient)
    });
    shelf().children([plain, corrected])
}

/// The centre is measured from the bottom left. With an aspect of 1 the last stop touches the four
/// sides, and a larger aspect narrows the ellipse.
fn radial_gradient(dials: &mut Dials<'_>) -> View<Panel> {
    let u = dials.number("Centre u", 0.0..=1.0, 0.5);
    let v = dials.number("Centre v", 0.0..=1.0, 0.2);
    let x = dials.number("Aspect x", 0.1..=4.0, 0.9);
    let y = dials.number("Aspect y", 0.1..=4.0, 0.5);
    let stops = dials.stops([GOLD, CORAL, ROSE, PLUM, INK]);

    plate("Radial").bind_style(move |ui| {
        let gradient = Gradient::radial(stops.get(ui))
            .with_center(u.get(ui), v.get(ui))
            .with_aspect(x.get(ui), y.get(ui));
        Style::new().background(gradient)
    })
}

/// It starts to the left of the centre and turns counter-clockwise. Its angles are true on a panel
/// of any shape, and its seam is anti-aliased.
fn angle_gradient(dials: &mut Dials<'_>) -> View<Panel> {
    let u = dials.number("Centre u", 0.0..=1.0, 0.5);
    let v = dials.number("Centre v", 0.0..=1.0, 0.5);
    let stops = dials.stops([INK, COBALT, LAGOON, GOLD, ROSE]);

    plate("Angle").bind_style(move |ui| {
        let gradient = Gradient::angle(stops.get(ui));
        Style::new().background(gradient.with_center(u.get(ui), v.get(ui)))
    })
}

/// The radius is a share of the panel's width, and the border's width a share of the way to the
/// centre line. The ends are round when the radius is the height over the width.
fn capsule_border(dials: &mut Dials<'_>) -> View<Panel> {
    let radius = dials.number("Radius", 0.01..=1.0, 0.25);
    let width = dials.number("Width", 0.0..=1.0, 0.1);
    let color = dials.color("Colour", GOLD);

    let fill = Gradient::linear(270.0, [INK, COBALT, LAGOON]);
    panel().size(640, 160).background(fill).bind_style(move |ui| {
        let (radius, width) = (radius.get(ui), width.get(ui));
        Style::new().capsule(radius, width, color.get(ui))
    })
}
