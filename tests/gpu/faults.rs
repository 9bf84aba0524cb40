//! Lost devices, limits and wild geometry.

use cloisonne::kurbo::{Affine, BezPath, Circle, Line, Rect, Stroke};
use cloisonne::peniko::{self, Fill};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderError, RenderStats};
use cloisonne::{ImageError, Input, Preedit};

use crate::screen::*;

#[test]
fn after_a_lost_device_the_next_frame_is_right_with_half_typed_text() {
    let form = || {
        let photo = panel().height(20).background(Image::from_rgba(1, 1, RED.into()).unwrap());
        let mut screen = Screen::new(
            Fills::Auto,
            [200, 90],
            column().child(text_input().autofocus()).child(photo),
        );
        screen.host.frame(screen.window);
        screen
    };
    let type_on = |screen: &mut Screen| {
        screen.input(Input::Commit("half ".into()));
        screen.input(Input::Preedit(Preedit::new("typ", Some(3..3))));
    };
    let doomed = own_gpu();
    let mut screen = form().on(&doomed);
    let empty = screen.picture();
    type_on(&mut screen);
    doomed.device().destroy();
    let list = screen.host.frame(screen.window).unwrap();
    let outcome =
        screen.renderer.render(&mut screen.target, list).and_then(|_| screen.target.read());
    assert!(matches!(outcome, Err(RenderError::DeviceLost)), "{outcome:?}");
    assert!(doomed.is_lost());

    let mut unharmed = form();
    type_on(&mut unharmed);
    let recovered = screen.on(&GPU).picture();
    assert_alike(&recovered, &unharmed.picture(), 0);
    assert_ne!(recovered, empty);
}

#[test]
fn a_zero_size_draws_nothing_and_the_next_frame_is_right() {
    for fills in MODES {
        let mut screen = Screen::new(
            fills,
            [80, 60],
            styled("background: radial-gradient(red, blue)").child(label("Hi")),
        );
        let before = screen.picture();
        for size in [[0, 0], [80, 0], [0, 60]] {
            screen.resize(size, 1.0);
            assert_eq!(screen.draw(), RenderStats::default());
            assert!(screen.picture().rgba().is_empty());
        }
        screen.resize([80, 60], 1.0);
        assert_alike(&screen.picture(), &before, 0);
    }
}

#[test]
fn a_target_past_the_limit_is_refused_and_the_next_frame_is_right() {
    let mut screen = Screen::new(Fills::Auto, [40_000, 10], styled("background: red"));
    let list = screen.host.frame(screen.window).unwrap();
    let error = screen.renderer.render(&mut screen.target, list).unwrap_err();
    let RenderError::TargetTooLarge { limit, .. } = error else { panic!("{error}") };
    assert!(
        error.to_string().contains("40000x10") && error.to_string().contains(&limit.to_string())
    );
    screen.resize([limit, 10], 1.0);
    assert_pixel(&screen.picture(), [limit - 1, 9], RED, 0);
}

#[test]
fn an_image_past_the_limit_is_refused_and_one_at_it_is_drawn() {
    let side = Image::MAX_SIDE;
    for [width, height] in [[0, 1], [side + 1, 1], [side, side], [u32::MAX, u32::MAX]] {
        let error = Image::from_rgba(width, height, Vec::new()).unwrap_err();
        assert!(
            matches!(error, ImageError::Size { .. }) && error.to_string().contains("16384"),
            "{error}"
        );
    }
    assert!(matches!(Image::from_rgba(2, 2, vec![0; 15]), Err(ImageError::Length { .. })));
    let strip = Image::from_rgba(side, 1, BLUE.repeat(side as usize)).unwrap();
    assert_pixel(&picture(Fills::Auto, [20, 20], panel().background(strip)), [19, 19], BLUE, 0);
}

#[cfg(feature = "images")]
#[test]
fn a_saved_picture_opens_as_an_image_and_a_corrupt_file_is_named() {
    let file = std::env::temp_dir().join(format!("cloisonne-{}.jpg", std::process::id()));
    let original = picture(Fills::Auto, [30, 20], styled("background: conic-gradient(red, blue)"));
    original.save_png(&file).unwrap();
    assert_alike(
        &picture(Fills::Auto, [30, 20], panel().background(Image::open(&file).unwrap())),
        &original,
        1,
    );
    std::fs::write(&file, &std::fs::read(&file).unwrap()[..90]).unwrap();
    let error = Image::open(&file).unwrap_err();
    std::fs::remove_file(&file).unwrap();
    assert!(error.to_string().starts_with(file.to_str().unwrap()), "{error}");
}

const WILD: [f64; 9] =
    [f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 1e300, 3e38, 1e9, -1e9, 1e-30, 0.0];

