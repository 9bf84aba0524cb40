//! A change costs what it changed.

use std::time::Duration;

use peniko::Color;

use super::*;
use crate::UiError;
use crate::display::{self, Changes, Geometry, Item};
use crate::style::motion::{Animation, Keyframes};

/// Fixed-size cards in a scrolling wrap, the sixth of which shows the signal.
fn cards(count: usize) -> (Rig, Signal<u32>) {
    let mut words = None;
    let card = styled("width: 70px; height: 30px; flex-shrink: 0; border: 1px solid")
        .hover(styled("background: red"));
    let app = Rig::new(|ui| {
        let signal = *words.insert(ui.signal(1));
        boxed("cards", "flex-wrap: wrap; align-content: start; overflow: auto").children(
            (0..count).map(|index| {
                let words = View::new(Words(1));
                let words = if index == 5 {
                    words.bind(Words::set_count, move |ui| signal.get(ui))
                } else {
                    words
                };
                panel().styled(&card).child(words)
            }),
        )
    });
    (app, words.unwrap())
}

fn counts(app: &Rig) -> [usize; 4] {
    let stats = app.stats();
    [stats.styled, stats.laid_out, stats.painted, stats.placed]
}

#[test]
fn one_change_of_content_stops_at_its_card() {
    for count in [100, 5000] {
        let (mut app, words) = cards(count);
        let revision = app.display_list().revision();
        app.edit(|ui| words.set(ui, 2));
        assert_eq!(counts(&app), [0, 2, 1, 1]);
        assert_eq!(app.stats().bindings_run, 1);
        let Changes::Patched { draws, damage } = app.display_list().changes_since(revision) else {
            panic!()
        };
        assert_eq!(draws.len(), 1);
        assert!(damage.iter().all(|rect| rect.x0 >= 350.0 && rect.x1 <= 420.0 && rect.y1 <= 30.0));
    }
}

#[test]
fn a_hover_restyles_and_repaints_two_cards() {
    let (mut app, _) = cards(5000);
    app.move_to((30.0, 15.0));
    app.move_to((100.0, 15.0));
    assert_eq!(counts(&app), [2, 0, 2, 0]);
}

#[test]
fn a_bound_fill_takes_the_transition_that_a_class_brings_with_it() {
    let mut chosen = None;
    let mut app = Rig::new(|ui| {
        ui.set_stylesheet(
            crate::style::Stylesheet::parse(".on { transition: background 1s linear }").0,
        );
        let level = *chosen.insert(ui.signal(0u8));
        let fill = move |ui: &Ui| Style::new().background(Color::from_rgb8(level.get(ui), 0, 0));
        boxed("cell", "width: 9px; height: 9px")
            .bind_style(fill)
            .class_if("on", move |ui| level.get(ui) > 99)
    });
    let red = |app: &Rig| app.ui().tree[app.id("cell")].style.look.background.to_rgba8().r;
    for level in [10, 20, 220] {
        app.edit(|ui| chosen.unwrap().set(ui, level));
        assert_eq!(red(&app), level.min(20));
    }
    app.wait(Duration::from_millis(500));
    assert_eq!(red(&app), 120);
}

#[test]
fn a_new_fill_needs_no_cascade_layout_or_placing() {
    let (mut app, _) = cards(5000);
    let all = app.ui().children(app.id("cards"));
    let fills = ["teal", "linear-gradient(red, blue)", "gold", "radial-gradient(red, blue)"];
    for (round, fill) in fills.into_iter().enumerate() {
        let revision = app.display_list().revision();
        app.edit(|ui| {
            for (index, &id) in all.iter().enumerate() {
                ui.merge_style(
                    id,
                    &styled(&format!("border-color: #{index:06x}; background: {fill}")),
                );
            }
        });
        let Changes::Patched { draws, .. } = app.display_list().changes_since(revision) else {
            panic!()
        };
        assert!((200..260).contains(&draws.len()), "{} cards are in view", draws.len());
        assert_eq!(counts(&app), [0, 0, draws.len(), 0], "round {round}");
    }
}

