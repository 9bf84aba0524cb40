//! Work that outlives the view that began it, and things that must not.

use std::future::poll_fn;
use std::task::Poll;

use cloisonne::{Input, Popup};

use super::*;

type Begin = fn(&mut Ui, Box<dyn FnOnce(&mut Ui)>);

#[test]
fn what_a_handler_began_reads_its_views_signals_and_then_they_end() {
    let begins: [Begin; 4] = [
        |ui, read| _ = ui.after(TICK, read),
        |ui, read| _ = ui.after(TICK, |ui| _ = ui.after(TICK, |ui| ui.defer(read))),
        |ui, read| {
            _ = ui.after(TICK, |ui| _ = ui.spawn(poll_fn(|_| Poll::Ready(())), |ui, ()| read(ui)))
        },
        |ui, read| {
            let window = ui.open_window(WindowOptions::new("Other"), |_, _| panel());
            ui.after(TICK, move |ui| {
                read(ui);
                ui.close_window(window);
            });
        },
    ];
    for begin in begins {
        let log = Log::default();
        let seen = log.clone();
        let (mut app, items) = start(|ui| {
            let items: ListSignal<Signal<u32>> = ui.list_signal([]);
            let row = move |ui: &mut Ui, &item: &Signal<u32>| {
                let (own, seen) = (ui.signal(2), seen.clone());
                let sum = ui.memo(move |ui| own.get(ui) + item.get(ui));
                button("Delete").on_click(move |ui| {
                    let seen = seen.clone();
                    begin(ui, Box::new(move |ui| seen.push(sum.get(ui).to_string())));
                    items.remove(ui, 0);
                })
            };
            (items, column().keyed_list(items, row))
        });
        let before = app.ui().census();
        app.edit(|ui| items.push_with(ui, |ui| ui.signal(40)));
        app.click(app.find(Role::Button, "Delete"));
        app.wait(5 * TICK);
        assert_eq!((log.take(), app.ui().census()), ("42".into(), before));
    }
}

#[test]
fn a_window_that_a_row_opened_goes_on_showing_the_rows_signal() {
    let (mut app, (is_there, window)) = start(|ui| {
        let (is_there, window) = (ui.signal(true), ui.signal(None));
        let row = move |ui: &mut Ui| {
            let count = ui.signal(1);
            button("Open").on_click(move |ui| {
                let opened = ui.open_window(WindowOptions::new("Other"), move |_, _| {
                    button(text(move |ui| count.get(ui).to_string()))
                        .on_click(move |ui| *count.write(ui) += 1)
                });
                window.set(ui, Some(opened));
            })
        };
        ((is_there, window), column().child_if(move |ui| is_there.get(ui), row))
    });
    app.click(app.find(Role::Button, "Open"));
    app.edit(|ui| is_there.set(ui, false));
    app.switch_to(window.get(app.ui()).unwrap());
    app.click(app.find(Role::Button, "1"));
    assert_eq!(app.labels(Role::Button), ["2"]);
}

#[test]
fn a_thread_posts_to_a_dialog_that_has_closed() {
    let (mut app, (open, poster, saved)) = start(|ui| {
        let (open, poster, saved) = (ui.signal(true), ui.signal(None), ui.signal(""));
        let form = move |ui: &mut Ui| {
            let name = ui.signal("Ada");
            button("Save").on_click(move |ui| {
                *poster.write(ui) = Some((ui.poster(), name));
                open.set(ui, false);
            })
        };
        ((open, poster, saved), dialog(open, "Name", form))
    });
    app.click(app.find(Role::Button, "Save"));
    let (poster, name) = app.edit(|ui| poster.write(ui).take()).unwrap();
    std::thread::spawn(move || poster.post(move |ui| saved.set(ui, name.get(ui)))).join().unwrap();
    app.wait(TICK);
    assert_eq!((saved.get(app.ui()), open.get(app.ui())), ("Ada", false));
    assert_eq!(name.try_read(app.ui()), None);
}

#[test]
fn all_vetoes_are_asked_and_each_goes_with_its_page() {
    let log = Log::default();
    let (mut app, pages) = start(|ui| {
        let (pages, log) = (ui.signal(vec!["dirty", "clean"]), log.clone());
        let page = move |ui: &mut Ui, &name: &&'static str| {
            let (name, log) = (ui.signal(name), log.clone());
            ui.on_close_request(ui.main_window(), move |ui| {
                log.push(name.get(ui));
                name.get(ui) == "clean"
            });
            panel()
        };
        (pages, column().keyed(move |ui| pages.get(ui), page))
    });
    app.input(Input::CloseRequested);
    assert_eq!((log.take(), app.window_state().is_some()), ("dirty clean".into(), true));
    app.edit(|ui| pages.set(ui, vec!["clean"]));
    app.input(Input::CloseRequested);
    assert_eq!((log.take(), app.window_state().is_some()), ("clean".into(), false));
}

