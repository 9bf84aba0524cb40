use super::*;

#[test]
fn an_avatar_is_round_and_has_the_first_and_last_initial() {
    for (name, initials) in [
        ("ada king lovelace", "AL"),
        (" Cher ", "C"),
        ("e\u{301}va ö", "E\u{301}\u{200A}Ö"),
        ("- Bob (Sales)", "BS"),
        ("", ""),
    ] {
        let (app, ()) = start(|_| ((), row().child(avatar(name).id("it"))));
        let own = app.ui().find("it").unwrap();
        let shown = app.ui().widget(app.ui().children(own)[0].typed::<Label>()).unwrap();
        assert_eq!((shown.text(), bounds(&app, own).size()), (initials, (32.0, 32.0).into()));
    }
}

#[test]
fn a_chip_is_cut_short_and_its_button_names_what_it_removes() {
    const LONG: &str = "a tag that is far too long for its row";
    let (mut app, tags) = start(|ui| {
        let tags = ui.signal(vec![LONG]);
        let own =
            move |_: &mut Ui, &tag: &&str| removable_chip(tag, move |ui| tags.write(ui).clear());
        (tags, row().child(row().width(120).keyed(move |ui| tags.get(ui), own)))
    });
    let close = app.find(Role::Button, &format!("Remove {LONG}"));
    assert!(bounds(&app, close).x1 <= 120.0);
    press_all(&mut app, &[Key::Tab, Key::Enter]);
    assert!(tags.read(app.ui()).is_empty());
}

#[test]
fn a_badge_keeps_its_height_and_a_skeleton_rests_once_it_is_gone() {
    let (mut app, loading) = start(|ui| {
        let loading = ui.signal(true);
        (
            loading,
            row().child(badge("3").id("it")).child_if(move |ui| loading.get(ui), |_| skeleton()),
        )
    });
    assert!(bounds(&app, app.ui().find("it").unwrap()).height() < 24.0 && app.needs_frame());
    app.edit(|ui| loading.set(ui, false));
    assert!(!app.needs_frame());
}

#[test]
fn the_keyboard_goes_on_from_the_neighbour_of_a_removed_chip() {
    let (mut app, ()) = start(|ui| {
        let tags = ui.signal(vec!["a", "b", "c"]);
        let chip = move |_: &mut Ui, &tag: &&'static str| {
            removable_chip(tag, move |ui| tags.write(ui).retain(|&own| own != tag))
        };
        ((), row().keyed(move |ui| tags.get(ui), chip))
    });
    app.type_text("\t\t\n");
    assert_eq!(focus(&app), "Remove c");
    app.press(Key::Enter);
    assert_eq!(focus(&app), "Remove a");
}
