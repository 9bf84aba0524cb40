//! The gradient as it lies on a panel, with handles for its centre and angle.

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::{Gradient, GradientKind, State, Style, Styled};
use cloisonne_core::{Cx, Event, Modifiers, Pointer, Ui, View};

use super::Parts;
use crate::color_picker::knob::{dragged, handle, knob, knob_in, placed, point_in};
use cloisonne_widgets::authoring::{Part, part};

/// The angle moves in steps of this many degrees while Shift is held.
const COARSE: f64 = 15.0;

pub(super) fn preview(parts: Parts) -> View<Part> {
    let paint = part("paint")
        .bind_style(move |ui| Style::new().background(parts.read(ui).gradient.clone()));
    let mut turning = false;
    (part("preview").child(paint))
        .child_if(move |ui| parts.read(ui).gradient.degrees().is_some(), move |_| arm(parts))
        .child_if(
            move |ui| parts.read(ui).gradient.center().is_some(),
            move |_| {
                let read = move |ui: &Ui| center(&parts.read(ui).gradient);
                handle(["Centre across", "Centre up"], read, move |ui, to| {
                    set_center(ui, parts, to)
                })
            },
        )
        .on_event(move |cx, event| {
            let Some(pointer) = dragged(cx, event) else { return };
            if let Event::PointerDown(_) = event {
                let (angle, center) = (knob_in(cx, "arm"), knob_in(cx, "handle"));
                let on_angle = angle.is_some_and(|angle| cx.ui().has_state(angle, State::Hover));
                turning = on_angle || center.is_none();
                (if turning { angle } else { center }).inspect(|&knob| cx.ui().focus(knob));
            }
            if turning {
                turn_to(cx, parts, pointer);
            } else {
                let to = point_in(cx, pointer);
                set_center(cx.ui(), parts, to);
            }
        })
}

/// A line from the centre the way that the gradient runs or starts, with a knob at its end.
fn arm(parts: Parts) -> View<Part> {
    let degrees = move |ui: &Ui| parts.read(ui).gradient.degrees().unwrap_or(0.0).rem_euclid(360.0);
    let set = move |ui: &mut Ui, degrees| set_degrees(ui, parts, degrees);
    let knob = knob("Angle", 359.0, move |ui| degrees(ui).into(), set);
    part("arm").child(knob).child(part("spoke")).bind_style(move |ui| {
        let gradient = &parts.read(ui).gradient;
        placed(center(gradient)).rotate(degrees(ui) * clockwise(gradient) as f32)
    })
}

fn center(gradient: &Gradient) -> [f64; 2] {
    <[f32; 2]>::from(gradient.center().unwrap_or((0.5, 0.5))).map(f64::from)
}

/// 1 if the angle turns clockwise, and otherwise -1. All kinds start upwards.
fn clockwise(gradient: &Gradient) -> f64 {
    if matches!(gradient.kind(), GradientKind::CssLinear | GradientKind::CssConic) {
        1.0
    } else {
        -1.0
    }
}

fn turn_to(cx: &mut Cx<'_>, parts: Parts, pointer: Pointer) {
    let (size, gradient) = (cx.size(), parts.read(cx.ui()).gradient.clone());
    let [u, v] = center(&gradient).map(|fraction| fraction.clamp(0.0, 1.0));
    let way = pointer.position - Point::new(u * size.width, (1.0 - v) * size.height);
    let degrees = way.x.atan2(-way.y).to_degrees() * clockwise(&gradient);
    let step = if pointer.modifiers.contains(Modifiers::SHIFT) { COARSE } else { 1.0 };
    set_degrees(cx.ui(), parts, (degrees / step).round() * step);
}

fn set_degrees(ui: &mut Ui, parts: Parts, degrees: f64) {
    // Adding zero turns a negative zero positive.
    parts.reshape(ui, |gradient| gradient.with_degrees(degrees.rem_euclid(360.0) as f32 + 0.0));
}

fn set_center(ui: &mut Ui, parts: Parts, [u, v]: [f64; 2]) {
    parts.reshape(ui, |gradient| gradient.with_center(u as f32, v as f32));
}
