//! Queries, layers, registered variables, and the units that depend on the surroundings.

use std::time::Duration;

use super::*;

#[test]
fn a_media_query_follows_the_window_and_restyles_only_its_subjects() {
    let css = "#a { background: red }
        @media (400px <= width < 50em) and (orientation: landscape) { #a { background: blue } }
        @media (min-resolution: 2dppx) { #a { background: green } }";
    let mut page = Page::new(css, panel().child(node("a")).children((0..50).map(|_| panel())));
    for (pixels, scale, fill, styled) in
        [([799, 600], 1.0, BLUE, 1), ([700, 600], 1.0, BLUE, 0), ([500, 600], 1.0, RED, 1)]
    {
        page.0.resize(pixels, scale);
        assert_eq!((page.fill("a"), page.0.stats().styled), (fill, styled), "{pixels:?}");
    }
    page.0.resize([1000, 600], 2.0);
    assert_eq!(page.fill("a"), GREEN);
}

#[test]
fn each_window_has_its_own_queries_and_units() {
    let css = "#a, #b { width: 10vw; background: red } @media (width < 500px) { #a, #b { background: blue } }";
    let mut page = Page::new(css, panel().child(node("a")));
    page.0.edit(|ui| {
        let window = ui.open_window("Narrow", |_, _| panel().child(node("b")));
        crate::driver::resize(ui, window, [300, 300], 1.0);
        crate::driver::frame(ui, window);
    });
    assert_eq!(
        ["a", "b"].map(|id| (page.fill(id), page.bounds(id).width())),
        [(RED, 80.0), (BLUE, 30.0)]
    );
}

#[test]
fn a_container_query_settles_within_the_frame() {
    let css = "#outer { container: card / inline-size; width: 50% }
        #inner { container-type: inline-size; width: 50cqw }
        #a { width: 10cqi; background: red }
        @container (width < 150px) { #a { background: blue } }
        @container card (width < 150px) { #a { background: green } }";
    let mut page =
        Page::new(css, panel().child(node("outer").child(node("inner").child(node("a")))));
    for (width, fill) in [(800, RED), (400, BLUE), (200, GREEN), (800, RED)] {
        page.0.resize([width, 600], 1.0);
        assert_eq!((page.fill("a"), page.bounds("a").width()), (fill, f64::from(width) / 40.0));
        assert!(!page.0.needs_frame());
    }
}

#[test]
fn layers_and_conditions_decide_as_in_css() {
    for css in [
        "@layer a, b; @layer b { panel { background: blue } } @layer a { #a { background: red } }",
        "panel { background: blue } @layer { #a { background: red } }",
        "@layer a { panel { background: blue } @layer b { #a { background: red } } }",
        "@layer a { * { background: blue !important } } #a { background: red !important }",
        "#a { background: blue } @supports (float: left) or selector(:visited) { #a { background: red } }",
        "@supports (mask: none) and (not (colr: red)) { #a { background: blue } }",
        "#a { background: red; @media screen { background: blue } }",
        "#a { background: rgb(from red b g r) }",
        "#a { background: blue; -moz-background: red; -ms-filter: 'progid:none'; list-style: none }",
    ] {
        assert_eq!(Page::new(css, node("a")).fill("a"), BLUE, "{css}");
    }
}

#[test]
fn a_registered_variable_has_a_type_a_start_and_a_motion() {
    let css = "@property --wide { syntax: '<length>'; inherits: false; initial-value: 10px }
        #a, #b { width: var(--wide); flex-shrink: 0 }
        #a { transition: --wide 1s linear }
        #a:open { --wide: 110px }
        #c { --wide: red; width: var(--wide) }
        #d { width: var(--wide); animation: keyframes(to { --wide: 50px }) 1s linear forwards }";
    let view = panel().child(node("a").child(node("b"))).child(node("c")).child(node("d"));
    let mut page = Page::new(css, view);
    let widths = |page: &Page| ["a", "b", "c", "d"].map(|id| page.bounds(id).width());
    assert_eq!(widths(&page), [10.0; 4]);
    page.set_state("a", State::Open, true);
    page.0.wait(Duration::from_millis(500));
    assert_eq!(widths(&page), [60.0, 10.0, 10.0, 30.0]);
    page.0.wait(Duration::from_millis(600));
    assert_eq!((widths(&page), page.0.needs_frame()), ([110.0, 10.0, 10.0, 50.0], false));
}

#[test]
fn lengths_of_mixed_units_come_to_what_a_browser_gives() {
    for (root, width, pixels) in [
        ("", "2rem", 32.0),
        (":root { font-size: 10px }", "2rem", 20.0),
        ("html { font-size: 62.5% } body { font-size: 2rem }", "calc(2rem + 1em)", 40.0),
        ("", "calc(10vw + 10vh + 1vmax)", 148.0),
        ("", "min(50%, 30em)", 400.0),
        ("", "clamp(10%, 100px - 1rem, 20vmin)", 84.0),
        ("", "calc(max(10%, 100px) * 2 - min(1%, 9px))", 192.0),
    ] {
        let page = Page::new(&format!("{root} #a {{ width: {width} }}"), panel().child(node("a")));
        assert_eq!(page.bounds("a").width(), pixels, "{width}");
    }
}

#[test]
fn start_and_end_follow_the_direction() {
    let css = "#a { width: 10px; margin-inline-start: 30px; border-inline-end: 2px solid } :open { direction: rtl }";
    let mut page = Page::new(css, node("top").child(node("a")));
    let sides = |page: &Page| (page.bounds("a").x0, page.0.ui().tree[page.id("a")].placed.border);
    assert_eq!(sides(&page), (30.0, [0.0, 2.0, 0.0, 0.0]));
    page.set_state("top", State::Open, true);
    assert_eq!(sides(&page), (760.0, [0.0, 0.0, 0.0, 2.0]));
}
