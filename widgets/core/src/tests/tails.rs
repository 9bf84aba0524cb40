//! What lies below the view waits, and nobody can tell.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use kurbo::{Rect, Vec2};
use proptest::prelude::*;
use proptest::sample::select;

use super::*;
use crate::display::{Bounds, Item};
use crate::style::{Side, Style};
use crate::{Event, Input, Key, PointerButton, Popup, driver};

const PAGES: &[&str] = &[
    "#page { flex-direction: column }",
    "#page { flex-direction: column } #side { height: 60px }",
    "#side { width: 90px; flex-shrink: 0 } #scroller { flex: 1 1 0 }",
    "#side { width: 90px } #scroller { flex-grow: 1 }",
    "#page { align-items: center } #scroller { max-height: 200px }",
    "#page { display: grid; grid-template: 30px minmax(0, 1fr) / minmax(0, 1fr) }",
    "#page { flex-direction: column } #scroller { align-items: start }",
    "#page { flex-direction: column } #scroller { justify-content: center }",
    "#page { flex-direction: column } #scroller { display: block }",
    "#page { flex-direction: column; direction: rtl }",
    "#page { flex-direction: column } #end { position: sticky; bottom: 0 }",
];

const FLOWS: &[&str] = &[
    "flex-direction: column",
    "flex-direction: column; gap: 3px; padding: 9px; background: silver",
    "flex-direction: column; align-items: center; background: linear-gradient(red, blue)",
    "flex-direction: column-reverse",
    "flex-direction: column; min-height: 3000px; justify-content: space-between",
    "flex-direction: column; height: 280px; overflow: auto",
    "flex-wrap: wrap; gap: 4px",
    "flex-wrap: wrap; align-items: center; justify-content: space-between",
    "flex-wrap: wrap; flex-direction: row-reverse; align-items: baseline",
    "display: block",
    "display: grid; grid-template-columns: repeat(auto-fill, minmax(90px, 1fr)); gap: 2px",
    "display: grid; grid-template-columns: auto 1fr",
    "display: grid; grid-template-columns: 50% 50%; grid-auto-rows: 44px",
    "flex-direction: column; max-height: 2500px",
    "flex-direction: column; max-height: 250px; overflow: auto",
    "flex-wrap: wrap; min-height: 300%; align-content: center",
];

const ITEMS: &[&str] = &[
    "padding: 8px",
    "padding: 6px; flex: 1 0 auto; min-width: 100px",
    "height: 40px; margin: 5px; box-shadow: 0 0 9px black",
    "width: 30%; padding: 9px 0; &:nth-child(odd) { background: teal }",
    "padding: 12px; &:nth-last-child(3n) { padding: 20px }",
];

/// What one item may have, far down the flow.
const ODDITIES: &[&str] = &[
    "background: red",
    "display: none",
    "min-width: 900px",
    "height: 700px; flex-shrink: 0",
    "order: -1",
    "position: absolute; top: 20px; left: 9px",
    "position: fixed; top: 30px; left: 40px",
    "position: sticky; bottom: 5px",
    "grid-row: 1",
    "margin-top: -2000px",
    "translate: 0 -1500px",
    "& > * { position: fixed; top: 9px }",
];

#[derive(Clone, Debug)]
enum Edit {
    Resize(u32, u32),
    Scroll(f64),
    Press(Key),
    Reveal(usize),
    Remove(usize, usize),
    Add(usize, usize),
    Reword(usize, u32),
    Oddity(usize),
    /// Gives an item's child the oddity as its own style.
    InnerOddity(usize),
    Sheet(&'static str, &'static str),
    Hide(bool),
}

