//! Custom properties, and the substitution of `var()`.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::BitOr;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::limits::{MAX_CSS_BYTES, MAX_EXPANSION_BYTES, MAX_NESTING};
use super::{Declaration, Registry, Shared, Style};
use crate::log_error;

/// The declaration of a custom property.
#[derive(Debug, PartialEq)]
pub(crate) struct Variable {
    pub name: Box<str>,
    pub value: Template,
}

/// CSS text, split at its `var()`s.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Template(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Piece {
    Text(Box<str>),
    Var { name: Box<str>, fallback: Option<Template> },
}

impl Template {
    /// Appends the text with each `var()` replaced, or says why there is no such text.
    pub fn expand(
        &self,
        lookup: &mut dyn FnMut(&str) -> Option<Rc<str>>,
        out: &mut String,
    ) -> Result<(), String> {
        for piece in &self.0 {
            match piece {
                Piece::Text(text) => out.push_str(text),
                Piece::Var { name, fallback } => {
                    // The spaces keep a value from fusing with the tokens beside it.
                    out.push(' ');
                    match (lookup(name), fallback) {
                        (Some(value), _) => out.push_str(&value),
                        (None, Some(fallback)) => fallback.expand(lookup, out)?,
                        (None, None) => return Err(format!("`{name}` has no value")),
                    }
                    out.push(' ');
                }
            }
            if out.len() > MAX_EXPANSION_BYTES {
                return Err(format!("var() expands past the limit of {MAX_EXPANSION_BYTES} bytes"));
            }
        }
        Ok(())
    }

    fn renamed(&self, rename: &dyn Fn(&str) -> Box<str>) -> Self {
        let piece = |piece: &Piece| match piece {
            Piece::Var { name, fallback } => Piece::Var {
                name: rename(name),
                fallback: fallback.as_ref().map(|or| or.renamed(rename)),
            },
            text => text.clone(),
        };
        Self(self.0.iter().map(piece).collect())
    }

    fn is_word(&self, word: &str) -> bool {
        matches!(&self.0[..], [Piece::Text(text)] if text.eq_ignore_ascii_case(word))
    }
}

impl Style {
    /// This style with other names for the variables that it declares or uses.
    pub(crate) fn renamed(&self, rename: &dyn Fn(&str) -> Box<str>) -> Self {
        let mut renamed = Self::new();
        for mut each in self.declarations().iter().cloned() {
            match &mut each {
                Declaration::Pending { value, .. } => *value = Rc::new(value.renamed(rename)),
                Declaration::Custom { variable: own, .. } => {
                    *own = Rc::new(Variable {
                        name: rename(&own.name),
                        value: own.value.renamed(rename),
                    });
                }
                Declaration::When(_, block) => *block = block.renamed(rename),
                Declaration::Set(_) | Declaration::Wide { .. } => {}
            }
            renamed.append(each);
        }
        renamed
    }
}

/// A set of variables' names, as a Bloom filter: it may seem to hold a name that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct NameSet([u64; 2]);

impl NameSet {
    pub const ALL: Self = Self([u64::MAX; 2]);
    /// Stands for `currentcolor`, which is inherited and used as a variable is.
    pub const CURRENT_COLOR: Self = Self([0b11 << 40, 0b11 << 20]);

    pub fn of(name: &str) -> Self {
        let hash = FxBuildHasher.hash_one(name);
        let bit = |part: u64| 1 << (hash >> (6 * part) & 63);
        Self([bit(0) | bit(1), bit(2) | bit(3)])
    }

    #[inline]
    pub fn contains(self, other: Self) -> bool {
        self | other == self
    }
}

impl BitOr for NameSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self([self.0[0] | other.0[0], self.0[1] | other.0[1]])
    }
}

/// The custom properties in force: a node's own, then those of its ancestors.
#[derive(Clone, Debug, Default)]
pub(crate) struct Variables {
    scope: Option<Shared<Scope>>,
    /// Whether the innermost scope is the node's own, and has values that are not inherited.
    pub has_local: bool,
    /// The names looked up since the cascade last reset this, which tell it what a style depends
    /// on.
    pub(super) asked: Cell<NameSet>,
}

