use super::*;

/// Its thumb's middle travels from x = 28 to x = 228.
fn wide(value: f64, slider: View<Slider>) -> (Harness, Signal<f64>, WidgetId) {
    let (app, value) = start(value, |value| slider.value(value).width(216).label("Level"));
    let id = app.find(Role::Slider, "Level");
    (app, value, id)
}

fn thumb(app: &Harness, slider: WidgetId) -> Rect {
    bounds(app, (0..3).fold(slider, |id, _| app.ui().children(id)[0]))
}

#[test]
fn the_thumb_follows_the_pointer_and_the_signal() {
    let (mut app, value, id) = wide(0.0, slider(0.0..=100.0).step(1.0));
    app.click_at((78.0, 32.0));
    assert_eq!((value.get(app.ui()), thumb(&app, id).center().x), (25.0, 78.0));
    // Gripped off its middle, it does not jump.
    app.drag((83.0, 32.0), (103.0, 300.0));
    assert_eq!(value.get(app.ui()), 35.0);
    app.drag((98.0, 32.0), (790.0, 32.0));
    assert_eq!((value.get(app.ui()), thumb(&app, id).center().x), (100.0, 228.0));
    app.edit(|ui| value.set(ui, 50.0));
    assert_eq!((app.describe(id).number, thumb(&app, id).center().x), (Some(50.0), 128.0));
}

#[test]
fn it_runs_leftward_in_right_to_left_text() {
    let (mut app, value, id) = wide(0.0, slider(0.0..=100.0).direction(Direction::Rtl));
    app.click_at((78.0, 32.0));
    assert_eq!((value.get(app.ui()), thumb(&app, id).center().x), (75.0, 78.0));
    app.press(Key::Left);
    assert_eq!(value.get(app.ui()), 76.0);
}

#[test]
fn keys_and_screen_readers_move_it_by_whole_steps() {
    use Key::*;
    let (mut app, value, id) = wide(0.2, slider(0.0..=2.05).step(0.1));
    app.press(Tab);
    let steps = [(Right, 0.3), (Up, 0.4), (PageUp, 0.6), (Down, 0.5), (End, 2.05), (Left, 2.0)];
    for (key, expected) in steps.into_iter().chain([(Right, 2.05), (Home, 0.0), (Left, 0.0)]) {
        app.press(key);
        assert_eq!(value.get(app.ui()), expected, "{key:?}");
    }
    for (request, expected) in [
        (Request::SetNumber(0.74), 0.7),
        (Request::Increment, 0.8),
        (Request::Decrement, 0.7),
        (Request::SetNumber(f64::NAN), 0.7),
        (Request::SetNumber(f64::INFINITY), 2.05),
    ] {
        app.request(id, request);
        assert_eq!(value.get(app.ui()), expected);
    }
}

#[test]
fn losing_the_window_ends_a_drag_and_forgets_shift() {
    let (mut app, value, _) = wide(50.0, slider(0.0..=100.0).step(1.0));
    app.move_to((128.0, 32.0));
    app.input(Input::Modifiers(Modifiers::SHIFT));
    app.input(Input::PointerDown(PointerButton::Primary));
    app.move_to((168.0, 32.0));
    assert_eq!(value.get(app.ui()), 52.0, "Shift drags at a tenth of the pace");
    app.input(Input::Active(false));
    app.input(Input::Active(true));
    app.move_to((60.0, 32.0));
    assert_eq!(value.get(app.ui()), 52.0);
    app.drag((132.0, 32.0), (172.0, 32.0));
    assert_eq!(value.get(app.ui()), 72.0);
}

#[test]
fn odd_ranges_steps_and_values_stay_finite() {
    let odd = [f64::NAN, f64::INFINITY, f64::MIN, -1.0, 0.0, 1e-320];
    for (index, (a, b)) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))).enumerate() {
        let (step, start) = (odd[(index + index / 6) % 6], odd[index * 5 % 4]);
        let (mut app, value, id) = wide(start, slider(a..=b).step(step));
        assert_eq!(value.get(app.ui()).to_bits(), start.to_bits(), "showing changes no signal");
        app.drag((100.0, 32.0), (150.0, 32.0));
        [Key::Right, Key::PageDown].into_iter().for_each(|key| app.press(key));
        assert!(app.describe(id).number.unwrap().is_finite(), "{a}..={b} by {step}");
        assert!((28.0..=228.0).contains(&thumb(&app, id).center().x), "{a}..={b} by {step}");
    }
}

#[test]
fn progress_is_kept_between_none_and_all() {
    let (mut app, done) = start(None, |done| {
        let read = move |ui: &Ui| done.get(ui);
        column().child(progress_bar(read).width(200)).child(progress_ring(read))
    });
    let both = app.find_all(Role::ProgressIndicator);
    app.wait(A_WHILE);
    assert_eq!((app.describe(both[0]).number, app.needs_frame()), (None, true));
    assert_eq!(app.stats().laid_out, 0);
    for (given, shown) in [(0.25, 0.25), (7.0, 1.0), (f64::NAN, 0.0), (0.5, 0.5), (-1.0, 0.0)] {
        app.edit(|ui| done.set(ui, Some(given)));
        app.wait(A_WHILE);
        assert!(both.iter().all(|&id| app.describe(id).number == Some(shown)));
        assert_eq!(bounds(&app, app.ui().children(both[0])[0]).width(), 200.0 * shown);
        assert!(!app.needs_frame());
    }
}
