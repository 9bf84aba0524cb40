//! One input should cost the same in a large app as in a small one. Each is timed through the
//! renderer, until the work is submitted or, for the list, until the GPU is done.

use std::time::Duration;

use cloisonne::Input;
use cloisonne::prelude::*;

use crate::Suite;
use crate::app::{App, GPU, SIZE, Screen, cards};

const WIDGETS: [usize; 2] = [1000, 100_000];

const SUBMITTED: usize = 0;
const DONE: usize = 1;

fn steps(
    mut app: App,
    until: usize,
    mut change: impl FnMut(&mut App, usize),
) -> impl FnMut(usize) -> Duration {
    let mut screen = Screen::new(&GPU, SIZE);
    screen.show(&mut app, |app| app.input(Input::PointerMoved((950.0, 500.0).into())));
    move |step| screen.show(&mut app, |app| change(app, step))[until]
}

/// Goes down for `steps` and back up for as many.
fn wheel(steps: usize) -> impl FnMut(&mut App, usize) {
    move |app, step| app.input(Input::Wheel((0.0, [40.0, -40.0][step / steps % 2]).into()))
}

/// Eight letters, and eight deletions, so that the text keeps its length.
fn type_and_delete(app: &mut App, step: usize) {
    let (key, text) = match step / 8 % 2 {
        0 => (Key::Char('a'), Some("a".to_owned())),
        _ => (Key::Backspace, None),
    };
    app.input(Input::KeyDown(key, text));
    app.input(Input::KeyUp(key));
}

/// Paragraphs of ordinary words, each different.
pub fn prose(bytes: usize) -> String {
    let paragraph = |number| {
        format!("{number}. {}\n", "Enamel is poured between thin borders of metal. ".repeat(5))
    };
    let mut text = String::new();
    while text.len() < bytes {
        text += &paragraph(text.len());
    }
    text
}

pub fn run(suite: &mut Suite) {
    suite.compare("scaling/label", &WIDGETS, |widgets| {
        let (app, number) = cards(widgets);
        steps(app, SUBMITTED, move |app, step| number.set(app.0.ui_mut(), 100 + step % 900))
    });
    suite.compare("scaling/hover", &WIDGETS, |widgets| {
        steps(cards(widgets).0, SUBMITTED, |app, step| {
            app.input(Input::PointerMoved((50.0 + 98.0 * (step % 16) as f64, 30.0).into()));
        })
    });
    suite.compare("scaling/scroll", &WIDGETS, |widgets| {
        steps(cards(widgets).0, SUBMITTED, wheel(12))
    });
    suite.compare("scaling/list", &[1000, 1_000_000], |rows| {
        let row = |_: &mut Ui, number: usize| {
            let words = label(format!("Row {number:07} of a list whose rows differ in height"));
            panel().padding(4.0 + (number % 3) as f32).child(words)
        };
        let mut app = App::new(|_| virtual_list(move |_| 0..rows, row).id("list")).painted();
        let ui = app.0.ui_mut();
        let list = ui.find("list").expect("the list").typed::<VirtualList>();
        ui.update(list, |list, cx| list.scroll_to_row(cx, rows / 2));
        steps(app, DONE, wheel(200))
    });
    suite.compare("scaling/keystroke", &[10_000, 1_000_000], |bytes| {
        let text = prose(bytes);
        let mut app = App::new(|_| text_area().initial_text(&text).id("text").autofocus());
        app.resize([800, 600], 1.0);
        app.frame();
        let ui = app.0.ui_mut();
        let field = ui.find("text").expect("the field").typed::<TextInput>();
        ui.update(field, |field, cx| field.select(cx, bytes / 2..bytes / 2));
        steps(app, SUBMITTED, type_and_delete)
    });
    suite.compare("scaling/highlighted", &[1000, 100_000], |lines| {
        let line = |number| format!("let value_{number:06} = compute(first, second); // a note\n");
        let (text, width) = (String::from_iter((0..lines).map(line)), line(0).len());
        let mut app = App::new(|_| {
            let area = text_area().initial_text(&text).id("text").autofocus();
            line_numbers(area.on(|_, _: &SelectionChanged| {}))
        });
        app.resize([800, 600], 1.0);
        app.frame();
        let ui = app.0.ui_mut();
        let field = ui.find("text").expect("the field").typed::<TextInput>();
        let [word, note] = ["--accent-text", "--text-muted"]
            .map(|name| Highlight::new().color(ColorValue::var(name)));
        let marks = (0..lines).map(|number| number * width).flat_map(|start| {
            [
                (start..start + 3, word.clone()),
                (start + width - 10..start + width - 1, note.clone()),
            ]
        });
        ui.update(field, |field, cx| {
            field.set_highlights(cx, HighlightLayer(0), 0..0, marks);
            field.select(cx, text.len() / 2 + 6..text.len() / 2 + 6);
        });
        steps(app, SUBMITTED, type_and_delete)
    });
    suite.compare("scaling/tree", &[1000, 1_000_000], |count| {
        let app = App::new(|ui| {
            // Branches of a hundred leaves, all open.
            let nodes = TreeNodes::new(ui, move |_, branch: Option<&usize>| match branch {
                None => Vec::from_iter((0..count).step_by(100)),
                Some(branch) => Vec::from_iter(branch + 1..branch + 100),
            });
            (0..count).step_by(100).for_each(|branch| nodes.set_open(ui, branch, true));
            nodes.select(ui, [count / 2]);
            tree_view(nodes, |_, node| format!("Node {node:07}"), |_, node| node % 100 == 0)
        });
        steps(app.painted(), DONE, wheel(200))
    });
}
