//! Mistakes in an app that are reported, and come through.

use cloisonne::{Clicked, Closed, Popup};

use super::*;

struct Saved;

/// A control of another crate.
struct Saver;

impl Widget for Saver {
    fn name(&self) -> &'static str {
        "saver"
    }

    fn emits(&self, event: cloisonne::EventType) -> bool {
        event.is::<Saved>()
    }
}

#[test]
fn a_handler_for_an_event_that_is_never_emitted_is_reported_once_for_its_place() {
    type Mistake = fn() -> AnyView;
    let mistakes: [(Mistake, &str); 7] = [
        (
            || slider(0.0..=1.0).on(|_, _: &Changed<f32>| {}).any(),
            "Changed<f32>`, which this `slider`",
        ),
        (|| checkbox("").on(|_, _: &bool| {}).any(), "`bool`"),
        (|| label("").on(|_, Clicked| {}).any(), "Clicked"),
        (|| button("").on(|_, Saved| {}).any(), "Saved"),
        (|| panel().child(text_input()).on(|_, _: &Submitted| {}).any(), "Submitted"),
        (|| panel().on(|_, Closed| {}).any(), "Closed"),
        (|| panel().child(row().child(View::new(Saver))).on(|_, Saved| {}).any(), "Saved"),
    ];
    for (view, named) in mistakes {
        let found = errors(&mut Harness::new(|_| column().children((0..3).map(|_| view()))));
        assert!(matches!(found[..], [UiError::NeverEmitted { .. }]), "{named}: {found:?}");
        let message = found[0].to_string();
        assert!(message.contains(named) && message.contains("reports.rs:"), "{message}");
    }
}

#[test]
fn events_that_the_framework_or_the_app_emits_are_no_mistake() {
    let log = Log::default();
    let [a, b] = [(); 2].map(|()| log.clone());
    let mut app = Harness::new(|_| {
        column()
            .child(
                label("")
                    .on(|_, Clicked| {})
                    .clickable()
                    .on(|_, Blurred| {})
                    .on(|_, Scrolled(_)| {}),
            )
            .child(
                panel()
                    .id("a")
                    .child(View::new(Saver).on(|_, Saved| {}))
                    .on(move |_, Saved| a.push("a")),
            )
            .child(button("").id("b").emits::<Saved>().on(move |_, Saved| b.push("b")))
    });
    let ids = ["a", "b"].map(|id| app.id(id));
    app.edit(|ui| ui.open_popup(ids[0], Popup::cover(), panel().on(|_, Closed| {})));
    app.edit(|ui| ids.map(|id| ui.emit(id, Saved)));
    assert_eq!((log.take().as_str(), errors(&mut app)), ("a b", vec![]));
}

#[test]
fn a_bound_value_does_not_pass_its_changes_on_to_a_panel() {
    let mut app = Harness::new(|ui| {
        panel().child(checkbox("").value(ui.signal(true))).on(|_, _: &Changed<bool>| {})
    });
    assert!(matches!(errors(&mut app)[..], [UiError::NeverEmitted { .. }]));
}

#[test]
fn a_handle_of_the_wrong_type_is_reported_and_asking_is_not() {
    let mut app = Harness::new(|_| label("x").id("x"));
    let id = app.id("x");
    assert_eq!(
        (app.ui().handle::<Slider>(id), app.ui().handle::<Label>(id)),
        (None, Some(id.typed()))
    );
    assert_eq!(errors(&mut app), []);
    for _ in 0..3 {
        assert_eq!(app.edit(|ui| ui.update(id.typed::<Slider>(), |_, _| ())), None);
        assert!(app.ui().widget(id.typed::<Button>()).is_none());
    }
    let messages = Vec::from_iter(errors(&mut app).iter().map(UiError::to_string));
    assert_eq!(messages.len(), 2);
    assert!(
        ["reports.rs:", "Slider`", "`label`"].iter().all(|part| messages[0].contains(part)),
        "{messages:?}"
    );
    app.edit(|ui| ui.remove(id));
    assert_eq!(
        (app.edit(|ui| ui.update(id.typed::<Slider>(), |_, _| ())), errors(&mut app)),
        (None, vec![])
    );
}

