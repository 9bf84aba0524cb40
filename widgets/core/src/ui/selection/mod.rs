//! The selection in text that the user reads, which may run across many widgets.
//!
//! A window has at most one. It is two positions in the tree, and after each layout the *blocks*
//! between them, which are the widgets that have a [`TextLayout`], are told their parts of it.

mod copying;
mod following;
mod keys;
mod pointing;
mod position;
mod walk;

use std::ops::Range;

use rustc_hash::FxHashSet;

pub(super) use following::leave;
use following::{Neighbours, follow_texts};
pub(super) use pointing::open_menu;
use position::Position;
use walk::Piece;

use super::input::{Action, Event};
use super::{Cx, EditAction, Ui, View, Widget, dispatch};
use crate::text::TextLayout;
use crate::tree::{Flags, WidgetId, WindowId};

const ACCEPTS: Flags = Flags::SELECTABLE.union(Flags::SELECTION_AREA);

pub(super) struct Selection {
    /// The widget that the selection stays within.
    scope: WidgetId,
    /// The start and end of what the first press selected. All of it stays selected.
    grabbed: [Position; 2],
    /// The same for where the selection has been extended to.
    reached: [Position; 2],
    /// Whether `reached` was before `grabbed` when they were last compared.
    is_backward: bool,
    drag: Option<pointing::Drag>,
    /// The x in the window that Up and Down keep to.
    column: Option<f64>,
    /// The blocks that have been given a part.
    shown: FxHashSet<WidgetId>,
    /// What was around the start and the end when they were last shown.
    neighbours: [Vec<Neighbours>; 2],
    /// Whether the blocks' parts may be out of date.
    is_stale: bool,
}

impl Selection {
    /// The start and the end, in reading order.
    fn ends(&self) -> [&Position; 2] {
        match self.is_backward {
            true => [&self.reached[0], &self.grabbed[1]],
            false => [&self.grabbed[0], &self.reached[1]],
        }
    }

    /// Whether an end lies within `id`.
    pub fn ends_within(&self, ui: &Ui, id: WidgetId) -> bool {
        self.ends().iter().any(|end| ui.tree.is_within(end.node(), id))
    }
}

impl<W: Widget> View<W> {
    /// Lets the user select all the text within the widget as one, but for that of its buttons and
    /// other controls. Tab reaches it.
    pub fn selection_area(self) -> Self {
        self.focusable().flagged(Flags::SELECTION_AREA)
    }

    /// Keeps the widget, and all within it, out of selections and of what is copied.
    pub fn unselectable(self) -> Self {
        self.flagged(Flags::UNSELECTABLE)
    }
}

impl Ui {
    /// Lets the user select a widget's [text](Widget::text_layout) wherever the widget is. It must
    /// also be able to take the focus.
    pub fn set_text_selectable(&mut self, id: impl Into<WidgetId>, selectable: bool) {
        if let Some(node) = self.tree.get_mut(id.into()) {
            node.flags.set(Flags::SELECTABLE, selectable);
            note_change(self);
        }
    }

    /// Whether the user can select a widget's text, by itself or as a part of an area.
    pub fn is_text_selectable(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        walk::is_in_area(&self.tree, id)
            .is_some_and(|in_area| in_area || self.tree[id].flags.contains(Flags::SELECTABLE))
    }

    /// Whether the user is dragging out a selection that is in a widget. A list that follows its
    /// newest rows holds still meanwhile.
    pub fn is_selecting_in(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        let own = self.window_of(id).and_then(|window| self.windows[window.0].selection.as_ref());
        own.is_some_and(|own| own.drag.is_some() && own.ends_within(self, id))
    }

    /// Removes a window's selection. That of a field is the field's own, and stays.
    pub fn clear_text_selection(&mut self, window: WindowId) {
        let Some(old) = self.windows.get_mut(window.0).and_then(|own| own.selection.take()) else {
            return;
        };
        old.drag.and_then(|drag| drag.scrolling).into_iter().for_each(|own| self.cancel_timer(own));
        for id in old.shown {
            show(self, id, 0..0);
        }
    }
}

