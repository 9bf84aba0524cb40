//! Stylesheets: style rules and at-rules, within each other.

use std::rc::Rc;

use cssparser::Token;

use super::declarations::{block, end_of_item, is_variable, states};
use super::error::{Errors, excerpt, suggestion};
use super::input::{Input, Parsed, within};
use super::selectors::{Target, selector};
use super::tokens::{Gap, Node, check, tokenize, too_deep};
use super::{CssError, definitions, queries, web_only};
use crate::style::limits::{MAX_NESTING, MAX_SHEET_SIZE};
use crate::style::motion::css::{keyframes, keyframes_name};
use crate::style::{Context, Declaration, Definition, Head, Longhand, Name, Prop, Rule, Selector};
use crate::style::{State, Style, Stylesheet};

const AT_RULES: [&str; 8] = [
    "container",
    "font-face",
    "keyframes",
    "layer",
    "media",
    "property",
    "starting-style",
    "supports",
];

impl Stylesheet {
    /// Reads a stylesheet. Rules and declarations that are invalid or not supported are left out,
    /// each with an error, which [`CssError::in_file`] can give a file name.
    pub fn parse(css: &str) -> (Self, Vec<CssError>) {
        let mut reader = Reader { length: css.len(), ..Reader::default() };
        match tokenize(css) {
            Ok(nodes) => reader.rules(&nodes, &Within::default()),
            Err(error) => reader.errors.0.push(error),
        }
        (
            Self { rules: reader.rules.into(), definitions: reader.definitions.into() },
            reader.errors.0,
        )
    }
}

#[derive(Default)]
struct Reader {
    rules: Vec<Rule>,
    definitions: Vec<(Definition, Rc<Context>)>,
    errors: Errors,
    /// The length of the source in bytes, which goes into the names of anonymous layers.
    length: usize,
    /// The number of simple selectors in nested rules so far, with each `&` expanded.
    nested_size: usize,
}

/// The rules around those that are being read.
#[derive(Clone, Default)]
struct Within {
    context: Rc<Context>,
    rule: Option<OuterRule>,
    is_starting: bool,
}

/// The nearest style rule.
#[derive(Clone)]
struct OuterRule {
    selectors: Rc<[(Selector, Target)]>,
    /// What `&` stands for.
    nest: Rc<[Selector]>,
}

impl Within {
    fn and(&self, change: impl FnOnce(&mut Context)) -> Self {
        let mut inner = self.clone();
        change(Rc::make_mut(&mut inner.context));
        inner
    }
}

/// Each declaration or rule, with the `;` or `{ }` that ends it.
fn items<'a, 'b>(mut nodes: &'a [Node<'b>]) -> impl Iterator<Item = &'a [Node<'b>]> {
    std::iter::from_fn(move || {
        nodes.split_off(..(end_of_item(nodes) + 1).min(nodes.len())).filter(|item| !item.is_empty())
    })
}

/// Whether an item is a declaration, or a rule for states that holds only such items. Those add to
/// the style of the rule that they are in, at its specificity.
fn is_part_of_style(item: &[Node]) -> bool {
    match item {
        [first, ..] if matches!(first.token, Token::AtKeyword(_)) => false,
        [first, ..] if is_variable(first) => true,
        [prelude @ .., body] if body.token == Token::CurlyBracketBlock => {
            states(prelude).is_ok() && items(&body.children).all(is_part_of_style)
        }
        _ => true,
    }
}

impl Reader {
    fn rules(&mut self, nodes: &[Node], around: &Within) {
        if around.rule.is_some() {
            return self.declarations_and_rules(nodes, around);
        }
        let ends = |node: &Node| {
            matches!(
                node.token,
                Token::CurlyBracketBlock | Token::CloseCurlyBracket | Token::Semicolon
            )
        };
        nodes.split_inclusive(ends).for_each(|rule| self.rule_or_error(rule, around));
    }

    fn declarations_and_rules(&mut self, nodes: &[Node], around: &Within) {
        let (mut start, mut end) = (0, 0);
        for item in items(nodes) {
            if !is_part_of_style(item) {
                self.add_style(&nodes[start..end], around);
                self.rule_or_error(item, around);
                start = end + item.len();
            }
            end += item.len();
        }
        self.add_style(&nodes[start..], around);
    }

