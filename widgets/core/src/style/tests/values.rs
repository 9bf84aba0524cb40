//! What values mean, and which are refused.

use super::*;

#[test]
fn colours_come_to_the_bytes_that_a_browser_gives() {
    for (css, rgba) in [
        ("#f008", 0xff000088_u32),
        ("RebeccaPurple", 0x663399ff),
        ("rgb(300 -4 50% / 25%)", 0xff008040),
        ("rgba(calc(200 + 55), 0, 0, 2)", 0xff0000ff),
        ("hsl(-0.25turn 100% 50%)", 0x8000ffff),
        ("hwb(120 60% 60%)", 0x808080ff),
        ("lab(50 none 0)", 0x777777ff),
        ("oklch(62.8% 0.2577 29.23)", 0xff0000ff),
        ("color(srgb-linear 0.5 0 1)", 0xbc00ffff),
        ("color(display-p3-linear 0.5 0.5 0.5)", 0xbcbcbcff),
        ("color-mix(in srgb, red 20%, blue 20%)", 0x80008066),
        ("color-mix(in hsl longer hue, red, yellow)", 0x0080ffff),
    ] {
        let color = css.parse::<ColorValue>().unwrap().to_color().unwrap();
        let (got, wanted) = (color.to_rgba8().to_u8_array(), rgba.to_be_bytes());
        assert!((0..4).all(|i| got[i].abs_diff(wanted[i]) <= 1), "{css}: {got:?}");
    }
}

#[test]
fn each_spelling_computes_as_its_plain_form() {
    for (css, plain) in [
        ("width: calc(2 * (1in - 6pt) / 4)", "width: 44px"),
        (
            "font-size: 10px; width: calc(50% + 2em + 1rem + 2ch)",
            "font-size: 10px; width: calc(46px + 50%)",
        ),
        ("padding: calc(-4px)", "padding: 0"),
        ("rotate: calc(0.5turn - 100grad)", "rotate: 90deg"),
        ("width: calc(hypot(3px, 4px) * pow(2, 3) * sin(30deg))", "width: 20px"),
        (
            "top: round(7px, 5px); left: mod(-7px, 5px); right: rem(-7px, 5px)",
            "inset: 5px -2px auto 3px",
        ),
        ("margin: 1px 2px 3px", "margin: 1px 2px 3px 2px"),
        ("gap: 1px 2px", "row-gap: 1px; column-gap: 2px"),
        ("flex: 2", "flex-grow: 2; flex-basis: 0%"),
        ("flex: 4px", "flex-grow: 1; flex-basis: 4px"),
        ("flex: none", "flex-shrink: 0"),
        ("place-items: safe center", "align-items: safe center; justify-items: safe center"),
        ("align-self: unsafe end", "align-self: end"),
        ("aspect-ratio: auto 4 / 2", "aspect-ratio: 2"),
        ("grid-area: 1 / 2 / 3", "grid-row: 1 / 3; grid-column: 2"),
        ("grid: 'a' 4px 'b' / 1fr", "grid-template: 4px auto / 1fr; grid-template-areas: 'a' 'b'"),
        ("grid: 4px / dense auto-flow", "grid-template-rows: 4px; grid-auto-flow: column dense"),
        ("border-color: red; border: solid", "border-style: solid"),
        ("border-image: linear-gradient(red, blue) 1", "border-paint: linear-gradient(red, blue)"),
        ("border-radius: 1px 2px / 3px", "border-radius: 1px 2px 1px 2px / 3px 3px 3px 3px"),
        ("background-position: bottom 2px right", "background-position: 100% calc(100% - 2px)"),
        (
            "background: linear-gradient(to left, red 1% 2%)",
            "background: linear-gradient(270deg, red 1%, red 2%)",
        ),
        ("transform-origin: top left 4px", "transform-origin: 0% 0%"),
        ("color: red; box-shadow: inset 1px 2px", "color: red; box-shadow: red 1px 2px 0 0 inset"),
        ("top: 1px !important; top: 2px", "top: 1px"),
    ] {
        assert!(computed(&style(css)) == computed(&style(plain)), "{css}");
    }
}

#[test]
fn what_browsers_refuse_is_refused() {
    for css in [
        "color: rgb(1, 2 3)",
        "color: rgb(1%, 2, 3)",
        "color: rgb(none, 2, 3)",
        "color: hsl(1, 2, 3)",
        "color: hwb(1, 2%, 3%)",
        "color: lab(1 2 3deg)",
        "color: color(lab 1 2 3)",
        "color: red blue",
        "caret-color: red blue",
        "background: linear-gradient(red, 10%, 20%, blue)",
        "background: linear-gradient(red, blue, 10%)",
        "background: linear-gradient(to left right, red, blue)",
        "background: linear-gradient(in oklab longer hue, red, blue)",
        "background: linear-gradient(10, red, blue)",
        "background: radial-gradient(circle 10%, red, blue)",
        "background: radial-gradient(ellipse 1px, red, blue)",
        "background: conic-gradient(red 1px, blue)",
        "background-position: top 1px",
        "background-size: -1px",
        "border-radius: 1px / 2px / 3px",
        "border-width: 1%",
        "border: solid solid",
        "outline-style: hidden",
        "box-shadow: 1px 1px -1px",
        "box-shadow: 1px red 1px",
        "box-shadow: none, 1px 1px",
        "width: calc(1px * 1px)",
        "width: calc(0)",
        "z-index: 1.5",
        "rotate: 0",
        "align-content: left",
        "align-items: safe stretch",
        "grid-row: 0",
        "grid-row: a / inherit",
        "grid-template-columns: repeat(auto-fill, 1fr)",
        "grid-template-columns: minmax(1fr, 2fr)",
        "transform: scale(1 2)",
    ] {
        let (parsed, errors) = Style::parse(css);
        assert!(parsed.is_empty() && errors.len() == 1, "{css}");
    }
}

#[test]
fn stops_are_spaced_and_ordered_as_in_css() {
    let paints = style("background: linear-gradient(red, red, red 40px, red 10%, red), blue")
        .background_paints();
    let [Paint::Gradient(gradient), color] = &paints[..] else { panic!("{paints:?}") };
    assert_eq!(gradient.offsets(100.0), [0.0, 0.2, 0.4, 0.4, 1.0]);
    assert_eq!(*color, BLUE.into());
}

#[test]
fn order_moves_items_in_layout_and_can_change() {
    for display in ["flex", "grid; grid-template-columns: repeat(3, 10px)"] {
        let css =
            format!("#row {{ display: {display} }} #row > * {{ width: 10px }} #a {{ order: 1 }}");
        let mut page = Page::new(&css, node("row").children(["a", "b", "c"].map(node)));
        let lefts = |page: &Page| ["a", "b", "c"].map(|id| page.bounds(id).x0);
        assert_eq!(lefts(&page), [20.0, 0.0, 10.0]);
        let c = page.id("c");
        page.0.edit(|ui| ui.set_style(c, Style::new().order(-1)));
        assert_eq!(lefts(&page), [20.0, 10.0, 0.0]);
    }
}

#[test]
fn auto_margins_do_not_centre_what_overflows() {
    for (outer, corner) in [
        ("", (0.0, 0.0)),
        ("flex-direction: column", (0.0, 0.0)),
        ("flex-direction: column; direction: rtl", (-20.0, 0.0)),
    ] {
        let inner = node("a").css("flex: none; width: 30px; height: 30px; margin: auto");
        let page = Page::new("", panel().child(panel().size(10, 10).css(outer).child(inner)));
        assert_eq!(page.bounds("a").origin(), corner.into(), "{outer}");
    }
}
