//! Which widget has the keyboard, and the order in which Tab visits them.

use super::composition::{self, Composition};
use super::focus_offer::{self, Offer};
use super::focus_scope;
use super::intent::{self, Intent};
use super::returning::{self, WayBack};
use super::tab_group::{self, is_tab_stop};
use super::{Blurred, Event, FocusEntered, FocusLeft, Focused};
use crate::style::State;
use crate::tree::{Flags, Tree, WidgetId, WindowId};
use crate::ui::Ui;
use crate::ui::attributes;
use crate::ui::command::editing;
use crate::ui::dispatch;
use crate::ui::popup;
use crate::ui::{draft, frame, validity};

#[derive(Default)]
pub(crate) struct Focus {
    pub on: Option<WidgetId>,
    /// The widget that had the focus before the context menu that has it now. It gets no
    /// `FocusLost` unless the focus then goes elsewhere, so it keeps the selection that the menu
    /// acts on.
    pub under_menu: Option<WidgetId>,
    /// Where Tab goes on from while nothing has the focus.
    pub resume: Option<WidgetId>,
    /// If a child of `resume` was removed while it had the focus: its neighbour, and on which side.
    pub gap: Option<(WidgetId, Way)>,
    /// Whether the keyboard was used more lately than the pointer, so that a ring should show.
    pub visible: bool,
    /// Whether another window has the keyboard.
    pub inactive: bool,
    /// Counts changes of focus.
    pub serial: u64,
    /// The serial at which the focus was last found on a widget that the user could reach.
    pub reachable_serial: u64,
    pub composition: Composition,
    /// Where the focus returns to when a widget that code focused goes away, oldest first.
    pub ways_back: Vec<WayBack>,
    pub intent: Intent,
    pub offer: Option<Offer>,
    pub ends: TabEnds,
}

/// What Tab does past the first or last stop of a window.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum TabEnds {
    #[default]
    Wrap,
    /// The window is part of a page, which takes the focus.
    Leave,
    /// As `Leave`, and the shell has yet to hear that Tab has left.
    Left,
}

/// A direction in the order of Tab.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// That of Tab.
    Forward,
    /// That of Shift+Tab.
    Backward,
}

impl Ui {
    /// Gives the keyboard to a focusable widget, and scrolls it into view. If the widget, or what it
    /// is in, is later removed or hidden while it has the focus, the focus goes back.
    pub fn focus(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if can_take(self, id) {
            intent::redirect(self, self.tree[id].window, Some(id));
            visit(self, id);
        }
    }

    /// Gives the keyboard to a focusable widget as a press does, with no scrolling.
    pub fn focus_in_place(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if can_take(self, id) {
            move_to(self, self.tree[id].window, Some(id));
        }
    }

    /// Gives the keyboard, after the next layout, to the first stop for Tab within a widget, or
    /// failing that to the widget. If the focus is within it by then, it stays where it is. A
    /// control that follows its data should [offer](Ui::offer_focus) the focus instead.
    pub fn focus_within(&mut self, id: impl Into<WidgetId>) {
        self.focus_wish = Some(id.into());
    }

    /// Says whether a press on a widget takes the focus from another, as at first it does. The
    /// buttons of a tool bar leave it with the text that they act on. Tab still reaches them.
    pub fn set_focus_on_press(&mut self, id: impl Into<WidgetId>, takes: bool) {
        if let Some(node) = self.tree.get_mut(id.into()) {
            node.flags.set(Flags::LEAVES_FOCUS, !takes);
        }
    }

    /// Takes the keyboard from a widget that has it.
    pub fn blur(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if self.has_state(id, State::Focus) {
            intent::redirect(self, self.tree[id].window, None);
            move_to(self, self.tree[id].window, None);
        }
    }

    /// The widget that has the keyboard in a window.
    pub fn focused(&self, window: WindowId) -> Option<WidgetId> {
        self.windows.get(window.0)?.focus.on
    }

    /// Whether the user is in the middle of something within a widget: the focus is there or will
    /// come back there, a popup or a drag that began there is still open, a selection ends there, or
    /// they have left invalid text there. A container that frees what is out of view keeps such a widget.
    pub fn is_in_use(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        let Some(window) = self.window_of(id) else { return false };
        let shown = &self.windows[window.0];
        let holders = [shown.focus.on, shown.focus.under_menu].into_iter().flatten();
        let mut users = holders.chain(shown.popups.iter().map(|popup| popup.id));
        users.any(|user| popup::descends_from(self, user, id))
            || shown.selection.as_ref().is_some_and(|own| own.ends_within(self, id))
            || focus_scope::remembers_within(self, id)
            || self.tree.subtree(id).any(|inner| validity::holds_typed_error(self, inner))
    }

