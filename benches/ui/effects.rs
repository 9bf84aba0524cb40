//! What a blur costs as it widens, and what selectors cost as a list grows.

use cloisonne::prelude::*;

use crate::Suite;
use crate::app::{App, GPU, SIZE, Screen};

/// The page changes colour under a panel of 1200 by 700, until the GPU is done.
fn blur(suite: &mut Suite, name: &str, property: &'static str) {
    suite.compare(name, &[2, 16, 128], |deviation| {
        let card = panel()
            .css("margin: auto; width: 1200px; height: 700px; border-radius: 24px")
            .css(&format!("background: #fff4; {property}: blur({deviation}px)"));
        let (mut app, mut screen) =
            (App::new(|_| panel().id("page").child(card)), Screen::new(&GPU, SIZE));
        let page = app.0.ui().find("page").expect("it has this id");
        move |step| {
            let fill = Style::new().background([Color::BLACK, Color::WHITE][step % 2]);
            screen.show(&mut app, |app| app.0.ui_mut().merge_style(page, &fill))[1]
        }
    });
}

/// One row in the middle of a list gains or loses a class, until styles and layout are done.
fn selector(suite: &mut Suite, name: &str, css: &'static str) {
    suite.compare(name, &[1000, 100_000], |count| {
        let mut app = App::new(|ui| {
            ui.set_stylesheet(Stylesheet::parse(css).0);
            column().id("list").children((0..count).map(|_| panel().class("row").height(20)))
        });
        app.lay_out();
        let row = app.0.ui().children(app.0.ui().find("list").expect("it has this id"))[count / 2];
        move |step| {
            crate::time(|| {
                app.0.ui_mut().set_class(row, "on", step % 2 == 0);
                app.lay_out();
            })
        }
    });
}

pub fn run(suite: &mut Suite) {
    blur(suite, "blur/filter", "filter");
    blur(suite, "blur/backdrop", "backdrop-filter");
    selector(suite, "selector/siblings", ".on + .row:nth-child(even) { background: red }");
    selector(suite, "selector/has", "#list:has(> .on) { background: red }");
}
