//! Gradient cards, a live chart that a thread feeds, and a table of a million rows.

mod requests;
mod traffic;

use cloisonne::prelude::*;
pub(crate) use traffic::{Sample, Traffic, start_feed};

fn main() -> Result<(), cloisonne::Error> {
    let window = WindowOptions::new("Dashboard").size(1120.0, 800.0).min_size(700.0, 600.0);
    cloisonne::run(window, |ui| {
        let traffic = ui.signal(Traffic::new());
        start_feed(ui, traffic);
        dashboard(ui, traffic)
    })
}

/// The whole window. It shows whatever `traffic` holds, and moves only when that changes.
pub(crate) fn dashboard(ui: &mut Ui, traffic: Signal<Traffic>) -> View<Panel> {
    let card = |title, colors, figure: fn(Sample) -> String| {
        card(title, colors, move |ui| figure(traffic.read(ui).latest))
    };
    let cards = grid().gap(16).grid_columns([Track::repeat(4, [Track::fr(1.0)])]).children([
        card("Requests a second", "#4f46e5, #9333ea", |now| format!("{:.0}", now.requests)),
        card("Median latency", "#0369a1, #0f766e", |now| format!("{:.1} ms", now.latency)),
        card("Cache hits", "#047857, #4d7c0f", |now| format!("{:.1}%", now.cache_hits)),
        card("Errors", "#c2410c, #be185d", |now| format!("{:.2}%", now.errors)),
    ]);
    let chart = chart([Series::area("Requests", move |ui| &traffic.read(ui).requests)])
        .x_axis(ChartAxis::time())
        .y_axis(ChartAxis::number().range(0.0..=4000.0).format(|_, count| format!("{count:.0}")))
        .label("Requests a second")
        .css("height: 176px; margin: 0 12px 8px");
    column()
        .css("padding: 20px 24px 24px; gap: 16px")
        .child(header())
        .child(cards)
        .child(section("Requests a second, last 30 seconds").shrink(0.0).child(chart))
        .child(section("1,000,000 requests").grow(1.0).child(requests::requests(ui)))
}

fn header() -> View<Panel> {
    let schemes =
        [(None, "System"), (Some(ColorScheme::Light), "Light"), (Some(ColorScheme::Dark), "Dark")];
    let scheme = radio_group(schemes)
        .class("segmented")
        .label("Theme")
        .on_change(|ui, &scheme| ui.set_color_scheme(scheme));
    row()
        .css("align-items: center; justify-content: space-between")
        .child(label("Traffic").role(Role::Heading).font_size(24).font_weight(700))
        .child(scheme)
}

fn card(title: &str, colors: &str, figure: impl Fn(&Ui) -> String + 'static) -> View<Panel> {
    let glow = "radial-gradient(circle at 100% 0, rgb(255 255 255 / 28%), transparent 55%)";
    column()
        .css(&format!("background: {glow}, linear-gradient(135deg in oklab, {colors})"))
        .css("box-shadow: 0 4px 12px rgb(0 0 0 / 18%), inset 0 1px rgb(255 255 255 / 25%)")
        .css("min-width: 0; padding: 14px 16px; gap: 2px; border-radius: 12px; color: white")
        .child(label(title).ellipsis())
        .child(text(figure).ellipsis().font_size(28).font_weight(700))
}

fn section(title: &str) -> View<Panel> {
    column()
        .css("border: 1px solid var(--border); border-radius: 12px; background: var(--surface)")
        .overflow(Overflow::Hidden)
        .child(label(title).role(Role::Heading).margin([12, 16]).font_weight(700))
}
