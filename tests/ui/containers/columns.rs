//! Tables with many columns, frozen columns, and columns that change.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne::SortOrder;
use cloisonne::display::Item;
use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::{Point, Rect};
use cloisonne::prelude::*;

const DIRECTIONS: [(Direction, f64); 2] = [(Direction::Ltr, 1.0), (Direction::Rtl, -1.0)];

fn wide(columns: usize) -> View<Table> {
    let column = |c| TableColumn::text(format!("C{c}"), move |_, r| format!("{r}-{c}")).width(90);
    table(|_| 0..1_000_000, (0..columns).map(column)).frozen_columns(1).border_width(0).grow(1.0)
}

#[track_caller]
fn bounds(app: &Harness, role: Role, name: &str) -> Rect {
    app.ui().bounds(app.find(role, name)).unwrap()
}

/// How far a box is from the starting side of the window.
fn start_of(bounds: Rect, direction: Direction) -> f64 {
    if direction == Direction::Ltr { bounds.x0 } else { 800.0 - bounds.x1 }
}

#[track_caller]
fn assert_cells_lie_under_their_headings(app: &Harness) {
    let cells = app.find_all(Role::GridCell);
    assert!(!cells.is_empty());
    let headings = app.find_all(Role::ColumnHeader);
    let headings = Vec::from_iter(
        headings.into_iter().map(|id| (app.describe(id), app.ui().bounds(id).unwrap())),
    );
    for id in cells {
        let (cell, placed) = (app.describe(id), app.ui().bounds(id).unwrap());
        let title = format!("C{}", cell.label.split_once('-').unwrap().1);
        let (heading, above) = headings.iter().find(|own| own.0.label == title).unwrap();
        assert_eq!((placed.x0, placed.x1, cell.column), (above.x0, above.x1, heading.column));
    }
}

#[test]
fn a_wide_table_builds_what_is_in_view_however_many_columns_it_has() {
    let work = [100, 1000].map(|count| {
        let built = Rc::new(Cell::new(0));
        let column = |c: usize| {
            let built = built.clone();
            TableColumn::new(format!("C{c}"), move |_, _| {
                label(built.replace(built.get() + 1).to_string())
            })
            .width(90)
        };
        let mut app =
            Harness::new(|_| table(|_| 0..1_000_000, (0..count).map(column)).frozen_columns(1));
        let first = built.take();
        app.move_to((300.0, 300.0));
        app.wheel((4500.0, 50_000.0));
        let jump = built.take();
        app.wheel((90.0, 0.0));
        [first, jump, built.take(), app.find_all(Role::ColumnHeader).len()]
    });
    assert_eq!(work[0], work[1]);
    let [first, jump, step, headings] = work[0];
    assert!(first < 300 && jump < 600 && (1..30).contains(&step) && headings < 15, "{work:?}");
}

#[test]
fn cells_stay_under_their_headings_as_a_wide_table_scrolls_and_is_resized() {
    for (direction, on) in DIRECTIONS {
        let mut app = Harness::new(|_| wide(1000).direction(direction));
        app.move_to((300.0, 300.0));
        app.wheel((45_000.0 * on, 0.0));
        assert_eq!(start_of(bounds(&app, Role::GridCell, "0-501"), direction), 90.0);
        assert_eq!(start_of(bounds(&app, Role::GridCell, "0-0"), direction), 0.0);
        app.request(app.find(Role::Splitter, "C502"), Request::SetNumber(200.0));
        assert_eq!(start_of(bounds(&app, Role::GridCell, "0-503"), direction), 380.0);
        for by in [(-400.0 * on, 700.0), (1e6 * on, 0.0)] {
            app.wheel(by);
            assert_cells_lie_under_their_headings(&app);
        }
        assert_eq!(start_of(bounds(&app, Role::ColumnHeader, "C999"), direction), 710.0);
    }
}

