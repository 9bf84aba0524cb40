//! One tab of a bar.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::{State, Styled};
use cloisonne_core::{AccessCx, Cx, Drag, DropTarget, DropZone, Event, Key, PointerButton, Role};
use cloisonne_core::{Ui, View, Widget, WidgetId};

use super::tab_bar::{Bar, Host, Strip};
use crate::cross::cross;
use cloisonne_widgets::authoring::{part, tab_stop_if, translated_label};
use cloisonne_widgets::controls::{LabelView, text};

pub(super) struct DraggedTab<K> {
    pub key: K,
    /// The bar or dock within which the tab may be dropped.
    pub family: WidgetId,
}

pub(super) struct Tab {
    index: usize,
}

/// Whether keys have brought the focus to a tab within a widget.
pub(super) fn has_focus_on_a_tab(ui: &Ui, within: WidgetId) -> bool {
    let focus = ui.window_of(within).and_then(|window| ui.focused(window));
    focus.is_some_and(|id| ui.handle::<Tab>(id).is_some() && ui.has_state(id, State::FocusVisible))
        && ui.has_state(within, State::FocusWithin)
}

impl<K: Clone + Eq + Hash + 'static> Bar<K> {
    fn index(&self, ui: &Ui, key: &K) -> usize {
        self.indices.with(ui, |all| all.get(key).copied().unwrap_or(0))
    }

    pub fn is_chosen(&self, ui: &Ui, key: &K) -> bool {
        (self.wiring.chosen)(ui).as_ref() == Some(key)
    }

    /// Makes a closure of a method that takes this tab's key.
    fn reading<T>(
        self: &Rc<Self>,
        key: &K,
        read: fn(&Self, &Ui, &K) -> T,
    ) -> impl Fn(&Ui) -> T + use<K, T> {
        let (bar, key) = (self.clone(), key.clone());
        move |ui| read(&bar, ui, &key)
    }

    pub fn tab(self: &Rc<Self>, key: &K) -> View<Tab> {
        let title = || self.reading(key, |bar, ui, key| (bar.wiring.title)(ui, key));
        let is_stop = self.reading(key, |bar, ui, key| {
            let chosen = (bar.wiring.chosen)(ui)
                .and_then(|own| bar.indices.with(ui, |all| all.get(&own).copied()));
            chosen.unwrap_or(0) == bar.index(ui, key)
        });
        let show = |tab: &mut Tab, cx: &mut Cx<'_>, (index, is_chosen)| {
            if is_chosen && (!cx.has_state(State::Selected) || tab.index != index) {
                let (id, ui) = (cx.id(), cx.ui());
                ui.parent(id).and_then(|strip| {
                    ui.update(ui.handle(strip)?, |strip: &mut Strip, cx| strip.show(cx, id))
                });
            }
            tab.index = index;
            cx.set_state(State::Selected, is_chosen);
            cx.request_access();
        };
        let (bar, own, leaves_focus) =
            (self.clone(), key.clone(), matches!(self.wiring.host, Host::Dock(_)));
        let tab = tab_stop_if(View::new(Tab { index: 0 }).bind_label(title()), is_stop)
            .child(text(title()).ellipsis().min_width(0))
            .bind(
                show,
                self.reading(key, |bar, ui, key| (bar.index(ui, key), bar.is_chosen(ui, key))),
            )
            .on_mount(move |ui, tab| ui.set_focus_on_press(tab, !leaves_focus))
            .on_click(move |ui| (bar.wiring.choose)(ui, &own));
        self.movable(self.closable(tab, key), key)
    }

    fn closable(self: &Rc<Self>, tab: View<Tab>, key: &K) -> View<Tab> {
        let Some(close) = self.wiring.close.clone() else { return tab };
        let key = key.clone();
        let close = move |ui: &mut Ui| close(ui, &key);
        let button = translated_label(part("close").child(cross()), "Close")
            .on_click(close.clone())
            .unfocusable();
        tab.child(button).on_event(move |cx, event| {
            let (id, had_focus) = (cx.id(), cx.has_state(State::Focus));
            let asks = match event {
                Event::Key(press) => press.key == Key::Delete,
                Event::PointerDown(pointer) => pointer.button == PointerButton::Middle,
                _ => false,
            };
            if let Some(strip) = cx.ui().parent(id).filter(|_| asks) {
                cx.ui().defer(close.clone());
                cx.ui().defer(move |ui| {
                    if had_focus && !ui.contains(id) && ui.contains(strip) {
                        ui.focus_within(strip);
                    }
                });
                cx.handled();
            }
        })
    }

    fn movable(self: &Rc<Self>, tab: View<Tab>, key: &K) -> View<Tab> {
        if self.wiring.place.is_none() {
            return tab;
        }
        let before = || {
            let index = self.reading(key, Self::index);
            move |ui: &Ui, zone: DropZone| index(ui) + usize::from(zone.is_after())
        };
        let ((taking, taken), (asking, asked)) =
            ((self.clone(), before()), (self.clone(), before()));
        let target =
            DropTarget::new(move |ui, dragged, zone| taking.place(ui, dragged, taken(ui, zone)))
                .zones([DropZone::Start, DropZone::End])
                .accepts(move |ui, dragged, zone| {
                    asking.index_for(ui, dragged, asked(ui, zone)).is_some()
                });
        let (key, family) = (key.clone(), self.family());
        tab.draggable(move |_| Drag::new(DraggedTab { key: key.clone(), family }))
            .drop_target(target)
    }
}

impl Widget for Tab {
    fn name(&self) -> &'static str {
        "tab"
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Tab);
        cx.item_index(self.index);
    }
}
