//! The clock, which only the host moves, and the timers that wait on it.

use std::collections::BTreeMap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Job, Ui};
use crate::input::Event;
use crate::state::Owned;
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
pub(crate) struct Clock {
    pub now: Duration,
    alarms: BTreeMap<(Duration, Timer), Alarm>,
    /// A repeating timer stays here while it runs, so that it can cancel itself.
    deadlines: FxHashMap<Timer, Duration>,
    made: u64,
}

impl Clock {
    pub fn len(&self) -> usize {
        self.alarms.len()
    }

    pub fn next_deadline(&self) -> Option<Duration> {
        self.alarms.first_key_value().map(|(&(deadline, _), _)| deadline)
    }

    fn start(&mut self, delay: Duration, alarm: Alarm) -> Timer {
        self.made += 1;
        self.set(Timer(self.made), self.now.saturating_add(delay), alarm);
        Timer(self.made)
    }

    fn set(&mut self, timer: Timer, deadline: Duration, alarm: Alarm) {
        self.deadlines.insert(timer, deadline);
        self.alarms.insert((deadline, timer), alarm);
    }
}

impl Ui {
    /// The time since the app started. It holds still during an input or a frame.
    pub fn now(&self) -> Duration {
        self.clock.now
    }

    /// Runs `job` once, after `delay`. The timer ends as a [`Signal`](crate::Signal) made here would.
    pub fn after(&mut self, delay: Duration, job: impl FnOnce(&mut Ui) + 'static) -> Timer {
        let timer = self.clock.start(delay, Alarm::Once(Box::new(job)));
        self.adopt(Owned::Timer(timer));
        timer
    }

    /// Runs `job` every `period`, skipping the turns that it misses. The timer ends as a
    /// [`Signal`](crate::Signal) made here would.
    pub fn every(&mut self, period: Duration, job: impl FnMut(&mut Ui) + 'static) -> Timer {
        let period = period.max(MIN_PERIOD);
        let timer = self.clock.start(period, Alarm::Every(period, Box::new(job)));
        self.adopt(Owned::Timer(timer));
        timer
    }

    /// Stops a timer, if it has yet to end.
    pub fn cancel_timer(&mut self, timer: Timer) {
        if let Some(deadline) = self.clock.deadlines.remove(&timer) {
            self.clock.alarms.remove(&(deadline, timer));
        }
    }

    pub(crate) fn widget_timer(&mut self, id: WidgetId, delay: Duration) -> Timer {
        let timer = self.clock.start(delay, Alarm::Widget(id));
        match self.tree.get_mut(id) {
            Some(node) => {
                let owned = &mut node.owned;
                owned.retain(|old| !matches!(old, Owned::Timer(old) if !self.clock.deadlines.contains_key(old)));
                owned.push(Owned::Timer(timer));
            }
            None => self.cancel_timer(timer),
        }
        timer
    }

    /// Moves the clock on, and fires the timers that are due. Those started meanwhile wait.
    pub(crate) fn advance(&mut self, now: Duration) {
        let now = now.max(self.clock.now);
        self.clock.now = now;
        let due: Vec<_> =
            self.clock.alarms.keys().copied().take_while(|&(at, _)| at <= now).collect();
        for (deadline, timer) in due {
            match self.clock.alarms.remove(&(deadline, timer)) {
                None => {}
                Some(Alarm::Every(period, mut job)) => {
                    job(self);
                    if self.clock.deadlines.contains_key(&timer) {
                        let next = Some(deadline.saturating_add(period)).filter(|&next| next > now);
                        let next = next.unwrap_or(now.saturating_add(period));
                        self.clock.set(timer, next, Alarm::Every(period, job));
                    }
                }
                Some(Alarm::Once(job)) => {
                    self.cancel_timer(timer);
                    job(self);
                }
                Some(Alarm::Widget(id)) => {
                    self.cancel_timer(timer);
                    self.send(id, &Event::Timer(timer));
                }
            }
            self.flush();
        }
    }
}
