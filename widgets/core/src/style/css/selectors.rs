//! Selectors.

use std::rc::Rc;

use cssparser::{Parser, Token};

use super::input::{Fault, Input, Parsed, invalid, keyword, within};
use super::tokens::{Gap, Node};
use super::web_only;
use crate::style::limits::{MAX_NESTING, MAX_SELECTOR_SIZE};
use crate::style::{Among, AttributeTest, Comparison, Compound, Link, Nth, Pseudo, Selector};
use crate::style::{DerivedState, Keyword, Simple, State};

/// What a selector styles: its subject, or one of the subject's pseudo-elements.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Target {
    Itself,
    Box(Pseudo),
    Placeholder,
    Selection,
    /// A pseudo-element that only web pages have, so the rule styles nothing.
    Nothing,
}

/// What `&` stands for, in a nested rule.
pub(super) type Nest<'a> = Option<&'a Rc<[Selector]>>;

/// One of a rule's selectors.
pub(super) fn selector(p: &mut Input, nest: Nest) -> Parsed<(Selector, Target)> {
    let own = p.rest().split(|node| node.token == Token::Comma).next().unwrap_or_default();
    let first = if nest.is_some() { link(p) } else { None };
    let (mut compounds, target) = complex(p, nest, first.unwrap_or(Link::Ancestor))?;
    if let Some(outer) = nest.filter(|_| first.is_some() || !mentions_nest(own)) {
        compounds.push(Compound {
            simples: Rc::from([Simple::Is(outer.clone())]),
            link: Link::Ancestor,
        });
    }
    let selector = Selector::new(placing_bodies(compounds));
    if nest.is_some() {
        within(selector.size, MAX_SELECTOR_SIZE, "conditions in a nested selector")?;
    }
    Ok((selector, target))
}

/// Resolves `body` in a selector. After `html` or `:root` it means the root too, and after anything
/// else it is an ordinary type selector.
fn placing_bodies(mut compounds: Vec<Compound>) -> Vec<Compound> {
    const BODY: Simple = Simple::Page { is_body: true };
    for index in (1..compounds.len()).rev() {
        let (own, outer) = (&compounds[index - 1].simples, &compounds[index].simples);
        if !own.contains(&BODY) {
            continue;
        }
        if outer.iter().any(|each| matches!(each, Simple::Root | Simple::Page { is_body: false })) {
            compounds[index].simples = own.iter().chain(outer.iter()).cloned().collect();
            compounds.remove(index - 1);
        } else {
            let as_part = |each: &Simple| match each {
                Simple::Page { .. } => Simple::Type("body".into()),
                other => other.clone(),
            };
            compounds[index - 1].simples = own.iter().map(as_part).collect();
        }
    }
    compounds
}

fn mentions_nest(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| node.text == "&" || mentions_nest(&node.children))
}

fn link(p: &mut Input) -> Option<Link> {
    let links = [(">", Link::Parent), ("+", Link::Previous), ("~", Link::Earlier)];
    let (_, link) =
        links.into_iter().find(|(mark, _)| p.peek().is_some_and(|node| node.text == *mark))?;
    p.advance();
    Some(link)
}

/// The compounds from the subject outwards. `first` links the outermost to whatever is beyond.
fn complex(p: &mut Input, nest: Nest, first: Link) -> Parsed<(Vec<Compound>, Target)> {
    let (mut compounds, mut next) = (Vec::new(), first);
    loop {
        let (simples, target) = compound(p, nest)?;
        compounds.push(Compound { simples: simples.into(), link: next });
        within(compounds.len(), MAX_NESTING, "steps in a selector")?;
        let Some(node) = p.peek().filter(|node| node.token != Token::Comma) else {
            compounds.reverse();
            return Ok((compounds, target));
        };
        next = match link(p) {
            _ if !matches!(target, Target::Itself | Target::Nothing) => {
                return invalid("a pseudo-element comes last");
            }
            None if node.gap != Gap::Space => return p.mismatch("a class, id or state"),
            link => link.unwrap_or(Link::Ancestor),
        };
    }
}

