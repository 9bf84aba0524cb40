//! Paints that an app writes in WGSL.

use std::time::Duration;

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};

use crate::screen::*;

fn tint(color: Color) -> Shader {
    let source = "struct Tint { unused: f32, color: vec4f }
        fn paint(uv: vec2f, size: vec2f, time: f32, tint: Tint) -> vec4f { return tint.color; }";
    Shader::new(source).unwrap().with("color", color).unwrap()
}

#[test]
fn a_shader_is_given_its_place_and_logical_size() {
    let view = panel().background(shader("return vec4f(uv, size.x / 255.0, 1.0);"));
    let mut screen = Screen::new(Fills::Auto, [1, 1], view);
    screen.resize([200, 100], 2.0);
    let picture = screen.picture();
    assert_pixel(&picture, [0, 99], [1, 254, 100, 255], 1);
    assert_pixel(&picture, [150, 25], [192, 65, 100, 255], 1);
}

#[test]
fn a_shader_is_clipped_ordered_and_anti_aliased_as_a_colour_is() {
    let scene = |paint: fn(Color) -> Paint| {
        let [a, b, c] = [[255, 0, 0, 255], [0, 90, 255, 153], [0, 160, 0, 204]]
            .map(|[r, g, b, a]| paint(Color::from_rgba8(r, g, b, a)));
        let turned = styled("rotate: 15deg; border-radius: 20px").styled(&place([30, 10, 90, 70]));
        styled("margin: 6px; border-radius: 30px; overflow: hidden; position: relative")
            .child(
                styled("border-radius: 50% / 30%")
                    .styled(&place([0, 0, 70, 80]))
                    .background(a.clone()),
            )
            .child(label("under").styled(&place([20, 30, 80, 20])))
            .child(turned.background(b).border(5, Color::BLACK.with_alpha(0.5)))
            .child(
                styled("background: gold; border-radius: 9px")
                    .styled(&place([60, 60, 60, 40]))
                    .border(7, c),
            )
            .child(label("over").styled(&place([50, 40, 80, 30])).font_size(24).text_fill(a))
    };
    for fills in MODES {
        let shaded = picture(fills, [120, 100], scene(|color| tint(color).into()));
        assert_alike(&shaded, &picture(Fills::Fragment, [120, 100], scene(Paint::from)), 2);
    }
}

#[test]
fn frames_are_asked_for_only_while_a_shader_is_animated_and_visible() {
    let clock = shader("return vec4f(time / 4.0, 0.0, 0.0, 1.0);");
    let view = panel()
        .child(panel().id("clock").styled(&place([10, 10, 20, 20])).background(clock.clone()));
    let mut screen = Screen::new(Fills::Auto, [100, 100], view);
    screen.draw();
    screen.host.advance(Duration::from_secs(1));
    assert!(screen.host.needs_frame(screen.window));
    let tick = screen.draw();
    assert_eq!([tick.damaged_area, tick.draws_encoded, tick.bytes_uploaded], [400, 0, 0]);
    assert_pixel(&screen.picture(), [20, 20], [64, 0, 0, 255], 1);

    let id = screen.id("clock");
    let shown = place([10, 10, 20, 20]).background(clock.clone());
    let stills = ["display: none", "visibility: hidden", "opacity: 0", "left: 500px"].map(css);
    let stills = stills
        .into_iter()
        .chain([clock.animated(false), tint(Color::BLACK)].map(|s| Style::new().background(s)));
    for (seconds, still) in (2..).zip(stills) {
        screen.ui().set_style(id, shown.clone().styled(&still));
        screen.draw();
        screen.host.advance(Duration::from_secs(seconds));
        assert!(!screen.host.needs_frame(screen.window), "{still:?}");
        assert_eq!(screen.draw(), RenderStats::default());
        screen.ui().set_style(id, shown.clone());
        screen.draw();
        assert!(screen.host.needs_frame(screen.window));
    }
}

#[test]
fn bad_wgsl_is_an_error_at_the_users_own_line_and_the_last_paint_stays() {
    let mut screen = Screen::new(Fills::Auto, [8, 8], panel().background(tint(Color::BLACK)));
    screen.draw();
    let head = "// One\r\nfn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f {\r\n";
    let mistakes = [
        ("let a = 1.0;\nreturn vec4f(b);\n}", 4, "`b`"),
        ("return vec4f(1.0)\n}", 4, "`;`"),
        ("\n\nreturn uv * 2.0;\n}", 5, "return type"),
        ("return vec4f(a); }\n@group(0) @binding(0) var<uniform> a: f32;", 4, "bindings"),
    ];
    for (rest, line, cause) in mistakes {
        let error = Shader::new(&format!("{head}{rest}")).unwrap_err();
        assert_eq!(error.line(), Some(line), "{error}");
        assert!(error.message().contains(cause), "{error}");
    }
    assert!(Shader::new("").unwrap_err().message().contains("fn paint"));
    assert!(Shader::new(&format!("{head}return {}", "(".repeat(100_000))).is_err());
    assert!(
        Shader::new(&" ".repeat(Shader::MAX_SOURCE + 1)).unwrap_err().message().contains("limit")
    );
    assert!(tint(Color::BLACK).with("colour", 1.0).unwrap_err().message().contains("color"));
    assert_pixel(&screen.picture(), [4, 4], BLACK, 0);
}

#[test]
fn a_shader_may_use_any_name() {
    let source = "struct Quad { step: f32, view: f32 } // fn max
        const x = 1.0; /* { /* nested */ const min */
        const step = 0.5;
        alias over = vec4f;
        var<private> view: f32;
        fn saturate(value: f32) -> f32 { var length = 0.0; return min(max(value, length), x); }
        fn paint(uv: vec2f, size: vec2f, time: f32, quad: Quad) -> over {
            view = quad.step + step * length(vec2f(0.0).x);
            return over(0.0, 0.0, saturate(view), 1.0);
        }";
    let shader = Shader::new(source).unwrap().with("step", 7.0).unwrap();
    assert_pixel(&picture(Fills::Auto, [8, 8], panel().background(shader)), [4, 4], BLUE, 0);
}

#[test]
fn colours_out_of_range_are_clamped() {
    let wild = shader("return vec4f(1.0 / (uv.x - uv.x), -7.0, 0.0, 30.0 * size.x);");
    assert_eq!(picture(Fills::Auto, [8, 8], panel().background(wild)).pixel(4, 4)[1..], RED[1..]);
}
