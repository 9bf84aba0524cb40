//! Stylesheets, and the index that finds a node's rules.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Change, ColorScheme, Compound, Element, Keyword, Selector, Simple, State, Style};
use crate::style::motion::Keyframes;

/// Rules that style the nodes that their selectors match. Clones share their memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Stylesheet {
    pub(crate) rules: Rc<[Rule]>,
    pub(crate) keyframes: Rc<[KeyframesRule]>,
}

impl Stylesheet {
    /// Adds the rules of `other`, as if they were written after these.
    pub fn append(&mut self, other: &Self) {
        self.rules = self.rules.iter().chain(&*other.rules).cloned().collect();
        self.keyframes = self.keyframes.iter().chain(&*other.keyframes).cloned().collect();
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub selector: Selector,
    pub style: Style,
    pub media: Media,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct KeyframesRule {
    pub name: Rc<str>,
    pub keyframes: Keyframes,
    pub media: Media,
}

/// What the user has asked of the system, besides a colour scheme.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Preferences {
    pub reduced_motion: bool,
    pub high_contrast: bool,
}

/// The settings in which a rule holds: a bit for each scheme, the two again for reduced motion, and
/// those four again for high contrast.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Media(pub u8);

impl Media {
    pub const ALL: Self = Self(0xff);
    pub const REDUCED_MOTION: Self = Self(0xcc);
    pub const HIGH_CONTRAST: Self = Self(0xf0);

    pub fn scheme(scheme: ColorScheme) -> Self {
        Self(0x55 << scheme as u8)
    }

    pub fn others(self) -> Self {
        Self(self.0 ^ Self::ALL.0)
    }

    fn holds(self, scheme: ColorScheme, preferences: Preferences) -> bool {
        let Preferences { reduced_motion, high_contrast } = preferences;
        self.0 & 1 << (scheme as u8 + 2 * u8::from(reduced_motion) + 4 * u8::from(high_contrast))
            != 0
    }
}

/// The nodes to restyle, not counting those that inherit a change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reach {
    Itself,
    Subtree,
}

/// The nodes that may match other rules after a [`Change`] to one node.
#[derive(Default)]
pub(crate) struct Affected<'a> {
    pub itself: bool,
    /// What such a descendant is like, and the most generations down that it can be.
    pub below: SmallVec<[(&'a Compound, usize); 8]>,
}

/// Indices of rules, weakest first.
pub(crate) type Matched = SmallVec<[u32; 8]>;

/// A rule's index, and that of one of its compounds.
type Mention = (u32, usize);

/// The rules in force, weakest first, each filed under the rarest thing that its subject needs.
#[derive(Default)]
pub(crate) struct RuleIndex {
    pub rules: Vec<Rule>,
    pub keyframes: FxHashMap<Rc<str>, Keyframes>,
    by_id: FxHashMap<Box<str>, Vec<u32>>,
    by_class: FxHashMap<Box<str>, Vec<u32>>,
    by_type: FxHashMap<Box<str>, Vec<u32>>,
    others: Vec<u32>,
    state_mentions: FxHashMap<State, Vec<Mention>>,
    class_mentions: FxHashMap<Box<str>, Vec<Mention>>,
}

impl RuleIndex {
    /// Any rule of a later sheet beats any of an earlier one.
    pub fn new(sheets: &[Stylesheet], scheme: ColorScheme, preferences: Preferences) -> Self {
        let mut index = Self::default();
        for sheet in sheets {
            let mut rules: Vec<_> = sheet.rules.iter().collect();
            rules.retain(|rule| rule.media.holds(scheme, preferences));
            rules.sort_by_cached_key(|rule| rule.selector.specificity());
            rules.into_iter().for_each(|rule| index.add(rule.clone()));
            for rule in sheet.keyframes.iter().filter(|rule| rule.media.holds(scheme, preferences))
            {
                index.keyframes.insert(rule.name.clone(), rule.keyframes.clone());
            }
        }
        index
    }

    fn add(&mut self, rule: Rule) {
        let number = self.rules.len() as u32;
        let keys = rule.selector.0[0].simples.iter().filter_map(|simple| match simple {
            Simple::Id(id) => Some((0, &**id)),
            Simple::Class(class) => Some((1, &**class)),
            Simple::Type(name) => Some((2, &**name)),
            Simple::Root => Some((2, "window")),
            _ => None,
        });
        let maps = [&mut self.by_id, &mut self.by_class, &mut self.by_type];
        match keys.min_by_key(|key| key.0) {
            Some((map, key)) => maps[map].entry(key.into()).or_default().push(number),
            None => self.others.push(number),
        }
        for (place, compound) in rule.selector.0.iter().enumerate() {
            let mut note = |simple: &Simple| match simple {
                Simple::State(state) => {
                    self.state_mentions.entry(*state).or_default().push((number, place));
                }
                Simple::Class(class) => {
                    self.class_mentions.entry(class.clone()).or_default().push((number, place));
                }
                _ => {}
            };
            compound.simples.iter().for_each(|simple| simple.visit(&mut note));
        }
        for (_, state) in State::WORDS.iter().filter(|(_, state)| rule.style.depends_on(*state)) {
            self.state_mentions.entry(*state).or_default().push((number, 0));
        }
        self.rules.push(rule);
    }

    pub fn matching(&self, element: impl Element) -> Matched {
        let mut matched = Matched::new();
        let mut try_all = |list: Option<&Vec<u32>>| {
            for &rule in list.into_iter().flatten() {
                if self.rules[rule as usize].selector.matches(0, element, None) {
                    matched.push(rule);
                }
            }
        };
        element.classes().for_each(|class| try_all(self.by_class.get(class)));
        try_all(element.id().and_then(|id| self.by_id.get(id)));
        try_all(self.by_type.get(element.name()));
        try_all(Some(&self.others));
        matched.sort_unstable();
        matched
    }

    pub fn affected(&self, element: impl Element, change: Change) -> Affected<'_> {
        let mentions = match change {
            Change::State(state) => self.state_mentions.get(&state),
            Change::Class(class) => self.class_mentions.get(class),
        };
        let mut affected = Affected::default();
        for &(rule, place) in mentions.into_iter().flatten() {
            let selector = &self.rules[rule as usize].selector;
            match &selector.0[..place] {
                [] if affected.itself => {}
                _ if !selector.matches(place, element, Some(change)) => {}
                [] => affected.itself = true,
                inner => {
                    let is_near = inner.iter().all(|compound| compound.is_child);
                    affected.below.push((&inner[0], if is_near { place } else { usize::MAX }));
                }
            }
        }
        affected
    }
}
