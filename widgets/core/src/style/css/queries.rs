//! The conditions of `@media`, `@container` and `@supports`.

use std::cmp::Ordering::{self, Equal, Greater, Less};

use cssparser::Token;

use super::declarations::block;
use super::error::{Errors, excerpt, suggestion};
use super::input::{Fault, Input, Parsed, invalid};
use super::number::{fixed_length, positive_number};
use super::selectors::{Target, selector};
use super::tokens::{Gap, Node};
use super::web_only;
use crate::style::{ContainerQuery, Feature, Length, Query, Simple, container_name};

/// Parses a leaf of a condition: a bracketed feature or a function.
type Test = fn(&Node) -> Parsed<Query>;

/// Tests joined by `not`, `and` or `or`.
fn condition(p: &mut Input, test: Test) -> Parsed<Query> {
    let one = |p: &mut Input| {
        let is_bracketed =
            |node: &Node| matches!(node.token, Token::ParenthesisBlock | Token::Function(_));
        let node = p.take("a feature in brackets", |node| is_bracketed(node).then_some(node))?;
        match node.children.first() {
            Some(first)
                if node.token == Token::ParenthesisBlock
                    && (is_bracketed(first) && !first.is_function("calc")
                        || first.is_word("not")) =>
            {
                Input::entire(&node.children, |p| condition(p, test)).map_err(Fault::Invalid)
            }
            _ => test(node),
        }
    };
    if p.word("not") {
        return Ok(Query::Not(one(p)?.into()));
    }
    let mut each = vec![one(p)?];
    let Some(word) = ["and", "or"].into_iter().find(|word| p.word(word)) else {
        return Ok(each.remove(0));
    };
    each.push(one(p)?);
    while p.word(word) {
        each.push(one(p)?);
    }
    Ok(if word == "and" { Query::All(each) } else { Query::Any(each) })
}

pub(super) fn media(p: &mut Input) -> Parsed<Query> {
    let is_type = |p: &mut Input| {
        p.one_of(&[("screen", true), ("all", true), ("print", false), ("speech", false)])
    };
    let query = |p: &mut Input| {
        let is_negated = !p.word("only") && p.word("not");
        let mut each = Vec::new();
        while let Some(holds) = p.maybe(is_type)? {
            each.push(Query::Known(holds));
            if !p.word("and") {
                return Ok((is_negated, each));
            }
        }
        each.push(condition(p, |node| in_brackets(node, media_feature))?);
        Ok((is_negated, each))
    };
    let each = p.commas(query)?.into_iter().map(|(is_negated, each)| match is_negated {
        true => Query::Not(Query::All(each).into()),
        false => Query::All(each),
    });
    Ok(Query::Any(each.collect()))
}

pub(super) fn container(p: &mut Input) -> Parsed<ContainerQuery> {
    let name = p.maybe(container_name)?;
    let test: Test = |node| in_brackets(node, container_feature);
    let query =
        if name.is_some() && p.is_done() { Query::Known(true) } else { condition(p, test)? };
    Ok(ContainerQuery { name, query })
}

/// Evaluates the condition of `@supports`.
pub(super) fn supports(p: &mut Input) -> Parsed<bool> {
    let query = condition(p, |node| {
        Ok(Query::Known(if node.is_function("selector") {
            let read = Input::entire(&node.children, |p| selector(p, None));
            read.is_ok_and(|(own, target)| {
                target != Target::Nothing && !own.subject().contains(&Simple::Never)
            })
        } else {
            let mut errors = Errors::default();
            node.token == Token::ParenthesisBlock
                && !block(&node.children, &mut errors).is_empty()
                && errors.0.is_empty()
        }))
    });
    Ok(query?.holds(&Default::default(), 16.0))
}

fn in_brackets(node: &Node, feature: fn(&mut Input) -> Parsed<Query>) -> Parsed<Query> {
    if node.token != Token::ParenthesisBlock {
        return invalid(format!("`{}` is not supported in a query", excerpt(node.text)));
    }
    Input::entire(&node.children, feature).map_err(Fault::Invalid)
}

/// The numeric features of `@media`. `@container` accepts only the first five.
const SIZES: [(&str, Feature); 9] = [
    ("width", Feature::Width),
    ("height", Feature::Height),
    ("inline-size", Feature::Width),
    ("block-size", Feature::Height),
    ("aspect-ratio", Feature::AspectRatio),
    ("device-width", Feature::Width),
    ("device-height", Feature::Height),
    ("resolution", Feature::Resolution),
    ("device-pixel-ratio", Feature::Resolution),
];

/// A keyword media feature: its names, the `Feature` that decides it if any, and the keywords that
/// match when that is off, when it is on, and never. A bare name matches unless its current keyword
/// is `none` or `no-preference`.
type Choices = (&'static str, Option<Feature>, [&'static str; 3]);

