//! Any text as a stylesheet: it is read, and a small tree is styled by it in two states.

#![no_main]

use std::cell::RefCell;
use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

const CLASSES: [&str; 15] = [
    "card", "a", "box", "flex", "grid", "fills", "frame", "depth", "text", "effects", "shapes",
    "sides", "page", "lettering", "note",
];

thread_local! {
    static PAGE: RefCell<Harness> = RefCell::new(Harness::new(|_| {
        let inner = || panel().class("b").attr("data-state", "open").size(40, 30);
        let child = |class| panel().class(class).child(inner()).child(label("Two words"));
        panel().id("page").children(CLASSES.map(child))
    }));
}

libfuzzer_sys::fuzz_target!(|css: &str| {
    let (sheet, errors) = Stylesheet::parse(css);
    assert!(errors.iter().all(|error| error.line() > 0 && !error.cause().is_empty()));
    PAGE.with_borrow_mut(|page| {
        page.edit(|ui| ui.set_stylesheet(sheet));
        page.move_to((5.0, 5.0));
        page.wait(Duration::from_millis(20));
        page.move_to((-5.0, -5.0));
    });
});
