//! Whether a selector matches a node.

use std::borrow::Cow;
use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::{
    Among, AttributeTest, Change, Comparison, Compound, Element, Link, Nth, Selector, Simple,
};

/// A cache of the matching results that visit many nodes, keyed by selector part and node. It keeps
/// 10,000 siblings from costing 10,000 visits each, and is valid until the tree or the sheets
/// change.
#[derive(Default)]
pub(crate) struct Memo {
    answers: Known<Option<usize>>,
    ranks: Known<Rc<[[u32; 2]]>>,
}

type Known<T> = RefCell<FxHashMap<(usize, u64), T>>;

impl Memo {
    pub fn clear(&mut self) {
        if self.answers.get_mut().capacity() + self.ranks.get_mut().capacity() > 0 {
            *self = Self::default();
        }
    }
}

fn recall<T: Clone>(
    known: &Known<T>,
    asker: &impl Sized,
    about: &impl Element,
    compute: impl FnOnce() -> T,
) -> T {
    let key = (std::ptr::from_ref(asker).addr(), about.key());
    if let Some(answer) = known.borrow().get(&key) {
        return answer.clone();
    }
    let answer = crate::display::with_stack(compute);
    known.borrow_mut().insert(key, answer.clone());
    answer
}

fn holds_for(asker: &impl Sized, about: &impl Element, compute: impl FnOnce() -> bool) -> bool {
    recall(&about.memo().answers, asker, about, || compute().then_some(0)).is_some()
}

fn children<E: Element>(parent: E) -> impl DoubleEndedIterator<Item = (usize, E)> {
    (0..parent.child_count()).filter_map(move |index| Some((index, parent.child(index)?)))
}

#[derive(Clone, Copy, PartialEq)]
enum Outcome {
    Yes,
    No,
    /// No match here or at any ancestor, so the search can stop.
    Never,
}

impl Selector {
    pub fn matches(&self, element: impl Element) -> bool {
        outwards(&self.compounds, element) == Outcome::Yes
    }
}

fn outwards<E: Element>(compounds: &[Compound], element: E) -> Outcome {
    let [own, outer @ ..] = compounds else { return Outcome::Yes };
    let found = |is_found: bool| if is_found { Outcome::Yes } else { Outcome::No };
    match own.matches(&element) {
        true if !outer.is_empty() => {}
        is_found => return found(is_found),
    }
    let Some(parent) = element.parent() else { return Outcome::Never };
    match own.link {
        Link::Parent => outwards(outer, parent),
        Link::Ancestor => {
            let mut tries =
                std::iter::successors(Some(parent), E::parent).map(|at| outwards(outer, at));
            tries.find(|outcome| *outcome != Outcome::No).unwrap_or(Outcome::Never)
        }
        Link::Previous => {
            let previous = element.place().checked_sub(1).and_then(|index| parent.child(index));
            previous.map_or(Outcome::No, |previous| outwards(outer, previous))
        }
        Link::Earlier => {
            let first = recall(&element.memo().answers, own, &parent, || {
                children(parent)
                    .find(|(_, each)| outwards(outer, *each) == Outcome::Yes)
                    .map(|found| found.0)
            });
            found(first.is_some_and(|first| first < element.place()))
        }
    }
}

/// Whether `compounds`, from the last, can be followed from `anchor` as `:has()` does.
fn inwards<E: Element>(compounds: &[Compound], anchor: E) -> bool {
    let [inner @ .., own] = compounds else { return true };
    let fits = |each: E| own.matches(&each) && inwards(inner, each);
    match own.link {
        Link::Parent | Link::Ancestor if anchor.child_count() == 0 => false,
        Link::Parent => holds_for(own, &anchor, || children(anchor).any(|(_, child)| fits(child))),
        Link::Ancestor => holds_for(own, &anchor, || {
            children(anchor).any(|(_, child)| fits(child) || inwards(compounds, child))
        }),
        Link::Previous => {
            anchor.parent().and_then(|up| up.child(anchor.place() + 1)).is_some_and(fits)
        }
        Link::Earlier => anchor.parent().is_some_and(|parent| {
            let last = recall(&anchor.memo().answers, own, &parent, || {
                children(parent).rfind(|(_, each)| fits(*each)).map(|found| found.0)
            });
            last.is_some_and(|last| last > anchor.place())
        }),
    }
}

fn any_matches(list: &[Selector], element: &impl Element) -> bool {
    list.iter().any(|each| match &*each.compounds {
        [only] => only.matches(element),
        _ => {
            each.compounds[0].matches(element)
                && holds_for(each, element, || each.matches(*element))
        }
    })
}

