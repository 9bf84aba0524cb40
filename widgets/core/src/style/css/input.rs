//! A cursor over the tokens of a value, and the parsers that all others are built from.
//!
//! A parser that does not recognise the next token notes what it wanted, and fails with
//! [`Fault::Mismatch`] without moving. The notes become the message if no other parser takes it.

use std::rc::Rc;

use cssparser::Token;
use cssparser::color::all_named_colors;
use smallvec::SmallVec;

use super::error::{excerpt, suggestion};
use super::tokens::Node;
use crate::style::Keyword;
use crate::style::limits::MAX_LIST;

pub(crate) type Parsed<T> = Result<T, Fault>;

/// The kind of value whose misspellings are looked up among the named colours.
pub(super) const A_COLOR: &str = "a colour";

pub(crate) enum Fault {
    Mismatch,
    Invalid(String),
}

pub(crate) fn invalid<T>(cause: impl Into<String>) -> Parsed<T> {
    Err(Fault::Invalid(cause.into()))
}

#[derive(Clone, Copy, PartialEq)]
enum Wanted {
    Kind(&'static str),
    Word(&'static str),
    Function(&'static str),
}

pub(crate) struct Input<'a> {
    nodes: &'a [Node<'a>],
    wanted: SmallVec<[Wanted; 8]>,
}

impl<'a> Input<'a> {
    /// Runs `parse`, which must take all of `nodes`.
    pub fn entire<T>(
        nodes: &'a [Node<'a>],
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Result<T, String> {
        let mut input = Self { nodes, wanted: SmallVec::new() };
        match parse(&mut input) {
            Ok(value) if input.is_done() => Ok(value),
            Ok(_) | Err(Fault::Mismatch) => Err(input.complaint()),
            Err(Fault::Invalid(cause)) => Err(cause),
        }
    }

    pub fn is_done(&self) -> bool {
        self.nodes.is_empty()
    }

    pub fn peek(&self) -> Option<&'a Node<'a>> {
        self.nodes.first()
    }

    /// The tokens that are yet to be taken.
    pub fn rest(&self) -> &'a [Node<'a>] {
        self.nodes
    }

