//! A binding reads signals through `&Ui`, then applies what it found through `&mut Ui`.

use std::cmp::Reverse;
use std::panic::Location;
use std::rc::Rc;

use smallvec::SmallVec;

use super::{Owned, Reactive, Signal, SignalKey};
use crate::tree::WidgetId;
use crate::ui::{Ui, UiError};

/// Bindings may feed each other for about this many steps, on their way to a fixed point.
const MAX_STEPS: u32 = 200;

slotmap::new_key_type! {
    pub(crate) struct BindingKey;
}

/// Memos run first, oldest first, so that each sees the others settled. Then parents run before
/// their children, which they may remove.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    rank: Rank,
    made: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Memo,
    Widget { depth: u16 },
    Watch,
}

type Run = Box<dyn FnMut(&mut Ui, BindingKey)>;

pub(crate) struct Binding {
    /// Absent while it runs.
    run: Option<Run>,
    sources: SmallVec<[SignalKey; 2]>,
    turn: Turn,
    due: bool,
    origin: &'static Location<'static>,
    /// The flush in which it last ran.
    flush: u64,
    /// How many runs, each waking the next, last led to it.
    chain: u32,
}

/// One run of all the bindings that are due.
///
/// A chain of causes that is longer than the number of bindings to have run must hold one twice.
/// That finds loops without faulting a long chain, or a binding that many others wake in turn.
#[derive(Default)]
pub(super) struct Flush {
    number: u64,
    /// The bindings made before it began. Only those count, since a loop may keep making more.
    older: u64,
    distinct: u32,
    /// That of the binding which is running, or else zero.
    chain: u32,
    looped: bool,
}

/// A value worked out from signals, once for each change, however many bindings read it.
pub struct Memo<T>(Signal<Memoized<T>>);

struct Memoized<T> {
    value: T,
    compute: Rc<dyn Fn(&Ui) -> T>,
}

impl<T: 'static> Memo<T> {
    /// A copy of the value.
    ///
    /// # Panics
    /// If the memo has ended, which it does as a [`Signal`] would.
    #[track_caller]
    pub fn get(self, ui: &Ui) -> T
    where
        T: Clone,
    {
        self.with(ui, T::clone)
    }

    /// Lends the value to `read`, which saves copying a large one.
    ///
    /// # Panics
    /// If the memo has ended.
    #[track_caller]
    pub fn with<R>(self, ui: &Ui, read: impl FnOnce(&T) -> R) -> R {
        let memoized = self.0.read(ui);
        let behind =
            ui.reactive.due.peek().is_some_and(|Reverse((turn, _))| turn.rank == Rank::Memo);
        // A handler sees its own writes at once. Bindings are told if the memo then changes.
        if behind && ui.reactive.reads.borrow().is_none() {
            return read(&(memoized.compute)(ui));
        }
        read(&memoized.value)
    }
}

impl<T> Clone for Memo<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Memo<T> {}

impl Reactive {
    pub(super) fn wake_readers(&mut self, signal: SignalKey) {
        for &key in self.signals.get(signal).iter().flat_map(|slot| &slot.readers) {
            let binding = &mut self.bindings[key];
            if !std::mem::replace(&mut binding.due, true) {
                binding.chain = self.flush.chain + 1;
                self.due.push(Reverse((binding.turn, key)));
            }
        }
    }

    pub(super) fn remove_binding(&mut self, key: BindingKey) {
        self.subscribe(key, SmallVec::new());
        self.bindings.remove(key);
    }

    fn subscribe(&mut self, key: BindingKey, sources: SmallVec<[SignalKey; 2]>) {
        let Some(binding) = self.bindings.get_mut(key).filter(|old| old.sources != sources) else {
            return;
        };
        for &old in &binding.sources {
            self.signals.get_mut(old).map(|slot| slot.readers.remove(&key));
        }
        for &new in &sources {
            self.signals.get_mut(new).map(|slot| slot.readers.insert(key));
        }
        binding.sources = sources;
    }

    pub fn has_due(&self) -> bool {
        !self.due.is_empty()
    }
}