#[test]
fn a_heading_that_is_built_again_shows_the_order_and_takes_the_keys() {
    let sort = Some(Sort { column: 998, order: SortOrder::Descending });
    let mut app = Harness::new(|ui| wide(1000).sorted_by(ui.signal(sort)));
    for key in [Key::Tab, Key::End, Key::Left] {
        app.press(key);
    }
    let heading = app.describe(app.focused().unwrap());
    assert_eq!((&*heading.label, heading.sorted), ("C998", Some(SortOrder::Descending)));
    for _ in 0..20 {
        app.press(Key::Left);
    }
    assert_eq!(bounds(&app, Role::ColumnHeader, "C978").x0, 90.0);
}

#[test]
fn a_cell_with_the_focus_outlives_a_scroll_and_is_not_left_under_a_frozen_column() {
    for (direction, on) in DIRECTIONS {
        let column = |c| TableColumn::new("", move |_, _| button(format!("{c}"))).width(90);
        let mut app = Harness::new(|_| {
            table(|_| 0..1, (0..100).map(column)).frozen_columns(1).direction(direction)
        });
        let fifth = app.find(Role::Button, "5");
        app.click(fifth);
        app.wheel((5000.0 * on, 0.0));
        assert_eq!((app.focused(), app.try_find(Role::Button, "4")), (Some(fifth), None));
        app.wheel((-4550.0 * on, 0.0));
        app.press(Key::Tab);
        for name in ["5", "4", "3", "2"] {
            app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
            assert_eq!(app.focused(), Some(app.find(Role::Button, name)));
            assert!((90.0..180.0).contains(&start_of(bounds(&app, Role::Button, name), direction)));
        }
    }
}

#[test]
fn a_cell_is_revealed_clear_of_a_frozen_column_and_a_frozen_one_scrolls_nothing() {
    for (direction, _) in DIRECTIONS {
        let column = |c| TableColumn::new("", move |_, _| label(format!("{c}"))).width(90);
        let mut app = Harness::new(|_| {
            table(|_| 0..1, (0..40).map(column))
                .css("border: none")
                .frozen_columns(1)
                .direction(direction)
        });
        for name in ["30", "10", "0"] {
            let cell = app.find(Role::Label, name);
            app.edit(|ui| ui.reveal(cell));
        }
        assert_eq!(start_of(bounds(&app, Role::Label, "10"), direction).round(), 90.0);
    }
}

#[test]
fn the_cursor_is_never_under_a_frozen_column() {
    for (direction, _) in DIRECTIONS {
        let mut app = Harness::new(|_| wide(1000).cell_cursor().direction(direction));
        app.click(app.find(Role::GridCell, "2-3"));
        app.press(Key::End);
        assert_eq!(start_of(bounds(&app, Role::GridCell, "2-999"), direction), 710.0);
        for _ in 0..12 {
            app.press(if direction == Direction::Ltr { Key::Left } else { Key::Right });
        }
        assert_eq!(start_of(bounds(&app, Role::GridCell, "2-987"), direction), 90.0);
        let grid = app.find_all(Role::Grid)[0].typed::<Table>();
        app.edit(|ui| {
            ui.update(grid, |own, cx| own.go_to_cell(cx, CellAddress { row: 70_000, column: 10 }))
        });
        assert_eq!(start_of(bounds(&app, Role::GridCell, "70000-10"), direction), 90.0);
    }
}

#[test]
fn the_scroll_bars_are_drawn_over_frozen_cells() {
    for (direction, _) in DIRECTIONS {
        let column = |c| {
            let ink = if c == 0 { Color::from_rgb8(4, 5, 6) } else { Color::BLACK };
            TableColumn::new("", move |_, _| panel().size(20, 20).background(ink))
        };
        let app = Harness::new(|_| {
            let table = table(|_| 0..1000, (0..200).map(column)).frozen_columns(1);
            table.direction(direction).css("scrollbar-color: #010203 transparent")
        });
        let items = app.display_list().draws().iter().flat_map(|draw| &*draw.items);
        let colors = Vec::from_iter(items.filter_map(|item| match item {
            Item::Panel(panel) => Some(panel.color.to_rgba8().to_u8_array()),
            _ => None,
        }));
        let thumb = colors.iter().position(|&color| color == [1, 2, 3, 255]).unwrap();
        let cell = colors.iter().rposition(|&color| color == [4, 5, 6, 255]).unwrap();
        assert!((10..thumb).contains(&cell), "{cell} {thumb}");
    }
}

