//! A field for a date, with a calendar to pick it from.

mod calendar;
mod date;

use std::ops::RangeInclusive;

use calendar::Calendar;
use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Blurred, Changed, Control, Cx, Event, EventType, Handle, Key};
use cloisonne_core::{Modifiers, Role, Shortcut, Ui, View, Widget};
pub use date::{Date, DateError};

use super::part::{named, part};
use super::sealed::Sealed;
use super::{TextInput, TextInputView, popover, text_input};

/// The widget of [`date_picker`].
#[derive(Debug)]
pub struct DatePicker {
    value: Option<Date>,
    range: RangeInclusive<Date>,
    first_weekday: i32,
    field: Option<Handle<TextInput>>,
}

/// A field to type a date in, and a button that opens a calendar. Its value is an `Option<Date>`,
/// which is `None` while the field is empty. Leaving the field puts back the last valid date.
///
/// Give it a [`View::label`] for screen readers. It needs the cargo feature `dates`.
pub fn date_picker() -> View<DatePicker> {
    View::new(DatePicker {
        value: None,
        range: Date::MIN..=Date::MAX,
        first_weekday: 0,
        field: None,
    })
}

/// The builder methods of a [`date_picker`].
pub trait DatePickerView: Sealed {
    /// Keeps the user to these days.
    fn range(self, range: RangeInclusive<Date>) -> Self;

    /// Starts the calendar's weeks so many days before Monday: 1 for Sunday, and 2 for Saturday.
    fn week_starts_early(self, days: u8) -> Self;
}

impl DatePickerView for View<DatePicker> {
    fn range(mut self, range: RangeInclusive<Date>) -> Self {
        let (a, b) = range.into_inner();
        self.widget_mut().range = a.min(b)..=a.max(b);
        self
    }

    fn week_starts_early(mut self, days: u8) -> Self {
        self.widget_mut().first_weekday = (-i32::from(days)).rem_euclid(7);
        self
    }
}

impl DatePicker {
    /// The latest date that was valid.
    pub fn value(&self) -> Option<Date> {
        self.value
    }

    fn add_parts(&mut self, cx: &mut Cx<'_>) {
        let (this, ui) = (cx.id().typed::<Self>(), cx.ui());
        let open = ui.signal(false);
        let tidy = move |ui: &mut Ui| _ = ui.update(this, |own, cx| own.show(cx));
        let field = (named(text_input(), "Date").placeholder(ui.translate("YYYY-MM-DD")))
            .on_change(move |ui, text| _ = ui.update(this, |own, cx| own.read(cx, text)))
            .on(move |ui, Blurred| tidy(ui))
            .shortcut(Shortcut::new(Modifiers::ALT, Key::Down), move |ui| open.set(ui, true));
        self.field = Some(ui.append(this, field));
        let ((least, greatest), first_weekday) =
            (self.range.clone().into_inner(), self.first_weekday);
        let button = popover(open, part("calendar-sign"), move |ui| {
            let chosen = ui.widget(this).and_then(Self::value);
            let cursor = ui.signal(chosen.unwrap_or_else(Date::today).clamp(least, greatest));
            Calendar { least, greatest, first_weekday, chosen, cursor }.view(move |ui, date| {
                ui.update(this, |own, cx| own.choose(cx, Some(date)));
                tidy(ui);
                open.set(ui, false);
            })
        });
        ui.append(this, named(button, "Choose a date"));
    }

    fn read(&mut self, cx: &mut Cx<'_>, text: &str) {
        let date = text.parse().ok().filter(|date| self.range.contains(date));
        let is_valid = date.is_some() || text.trim().is_empty();
        self.field
            .into_iter()
            .for_each(|field| cx.ui().set_state(field, State::Invalid, !is_valid));
        if is_valid {
            self.choose(cx, date);
        }
    }

    fn choose(&mut self, cx: &mut Cx<'_>, date: Option<Date>) {
        if std::mem::replace(&mut self.value, date) != date {
            cx.emit(Changed(date));
        }
    }

    fn show(&self, cx: &mut Cx<'_>) {
        if let Some(field) = self.field {
            let text = self.value.map_or(String::new(), |date| date.to_string());
            cx.ui().update(field, |field, cx| field.set_text(cx, text));
            cx.ui().set_state(field, State::Invalid, false);
        }
    }
}

impl Control for DatePicker {
    type Value = Option<Date>;

    /// The same date leaves the text as it was typed.
    fn set_value(&mut self, cx: &mut Cx<'_>, date: Option<Date>) {
        if std::mem::replace(&mut self.value, date) != date {
            self.show(cx);
        }
    }
}

impl Widget for DatePicker {
    fn name(&self) -> &'static str {
        "date-picker"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<Option<Date>>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            self.add_parts(cx);
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Group);
    }
}
