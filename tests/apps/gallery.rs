#[path = "../../examples/gallery/app/mod.rs"]
mod app;
#[path = "../../examples/gallery/flags.rs"]
mod flags;
mod monkey;

use std::time::Duration;

use app::{Gallery, Meter, Page, pages};
use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};
use flags::Flags;

use super::{assert_shows, press_button, start};

fn page(name: &str) -> Page {
    pages().find(|page| page.name == name).unwrap()
}

fn open(name: &str) -> (Harness, Gallery) {
    let mut gallery = None;
    let mut app = start(|ui| gallery.insert(Gallery::new(ui, page(name))).view(ui));
    app.resize([1280, 800], 1.0);
    (app, gallery.unwrap())
}

fn copied(app: &mut Harness, language: &str) -> String {
    press_button(app, &format!("Copy {language}"));
    app.wait(Duration::from_secs(2));
    app.edit(|ui| ui.clipboard_text()).unwrap()
}

fn set(app: &mut Harness, slider: &str, to: f64) {
    app.request(app.find(Role::Slider, slider), Request::SetNumber(to));
}

fn paste(app: &mut Harness, css: &str) {
    app.edit(|ui| ui.set_clipboard_text(css));
    app.click(app.find(Role::MultilineTextInput, "Paste CSS"));
    app.press(Shortcut::command('a'));
    app.press(Shortcut::command('v'));
}

#[test]
fn every_page_opens_with_no_error_and_names_its_controls() {
    let (mut app, gallery) = open("Theme");
    for page in pages() {
        let link = app.find(Role::Link, page.name);
        app.edit(|ui| ui.reveal(link));
        app.click(link);
        assert_eq!(gallery.page.get(app.ui()), page);
        for role in monkey::CONTROLS {
            assert!(!app.labels(role).contains(&String::new()), "a {role:?} on {}", page.name);
        }
    }
}

#[test]
fn a_sample_shows_the_body_of_its_function() {
    let (app, _) = open("Shapes");
    let code = app.labels(Role::Label).into_iter().find(|text| text.contains(".radius(999)"));
    let indented = Vec::from_iter(code.unwrap().lines().map(|line| format!("    {line}")));
    let source = include_str!("../../examples/gallery/app/pages/shapes.rs").replace('\r', "");
    assert!(source.contains(&format!("{{\n{}\n}}\n", indented.join("\n"))));
}

#[test]
fn each_slider_of_the_shading_pages_changes_the_sample() {
    // The reading beside a slider changes too, so only what is drawn above them all counts.
    let sample = |app: &Harness| {
        let top = app.ui().bounds(app.find_all(Role::Slider)[0]).unwrap().y0 as f32;
        let draws = app.display_list().draws().iter().filter(|draw| draw.bounds.y1 < top - 16.0);
        format!("{:?}", Vec::from_iter(draws.map(|draw| &draw.items)))
    };
    for (name, count) in [("Linear", 6), ("Radial", 9), ("Angle", 7), ("Capsule", 2)] {
        let (mut app, _) = open(name);
        assert_eq!(app.find_all(Role::Slider).len(), count);
        for slider in app.labels(Role::Slider) {
            let before = sample(&app);
            set(&mut app, &slider, 0.57);
            assert_ne!(sample(&app), before, "{slider} on {name}");
        }
        let before = sample(&app);
        app.click(app.find_all(Role::ColorWell)[0]);
        set(&mut app, "Hue", 100.0);
        app.press(Key::Escape);
        app.wait(Duration::from_secs(1));
        assert_eq!(app.try_find(Role::Slider, "Hue"), None);
        assert_ne!(sample(&app), before, "the colour on {name}");
    }
}

