//! The dependency graph of signals, memos and bindings, and its invalidation.
//!
//! A write only marks: its readers become `Stale`, and their readers, transitively, `MaybeDirty`.
//! Values are then pulled, so a memo runs once for a change, and only if something alive reads it.
//! A vertex that is not fresh has no fresh reader, which is why marking can stop there.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::panic::Location;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

use super::binding::Binding;
use super::due::Due;
use super::field::{Field, Fields};
use super::memo::Derived;
use super::owner::Owners;
use super::{Body, OwnerKey, State};
use crate::tree::with_stack;
use crate::ui::{Ui, UiError};

type Sources = SmallVec<[OwnerKey; 2]>;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Freshness {
    Fresh,
    /// A memo or field that the vertex read may have changed.
    MaybeDirty,
    Stale,
}

pub(super) enum Role {
    Signal(Box<dyn Any>),
    Field(Field),
    Memo(Box<dyn Derived>),
    Binding(Binding),
}

/// A node of the dependency graph: a signal, field, memo or binding.
pub(in crate::ui) struct Vertex {
    pub(super) role: Role,
    pub(super) origin: &'static Location<'static>,
    pub(super) freshness: Cell<Freshness>,
    /// The readers, mostly oldest first, which is also their order in memory and their run order.
    pub(super) readers: RefCell<IndexSet<OwnerKey, FxBuildHasher>>,
    pub(super) fields: Option<Box<Fields>>,
    /// The sources, in the order that they were read, so a condition is checked before what it
    /// guards.
    sources: RefCell<Sources>,
    is_refreshing: Cell<bool>,
}

impl Vertex {
    pub(super) fn body(role: Role, origin: &'static Location<'static>) -> Body {
        Body::Vertex(Box::new(Self {
            role,
            origin,
            freshness: Cell::new(Freshness::Fresh),
            readers: RefCell::default(),
            fields: None,
            sources: RefCell::default(),
            is_refreshing: Cell::new(false),
        }))
    }

    pub(super) fn is_value(&self) -> bool {
        !matches!(self.role, Role::Binding(_))
    }

    pub(super) fn is_reader(&self) -> bool {
        matches!(self.role, Role::Binding(_) | Role::Memo(_))
    }

    /// Takes a vertex that has ended out of the graph, and gives its fields, which end too.
    pub(super) fn disconnect(&mut self, key: OwnerKey, owners: &mut Owners) -> Vec<OwnerKey> {
        self.subscribe(key, &[], owners);
        if let Role::Field(field) = &self.role
            && let Some(Vertex { fields: Some(siblings), .. }) = owners.vertex_mut(field.whole)
        {
            siblings.remove(key);
        }
        self.fields.take().map_or(Vec::new(), |fields| fields.all.into_iter().collect())
    }

    #[inline]
    fn subscribe(&self, key: OwnerKey, new: &[OwnerKey], owners: &Owners) {
        if self.sources.borrow()[..] != *new {
            self.resubscribe(key, new, owners);
        }
    }

    fn resubscribe(&self, key: OwnerKey, new: &[OwnerKey], owners: &Owners) {
        let readers = |&source: &OwnerKey| Some(owners.vertex(source)?.readers.borrow_mut());
        let old = self.sources.replace(new.into());
        old.iter().filter_map(readers).for_each(|mut readers| _ = readers.swap_remove(&key));
        new.iter().filter_map(readers).for_each(|mut readers| _ = readers.insert(key));
    }

    /// Whether any source of this vertex has changed. It refreshes sources only until one has.
    #[inline]
    pub(super) fn is_stale(&self, ui: &Ui) -> bool {
        self.freshness.get() == Freshness::Stale || self.has_stale_source(ui)
    }

    fn has_stale_source(&self, ui: &Ui) -> bool {
        let mut sources = (0..).map_while(|index| self.sources.borrow().get(index).copied());
        while self.freshness.get() == Freshness::MaybeDirty
            && let Some(source) = sources.next()
        {
            refresh(ui, source);
        }
        self.freshness.get() == Freshness::Stale
    }

    /// Marks the vertex fresh without running it, so that the next change wakes it as usual.
    pub(super) fn skip(&self, ui: &Ui) {
        self.sources.borrow().iter().for_each(|&source| refresh(ui, source));
        self.freshness.set(Freshness::Fresh);
    }
}

#[derive(Default)]
pub(super) struct Graph {
    /// The bindings that are not fresh.
    pub due: RefCell<Due>,
    /// The sources that the running bindings and memos have read so far, the innermost's last.
    reads: RefCell<Vec<OwnerKey>>,
    /// Where in `reads` the innermost's start. `None` if reads are not tracked.
    first_read: Cell<Option<usize>>,
    pub runs: Cell<usize>,
}

