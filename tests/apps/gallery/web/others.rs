//! The gallery in Firefox and WebKitGTK, each in a window under X11, beside the harness.

use std::time::{Duration, Instant};

use cloisonne::harness::Harness;
use cloisonne::kurbo::{Point, Rect};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Renderer};
use serde_json::{Value, json};

use super::super::pages;
use super::browser::PATIENCE;
use super::twins::{GPU, Site, add_fonts, count_differences, twin};
use super::webdriver::{ACT, Driven, NAVIGATE, REFRESH, RESIZE, SCREENSHOT};
use super::{FETCHED_THE_REST, SCRIPTS, STILL_SHADERS};

const SPY: &str = "(() => {
    window.complaints = [];
    console.error = (message) => complaints.push(message);
    addEventListener('error', (event) => complaints.push(event.message));
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, options) {
        const context = getContext.call(this, kind, options);
        if (kind == 'webgl2') window.context = context;
        return context;
    };
    // This takes hold of the context that is in use already.
    const { isContextLost } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.isContextLost = function () { window.context = this; return isContextLost.call(this) };
})()";

struct Pair {
    browser: Driven,
    app: Harness,
    renderer: Renderer,
}

impl Pair {
    fn act(&mut self, kind: &str, actions: Value) {
        let source = json!({ "type": kind, "id": kind, "actions": actions });
        self.browser.call(ACT, json!({ "actions": [source] }));
    }

    fn click(&mut self, role: Role, label: &str) {
        let Point { x, y } =
            self.app.ui().bounds(self.app.find(role, label)).unwrap().center().round();
        let press = |kind| json!({ "type": kind, "button": 0 });
        let go = json!({ "type": "pointerMove", "x": x as i32, "y": y as i32 });
        self.act("pointer", json!([go, press("pointerDown"), press("pointerUp")]));
        self.app.click_at((x, y));
    }

    fn type_text(&mut self, text: &str) {
        let keys = text
            .chars()
            .flat_map(|key| ["keyDown", "keyUp"].map(|kind| json!({ "type": kind, "value": key })));
        self.act("key", keys.collect());
        self.app.type_text(text);
    }

    /// Compares the widget with this id, or else the whole window.
    #[track_caller]
    fn expect_same(&mut self, what: &str, id: Option<&str>) {
        self.app.wait(Duration::from_secs(3));
        let own = id.and_then(|id| self.app.ui().bounds(self.app.ui().find(id).unwrap()));
        let area = own.unwrap_or(Rect::new(0.0, 0.0, f64::MAX, f64::MAX));
        let (expected, start) =
            (self.renderer.picture(self.app.display_list()).unwrap(), Instant::now());
        loop {
            let png = self.browser.call(SCREENSHOT, json!({ "full": false }));
            let png = data_url::forgiving_base64::decode_to_vec(png.as_str().unwrap().as_bytes())
                .unwrap();
            let count = count_differences(&Image::decode(&png).unwrap(), &expected, area, 24);
            let complaints = self.browser.evaluate("window.complaints ?? []");
            assert_eq!(complaints, json!([]), "{what}");
            if count <= 40 {
                return;
            }
            if start.elapsed() > PATIENCE {
                let folder = env!("CARGO_TARGET_TMPDIR");
                std::fs::write(format!("{folder}/browser.png"), png).unwrap();
                expected.save_png(format!("{folder}/desktop.png")).unwrap();
                panic!(
                    "{what}: {count} pixels of browser.png are not as in desktop.png, in {folder}"
                );
            }
            std::thread::sleep(Duration::from_millis(200));
        }
    }
}

fn tour(mut browser: Driven) {
    let site = Site::serve();
    browser.call(RESIZE, json!({ "x": 0, "y": 0, "width": 1280, "height": 1500 }));
    browser.call(NAVIGATE, json!({ "url": site.address }));
    browser.evaluate(SPY);
    println!("{}", browser.evaluate("navigator.userAgent"));
    let size = serde_json::from_value(browser.evaluate("[innerWidth, innerHeight]")).unwrap();
    let (mut app, _) = twin("Home", &browser.evaluate("navigator.languages[0]"));
    app.resize(size, 1.0);
    let is_reduced = browser.evaluate("matchMedia('(prefers-reduced-motion: reduce)').matches");
    assert_eq!(is_reduced, true, "the pictures are compared at rest");
    let mut pair = Pair { browser, app, renderer: Renderer::new(&GPU, Fills::Fragment).unwrap() };
    pair.expect_same("Home", None);
    assert_eq!(pair.browser.evaluate(FETCHED_THE_REST), false);

    for shown in pages().skip(1) {
        pair.click(Role::Link, shown.name);
        if shown.name == "Text" {
            add_fonts(&mut pair.app, &SCRIPTS);
        }
        match shown.name {
            "Shaders" => STILL_SHADERS.iter().for_each(|id| pair.expect_same(id, Some(id))),
            name => pair.expect_same(name, None),
        }
    }

    pair.click(Role::Link, "Studio");
    pair.expect_same("Studio", None);
    pair.click(Role::MultilineTextInput, "Paste CSS");
    pair.type_text("background: linear-gradient(red, #0AF); border-radius: 9px");
    pair.expect_same("typing", None);

    // A browser with WebGPU has no context to lose.
    pair.browser.evaluate("window.context?.getExtension('WEBGL_lose_context').loseContext()");
    pair.click(Role::Tab, "Edge");
    pair.expect_same("a lost context", None);

    pair.browser.call(REFRESH, json!({}));
    pair.expect_same("the kept design", Some("piece"));
}

#[test]
#[ignore = "scripts/web.sh --others runs it"]
fn firefox_draws_every_page_takes_input_and_keeps_the_design() {
    tour(Driven::firefox());
}

#[test]
#[ignore = "scripts/web.sh --others runs it"]
fn webkit_draws_every_page_takes_input_and_keeps_the_design() {
    tour(Driven::webkit());
}
