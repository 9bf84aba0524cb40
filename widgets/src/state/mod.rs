//! Signals, and the bindings that carry their changes to widgets.

mod binding;
mod keyed;
mod signal;

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;
use smallvec::SmallVec;

pub use binding::Memo;
use binding::{Binding, BindingKey, Flush, Turn};
pub(crate) use keyed::Rows;
pub use signal::Signal;
use signal::{SignalKey, Slot};

use crate::ui::{Task, Timer, Ui};

#[derive(Default)]
pub(crate) struct Reactive {
    pub signals: SlotMap<SignalKey, Slot>,
    pub bindings: SlotMap<BindingKey, Binding>,
    due: BinaryHeap<Reverse<(Turn, BindingKey)>>,
    /// The signals read so far by the binding that is running, if one is.
    reads: RefCell<Option<SmallVec<[SignalKey; 2]>>>,
    /// What has been made so far for the view that is being built, if one is.
    pub building: Option<Vec<Owned>>,
    /// The timers and tasks that each watch last started.
    jobs: FxHashMap<BindingKey, Vec<Owned>>,
    bindings_made: u64,
    flush: Flush,
}

/// Something that ends when its widget is removed.
#[derive(Clone, Copy)]
pub(crate) enum Owned {
    Signal(SignalKey),
    Binding(BindingKey),
    Timer(Timer),
    Task(Task),
}

impl Ui {
    /// Ties something new to the view that is being built. Outside of one, it has no owner.
    pub(crate) fn adopt(&mut self, owned: Owned) {
        if let Some(building) = &mut self.reactive.building {
            building.push(owned);
        }
    }

    pub(crate) fn release(&mut self, owned: Owned) {
        match owned {
            Owned::Signal(key) => _ = self.reactive.signals.remove(key),
            Owned::Binding(key) => {
                self.end_jobs(key);
                self.reactive.remove_binding(key);
            }
            Owned::Timer(timer) => self.cancel_timer(timer),
            Owned::Task(task) => self.cancel_task(task),
        }
    }
}
