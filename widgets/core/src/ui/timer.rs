//! The clock, which only the host moves, and the timers that wait on it.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Ui;
use super::dispatch::{self, Job};
use super::input::Event;
use super::state::{Body, OwnerKey, end, within};
use crate::tree::WidgetId;

/// No timer repeats faster than this.
const MIN_PERIOD: Duration = Duration::from_millis(1);

/// Names a timer, to cancel it or to recognise its event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Timer(u64);

enum Alarm {
    Widget(WidgetId),
    Once(Job),
    Every(Duration, Box<dyn FnMut(&mut Ui)>),
}

#[derive(Default)]
pub(super) struct Clock {
    pub now: Duration,
    alarms: BTreeMap<(Duration, Timer), Alarm>,
    /// Each timer's deadline and lifetime. A repeating timer stays here while it fires, so that it
    /// can cancel itself.
    running: FxHashMap<Timer, (Duration, OwnerKey)>,
    made: u64,
}

impl Clock {
    pub fn len(&self) -> usize {
        self.alarms.len()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.alarms.first_key_value().map(|(&(deadline, _), _)| deadline)
    }

    fn set(&mut self, timer: Timer, key: OwnerKey, deadline: Duration, alarm: Alarm) {
        self.running.insert(timer, (deadline, key));
        self.alarms.insert((deadline, timer), alarm);
    }

    pub fn remove(&mut self, timer: Timer) {
        if let Some((deadline, _)) = self.running.remove(&timer) {
            self.alarms.remove(&(deadline, timer));
        }
    }
}

impl Ui {
    /// The time since the app started. It holds still during an input or a frame.
    pub fn now(&self) -> Duration {
        self.clock.now
    }

    /// Runs `job` once, after `delay`. The timer ends as a [`Signal`](crate::Signal) made here would.
    pub fn after(&mut self, delay: Duration, job: impl FnOnce(&mut Ui) + 'static) -> Timer {
        start(self, delay, Alarm::Once(Box::new(job)))
    }

    /// Runs `job` every `period`, skipping the turns that it misses. The timer ends as a
    /// [`Signal`](crate::Signal) made here would.
    pub fn every(&mut self, period: Duration, job: impl FnMut(&mut Ui) + 'static) -> Timer {
        let period = period.max(MIN_PERIOD);
        start(self, period, Alarm::Every(period, Box::new(job)))
    }

    /// Stops a timer, if it has yet to end.
    pub fn cancel_timer(&mut self, timer: Timer) {
        if let Some(&(_, key)) = self.clock.running.get(&timer) {
            end(self, key);
        }
    }
}

fn start(ui: &mut Ui, delay: Duration, alarm: Alarm) -> Timer {
    ui.clock.made += 1;
    let timer = Timer(ui.clock.made);
    let key = match alarm {
        Alarm::Widget(id) => {
            ui.state.owners.add_child(ui.widgets.owner(id).unwrap_or_default(), Body::Timer(timer))
        }
        _ => ui.state.owners.adopt(Body::Timer(timer)),
    };
    ui.clock.set(timer, key, ui.clock.now.saturating_add(delay), alarm);
    timer
}

pub(super) fn start_for_widget(ui: &mut Ui, id: WidgetId, delay: Duration) -> Timer {
    start(ui, delay, Alarm::Widget(id))
}

/// Moves the clock on, and fires the timers that are due. Those started meanwhile wait.
pub(super) fn advance(ui: &mut Ui, now: Duration) {
    let now = now.max(ui.clock.now);
    ui.clock.now = now;
    let due: Vec<_> = ui.clock.alarms.keys().copied().take_while(|&(at, _)| at <= now).collect();
    for (deadline, timer) in due {
        // Pending changes may end the timer's owner, so flush them first.
        dispatch::flush(ui);
        if let Some(Alarm::Once(_) | Alarm::Every(..)) = ui.clock.alarms.get(&(deadline, timer)) {
            ui.finish_layout();
        }
        let Some(&(_, key)) = ui.clock.running.get(&timer) else { continue };
        let place = ui.state.owners.after(key);
        match ui.clock.alarms.remove(&(deadline, timer)) {
            None => {}
            Some(Alarm::Every(period, mut job)) => {
                within(ui, place, &mut job);
                if ui.clock.running.contains_key(&timer) {
                    let next = Some(deadline.saturating_add(period)).filter(|&next| next > now);
                    let next = next.unwrap_or(now.saturating_add(period));
                    ui.clock.set(timer, key, next, Alarm::Every(period, job));
                }
            }
            Some(Alarm::Once(job)) => {
                end(ui, key);
                within(ui, place, job);
            }
            Some(Alarm::Widget(id)) => {
                end(ui, key);
                dispatch::send(ui, id, &Event::Timer(timer));
            }
        }
    }
    dispatch::flush(ui);
}
