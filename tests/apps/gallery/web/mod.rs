//! The gallery as `scripts/web.sh` builds it, in headless Chromium. Any error or warning in the
//! console fails a test.

mod backends;
mod browser;
mod loading;
mod others;
mod page;
mod reader;
mod twins;
mod typing;
mod visitor;
mod webdriver;

use std::time::Duration;

use browser::{Backend, CONTROL};
use cloisonne::kurbo::{Rect, Vec2};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Renderer};
use serde_json::json;
use twins::{GPU, Tolerance, Twins, count_differences};

use super::studio::{PRESETS, copied, paste};
use super::{open, page, pages, press_button, start};

const SCRIPTS: [&str; 5] = ["cjk", "arabic", "devanagari", "thai", "emoji"];
/// The other sample of shaders follows the clock.
const STILL_SHADERS: [&str; 3] = ["refracting_glass", "parameters", "write_your_own"];
const FETCHED_THE_REST: &str =
    "performance.getEntriesByType('resource').some(({ name }) => name.includes('/rest-'))";

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn every_page_is_drawn_as_on_the_desktop_and_is_named_in_the_address() {
    visit_every_page(Backend::WebGpu);
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn every_page_is_drawn_the_same_with_webgl() {
    visit_every_page(Backend::WebGl);
}

fn visit_every_page(backend: Backend) {
    let mut twins = Twins::prepare_on(backend, "Home");
    twins.visit("#home");
    twins.expect_same("Home");
    twins.expect_true(&format!("(spy.contexts.length > 0) == {}", backend == Backend::WebGl));
    twins.expect_true(
        "document.title == 'Cloisonne gallery' && !document.querySelector('main progress')",
    );
    // Tall enough for all of a page's samples.
    twins.resize([1280, 1500], 1.0);
    for shown in pages().skip(1) {
        twins.click(Role::Link, shown.name);
        twins.expect_true(&format!("location.hash == '#{}'", shown.name.to_lowercase()));
        match shown.name {
            "Text" => twins.add_fonts(&SCRIPTS),
            "Shaders" => {
                for sample in STILL_SHADERS {
                    twins.expect_within(
                        sample,
                        twins.bounds(sample),
                        Tolerance { pixels: 40, level: 24 },
                    );
                }
                continue;
            }
            _ => {}
        }
        twins.expect_same(shown.name);
    }
    twins.browser.evaluate("history.back()");
    twins.app.edit(|ui| twins.gallery.page.set(ui, page("Motion")));
    twins.expect_within(
        "going back",
        twins.bounds("transitions"),
        Tolerance { pixels: 0, level: 24 },
    );
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn the_founding_shaders_match_the_desktop_through_vello_and_without() {
    for fills in [Fills::Fragment, Fills::Vello] {
        let mut twins = Twins::prepare("Linear");
        twins.renderer.set_fills(fills).unwrap();
        for name in ["Linear", "Radial", "Angle", "Capsule"] {
            twins.visit(&format!("?fills={fills}#{name}"));
            twins.app.edit(|ui| twins.gallery.page.set(ui, page(name)));
            let area = twins.bounds("specimen").inflate(2.0, 2.0);
            twins.expect_within(name, area, Tolerance { pixels: 0, level: 4 });
        }
        twins.expect_true(&format!("(spy.dispatches > 0) == {}", fills == Fills::Vello));
    }
}

/// A real GPU gets other shaders, and vello's once its first frame is shown.
#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn an_adapter_that_says_it_is_hardware_draws_the_same() {
    let mut twins = Twins::prepare("Linear");
    twins.browser.before_each_page(
        "Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false })",
    );
    twins.visit("#linear");
    twins.expect_same("Linear");
    for name in ["Borders", "Effects", "Home"] {
        twins.click(Role::Link, name);
        // vello anti-aliases the edges of icons a little differently.
        let whole = Rect::new(0.0, 0.0, 1280.0, 800.0);
        twins.expect_within(name, whole, Tolerance { pixels: 40, level: 48 });
    }
    twins.expect_true("spy.dispatches > 0");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn text_is_typed_composed_copied_and_pasted() {
    let mut twins = Twins::open("Forms");
    let copy_all = |twins: &mut Twins, expected| {
        ["a", "c", "End"]
            .into_iter()
            .zip([CONTROL, CONTROL, 0])
            .for_each(|(key, held)| twins.browser.press(key, held));
        twins.expect_clipboard(expected);
    };
    twins.click(Role::TextInput, "Name");
    ["K", "i", "l", "m", "Backspace", "n", " ", "é"]
        .into_iter()
        .for_each(|key| twins.browser.press(key, 0));
    copy_all(&mut twins, "Kiln é");

    twins.app.type_text("Kiln é");
    twins.add_fonts(&SCRIPTS);
    for text in ["か", "かま"] {
        let caret = text.chars().count();
        twins.browser.call(
            "Input.imeSetComposition",
            json!({ "text": text, "selectionStart": caret, "selectionEnd": caret }),
        );
        twins.app.preedit(text);
    }
    twins.expect_same("a composition");
    // Its candidates open at the caret.
    let caret = twins.app.window_state().unwrap().ime_area.unwrap();
    let place = "document.activeElement.getBoundingClientRect()";
    twins.expect_true(&format!(
        "Math.hypot({place}.x - {}, {place}.y - {}) < 1",
        caret.x0, caret.y0
    ));
    twins.browser.call("Input.insertText", json!({ "text": "窯" }));
    // A keyboard on the screen sends no keys.
    twins.browser.call("Input.insertText", json!({ "text": "!" }));
    copy_all(&mut twins, "Kiln é窯!");

    twins.browser.evaluate("navigator.clipboard.writeText(' by keys')");
    twins.browser.press("v", CONTROL);
    copy_all(&mut twins, "Kiln é窯! by keys");

    twins.browser.evaluate("navigator.clipboard.writeText('by the menu')");
    twins.browser.press("a", CONTROL);
    ["ContextMenu", "p", "Enter"].into_iter().for_each(|key| twins.browser.press(key, 0));
    twins.app.commit("");
    twins.app.press(Shortcut::command('a'));
    twins.app.type_text("by the menu");
    twins.expect_same("pasting by the menu");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn the_studio_takes_a_dragged_stop_pasted_css_and_undo() {
    let mut twins = Twins::open("Studio");
    let css = "background: linear-gradient(90deg, red, 20%, blue 200px)";
    twins.browser.evaluate(&format!("navigator.clipboard.writeText('{css}')"));
    twins.click(Role::MultilineTextInput, "Paste CSS");
    twins.browser.press("v", CONTROL);
    paste(&mut twins.app, css);
    twins.expect_same("pasted CSS");

    let stop = twins.middle(Role::Slider, "Stop 1 of 2");
    twins.drag(stop, stop + Vec2::new(30.0, 0.0));
    twins.expect_same("a dragged stop");
    let at = twins.middle(Role::Button, "Copy");
    twins.browser.click(at, "left");
    let css = copied(&mut twins.app, "Web CSS");
    assert!(css.contains("#ff0000 1") && css.contains(", 20%, #0000ff 200px"), "{css}");
    twins.expect_clipboard(&css);

    twins.browser.press("z", CONTROL);
    twins.app.press(Shortcut::command('z'));
    twins.expect_within("undo", twins.bounds("piece"), Tolerance { pixels: 0, level: 24 });
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn it_follows_the_size_the_zoom_the_scheme_a_wheel_and_a_finger() {
    let mut twins = Twins::open("Fills");
    for (size, scale) in [([1000, 600], 1.0), ([800, 480], 1.25), ([390, 700], 2.0)] {
        twins.resize(size, scale);
        twins.expect_same(&format!("{size:?} at {scale}"));
    }
    twins.resize([390, 700], 1.0);
    twins.browser.prefer("dark");
    twins.app.host_mut().set_system_color_scheme(ColorScheme::Dark);
    twins.expect_same("the dark scheme");

    let (x, y) = (6.0, 400.0);
    twins.browser.call(
        "Input.dispatchMouseEvent",
        json!({ "type": "mouseWheel", "x": x, "y": y, "deltaX": 0, "deltaY": 240 }),
    );
    twins.app.move_to((x, y));
    twins.app.wheel((0.0, 240.0));
    twins.expect_same("the wheel");

    let menu = twins.middle(Role::Button, "Pages");
    twins.browser.touch("Start", Some(menu));
    twins.browser.touch("End", None);
    twins.app.touch(menu);
    twins.app.lift();
    twins.expect_same("a tap");
    let from = twins.middle(Role::Link, "Shaders");
    twins.browser.touch("Start", Some(from));
    twins.app.touch(from);
    for up in [40.0, 120.0] {
        twins.browser.touch("Move", Some(from - Vec2::new(0.0, up)));
        twins.app.move_to(from - Vec2::new(0.0, up));
    }
    assert!(twins.app.ui().scroll_offset(twins.app.ui().find("links").unwrap()).y > 50.0);
    twins.expect_same("a finger that scrolls");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn it_sleeps_wakes_for_a_timer_and_outlives_its_device() {
    let mut twins = Twins::open("Shapes");
    // The sign that it has copied goes by a timer, with no input.
    twins.click(Role::Button, "Copy the code of Radii");
    let code = twins.app.edit(|ui| ui.clipboard_text()).unwrap();
    twins.expect_clipboard(&code);
    twins.expect_within("the timer", twins.bounds("radii"), Tolerance { pixels: 0, level: 24 });
    twins.expect_rest();

    for count in 2..5 {
        twins.browser.evaluate("spy.devices.at(-1).then((device) => device.destroy())");
        twins.expect_true(&format!("spy.devices.length == {count}"));
        twins.expect_same("a new device");
    }
    twins.click(Role::Link, "Depth");
    twins.expect_same("another page");
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn shaders_that_the_browser_refuses_are_done_without() {
    let mut twins = Twins::prepare("Shaders");
    twins.browser.before_each_page(
        "const create = GPUDevice.prototype.createShaderModule;
        GPUDevice.prototype.createShaderModule = function ({ code }) {
            return create.call(this, { code: /@compute|fold = /.test(code) ? 'refused' : code });
        };
        console.error = (message) => (window.errors ??= []).push(message);",
    );
    // The browser warns of each itself.
    twins.browser.call("Log.disable", json!({}));
    twins.visit("?fills=vello#shaders");
    twins.expect_true("['the CPU bakes', 'a shader does not'].every((words) => `${window.errors}`.includes(words))");
    twins.click(Role::Link, "Radial");
    twins.expect_same("the CPU's bakes");
    twins.click(Role::Link, "Shaders");
    twins.expect_within(
        "the other shaders",
        twins.bounds("refracting_glass"),
        Tolerance { pixels: 40, level: 24 },
    );
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn copied_css_draws_the_same_in_a_browser() {
    const SIZE: [u32; 2] = [560, 400];
    let pasted = [
        "background: quad-linear-gradient(30deg true-angle, red, gold 40%, navy); border-width: 12px",
        "background: quad-radial-gradient(aspect 2 0.7 at 30% 70%, gold, teal); filter: hue-rotate(40deg)",
        "background: #f084; border: 10px solid; border-paint: quad-angle-gradient(at 30% 70%, red, blue, red)",
        "mask: quad-linear-gradient(45deg, #000, #0000); background: teal; box-shadow: none",
        "border-width: 9px; border-style: double",
        "capsule: 0.3 0.2; border-paint: none; border-color: #f808",
    ];
    let mut browser = browser::Browser::start();
    browser.resize(SIZE, 1.0);
    let mut renderer = Renderer::new(&GPU, Fills::Fragment).unwrap();
    let wall = "width: 560px; height: 400px; display: flex; align-items: center; justify-content: center; \
        background: linear-gradient(60deg, #246 50%, #eb8 0)";
    for (preset, css) in
        PRESETS.map(|preset| (preset, "")).into_iter().chain(pasted.map(|css| ("Peacock", css)))
    {
        let (mut studio, _) = open("Studio");
        press_button(&mut studio, preset);
        paste(&mut studio, css);
        let own = copied(&mut studio, "Stylesheet");
        let mut alone = start(|_| panel().css(wall).child(panel().css(&own)));
        alone.resize(SIZE, 1.0);
        alone.wait(Duration::from_secs(1));
        let expected = renderer.picture(alone.display_list()).unwrap();

        let css = copied(&mut studio, "Web CSS");
        let html =
            format!("<style>body {{ margin: 0; {wall} }} div {{ {css} }}</style><div></div>");
        browser.evaluate(&format!(
            "document.write({}); document.close()",
            json!(format!("<!doctype html>{html}"))
        ));
        // Edges are anti-aliased in other ways, which accounts for a few hundred.
        let count =
            count_differences(&browser.picture(), &expected, Rect::new(0.0, 0.0, 560.0, 400.0), 16);
        assert!(count < 1000, "{count} pixels differ for {preset}:\n{css}");
    }
}
