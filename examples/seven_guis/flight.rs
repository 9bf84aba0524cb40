//! A form whose fields constrain each other.

use cloisonne::prelude::*;

use super::{captioned, card};

#[derive(Clone, Copy, PartialEq)]
enum Trip {
    OneWay,
    Return,
}

/// Year, month and day, which compare as dates do.
type Date = [u32; 3];

pub fn flight(ui: &mut Ui) -> View<Panel> {
    let (trip, booked) = (ui.signal(Trip::OneWay), ui.signal(false));
    let [out, back] = [(); 2].map(|()| ui.signal(String::from("04.04.2030")));
    let date = |ui: &Ui, field: Signal<String>| parse_date(field.read(ui));
    let one_way = move |ui: &Ui| trip.get(ui) == Trip::OneWay;
    let bookable =
        move |ui: &Ui| date(ui, out).is_some() && (one_way(ui) || date(ui, back) >= date(ui, out));

    let date_field = |field| text_input().placeholder("dd.mm.yyyy").value(field);
    let out_field = date_field(out).invalid(move |ui| date(ui, out).is_none());
    let back_field = date_field(back).invalid(move |ui| !one_way(ui) && date(ui, back).is_none());
    let trips = [(Trip::OneWay, "One-way flight"), (Trip::Return, "Return flight")];
    let book = button("Book")
        .class("primary")
        .disabled(move |ui| !bookable(ui))
        .on_click(move |ui| booked.set(ui, true));
    let receipt = move |ui: &mut Ui| {
        let (out, back) = (out.read(ui), back.read(ui));
        let message = match trip.get(ui) {
            Trip::OneWay => format!("You have booked a one-way flight on {out}."),
            Trip::Return => format!("You have booked a flight on {out}, returning on {back}."),
        };
        let close = button("OK").align_self(Align::End).on_click(move |ui| booked.set(ui, false));
        column().gap(16).child(message).child(close)
    };
    card()
        .child(captioned("Trip", select(trips).value(trip)))
        .child(captioned("Departure", out_field))
        .child(captioned("Return", back_field).disabled(one_way))
        .child(book)
        .child(dialog(booked, "Booked", receipt))
}

fn parse_date(typed: &str) -> Option<Date> {
    let parts: Option<Vec<u32>> = typed.split('.').map(|part| part.trim().parse().ok()).collect();
    let [day, month, year @ 1000..=9999] = parts?[..] else { return None };
    let days = match month {
        2 if year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) => 29,
        2 => 28,
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    (1..=days).contains(&day).then_some([year, month, day])
}
