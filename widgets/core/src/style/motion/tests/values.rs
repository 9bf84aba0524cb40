//! What lies halfway between two values.

use super::*;

fn halfway(from: &str, to: &str) -> Rc<Computed> {
    let mut scene = Scene::new(css(&format!("transition: all 1s linear; {from}")));
    scene.set(to);
    scene.after(500)
}

#[test]
fn halfway_is_the_style_that_one_would_write() {
    for [from, to, middle] in [
        ["border-radius: 0 10%", "border-radius: 8px", "border-radius: 4px calc(4px + 5%)"],
        ["width: 100px", "width: 50%", "width: calc(50px + 25%)"],
        ["", "width: auto", "width: auto"],
        ["", "border: 4px solid red", "border: 2px solid red"],
        ["", "outline: 2px solid red", "outline: 1px solid red"],
        ["", "background: red", "background: rgb(255 0 0 / 0.5)"],
        ["", "box-shadow: 2px 4px 8px red", "box-shadow: 1px 2px 4px rgb(255 0 0 / 0.5)"],
        ["box-shadow: 2px 2px red", "box-shadow: inset 0 0 red", "box-shadow: inset 0 0 red"],
        ["", "transform: rotate(720deg) scale(3)", "transform: rotate(360deg) scale(2)"],
        ["", "filter: blur(8px) saturate(3)", "filter: blur(4px) saturate(2)"],
        ["filter: blur(8px)", "filter: sepia(1)", "filter: sepia(1)"],
        ["", "filter: drop-shadow(2px 4px red)", "filter: drop-shadow(1px 2px rgb(255 0 0 / .5))"],
        [
            "clip-path: inset(0)",
            "clip-path: inset(8px round 4px)",
            "clip-path: inset(4px round 2px)",
        ],
        [
            "clip-path: circle(0)",
            "clip-path: circle(8px at 0 0)",
            "clip-path: circle(4px at 25% 25%)",
        ],
        [
            "clip-path: polygon(0 0, 8px 0, 0 8px)",
            "clip-path: polygon(4px 4px, 8px 0, 8px 8px)",
            "clip-path: polygon(2px 2px, 8px 0, 4px 8px)",
        ],
        [
            "clip-path: path('M0 0H8V8Z')",
            "clip-path: path('M0 0H4V2Z')",
            "clip-path: path('M0 0H6V5Z')",
        ],
        [
            "mask: linear-gradient(black 0%, transparent) 0 0",
            "mask: linear-gradient(black 50%, transparent) 8px 0",
            "mask: linear-gradient(in srgb, black 25%, transparent 100%) 4px 0",
        ],
        ["", "backdrop-filter: blur(8px)", "backdrop-filter: blur(4px)"],
        [
            "background: linear-gradient(0deg, red, blue 50%)",
            "background: linear-gradient(90deg, red 50%, blue)",
            "background: linear-gradient(45deg in srgb, red 25%, blue 75%)",
        ],
        [
            "background: conic-gradient(at 0% 0%, red, blue)",
            "background: conic-gradient(at 50% 100%, red, red, blue)",
            "background: conic-gradient(at 25% 50% in srgb, red 0%, red 25%, blue 100%)",
        ],
        [
            "background: radial-gradient(red, blue)",
            "background: conic-gradient(red, blue)",
            "background: conic-gradient(red, blue)",
        ],
    ] {
        let (found, wanted) = (halfway(from, to), Scene::new(css(middle)).after(0));
        let look =
            crate::style::Look { motion: wanted.look.motion.clone(), ..(*found.look).clone() };
        assert_eq!((&look, &found.layout), (&*wanted.look, &wanted.layout), "{from} to {to}");
    }
}

