//! The three gradients and the border that are defined on the panel's quad, each under its dials.

use std::ops::RangeInclusive;

use super::super::dials::{dial, dial_after, named, well};
use super::super::sample::About;
use super::*;

/// The rows of a page's settings.
struct Dials<'a> {
    ui: &'a mut Ui,
    rows: Vec<View<Panel>>,
}

impl Dials<'_> {
    fn number(
        &mut self,
        name: &str,
        range: RangeInclusive<f64>,
        first: f64,
    ) -> impl Fn(&Ui) -> f32 + Copy + use<> {
        let number = self.ui.signal(first);
        self.rows.push(dial(
            name,
            range,
            move |ui| number.get(ui),
            move |ui, to| number.set(ui, to),
        ));
        move |ui| number.get(ui) as f32
    }

    /// Five stops, each with a dial and a well.
    fn stops(&mut self, colors: [Color; 5]) -> impl Fn(&Ui) -> [(f32, Color); 5] + Copy + use<> {
        let stops: [_; 5] = std::array::from_fn(|index| {
            let name = format!("Stop {}", index + 1);
            let (offset, color) =
                (self.ui.signal(index as f64 / 4.0), self.ui.signal(colors[index]));
            let start =
                named(&name).class("with-well").child(well_of(&format!("{name} colour"), color));
            let (read, write) =
                (move |ui: &Ui| offset.get(ui), move |ui: &mut Ui, to| offset.set(ui, to));
            self.rows.push(dial_after(start, &name, 0.0..=1.0, read, write));
            (offset, color)
        });
        move |ui| {
            let mut stops = stops.map(|(offset, color)| (offset.get(ui) as f32, color.get(ui)));
            stops.sort_by(|a, b| a.0.total_cmp(&b.0));
            stops
        }
    }

    /// The page: a panel of `size` in the `style` that the dials give. Its code follows them too.
    fn page(
        self,
        about: About,
        [width, height]: [i32; 2],
        style: impl Fn(&Ui) -> Style + Copy + 'static,
    ) -> View<Panel> {
        let (name, shape) = (about.id, width as f32 / height as f32);
        let specimen = panel().id("specimen").width(width).aspect_ratio(shape).bind_style(style);
        let stage = row().class("lab").child(panel().class("stage").child(specimen));
        let stage = stage.child(column().class("dials").children(self.rows));
        about.add_to(grid().class("samples").class("single"), self.ui, stage, move |ui| {
            let style = style(ui).to_rust().replace('\n', "\n    ");
            let panel = format!("panel().size({width}, {height}).styled(&style)");
            format!(
                "fn {name}(_: &mut Ui) -> View<Panel> {{\n    let style = {style};\n    {panel}\n}}"
            )
        })
    }
}

fn well_of(name: &str, color: Signal<Color>) -> View<Panel> {
    well(name, move |ui| color.get(ui), move |ui, to| color.set(ui, to))
}

fn about(id: &'static str, title: &str, note: &str) -> About {
    About { id, title: title.into(), note: note.into() }
}

const PLATE: [i32; 2] = [600, 400];

pub fn linear(ui: &mut Ui) -> View<Panel> {
    let is_true = ui.signal(false);
    let mut dials = Dials { ui, rows: Vec::new() };
    let angle = dials.number("Angle", 0.0..=360.0, 45.0);
    let stops = dials.stops([INK, COBALT, ROSE, CORAL, GOLD]);
    dials.rows.push(row().child(switch("True angle").value(is_true)));
    let note = "0° runs from bottom to top, and the angle turns counter-clockwise. The plain form \
        stretches with the panel, and the true angle form keeps its angle on screen.";
    dials.page(about("linear_gradient", "Linear gradient", note), PLATE, move |ui| {
        let form = if is_true.get(ui) { Gradient::linear_true_angle } else { Gradient::linear };
        Style::new().radius(24).background(form(angle(ui), stops(ui)))
    })
}

pub fn radial(ui: &mut Ui) -> View<Panel> {
    let mut dials = Dials { ui, rows: Vec::new() };
    let u = dials.number("Centre u", 0.0..=1.0, 0.5);
    let v = dials.number("Centre v", 0.0..=1.0, 0.2);
    let x = dials.number("Aspect x", 0.1..=4.0, 0.9);
    let y = dials.number("Aspect y", 0.1..=4.0, 0.5);
    let stops = dials.stops([GOLD, CORAL, ROSE, PLUM, INK]);
    let note = "The centre is measured from the bottom left. With an aspect of 1 the last stop \
        touches the four sides, and a larger aspect narrows the ellipse.";
    dials.page(about("radial_gradient", "Radial gradient", note), PLATE, move |ui| {
        let gradient = Gradient::radial(stops(ui)).with_center(u(ui), v(ui));
        Style::new().radius(24).background(gradient.with_aspect(x(ui), y(ui)))
    })
}

pub fn angle(ui: &mut Ui) -> View<Panel> {
    let mut dials = Dials { ui, rows: Vec::new() };
    let u = dials.number("Centre u", 0.0..=1.0, 0.5);
    let v = dials.number("Centre v", 0.0..=1.0, 0.5);
    let stops = dials.stops([INK, COBALT, LAGOON, GOLD, ROSE]);
    let note = "It starts to the left of the centre and turns counter-clockwise. Its angles are \
        true on a panel of any shape, and its seam is anti-aliased.";
    dials.page(about("angle_gradient", "Angle gradient", note), PLATE, move |ui| {
        Style::new().radius(24).background(Gradient::angle(stops(ui)).with_center(u(ui), v(ui)))
    })
}

pub fn capsule(ui: &mut Ui) -> View<Panel> {
    let color = ui.signal(GOLD);
    let mut dials = Dials { ui, rows: Vec::new() };
    let radius = dials.number("Radius", 0.01..=1.0, 0.33);
    let width = dials.number("Width", 0.0..=1.0, 0.1);
    dials.rows.push(named("Colour").child(well_of("Colour", color)));
    let note = "The radius is a share of the panel's width, and the border's width a share of the \
        way to the centre line. The ends are round when the radius is the height over the width.";
    dials.page(about("capsule_border", "Capsule border", note), [600, 198], move |ui| {
        let fill = Gradient::linear(270.0, [INK, COBALT, LAGOON]);
        Style::new().background(fill).capsule(radius(ui), width(ui), color.get(ui))
    })
}
