//! Keeps panes in step with a layout.

use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{
    AnyView, Axis, Control, Cx, DropTarget, DropZone, Event, EventType, FocusEntered,
};
use cloisonne_core::{Handle, Key, Modifiers, Shortcut, Signal, Ui, View, Widget, WidgetId};
use rustc_hash::FxHashMap;

use super::layout::{DockLayout, Id, Node};
use super::pages::Pages;
use super::tab::{DraggedTab, has_focus_on_a_tab};
use super::tab_bar::{Act, Host, TabBar, Title, Wiring};
use crate::sealed::Sealed;
use crate::{Splitter, splitter};
use cloisonne_widgets::authoring::{Part, find_part, part};

/// The widget of [`dock`].
pub struct Dock<K> {
    layout: Signal<DockLayout<K>>,
    title: Title<K>,
    close: Act<K>,
    /// Each node in order, with its axis if it is a split.
    shape: Vec<(Id, Option<Axis>)>,
    /// The widget that contains all the panes.
    frame: Option<WidgetId>,
    splitters: FxHashMap<Id, Handle<Splitter>>,
    panes: FxHashMap<Id, WidgetId>,
    pages: Pages<K>,
    /// The active pane, and the page that it shows.
    current: Option<(Id, WidgetId)>,
}

/// Panes of tabs, as a layout has them. The user resizes the panes, and drags a tab to another pane,
/// or to an edge of one to split it.
///
/// `page` builds a tab's content when it first shows. That lasts until the tab closes, wherever it
/// moves and whatever it is renamed to. Whenever another tab becomes the
/// [current](DockLayout::current) one, its page is [offered](Ui::offer_focus) the focus.
#[track_caller]
pub fn dock<K: Clone + Eq + Hash + 'static, V: Into<AnyView>>(
    layout: Signal<DockLayout<K>>,
    title: impl Fn(&Ui, &K) -> String + 'static,
    mut page: impl FnMut(&mut Ui, &K) -> V + 'static,
) -> View<Dock<K>> {
    let title: Title<K> = Rc::new(title);
    let dock = Dock {
        layout,
        title: title.clone(),
        close: Rc::new(move |ui, key| layout.write(ui).close(key)),
        shape: Vec::new(),
        frame: None,
        splitters: FxHashMap::default(),
        panes: FxHashMap::default(),
        pages: Pages::new(Box::new(move |ui, key| page(ui, key).into()), title),
        current: None,
    };
    let (control, shifted) = (Modifiers::CONTROL, Modifiers::CONTROL | Modifiers::SHIFT);
    let turns = [
        (control, Key::Tab, 1),
        (shifted, Key::Tab, -1),
        (control, Key::PageDown, 1),
        (control, Key::PageUp, -1),
    ];
    let view =
        View::new(dock).default_stylesheet(super::RULES).bind(Dock::show, move |ui| layout.get(ui));
    turns.into_iter().fold(view, |view, (modifiers, key, step)| {
        view.shortcut(Shortcut::new(modifiers, key), move |ui| turn(layout.write(ui), step))
    })
}

/// Shows a neighbour of the current tab, going round its pane.
fn turn<K: Clone + PartialEq>(layout: &mut DockLayout<K>, step: isize) {
    let next = layout.pane(layout.active).and_then(|pane| {
        let index = (pane.shown + pane.tabs.len())
            .checked_add_signed(step)?
            .checked_rem(pane.tabs.len())?;
        Some(pane.tabs[index].key.clone())
    });
    next.into_iter().for_each(|key| layout.open(key));
}

/// The builder methods of a [`dock`].
pub trait DockView<K>: Sealed {
    /// Asks the app when the user would close a tab, in place of closing it. The app calls
    /// [`DockLayout::close`] if it agrees.
    fn on_close(self, handler: impl Fn(&mut Ui, &K) + 'static) -> Self;
}

impl<K: Clone + Eq + Hash + 'static> DockView<K> for View<Dock<K>> {
    fn on_close(mut self, handler: impl Fn(&mut Ui, &K) + 'static) -> Self {
        self.widget_mut().close = Rc::new(handler);
        self
    }
}