/// Nine panels whose gradient goes from 10° to 370° every two seconds.
fn turning(kind: &str, timing: &str) -> Rig {
    let at = |degrees| styled(&format!("background: {kind}{degrees}deg, red, blue)"));
    let turn = Keyframes::new().at(0.0, at(10)).at(1.0, at(370));
    let turn = Animation::new(turn, Duration::from_secs(2)).forever();
    let card = || panel().size(40, 20).background(Color::BLACK).animation(turn.clone()).css(timing);
    Rig::new(|_| row().children((0..9).map(|_| card())))
}

#[test]
fn a_gradient_in_motion_needs_no_cascade_layout_or_placing() {
    for (easing, painted) in [("ease", 9), ("linear", 0)] {
        let mut app = turning("linear-gradient(", &format!("animation-timing-function: {easing}"));
        for _ in 0..3 {
            app.wait(Duration::from_millis(16));
            assert_eq!(counts(&app), [0, 0, painted, 0], "{easing}");
            assert!(app.needs_frame());
        }
    }
}

#[test]
fn the_list_turns_a_gradient_as_sampling_would() {
    let numbers = |app: &Rig| {
        let mut items = app.display_list().draws().iter().flat_map(|draw| &*draw.items);
        let Some(Item::Panel(panel)) = items.next_back() else { panic!() };
        let display::Paint::Gradient(gradient) = &panel.layers.as_ref().unwrap()[0].paint else {
            panic!()
        };
        match gradient.geometry {
            Geometry::Linear { start, end } => [start, end].concat(),
            Geometry::Conic { from, .. } => vec![100.0 * from],
            Geometry::Radial { .. } => panic!(),
        }
    };
    for kind in ["linear-gradient(", "conic-gradient(from "] {
        for more in ["", "animation-direction: reverse", "animation-delay: 0.5s; border: 3px solid"]
        {
            // One that ends is always sampled.
            let [mut turned, mut sampled] = ["infinite", "99"].map(|count| {
                let timing = format!(
                    "animation-timing-function: linear; animation-iteration-count: {count}"
                );
                turning(kind, &format!("{timing}; {more}"))
            });
            for (step, millis) in [700, 16, 950, 1234, 400, 60_001].into_iter().enumerate() {
                for app in [&mut turned, &mut sampled] {
                    app.wait(Duration::from_millis(millis));
                    let last =
                        app.ui().tree.subtree(app.ui().root(app.ui().main_window()).unwrap());
                    let cards: Vec<_> =
                        last.filter(|&id| app.ui().children(id).is_empty()).collect();
                    let change = [
                        "",
                        "height: 33px",
                        "animation-play-state: paused",
                        "animation-play-state: running",
                        "",
                        "",
                    ];
                    app.edit(|ui| {
                        cards.iter().for_each(|&id| ui.merge_style(id, &styled(change[step])))
                    });
                }
                let (found, expected) = (numbers(&turned), numbers(&sampled));
                let is_near = found.iter().zip(&expected).all(|(a, b)| (a - b).abs() < 0.01);
                assert!(is_near, "{kind} {more}, step {step}: {found:?}, not {expected:?}");
            }
        }
    }
}

#[test]
fn a_scroll_costs_only_what_is_in_view() {
    let [small, large] = [1000, 5000].map(|count| {
        let (mut app, _) = cards(count);
        app.move_to((780.0, 300.0));
        app.wheel((0.0, 45.0));
        counts(&app)
    });
    assert_eq!(small, large);
    assert_eq!(small[..2], [0, 0]);
    assert!(small[2] < 50, "{small:?}");
}

#[test]
fn a_reflow_moves_cards_without_laying_them_out_or_painting_them() {
    let (mut app, _) = cards(100);
    app.resize([700, 600], 1.0);
    assert_eq!(counts(&app)[..3], [0, 2, 2]);
}

#[test]
fn an_idle_app_needs_no_frame() {
    let (mut app, words) = cards(10);
    let frames = app.frames();
    app.edit(|ui| words.set(ui, 1));
    app.move_to((400.0, 500.0));
    app.wait(std::time::Duration::from_secs(60));
    assert_eq!(app.frames(), frames);
}

#[test]
fn a_change_of_scale_gives_the_draws_of_a_fresh_start() {
    for [first, last] in [[1.5, 1.0], [1.0, 1.5]] {
        let (mut changed, mut fresh) = (cards(30).0, cards(30).0);
        changed.resize([900, 600], first);
        changed.resize([900, 600], last);
        fresh.resize([900, 600], last);
        assert_eq!(changed.display_list().draws(), fresh.display_list().draws());
    }
}

