//! A field for a number, which arrows also step.

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::kurbo::{BezPath, Rect, Stroke, Vec2};
use cloisonne_core::style::{Overflow, State, Styled};
use cloisonne_core::text::{Direction, Editor, TextWrap};
use cloisonne_core::{
    AccessCx, Action, Changed, Control, Cx, Event, Key, MeasureCx, PointerButton,
};
use cloisonne_core::{EventType, Measured, Modifiers, PaintCx, Role, Space, Timer, View, Widget};

use super::sealed::Sealed;
use super::text_input::{Field, Outcome};

/// The width of a field that is given none, in ems.
const WIDTH: f64 = 5.0;
/// The width of the two arrows, in logical pixels.
const ARROWS: f64 = 16.0;
/// How long an arrow is held before it repeats, and how often it then does.
const HOLD: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(60);

/// A spin button. Its type in stylesheets is `number-input`, with the class `over-arrows` while
/// the pointer is on those. They are drawn in the `placeholder-color`.
///
/// It emits [`Changed`] whenever its text becomes another number within the range, and is invalid
/// while the text is no such number. Enter, or leaving the field, brings it back into the range.
pub struct NumberInput {
    field: Field,
    value: f64,
    range: RangeInclusive<f64>,
    step: f64,
    arrows: Rect,
    /// The arrow that is held, as +1 or -1, and its next repeat.
    held: Option<(f64, Timer)>,
}

/// A field for any number, which starts at 0 and steps by 1.
pub fn number_input() -> View<NumberInput> {
    let mut field = Field::new(Editor::single_line());
    field.editor.set_text("0");
    let (range, arrows) = (f64::MIN..=f64::MAX, Rect::ZERO);
    let input = NumberInput { field, value: 0.0, range, step: 1.0, arrows, held: None };
    View::new(input).focusable().overflow(Overflow::Hidden).text_wrap(TextWrap::NoWrap)
}

/// The builder methods of a [`NumberInput`].
pub trait NumberInputView: Sealed {
    /// Keeps the number within a range.
    fn range(self, range: RangeInclusive<f64>) -> Self;

    /// Sets how far an arrow moves the number. Page Up and Page Down move ten times as far.
    fn step(self, step: f64) -> Self;
}

impl NumberInputView for View<NumberInput> {
    fn range(mut self, range: RangeInclusive<f64>) -> Self {
        let input = self.widget_mut();
        input.range = finite(range);
        input.value = input.clamp(input.value);
        input.field.editor.set_text(&input.value.to_string());
        self
    }

    fn step(mut self, step: f64) -> Self {
        if step.is_normal() {
            self.widget_mut().step = step.abs();
        }
        self
    }
}

/// An end that is not a number is open, and a range that is inside out is its start alone.
fn finite(range: RangeInclusive<f64>) -> RangeInclusive<f64> {
    let start = f64::MIN.max(*range.start()).min(f64::MAX);
    start..=f64::MAX.min(*range.end()).max(start)
}

fn parse(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn decimals(number: f64) -> usize {
    number.to_string().split_once('.').map_or(0, |(_, fraction)| fraction.len())
}

impl NumberInput {
    /// The latest number that was valid.
    pub fn value(&self) -> f64 {
        self.value
    }

    /// Sets the range, and brings the number into it.
    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<f64>) {
        if self.range != finite(range.clone()) {
            self.range = finite(range);
            self.show(cx, self.value);
        }
    }

    /// Adding zero turns -0 into 0.
    fn clamp(&self, value: f64) -> f64 {
        value.clamp(*self.range.start(), *self.range.end()) + 0.0
    }

    fn typed(&self) -> Option<f64> {
        parse(&self.field.editor.text())
    }

    fn show(&mut self, cx: &mut Cx<'_>, value: f64) {
        self.value = self.clamp(value);
        self.field.set_text(cx, &self.value.to_string());
        cx.set_state(State::Invalid, false);
        cx.request_access();
    }

    /// Takes a number from the user.
    fn choose(&mut self, cx: &mut Cx<'_>, value: f64) {
        let before = self.value;
        self.show(cx, value);
        if self.value != before {
            cx.emit(Changed(self.value));
        }
    }

    /// The sum is rounded to the decimals of its terms, so that 0.2 and 0.1 make 0.3.
    fn move_by(&mut self, cx: &mut Cx<'_>, steps: f64) {
        let from = self.typed().unwrap_or(self.value);
        let (to, decimals) = (from + steps * self.step, decimals(from).max(decimals(self.step)));
        self.choose(cx, parse(&format!("{to:.decimals$}")).unwrap_or(to));
        cx.handled();
    }

    fn edited(&mut self, cx: &mut Cx<'_>) {
        let typed = self.typed().filter(|number| self.range.contains(number));
        cx.set_state(State::Invalid, typed.is_none());
        if let Some(value) = typed.filter(|&value| value != self.value) {
            self.value = value;
            cx.emit(Changed(value));
        }
    }

    fn hold(&mut self, cx: &mut Cx<'_>, steps: f64, delay: Duration) {
        self.move_by(cx, steps);
        self.held = Some((steps, cx.start_timer(delay)));
    }
}

