//! A binding reads signals through `&Ui`, then applies what it found through `&mut Ui`.

use std::cell::Cell;
use std::panic::Location;

use super::graph::{Freshness, Role, Tracking, Vertex};
use super::owner::Owners;
use super::{Body, OwnerKey, end, within};
use crate::ui::{Ui, UiError};

/// Bindings may feed each other for about this many steps, on their way to a fixed point.
const MAX_STEPS: u32 = 200;

/// This many bindings that were made in a flush may wake others in it.
const MAX_NEW_CAUSES: u32 = 100_000;

/// Bindings that run again and again in a flush may make this many widgets, signals and the like.
/// A loop that doubles its rows would fill the memory long before it had taken [`MAX_STEPS`].
const MAX_MADE_BY_REPEATS: usize = 100_000;

/// A binding's place in the run order. Owners run before what they own, which they may end. Style
/// bindings follow those of classes and states. Watches that own no views or scopes come last,
/// oldest first, and so find the widgets up to date.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    rank: Rank,
    made: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Depth(u32),
    Style,
    Last,
}

impl Turn {
    pub fn at(self, depth: u32) -> Self {
        match self.rank {
            Rank::Depth(_) => Self { rank: Rank::Depth(depth), ..self },
            Rank::Style | Rank::Last => self,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::ui) enum Kind {
    OfWidget,
    OfStyle,
    /// A watch, which owns the timers, tasks and scopes of its last run.
    Watch,
}

type Run = Box<dyn FnMut(&mut Ui, OwnerKey)>;

pub(super) struct Binding {
    /// Absent while it runs.
    run: Option<Run>,
    kind: Kind,
    pub turn: Turn,
    /// Whether the binding is in something that is closing. It may then be stale and yet not
    /// queued.
    pub is_halted: bool,
    /// The number of the flush in which the binding last woke another.
    was_cause_in: u64,
    /// The length of the chain of runs, each waking the next, that last woke this binding.
    chain: Cell<u32>,
}

impl Binding {
    pub fn is_watch(&self) -> bool {
        self.kind == Kind::Watch
    }

    pub fn run_before_what_it_builds(&mut self) {
        self.turn.rank = Rank::Depth(0);
    }

    pub fn wake(&self, flush: &Flush) -> Turn {
        self.chain.set(flush.chain + 1);
        flush.woke.set(true);
        self.turn
    }
}

/// One run of all the bindings that are due.
///
/// If a chain of runs is longer than the number of bindings that have woken others, some binding is
/// in it twice. This finds loops, but allows a long chain, or a binding that many others wake.
#[derive(Default)]
pub(super) struct Flush {
    number: u64,
    /// How many bindings have ever been made, and how many had been when this flush began.
    made: u64,
    older: u64,
    /// How many bindings have woken others. Those made in this flush are counted separately, since
    /// a loop may keep making new ones.
    old_causes: u32,
    new_causes: u32,
    /// How many lifetimes were added by bindings that had already woken others.
    made_by_repeats: usize,
    /// The chain of the binding which is running, or else zero.
    chain: u32,
    /// Whether the binding which is running has woken another.
    woke: Cell<bool>,
    looped: bool,
}

impl Flush {
    /// Whether running `binding` would continue a loop. Once a loop is found, only the bindings
    /// that merely read its signals run, so that the widgets show where it stopped.
    fn forbids(&self, binding: &Binding) -> bool {
        let repeats = binding.was_cause_in == self.number;
        let is_new = binding.turn.made > self.older;
        match self.looped {
            true => repeats || is_new && binding.is_watch(),
            false if repeats => {
                binding.chain.get() > self.old_causes + MAX_STEPS
                    || self.made_by_repeats > MAX_MADE_BY_REPEATS
            }
            false => is_new && self.new_causes > MAX_NEW_CAUSES,
        }
    }
}

/// Starts a binding that ends with the widget whose node is `owner`.
pub(in crate::ui) fn bind<T>(
    ui: &mut Ui,
    owner: OwnerKey,
    kind: Kind,
    origin: &'static Location<'static>,
    read: impl Fn(&Ui) -> T + 'static,
    apply: impl FnMut(&mut Ui, T) + 'static,
) {
    start(ui, owner, kind, origin, joined(read, apply));
}

fn start(ui: &mut Ui, owner: OwnerKey, kind: Kind, origin: &'static Location<'static>, step: Run) {
    let body = body_of(ui, kind, origin, step);
    let key = ui.state.owners.add_child(owner, body);
    run(ui, key);
}

pub(super) fn new_binding<T>(
    ui: &mut Ui,
    kind: Kind,
    origin: &'static Location<'static>,
    read: impl Fn(&Ui) -> T + 'static,
    apply: impl FnMut(&mut Ui, T) + 'static,
) -> Body {
    body_of(ui, kind, origin, joined(read, apply))
}

fn joined<T>(
    read: impl Fn(&Ui) -> T + 'static,
    mut apply: impl FnMut(&mut Ui, T) + 'static,
) -> Run {
    Box::new(move |ui, key| {
        let tracking = Tracking::start(ui);
        let value = read(ui);
        begin_applying(ui, key, tracking);
        apply(ui, value);
    })
}

fn body_of(ui: &mut Ui, kind: Kind, origin: &'static Location<'static>, run: Run) -> Body {
    ui.state.flush.made += 1;
    let rank = match kind {
        Kind::OfWidget => Rank::Depth(0),
        Kind::OfStyle => Rank::Style,
        Kind::Watch => Rank::Last,
    };
    let turn = Turn { rank, made: ui.state.flush.made };
    let binding = Binding {
        run: Some(run),
        kind,
        turn,
        is_halted: false,
        was_cause_in: 0,
        chain: Cell::new(0),
    };
    Vertex::body(Role::Binding(binding), origin)
}

/// Starts a binding's apply step. From here on a write wakes the binding again, even its own write.
fn begin_applying(ui: &mut Ui, key: OwnerKey, tracking: Tracking) {
    tracking.subscribe(ui, key).inspect(|vertex| vertex.freshness.set(Freshness::Fresh));
    while let Some(work) = ui.state.owners.first_child(key) {
        end(ui, work);
    }
}

impl Owners {
    #[inline]
    pub(super) fn binding_mut(&mut self, key: OwnerKey) -> Option<&mut Binding> {
        let Role::Binding(binding) = &mut self.vertex_mut(key)?.role else { return None };
        Some(binding)
    }
}

#[inline]
pub(super) fn run(ui: &mut Ui, key: OwnerKey) {
    let mut place = ui.state.owners.beside(key);
    let Some(binding) = ui.state.owners.binding_mut(key) else { return };
    let Some(mut run) = binding.run.take() else { return };
    if binding.is_watch() {
        place.work_owner = key;
    }
    within(ui, place, |ui| run(ui, key));
    if let Some(binding) = ui.state.owners.binding_mut(key) {
        binding.run = Some(run);
    }
}

/// Runs bindings, each in its turn, until none is due.
pub(in crate::ui) fn run_bindings(ui: &mut Ui) {
    let Flush { number, made, .. } = ui.state.flush;
    ui.state.flush = Flush { number: number + 1, made, older: made, ..Flush::default() };
    loop {
        while let Some(unwanted) = ui.state.owners.orphan() {
            end(ui, unwanted);
        }
        if ui.state.owners.leases.may_have_expired() {
            while let Ok(unwanted) = ui.state.owners.leases.expired.try_recv() {
                end(ui, unwanted);
            }
            continue;
        }
        let Some(key) = ui.state.graph.due.get_mut().pop() else { break };
        let Some(vertex @ Vertex { role: Role::Binding(binding), .. }) =
            ui.state.owners.vertex(key)
        else {
            continue;
        };
        if binding.is_halted {
            continue;
        }
        if !vertex.is_stale(ui) {
            vertex.freshness.set(Freshness::Fresh);
        } else if ui.state.flush.forbids(binding) {
            vertex.skip(ui);
            stop_loop(ui, binding.chain.get());
        } else {
            let (chain, turn, was_cause_in) =
                (binding.chain.get(), binding.turn, binding.was_cause_in);
            if binding.is_watch() {
                ui.finish_layout();
            }
            (ui.state.flush.chain, ui.state.flush.woke) = (chain, Cell::new(false));
            let before = ui.state.owners.len();
            run(ui, key);
            if was_cause_in == number + 1 {
                ui.state.flush.made_by_repeats += ui.state.owners.len().saturating_sub(before);
            } else if ui.state.flush.woke.get() {
                count_cause(ui, key, turn);
            }
        }
    }
    ui.state.flush.chain = 0;
}

fn count_cause(ui: &mut Ui, key: OwnerKey, turn: Turn) {
    let flush = &mut ui.state.flush;
    *if turn.made > flush.older { &mut flush.new_causes } else { &mut flush.old_causes } += 1;
    let number = flush.number;
    if let Some(binding) = ui.state.owners.binding_mut(key) {
        binding.was_cause_in = number;
    }
}

fn stop_loop(ui: &mut Ui, chain: u32) {
    if std::mem::replace(&mut ui.state.flush.looped, true) {
        return;
    }
    let is_in_loop = |vertex: &&Vertex| {
        matches!(&vertex.role, Role::Binding(binding)
            if binding.was_cause_in == ui.state.flush.number && binding.chain.get() > chain / 2)
    };
    let in_loop = ui.state.owners.vertices().filter(is_in_loop);
    let mut places: Vec<_> = in_loop.map(|vertex| vertex.origin).collect();
    places.sort();
    places.dedup();
    ui.report(UiError::BindingLoop(places));
}
