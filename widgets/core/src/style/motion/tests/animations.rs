use super::*;

const SLIDE: &str = "@keyframes slide { from { translate: 100px } to { translate: 200px } }";

#[test]
fn direction_count_delay_and_fill_follow_css() {
    for (rest, values) in [
        ("", [100.0, 175.0, 0.0, 0.0]),
        ("reverse forwards", [200.0, 125.0, 100.0, 100.0]),
        ("infinite", [100.0, 175.0, 150.0, 125.0]),
        ("infinite alternate", [100.0, 175.0, 150.0, 125.0]),
        ("2 alternate-reverse forwards", [200.0, 125.0, 150.0, 200.0]),
        ("1.2 both", [100.0, 175.0, 120.0, 120.0]),
        ("1s", [0.0, 0.0, 150.0, 0.0]),
        ("1s backwards", [100.0, 100.0, 150.0, 0.0]),
        ("-0.5s 2 alternate", [150.0, 175.0, 0.0, 0.0]),
        ("0 forwards", [100.0; 4]),
    ] {
        let mut scene =
            Scene::with_sheet(SLIDE, css(&format!("animation: slide 1s linear {rest}")));
        let found = [0, 750, 750, 750].map(|wait| scene.x_after(wait).round());
        assert_eq!(found, values, "{rest}");
        assert_eq!(scene.0.needs_frame(), rest.contains("infinite"), "{rest}");
    }
}

#[test]
fn each_property_has_its_own_keyframes_and_the_style_fills_the_ends() {
    let frames = Keyframes::new().at(0.25, Style::new().opacity(0.0)).eased_from(
        0.5,
        Style::new().translate(100, 0),
        Easing::steps(1, StepPosition::End),
    );
    let animation = Animation::new(frames, ms(1000)).easing(Easing::LINEAR);
    let mut scene = Scene::new(Style::new().translate(20, 0).animation(animation));
    assert_near(scene.x_after(250), 60.0);
    assert_eq!(scene.after(0).look.opacity, 0.0);
    assert_eq!(scene.x_after(375), 100.0);
    assert_near(scene.after(0).look.opacity, 0.5);
    assert_eq!(scene.x_after(375), 20.0);
    scene.assert_at_rest();
}

#[test]
fn typed_and_css_forms_are_equal() {
    let frames = Keyframes::new().at(0.5, Style::new().opacity(0.0));
    let animation = Animation::new(frames, ms(2000)).forever().alternate().fill_forwards();
    let spring = Transition::spring(Animated::Shadow, 300.0, 20.0).delay(ms(500));
    assert_eq!(
        Style::new().animation(animation).transition(spring),
        css(
            "animation: keyframes(50% { opacity: 0 }) 2s INFINITE alternate forwards;
             transition: box-shadow spring(300, 20) 0s 500ms, text-shadow spring(300, 20) 0s 500ms"
        )
    );
}

#[test]
fn a_restyle_neither_restarts_nor_revives_it() {
    let mut scene = Scene::with_sheet(SLIDE, css("animation: slide 1s linear"));
    scene.after(200);
    scene.set("animation-play-state: paused");
    scene.assert_at_rest();
    assert_near(scene.x_after(5000), 120.0);
    scene.set("animation-play-state: running; opacity: 0.5");
    assert_near(scene.x_after(300), 150.0);
    scene.after(500);
    scene.set("opacity: 1");
    assert_eq!(scene.x_after(0), 0.0);
    scene.assert_at_rest();
}

#[test]
fn it_starts_again_when_it_is_displayed_again() {
    for hidden in ["it", "frame"] {
        let mut scene = Scene::with_sheet(SLIDE, css("animation: slide 1s linear"));
        scene.after(2000);
        scene.set_on(hidden, css("display: none"));
        scene.set_on(hidden, css("display: flex"));
        assert_near(scene.x_after(100), 110.0);
    }
}

#[test]
fn keyframes_take_variables_and_follow_a_new_sheet() {
    let rules = |to: u32| {
        format!(":root {{ --to: {to}px }} @keyframes slide {{ to {{ translate: var(--to) }} }}")
    };
    let mut scene = Scene::with_sheet(&rules(100), css("animation: slide 1s linear"));
    assert_near(scene.x_after(500), 50.0);
    scene.0.edit(|ui| ui.set_stylesheet(sheet(&rules(200))));
    assert_near(scene.x_after(250), 150.0);
    scene.0.edit(|ui| ui.set_stylesheet(sheet("")));
    scene.assert_at_rest();
}

#[test]
fn a_bad_keyframe_costs_only_itself() {
    let (rules, errors) = Stylesheet::parse(
        "@keyframes a {\n half { opacity: 0 }\n to { opacty: 0; rotate: 1deg } }",
    );
    assert_eq!(errors.iter().map(|error| error.line()).collect::<Vec<_>>(), [2, 3]);
    assert_eq!(rules, sheet("@keyframes a { 100% { rotate: 1deg } }"));
}
