//! A field for a number, with arrows that step it.

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::kurbo::{BezPath, Rect, Stroke, Vec2};
use cloisonne_core::style::{Direction, State};
use cloisonne_core::{AccessCx, Action, Changed, Control, Cx, Event, EventType, Key, MeasureCx};
use cloisonne_core::{Measured, Modifiers, PaintCx, PointerButton, Role, Space, Timer};
use cloisonne_core::{Ui, View, Widget};

use super::notation::{Bounded, NumberNotation};
use super::number::Number;
use crate::authoring::{ValueField, one_line};
use crate::sealed::Sealed;

/// The width of the two arrows, in logical pixels.
const ARROWS: f64 = 16.0;
/// How long an arrow is held before it repeats, and how often it then does.
const HOLD: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(60);

/// A spin button. Its type in stylesheets is `number-input`, with the class `over-arrows` while
/// the pointer is on those. They are drawn in the `placeholder-color`.
///
/// Its value is the number that its whole text is, or while that is no number within the range,
/// the one from before the edit. It emits [`Changed`] for each. Text that is no such number stays,
/// with an [input error](Ui::set_input_error), until Escape.
pub struct Spin<S: NumberNotation> {
    input: ValueField<Bounded<S>>,
    /// Whether code has set the value. Until then, the default value is clamped to the range.
    is_given: bool,
    step: S::Number,
    arrows: Rect,
    /// The arrow that is held, as +1 or -1, and its next repeat.
    held: Option<(i8, Timer)>,
}

/// A spin button that follows the numerals which `read` gives.
#[track_caller]
pub fn spin<S: NumberNotation>(read: impl Fn(&Ui) -> S + 'static) -> View<Spin<S>> {
    let notation = Bounded { numerals: S::default(), range: S::Number::ALL };
    let input = ValueField::new(notation, S::Value::default(), |cx, new| cx.emit(Changed(new)));
    let step = S::Number::nearest(1.0);
    one_line(Spin { input, is_given: false, step, arrows: Rect::ZERO, held: None })
        .bind(Spin::set_numerals, read)
}

/// The builder methods of a [`Spin`].
pub trait NumberInputView<N>: Sealed {
    /// Refuses the numbers outside a range. An end that is NaN is unbounded, and an inverted range
    /// collapses to its start.
    fn range(self, range: RangeInclusive<N>) -> Self;

    /// Sets how far an arrow moves the number. Page Up and Page Down move ten times as far.
    fn step(self, step: N) -> Self;
}

impl<S: NumberNotation> NumberInputView<S::Number> for View<Spin<S>> {
    fn range(mut self, range: RangeInclusive<S::Number>) -> Self {
        self.widget_mut().input.notation.range = Number::tamed(range);
        self
    }

    fn step(mut self, step: S::Number) -> Self {
        let spin = self.widget_mut();
        spin.step = step.as_step().unwrap_or(spin.step);
        self
    }
}

impl<S: NumberNotation> Spin<S> {
    /// The number. It never comes from parsing only a part of the text.
    pub fn value(&self) -> S::Value {
        *self.input.value()
    }

    /// Sets the range. A number outside it stays, and is invalid.
    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<S::Number>) {
        let range = Number::tamed(range);
        if std::mem::replace(&mut self.input.notation.range, range.clone()) != range {
            self.start_within_range(cx);
            self.input.read_again(cx);
        }
    }

    fn set_numerals(&mut self, cx: &mut Cx<'_>, numerals: S) {
        if self.input.notation.numerals != numerals {
            self.input.change_notation(cx, |notation| notation.numerals = numerals);
        }
    }

    fn number(&self) -> Option<S::Number> {
        self.value().into()
    }

    fn start_within_range(&mut self, cx: &mut Cx<'_>) {
        if let Some(number) =
            self.number().filter(|_| !self.is_given && !cx.has_state(State::Edited))
        {
            self.input.set_value(cx, number.within(&self.input.notation.range).into());
        }
    }

    /// The number is rounded as it will be shown.
    fn choose(&mut self, cx: &mut Cx<'_>, number: S::Number) {
        let Bounded { numerals, range } = &self.input.notation;
        let shown = numerals.read(cx.ui(), &numerals.write(number)).unwrap_or(number);
        self.input.choose(cx, shown.within(range).into());
    }

    fn move_by(&mut self, cx: &mut Cx<'_>, steps: i8) {
        let typed = self.input.notation.numerals.read(cx.ui(), &self.input.field.editor.text());
        let held = self.number().filter(|number| number.to_f64().is_finite());
        self.choose(cx, typed.ok().or(held).unwrap_or_default().moved(steps, self.step));
        cx.handled();
    }

    fn hold(&mut self, cx: &mut Cx<'_>, steps: i8, delay: Duration) {
        self.move_by(cx, steps);
        self.held = Some((steps, cx.start_timer(delay)));
    }
}

impl<S: NumberNotation> Control for Spin<S> {
    type Value = S::Value;

    /// Setting the current number again leaves the text as typed. NaN shows as an empty field.
    fn set_value(&mut self, cx: &mut Cx<'_>, value: S::Value) {
        self.is_given = true;
        self.input.set_value(cx, value);
    }
}

impl<S: NumberNotation> Widget for Spin<S> {
    fn name(&self) -> &'static str {
        "number-input"
    }

    fn emits(&self, event: EventType) -> bool {
        self.input.emits(event)
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, composing) = (cx.id(), self.input.field.editor.is_composing());
        match *event {
            Event::Mounted => self.start_within_range(cx),
            Event::Key(press) if press.modifiers == Modifiers::NONE && !composing => {
                match press.key {
                    Key::Up => return self.move_by(cx, 1),
                    Key::Down => return self.move_by(cx, -1),
                    Key::PageUp => return self.move_by(cx, 10),
                    Key::PageDown => return self.move_by(cx, -10),
                    _ => {}
                }
            }
            Event::PointerDown(pointer)
                if pointer.button == PointerButton::Primary
                    && self.arrows.contains(pointer.position) =>
            {
                cx.capture_pointer();
                let up = pointer.position.y < self.arrows.center().y;
                return self.hold(cx, if up { 1 } else { -1 }, HOLD);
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
            Event::Action(Action::Increment) => self.move_by(cx, 1),
            Event::Action(Action::Decrement) => self.move_by(cx, -1),
            Event::Action(Action::SetNumber(value)) if !value.is_nan() => {
                self.choose(cx, Number::nearest(value))
            }
            _ => {}
        }
        self.input.event(cx, event);
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        let width = (S::WIDTH * cx.font_size() + ARROWS).min(space.max_width);
        let height = self.input.field.editor.line_height(cx);
        self.input.field.measured(cx, space, (width, height))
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
        self.input.field.laid_out(cx, text);
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.input.paint(cx);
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
        let range = &self.input.notation.range;
        if let Some(number) = self.number() {
            cx.number(number.to_f64(), range.start().to_f64()..=range.end().to_f64());
        }
        cx.adjustable(self.step.to_f64());
        self.input.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
        self.input.animate(cx, elapsed);
    }
}
