//! The pages of a fixed row of tabs.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::State;
use cloisonne_core::{
    AccessCx, AnyView, Cx, Event, EventType, Role, Signal, Ui, View, Widget, WidgetId,
};
use rustc_hash::FxHashMap;

use super::page::{Build, add_page, holds, set_page_shown};
use cloisonne_widgets::authoring::part;

/// The widget of [`tab_panel`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TabPanel;

/// Shows the page for the chosen tab. A page is built when it first shows, and keeps its contents,
/// scroll offsets and focus while another does. For tabs that close, use a [`dock`](super::dock()).
#[track_caller]
pub fn tab_panel<T: Clone + Eq + Hash + 'static, V: Into<AnyView>>(
    chosen: Signal<T>,
    mut page: impl FnMut(&mut Ui, &T) -> V + 'static,
) -> View<TabPanel> {
    let pages = Rc::new(RefCell::new(Pages {
        build: Box::new(move |ui, tab| page(ui, tab).into()),
        built: FxHashMap::default(),
        offsets: FxHashMap::default(),
        shown: None,
    }));
    let revealing = pages.clone();
    let reveal = move |cx: &mut Cx<'_>, event: &Event| {
        let (&Event::Reveal(inner), Ok(pages)) = (event, revealing.try_borrow()) else { return };
        if let Some((tab, _)) = pages.built.iter().find(|&(_, &page)| holds(cx.ui(), page, inner)) {
            chosen.set(cx.ui(), tab.clone());
        }
    };
    let show = move |_: &mut TabPanel, cx: &mut Cx<'_>, tab| pages.borrow_mut().show(cx, tab);
    View::new(TabPanel)
        .default_stylesheet(super::RULES)
        .focusable()
        .on_event(reveal)
        .bind(show, move |ui| chosen.get(ui))
}

struct Pages<T> {
    build: Build<T>,
    built: FxHashMap<T, WidgetId>,
    /// How far the panel itself was scrolled when each page last showed.
    offsets: FxHashMap<WidgetId, Vec2>,
    shown: Option<WidgetId>,
}

impl<T: Eq + Hash> Pages<T> {
    fn show(&mut self, cx: &mut Cx<'_>, tab: T) {
        let (panel, ui) = (cx.id(), cx.ui());
        let page = *self.built.entry(tab).or_insert_with_key(|tab| {
            let view = ui.build(|ui| part("page").child((self.build)(ui, tab)));
            add_page(ui, panel, view)
        });
        let Some(old) = self.shown.replace(page).filter(|&old| old != page) else { return };
        set_page_shown(ui, old, false);
        set_page_shown(ui, page, true);
        self.offsets.insert(old, ui.scroll_offset(panel));
        ui.scroll_to(panel, self.offsets.get(&page).copied().unwrap_or_default());
        if ui.has_state(old, State::FocusWithin) {
            ui.offer_focus(page);
        }
    }
}

impl Widget for TabPanel {
    fn name(&self) -> &'static str {
        "tab-panel"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::TabPanel);
    }
}