#[test]
fn the_studio_copies_what_was_designed_and_keeps_it() {
    let (mut app, _) = open("Studio");
    assert!(copied(&mut app, "CSS").contains("radial-gradient(at 15% 10%, "));
    press_button(&mut app, "Sunset");
    set(&mut app, "Angle", 70.0);
    app.click(app.find(Role::Tab, "Edge"));
    set(&mut app, "All corners", 9.0);
    set(&mut app, "Width", 0.0);
    app.click(app.find(Role::Tab, "Shadows"));
    app.click(app.find(Role::Switch, "Outer shadow"));
    app.click(app.find(Role::Link, "Text"));
    app.click(app.find(Role::Link, "Studio"));
    let expected = "background: linear-gradient(70deg, #ffcf5c, #ff7a59, #f04e98, #8b45e6);
        border-radius: 9px; corner-shape: squircle; box-shadow: inset 0 2px 8px #0006";
    let expected = Style::parse(expected).0;
    assert_eq!(copied(&mut app, "CSS"), expected.to_css());
    assert_eq!(copied(&mut app, "Rust"), expected.to_rust());
}

#[test]
fn pasted_css_applies_and_its_errors_show() {
    let (mut app, _) = open("Studio");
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
    assert!(copied(&mut app, "CSS").contains("opacity: 0.5"));
}

#[test]
fn a_pasted_gradient_can_be_edited() {
    let (mut app, _) = open("Studio");
    paste(&mut app, "background: linear-gradient(10deg, red, blue)");
    set(&mut app, "Angle", 20.0);
    app.find(Role::Slider, "Stop 2 of 2");
    assert!(copied(&mut app, "CSS").contains("linear-gradient(20deg"));
}

#[test]
fn a_narrow_window_has_a_menu_of_pages() {
    let (mut app, gallery) = open("Studio");
    assert_eq!(app.try_find(Role::ComboBox, "Page"), None);
    app.resize([420, 800], 1.0);
    assert_eq!(app.find_all(Role::Link), []);
    app.click(app.find(Role::ComboBox, "Page"));
    app.click(app.find(Role::ListBoxOption, "Radial"));
    assert_eq!(gallery.page.get(app.ui()), page("Radial"));
}

#[test]
fn showing_statistics_does_not_keep_the_window_awake() {
    let (mut app, gallery) = open("Studio");
    let meter = app.edit(|ui| Meter::new(ui, gallery.stats));
    // Each frame reports other figures, as real ones do.
    let mut reported = 0;
    for _ in 0..40 {
        while reported < app.frames() {
            reported += 1;
            let mut stats = RenderStats::default();
            (stats.vello_fills, stats.damaged_area) = (700 + reported, 1_000_000 - reported);
            app.edit(|ui| meter.record(ui, stats));
        }
        app.wait(Duration::from_millis(100));
    }
    assert_shows(&app, "701");
    assert_eq!((app.needs_frame(), app.host_mut().next_wake()), (false, None));
}

#[test]
fn flags_are_read_or_refused_by_name() {
    let parse = |line: &str| Flags::parse(lexopt::Parser::from_args(line.split_whitespace()));
    let all = "--page=DEPTH --theme Dark --size 420X700 --fills vello --scale 1.25 --style a.css \
               --screenshot a.png";
    let flags = parse(all).unwrap().unwrap();
    assert_eq!((flags.page, flags.scheme), (page("Depth"), Some(ColorScheme::Dark)));
    assert_eq!((flags.size, flags.fills, flags.scale), ([420, 700], Fills::Vello, 1.25));
    assert_eq!((flags.style, flags.screenshot), (Some("a.css".into()), Some("a.png".into())));
    assert!(parse("--help").unwrap().is_none() && flags::help().contains("capsule"));
    for (line, cause) in [
        ("--page nowhere", "studio, linear"),
        ("--theme blue", "light or dark"),
        ("--size 0x5", "1280x800"),
        ("--scale NaN", "0.25 to 8"),
        ("--scale 2", "--screenshot"),
        ("--fills fast", "auto, vello or fragment"),
        ("--style", "--style"),
        ("--colour", "--colour"),
    ] {
        let error = parse(line).err().unwrap().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
