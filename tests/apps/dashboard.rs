#[path = "../../examples/dashboard/main.rs"]
#[expect(dead_code, reason = "its `main` opens a window")]
mod example;

use std::sync::mpsc;
use std::time::Duration;

use example::{Sample, Traffic};

use super::*;

fn open() -> (Harness, Signal<Traffic>) {
    let mut traffic = None;
    let mut app = start(|ui| {
        let traffic = *traffic.insert(ui.signal(Traffic::new()));
        example::dashboard(ui, traffic)
    });
    app.resize([1120, 800], 1.0);
    (app, traffic.unwrap())
}

/// Does what starts a thread, and runs the app once that has posted to it.
fn await_thread(app: &mut Harness, act: impl FnOnce(&mut Harness)) {
    let (wake, woken) = mpsc::channel();
    app.host_mut().set_waker(move || _ = wake.send(()));
    act(app);
    woken.recv_timeout(Duration::from_secs(120)).expect("the thread posted nothing");
    app.run();
}

/// The texts in the first row of the table that exists.
fn first_row(app: &Harness) -> Vec<String> {
    let cells = app.find_all(Role::GridCell).into_iter().take(5);
    cells.map(|cell| app.describe(app.ui().children(cell)[0]).label).collect()
}

#[test]
fn a_sample_repaints_the_figures_and_the_chart_alone() {
    let (mut app, traffic) = open();
    let sample = Sample { requests: 1234.0, latency: 5.0, cache_hits: 6.0, errors: 7.0 };
    app.edit(|ui| traffic.write(ui).push(sample));
    assert_shows(&app, "1234");
    // Four figures, and the chart's axes, area and line.
    assert_eq!(app.stats().painted, 7);
    assert!(!app.needs_frame());
}

#[test]
fn a_thread_feeds_the_cards() {
    let (mut app, traffic) = open();
    let before = app.labels(Role::Label);
    await_thread(&mut app, |app| example::start_feed(app.ui(), traffic));
    assert_ne!(app.labels(Role::Label), before);
}

#[test]
fn a_million_rows_sort_and_scroll_with_few_widgets() {
    let (mut app, _) = open();
    assert_eq!(first_row(&app)[0], "000000");
    await_thread(&mut app, |app| app.click(app.find(Role::ColumnHeader, "Latency")));
    assert_eq!(first_row(&app)[4], "3.0 ms");
    app.press(Key::Tab);
    app.press(Key::End);
    assert_eq!(app.describe(app.focused().unwrap()).index, Some(1_000_000));
    assert_shows(&app, "93.0 ms");
    assert!(app.ui().census().widgets < 400);
}
