//! The bodies of `@property` and `@font-face`.

use std::rc::Rc;

use cssparser::Token;

use super::ToCss;
use super::declarations::template;
use super::error::{Errors, excerpt, suggestion};
use super::gradient::any_url;
use super::input::{Fault, Input, Parsed, invalid, keyword};
use super::tokens::{Node, check};
use crate::style::{Choice, FontFace, FontSource, FontStyle, Keyword, Kind, Registered};
use crate::style::{check_url, family, font_weight, string};

/// Hands each descriptor's value to `read`, with its index among `known`.
fn descriptors(
    nodes: &[Node],
    known: &[&str],
    errors: &mut Errors,
    mut read: impl FnMut(usize, &mut Input) -> Parsed<()>,
) {
    for each in nodes.split(|node| node.token == Token::Semicolon) {
        let Some(first) = each.first() else { continue };
        let result = match (known.iter().position(|name| first.is_word(name)), &each[1..]) {
            (Some(index), [colon, value @ ..]) if colon.token == Token::Colon => {
                check(value).and_then(|()| Input::entire(value, |p| read(index, p)))
            }
            (Some(_), _) => Err("expected `:` after the name".into()),
            (None, _) => Err(format!(
                "unknown or unsupported descriptor{}",
                suggestion(first.text, known.iter().copied())
            )),
        };
        if let Err(cause) = result {
            errors.add(first, Some(first.text), || cause);
        }
    }
}

pub(super) fn property(
    name: &str,
    body: &[Node],
    errors: &mut Errors,
) -> Result<Registered, String> {
    let (mut choices, mut inherits, mut initial) = (None, None, None);
    descriptors(body, &["syntax", "inherits", "initial-value"], errors, |index, p| {
        match index {
            0 => choices = Some(syntax(&string(p)?)?),
            1 => inherits = Some(p.one_of(&[("true", true), ("false", false)])?),
            _ => initial = Some(Rc::from(template(p.take_rest()).map_err(Fault::Invalid)?.css())),
        }
        Ok(())
    });
    let (syntax, inherits) = choices.zip(inherits).ok_or("it needs `syntax` and `inherits`")?;
    let registered = Registered { name: name.into(), syntax, inherits, initial };
    match &registered.initial {
        Some(initial) if registered.allows(initial) => Ok(registered),
        None if registered.syntax.is_empty() => Ok(registered),
        _ => Err("it needs an `initial-value` of its type".into()),
    }
}

fn syntax(text: &str) -> Parsed<Vec<Choice>> {
    if text.trim() == "*" {
        return Ok(Vec::new());
    }
    let choice = |text: &str| {
        let Some((name, rest)) = text.strip_prefix('<').and_then(|rest| rest.split_once('>'))
        else {
            return (!text.is_empty() && !text.contains([' ', '<', '*']))
                .then(|| Choice::Word(text.into()));
        };
        let kind = Kind::WORDS.iter().find(|entry| entry.0 == name)?.1;
        match rest {
            "" => Some(Choice::One(kind)),
            "+" => Some(Choice::Spaced(kind)),
            "#" => Some(Choice::Commas(kind)),
            _ => None,
        }
    };
    let unknown = |text: &str| Fault::Invalid(format!("`{}` is not a type", excerpt(text)));
    text.split('|').map(str::trim).map(|text| choice(text).ok_or_else(|| unknown(text))).collect()
}

pub(super) fn font_face(body: &[Node], errors: &mut Errors) -> Result<FontFace, String> {
    let (mut name, mut sources, mut weight, mut is_italic) = (None, None, None, None);
    // Fonts load synchronously, so `font-display` has no effect.
    let known = ["font-family", "src", "font-weight", "font-style", "font-display"];
    descriptors(body, &known, errors, |index, p| {
        match index {
            0 => name = Some(family(p)?),
            1 => sources = Some(usable_sources(p)?),
            // A range of weights describes a variable font, whose file already gives its range.
            2 => {
                weight = Some(p.several(2, font_weight)?)
                    .filter(|given| given.len() == 1)
                    .map(|given| given[0])
            }
            3 => is_italic = Some(keyword::<FontStyle>(p)? == FontStyle::Italic),
            _ => _ = p.take_rest(),
        }
        Ok(())
    });
    let (family, sources) = name.zip(sources).ok_or("it needs `font-family` and `src`")?;
    Ok(FontFace { family, sources, weight, is_italic })
}

fn usable_sources(p: &mut Input) -> Parsed<Vec<FontSource>> {
    let word = |p: &mut Input| {
        string(p).or_else(|_| p.take("a format", |node| node.ident().map(String::from)))
    };
    let sources = p.commas(|p| {
        if let Some(name) = p.function("local", family)? {
            return Ok(Ok(FontSource::Local(name)));
        }
        let (url, format) = (any_url(p)?, p.function("format", word)?);
        p.function("tech", |p| Ok(p.take_rest().len()))?;
        let is_readable = |format: &String| {
            ["truetype", "opentype", "collection"].iter().any(|own| format.starts_with(own))
        };
        Ok(match format.filter(|format| !is_readable(format)) {
            Some(format) => {
                Err(format!("only TrueType and OpenType are read, and not `{}`", excerpt(&format)))
            }
            None => check_url(&url).map(|()| FontSource::Url(url)),
        })
    })?;
    match sources.iter().all(Result::is_err).then(|| sources[0].as_ref().err()).flatten() {
        Some(cause) => invalid(cause),
        None => Ok(sources.into_iter().flatten().collect()),
    }
}
