//! Applies a document's CSS. usvg would try each rule on each element, and its parser takes time
//! in the square of a sheet's length.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::HashMap;

use simplecss::{AttributeOperator, PseudoClass, Selector, SelectorToken, SelectorTokenizer};
use usvg::roxmltree::{Document, Node};

use super::SvgError;
use super::budget::{Budget, Cause};
use super::links::MARKERS;

/// Matching recurses once for each part of a selector.
const MAX_SELECTOR_BYTES: usize = 1024;
/// The cost in steps of one query that selector matching makes about an element.
const STEPS_PER_QUESTION: f64 = 16.0;

/// The properties that bear on what is drawn. Each may also be given as an attribute.
#[rustfmt::skip]
pub const PROPERTIES: &[&str] = &[
    "clip-rule", "filter", "mask-type", "mix-blend-mode", "overflow",
    "background-color", "clip-path", "color", "display", "fill", "fill-opacity", "fill-rule",
    "font-size", "marker-end", "marker-mid", "marker-start", "mask", "opacity", "paint-order",
    "stop-color", "stop-opacity", "stroke", "stroke-dasharray", "stroke-dashoffset",
    "stroke-linecap", "stroke-linejoin", "stroke-miterlimit", "stroke-opacity", "stroke-width",
    "transform", "transform-origin", "visibility",
];

/// At most one value for each of [`PROPERTIES`].
#[derive(Default)]
pub struct Declarations<'a>(Vec<Declaration<'a>>);

#[derive(Clone, Copy)]
struct Declaration<'a> {
    name: &'static str,
    value: &'a str,
    important: bool,
}

impl<'a> Declarations<'a> {
    pub fn iter(&self) -> impl Iterator<Item = (&'static str, &'a str)> {
        self.0.iter().map(|declaration| (declaration.name, declaration.value))
    }

    fn set(&mut self, new: Declaration<'a>) {
        match self.0.iter_mut().find(|old| old.name == new.name) {
            Some(old) if old.important => {}
            Some(old) => *old = new,
            None => self.0.push(new),
        }
    }

    fn set_by_name(&mut self, name: &str, value: &'a str, important: bool) {
        if let Some(name) = PROPERTIES.iter().find(|known| **known == name) {
            self.set(Declaration { name, value, important });
        }
    }

    fn read(&mut self, block: &'a str) {
        for (name, value) in split(block, b';').filter_map(|text| text.split_once(':')) {
            let flagged = value.rsplit_once('!').filter(|(_, flag)| flag.trim() == "important");
            let (value, important) = (flagged.map_or(value, |f| f.0).trim(), flagged.is_some());
            match name.trim() {
                _ if value.is_empty() => {}
                "marker" => {
                    (MARKERS.iter()).for_each(|name| self.set_by_name(name, value, important))
                }
                "font" => (svgtypes::FontShorthand::from_str(value).iter())
                    .for_each(|font| self.set_by_name("font-size", font.font_size, important)),
                name => self.set_by_name(name, value, important),
            }
        }
    }
}

