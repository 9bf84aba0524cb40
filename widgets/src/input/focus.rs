//! Which widget has the keyboard, and the order in which Tab visits them.

use super::{Blurred, Event, Focused};
use crate::style::State;
use crate::tree::{Flags, Tree, WidgetId};
use crate::ui::{Ui, WindowId};

#[derive(Default)]
pub(crate) struct Focus {
    pub on: Option<WidgetId>,
    /// What had the focus before the context menu that has it now. It hears of no loss unless the
    /// focus then goes elsewhere, so that it keeps the selection which the menu is about.
    pub lender: Option<WidgetId>,
    /// Where Tab goes on from while nothing has the focus.
    pub resume: Option<WidgetId>,
    /// Whether the keyboard was used more lately than the pointer, so that a ring should show.
    pub visible: bool,
    /// Whether another window has the keyboard.
    pub inactive: bool,
    /// Counts changes of focus. An input method's composition belongs to one of them.
    pub serial: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Forward,
    Backward,
}

impl Ui {
    /// Gives the keyboard to a focusable widget, and scrolls it into view.
    pub fn focus(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if self.can_focus(id) {
            self.move_focus(self.tree[id].window, Some(id));
            self.reveal(id);
        }
    }

    /// Takes the keyboard from a widget that has it.
    pub fn blur(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if self.has_state(id, State::Focus) {
            self.move_focus(self.tree[id].window, None);
        }
    }

    /// The widget that has the keyboard in a window.
    pub fn focused(&self, window: WindowId) -> Option<WidgetId> {
        self.windows.get(window.0)?.focus.on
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

    pub(crate) fn can_focus(&self, id: WidgetId) -> bool {
        self.tree.get(id).is_some_and(|node| {
            node.flags.contains(Flags::FOCUSABLE) && !node.is_disabled() && !self.is_blocked(id)
        })
    }

    /// Whether the user could reach a widget now.
    pub(crate) fn is_operable(&self, id: WidgetId) -> bool {
        self.tree.is_shown(id) && !self.tree[id].is_disabled() && !self.is_blocked(id)
    }

    pub(crate) fn focus_visibly(&mut self, id: WidgetId) {
        self.show_focus(self.tree[id].window, true);
        self.focus(id);
    }

    pub(crate) fn show_focus(&mut self, window: WindowId, visible: bool) {
        let focus = &mut self.windows[window.0].focus;
        focus.visible = visible;
        if let Some(id) = focus.on {
            self.put_state(id, State::FocusVisible, visible);
        }
    }

    pub(crate) fn move_focus(&mut self, window: WindowId, to: Option<WidgetId>) {
        let shown = &mut self.windows[window.0];
        let from = std::mem::replace(&mut shown.focus.on, to);
        if from == to {
            return;
        }
        shown.focus.serial += 1;
        shown.focus.resume = from;
        shown.ime = None;
        let Focus { visible, inactive, lender: lent, .. } = shown.focus;
        let lender = to.and_then(|to| self.lender_to(to));
        let lender = lender.filter(|&id| [from, lent].contains(&Some(id)));
        self.windows[window.0].focus.lender = lender;
        let path =
            |id: Option<WidgetId>| Vec::from_iter(id.iter().flat_map(|&id| self.tree.lineage(id)));
        let (left, entered) = (path(from), path(to));
        for &id in left.iter().filter(|id| !entered.contains(id)) {
            self.put_state(id, State::FocusWithin, false);
        }
        entered.iter().for_each(|&id| self.put_state(id, State::FocusWithin, true));
        if let Some(id) = from {
            self.put_state(id, State::Focus, false);
            self.put_state(id, State::FocusVisible, false);
        }
        for id in [from, lent].into_iter().filter(|id| ![to, lender].contains(id)).flatten() {
            if !inactive {
                self.send(id, &Event::FocusLost);
            }
            self.emit(id, Blurred);
        }
        // The widget that lost the focus may have sent it somewhere else.
        if let Some(id) = to.filter(|_| self.focused(window) == to) {
            self.put_state(id, State::Focus, true);
            self.put_state(id, State::FocusVisible, visible);
            if !inactive {
                self.send(id, &Event::FocusGained);
            }
            if to != lent {
                self.emit(id, Focused);
            }
            self.dismiss_popups_without(window, Some(id));
        }
    }

    pub(crate) fn set_active(&mut self, window: WindowId, active: bool) {
        let focus = &mut self.windows[window.0].focus;
        if std::mem::replace(&mut focus.inactive, !active) == active {
            for id in [focus.lender, focus.on].into_iter().flatten() {
                self.send(id, if active { &Event::FocusGained } else { &Event::FocusLost });
            }
        }
    }

    /// Takes the focus from a widget that styles have hidden or that has been disabled.
    pub(crate) fn check_focus(&mut self, window: WindowId) {
        if self.focused(window).is_some_and(|id| !self.is_operable(id)) {
            self.move_focus(window, None);
        }
    }

    /// Moves the focus to the next stop, around the window or within its modal popup.
    pub(crate) fn tab(&mut self, window: WindowId, way: Way) {
        let shown = &self.windows[window.0];
        let scope = shown.modal().unwrap_or(shown.root);
        let from = shown.focus.on.or(shown.focus.resume);
        // A menu sits where its owner does.
        let from = from.map(|id| self.outside_light_popups(id));
        let start = from.filter(|&id| self.tree.is_within(id, scope)).unwrap_or(scope);
        let mut at = start;
        // Starting inside a hidden subtree never comes back to the start, so count laps.
        let mut laps = 0;
        while laps < 2 {
            at = self.tree.step(at, scope, way);
            laps += usize::from(at == scope);
            let stop = self.tree[at].flags.contains(Flags::TAB_STOP);
            if stop && self.is_operable(at) && self.outside_light_popups(at) == at {
                return self.focus(at);
            }
        }
    }
}

impl Tree {
    /// The neighbour in tree order, in a ring through `scope`. It does not enter hidden nodes.
    fn step(&self, from: WidgetId, scope: WidgetId, way: Way) -> WidgetId {
        let inside = |id: WidgetId| {
            let node = &self[id];
            if node.is_displayed() && !node.is_disabled() { &node.children[..] } else { &[] }
        };
        let sibling = |id: WidgetId, by: isize| {
            let index = (self[id].index as usize).checked_add_signed(by)?;
            self[self[id].parent?].children.get(index).copied()
        };
        let last_within =
            |id| std::iter::successors(Some(id), |&id| inside(id).last().copied()).last();
        let next = match way {
            Way::Forward => inside(from).first().copied().or_else(|| {
                self.lineage(from).take_while(|&id| id != scope).find_map(|id| sibling(id, 1))
            }),
            Way::Backward if from == scope => last_within(scope),
            Way::Backward => sibling(from, -1).map_or(self[from].parent, last_within),
        };
        next.unwrap_or(scope)
    }
}
