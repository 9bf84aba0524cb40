//! Works off what frames have left: the [tails](crate::tree::Tail) of long flows, and the memory of
//! removed widgets. That happens in idle slices, or at once when it could be noticed.

use std::any::Any;

use web_time::Instant;

use super::input::{Event, Input, Key, Modifiers, PointerKind};
use super::{Ui, frame, popup};
use crate::passes::layout;
use crate::tree::{Deferring, Flags, VIEW_MARGIN, WidgetId, WindowId};

/// A slice is meant to hold about this many rehearsals, so that it ends close to its time.
const REHEARSALS_PER_SLICE: u32 = 8;

/// This many of a turn's discarded values are dropped at once. Any more wait for idle time.
const DROPS_AT_ONCE: usize = 512;

#[derive(Default)]
pub(super) struct Idle {
    /// Whether the next turn may work for a slice, since what is in view has been shown.
    is_slice_due: bool,
    discarded: Vec<Box<dyn Any>>,
    dropped: usize,
}

impl Ui {
    /// Drops a part of something that has ended, or keeps it until that delays no frame.
    #[inline]
    pub(super) fn discard(&mut self, value: Box<dyn Any>) {
        self.idle.dropped += 1;
        if self.idle.dropped > DROPS_AT_ONCE && self.tree.deferral.mode == Deferring::ForFrame {
            self.idle.discarded.push(value);
        }
    }

    /// Styles and lays out what a window has left for idle time, since it lies far below the view.
    ///
    /// This is done for you before each handler, watch, timer and task runs. Call it before asking
    /// where such a widget is from anywhere else, as between the turns of your own event loop.
    pub fn finish_layout(&mut self) {
        self.idle.discarded = Vec::new();
        if !self.tree.has_tails() {
            return;
        }
        for id in Vec::from_iter(self.tree.flows_with_tails()) {
            self.tree.end_tail(id);
            self.tree[id].flags.insert(Flags::WAS_HURRIED);
        }
        let mode = std::mem::replace(&mut self.tree.deferral.mode, Deferring::Never);
        frame::lay_out(self);
        self.tree.deferral.mode = mode;
    }
}

/// Finishes layout before input that may go by where unseen widgets are, or whether they show.
pub(super) fn finish_for_input(ui: &mut Ui, window: WindowId, input: &Input) {
    let Some(shown) = ui.windows.get(window.0) else { return };
    let is_typing =
        shown.ime.is_some() && shown.modifiers.without(Modifiers::SHIFT) == Modifiers::NONE;
    let is_needed = match input {
        Input::KeyDown(key, _) => *key == Key::Tab || !is_typing && *key != Key::Other,
        Input::PointerDown(_) => shown.pointer.kind != PointerKind::Finger,
        // A dragged thumb stands for a share of the content's real height.
        Input::PointerMoved(_) => shown.pointer.bar.is_some(),
        // A wide child in a tail may be all that lets its scroller go sideways.
        Input::Wheel(by) | Input::WheelSteps(by) => {
            by.x.abs() > by.y.abs() || shown.modifiers.contains(Modifiers::SHIFT)
        }
        _ => false,
    };
    if is_needed {
        ui.finish_layout();
    }
}

/// Finishes layout before the user's input reaches a listener that may ask where any widget is.
pub(super) fn finish_for_listener(ui: &mut Ui, id: WidgetId, event: &Event) {
    use Event::{Key, PointerDown, PointerMove, PointerUp, Wheel};
    if matches!(event, PointerMove(_) | PointerDown(_) | PointerUp(_) | Wheel(_) | Key(_))
        && ui.widgets.behaviour(id).is_some_and(|own| own.listens_widely)
    {
        ui.finish_layout();
    }
}

