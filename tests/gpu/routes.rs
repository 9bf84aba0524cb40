//! Who draws what, by the statistics, and that the order does not depend on it.

use cloisonne::kurbo::Circle;
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderOptions, RenderStats};

use crate::screen::*;

const STOPS: [Color; 3] = [Color::BLACK, Color::from_rgb8(255, 122, 0), Color::WHITE];

/// The fills by vello and by the fragment pass.
fn route(fills: Fills, style: &Style) -> [usize; 2] {
    let stats =
        Screen::new(fills, [256, 64], panel().child(panel().size(256, 64).styled(style))).draw();
    assert_eq!(stats.vello_calls, stats.vello_fills.min(1));
    [stats.vello_fills, stats.fragment_fills]
}

fn auto_uses_vello() -> bool {
    !GPU.is_software() && GPU.has_compute()
}

#[test]
fn vello_draws_linear_and_radial_fills() {
    let gradients = [
        Gradient::linear(30.0, STOPS),
        Gradient::linear_true_angle(120.0, STOPS),
        Gradient::radial(STOPS).with_center(0.3, 0.6).with_aspect(2.0, 1.0),
    ];
    for gradient in gradients {
        let plain = Style::new().radius(9).background(gradient);
        for style in [plain.clone(), plain.capsule(0.25, 0.1, Color::BLACK)] {
            assert_eq!(route(Fills::Vello, &style), [1, 0]);
            assert_eq!(route(Fills::Fragment, &style), [0, 1]);
            assert_eq!(route(Fills::Auto, &style), if auto_uses_vello() { [1, 0] } else { [0, 1] });
        }
    }
}

#[test]
fn solid_fills_are_vellos_only_on_request() {
    let routes = MODES.map(|fills| route(fills, &css("background: red; border-radius: 9px")));
    assert_eq!(routes, [[0, 1], [0, 1], [1, 0]]);
}

#[test]
fn what_vello_cannot_draw_exactly_goes_to_the_fragment_pass() {
    let inexact = [
        Style::new().background(Gradient::angle(STOPS)),
        css("background: linear-gradient(red 50%, blue 50%)"),
        css("background: linear-gradient(90deg, #202020, #242424)"),
        css("background: red; width: 9000px; flex-shrink: 0"),
    ];
    for style in inexact {
        assert_eq!(route(Fills::Vello, &style), [0, 1], "{style:?}");
    }
}

#[test]
fn an_unchanged_frame_does_nothing_and_a_moved_fill_is_not_baked_again() {
    let card = || styled("width: 40px; height: 40px; background: radial-gradient(red, blue)");
    let view = row().id("row").children([card(), card(), card()]);
    let mut screen = Screen::new(Fills::Vello, [200, 60], view);
    let first = screen.draw();
    assert_eq!([first.vello_calls, first.vello_bakes, first.vello_fills], [1, 1, 3]);
    assert_eq!(screen.draw(), RenderStats::default());
    screen.restyle("row", "padding: 7px");
    let moved = screen.draw();
    assert_eq!([moved.vello_calls, moved.vello_fills], [0, 3]);
}

#[test]
fn auto_follows_the_list_across_its_budget_and_back() {
    let card = |index: usize| {
        styled(&format!(
            "width: 8px; height: 8px; background: linear-gradient({index}deg, red, blue)"
        ))
    };
    let budget = RenderOptions::default().auto_fills;
    assert!(budget >= 64 && RenderOptions::default().auto_area >= 2.0);
    let view = row().id("row").wrap().children((0..budget).map(card));
    assert!(
        GPU.has_compute(),
        "this test needs an adapter with compute shaders, such as Mesa's Vulkan"
    );
    let mut options = RenderOptions::default();
    options.auto_computes_in_software = true;
    let mut screen = Screen::new(options, [400, 400], view);
    assert_eq!(screen.draw().vello_fills, budget);
    let row = screen.id("row");
    let extra = screen.ui().append(row, card(budget).radius(2));
    assert_eq!(screen.draw().vello_fills, 0);
    screen.ui().remove(extra);
    assert_eq!(screen.draw().vello_fills, budget);
}

/// A row of `cards`, after a still one, where `Auto` takes a GPU's route.
fn gradient_row(cards: usize) -> Screen {
    let card = |from| {
        styled(&format!("width: 8px; height: 8px; background: linear-gradient({from}, blue)"))
    };
    let moving = (0..cards).map(|index| card("lime").id(format!("{index}")));
    let mut options = RenderOptions::default();
    options.auto_computes_in_software = true;
    Screen::new(options, [200, 200], row().id("row").wrap().child(card("red")).children(moving))
}

fn turn(screen: &mut Screen, cards: usize, degrees: usize) -> RenderStats {
    for index in 0..cards {
        screen.restyle(
            &format!("{index}"),
            &format!("background: linear-gradient({degrees}deg, lime, blue)"),
        );
    }
    screen.draw()
}

