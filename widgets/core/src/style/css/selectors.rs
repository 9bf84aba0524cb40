//! Selectors.

use cssparser::Token;

use super::input::{Input, Parsed, invalid, keyword, within};
use super::tokens::Gap;
use crate::style::limits::MAX_NESTING;
use crate::style::{Compound, Selector, Simple, State};

pub(super) fn selector(p: &mut Input) -> Parsed<Selector> {
    let mut compounds = vec![Compound { simples: compound(p)?, is_child: false }];
    while p.peek().is_some_and(|node| node.token != Token::Comma) {
        let is_child = p.mark(">");
        if !is_child && p.peek().is_some_and(|node| node.gap != Gap::Space) {
            return p.mismatch("a class, id or state");
        }
        compounds.push(Compound { simples: compound(p)?, is_child });
        within(compounds.len(), MAX_NESTING, "steps in a selector")?;
    }
    compounds.reverse();
    Ok(Selector(compounds))
}

fn compound(p: &mut Input) -> Parsed<Vec<Simple>> {
    let name = p
        .take(
            "a selector",
            |node| if node.text == "*" { Some(None) } else { node.ident().map(Some) },
        )
        .ok();
    let mut simples =
        Vec::from_iter(name.flatten().map(|name| Simple::Type(name.to_ascii_lowercase().into())));
    loop {
        let is_first = name.is_none() && simples.is_empty();
        let next = p.peek().filter(|node| is_first || node.gap != Gap::Space);
        simples.push(match next.map(|node| &node.token) {
            Some(Token::IDHash(id)) => {
                p.advance();
                Simple::Id((**id).into())
            }
            Some(Token::Delim('.')) => {
                attached(p)?;
                p.take("the name of a class", |node| {
                    node.ident().map(|name| Simple::Class(name.into()))
                })?
            }
            Some(Token::Colon) => attached(p).and_then(|()| pseudo_class(p))?,
            Some(Token::SquareBracketBlock) => {
                return invalid("attribute selectors are not supported");
            }
            Some(Token::Delim('+' | '~')) => return invalid("sibling selectors are not supported"),
            _ if is_first => return p.mismatch("a selector"),
            _ => return Ok(simples),
        });
    }
}

/// Steps over a `.` or `:`, which its name must touch.
fn attached(p: &mut Input) -> Parsed<()> {
    p.advance();
    match p.peek() {
        Some(node) if node.gap == Gap::Space => invalid("a space follows `.` or `:`"),
        _ => Ok(()),
    }
}

fn pseudo_class(p: &mut Input) -> Parsed<Simple> {
    if p.peek().is_some_and(|node| node.token == Token::Colon) {
        return invalid("pseudo-elements are not supported");
    }
    type Group = fn(Vec<Vec<Simple>>) -> Simple;
    let groups: [(&str, Group); 3] =
        [("not", Simple::Not), ("is", Simple::Is), ("where", Simple::Where)];
    for (name, group) in groups {
        if let Some(list) = p.function(name, |p| p.commas(compound))? {
            return Ok(group(list));
        }
    }
    if p.word("root") {
        Ok(Simple::Root)
    } else if p.word("enabled") {
        Ok(Simple::Not(vec![vec![Simple::State(State::Disabled)]]))
    } else {
        keyword(p).map(Simple::State)
    }
}