    /// Makes a widget a stop for Tab or not. Either way, it can then take the focus from the
    /// pointer and from code. A group that arrow keys move within has one stop.
    pub fn set_tab_stop(&mut self, id: impl Into<WidgetId>, stop: bool) {
        let id = id.into();
        if let Some(node) = self.tree.get_mut(id) {
            node.flags.insert(Flags::FOCUSABLE);
            node.flags.set(Flags::TAB_STOP, stop);
            self.tree.mark_access(id);
        }
    }

    /// Stops a widget from taking the focus.
    pub fn set_unfocusable(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        self.blur(id);
        self.tree.lower(id, Flags::FOCUSABLE | Flags::TAB_STOP);
        self.tree.mark_access(id);
    }
}

fn sibling(tree: &Tree, id: WidgetId, by: isize) -> Option<WidgetId> {
    let index = (tree[id].index as usize).checked_add_signed(by)?;
    tree[tree[id].parent?].children.get(index).copied()
}

/// The next node in tree order after the subtree of `from`. At the end, it wraps round to `scope`.
fn step_past(tree: &Tree, from: WidgetId, scope: WidgetId) -> WidgetId {
    let mut within = tree.lineage(from).take_while(|&id| id != scope);
    within.find_map(|id| sibling(tree, id, 1)).unwrap_or(scope)
}

/// The next or previous node in tree order, wrapping round within `scope`. Hidden nodes are not
/// entered.
fn step(tree: &Tree, from: WidgetId, scope: WidgetId, way: Way) -> WidgetId {
    let inside = |id: WidgetId| {
        let node = &tree[id];
        if node.is_displayed() && !node.is_disabled() { &node.children[..] } else { &[] }
    };
    let last_within = |id| std::iter::successors(Some(id), |&id| inside(id).last().copied()).last();
    let next = match way {
        Way::Forward => {
            inside(from).first().copied().or_else(|| Some(step_past(tree, from, scope)))
        }
        Way::Backward if from == scope => last_within(scope),
        Way::Backward => sibling(tree, from, -1).map_or(tree[from].parent, last_within),
    };
    next.unwrap_or(scope)
}

pub fn can_take(ui: &Ui, id: WidgetId) -> bool {
    ui.tree.get(id).is_some_and(|node| {
        node.flags.contains(Flags::FOCUSABLE) && !node.is_disabled() && !popup::is_blocked(ui, id)
    })
}

/// Whether the user could reach a widget now.
pub fn is_operable(ui: &Ui, id: WidgetId) -> bool {
    ui.tree.is_shown(id) && !ui.tree[id].is_disabled() && !popup::is_blocked(ui, id)
}

fn give(ui: &mut Ui, id: WidgetId) {
    if can_take(ui, id) {
        move_to(ui, ui.tree[id].window, Some(id));
        ui.reveal(id);
    }
}

/// Gives the focus to a widget, and records where to return it when that widget goes away.
pub fn visit(ui: &mut Ui, id: WidgetId) {
    if can_take(ui, id) {
        returning::note(ui, id);
        give(ui, id);
    }
}

pub fn give_visibly(ui: &mut Ui, id: WidgetId) {
    show_ring(ui, ui.tree[id].window, true);
    give(ui, id);
}

pub fn show_ring(ui: &mut Ui, window: WindowId, visible: bool) {
    let focus = &mut ui.windows[window.0].focus;
    focus.visible = visible;
    if let Some(id) = focus.on {
        attributes::put_state(ui, id, State::FocusVisible, visible);
    }
}

