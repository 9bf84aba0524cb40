//! Lists of declarations.

use std::rc::Rc;
use std::sync::LazyLock;

use cssparser::Token;
use rustc_hash::{FxHashMap, FxHashSet};

use super::CssError;
use super::color::color;
use super::error::{Errors, excerpt, suggestion};
use super::input::{Input, Parsed, keyword};
use super::tokens::{Gap, Node, check, closer, tokenize, too_deep};
use crate::style::limits::{MAX_DECLARATIONS, MAX_EXPANSION_BYTES};
use crate::style::{Declaration, Keyword, Name, Piece, State, Style, Template, Variable, Wide};

/// Common properties of CSS that we lack, which should not be taken for misspellings.
const UNSUPPORTED: &str = "all background-attachment clear clip color-scheme columns contain fill \
    float font-variant perspective resize stroke text-indent touch-action transform-style \
    user-select word-spacing zoom";

impl Style {
    /// Reads declarations such as `padding: 8px; &:hover { color: red }`.
    ///
    /// Those that are invalid or not supported are left out, each with an error.
    pub fn parse(css: &str) -> (Self, Vec<CssError>) {
        let mut errors = Errors::default();
        match tokenize(css) {
            Ok(nodes) => (block(&nodes, &mut errors), errors.0),
            Err(error) => (Self::new(), vec![error]),
        }
    }
}

pub(super) fn is_variable(first: &Node) -> bool {
    first.ident().is_some_and(|name| name.starts_with("--"))
}

/// Where the `;` or the `{ }` is that ends the declaration or rule which `nodes` start with.
pub(super) fn end_of_item(nodes: &[Node]) -> usize {
    let is_custom = nodes.first().is_some_and(is_variable);
    let ends = |node: &Node| match node.token {
        Token::CurlyBracketBlock => !is_custom,
        _ => node.token == Token::Semicolon,
    };
    nodes.iter().position(ends).unwrap_or(nodes.len())
}

/// Declarations, and rules for states.
pub(crate) fn block(mut nodes: &[Node], errors: &mut Errors) -> Style {
    let (mut style, mut variables) = (Style::new(), FxHashSet::default());
    while let Some(first) = nodes.first() {
        let (is_custom, end) = (is_variable(first), end_of_item(nodes));
        match (&nodes[..end], nodes.get(end)) {
            (prelude, Some(body)) if body.token == Token::CurlyBracketBlock => {
                match state_block(prelude, body, errors) {
                    Ok(block) => style.merge(&block),
                    Err(cause) => errors.add(first, None, || cause),
                }
            }
            ([], _) => {}
            _ if style.declarations().len() >= MAX_DECLARATIONS => {
                errors.add(first, None, || {
                    format!("more than the limit of {MAX_DECLARATIONS} declarations")
                });
                break;
            }
            // A long list of variables is not searched for each new one.
            (nodes, _) if is_custom && variables.insert(first.ident()) => {
                declaration(nodes, errors, |each| style.append(each));
            }
            (nodes, _) => declaration(nodes, errors, |each| style.push(each)),
        }
        nodes = nodes.get(end + 1..).unwrap_or_default();
    }
    style
}

/// The states in `&:hover:focus`.
pub(super) fn states(prelude: &[Node]) -> Result<Vec<State>, String> {
    if prelude.first().is_none_or(|node| node.text != "&") {
        return Err(
            "outside a stylesheet, only a rule such as `&:hover { … }` can sit among declarations"
                .into(),
        );
    }
    Input::entire(&prelude[1..], |p| {
        p.several(State::WORDS.len(), |p| {
            p.take("a state such as `:hover`", |node| {
                (node.text == ":" && node.gap != Gap::Space).then_some(())
            })?;
            keyword::<State>(p)
        })
    })
}

fn state_block(prelude: &[Node], body: &Node, errors: &mut Errors) -> Result<Style, String> {
    let states = match prelude {
        [only] if only.text.eq_ignore_ascii_case("@starting-style") => vec![State::Starting],
        _ => states(prelude)?,
    };
    if body.too_deep {
        return Err(too_deep());
    }
    let wrap = |inner, state| Style::of(Declaration::When(state, inner));
    Ok(states.into_iter().rfold(block(&body.children, errors), wrap))
}

fn declaration(nodes: &[Node], errors: &mut Errors, mut add: impl FnMut(Declaration)) {
    let first = &nodes[0];
    let Some(property) = first.ident() else {
        return errors
            .add(first, None, || format!("expected a property, found `{}`", excerpt(first.text)));
    };
    let (value, important) = match &nodes[1..] {
        [colon, ..] if colon.token != Token::Colon => (None, false),
        [_, value @ .., bang, word] if bang.text == "!" && word.is_word("important") => {
            (Some(value), true)
        }
        rest => (rest.get(1..), false),
    };
    let Some(value) = value else {
        return errors.add(first, Some(property), || "expected `:` after the name".into());
    };
    let name = find(property);
    if name.is_none() && !property.starts_with("--") {
        if !super::web_only::is_property(property) {
            errors.add(first, Some(property), || unknown(property));
        }
        return;
    }
    let parsed = check(value).and_then(|()| match name {
        Some(name) if !has_var(value) => value_of(name, value),
        _ => {
            let value = template(value)?;
            Ok(Style::of(match name {
                Some(name) => Declaration::Pending { name, value: Rc::new(value), important },
                None => Declaration::Custom {
                    variable: Rc::new(Variable { name: property.into(), value }),
                    important,
                },
            }))
        }
    });
    match parsed {
        Ok(parsed) => parsed.declarations().iter().cloned().for_each(|mut each| {
            if important {
                each.make_important();
            }
            add(each);
        }),
        Err(cause) => errors.add(first, Some(property), || cause),
    }
}

