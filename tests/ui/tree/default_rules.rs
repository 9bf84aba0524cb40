//! The stylesheets that widgets bring.

use cloisonne::authoring::part;

use super::*;

fn chip(css: &'static str) -> AnyView {
    part("chip").id("chip").class("small").default_stylesheet(css).any()
}

#[test]
fn default_rules_use_the_tokens_and_lose_to_any_rule_of_the_app() {
    const RULES: &str = "chip.small#chip { width: var(--space-4); height: 5px }";
    let app = with_sheet("* { height: 7px }", chip(RULES));
    assert_eq!(app.bounds("chip").size(), (16.0, 7.0).into());
}

#[test]
fn they_survive_a_new_theme_and_are_off_without_one() {
    let mut app = with_sheet("", chip("chip { width: 30px }"));
    for (theme, width) in
        [(Theme::new().radius(1.0), 30.0), (Theme::unstyled(), 0.0), (Theme::new(), 30.0)]
    {
        app.edit(|ui| ui.set_theme(theme));
        assert_eq!(app.bounds("chip").width(), width);
    }
}

#[test]
fn the_order_of_mounting_does_not_decide_a_tie() {
    let [a, b] = ["chip { width: 10px }", "chip { width: 20px }"];
    let width = |first, second| {
        with_sheet("", chip(first).default_stylesheet(second)).bounds("chip").width()
    };
    assert_eq!(width(a, b), width(b, a));
}

#[test]
fn only_the_first_view_with_a_sheet_restyles_others_and_logs_its_mistakes() {
    const RULES: &str = "chip { widht: 1px; height: 3px }";
    let mut app = with_sheet("", label("x"));
    let page = app.id("page");
    app.edit(|ui| ui.insert(page, 0, chip(RULES)));
    assert!(matches!(&probe::take_logged()[..], [only] if only.contains("widht")));
    assert_eq!(app.bounds("chip").height(), 3.0);
    app.edit(|ui| ui.insert(page, 0, chip(RULES.to_owned().leak())));
    assert_eq!((app.stats().styled, probe::take_logged().len()), (1, 0));
}
