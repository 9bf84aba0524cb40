//! A job ten times the usual size should take at most about ten times the time and memory. Each
//! builds an app and paints its first frame, with no renderer.

use cloisonne::prelude::*;

use crate::app::App;
use crate::scaling::prose;
use crate::{Suite, time, weigh};

/// Flex rows, flex columns and grids in turn, each with a label beside the next level.
fn nest(depth: usize) -> App {
    let level = |inner, level: usize| {
        [row, column, grid][level % 3]().padding(1.0).child(label("Level")).child(inner)
    };
    App::new(|_| (0..depth).fold(panel(), level))
}

fn siblings(count: usize) -> App {
    let rows = (0..count).map(|number| label(format!("Line {number}")).shrink(0.0));
    App::new(|_| column().overflow(Overflow::Auto).children(rows))
}

fn long_label(bytes: usize) -> App {
    App::new(|_| scroll_view(label(prose(bytes))))
}

/// Two widgets for each rule, so that the sheet and the app grow together.
fn rules(count: usize) -> App {
    let rule = |n| format!(".group-{n} > .item-{n}, #only-{n}:hover {{ padding: {}px }}", n % 7);
    let (sheet, errors) = Stylesheet::parse(&(0..count).map(rule).collect::<String>());
    assert!(errors.is_empty(), "{errors:?}");
    App::new(|ui| {
        ui.set_stylesheet(sheet);
        let group =
            |n| panel().class(format!("group-{n}")).child(panel().class(format!("item-{n}")));
        row().wrap().children((0..count).map(group))
    })
}

pub fn run(suite: &mut Suite) {
    let mut job = |name: &str, usual: usize, build: fn(usize) -> App| {
        let sizes = [usual, 10 * usual];
        suite.compare(&format!("growth/{name}"), &sizes, |size| {
            move |_| time(|| drop(build(size).painted()))
        });
        suite.count(&format!("growth/{name} heap"), || {
            let [small, large] = sizes.map(|size| weigh(|| build(size).painted()) as f64 / 1e6);
            format!("{small:.2} MB, {large:.2} MB ({:.2}x)", large / small)
        });
    };
    job("depth", 24, nest);
    job("siblings", 5000, siblings);
    job("text", 50_000, long_label);
    job("rules", 500, rules);
}
