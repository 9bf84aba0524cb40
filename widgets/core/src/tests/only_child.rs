//! The short cut for a box with one child gives taffy's layout.

use proptest::prelude::*;
use proptest::sample::select;

use super::*;

const SIZES: &[&str] = &[
    "width: 130px; height: 50px",
    "width: 45px; height: 31px",
    "width: 170px; height: 7px",
    "width: 15px; height: 90px",
    "width: 50%",
    "width: 35px",
    "height: 25px",
    "flex-shrink: 1; max-width: 55px",
    "",
];
const TOPS: &[&str] = &[
    "align-items: baseline",
    "align-items: start; width: 50px",
    "flex-direction: column; width: 70px",
    "flex-direction: column; align-items: center",
    "flex-wrap: wrap; width: 90px",
    "display: grid; grid-template-columns: auto 1fr; width: 80px",
];
const DIRECTIONS: &[&str] = &["row", "row", "column", "column", "row-reverse", "column-reverse"];
const PLACES: &[&str] = &["normal", "stretch", "start", "end", "flex-start", "flex-end", "center"];
const SPREADS: &[&str] = &["space-between", "space-around", "space-evenly", "safe center"];
const ALIGNS: &[&str] = &["baseline", "self-start", "self-end", "safe end"];
const EXTRAS: &[&str] = &[
    "padding: 3px 5% 7px 2px",
    "border: solid; border-width: 1px 2px 3px 4px",
    "padding: 4px; box-sizing: content-box",
    "margin: 5px",
    "margin-left: auto",
    "left: 9px",
    "position: absolute",
    "width: 20px",
    "min-height: 60px",
    "max-width: 30px",
    "min-width: 70px; padding: 2px",
    "max-height: 12px",
    "aspect-ratio: 2",
    "flex-grow: 1",
    "flex-shrink: 0",
    "flex-basis: 10px",
    "flex-wrap: wrap; align-content: end",
    "align-content: center; gap: 9px",
    "align-self: end",
    "align-self: center",
    "overflow: auto",
    "overflow: clip",
    "direction: rtl",
    "display: grid",
];

/// The boxes of the parent and the child, what each covers, and a neighbour on their baseline.
fn outcome(top: &str, parent: &str, child: &str, words: u32, has_sibling: bool) -> Vec<f32> {
    let mut app = Rig::new(|_| {
        let leaf = View::new(Words(words)).id("child").styled(&styled(child));
        let hidden = has_sibling.then(|| panel().display(Display::None));
        boxed("top", top)
            .child(boxed("parent", parent).child(leaf).children(hidden))
            .child(boxed("neighbour", "width: 9px; height: 99px"))
    });
    app.edit(|_| {});
    let nodes = ["top", "parent", "child", "neighbour"].map(|id| &app.ui().tree[app.id(id)]);
    let figures =
        nodes.map(|node| [&node.placed.origin[..], &node.placed.size, &node.overflow].concat());
    figures.concat()
}

proptest! {
    #![proptest_config(seeded(1, 1500))]

    #[test]
    fn a_hidden_sibling_changes_nothing(
        (size, direction) in (select(SIZES), select(DIRECTIONS)),
        justify in select([PLACES, SPREADS].concat()),
        align in select([PLACES, ALIGNS].concat()),
        [outer, inner] in [prop::option::of(select(EXTRAS)), prop::option::of(select(EXTRAS))],
        top in select(TOPS),
        words in 0..8u32,
    ) {
        let (outer, inner) = (outer.unwrap_or(""), inner.unwrap_or(""));
        let parent = format!("{size}; flex-direction: {direction}; justify-content: {justify}; align-items: {align}; {outer}");
        let [short, general] = [false, true].map(|sibling| outcome(top, &parent, inner, words, sibling));
        let is_near = short.iter().zip(&general).all(|(a, b)| (a - b).abs() < 1e-3);
        prop_assert!(is_near, "{short:?} is not {general:?}");
    }
}
