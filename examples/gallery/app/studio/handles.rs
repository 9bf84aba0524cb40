//! Handles on the panel for its size, its corners, and the chosen layer's centre and angle. Each has
//! a number or a slider elsewhere, for the keyboard.

use std::ops::RangeInclusive;

use cloisonne::kurbo::{Point, Size, Vec2};
use cloisonne::prelude::*;
use cloisonne::{Cx, Event, PointerButton};

use super::{Design, edge_tab, fill_tab};

pub const SIDES: RangeInclusive<f64> = 16.0..=2000.0;

/// How far the corners' handle is from the corner, along each side, at a radius of 0. It moves half as
/// far as the radius.
const INSET: f64 = 12.0;

/// The length of the angle's arm.
const ARM: f64 = 64.0;

pub fn around(design: Design, piece: View<Panel>) -> View<Panel> {
    let chosen = move |ui: &Ui| fill_tab::chosen_gradient(design, ui);
    (panel().class("frame").child(piece).child(size_handle(design)).child(radius_handle(design)))
        .child_if(
            move |ui| chosen(ui).and_then(|own| own.degrees()).is_some(),
            move |_| arm(design),
        )
        .child_if(
            move |ui| chosen(ui).and_then(|own| own.center()).is_some(),
            move |_| center_handle(design),
        )
}

/// Where the middle of a handle is being dragged to.
struct Dragged {
    /// From the top left of the panel.
    to: Point,
    panel: Size,
    snaps: bool,
}

fn handle(id: &'static str, drag: impl Fn(&mut Ui, Dragged) + 'static) -> View<Panel> {
    // A drag goes by the scale at its start, since a panel that grows is scaled down further.
    let (mut grip, mut scale) = (Vec2::ZERO, 1.0);
    let follow = move |cx: &mut Cx<'_>, event: &Event| {
        let (id, is_held) = (cx.id(), cx.has_capture());
        let ui = cx.ui();
        let Some(frame) = ui.find("piece").and_then(|piece| ui.parent(piece)) else { return };
        let (Some(own), Some(shown), Some(panel)) =
            (ui.bounds(id), ui.bounds(frame), ui.layout_box(frame).map(|laid| laid.size()))
        else {
            return;
        };
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                grip = pointer.window_position - own.center();
                scale = shown.width() / panel.width;
                cx.capture_pointer();
            }
            Event::PointerMove(pointer) if is_held => {
                let from_middle = (pointer.window_position - grip - shown.center()) / scale;
                let to = (from_middle + panel.to_vec2() / 2.0).to_point();
                drag(
                    ui,
                    Dragged { to, panel, snaps: pointer.modifiers.contains(Modifiers::SHIFT) },
                );
            }
            _ => return,
        }
        cx.handled();
    };
    // It takes the focus from any field, which would otherwise keep Undo to itself.
    panel().id(id).class("grip").child(panel()).focusable().on_event(follow).on_mount(|ui, id| {
        ui.set_tab_stop(id, false);
        ui.set_takes_finger_drags(id, true);
    })
}

fn size_handle(design: Design) -> View<Panel> {
    handle("size-handle", move |ui, Dragged { to, panel, .. }| {
        // The panel stays in the middle, so both of its sides move.
        let side = |to: f64, now: f64| (2.0 * to - now).round().clamp(*SIDES.start(), *SIDES.end());
        design.edit(ui, |style| style.size(side(to.x, panel.width), side(to.y, panel.height)));
    })
    .label("Size")
}

fn radius_handle(design: Design) -> View<Panel> {
    handle("radius-handle", move |ui, Dragged { to, panel, .. }| {
        let radius = (panel.width - to.x + to.y - 2.0 * INSET).round();
        design
            .edit(ui, |style| edge_tab::rounded(style, radius.clamp(0.0, panel.min_side() / 2.0)));
    })
    .label("Corners")
    .bind_style(move |ui| {
        let [width, height] = design.size(ui);
        let inset = INSET
            + edge_tab::radius(design, ui, Corner::TopRight).min(width.min(height) / 2.0) / 2.0;
        Style::new().left(Length::percent(100.0) - inset.into()).top(inset)
    })
}

/// The chosen layer's centre, in fractions from the top left.
fn center(design: Design, ui: &Ui) -> Vec2 {
    let (u, v) =
        fill_tab::chosen_gradient(design, ui).and_then(|own| own.center()).unwrap_or((0.5, 0.5));
    Vec2::new(u.clamp(0.0, 1.0).into(), (1.0 - v).clamp(0.0, 1.0).into())
}

fn at_center(design: Design, ui: &Ui) -> Style {
    let center = center(design, ui) * 100.0;
    Style::new().left(Length::percent(center.x as f32)).top(Length::percent(center.y as f32))
}

fn center_handle(design: Design) -> View<Panel> {
    handle("center-handle", move |ui, Dragged { to, panel, .. }| {
        let share =
            |part: f64, whole: f64| (part / whole * 100.0).round().clamp(0.0, 100.0) as f32 / 100.0;
        let (u, v) = (share(to.x, panel.width), share(panel.height - to.y, panel.height));
        fill_tab::edit_gradient(design, ui, |gradient| gradient.with_center(u, v));
    })
    .label("Centre")
    .bind_style(move |ui| at_center(design, ui))
}

/// 1 if a gradient's angle turns clockwise, and otherwise -1.
fn clockwise(gradient: &Gradient) -> f32 {
    if matches!(gradient.kind(), GradientKind::CssLinear | GradientKind::CssConic) {
        1.0
    } else {
        -1.0
    }
}

fn arm(design: Design) -> View<Panel> {
    let knob = handle("angle-handle", move |ui, Dragged { to, panel, snaps }| {
        let center = center(design, ui);
        let way = to - Point::new(center.x * panel.width, center.y * panel.height);
        let (degrees, step) =
            (way.x.atan2(-way.y).to_degrees() as f32, if snaps { 15.0 } else { 1.0 });
        fill_tab::edit_gradient(design, ui, |gradient| {
            let degrees = (degrees * clockwise(&gradient) / step).round() * step;
            gradient.with_degrees((degrees + 360.0) % 360.0)
        });
    });
    panel()
        .class("gradient-arm")
        .height(ARM)
        .margin_top(-ARM)
        .child(knob.label("Angle"))
        .bind_style(move |ui| {
            let turn = |own: Gradient| Some(own.degrees()? * clockwise(&own));
            at_center(design, ui)
                .rotate(fill_tab::chosen_gradient(design, ui).and_then(turn).unwrap_or(0.0))
        })
}