    fn add_style(&mut self, nodes: &[Node], around: &Within) {
        let style = block(nodes, &mut self.errors);
        let Some(OuterRule { selectors, .. }) = around.rule.as_ref().filter(|_| !style.is_empty())
        else {
            return;
        };
        for (selector, target) in &**selectors {
            let (pseudo, mut style) = match *target {
                Target::Nothing => continue,
                Target::Itself => (None, style.clone()),
                Target::Box(pseudo) => (Some(pseudo), style.clone()),
                Target::Placeholder | Target::Selection => {
                    (None, self.part_color(&style, *target, &nodes[0]))
                }
            };
            if around.is_starting {
                style = Style::of(Declaration::When(State::Starting, style));
            }
            self.rules.push(Rule {
                selector: selector.clone(),
                pseudo,
                style,
                context: around.context.clone(),
            });
        }
    }

    /// Turns the one colour that a placeholder or a selection has into the widget's property for it.
    fn part_color(&mut self, given: &Style, target: Target, at: &Node) -> Style {
        let (prop, slot, refusal) = match target {
            Target::Placeholder => (Prop::Color, 2, "a placeholder takes only `color`"),
            _ => (Prop::BackgroundColor, 1, "a selection takes only `background-color`"),
        };
        let mut style = Style::new();
        for mut each in given.declarations().iter().cloned() {
            let (is_wanted, important) =
                (each.parts().any(|part| part.0 == prop), each.is_important());
            match &mut each {
                Declaration::Set(
                    Longhand::Color(_, color) | Longhand::BackgroundColor(_, color),
                ) if is_wanted => {
                    each = Declaration::Set(Longhand::PartColor(
                        Head { slots: 1 << slot, important },
                        color.clone(),
                    ));
                }
                Declaration::Wide { name, .. } | Declaration::Pending { name, .. } if is_wanted => {
                    *name = Name::Longhand(Prop::PartColor, slot);
                }
                _ => {
                    self.errors.add(at, None, || refusal.into());
                    continue;
                }
            }
            style.push(each);
        }
        style
    }

    fn rule_or_error(&mut self, nodes: &[Node], around: &Within) {
        if let Err(cause) = self.rule(nodes, around) {
            self.errors.add(&nodes[0], None, || cause);
        }
    }

    fn rule(&mut self, nodes: &[Node], around: &Within) -> Result<(), String> {
        let (prelude, body) = match nodes {
            [only] if only.token == Token::Semicolon => return Ok(()),
            [.., body] if body.too_deep => return Err(too_deep()),
            [prelude @ .., body] if body.token == Token::CurlyBracketBlock => {
                (prelude, Some(&*body.children))
            }
            [prelude @ .., end] if end.token == Token::Semicolon => (prelude, None),
            _ => (nodes, None),
        };
        check(prelude)?;
        if let Token::AtKeyword(name) = &nodes[0].token {
            return self.at_rule(&name.to_ascii_lowercase(), prelude, body, around);
        }
        let (body, nest) = (body.ok_or(NO_BLOCK)?, around.rule.as_ref().map(|rule| &rule.nest));
        let selectors = Input::entire(prelude, |p| p.commas(|p| selector(p, nest)))?;
        if nest.is_some() {
            // Each run of declarations in the rule gets its own copy of the selectors.
            let size: usize = selectors.iter().map(|own| own.0.size).sum();
            self.nested_size +=
                size * (1 + body.iter().filter(|node| !node.children.is_empty()).count());
            if self.nested_size > MAX_SHEET_SIZE {
                return Err(format!(
                    "more than the limit of {MAX_SHEET_SIZE} conditions in nested selectors"
                ));
            }
        }
        // An unclosed rule is parsed as in a browser, but has probably swallowed the rules after
        // it.
        let swallowed = items(body).find(|item| !is_part_of_style(item));
        if let Some(item) = swallowed.filter(|_| nodes.last().is_some_and(Node::is_unclosed)) {
            let cause = "this is within a rule that is never closed; is a `}` missing?";
            self.errors.add(&item[0], None, || cause.into());
        }
        let nest = selectors
            .iter()
            .filter(|own| own.1 == Target::Itself)
            .map(|own| own.0.clone())
            .collect();
        self.rules(
            body,
            &Within {
                rule: Some(OuterRule { selectors: selectors.into(), nest }),
                ..around.clone()
            },
        );
        Ok(())
    }

