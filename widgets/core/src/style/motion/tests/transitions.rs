use super::*;

#[test]
fn a_hover_fades_and_comes_to_rest() {
    let fade = Transition::new(Animated::Opacity, ms(100)).easing(Easing::LINEAR);
    let mut scene =
        Scene::new(Style::new().transition(fade).hover(Style::new().opacity(0.2).radius(9)));
    scene.assert_at_rest();
    scene.0.move_to((50.0, 50.0));
    assert_eq!(scene.after(0).look.opacity, 1.0);
    assert_eq!(scene.after(0).look.border.radii[0][0].px, 9.0);
    assert_near(scene.after(25).look.opacity, 0.8);
    assert_eq!(scene.after(75).look.opacity, 0.2);
    scene.assert_at_rest();
    assert!(scene.0.ui().styles.motions.all.is_empty());
}

#[test]
fn easings_have_the_values_of_their_formulas() {
    for (easing, times) in [
        ("ease", [40.85, 80.24, 96.05]),
        ("ease-in", [9.35, 31.54, 62.19]),
        ("cubic-bezier(0.333333, 0, 0.666667, 1)", [15.625, 50.0, 84.375]),
        ("steps(2)", [0.0, 50.0, 50.0]),
        ("steps(2, start)", [50.0, 100.0, 100.0]),
        ("steps(3, jump-both)", [25.0, 50.0, 75.0]),
        ("steps(3, jump-none)", [0.0, 50.0, 100.0]),
        ("linear(0, 0.8 25% 50%, 1.5, 1)", [80.0, 80.0, 150.0]),
    ] {
        let mut scene = Scene::new(css(&format!("transition: translate 1s {easing}")));
        scene.set("translate: 100px");
        times.into_iter().for_each(|wanted| assert_near(scene.x_after(250), wanted));
    }
}

#[test]
fn a_reversal_takes_only_as_long_as_the_way_out_has() {
    let mut scene = Scene::new(css("transition: translate 1s linear"));
    scene.set("translate: 100px");
    assert_near(scene.x_after(400), 40.0);
    scene.set("translate: 0");
    assert_near(scene.x_after(100), 30.0);
    scene.set("translate: 100px");
    assert_near(scene.x_after(350), 65.0);
    scene.set("translate: 265px");
    assert_near(scene.x_after(500), 165.0);
    assert_eq!(scene.x_after(500), 265.0);
    scene.assert_at_rest();
}

#[test]
fn a_redirected_spring_goes_where_the_physics_does() {
    for (stiffness, damping) in [(200.0, 8.0), (100.0, 20.0), (100.0, 45.0)] {
        let spring = Transition::spring(Animated::Transform, stiffness, damping);
        let mut scene = Scene::new(Style::new().transition(spring));
        let (mut x, mut velocity) = (0.0f64, 0.0f64);
        for target in [100.0, 0.0, 0.0, 250.0, 30.0, 30.0] {
            scene.set(&format!("translate: {target}px"));
            for _ in 0..8000 {
                let force = f64::from(stiffness) * (target - x) - f64::from(damping) * velocity;
                velocity += force * 1e-5;
                x += velocity * 1e-5;
            }
            let found = scene.x_after(80);
            assert!((f64::from(found) - x).abs() < 0.5, "{found} is not {x}");
        }
        assert_eq!(scene.x_after(5000), 30.0);
        scene.assert_at_rest();
    }
}

#[test]
fn a_delay_is_slept_through_or_skipped() {
    let mut scene = Scene::new(css("transition: translate 100ms linear 1s"));
    scene.set("translate: 100px");
    let frames = scene.0.frames();
    assert_eq!(scene.x_after(999), 0.0);
    assert_eq!(scene.0.frames(), frames);
    assert_near(scene.x_after(51), 50.0);
    scene.after(50);
    scene.set("transition-delay: -30ms; translate: 0");
    assert_near(scene.x_after(0), 70.0);
}

#[test]
fn the_lists_repeat_and_the_last_match_counts() {
    let mut scene = Scene::new(css(
        "transition-property: all, filter, opacity, padding-left; transition-duration: 1s, 2s;
         transition-timing-function: linear",
    ));
    scene.set("padding: 40px; opacity: 0");
    let style = scene.after(500);
    assert_near(style.look.opacity, 0.5);
    assert_eq!(scene.0.ui().bounds(scene.id("child")).unwrap().origin(), (10.0, 20.0).into());
    scene.set("transition: none");
    assert_eq!(scene.after(0).look.opacity, 0.0);
    scene.assert_at_rest();
}

#[test]
fn children_and_currentcolor_follow_the_colour() {
    let mut scene = Scene::new(css("color: black; border: 1px solid; transition: color 1s linear"));
    scene.set_on("child", css("transition: all 1s"));
    scene.set("color: white");
    let style = scene.after(250);
    assert_near(style.inherited.color.components[0], 0.25);
    assert_eq!(style.look.border.colors[0], Some(style.inherited.color));
    assert_eq!(scene.style_of("child").inherited.color, style.inherited.color);
    scene.after(750);
    scene.assert_at_rest();
}

