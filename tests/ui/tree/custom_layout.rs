//! Widgets that place their own children.

use std::cell::Cell;

use cloisonne::kurbo::Vec2;
use cloisonne::{LayoutCx, Measured, Space};
use proptest::prelude::*;

use super::*;

/// Stacks its children at its own width, as a flex column does, and counts its calls.
#[derive(Default)]
struct Stack(Rc<Cell<usize>>);

impl Widget for Stack {
    fn name(&self) -> &'static str {
        "stack"
    }

    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        self.0.set(self.0.get() + 1);
        let gap = cx.variables().length("--apart").unwrap_or(cx.gap().height);
        let fitting = Space::UNBOUNDED.with_max_width(space.max_width);
        let widths = cx.children().iter().map(|&child| cx.measure(child, fitting).width);
        let width = space.width.unwrap_or_else(|| widths.fold(0.0, f64::max));
        let mut top = 0.0;
        for &child in cx.children() {
            let size = cx.measure(child, Space::UNBOUNDED.with_width(width));
            cx.place(child, Rect::from_origin_size((0.0, top), size));
            top += size.height + gap;
        }
        Measured::new((width, (top - gap).max(0.0)))
    }
}

/// Gives every child the same rectangle, or none.
struct Fixed(Option<Rect>);

impl Widget for Fixed {
    fn name(&self) -> &'static str {
        "fixed"
    }

    fn layout(&mut self, cx: &mut LayoutCx<'_>, _: Space) -> Measured {
        for (&child, rect) in cx.children().iter().zip(self.0) {
            cx.measure(child, Space::UNBOUNDED.with_width(rect.x1).with_height(rect.y1));
            cx.place(child, rect);
        }
        Measured::new(self.0.unwrap_or_default().size())
    }
}

fn stack() -> View<Stack> {
    View::new(Stack::default())
}

const OUTER: [&str; 6] = [
    "width: 200px",
    "width: 150px; padding: 5px 9px; border: 2px solid; gap: 3px",
    "width: 50%; direction: rtl; padding-left: 20px",
    "width: 120px; max-height: 60px; overflow: auto; padding: 4px",
    "width: 120px; height: 50px; overflow: auto; direction: rtl; gap: 1em",
    "align-self: stretch; min-height: 300px",
];
const INNER: [&str; 13] = [
    "flex-direction: column; max-width: 70px",
    "min-width: 260px",
    "left: 7px; bottom: 3px",
    "max-height: 12px; margin-left: 4px",
    "",
    "margin: 3px 7px 1px 2px",
    "padding: 6px; border: 1px solid",
    "height: 33px",
    "display: none",
    "order: -1",
    "position: absolute; top: 4px; right: 6px",
    "font-size: 22px; padding: 0 5%",
    "position: absolute",
];
const WORDS: [&str; 3] = ["a", "some words that will wrap", "one two three four five six seven"];

proptest! {
    #![proptest_config(crate::seeded(22, 96))]

    /// Each edit is made to both, so the stack's incremental layout is held to that of flex too.
    #[test]
    fn a_stack_puts_its_children_where_a_flex_column_does(
        outer in 0..OUTER.len(),
        children in prop::collection::vec((0..INNER.len(), 0..WORDS.len()), 1..6),
        edits in prop::collection::vec((0..6usize, 0..INNER.len(), 0..WORDS.len()), 0..5),
    ) {
        let child = |&(css, words): &(usize, usize)| {
            panel().styled(&styled(INNER[css])).shrink(0.0).child(label(WORDS[words]))
        };
        let views = || children.iter().map(child);
        let both = [stack().children(views()).any(), column().children(views()).any()];
        let mut apps = both.map(|view| with_sheet("", view.id("it").styled(&styled(OUTER[outer]))));
        let geometry = |app: &Harness| {
            let (ui, id) = (app.ui(), app.id("it"));
            let all = ui.children(id).into_iter().flat_map(|child| [child, ui.children(child)[0]]);
            let boxes = all.chain([id]).map(|id| ui.bounds(id).unwrap_or_default());
            let rounded = |rect: Rect| rect.scale_from_origin(8.0).round();
            Vec::from_iter(boxes.chain([ui.scroll_range(id)]).map(rounded))
        };
        prop_assert_eq!(geometry(&apps[0]), geometry(&apps[1]));
        for (at, css, words) in edits {
            for app in &mut apps {
                let id = app.id("it");
                app.edit(|ui| match ui.children(id).get(at) {
                    Some(&old) if css % 2 == 0 => {
                        let text = ui.children(old)[0].typed::<Label>();
                        ui.update(text, |label, cx| label.set_text(cx, WORDS[words]));
                    }
                    Some(&old) if at > 0 => ui.remove(old),
                    _ => _ = ui.insert(id, at, child(&(css, words))),
                });
            }
            prop_assert_eq!(geometry(&apps[0]), geometry(&apps[1]));
        }
    }
}

