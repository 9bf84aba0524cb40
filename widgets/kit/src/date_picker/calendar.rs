//! A month of days, as WAI-ARIA's date picker has it.

use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{Cx, Event, Key, Memo, Modifiers, Role, Signal, Ui, View, WidgetId};
use cloisonne_widgets::authoring::chevron;

use super::conventions;
use super::date::Date;
use cloisonne_widgets::authoring::back_and_on;
use cloisonne_widgets::authoring::{Part, part, tab_stop_if, translated_label};
use cloisonne_widgets::controls::{button, text};

/// Enough for any month, so that the calendar keeps its size and its cells.
const WEEKS: i32 = 6;

#[derive(Clone, Copy)]
pub(super) struct Calendar {
    pub least: Date,
    pub greatest: Date,
    /// The weekday of the first column, where Monday is zero.
    pub first_weekday: Memo<i32>,
    pub chosen: Option<Date>,
    /// The day that keys act on. Its month is the one on show.
    pub cursor: Signal<Date>,
}

fn month_name(ui: &Ui, date: Date) -> String {
    conventions::for_names(ui).month_name(ui, date)
}

impl Calendar {
    pub fn view(self, choose: impl Fn(&mut Ui, Date) + 'static) -> View<Part> {
        let (choose, today) = (Rc::new(choose), Date::today());
        let turn = |class, name, months| {
            translated_label(button(chevron()).class("ghost").class(class), name).on_click(
                move |ui| {
                    self.go_to(ui, self.cursor.get(ui).plus_months(months));
                    ui.announce(month_name(ui, self.cursor.get(ui)));
                },
            )
        };
        let title = move |ui: &Ui| month_name(ui, self.cursor.get(ui));
        let header = (part("month").child(turn("previous-month", "Previous month", -1)))
            .child(text(title))
            .child(turn("next-month", "Next month", 1));
        let weekdays = (0..7).map(|column| {
            let names = move |ui: &Ui| {
                let weekday = (column + self.first_weekday.get(ui)) % 7;
                conventions::for_names(ui).weekday_names(ui, weekday)
            };
            (part("weekday").role(Role::ColumnHeader).bind_label(move |ui| names(ui).full))
                .child(text(move |ui| names(ui).short))
        });
        let week = |week| {
            let days = (0..7).map(|day| self.cell(7 * week + day, today, choose.clone()));
            part("week").role(Role::Row).children(days)
        };
        // Another first weekday moves the cursor to another cell.
        let follow_cursor = move |_: &mut Part, cx: &mut Cx<'_>, _| {
            let grid = cx.id();
            if cx.has_state(State::FocusWithin) {
                cx.ui().defer(move |ui| self.focus_cursor(ui, grid));
            }
        };
        let grid = (part("days").role(Role::Grid).bind_label(title))
            .child(part("week").role(Role::Row).children(weekdays))
            .children((0..WEEKS).map(week))
            .bind(follow_cursor, move |ui| self.first_weekday.get(ui))
            .on_event(move |cx, event| self.key(cx, event))
            .on_mount(move |ui, grid| ui.defer(move |ui| self.focus_cursor(ui, grid.id())));
        part("calendar").child(header).child(grid)
    }

    fn column(self, ui: &Ui, date: Date) -> i32 {
        (date.weekday() - self.first_weekday.get(ui)).rem_euclid(7)
    }

    /// Which cell the cursor is in.
    fn place(self, ui: &Ui) -> i32 {
        let cursor = self.cursor.get(ui);
        let before = i32::from(cursor.day()) - 1;
        (self.column(ui, cursor) - before).rem_euclid(7) + before
    }

    fn cell(
        self,
        place: i32,
        today: Date,
        choose: Rc<impl Fn(&mut Ui, Date) + 'static>,
    ) -> View<Part> {
        let date = move |ui: &Ui| self.cursor.get(ui).plus_days(place - self.place(ui));
        let name = move |ui: &Ui| {
            date(ui).map_or(String::new(), |own| conventions::for_names(ui).day_name(ui, own))
        };
        let number = move |ui: &Ui| {
            date(ui).map_or(String::new(), |own| conventions::of(ui.locale()).day_number(own))
        };
        let cell = part("day").role(Role::GridCell).clickable().bind_label(name);
        tab_stop_if(cell, move |ui| self.place(ui) == place)
            .child(text(number))
            .class_if("other-month", move |ui| {
                date(ui).map(Date::month) != Some(self.cursor.get(ui).month())
            })
            .class_if("today", move |ui| date(ui) == Some(today))
            .state_if(State::Selected, move |ui| self.chosen.is_some() && date(ui) == self.chosen)
            .disabled(move |ui| date(ui).is_none_or(|own| own < self.least || own > self.greatest))
            .on_click(move |ui| date(ui).into_iter().for_each(|date| choose(ui, date)))
    }

    fn go_to(self, ui: &mut Ui, date: Date) {
        self.cursor.set(ui, date.clamp(self.least, self.greatest));
    }

    fn focus_cursor(self, ui: &mut Ui, grid: WidgetId) {
        let mut cells = ui.children(grid).into_iter().skip(1).flat_map(|week| ui.children(week));
        if let Some(cell) = ui.contains(grid).then(|| cells.nth(self.place(ui) as usize)).flatten()
        {
            ui.focus(cell);
        }
    }

    fn key(self, cx: &mut Cx<'_>, event: &Event) {
        let (grid, [back, on], Event::Key(press)) = (cx.id(), back_and_on(cx), event) else {
            return;
        };
        let cursor = self.cursor.get(cx.ui());
        let column = self.column(cx.ui(), cursor);
        let months = if press.modifiers == Modifiers::SHIFT { 12 } else { 1 };
        let to = match press.key {
            key if key == back => cursor.plus_days(-1),
            key if key == on => cursor.plus_days(1),
            Key::Up => cursor.plus_days(-7),
            Key::Down => cursor.plus_days(7),
            Key::Home => cursor.plus_days(-column),
            Key::End => cursor.plus_days(6 - column),
            Key::PageUp => Some(cursor.plus_months(-months)),
            Key::PageDown => Some(cursor.plus_months(months)),
            _ => return,
        };
        self.go_to(cx.ui(), to.unwrap_or(cursor));
        cx.ui().defer(move |ui| self.focus_cursor(ui, grid));
        cx.handled();
    }
}
