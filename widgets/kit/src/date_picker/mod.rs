//! A field for a date, with a calendar to pick it from.

mod calendar;
pub(crate) mod conventions;
mod date;
mod notation;

use std::cell::Cell;
use std::ops::RangeInclusive;
use std::rc::Rc;

use calendar::Calendar;
use cloisonne_core::{AccessCx, Changed, Control, Cx, Event, EventType, Handle, Key, Modifiers};
use cloisonne_core::{Role, Shortcut, Signal, Ui, View, Widget};
pub use date::{Date, DateError};
use notation::Dates;

use crate::sealed::Sealed;
use crate::{Popover, popover};
use cloisonne_widgets::authoring::{ValueField, one_line};
use cloisonne_widgets::authoring::{part, translated_label};

static STYLESHEET: &str = include_str!("date_picker.css");

/// The widget of [`date_picker`].
#[derive(Debug)]
pub struct DatePicker {
    /// Shared with the text field, which writes it as the user types.
    value: Rc<Cell<Option<Date>>>,
    range: RangeInclusive<Date>,
    /// `None` leaves it to the locale.
    first_weekday: Option<i32>,
    field: Option<Handle<ValueField<Dates>>>,
}

/// A field to type a date in, and a button that opens a calendar. Its value is an `Option<Date>`,
/// which is `None` while the field is empty. Text that is no day in its range stays, with an
/// [input error](cloisonne_core::Ui::set_input_error), and the value is then the one from before the edit.
///
/// Give it a [`View::label`] for screen readers. It needs the cargo feature `dates`. With `formats`
/// too, its text and its calendar follow the [locale](Ui::locale).
pub fn date_picker() -> View<DatePicker> {
    View::new(DatePicker {
        value: Rc::default(),
        range: Date::MIN..=Date::MAX,
        first_weekday: None,
        field: None,
    })
    .default_stylesheet(STYLESHEET)
}

/// The builder methods of a [`date_picker`].
pub trait DatePickerView: Sealed {
    /// Keeps the user to these days.
    fn range(self, range: RangeInclusive<Date>) -> Self;

    /// Starts the calendar's weeks so many days before Monday: 1 for Sunday, and 2 for Saturday.
    /// This overrides the locale.
    fn week_starts_early(self, days: u8) -> Self;
}

impl DatePickerView for View<DatePicker> {
    fn range(mut self, range: RangeInclusive<Date>) -> Self {
        let (a, b) = range.into_inner();
        self.widget_mut().range = a.min(b)..=a.max(b);
        self
    }

    fn week_starts_early(mut self, days: u8) -> Self {
        self.widget_mut().first_weekday = Some((-i32::from(days)).rem_euclid(7));
        self
    }
}

impl DatePicker {
    /// The date. It never comes from parsing only a part of the text.
    pub fn value(&self) -> Option<Date> {
        self.value.get()
    }

    fn add_parts(&mut self, cx: &mut Cx<'_>) {
        let (this, ui, value) = (cx.id().typed::<Self>(), cx.ui(), self.value.clone());
        let open = ui.signal(false);
        let dates = Dates { range: self.range.clone(), locale: ui.locale() };
        let field = ValueField::new(dates, None, move |cx, date| {
            value.set(date);
            cx.ui().emit(this, Changed(date));
        });
        let follow = |own: &mut ValueField<Dates>, cx: &mut Cx<'_>, (locale, hint)| {
            if own.notation.locale != locale {
                own.change_notation(cx, |dates| dates.locale = locale);
            }
            own.field.set_placeholder(cx, hint);
        };
        let field = (translated_label(one_line(field), "Date")
            .bind(follow, |ui| (ui.locale(), conventions::of(ui.locale()).form(ui))))
        .shortcut(Shortcut::new(Modifiers::ALT, Key::Down), move |ui| open.set(ui, true));
        let field = *self.field.insert(ui.append(this, field));
        let (range, first_weekday) = (self.range.clone(), self.first_weekday);
        let chosen = move |ui: &Ui| ui.widget(this).and_then(Self::value);
        let choose =
            move |ui: &mut Ui, date| _ = ui.update(field, |own, cx| own.choose(cx, Some(date)));
        ui.append(this, calendar_button(open, range, first_weekday, chosen, choose));
    }
}

/// A button that opens a calendar. With no `first_weekday`, the locale decides.
pub(crate) fn calendar_button(
    open: Signal<bool>,
    range: RangeInclusive<Date>,
    first_weekday: Option<i32>,
    chosen: impl Fn(&Ui) -> Option<Date> + 'static,
    choose: impl Fn(&mut Ui, Date) + Copy + 'static,
) -> View<Popover> {
    let (least, greatest) = range.into_inner();
    let button = popover(open, part("calendar-sign"), move |ui| {
        let chosen = chosen(ui);
        let cursor = ui.signal(chosen.unwrap_or_else(Date::today).clamp(least, greatest));
        let first_weekday = ui.memo(move |ui: &Ui| {
            first_weekday.unwrap_or_else(|| conventions::of(ui.locale()).first_weekday())
        });
        Calendar { least, greatest, first_weekday, chosen, cursor }.view(move |ui, date| {
            choose(ui, date);
            open.set(ui, false);
        })
    });
    translated_label(button, "Choose a date").default_stylesheet(STYLESHEET)
}

impl Control for DatePicker {
    type Value = Option<Date>;

    /// Setting the current date again leaves the text as it was typed.
    fn set_value(&mut self, cx: &mut Cx<'_>, date: Option<Date>) {
        self.value.set(date);
        if let Some(field) = self.field {
            cx.ui().update(field, |field, cx| field.set_value(cx, date));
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
