//! The bar on which stops are added, dragged and removed.

use cloisonne_core::style::{GradientKind, State, Style, Styled};
use cloisonne_core::{Cx, Event, Focused, Key, Modifiers, Pointer, Signal, Ui, View};

use super::Parts;
use super::draft::{Draft, MarkKey};
use crate::color_picker::knob::{Knob, dragged, knob, percent};
use cloisonne_widgets::authoring::{Part, part};

/// A stop that is let go this far above or below the bar is removed.
const TEAR_OFF: f64 = 40.0;

#[derive(Clone, Copy)]
struct Ramp {
    parts: Parts,
    /// Written to give a stop the focus, which it takes as soon as it exists.
    focus: Signal<Option<MarkKey>>,
    tearing: Signal<bool>,
}

pub(super) fn ramp(ui: &mut Ui, parts: Parts) -> View<Part> {
    let ramp = Ramp { parts, focus: ui.signal(None), tearing: ui.signal(false) };
    let paint = part("paint").bind_style(move |ui| {
        let flat = parts.read(ui).gradient.clone().with_kind(GradientKind::CssLinear);
        let stops = parts.read(ui).stops_on_ramp();
        Style::new().background(flat.with_degrees(90.0).with_stops(stops))
    });
    let mut grip = None;
    (part("ramp").child(paint))
        .keyed(
            move |ui| parts.read(ui).marks().iter().map(|mark| mark.key).collect(),
            move |_, &key| ramp.stop(key),
        )
        .class_if("tearing", move |ui| ramp.tearing.get(ui))
        .on_event(move |cx, event| ramp.event(cx, event, &mut grip))
}

impl Ramp {
    fn stop(self, key: MarkKey) -> View<Knob> {
        let parts = self.parts;
        let offset = move |ui: &Ui| parts.read(ui).mark(key).map_or(0.0, |mark| mark.offset);
        let place = move |ui: &mut Ui, percent: f64| {
            parts.edit(ui, |draft| {
                draft.select(key);
                draft.move_selected(percent / 100.0);
            });
        };
        let name = move |ui: &Ui| {
            let marks = parts.read(ui).marks();
            let index = marks.iter().position(|mark| mark.key == key).unwrap_or(0);
            format!("Stop {} of {}", index + 1, marks.len())
        };
        let rename = |_: &mut Knob, cx: &mut Cx<'_>, name: String| {
            let id = cx.id();
            cx.ui().set_label(id, &name);
        };
        let take_focus = |_: &mut Knob, cx: &mut Cx<'_>, wanted| {
            if wanted {
                cx.focus();
            }
        };
        let paint = part("paint").bind_style(move |ui| {
            let mark = parts.read(ui).mark(key);
            mark.map_or(Style::new(), |mark| Style::new().background_color(mark.color.clone()))
        });
        (knob("Stop", 100.0, move |ui| offset(ui) * 100.0, place).child(paint))
            .description("Enter adds a stop beside this one, and Delete removes it")
            .bind_style(move |ui| Style::new().left(percent(offset(ui))))
            .state_if(State::Selected, move |ui| parts.selected(ui) == Some(key))
            .bind(rename, name)
            .bind(take_focus, move |ui| self.focus.get(ui) == Some(key))
            .on(move |ui, Focused| parts.edit(ui, |draft| draft.select(key)))
    }

    /// Makes an edit that changes which stop is selected, and has the focus follow.
    fn edit_and_focus(self, ui: &mut Ui, edit: impl FnOnce(&mut Draft)) {
        self.parts.edit(ui, edit);
        *self.focus.write(ui) = self.parts.selected(ui);
    }

    /// `grip` is how far to the right of the dragged stop the pointer took hold of it.
    fn event(self, cx: &mut Cx<'_>, event: &Event, grip: &mut Option<f64>) {
        let size = cx.size();
        let along = |x: f64| (x / size.width.max(1.0) * 100.0).round().clamp(0.0, 100.0) / 100.0;
        match (event, dragged(cx, event)) {
            (Event::PointerDown(_), Some(pointer)) => *grip = self.grab(cx, pointer, along),
            (_, Some(Pointer { position, .. })) => {
                let (Some(grip), ui) = (*grip, cx.ui()) else { return };
                let away = (position.y - size.height / 2.0).abs() > size.height / 2.0 + TEAR_OFF;
                self.tearing.set(ui, away && self.parts.read(ui).can_remove());
                self.parts.edit(ui, |draft| draft.move_selected(along(position.x - grip)));
            }
            (Event::PointerUp(_) | Event::PointerCancel, _) => {
                if self.tearing.get(cx.ui()) && *event != Event::PointerCancel {
                    self.edit_and_focus(cx.ui(), Draft::remove_selected);
                }
                self.tearing.set(cx.ui(), false);
            }
            (Event::Key(press), _) if press.modifiers == Modifiers::NONE => {
                let edit = match press.key {
                    Key::Enter | Key::Insert => Draft::add_beside_selected,
                    Key::Delete | Key::Backspace => Draft::remove_selected,
                    _ => return,
                };
                self.edit_and_focus(cx.ui(), edit);
                cx.handled();
            }
            _ => {}
        }
    }

    /// Takes hold of the stop under the pointer, or else of a new one there.
    fn grab(self, cx: &mut Cx<'_>, pointer: Pointer, along: impl Fn(f64) -> f64) -> Option<f64> {
        let (id, width, x) = (cx.id(), cx.size().width, pointer.position.x);
        let ui = cx.ui();
        let mut stops = ui.children(id).into_iter().skip(1).zip(self.parts.read(ui).marks());
        if let Some((_, mark)) = stops.find(|&(stop, _)| ui.has_state(stop, State::Hover)) {
            let (key, grip) = (mark.key, x - mark.offset.clamp(0.0, 1.0) * width);
            self.edit_and_focus(ui, |draft| draft.select(key));
            return Some(grip);
        }
        let can_add = self.parts.read(ui).can_add();
        self.edit_and_focus(ui, |draft| draft.add(along(x)));
        can_add.then_some(0.0)
    }
}
