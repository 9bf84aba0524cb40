//! The list of a background's layers, and the controls of the chosen one.

use cloisonne::prelude::*;

use super::super::dials::{named, well};
use super::super::icons::{self, Drawing};
use super::super::palette::WHITE;
use super::layers::{self, Layer, Part};
use super::{Design, choice, keywords, section_with, values};

const SPACES: [(ColorSpace, HueDirection, &str); 8] = {
    use {ColorSpace::*, HueDirection::*};
    [
        (Srgb, Shorter, "sRGB"),
        (LinearSrgb, Shorter, "Linear sRGB"),
        (Oklab, Shorter, "Oklab"),
        (Oklch, Shorter, "Oklch"),
        (Oklch, Longer, "Oklch, the long way"),
        (Lab, Shorter, "Lab"),
        (Hsl, Shorter, "HSL"),
        (Hsl, Longer, "HSL, the long way"),
    ]
};

const BLENDS: [&str; 16] = [
    "normal",
    "multiply",
    "screen",
    "overlay",
    "darken",
    "lighten",
    "color-dodge",
    "color-burn",
    "hard-light",
    "soft-light",
    "difference",
    "exclusion",
    "hue",
    "saturation",
    "color",
    "luminosity",
];

fn chosen_index(design: Design, ui: &Ui) -> Option<usize> {
    Some(design.layer.get(ui).min(design.layers(ui).len().checked_sub(1)?))
}

fn chosen(design: Design, ui: &Ui) -> Option<Layer> {
    Some(design.layers(ui).swap_remove(chosen_index(design, ui)?))
}

pub fn chosen_gradient(design: Design, ui: &Ui) -> Option<Gradient> {
    chosen(design, ui)?.gradient()
}

fn set_part(design: Design, ui: &mut Ui, part: Part, value: &str) {
    if let Some(index) = chosen_index(design, ui) {
        design.edit(ui, |style| {
            layers::change(style, |all| all[index] = all[index].clone().with(part, value))
        });
    }
}

pub fn edit_gradient(design: Design, ui: &mut Ui, edit: impl FnOnce(Gradient) -> Gradient) {
    if let Some(gradient) = chosen_gradient(design, ui) {
        set_part(design, ui, Part::Image, &edit(gradient).to_string());
    }
}

pub fn tab(design: Design) -> View<Panel> {
    let count = move |ui: &Ui| design.layers(ui).len();
    let add = icons::button("Add a layer", icons::ADD)
        .disabled(move |ui| count(ui) >= 16)
        .on_click(move |ui| {
            let glow =
                Gradient::css_radial([(0.0, WHITE.with_alpha(0.6)), (0.7, WHITE.with_alpha(0.0))]);
            design.step(ui, |style| {
                layers::change(style, |all| all.insert(0, Layer::of(&glow.to_string())))
            });
            design.layer.set(ui, 0);
        });
    let ground = well(
        "Colour under the layers",
        move |ui| {
            values::color(&design.value(ui, "background-color")).unwrap_or(Color::TRANSPARENT)
        },
        move |ui, color| {
            // The first touch of the picker would otherwise choose a colour that cannot be seen.
            let is_first =
                design.value(ui, "background-color").is_empty() && color.components[3] == 0.0;
            design.edit(ui, |style| {
                style.background_color(if is_first { color.with_alpha(1.0) } else { color })
            })
        },
    );
    let list = (column()
        .keyed(move |ui| Vec::from_iter(0..count(ui)), move |_, &index| line(design, index)))
    .child(row().class("layer").child(ground).child(label("Colour").class("muted")));
    (column().class("sections").child(section_with("Layers", add).child(list))).child_if(
        move |ui| chosen_gradient(design, ui).is_some(),
        move |_| gradient_controls(design),
    )
}

fn line(design: Design, index: usize) -> View<Panel> {
    let own = move |ui: &Ui| design.layers(ui).into_iter().nth(index);
    let kind = move |ui: &Ui| match own(ui).and_then(|layer| layer.gradient()).map(|own| own.kind())
    {
        None => "Picture",
        Some(GradientKind::CssRadial | GradientKind::Radial) => "Radial",
        Some(GradientKind::CssConic | GradientKind::Angle) => "Angle",
        Some(_) => "Linear",
    };
    let swatch = panel().class("layer-swatch").bind_style(move |ui| {
        Style::new().background_image(own(ui).and_then(|layer| layer.gradient()))
    });
    let name = format!("layer {}", index + 1);
    let tool = |verb: &str, drawing: Drawing| icons::button(&format!("{verb} {name}"), drawing);
    let swap = |tool: View<Button>, other: Option<usize>| {
        let other = move |ui: &Ui| other.filter(|&other| other < design.layers(ui).len());
        tool.disabled(move |ui| other(ui).is_none()).on_click(move |ui| {
            if let Some(other) = other(ui) {
                design.step(ui, |style| layers::change(style, |all| all.swap(index, other)));
                design.layer.set(ui, other);
            }
        })
    };
    let remove = move |ui: &mut Ui| {
        design.step(ui, |style| layers::change(style, |all| _ = all.remove(index)))
    };
    let choose = (row().class("layer-name").role(Role::Button).label(format!("Edit {name}")))
        .child(swatch)
        .child(text(kind))
        .on_click(move |ui| design.layer.set(ui, index));
    (row().class("layer").class_if("current", move |ui| chosen_index(design, ui) == Some(index)))
        .child(choose)
        .child(swap(tool("Raise", icons::UP), index.checked_sub(1)))
        .child(swap(tool("Lower", icons::DOWN), Some(index + 1)))
        .child(tool("Remove", icons::CLOSE).on_click(remove))
}