#[test]
fn a_change_in_one_child_lays_out_no_other() {
    let calls = Rc::new(Cell::new(0));
    let rows = (0..300).map(|row| panel().child(label("1").id(format!("row {row}"))));
    let mut app = with_sheet("", View::new(Stack(calls.clone())).width(100).children(rows));
    let text = app.id("row 3").typed::<Label>();
    let set = |app: &mut Harness, words: &str| {
        calls.set(0);
        app.edit(|ui| ui.update(text, |label, cx| label.set_text(cx, words)));
        app.stats().laid_out
    };
    assert_eq!((set(&mut app, "2"), calls.get()), (1, 0));
    let before = app.bounds("row 4").y0;
    assert!(set(&mut app, "words that take several lines") <= 5);
    assert!(app.bounds("row 4").y0 > before && calls.get() > 0);
}

#[test]
fn a_variable_that_the_layout_reads_is_followed() {
    let rows = ["a", "b"].map(|id| boxed(id, "height: 10px"));
    let mut app = with_sheet("", stack().width(50).children(rows));
    app.restyle("page", "--apart: 25px");
    assert_eq!(app.bounds("b").y0, 35.0);
}

#[test]
fn deeply_nested_layouts_are_each_asked_a_few_times() {
    let calls = Rc::new(Cell::new(0));
    let nest = (0..40).fold(label("x").any(), |inner, _| {
        View::new(Stack(calls.clone())).child(row().child(inner)).any()
    });
    with_sheet("", nest);
    assert!(calls.get() < 40 * 30, "{}", calls.get());
}

#[test]
fn a_child_with_no_usable_place_lies_at_the_origin() {
    for rect in [None, Some(Rect::new(0.0, 0.0, f64::NAN, f64::INFINITY))] {
        let fixed = View::new(Fixed(rect)).padding(5).child(boxed("a", "width: 8px; height: 9px"));
        assert_eq!(with_sheet("", fixed).bounds("a"), Rect::new(5.0, 5.0, 13.0, 14.0));
    }
}

#[test]
fn what_is_placed_beyond_a_scroller_can_be_scrolled_to_and_clicked() {
    let log = Log::default();
    let fixed = View::new(Fixed(Some(Rect::new(300.0, 400.0, 350.0, 450.0)))).id("it");
    let mut app =
        with_sheet("", fixed.size(100, 100).css("overflow: auto").child(log.button("far")));
    let (it, far) = (app.id("it"), app.id("far"));
    app.edit(|ui| ui.reveal(far));
    app.click(far);
    assert_eq!((app.ui().scroll_offset(it), log.take().as_str()), (Vec2::new(250.0, 350.0), "far"));
}

#[test]
fn percentage_heights_need_a_height_that_does_not_come_from_the_children() {
    for (css, height) in [("", 54.0), ("height: 200px", 100.0)] {
        let half = |id| boxed(id, "height: 50%").child(panel().height(54));
        let app = with_sheet("", stack().width(90).css(css).children(["a", "b", "c"].map(half)));
        assert_eq!(app.bounds("c").y1, 3.0 * height, "{css}");
    }
}