impl Control for NumberInput {
    type Value = f64;

    /// The same number leaves the text as it was typed. One that is not a number is ignored.
    fn set_value(&mut self, cx: &mut Cx<'_>, value: f64) {
        if value != self.value && !value.is_nan() {
            self.show(cx, value);
        }
    }
}

impl Widget for NumberInput {
    fn name(&self) -> &'static str {
        "number-input"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<f64>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, composing) = (cx.id(), self.field.editor.is_composing());
        match *event {
            Event::Key(press) if press.modifiers == Modifiers::NONE && !composing => {
                match press.key {
                    Key::Up => return self.move_by(cx, 1.0),
                    Key::Down => return self.move_by(cx, -1.0),
                    Key::PageUp => return self.move_by(cx, 10.0),
                    Key::PageDown => return self.move_by(cx, -10.0),
                    Key::Enter => self.choose(cx, self.typed().unwrap_or(self.value)),
                    _ => {}
                }
            }
            Event::PointerDown(pointer)
                if pointer.button == PointerButton::Primary
                    && self.arrows.contains(pointer.position) =>
            {
                cx.capture_pointer();
                let up = pointer.position.y < self.arrows.center().y;
                return self.hold(cx, if up { 1.0 } else { -1.0 }, HOLD);
            }
            Event::PointerMove(pointer) => {
                cx.ui().set_class(id, "over-arrows", self.arrows.contains(pointer.position));
            }
            Event::PointerLeave => cx.ui().set_class(id, "over-arrows", false),
            Event::PointerUp(_) | Event::PointerCancel => self.held = None,
            Event::Timer(due) => match self.held {
                Some((steps, timer)) if timer == due => return self.hold(cx, steps, REPEAT),
                _ => {}
            },
            // Half a number survives a visit to another window.
            Event::FocusLost if !cx.has_state(State::Focus) => {
                self.choose(cx, self.typed().unwrap_or(self.value));
            }
            Event::Action(Action::Increment) => self.move_by(cx, 1.0),
            Event::Action(Action::Decrement) => self.move_by(cx, -1.0),
            Event::Action(Action::SetNumber(value)) if !value.is_nan() => self.choose(cx, value),
            _ => {}
        }
        if let Some(Outcome::Edited(_)) = self.field.event(cx, event) {
            self.edited(cx);
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        let width = (WIDTH * cx.font_size() + ARROWS).min(space.max_width);
        let height = self.field.editor.line_height(cx);
        self.field.measured(cx, space, (width, height))
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (mut text, outer) = (cx.content_box(), cx.padding_box());
        // The arrows take the padding at the end too.
        if cx.direction() == Direction::Rtl {
            text.x0 = (text.x0 + ARROWS).min(text.x1);
            self.arrows = Rect { x1: text.x0, ..outer };
        } else {
            text.x1 = (text.x1 - ARROWS).max(text.x0);
            self.arrows = Rect { x0: text.x1, ..outer };
        }
        self.field.laid_out(cx, text);
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.field.paint(cx);
        let middle = self.arrows.center() + cx.visible().origin().to_vec2();
        let mut path = BezPath::new();
        for way in [-1.0, 1.0] {
            path.move_to(middle + Vec2::new(-3.5, 2.5 * way));
            path.line_to(middle + Vec2::new(0.0, 6.0 * way));
            path.line_to(middle + Vec2::new(3.5, 2.5 * way));
        }
        cx.stroke(&path, &Stroke::new(1.5), cx.placeholder_color());
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::SpinButton);
        cx.number(self.value, self.range.clone());
        cx.adjustable(self.step);
        self.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, _: Duration) {
        self.field.follow_drag(cx);
    }
}
