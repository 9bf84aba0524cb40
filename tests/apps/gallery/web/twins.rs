//! The gallery in a browser, beside the same gallery in the harness. That one says where things are,
//! and what the browser should come to show.

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use cloisonne::harness::Harness;
use cloisonne::kurbo::{Point, Rect};
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Gpu, Picture, Renderer};
use cloisonne::text::Locale;
use serde_json::Value;

use super::super::{Gallery, open};
use super::browser::{Backend, Browser, PATIENCE, Running};

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::new().unwrap());

/// Counts the work that the page gives the GPU and the frames that it asks for, and keeps its devices
/// and contexts.
const SPY: &str = "
    window.spy = { submits: 0, frames: 0, dispatches: 0, devices: [], contexts: [] };
    const watch = (owner, name, note) => {
        const real = owner[name];
        owner[name] = function (...given) { const result = real.apply(this, given); note(result); return result };
    };
    watch(window, 'requestAnimationFrame', () => spy.frames++);
    watch(WebGL2RenderingContext.prototype, 'blitFramebuffer', () => spy.submits++);
    watch(HTMLCanvasElement.prototype, 'getContext', (context) => {
        if (context instanceof WebGL2RenderingContext && !spy.contexts.includes(context)) spy.contexts.push(context);
    });
    if (window.GPU) {
        watch(GPUQueue.prototype, 'submit', () => spy.submits++);
        watch(GPUComputePassEncoder.prototype, 'dispatchWorkgroups', () => spy.dispatches++);
        watch(GPUAdapter.prototype, 'requestDevice', (device) => spy.devices.push(device));
    }";

pub fn site() -> PathBuf {
    std::env::var_os("CLOISONNE_SITE")
        .expect("scripts/web.sh --test builds the site, and names it")
        .into()
}

/// A server of the built site.
pub struct Site {
    pub address: String,
    _server: Running,
}

impl Site {
    pub fn serve() -> Self {
        let mut server =
            (Command::new("python3").args(["-u", "-m", "http.server", "--bind", "127.0.0.1", "0"]))
                .current_dir(site())
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .expect("python3 serves the site");
        let greeting =
            BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self {
            address: greeting.split(['(', ')']).nth(1).unwrap().into(),
            _server: Running(server),
        }
    }
}

/// The gallery in the harness, set up as it is in a browser.
pub fn twin(page: &str, language: &Value) -> (Harness, Gallery) {
    let (mut app, gallery) = open(page);
    app.host_mut().set_reduced_motion(true);
    app.edit(|ui| ui.set_locale(language.as_str().and_then(Locale::new).unwrap()));
    app.visit(&format!("#{page}"));
    app.edit(|ui| gallery.join_the_web(ui));
    add_fonts(&mut app, &["mono"]);
    (app, gallery)
}

pub fn add_fonts(app: &mut Harness, names: &[&str]) {
    for name in names {
        app.edit(|ui| ui.add_font_file(site().join(format!("fonts/{name}.ttf")))).unwrap();
    }
}

pub struct Twins {
    pub browser: Browser,
    pub app: Harness,
    pub gallery: Gallery,
    pub renderer: Renderer,
    site: Site,
}

/// How far two pictures may differ: so many pixels, by more than so much in a channel.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub pixels: usize,
    pub level: u8,
}

/// It leaves room for a caret that has blinked, and is less than one letter.
const NEAR: Tolerance = Tolerance { pixels: 40, level: 24 };

pub fn count_differences(seen: &Image, expected: &Picture, area: Rect, level: u8) -> usize {
    if [seen.width(), seen.height()] != [expected.width(), expected.height()] {
        return usize::MAX;
    }
    let pairs = seen.pixels().data().chunks(4).zip(expected.rgba().chunks(4)).zip(0..);
    let is_within = |index: u32| {
        area.contains((f64::from(index % seen.width()), f64::from(index / seen.width())))
    };
    pairs
        .filter(|&((a, b), index)| (0..3).any(|c| a[c].abs_diff(b[c]) > level) && is_within(index))
        .count()
}

impl Twins {
    /// The browser has yet to load a page.
    pub fn prepare(page: &str) -> Self {
        Self::prepare_on(Backend::WebGpu, page)
    }

