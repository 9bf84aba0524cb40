//! After any edits, the patched display list is the one that a fresh start would give.

use kurbo::{Point, Vec2};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;
use crate::display::{DisplayList, Effect};

const STYLES: &[&str] = &[
    "",
    "background: red",
    "background: blue; border: 1.5px solid; border-radius: 9px",
    "width: 120px; height: 70px; flex-shrink: 0",
    "width: 45px; height: 31px",
    "width: 50%",
    "height: 400px; flex-shrink: 0",
    "flex-direction: column",
    "flex-wrap: wrap; gap: 3px",
    "flex-grow: 1",
    "flex: 1 1 0; min-width: 0",
    "padding: 7px 3%",
    "margin: 5px",
    "display: grid; grid-template-columns: 1fr auto",
    "display: none",
    "align-items: baseline",
    "align-items: center; justify-content: flex-end",
    "overflow: auto; max-height: 90px",
    "overflow: auto; width: 100px; height: 60px; border-radius: 12px",
    "overflow: hidden",
    "position: absolute; left: 30px; top: 20px",
    "position: absolute; right: -60px; bottom: 10%; min-width: 25px; min-height: 25px",
    "position: absolute; margin: 3px; padding: 2px",
    "position: absolute; align-self: end; left: 50%",
    "flex-direction: column; padding: 2px; overflow: auto",
    "left: 700px",
    "opacity: 0.5",
    "opacity: 0",
    "z-index: 2",
    "z-index: -1",
    "transform: rotate(25deg) scale(1.5)",
    "transform: translateX(-650px)",
    "outline: 2px solid; outline-offset: 9px",
    "box-shadow: 0 40px 30px black",
    "visibility: hidden",
    "color: green; font-size: 20px; gap: 0.5em",
    "backdrop-filter: blur(3px); direction: rtl",
    "filter: blur(4px) drop-shadow(30px 20px red)",
    "filter: sepia(1); backdrop-filter: invert(1)",
    "mask: linear-gradient(black, transparent), radial-gradient(red, #0000) exclude",
    "clip-path: circle(45%)",
    "mix-blend-mode: multiply; background: gold",
    "isolation: isolate",
    "background: linear-gradient(red, blue) gold; background-blend-mode: screen",
    "position: sticky; top: 3px; right: 2px",
    "position: fixed; top: 10%; right: 20px; min-width: 15px; min-height: 15px",
    "display: block; margin-block: 4px",
    "container-type: inline-size; flex-grow: 1",
    "min-width: 20cqw; padding: min(2vw, 3%)",
];

/// What a binding might give, mostly fills.
const MERGED: [&str; 18] = [
    "background: teal",
    "background: transparent",
    "background-color: gold",
    "background: linear-gradient(30deg, red, currentcolor 2em)",
    "background-image: radial-gradient(red, blue)",
    "background-size: 50%; background-clip: content-box",
    "background-clip: text",
    "background: inherit",
    "border-color: #f008",
    "border-left-color: currentcolor",
    "background-color: olive !important",
    "opacity: 0.8; background: navy",
    "color: maroon",
    "color: lime; background: gray",
    "color: inherit",
    "border-radius: 4px",
    "border-radius: 50%; border-color: aqua",
    "translate: 9px 4px",
];

#[derive(Clone, Debug)]
enum Edit {
    Add { parent: usize, at: usize, styles: [usize; 3], count: usize, words: u32 },
    Remove(usize),
    Move { node: usize, parent: usize, at: usize },
    Restyle(usize, [usize; 3]),
    Merge(usize, Vec<usize>),
    Reword(usize, u32),
    Scroll(usize, f64),
    Shift(usize, f64),
    Resize(u32, u32, f64),
}

fn edit() -> impl Strategy<Value = Edit> {
    let (node, styles) = (|| 0..1000usize, || [0..STYLES.len(), 0..STYLES.len(), 0..3usize]);
    let count = prop_oneof![8 => 1..3usize, 1 => Just(20)];
    prop_oneof![
        5 => (node(), 0..4usize, styles(), count, 0..9u32)
            .prop_map(|(parent, at, styles, count, words)| Edit::Add { parent, at, styles, count, words }),
        1 => node().prop_map(Edit::Remove),
        2 => (node(), node(), 0..4usize).prop_map(|(node, parent, at)| Edit::Move { node, parent, at }),
        4 => (node(), styles()).prop_map(|(node, styles)| Edit::Restyle(node, styles)),
        6 => (0..4usize, prop::collection::vec(0..MERGED.len(), 1..3))
            .prop_map(|(node, styles)| Edit::Merge(node, styles)),
        3 => (node(), 0..30u32).prop_map(|(node, words)| Edit::Reword(node, words)),
        2 => (node(), 0.0..200.0).prop_map(|(node, to)| Edit::Scroll(node, to)),
        1 => (node(), -300.0..300.0).prop_map(|(node, to)| Edit::Shift(node, to)),
        1 => (100..500u32, 100..400u32, prop_oneof![Just(1.0), Just(1.25)])
            .prop_map(|(width, height, scale)| Edit::Resize(width, height, scale)),
    ]
}

