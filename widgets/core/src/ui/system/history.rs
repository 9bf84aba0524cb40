//! The app's address, and the list of those that the user can go back and forward to.

use super::Address;
use super::seam::History;
use crate::ui::Ui;
use crate::ui::state::Signal;

/// The oldest address is forgotten beyond this many, as in a browser.
const MAX_ENTRIES: usize = 100;

#[derive(Default)]
pub(in crate::ui) struct Navigation {
    /// `None` only while the `Ui` is being made.
    pub address: Option<Signal<Address>>,
    /// A browser's history. Elsewhere the app gets one of its own when it first needs one.
    pub history: Option<Box<dyn History>>,
}

struct OwnHistory {
    entries: Vec<Address>,
    at: usize,
}

impl History for OwnHistory {
    fn current(&self) -> Address {
        self.entries[self.at].clone()
    }

    fn push(&mut self, address: Address) {
        self.entries.truncate(self.at + 1);
        self.entries.push(address);
        if self.entries.len() > MAX_ENTRIES {
            self.entries.remove(0);
        }
        self.at = self.entries.len() - 1;
    }

    fn replace(&mut self, address: Address) {
        self.entries[self.at] = address;
    }

    fn go(&mut self, steps: isize) {
        let to = self.at.checked_add_signed(steps).filter(|&to| to < self.entries.len());
        self.at = to.unwrap_or(self.at);
    }
}

impl Ui {
    /// Where in the app the user is. A binding or watch that reads this runs again when it changes.
    ///
    /// In a browser it is the page's URL, and follows Back, Forward and the address bar. Elsewhere
    /// it starts as `/`, and the app has a history of its own.
    pub fn address(&self) -> &Address {
        signal(self).read(self)
    }

    /// Goes to another address, from which Back returns. No page is loaded, and the scheme and host
    /// stay as they are. Going to the present address does nothing.
    pub fn push_address(&mut self, address: Address) {
        if let Some(address) = other_address(self, address) {
            navigate(self, |history| history.push(address));
        }
    }

    /// As [`Ui::push_address`], in place of the present address. Browsers refuse more than a few
    /// changes a second, so do not call it at each step of a drag.
    pub fn replace_address(&mut self, address: Address) {
        if let Some(address) = other_address(self, address) {
            navigate(self, |history| history.replace(address));
        }
    }

    /// Goes back to the address before, if there is one. A browser does so a moment later, and may
    /// leave the app.
    pub fn go_back(&mut self) {
        navigate(self, |history| history.go(-1));
    }

    /// Undoes [`Ui::go_back`].
    pub fn go_forward(&mut self) {
        navigate(self, |history| history.go(1));
    }
}

fn signal(ui: &Ui) -> Signal<Address> {
    ui.navigation.address.expect("the Ui has been made")
}

/// The address on the app's own host, unless the app is there already.
fn other_address(ui: &Ui, mut address: Address) -> Option<Address> {
    address.origin.clone_from(&ui.address().origin);
    (address != *ui.address()).then_some(address)
}

fn navigate(ui: &mut Ui, change: impl FnOnce(&mut dyn History)) {
    let entries = vec![ui.address().clone()];
    let own = || Box::new(OwnHistory { entries, at: 0 }) as Box<dyn History>;
    let history = ui.navigation.history.get_or_insert_with(own);
    change(&mut **history);
    let address = history.current();
    report_address(ui, address);
}

/// Says that the user has come to an address.
pub fn report_address(ui: &mut Ui, address: Address) {
    signal(ui).set(ui, address);
}

/// Has the app follow a browser's history.
pub fn set_history(ui: &mut Ui, history: Box<dyn History>) {
    report_address(ui, history.current());
    ui.navigation.history = Some(history);
}
