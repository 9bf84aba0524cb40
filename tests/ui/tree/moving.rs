//! Moving a widget to another parent.

use cloisonne::Popup;

use super::*;

/// A field with a counter of its own, which says what context it is in, in a box that scrolls.
fn editor(ui: &mut Ui) -> AnyView {
    ui.build(|ui| {
        let ticks = ui.signal(0);
        ui.every(TICK, move |ui| *ticks.write(ui) += 1);
        let status =
            text(move |ui| format!("{} {}", ui.try_context().unwrap_or("none"), ticks.get(ui)));
        let all = column().child(status).child(text_input().id("field").autofocus());
        scroll_view(all.height(500)).id("editor").size(200, 100)
    })
}

fn panes() -> Harness {
    Harness::new(|ui| {
        let left = ui.provide("left", |ui| boxed("left", "width: 300px").child(editor(ui)));
        let right = ui.provide("right", |_| boxed("right", "").child(boxed("last", "")));
        row().child(left).child(column().id("outer").child(right))
    })
}

#[test]
fn a_moved_widget_keeps_its_state_and_outlives_its_old_parent() {
    let mut app = panes();
    let [editor, left, right, last] = ["editor", "left", "right", "last"].map(|id| app.id(id));
    app.type_text("half");
    app.edit(|ui| ui.scroll_to(editor, (0.0, 10.0)));
    app.wait(TICK);
    assert!(app.edit(|ui| ui.reparent(editor, right, 0)));
    assert_eq!(app.ui().children(right), [editor, last]);
    assert_eq!(app.ui().bounds(editor).unwrap().x0, 300.0);
    assert_eq!([left, right].map(|id| app.ui().has_state(id, State::FocusWithin)), [false, true]);
    app.edit(|ui| ui.remove(left));
    app.wait(TICK);
    assert_eq!(
        (app.labels(Role::Label), app.ui().scroll_offset(editor).y),
        (vec!["right 2".into()], 10.0)
    );
    app.type_text("way");
    assert_eq!(app.describe(app.id("field")).value.unwrap(), "halfway");
    app.edit(|ui| ui.remove(right));
    assert_eq!((app.ui().census().signals, app.ui().census().timers), (0, 0));
}

#[test]
fn a_widget_moves_to_another_window_and_into_a_popup() {
    let mut app = panes();
    let (editor, main) = (app.id("editor"), app.ui().main_window());
    app.type_text("half");
    let window = app.edit(|ui| ui.open_window("Torn off", |_, _| boxed("pane", "")));
    let pane = app.id("pane");
    app.edit(|ui| ui.reparent(editor, pane, 0));
    assert_eq!((app.focused(), app.find_all(Role::TextInput)), (None, vec![]));
    app.switch_to(window);
    app.edit(|ui| ui.close_window(main));
    app.type_text("way");
    let popup = app.edit(|ui| ui.open_popup(pane, Popup::cover(), panel()));
    app.edit(|ui| ui.reparent(editor, popup, 0));
    app.type_text("!");
    assert_eq!(app.describe(app.id("field")).value.unwrap(), "halfway!");
    assert!(app.display_list().draws().len() > 4);
    app.edit(|ui| ui.close_popup(popup));
    assert!(!app.ui().contains(editor));
}

#[test]
fn a_moved_widget_is_styled_and_disabled_as_its_new_place_says() {
    let mut app = panes();
    let [editor, right, field] = ["editor", "right", "field"].map(|id| app.id(id));
    app.edit(|ui| ui.set_stylesheet(Stylesheet::parse("#right #field { width: 77px }").0));
    app.edit(|ui| (ui.set_state(right, State::Disabled, true), ui.reparent(editor, right, 9)));
    assert_eq!(app.ui().bounds(field).unwrap().width(), 77.0);
    assert_eq!((app.describe(field).disabled, app.focused()), (true, None));
}

#[test]
fn a_moved_row_still_ends_with_its_key_and_before_it_reads_what_is_gone() {
    let (mut app, names) = start(|ui| {
        let names = ui.signal(vec!["a", "b"]);
        let row = move |_: &mut Ui, &at: &usize| text(move |ui| names.read(ui)[at]);
        let list = column().id("list").keyed(move |ui| (0..names.read(ui).len()).collect(), row);
        (names, column().id("page").child(column().child(column().child(list))))
    });
    let (row, page) = (app.ui().children(app.id("list"))[1], app.id("page"));
    app.edit(|ui| (ui.reparent(row, page, 0), names.write(ui).push("c")));
    assert_eq!(app.labels(Role::Label), ["b", "a", "c"]);
    app.edit(|ui| names.write(ui).truncate(1));
    assert_eq!(app.labels(Role::Label), ["a"]);
}

#[test]
fn a_move_that_cannot_be_is_refused_by_name() {
    let mut app = panes();
    let [editor, field, left] = ["editor", "field", "left"].map(|id| app.id(id));
    let popup = app.edit(|ui| ui.open_popup(field, Popup::cover(), panel()));
    let tower = (0..252).fold(boxed("bottom", ""), |inner, _| panel().child(inner));
    app.edit(|ui| ui.append(left, tower));
    let root = app.ui().root(app.ui().main_window()).unwrap();
    for (id, parent, error) in [
        (editor, editor, UiError::MovedIntoItself),
        (editor, field, UiError::MovedIntoItself),
        (editor, popup, UiError::MovedIntoItself),
        (popup, left, UiError::RootMoved),
        (root, left, UiError::RootMoved),
        (editor, app.id("bottom"), UiError::TooDeep),
    ] {
        assert!(!app.edit(|ui| ui.reparent(id, parent, 0)));
        assert_eq!(errors(&mut app), [error]);
    }
    assert_eq!(app.ui().parent(editor), Some(left));
}

#[test]
fn a_widget_that_is_saved_from_a_closing_window_or_popup_goes_on_as_before() {
    let mut app = panes();
    let [editor, left] = ["editor", "left"].map(|id| app.id(id));
    let (window, count) =
        app.edit(|ui| (ui.open_window("", |_, _| boxed("pane", "")), ui.signal(0)));
    app.edit(|ui| ui.append(editor, text(move |ui| count.get(ui).to_string())));
    app.edit(|ui| ui.reparent(editor, ui.find("pane").unwrap(), 0));
    let popup = app.edit(|ui| {
        let rescue = move |ui: &mut Ui, _: &cloisonne::Closed| _ = ui.reparent(editor, left, 0);
        ui.open_popup(left, Popup::cover(), panel().on(rescue))
    });
    app.edit(|ui| (ui.close_window(window), count.set(ui, 1), ui.reparent(editor, popup, 0)));
    app.edit(|ui| (ui.close_popup(popup), count.set(ui, 2)));
    app.wait(TICK);
    assert_eq!(app.labels(Role::Label), ["left 1", "2"]);
}