fn edit() -> impl Strategy<Value = Edit> {
    prop_oneof![
        (200..600u32, 150..400u32).prop_map(|(width, height)| Edit::Resize(width, height)),
        prop_oneof![4 => 0.0..900.0, 1 => Just(f64::MAX)].prop_map(Edit::Scroll),
        select(&[Key::End, Key::Home, Key::PageDown][..]).prop_map(Edit::Press),
        (0..400usize).prop_map(Edit::Reveal),
        (0..60usize, prop_oneof![1..4usize, Just(150)])
            .prop_map(|(at, count)| Edit::Remove(at, count)),
        (0..400usize, prop_oneof![1..4usize, Just(90)])
            .prop_map(|(at, count)| Edit::Add(at, count)),
        (1..9usize, 1..20u32).prop_map(|(step, words)| Edit::Reword(step, words)),
        (0..400usize).prop_map(Edit::Oddity),
        (0..400usize).prop_map(Edit::InnerOddity),
        (select(FLOWS), select(ITEMS)).prop_map(|(flow, item)| Edit::Sheet(flow, item)),
        any::<bool>().prop_map(Edit::Hide),
    ]
}

fn sheet([page, flow, item, oddity]: [&str; 4]) -> Stylesheet {
    let (sheet, errors) = Stylesheet::parse(&format!(
        "#page {{ scrollbar-color: transparent; min-height: 0 }} #side, #end {{ background: gold; padding: 4px }}
         #scroller {{ overflow: auto; flex-direction: column }} #flow {{ flex-shrink: 0; {flow} }}
         .hidden {{ display: none !important }}
         .item {{ background: navy; {item} }} .item.odd {{ {oddity} }} {page}"
    ));
    assert!(errors.is_empty(), "{errors:?}");
    sheet
}

fn item(nth: usize) -> View<Panel> {
    panel().class("item").child(View::new(Words(1 + (nth * 7 % 5) as u32)))
}

/// An app with an empty flow. If `is_lazy`, each idle slice does the least that it can.
fn app(css: [&str; 4], is_lazy: bool) -> Rig {
    let mut app = Rig::sized([400, 300], 1.0, |ui| {
        ui.set_stylesheet(sheet(css));
        let scroller = panel().id("scroller").focusable().child(panel().id("flow"));
        let side = panel().id("side").child(View::new(Words(1)));
        panel().id("page").child(side).child(scroller.child(panel().id("end")))
    });
    if is_lazy {
        driver::set_time_slice(&mut app.ui, Duration::ZERO);
    }
    let scroller = app.id("scroller");
    app.edit(|ui| ui.focus(scroller));
    app
}

fn apply(app: &mut Rig, edit: &Edit, [page, .., oddity]: [&str; 4]) {
    let (flow, scroller, window) = (app.id("flow"), app.id("scroller"), app.ui().main_window());
    let items = app.ui().children(flow);
    let nth = |index: usize| items.get(index % items.len().max(1)).copied();
    app.edit(|ui| match *edit {
        Edit::Resize(width, height) => driver::resize(ui, window, [width, height], 1.0),
        Edit::Scroll(y) => ui.scroll_to(scroller, Vec2::new(0.0, y)),
        Edit::Press(key) => driver::input(ui, window, Input::KeyDown(key, None)),
        Edit::Reveal(index) => nth(index).into_iter().for_each(|id| ui.reveal(id)),
        Edit::Remove(at, count) => items.iter().skip(at).take(count).for_each(|&id| ui.remove(id)),
        Edit::Add(at, count) => (0..count).for_each(|nth| _ = ui.insert(flow, at, item(nth))),
        Edit::Reword(step, count) => {
            for &id in items.iter().step_by(step) {
                let words = ui.children(id)[0].typed();
                ui.update(words, |words: &mut Words, cx| words.set_count(cx, count));
            }
        }
        Edit::Oddity(index) => nth(index).into_iter().for_each(|id| ui.set_class(id, "odd", true)),
        Edit::InnerOddity(index) => {
            let style = Style::new().css(if oddity.contains('&') { "color: red" } else { oddity });
            nth(index).into_iter().for_each(|id| ui.merge_style(ui.children(id)[0], &style));
        }
        Edit::Sheet(flow, item) => ui.set_stylesheet(sheet([page, flow, item, oddity])),
        Edit::Hide(is_hidden) => ui.set_class(flow, "hidden", is_hidden),
    });
}