/// The fills by vello and by the fragment pass, and the bakes, when the page is redrawn.
fn redraw(screen: &mut Screen, shade: u8) -> [usize; 3] {
    screen.restyle("row", &format!("border-bottom: 1px solid rgb(0 0 {shade})"));
    let stats = screen.draw();
    [stats.vello_fills, stats.fragment_fills, stats.vello_bakes]
}

#[test]
fn auto_bakes_no_fill_while_it_keeps_changing_and_bakes_it_once_it_stays() {
    for cards in [1, 300] {
        let mut screen = gradient_row(cards);
        assert_eq!(screen.draw().vello_fills, cards + 1);
        assert_eq!(turn(&mut screen, cards, 5).vello_bakes, 1, "one change is no animation");
        for step in 1..12 {
            let stats = turn(&mut screen, cards, 10 * step);
            assert!(stats.vello_calls == 0 && stats.fragment_fills >= cards, "{stats:?}");
            assert!(step == 1 || stats.draws_encoded == 0, "{stats:?}");
            assert_alike(&screen.target.read().unwrap(), &screen.afresh(Fills::Fragment), 2);
        }
        let stats = redraw(&mut screen, 1);
        assert!(cards > 1 || stats == [1, 1, 0], "the still fill is vello's: {stats:?}");

        (0..4).for_each(|_| assert_eq!(screen.draw(), RenderStats::default()));
        assert_eq!(redraw(&mut screen, 2), [cards + 1, 0, 1]);
        assert_alike(&screen.picture(), &screen.afresh(Fills::Fragment), 2);
        assert_eq!(turn(&mut screen, cards, 7).vello_bakes, 1);
    }
}

#[test]
fn auto_bakes_no_fill_that_follows_a_window_as_it_is_resized() {
    let mut options = RenderOptions::default();
    options.auto_computes_in_software = true;
    let mut screen =
        Screen::new(options, [60, 60], styled("background: radial-gradient(red, blue)"));
    let calls = [61, 62, 63, 64, 65].map(|width| {
        screen.resize([width, 60], 1.0);
        screen.draw().vello_calls
    });
    assert_eq!(calls, [1, 1, 0, 0, 0]);
}

#[test]
fn paths_are_baked_on_the_cpu_where_compute_is_slow() {
    for fills in MODES {
        let dot = sketch(|cx| cx.fill(&Circle::new((20.0, 20.0), 15.0), Color::BLACK));
        let mut screen = Screen::new(fills, [40, 40], dot);
        let (stats, computes) = (screen.draw(), fills == Fills::Vello || auto_uses_vello());
        assert_eq!([stats.vello_bakes, stats.cpu_bakes], if computes { [1, 0] } else { [0, 1] });
        let covered =
            pixels(&screen.picture()).map(|(_, [r, ..])| 1.0 - f64::from(r) / 255.0).sum::<f64>();
        assert!((covered / (std::f64::consts::PI * 225.0) - 1.0).abs() < 0.02, "{covered}");
    }
}

/// Every sheet has one half-transparent colour at the probe, so any other order mixes otherwise.
#[test]
fn fills_angle_gradients_borders_and_text_stack_in_order() {
    let colors: Vec<_> =
        (0..12u8).map(|i| [i.wrapping_mul(97), i.wrapping_mul(53) ^ 255, i % 3 * 127]).collect();
    let sheet = |index: usize| {
        let [r, g, b] = colors[index];
        let color = Color::from_rgba8(r, g, b, 102);
        let stops = [(0.0, Color::BLACK), (0.2, color), (0.8, color), (1.0, Color::WHITE)];
        let whole = place([0, 0, 100, 100]);
        match index % 4 {
            0 => panel().styled(&whole).background(Gradient::linear(0.0, stops)).any(),
            1 => panel()
                .styled(&whole)
                .background(Gradient::angle(stops).with_center(0.1, 0.5))
                .any(),
            2 => panel().styled(&whole).border([0, 0, 0, 70], color).any(),
            _ => label("I")
                .styled(&whole)
                .left(29)
                .top(-30)
                .font_size(120)
                .font_weight(700)
                .color(color)
                .any(),
        }
    };
    for fills in MODES {
        let mut screen = Screen::new(fills, [100, 100], panel().id("stack"));
        let (stack, mut expected) = (screen.id("stack"), [255.0f32; 3]);
        for (index, color) in colors.iter().enumerate() {
            screen.ui().insert(stack, index, sheet(index));
            expected = std::array::from_fn(|i| 0.6 * expected[i] + 0.4 * f32::from(color[i]));
            let [r, g, b] = expected.map(|channel| channel.round() as u8);
            let stats = screen.draw();
            assert_pixel(&screen.picture(), [52, 50], [r, g, b, 255], 2);
            assert!(fills != Fills::Vello || stats.vello_fills == index / 4 + 1);
        }
    }
}
