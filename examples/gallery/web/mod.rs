//! Starts the gallery in a browser. `#studio` in the address names a page, and `?theme=dark` and
//! `?fills=vello` are the flags of those names.

use std::process::ExitCode;

use cloisonne::prelude::*;
use gloo_events::EventListener;
use js_sys::{Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::Response;

use super::app::{Gallery, Page};
use super::flags::Flags;

/// What `scripts/web.sh` cuts from the system's fonts. Only the first is needed on every page.
const MONOSPACE: &str = "mono";
const SCRIPTS: [&str; 5] = ["cjk", "arabic", "devanagari", "thai", "emoji"];

fn page() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

pub fn main() -> ExitCode {
    let started = super::window(&Flags::default(), |ui, gallery| {
        apply_flags(ui, gallery);
        bring_pages(ui, gallery);
        gallery.join_the_web(ui);
        bring_fonts(ui, gallery);
    });
    started
        .inspect_err(|error| cloisonne::log_error(error))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn apply_flags(ui: &mut Ui, gallery: Gallery) {
    let flag = |name| Some(format!("--{name}={}", ui.address().query(name)?));
    let given = ["theme", "fills"].map(flag);
    match Flags::parse(lexopt::Parser::from_args(given.into_iter().flatten())) {
        Ok(flags) => {
            let Flags { scheme, fills, .. } = flags.unwrap_or_default();
            if scheme.is_some() {
                gallery.scheme.set(ui, scheme);
            }
            gallery.fills.set(ui, fills);
        }
        Err(error) => gallery.fault.set(ui, Some(error.to_string())),
    }
}

#[wasm_bindgen]
extern "C" {
    /// `loader.js` gives this, which fetches the code that the first page does without.
    #[wasm_bindgen(js_name = loadRest)]
    fn load_rest() -> Promise;
}

/// After a failure, the next page to be chosen tries again.
fn bring_pages(ui: &mut Ui, gallery: Gallery) {
    gallery.has_all_pages.set(ui, false);
    let arrived = move |ui: &mut Ui, loaded: Result<_, JsValue>| match loaded {
        Ok(_) => gallery.has_all_pages.set(ui, true),
        Err(thrown) => {
            let cause = String::from(thrown.unchecked_into::<js_sys::Error>().message());
            gallery.fault.set(ui, Some(format!("This page could not be loaded: {cause}.")));
        }
    };
    ui.watch(
        move |ui| gallery.page.get(ui),
        move |ui, shown| {
            if shown != Page::first() && !gallery.has_all_pages.get(ui) {
                ui.spawn(JsFuture::from(load_rest()), arrived);
            }
        },
    );
}

/// A page cannot read the system's fonts. Those of other scripts wait until they are wanted.
fn bring_fonts(ui: &mut Ui, gallery: Gallery) {
    add_font(ui, MONOSPACE);
    let (has_composed, poster) = (ui.signal(false), ui.poster());
    let composed = move |_: &_| _ = poster.post(move |ui| has_composed.set(ui, true));
    EventListener::once(&page(), "compositionstart", composed).forget();
    let mut waiting = SCRIPTS.into_iter();
    ui.watch(
        move |ui| has_composed.get(ui) || Some(gallery.page.get(ui)) == Page::named("Text"),
        move |ui, are_wanted| {
            if are_wanted {
                // They go on loading if the page is left.
                ui.detached(|ui| waiting.by_ref().for_each(|name| add_font(ui, name)));
            }
        },
    );
}

fn add_font(ui: &mut Ui, name: &'static str) {
    let fetch = async move {
        let response = JsFuture::from(page().fetch_with_str(&format!("fonts/{name}.ttf"))).await?;
        let bytes = JsFuture::from(response.unchecked_into::<Response>().array_buffer()?).await?;
        Ok::<_, JsValue>(Uint8Array::new(&bytes).to_vec())
    };
    ui.spawn(fetch, move |ui, bytes| match bytes.map(|bytes| ui.add_font(bytes)) {
        Ok(Ok(_)) => {}
        Ok(Err(error)) => cloisonne::log_error(format_args!("fonts/{name}.ttf: {error}")),
        Err(thrown) => cloisonne::log_error(format_args!("fonts/{name}.ttf: {thrown:?}")),
    });
}
