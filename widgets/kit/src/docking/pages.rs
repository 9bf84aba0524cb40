//! Keeps a dock's pages in step with its tabs. A page is moved or renamed, never built again.

use std::hash::Hash;

use cloisonne_core::style::Styled;
use cloisonne_core::{Role, Signal, Ui, WidgetId};
use rustc_hash::{FxHashMap, FxHashSet};

use super::layout::{DockLayout, Pane, TabEntry, TabId};
use super::page::{Build, TabKey, add_page, holds, set_page_shown};
use super::tab_bar::Title;
use cloisonne_widgets::authoring::part;

struct Page<K> {
    widget: WidgetId,
    key: Signal<K>,
}

pub(super) struct Pages<K> {
    build: Build<K>,
    title: Title<K>,
    built: FxHashMap<TabId, Page<K>>,
}

impl<K: Clone + Eq + Hash + 'static> Pages<K> {
    pub fn new(build: Build<K>, title: Title<K>) -> Self {
        Self { build, title, built: FxHashMap::default() }
    }

    /// The page that shows in a pane.
    pub fn shown_in(&self, pane: &Pane<K>) -> Option<WidgetId> {
        Some(self.built.get(&pane.tabs.get(pane.shown)?.id)?.widget)
    }

    /// The key of the page that a widget is in.
    pub fn key_around(&self, ui: &Ui, inner: WidgetId) -> Option<K> {
        Some(self.built.values().find(|page| holds(ui, page.widget, inner))?.key.get(ui))
    }

    /// Gives each page to its tab, and removes those that have none. A page follows a tab that is
    /// renamed, and otherwise its key, as when a layout is restored.
    pub fn follow_tabs(&mut self, ui: &mut Ui, layout: &DockLayout<K>) {
        let tabs = || layout.panes().flat_map(|pane| &pane.tabs);
        let open = FxHashSet::from_iter(tabs().map(|tab| tab.id));
        let mut spare = FxHashMap::default();
        for (_, page) in self.built.extract_if(|id, _| !open.contains(id)) {
            if let Some(key) = page.key.try_read(ui) {
                spare.insert(key.clone(), page);
            }
        }
        for TabEntry { key, id } in tabs() {
            if let Some(page) = self.built.get(id) {
                page.key.set(ui, key.clone());
            } else if let Some(page) = spare.remove(key) {
                self.built.insert(*id, page);
            }
        }
        for page in spare.into_values() {
            ui.remove(page.widget);
        }
    }

    /// Brings the pages of a pane into `holder`, and shows the current one, which may be new.
    pub fn show(&mut self, ui: &mut Ui, pane: &Pane<K>, holder: WidgetId) {
        if let Some(tab) = pane.tabs.get(pane.shown).filter(|tab| !self.built.contains_key(&tab.id))
        {
            self.add(ui, tab, holder);
        }
        for (index, tab) in pane.tabs.iter().enumerate() {
            let Some(&Page { widget, .. }) = self.built.get(&tab.id) else { continue };
            if ui.parent(widget) != Some(holder) {
                ui.reparent(widget, holder, usize::MAX);
            }
            set_page_shown(ui, widget, index == pane.shown);
        }
    }

    fn add(&mut self, ui: &mut Ui, tab: &TabEntry<K>, holder: WidgetId) {
        let (title, mut made) = (self.title.clone(), None);
        let view = ui.build(|ui| {
            let key = *made.insert(ui.signal(tab.key.clone()));
            let content = ui.provide(TabKey(key), |ui| (self.build)(ui, &tab.key));
            part("page")
                .role(Role::TabPanel)
                .bind_label(move |ui| title(ui, key.read(ui)))
                .child(content.grow(1.0).min_height(0))
        });
        let widget = add_page(ui, holder, view);
        self.built.extend(made.map(|key| (tab.id, Page { widget, key })));
    }
}
