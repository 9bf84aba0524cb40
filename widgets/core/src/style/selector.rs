//! Selectors, and how they match the nodes of a tree.

use super::{State, States};

/// A node, as selectors see it.
pub(crate) trait Element: Copy {
    /// The widget's type, such as `panel` or `text-input`. The root is a `window`.
    fn name(&self) -> &'static str;
    fn id(&self) -> Option<&str>;
    fn classes(&self) -> impl Iterator<Item = &str>;
    fn states(&self) -> States;
    fn parent(&self) -> Option<Self>;
}

/// One condition on one node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Simple {
    Type(Box<str>),
    Id(Box<str>),
    Class(Box<str>),
    State(State),
    Root,
    /// `:is()`, `:where()` and `:not()`, each over a list of compounds.
    Is(Vec<Vec<Simple>>),
    Where(Vec<Vec<Simple>>),
    Not(Vec<Vec<Simple>>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Compound {
    pub simples: Vec<Simple>,
    /// Whether the next compound must match the parent, rather than any ancestor.
    pub is_child: bool,
}

/// Compounds from the subject outwards: the reverse of how they are written. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector(pub Vec<Compound>);

/// A condition of one node that is about to flip, or just has. In matching, it holds either way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Change<'a> {
    State(State),
    Class(&'a str),
}

impl Compound {
    pub fn matches(&self, element: &impl Element, change: Option<Change>) -> bool {
        self.simples.iter().all(|simple| simple.matches(element, change))
    }
}

impl Simple {
    fn matches(&self, element: &impl Element, change: Option<Change>) -> bool {
        let any = |list: &[Vec<Self>]| {
            list.iter().any(|all| all.iter().all(|simple| simple.matches(element, change)))
        };
        match self {
            Self::Type(name) => element.name() == &**name,
            Self::Id(id) => element.id() == Some(id),
            Self::Class(class) => {
                change == Some(Change::Class(class)) || element.classes().any(|own| own == &**class)
            }
            Self::State(state) => {
                change == Some(Change::State(*state)) || element.states().has(*state)
            }
            Self::Root => element.name() == "window",
            Self::Is(list) | Self::Where(list) => any(list),
            Self::Not(list) => change.is_some() || !any(list),
        }
    }

    /// Ids, classes and types, each counted in a field of its own.
    fn specificity(&self) -> u64 {
        match self {
            Self::Id(_) => 1 << 42,
            Self::Class(_) | Self::State(_) | Self::Root => 1 << 21,
            Self::Type(_) => 1,
            Self::Where(_) => 0,
            Self::Is(list) | Self::Not(list) => {
                list.iter().map(|all| all.iter().map(Self::specificity).sum()).max().unwrap_or(0)
            }
        }
    }

    /// Visits the plain conditions within this one.
    pub fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        match self {
            Self::Is(list) | Self::Where(list) | Self::Not(list) => {
                list.iter().flatten().for_each(|simple| simple.visit(visit));
            }
            _ => visit(self),
        }
    }
}

impl Selector {
    pub fn specificity(&self) -> u64 {
        self.0.iter().flat_map(|compound| &compound.simples).map(Simple::specificity).sum()
    }

    /// Whether the compounds from `first` outwards match, with `element` as the first.
    ///
    /// Each run of child combinators is matched at the nearest place where it fits, which leaves the
    /// most ancestors for the rest, so nothing is tried twice.
    pub fn matches<E: Element>(&self, first: usize, element: E, change: Option<Change>) -> bool {
        // Gives the node that the run's outermost compound matched.
        let fit = |run: &[Compound], mut at: E| {
            for (index, compound) in run.iter().enumerate() {
                if index > 0 {
                    at = at.parent()?;
                }
                compound.matches(&at, change).then_some(())?;
            }
            Some(at)
        };
        let mut runs = self.0[first..].split_inclusive(|compound| !compound.is_child);
        let subject = runs.next().and_then(|run| fit(run, element));
        let outer = |inner: E, run| {
            std::iter::successors(inner.parent(), E::parent).find_map(|at| fit(run, at))
        };
        subject.and_then(|subject| runs.try_fold(subject, outer)).is_some()
    }
}