    pub fn take_rest(&mut self) -> &'a [Node<'a>] {
        std::mem::take(&mut self.nodes)
    }

    pub fn advance(&mut self) {
        self.nodes = self.nodes.get(1..).unwrap_or_default();
        self.wanted.clear();
    }

    /// Takes the next token if `read` makes something of it. `kind` is what it looks for.
    pub fn take<T>(
        &mut self,
        kind: &'static str,
        read: impl FnOnce(&'a Node<'a>) -> Option<T>,
    ) -> Parsed<T> {
        self.take_if(Wanted::Kind(kind), read).ok_or(Fault::Mismatch)
    }

    fn take_if<T>(
        &mut self,
        wanted: Wanted,
        read: impl FnOnce(&'a Node<'a>) -> Option<T>,
    ) -> Option<T> {
        let value = self.peek().and_then(read);
        match value {
            Some(_) => self.advance(),
            None => self.wanted.push(wanted),
        }
        value
    }

    pub fn mismatch<T>(&mut self, kind: &'static str) -> Parsed<T> {
        self.take(kind, |_| None)
    }

    /// Takes `word` if it is next.
    pub fn word(&mut self, word: &'static str) -> bool {
        self.take_if(Wanted::Word(word), |node| node.is_word(word).then_some(())).is_some()
    }

    /// Takes a punctuation mark if it is next.
    pub fn mark(&mut self, mark: &'static str) -> bool {
        self.take_if(Wanted::Word(mark), |node| (node.text == mark).then_some(())).is_some()
    }

    pub fn expect_mark(&mut self, mark: &'static str) -> Parsed<()> {
        self.mark(mark).then_some(()).ok_or(Fault::Mismatch)
    }

    pub fn one_of<T: Copy>(&mut self, words: &[(&'static str, T)]) -> Parsed<T> {
        words.iter().find(|(word, _)| self.word(word)).map(|entry| entry.1).ok_or(Fault::Mismatch)
    }

    /// Parses the arguments of the function `name`, if that is next.
    pub fn function<T>(
        &mut self,
        name: &'static str,
        arguments: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let node =
            self.take_if(Wanted::Function(name), |node| node.is_function(name).then_some(node));
        let parsed = node.map(|node| Self::entire(&node.children, arguments));
        parsed.transpose().map_err(|cause| Fault::Invalid(format!("in {name}(): {cause}")))
    }

    /// Gives `None` if `parse` does not recognise the next token.
    pub fn maybe<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<Option<T>> {
        let before = self.nodes.len();
        match parse(self) {
            Err(Fault::Mismatch) if self.nodes.len() == before => Ok(None),
            other => other.map(Some),
        }
    }

    /// Fills `slot` if it is empty and `parse` recognises the next token, and tells whether it did.
    pub fn fill<T>(
        &mut self,
        slot: &mut Option<T>,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<bool> {
        if slot.is_some() {
            return Ok(false);
        }
        *slot = self.maybe(parse)?;
        Ok(slot.is_some())
    }

    /// One or more values with nothing between them, up to `most`.
    pub fn several<T>(
        &mut self,
        most: usize,
        mut parse: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut values = vec![parse(self)?];
        while values.len() < most
            && let Some(value) = self.maybe(&mut parse)?
        {
            values.push(value);
        }
        Ok(values)
    }

    /// One or more values with commas between them.
    pub fn commas<T>(&mut self, mut parse: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        let mut values = vec![parse(self)?];
        while self.mark(",") {
            values.push(parse(self)?);
            within(values.len(), MAX_LIST, "items in a list")?;
        }
        Ok(values)
    }

    fn complaint(&self) -> String {
        let found = self.peek();
        let hint = found.map_or(String::new(), |node| {
            let known = self.wanted.iter().filter_map(|wanted| match (wanted, &node.token) {
                (Wanted::Word(name), Token::Ident(_))
                | (Wanted::Function(name), Token::Function(_)) => Some(*name),
                _ => None,
            });
            let colors = self.wanted.contains(&Wanted::Kind(A_COLOR)).then(all_named_colors);
            let known = known.chain(colors.into_iter().flatten().map(|entry| entry.0));
            suggestion(node.text.split('(').next().unwrap_or_default(), known)
        });
        let mut options: Vec<String> = Vec::new();
        for wanted in &self.wanted {
            let option = match wanted {
                Wanted::Kind(kind) => (*kind).to_owned(),
                Wanted::Word(word) => format!("`{word}`"),
                Wanted::Function(_) => continue,
            };
            if !options.contains(&option) {
                options.push(option);
            }
        }
        let found = found.map(|node| format!("`{}`", excerpt(node.text)));
        let options = match &options[..] {
            [one] => one.clone(),
            [some @ .., last] if some.len() < 12 => format!("{} or {last}", some.join(", ")),
            _ => {
                let missing = || "a value is missing".to_owned();
                return found.map_or_else(missing, |found| format!("unexpected {found}{hint}"));
            }
        };
        format!("expected {options}, found {}{hint}", found.as_deref().unwrap_or("nothing"))
    }
}

pub(crate) fn within(count: usize, limit: usize, what: &str) -> Parsed<()> {
    if count > limit { invalid(format!("more than the limit of {limit} {what}")) } else { Ok(()) }
}

pub(crate) fn keyword<T: Keyword>(p: &mut Input) -> Parsed<T> {
    p.one_of(T::WORDS)
}

/// A parser of values with commas between them.
pub(crate) fn list<T>(
    parse: impl Fn(&mut Input) -> Parsed<T>,
) -> impl Fn(&mut Input) -> Parsed<Rc<[T]>> {
    move |p| Ok(p.commas(&parse)?.into())
}

pub(crate) fn shared<T>(
    parse: impl Fn(&mut Input) -> Parsed<T>,
) -> impl Fn(&mut Input) -> Parsed<Rc<T>> {
    move |p| parse(p).map(Rc::new)
}

pub(crate) fn auto_or<T>(
    parse: impl Fn(&mut Input) -> Parsed<T>,
) -> impl Fn(&mut Input) -> Parsed<Option<T>> {
    move |p| if p.word("auto") { Ok(None) } else { parse(p).map(Some) }
}

pub(crate) fn none_or<T: Default>(
    parse: impl Fn(&mut Input) -> Parsed<T>,
) -> impl Fn(&mut Input) -> Parsed<T> {
    move |p| if p.word("none") { Ok(T::default()) } else { parse(p) }
}