/// Finishes layout if the focus, a popup, a drag or a widget to reveal depends on a tail.
pub(super) fn finish_if_asked(ui: &mut Ui) {
    let tree = &ui.tree;
    if !tree.has_tails() {
        return;
    }
    let scrolls_with_tail = |id: WidgetId| {
        let mut scrollers = tree.flows_with_tails().filter_map(|flow| tree.scroller_of(flow));
        scrollers.any(|scroller| tree.is_within(id, scroller))
    };
    let must_scroll_down = |&(id, part): &(WidgetId, Option<kurbo::Rect>)| {
        let wanted = part.unwrap_or_else(|| tree[id].ink());
        tree.is_in_tail(id) || wanted.y1 > tree.view_bottom(id) - VIEW_MARGIN
    };
    let reaches_tail = |id: WidgetId| {
        tree.is_in_tail(id) || tree.flows_with_tails().any(|flow| tree.is_within(flow, id))
    };
    if ui.reveals.iter().any(|own| scrolls_with_tail(own.0) && must_scroll_down(own))
        || ui.focus_wish.is_some_and(reaches_tail)
        || popup::anchors(ui).any(|id| tree.is_in_tail(id))
        || ui.windows.values().any(|window| window.pointer.carried.is_some())
    {
        ui.finish_layout();
    }
}

/// Asks the host for a turn, if any work is left. Call it once what is in view has been shown.
pub(super) fn ask_for_slice(ui: &mut Ui) {
    ui.idle.dropped = 0;
    ui.idle.is_slice_due = ui.tree.has_tails() || !ui.idle.discarded.is_empty();
    if ui.idle.is_slice_due {
        ui.tasks.wake();
    }
}

/// Works on the tails for one time slice, unless a frame has to come first.
pub(super) fn run_slice(ui: &mut Ui) {
    let Some(slice) = ui.tasks.time_slice else { return };
    if !std::mem::take(&mut ui.idle.is_slice_due) || ui.tree.is_unsettled() {
        return;
    }
    let (is_over, mode) = (ui.tasks.start_slice(), ui.tree.deferral.mode);
    ui.tree.deferral.mode = Deferring::WhileIdle;
    // Inner flows go first, since finishing one changes the size of a child of the outer one.
    let next = |ui: &Ui| {
        let ready = ui.tree.flows_with_tails().filter(|&id| !ui.tree.is_waiting(id));
        ready.rev().max_by_key(|&id| ui.tree[id].depth)
    };
    while let Some(id) = next(ui) {
        let start = Instant::now();
        advance_tail(ui, id);
        if start.elapsed() < slice / REHEARSALS_PER_SLICE / 2
            && let Some(tail) = ui.tree.get_mut(id).and_then(|node| node.tail_mut())
        {
            tail.step = 2 * tail.step + 1;
        }
        if is_over() {
            break;
        }
    }
    while !ui.idle.discarded.is_empty() {
        let kept = ui.idle.discarded.len().saturating_sub(DROPS_AT_ONCE);
        ui.idle.discarded.truncate(kept);
        if kept == 0 {
            ui.idle.discarded = Vec::new();
        } else if is_over() {
            break;
        }
    }
    frame::settle(ui);
    ui.tree.deferral.mode = mode;
    forget_unseen_repaints(ui);
    ask_for_slice(ui);
}

fn advance_tail(ui: &mut Ui, id: WidgetId) {
    let Some(lines) = layout::next_rehearsal(&ui.tree, id) else {
        ui.tree.end_tail(id);
        ui.tree[id].flags.remove(Flags::WAS_HURRIED);
        return frame::lay_out(ui);
    };
    ui.tree.ready_until(id, lines.end);
    frame::lay_out(ui);
    if ui.tree.get(id).and_then(|node| node.tail()).is_some_and(|tail| tail.ready >= lines.end) {
        let (tree, services) = ui.tree_and_services();
        layout::rehearse(tree, services, id, lines);
    }
}

/// What is within a tail is not drawn, so its changes need no frame.
fn forget_unseen_repaints(ui: &mut Ui) {
    for window in ui.window_ids() {
        for (id, ()) in ui.tree[window].repaint.take() {
            if ui.tree.is_in_tail(id) {
                ui.tree[id].flags -= Flags::PAINT | Flags::MOVED | Flags::RESTACKED;
            } else {
                ui.tree.viewports[window.0].repaint.push((id, ()), &ui.tree.nodes);
            }
        }
    }
}