/// The property of this name or alias, with or without `-webkit-`.
pub(crate) fn find(property: &str) -> Option<Name> {
    static NAMES: LazyLock<FxHashMap<&str, Name>> = LazyLock::new(|| {
        let words = |name: Name| name.aliases().iter().copied().chain([name.as_str()]);
        Name::all().flat_map(|name| words(name).map(move |word| (word, name))).collect()
    });
    let lower = property.to_ascii_lowercase();
    NAMES.get(lower.strip_prefix("-webkit-").unwrap_or(&lower)).copied()
}

fn unknown(property: &str) -> String {
    if UNSUPPORTED.split(' ').any(|name| name.eq_ignore_ascii_case(property)) {
        return "this property is not supported".into();
    }
    let known = Name::all().map(Name::as_str).chain(Name::all().flat_map(Name::aliases).copied());
    format!("unknown or unsupported property{}", suggestion(property, known))
}

/// Parses the text that a value with `var()` expanded to.
pub(crate) fn parse_value(name: Name, text: &str) -> Result<Style, String> {
    let nodes = tokenize(text).map_err(|error| error.cause().to_owned())?;
    check(&nodes).and_then(|()| value_of(name, &nodes))
}

fn value_of(name: Name, nodes: &[Node]) -> Result<Style, String> {
    let mut out = Style::new();
    let wide = Wide::WORDS.iter().find(|(word, _)| matches!(nodes, [only] if only.is_word(word)));
    match (wide, name) {
        (Some(&(_, keyword)), _) => out.push(Declaration::Wide { name, keyword, important: false }),
        (None, Name::Shorthand(shorthand)) => {
            Input::entire(nodes, |p| shorthand.parse(p, &mut out))?
        }
        (None, Name::Longhand(prop, slot)) => {
            let value = Input::entire(nodes, |p| {
                let value = prop.parse(p, 1 << slot)?;
                if name.as_str() == "scrollbar-color" {
                    // The second colour is the track's, which overlay bars lack.
                    p.maybe(color)?;
                }
                Ok(value)
            });
            out.push(Declaration::Set(value?));
        }
    }
    Ok(out)
}

fn has_var(nodes: &[Node]) -> bool {
    nodes.iter().any(|node| node.is_function("var") || has_var(&node.children))
}

pub(super) fn template(nodes: &[Node]) -> Result<Template, String> {
    if nodes.iter().map(|node| node.text.len()).sum::<usize>() > MAX_EXPANSION_BYTES {
        return Err(format!("the value is longer than the limit of {MAX_EXPANSION_BYTES} bytes"));
    }
    let (mut pieces, mut text) = (Vec::new(), String::new());
    split_at_vars(nodes, &mut pieces, &mut text)?;
    pieces.extend((!text.is_empty()).then(|| Piece::Text(text.into())));
    Ok(Template(pieces))
}

/// Serialises tokens without comments. `text` collects the output since the last `var()`.
fn split_at_vars(nodes: &[Node], pieces: &mut Vec<Piece>, text: &mut String) -> Result<(), String> {
    for (index, node) in nodes.iter().enumerate() {
        if index > 0 && node.gap != Gap::None {
            text.push(' ');
        }
        if node.is_function("var") {
            pieces.extend((!text.is_empty()).then(|| Piece::Text(std::mem::take(text).into())));
            let (head, rest) = node.children.split_at(node.children.len().min(2));
            let (name, has_fallback) =
                Input::entire(head, variable_name).map_err(|cause| format!("in var(): {cause}"))?;
            pieces.push(Piece::Var {
                name,
                fallback: has_fallback.then(|| template(rest)).transpose()?,
            });
        } else if let Some(closer) = closer(&node.token) {
            text.push_str(&cssparser::ToCss::to_css_string(&node.token));
            split_at_vars(&node.children, pieces, text)?;
            text.push(closer);
        } else if matches!(node.token, Token::QuotedString(_) | Token::UnquotedUrl(_)) {
            // The token may be unterminated at the end of the source, so it is serialised afresh.
            text.push_str(&cssparser::ToCss::to_css_string(&node.token));
        } else {
            text.push_str(node.text);
        }
    }
    Ok(())
}

/// The name, and whether a comma follows it.
fn variable_name(p: &mut Input) -> Parsed<(Box<str>, bool)> {
    let name = p.take("a name that starts with `--`", |node| {
        node.ident().filter(|name| name.starts_with("--"))
    });
    Ok((name?.into(), p.mark(",")))
}
