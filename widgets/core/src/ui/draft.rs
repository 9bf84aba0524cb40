//! Drafts: input that has not yet become a value.
//!
//! A half-typed number, an edit in place and an input method's composition are all drafts. Whatever
//! might read a value, or end its widget, first asks the drafts to settle.

use super::input::{Event, composition};
use super::state::OwnerKey;
use super::{Ui, View, Widget, dispatch, popup};
use crate::tree::{WidgetId, WindowId};

#[derive(Default)]
pub(super) struct Drafts {
    /// The widgets with a draft, oldest first. There is seldom more than one, since losing the
    /// focus settles a draft.
    open: Vec<WidgetId>,
    /// The widget that an input method has last composed in.
    pub composer: Option<WidgetId>,
}

impl Drafts {
    #[inline]
    pub fn are_open(&self) -> bool {
        !self.open.is_empty() || self.composer.is_some()
    }
}

impl Ui {
    /// Says that a widget holds input which is not yet its value. Until [`Ui::end_draft`], it gets an
    /// [`Event::SettleDraft`] before each command, click elsewhere and close request, and before it
    /// loses the focus or is removed. What it emits then is handled first.
    pub fn begin_draft(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        if self.contains(id) && !self.has_draft(id) {
            self.drafts.open.push(id);
        }
    }

    /// Says that the user is done with a widget's text for now. If the widget has an
    /// [input error](Ui::set_input_error), this is when they are told.
    pub fn end_draft(&mut self, id: impl Into<WidgetId>) {
        let id = id.into();
        self.drafts.open.retain(|&open| open != id);
        super::validity::tell(self, id);
    }

    /// Whether a widget has begun a draft, and has yet to end it.
    pub fn has_draft(&self, id: impl Into<WidgetId>) -> bool {
        self.drafts.open.contains(&id.into())
    }

    /// Whether a field should keep its value to itself until its draft settles. That is so within a
    /// view that [asks for it](View::commit_when_settled), and in the item of a list, which half a
    /// value could sort or filter away from under the user.
    pub fn commits_when_settled(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        let waits = |id: WidgetId| {
            let (node, parent) = (&self.tree[id], self.tree[id].parent);
            let is_item = (parent.and_then(|parent| self.tree[parent].rare()))
                .is_some_and(|rare| rare.item_groups.contains(&node.group));
            is_item
                || node
                    .rare()
                    .is_some_and(|own| own.commits_when_settled || own.virtual_index.is_some())
        };
        self.tree.contains(id) && self.tree.lineage(id).any(waits)
    }

    /// Whether the last thing that the user did was to type in this field. A draft that settles
    /// meanwhile was interrupted by code, and the edit is not over.
    pub fn is_typing_in(&self, id: impl Into<WidgetId>) -> bool {
        let id = id.into();
        let window = self.window_of(id).and_then(|window| self.windows.get(window.0));
        window.is_some_and(|window| window.focus.intent.typed_in == Some(id))
    }
}

impl<W: Widget> View<W> {
    /// Has the number, date and colour fields within this view change their values only when their
    /// drafts settle, as on Enter, on leaving or before a command, and not at each key.
    pub fn commit_when_settled(self) -> Self {
        self.on_mount(|ui, own| ui.tree[own.id()].rare_mut().commits_when_settled = true)
    }
}

/// Commits what an input method is composing, if `is_concerned` accepts the widget that it is in.
fn finish_composition(ui: &mut Ui, is_concerned: &impl Fn(&Ui, WidgetId) -> bool) {
    if let Some(id) = ui.drafts.composer.filter(|&id| is_concerned(ui, id)) {
        ui.drafts.composer = None;
        if let Some(window) = ui.window_of(id) {
            composition::finish(ui, window);
        }
    }
}

/// Settles the drafts of the widgets which `is_concerned`, and says whether there were any.
fn settle(ui: &mut Ui, is_concerned: impl Fn(&Ui, WidgetId) -> bool) -> bool {
    finish_composition(ui, &is_concerned);
    let mut concerned = ui.drafts.open.clone();
    concerned.retain(|&id| is_concerned(ui, id));
    for &id in &concerned {
        dispatch::send(ui, id, &Event::SettleDraft);
    }
    !concerned.is_empty()
}

pub(super) fn settle_all(ui: &mut Ui) -> bool {
    settle(ui, |_, _| true)
}

/// Settles the drafts that `target` is no part of. A combo box's list is part of its draft.
pub(super) fn settle_apart_from(ui: &mut Ui, target: WidgetId) -> bool {
    settle(ui, |ui, id| !popup::descends_from(ui, target, id))
}

/// Settles the drafts in all other windows, since from `window` the user can reach their values.
pub(super) fn settle_in_other_windows(ui: &mut Ui, window: WindowId) {
    settle(ui, |ui, id| ui.window_of(id) != Some(window));
}

/// Settles the drafts that the focus leaves as it goes from one widget to another.
pub(super) fn settle_between(ui: &mut Ui, from: WidgetId, to: Option<WidgetId>) {
    let holds = popup::descends_from;
    settle(ui, |ui, id| holds(ui, from, id) && !to.is_some_and(|to| holds(ui, to, id)));
}

/// Runs `settle`, and then `act`: at once if settling queued no handlers, and otherwise after all
/// the handlers that follow from it.
pub(super) fn settle_then(
    ui: &mut Ui,
    settle: impl FnOnce(&mut Ui) -> bool,
    act: impl FnOnce(&mut Ui) + 'static,
) {
    let queued = ui.jobs.len();
    settle(ui);
    if ui.jobs.len() == queued { act(ui) } else { dispatch::defer_until_idle(ui, act) }
}

/// Settles the drafts within a widget that is about to be removed.
pub(super) fn settle_before_removing(ui: &mut Ui, top: WidgetId) {
    settle_for_good(ui, |ui, id| popup::descends_from(ui, id, top));
}

/// Settles the drafts of the widgets within a lifetime that is about to end.
pub(super) fn settle_ending(ui: &mut Ui, top: OwnerKey) {
    settle_for_good(ui, |ui, id| {
        ui.widgets.owner(id).is_none_or(|owner| ui.state.owners.is_within(owner, top))
    });
}

fn settle_for_good(ui: &mut Ui, is_concerned: impl Fn(&Ui, WidgetId) -> bool) {
    if !ui.drafts.are_open() {
        return;
    }
    // If the change that removes a widget also changed what the widget shows, its record has
    // probably been deleted. The draft is then discarded, or the app's handler would write to
    // nothing or bring the record back.
    let is_current = |ui: &Ui, id| {
        dispatch::live_owner(ui, id).is_some_and(|owner| !ui.state.is_out_of_date(owner))
    };
    let was_parting = std::mem::replace(&mut ui.jobs.is_parting, true);
    finish_composition(ui, &|ui: &Ui, id| is_concerned(ui, id) && is_current(ui, id));
    let (concerned, others) = ui.drafts.open.iter().partition(|&&id| is_concerned(ui, id));
    ui.drafts.open = others;
    for id in concerned {
        let event = if is_current(ui, id) { Event::SettleDraft } else { Event::DiscardDraft };
        dispatch::send(ui, id, &event);
    }
    ui.jobs.is_parting = was_parting;
}
