//! The rows in view, and headings that stick.

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use cloisonne::Cx;
use cloisonne::harness::Harness;
use cloisonne::prelude::*;

use super::{named, top};

const ROW: f64 = 20.0;
const HEADING: f64 = 30.0;

/// A list that fills the window and has a heading at every multiple of `section`.
fn sections(count: usize, section: usize, asked: Rc<Cell<usize>>) -> View<VirtualList> {
    let row = move |_: &mut Ui, row: usize| {
        panel().id(row.to_string()).height(if row.is_multiple_of(section) { HEADING } else { ROW })
    };
    virtual_list(move |_| 0..count, row).id("list").sticky_headings(move |_, row| {
        asked.set(asked.get() + 1);
        Some(row - row % section)
    })
}

fn start(list: View<VirtualList>) -> Harness {
    let mut app = Harness::new(|_| list);
    app.move_to((400.0, 300.0));
    app
}

fn with_list<R>(app: &mut Harness, act: impl FnOnce(&mut VirtualList, &mut Cx<'_>) -> R) -> R {
    let list = named(app, "list").typed();
    app.edit(|ui| ui.update(list, act)).unwrap()
}

fn stuck(app: &Harness) -> Vec<WidgetId> {
    let list = named(app, "list");
    Vec::from_iter(app.ui().part(list, "stuck").map(|row| app.ui().children(row)[0]))
}

#[test]
fn a_heading_stays_at_the_top_until_the_next_pushes_it_out() {
    let mut app = start(sections(1000, 10, Rc::default()));
    assert_eq!(stuck(&app), []);
    app.wheel((0.0, 100.0));
    assert_eq!((top(&app, "0"), stuck(&app)), (0.0, vec![named(&app, "0")]));
    app.wheel((0.0, 90.0));
    assert_eq!((top(&app, "0"), top(&app, "10")), (-10.0, 20.0));
    app.wheel((0.0, 25.0));
    assert_eq!((top(&app, "10"), stuck(&app)), (0.0, vec![named(&app, "10")]));
    assert_eq!(app.ui().find("0"), None);
    app.wheel((0.0, -215.0));
    assert_eq!((top(&app, "0"), top(&app, "10"), stuck(&app)), (0.0, 210.0, vec![]));
}

#[test]
fn a_heading_far_above_costs_what_a_near_one_does() {
    let work = |count: usize| {
        let asked = Rc::new(Cell::new(0));
        let mut app = start(sections(count, count, asked.clone()));
        with_list(&mut app, |list, cx| list.scroll_to_row(cx, count - 200));
        assert!((top(&app, &(count - 200).to_string()) - HEADING).abs() < 1e-3);
        let step = |_| {
            app.wheel((0.0, 45.0));
            assert!(top(&app, "0").abs() <= 0.5);
            (app.stats().laid_out, app.ui().census().widgets)
        };
        (Vec::from_iter((0..20).map(step)), asked.get())
    };
    let (large, small) = (work(500_000), work(1_000));
    assert_eq!(large, small);
    assert!(large.0.iter().all(|&(laid_out, widgets)| laid_out < 20 && widgets < 80), "{large:?}");
}

#[test]
fn a_stuck_heading_covers_the_padding_takes_the_pointer_and_hides_no_row_that_is_gone_to() {
    let list = sections(1000, 100, Rc::default()).padding(8).selection_mode(SelectionMode::Single);
    let mut app = start(list);
    with_list(&mut app, |list, cx| list.go_to_row(cx, 550));
    assert!(top(&app, "500").abs() <= 0.5);
    for row in (495..550).rev() {
        app.press(Key::Up);
        let clear = if row == 500 { 0.0 } else { HEADING };
        assert!(top(&app, &row.to_string()) > clear - 0.5, "row {row} is covered");
    }
    app.click_at((100.0, 15.0));
    assert_eq!(with_list(&mut app, |list, _| list.value().first()), Some(400));
}

#[test]
fn an_answer_that_names_no_row_above_sticks_nothing() {
    for wrong in [0, 500, usize::MAX] {
        let list = virtual_list(|_| 10..1000, |_, _| panel().height(ROW));
        let mut app = start(list.id("list").sticky_headings(move |_, _| Some(wrong)));
        app.wheel((0.0, 100.0));
        assert_eq!(stuck(&app), []);
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    Day(usize),
    Message(usize),
}

type Shown = Rc<RefCell<Vec<Range<usize>>>>;

/// A keyed list of some messages, a hundred to a day, with every range that it reports.
fn chat(messages: Range<usize>) -> (Harness, Signal<Range<usize>>, Shown) {
    let (mut signal, shown) = (None, Shown::default());
    let log = shown.clone();
    let mut app = Harness::new(|ui| {
        let loaded = *signal.insert(ui.signal(messages));
        let rows = KeyedRows::new(ui, move |ui| {
            let (loaded, mut entries) = (loaded.get(ui), Vec::new());
            for id in loaded.clone() {
                if id == loaded.start || id.is_multiple_of(100) {
                    entries.push(Entry::Day(id / 100));
                }
                entries.push(Entry::Message(id));
            }
            entries
        });
        rows.list(|_, entry| match entry {
            Entry::Day(day) => panel().id(format!("day{day}")).height(HEADING),
            Entry::Message(id) => panel().id(id.to_string()).height(ROW),
        })
        .id("list")
        .sticky_headings(rows.headings(ui, |entry| matches!(entry, Entry::Day(_))))
        .on(move |_, RowsShown(rows)| log.borrow_mut().push(rows.clone()))
    });
    app.move_to((400.0, 300.0));
    (app, signal.unwrap(), shown)
}

#[test]
fn history_at_the_top_moves_neither_the_heading_nor_the_rows() {
    for scrolled in [0.0, 10.0, 300.0] {
        for oldest in [540, 500, 320] {
            let (mut app, loaded, _) = chat(550..900);
            app.wheel((0.0, scrolled));
            let (heading, before) = (named(&app, "day5"), top(&app, "570"));
            app.edit(|ui| loaded.write(ui).start = oldest);
            assert!((top(&app, "570") - before).abs() < 1e-3, "{scrolled} down, from {oldest}");
            assert!(top(&app, "day5").abs() <= 0.5, "{scrolled} down, from {oldest}");
            assert_eq!(stuck(&app), [heading]);
        }
    }
}

#[test]
fn the_rows_in_view_are_reported_once_for_each_change() {
    let (mut app, loaded, shown) = chat(500..900);
    let reported = || Vec::from_iter(shown.take().into_iter().map(|rows| (rows.start, rows.end)));
    assert_eq!(reported(), [(0, 30)]);
    app.wheel((0.0, 5.0));
    assert_eq!(reported(), []);
    app.wheel((0.0, 100.0));
    assert_eq!(reported(), [(4, 35)]);
    app.edit(|ui| loaded.write(ui).start = 400);
    assert_eq!(reported(), [(105, 136)]);
    assert_eq!(with_list(&mut app, |list, cx| list.rows_in_view(cx)), 105..136);
    app.edit(|ui| loaded.write(ui).end = 901);
    assert_eq!(reported(), [(105, 136)]);
    app.edit(|ui| loaded.set(ui, 0..0));
    assert_eq!(reported(), [(0, 0)]);
}