/// What can be seen of each item, and how that is painted.
fn picture(app: &Rig) -> Vec<String> {
    let list = app.display_list();
    let target = Bounds::sized(list.size()[0] as f32, list.size()[1] as f32);
    let items =
        list.draws().iter().flat_map(|draw| draw.items.iter().map(move |item| (draw, item)));
    let describe = |(draw, item): (&crate::display::Draw, &Item)| {
        let seen = item.bounds().transform(draw.transform).intersect(draw.bounds).intersect(target);
        match item {
            _ if seen.is_empty() => None,
            Item::Panel(panel) if panel.layers.is_none() && panel.color.components[3] == 0.0 => {
                None
            }
            Item::Panel(panel) => Some(format!("{seen:?} {:?} {:?}", panel.color, panel.layers)),
            _ => Some(format!("{seen:?}")),
        }
    };
    items.filter_map(describe).collect()
}

fn idle_slice(app: &mut Rig) {
    app.edit(|ui| driver::advance(ui, ui.now()));
}

fn rest(app: &mut Rig) -> usize {
    (0..10_000)
        .position(|_| !app.ui().tree.has_tails() || (idle_slice(app), false).1)
        .expect("it never came to rest")
}

/// The place and scroll range of all that is displayed.
fn layout(app: &Rig) -> Vec<(Option<Rect>, Rect)> {
    let all = app.ui().tree.subtree(app.id("page")).filter(|&id| app.ui().is_shown(id));
    all.map(|id| (app.ui().bounds(id), app.ui().scroll_range(id))).collect()
}

proptest! {
    #![proptest_config(seeded(3, std::env::var("PROPTEST_CASES").map_or(60, |n| n.parse().unwrap())))]

    #[test]
    fn each_frame_shows_what_a_full_layout_would(
        css in [select(PAGES), select(FLOWS), select(ITEMS), select(ODDITIES)],
        edits in prop::collection::vec((edit(), 0..5usize), 1..6),
    ) {
        let [mut lazy, mut full] = [true, false].map(|is_lazy| app(css, is_lazy));
        for (edit, slices) in [(Edit::Add(0, 260), 2)].iter().chain(&edits) {
            apply(&mut lazy, edit, css);
            apply(&mut full, edit, css);
            for _ in 0..=*slices {
                prop_assert_eq!(picture(&lazy), picture(&full), "after {:?}", edit);
                idle_slice(&mut lazy);
            }
        }
        rest(&mut lazy);
        prop_assert_eq!(picture(&lazy), picture(&full));
        prop_assert!(layout(&lazy) == layout(&full), "the layouts differ at rest");
        prop_assert!(!lazy.needs_frame());
    }
}

fn long(flow: &str, count: usize) -> (Rig, [&str; 4]) {
    let css = [PAGES[2], flow, ITEMS[3], ODDITIES[0]];
    let mut app = app(css, true);
    apply(&mut app, &Edit::Add(usize::MAX, count), css);
    (app, css)
}

#[test]
fn a_frame_costs_the_same_among_any_number_of_children() {
    let edits = [Edit::Resize(500, 300), Edit::Remove(3, 1), Edit::Reword(2, 2)];
    for flow in [FLOWS[0], FLOWS[6], FLOWS[9], FLOWS[10]] {
        let [few, many] = [600, 3000].map(|count| {
            let (mut app, css) = long(flow, count);
            let mut work = vec![app.stats()];
            for edit in edits.iter().chain([&Edit::Sheet(flow, ITEMS[0])]) {
                rest(&mut app);
                apply(&mut app, edit, css);
                work.push(app.stats());
            }
            Vec::from_iter(work.iter().map(|stats| [stats.styled, stats.laid_out]))
        });
        assert_eq!(few, many, "{flow}");
        assert!(many.as_flattened().iter().all(|&count| count < 600), "{flow}: {many:?}");
    }
}

#[test]
fn idle_slices_need_no_frames_and_leave_the_last_little_to_do() {
    for flow in [FLOWS[0], FLOWS[6], FLOWS[9], FLOWS[10]] {
        let (mut app, _) = long(flow, 600);
        let frames = app.frames();
        let before_last = (0..).find(|_| {
            let is_last =
                crate::passes::layout::next_rehearsal(&app.ui().tree, app.id("flow")).is_none();
            is_last || (idle_slice(&mut app), false).1
        });
        assert!(before_last > Some(20), "{flow}: {before_last:?}");
        assert!(app.frames() <= frames + 1, "{flow}");
        let window = app.window();
        driver::frame(&mut app.ui, window);
        assert_eq!(rest(&mut app), 1, "{flow}");
        assert!(app.stats().laid_out < 20, "{flow}: {:?}", app.stats());
    }
}

