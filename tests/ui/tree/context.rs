//! Values that are provided to a subtree.

use super::*;

#[derive(Clone, Copy)]
struct Project(&'static str);

fn project(ui: &Ui) -> &'static str {
    ui.try_context::<Project>().map_or("none", |project| project.0)
}

#[test]
fn the_nearest_value_of_a_type_is_found_and_only_within_its_subtree() {
    let app = Harness::new(|ui| {
        let outer = ui.provide(Project("outer"), |ui| {
            let inner = ui.provide(Project("inner"), |ui| ui.provide(7, |_| text(project)));
            column().child(project(ui)).child(inner).child(text(project))
        });
        column().child(outer).child(project(ui)).child(text(project))
    });
    assert_eq!(app.labels(Role::Label), ["outer", "inner", "outer", "none", "none"]);
}

#[test]
fn rows_menus_dialogs_windows_and_late_work_have_the_context_that_they_came_from() {
    let log = Log::default();
    let heard = log.clone();
    let mut app = Harness::new(|ui| {
        let open = ui.signal(false);
        let confirm = move |ui: &mut Ui| {
            let [late, window] = [(); 2].map(|()| heard.clone());
            open.set(ui, false);
            ui.after(TICK, move |ui| late.push(project(ui)));
            ui.open_window("", |ui, _| {
                panel().on_mount(move |ui, _| window.push(project(ui))).id(project(ui))
            });
        };
        let ask = dialog(open, "Sure?", move |ui| button(project(ui)).on_click(confirm.clone()));
        let items = move |ui: &mut Ui| {
            menu().child(menu_item(project(ui)).on_click(move |ui| open.set(ui, true)))
        };
        let list = virtual_list(|_| 0..1, move |ui, _| menu_button(project(ui), items));
        column().child(ui.provide(Project("atlas"), |_| column().child(list.height(99)).child(ask)))
    });
    app.click(app.find(Role::Button, "atlas"));
    app.click(app.find(Role::MenuItem, "atlas"));
    app.click(app.find_all(Role::Button)[1]);
    app.wait(TICK);
    assert_eq!(log.take(), "atlas atlas");
    assert!(app.ui().find("atlas").is_some());
}

#[test]
fn a_memo_has_its_own_context_whoever_reads_it() {
    let app = Harness::new(|ui| {
        let (count, mut made) = (ui.signal(0), None);
        let own = ui.provide(Project("own"), |ui| {
            made = Some(ui.memo(move |ui| format!("{} {}", project(ui), count.get(ui))));
            panel()
        });
        count.set(ui, 1);
        column().child(own).child(ui.provide(Project("other"), |ui| made.map(|memo| memo.get(ui))))
    });
    assert_eq!(app.labels(Role::Label), ["own 1"]);
}

#[test]
#[should_panic(expected = "Project` is provided here")]
fn a_missing_value_is_named() {
    Harness::new(|ui| ui.context::<Project>().0);
}
