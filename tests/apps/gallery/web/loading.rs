//! What a first visit downloads, how the rest comes later, and what a reload keeps.

use std::io::Write;

use cloisonne::prelude::*;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::json;

use super::super::studio::paste;
use super::FETCHED_THE_REST;
use super::browser::{Backend, CONTROL};
use super::twins::{Tolerance, Twins, site};

const MAX_FIRST_VISIT: usize = 3_000_000;

fn gzipped(file: &str) -> usize {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&std::fs::read(site().join(file)).unwrap()).unwrap();
    encoder.finish().unwrap().len()
}

fn block_the_rest(twins: &mut Twins, patterns: &[&str]) {
    // The browser logs each request that fails.
    twins.browser.call("Log.disable", json!({}));
    twins.browser.call("Network.enable", json!({}));
    twins.browser.call("Network.setBlockedURLs", json!({ "urls": patterns }));
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_first_visit_shows_progress_and_takes_at_most_three_megabytes() {
    for (backend, size) in [(Backend::WebGpu, [1280, 800]), (Backend::WebGl, [412, 800])] {
        let mut twins = Twins::prepare_on(backend, "Home");
        twins.browser.before_each_page(
            "window.steps = new Set();
            const note = ({ target }) => target.tagName == 'PROGRESS' && steps.add(target.position);
            new MutationObserver((all) => all.forEach(note)).observe(document, { subtree: true, attributeFilter: ['value'] })",
        );
        twins.resize(size, 1.0);
        twins.visit("");
        twins.expect_same("Home");
        twins.expect_rest();
        twins.expect_true("steps.size > 1 && steps.has(1)");
        let paths = "performance.getEntriesByType('resource').map(({ name }) => new URL(name).pathname.slice(1))";
        let files: Vec<String> = serde_json::from_value(twins.browser.evaluate(paths)).unwrap();
        let bytes = gzipped("index.html") + files.iter().map(|file| gzipped(file)).sum::<usize>();
        assert!(files.contains(&"gallery_bg.wasm".into()), "{files:?}");
        assert!(bytes <= MAX_FIRST_VISIT, "{bytes} bytes in {files:?}");
    }
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn a_page_that_cannot_be_fetched_says_so_and_comes_at_the_next_try() {
    let mut twins = Twins::prepare_on(Backend::WebGl, "Home");
    block_the_rest(&mut twins, &["*/rest-*"]);
    twins.visit("");
    twins.expect_same("Home");
    twins.click(Role::Link, "Shapes");
    twins.expect_true("document.body.innerText.includes('could not be loaded')");
    block_the_rest(&mut twins, &[]);
    twins.click(Role::Link, "Borders");
    twins.expect_same("Borders");
}

/// The gallery is not told to wait here, so it calls into the rest before that has been fetched.
#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn code_that_the_first_part_lacks_is_fetched_when_it_is_called() {
    let mut twins = Twins::prepare_on(Backend::WebGl, "Home");
    twins.browser.before_each_page(
        "Object.defineProperty(window, 'loadRest', { get: () => async () => {}, set() {} })",
    );
    twins.visit("");
    twins.expect_same("Home");
    twins.expect_true(&format!("!{FETCHED_THE_REST}"));
    twins.click(Role::Link, "Documents");
    twins.expect_same("Documents");
    twins.expect_true(FETCHED_THE_REST);
}

#[test]
#[ignore = "scripts/web.sh --test runs it"]
fn the_design_and_the_scheme_outlast_a_reload_and_a_link_carries_the_design() {
    let exact = Tolerance { pixels: 0, level: 24 };
    let mut twins = Twins::prepare_on(Backend::WebGl, "Studio");
    twins.visit("#studio");
    twins.expect_same("Studio");
    twins.click(Role::Button, "Appearance");
    twins.expect_same("the choices");
    twins.click(Role::RadioButton, "Dark");
    twins.browser.press("Escape", 0);
    twins.app.press(Key::Escape);
    twins.expect_same("the dark scheme");
    let css = "position: absolute; left: 1200px; width: 300px; background: linear-gradient(red, blue), #222";
    twins.browser.evaluate(&format!("navigator.clipboard.writeText('{css}')"));
    twins.click(Role::MultilineTextInput, "Paste CSS");
    twins.browser.press("v", CONTROL);
    paste(&mut twins.app, css);
    twins.expect_same("pasted CSS");
    twins.click(Role::Button, "Copy link");
    let word =
        twins.app.edit(|ui| ui.clipboard_text()).unwrap().split_once('#').unwrap().1.to_owned();
    twins.expect_true(&format!(
        "navigator.clipboard.readText().then((link) => link == `${{origin}}/#{word}`)"
    ));

    // The paste field is empty after a reload, which gives the easel its room back.
    twins.click(Role::Button, "Undo");
    twins.click(Role::Button, "Redo");
    twins.expect_same("redoing");
    for address in ["?reloaded#studio".into(), format!("?theme=dark#{word}")] {
        twins.visit(&address);
        twins.expect_within(&address, twins.bounds("backdrop"), exact);
        twins.browser.evaluate("localStorage.clear()");
    }
}