#[test]
fn an_apps_code_finds_every_widget_laid_out() {
    let (mut app, _) = long(FLOWS[0], 500);
    let (last, seen) =
        (*app.ui().children(app.id("flow")).last().unwrap(), Rc::new(Cell::new(None)));
    let slot = seen.clone();
    app.edit(|ui| ui.after(Duration::ZERO, move |ui| slot.set(ui.bounds(last))));
    assert!(app.ui().tree.has_tails());
    idle_slice(&mut app);
    assert!(!app.ui().tree.has_tails());
    assert_eq!(seen.get(), app.ui().bounds(last));
    assert!(seen.get().unwrap().y0 > 499.0 * 28.0 - 1.0);
}

#[test]
fn a_screen_reader_is_told_of_every_widget() {
    let (mut app, _) = long(FLOWS[0], 500);
    let window = app.window();
    assert!(driver::access_update(&mut app.ui, window, true).unwrap().nodes.len() > 1000);
    assert!(!app.ui().tree.has_tails());
}

#[test]
fn what_a_clear_leaves_for_idle_time_is_dropped_before_an_apps_code_runs() {
    let (mut app, _) = long(FLOWS[0], 0);
    let (flow, window, held) = (app.id("flow"), app.window(), Rc::new(()));
    let holder = |held: Rc<()>| panel().bind_opacity(move |_| Rc::strong_count(&held) as f32);
    let all = panel().children((0..2000).map(|_| holder(held.clone())));
    let all = app.edit(|ui| ui.insert(flow, 0, all));
    rest(&mut app);
    app.ui.remove(all);
    driver::frame(&mut app.ui, window);
    assert!(Rc::strong_count(&held) > 1000);
    let (seen, weak) = (Rc::new(Cell::new(0)), Rc::downgrade(&held));
    let slot = seen.clone();
    app.ui.after(Duration::ZERO, move |_| slot.set(weak.strong_count()));
    idle_slice(&mut app);
    assert_eq!(seen.get(), 1);
}

/// A lazy app with 500 items, of which the 400th is `far`.
fn with_far_item(item_css: &'static str, far: impl Into<AnyView>) -> Rig {
    let mut app = app([PAGES[2], FLOWS[0], item_css, ODDITIES[0]], true);
    let flow = app.id("flow");
    app.edit(|ui| {
        (0..499).for_each(|nth| _ = ui.insert(flow, nth, item(nth)));
        ui.insert(flow, 400, far);
    });
    assert!(app.ui().tree.is_waiting(app.id("far")));
    app
}

#[test]
fn a_scroller_within_a_tail_keeps_the_offset_that_it_was_given() {
    let inner = panel().id("far").css("height: 40px; overflow: auto; flex-shrink: 0");
    let inner = inner.on_mount(|ui, id| ui.scroll_to(id, Vec2::new(0.0, f64::MAX)));
    let mut app = with_far_item(ITEMS[0], inner.child(panel().size(9, 100)));
    rest(&mut app);
    assert_eq!(app.ui().scroll_offset(app.id("far")).y, 60.0);
}

#[test]
fn a_widget_within_a_tail_hears_of_no_layout_before_it_has_one() {
    struct Sizes(Rc<RefCell<Vec<f64>>>);
    impl Widget for Sizes {
        fn name(&self) -> &'static str {
            "sizes"
        }

        fn laid_out(&mut self, cx: &mut Cx<'_>) {
            self.0.borrow_mut().push(cx.size().height);
        }
    }
    let sizes = Rc::new(RefCell::new(Vec::new()));
    let far = View::new(Sizes(sizes.clone())).id("far").css("height: 30px; overflow: auto");
    let mut app = with_far_item(ITEMS[0], far.on_mount(|ui, id| ui.scroll_to(id, (0.0, 5.0))));
    rest(&mut app);
    sizes.borrow_mut().dedup();
    assert_eq!(*sizes.borrow(), [30.0]);
}

