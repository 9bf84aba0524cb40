//! The pseudo-classes that fields and the other controls match.

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

const PSEUDO_CLASSES: [&str; 13] = [
    "enabled",
    "read-write",
    "read-only",
    "optional",
    "valid",
    "user-valid",
    "invalid",
    "placeholder-shown",
    "indeterminate",
    "in-range",
    "modal",
    "popover-open",
    "required",
];

/// Each pseudo-class has a probe, which its rule widens while `subject` matches it.
fn start<V: Into<AnyView>>(subject: &str, build: impl FnOnce(&mut Ui) -> V) -> Harness {
    let rule = |name| format!(":root:has({subject}:defined:{name}) #{name} {{ width: 7px }}");
    let (sheet, errors) = Stylesheet::parse(&String::from_iter(PSEUDO_CLASSES.map(rule)));
    assert_eq!(errors, []);
    Harness::new(|ui| {
        ui.set_stylesheet(sheet);
        let probes = PSEUDO_CLASSES.map(|name| panel().id(name));
        column().child(build(ui)).child(row().children(probes))
    })
}

fn matched(app: &Harness) -> String {
    let is_wide =
        |name: &&str| app.ui().bounds(app.ui().find(name).unwrap()).unwrap().width() > 0.0;
    Vec::from_iter(PSEUDO_CLASSES.into_iter().filter(is_wide)).join(" ")
}

#[test]
fn a_field_matches_what_an_input_does_in_a_browser() {
    let mut app = start("text-input", |ui| {
        let town = ui.signal(String::new());
        let field = text_input().placeholder("Town").value(town).autofocus();
        field.invalid(move |ui| town.read(ui).contains('!'))
    });
    let field = app.focused().unwrap().typed::<TextInput>();
    assert_eq!(matched(&app), "enabled read-write optional valid placeholder-shown");
    app.preedit("y");
    assert_eq!(matched(&app), "enabled read-write optional valid");
    app.commit("Y");
    assert_eq!(matched(&app), "enabled read-write optional valid user-valid");
    app.type_text("!");
    assert_eq!(matched(&app), "enabled read-write optional invalid");
    app.press(Key::Backspace);
    app.edit(|ui| ui.update(field, |field, cx| field.set_text(cx, "")));
    app.edit(|ui| ui.set_state(ui.parent(field).unwrap(), State::Disabled, true));
    assert_eq!(matched(&app), "read-only optional placeholder-shown");
    app.edit(|ui| ui.set_state(ui.parent(field).unwrap(), State::Disabled, false));
    app.edit(|ui| {
        ui.update(field, |field, cx| {
            field.set_read_only(cx, true);
            field.set_placeholder(cx, "");
        })
    });
    assert_eq!(matched(&app), "enabled read-only");
}

#[test]
fn other_controls_match_the_states_that_they_have() {
    const VALID: &str = "enabled read-only optional valid";
    let check = |subject, expected: &str, build: &dyn Fn(&mut Ui) -> AnyView| {
        assert_eq!(matched(&start(subject, build)), expected, "{subject}");
    };
    check("text-area", "enabled read-write optional valid", &|_| text_area().any());
    check("number-input", "enabled read-write optional valid", &|_| number_input().any());
    check("switch", VALID, &|_| switch("Wi-Fi").any());
    check("slider", &format!("{VALID} in-range"), &|_| slider(0.0..=1.0).any());
    check("select", VALID, &|_| select([(1, "One")]).any());
    check("radio", &format!("{VALID} indeterminate"), &|ui| {
        radio_group([(1, "One")]).value(ui.signal(0)).any()
    });
    check("radio", VALID, &|ui| radio_group([(1, "One")]).value(ui.signal(1)).any());
    check(".own", VALID, &|_| panel().class("own").state_if(State::Invalid, |_| false).any());
    check("label", "enabled read-only", &|_| label("Plain").any());
    check("progress-bar", "enabled read-only", &|_| progress_bar(|_| 0.5).any());
    check("progress-ring", "enabled read-only indeterminate", &|_| progress_ring(|_| None).any());
    check("dialog", "enabled read-only modal", &|ui| dialog(ui.signal(true), "", |_| "Hi").any());
    check("popover-frame", "enabled read-only popover-open", &|ui| {
        popover(ui.signal(true), "More", |_| "Hi").any()
    });
}

#[test]
fn a_checkbox_is_indeterminate_until_it_is_clicked() {
    let mut app = start("checkbox", |_| checkbox("All").set(Checkbox::set_mixed, true));
    assert_eq!(matched(&app), "enabled read-only optional valid indeterminate");
    app.click(app.find(Role::CheckBox, "All"));
    assert_eq!(matched(&app), "enabled read-only optional valid user-valid");
}
