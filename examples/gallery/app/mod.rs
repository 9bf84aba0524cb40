//! The gallery's window: navigation, the page, and the bars above and below it.

#[cfg_attr(
    not(any(test, target_family = "wasm")),
    expect(dead_code, reason = "a desktop has no address")
)]
mod address;
mod appearance;
mod code;
mod dials;
mod icons;
mod navigation;
mod pages;
mod palette;
mod sample;
mod status;
mod studio;

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};
pub use pages::{Page, pages};
pub use status::Meter;

pub const TITLE: &str = "Cloisonne gallery";

/// What the whole window shares.
#[derive(Clone, Copy)]
pub struct Gallery {
    pub page: Signal<Page>,
    /// `None` follows the system.
    pub scheme: Signal<Option<ColorScheme>>,
    pub fills: Signal<Fills>,
    pub shows_counters: Signal<bool>,
    pub stats: Signal<RenderStats>,
    /// Shown at the foot of the window.
    pub fault: Signal<Option<String>>,
    /// In a browser, the code of all but the first page comes later.
    pub has_all_pages: Signal<bool>,
    /// It outlasts a visit to other pages.
    design: studio::Design,
    /// Whether the list of pages covers a narrow window.
    is_browsing: Signal<bool>,
}

impl Gallery {
    pub fn new(ui: &mut Ui, page: Page) -> Self {
        Self {
            page: ui.signal(page),
            scheme: ui.signal(None),
            fills: ui.signal(Fills::Auto),
            shows_counters: ui.signal(false),
            stats: ui.signal(RenderStats::default()),
            fault: ui.signal(None),
            has_all_pages: ui.signal(true),
            design: studio::Design::new(ui),
            is_browsing: ui.signal(false),
        }
    }

    pub fn view(self, ui: &mut Ui) -> AnyView {
        let css = concat!(include_str!("gallery.css"), include_str!("studio/studio.css"));
        let (sheet, errors) = Stylesheet::parse(css);
        errors.into_iter().for_each(cloisonne::log_error);
        ui.set_stylesheet(sheet);
        ui.watch(move |ui| self.scheme.get(ui), Ui::set_color_scheme);

        let main = column().class("main").child(self.header(ui)).child_for(
            move |ui| {
                let page = self.page.get(ui);
                (page, page == Page::first() || self.has_all_pages.get(ui))
            },
            move |ui, &(page, is_here)| {
                let content = match is_here {
                    true => page.build(ui, self.design),
                    false => row().class("waiting").role(Role::Status).child(label("Loading…")),
                };
                scroll_view(content).id(navigation::PAGE).class("page").label(page.name)
            },
        );
        (row().class("gallery").class_if("browsing", move |ui| self.is_browsing.get(ui)))
            .on_event(navigation::page_keys)
            .child(navigation::sidebar(ui, self))
            .child(main.child(status::bar(self)))
            .any()
    }

    fn header(self, ui: &mut Ui) -> View<Panel> {
        let title = column()
            .class("title")
            .child(text(move |ui| self.page.get(ui).name).class("name").role(Role::Heading))
            .child(text(move |ui| self.page.get(ui).summary).class("muted").ellipsis());
        let browse = icons::button("Pages", icons::MENU).class("when-narrow");
        (row().class("top-bar"))
            .child(browse.on_click(move |ui| navigation::browse(ui, self)))
            .child(title)
            .child(appearance::popover(ui, self))
    }
}