/// A rule's bucket: the id, class or tag that an element needs for the rule to be tried on it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum RuleKey<'a> {
    Id(&'a str),
    Class(&'a str),
    Tag(&'a str),
    Any,
}

#[derive(Default)]
pub struct Sheet<'a> {
    /// In the order written, each with its index in `blocks`.
    rules: Vec<(Selector<'a>, usize)>,
    blocks: Vec<Declarations<'a>>,
    by_key: HashMap<RuleKey<'a>, Vec<usize>>,
}

impl<'a> Sheet<'a> {
    /// Adds the rules of `css`, which has no comments. At-rules are left out.
    pub fn read(&mut self, mut css: &'a str, budget: &mut Budget) -> Result<(), SvgError> {
        while let Some(open) = css.find('{') {
            let block = split(&css[open + 1..], b'}').next().unwrap_or_default();
            let mut selectors = css[..open].trim_start();
            css = css.get(open + block.len() + 2..).unwrap_or_default();
            while let Some(after) = selectors.strip_prefix('@') {
                let end = split(after, b';').next().map_or(0, str::len);
                selectors = after.get(end + 1..).unwrap_or_default().trim_start();
            }
            let mut declarations = Declarations::default();
            declarations.read(block);
            if !declarations.0.is_empty() {
                self.blocks.push(declarations);
                split(selectors, b',').try_for_each(|text| self.add_rule(text.trim(), budget))?;
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, text: &'a str, budget: &mut Budget) -> Result<(), SvgError> {
        if text.len() > MAX_SELECTOR_BYTES {
            let limit = format!("a selector is past the limit of {MAX_SELECTOR_BYTES} bytes");
            return Err(SvgError::TooComplex(limit));
        }
        let (mut key, mut parts) = (RuleKey::Any, 0.0);
        for token in SelectorTokenizer::from(text).map_while(Result::ok) {
            parts += 1.0;
            key = match (token, key) {
                (SelectorToken::IdSelector(id), _) => RuleKey::Id(id),
                (SelectorToken::ClassSelector(class), _) => RuleKey::Class(class),
                (SelectorToken::TypeSelector(tag), _) => RuleKey::Tag(tag),
                (SelectorToken::DescendantCombinator, _) => RuleKey::Any,
                (SelectorToken::ChildCombinator | SelectorToken::AdjacentCombinator, _) => {
                    RuleKey::Any
                }
                (_, key) => key,
            };
        }
        budget.spend_bytes(Cause::Styles, 400.0 + 100.0 * parts)?;
        if let Some(selector) = Selector::parse(text) {
            self.by_key.entry(key).or_default().push(self.rules.len());
            self.rules.push((selector, self.blocks.len() - 1));
        }
        Ok(())
    }

    /// The properties of `node`: from its attributes, then the rules, then its `inline` style.
    pub fn cascade<'b>(
        &'b self,
        node: Node<'b, '_>,
        inline: &'b str,
        budget: &mut Budget,
    ) -> Result<Declarations<'b>, SvgError> {
        let classes = node.attribute("class").into_iter().flat_map(|all| all.split(' '));
        let keys = [RuleKey::Any, RuleKey::Tag(node.tag_name().name())].into_iter();
        let keys =
            keys.chain(node.attribute("id").map(RuleKey::Id)).chain(classes.map(RuleKey::Class));
        let mut matching = Vec::new();
        for &index in keys.filter_map(|key| self.by_key.get(&key)).flatten() {
            let (selector, block) = &self.rules[index];
            let (allowed, spent) = (budget.steps_left(), Cell::new(STEPS_PER_QUESTION));
            if selector.matches(&Metered { node, allowed, spent: &spent }) {
                matching.push((selector.specificity(), index, *block));
                spent.set(spent.get() + 64.0 * (4 + self.blocks[*block].0.len()) as f64);
            }
            budget.spend_steps(Cause::Styles, spent.get())?;
        }
        matching.sort_unstable();

        let mut style = Declarations::default();
        for attribute in node.attributes().filter(super::drawing::is_svg_attribute) {
            style.set_by_name(attribute.name(), attribute.value(), false);
        }
        matching.iter().flat_map(|rule| &self.blocks[rule.2].0).for_each(|new| style.set(*new));
        style.read(inline);
        Ok(style)
    }
}

/// An element that counts the work of matching it, and matches nothing once that is too much.
#[derive(Clone, Copy)]
struct Metered<'a, 'input> {
    node: Node<'a, 'input>,
    allowed: f64,
    spent: &'a Cell<f64>,
}

impl Metered<'_, '_> {
    fn afford(&self, extra_steps: usize) -> bool {
        self.spent.set(self.spent.get() + STEPS_PER_QUESTION + extra_steps as f64);
        self.spent.get() <= self.allowed
    }
}

impl simplecss::Element for Metered<'_, '_> {
    fn parent_element(&self) -> Option<Self> {
        let node = self.node.parent_element().filter(|_| self.afford(0))?;
        Some(Self { node, ..*self })
    }

    fn prev_sibling_element(&self) -> Option<Self> {
        let mut before = self.node.prev_siblings().skip(1).take_while(|_| self.afford(0));
        Some(Self { node: before.find(Node::is_element)?, ..*self })
    }

    fn has_local_name(&self, name: &str) -> bool {
        self.afford(0) && self.node.tag_name().name() == name
    }

    fn attribute_matches(&self, name: &str, operator: AttributeOperator<'_>) -> bool {
        let value = self.node.attribute(name);
        self.afford(2 * (self.node.attributes().len() + value.map_or(0, str::len)))
            && value.is_some_and(|value| operator.matches(value))
    }

    fn pseudo_class_matches(&self, class: PseudoClass<'_>) -> bool {
        class == PseudoClass::FirstChild && self.prev_sibling_element().is_none()
    }
}

/// The text of each `<style>` that holds CSS, without its comments.
pub fn sheets(document: &Document<'_>) -> Vec<String> {
    let is_css = |kind: &str| kind.is_empty() || kind.eq_ignore_ascii_case("text/css");
    let styles = document.descendants().filter(|node| node.has_tag_name("style"));
    let texts = styles.filter(|style| style.attribute("type").is_none_or(is_css)).map(|style| {
        String::from_iter(style.children().filter(Node::is_text).filter_map(|text| text.text()))
    });
    texts.map(|css| without_comments(&css).into_owned()).collect()
}

pub fn without_comments(css: &str) -> Cow<'_, str> {
    let (mut kept, mut rest) = (String::new(), css);
    while let Some((before, comment)) = rest.split_once("/*") {
        kept.extend([before, " "]);
        rest = comment.split_once("*/").map_or("", |(_, after)| after);
    }
    if kept.is_empty() { css.into() } else { (kept + rest).into() }
}

/// Splits at each `separator` that is outside strings and brackets.
fn split(text: &str, separator: u8) -> impl Iterator<Item = &str> {
    let (mut depth, mut quote, mut escaped) = (0usize, None, false);
    text.split(move |c: char| {
        match (c, quote) {
            _ if std::mem::take(&mut escaped) => {}
            ('\\', _) => escaped = true,
            (_, Some(open)) => quote = quote.filter(|_| c != open && c != '\n'),
            _ if depth == 0 && c == char::from(separator) => return true,
            ('"' | '\'', None) => quote = Some(c),
            ('(' | '[' | '{', None) => depth += 1,
            (')' | ']' | '}', None) => depth = depth.saturating_sub(1),
            _ => {}
        }
        false
    })
}