#[test]
fn nesting_works_to_the_limit_and_is_refused_past_it() {
    for (depth, errors) in
        [(256, vec![]), (257, vec![UiError::TooDeep]), (100_000, vec![UiError::TooDeep])]
    {
        let nest = (1..depth)
            .fold(boxed("leaf", "width: 5px; background: red"), |inner, _| panel().child(inner));
        let mut app = Rig::new(|_| nest);
        app.move_to((2.0, 2.0));
        assert_eq!(app.ui().find("leaf").is_some(), errors.is_empty());
        assert_eq!(crate::driver::take_errors(&mut app.ui), errors);
    }
}

#[test]
fn wild_numbers_leave_their_neighbours_alone() {
    for wild in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -5.0, 1e38] {
        let odd = panel()
            .position(Position::Absolute)
            .size(wild, wild)
            .padding(wild)
            .margin(wild)
            .radius(wild);
        let odd = odd.border(wild, Color::BLACK).gap(wild).opacity(wild).child(panel().grow(wild));
        let mut app =
            Rig::new(|_| row().child(odd).child(boxed("plain", "width: 10px; background: red")));
        app.move_to((f64::from(wild), 5.0));
        app.wheel((f64::from(wild), f64::from(wild)));
        assert_eq!(app.ui().bounds(app.id("plain")), Some(kurbo::Rect::new(0.0, 0.0, 10.0, 600.0)));
        assert_eq!(app.display_list().draws().last().unwrap().bounds.width(), 10.0);
    }
}

#[test]
fn a_class_reaches_past_a_child_that_was_just_removed() {
    let mut app = Rig::new(|ui| {
        ui.set_stylesheet(Stylesheet::parse(".wide #kept { width: 70px }").0);
        boxed("top", "").child(boxed("gone", "")).child(boxed("kept", ""))
    });
    let [top, gone, kept] = ["top", "gone", "kept"].map(|name| app.id(name));
    app.edit(|ui| {
        ui.remove(gone);
        ui.set_class(top, "wide", true);
    });
    assert_eq!(app.ui().bounds(kept).unwrap().width(), 70.0);
}

#[test]
fn cards_that_look_alike_share_their_paint() {
    let (app, _) = cards(100);
    let draws = app.display_list().draws().iter();
    let boxes: Vec<_> = draws.filter(|draw| draw.bounds.width() == 70.0).collect();
    assert_eq!(boxes.len(), 100);
    assert!(boxes.iter().all(|draw| std::rc::Rc::ptr_eq(&draw.items, &boxes[0].items)));
}

#[test]
fn a_change_of_every_card_is_patched_and_all_within_the_damage() {
    let (mut app, _) = cards(200);
    let revision = app.display_list().revision();
    let all = app.id("cards");
    app.edit(|ui| ui.merge_style(all, &styled("color: blue")));
    assert_eq!(app.stats().laid_out, 0);
    let list = app.display_list();
    let Changes::Patched { draws, damage } = list.changes_since(revision) else { panic!() };
    assert!(draws.len() >= 200 && damage.len() <= 8);
    for bounds in draws.iter().map(|&index| list.draws()[index as usize].bounds) {
        assert!(damage.iter().any(|rect| rect.union(bounds) == *rect), "{bounds:?}");
    }
}

fn tiles(count: usize) -> View<Panel> {
    let tile = || boxed("tile", "width: 6px; height: 6px; background: teal");
    boxed("tiles", "flex-wrap: wrap; align-content: start").children((0..count).map(|_| tile()))
}