#[test]
fn handlers_that_fan_out_are_stopped_and_no_task_or_closing_is_lost() {
    for count in [3, 300] {
        let (mut app, done) = start(|ui| {
            let click_all = |ui: &mut Ui| {
                ui.children(ui.find("all").unwrap()).into_iter().for_each(|id| ui.click(id))
            };
            (
                ui.signal(false),
                row().id("all").children((0..count).map(|_| panel().on_click(click_all))),
            )
        });
        let first = app.ui().children(app.id("all"))[0];
        let window = app.edit(|ui| ui.open_window("", |_, _| panel()));
        fn later(ui: &mut Ui, rounds: u32, job: impl FnOnce(&mut Ui) + 'static) {
            if rounds == 0 { job(ui) } else { ui.defer(move |ui| later(ui, rounds - 1, job)) }
        }
        app.edit(|ui| {
            later(ui, 3, move |ui| ui.close_window(window));
            ui.click(first);
            ui.spawn(async {}, move |ui, ()| done.set(ui, true));
        });
        assert_eq!(errors(&mut app), [UiError::HandlerLoop]);
        assert_eq!((done.get(app.ui()), app.ui().window_ids().len()), (true, 1));
    }
}

#[test]
fn listeners_that_all_click_each_other_are_stopped_and_input_goes_on() {
    let (log, click_all) = (Log::default(), |cx: &mut Cx<'_>, event: &Event| {
        let ui = cx.ui();
        let all = ui.children(ui.find("all").unwrap());
        all.into_iter().filter(|_| *event == Event::Click).for_each(|id| ui.click(id));
    });
    let all = row().id("all").children((0..20).map(|_| panel().clickable().on_event(click_all)));
    let mut app = Harness::new(|_| column().child(log.button("other")).child(all));
    app.edit(|ui| ui.click(ui.children(ui.find("all").unwrap())[0]));
    app.click(app.id("other"));
    assert_eq!((errors(&mut app), log.take()), (vec![UiError::HandlerLoop], "other".into()));
}

#[test]
fn a_wide_burst_of_handlers_is_no_loop() {
    let (mut app, total) = start(|ui| (ui.signal(0), panel()));
    let add = move |ui: &mut Ui| *total.write(ui) += 1;
    app.edit(|ui| ui.defer(move |ui| (0..150_000).for_each(|_| ui.defer(move |ui| ui.defer(add)))));
    assert_eq!((total.get(app.ui()), errors(&mut app)), (150_000, vec![]));
}

#[test]
fn a_loop_of_bindings_stops_as_soon_however_many_read_or_feed_it() {
    for (readers, writers) in [(1, 1), (300, 1), (1, 300)] {
        let (mut app, count) = start(|ui| {
            let count = ui.signal(0);
            let feed = move |ui: &mut Ui, seen: u32| count.set(ui, seen + u32::from(seen > 0));
            (0..writers).for_each(|_| ui.watch(move |ui| count.get(ui), feed));
            let shown = ui.memo(move |ui| count.get(ui).to_string());
            (count, column().children((0..readers).map(|_| text(move |ui| shown.get(ui)))))
        });
        app.edit(|ui| count.set(ui, 1));
        assert!(
            matches!(&errors(&mut app)[..], [UiError::BindingLoop(places)] if places.len() == 1)
        );
        let last = count.get(app.ui());
        assert!(last < 220 + writers, "{last}");
        assert_eq!(app.labels(Role::Label)[0], last.to_string());
        app.edit(|ui| count.set(ui, 0));
        assert_eq!(app.labels(Role::Label)[0], "0");
    }
}

#[test]
fn watches_that_keep_making_watches_are_stopped() {
    fn split(ui: &mut Ui) {
        let go = ui.signal(false);
        ui.watch(move |ui| go.get(ui), |ui, go| (0..2).filter(|_| go).for_each(|_| split(ui)));
        go.set(ui, true);
    }
    let mut app = Harness::new(|_| panel());
    app.edit(split);
    assert!(matches!(errors(&mut app)[..], [UiError::BindingLoop(_)]));
}

#[test]
fn memos_that_read_each_other_are_reported() {
    let (mut app, (other, first)) = start(|ui| {
        let other = ui.signal(None::<Memo<u32>>);
        let first = ui.memo(move |ui| other.read(ui).map_or(0, |other| other.get(ui) + 1));
        ((other, first), text(move |ui| first.get(ui).to_string()))
    });
    app.edit(|ui| *other.write(ui) = None);
    let second = app.edit(|ui| ui.memo(move |ui| first.get(ui) + 1));
    app.edit(|ui| *other.write(ui) = Some(second));
    assert!(matches!(errors(&mut app)[..], [UiError::BindingLoop(_)]));
    assert!(!app.needs_frame());
}