#[test]
fn a_panel_fades_out_before_it_hides_and_back_in() {
    let mut scene = Scene::new(css("transition: opacity 100ms linear, visibility 100ms"));
    scene.set("opacity: 0; visibility: hidden");
    assert!(scene.after(99).inherited.visible);
    assert!(!scene.after(1).inherited.visible);
    scene.assert_at_rest();
    scene.set("opacity: 1; visibility: visible");
    let style = scene.after(30);
    assert!(style.inherited.visible);
    assert_near(style.look.opacity, 0.3);
}

#[test]
fn reduced_motion_goes_straight_to_the_end() {
    let rules = "@keyframes turn { to { rotate: 90deg } } @keyframes grow { to { scale: 2 } }";
    let style = css("transition: all 1s; animation: turn 1s infinite, grow 1s forwards");
    let mut scene = Scene::with_sheet(rules, style);
    scene.set("translate: 100px");
    scene.after(100);
    crate::driver::set_reduced_motion(&mut scene.0.ui, true);
    scene.set("opacity: 0.5");
    let look = scene.after(0).look.clone();
    assert_eq!((look.effects.placing.translate[0].px, look.opacity), (100.0, 0.5));
    assert_eq!((look.effects.placing.rotate, look.effects.placing.scale), (0.0, [2.0; 2]));
    scene.assert_at_rest();
    crate::driver::set_reduced_motion(&mut scene.0.ui, false);
    assert!(scene.after(100).look.effects.placing.rotate > 0.0);
}

#[test]
fn a_sheet_can_ask_about_reduced_motion() {
    let rules = "@media (prefers-reduced-motion) { #it { opacity: 0.5 } }
        @media (prefers-reduced-motion: no-preference) { #it { z-index: 1 } }
        @media (prefers-reduced-motion: reduce) and (prefers-color-scheme: dark) { #it { z-index: 2 } }";
    let mut scene = Scene::with_sheet(rules, Style::new());
    for (reduced, scheme, wanted) in [
        (true, ColorScheme::Light, (0.5, None)),
        (true, ColorScheme::Dark, (0.5, Some(2))),
        (false, ColorScheme::Dark, (1.0, Some(1))),
    ] {
        crate::driver::set_reduced_motion(&mut scene.0.ui, reduced);
        crate::driver::set_system_color_scheme(&mut scene.0.ui, scheme);
        scene.0.run();
        let style = scene.after(0);
        assert_eq!((style.look.opacity, style.look.z_index), wanted);
    }
}

#[test]
fn what_is_fading_in_makes_its_other_transitions_too() {
    let mut scene = Scene::new(css("opacity: 0; transition: all 1s linear"));
    scene.set_on("child", css("transition: all 1s linear"));
    let (ids, style) = ([scene.id("it"), scene.id("child")], css("opacity: 1; border-radius: 8px"));
    scene.0.edit(|ui| ids.map(|id| ui.merge_style(id, &style)));
    assert_near(scene.after(500).look.border.radii[0][0].px, 4.0);
    assert_near(scene.style_of("child").look.border.radii[0][0].px, 4.0);
}

#[test]
fn odd_numbers_come_to_rest_with_finite_values() {
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -1.0, 0.0, 1e-30, 1e30];
    for (a, b) in odd.into_iter().flat_map(|a| odd.map(|b| (a, b))) {
        for easing in [Easing::spring(a, b), Easing::cubic_bezier(a, b, b, a)] {
            let keyframes = Keyframes::new().at(a, Style::new().rotate(b).opacity(a));
            let runs = Animation::new(keyframes.clone(), ms(100))
                .repeat(a.min(2.0))
                .easing(easing.clone());
            let mut scene = Scene::new(
                Style::new()
                    .transition(Transition::new(Animated::All, ms(200)).easing(easing))
                    .animations([runs, Animation::new(keyframes, Duration::ZERO).forever()]),
            );
            for to in [b, 50.0] {
                scene.set_on("it", Style::new().translate(to, 0).width(to).radius(to).scale(to));
                assert!(scene.x_after(40).is_finite());
            }
            let end = scene.0.ui().now() + ms(10_000);
            crate::driver::advance(&mut scene.0.ui, end);
            scene.0.run();
            assert_eq!(scene.x_after(0), 50.0);
            scene.assert_at_rest();
        }
    }
}

#[test]
fn bad_timings_are_refused_with_their_cause() {
    for (text, cause) in [
        ("transition-duration: -1s", "negative"),
        ("transition: opacity 200", "found `200`"),
        ("transition: all 1s cubic-bezier(2, 0, 0, 1)", "from 0 to 1"),
        ("transition: all 1s steps(0)", "too few"),
        ("transition: all spring(100)", "a stiffness and a damping"),
        ("transition-timing-function: ease-inn", "did you mean `ease-in`"),
        ("animation-iteration-count: -1", "negative"),
        ("animation: keyframes(120% { opacity: 0 }) 1s", "from 0% to 100%"),
    ] {
        let (style, errors) = Style::parse(text);
        assert!(style.is_empty() && errors[0].cause().contains(cause), "{text}: {errors:?}");
    }
}
