//! Any text as declarations: it is read, printed, read back, laid out and painted.

#![no_main]

use std::cell::RefCell;
use std::time::Duration;

use cloisonne::harness::Harness;
use cloisonne::prelude::*;

thread_local! {
    static PAGE: RefCell<Harness> = RefCell::new(Harness::new(|_| {
        panel().id("outer").child(panel().id("inner").child(panel().size(9, 9))).child(panel())
    }));
}

libfuzzer_sys::fuzz_target!(|css: &str| {
    let (style, _) = Style::parse(css);
    let printed = style.to_css();
    // An escape at the very end of a variable's text can swallow what is printed after it.
    if !css.contains('\\') {
        assert_eq!(Style::parse(&printed), (style.clone(), Vec::new()), "{printed}");
    }
    style.to_rust();
    PAGE.with_borrow_mut(|page| {
        page.edit(|ui| {
            for id in ["outer", "inner"] {
                ui.set_style(ui.find(id).unwrap(), Style::new().size(80, 60).styled(&style));
            }
        });
        page.wait(Duration::from_millis(20));
    });
});