#[test]
fn the_draws_on_the_way_are_those_of_a_fresh_start() {
    let at = |k: f32| {
        format!(
            "opacity: {}; rotate: {}deg; box-shadow: 0 0 {}px red; padding: {}px",
            1.0 - k,
            80.0 * k,
            8.0 * k + 1.0,
            16.0 * k
        )
    };
    let mut scene = Scene::new(css(&format!("transition: all 1s linear; {}", at(0.0))));
    scene.set(&at(1.0));
    for step in 1..=4u8 {
        scene.after(250);
        let fresh = Scene::new(css(&at(f32::from(step) / 4.0)));
        assert_eq!(scene.0.display_list().draws(), fresh.0.display_list().draws());
    }
}

#[test]
fn lists_that_differ_are_mixed_as_matrices_from_there_on() {
    let place = |style: Rc<Computed>| {
        Transform::flattened(&style.look.effects.placing.steps, kurbo::Size::new(80.0, 40.0)).0
    };
    for [from, to, middle] in [
        ["scale(2)", "rotate(90deg)", "scale(1.5) rotate(45deg)"],
        [
            "translateX(0) scale(1)",
            "rotate(90deg) translateX(40px)",
            "translateY(20px) rotate(45deg)",
        ],
        ["scale(1)", "rotate(90deg) translateX(50%)", "translateY(20px) rotate(45deg)"],
    ] {
        let [from, to, middle] = [from, to, middle].map(|steps| format!("transform: {steps}"));
        let (found, wanted) =
            (place(halfway(&from, &to)), place(Scene::new(css(&middle)).after(0)));
        let pairs = found.as_coeffs().into_iter().zip(wanted.as_coeffs());
        pairs.for_each(|(a, b)| assert_near(a as f32, b as f32));
    }
}

#[test]
fn a_matrix_turns_without_shrinking() {
    let style = halfway("", "transform: matrix(0, 1, -1, 0, 10, 0)");
    let Transform::Matrix(found) = style.look.effects.placing.steps[0] else { panic!() };
    let root = 0.5f32.sqrt();
    found.into_iter().zip([root, root, -root, root, 5.0, 0.0]).for_each(|(a, b)| assert_near(a, b));
}

#[test]
fn a_border_goes_from_its_colour_to_a_gradient() {
    let ramp = Gradient::angle([Color::WHITE, Color::BLACK]).with_center(0.2, 0.3);
    let mut scene = Scene::new(css("transition: all 1s linear; border: 2px solid black"));
    scene.set_on("it", Style::new().border_paint(ramp));
    let style = scene.after(500);
    let Some(Paint::Gradient(found)) = style.look.border.paint.as_deref() else { panic!() };
    assert_eq!(found.stops()[0].color().to_color(), Some(Color::new([0.5, 0.5, 0.5, 1.0])));
    assert_eq!(found.center(), Some((0.2, 0.3)));
}

#[test]
fn an_overshoot_stays_in_range() {
    let mut scene =
        Scene::new(css("transition: all 1s linear(0, 2, 1); opacity: .5; border-radius: 9px"));
    scene.set("opacity: 1; border-radius: 0; translate: 10px");
    let look = scene.after(500).look.clone();
    assert_eq!(
        [look.opacity, look.border.radii[0][0].px, look.effects.placing.translate[0].px],
        [1.0, 0.0, 20.0]
    );
}

#[test]
fn a_typed_transition_names_the_fewest_properties() {
    for (what, names) in [
        (Animated::Background, "background"),
        (Animated::Color, "color, text-fill-color, text-fill, text-decoration-color"),
        (Animated::Border, "border, capsule"),
        (Animated::Radius, "border-radius"),
        (Animated::Outline, "outline, outline-offset"),
        (Animated::Transform, "transform, translate, rotate, scale"),
        (Animated::Size, "width, height, min-width, min-height, max-width, max-height, flex"),
        (Animated::Inset, "inset"),
        (Animated::Spacing, "margin, padding, gap"),
        (Animated::Font, "font, letter-spacing"),
    ] {
        let typed = Style::new().transition(Transition::new(what, ms(1)));
        assert_eq!(typed.declarations()[0].longhand().unwrap().value().css(), names);
    }
}