#[test]
fn listeners_and_watches_find_every_widget_laid_out() {
    let seen = Rc::new(Cell::new(None));
    let look = |seen: Rc<Cell<_>>| move |ui: &Ui| seen.set(ui.bounds(ui.find("far").unwrap()));
    for is_watch in [false, true] {
        let (mut app, look) = (with_far_item(ITEMS[0], item(0).id("far")), look(seen.clone()));
        if is_watch {
            let count = app.ui.signal(0);
            app.ui.watch(move |ui| count.get(ui), move |ui, _| look(ui));
            app.edit(|ui| count.set(ui, 1));
        } else {
            let listener = panel().size(50, 50).on_event(move |cx, event| {
                matches!(event, Event::PointerMove(_)).then(|| look(cx.ui()));
            });
            let side = app.id("side");
            app.edit(|ui| ui.insert(side, 0, listener));
            app.move_to((20.0, 20.0));
        }
        rest(&mut app);
        assert_eq!(seen.take(), app.ui().bounds(app.id("far")), "{is_watch}");
    }
}

#[test]
fn motions_within_a_tail_start_when_they_would_have() {
    let fade = "padding: 8px; animation: keyframes(from { opacity: 0 }) 1s linear";
    let mut app = with_far_item(fade, item(0).id("far"));
    let (far, scroller) = (app.id("far"), app.id("scroller"));
    app.edit(|ui| driver::advance(ui, ui.now() + Duration::from_millis(750)));
    assert!(app.ui().tree.is_waiting(far));
    app.edit(|ui| ui.scroll_to(scroller, Vec2::new(0.0, f64::MAX)));
    assert_eq!(app.ui().tree[far].style.look.opacity, 0.75);
}

#[test]
fn a_wheel_goes_sideways_to_a_wide_item_within_a_tail() {
    let mut app = with_far_item(ITEMS[0], item(0).id("far").css("min-width: 900px"));
    app.move_to((200.0, 100.0));
    app.wheel((70.0, 0.0));
    assert_eq!(app.ui().scroll_offset(app.id("scroller")).x, 70.0);
}

#[test]
fn a_popup_brings_its_anchor_out_of_a_tail_and_into_view() {
    let mut app = with_far_item(ITEMS[0], item(0).id("far"));
    let far = app.id("far");
    app.edit(|ui| ui.open_popup(far, Popup::beside(far, Side::Bottom), panel().size(9, 9)));
    assert!(app.ui().tree.has_place_in_view(far) && !app.ui().tree.is_in_tail(far));
}

#[test]
fn a_stretched_neighbour_with_content_leaves_a_flow_lazy() {
    let page = "#page { flex-direction: column } #scroller { display: block }";
    let mut app = app([page, FLOWS[0], ITEMS[0], ODDITIES[0]], true);
    let scroller = app.id("scroller");
    let beside = panel().child(View::new(Words(2))).child(
        panel()
            .css("flex-direction: column; flex: 1 1 0; min-width: 0")
            .children((0..500).map(item)),
    );
    app.edit(|ui| ui.insert(scroller, 0, beside));
    assert!(app.ui().tree.has_tails() && app.stats().laid_out < 300, "{:?}", app.stats());
}

#[test]
fn a_dragged_thumb_goes_by_the_real_height_of_content_that_has_just_grown() {
    let css = [PAGES[2], FLOWS[0], ITEMS[4], ODDITIES[0]];
    let [lazy, full] = [true, false].map(|is_lazy| {
        let mut app = app(css, is_lazy);
        apply(&mut app, &Edit::Add(0, 200), css);
        let window = app.window();
        app.move_to((396.0, 9.0));
        app.edit(|ui| driver::input(ui, window, Input::PointerDown(PointerButton::Primary)));
        apply(&mut app, &Edit::Add(usize::MAX, 400), css);
        app.move_to((396.0, 60.0));
        app.ui().scroll_offset(app.id("scroller")).y
    });
    assert!(lazy == full && full > 1000.0, "{lazy} and {full}");
}
