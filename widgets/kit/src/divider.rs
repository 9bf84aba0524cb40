//! The line that resizes a splitter's panes or a table's column.

use std::ops::RangeInclusive;

use cloisonne_core::kurbo::{Point, Rect};
use cloisonne_core::style::Direction;
use cloisonne_core::style::{Cursor, State, Styled};
use cloisonne_core::{AccessCx, Action, Axis, Changed, Cx, Event, Key, Modifiers, PaintCx};
use cloisonne_core::{PointerButton, Role, View, Widget};

/// How far the area that takes the pointer reaches to each side of the line.
pub(super) const REACH: f64 = 4.0;

/// Emits [`Changed`] with the value that the user asks for. Its owner then sets that value.
pub(super) struct Divider {
    /// The axis along which the divider moves.
    axis: Axis,
    value: f64,
    limits: RangeInclusive<f64>,
    step: f64,
    /// The change in value for a pixel of dragging.
    pub per_pixel: f64,
    /// Where in the window the drag began, and the value then.
    grip: (Point, f64),
    /// The value that Enter goes back to.
    restored: f64,
}

pub(super) fn divider(axis: Axis, limits: RangeInclusive<f64>, step: f64) -> View<Divider> {
    let (value, grip) = (*limits.start(), (Point::ZERO, 0.0));
    let restored = limits.start().midpoint(*limits.end());
    let view = View::new(Divider { axis, value, limits, step, per_pixel: 1.0, grip, restored })
        .default_stylesheet(include_str!("divider.css"));
    match axis {
        Axis::Horizontal => view.width(2.0 * REACH + 1.0).cursor(Cursor::ColResize),
        Axis::Vertical => view.height(2.0 * REACH + 1.0).cursor(Cursor::RowResize),
    }
}

impl Divider {
    pub fn set_value(&mut self, cx: &mut Cx<'_>, value: f64) {
        if std::mem::replace(&mut self.value, value) != value {
            cx.request_access();
        }
    }

    /// The sign of the change in value for a move right or down.
    fn sign(&self, cx: &Cx<'_>) -> f64 {
        if self.axis == Axis::Horizontal && cx.direction() == Direction::Rtl { -1.0 } else { 1.0 }
    }

    fn ask_for(&self, cx: &mut Cx<'_>, value: f64) {
        let value = value.clamp(*self.limits.start(), *self.limits.end());
        if value != self.value && !value.is_nan() {
            cx.emit(Changed(value));
        }
        cx.handled();
    }

    pub fn press(&mut self, cx: &mut Cx<'_>, key: Key) {
        let (step, least) = (self.step * self.sign(cx), *self.limits.start());
        let value = match (key, self.axis) {
            (Key::Left, Axis::Horizontal) | (Key::Up, Axis::Vertical) => self.value - step,
            (Key::Right, Axis::Horizontal) | (Key::Down, Axis::Vertical) => self.value + step,
            (Key::Home, _) => least,
            (Key::End, _) => *self.limits.end(),
            (Key::Enter, _) if self.value == least => self.restored,
            (Key::Enter, _) => {
                self.restored = self.value;
                least
            }
            _ => return,
        };
        self.ask_for(cx, value);
    }
}

impl Widget for Divider {
    fn name(&self) -> &'static str {
        "divider"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                self.grip = (pointer.window_position, self.value);
                cx.capture_pointer();
                cx.handled();
            }
            Event::PointerMove(pointer) if cx.has_capture() => {
                let (moved, from) = (pointer.window_position - self.grip.0, self.grip.1);
                let moved = if self.axis == Axis::Horizontal { moved.x } else { moved.y };
                self.ask_for(cx, from + moved * self.sign(cx) * self.per_pixel);
            }
            Event::Key(press) if press.modifiers == Modifiers::NONE => self.press(cx, press.key),
            Event::Action(Action::Increment) => self.ask_for(cx, self.value + self.step),
            Event::Action(Action::Decrement) => self.ask_for(cx, self.value - self.step),
            Event::Action(Action::SetNumber(value)) => self.ask_for(cx, *value),
            Event::PointerEnter | Event::PointerLeave | Event::FocusGained | Event::FocusLost => {
                cx.request_paint();
            }
            _ => {}
        }
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let bold = cx.has_state(State::Hover) || cx.has_state(State::FocusVisible);
        let (thickness, size) = (if bold { 3.0 } else { 1.0 }, cx.size());
        let line = match self.axis {
            Axis::Horizontal => (thickness, size.height),
            Axis::Vertical => (size.width, thickness),
        };
        cx.fill_rect(Rect::from_center_size(size.to_rect().center(), line), 0.0, cx.color());
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Splitter);
        // The orientation is that of the line, which lies across its movement.
        cx.orientation(match self.axis {
            Axis::Horizontal => Axis::Vertical,
            Axis::Vertical => Axis::Horizontal,
        });
        cx.number(self.value, self.limits.clone());
        cx.adjustable(self.step);
    }
}
