//! Selectors, and the nodes that they see.

use std::borrow::Cow;
use std::rc::Rc;

use super::{DerivedState, Memo, State, States};

/// A node, as selectors see it. They see no `::before` or `::after` among its children.
pub(crate) trait Element: Copy {
    /// The widget's type, such as `panel` or `text-input`. The root is a `window`.
    fn name(&self) -> &'static str;
    fn id(&self) -> Option<&str>;
    fn classes(&self) -> impl Iterator<Item = &str>;
    fn attribute(&self, name: &str) -> Option<Cow<'_, str>>;
    fn states(&self) -> States;
    fn parent(&self) -> Option<Self>;
    fn child_count(&self) -> usize;
    fn child(&self, index: usize) -> Option<Self>;
    /// The node's index among its parent's children.
    fn place(&self) -> usize;
    /// The index that the node would have if its virtual list built all its children.
    fn virtual_index(&self) -> Option<u32>;
    /// An id that is unique to this node.
    fn key(&self) -> u64;
    fn memo(&self) -> &Memo;

    /// The content size and font size of the nearest container that `suits`, from this node up if
    /// `from_itself` and otherwise from its parent. The node is styled again when those change.
    fn container(
        &self,
        from_itself: bool,
        suits: impl Fn(&super::LayoutStyle) -> bool,
    ) -> Option<([f32; 2], f32)>;
}

/// One condition on one node.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Simple {
    Type(Box<str>),
    Id(Box<str>),
    Class(Box<str>),
    State(State),
    Derived(DerivedState),
    Root,
    /// `html` and `body`, which both stand for the root, and count as types.
    Page {
        is_body: bool,
    },
    Empty,
    Attribute(Rc<AttributeTest>),
    Nth(Rc<Nth>),
    Is(Rc<[Selector]>),
    Where(Rc<[Selector]>),
    Not(Rc<[Selector]>),
    /// `:has()`. The outermost compound of each selector is linked to the node being tested.
    Has(Rc<[Selector]>),
    /// A selector that applies only to web pages, and never matches.
    Never,
}

#[derive(Debug, PartialEq)]
pub(crate) struct AttributeTest {
    pub name: Box<str>,
    pub comparison: Option<(Comparison, Box<str>)>,
    pub ignores_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparison {
    Equals,
    HasWord,
    /// `|=`: the attribute equals the value, or starts with the value and a hyphen.
    Language,
    StartsWith,
    EndsWith,
    Contains,
}

/// Holds for every `step`th sibling from the one numbered `first`, counted from 1.
#[derive(Debug, PartialEq)]
pub(crate) struct Nth {
    pub step: i32,
    pub first: i32,
    pub from_end: bool,
    pub among: Among,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Among {
    All,
    OfType,
    Matching(Rc<[Selector]>),
}

/// A combinator, which says where the next compound outwards is looked for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Link {
    Ancestor,
    Parent,
    Previous,
    Earlier,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Compound {
    pub simples: Rc<[Simple]>,
    pub link: Link,
}

/// A box that styles add to a node, before or after its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pseudo {
    Before,
    After,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Selector {
    /// From the subject outwards: the reverse of how they are written. Never empty.
    pub compounds: Rc<[Compound]>,
    /// Ids, classes and types, each counted in a field of its own.
    pub specificity: u64,
    /// The number of simple selectors, including nested ones.
    pub size: usize,
}

impl Simple {
    /// The selectors within it.
    pub fn inner(&self) -> &[Selector] {
        match self {
            Self::Is(list) | Self::Where(list) | Self::Not(list) | Self::Has(list) => list,
            Self::Nth(nth) => match &nth.among {
                Among::Matching(list) => list,
                Among::All | Among::OfType => &[],
            },
            _ => &[],
        }
    }

    fn specificity(&self) -> u64 {
        let inner = self.inner().iter().map(|each| each.specificity).max().unwrap_or(0);
        match self {
            Self::Id(_) => 1 << 42,
            Self::Type(_) | Self::Page { .. } => 1,
            Self::Where(_) => 0,
            Self::Is(_) | Self::Not(_) | Self::Has(_) => inner,
            _ => inner.saturating_add(1 << 21),
        }
    }
}

impl Selector {
    pub fn new(compounds: Vec<Compound>) -> Self {
        let simples = || compounds.iter().flat_map(|compound| &*compound.simples);
        let inner = simples().flat_map(Simple::inner).map(|each| each.size);
        Self {
            specificity: simples().map(Simple::specificity).fold(0, u64::saturating_add),
            size: inner.fold(simples().count() + 1, usize::saturating_add),
            compounds: compounds.into(),
        }
    }

    pub fn of(simple: Simple) -> Self {
        Self::new(vec![Compound { simples: Rc::from([simple]), link: Link::Ancestor }])
    }

    pub fn subject(&self) -> &Rc<[Simple]> {
        &self.compounds[0].simples
    }
}
