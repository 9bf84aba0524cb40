//! Calls into widgets and handlers, in such a way that nothing is ever entered twice.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::idle;
use super::input::Event;
use super::state::{OwnerKey, Place, run_bindings, within};
use super::{Cx, Ui, UiError, Widget, selection, task};
use crate::tree::WidgetId;

/// Jobs may queue further jobs to this many generations in one flush.
const MAX_GENERATIONS: usize = 1000;

/// A flush may queue this many jobs, and [`JOBS_FOR_EACH`] more for each widget and for each job
/// of its first two generations. That stops a loop which fans out, long before memory does.
const MAX_JOBS: usize = 100_000;
const JOBS_FOR_EACH: usize = 16;

pub(super) type Job = Box<dyn FnOnce(&mut Ui)>;

enum Queued {
    /// The app's code, with the owner and context that it runs in.
    App(Job, Place),
    /// The toolkit's own tidying, which even a loop that is stopped must not drop.
    Cleanup(Job),
}

#[derive(Default)]
pub(super) struct Jobs {
    queue: VecDeque<Queued>,
    /// Jobs that wait until `queue` is empty.
    until_idle: VecDeque<Queued>,
    /// Whether a widget is being sent an event.
    is_sending: bool,
    /// How many events have had to wait for their widget since the queue was last empty. Listeners
    /// that call each other make these with no flush between, so they have a limit of their own.
    postponed: usize,
    /// Whether the widget that is being sent an event is about to end. What it emits then still
    /// reaches its handlers.
    pub is_parting: bool,
}

impl Jobs {
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn len(&self) -> usize {
        self.queue.len() + self.until_idle.len()
    }

    /// Whether an event is being sent, and has queued handlers that are yet to run.
    pub fn follow_an_event(&self) -> bool {
        self.is_sending && !self.is_empty()
    }

    pub fn push_cleanup(&mut self, job: impl FnOnce(&mut Ui) + 'static) {
        self.queue.push_back(Queued::Cleanup(Box::new(job)));
    }
}

impl Ui {
    /// Runs `job` once the current input has been dispatched, after the handlers queued so far.
    pub fn defer(&mut self, job: impl FnOnce(&mut Ui) + 'static) {
        let place = self.state.owners.detached_here();
        let job = |ui: &mut Ui| {
            ui.finish_layout();
            job(ui);
        };
        self.jobs.queue.push_back(Queued::App(Box::new(job), place));
    }

    /// Queues an event for the handlers on a widget, as if the widget had emitted it. Where that is
    /// not one of the widget's own, say so with [`View::emits`](crate::View::emits).
    pub fn emit<E: 'static>(&mut self, id: impl Into<WidgetId>, event: E) {
        let id = id.into();
        let handlers: SmallVec<[_; 2]> = self.widgets.handlers::<E>(id).cloned().collect();
        let Some(owner) = live_owner(self, id).filter(|_| !handlers.is_empty()) else { return };
        let runs_apps_code = self.widgets.has_handler_of_app::<E>(id);
        let (owners, is_parting) = (&mut self.state.owners, self.jobs.is_parting);
        let place =
            if is_parting { owners.handling(owner) } else { owners.detached(owners.context()) };
        let job = move |ui: &mut Ui| {
            if runs_apps_code {
                ui.finish_layout();
            }
            for handler in handlers {
                let run = |ui: &mut Ui| handler.borrow_mut()(ui, &event);
                if is_parting { run(ui) } else { _ = as_handler(ui, id, run) }
            }
        };
        self.jobs.queue.push_back(Queued::App(Box::new(job), place));
    }
}

/// As [`Ui::defer`], but `job` also waits for all that the handlers queued so far go on to queue.
pub(super) fn defer_until_idle(ui: &mut Ui, job: impl FnOnce(&mut Ui) + 'static) {
    let place = ui.state.owners.detached_here();
    ui.jobs.until_idle.push_back(Queued::App(Box::new(job), place));
}

/// The owner of all that is within a widget, unless it has ended.
pub(super) fn live_owner(ui: &Ui, id: WidgetId) -> Option<OwnerKey> {
    ui.widgets.owner(id).filter(|&owner| ui.state.owners.contains(owner))
}

/// Runs the app's code for a widget, unless the widget and its signals have ended.
pub(super) fn as_handler<R>(
    ui: &mut Ui,
    id: WidgetId,
    run: impl FnOnce(&mut Ui) -> R,
) -> Option<R> {
    let owner = live_owner(ui, id)?;
    let place = ui.state.owners.handling(owner);
    Some(within(ui, place, run))
}