impl Ui {
    /// Makes a memo. Its readers run again only when its value differs.
    #[track_caller]
    pub fn memo<T: PartialEq + 'static>(
        &mut self,
        compute: impl Fn(&Ui) -> T + 'static,
    ) -> Memo<T> {
        let compute: Rc<dyn Fn(&Ui) -> T> = Rc::new(compute);
        let key = self.add_binding(Rank::Memo, Location::caller());
        let value = self.track(key, &*compute);
        let signal = self.signal(Memoized { value, compute: compute.clone() });
        self.reactive.bindings[key].run = Some(Box::new(move |ui, key| {
            let value = ui.track(key, &*compute);
            if signal.try_read(ui).is_some_and(|old| old.value != value) {
                signal.write(ui).value = value;
            }
        }));
        self.adopt(Owned::Binding(key));
        Memo(signal)
    }

    /// Calls `react` with what `read` gives: now, and whenever a signal that it read changes. It
    /// ends as a [`Signal`] made here would.
    ///
    /// The timers and tasks that `react` starts last until it runs again or the watch ends.
    #[track_caller]
    pub fn watch<T>(
        &mut self,
        read: impl Fn(&Ui) -> T + 'static,
        mut react: impl FnMut(&mut Ui, T) + 'static,
    ) {
        let key = self.add_binding(Rank::Watch, Location::caller());
        self.adopt(Owned::Binding(key));
        self.start_binding(key, read, move |ui, value| {
            ui.end_jobs(key);
            let outer = ui.reactive.building.replace(Vec::new());
            react(ui, value);
            for made in std::mem::replace(&mut ui.reactive.building, outer).unwrap_or_default() {
                match made {
                    Owned::Signal(_) | Owned::Binding(_) => ui.adopt(made),
                    _ if !ui.reactive.bindings.contains_key(key) => ui.release(made),
                    _ => ui.reactive.jobs.entry(key).or_default().push(made),
                }
            }
        });
    }

    /// Ends the timers and tasks that a watch last started.
    pub(super) fn end_jobs(&mut self, key: BindingKey) {
        self.reactive.jobs.remove(&key).into_iter().flatten().for_each(|job| self.release(job));
    }

    /// Starts a binding that ends with a widget.
    pub(crate) fn bind<T>(
        &mut self,
        id: WidgetId,
        origin: &'static Location<'static>,
        read: impl Fn(&Ui) -> T + 'static,
        apply: impl FnMut(&mut Ui, T) + 'static,
    ) {
        let Some(depth) = self.tree.get(id).map(|node| node.depth) else { return };
        let key = self.add_binding(Rank::Widget { depth }, origin);
        self.tree[id].owned.push(Owned::Binding(key));
        self.start_binding(key, read, apply);
    }

    fn add_binding(&mut self, rank: Rank, origin: &'static Location<'static>) -> BindingKey {
        self.reactive.bindings_made += 1;
        let turn = Turn { rank, made: self.reactive.bindings_made };
        let sources = SmallVec::new();
        let binding = Binding { run: None, sources, turn, due: false, origin, flush: 0, chain: 0 };
        self.reactive.bindings.insert(binding)
    }

    fn start_binding<T>(
        &mut self,
        key: BindingKey,
        read: impl Fn(&Ui) -> T + 'static,
        mut apply: impl FnMut(&mut Ui, T) + 'static,
    ) {
        self.reactive.bindings[key].run = Some(Box::new(move |ui, key| {
            let value = ui.track(key, &read);
            apply(ui, value);
        }));
        self.run_binding(key);
    }

    fn track<T>(&mut self, key: BindingKey, read: &dyn Fn(&Ui) -> T) -> T {
        self.reactive.reads.replace(Some(SmallVec::new()));
        let value = read(self);
        let sources = self.reactive.reads.take().unwrap_or_default();
        self.reactive.subscribe(key, sources);
        value
    }

    fn run_binding(&mut self, key: BindingKey) {
        let Some(mut run) = self.reactive.bindings[key].run.take() else { return };
        self.stats.bindings_run += 1;
        run(self, key);
        if let Some(binding) = self.reactive.bindings.get_mut(key) {
            binding.run = Some(run);
        }
    }

    /// Runs bindings, each in its turn, until none is due.
    pub(crate) fn run_bindings(&mut self) {
        let (number, older) = (self.reactive.flush.number + 1, self.reactive.bindings_made);
        self.reactive.flush = Flush { number, older, ..Flush::default() };
        while let Some(Reverse((turn, key))) = self.reactive.due.pop() {
            let Reactive { bindings, flush, .. } = &mut self.reactive;
            let Some(binding) = bindings.get_mut(key) else { continue };
            let is_first_run = std::mem::replace(&mut binding.flush, number) != number;
            flush.distinct += u32::from(is_first_run && turn.made <= flush.older);
            (binding.due, flush.chain) = (false, binding.chain);
            if is_first_run || flush.chain <= flush.distinct + MAX_STEPS {
                self.run_binding(key);
            } else if !std::mem::replace(&mut flush.looped, true) {
                let lately = flush.chain / 2;
                let busy = bindings.values().filter(|b| b.flush == number && b.chain > lately);
                let mut places: Vec<_> = busy.map(|binding| binding.origin).collect();
                places.sort();
                places.dedup();
                self.report(UiError::BindingLoop(places));
            }
        }
        self.reactive.flush.chain = 0;
    }
}
