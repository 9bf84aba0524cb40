//! What a change of style costs, and that the short ways give what the whole cascade does.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::tests::seeded;
use crate::{PaintCx, Widget, column};

impl Page {
    /// The numbers of nodes that are styled, laid out and painted when `id` is given `css`.
    fn cost_of(&mut self, id: &str, css: &str) -> [usize; 3] {
        let id = self.id(id);
        let ui = &mut self.0.ui;
        ui.merge_style(id, &style(css));
        crate::driver::frame(ui, ui.main_window());
        let stats = self.0.stats();
        [stats.styled, stats.laid_out, stats.painted]
    }
}

/// Paints in the colour of `--ink`.
struct Inked;

impl Widget for Inked {
    fn name(&self) -> &'static str {
        "inked"
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        cx.fill_rect(cx.content_box(), 0.0, cx.variables().color("--ink").unwrap_or(RED));
    }
}

#[test]
fn a_variable_restyles_only_its_users() {
    let rows = (0..200).map(|_| panel().height(1).child(panel().css("color: var(--other)")));
    let users = column()
        .child(node("written").height(9).css("background: var(--x, red)"))
        .child(node("typed").height(9).background(ColorValue::var("--y")))
        .child(View::new(Inked).id("inked").height(8));
    let top = column().id("top").child(users).children(rows);
    let mut page = Page::new(":root { --other: red }", top);
    for (css, user) in [("--x: blue", "written"), ("--y: blue", "typed")] {
        assert_eq!(page.cost_of("top", css), [2, 0, 2], "{css}");
        assert_eq!(page.fill(user), BLUE);
    }
    assert_eq!(page.cost_of("top", "--unused: 1"), [1, 0, 1]);
    // The widget is not painted for this, and what it read under its old style still counts.
    assert_eq!(page.cost_of("inked", "transition: color 1s"), [1, 0, 0]);
    for ink in ["blue", "green"] {
        assert_eq!(page.cost_of("top", &format!("--ink: {ink}")), [2, 0, 2]);
    }
}

#[test]
fn a_paint_of_its_own_runs_no_cascade() {
    let card = node("card").size(50, 50).border(1, RED).child(panel().size(5, 5));
    let mut page = Page::new("", card);
    for css in [
        "background: blue",
        "background: green",
        "background: linear-gradient(red, blue)",
        "border-color: blue",
        "opacity: 0.5",
        "rotate: 9deg; translate: 2px",
    ] {
        assert_eq!(page.cost_of("card", css), [0, 0, 1], "{css}");
    }
    assert_eq!(page.cost_of("card", "color: blue"), [0, 0, 1]);
}

#[test]
fn nodes_that_change_alike_go_on_sharing_a_style() {
    let mut page = Page::new("", panel().child(node("a")).child(node("b")));
    let ids = ["a", "b"].map(|id| page.id(id));
    page.0.edit(|ui| ids.map(|id| ui.merge_style(id, &style("background: red"))));
    assert!(Rc::ptr_eq(&page.computed("a"), &page.computed("b")) && page.fill("b") == RED);
}

const IDS: [&str; 5] = ["a", "b", "c", "d", "e"];
const EDITS: &[&str] = &[
    "--x: red",
    "--x: blue",
    "--x: initial",
    "--y: var(--x, gold)",
    "--y: green",
    "color: var(--x, teal)",
    "color: pink",
    "background: var(--y, none)",
    "background: red",
    "background: currentcolor",
    "background: linear-gradient(currentcolor 1em, blue)",
    "background: inherit",
    "background-color: blue",
    "background-color: var(--x, green)",
    "background-color: gold !important",
    "background-clip: text",
    "background-size: 2px",
    "border: 1px solid",
    "border: initial",
    "border-top-color: red",
    "border-color: initial",
    "opacity: 0.5",
    "opacity: inherit",
    "font-size: 2em",
    "translate: 1em",
    "&:open { background: tan; opacity: 0.2 }",
];

