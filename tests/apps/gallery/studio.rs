use std::time::Duration;

use cloisonne::harness::{Harness, Request};
use cloisonne::kurbo::{Point, Rect, Vec2};
use cloisonne::prelude::*;
use cloisonne::{Input, PointerButton};

use super::{open, press_button, set};

pub const PRESETS: [&str; 7] = ["Peacock", "Sunset", "Prism", "Capsule", "Neon", "Glass", "Plain"];

pub fn copied(app: &mut Harness, language: &str) -> String {
    app.request(app.find(Role::RadioButton, language), Request::Click);
    press_button(app, "Copy");
    app.wait(Duration::from_secs(2));
    app.edit(|ui| ui.clipboard_text()).unwrap()
}

pub fn paste(app: &mut Harness, css: &str) {
    app.edit(|ui| ui.set_clipboard_text(css));
    app.click(app.find(Role::MultilineTextInput, "Paste CSS"));
    app.press(Shortcut::command('a'));
    app.press(Shortcut::command('v'));
}

/// A plain panel with `css` pasted over it, in a window that shows all of each tab.
fn studio(css: &str) -> Harness {
    let (mut app, _) = open("Studio");
    app.resize([1280, 1500], 1.0);
    press_button(&mut app, "Plain");
    paste(&mut app, css);
    app.wait(Duration::from_secs(1));
    app
}

pub fn value(app: &mut Harness, property: &str) -> String {
    Style::parse(&copied(app, "Stylesheet")).0.css_value(property).unwrap_or_default()
}

fn tab(app: &mut Harness, name: &str) {
    app.click(app.find(Role::Tab, name));
}

fn number(app: &Harness, slider: &str) -> f64 {
    app.describe(app.find(Role::Slider, slider)).number.unwrap()
}

fn choose(app: &mut Harness, menu: &str, option: &str) {
    app.click(app.find(Role::ComboBox, menu));
    app.click(app.find(Role::ListBoxOption, option));
}

fn middle(app: &Harness, id: &str) -> Point {
    app.ui().bounds(app.ui().find(id).unwrap()).unwrap().center()
}

fn drag_by(app: &mut Harness, handle: &str, by: impl Into<Vec2>) {
    app.drag(middle(app, handle), middle(app, handle) + by.into());
}

