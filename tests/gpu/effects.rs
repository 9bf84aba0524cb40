//! Filters, masks and blending: what a browser lacks, and what they cost.

use cloisonne::prelude::*;
use cloisonne::render::Fills;

use crate::screen::*;

fn mirror() -> Shader {
    shader("return image_at(vec2f(1.0 - uv.x, uv.y));")
}

const HALVES: &str = "background: linear-gradient(90deg, red 50%, blue 0)";

#[test]
fn a_shader_filters_a_panels_content_or_what_is_behind_it() {
    for fills in MODES {
        let halves = || styled(HALVES).styled(&place([10, 10, 40, 20]));
        let glass =
            panel().styled(&place([10, 10, 40, 10])).backdrop_filter([Filter::Shader(mirror())]);
        let own =
            picture(fills, [60, 40], panel().child(halves().filter([Filter::Shader(mirror())])));
        let behind = picture(fills, [60, 40], panel().child(halves()).child(glass));
        assert_eq!([own.pixel(15, 15), own.pixel(45, 25), own.pixel(5, 15)], [BLUE, RED, WHITE]);
        assert_eq!([behind.pixel(15, 15), behind.pixel(15, 25)], [BLUE, RED]);
    }
}

#[test]
fn a_change_under_a_shader_filter_redraws_all_that_it_may_have_sampled() {
    let spot = || styled("background: red").styled(&place([12, 12, 6, 6])).id("spot");
    let over = || panel().styled(&place([0, 0, 100, 40]));
    for view in [
        panel().child(spot()).child(over().backdrop_filter([Filter::Shader(mirror())])),
        panel().child(over().filter([Filter::Shader(mirror())]).child(spot())),
    ] {
        let mut screen = Screen::new(Fills::Auto, [120, 60], view);
        assert_pixel(&screen.picture(), [85, 15], RED, 0);
        screen.restyle("spot", "background: blue");
        assert_pixel(&screen.picture(), [85, 15], BLUE, 0);
    }
}

#[test]
fn a_shader_knows_how_far_it_is_from_the_edge() {
    let depth = shader("return vec4f(edge_distance(uv) / 25.5, 0.0, 0.0, 1.0);");
    let card = || panel().styled(&place([0, 0, 60, 40])).radius(20);
    for view in
        [card().background(depth.clone()), card().backdrop_filter([Filter::Shader(depth.clone())])]
    {
        let mut screen = Screen::new(Fills::Auto, [1, 1], panel().child(view));
        screen.resize([120, 80], 2.0);
        let picture = screen.picture();
        assert_pixel(&picture, [60, 20], [103, 0, 0, 255], 1);
        assert_pixel(&picture, [20, 20], [62, 0, 0, 255], 1);
    }
}

#[test]
fn a_sheet_names_a_shader_that_reads_an_image() {
    let source = "struct Params { shift: f32 }
        fn paint(uv: vec2f, size: vec2f, time: f32, params: Params) -> vec4f {
            return image_at(vec2f(params.shift, 0.5));
        }";
    let photo = Image::from_rgba(2, 1, [RED, BLUE].concat()).unwrap();
    let mut screen =
        Screen::new(Fills::Auto, [20, 20], styled("background: shader(pick)").id("it"));
    screen.ui().name_shader("pick", Shader::new(source).unwrap().with_image(photo));
    screen.ui().name_shader("swap", shader("return image_at(uv).bgra;"));
    assert_pixel(&screen.picture(), [9, 9], RED, 0);
    screen.restyle("it", "background: shader(pick, shift 1)");
    assert_pixel(&screen.picture(), [9, 9], BLUE, 0);
    screen.restyle("it", "filter: shader(swap)");
    assert_pixel(&screen.picture(), [9, 9], RED, 0);
}

