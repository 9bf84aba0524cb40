use super::*;

#[test]
fn a_button_is_pressed_by_pointer_keys_and_screen_reader() {
    let (mut app, count) = start(0, |n| button("Go").on_click(move |ui| *n.write(ui) += 1));
    let go = app.find(Role::Button, "Go");
    app.press(Key::Tab);
    app.press(Key::Space);
    app.press(Key::Enter);
    app.click(go);
    app.request(go, Request::Click);
    assert_eq!(count.get(app.ui()), 4);

    app.drag(bounds(&app, go).center(), (400.0, 400.0));
    app.hover(go);
    app.press_and_release(PointerButton::Secondary);
    assert_eq!(count.get(app.ui()), 4);
}

#[test]
fn a_button_is_named_by_its_bound_text() {
    let (mut app, word) = start("Play", |word| button(text(move |ui| word.get(ui))));
    app.edit(|ui| word.set(ui, "Pause"));
    assert_eq!(app.labels(Role::Button), ["Pause"]);
}

#[test]
fn a_row_does_not_stretch_a_button_and_a_large_font_does() {
    let sized = [button("A"), button("B").height(24), button("C").font_size(30)];
    let app = Harness::new(|_| row().children(sized));
    let heights = app.find_all(Role::Button).into_iter().map(|id| bounds(&app, id).height());
    assert_eq!(Vec::from_iter(heights), [32.0, 24.0, 48.0]);
}

#[test]
fn toggles_are_bound_both_ways() {
    for role in [Role::CheckBox, Role::Switch] {
        let (mut app, on) = start(true, |on| match role {
            Role::CheckBox => checkbox("Wi-Fi").value(on).any(),
            _ => switch("Wi-Fi").value(on).any(),
        });
        let id = app.find(role, "Wi-Fi");
        let state = |app: &Harness| (on.get(app.ui()), app.describe(id).checked);
        assert_eq!(state(&app), (true, Some(true)));
        app.click(app.find(Role::Label, "Wi-Fi"));
        assert_eq!(state(&app), (false, Some(false)));
        app.press(Key::Space);
        assert_eq!(state(&app), (true, Some(true)));
        app.request(id, Request::Click);
        assert_eq!(state(&app), (false, Some(false)));
        app.edit(|ui| on.set(ui, true));
        assert_eq!(state(&app), (true, Some(true)));
    }
}

#[test]
fn a_toggle_with_no_caption_takes_a_label() {
    let (app, _) = start((), |_| row().child(checkbox("").label("A")).child(switch("").label("B")));
    assert_eq!([app.labels(Role::CheckBox), app.labels(Role::Switch)], [["A"], ["B"]]);
}

#[test]
fn a_click_ticks_a_mixed_box() {
    for before in [false, true] {
        let (mut app, on) =
            start(before, |on| checkbox("All").value(on).set(Checkbox::set_mixed, true));
        let id = app.find(Role::CheckBox, "All");
        assert_eq!(app.describe(id).checked, None);
        app.click(id);
        assert_eq!((on.get(app.ui()), app.describe(id).checked), (true, Some(true)));
    }
}

#[test]
fn a_switch_moves_its_thumb_to_the_end_in_either_direction() {
    for (direction, moved) in [(Direction::Ltr, 16.0), (Direction::Rtl, -16.0)] {
        let (mut app, on) = start(false, |on| switch("S").value(on).direction(direction));
        let thumb = (0..3).fold(app.find(Role::Switch, "S"), |id, _| app.ui().children(id)[0]);
        let before = bounds(&app, thumb).x0;
        app.edit(|ui| on.set(ui, true));
        app.wait(A_WHILE);
        assert_eq!(bounds(&app, thumb).x0 - before, moved);
    }
}

#[test]
fn disabled_controls_take_no_input_of_any_kind() {
    let (mut app, changes) = start(0, |changes| {
        let note = move |ui: &mut Ui| *changes.write(ui) += 1;
        let options = [(1, "one"), (2, "x")];
        column()
            .disabled(|_| true)
            .child(button("x").on_click(note))
            .child(checkbox("x").on_change(move |ui, _| note(ui)))
            .child(switch("x").on_change(move |ui, _| note(ui)))
            .child(radio_group(options).on_change(move |ui, _| note(ui)))
            .child(tabs(options).on_change(move |ui, _| note(ui)))
            .child(slider(0.0..=1.0).label("x").on_change(move |ui, _| note(ui)))
            .child(select(options).label("x").on_change(move |ui, _| note(ui)))
    });
    use Role::*;
    for role in [Button, CheckBox, Switch, RadioButton, Tab, Slider, ComboBox] {
        let id = app.find(role, "x");
        assert!(app.describe(id).disabled, "{role:?}");
        app.click(id);
        for request in [Request::Focus, Request::Click, Request::Increment, Request::Expand] {
            app.request(id, request);
        }
        [Key::Tab, Key::Space, Key::Right].into_iter().for_each(|key| app.press(key));
        assert_eq!((changes.get(app.ui()), app.focused()), (0, None), "{role:?}");
    }
    assert_eq!(app.find_all(ListBox), []);
}

#[test]
fn a_switch_whose_caption_is_removed_has_no_name() {
    let (mut app, _) = start((), |_| switch("Wi-Fi"));
    let caption = app.find(Role::Label, "Wi-Fi");
    app.edit(|ui| ui.remove(caption));
    assert_eq!(app.labels(Role::Switch), [""]);
}