    /// `prelude` starts with the rule's name.
    fn at_rule(
        &mut self,
        name: &str,
        prelude: &[Node],
        body: Option<&[Node]>,
        around: &Within,
    ) -> Result<(), String> {
        let (at, prelude, block) = (&prelude[0], &prelude[1..], body.ok_or(NO_BLOCK));
        let definition = match name {
            "charset" => return Ok(()),
            _ if web_only::is_of_other_vendor(name) => return Ok(()),
            "keyframes" | "-webkit-keyframes" => Definition::Keyframes(
                Input::entire(prelude, keyframes_name)?,
                keyframes(block?, &mut self.errors),
            ),
            "property" => {
                let name = Input::entire(prelude, |p| {
                    p.take("a name that starts with `--`", |node| {
                        node.ident().filter(|name| name.starts_with("--"))
                    })
                })?;
                Definition::Property(definitions::property(name, block?, &mut self.errors)?.into())
            }
            "font-face" => {
                Input::entire(prelude, |_| Ok(()))?;
                Definition::FontFace(definitions::font_face(block?, &mut self.errors)?.into())
            }
            "layer" if body.is_none() => {
                let names = Input::entire(prelude, |p| p.commas(layer_name))?;
                names.into_iter().for_each(|name| _ = self.layer(name, around));
                return Ok(());
            }
            _ => {
                let inner = self.group(name, at, prelude, around)?;
                let block = block?;
                inner.inspect(|inner| self.rules(block, inner));
                return Ok(());
            }
        };
        self.definitions.push((definition, around.context.clone()));
        Ok(())
    }

    /// The context for the rules inside a grouping at-rule, or `None` if they can never apply.
    fn group(
        &mut self,
        name: &str,
        at: &Node,
        prelude: &[Node],
        around: &Within,
    ) -> Result<Option<Within>, String> {
        Ok(Some(match name {
            "media" => {
                let query = Input::entire(prelude, queries::media)?;
                around.and(|context| context.media.push(query.into()))
            }
            "container" => {
                let query = Input::entire(prelude, queries::container)?;
                around.and(|context| context.containers.push(query.into()))
            }
            "supports" => {
                return Ok(Input::entire(prelude, queries::supports)?.then(|| around.clone()));
            }
            "starting-style" => {
                Input::entire(prelude, |_| Ok(Within { is_starting: true, ..around.clone() }))?
            }
            // An anonymous layer's name starts with NUL, so that no written name can collide with
            // it.
            "layer" if prelude.is_empty() => self
                .layer(vec![format!("\0{} {} {}", self.length, at.line, at.column).into()], around),
            "layer" => self.layer(Input::entire(prelude, layer_name)?, around),
            other => {
                return Err(format!(
                    "`@{}` is not supported{}",
                    excerpt(other),
                    suggestion(other, AT_RULES)
                ));
            }
        }))
    }

    fn layer(&mut self, name: Vec<Rc<str>>, around: &Within) -> Within {
        let inner = around.and(|context| context.layer.extend(name));
        self.definitions.push((Definition::Layer, inner.context.clone()));
        inner
    }
}

const NO_BLOCK: &str = "expected a block in `{ }`";

/// Names with dots between them.
fn layer_name(p: &mut Input) -> Parsed<Vec<Rc<str>>> {
    let word = |p: &mut Input| p.take("a name", |node| node.custom_ident().map(Rc::from));
    let mut names = vec![word(p)?];
    while p.peek().is_some_and(|node| node.gap == Gap::None) && p.mark(".") {
        names.push(word(p)?);
        within(names.len(), MAX_NESTING, "layers within each other")?;
    }
    Ok(names)
}