#[test]
fn a_change_beside_an_effect_does_not_draw_it_again() {
    for effect in
        ["filter: blur(4px)", "mask: linear-gradient(red, #0000)", "backdrop-filter: sepia(1)"]
    {
        let card = styled(HALVES).styled(&css(effect)).styled(&place([10, 10, 40, 40]));
        let spot = styled("background: red").styled(&place([150, 10, 10, 10])).id("spot");
        let mut screen = Screen::new(Fills::Auto, [200, 60], panel().child(card).child(spot));
        assert!(screen.draw().layers > 0);
        screen.restyle("spot", "background: blue");
        let stats = screen.draw();
        assert_eq!((stats.layers, stats.damaged_area), (0, 100), "{effect}");
    }
}

#[test]
fn a_glow_reaches_in_from_beyond_the_window() {
    let glow = |left| {
        let card = styled("background: black; filter: blur(12px)").styled(&place([0, 0, 60, 200]));
        picture(Fills::Auto, [200, 200], panel().child(card.left(left)))
    };
    let (outside, inside) = (glow(-65), glow(35));
    (0..30).for_each(|x| assert_pixel(&outside, [x, 100], inside.pixel(x + 100, 100), 2));
    assert!(outside.pixel(0, 100)[0] < 180);
}

#[test]
fn the_page_does_not_show_between_a_panel_and_its_shadow() {
    for shadow in ["0 0 0 9px black", "0 0 2px 12px black"] {
        let disc = styled(&format!("background: black; border-radius: 50%; box-shadow: {shadow}"));
        let picture =
            picture(Fills::Auto, [80, 80], panel().child(disc.styled(&place([20, 20, 40, 40]))));
        let is_near = |[x, y]: [u32; 2]| x.abs_diff(40).pow(2) + y.abs_diff(40).pow(2) < 24 * 24;
        pixels(&picture)
            .filter(|(at, _)| is_near(*at))
            .for_each(|(at, _)| assert_pixel(&picture, at, BLACK, 2));
    }
}

#[test]
fn a_background_is_one_ramp_across_the_labels_that_it_is_cut_to() {
    let page =
        styled("background: linear-gradient(90deg, red 50%, blue 0) text; color: transparent");
    let letter = || label("I").width(60).css("font-size: 60px; font-weight: 700");
    let picture = picture(Fills::Auto, [120, 80], page.child(letter()).child(letter()));
    assert_eq!(
        [picture.pixel(12, 45), picture.pixel(72, 45), picture.pixel(40, 45)],
        [RED, BLUE, WHITE]
    );
}

#[test]
fn an_image_is_fitted_and_cut_to_its_corners() {
    let photo = Image::from_rgba(40, 20, RED.repeat(800));
    for (fit, top) in [("contain", WHITE), ("cover", RED), ("fill", RED), ("none", WHITE)] {
        let round =
            image(photo.clone()).styled(&css(&format!("border-radius: 50%; object-fit: {fit}")));
        let picture = picture(Fills::Auto, [60, 60], panel().child(round.size(60, 60)));
        assert_eq!(
            [picture.pixel(30, 30), picture.pixel(30, 5), picture.pixel(2, 2)],
            [RED, top, WHITE]
        );
    }
}

#[test]
fn an_svg_has_its_clips_masks_and_group_opacity_and_stays_in_its_view_box() {
    let svg = r##"<svg viewBox="0 0 40 10">
        <clipPath id="top"><rect width="10" height="5"/></clipPath>
        <mask id="half"><rect x="10" width="10" height="5" fill="white"/></mask>
        <rect width="10" height="10" fill="red" clip-path="url(#top)"/>
        <rect x="10" width="10" height="10" fill="lime" mask="url(#half)"/>
        <g opacity="0.5"><rect x="20" width="10" height="10"/><rect x="20" width="10" height="5"/></g>
        <rect x="30" width="99" height="99" fill="blue"/></svg>"##;
    for fills in MODES {
        let picture = picture(fills, [50, 20], panel().child(icon(svg).size(40, 10)));
        let grey = [127, 127, 127, 255];
        for (x, upper, lower) in
            [(5, RED, WHITE), (15, LIME, WHITE), (25, grey, grey), (35, BLUE, BLUE)]
        {
            assert_pixel(&picture, [x, 2], upper, 1);
            assert_pixel(&picture, [x, 7], lower, 1);
        }
        assert_eq!(ink(&picture), [0, 0, 39, 9]);
    }
}
