//! Brings work from other threads, and from futures, to the UI's own thread.

use std::pin::Pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, mpsc};
use std::task::{Context, Poll, Wake, Waker};

use slotmap::SlotMap;

use super::{Job, Ui};
use crate::state::Owned;

type Message = Box<dyn FnOnce(&mut Ui) + Send>;

slotmap::new_key_type! {
    struct TaskKey;
}

/// Names a future from [`Ui::spawn`], to cancel it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Task(TaskKey);

/// Sends closures from any thread to run with the [`Ui`], in order.
#[derive(Clone)]
pub struct Poster {
    sender: mpsc::Sender<Message>,
    alarm: Arc<Alarm>,
}

#[derive(Default)]
struct Alarm {
    host: OnceLock<Box<dyn Fn() + Send + Sync>>,
    /// Whether the host has been woken and has yet to collect, so that a burst wakes it once.
    rung: AtomicBool,
}

impl Poster {
    /// Queues `job` and wakes the app. It returns `false` if the app has ended.
    pub fn post(&self, job: impl FnOnce(&mut Ui) + Send + 'static) -> bool {
        let sent = self.sender.send(Box::new(job)).is_ok();
        if let Some(wake) = self.alarm.host.get()
            && !self.alarm.rung.swap(true, Ordering::SeqCst)
        {
            wake();
        }
        sent
    }
}

struct TaskWaker(Poster, Task);

impl Wake for TaskWaker {
    fn wake(self: Arc<Self>) {
        let task = self.1;
        self.0.post(move |ui| ui.poll_task(task));
    }
}

pub(crate) struct Tasks {
    poster: Poster,
    inbox: mpsc::Receiver<Message>,
    futures: SlotMap<TaskKey, Pin<Box<dyn Future<Output = Job>>>>,
}

impl Tasks {
    pub fn new() -> Self {
        let (sender, inbox) = mpsc::channel();
        Self {
            poster: Poster { sender, alarm: Arc::default() },
            inbox,
            futures: SlotMap::default(),
        }
    }

    pub fn set_waker(&self, wake: impl Fn() + Send + Sync + 'static) {
        _ = self.poster.alarm.host.set(Box::new(wake));
    }
}

impl Ui {
    /// A handle that other threads, and tasks of any async runtime, can update the UI through.
    pub fn poster(&self) -> Poster {
        self.tasks.poster.clone()
    }

    /// Drives a future on the UI's thread, and then calls `done` with its result. The task ends as
    /// a [`Signal`](crate::Signal) made here would.
    pub fn spawn<T: 'static>(
        &mut self,
        future: impl Future<Output = T> + 'static,
        done: impl FnOnce(&mut Ui, T) + 'static,
    ) -> Task {
        let task = Task(self.tasks.futures.insert(Box::pin(async move {
            let result = future.await;
            Box::new(move |ui: &mut Ui| done(ui, result)) as Job
        })));
        self.adopt(Owned::Task(task));
        self.defer(move |ui| ui.poll_task(task));
        task
    }

    /// Drops a future that has yet to finish.
    pub fn cancel_task(&mut self, task: Task) {
        self.tasks.futures.remove(task.0);
    }

    fn poll_task(&mut self, task: Task) {
        let waker = Waker::from(Arc::new(TaskWaker(self.poster(), task)));
        if let Some(future) = self.tasks.futures.get_mut(task.0)
            && let Poll::Ready(done) = future.as_mut().poll(&mut Context::from_waker(&waker))
        {
            self.cancel_task(task);
            done(self);
        }
    }

    /// Runs what has been posted so far. What that posts in turn waits, so that input gets a look in.
    pub(crate) fn run_posted(&mut self) {
        self.tasks.poster.alarm.rung.store(false, Ordering::SeqCst);
        for message in self.tasks.inbox.try_iter().collect::<Vec<_>>() {
            message(self);
        }
        self.flush();
    }
}
