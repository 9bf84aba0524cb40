//! A workshop's orders: an editable grid, linked charts and a form, in three languages.

mod form;
mod grid;
mod orders;

use cloisonne::prelude::*;
use cloisonne::text::Locale;
pub(crate) use orders::{Book, EUROS, examples};

/// Each line has a word in English, German and Arabic, with tabs between.
const WORDS: &str = include_str!("words.tsv");
const LANGUAGES: [(&str, &str); 3] =
    [("en-US", "English"), ("de-DE", "Deutsch"), ("ar-EG", "العربية")];

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Orders").size(1320.0, 860.0).min_size(360.0, 480.0), |ui| {
        let book = Book::new(ui);
        let load = || examples(5000, Date::today());
        ui.spawn_blocking(load, move |ui, all| book.orders.set(ui, all));
        window(ui, book)
    })
}

pub(crate) fn window(ui: &mut Ui, book: Book) -> View<Panel> {
    let (sheet, errors) = Stylesheet::parse(include_str!("admin.css"));
    errors.into_iter().for_each(cloisonne::log_error);
    ui.set_stylesheet(sheet);
    speak(ui, 0);
    let toasts = Toasts::new(ui);
    let languages = radio_group(LANGUAGES.map(|(_, name)| name).into_iter().enumerate())
        .class("segmented")
        .bind_label(|ui| ui.translate("Language"))
        .on_change(|ui, &language| speak(ui, language));
    let header = (row().class("header").child(panel().class("logo")))
        .child(words("Orders").class("title").role(Role::Heading))
        .child(languages)
        .child(avatar("Enamel Works"));
    let sums = ui.signal(<[Points; 2]>::default());
    ui.watch(move |ui| book.daily_sums(ui), move |ui, new| *sums.write(ui) = new);
    let charts = [
        trend(book, "Revenue", EUROS.decimals(0), Series::area, move |ui| &sums.read(ui)[0]),
        trend(book, "Pieces", orders::PIECES, Series::bar, move |ui| &sums.read(ui)[1]),
    ];
    let page = (grid().class("page").children(charts))
        .child(form::new_order(ui, book, toasts))
        .child(grid::orders(ui, book));
    column().child(header).child(scroll_view(page).grow(1.0)).child(toasts.view())
}

fn words(english: &'static str) -> View<Label> {
    text(move |ui| ui.translate(english))
}

fn speak(ui: &mut Ui, language: usize) {
    let pair = |line: &'static str| line.split('\t').next().zip(line.split('\t').nth(language));
    ui.set_translations(WORDS.lines().filter_map(pair));
    ui.set_locale(Locale::new(LANGUAGES[language].0).unwrap_or_default());
    let is_arabic = LANGUAGES[language].0.starts_with("ar");
    let style = Style::new().direction(if is_arabic { Direction::Rtl } else { Direction::Ltr });
    ui.root(ui.main_window()).into_iter().for_each(|root| ui.merge_style(root, &style));
}

/// A chart under the sum of what it shows. All share one viewport, so they pan and zoom together.
fn trend<Read: Fn(&Ui) -> &Points + Copy + 'static>(
    book: Book,
    name: &'static str,
    format: NumberFormat,
    kind: fn(&'static str, Read) -> Series,
    points: Read,
) -> View<Panel> {
    let total = text(move |ui| {
        let period = book.period.get(ui);
        let shown = points(ui).as_slice().iter().filter(|point| period.contains(&point.x));
        format.format(ui, shown.map(|point| point.y).sum())
    });
    let chart = chart([kind(name, points).translated().class(name.to_lowercase())])
        .x_axis(ChartAxis::utc())
        .y_axis(ChartAxis::number().format(move |ui, value| format.format(ui, value)))
        .value(book.viewport)
        .bind_label(move |ui| ui.translate(name));
    (column().class("card").class("trend").child(words(name).class("caption")))
        .child(total.class("figure"))
        .child(chart)
}