impl<K: Clone + Eq + Hash + 'static> Dock<K> {
    /// Gives the focus to the page of the current tab.
    fn focus_page(&mut self, cx: &mut Cx<'_>) {
        if let Some((_, page)) = self.current {
            cx.ui().focus_within(page);
        }
    }

    /// Offers the focus to a page that has become the current one. If a field in another pane keeps
    /// the focus, that pane stays active, so that commands act on what the user is working in.
    fn offer_focus(&self, ui: &mut Ui, layout: &DockLayout<K>, page: WidgetId) {
        let has_focus = |own| own != page && ui.has_state(own, State::FocusWithin);
        match layout.panes().find(|pane| self.pages.shown_in(pane).is_some_and(has_focus)) {
            Some(pane) if !ui.may_take_focus(page) => self.layout.write(ui).active = pane.id,
            _ => ui.offer_focus(page),
        }
    }

    fn show(&mut self, cx: &mut Cx<'_>, layout: DockLayout<K>) {
        let (id, ui, is_first) = (cx.id(), cx.ui(), self.frame.is_none());
        let axis =
            |node: &Node<K>| if let Node::Split { axis, .. } = node { Some(*axis) } else { None };
        let shape = Vec::from_iter(layout.root.all().map(|(node, _)| (node.id(), axis(node))));
        let mut old_frame = None;
        if std::mem::replace(&mut self.shape, shape) != self.shape {
            let frame = ui.insert(id, 0, part("frame"));
            old_frame = self.frame.replace(frame);
            self.splitters.clear();
            self.place(ui, id, &layout.root, frame);
        }
        for (node, _) in layout.root.all() {
            if let (Node::Split { share, .. }, Some(&splitter)) =
                (node, self.splitters.get(&node.id()))
            {
                ui.update(splitter, |splitter, cx| splitter.set_value(cx, *share));
            }
        }
        self.show_pages(ui, &layout);
        // Old panes are removed last, once the surviving pages have been moved out of them.
        self.panes.retain(|&pane, _| layout.pane(pane).is_some());
        old_frame.into_iter().for_each(|frame| ui.remove(frame));

        let page = layout.pane(layout.active).and_then(|pane| self.pages.shown_in(pane));
        let current = page.map(|page| (layout.active, page));
        let has_changed = std::mem::replace(&mut self.current, current) != current;
        if let Some(page) = page.filter(|_| has_changed && !is_first && !has_focus_on_a_tab(ui, id))
        {
            self.offer_focus(ui, &layout, page);
        }
    }

    /// Makes the splitters of a node within `holder`, and puts its panes in them.
    fn place(&mut self, ui: &mut Ui, dock: WidgetId, node: &Node<K>, holder: WidgetId) {
        let (id, layout) = (node.id(), self.layout);
        match (node, self.panes.get(&id)) {
            (Node::Pane(_), Some(&pane)) if ui.contains(pane) => _ = ui.reparent(pane, holder, 0),
            (Node::Pane(_), _) => {
                _ = self.panes.insert(id, ui.insert(holder, 0, self.pane(dock, id)))
            }
            (Node::Split { axis, halves, .. }, _) => {
                let view = splitter(*axis, part("half"), part("half"));
                let view = view.on_change(move |ui, &share| layout.write(ui).set_share(id, share));
                let splitter = ui.append(holder, view);
                self.splitters.insert(id, splitter);
                let holders = Vec::from_iter(
                    ui.children(splitter).into_iter().flat_map(|side| ui.children(side)),
                );
                halves
                    .iter()
                    .zip(holders)
                    .for_each(|(half, holder)| self.place(ui, dock, half, holder));
            }
        }
    }

    fn show_pages(&mut self, ui: &mut Ui, layout: &DockLayout<K>) {
        self.pages.follow_tabs(ui, layout);
        for pane in layout.panes() {
            let Some(&own) = self.panes.get(&pane.id) else { continue };
            let Some(holder) = find_part(ui, own, "pages") else { continue };
            ui.set_class(own, "active-pane", pane.id == layout.active);
            self.pages.show(ui, pane, holder);
        }
    }

    fn pane(&self, dock: WidgetId, id: Id) -> View<Part> {
        let layout = self.layout;
        let bar = TabBar::view(Wiring {
            keys: Rc::new(move |ui| {
                layout.read(ui).pane(id).map_or(Vec::new(), |pane| pane.keys().cloned().collect())
            }),
            title: self.title.clone(),
            chosen: Rc::new(move |ui| layout.read(ui).pane(id)?.current().cloned()),
            choose: Rc::new(move |ui, key| {
                layout.write(ui).open(key.clone());
                ui.defer(move |ui| {
                    if !has_focus_on_a_tab(ui, dock) {
                        ui.update(dock.typed(), Self::focus_page);
                    }
                });
            }),
            close: Some(self.close.clone()),
            place: Some(Box::new(move |ui, key, index| {
                layout.write(ui).put(key.clone(), id, index)
            })),
            host: Host::Dock(dock),
        });
        let target = DropTarget::new(move |ui, tab: &DraggedTab<K>, zone| {
            layout.write(ui).put_at(tab.key.clone(), id, zone)
        });
        use DropZone::{Bottom, End, Inside, Start, Top};
        let target =
            target.zones([Inside, Start, End, Top, Bottom]).accepts(move |ui, tab, zone| {
                let (layout, is_ours) = (layout.read(ui), tab.family == dock);
                layout.pane(id).filter(|_| is_ours).is_some_and(|pane| match zone {
                    Inside => pane.keys().all(|key| *key != tab.key),
                    _ => layout.can_split(id) && pane.keys().any(|key| *key != tab.key),
                })
            });
        let pane = part("dock-pane")
            .child(bar)
            .child(part("pages").child(part("landing")).drop_target(target));
        pane.on(move |ui, FocusEntered| {
            let (is_focused, now) = (ui.has_state(dock, State::FocusWithin), layout.read(ui));
            if is_focused && now.active != id && now.pane(id).is_some() {
                layout.write(ui).active = id;
            }
        })
    }
}

impl<K: Clone + Eq + Hash + 'static> Widget for Dock<K> {
    fn name(&self) -> &'static str {
        "dock-area"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Event::Reveal(inner) = *event
            && let Some(key) = self.pages.key_around(cx.ui(), inner)
        {
            self.layout.write(cx.ui()).open(key);
        }
    }
}