proptest! {
    #![proptest_config(seeded(11, 200))]

    #[test]
    fn merging_styles_equals_styling_afresh(
        rule in select(EDITS),
        batches in vec(vec((0..IDS.len(), 0..EDITS.len() + 4), 1..4), 1..14),
    ) {
        let [a, b, c, d, e] = IDS.map(node);
        let mut page = Page::new(&format!("#b, #e {{ {rule} }}"), a.child(b.child(c.child(d))).child(e));
        let typed = ColorValue::var("--x");
        for batch in batches {
            page.0.edit(|ui| for (index, edit) in batch {
                let id = ui.find(IDS[index]).unwrap();
                match edit.checked_sub(EDITS.len()) {
                    None => ui.merge_style(id, &style(EDITS[edit])),
                    Some(0) => ui.merge_style(id, &Style::new().background(typed.clone())),
                    Some(1) => ui.merge_style(id, &Style::new().caret_color(typed.clone())),
                    _ => ui.set_state(id, State::Open, !ui.has_state(id, State::Open)),
                }
            });
            let (ui, mut cascade) = (page.0.ui(), Cascade::default());
            cascade.set_sheets(Stylesheet::default(), sheet(&format!("#b, #e {{ {rule} }}")));
            for id in IDS.map(|id| page.id(id)) {
                let fonts = &mut crate::text::Fonts::embedded();
                let fresh = crate::passes::style::resolve((&ui.tree, &mut cascade, fonts), id, None, None);
                prop_assert_eq!(&ui.tree[id].style, &fresh);
            }
        }
    }
}

#[test]
fn a_descendant_rule_restyles_only_its_users() {
    let row =
        |nth| panel().height(1).child(panel().class(if nth % 100 == 0 { "tool" } else { "" }));
    let list = column().id("list").children((0..500).map(row));
    let mut page = Page::new(".on .tool { opacity: 0.5 }", list.child(node("late")));
    let (list, late, ui) = (page.id("list"), page.id("late"), &mut page.0.ui);
    ui.set_class(late, "tool", true);
    crate::driver::frame(ui, ui.main_window());
    ui.set_class(list, "on", true);
    crate::driver::frame(ui, ui.main_window());
    assert_eq!(page.0.stats().styled, 6);
    assert_eq!(page.computed("late").look.opacity, 0.5);
}

#[test]
fn a_bound_currentcolor_is_the_parents_colour() {
    let mut follows = None;
    let mut page = Page(Rig::new(|ui| {
        let follows = *follows.insert(ui.signal(false));
        let color =
            move |ui: &crate::Ui| if follows.get(ui) { ColorValue::CURRENT } else { RED.into() };
        panel().color(BLUE).child(node("card").bind_color(color).child(node("inner")))
    }));
    for (is_on, color) in [(true, BLUE), (false, RED), (true, BLUE)] {
        page.0.edit(|ui| follows.unwrap().set(ui, is_on));
        assert_eq!(["card", "inner"].map(|id| page.computed(id).inherited.color), [color; 2]);
    }
}

#[test]
fn a_binding_of_one_paint_runs_no_cascade() {
    let mut shade = None;
    let mut page = Page(Rig::new(|ui| {
        let color = *shade.insert(ui.signal(RED));
        let card = node("card").size(50, 50).border(1, RED).child(node("inner").size(5, 5));
        let card = card.bind_background(move |ui| color.get(ui));
        let card = card.bind_border_paint(move |ui| color.get(ui));
        let card = card.bind_color(move |ui| color.get(ui));
        panel().child(card.bind_opacity(move |ui| 0.5 + color.get(ui).components[0] / 4.0))
    }));
    for color in [BLUE, RED, BLUE] {
        let ui = &mut page.0.ui;
        shade.unwrap().set(ui, color);
        crate::driver::frame(ui, ui.main_window());
        let (stats, look) = (page.0.stats(), page.computed("card").look.clone());
        assert_eq!([stats.styled, stats.laid_out], [0, 0]);
        assert_eq!([look.background, page.computed("inner").inherited.color], [color; 2]);
        assert_eq!(look.border.colors, [Some(color); 4]);
        assert_eq!(look.opacity, 0.5 + color.components[0] / 4.0);
    }
}
