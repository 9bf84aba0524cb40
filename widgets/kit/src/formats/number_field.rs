//! A field for a number in a format, or for none.

use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne_core::{AccessCx, Action, Changed, Control, Cx, Event, EventType, Key, MeasureCx};
use cloisonne_core::{Measured, Modifiers, PaintCx, Role, Space, Ui, View, Widget};
use cloisonne_widgets::authoring::{Notation, Refusal, ValueField, message, one_line};

use super::number::{LocalNumbers, NumberFormat, decimals_of};
use crate::sealed::Sealed;

const ALL: RangeInclusive<f64> = f64::MIN..=f64::MAX;

struct Amounts {
    numbers: LocalNumbers,
    range: RangeInclusive<f64>,
}

impl Notation for Amounts {
    type Value = Option<f64>;

    fn parse(&self, ui: &Ui, text: &str) -> Result<Option<f64>, Refusal> {
        if text.trim().is_empty() {
            return Ok(None);
        }
        let number = self.numbers.read(ui, text).map_err(Refusal::Unreadable)?;
        let beyond = |english, limit| {
            Err(Refusal::OutOfRange(message(ui, english, &self.numbers.write(limit))))
        };
        match self.range.clone().into_inner() {
            (least, _) if number < least => beyond("Must be at least {}", least),
            (_, most) if number > most => beyond("Must be at most {}", most),
            _ => Ok(Some(number)),
        }
    }

    fn format(&self, _: &Ui, number: &Option<f64>) -> String {
        number.map(|number| self.numbers.write(number)).unwrap_or_default()
    }

    fn has_limits(&self) -> bool {
        self.range != ALL
    }
}

/// The widget of [`number_field`]. Its type in stylesheets is `number-input`.
pub struct NumberField {
    input: ValueField<Amounts>,
    step: f64,
}

/// A field for a number in `format`. Its value is an `Option<f64>`, which is `None` while the field
/// is empty, as it is at the start. Text that is no number in its range stays, with an
/// [input error](Ui::set_input_error), and the value is then the one from before the edit.
///
/// Up and Down step the number. It needs the cargo feature `formats`.
pub fn number_field(format: NumberFormat) -> View<NumberField> {
    let amounts = Amounts { numbers: LocalNumbers::default(), range: ALL };
    let input = ValueField::new(amounts, None, |cx, new| cx.emit(Changed(new)));
    one_line(NumberField { input, step: 1.0 })
        .bind(NumberField::set_numbers, move |ui| format.localized(ui))
}

/// The builder methods of a [`number_field`].
pub trait NumberFieldView: Sealed {
    /// Refuses the numbers outside a range. An end that is NaN is unbounded, and an inverted range
    /// collapses to its start.
    fn range(self, range: RangeInclusive<f64>) -> Self;

    /// Sets how far Up and Down move the number. Page Up and Page Down move ten times as far.
    fn step(self, step: f64) -> Self;
}

impl NumberFieldView for View<NumberField> {
    fn range(mut self, range: RangeInclusive<f64>) -> Self {
        let start = f64::MIN.max(*range.start()).min(f64::MAX);
        self.widget_mut().input.notation.range = start..=f64::MAX.min(*range.end()).max(start);
        self
    }

    fn step(mut self, step: f64) -> Self {
        if step.is_normal() {
            self.widget_mut().step = step.abs();
        }
        self
    }
}

impl NumberField {
    /// The number. It never comes from parsing only a part of the text.
    pub fn value(&self) -> Option<f64> {
        *self.input.value()
    }

    fn set_numbers(&mut self, cx: &mut Cx<'_>, numbers: LocalNumbers) {
        if self.input.notation.numbers != numbers {
            self.input.change_notation(cx, |amounts| amounts.numbers = numbers);
        }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, number: f64) {
        let Amounts { numbers, range } = &self.input.notation;
        let number = numbers.rounded(number).clamp(*range.start(), *range.end());
        self.input.choose(cx, Some(number));
    }

    /// The sum is rounded to the decimals of its terms, so that 0.2 and 0.1 make 0.3.
    fn move_by(&mut self, cx: &mut Cx<'_>, steps: f64) {
        let text = self.input.field.editor.text();
        let typed = self.input.notation.numbers.read(cx.ui(), &text).ok();
        let held = self.value().filter(|value| value.is_finite() && !text.trim().is_empty());
        let from = typed.or(held).unwrap_or(0.0);
        let (to, decimals) =
            (from + steps * self.step, decimals_of(from).max(decimals_of(self.step)));
        self.choose(cx, format!("{to:.decimals$}").parse().unwrap_or(to));
        cx.handled();
    }
}

impl Control for NumberField {
    type Value = Option<f64>;

    /// Setting the current number again leaves the text as it was typed. NaN counts as `None`.
    fn set_value(&mut self, cx: &mut Cx<'_>, number: Option<f64>) {
        self.input.set_value(cx, number.filter(|number| !number.is_nan()));
    }
}

impl Widget for NumberField {
    fn name(&self) -> &'static str {
        "number-input"
    }

    fn emits(&self, event: EventType) -> bool {
        self.input.emits(event)
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let is_composing = self.input.field.editor.is_composing();
        match *event {
            Event::Key(press) if press.modifiers == Modifiers::NONE && !is_composing => {
                match press.key {
                    Key::Up => return self.move_by(cx, 1.0),
                    Key::Down => return self.move_by(cx, -1.0),
                    Key::PageUp => return self.move_by(cx, 10.0),
                    Key::PageDown => return self.move_by(cx, -10.0),
                    _ => {}
                }
            }
            Event::Action(Action::Increment) => self.move_by(cx, 1.0),
            Event::Action(Action::Decrement) => self.move_by(cx, -1.0),
            Event::Action(Action::SetNumber(number)) if !number.is_nan() => self.choose(cx, number),
            _ => {}
        }
        self.input.event(cx, event);
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        self.input.measure(cx, space)
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.input.laid_out(cx);
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.input.paint(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::SpinButton);
        if let Some(number) = self.value() {
            cx.number(number, self.input.notation.range.clone());
        }
        cx.adjustable(self.step);
        self.input.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
        self.input.animate(cx, elapsed);
    }
}