pub fn move_to(ui: &mut Ui, window: WindowId, to: Option<WidgetId>) {
    if let Some(from) = ui.focused(window).filter(|&from| Some(from) != to) {
        composition::finish(ui, window);
        draft::settle_between(ui, from, to);
    }
    // The widget that took the composition or settled its draft may have changed the tree.
    let to = to.filter(|&id| ui.window_of(id) == Some(window));
    let shown = &mut ui.windows[window.0];
    let from = std::mem::replace(&mut shown.focus.on, to);
    if from == to {
        return;
    }
    shown.focus.serial += 1;
    shown.focus.intent.is_focus_provisional = false;
    (shown.focus.resume, shown.focus.gap) = (from, None);
    shown.ime = None;
    let Focus { visible, inactive, under_menu: was_under_menu, .. } = shown.focus;
    let under_menu = to.and_then(|to| popup::held_under_menu(ui, to));
    let under_menu = under_menu.filter(|&id| [from, was_under_menu].contains(&Some(id)));
    ui.windows[window.0].focus.under_menu = under_menu;
    if let Some(to) = to {
        focus_scope::remember(ui, to);
        tab_group::remember(ui, to);
    }
    let path = |id: Option<WidgetId>| Vec::from_iter(id.iter().flat_map(|&id| ui.tree.lineage(id)));
    let (left, entered) = (path(from), path(to));
    for &id in left.iter().filter(|id| !entered.contains(id)) {
        attributes::put_state(ui, id, State::FocusWithin, false);
    }
    for &id in entered.iter().filter(|id| !left.contains(id)) {
        attributes::put_state(ui, id, State::FocusWithin, true);
        ui.emit(id, FocusEntered);
    }
    let around = |id: Option<WidgetId>| {
        Vec::from_iter(std::iter::successors(id, |&id| popup::parent_or_owner(ui, id)))
    };
    let (left, entered) = (around(from), around(to));
    for id in left.into_iter().filter(|id| !entered.contains(id)) {
        ui.emit(id, FocusLeft);
    }
    if under_menu.is_none() {
        editing::withdraw(ui, window);
    }
    if let Some(id) = from {
        attributes::put_state(ui, id, State::Focus, false);
        attributes::put_state(ui, id, State::FocusVisible, false);
    }
    for id in
        [from, was_under_menu].into_iter().filter(|id| ![to, under_menu].contains(id)).flatten()
    {
        if !inactive {
            dispatch::send(ui, id, &Event::FocusLost);
        }
        ui.emit(id, Blurred);
    }
    // The widget that lost the focus may have sent it somewhere else.
    if let Some(id) = to.filter(|_| ui.focused(window) == to) {
        attributes::put_state(ui, id, State::Focus, true);
        attributes::put_state(ui, id, State::FocusVisible, visible);
        if !inactive {
            dispatch::send(ui, id, &Event::FocusGained);
        }
        if to != was_under_menu {
            ui.emit(id, Focused);
            validity::tell(ui, id);
        }
        popup::dismiss_without(ui, window, Some(id));
    }
}

pub fn set_active(ui: &mut Ui, window: WindowId, active: bool) {
    let focus = &mut ui.windows[window.0].focus;
    if std::mem::replace(&mut focus.inactive, !active) == active {
        for id in [focus.under_menu, focus.on].into_iter().flatten() {
            dispatch::send(ui, id, if active { &Event::FocusGained } else { &Event::FocusLost });
        }
    }
}

pub fn send(ui: &mut Ui, window: WindowId, event: &Event) {
    if let Some(id) = ui.focused(window) {
        dispatch::send(ui, id, event);
    }
}

/// The widget that gets the focus from within `gone`. The focus stays within a menu that is still
/// open. If a page goes during typing, it is not returned, so the rest of the text goes nowhere.
fn successor(ui: &Ui, window: WindowId, gone: WidgetId) -> Option<WidgetId> {
    if focus_scope::is_scope(ui, gone) && intent::is_typing(ui, window) {
        return menu_around(ui, gone);
    }
    let (back, menu) = (returning::out_of(ui, window, gone), menu_around(ui, gone));
    back.filter(|&back| menu.is_none_or(|menu| ui.tree.is_within(back, menu))).or(menu)
}

/// The popup around a widget, if that can take the focus itself.
fn menu_around(ui: &Ui, id: WidgetId) -> Option<WidgetId> {
    popup::popup_around(ui, id)
        .filter(|&menu| menu != id && can_take(ui, menu) && ui.tree.is_shown(menu))
}

/// Takes the focus from within `id`, which is about to leave the window.
pub fn leave(ui: &mut Ui, window: WindowId, id: WidgetId) {
    if ui.focused(window).is_some_and(|focus| ui.tree.is_within(focus, id)) {
        move_to(ui, window, successor(ui, window, id));
    }
    returning::pass_over(ui, window, id);
    let (parent, Ui { tree, windows, .. }) = (ui.parent(id), ui);
    let Focus { resume, gap, .. } = &mut windows[window.0].focus;
    if resume.is_some_and(|resume| tree.is_within(resume, id)) {
        let siblings =
            Vec::from_iter(parent.into_iter().flat_map(|own| tree.present_children(own)));
        let mut around = siblings.split(|&sibling| sibling == id);
        let before = around.next().and_then(|all| Some((*all.last()?, Way::Backward)));
        let after = around.next().and_then(|all| Some((*all.first()?, Way::Forward)));
        (*resume, *gap) = (parent, after.or(before));
    }
}

/// Carries out [`Ui::offer_focus`] and [`Ui::focus_within`], now that styles say what is shown.
pub fn grant_wish(ui: &mut Ui) {
    for window in ui.window_ids() {
        focus_offer::grant(ui, window);
    }
    if let Some(top) = ui.focus_wish.take().filter(|&top| !ui.has_state(top, State::FocusWithin)) {
        let Some(window) = ui.window_of(top) else { return };
        let entry = focus_scope::entry(ui, top);
        intent::redirect(ui, window, Some(entry));
        focus_scope::enter(ui, top, entry);
    }
}

