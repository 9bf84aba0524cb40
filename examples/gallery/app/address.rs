//! Joins the gallery to its address and to storage, as a web page is.

use cloisonne::prelude::*;
use cloisonne::system;

use super::studio::keeping;
use super::{Gallery, Page, TITLE};

const STORED_SCHEME: &str = "gallery-scheme";
const SCHEMES: [(ColorScheme, &str); 2] =
    [(ColorScheme::Light, "light"), (ColorScheme::Dark, "dark")];

impl Gallery {
    /// Names the page in the address and the title, and keeps the scheme and the studio's design.
    pub fn join_the_web(self, ui: &mut Ui) {
        follow_address(ui, self);
        keep_scheme(ui, self);
        // The first page has no use for the design.
        let mut is_kept = false;
        ui.watch(
            move |ui| self.page.get(ui) == Page::studio() && self.has_all_pages.get(ui),
            move |ui, is_shown| {
                if is_shown && !std::mem::replace(&mut is_kept, true) {
                    ui.detached(|ui| keeping::keep(ui, self.design));
                }
            },
        );
    }
}

fn page_called(name: &str) -> Option<Page> {
    match name {
        "" => Some(Page::first()),
        _ if keeping::word_in(name).is_some() => Some(Page::studio()),
        _ => Page::named(name),
    }
}

fn follow_address(ui: &mut Ui, gallery: Gallery) {
    ui.watch(
        |ui| ui.address().fragment(),
        move |ui, name| match page_called(&name) {
            Some(named) => gallery.page.set(ui, named),
            None => gallery.fault.set(ui, Some(format!("There is no page called {name:.40}."))),
        },
    );
    let mut before = gallery.page.get(ui);
    ui.watch(
        move |ui| gallery.page.get(ui),
        move |ui, shown| {
            let title = match shown == Page::first() {
                true => TITLE.into(),
                false => format!("{} · {TITLE}", shown.name),
            };
            ui.set_title(ui.main_window(), title);
            if std::mem::replace(&mut before, shown) != shown {
                gallery.fault.set(ui, None);
                if page_called(&ui.address().fragment()) != Some(shown) {
                    ui.push_address(ui.address().clone().with_fragment(&shown.name.to_lowercase()));
                }
            }
        },
    );
}

/// A scheme that the address asks for comes before the stored one, and does not replace it.
fn keep_scheme(ui: &mut Ui, gallery: Gallery) {
    system::load(ui, STORED_SCHEME, move |ui, stored| {
        let stored = stored.ok().flatten();
        let named = SCHEMES.into_iter().find(|(_, name)| stored.as_deref() == Some(name));
        let mut before = gallery.scheme.get(ui).or(named.map(|(scheme, _)| scheme));
        gallery.scheme.set(ui, before);
        ui.watch(
            move |ui| gallery.scheme.get(ui),
            move |ui, scheme| {
                if std::mem::replace(&mut before, scheme) != scheme {
                    let named = SCHEMES.into_iter().find(|&(own, _)| Some(own) == scheme);
                    // Where the browser keeps nothing, the choice still holds for this visit.
                    system::store(ui, STORED_SCHEME, named.map(|(_, name)| name), |_, _| {});
                    ui.replace_address(ui.address().clone().with_query("theme", None));
                }
            },
        );
    });
}
