//! Brings work from other threads, and from futures, to the UI's own thread.
//!
//! Each turn of the host's loop takes a bounded share of it, and wakes the host again for the rest.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::task::{Context, Poll, Wake, Waker};
use std::time::Duration;

use web_time::Instant;

use super::Ui;
use super::dispatch::{self, Job};
use super::state::{Body, Hold, OwnerKey, Place, end, within};

/// Tasks that are ready at once may start this many more in a flush. The rest wait a turn.
const MAX_CHAINED: usize = 1000;

type Message = Box<dyn FnOnce(&mut Ui) + Send>;

/// Names a future from [`Ui::spawn`], to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(OwnerKey);

/// Sends closures from any thread to run with the [`Ui`], in order.
#[derive(Clone)]
pub struct Poster {
    sender: mpsc::Sender<Message>,
    alarm: Arc<Alarm>,
    /// Keeps alive the signals of the view whose handler asked for this poster.
    hold: Option<Hold>,
}

#[derive(Default)]
struct Alarm {
    host: OnceLock<Box<dyn Fn() + Send + Sync>>,
    /// Whether the host has been woken and has yet to collect, so that a burst wakes it once.
    rung: AtomicBool,
    /// How many messages have been sent and not yet counted into a turn.
    waiting: AtomicUsize,
}

impl Alarm {
    fn ring(&self, messages: usize) {
        self.waiting.fetch_add(messages, Ordering::SeqCst);
        if let Some(wake) = self.host.get()
            && !self.rung.swap(true, Ordering::SeqCst)
        {
            wake();
        }
    }
}

impl Poster {
    /// Queues `job` and wakes the app. It returns `false` if the app has ended.
    pub fn post(&self, job: impl FnOnce(&mut Ui) + Send + 'static) -> bool {
        let hold = self.hold.clone();
        let job = move |ui: &mut Ui| {
            ui.finish_layout();
            let place = Place { hold, ..ui.state.owners.detached(ui.state.owners.context()) };
            within(ui, place, job);
        };
        let sent = self.sender.send(Box::new(job)).is_ok();
        self.alarm.ring(1);
        sent
    }

    fn poll_later(&self, task: Task) {
        _ = self.sender.send(Box::new(move |ui| poll(ui, task)));
        self.alarm.ring(1);
    }
}

struct TaskWaker(Poster, Task);

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        self.0.poll_later(self.1);
    }
}

pub(super) struct Tasks {
    poster: Poster,
    inbox: mpsc::Receiver<Message>,
    /// The tasks that have yet to be polled for the first time.
    spawned: VecDeque<Task>,
    /// How long a turn may spend on posted work, or on tasks that start each other.
    pub time_slice: Option<Duration>,
}

impl Tasks {
    pub fn new() -> Self {
        let (sender, inbox) = mpsc::channel();
        let poster = Poster { sender, alarm: Arc::default(), hold: None };
        Self { poster, inbox, spawned: VecDeque::new(), time_slice: None }
    }

    pub fn set_waker(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.poster.alarm.host.set(Box::new(wake));
        if self.has_posted() {
            self.poster.alarm.ring(0);
        }
    }

    pub fn has_posted(&self) -> bool {
        self.poster.alarm.waiting.load(Ordering::SeqCst) > 0
    }

    /// Asks the host for another turn.
    pub fn wake(&self) {
        self.poster.alarm.ring(0);
    }

    pub fn has_spawned(&self) -> bool {
        !self.spawned.is_empty()
    }

    /// Starts a time slice, and returns a function that says whether it is over.
    pub fn start_slice(&self) -> impl Fn() -> bool + use<> {
        let end = self.time_slice.and_then(|slice| Instant::now().checked_add(slice));
        move || end.is_some_and(|end| Instant::now() >= end)
    }
}

impl Ui {
    /// A handle that other threads, and tasks of any async runtime, can update the UI through. One
    /// that a handler asks for keeps the signals of that handler's view, as a task would.
    pub fn poster(&self) -> Poster {
        Poster { hold: self.state.owners.place.borrow().hold.clone(), ..self.tasks.poster.clone() }
    }

    /// Drives a future on the UI's thread, and then calls `done` with its result. The task ends as
    /// a [`Signal`](crate::Signal) made here would.
    pub fn spawn<T: 'static>(
        &mut self,
        future: impl Future<Output = T> + 'static,
        done: impl FnOnce(&mut Ui, T) + 'static,
    ) -> Task {
        let task = Task(self.state.owners.adopt(Body::Task(Box::pin(async move {
            let result = future.await;
            Box::new(move |ui: &mut Ui| done(ui, result)) as Job
        }))));
        self.tasks.spawned.push_back(task);
        task
    }

    /// Drops a future that has yet to finish.
    pub fn cancel_task(&mut self, task: Task) {
        end(self, task.0);
    }
}

fn poll(ui: &mut Ui, task: Task) {
    if ui.state.owners.is_guarded(task.0) {
        // A job that is still queued may end the task's owner, so run those first.
        dispatch::run_jobs(ui);
    }
    let waker = Waker::from(Arc::new(TaskWaker(ui.tasks.poster.clone(), task)));
    if let Some(Body::Task(future)) = ui.state.owners.body_mut(task.0)
        && let Poll::Ready(done) = future.as_mut().poll(&mut Context::from_waker(&waker))
    {
        ui.finish_layout();
        let place = ui.state.owners.after(task.0);
        end(ui, task.0);
        within(ui, place, done);
    }
}

/// Polls new tasks for the first time, and runs what follows from each.
pub(super) fn start_spawned(ui: &mut Ui) {
    if !ui.tasks.has_spawned() {
        return;
    }
    let is_over = ui.tasks.start_slice();
    for _ in 0..ui.tasks.spawned.len() + MAX_CHAINED {
        let Some(task) = ui.tasks.spawned.pop_front() else { return };
        poll(ui, task);
        dispatch::run_jobs(ui);
        if is_over() {
            break;
        }
    }
    ui.tasks.spawned.drain(..).for_each(|task| ui.tasks.poster.poll_later(task));
}

/// Runs what has been posted so far. Jobs that those post wait a turn, so input is not starved.
pub(super) fn run_posted(ui: &mut Ui) {
    let alarm = ui.tasks.poster.alarm.clone();
    alarm.rung.store(false, Ordering::SeqCst);
    let is_over = ui.tasks.start_slice();
    for left in (0..alarm.waiting.swap(0, Ordering::SeqCst)).rev() {
        if let Ok(message) = ui.tasks.inbox.try_recv() {
            message(ui);
        }
        if left > 0 && is_over() {
            alarm.ring(left);
            break;
        }
    }
    dispatch::flush(ui);
}