/// Takes the focus from a widget that styles have hidden or that has been disabled.
pub fn drop_if_unreachable(ui: &mut Ui, window: WindowId) {
    let Focus { on: Some(id), serial, reachable_serial, resume, .. } = ui.windows[window.0].focus
    else {
        return;
    };
    if is_operable(ui, id) {
        ui.windows[window.0].focus.reachable_serial = serial;
        return;
    }
    // A widget that was already hidden when it got the focus hands it straight back.
    let giver = resume
        .filter(|&from| serial != reachable_serial && can_take(ui, from) && is_operable(ui, from));
    let hidden = ui.tree.lineage(id).take_while(|&id| !ui.tree.is_shown(id)).last();
    let to = giver.or_else(|| {
        hidden.map_or_else(|| menu_around(ui, id), |hidden| successor(ui, window, hidden))
    });
    move_to(ui, window, to);
}

/// Moves the focus to the next stop, around the window or within its modal popup.
pub fn tab(ui: &mut Ui, window: WindowId, way: Way) {
    // A listener may have changed the tree since it was last settled.
    ui.tree.tidy();
    let shown = &ui.windows[window.0];
    // In the Tab order, a menu has the place of its owner.
    let from = shown.focus.on.or(shown.focus.resume).map(|id| popup::place_for_tab(ui, id));
    let scope = from.and_then(|id| popup::keeping_tab(ui, id)).or(shown.modal());
    let scope = scope.unwrap_or(ui.tree[window].root);
    let start = from.filter(|&id| ui.tree.is_within(id, scope)).unwrap_or(scope);
    let gap =
        shown.focus.gap.filter(|gap| shown.focus.on.is_none() && ui.parent(gap.0) == Some(start));
    let after_gap = gap.map(|(neighbour, side)| match side {
        Way::Forward => neighbour,
        Way::Backward => step_past(&ui.tree, neighbour, scope),
    });
    let mut at = match (after_gap, way) {
        (Some(next), Way::Forward) => step(&ui.tree, next, scope, Way::Backward),
        (Some(next), Way::Backward) => next,
        (None, _) => start,
    };
    let leaves = shown.focus.ends != TabEnds::Wrap && scope == ui.tree[window].root;
    // After a gap at the very end, the order has come round to the root already.
    if leaves && way == Way::Forward && after_gap == Some(scope) {
        return tab_out(ui, window);
    }
    // Starting inside a hidden subtree never comes back to the start, so count laps.
    let mut laps = 0;
    while laps < 2 {
        at = step(&ui.tree, at, scope, way);
        if leaves && at == scope {
            return tab_out(ui, window);
        }
        laps += usize::from(at == scope);
        if is_tab_stop(ui, at) && popup::popup_around(ui, at) == popup::popup_around(ui, scope) {
            return give(ui, at);
        }
    }
}

/// Takes the focus from the window's widgets, so that Tab next starts from one end.
fn forget_place(ui: &mut Ui, window: WindowId) {
    move_to(ui, window, None);
    let focus = &mut ui.windows[window.0].focus;
    (focus.resume, focus.gap) = (None, None);
}

fn tab_out(ui: &mut Ui, window: WindowId) {
    forget_place(ui, window);
    ui.windows[window.0].focus.ends = TabEnds::Left;
}

/// Has Tab leave a window at either end, where it would go round. A modal popup still keeps it.
pub fn let_tab_leave(ui: &mut Ui, window: WindowId) {
    if let Some(shown) = ui.windows.get_mut(window.0) {
        shown.focus.ends = TabEnds::Leave;
    }
}

/// Whether Tab has left the window since the last call.
pub fn has_tabbed_out(ui: &mut Ui, window: WindowId) -> bool {
    let has_left = ui.windows.get(window.0).is_some_and(|own| own.focus.ends == TabEnds::Left);
    if has_left {
        let_tab_leave(ui, window);
    }
    has_left
}

/// Gives the focus to the first or last stop of a window, for a Tab from the page around it.
pub fn tab_in(ui: &mut Ui, window: WindowId, way: Way) {
    frame::settle(ui);
    ui.finish_layout();
    if ui.windows.contains_key(window.0) {
        intent::begin_request(ui, window);
        forget_place(ui, window);
        show_ring(ui, window, true);
        tab(ui, window, way);
        // In a window with no stops, the next Tab is the one that leaves.
        let_tab_leave(ui, window);
        dispatch::flush(ui);
        intent::end_input(ui, window);
    }
}
