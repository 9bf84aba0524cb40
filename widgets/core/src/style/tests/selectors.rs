//! What selectors match, and what a change then restyles.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::tests::seeded;

/// The ids of the nodes that `selector` matches.
fn matched(selector: &str) -> String {
    let [a, b, c, d, e, f] = ["a", "b", "c", "d", "e", "f"].map(node);
    let (b, d) = (b.class("x").attr("Lang", "en-GB"), d.class("x").attr("data-tags", "Red big"));
    let view = a.child(b).child(c.child(e.class("x")).child(f)).child(d).child("words");
    let page = Page::new(&format!("{selector} {{ z-index: 1 }}"), view);
    let is_matched = |id: &&str| page.computed(id).look.z_index == Some(1);
    ["a", "b", "c", "d", "e", "f"].into_iter().filter(is_matched).collect()
}

#[test]
fn each_selector_matches_what_it_does_in_a_browser() {
    for (selector, ids) in [
        ("#a > :first-child", "b"),
        ("#a :last-child", "f"),
        ("#a :last-of-type", "df"),
        (":only-child", "a"),
        ("#a :nth-child(even)", "cf"),
        ("#a :nth-child(-n + 2)", "bcef"),
        ("#a > :nth-last-child(2)", "d"),
        (":nth-child(2 of .x)", "d"),
        (":empty", "bdef"),
        (".x + *", "cf"),
        ("#b ~ .x", "d"),
        (".x ~ * > .x", "e"),
        ("[lang]", "b"),
        ("[lang|=en]", "b"),
        ("[data-tags~=big]", "d"),
        ("[data-tags^=red]", ""),
        ("[data-tags^=red i]", "d"),
        ("[data-tags$=''], [data-tags*='d b']", "d"),
        ("[class=x][id=e]", "e"),
        ("panel:has(.x)", "ac"),
        (":has(> #e + #f)", "c"),
        (":has(+ * .x)", "b"),
        (":has(~ .x)", "bc"),
        (":is(#c > *, #b + *)", "cef"),
        ("#a :not(#c *)", "bcd"),
        ("a:visited, ::-webkit-scrollbar, #b", "b"),
        ("html > body > *", "a"),
        ("#c { .x { z-index: 1 } } #z", "e"),
        (".x { #c > & { z-index: 1 } + * { z-index: 1 } } #z", "cef"),
    ] {
        assert_eq!(matched(selector), ids, "{selector}");
    }
}

const ROWS: usize = 1000;

/// How many nodes are restyled by `change`, which is given a list and its rows.
fn restyled(css: &str, change: impl FnOnce(&mut crate::Ui, WidgetId, &[WidgetId])) -> usize {
    let rows = (0..ROWS).map(|_| panel().class("row").height(1).child(panel().class("cell")));
    let mut page = Page::new(css, panel().child(node("list").children(rows)));
    let (list, ui) = (page.id("list"), &mut page.0.ui);
    let rows = ui.children(list);
    change(ui, list, &rows);
    crate::driver::frame(ui, ui.main_window());
    page.0.stats().styled
}

#[test]
fn a_change_among_many_restyles_what_it_can_reach() {
    for (selector, count) in [
        (".on + .row", 1),
        (".on + .row > .cell", 1),
        (".on ~ .row", 9),
        ("#list:has(> .on)", 1),
        (".row:has(+ .on)", 1),
        (".row:not(.on + *)", 1),
        (".other ~ .row, .other:has(.on)", 0),
    ] {
        let css = format!("{selector} {{ opacity: 0.5 }}");
        let found = restyled(&css, |ui, _, rows| ui.set_class(rows[ROWS - 10], "on", true));
        assert_eq!(found, count, "{selector}");
    }
    let css = "[data-state=open] > .cell { opacity: 0.5 }";
    assert_eq!(restyled(css, |ui, _, rows| ui.set_attr(rows[5], "data-state", Some("open"))), 1);
    assert_eq!(restyled(css, |ui, _, rows| ui.set_attr(rows[5], "title", Some("open"))), 0);
}

