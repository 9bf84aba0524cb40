//! For each thing that can change about a node, the ways from it to the nodes that may then match
//! other rules.
//!
//! A way is followed once the changes of a frame are done, and tests each node on it by itself alone.
//! That misses nothing: of the changed nodes in a match, the one nearest to the subject finds all
//! the others as they were.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{Among, Element, Keyword, Link, Selector, Simple, State, Style};

/// A condition of one node that is about to flip, or just has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change<'a> {
    State(State),
    Class(&'a str),
    Attribute(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Way {
    Children,
    Descendants,
    Next,
    Later,
    Parent,
    Ancestors,
    /// The node itself too.
    Lineage,
    Previous,
    Earlier,
    Siblings,
}

/// The nodes that lie one way and may match `filter`, and the step from those. The last are restyled.
pub(crate) struct Step {
    pub way: Way,
    pub filter: Rc<[Simple]>,
    pub then: Path,
}

pub(crate) type Path = Option<Rc<Step>>;

/// A path to follow from a changed node that may match `filter`.
#[derive(Clone)]
pub(crate) struct Dependency {
    pub filter: Rc<[Simple]>,
    pub path: Path,
}

/// The nodes that count as changed when a node's children come, go or move. A *seam* is a child
/// that has a new neighbour.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SiblingChange {
    Parent,
    Seams,
    FromFirstSeam,
    Children,
}

#[derive(Default)]
pub(crate) struct InvalidationMap {
    states: FxHashMap<State, Vec<Dependency>>,
    classes: FxHashMap<Box<str>, Vec<Dependency>>,
    attributes: FxHashMap<Box<str>, Vec<Dependency>>,
    pub structure: Vec<(SiblingChange, Dependency)>,
}

impl Dependency {
    pub fn starts_at(&self, element: &impl Element, change: Option<Change>) -> bool {
        self.filter.iter().all(|simple| simple.may_match(element, change))
    }

    /// The dependency of a node from which this one's lies in a `way`.
    fn reached_by(&self, way: Way, filter: Rc<[Simple]>) -> Self {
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

    /// `subject` says where it leads when the selector's subject matches or stops matching.
    fn add_selector(&mut self, selector: &Selector, subject: Dependency) {
        let mut at = subject;
        for (index, own) in selector.compounds.iter().enumerate() {
            own.simples.iter().for_each(|simple| self.add_simple(simple, &at));
            let Some(outer) = selector.compounds.get(index + 1) else { break };
            let (way, change) = match own.link {
                Link::Ancestor => (Way::Descendants, None),
                Link::Parent => (Way::Children, None),
                Link::Previous => (Way::Next, Some(SiblingChange::Seams)),
                Link::Earlier => (Way::Later, Some(SiblingChange::FromFirstSeam)),
            };
            self.structure.extend(change.map(|change| (change, at.clone())));
            at = at.reached_by(way, outer.simples.clone());
        }
    }

    fn add_relative(&mut self, selector: &Selector, anchor: &Dependency) {
        let any_node = || Rc::from([]);
        // Whatever comes or goes below an anchor, or beside it, may be what it had.
        let is_beside = selector
            .compounds
            .last()
            .is_some_and(|c| matches!(c.link, Link::Previous | Link::Earlier));
        let around =
            if is_beside { anchor.reached_by(Way::Children, any_node()) } else { anchor.clone() };
        self.structure.push((SiblingChange::Parent, around.reached_by(Way::Lineage, any_node())));
        let mut at = anchor.clone();
        for own in selector.compounds.iter().rev() {
            let way = match own.link {
                Link::Ancestor => Way::Ancestors,
                Link::Parent => Way::Parent,
                Link::Previous => Way::Previous,
                Link::Earlier => Way::Earlier,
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
                    _ => SiblingChange::FromFirstSeam,
                };
                self.structure.push((change, at.clone()));
                for each in simple.inner() {
                    self.add_selector(each, at.reached_by(Way::Siblings, each.subject().clone()));
                }
            }
            Simple::Is(list) | Simple::Where(list) | Simple::Not(list) => {
                for each in &**list {
                    // A few of the conditions narrow it down enough.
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