fn of(ui: &mut Ui, window: WindowId) -> Option<&mut Selection> {
    ui.windows.get_mut(window.0)?.selection.as_deref_mut()
}

fn text_of(ui: &mut Ui, id: WidgetId) -> Option<&mut TextLayout> {
    ui.widgets.0.get_mut(id.0)?.widget.as_deref_mut()?.text_layout()
}

/// Calls `call` with a block's text, arranged as it is shown, and the top left of that in the block.
fn with_text<R>(
    ui: &mut Ui,
    id: WidgetId,
    call: impl FnOnce(&mut TextLayout, &mut Cx<'_>, kurbo::Vec2) -> R,
) -> Option<R> {
    dispatch::with_widget(ui, id, |widget, cx| {
        let text = widget.text_layout()?;
        let corner = cx.text_box(text).origin().to_vec2();
        Some(call(text, cx, corner))
    })?
}

/// The widget that a selection which starts in `id` stays within: the outermost area around it, or
/// list. A list counts only up to the first scroller that scrolls up and down.
fn scope_of(ui: &Ui, id: WidgetId) -> WidgetId {
    let (mut scope, mut is_past_scroller, mut inner) = (id, false, None);
    for around in ui.tree.lineage(id) {
        let node = &ui.tree[around];
        if node.flags.contains(Flags::UNSELECTABLE) {
            break;
        }
        let is_list = inner.is_some_and(|row: WidgetId| {
            let groups = node.rare().map_or(&[][..], |rare| &rare.item_groups);
            groups.contains(&ui.tree[row].group) || position::virtual_index(&ui.tree, row).is_some()
        });
        if node.flags.contains(Flags::SELECTION_AREA) || is_list && !is_past_scroller {
            scope = around;
        }
        is_past_scroller |= node.scrolls()[1];
        inner = Some(around);
    }
    scope
}

/// Replaces a window's selection with one from `grabbed` to the same.
fn begin(ui: &mut Ui, scope: WidgetId, grabbed: [Position; 2]) {
    let window = ui.tree[scope].window;
    ui.clear_text_selection(window);
    ui.windows[window.0].selection = Some(Box::new(Selection {
        scope,
        reached: grabbed.clone(),
        grabbed,
        is_backward: false,
        drag: None,
        column: None,
        shown: FxHashSet::default(),
        neighbours: Default::default(),
        is_stale: true,
    }));
}

/// Moves the selection's free end.
fn extend(ui: &mut Ui, window: WindowId, reached: [Position; 2]) {
    if let Some(own) = of(ui, window) {
        (own.reached, own.column, own.is_stale) = (reached, None, true);
        own.neighbours = Default::default();
    }
}

fn show(ui: &mut Ui, id: WidgetId, bytes: Range<usize>) {
    if text_of(ui, id).is_some_and(|text| text.set_selection(bytes)) {
        ui.tree.mark_paint_with_spans(id);
        ui.tree.mark_access(id);
    }
}

/// Says that the tree or a text may have changed.
#[inline]
pub(super) fn note_change(ui: &mut Ui) {
    for window in ui.windows.values_mut() {
        window.selection.iter_mut().for_each(|own| own.is_stale = true);
    }
}

/// Brings the blocks' parts up to date, or ends a selection that the focus has left. The tree must
/// be laid out.
#[inline]
pub(super) fn follow_layout(ui: &mut Ui, window: WindowId) {
    let Some(own) = ui.windows.get(window.0).and_then(|own| own.selection.as_ref()) else { return };
    let focus = &ui.windows[window.0].focus;
    let (scope, is_stale, focus) = (own.scope, own.is_stale, focus.under_menu.or(focus.on));
    let is_whole = own.ends().iter().all(|end| ui.tree.is_within(end.node(), scope));
    let keeps = |ui: &mut Ui, id: WidgetId| {
        let is_around =
            ui.windows[window.0].selection.as_ref().is_some_and(|own| own.ends_within(ui, id));
        ui.tree.is_within(id, scope)
            && (is_around || ui.tree[id].flags.intersects(ACCEPTS) || text_of(ui, id).is_some())
    };
    // A button that is being pressed may be about to act on the selection.
    let is_awaited = ui.windows[window.0].pointer.pressed.is_some();
    if !(is_whole && (is_awaited || focus.is_some_and(|id| keeps(ui, id)))) {
        return ui.clear_text_selection(window);
    }
    if is_stale {
        refresh(ui, window);
    }
}

fn refresh(ui: &mut Ui, window: WindowId) {
    pointing::follow_pointer(ui, window);
    let pieces = pieces(ui, window);
    let (mut shown, has_any) = (FxHashSet::default(), pieces.iter().any(|own| !own.is_empty()));
    for piece in pieces {
        if let Piece::Text(id, bytes) = piece {
            shown.insert(id);
            show(ui, id, bytes);
        }
    }
    let Some(own) = of(ui, window) else { return };
    let (scope, gone) = (own.scope, Vec::from_iter(own.shown.difference(&shown).copied()));
    (own.shown, own.is_stale) = (shown, false);
    for id in gone {
        show(ui, id, 0..0);
    }
    offer(ui, scope, has_any);
}

fn offer(ui: &mut Ui, id: WidgetId, can_copy: bool) {
    let actions = can_copy.then_some(EditAction::Copy).into_iter().chain([EditAction::SelectAll]);
    Cx { ui, id, handled: false }.offer_actions(actions);
}

/// What is selected, in reading order.
fn pieces(ui: &mut Ui, window: WindowId) -> Vec<Piece> {
    follow_texts(ui, window);
    let Some(own) = ui.windows.get(window.0).and_then(|own| own.selection.as_ref()) else {
        return Vec::new();
    };
    let (scope, [start, end]) = (own.scope, own.ends().map(|end| end.key(&ui.tree)));
    walk::between(ui, scope, &start, &end)
}

/// Gives the selection an event that a widget has not handled, and says whether it has used it.
#[inline]
pub(super) fn event(ui: &mut Ui, id: WidgetId, event: &Event) -> bool {
    let Some(node) = ui.tree.get(id) else { return false };
    let (window, accepts) = (node.window, node.flags.intersects(ACCEPTS));
    let is_scope = of(ui, window).is_some_and(|own| own.scope == id);
    match event {
        Event::Action(Action::Select(asked)) if ui.is_text_selectable(id) => {
            let bytes = text_of(ui, id).and_then(|text| text.requested_range(asked));
            bytes.is_some_and(|bytes| select_for_reader(ui, id, bytes))
        }
        Event::PointerCancel => pointing::end_drag(ui, window).is_some(),
        _ if !(accepts || is_scope) => false,
        Event::PointerDown(pointer) => accepts && pointing::press(ui, id, pointer),
        Event::PointerMove(_) => pointing::drag(ui, window),
        Event::PointerUp(pointer) => pointing::release(ui, id, pointer),
        Event::Key(press) => keys::key(ui, id, *press),
        Event::EditAction(action) => keys::perform(ui, id, *action),
        Event::FocusGained => {
            offer(ui, id, false);
            note_change(ui);
            false
        }
        _ => false,
    }
}

fn select_for_reader(ui: &mut Ui, block: WidgetId, bytes: Range<usize>) -> bool {
    let holder = ui.tree.lineage(block).find(|&id| ui.tree[id].flags.intersects(ACCEPTS));
    holder.into_iter().for_each(|id| ui.focus_in_place(id));
    let Some([start, end]) = Position::around(ui, block, bytes) else { return false };
    begin(ui, scope_of(ui, block), [start.clone(), start]);
    extend(ui, ui.tree[block].window, [end.clone(), end]);
    true
}
