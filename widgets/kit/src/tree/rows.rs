//! A tree's rows, and their keyboard handling, as in WAI-ARIA's tree pattern.

use std::cell::RefCell;
use std::hash::Hash;
use std::rc::Rc;

use cloisonne_core::style::{State, Style, Styled};
use cloisonne_core::{Action, Cx, Event, Handle, Key, Modifiers, Signal, Ui, View, WidgetId};
use cloisonne_widgets::authoring::chevron;
use rustc_hash::FxHashSet;

use super::nodes::TreeNodes;
use super::nodes::{Place, Unfolding};
use super::{NodeActivated, NodeOpened, NodeRenamed, Options};
use crate::editable_label;
use cloisonne_widgets::authoring::TypeAhead;
use cloisonne_widgets::authoring::back_and_on;
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::authoring::{ListRow, Nesting};
use cloisonne_widgets::controls::VirtualList;
use cloisonne_widgets::controls::{LabelView, text};

pub(super) struct Rows<K> {
    pub tree: WidgetId,
    pub nodes: TreeNodes<K>,
    pub options: Options<K>,
    pub renames: bool,
    pub moves: bool,
    pub search: RefCell<TypeAhead>,
    /// Whether some of the nodes are being dragged.
    pub is_dragging: Signal<bool>,
    /// The branches whose children the app has been asked for, and has yet to give.
    pub asked: RefCell<FxHashSet<K>>,
}

fn show_place(row: &mut ListRow, cx: &mut Cx<'_>, (place, is_branch): (Option<Place>, bool)) {
    let (id, Some(Place { depth, index, count, state, .. })) = (cx.id(), place) else { return };
    let is_open = is_branch.then_some(state != Unfolding::Closed);
    let old = row.set_nesting(cx, Nesting { depth, index, count, is_open });
    if old.is_none_or(|old| old.depth != depth) {
        cx.ui().merge_style(id, &Style::new().css(&format!("--depth: {depth}")));
    }
    cx.ui().set_class(id, "branch", is_branch);
    cx.ui().set_class(id, "loading-branch", is_branch && state == Unfolding::Loading);
    cx.set_state(State::Open, is_open == Some(true));
}