fn wild_panels(value: f32) -> Vec<AnyView> {
    let (blue, stops) = (Color::from_rgb8(0, 0, 255), [Color::BLACK, Color::WHITE]);
    let styles = [
        Style::new().size(value, value),
        Style::new().left(value).top(value),
        Style::new().radius(value).overflow(Overflow::Hidden),
        Style::new().border(value, blue).border_style(BorderStyle::Dotted),
        Style::new().outline(value, blue).outline_offset(value),
        Style::new().capsule(value, value, blue),
        Style::new().shadow(Shadow::new(value, 0, value, blue).spread(value)),
        Style::new().shadow(Shadow::new(0, 0, value, blue).inset()),
        Style::new().backdrop_blur(value),
        Style::new().scale(value),
        Style::new().rotate(value).translate(value, 0),
        Style::new().opacity(value),
        Style::new().font_size(value).letter_spacing(value),
        Style::new().background(Color::new([value; 4])),
        Style::new().background(Gradient::linear(value, [(value, blue), (1.0, Color::BLACK)])),
        Style::new()
            .background(Gradient::radial(stops).with_center(value, 0.5).with_aspect(value, 1.0)),
        Style::new().background(Gradient::angle(stops).with_center(value, value).repeating()),
    ];
    let base = place([5, 5, 30, 30]).background(blue);
    styles.iter().map(|style| row().styled(&base).styled(style).child(label("x")).any()).collect()
}

fn wild_paths(value: f64) -> AnyView {
    sketch(move |cx| {
        let mut curve = BezPath::new();
        curve.move_to((1.0, 1.0));
        curve.curve_to((value, 9.0), (9.0, -value), (30.0, 30.0));
        let line = Line::new((0.0, 0.0), (30.0, 20.0));
        let ramp = peniko::Gradient::new_linear((0.0, value), (value, 1.0))
            .with_stops([Color::BLACK, Color::WHITE]);
        cx.fill(&curve, Color::BLACK);
        cx.stroke(&curve, &Stroke::new(2.0).with_dashes(0.0, [3.0, 3.0]), Color::BLACK);
        cx.stroke(&line, &Stroke::new(value), Color::BLACK);
        cx.stroke(&line, &Stroke::new(2.0).with_dashes(value, [value, value]), Color::BLACK);
        cx.fill(&Circle::new((9.0, 9.0), value), Color::BLACK);
        cx.fill(&Circle::new((9.0, 9.0), 9.0), ramp);
        cx.fill_with(
            Affine::scale(value),
            Fill::EvenOdd,
            &Circle::new((1.0, 1.0), 2.0),
            Color::BLACK,
        );
        cx.fill_rect(Rect::new(0.0, 0.0, value, 9.0), value, Color::BLACK);
    })
    .styled(&place([0, 0, 40, 40]))
    .any()
}

#[test]
fn wild_values_never_blank_their_neighbours() {
    for (fills, value) in MODES.into_iter().flat_map(|fills| WILD.map(|value| (fills, value))) {
        let pen = styled("overflow: hidden").styled(&place([20, 0, 40, 40]));
        // The neighbours are baked in the same call as the wild ones, before and after them.
        let dot = |x, color| {
            sketch(move |cx| cx.fill(&Circle::new((10.0, 20.0), 9.0), color))
                .styled(&place([x, 0, 20, 40]))
        };
        let view = panel()
            .child(dot(0, Color::from_rgb8(255, 0, 0)))
            .child(pen.children(wild_panels(value as f32)).child(wild_paths(value)))
            .child(dot(60, Color::from_rgb8(0, 255, 0)));
        let picture = picture(fills, [80, 40], view);
        let neighbours = [[10, 20], [70, 20], [79, 39]].map(|[x, y]| picture.pixel(x, y));
        assert_eq!(neighbours, [RED, LIME, WHITE], "{value} with {fills} fills");
    }
}

#[test]
fn a_shaders_wild_channels_are_kept_from_zero_to_one() {
    // The size keeps the compiler from knowing the value.
    let grey = |bits: u32| {
        let source = format!(
            "fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f {{
                return vec4f(vec3f(bitcast<f32>({bits}u + u32(size.x / 100.0))), 1.0);
            }}"
        );
        picture(Fills::Auto, [4, 4], panel().background(Shader::new(&source).unwrap())).pixel(2, 2)
    };
    let values = [f32::NAN, -f32::NAN, f32::NEG_INFINITY, -1.0, f32::INFINITY, 7.0, 0.2];
    let expected = [BLACK, BLACK, BLACK, BLACK, WHITE, WHITE, [51, 51, 51, 255]];
    assert_eq!(values.map(f32::to_bits).map(grey), expected);
}
