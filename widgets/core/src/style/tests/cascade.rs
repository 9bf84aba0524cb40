//! Selectors, specificity, variables, schemes, states and inheritance.

use super::*;

fn family() -> View<Panel> {
    let inner = node("c").class("leaf").class("x");
    node("a").class("top").child(node("b").class("x").child(inner)).child(node("d").class("leaf"))
}

#[test]
fn selectors_match_what_they_name() {
    for (selector, expected) in [
        ("*", "abcd"),
        ("panel", "abcd"),
        ("button", ""),
        (".x", "bc"),
        (".leaf.x", "c"),
        ("#d, #b", "bd"),
        ("panel#d.x", ""),
        (".top .leaf", "cd"),
        (".top > .leaf", "d"),
        (".top>*>.leaf", "c"),
        (".x .x", "c"),
        (":root > * > panel", "bd"),
        ("window .top > panel panel", "c"),
        (".leaf:not(.x)", "d"),
        (":is(#a, .x) > .leaf", "cd"),
        (":where(.x):enabled", "bc"),
    ] {
        let page = Page::new(&format!("{selector} {{ background: red }}"), family());
        let matched: String =
            ["a", "b", "c", "d"].into_iter().filter(|id| page.fill(id) == RED).collect();
        assert_eq!(matched, expected, "{selector}");
    }
}

#[test]
fn the_more_specific_rule_wins_and_then_the_later() {
    let order =
        ["*", "panel", "panel panel", ".x", "panel.x", ".x.leaf", ".top .x :not(.top)", "#c"];
    for (index, strong) in order.iter().enumerate() {
        for weak in order[..index].iter().chain(&[":where(#c) "]).filter(|_| index > 0) {
            let css = format!("{strong} {{ background: red }} {weak} {{ background: blue }}");
            assert_eq!(Page::new(&css, family()).fill("c"), RED, "{css}");
        }
    }
    let page = Page::new(".x { background: red } .leaf { background: blue }", family());
    assert_eq!(page.fill("c"), BLUE);
}

#[test]
fn a_views_own_style_beats_all_but_an_important_rule() {
    let view = || node("a").background(GREEN).padding(4);
    let page = Page::new("#a { background: red; padding-left: 9px !important }", view());
    let expected = computed(&Style::new().padding([4, 4, 4, 9])).layout.taffy.padding;
    assert_eq!((page.fill("a"), page.computed("a").layout.taffy.padding), (GREEN, expected));
}

#[test]
fn a_shorthand_resets_what_a_weaker_rule_set() {
    let css = "panel { background-image: linear-gradient(red, blue) } #a { background: green }";
    let page = Page::new(css, family());
    assert_eq!(page.computed("a").look.layers.paints.len(), 0);
    assert_eq!(page.computed("b").look.layers.paints.len(), 1);
}

#[test]
fn variables_inherit_fall_back_and_refer_to_each_other() {
    let css = "#a { --fill: var(--base); --base: red; --n: 3 } #b { --base: blue }
        panel { background: var(--fill) } #c { background: var(--none, var(--base)) }
        #d { flex: none; width: calc(var(--n) * 10px) }";
    let page = Page::new(css, family());
    assert_eq!(["a", "b", "c"].map(|id| page.fill(id)), [RED, RED, BLUE]);
    assert_eq!(page.bounds("d").width(), 30.0);
    assert_eq!(reports(), "");
}

#[test]
fn a_typed_colour_follows_its_variable() {
    let view = node("a").background(ColorValue::var("--brand"));
    let mut page = Page::new(":root { --brand: red }", view);
    assert_eq!(page.fill("a"), RED);
    page.0.edit(|ui| ui.set_stylesheet(sheet(":root { --brand: blue }")));
    assert_eq!(page.fill("a"), BLUE);
}

#[test]
fn a_value_that_substitution_spoils_is_unset_and_reported() {
    for (variables, cause) in [
        ("", "`--v` has no value"),
        ("--v: 4px", "expected a colour"),
        ("--v: initial", "`--v` has no value"),
        ("--v: var(--w); --w: var(--v, red)", "refers to itself"),
    ] {
        let css = format!(
            "#a {{ color: green }} #b {{ {variables}; color: red; color: var(--v) }}
            panel {{ background: red }} #b {{ background-color: var(--v) }}"
        );
        let page = Page::new(&css, family());
        assert_eq!(
            (page.computed("b").inherited.color, page.fill("b")),
            (GREEN, Color::TRANSPARENT)
        );
        let report = reports();
        assert!(report.contains(cause), "{variables}: {report}");
    }
}