fn style_of(styles: [usize; 3]) -> Style {
    styled(&styles.map(|index| STYLES[index]).join(";"))
}

fn apply(app: &mut Rig, edit: Edit) {
    let all: Vec<_> = app.ui().tree.subtree(app.id("top")).collect();
    let pick = |index: usize| all[index % all.len()];
    match edit {
        Edit::Add { parent, at, styles, count, words } => app.edit(|ui| {
            for _ in 0..count {
                ui.insert(pick(parent / 50), at, View::new(Words(words)).styled(&style_of(styles)));
            }
        }),
        Edit::Remove(node) if pick(node) == all[0] => {}
        Edit::Remove(node) => app.edit(|ui| ui.remove(pick(node))),
        Edit::Move { node, parent, .. } if app.ui().tree.is_within(pick(parent), pick(node)) => {}
        Edit::Move { node, parent, at } => {
            app.edit(|ui| assert!(ui.reparent(pick(node), pick(parent), at)))
        }
        Edit::Restyle(node, styles) => app.edit(|ui| ui.set_style(pick(node), style_of(styles))),
        Edit::Merge(node, styles) => app.edit(|ui| {
            styles.iter().for_each(|&index| ui.merge_style(pick(node), &styled(MERGED[index])));
        }),
        Edit::Reword(node, count) => {
            app.edit(|ui| {
                ui.update(pick(node).typed(), |words: &mut Words, cx| words.set_count(cx, count))
            });
        }
        Edit::Scroll(node, to) => app.edit(|ui| {
            let scroller =
                all.iter().cycle().skip(node).take(all.len()).find(|&&id| ui.tree[id].clips());
            scroller.into_iter().for_each(|&id| ui.scroll_to(id, Vec2::new(to / 3.0, to)));
        }),
        Edit::Shift(node, to) => app.edit(|ui| ui.set_offset(pick(node), Vec2::new(0.0, to))),
        Edit::Resize(width, height, scale) => app.resize([width, height], scale),
    }
}

/// A view of what the tree now holds.
fn copy(ui: &Ui, id: WidgetId) -> View<Words> {
    let node = &ui.tree[id];
    let (scroll, shift) =
        (node.scroll_offset(), node.extra.as_ref().map_or(Vec2::ZERO, |extra| extra.shift));
    View::new(Words(ui.widget::<Words>(id.typed()).unwrap().0))
        .styled(&node.inline)
        .children(ui.tree.children(id).map(|child| copy(ui, child)))
        .on_mount(move |ui, this| {
            ui.scroll_to(this, scroll);
            ui.set_offset(this, shift);
        })
}

/// The draws that reach the target, less the ids of groups, which differ between trees.
fn picture(list: &DisplayList) -> Vec<String> {
    let [width, height] = list.size().map(|length| length as f32);
    let target = crate::display::Bounds::sized(width, height);
    // A rotated draw can miss the target although its bounds do not.
    let seen = list.draws().iter().filter(|draw| {
        let own_view = target.transform(draw.transform.inverse());
        draw.bounds.overlaps(target)
            && draw.items.iter().any(|item| item.bounds().overlaps(own_view))
    });
    seen.map(|draw| {
        let scopes = std::iter::successors(draw.scope.as_deref(), |scope| scope.parent.as_deref());
        let effects = scopes.map(|scope| match &scope.effect {
            Effect::Group { opacity, effects, .. } => format!("{opacity} {effects:?}"),
            clip => format!("{clip:?}"),
        });
        format!("{:?} {:?} {:?}", draw.transform, draw.items, effects.collect::<Vec<_>>())
    })
    .collect()
}

#[test]
fn the_patched_list_equals_a_fresh_one() {
    let config = Config {
        cases: std::env::var("PROPTEST_CASES").map_or(60, |n| n.parse().unwrap()),
        failure_persistence: None,
        ..Config::default()
    };
    let mut runner =
        TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    let outcome = runner.run(&prop::collection::vec(edit(), 1..40), |edits| {
        let mut app = Rig::new(|_| View::new(Words(0)).id("top"));
        app.resize([400, 300], 1.0);
        for (index, edit) in edits.iter().enumerate() {
            apply(&mut app, edit.clone());
            if index % 5 != 4 && index + 1 != edits.len() {
                continue;
            }
            let (list, view) = (app.display_list(), copy(app.ui(), app.id("top")).id("top"));
            let scale = app.ui().tree[app.ui().main_window()].scale;
            let fresh = Rig::sized(list.size(), scale, |_| view);
            prop_assert_eq!(picture(list), picture(fresh.display_list()));
            for step in 0..20 {
                let point = Point::new(f64::from(step * 37 % 300), f64::from(step * 53 % 200));
                let hit = |app: &Rig| {
                    let (ui, top) = (app.ui(), app.id("top"));
                    ui.tree.subtree(top).position(|id| {
                        Some(id)
                            == crate::ui::input::pointer::widget_at(ui, ui.main_window(), point)
                    })
                };
                prop_assert_eq!(hit(&app), hit(&fresh));
            }
        }
        Ok(())
    });
    outcome.unwrap();
}
