use std::task::Poll;
use std::time::Duration;

use super::*;

const TICK: Duration = Duration::from_millis(100);

#[test]
fn timers_fire_in_order_and_can_be_cancelled() {
    let log = Log::default();
    let mut app = Harness::new(|ui| {
        let (ticks, end) = (log.clone(), log.clone());
        let repeating = ui.every(TICK, move |ui| ticks.push(ui.now().as_millis().to_string()));
        ui.after(TICK * 5 / 2, move |ui| {
            end.push("end");
            ui.cancel_timer(repeating);
        });
        panel()
    });
    app.wait(TICK * 10);
    assert_eq!(log.take(), "100 200 end");
    assert_eq!(app.host_mut().next_wake(), None);
}

#[test]
fn threads_and_futures_reach_the_ui() {
    let mut app = Harness::new(|_| panel());
    let (woken, wakes) = std::sync::mpsc::channel();
    app.host_mut().set_waker(move || woken.send(()).unwrap());
    let (total, poster) = app.edit(|ui| (ui.signal(0), ui.poster()));
    let thread =
        std::thread::spawn(move || (1..=3).all(|n| poster.post(move |ui| *total.write(ui) += n)));
    assert!(thread.join().unwrap());
    assert_eq!(wakes.try_iter().count(), 1);

    let mut polls = 0;
    let future = std::future::poll_fn(move |cx| {
        polls += 1;
        cx.waker().wake_by_ref();
        if polls == 3 { Poll::Ready(10) } else { Poll::Pending }
    });
    app.edit(|ui| ui.spawn(future, move |ui, more| *total.write(ui) += more));
    (0..3).for_each(|_| app.run());
    assert_eq!(total.get(app.ui()), 16);
}

struct Countdown(Duration);

impl Widget for Countdown {
    fn name(&self) -> &'static str {
        "countdown"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            cx.request_frame();
        }
    }

    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
        self.0 = self.0.saturating_sub(elapsed);
        if !self.0.is_zero() {
            cx.request_frame();
        }
    }
}

#[test]
fn a_widget_gets_frames_only_while_it_asks() {
    let mut app = Harness::new(|_| View::new(Countdown(Duration::from_millis(160))));
    app.wait(TICK * 10);
    assert_eq!(app.frames(), 11);
}

#[test]
fn a_timer_that_a_watch_starts_ends_with_its_next_run_or_its_widget() {
    let (log, mut app) = (Log::default(), Harness::new(|_| panel().id("page")));
    let (query, searches) = (app.edit(|ui| ui.signal("a")), log.clone());
    let search = move |ui: &mut Ui, query: &'static str| {
        let searches = searches.clone();
        ui.after(TICK, move |_| searches.push(query));
    };
    let view = app.edit(|ui| {
        let view = ui.build(|ui| {
            ui.watch(move |ui| query.get(ui), search);
            panel()
        });
        ui.insert(ui.find("page").unwrap(), 0, view)
    });
    app.edit(|ui| query.set(ui, "ab"));
    app.wait(TICK);
    app.edit(|ui| query.set(ui, "abc"));
    app.edit(|ui| ui.remove(view));
    app.wait(TICK);
    assert_eq!(log.take(), "ab");
}
