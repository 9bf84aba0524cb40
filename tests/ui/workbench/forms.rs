use super::*;

#[test]
fn toasts_are_spoken_wait_their_turn_and_stay_while_they_are_needed() {
    let (mut app, (toasts, undone)) = start(|ui| {
        let toasts = Toasts::new(ui);
        (
            (toasts, ui.signal(false)),
            row().child(scroll_view(row().child(toasts.view())).size(50, 50)),
        )
    });
    app.edit(|ui| {
        toasts.show(ui, Toast::error("Failed"));
        toasts.show(
            ui,
            Toast::new("Deleted").action(Command::new("Undo", move |ui| undone.set(ui, true))),
        );
        ["a", "b", "c"].into_iter().for_each(|text| toasts.show(ui, text));
    });
    assert_eq!(app.take_announcements(), ["Failed", "Deleted", "a", "b"]);
    app.hover(app.find(Role::Group, "b"));
    app.wait(6 * A_WHILE);
    assert!(
        app.labels(Role::Group).contains(&"b".into()) && app.try_find(Role::Group, "a").is_none()
    );
    click(&mut app, Role::Button, "Undo");
    app.move_to((0.0, 0.0));
    app.wait(20 * A_WHILE);
    assert_eq!((app.labels(Role::Group), undone.get(app.ui())), (vec!["Failed".into()], true));
    assert!(bounds(&app, app.find(Role::Group, "Failed")).y1 > 550.0);
    click(&mut app, Role::Button, "Close");
    assert_eq!((app.labels(Role::Group), app.ui().census().timers), (vec![], 0));
}

#[test]
fn a_popover_keeps_tab_holds_other_popups_and_gives_the_focus_back() {
    let (mut app, open) = start(|ui| {
        let open = ui.signal(false);
        let form = |_: &mut Ui| {
            column().child(checkbox("Hidden")).child(select([(1, "One"), (2, "Two")]).label("Kind"))
        };
        (open, stack().child(popover(open, "Filter", form)).child(button("Next").margin_top(300)))
    });
    press_all(&mut app, &[Key::Tab, Key::Enter]);
    assert_eq!((focus(&app), app.labels(Role::Dialog)), ("Hidden".into(), vec!["Filter".into()]));
    press_all(&mut app, &[Key::Tab, Key::Down, Key::Down, Key::Tab]);
    assert_eq!(
        (focus(&app), value(&app, app.find(Role::ComboBox, "Kind"))),
        ("Hidden".into(), "Two".into())
    );
    app.press(Key::Escape);
    assert_eq!((open.get(app.ui()), focus(&app)), (false, "Filter".into()));
    for closer in ["Filter", "Next"] {
        app.edit(|ui| open.set(ui, true));
        click(&mut app, Role::Button, closer);
        assert_eq!((open.get(app.ui()), app.labels(Role::Dialog)), (false, vec![]));
    }
}

#[test]
fn an_accordion_keeps_what_it_hides_and_may_open_one_at_a_time() {
    let (mut app, first) = start(|ui| {
        let first = ui.signal(true);
        let sections =
            [disclosure("One", text_input().label("Name")).value(first), disclosure("Two", "More")];
        (first, stack().child(accordion(sections).exclusive()))
    });
    app.type_text("\t\tAda");
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    press_all(&mut app, &[Key::Down, Key::Space]);
    assert_eq!((first.get(app.ui()), app.labels(Role::TextInput)), (false, vec![]));
    assert_eq!(app.describe(app.find(Role::Button, "Two")).expanded, Some(true));
    app.request(app.find(Role::Button, "One"), Request::Expand);
    assert_eq!(value(&app, app.find(Role::TextInput, "Name")), "Ada");
}

#[test]
fn the_thumbs_of_a_range_stop_at_each_other_and_part_again() {
    type Shape = fn(View<RangeSlider>) -> View<RangeSlider>;
    type Place = fn(f64) -> (f64, f64);
    let ways: [(Shape, Place); 3] = [
        (|view| view.width(216), |share| (share, 0.5)),
        (|view| view.width(216).direction(Direction::Rtl), |share| (1.0 - share, 0.5)),
        (|view| view.vertical().height(216), |share| (0.5, 1.0 - share)),
    ];
    for (shape, place) in ways {
        let (mut app, range) = start(|ui| {
            let range = ui.signal(20.0..=60.0);
            (
                range,
                stack()
                    .child(shape(range_slider(0.0..=100.0).step(5.0).label("Price").value(range))),
            )
        });
        let own = app.find(Role::Group, "Price");
        let mut drag = |from: f64, to: f64| {
            let [from, to] = [from, to].map(|value| place((8.0 + 2.0 * value) / 216.0));
            app.drag(point(&app, own, from.0, from.1), point(&app, own, to.0, to.1));
            range.get(app.ui())
        };
        assert_eq!(drag(20.0, 90.0), 60.0..=60.0);
        assert_eq!(drag(80.0, 100.0), 60.0..=100.0);
        assert_eq!(drag(60.0, 100.0), 100.0..=100.0);
        assert_eq!(drag(101.0, 30.0), 30.0..=100.0);
        press_all(&mut app, &[Key::Up, Key::Tab, Key::Home]);
        assert_eq!((range.get(app.ui()), focus(&app)), (35.0..=35.0, "Maximum".into()));
    }
}