impl<K: Clone + Eq + Hash + 'static> Rows<K> {
    pub fn fill(
        self: &Rc<Self>,
        ui: &mut Ui,
        number: usize,
        mut row: View<ListRow>,
    ) -> View<ListRow> {
        let (Some(key), list) = (self.nodes.rows.key(ui, number), row.widget_mut().list()) else {
            return row;
        };
        let own = || (self.clone(), key.clone());
        let read = {
            let (rows, key) = own();
            move |ui: &Ui| (rows.options.text)(ui, &key)
        };
        let caption = if self.renames {
            let (tree, rows, key) = (self.tree, self.nodes.rows, key.clone());
            let mut caption = editable_label(read, move |ui, text| {
                if rows.contains(ui, &key) {
                    ui.emit(tree, NodeRenamed(key.clone(), text.into()));
                }
            });
            caption.widget_mut().edits_on_double_click = false;
            caption.any()
        } else {
            text(read).ellipsis().min_width(0).any()
        };
        let (rows, pressed) = own();
        let twisty = part("twisty").child(chevron()).on_event(move |cx, event| {
            if matches!(event, Event::PointerDown(_)) && (rows.options.is_branch)(cx.ui(), &pressed)
            {
                rows.toggle(cx.ui(), &pressed);
                cx.handled();
            }
        });
        let icon = self.options.icon.as_ref().map(|build| build(ui, &key));
        let ((rows, shown), (listening, heard)) = (own(), own());
        let (number, place) = (row.widget_mut().number(), row.widget_mut().number());
        let row = (row.child(twisty).child(icon).child(caption))
            .bind(show_place, move |ui| {
                let place = rows.nodes.flat.with(ui, |flat| flat.places.get(place.get()).copied());
                (place, (rows.options.is_branch)(ui, &shown))
            })
            .on_event(move |cx, event| listening.event(cx, event, list, &heard, number.get()));
        if self.moves { self.movable(list, row) } else { row }
    }

    /// Asks the app for the children of each open branch that comes into the tree without them: one
    /// that code opened, one that was made again, or one whose children were forgotten.
    pub fn ask_for_missing_children(self: &Rc<Self>, ui: &mut Ui) {
        let [reading, asking] = [self; 2].map(Rc::clone);
        let loading = move |ui: &Ui| {
            let mut keys =
                reading.nodes.flat.with(ui, |flat| flat.loading().cloned().collect::<Vec<_>>());
            keys.retain(|key| (reading.options.is_branch)(ui, key));
            keys
        };
        ui.watch(loading, move |ui, keys| {
            let asked = asking.asked.replace(keys.iter().cloned().collect());
            for key in keys.into_iter().filter(|key| !asked.contains(key)) {
                ui.emit(asking.tree, NodeOpened(key));
            }
        });
    }

    pub fn set_open(&self, ui: &mut Ui, key: &K, open: bool) {
        if (self.options.is_branch)(ui, key) && self.nodes.is_open(ui, key) != open {
            self.nodes.set_open(ui, key.clone(), open);
            if open {
                self.asked.borrow_mut().insert(key.clone());
                ui.emit(self.tree, NodeOpened(key.clone()));
            }
        }
    }

    fn toggle(&self, ui: &mut Ui, key: &K) {
        self.set_open(ui, key, !self.nodes.is_open(ui, key));
    }

    pub fn activate(&self, ui: &mut Ui, row: usize) {
        match self.nodes.rows.key(ui, row) {
            Some(key) if (self.options.is_branch)(ui, &key) => self.toggle(ui, &key),
            Some(key) => ui.emit(self.tree, NodeActivated(key)),
            None => {}
        }
    }

    fn event(
        &self,
        cx: &mut Cx<'_>,
        event: &Event,
        list: Handle<VirtualList>,
        key: &K,
        row: usize,
    ) {
        let ([back, on], is_open) = (back_and_on(cx), cx.has_state(State::Open));
        let (has_focus, ui) = (cx.has_state(State::Focus), cx.ui());
        let parent_of =
            |ui: &Ui, row: usize| self.nodes.flat.with(ui, |flat| flat.places.get(row)?.parent);
        let mut to = None;
        match event {
            Event::Action(Action::Expand) => self.set_open(ui, key, true),
            Event::Action(Action::Collapse) => self.set_open(ui, key, false),
            // Keys from a field within the row are not for the tree.
            _ if !has_focus => return,
            Event::Key(press) if press.modifiers == Modifiers::NONE => match (press.key, is_open) {
                (pressed, false) if pressed == on => self.set_open(ui, key, true),
                (pressed, true) if pressed == on => {
                    to = Some(row + 1).filter(|&next| parent_of(ui, next) == Some(row))
                }
                (pressed, true) if pressed == back => self.set_open(ui, key, false),
                (pressed, false) if pressed == back => to = parent_of(ui, row),
                (Key::Space, _) if self.search.borrow().is_typing(ui.now()) => {
                    to = self.find(ui, " ", row)
                }
                _ => return,
            },
            Event::Text(typed) if typed != " " => to = self.find(ui, typed, row),
            _ => return,
        }
        if let Some(to) = to {
            ui.update(list, |list, cx| list.go_to_row(cx, to));
        }
        cx.handled();
    }

    fn find(&self, ui: &Ui, typed: &str, from: usize) -> Option<usize> {
        let keys = self.nodes.flat.with(ui, |flat| flat.keys.clone());
        let text = |row: usize| (self.options.text)(ui, &keys[row]);
        self.search.borrow_mut().find(typed, ui.now(), keys.len(), text, Some(from))
    }
}