fn with_layout(layout: ColumnLayout) -> (Harness, Signal<ColumnLayout>) {
    let mut signal = None;
    let app =
        Harness::new(|ui| wide(4).cell_cursor().column_layout(*signal.insert(ui.signal(layout))));
    (app, signal.unwrap())
}

#[test]
fn moved_resized_and_hidden_columns_are_saved_and_restored() {
    let (mut app, layout) = with_layout(ColumnLayout::new());
    app.click(app.find(Role::GridCell, "1-1"));
    let [from, to] = ["C1", "C3"].map(|name| bounds(&app, Role::ColumnHeader, name));
    app.drag(from.center(), Point::new(to.x1 - 20.0, to.center().y));
    app.request(app.find(Role::Splitter, "C3"), Request::SetNumber(150.5));
    app.edit(|ui| layout.write(ui).hide("C2"));
    assert_eq!(app.describe(app.find(Role::GridCell, "1-1")).selected, Some(true));
    let saved = layout.read(app.ui()).save();
    assert_eq!(
        saved,
        "column-layout 1 column=C0 column=C2 column=C3 column=C1 width=150.5:C3 hidden=C2"
    );
    for app in [&app, &with_layout(ColumnLayout::restore(&saved).unwrap()).0] {
        assert_eq!(app.labels(Role::ColumnHeader), ["C0", "C3", "C1"]);
        assert_eq!(bounds(app, Role::ColumnHeader, "C3").width(), 150.5);
        assert_cells_lie_under_their_headings(app);
    }
    app.edit(|ui| layout.set(ui, ColumnLayout::new()));
    assert_eq!(bounds(&app, Role::GridCell, "0-3").x1, 360.0);
    app.edit(|ui| ["C0", "C1", "C2", "C3"].map(|name| layout.write(ui).hide(name)));
    app.click_at((20.0, 100.0));
    app.press(Key::Down);
    assert_eq!(app.find_all(Role::GridCell), []);
}

#[test]
fn a_saved_layout_keeps_any_name_and_bad_text_is_refused_with_its_cause() {
    let (mut layout, names) = (ColumnLayout::new(), ["", "a b", "50%:=\n", "السعر\u{a0}"]);
    layout.set_order(names);
    for name in names {
        layout.set_width(name, 1e9);
        layout.hide(name);
    }
    assert_eq!(ColumnLayout::restore(&layout.save()), Ok(layout));
    for (text, cause) in [
        ("", "does not start"),
        ("column-layout 2 x", "version 2"),
        ("column-layout 1 width=NaN:a", "`width=NaN:a`"),
        ("column-layout 1 column=%FF", "`column=%FF`"),
    ] {
        assert!(ColumnLayout::restore(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn columns_follow_their_data_and_keep_their_widths() {
    let mut signal = None;
    let mut app = Harness::new(|ui| {
        let names = *signal.insert(ui.signal(vec![1, 2, 3]));
        let column = move |(index, name): (usize, &i32)| {
            TableColumn::text(format!("C{name}"), move |ui, row| {
                format!("{row}-{}", names.read(ui)[index])
            })
            .heading(|_| checkbox("All"))
        };
        table(|_| 0..1000, [])
            .cell_cursor()
            .columns(move |ui| names.read(ui).iter().enumerate().map(column).collect())
    });
    app.request(app.find(Role::Splitter, "C3"), Request::SetNumber(200.0));
    app.click(app.find(Role::GridCell, "0-3"));
    app.edit(|ui| signal.unwrap().set(ui, vec![3, 4]));
    assert_eq!(app.labels(Role::ColumnHeader), ["C3", "C4"]);
    assert_eq!(
        (bounds(&app, Role::GridCell, "0-3").width(), app.find_all(Role::CheckBox).len()),
        (200.0, 2)
    );
    assert_eq!(app.describe(app.find(Role::GridCell, "0-3")).selected, Some(true));
    assert!(app.find_all(Role::GridCell).len() < 60);
    assert_cells_lie_under_their_headings(&app);
}