impl PartialEq for Variables {
    fn eq(&self, other: &Self) -> bool {
        self.has_local == other.has_local && self.scope == other.scope
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Scope {
    /// Fully substituted. `None` hides an ancestor's value.
    own: FxHashMap<Box<str>, Option<Rc<str>>>,
    /// Like `own`, for the variables that are not inherited.
    local: FxHashMap<Box<str>, Option<Rc<str>>>,
    outer: Variables,
}

impl Variables {
    /// What a window's root inherits.
    pub fn initial(registry: &Registry) -> Self {
        let own =
            registry.values().map(|each| ((*each.name).into(), each.initial.clone())).collect();
        let scope = Scope { own, local: FxHashMap::default(), outer: Self::default() };
        Self { scope: (!registry.is_empty()).then(|| Shared::new(scope)), ..Self::default() }
    }

    fn local(&self) -> Option<&FxHashMap<Box<str>, Option<Rc<str>>>> {
        self.scope.as_ref().filter(|_| self.has_local).map(|scope| &scope.local)
    }

    pub(super) fn note_asked(&self, name: NameSet) {
        self.asked.set(self.asked.get() | name);
    }

    pub fn get(&self, name: &str) -> Option<&Rc<str>> {
        self.note_asked(NameSet::of(name));
        let local = self.local().and_then(|local| local.get(name));
        local.or_else(|| self.scopes().find_map(|scope| scope.own.get(name)))?.as_ref()
    }

    /// Innermost first.
    fn scopes(&self) -> impl Iterator<Item = &Scope> {
        std::iter::successors(self.scope.as_deref(), |scope| scope.outer.scope.as_deref())
    }

    /// Each name that has another value, or none, in `other`.
    pub fn differences(&self, other: &Self) -> Vec<NameSet> {
        let unshared = [(self, other), (other, self)].into_iter().flat_map(|(own, other)| {
            own.scopes().take_while(|&a| !other.scopes().any(|b| std::ptr::eq(a, b)))
        });
        let names = unshared.flat_map(|scope| scope.own.keys());
        names
            .filter(|name| self.get(name) != other.get(name))
            .map(|name| NameSet::of(name))
            .collect()
    }

    /// Adds a node's declarations, which may refer to each other in any order.
    pub fn with(
        &self,
        declared: &FxHashMap<&str, &Template>,
        parent: &Self,
        registry: &Registry,
    ) -> Self {
        let mut resolver = Resolver {
            declared,
            parent,
            registry,
            scope: Scope {
                own: FxHashMap::default(),
                local: FxHashMap::default(),
                outer: self.clone(),
            },
            open: Vec::new(),
            cycle_start: usize::MAX,
            bytes: 0,
        };
        for name in declared.keys() {
            resolver.value(name);
        }
        if resolver.bytes > MAX_CSS_BYTES {
            log_error(format_args!(
                "a node's variables expand past the limit of {MAX_CSS_BYTES} bytes"
            ));
            return self.clone();
        }
        let mut scope = resolver.scope;
        scope.own.retain(|name, value| self.get(name) != value.as_ref());
        if scope.own.is_empty() {
            return scope.outer;
        }
        scope.local = self.local().cloned().unwrap_or_default();
        scope.local.extend(
            scope.own.extract_if(|name, _| registry.get(&**name).is_some_and(|own| !own.inherits)),
        );
        scope.outer.has_local = false;
        Self {
            has_local: !scope.local.is_empty(),
            scope: Some(Shared::new(scope)),
            asked: Cell::default(),
        }
    }
}

struct Resolver<'a> {
    declared: &'a FxHashMap<&'a str, &'a Template>,
    parent: &'a Variables,
    registry: &'a Registry,
    scope: Scope,
    /// The variables that are being expanded, outermost first.
    open: Vec<&'a str>,
    /// The variables in `open` from this index on are part of a reference cycle.
    cycle_start: usize,
    /// The bytes of text that substitution has produced so far.
    bytes: usize,
}

impl Resolver<'_> {
    fn value(&mut self, name: &str) -> Option<Rc<str>> {
        let declared = self.declared.get_key_value(name);
        let Some((&name, template)) = declared else { return self.scope.outer.get(name).cloned() };
        if let Some(known) = self.scope.own.get(name) {
            return known.clone();
        }
        let registered = self.registry.get(name);
        let initial = registered.and_then(|own| own.initial.clone());
        let inherited = |parent: &Variables| parent.get(name).cloned().or(initial.clone());
        let unset = |parent| {
            if registered.is_none_or(|own| own.inherits) {
                inherited(parent)
            } else {
                initial.clone()
            }
        };
        let keyword = (template.is_word("initial").then(|| initial.clone()))
            .or_else(|| template.is_word("inherit").then(|| inherited(self.parent)))
            .or_else(|| template.is_word("unset").then(|| unset(self.parent)));
        if let Some(value) = keyword {
            self.scope.own.insert(name.into(), value.clone());
            return value;
        }
        if let Some(index) = self.open.iter().position(|open| *open == name) {
            self.cycle_start = self.cycle_start.min(index);
            return None;
        }
        if self.open.len() == MAX_NESTING {
            log_error(format_args!(
                "{name}: variables nest deeper than the limit of {MAX_NESTING}"
            ));
            return None;
        }
        if self.bytes > MAX_CSS_BYTES {
            return Some("".into());
        }
        let mut text = String::new();
        self.open.push(name);
        let mut result = template.expand(&mut |name| self.value(name), &mut text);
        self.open.pop();
        self.bytes += text.len();
        if self.cycle_start <= self.open.len() {
            result = Err("it refers to itself".into());
        }
        if self.cycle_start == self.open.len() {
            self.cycle_start = usize::MAX;
        }
        if result.is_ok() && registered.is_some_and(|own| !own.allows(text.trim())) {
            result = Err("the value is not of the type that `@property` gave it".into());
        }
        let value = match result.inspect_err(|cause| log_error(format_args!("{name}: {cause}"))) {
            Ok(()) => Some(text.trim().into()),
            Err(_) => registered.and_then(|_| unset(self.parent)),
        };
        self.scope.own.insert(name.into(), value.clone());
        value
    }
}
