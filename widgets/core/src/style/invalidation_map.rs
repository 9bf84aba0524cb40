//! Style invalidation. For each state, class, attribute or change of children, the map has the
//! paths from the changed node to the nodes that may now match different rules.
//!
//! Paths are followed after all of a frame's changes, and test each node without looking at its
//! relatives. That misses nothing: if several nodes in a match changed, the path from the one
//! nearest to the subject passes only through unchanged nodes.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Among, Element, Keyword, Link, Selector, Simple, State, Style};

/// A condition of one node that is about to flip, or just has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change<'a> {
    State(State),
    Class(&'a str),
    Attribute(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Children,
    Descendants,
    Next,
    Later,
    Parent,
    Ancestors,
    /// The node itself and its ancestors.
    Lineage,
    Previous,
    Earlier,
    Siblings,
}

/// One step of an invalidation path: go to the nodes in direction `way` that may match `filter`,
/// and continue with `then`. The nodes that the last step reaches are restyled.
pub(crate) struct Step {
    pub way: Relation,
    pub filter: Rc<[Simple]>,
    pub then: Path,
}

impl Step {
    /// A class that all the nodes which this step restyles have, if it ends among descendants.
    pub fn descendant_class(&self) -> Option<&str> {
        let mut classes = self.filter.iter().filter_map(|simple| match simple {
            Simple::Class(class) => Some(&**class),
            _ => None,
        });
        classes.next().filter(|_| self.way == Relation::Descendants && self.then.is_none())
    }
}

pub(crate) type Path = Option<Rc<Step>>;

/// An invalidation path, followed from a changed node if that node may match `filter`.
#[derive(Clone)]
pub(crate) struct Dependency {
    pub filter: Rc<[Simple]>,
    pub path: Path,
}

/// Which nodes count as changed when a node's children are added, removed or moved. A *seam* is a
/// child that has a new neighbour.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SiblingChange {
    Parent,
    Seams,
    /// The seams, and the children that have a new index.
    Renumbered,
    FromFirstSeam,
    Children,
}

#[derive(Default)]
pub(crate) struct InvalidationMap {
    states: FxHashMap<State, Vec<Dependency>>,
    classes: FxHashMap<Box<str>, Vec<Dependency>>,
    attributes: FxHashMap<Box<str>, Vec<Dependency>>,
    /// The classes that the last step of a path to descendants looks for.
    pub descendant_classes: FxHashSet<Box<str>>,
    pub structure: Vec<(SiblingChange, Dependency)>,
}

impl Dependency {
    pub fn starts_at(&self, element: &impl Element, change: Option<Change>) -> bool {
        self.filter.iter().all(|simple| simple.may_match(element, change))
    }

    /// Prepends a step: the result starts at a node that may match `filter`, and goes in direction
    /// `way` to where this dependency starts.
    fn reached_by(&self, way: Relation, filter: Rc<[Simple]>) -> Self {
        let step = Step { way, filter: self.filter.clone(), then: self.path.clone() };
        Self { filter, path: Some(step.into()) }
    }
}

impl InvalidationMap {
    pub fn of(&self, change: Change) -> impl Iterator<Item = &Dependency> {
        let (own, attribute) = match change {
            Change::State(state) => (self.states.get(&state), None),
            Change::Class(class) => (self.classes.get(class), self.attributes.get("class")),
            Change::Attribute(name) => (None, self.attributes.get(name)),
        };
        own.into_iter().chain(attribute).flatten()
    }

    pub fn add_rule(&mut self, selector: &Selector, style: &Style) {
        let subject = Dependency { filter: selector.subject().clone(), path: None };
        for (_, state) in State::WORDS.iter().filter(|(_, state)| style.depends_on(*state)) {
            self.states.entry(*state).or_default().push(subject.clone());
        }
        self.add_selector(selector, subject);
    }