const CHOICES: [Choices; 12] = [
    ("orientation", Some(Feature::Portrait), ["landscape", "portrait", ""]),
    ("hover any-hover", Some(Feature::Touch), ["hover", "none", ""]),
    ("pointer any-pointer", Some(Feature::Touch), ["fine", "coarse", "none"]),
    ("prefers-color-scheme", Some(Feature::Dark), ["light", "dark", ""]),
    ("prefers-contrast", Some(Feature::HighContrast), ["no-preference", "more", "less custom"]),
    ("prefers-reduced-motion", Some(Feature::ReducedMotion), ["no-preference", "reduce", ""]),
    ("prefers-reduced-transparency prefers-reduced-data", None, ["no-preference", "", "reduce"]),
    ("forced-colors inverted-colors", None, ["none", "", "active inverted"]),
    ("color-gamut", None, ["srgb", "", "p3 rec2020"]),
    ("dynamic-range", None, ["standard", "", "high"]),
    ("scripting", None, ["enabled", "", "none initial-only"]),
    ("update", None, ["fast", "", "slow none"]),
];

fn container_feature(p: &mut Input) -> Parsed<Query> {
    choice(p, &CHOICES[..1])?.map_or_else(|| range(p, &SIZES[..5]), Ok)
}

fn media_feature(p: &mut Input) -> Parsed<Query> {
    let name = p
        .peek()
        .and_then(Node::ident)
        .unwrap_or_default()
        .trim_start_matches("min-")
        .trim_start_matches("max-");
    if web_only::is_of_other_vendor(name) {
        p.take_rest();
        return Ok(Query::Known(false));
    }
    choice(p, &CHOICES)?.map_or_else(|| range(p, &SIZES), Ok)
}

fn choice(p: &mut Input, all: &[Choices]) -> Parsed<Option<Query>> {
    let Some(&(_, feature, words)) =
        all.iter().find(|own| own.0.split(' ').any(|name| p.word(name)))
    else {
        return Ok(None);
    };
    let holds = match p.mark(":") {
        true => {
            let is_next = |words: &&'static str| words.split_whitespace().any(|word| p.word(word));
            let index = words.iter().position(is_next).ok_or(Fault::Mismatch)?;
            [index == 0, index == 1]
        }
        false => [words[0], words[1]].map(|word| !["none", "no-preference"].contains(&word)),
    };
    Ok(Some(match feature {
        Some(feature) if holds[0] != holds[1] => Query::is_on(feature, holds[1]),
        _ => Query::Known(holds[0]),
    }))
}

/// `min-width: 10px`, `width >= 10px`, `10px < width < 20px` and the like.
fn range(p: &mut Input, features: &[(&'static str, Feature)]) -> Parsed<Query> {
    let word = p.rest().iter().find_map(Node::ident).unwrap_or_default().to_ascii_lowercase();
    let bare = word.trim_start_matches("-webkit-");
    let (bound, name) = match bare.split_at_checked(4) {
        Some(("min-", name)) => ((Less, false), name),
        Some(("max-", name)) => ((Greater, false), name),
        _ => ((Equal, true), bare),
    };
    let Some(&(_, feature)) = features.iter().find(|own| own.0 == name) else {
        let known =
            features.iter().map(|own| own.0).chain(CHOICES.iter().flat_map(|own| own.0.split(' ')));
        return invalid(format!(
            "the feature `{}` is not supported{}",
            excerpt(&word),
            suggestion(name, known)
        ));
    };
    let mut each = Vec::new();
    if p.peek().is_some_and(|node| node.ident().is_none()) {
        let value = value(p, feature)?;
        let (ordering, is_wanted) = comparison(p)?;
        each.push(Query::Test(feature, value, ordering.reverse(), is_wanted));
    }
    p.take("a feature", Node::ident)?;
    if each.is_empty() && p.is_done() {
        return Ok(Query::is_on(feature, true));
    } else if !p.is_done() {
        let (ordering, is_wanted) =
            if each.is_empty() && p.mark(":") { bound } else { comparison(p)? };
        each.push(Query::Test(feature, value(p, feature)?, ordering, is_wanted));
    }
    Ok(Query::All(each))
}

/// Parses a comparison as an ordering and whether it must hold: `<=` is `(Greater, false)`.
fn comparison(p: &mut Input) -> Parsed<(Ordering, bool)> {
    let marks = [("<", Less), (">", Greater), ("=", Equal)];
    let (_, ordering) = marks.into_iter().find(|(mark, _)| p.mark(mark)).ok_or(Fault::Mismatch)?;
    let or_equal =
        ordering != Equal && p.peek().is_some_and(|node| node.gap == Gap::None) && p.mark("=");
    Ok(if or_equal { (ordering.reverse(), false) } else { (ordering, true) })
}

fn value(p: &mut Input, feature: Feature) -> Parsed<Length> {
    match feature {
        Feature::AspectRatio => {
            let width = positive_number(p)?;
            Ok(Length::px(width / if p.mark("/") { positive_number(p)? } else { 1.0 }))
        }
        Feature::Resolution => p.take("a resolution such as `2x`", |node| {
            let (value, unit) = match &node.token {
                Token::Number { value, .. } => (value, "x".into()),
                Token::Dimension { value, unit, .. } => (value, unit.to_ascii_lowercase()),
                _ => return None,
            };
            let sizes = [("x", 1.0), ("dppx", 1.0), ("dpi", 96.0), ("dpcm", 96.0 / 2.54)];
            sizes
                .into_iter()
                .find(|own| own.0 == unit)
                .map(|(_, per_pixel)| Length::px(value / per_pixel))
        }),
        _ => match fixed_length(p)? {
            length if length.needs_window() => {
                invalid("a query cannot use viewport or container units")
            }
            length => Ok(length),
        },
    }
}