/// Takes a widget out of its entry for the length of `call`.
#[inline]
pub(super) fn with_widget<R>(
    ui: &mut Ui,
    id: WidgetId,
    call: impl FnOnce(&mut dyn Widget, &mut Cx<'_>) -> R,
) -> Option<R> {
    let entry = ui.widgets.0.get_mut(id.0)?;
    let place = ui.state.owners.with_context_of(entry.lifetime.inner)?;
    let mut widget = entry.widget.take()?;
    let run = |ui: &mut Ui| call(&mut *widget, &mut Cx { ui, id, handled: false });
    let result = match place {
        Some(place) => within(ui, place, run),
        None => run(ui),
    };
    if let Some(entry) = ui.widgets.0.get_mut(id.0) {
        entry.widget = Some(widget);
    }
    Some(result)
}

/// Gives an event to a node's listeners, then its widget and then the selection, and says whether
/// one handled it. If the widget is in the middle of a call, the event waits.
pub(super) fn send(ui: &mut Ui, id: WidgetId, event: &Event) -> bool {
    if ui.jobs.postponed > MAX_JOBS {
        return false;
    }
    if ui.widgets.get(id).is_some_and(|entry| entry.widget.is_none()) {
        ui.jobs.postponed += 1;
        let event = event.clone();
        ui.defer(move |ui| _ = send(ui, id, &event));
        return false;
    }
    if !ui.jobs.is_sending {
        idle::finish_for_listener(ui, id, event);
    }
    let was_sending = std::mem::replace(&mut ui.jobs.is_sending, true);
    let handled =
        as_handler(ui, id, |ui| deliver(ui, id, event) || selection::event(ui, id, event));
    ui.jobs.is_sending = was_sending;
    handled.unwrap_or(false)
}

/// As [`send`], but signals, timers and the like that are made meanwhile get the caller's owner.
pub(super) fn deliver(ui: &mut Ui, id: WidgetId, event: &Event) -> bool {
    let Some(listeners) = ui.widgets.behaviour(id).map(|own| own.listeners.clone()) else {
        let run = |widget: &mut dyn Widget, cx: &mut Cx<'_>| {
            widget.event(cx, event);
            cx.handled
        };
        return with_widget(ui, id, run).unwrap_or(false);
    };
    let handled = with_widget(ui, id, |widget, cx| {
        for listener in listeners {
            if !cx.handled && cx.node().is_some() {
                listener.borrow_mut()(cx, event);
            }
        }
        if !cx.handled && cx.node().is_some() {
            widget.event(cx, event);
        }
        cx.handled
    });
    handled.unwrap_or(false)
}

/// Runs due bindings, queued handlers and new tasks until there are none. Bindings catch up between
/// handlers, so that each sees a tree that agrees with the signals.
pub(super) fn flush(ui: &mut Ui) {
    run_jobs(ui);
    task::start_spawned(ui);
}

pub(super) fn run_jobs(ui: &mut Ui) {
    run_bindings(ui);
    let mut allowed = MAX_JOBS + JOBS_FOR_EACH * ui.tree.nodes.len();
    let (mut generation, mut left_of_generation, mut done) = (0, 0, 0);
    while !ui.jobs.is_empty() {
        if ui.jobs.queue.is_empty() {
            ui.jobs.queue.extend(ui.jobs.until_idle.pop_front());
        }
        if left_of_generation == 0 {
            (generation, left_of_generation) = (generation + 1, ui.jobs.queue.len());
            allowed += if generation <= 2 { JOBS_FOR_EACH * left_of_generation } else { 0 };
        }
        let has_fanned_out = generation > 1 && done + ui.jobs.queue.len() > allowed;
        if generation > MAX_GENERATIONS || has_fanned_out || ui.jobs.postponed > MAX_JOBS {
            return stop_loop(ui);
        }
        match ui.jobs.queue.pop_front() {
            Some(Queued::App(job, place)) => within(ui, place, job),
            Some(Queued::Cleanup(job)) => job(ui),
            None => {}
        }
        (left_of_generation, done) = (left_of_generation - 1, done + 1);
        run_bindings(ui);
    }
    ui.jobs.postponed = 0;
    ui.state.finish_change();
}

fn stop_loop(ui: &mut Ui) {
    ui.jobs.postponed = 0;
    ui.report(UiError::HandlerLoop);
    ui.jobs.until_idle.clear();
    for queued in std::mem::take(&mut ui.jobs.queue) {
        if let Queued::Cleanup(job) = queued {
            job(ui);
        }
    }
    run_bindings(ui);
}
