//! Starts the gallery in a browser. `#studio` in the address names a page, and `?theme=dark` and
//! `?fills=vello` are the flags of those names.

use std::process::ExitCode;

use cloisonne::prelude::*;
use gloo_events::EventListener;
use js_sys::Uint8Array;
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, UrlSearchParams};

use super::app::{Gallery, Page};
use super::flags::Flags;

/// What `scripts/web.sh` cuts from the system's fonts. Only the first is needed on every page.
const MONOSPACE: &str = "mono";
const SCRIPTS: [&str; 5] = ["cjk", "arabic", "devanagari", "thai", "emoji"];

fn page() -> web_sys::Window {
    web_sys::window().unwrap_throw()
}

pub fn main() -> ExitCode {
    let query = UrlSearchParams::new_with_str(&page().location().search().unwrap_throw());
    let query = query.unwrap_throw();
    let given = ["theme", "fills"].map(|name| Some(format!("--{name}={}", query.get(name)?)));
    let flags = Flags::parse(lexopt::Parser::from_args(given.into_iter().flatten()));
    let fault = flags.as_ref().err().map(ToString::to_string);
    let started = super::window(&flags.ok().flatten().unwrap_or_default(), |ui, gallery| {
        gallery.fault.set(ui, fault);
        follow_address(ui, gallery);
        bring_fonts(ui, gallery);
    });
    started
        .inspect_err(|error| cloisonne::log_error(error))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn name_in_address() -> String {
    page().location().hash().unwrap_throw().trim_start_matches('#').into()
}

fn page_in_address() -> Option<Page> {
    let name = name_in_address();
    if name.is_empty() { Some(Page::first()) } else { Page::named(&name) }
}

fn follow_address(ui: &mut Ui, gallery: Gallery) {
    let go = move |ui: &mut Ui| match page_in_address() {
        Some(named) => gallery.page.set(ui, named),
        None => {
            gallery.fault.set(ui, Some(format!("There is no page called {}.", name_in_address())))
        }
    };
    go(ui);
    let poster = ui.poster();
    EventListener::new(&page(), "hashchange", move |_| _ = poster.post(go)).forget();
    let mut before = gallery.page.get(ui);
    ui.watch(
        move |ui| gallery.page.get(ui),
        move |ui, shown| {
            if std::mem::replace(&mut before, shown) != shown {
                gallery.fault.set(ui, None);
                if page_in_address() != Some(shown) {
                    page().location().set_hash(&shown.name.to_lowercase()).unwrap_throw();
                }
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
