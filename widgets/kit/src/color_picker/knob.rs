//! Handles that the pointer drags over an area, and that are sliders to keys and screen readers.

use std::rc::Rc;

use cloisonne_core::style::{Length, Style, Styled};
use cloisonne_core::{AccessCx, Action, Axis, Changed, Cx, Event, Key, Modifiers};
use cloisonne_core::{Pointer, PointerButton, Role, Ui, View, Widget, WidgetId};

use cloisonne_widgets::authoring::{Part, find_part, part};

/// A slider with no track, from zero to `max` in whole steps. It only asks for values: its owner
/// clamps or wraps them, and places it.
pub(crate) struct Knob {
    number: f64,
    max: f64,
    /// Limits the knob to one axis's arrow keys, if it shares a handle with another knob.
    axis: Option<Axis>,
}

pub(crate) fn knob(
    label: &str,
    max: f64,
    read: impl Fn(&Ui) -> f64 + 'static,
    write: impl Fn(&mut Ui, f64) + 'static,
) -> View<Knob> {
    let show = |knob: &mut Knob, cx: &mut Cx<'_>, number| {
        if std::mem::replace(&mut knob.number, number) != number {
            cx.request_access();
        }
    };
    let view = View::new(Knob { number: 0.0, max, axis: None }).label(label).focusable();
    view.bind(show, read).on(move |ui, &Changed(number): &Changed<f64>| write(ui, number))
}

/// A `handle` at a point of its parent, in fractions from the bottom left. It holds a knob for
/// each axis, and the focus goes to whichever the arrows last moved.
pub(crate) fn handle(
    labels: [&str; 2],
    read: impl Fn(&Ui) -> [f64; 2] + Copy + 'static,
    write: impl Fn(&mut Ui, [f64; 2]) + 'static,
) -> View<Part> {
    let write = Rc::new(write);
    let [across, up] = [(0, Axis::Horizontal), (1, Axis::Vertical)].map(|(index, axis)| {
        let write = write.clone();
        let set = move |ui: &mut Ui, percent: f64| {
            let mut point = read(ui);
            point[index] = (percent / 100.0).clamp(0.0, 1.0);
            write(ui, point);
        };
        let mut knob = knob(labels[index], 100.0, move |ui| read(ui)[index] * 100.0, set);
        knob.widget_mut().axis = Some(axis);
        knob
    });
    let cross_over = |cx: &mut Cx<'_>, event: &Event| {
        let (Event::Key(press), id) = (event, cx.id()) else { return };
        let Some((axis, steps)) = arrow(press.key, press.modifiers) else { return };
        let other = cx.ui().children(id).get(usize::from(axis == Axis::Vertical)).copied();
        let Some(other) = other.and_then(|other| cx.ui().handle(other)) else { return };
        cx.ui().focus(other);
        cx.ui().update(other, |knob: &mut Knob, cx| knob.nudge(cx, steps));
        cx.handled();
    };
    (part("handle").on_event(cross_over))
        .bind_style(move |ui| placed(read(ui)))
        .child(across)
        .child(up.on_mount(|ui, up| ui.set_tab_stop(up, false)))
}

/// The first knob in the part with this name.
pub(crate) fn knob_in(cx: &mut Cx<'_>, part: &str) -> Option<WidgetId> {
    let (id, ui) = (cx.id(), cx.ui());
    ui.children(find_part(ui, id, part)?).first().copied()
}

/// Puts an absolute box at a point of its parent, in fractions from the bottom left.
pub(crate) fn placed([u, v]: [f64; 2]) -> Style {
    Style::new().left(percent(u)).top(percent(1.0 - v))
}

pub(crate) fn percent(fraction: f64) -> Length {
    Length::percent(fraction.clamp(0.0, 1.0) as f32 * 100.0)
}

/// The pointer, if `event` begins or continues a drag over the widget.
pub(crate) fn dragged(cx: &mut Cx<'_>, event: &Event) -> Option<Pointer> {
    let pointer = match event {
        Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => pointer,
        Event::PointerMove(pointer) if cx.has_capture() => pointer,
        _ => return None,
    };
    cx.capture_pointer();
    cx.handled();
    Some(*pointer)
}

/// Where the pointer is in the widget, in whole hundredths from the bottom left.
pub(crate) fn point_in(cx: &Cx<'_>, pointer: Pointer) -> [f64; 2] {
    let (at, size) = (pointer.position, cx.size());
    let share = |part: f64, whole: f64| (part / whole.max(1.0) * 100.0).round().clamp(0.0, 100.0);
    [share(at.x, size.width), share(size.height - at.y, size.height)].map(|share| share / 100.0)
}

/// The axis of an arrow key, and its steps toward the right or the top. Shift takes ten.
fn arrow(key: Key, modifiers: Modifiers) -> Option<(Axis, f64)> {
    let steps = match modifiers {
        Modifiers::NONE => 1.0,
        Modifiers::SHIFT => 10.0,
        _ => return None,
    };
    match key {
        Key::Right => Some((Axis::Horizontal, steps)),
        Key::Left => Some((Axis::Horizontal, -steps)),
        Key::Up => Some((Axis::Vertical, steps)),
        Key::Down => Some((Axis::Vertical, -steps)),
        _ => None,
    }
}

impl Knob {
    fn nudge(&self, cx: &mut Cx<'_>, steps: f64) {
        ask(cx, self.number.round() + steps);
    }
}

fn ask(cx: &mut Cx<'_>, number: f64) {
    if number.is_finite() {
        cx.emit(Changed(number));
    }
    cx.handled();
}

impl Widget for Knob {
    fn name(&self) -> &'static str {
        "knob"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Key(press) => match (arrow(press.key, press.modifiers), press.key) {
                (Some((axis, steps)), _) if self.axis.is_none_or(|own| own == axis) => {
                    self.nudge(cx, steps)
                }
                _ if press.modifiers != Modifiers::NONE => {}
                (_, Key::PageUp) => self.nudge(cx, 10.0),
                (_, Key::PageDown) => self.nudge(cx, -10.0),
                (_, Key::Home) => ask(cx, 0.0),
                (_, Key::End) => ask(cx, self.max),
                _ => {}
            },
            Event::Action(Action::Increment) => self.nudge(cx, 1.0),
            Event::Action(Action::Decrement) => self.nudge(cx, -1.0),
            &Event::Action(Action::SetNumber(number)) => ask(cx, number),
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Slider);
        cx.orientation(self.axis.unwrap_or(Axis::Horizontal));
        cx.number(self.number.round().clamp(0.0, self.max), 0.0..=self.max);
        cx.adjustable(1.0);
    }
}
