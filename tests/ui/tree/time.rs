use std::task::Poll;

use super::*;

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

/// Each task is ready at once, and starts the next.
fn chain(ui: &mut Ui, left: Signal<u32>) {
    ui.spawn(async {}, move |ui, ()| {
        *left.write(ui) -= 1;
        if left.get(ui) > 0 {
            chain(ui, left);
        }
    });
}

#[test]
fn a_chain_of_ready_tasks_takes_turns_with_frames_and_loses_none() {
    let (mut app, left) = start(|ui| {
        let left = ui.signal(20_000);
        (left, text(move |ui| left.get(ui).to_string()))
    });
    app.edit(|ui| chain(ui, left));
    assert!((10_000..20_000).contains(&left.get(app.ui())));
    app.wait(TICK * 10);
    assert_eq!(app.labels(Role::Label), ["0"]);
    assert!(app.frames() > 5);
    assert_eq!(errors(&mut app), []);
}

#[test]
fn posted_work_past_its_slice_waits_in_order_and_wakes_the_host_again() {
    let (mut app, done) = start(|ui| (ui.signal(Vec::new()), panel()));
    let (woken, wakes) = std::sync::mpsc::channel();
    let host = app.host_mut();
    host.set_waker(move || woken.send(()).unwrap());
    host.set_time_slice(Duration::ZERO);
    (0..3).for_each(|n| _ = host.ui().poster().post(move |ui| done.write(ui).push(n)));
    for turn in 1..=3 {
        assert_eq!(wakes.try_iter().count(), 1);
        host.advance(Duration::ZERO);
        assert_eq!(*done.read(host.ui()), Vec::from_iter(0..turn));
    }
    assert_eq!(wakes.try_iter().count(), 0);
}

#[test]
fn work_that_posts_itself_again_runs_once_a_turn() {
    fn again(ui: &mut Ui, runs: Signal<u32>) {
        *runs.write(ui) += 1;
        ui.poster().post(move |ui| again(ui, runs));
    }
    let (mut app, runs) = start(|ui| (ui.signal(0), panel()));
    app.edit(|ui| again(ui, runs));
    app.run();
    assert_eq!(runs.get(app.ui()), 3);
}

#[test]
fn the_time_of_shaders_tells_frames_apart_however_long_the_app_has_run() {
    let mut app = Harness::new(|_| boxed("it", ""));
    let id = app.id("it");
    let mut shade = 0;
    let mut time_after = |pause| {
        app.wait(pause);
        shade += 1;
        app.edit(|ui| ui.merge_style(id, &Style::new().background(Color::from_rgb8(shade, 0, 0))));
        app.display_list().time()
    };
    assert!((time_after(Duration::from_secs(80_000)) - 80_000.0).abs() < 0.1);
    for days in [1, 30, 1000] {
        let before = time_after(Duration::from_secs(days * 86_400));
        let step = time_after(Duration::from_millis(8)) - before;
        assert!((step - 0.008).abs() < 0.002, "a step of {step} s after {days} more days");
    }
}
