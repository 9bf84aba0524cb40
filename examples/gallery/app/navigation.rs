//! The list of pages, and the search through them and their samples.

use cloisonne::authoring::rove;
use cloisonne::prelude::*;
use cloisonne::{Cx, Event};

use super::pages::{GROUPS, Page, pages};
use super::sample::Sample;
use super::{Gallery, icons};

/// The id of the view that scrolls the page.
pub const PAGE: &str = "page";

/// A line of the list.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Entry {
    Group(&'static str),
    Page(Page),
    /// One of a page's samples, by its place there.
    Sample(Page, usize),
    NothingFound,
}

pub fn sidebar(ui: &mut Ui, gallery: Gallery) -> View<Panel> {
    let query = ui.signal(String::new());
    let listed = move |ui: &Ui| entries(query.read(ui));
    let field = (text_input().id("search").label("Search").placeholder("Search").value(query))
        .on_submit(move |ui, _| {
            listed(ui).into_iter().take(1).for_each(|first| go(ui, gallery, first))
        })
        .shortcut(Key::Escape, move |ui| {
            gallery.is_browsing.set(ui, gallery.is_browsing.get(ui) && !query.read(ui).is_empty());
            query.set(ui, String::new());
        });
    let find = Command::new("Search", move |ui| {
        gallery.is_browsing.set(ui, true);
        ui.defer(|ui| ui.find("search").into_iter().for_each(|field| ui.focus(field)));
    });
    let close = icons::button("Close the list", icons::CLOSE).class("when-narrow");
    let brand = (row().class("brand").child(panel().class("logo")))
        .child(label("Cloisonne").grow(1.0))
        .child(close.on_click(move |ui| gallery.is_browsing.set(ui, false)));
    let links = (column().id("links").class("links").role(Role::Navigation).label("Pages"))
        .one_tab_stop()
        .on_event(|cx, event| {
            let (list, ui) = (cx.id(), cx.ui());
            let links = Vec::from_iter(
                ui.children(list).into_iter().filter(|&id| ui.attr(id, "page").is_some()),
            );
            rove(cx, event, &links, &[Axis::Vertical]);
        })
        .keyed(listed, move |_, &entry| line(gallery, entry));
    (column().class("sidebar").window_commands([find.keys(Shortcut::command('k'))]))
        .child(brand)
        .child(row().class("search").child(field).child(icons::drawn(icons::SEARCH)))
        .child(links)
}

/// Page Up and Page Down scroll the page from the bars around it too.
pub fn page_keys(cx: &mut Cx<'_>, event: &Event) {
    let way = match event {
        Event::Key(press) if press.modifiers != Modifiers::NONE => return,
        Event::Key(press) if press.key == Key::PageDown => 1.0,
        Event::Key(press) if press.key == Key::PageUp => -1.0,
        _ => return,
    };
    let ui = cx.ui();
    let Some(page) = ui.find(PAGE).filter(|&page| !ui.is_in_use(page)) else { return };
    let height = ui.layout_box(page).map_or(0.0, |laid| laid.height());
    ui.scroll_to(
        page,
        ui.scroll_offset(page) + cloisonne::kurbo::Vec2::new(0.0, way * 0.9 * height),
    );
    cx.handled();
}

/// Shows the list in a narrow window, with the focus on the present page.
pub fn browse(ui: &mut Ui, gallery: Gallery) {
    gallery.is_browsing.set(ui, true);
    ui.defer(|ui| {
        let current = ui.find("links").and_then(|links| ui.part(links, "current"));
        current.or(ui.find("links")).into_iter().for_each(|link| ui.focus_within(link));
    });
}

/// With no words, every page. Otherwise the pages and samples that have them all: first by their
/// names, and then by what is said of them or by their code. Words' beginnings come before their
/// middles, and pages before samples.
fn entries(query: &str) -> Vec<Entry> {
    let query = query.to_lowercase();
    if query.trim().is_empty() {
        let group = |(title, pages): (&'static str, &'static [Page])| {
            let title = (!title.is_empty()).then_some(Entry::Group(title));
            title.into_iter().chain(pages.iter().copied().map(Entry::Page))
        };
        return GROUPS.into_iter().flat_map(group).collect();
    }
    let rank = |texts: &[&str]| {
        let mut so_far = String::new();
        texts.iter().position(|text| {
            so_far += &format!(" {}", text.to_lowercase());
            query.split_whitespace().all(|word| so_far.contains(word))
        })
    };
    let mut found = Vec::new();
    for page in pages() {
        found.extend(rank(&[page.name, page.summary]).zip(Some(Entry::Page(page))));
        for (index, sample) in page.samples().iter().enumerate() {
            let rank = rank(&[&sample.title(), &sample.note(), &sample.function()]);
            found.extend(rank.zip(Some(Entry::Sample(page, index))));
        }
    }
    let is_inside_a_word = |name: &str| {
        let name = name.to_lowercase();
        !query.split_whitespace().all(|own| name.split(' ').any(|word| word.starts_with(own)))
    };
    found.sort_by_cached_key(|&(rank, entry)| match entry {
        Entry::Sample(page, index) => {
            (rank, is_inside_a_word(&page.samples()[index].title()), true)
        }
        Entry::Page(page) => (rank, is_inside_a_word(page.name), false),
        Entry::Group(_) | Entry::NothingFound => (rank, true, true),
    });
    let found = Vec::from_iter(found.into_iter().map(|(_, entry)| entry));
    if found.is_empty() { vec![Entry::NothingFound] } else { found }
}

fn line(gallery: Gallery, entry: Entry) -> AnyView {
    let link = |page: Page, name: String| {
        (row().class("link").attr("page", page.name).role(Role::Link).label(&name))
            .child(icons::drawn(page.icon))
            .child(label(name).ellipsis())
            .on_click(move |ui| go(ui, gallery, entry))
    };
    match entry {
        Entry::Group(title) => label(title).class("group-title").any(),
        Entry::NothingFound => label("Nothing found").class("group-title").any(),
        Entry::Page(page) => link(page, page.name.into())
            .class_if("current", move |ui| gallery.page.get(ui) == page)
            .bind(
                |_, cx, is_current| {
                    let id = cx.id();
                    if is_current {
                        cx.ui().reveal(id);
                    }
                },
                move |ui| gallery.page.get(ui) == page,
            )
            .any(),
        Entry::Sample(page, index) => link(page, Sample::title(page.samples()[index])).any(),
    }
}

fn go(ui: &mut Ui, gallery: Gallery, entry: Entry) {
    let (Entry::Page(page) | Entry::Sample(page, _)) = entry else { return };
    gallery.page.set(ui, page);
    gallery.is_browsing.set(ui, false);
    ui.defer(|ui| ui.find(PAGE).into_iter().for_each(|page| ui.focus(page)));
    if let Entry::Sample(_, index) = entry {
        let name = page.samples()[index].name;
        ui.defer(move |ui| ui.find(name).into_iter().for_each(|card| ui.reveal(card)));
    }
}
