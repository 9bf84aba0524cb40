//! Owners run first, and what has ended never runs.

use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use cloisonne::{Input, Popup};

use super::*;

/// Counts the runs of whatever holds a copy.
#[derive(Clone, Default)]
struct Runs(Rc<Cell<usize>>);

impl Runs {
    fn count<T>(&self, value: T) -> T {
        self.0.set(self.0.get() + 1);
        value
    }

    fn take(&self) -> usize {
        self.0.take()
    }
}

/// A label, with a memo, a watch and a timer that all need the user.
fn greeting(ui: &mut Ui, user: Signal<Option<&'static str>>) -> View<Label> {
    let name = ui.memo(move |ui| user.get(ui).unwrap());
    ui.watch(move |ui| user.get(ui).unwrap(), |_, _| {});
    ui.every(TICK, move |ui| assert!(user.get(ui).is_some()));
    text(move |ui| format!("{} {}", name.get(ui), user.get(ui).unwrap()))
}

#[test]
fn a_rows_memo_watch_and_timer_do_not_run_once_its_data_has_gone() {
    let (mut app, user) = start(|ui| {
        let user = ui.signal(Some("Ada"));
        let is_known = ui.memo(move |ui| user.get(ui).is_some());
        (user, column().child_if(move |ui| is_known.get(ui), move |ui| greeting(ui, user)))
    });
    app.edit(|ui| user.set(ui, Some("Mary")));
    assert_eq!(app.labels(Role::Label), ["Mary Mary"]);
    // The timer is due in the very turn that follows the change.
    user.set(app.host_mut().ui_mut(), None);
    app.host_mut().advance(TICK);
    app.run();
    assert_eq!(app.labels(Role::Label), [""; 0]);
}

#[test]
fn a_dialog_at_any_depth_closes_before_its_content_reads_what_is_gone() {
    for depth in 0..5 {
        let (mut app, (open, user)) = start(|ui| {
            let (open, user) = (ui.signal(true), ui.signal(Some("Ada")));
            let ask = dialog(open, "Delete?", move |ui| greeting(ui, user));
            ((open, user), (0..depth).fold(ask, |inner, _| column().child(inner)))
        });
        app.edit(|ui| (user.set(ui, None), open.set(ui, false)));
        assert_eq!(app.find_all(Role::Dialog), []);
    }
}

#[test]
fn a_window_or_popup_that_code_closes_stops_at_once() {
    let (mut app, user) = start(|ui| (ui.signal(Some("Ada")), panel().id("page")));
    let (before, page) = (app.ui().census(), app.id("page"));
    let window = app.edit(|ui| ui.open_window("User", |ui, _| greeting(ui, user)));
    let popup = app.edit(|ui| {
        let view = ui.build(|ui| greeting(ui, user));
        ui.open_popup(page, Popup::cover(), view)
    });
    app.edit(|ui| (ui.close_window(window), ui.close_popup(popup), user.set(ui, None)));
    assert_eq!(app.ui().census(), before);
}

#[test]
fn a_watch_in_a_menu_hears_of_the_click_that_closes_it() {
    let log = Log::default();
    let heard = log.clone();
    let mut app = Harness::new(|_| {
        row().child(menu_button("View", move |ui| {
            let (wraps, heard) = (ui.signal(false), heard.clone());
            ui.watch(move |ui| wraps.get(ui), move |_, wraps| heard.push(wraps.to_string()));
            menu().child(check_item("Wrap").value(wraps))
        }))
    });
    app.click(app.find(Role::Button, "View"));
    app.click(app.find(Role::MenuItemCheckBox, "Wrap"));
    assert_eq!(log.take(), "false true");
}

#[test]
fn a_window_that_a_row_opens_closes_with_it() {
    let (mut app, user) = start(|ui| {
        let user = ui.signal(Some("Ada"));
        let open = move |ui: &mut Ui, _| _ = ui.open_window("User", |ui, _| greeting(ui, user));
        (user, column().child_if(move |ui| user.get(ui).is_some(), move |_| panel().on_mount(open)))
    });
    assert_eq!(app.ui().window_ids().len(), 2);
    app.edit(|ui| user.set(ui, None));
    assert_eq!(app.ui().window_ids().len(), 1);
}