#[test]
fn a_variable_does_not_fuse_with_its_neighbour() {
    let result = computed(&style("--n: 4; width: var(--n)px"));
    assert!(result.layout.taffy.size.width.is_auto());
}

#[test]
fn rules_and_colours_follow_the_scheme() {
    let css = "#a { background: red } #b { background: light-dark(green, blue) }
        @media (prefers-color-scheme: dark) { #a { background: blue } }
        @media not (prefers-color-scheme: dark) { #c { background: green } }";
    let mut page = Page::new(css, family());
    let fills = |page: &Page| ["a", "b", "c"].map(|id| page.fill(id));
    assert_eq!(fills(&page), [RED, GREEN, GREEN]);
    page.0.edit(|ui| ui.set_color_scheme(Some(ColorScheme::Dark)));
    assert_eq!(fills(&page), [BLUE, BLUE, Color::TRANSPARENT]);
}

#[test]
fn a_state_style_holds_in_its_state_however_it_is_given() {
    for &(word, state) in State::WORDS {
        let css = format!("#b {{ background: red }} #b:{word} {{ background: blue }}");
        let typed = node("a").when_state(state, Style::new().background(BLUE)).background(RED);
        let nested = node("c").css(&format!("&:{word} {{ background: blue }} background: red"));
        let mut page = Page::new(&css, panel().child(typed).child(node("b")).child(nested));
        for id in ["a", "b", "c"] {
            for (on, fill) in [(true, BLUE), (false, RED)] {
                page.set_state(id, state, on);
                assert_eq!(page.fill(id), fill, "{word} on {id}");
            }
        }
    }
}

#[test]
fn pressed_beats_hover_in_whatever_order_they_are_given() {
    let fill = |color| Style::new().background(color);
    let mut page = Page::new("", node("a").pressed(fill(RED)).hover(fill(BLUE)));
    page.set_state("a", State::Pressed, true);
    page.set_state("a", State::Hover, true);
    assert_eq!(page.fill("a"), RED);
}

#[test]
fn a_state_or_class_restyles_only_what_it_can_affect() {
    let css = ".x:open { background: red } .top:open .leaf { background: blue } .on { top: 0 }
        .near > .x { opacity: 0.5 } .near.far * { top: 0 }";
    let mut page = Page::new(css, family());
    for (id, styled) in [("b", 1), ("a", 2)] {
        page.set_state(id, State::Open, true);
        assert_eq!(page.0.stats().styled, styled, "{id}");
    }
    assert_eq!(["b", "c", "d"].map(|id| page.fill(id)), [RED, BLUE, BLUE]);
    let a = page.id("a");
    for (class, styled) in [("on", 1), ("near", 1)] {
        page.0.edit(|ui| ui.set_class(a, class, true));
        assert_eq!(page.0.stats().styled, styled, "{class}");
    }
    assert_eq!(["b", "c"].map(|id| page.computed(id).look.opacity), [0.5, 1.0]);
}

#[test]
fn text_and_colour_inherit_and_boxes_do_not() {
    let css = "#a { color: red; font: bold 20px serif; background: blue; opacity: 0.5 }
        #b { font-size: 1.5em; padding: 1em; border: 1px solid; opacity: inherit }
        #c { background: currentcolor; font-weight: initial }";
    let page = Page::new(css, family());
    let (b, c) = (page.computed("b"), page.computed("c"));
    assert_eq!((b.text.size, b.text.weight, b.look.opacity), (30.0, 700.0, 0.5));
    assert_eq!((b.look.background, b.look.border.colors[0]), (Color::TRANSPARENT, Some(RED)));
    assert_eq!(b.layout.taffy.padding.top, taffy::LengthPercentage::length(30.0));
    assert_eq!(
        (c.text.size, c.text.weight, c.look.opacity, c.look.background),
        (30.0, 400.0, 1.0, RED)
    );
}

#[test]
fn an_inherited_box_property_follows_its_parent() {
    let mut page = Page::new("#b, #c { background: inherit }", family());
    for color in [RED, BLUE] {
        let a = page.id("a");
        page.0.edit(|ui| ui.set_style(a, Style::new().background(color)));
        assert_eq!(page.fill("c"), color);
    }
}
