//! A form that submits on Enter, and errors that wait for the user's visit.

use super::*;

struct Signup {
    form: Form,
    sent: Signal<Vec<(String, i64)>>,
}

fn signup() -> (Harness, Signup) {
    start(|ui| {
        let (form, sent) = (Form::new(ui), ui.signal(Vec::new()));
        let (name, age, town) = (ui.signal(String::new()), ui.signal(1), ui.signal(None));
        let send = move |ui: &mut Ui| {
            let entry = (std::mem::take(name.write(ui)), age.get(ui));
            sent.write(ui).push(entry);
            form.discard_drafts(ui);
        };
        let towns = select([(Some(1), "Limoges"), (None, "None")]).value(town);
        let panel = (form_panel(form, send).width(300))
            .child(
                form_field("Name", text_input().value(name))
                    .validate(move |ui| name.read(ui).is_empty().then(|| "No name".into())),
            )
            .child(
                form_field("Town", towns)
                    .validate(move |ui| town.get(ui).is_none().then(|| "No town".into())),
            )
            .child(form_field(
                "Age",
                integer_input().range(0..=120).commit_when_settled().value(age),
            ))
            .child(form_field("Notes", text_area()))
            .child(submit_button("Send"));
        (Signup { form, sent }, stack().child(panel))
    })
}

fn errors(app: &Harness) -> Vec<String> {
    app.labels(Role::Label).into_iter().filter(|text| text.starts_with("No ")).collect()
}

fn choose_town(app: &mut Harness) {
    app.press(Key::Enter);
    app.press(Key::Home);
    app.press(Key::Enter);
}

#[test]
fn an_error_shows_once_its_field_is_left_and_spoils_the_form_before_that() {
    let (mut app, Signup { form, .. }) = signup();
    app.press(Key::Tab);
    assert!(errors(&app).is_empty() && !form.is_valid(app.ui()));
    assert!(!app.ui().has_state(app.focused().unwrap(), State::Invalid));
    app.press(Key::Tab);
    // The select's own menu is still within its field.
    app.press(Key::Enter);
    assert_eq!(
        (errors(&app), app.take_announcements()),
        (vec!["No name".into()], vec!["No name".into()])
    );
    app.press(Key::Escape);
    app.press(Key::Tab);
    assert_eq!(errors(&app), ["No name", "No town"]);
}

#[test]
fn enter_submits_what_was_typed_or_else_goes_to_the_first_error() {
    let (mut app, Signup { sent, .. }) = signup();
    app.click(app.find(Role::SpinButton, "Age"));
    app.press(Key::Enter);
    assert_eq!((errors(&app).len(), &*focus(&app), sent.read(app.ui()).len()), (2, "Name", 0));
    app.type_text("Ada\t");
    choose_town(&mut app);
    app.press(Key::Tab);
    retype(&mut app, "360\n");
    assert_eq!((&*focus(&app), sent.read(app.ui()).len()), ("Age", 0));
    retype(&mut app, "36\n");
    assert_eq!(sent.get(app.ui()), [("Ada".into(), 36)]);
    assert!(errors(&app).is_empty(), "the emptied name has not been visited again");
    app.type_text("\tline\n");
    assert_eq!((&*focus(&app), errors(&app).len()), ("Notes", 0));
}

#[test]
fn an_error_that_a_press_brings_up_leaves_the_button_under_the_pointer() {
    let (mut app, Signup { sent, .. }) = signup();
    app.press(Key::Tab);
    let send = app.find(Role::Button, "Send");
    let before = bounds(&app, send);
    app.click(send);
    assert_eq!((bounds(&app, send), errors(&app).len(), sent.read(app.ui()).len()), (before, 2, 0));
}