#[test]
fn what_a_widget_starts_as_it_is_mounted_ends_with_it() {
    let busy = |ui: &mut Ui| {
        let ticks = ui.signal(0);
        ui.every(TICK, move |ui| *ticks.write(ui) += 1);
        ui.watch(move |ui| ticks.get(ui), |_, _| {});
        ui.spawn(std::future::pending(), |_, ()| {});
    };
    let mut app = Harness::new(|_| panel().id("page"));
    let (before, page) = (app.ui().census(), app.id("page"));
    let view = panel().on_mount(move |ui, _| busy(ui)).on_event(move |cx, event| {
        if *event == Event::Mounted {
            busy(cx.ui());
        }
    });
    let row = app.edit(|ui| ui.append(page, view));
    assert_eq!(app.ui().census().timers, 2);
    app.edit(|ui| ui.remove(row));
    assert_eq!(app.ui().census(), before);
}

#[test]
fn what_a_widget_makes_after_removing_itself_never_runs() {
    let mut app = Harness::new(|_| panel().id("page"));
    let (before, page) = (app.ui().census(), app.id("page"));
    let view = panel().on_mount(|ui, this| {
        ui.remove(this);
        let late = ui.signal(1);
        ui.after(Duration::ZERO, |_| panic!("its owner has ended"));
        assert_eq!(late.get(ui), 1);
    });
    app.edit(|ui| ui.append(page, view));
    assert_eq!(app.ui().census(), before);
}

#[test]
fn what_a_handler_starts_outlives_its_widget() {
    let log = Log::default();
    let saved = log.clone();
    let mut app = Harness::new(|ui| {
        let open = ui.signal(true);
        let save = move |ui: &mut Ui| {
            let (name, saved) = (ui.signal("notes"), saved.clone());
            open.set(ui, false);
            ui.after(TICK, move |ui| saved.push(name.get(ui)));
        };
        column().child(dialog(open, "Save?", move |_| button("Save").on_click(save.clone())))
    });
    app.click(app.find(Role::Button, "Save"));
    app.wait(TICK * 2);
    assert_eq!(log.take(), "notes");
}

#[test]
fn a_task_does_not_finish_for_a_row_that_earlier_posted_work_has_doomed() {
    let waker = Rc::new(Cell::new(None));
    let kept = waker.clone();
    let (mut app, shown) = start(|ui| {
        let shown = ui.signal(true);
        let row = move |ui: &mut Ui| {
            let (kept, mut is_first) = (kept.clone(), true);
            let later = std::future::poll_fn(move |cx| {
                kept.set(Some(cx.waker().clone()));
                let waits = std::mem::take(&mut is_first);
                if waits { std::task::Poll::Pending } else { std::task::Poll::Ready(()) }
            });
            ui.spawn(later, |_, ()| panic!("its row has gone"));
            panel()
        };
        (shown, panel().child_if(move |ui| shown.get(ui), row))
    });
    app.ui().poster().post(move |ui| shown.set(ui, false));
    waker.take().unwrap().wake();
    app.run();
    assert_eq!(app.ui().census().widgets, 2);
}

#[test]
fn a_memo_runs_once_for_a_change_that_reaches_it_and_is_read() {
    let (runs, mut app) = (Runs::default(), Harness::new(|_| panel()));
    let (number, other, sum) = app.edit(|ui| {
        let (number, other, runs) = (ui.signal(1), ui.signal(0), runs.clone());
        let [once, twice] = [1, 2].map(|times| ui.memo(move |ui| number.get(ui) * times));
        (number, other, ui.memo(move |ui| runs.count(once.get(ui) + twice.get(ui))))
    });
    assert_eq!(runs.take(), 1);
    app.edit(|ui| {
        other.set(ui, 1);
        assert_eq!((sum.get(ui), runs.take()), (3, 0));
        number.set(ui, 2);
        (0..1000).for_each(|_| assert_eq!(sum.get(ui), 6));
    });
    assert_eq!(runs.take(), 1);
    (3..9).for_each(|to| app.edit(|ui| number.set(ui, to)));
    assert_eq!((runs.take(), sum.get(app.ui()), runs.take()), (0, 24, 1));
}

#[test]
fn a_memo_behind_a_condition_that_fails_is_not_run() {
    let (mut app, user) = start(|ui| {
        let user = ui.signal(Some("Ada"));
        let name = ui.memo(move |ui| user.get(ui).unwrap());
        let is_known = ui.memo(move |ui| user.get(ui).is_some());
        (user, text(move |ui| if is_known.get(ui) { name.get(ui) } else { "Nobody" }))
    });
    app.edit(|ui| user.set(ui, None));
    assert_eq!(app.labels(Role::Label), ["Nobody"]);
}

#[test]
fn a_plain_watch_finds_the_widgets_up_to_date() {
    let (mut app, editing) = start(|ui| {
        let editing = ui.signal(false);
        let focus = |ui: &mut Ui, _| ui.find("field").into_iter().for_each(|id| ui.focus(id));
        ui.watch(move |ui| editing.get(ui), focus);
        let field = panel().child_if(move |ui| editing.get(ui), |_| text_input().id("field"));
        (editing, column().child(column().child(field)))
    });
    app.edit(|ui| editing.set(ui, true));
    assert_eq!(app.focused_id(), "field");
}

