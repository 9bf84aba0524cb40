//! The gallery's window: navigation, the page, and the bars above and below it.

mod code;
mod dials;
mod pages;
mod palette;
mod sample;
mod status;
mod studio;

use cloisonne::prelude::*;
use cloisonne::render::{Fills, RenderStats};
use cloisonne::{Cx, Panel, Widget};
pub use pages::{Page, pages};
pub use status::Meter;

/// Below this width the sidebar gives way to a menu.
const NARROW: f64 = 900.0;

/// What the whole window shares.
#[derive(Clone, Copy)]
pub struct Gallery {
    pub page: Signal<Page>,
    /// `None` follows the system.
    pub scheme: Signal<Option<ColorScheme>>,
    pub fills: Signal<Fills>,
    pub stats: Signal<RenderStats>,
    /// Shown above the status bar.
    pub fault: Signal<Option<String>>,
}

impl Gallery {
    pub fn new(ui: &mut Ui, page: Page) -> Self {
        Self {
            page: ui.signal(page),
            scheme: ui.signal(None),
            fills: ui.signal(Fills::Auto),
            stats: ui.signal(RenderStats::default()),
            fault: ui.signal(None),
        }
    }

    pub fn view(self, ui: &mut Ui) -> AnyView {
        let (sheet, errors) = Stylesheet::parse(include_str!("gallery.css"));
        errors.into_iter().for_each(|error| cloisonne::log_error(error.in_file("gallery.css")));
        ui.set_stylesheet(sheet);
        ui.watch(move |ui| self.scheme.get(ui), Ui::set_color_scheme);

        // Made out here, the design outlasts a visit to other pages.
        let design = studio::Design::new(ui);
        let main = column().class("main").child(self.header(ui)).child_for(
            move |ui| self.page.get(ui),
            move |ui, page| {
                let content = page.build(ui, design).grow(1.0);
                scroll_view(content).class("page").label(page.name)
            },
        );
        View::new(WidthWatcher).child(self.sidebar()).child(main.child(status::bar(self))).any()
    }

    fn sidebar(self) -> View<Panel> {
        let link = move |page: Page| {
            (row().class("link").role(Role::Link).label(page.name).child(label(page.name)))
                .class_if("current", move |ui| self.page.get(ui) == page)
                .on_click(move |ui| self.page.set(ui, page))
        };
        let groups = pages::GROUPS.iter().map(|&(title, pages)| {
            (column().class("group").child(label(title).class("group-title")))
                .children(pages.iter().copied().map(link))
        });
        let brand = row().class("brand").child(panel().class("logo")).child(label("Cloisonne"));
        let links = column().class("links").role(Role::Navigation).label("Pages").children(groups);
        column().class("sidebar").child(brand).child(links)
    }

    fn header(self, ui: &mut Ui) -> View<Panel> {
        let title = column()
            .class("title")
            .child(text(move |ui| self.page.get(ui).name).class("name").role(Role::Heading))
            .child(text(move |ui| self.page.get(ui).summary).class("muted").ellipsis());
        let menu = select(pages().map(|page| (page, page.name))).label("Page").value(self.page);
        let (light, dark) = (Some(ColorScheme::Light), Some(ColorScheme::Dark));
        let schemes = radio_group([(None, "System"), (light, "Light"), (dark, "Dark")]);
        (row().class("top-bar").child(title).child(menu.class("page-menu")).child(accents(ui)))
            .child(schemes.class("segmented").label("Colour scheme").value(self.scheme))
    }
}

fn accents(ui: &mut Ui) -> View<Panel> {
    let chosen = ui.signal(palette::ACCENTS[0].0);
    let dots = palette::ACCENTS.map(|(name, color)| {
        (panel().class("accent").background(color).role(Role::Button))
            .label(format!("{name} accent"))
            .class_if("current", move |ui| chosen.get(ui) == name)
            .on_click(move |ui| {
                chosen.set(ui, name);
                ui.set_theme(ui.theme().clone().accent(color));
            })
    });
    row().class("accents").children(dots)
}

/// The outermost box, which has the class `narrow` in a small window.
struct WidthWatcher;

impl Widget for WidthWatcher {
    fn name(&self) -> &'static str {
        "gallery"
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, narrow) = (cx.id(), cx.size().width < NARROW);
        cx.ui().set_class(id, "narrow", narrow);
    }
}