fn gradient_controls(design: Design) -> View<Panel> {
    let degrees = move |ui: &Ui| chosen_gradient(design, ui)?.degrees();
    let center = move |ui: &Ui| chosen_gradient(design, ui)?.center();
    let space = move |ui: &Ui| {
        let own = chosen_gradient(design, ui)?;
        let named =
            SPACES.iter().position(|&(space, way, _)| own.clone().in_space(space, way) == own);
        // With none named, the colours' notation decides.
        let is_old = |stop: &Stop| {
            ["#", "rgb", "hsl", "hwb", "transparent"]
                .iter()
                .any(|old| stop.color().to_string().starts_with(old))
        };
        let implied =
            if own.stops().iter().all(is_old) { ColorSpace::Srgb } else { ColorSpace::Oklab };
        let names_another = own.to_string().split([' ', '(']).any(|word| word == "in");
        named.or(SPACES.iter().position(|space| space.0 == implied && !names_another))
    };
    let spaces = SPACES.iter().enumerate().map(|(index, space)| (Some(index), space.2));
    let mix = choice("Mix in", spaces, space, move |ui, index| {
        let (space, way, _) = SPACES[index.unwrap_or(0)];
        edit_gradient(design, ui, |gradient| gradient.in_space(space, way));
    });
    let blend = move |ui: &Ui| {
        chosen(design, ui).map(|layer| layer.get(Part::Blend).into()).unwrap_or_default()
    };
    (column().class("section"))
        .child(editor(
            "Fill",
            move |ui| chosen_gradient(design, ui),
            move |ui, new| edit_gradient(design, ui, |_| new),
        ))
        .child_if(move |ui| degrees(ui).is_some(), move |_| angle_field(design))
        .child_if(move |ui| center(ui).is_some(), move |_| center_fields(design))
        .child(mix)
        .child(keywords("Blend", BLENDS, blend, move |ui, mode| {
            set_part(design, ui, Part::Blend, &mode)
        }))
}

/// A number of the chosen gradient, to type.
fn field(
    design: Design,
    name: &str,
    read: impl Fn(Gradient) -> Option<f32> + 'static,
    write: impl Fn(Gradient, f32) -> Gradient + 'static,
) -> View<NumberInput> {
    let read = move |ui: &Ui| chosen_gradient(design, ui).and_then(&read).unwrap_or(0.0);
    (number_input().range(-9999.0..=9999.0).label(name))
        .bind(Control::set_value, move |ui| (f64::from(read(ui)) * 100.0).round() / 100.0)
        .on_change(move |ui, &to| edit_gradient(design, ui, |own| write(own, to as f32)))
}

fn angle_field(design: Design) -> View<Panel> {
    named("Angle")
        .child(field(design, "Angle", |own| own.degrees(), Gradient::with_degrees))
        .child("°")
}

/// In percentages from the top left, as CSS has it.
fn center_fields(design: Design) -> View<Panel> {
    let now = |own: &Gradient| own.center().unwrap_or((0.5, 0.5));
    let across = field(
        design,
        "Centre across",
        move |own| Some(now(&own).0 * 100.0),
        move |own, to| {
            let (_, v) = now(&own);
            own.with_center(to / 100.0, v)
        },
    );
    let down = field(
        design,
        "Centre down",
        move |own| Some(100.0 - now(&own).1 * 100.0),
        move |own, to| {
            let (u, _) = now(&own);
            own.with_center(u, 1.0 - to / 100.0)
        },
    );
    named("Centre").child(across).child(down).child("%")
}

/// It keeps the last gradient while `read` gives none.
pub fn editor(
    name: &str,
    read: impl Fn(&Ui) -> Option<Gradient> + 'static,
    write: impl Fn(&mut Ui, Gradient) + 'static,
) -> View<GradientEditor> {
    (gradient_editor().label(name))
        .bind(
            |editor, cx, gradient: Option<_>| {
                gradient.into_iter().for_each(|own| editor.set_value(cx, own))
            },
            read,
        )
        .on_change(move |ui, gradient| write(ui, gradient.clone()))
}