    /// Adds a selector's dependencies. `subject` is the one to follow when the selector's subject
    /// starts or stops matching.
    fn add_selector(&mut self, selector: &Selector, subject: Dependency) {
        let mut at = subject;
        for (index, own) in selector.compounds.iter().enumerate() {
            own.simples.iter().for_each(|simple| self.add_simple(simple, &at));
            let Some(outer) = selector.compounds.get(index + 1) else { break };
            let (way, change) = match own.link {
                Link::Ancestor => (Relation::Descendants, None),
                Link::Parent => (Relation::Children, None),
                Link::Previous => (Relation::Next, Some(SiblingChange::Seams)),
                Link::Earlier => (Relation::Later, Some(SiblingChange::FromFirstSeam)),
            };
            self.structure.extend(change.map(|change| (change, at.clone())));
            at = at.reached_by(way, outer.simples.clone());
            let class = at.path.as_ref().and_then(|step| step.descendant_class());
            self.descendant_classes.extend(class.map(Box::from));
        }
    }

    fn add_relative(&mut self, selector: &Selector, anchor: &Dependency) {
        let any_node = || Rc::from([]);
        // Adding or removing any node below or beside the anchor may change whether `:has()`
        // matches.
        let is_beside = selector
            .compounds
            .last()
            .is_some_and(|c| matches!(c.link, Link::Previous | Link::Earlier));
        let around = if is_beside {
            anchor.reached_by(Relation::Children, any_node())
        } else {
            anchor.clone()
        };
        self.structure
            .push((SiblingChange::Parent, around.reached_by(Relation::Lineage, any_node())));
        let mut at = anchor.clone();
        for own in selector.compounds.iter().rev() {
            let way = match own.link {
                Link::Ancestor => Relation::Ancestors,
                Link::Parent => Relation::Parent,
                Link::Previous => Relation::Previous,
                Link::Earlier => Relation::Earlier,
            };
            at = at.reached_by(way, own.simples.clone());
            own.simples.iter().for_each(|simple| self.add_simple(simple, &at));
        }
    }

    fn add_simple(&mut self, simple: &Simple, at: &Dependency) {
        match simple {
            Simple::State(state) => self.states.entry(*state).or_default().push(at.clone()),
            Simple::Derived(derived) => {
                for (_, state) in State::WORDS.iter().filter(|own| derived.depends_on(own.1)) {
                    self.states.entry(*state).or_default().push(at.clone());
                }
            }
            Simple::Class(class) => self.classes.entry(class.clone()).or_default().push(at.clone()),
            Simple::Attribute(test) => {
                self.attributes.entry(test.name.clone()).or_default().push(at.clone());
            }
            Simple::Empty => self.structure.push((SiblingChange::Parent, at.clone())),
            Simple::Nth(nth) => {
                let change = match (nth.step, nth.first, &nth.among) {
                    (0, 1, Among::All) => SiblingChange::Seams,
                    _ if nth.from_end => SiblingChange::Children,
                    (_, _, Among::All) => SiblingChange::Renumbered,
                    _ => SiblingChange::FromFirstSeam,
                };
                self.structure.push((change, at.clone()));
                for each in simple.inner() {
                    self.add_selector(
                        each,
                        at.reached_by(Relation::Siblings, each.subject().clone()),
                    );
                }
            }
            Simple::Is(list) | Simple::Where(list) | Simple::Not(list) => {
                for each in &**list {
                    // A few simple selectors filter well enough, so the filter's length is capped.
                    let filter = at.filter.iter().take(4).chain(each.subject().iter());
                    self.add_selector(
                        each,
                        Dependency { filter: filter.take(8).cloned().collect(), ..at.clone() },
                    );
                }
            }
            Simple::Has(list) => list.iter().for_each(|each| self.add_relative(each, at)),
            Simple::Type(_)
            | Simple::Id(_)
            | Simple::Root
            | Simple::Page { .. }
            | Simple::Never => {}
        }
    }
}
