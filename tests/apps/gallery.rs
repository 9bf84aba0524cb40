#[path = "../../examples/gallery/app/mod.rs"]
mod app;
#[path = "../../examples/gallery/flags.rs"]
mod flags;
mod keeping;
mod monkey;
mod samples;
mod studio;
#[cfg(unix)]
mod web;

use std::time::Duration;

use app::{Gallery, Meter, Page, pages};
use cloisonne::harness::{Harness, Request};
use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};
use flags::Flags;

use super::{assert_shows, press_button, start};

fn page(name: &str) -> Page {
    Page::named(name).unwrap()
}

fn open(name: &str) -> (Harness, Gallery) {
    let mut gallery = None;
    let mut app = start(|ui| gallery.insert(Gallery::new(ui, page(name))).view(ui));
    app.resize([1280, 800], 1.0);
    (app, gallery.unwrap())
}

fn set(app: &mut Harness, slider: &str, to: f64) {
    app.request(app.find(Role::Slider, slider), Request::SetNumber(to));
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
fn each_slider_of_the_shading_pages_changes_the_sample() {
    let sample = |app: &Harness| {
        let area = app.ui().bounds(app.ui().find("specimen").unwrap()).unwrap();
        let is_it = |x0: f32, x1: f32| (f64::from(x1 - x0) - area.width()).abs() < 4.0;
        let draws =
            app.display_list().draws().iter().filter(|draw| is_it(draw.bounds.x0, draw.bounds.x1));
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
fn a_narrow_window_shows_the_list_of_pages_in_place_of_the_page() {
    let (mut app, gallery) = open("Studio");
    assert_eq!(app.try_find(Role::Button, "Pages"), None);
    app.resize([420, 800], 1.0);
    assert_eq!(app.find_all(Role::Link), []);
    press_button(&mut app, "Pages");
    assert_eq!(app.focused(), Some(app.find(Role::Link, "Studio")));
    app.click(app.find(Role::Link, "Radial"));
    assert_eq!((gallery.page.get(app.ui()), app.find_all(Role::Link)), (page("Radial"), vec![]));
}

#[test]
fn the_search_finds_pages_and_samples_and_goes_to_the_first() {
    let (mut app, gallery) = open("Home");
    let search = |app: &mut Harness, words| {
        app.press(Shortcut::command('k'));
        app.press(Key::Escape);
        app.type_text(words);
        app.labels(Role::Link)
    };
    assert_eq!(search(&mut app, " CAPSULE ")[..2], ["Capsule", "Hero"]);
    assert_eq!(search(&mut app, "combo_box"), ["Searching"]);
    assert_eq!(search(&mut app, "zebra"), [""; 0]);
    assert_shows(&app, "Nothing found");
    assert_eq!(search(&mut app, "picker colours")[0], "Colours");
    app.press(Key::Enter);
    app.wait(Duration::from_secs(1));
    assert_eq!(gallery.page.get(app.ui()), page("Controls"));
    assert!(app.ui().bounds(app.ui().find("colours").unwrap()).unwrap().y1 <= 800.0);
}

#[test]
fn a_page_is_found_before_samples_and_before_the_middle_of_a_word() {
    let (mut app, _) = open("Home");
    for page in pages() {
        app.press(Shortcut::command('k'));
        app.press(Key::Escape);
        app.type_text(&page.name.to_lowercase());
        assert_eq!(app.labels(Role::Link)[0], page.name);
        app.press(Key::Backspace);
        assert_eq!(app.labels(Role::Link)[0], page.name, "with its last letter left off");
    }
}

#[test]
fn the_list_is_one_tab_stop_and_the_keys_go_on_to_the_page() {
    let (mut app, gallery) = open("Home");
    app.resize([1280, 500], 1.0);
    let scrolled = |app: &Harness| app.ui().scroll_offset(app.ui().find("page").unwrap()).y;
    app.press(Key::PageDown);
    assert!(scrolled(&app) > 200.0);
    (0..3).for_each(|_| app.press(Key::Tab));
    assert_eq!(app.focused(), Some(app.find(Role::Button, "Appearance")));
    app.press(Shortcut::new(Modifiers::SHIFT, Key::Tab));
    (0..6).for_each(|_| app.press(Key::Down));
    app.press(Key::Enter);
    assert_eq!(
        (gallery.page.get(app.ui()), app.focused()),
        (page("Shapes"), app.ui().find("page"))
    );
    app.press(Key::PageDown);
    assert!(scrolled(&app) > 200.0);
}

#[test]
fn the_present_page_is_in_view_in_the_list() {
    let is_in_view = |app: &Harness, name| {
        let link = app.ui().bounds(app.find(Role::Link, name)).unwrap();
        link.y0 >= 100.0 && link.y1 <= 600.0
    };
    let host =
        Host::new(FontSource::BuiltIn, WindowOptions::new("Test").size(1280.0, 600.0), |ui| {
            Gallery::new(ui, page("Theme")).view(ui)
        });
    let mut app = Harness::with_host(host);
    app.resize([1280, 600], 1.0);
    assert!(is_in_view(&app, "Theme"));
    let (mut app, _) = open("Motion");
    app.resize([400, 600], 1.0);
    press_button(&mut app, "Pages");
    assert!(is_in_view(&app, "Motion"));
}

#[test]
fn the_selection_follows_its_record_through_each_sort() {
    let (mut app, _) = open("Containers");
    app.click(app.find(Role::Label, "3"));
    let table = app.find(Role::Grid, "Tiles");
    for (heading, first) in [("Tile", "1"), ("Tile", "1000000"), ("Hue", "360")] {
        app.click(app.find(Role::ColumnHeader, heading));
        app.edit(|ui| ui.focus(table));
        app.press(Shortcut::command('c'));
        assert_eq!(app.edit(|ui| ui.clipboard_text()).unwrap().trim_end(), "3\t141°");
        app.hover(table);
        app.wheel((0.0, -1e9));
        app.wait(Duration::from_secs(1));
        assert_shows(&app, first);
    }
}

#[test]
fn the_streaming_sample_rests_until_it_is_asked_and_again_after() {
    let (mut app, _) = open("Conversations");
    let last = "Read www.example.com first.";
    app.wait(Duration::from_secs(1));
    assert_eq!(app.host_mut().next_wake(), None);
    press_button(&mut app, "Stream it");
    assert_eq!(app.try_find(Role::Label, last), None);
    app.wait(Duration::from_secs(10));
    assert_shows(&app, last);
    assert_eq!(app.host_mut().next_wake(), None);
}

#[test]
fn nothing_is_wider_than_a_phone() {
    let (mut app, gallery) = open("Home");
    app.resize([360, 700], 1.0);
    for shown in pages() {
        app.edit(|ui| gallery.page.set(ui, shown));
        let ui = app.ui();
        let scroller = ui.part(ui.root(ui.main_window()).unwrap(), "page").unwrap();
        assert_eq!(ui.scroll_range(scroller).width(), 0.0, "{}", shown.name);
    }
}

#[test]
fn the_screens_work_and_then_come_to_rest() {
    let (mut app, _) = open("Home");
    app.resize([1280, 1400], 1.0);
    press_button(&mut app, "Turn it");
    press_button(&mut app, "Play");
    app.wait(Duration::from_millis(2100));
    press_button(&mut app, "Pause");
    press_button(&mut app, "Forward");
    assert_shows(&app, "1:31");
    app.click(app.find(Role::RadioButton, "Fahrenheit"));
    ["1508 °F", "Not yet saved"].into_iter().for_each(|text| assert_shows(&app, text));
    press_button(&mut app, "Save changes");
    assert_shows(&app, "All saved");
    app.wait(Duration::from_secs(10));
    assert_eq!((app.needs_frame(), app.host_mut().next_wake()), (false, None));
}

#[test]
fn showing_statistics_does_not_keep_the_window_awake() {
    let (mut app, gallery) = open("Studio");
    assert_eq!(app.try_find(Role::Group, "Frame statistics"), None);
    press_button(&mut app, "Appearance");
    app.click(app.find(Role::Switch, "Renderer's counters"));
    app.press(Key::Escape);
    app.wait(Duration::from_secs(1));
    let meter = app.edit(|ui| Meter::new(ui, gallery.stats));
    // Each frame reports other figures, as real ones do.
    let mut reported = app.frames() - 1;
    let first = 700 + app.frames();
    for _ in 0..40 {
        while reported < app.frames() {
            reported += 1;
            let mut stats = RenderStats::default();
            (stats.vello_fills, stats.damaged_area) = (700 + reported, 1_000_000 - reported);
            app.edit(|ui| meter.record(ui, stats));
        }
        app.wait(Duration::from_millis(100));
    }
    assert_shows(&app, &first.to_string());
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
