use super::*;
use cloisonne::UiError;

fn keyed_app(keys: Vec<u32>, built: &Log) -> (Harness, Signal<Vec<u32>>) {
    let (mut list, built) = (None, built.clone());
    let app = Harness::new(|ui| {
        let keys = *list.insert(ui.signal(keys));
        let row = move |_: &mut Ui, key: &u32| {
            built.push(key.to_string());
            panel().id(key.to_string())
        };
        boxed("list", "")
            .child(boxed("head", ""))
            .keyed(move |ui| keys.get(ui), row)
            .child_if(move |ui| keys.read(ui).is_empty(), |_| boxed("empty", ""))
            .child(boxed("foot", ""))
    });
    (app, list.unwrap())
}

fn order(app: &Harness) -> String {
    let ids = app.ui().children(app.id("list")).into_iter().map(|id| probe::name(app.ui(), id));
    ids.collect::<Vec<_>>().join(" ")
}

#[test]
fn keyed_rows_keep_their_widgets_and_their_place_among_siblings() {
    let built = Log::default();
    let (mut app, keys) = keyed_app(vec![1, 2, 3], &built);
    assert_eq!((order(&app), built.take()), ("head 1 2 3 foot".into(), "1 2 3".into()));
    app.edit(|ui| keys.set(ui, vec![3, 4, 1, 1]));
    assert_eq!((order(&app), built.take()), ("head 3 4 1 1 foot".into(), "4 1".into()));
    app.edit(|ui| keys.write(ui).clear());
    assert_eq!(order(&app), "head empty foot");
    let list = app.id("list");
    app.edit(|ui| {
        ui.append(list, boxed("last", ""));
        ui.insert(list, 0, boxed("first", ""));
        keys.set(ui, vec![7]);
    });
    assert_eq!(order(&app), "first head 7 foot last");
}

#[test]
fn a_hundred_thousand_rows_leave_nothing_behind() {
    let mut count = None;
    let mut host = cloisonne::host::Host::new(cloisonne::host::FontSource::BuiltIn, "", |ui| {
        let (count, shared) = (*count.insert(ui.signal(0)), ui.signal(1));
        column().keyed(
            move |ui| (0..count.get(ui)).collect(),
            move |ui, &key: &u32| {
                let own = ui.signal(key % 3);
                let sum = ui.memo(move |ui| own.get(ui) + shared.get(ui));
                ui.after(std::time::Duration::from_secs(1), |_| {});
                panel().class_if("big", move |ui| sum.get(ui) > 1)
            },
        )
    });
    let before = host.ui().census();
    for rows in [100_000, 0] {
        count.unwrap().set(host.ui_mut(), rows);
        host.frame(host.ui().main_window());
        assert_eq!(host.ui().census().widgets, before.widgets + rows as usize);
    }
    assert_eq!(host.ui().census(), before);
}

#[test]
fn a_memo_is_current_in_handlers_and_quiet_when_its_value_is_the_same() {
    let (log, mut made) = (Log::default(), None);
    let mut app = Harness::new(|ui| {
        let (number, log) = (ui.signal(1), log.clone());
        let half = ui.memo(move |ui| number.get(ui) / 2);
        let sum = ui.memo(move |ui| half.get(ui) + number.get(ui) / 2);
        ui.watch(move |ui| sum.get(ui), move |_, sum| log.push(sum.to_string()));
        made = Some((number, sum));
        panel()
    });
    let (number, sum) = made.unwrap();
    app.edit(|ui| {
        number.set(ui, 4);
        assert_eq!(sum.get(ui), 4);
    });
    app.edit(|ui| number.set(ui, 5));
    assert_eq!(log.take(), "0 4");
}

#[test]
fn a_parent_removes_a_child_before_the_child_reads_what_is_gone() {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let item = *made.insert(ui.signal(Some(3)));
        let words = move |_: &mut Ui| text(move |ui| item.get(ui).unwrap().to_string());
        panel().child_if(move |ui| item.get(ui).is_some(), words)
    });
    app.edit(|ui| made.unwrap().set(ui, None));
    assert_eq!(app.ui().census().widgets, 2);
}

#[test]
fn bindings_that_feed_each_other_end_in_an_error_that_says_where() {
    let mut app = Harness::new(|ui| {
        let (a, b) = (ui.signal(0), ui.signal(0));
        ui.watch(move |ui| a.get(ui), move |ui, a| b.set(ui, a + 1));
        ui.watch(move |ui| b.get(ui), move |ui, b| a.set(ui, b + 1));
        panel()
    });
    let errors = app.host_mut().take_errors();
    assert!(
        matches!(&errors[..], [UiError::BindingLoop(places)] if places.len() == 2),
        "{errors:?}"
    );
    assert_eq!(errors[0].to_string().matches("signals.rs:").count(), 2);
    assert!(!app.needs_frame());
}

#[test]
fn many_writers_and_long_chains_are_not_loops() {
    let mut app = Harness::new(|_| panel());
    let (all, total, doubled, end) = app.edit(|ui| {
        let (all, total) = (ui.signal(0), ui.signal(0));
        let doubled = ui.memo(move |ui| total.get(ui) * 2);
        let mut end = all;
        for _ in 0..1000 {
            let (from, to) = (end, ui.signal(0));
            ui.watch(move |ui| all.get(ui), move |ui, step| *total.write(ui) += step);
            ui.watch(move |ui| from.get(ui), move |ui, value| to.set(ui, value));
            end = to;
        }
        ui.watch(move |ui| doubled.get(ui), |_, _| {});
        (all, total, doubled, end)
    });
    app.edit(|ui| all.set(ui, 1));
    let ui = app.ui();
    assert_eq!((total.get(ui), doubled.get(ui), end.get(ui)), (1000, 2000, 1));
    assert_eq!(app.host_mut().take_errors(), []);
}

#[test]
fn handlers_that_feed_each_other_are_stopped() {
    let mut app =
        Harness::new(|_| boxed("loop", "").on_click(|ui| ui.click(ui.find("loop").unwrap())));
    app.click_at((5.0, 5.0));
    assert_eq!(app.host_mut().take_errors(), [UiError::HandlerLoop]);
}

#[test]
fn windows_share_signals_and_may_refuse_to_close() {
    let mut made = None;
    let mut app = Harness::new(|ui| {
        let (saved, main) = (ui.signal(false), ui.main_window());
        ui.on_close_request(main, move |ui| saved.get(ui));
        made = Some(ui.open_window("Second", |ui, _| {
            ui.signal(());
            boxed("save", "").on_click(move |ui| saved.set(ui, true))
        }));
        panel()
    });
    let (main, second) = (app.ui().main_window(), made.unwrap());
    app.input(cloisonne::Input::CloseRequested);
    assert_eq!(app.ui().window_ids(), [main, second]);
    app.switch_to(second);
    app.click(app.id("save"));
    app.input(cloisonne::Input::CloseRequested);
    assert_eq!(app.ui().census().signals, 1);
    app.switch_to(main);
    app.input(cloisonne::Input::CloseRequested);
    assert_eq!((app.ui().window_ids(), app.ui().census().widgets), (vec![], 0));
}