    pub fn prepare_on(backend: Backend, page: &str) -> Self {
        let mut browser = Browser::start_on(backend);
        browser.before_each_page(SPY);
        browser.resize([1280, 800], 1.0);
        browser.prefer("light");
        let (app, gallery) = twin(page, &browser.evaluate("navigator.languages[0]"));
        let renderer = Renderer::new(&GPU, Fills::Fragment).unwrap();
        Self { browser, app, gallery, renderer, site: Site::serve() }
    }

    pub fn open(page: &str) -> Self {
        let mut twins = Self::prepare(page);
        twins.visit(&format!("#{}", page.to_lowercase()));
        twins.expect_same(page);
        twins
    }

    pub fn visit(&mut self, rest: &str) {
        self.browser.visit(&format!("{}{rest}", self.site.address));
    }

    pub fn add_fonts(&mut self, names: &[&str]) {
        add_fonts(&mut self.app, names);
    }

    pub fn middle(&self, role: Role, label: &str) -> Point {
        self.app.ui().bounds(self.app.find(role, label)).unwrap().center().round()
    }

    pub fn bounds(&self, id: &str) -> Rect {
        self.app.ui().bounds(self.app.ui().find(id).unwrap()).unwrap()
    }

    pub fn click(&mut self, role: Role, label: &str) {
        let at = self.middle(role, label);
        self.browser.click(at, "left");
        self.app.click_at(at);
    }

    pub fn drag(&mut self, from: Point, to: Point) {
        self.browser.mouse("Moved", from, "none");
        for (kind, at) in
            [("Pressed", from), ("Moved", from.midpoint(to)), ("Moved", to), ("Released", to)]
        {
            self.browser.mouse(kind, at, "left");
        }
        self.app.drag(from, to);
    }

    pub fn resize(&mut self, size: [u32; 2], scale: f64) {
        self.browser.resize(size, scale);
        self.app.resize(size.map(|side| (f64::from(side) * scale) as u32), scale);
    }

    /// Asks until `fault` finds none.
    #[track_caller]
    pub fn eventually(&mut self, mut fault: impl FnMut(&mut Browser) -> Option<String>) {
        let start = Instant::now();
        while let Some(fault) = fault(&mut self.browser) {
            if start.elapsed() > PATIENCE || !self.browser.complaints.is_empty() {
                let file = concat!(env!("CARGO_TARGET_TMPDIR"), "/browser.png");
                std::fs::write(file, self.browser.screenshot()).unwrap();
                panic!("{fault}. See {file}. The console has {:#?}", self.browser.complaints);
            }
            std::thread::sleep(Duration::from_millis(200));
        }
        assert_eq!(self.browser.complaints, [""; 0]);
    }

    #[track_caller]
    pub fn expect_true(&mut self, script: &str) {
        self.eventually(|browser| {
            (browser.evaluate(script) != true).then(|| format!("not {script}"))
        });
    }

    /// The page comes to ask for no frames, and to give the GPU no work.
    #[track_caller]
    pub fn expect_rest(&mut self) {
        let work = "JSON.stringify([spy.submits, spy.frames])";
        self.expect_true(&format!("new Promise((done) => {{ const before = {work}; setTimeout(() => done({work} == before), 2000) }})"));
    }

    #[track_caller]
    pub fn expect_clipboard(&mut self, text: &str) {
        self.eventually(|browser| {
            let held = browser.evaluate("navigator.clipboard.readText()");
            (held != text).then(|| format!("the clipboard has {held}, and not {text:?}"))
        });
    }

    #[track_caller]
    pub fn expect_same(&mut self, what: &str) {
        self.expect_within(what, Rect::new(0.0, 0.0, f64::MAX, f64::MAX), NEAR);
    }

    #[track_caller]
    pub fn expect_within(&mut self, what: &str, area: Rect, tolerance: Tolerance) {
        self.app.wait(Duration::from_secs(3));
        let expected = self.renderer.picture(self.app.display_list()).unwrap();
        expected.save_png(concat!(env!("CARGO_TARGET_TMPDIR"), "/desktop.png")).unwrap();
        self.eventually(|browser| {
            let count = count_differences(&browser.picture(), &expected, area, tolerance.level);
            (count > tolerance.pixels)
                .then(|| format!("{what}: {count} pixels are not as in desktop.png"))
        });
    }
}