#[test]
fn a_popup_ends_with_its_scope_and_a_view_with_its_last_handle() {
    let (mut app, ()) = start(|_| ((), boxed("anchor", "width: 50px; height: 50px")));
    let (before, anchor) = (app.ui().census(), app.id("anchor"));
    let scope = app.edit(|ui| {
        ui.scope(|ui, scope| {
            let name = ui.signal("Ada");
            ui.open_popup(
                anchor,
                Popup::beside(anchor, Side::Bottom),
                text(move |ui| name.get(ui)),
            );
            scope
        })
    });
    assert_eq!(app.labels(Role::Label), ["Ada"]);
    app.edit(|ui| scope.end(ui));
    assert_eq!(app.ui().census(), before);

    let view = app.edit(|ui| {
        let inner = ui.build(|ui| {
            ui.every(TICK, |_| {});
            text_input().value(ui.signal(String::new()))
        });
        column().child(inner)
    });
    assert_eq!(app.ui().census().timers, 1);
    drop(view);
    app.run();
    assert_eq!(app.ui().census(), before);
}

#[test]
fn an_item_moves_to_another_list_with_what_it_owns() {
    let (mut app, [from, to]) = start(|ui| {
        let lists: [ListSignal<Signal<&str>>; 2] = [ui.list_signal([]), ui.list_signal([])];
        let row = |_: &mut Ui, &name: &Signal<&'static str>| text(move |ui| name.get(ui));
        lists[0].push_with(ui, |ui| ui.signal("Ada"));
        (lists, column().keyed_list(lists[0], row).child("and").keyed_list(lists[1], row))
    });
    let item = from.read(app.ui())[0];
    app.edit(|ui| from.move_to(ui, 0, to, 0));
    app.edit(|ui| item.set(ui, "Mary"));
    assert_eq!(app.labels(Role::Label), ["and", "Mary"]);
    app.edit(|ui| to.remove(ui, 0));
    assert_eq!(item.try_read(app.ui()), None);
}

#[test]
fn views_that_build_views_without_end_are_stopped() {
    let (mut app, ()) = start(|ui| {
        let keys = ui.signal(vec![0]);
        let row = move |ui: &mut Ui, _: &usize| {
            let all = keys.write(ui);
            all.extend([all.len(), all.len() + 1]);
            panel()
        };
        ((), panel().display(Display::None).keyed(move |ui| keys.get(ui), row))
    });
    assert!(matches!(errors(&mut app)[..], [UiError::BindingLoop(_)]));
    assert!(app.ui().census().widgets < 500_000);

    fn twins(ui: &mut Ui, parent: WidgetId) {
        for _ in 0..2 {
            ui.append(parent, panel().on_mount(|ui, own| twins(ui, own.id())));
        }
    }
    let (mut app, ()) = start(|_| ((), panel().on_mount(|ui, own| twins(ui, own.id()))));
    assert!(errors(&mut app).contains(&UiError::ViewLoop));
    assert!(app.ui().census().widgets < 5000);
}

#[test]
fn a_run_of_writes_to_fields_of_items_visits_each_field_a_few_times() {
    const ITEMS: usize = 300;
    let visits = Rc::new(std::cell::Cell::new(0));
    let (mut app, fields) = start(|ui| {
        let all = ui.signal(vec![0; ITEMS]);
        let fields = Vec::from_iter((0..ITEMS).map(|index| {
            let visits = visits.clone();
            let count = move || visits.set(visits.get() + 1);
            all.field(ui, move |all| (count(), &all[index]).1, move |all| &mut all[index])
        }));
        let labels = fields.iter().map(|&field| text(move |ui| field.get(ui).to_string()));
        (fields.clone(), column().children(labels))
    });
    visits.set(0);
    app.edit(|ui| fields.iter().for_each(|field| field.set(ui, 1)));
    assert!(app.labels(Role::Label).iter().all(|text| text == "1"));
    assert!(visits.get() < 10 * ITEMS, "{}", visits.get());
}