#[test]
fn it_copies_what_was_designed_and_keeps_it() {
    let mut app = studio("");
    press_button(&mut app, "Sunset");
    set(&mut app, "Angle", 70.0);
    tab(&mut app, "Edge");
    app.click(app.find(Role::SpinButton, "All corners"));
    app.press(Shortcut::command('a'));
    app.type_text("9");
    app.press(Key::Enter);
    tab(&mut app, "Shadows");
    app.click(app.find(Role::CheckBox, "Inset"));
    app.click(app.find(Role::Link, "Text"));
    app.click(app.find(Role::Link, "Studio"));
    let expected = "width: 400px; height: 250px;
        background-image: linear-gradient(70deg, #ffcf5c, #ff7a59, #f04e98, #8b45e6);
        border-radius: 9px; box-shadow: inset 0 20px 50px -10px #f04e9899";
    let expected = Style::parse(expected).0;
    assert_eq!(copied(&mut app, "Stylesheet"), expected.to_css());
    assert_eq!(copied(&mut app, "Rust"), expected.to_rust());
}

#[test]
fn pasted_css_applies_and_its_errors_show() {
    let mut app = studio("");
    let width = |app: &Harness| app.ui().bounds(app.ui().find("piece").unwrap()).unwrap().width();
    let first = width(&app);
    for css in ["\nwidth: 90px;\n  colr: red", ".card {\r\nWIDTH: 90px;\r\n  colr: red;\r\n}\r\n"] {
        paste(&mut app, css);
        assert_eq!(width(&app), 90.0);
        assert!(app.labels(Role::Label).concat().contains("line 3, column 3: colr: unknown"));
    }
    paste(&mut app, "opacity: 0.5");
    assert_eq!(width(&app), first);
    assert!(!app.labels(Role::Label).concat().contains("colr"));
    assert_eq!(value(&mut app, "opacity"), "0.5");
}

#[test]
fn pasted_css_fills_the_controls_which_then_change_it() {
    let mut app = studio(
        "border-radius: 1rem !important; border: 5px dashed red; opacity: 80%; rotate: 3deg;
        background: linear-gradient(10deg in oklch, red, blue);
        box-shadow: rgb(0 0 0 / 50%) 1px 2px 0.5em; filter: sepia(40%) drop-shadow(0 1px red) blur(2px)",
    );
    assert_eq!(app.describe(app.find(Role::ComboBox, "Mix in")).value.as_deref(), Some("Oklch"));
    for (page, slider, pasted, to, property, result) in [
        (
            "Fill",
            "Angle",
            10.0,
            20.0,
            "background-image",
            "linear-gradient(20deg in oklch, #ff0000, #0000ff)",
        ),
        ("Edge", "All corners", 16.0, 30.0, "border-bottom-left-radius", "30px"),
        ("Edge", "Width", 5.0, 7.0, "border-left-width", "7px"),
        ("Effects", "Opacity", 0.8, 0.5, "opacity", "0.5"),
        ("Effects", "Sepia", 0.4, 0.0, "filter", "drop-shadow(0px 1px #ff0000) blur(2px)"),
        ("Shadows", "Blur", 8.0, 9.0, "box-shadow", "1px 2px 9px rgb(0 0 0 / 0.5)"),
    ] {
        tab(&mut app, page);
        assert_eq!(number(&app, slider), pasted, "{slider}");
        set(&mut app, slider, to);
        let expected = Style::parse(&format!("{property}: {result}")).0.css_value(property);
        assert_eq!(Some(value(&mut app, property)), expected);
    }
    assert_eq!(
        [value(&mut app, "border-top-style"), value(&mut app, "rotate")],
        ["dashed", "3deg"]
    );
}

#[test]
fn a_preset_or_a_radius_takes_the_place_of_what_was_pasted() {
    let mut app = studio("background: teal; capsule: 0.5 0.1");
    drag_by(&mut app, "radius-handle", (-10.0, 10.0));
    assert_eq!(
        [value(&mut app, "capsule"), value(&mut app, "border-top-left-radius")],
        ["", "20px"]
    );
    press_button(&mut app, "Sunset");
    assert!(value(&mut app, "background-image").starts_with("linear-gradient(135deg"));
    assert_eq!(value(&mut app, "background-color"), "");
}

#[test]
fn handles_on_the_panel_size_it_and_aim_its_gradient() {
    let mut app = studio("background: conic-gradient(red, blue)");
    let corner = middle(&app, "size-handle");
    drag_by(&mut app, "size-handle", (50.0, -25.0));
    assert_eq!([value(&mut app, "width"), value(&mut app, "height")], ["500px", "200px"]);
    assert_eq!(middle(&app, "size-handle"), corner + (50.0, -25.0));
    drag_by(&mut app, "center-handle", (-125.0, 50.0));
    app.drag(middle(&app, "angle-handle"), middle(&app, "center-handle") + (90.0, 0.0));
    assert!(
        value(&mut app, "background-image").starts_with("conic-gradient(from 90deg at 25% 75%,")
    );
}

#[test]
fn a_gradients_angle_and_centre_can_be_typed() {
    let mut app = studio("background: conic-gradient(red, blue)");
    for (name, number) in [("Angle", "33.5"), ("Centre across", "25"), ("Centre down", "110")] {
        app.click(app.find(Role::SpinButton, name));
        app.press(Shortcut::command('a'));
        app.type_text(number);
        app.press(Key::Enter);
    }
    let image = value(&mut app, "background-image");
    assert!(image.starts_with("conic-gradient(from 33.5deg at 25% 110%,"), "{image}");
}

#[test]
fn a_layer_keeps_its_size_and_blend_as_it_moves() {
    let mut app =
        studio("background: linear-gradient(red, blue) 0 0 / 9px 9px, radial-gradient(lime, gold)");
    choose(&mut app, "Blend", "Multiply");
    press_button(&mut app, "Lower layer 1");
    choose(&mut app, "Mix in", "Oklab");
    press_button(&mut app, "Add a layer");
    press_button(&mut app, "Remove layer 2");
    assert!(
        value(&mut app, "background-image")
            .ends_with("linear-gradient(in oklab, #ff0000, #0000ff)")
    );
    assert_eq!(value(&mut app, "background-size"), "auto auto, 9px 9px");
    assert_eq!(value(&mut app, "background-blend-mode"), "normal, multiply");
    ["Remove layer 2", "Remove layer 1"].into_iter().for_each(|name| press_button(&mut app, name));
    assert_eq!([value(&mut app, "background-image"), value(&mut app, "background-size")], [""; 2]);
}

#[test]
fn a_mask_is_chosen_edited_and_taken_off() {
    let mut app = studio("");
    tab(&mut app, "Effects");
    choose(&mut app, "Shape", "Fade");
    set(&mut app, "Angle", 90.0);
    assert!(value(&mut app, "mask-image").starts_with("linear-gradient(90deg, #000000 30%"));
    choose(&mut app, "Shape", "None");
    assert!(!copied(&mut app, "Stylesheet").contains("mask"));
}

#[test]
fn a_drag_is_undone_as_one_step_however_slow() {
    let mut app = studio("background: linear-gradient(90deg, red, blue)");
    let mut steps = vec![copied(&mut app, "Stylesheet")];
    for start in [
        app.ui().bounds(app.find(Role::Slider, "Stop 1 of 2")).unwrap().center(),
        middle(&app, "size-handle"),
    ] {
        app.move_to(start);
        app.input(Input::PointerDown(PointerButton::Primary));
        for across in [10.0, 20.0, 40.0] {
            app.move_to(start + (across, 0.0));
            app.wait(Duration::from_secs(1));
        }
        app.input(Input::PointerUp(PointerButton::Primary));
        // Straight after the drag, with the focus where that left it.
        app.press(Shortcut::command('z'));
        assert_eq!(steps.last(), Some(&copied(&mut app, "Stylesheet")));
        app.press(Shortcut::new(Modifiers::COMMAND | Modifiers::SHIFT, 'z'));
        steps.push(copied(&mut app, "Stylesheet"));
    }
    assert!(steps[0] != steps[1] && steps[1] != steps[2]);
    for step in steps.iter().rev() {
        assert_eq!(&copied(&mut app, "Stylesheet"), step);
        press_button(&mut app, "Undo");
    }
    assert_eq!(value(&mut app, "background-image"), "");
    tab(&mut app, "Edge");
    set(&mut app, "Width", 2.0);
    assert!(app.describe(app.find(Role::Button, "Redo")).disabled);
}

#[test]
fn web_css_has_nothing_that_only_this_toolkit_reads() {
    let mut app = studio("");
    for preset in PRESETS {
        press_button(&mut app, preset);
        let css = copied(&mut app, "Web CSS");
        assert!(
            !["border-paint", "quad-", "capsule", " image("].iter().any(|own| css.contains(own)),
            "{css}"
        );
        assert_eq!(Style::parse(&css).1, []);
    }
}

#[test]
fn a_dropped_file_becomes_the_backdrop_or_says_why_not() {
    let mut app = studio("");
    let at = app.ui().find("piece").unwrap();
    app.drop_files(at, ["no-such.png"]);
    assert!(app.labels(Role::Label).concat().contains("no-such.png"));
    app.drop_files(at, [concat!(env!("CARGO_MANIFEST_DIR"), "/docs/images/linear.png")]);
    assert!(!app.labels(Role::Label).concat().contains("no-such.png"));
    assert_eq!(app.describe(app.find(Role::Switch, "Picture")).checked, Some(true));
}

fn bounds(app: &Harness, id: &str) -> Rect {
    app.ui().bounds(app.ui().find(id).unwrap()).unwrap()
}

#[test]
fn css_from_design_tools_gives_a_whole_panel_on_the_easel() {
    let figma = "/* Card; copy {2} */\n\nposition: absolute;\nwidth: 320px;\nheight: 200px;\n\
        left: calc(50% - 320px/2);\ntop: 340px;\nbackground: var(--Brand, #123456);\n\
        /* Inside auto layout */\nflex: none;\norder: 0;\nalign-self: stretch;\nflex-grow: 1;";
    let xd = "top: 340px; left: 1200px; width: 20rem; height: 200px; \
        background: #123456 0% 0% no-repeat padding-box; opacity: 1;";
    let rules = "/* Card; a {board} */ .card { width: 320px; height: 200px; margin: 90px 900px 0 0; \
        transform: translate(-500%, -50%); background: #123456 } .title { width: 9px }";
    let page = "width: 100%; height: auto; max-width: 0; margin: 0 auto; display: none; background: #123456";
    let (given, kept) = ((320.0, 200.0), (400.0, 250.0));
    for (css, size) in [(figma, given), (xd, given), (rules, given), (page, kept)] {
        let mut app = studio(css);
        assert_eq!(bounds(&app, "piece").size(), size.into(), "{css}");
        assert!(middle(&app, "piece").distance(middle(&app, "backdrop")) < 1.0, "{css}");
        assert_eq!(value(&mut app, "background-color"), "#123456");
        let said = app.labels(Role::Label).concat();
        assert!(said.contains("Left out") && !said.contains(", column "), "{said}");
        assert_eq!(said.contains("Only the first rule"), css == rules);
    }
}

#[test]
fn pasted_colours_and_corners_come_out_plain() {
    let mut app =
        studio("background: linear-gradient(hsl(330 80% 60%), hsl(200 50% 41% / 0.3)), #222");
    assert_eq!(
        value(&mut app, "background-image"),
        "linear-gradient(#eb4799, rgb(52 122 157 / 0.3))"
    );
    assert_eq!(value(&mut app, "background-color"), "#222222");
    assert_eq!(app.try_find(Role::Button, "Edit layer 2"), None);
    press_button(&mut app, "Capsule");
    paste(&mut app, "border-radius: 12px; border-color: red");
    let values =
        ["capsule", "border-paint", "border-top-left-radius"].map(|name| value(&mut app, name));
    assert_eq!(values, ["", "", "12px"]);
}

#[test]
fn every_error_has_room() {
    let mut app = studio("");
    app.resize([1280, 640], 1.0);
    paste(&mut app, "colr: red;\nwidht: 3px;\nopacity: thick;\nbackgrund: blue");
    let page = app.ui().find("page").unwrap();
    app.edit(|ui| ui.scroll_to(page, (0.0, 1e6)));
    let last = app.labels(Role::Label).into_iter().find(|text| text.starts_with("line 4")).unwrap();
    assert!(app.ui().bounds(app.find(Role::Label, &last)).unwrap().y1 <= 640.0);
}

#[test]
fn the_angles_knob_never_covers_the_kinds() {
    for at in ["50% 50%", "15% 0%", "15% 30%"] {
        let mut app = studio(&format!("background: conic-gradient(at {at}, red, blue)"));
        let linear = app.ui().bounds(app.find(Role::RadioButton, "Linear")).unwrap();
        let knob = app.ui().bounds(app.find(Role::Slider, "Angle")).unwrap().center();
        app.click_at((
            knob.x.clamp(linear.x0 + 4.0, linear.x1 - 4.0),
            knob.y.clamp(linear.y0 + 4.0, linear.y1 - 4.0),
        ));
        assert!(value(&mut app, "background-image").starts_with("linear-gradient"), "{at}");
    }
}

#[test]
fn a_new_border_has_a_colour_of_its_own() {
    let mut app = studio("");
    tab(&mut app, "Edge");
    set(&mut app, "Width", 20.0);
    assert_eq!(value(&mut app, "border-left-color"), "#ffcf5c");
}

#[test]
fn a_large_panel_is_scaled_to_fit_and_stays_in_view_on_a_phone() {
    let mut app = studio("width: 800px; height: 400px; background: conic-gradient(red, blue)");
    for size in [[1280, 800], [390, 760]] {
        app.resize(size, 1.0);
        let (piece, backdrop) = (bounds(&app, "piece"), bounds(&app, "backdrop"));
        assert!(
            backdrop.contains_rect(piece) && (piece.width() / piece.height() - 2.0).abs() < 0.01
        );
        assert!((bounds(&app, "size-handle").width() - 14.0).abs() < 0.1);
        assert!(piece.width() > 280.0, "{piece:?}");
    }
    let page = app.ui().find("page").unwrap();
    app.edit(|ui| ui.scroll_to(page, (0.0, 300.0)));
    let piece = bounds(&app, "piece");
    assert!(piece.y0 > 52.0, "{piece:?}");
    app.drag(
        middle(&app, "center-handle"),
        piece.origin() + (piece.width() / 4.0, piece.height() / 2.0),
    );
    app.resize([1280, 800], 1.0);
    let image = value(&mut app, "background-image");
    assert!(image.contains("at 25% 50%"), "{image}");
}
