//! What the fields for numbers and for integers share.

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::kurbo::{BezPath, Rect, Stroke, Vec2};
use cloisonne_core::style::Direction;
use cloisonne_core::style::State;
use cloisonne_core::text::Locale;
use cloisonne_core::{AccessCx, Action, Changed, Cx, Event, Key, MeasureCx, PointerButton};
use cloisonne_core::{EventType, Measured, Modifiers, PaintCx, Role, Space, Timer, Widget};

use super::notation::Numerals;
use super::number::Number;
use crate::authoring::ValueField;

/// The width of a field that is given none, in ems.
const WIDTH: f64 = 5.0;
/// The width of the two arrows, in logical pixels.
const ARROWS: f64 = 16.0;
/// How long an arrow is held before it repeats, and how often it then does.
const HOLD: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(60);

pub(super) struct Spin<N: Number> {
    input: ValueField<Numerals<N>>,
    /// Whether code has set the value. Until then, the default value is clamped to the range.
    is_given: bool,
    pub step: N,
    arrows: Rect,
    /// The arrow that is held, as +1 or -1, and its next repeat.
    held: Option<(i8, Timer)>,
}

impl<N: Number> Spin<N> {
    pub fn new() -> Self {
        let numerals = Numerals { locale: Locale::default(), range: N::ALL };
        let input = ValueField::new(numerals, N::nearest(0.0), |cx, new| cx.emit(Changed(new)));
        Self { input, is_given: false, step: N::nearest(1.0), arrows: Rect::ZERO, held: None }
    }

    pub fn value(&self) -> N {
        *self.input.value()
    }

    /// Sets the range before the field is mounted.
    pub fn start_with_range(&mut self, range: RangeInclusive<N>) {
        self.input.notation.range = N::tamed(range);
    }

    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<N>) {
        let range = N::tamed(range);
        if std::mem::replace(&mut self.input.notation.range, range.clone()) != range {
            self.start_within_range(cx);
            self.input.read_again(cx);
        }
    }

    fn start_within_range(&mut self, cx: &mut Cx<'_>) {
        if !self.is_given && !cx.has_state(State::Edited) {
            self.input.set_value(cx, self.value().within(&self.input.notation.range));
        }
    }

    pub fn set_value(&mut self, cx: &mut Cx<'_>, value: N) {
        self.is_given = true;
        self.input.set_value(cx, value);
    }

    fn choose(&mut self, cx: &mut Cx<'_>, value: N) {
        self.input.choose(cx, value.within(&self.input.notation.range));
    }

    fn move_by(&mut self, cx: &mut Cx<'_>, steps: i8) {
        let typed = self.input.notation.number(&self.input.field.editor.text()).ok();
        let value = Some(self.value()).filter(|value| value.to_f64().is_finite());
        self.choose(cx, typed.or(value).unwrap_or(N::nearest(0.0)).moved(steps, self.step));
        cx.handled();
    }

    fn hold(&mut self, cx: &mut Cx<'_>, steps: i8, delay: Duration) {
        self.move_by(cx, steps);
        self.held = Some((steps, cx.start_timer(delay)));
    }
}

impl<N: Number> Widget for Spin<N> {
    fn name(&self) -> &'static str {
        "number-input"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<N>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let (id, composing) = (cx.id(), self.input.field.editor.is_composing());
        match *event {
            Event::Mounted => {
                self.input.notation.locale = cx.ui().locale();
                self.start_within_range(cx);
            }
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
                self.choose(cx, N::nearest(value))
            }
            _ => {}
        }
        self.input.event(cx, event);
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        let width = (WIDTH * cx.font_size() + ARROWS).min(space.max_width);
        let height = self.input.field.editor.line_height(cx);
        self.input.field.measured(cx, space, (width, height))
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        // A change of locale lays everything out again, so it is detected here.
        let locale = cx.ui().locale();
        if self.input.notation.locale != locale {
            self.input.change_notation(cx, |numerals| numerals.locale = locale);
        }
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
        cx.number(self.value().to_f64(), range.start().to_f64()..=range.end().to_f64());
        cx.adjustable(self.step.to_f64());
        self.input.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
        self.input.animate(cx, elapsed);
    }
}
