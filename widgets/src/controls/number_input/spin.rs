//! What the fields for numbers and for integers share.

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::kurbo::{BezPath, Rect, Stroke, Vec2};
use cloisonne_core::style::State;
use cloisonne_core::text::{Direction, Editor, Locale};
use cloisonne_core::{AccessCx, Action, Changed, Cx, Event, Key, MeasureCx, PointerButton};
use cloisonne_core::{EventType, Measured, Modifiers, PaintCx, Role, Space, Timer, Widget};

use super::super::text_input::{Field, Outcome};
use super::number::Number;

/// The width of a field that is given none, in ems.
const WIDTH: f64 = 5.0;
/// The width of the two arrows, in logical pixels.
const ARROWS: f64 = 16.0;
/// How long an arrow is held before it repeats, and how often it then does.
const HOLD: Duration = Duration::from_millis(400);
const REPEAT: Duration = Duration::from_millis(60);

pub(super) struct Spin<N> {
    field: Field,
    locale: Locale,
    /// Always within the range.
    pub value: N,
    range: RangeInclusive<N>,
    pub step: N,
    arrows: Rect,
    /// The arrow that is held, as +1 or -1, and its next repeat.
    held: Option<(i8, Timer)>,
}

impl<N: Number> Spin<N> {
    pub fn new() -> Self {
        let (field, locale) = (Field::new(Editor::single_line()), Locale::default());
        let (value, step) = (N::nearest(0.0), N::nearest(1.0));
        Self { field, locale, value, range: N::ALL, step, arrows: Rect::ZERO, held: None }
    }

    /// Sets the range of one that is yet to be mounted.
    pub fn start_with_range(&mut self, range: RangeInclusive<N>) {
        self.range = N::tamed(range);
        self.value = self.value.within(&self.range);
    }

    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<N>) {
        if self.range != N::tamed(range.clone()) {
            self.range = N::tamed(range);
            self.show(cx, self.value);
        }
    }

    /// The same number leaves the text as it was typed.
    pub fn set_value(&mut self, cx: &mut Cx<'_>, value: N) {
        if value != self.value {
            self.show(cx, value);
        }
    }

    fn typed(&self) -> Option<N> {
        N::parse(&self.locale.plain_number(&self.field.editor.text())?)
    }

    fn show(&mut self, cx: &mut Cx<'_>, value: N) {
        self.value = value.within(&self.range);
        let mark = self.locale.decimal_mark().to_string();
        self.field.set_text(cx, &self.value.to_string().replace('.', &mark));
        cx.set_state(State::Invalid, false);
        cx.request_access();
    }

    /// Takes a number from the user.
    fn choose(&mut self, cx: &mut Cx<'_>, value: N) {
        let before = self.value;
        self.show(cx, value);
        if self.value != before {
            cx.emit(Changed(self.value));
        }
    }

    fn move_by(&mut self, cx: &mut Cx<'_>, steps: i8) {
        self.choose(cx, self.typed().unwrap_or(self.value).moved(steps, self.step));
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
        let (id, composing) = (cx.id(), self.field.editor.is_composing());
        match *event {
            Event::Mounted => {
                self.locale = cx.ui().locale();
                self.show(cx, self.value);
            }
            Event::Key(press) if press.modifiers == Modifiers::NONE && !composing => {
                match press.key {
                    Key::Up => return self.move_by(cx, 1),
                    Key::Down => return self.move_by(cx, -1),
                    Key::PageUp => return self.move_by(cx, 10),
                    Key::PageDown => return self.move_by(cx, -10),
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
            // Half a number survives a visit to another window.
            Event::FocusLost if !cx.has_state(State::Focus) => {
                self.choose(cx, self.typed().unwrap_or(self.value));
            }
            Event::Action(Action::Increment) => self.move_by(cx, 1),
            Event::Action(Action::Decrement) => self.move_by(cx, -1),
            Event::Action(Action::SetNumber(value)) if !value.is_nan() => {
                self.choose(cx, N::nearest(value))
            }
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
        // The locale has changed, which lays everything out again.
        if self.locale != cx.ui().locale() {
            self.locale = cx.ui().locale();
            self.show(cx, self.value);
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
        cx.number(self.value.to_f64(), self.range.start().to_f64()..=self.range.end().to_f64());
        cx.adjustable(self.step.to_f64());
        self.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, _: Duration) {
        self.field.follow_drag(cx);
    }
}
