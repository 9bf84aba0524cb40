use super::*;

fn with_dialog() -> (Harness, Signal<bool>) {
    start(false, |open| {
        let content = move |ui: &mut Ui| {
            let size = select([(1, "Small"), (2, "Large")]).value(ui.signal(1)).label("Size");
            row().child(size).child(button("Done").on_click(move |ui| open.set(ui, false)))
        };
        let item = move || menu_item("Options").on_click(move |ui| open.set(ui, true));
        row()
            .child(button("Open").on_click(move |ui| open.set(ui, true)))
            .child(menu_button("More", move |_| menu().child(item())))
            .child(dialog(open, "Options", content))
    })
}

#[test]
fn a_dialog_traps_the_focus_and_gives_it_back() {
    use Key::*;
    let (mut app, open) = with_dialog();
    let before = app.ui().census();
    walk(&mut app, &[(Tab, "Open"), (Enter, "Size"), (Tab, "Done"), (Tab, "Size")]);
    app.find(Role::Dialog, "Options");
    walk(&mut app, &[(Down, "Small"), (Escape, "Size"), (Escape, "Open")]);
    assert_eq!((open.get(app.ui()), app.ui().census()), (false, before));
    walk(&mut app, &[(Enter, "Size"), (Tab, "Done"), (Space, "Open")]);
    assert_eq!((app.find_all(Role::Dialog), app.ui().census()), (vec![], before));
}

#[test]
fn a_dialog_from_a_menu_gives_the_focus_to_the_menu_button() {
    use Key::*;
    let (mut app, _) = with_dialog();
    walk(&mut app, &[(Tab, "Open"), (Tab, "More"), (Down, "Options"), (Enter, "Size")]);
    walk(&mut app, &[(Escape, "More")]);
}

#[test]
fn nothing_under_a_dialog_takes_input() {
    let (mut app, open) = with_dialog();
    let more = app.find(Role::Button, "More");
    app.edit(|ui| open.set(ui, true));
    app.click(more);
    app.request(more, Request::Click);
    assert_eq!((app.find_all(Role::Menu), open.get(app.ui())), (vec![], true));
    app.press(Key::Escape);
    assert!(!open.get(app.ui()));
}

#[test]
fn a_dialog_open_from_the_start_stays_inside_a_small_window() {
    let (mut app, open) = start(true, |open| dialog(open, "Long", |_| label("word ".repeat(400))));
    app.resize([240, 200], 1.0);
    app.wait(A_WHILE);
    let frame = bounds(&app, app.ui().children(app.find(Role::Dialog, "Long"))[0]);
    assert_eq!(frame, Rect::new(16.0, 16.0, 224.0, 184.0));
    app.press(Key::Escape);
    assert!(!open.get(app.ui()));
}

#[test]
fn a_dialog_is_as_wide_as_its_content_needs_within_the_window() {
    let widths = |content: fn() -> AnyView| {
        let (mut app, _) = start(true, |open| dialog(open, "Wide", move |_| content()));
        app.wait(A_WHILE);
        let frame = app.ui().children(app.find(Role::Dialog, "Wide"))[0];
        assert_eq!(bounds(&app, frame).center().round(), (400.0, 300.0).into());
        (bounds(&app, frame).width(), app.ui().scroll_range(frame).x1 > 0.0)
    };
    let usual = widths(|| label("Sure?").any());
    assert_eq!(widths(|| label("word ".repeat(100)).any()), usual);
    let wide = widths(|| column().child(button("Wide").width(600)).any());
    assert!(usual.0 < 600.0 && wide.0 > 600.0 && !wide.1, "{usual:?} {wide:?}");
    assert_eq!(widths(|| panel().size(2000, 20).any()), (768.0, true));
}