impl Compound {
    #[inline]
    fn matches(&self, element: &impl Element) -> bool {
        self.simples.iter().all(|simple| simple.matches(element))
    }
}

impl Simple {
    fn matches(&self, element: &impl Element) -> bool {
        match self {
            Self::Type(name) => element.name() == &**name,
            Self::Id(id) => element.id() == Some(id),
            Self::Class(class) => element.classes().any(|own| own == &**class),
            Self::State(state) => element.states().has(*state),
            Self::Derived(state) => state.holds(element.states()),
            Self::Root | Self::Page { .. } => element.name() == "window",
            // Only a panel can be `:empty`, since other widgets may have content that is not a
            // child.
            Self::Empty => element.child_count() == 0 && element.name() == "panel",
            Self::Attribute(test) => {
                element.attribute(&test.name).is_some_and(|value| test.passes(&value))
            }
            Self::Nth(nth) => nth.matches(element),
            Self::Is(list) | Self::Where(list) => any_matches(list, element),
            Self::Not(list) => !any_matches(list, element),
            Self::Has(list) => list.iter().any(|each| inwards(&each.compounds, *element)),
            Self::Never => false,
        }
    }

    /// A conservative test that looks only at the node itself, and accepts the condition in
    /// `change` whether it is on or off.
    pub fn may_match(&self, element: &impl Element, change: Option<Change>) -> bool {
        match (self, change) {
            (Self::Class(class), Some(Change::Class(changed))) if **class == *changed => true,
            (Self::State(state), Some(Change::State(changed))) if *state == changed => true,
            (Self::Derived(state), Some(Change::State(changed))) if state.depends_on(changed) => {
                true
            }
            (Self::Attribute(_), Some(Change::Attribute(_) | Change::Class(_))) => true,
            (Self::Empty | Self::Nth(_) | Self::Not(_) | Self::Has(_), _) => true,
            (Self::Is(list) | Self::Where(list), _) => list
                .iter()
                .any(|each| each.subject().iter().all(|own| own.may_match(element, change))),
            _ => self.matches(element),
        }
    }
}

impl AttributeTest {
    fn passes(&self, value: &str) -> bool {
        let Some((comparison, wanted)) = &self.comparison else { return true };
        let value =
            if self.ignores_case { value.to_ascii_lowercase().into() } else { Cow::from(value) };
        let (value, wanted) = (&*value, &**wanted);
        match comparison {
            Comparison::Equals => value == wanted,
            Comparison::Language => value
                .strip_prefix(wanted)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with('-')),
            _ if wanted.is_empty() => false,
            Comparison::HasWord => value.split_ascii_whitespace().any(|word| word == wanted),
            Comparison::StartsWith => value.starts_with(wanted),
            Comparison::EndsWith => value.ends_with(wanted),
            Comparison::Contains => value.contains(wanted),
        }
    }
}

impl Nth {
    fn matches<E: Element>(&self, element: &E) -> bool {
        let Some([rank, count]) = self.rank(element).filter(|[rank, _]| *rank > 0) else {
            return false;
        };
        let beyond =
            i64::from(if self.from_end { count + 1 - rank } else { rank }) - i64::from(self.first);
        match i64::from(self.step) {
            0 => beyond == 0,
            step => beyond % step == 0 && beyond / step >= 0,
        }
    }

    /// The node's position among the siblings that count, from 1, and their total. The position is
    /// zero if the node itself does not count.
    fn rank<E: Element>(&self, element: &E) -> Option<[u32; 2]> {
        let kind = |each: &E| match &self.among {
            Among::Matching(list) => any_matches(list, each).then_some(""),
            Among::All | Among::OfType => Some(each.name()),
        };
        let Some(parent) = element.parent() else { return kind(element).map(|_| [1, 1]) };
        if !self.from_end
            && !matches!(self.among, Among::Matching(_))
            && let Some(index) = element.virtual_index()
        {
            // Only a rank from the end depends on the count.
            return Some([index.saturating_add(1); 2]);
        }
        if self.among == Among::All {
            return Some([element.place() + 1, parent.child_count()].map(|n| n as u32))
                .filter(|[n, of]| n <= of);
        }
        let ranks = recall(&element.memo().ranks, self, &parent, || {
            let mut counts = FxHashMap::<_, u32>::default();
            let mut ranked =
                |kind| (kind, *counts.entry(kind).and_modify(|n| *n += 1).or_insert(1));
            let ranks =
                Vec::from_iter(children(parent).map(|(_, each)| kind(&each).map(&mut ranked)));
            ranks
                .iter()
                .map(|own| own.map_or([0; 2], |(kind, rank)| [rank, counts[kind]]))
                .collect()
        });
        ranks.get(element.place()).copied()
    }
}
