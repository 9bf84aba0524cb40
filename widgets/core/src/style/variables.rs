//! Custom properties, and the substitution of `var()`.

use std::cell::Cell;
use std::hash::BuildHasher;
use std::ops::BitOr;
use std::rc::Rc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Shared;
use super::limits::{MAX_CSS_BYTES, MAX_EXPANSION_BYTES, MAX_NESTING};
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

    fn is_word(&self, word: &str) -> bool {
        matches!(&self.0[..], [Piece::Text(text)] if text.eq_ignore_ascii_case(word))
    }
}

/// A set of variables' names, as a Bloom filter: it may seem to hold a name that it does not.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct NameSet([u64; 2]);

impl NameSet {
    pub const ALL: Self = Self([u64::MAX; 2]);

    pub fn of(name: &str) -> Self {
        let hash = FxBuildHasher.hash_one(name);
        let bit = |part: u64| 1 << (hash >> (6 * part) & 63);
        Self([bit(0) | bit(1), bit(2) | bit(3)])
    }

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
    /// The names asked for since the cascade last took this, which is how it learns a style's uses.
    pub(super) asked: Cell<NameSet>,
}

impl PartialEq for Variables {
    fn eq(&self, other: &Self) -> bool {
        self.scope == other.scope
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Scope {
    /// Fully substituted. `None` hides an ancestor's value.
    own: FxHashMap<Box<str>, Option<Rc<str>>>,
    outer: Variables,
}

impl Variables {
    pub fn get(&self, name: &str) -> Option<&Rc<str>> {
        self.asked.set(self.asked.get() | NameSet::of(name));
        self.scopes().find_map(|scope| scope.own.get(name))?.as_ref()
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
    pub fn with(&self, declared: &FxHashMap<&str, &Template>) -> Self {
        let mut resolver = Resolver {
            declared,
            scope: Scope { own: FxHashMap::default(), outer: self.clone() },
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
        Self { scope: Some(Shared::new(scope)), asked: Cell::default() }
    }
}

struct Resolver<'a> {
    declared: &'a FxHashMap<&'a str, &'a Template>,
    scope: Scope,
    /// The variables that are being expanded, outermost first.
    open: Vec<&'a str>,
    /// Those of `open` from this index on refer to themselves.
    cycle_start: usize,
    /// The text made so far.
    bytes: usize,
}

impl Resolver<'_> {
    fn value(&mut self, name: &str) -> Option<Rc<str>> {
        let declared = self.declared.get_key_value(name);
        let declared =
            declared.filter(|(_, text)| !text.is_word("inherit") && !text.is_word("unset"));
        let Some((&name, template)) = declared else { return self.scope.outer.get(name).cloned() };
        if let Some(known) = self.scope.own.get(name) {
            return known.clone();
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
        let result = result.inspect_err(|cause| log_error(format_args!("{name}: {cause}")));
        let value = (result.is_ok() && !template.is_word("initial")).then(|| text.trim().into());
        self.scope.own.insert(name.into(), value.clone());
        value
    }
}