/// The selectors within a pseudo-class, which are `relative` within `:has()`.
fn inner(p: &mut Input, nest: Nest, is_relative: bool) -> Parsed<Rc<[Selector]>> {
    let all = p.commas(|p| {
        let first = if is_relative { link(p) } else { None };
        let (compounds, target) = complex(p, nest, first.unwrap_or(Link::Ancestor))?;
        Ok(if target == Target::Itself {
            Selector::new(compounds)
        } else {
            Selector::of(Simple::Never)
        })
    });
    Ok(all?.into())
}

fn compound(p: &mut Input, nest: Nest) -> Parsed<(Vec<Simple>, Target)> {
    let name =
        p.take("a selector", |node| if node.text == "*" { Some("*") } else { node.ident() }).ok();
    let mut simples = Vec::from_iter(name.and_then(|name| match &*name.to_ascii_lowercase() {
        "*" => None,
        page @ ("html" | "body") => Some(Simple::Page { is_body: page == "body" }),
        name => Some(Simple::Type(name.into())),
    }));
    let (mut target, mut is_first) = (Target::Itself, name.is_none());
    loop {
        let next = p.peek().filter(|node| is_first || node.gap != Gap::Space);
        let simple = match next.map(|node| (&node.token, node)) {
            Some((Token::IDHash(id), _)) => {
                p.advance();
                Simple::Id((**id).into())
            }
            Some((Token::Delim('&'), _)) => {
                p.advance();
                nest.map_or(Simple::Root, |outer| Simple::Is(outer.clone()))
            }
            Some((Token::Delim('.'), _)) => {
                attached(p)?;
                p.take("the name of a class", |node| {
                    node.ident().map(|name| Simple::Class(name.into()))
                })?
            }
            Some((Token::SquareBracketBlock, node)) => {
                p.advance();
                Simple::Attribute(
                    Input::entire(&node.children, attribute).map_err(Fault::Invalid)?.into(),
                )
            }
            Some((Token::Colon, _)) => match attached(p).and_then(|()| pseudo_element(p))? {
                None => pseudo_class(p, nest)?,
                Some(own) if target == Target::Itself && own != Target::Nothing => {
                    (target, is_first) = (own, false);
                    continue;
                }
                Some(_) => {
                    target = Target::Nothing;
                    Simple::Never
                }
            },
            _ if is_first => return p.mismatch("a selector"),
            _ => return Ok((simples, target)),
        };
        if !matches!(target, Target::Itself | Target::Nothing) {
            return invalid("a pseudo-element comes last");
        }
        simples.push(simple);
        is_first = false;
    }
}

/// Skips a `.` or `:`, which its name must follow with no space.
fn attached(p: &mut Input) -> Parsed<()> {
    p.advance();
    match p.peek() {
        Some(node) if node.gap == Gap::Space => invalid("a space follows `.` or `:`"),
        _ => Ok(()),
    }
}

/// Takes a word or a function whose name `is_known`.
fn take_if_named(p: &mut Input, is_known: fn(&str) -> bool) -> bool {
    let is_next = p.peek().is_some_and(|node| match &node.token {
        Token::Ident(name) | Token::Function(name) => is_known(name),
        _ => false,
    });
    is_next.then(|| p.advance()).is_some()
}

fn pseudo_element(p: &mut Input) -> Parsed<Option<Target>> {
    const TARGETS: [(&str, Target); 4] = [
        ("before", Target::Box(Pseudo::Before)),
        ("after", Target::Box(Pseudo::After)),
        ("placeholder", Target::Placeholder),
        ("selection", Target::Selection),
    ];
    if p.peek().is_some_and(|node| node.token == Token::Colon) {
        attached(p)?;
        let is_web_only = take_if_named(p, web_only::is_pseudo_element);
        return if is_web_only { Ok(Some(Target::Nothing)) } else { p.one_of(&TARGETS).map(Some) };
    }
    // The four pseudo-elements of CSS 2 may be written with one colon.
    let is_of_text = |name: &str| {
        ["first-line", "first-letter"].iter().any(|own| own.eq_ignore_ascii_case(name))
    };
    Ok(if take_if_named(p, is_of_text) {
        Some(Target::Nothing)
    } else {
        p.one_of(&TARGETS[..2]).ok()
    })
}