#[test]
fn a_vertical_slider_rises() {
    let (mut app, level) = start(|ui| {
        let level = ui.signal(0.0);
        (level, stack().child(slider(0.0..=10.0).step(1.0).vertical().label("Level").value(level)))
    });
    let own = app.find(Role::Slider, "Level");
    app.click_at(point(&app, own, 0.5, 0.02));
    assert!(level.get(app.ui()) == 10.0 && bounds(&app, own).aspect_ratio_width() < 0.5);
}

#[test]
fn a_form_field_names_describes_and_focuses_its_control() {
    let (mut app, ()) = start(|ui| {
        let mail = ui.signal(String::new());
        let error = move |ui: &Ui| mail.read(ui).contains(' ').then(|| "No spaces".into());
        (
            (),
            stack().child(
                form_field("Mail", text_input().value(mail)).hint("For replies").error(error),
            ),
        )
    });
    let field = app.find(Role::TextInput, "Mail");
    assert_eq!(app.describe(field).description.as_deref(), Some("For replies"));
    click(&mut app, Role::Label, "Mail");
    app.type_text("a b");
    assert_eq!(
        (app.labels(Role::Label), app.take_announcements()),
        (vec!["Mail".into(), "No spaces".into()], vec!["No spaces".into()])
    );
    assert!(app.ui().has_state(field, State::Invalid));
}

#[test]
fn disabled_options_are_passed_over() {
    let (mut app, (chosen, off)) = start(|ui| {
        let (chosen, off, options) = (ui.signal(1), ui.signal(2), [(1, "a"), (2, "b"), (3, "c")]);
        let is_off = move |ui: &Ui, n: &i32| *n == off.get(ui);
        let view = stack()
            .child(radio_group(options).value(chosen).disabled_options(is_off))
            .child(select(options).value(chosen).label("Pick").disabled_options(is_off));
        ((chosen, off), view)
    });
    press_all(&mut app, &[Key::Tab, Key::Down]);
    click(&mut app, Role::RadioButton, "b");
    assert_eq!(chosen.get(app.ui()), 3);
    app.request(app.find(Role::ComboBox, "Pick"), Request::Focus);
    app.type_text("b");
    press_all(&mut app, &[Key::Down, Key::Up, Key::Enter]);
    assert_eq!(chosen.get(app.ui()), 1);
    // Tab still reaches a group whose chosen option is disabled.
    app.edit(|ui| off.set(ui, 1));
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    assert_eq!(focus(&app), "b");
}

#[test]
fn a_refused_change_does_not_stay_on_screen() {
    let (mut app, digits) = start(|ui| {
        let digits = ui.signal(String::new());
        let field = text_input().label("Digits").controlled(
            move |ui| digits.get(ui),
            move |ui, text| {
                if text.bytes().all(|own| own.is_ascii_digit()) {
                    digits.set(ui, text.clone())
                }
            },
        );
        (digits, stack().child(field).child(switch("Locked").controlled(|_| false, |_, _| {})))
    });
    app.type_text("\t1x2\t ");
    assert_eq!(
        (digits.get(app.ui()), value(&app, app.find(Role::TextInput, "Digits"))),
        ("12".into(), "12".into())
    );
    assert_eq!(app.describe(app.find(Role::Switch, "Locked")).checked, Some(false));
}

#[test]
fn a_field_in_a_popover_settles_however_that_closes() {
    let (mut app, chosen) = start(|ui| {
        let chosen = ui.signal(None);
        let form = move |_: &mut Ui| combo_box(chosen, |_| vec![(1, "Ada".into())]);
        (chosen, stack().child(popover(ui.signal(true), "Who", form)))
    });
    app.type_text("ada");
    app.click_at((700.0, 500.0));
    assert_eq!((chosen.get(app.ui()), app.labels(Role::Dialog)), (Some(1), vec![]));
}

#[test]
fn a_label_outside_a_list_is_edited_by_keys_or_a_double_click() {
    let (mut app, name) = start(|ui| {
        let name = ui.signal("Old".to_owned());
        (
            name,
            stack().child(
                editable_label(move |ui| name.get(ui), move |ui, new| name.set(ui, new.into()))
                    .width(200),
            ),
        )
    });
    app.type_text("\t\nNew\n");
    assert_eq!((name.get(app.ui()), focus(&app)), ("New".into(), "New".into()));
    app.double_click(app.find(Role::Label, "New"));
    app.type_text("Newer\n");
    assert_eq!(name.get(app.ui()), "Newer");
}

#[test]
fn tab_goes_on_from_where_a_removed_widget_was() {
    let back = Shortcut::new(Modifiers::SHIFT, Key::Tab);
    for (gone, keys, to) in [
        ("b", Key::Tab.into(), "c"),
        ("b", back, "a"),
        ("c", Key::Tab.into(), "after"),
        ("c", back, "b"),
        ("a", back, "after"),
    ] {
        let (mut app, ()) = start(|ui| {
            let names = ui.signal(vec!["a", "b", "c"]);
            let remover = move |_: &mut Ui, &name: &&'static str| {
                row().child(
                    button(name).on_click(move |ui| names.write(ui).retain(|own| *own != name)),
                )
            };
            (
                (),
                stack().child(row().keyed(move |ui| names.get(ui), remover)).child(button("after")),
            )
        });
        click(&mut app, Role::Button, gone);
        app.press(keys);
        assert_eq!(focus(&app), to, "{gone} {keys}");
    }
}
