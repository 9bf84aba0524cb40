//! Selectors of order, on rows of which only some are built.

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

#[test]
fn rows_count_from_the_first_of_the_list_wherever_it_is_scrolled() {
    let css = "#list panel { width: 10px; height: 20px }
        list-row:nth-child(even) > panel { min-width: 20px }
        list-row:nth-of-type(3n) > panel { margin-left: 5px }
        list-row:first-child > panel { min-width: 30px }";
    let mut signal = None;
    let mut app = Harness::new(|ui| {
        ui.set_stylesheet(Stylesheet::parse(css).0);
        let first = *signal.insert(ui.signal(100));
        let rows = move |ui: &Ui| first.get(ui)..10_000;
        virtual_list(rows, |_, row| panel().id(row.to_string())).id("list")
    });
    let signal = signal.unwrap();
    let check = |app: &Harness| {
        let (ui, first) = (app.ui(), signal.get(app.ui()));
        let built = (first..10_000).filter_map(|row| Some((row, ui.find(&row.to_string())?)));
        let built = Vec::from_iter(built);
        assert!(built.len() > 20);
        for (row, id) in built {
            let (nth, bounds) = (row - first + 1, ui.bounds(id).unwrap());
            let width = if nth == 1 { 30.0 } else { [20.0, 10.0][nth % 2] };
            let left = if nth % 3 == 0 { 5.0 } else { 0.0 };
            assert_eq!((bounds.x0, bounds.width()), (left, width), "row {row}");
        }
    };
    check(&app);
    app.hover(app.ui().find("list").unwrap());
    for distance in [20.0, 100.0, 2020.0, -60.0] {
        app.wheel((0.0, distance));
        check(&app);
    }
    assert!(app.ui().find("100").is_none());
    for first in [99, 94] {
        app.edit(|ui| signal.set(ui, first));
        check(&app);
    }
}