#[test]
fn a_scope_ends_all_that_it_owns_and_all_that_its_work_went_on_to_start() {
    fn poll(ui: &mut Ui, polls: Signal<u32>) {
        *polls.write(ui) += 1;
        ui.spawn(async {}, move |ui, ()| _ = ui.after(TICK, move |ui| poll(ui, polls)));
    }
    let (mut app, user) = start(|ui| (ui.signal(Some("Ada")), panel()));
    let before = app.ui().census();
    let (scope, polls) = app.edit(|ui| {
        ui.scope(|ui, scope| {
            ui.scope(|ui, _| ui.open_window("User", |ui, _| greeting(ui, user)));
            (scope, ui.signal(0))
        })
    });
    assert_eq!(app.edit(|ui| scope.enter(ui, |ui| poll(ui, polls))), Some(()));
    app.wait(TICK * 3);
    assert_eq!(polls.get(app.ui()), 4);
    app.edit(|ui| (scope.end(ui), user.set(ui, None)));
    assert_eq!(app.ui().census(), before);
    assert_eq!(app.edit(|ui| scope.enter(ui, |_| ())), None);
}

#[test]
fn detached_work_outlives_its_watch_and_a_cancelled_watch_is_silent() {
    let (log, (mut app, query)) = (Log::default(), start(|ui| (ui.signal("a"), panel())));
    let heard = log.clone();
    let watch = app.edit(|ui| {
        let react = move |ui: &mut Ui, query| {
            let [plain, scoped, detached] = [(); 3].map(|()| heard.clone());
            ui.after(TICK, move |_| plain.push("plain"));
            ui.scope(|ui, _| {
                ui.after(Duration::ZERO, |ui| _ = ui.after(TICK, move |_| scoped.push("scoped")))
            });
            ui.detached(|ui| ui.after(TICK, move |_| detached.push(query)));
        };
        ui.start_watch(move |ui| query.get(ui), react)
    });
    app.edit(|ui| query.set(ui, "b"));
    app.edit(|ui| (query.set(ui, "c"), ui.cancel_watch(watch)));
    app.wait(TICK * 2);
    assert_eq!(log.take(), "a b");
}

#[test]
fn reading_an_ended_signal_or_memo_says_where_it_was_made() {
    let mut app = Harness::new(|_| panel());
    let ui = app.host_mut().ui_mut();
    let (scope, (signal, line), (memo, next_line)) = ui.scope(|ui, scope| {
        let signal = (ui.signal(1), line!());
        (scope, signal, (ui.memo(|_| 2), line!()))
    });
    scope.end(ui);
    let reads: [(&dyn Fn() -> i32, u32); 2] =
        [(&|| signal.get(ui), line), (&|| memo.get(ui), next_line)];
    for (read, line) in reads {
        let message =
            catch_unwind(AssertUnwindSafe(read)).unwrap_err().downcast::<String>().unwrap();
        assert!(message.contains(&format!("lifetimes.rs:{line}:")), "{message}");
    }
}

#[test]
fn a_key_goes_on_after_a_listener_has_changed_the_tree() {
    for (key, removed, focused) in
        [(Key::Tab, "hint", "next"), (Key::Tab, "field", "next"), (Key::Down, "page", "")]
    {
        let field = panel().id("field").focusable().autofocus().on_event(move |cx, event| {
            if let (Event::Key(_), Some(id)) = (event, cx.ui().find(removed)) {
                cx.ui().remove(id);
            }
        });
        let rest = [panel().id("hint"), panel().id("next").focusable()];
        let mut app = Harness::new(|_| column().id("page").child(field).children(rest));
        app.input(Input::KeyDown(key, None));
        assert_eq!(app.focused_id(), focused);
    }
}

#[test]
fn a_shortcut_does_not_run_for_a_row_that_the_same_key_removes() {
    let mut app = Harness::new(|ui| {
        let shown = ui.signal(true);
        let row = move |_: &mut Ui| {
            let row =
                panel().focusable().autofocus().shortcut(Key::Delete, |_| panic!("it is gone"));
            row.on_event(move |cx, event| *shown.write(cx.ui()) &= !matches!(event, Event::Key(_)))
        };
        panel().child_if(move |ui| shown.get(ui), row)
    });
    app.press(Key::Delete);
    assert_eq!(app.ui().census().widgets, 2);
}