#[test]
fn a_row_that_comes_restyles_only_those_whose_places_changed() {
    for (selector, most) in [
        (".row:first-child", 4),
        (".row:last-child", 4),
        (".row + .row", 4),
        (".row:nth-child(odd)", 12),
    ] {
        let css = format!("{selector} {{ opacity: 0.5 }}");
        let found =
            restyled(&css, |ui, list, _| _ = ui.insert(list, ROWS - 10, panel().class("row")));
        assert!((1..=most).contains(&found), "{selector}: {found}");
    }
}

const COMPOUNDS: &[&str] = &[
    "*",
    ".x",
    ".y",
    ".x.y",
    ":open",
    ".x:open",
    ":not(.x)",
    ":not(:open, .y)",
    ":is(.y, :open)",
    "[data-on]",
    ":first-child",
    ":last-child",
    ":only-of-type",
    ":empty",
    ":nth-child(odd)",
    ":nth-last-child(2)",
    ":nth-child(1 of .x)",
    ":nth-last-child(even of .y *)",
    ":has(.x)",
    ":has(> :open)",
    ":has(+ .y)",
    ":has(~ * > .x)",
    ":has(:first-child + :empty)",
    ":not(:has([data-on] ~ *))",
    ":is(.x > *, .y + *)",
    ":not(:open ~ * *)",
];

proptest! {
    #![proptest_config(seeded(7, 512))]

    #[test]
    fn restyling_after_changes_equals_styling_afresh(
        selectors in vec(vec((select(COMPOUNDS), select(vec![" ", " > ", " + ", " ~ "])), 1..4), 1..6),
        has_boxes: bool,
        changes in vec(vec((any::<[Index; 2]>(), 0..8usize), 1..4), 1..8),
    ) {
        let rule = |(index, steps): (usize, &Vec<(&str, &str)>)| {
            let selector: String = steps.iter().map(|(compound, join)| format!("{join}{compound}")).collect();
            let boxed = if has_boxes { "&::before { content: '' }" } else { "" };
            format!("*{selector} {{ z-index: {index}; {boxed} }}")
        };
        let css: String = selectors.iter().enumerate().map(rule).collect();
        let branch = || panel().child(panel().child(panel())).child(panel());
        let mut page = Page::new(&css, node("top").child(branch()).child(panel()).child(branch()));
        let top = page.id("top");
        let indices = |page: &Page| {
            let tree = &page.0.ui().tree;
            Vec::from_iter(tree.subtree(top).map(|id| (tree[id].name, tree[id].style.look.z_index)))
        };
        for batch in changes {
            page.0.edit(|ui| {
                for ([one, other], kind) in batch {
                    let all = Vec::from_iter(ui.tree.subtree(top).filter(|&id| ui.tree[id].name == "panel"));
                    let (id, at) = (*one.get(&all), other.index(3));
                    match kind {
                        0 | 1 => ui.set_class(id, ["x", "y"][kind], !ui.tree[id].has_class(["x", "y"][kind])),
                        2 => ui.set_state(id, State::Open, !ui.has_state(id, State::Open)),
                        3 => ui.set_attr(id, "data-on", ui.attr(id, "data-on").map_or(Some(""), |_| None)),
                        4 | 5 => _ = ui.insert(id, at, panel().class(["x", "y"][kind - 4])),
                        6 if id != top => ui.remove(id),
                        7 if !ui.tree.is_within(*other.get(&all), id) => _ = ui.reparent(id, *other.get(&all), at),
                        _ => {}
                    }
                }
            });
            let kept = indices(&page);
            page.0.edit(|ui| ui.tree.mark_style(top, Reach::Subtree));
            prop_assert_eq!(kept, indices(&page), "{}", css);
        }
    }
}