fn pseudo_class(p: &mut Input, nest: Nest) -> Parsed<Simple> {
    type Group = fn(Rc<[Selector]>) -> Simple;
    let groups: [(&str, Group); 4] =
        [("not", Simple::Not), ("is", Simple::Is), ("where", Simple::Where), ("has", Simple::Has)];
    for (name, group) in groups {
        let read = |p: &mut Input| {
            if p.is_done() && name != "has" {
                Ok(Rc::default())
            } else {
                inner(p, nest, name == "has")
            }
        };
        if let Some(list) = p.function(name, read)? {
            return Ok(group(list));
        }
    }
    let counters = [
        (["first-child", "last-child", "only-child", "nth-child", "nth-last-child"], false),
        (
            ["first-of-type", "last-of-type", "only-of-type", "nth-of-type", "nth-last-of-type"],
            true,
        ),
    ];
    for ([first, last, only, forwards, backwards], of_type) in counters {
        let among = || if of_type { Among::OfType } else { Among::All };
        let end =
            |from_end| Simple::Nth(Rc::new(Nth { step: 0, first: 1, from_end, among: among() }));
        if p.word(only) {
            let both =
                Compound { simples: Rc::from([end(false), end(true)]), link: Link::Ancestor };
            return Ok(Simple::Is(Rc::from([Selector {
                specificity: 1 << 21,
                ..Selector::new(vec![both])
            }])));
        }
        for (word, function, from_end) in [(first, forwards, false), (last, backwards, true)] {
            if p.word(word) {
                return Ok(end(from_end));
            }
            let read = |p: &mut Input| {
                let (step, first) = step_and_first(p)?;
                let among = if !of_type && p.word("of") {
                    Among::Matching(inner(p, nest, false)?)
                } else {
                    among()
                };
                Ok(Nth { step, first, from_end, among })
            };
            if let Some(nth) = p.function(function, read)? {
                return Ok(Simple::Nth(nth.into()));
            }
        }
    }
    Ok(if p.word("root") || p.word("scope") {
        Simple::Root
    } else if p.word("empty") {
        Simple::Empty
    } else if let Some(state) = p.peek().and_then(Node::ident).and_then(DerivedState::named) {
        p.advance();
        Simple::Derived(state)
    } else if p.word("user-invalid") {
        Simple::State(State::Invalid)
    } else if let Ok(state) = p.one_of(State::WORDS) {
        Simple::State(state)
    } else if take_if_named(p, web_only::is_pseudo_class) {
        Simple::Never
    } else {
        Simple::State(keyword(p)?)
    })
}

/// CSS's `An+B`.
fn step_and_first(p: &mut Input) -> Parsed<(i32, i32)> {
    let mut text = String::new();
    while let Some(node) = p.peek().filter(|node| !node.is_word("of")) {
        text.extend([if node.gap == Gap::None { "" } else { " " }, node.text]);
        p.advance();
    }
    let mut parser = Parser::new(&text);
    let read = cssparser::parse_nth(&mut parser).ok().filter(|_| parser.is_exhausted());
    read.map_or_else(|| invalid("expected `odd`, `even`, a number, or steps such as `3n + 1`"), Ok)
}

fn attribute(p: &mut Input) -> Parsed<AttributeTest> {
    let name = p.take("the name of an attribute", Node::ident)?.to_ascii_lowercase().into();
    let comparisons = [
        ("=", Comparison::Equals),
        ("~=", Comparison::HasWord),
        ("|=", Comparison::Language),
        ("^=", Comparison::StartsWith),
        ("$=", Comparison::EndsWith),
        ("*=", Comparison::Contains),
    ];
    let Some((_, comparison)) = comparisons.into_iter().find(|(mark, _)| p.mark(mark)) else {
        return Ok(AttributeTest { name, comparison: None, ignores_case: false });
    };
    let value = p.take("a word or a string", |node| match &node.token {
        Token::Ident(text) | Token::QuotedString(text) => Some(&**text),
        _ => None,
    })?;
    let ignores_case = !p.word("s") && p.word("i");
    let value = if ignores_case { value.to_ascii_lowercase().into() } else { value.into() };
    Ok(AttributeTest { name, comparison: Some((comparison, value)), ignores_case })
}
