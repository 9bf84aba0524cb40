//! Joins the app's address to the page's URL.

use gloo_events::EventListener;
use wasm_bindgen::JsValue;

use super::dom;
use crate::Ui;
use crate::driver::{self, History};
use crate::system::Address;

struct BrowserHistory {
    _listener: EventListener,
}

pub(super) fn follow(ui: &mut Ui) {
    let poster = ui.poster();
    // It comes for Back and Forward, and for a new fragment from a link or the address bar. The URL
    // is read in the app's turn, in case the app has changed it by then.
    let _listener = EventListener::new(&dom::window(), "popstate", move |_| {
        poster.post(|ui| driver::report_address(ui, url()));
    });
    driver::set_history(ui, Box::new(BrowserHistory { _listener }));
}

fn url() -> Address {
    Address::default().join(&dom::window().location().href().unwrap_or_default())
}

fn change(change: impl FnOnce(web_sys::History) -> Result<(), JsValue>) {
    if let Err(thrown) = dom::window().history().and_then(change) {
        crate::log_error(format_args!("cannot change the address: {}", dom::cause(thrown)));
    }
}

impl History for BrowserHistory {
    fn current(&self) -> Address {
        url()
    }

    fn push(&mut self, address: Address) {
        change(|own| own.push_state_with_url(&JsValue::NULL, "", Some(&address.to_string())));
    }

    fn replace(&mut self, address: Address) {
        change(|own| own.replace_state_with_url(&JsValue::NULL, "", Some(&address.to_string())));
    }

    fn go(&mut self, steps: isize) {
        change(|own| own.go_with_delta(steps as i32));
    }
}