impl State {
    /// Marks the readers of `source` with `freshness`, and their readers, transitively,
    /// `MaybeDirty`.
    pub(super) fn mark_readers(&self, source: &Vertex, freshness: Freshness) {
        let mut open = SmallVec::<[_; 4]>::from_iter([(source, freshness)]);
        while let Some((source, freshness)) = open.pop() {
            for &key in source.readers.borrow().iter() {
                let Some(reader) = self.owners.vertex(key) else { continue };
                let before = reader.freshness.replace(reader.freshness.get().max(freshness));
                match &reader.role {
                    _ if before != Freshness::Fresh => {}
                    Role::Binding(binding) => {
                        let turn = binding.wake(&self.flush).at(self.owners.depth(key));
                        self.graph.due.borrow_mut().push(turn, key);
                    }
                    _ => open.push((reader, Freshness::MaybeDirty)),
                }
            }
        }
    }
}

/// Brings a value up to date, and makes the running binding or memo one of its readers.
#[inline]
pub(super) fn read(ui: &Ui, key: OwnerKey) {
    if !ui.state.owners.vertex(key).is_some_and(|vertex| matches!(vertex.role, Role::Signal(_))) {
        refresh(ui, key);
    }
    if let Some(first) = ui.state.graph.first_read.get()
        && let mut reads = ui.state.graph.reads.borrow_mut()
        && (reads.len() == first || reads.last() != Some(&key))
    {
        reads.push(key);
    }
}

fn refresh(ui: &Ui, key: OwnerKey) {
    let Some(vertex) = ui.state.owners.vertex(key) else { return };
    if let Role::Field(field) = &vertex.role {
        field.note_read(key, &ui.state.owners);
    }
    if vertex.freshness.get() == Freshness::Fresh {
        return;
    }
    if vertex.is_refreshing.replace(true) {
        return ui.report_once(vertex.origin, || UiError::BindingLoop(vec![vertex.origin]));
    }
    // A spreadsheet's chain of memos can be of any length.
    let changed = with_stack(|| match &vertex.role {
        Role::Memo(memo) => vertex.is_stale(ui) && track(ui, key, |ui| memo.recompute(ui)),
        Role::Field(field) => field.has_changed(&ui.state.owners),
        Role::Signal(_) | Role::Binding(_) => false,
    });
    if changed {
        ui.state.mark_readers(vertex, Freshness::Stale);
    }
    vertex.freshness.set(Freshness::Fresh);
    vertex.is_refreshing.set(false);
}

/// Runs `read` in the place of a memo, whose sources become what it read.
pub(super) fn track<T>(ui: &Ui, key: OwnerKey, read: impl FnOnce(&Ui) -> T) -> T {
    let owners = &ui.state.owners;
    let outer_place = owners.place.replace(owners.beside(key));
    let tracking = Tracking::start(ui);
    let value = read(ui);
    tracking.subscribe(ui, key);
    owners.place.replace(outer_place);
    value
}

/// Collects what is read from its start until its end, apart from what any inner one collects.
#[must_use]
pub(super) struct Tracking {
    first: usize,
    outer_first: Option<usize>,
}

impl Tracking {
    #[inline]
    pub fn start(ui: &Ui) -> Self {
        let (graph, first) = (&ui.state.graph, ui.state.graph.reads.borrow().len());
        Self { first, outer_first: graph.first_read.replace(Some(first)) }
    }

    #[inline]
    fn end<T>(self, ui: &Ui, take: impl FnOnce(&[OwnerKey]) -> T) -> T {
        let mut reads = ui.state.graph.reads.borrow_mut();
        let taken = take(&reads[self.first..]);
        reads.truncate(self.first);
        ui.state.graph.first_read.set(self.outer_first);
        taken
    }

    /// Counts a run of the binding or memo `key`, and makes what it read its sources.
    #[inline]
    pub fn subscribe(self, ui: &Ui, key: OwnerKey) -> Option<&Vertex> {
        let State { owners, graph, .. } = &ui.state;
        graph.runs.set(graph.runs.get() + 1);
        self.end(ui, |sources| {
            owners.vertex(key).inspect(|own| own.subscribe(key, sources, owners))
        })
    }
}

/// Runs code outside any binding, and returns the sources that it read.
pub(super) fn record<T>(ui: &mut Ui, run: impl FnOnce(&mut Ui) -> T) -> (T, Sources) {
    let tracking = Tracking::start(ui);
    let value = run(ui);
    (value, tracking.end(ui, Sources::from_slice))
}
