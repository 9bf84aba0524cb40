//! Parses XML, after a scan of the text has shown that parsing stays within the limits.

use std::collections::{HashMap, HashSet};

use usvg::roxmltree::{Document, Error, ParsingOptions};

use super::budget::{Budget, Cause};
use super::{Svg, SvgError};

/// An element that declares a namespace gets a copy of all those around it.
const MAX_NAMESPACES: usize = 128;
/// The most elements, comments and runs of text. The memory limit allows fewer than half as many
/// shapes.
const MAX_NODES: u32 = 500_000;
/// How deeply the parser follows entities within entities.
const ENTITY_DEPTH: usize = 10;

pub fn parse<'a>(text: &'a str, budget: &mut Budget) -> Result<Document<'a>, SvgError> {
    let past = |limit: String| SvgError::TooComplex(format!("it is past the limit of {limit}"));
    let entities = entities(text);
    if with_entities(text, &entities, |text| text.len() as f64) > Svg::MAX_BYTES as f64 {
        return Err(SvgError::TooLong);
    }
    // The parser searches a list for each entity, and compares a tag's attributes pair by pair.
    let steps = |text: &str| {
        let attributes = text.split('<').map(|tag| (most_attributes(tag) as f64).powi(2));
        2.0 * (attributes.sum::<f64>() + entities.len() as f64)
    };
    budget.spend_steps(Cause::Markup, with_entities(text, &entities, steps))?;
    let declared = text.split("xmlns:").skip(1).filter_map(|rest| rest.split_once('='));
    let prefixes: HashSet<_> = declared.map(|(prefix, _)| prefix.trim()).collect();
    if prefixes.len() > MAX_NAMESPACES {
        return Err(past(format!("{MAX_NAMESPACES} namespaces")));
    }
    let options = ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    Document::parse_with_options(text, options).map_err(|error| match error {
        Error::NodesLimitReached => past(format!("{MAX_NODES} XML nodes")),
        error => SvgError::Parse(error.to_string()),
    })
}

fn most_attributes(tag: &str) -> usize {
    tag.split('=').skip(1).filter(|value| value.trim_start().starts_with(['"', '\''])).count()
}

/// The name and value of all that looks like the declaration of an entity.
fn entities(text: &str) -> Vec<(&str, &str)> {
    let is_space = |c: char| c.is_ascii_whitespace();
    let declared = text.match_indices("<!ENTITY").filter_map(|(at, keyword)| {
        let rest = text[at + keyword.len()..].strip_prefix(is_space)?;
        let (name, rest) = rest.trim_ascii_start().split_once(is_space)?;
        let (quote, rest) = rest.trim_ascii_start().split_at_checked(1)?;
        let quote = quote.chars().find(|c| matches!(c, '"' | '\''))?;
        Some((name, rest.split_once(quote)?.0))
    });
    declared.collect()
}

/// The sum of `cost` over `text`, and over an entity's value each time that it is written out.
fn with_entities(text: &str, entities: &[(&str, &str)], cost: impl Fn(&str) -> f64) -> f64 {
    let total = |text: &str, known: &HashMap<&str, f64>| {
        let names = text.split('&').skip(1).filter_map(|rest| rest.split_once(';'));
        cost(text) + names.filter_map(|(name, _)| known.get(name)).sum::<f64>()
    };
    let mut known = HashMap::new();
    for _ in 0..ENTITY_DEPTH {
        let mut deeper = HashMap::new();
        for &(name, value) in entities {
            let most: &mut f64 = deeper.entry(name).or_default();
            *most = most.max(total(value, &known));
        }
        if std::mem::replace(&mut known, deeper) == known {
            break;
        }
    }
    total(text, &known)
}