#[test]
fn a_child_or_popup_that_comes_or_goes_is_spliced_in_alone() {
    let mut app = Rig::new(|_| tiles(5000));
    let (card, dot) =
        (app.ui().children(app.id("tiles"))[2500], || boxed("dot", "width: 3px; background: red"));
    // More times than the list remembers.
    for round in 0..70 {
        let revision = app.display_list().revision();
        let id = app.edit(|ui| match round % 2 {
            0 => ui.insert(card, 0, dot()),
            _ => ui.open_popup(card, crate::Popup::beside(card, Side::Top), dot().height(3)),
        });
        assert!(app.stats().placed <= 3, "{:?}", app.stats());
        let Changes::Rebuilt { damage } = app.display_list().changes_since(revision) else {
            panic!()
        };
        assert!(damage.iter().all(|rect| rect.width() <= 6.0 && rect.height() <= 6.0));
        assert_eq!(app.display_list().splices().1.len(), 1);
        app.edit(|ui| ui.remove(id));
        assert!(app.stats().placed <= 2, "{:?}", app.stats());
    }
    assert_eq!(app.display_list().draws(), Rig::new(|_| tiles(5000)).display_list().draws());
}

#[test]
fn an_absolute_child_moves_alone_and_its_parents_scroll_range_follows() {
    let node = |index: usize| {
        boxed("node", "position: absolute; width: 6px; height: 6px").top(index as f32)
    };
    let mut app = Rig::new(|_| boxed("board", "overflow: auto").children((0..2000).map(node)));
    let (board, dragged) = (app.id("board"), app.id("node"));
    for (left, range) in [(900, 106.0), (1000, 206.0), (850, 56.0), (5, 0.0)] {
        crate::passes::layout::ASKED.set(0);
        app.edit(|ui| ui.merge_style(dragged, &Style::new().left(left)));
        assert_eq!(app.ui().bounds(dragged).unwrap().x0, f64::from(left));
        assert_eq!(app.ui().scroll_range(board).size(), (range, 1405.0).into());
        assert!(crate::passes::layout::ASKED.get() < 5);
    }
}

#[test]
fn a_row_that_is_not_the_widest_changes_width_alone_in_a_list_sized_by_its_content() {
    let line = |words| row().child(View::new(Words(words)).id(words.to_string()));
    let rows = column().shrink(0.0).children((0..2000).map(|_| line(9))).child(line(1));
    let list = boxed("list", "overflow: auto; flex-direction: column").child(rows);
    let mut app = Rig::new(|_| row().child(View::new(Words(2))).child(list));
    let words = app.id("1").typed::<Words>();
    for (count, width, is_alone) in
        [(3, 180.0, true), (8, 180.0, true), (12, 240.0, false), (2, 180.0, false)]
    {
        crate::passes::layout::ASKED.set(0);
        app.edit(|ui| ui.update(words, |words, cx| words.set_count(cx, count)));
        assert_eq!(app.ui().bounds(app.id("list")).unwrap().width(), width);
        assert_eq!(crate::passes::layout::ASKED.get() < 50, is_alone);
    }
}

#[test]
fn no_nesting_takes_exponential_time() {
    for css in [
        "display: grid; grid-template-columns: auto 1fr; align-items: baseline",
        "display: grid; grid-template-columns: auto auto; padding: 1%",
        "display: grid; grid-template-columns: 10% minmax(0, 1fr); width: 95%",
        "align-items: baseline; flex-wrap: wrap; padding: 1px",
        "align-items: baseline; width: 90%; padding: 0 1%",
        "flex-direction: column; align-items: start; max-width: 95%; margin: 1%",
    ] {
        let [half, whole] = [8, 16].map(|depth| {
            let level =
                |inner: AnyView, _| boxed("", css).child(View::new(Words(3))).child(inner).any();
            crate::passes::layout::ASKED.set(0);
            Rig::new(|_| (0..depth).fold(View::new(Words(5)).any(), level));
            crate::passes::layout::ASKED.get()
        });
        assert!(whole <= 5 * half, "{css}: {half} questions, and then {whole}");
    }
}

#[test]
fn a_card_wider_than_its_line_still_shrinks_to_its_content() {
    let card =
        |name, words| boxed(name, "width: 300px; padding: 5px").child(View::new(Words(words)));
    let mut app = Rig::new(|_| {
        boxed("cards", "flex-wrap: wrap; padding: 10px")
            .child(card("first", 1))
            .child(card("second", 2))
    });
    for (window, width) in [(700, 300.0), (330, 300.0), (319, 299.0), (200, 180.0), (700, 300.0)] {
        app.resize([window, 300], 1.0);
        let widths = ["first", "second"].map(|name| app.ui().tree[app.id(name)].placed.size[0]);
        assert_eq!(widths, [width; 2], "in {window}");
    }
}
