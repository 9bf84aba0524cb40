//! The bodies of `@property` and `@font-face`.

use std::rc::Rc;

use cssparser::Token;

use super::ToCss;
use super::declarations::template;
use super::error::{Errors, excerpt, suggestion};
use super::gradient::any_url;
use super::input::{Fault, Input, Parsed, invalid, keyword};
use super::tokens::{Gap, Node, check};
use crate::style::{Choice, FontFace, FontSource, FontStyle, Keyword, Kind, Registered};
use crate::style::{FontFeatures, FontVariations, UnicodeRange, font_features, font_variations};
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
    let (mut name, mut sources, mut weights, mut is_italic) = (None, None, None, None);
    let (mut range, mut features, mut variations) =
        (None, FontFeatures::NORMAL, FontVariations::NORMAL);
    let known = [
        "font-family",
        "src",
        "font-weight",
        "font-style",
        "unicode-range",
        "font-feature-settings",
        "font-variation-settings",
        "font-display",
    ];
    descriptors(body, &known, errors, |index, p| {
        match index {
            0 => name = Some(family(p)?),
            1 => sources = Some(usable_sources(p)?),
            2 => {
                let given = p.several(2, font_weight)?;
                let [first, last] = [given[0], given[given.len() - 1]];
                weights = Some(first.min(last)..=first.max(last));
            }
            3 => is_italic = Some(keyword::<FontStyle>(p)? == FontStyle::Italic),
            4 => range = Some(unicode_range(p)?),
            5 => features = font_features(p)?,
            6 => variations = font_variations(p)?,
            // Fonts load synchronously, so `font-display` has no effect.
            _ => _ = p.take_rest(),
        }
        Ok(())
    });
    let (family, sources) = name.zip(sources).ok_or("it needs `font-family` and `src`")?;
    Ok(FontFace { family, sources, weights, is_italic, range, features, variations })
}

/// A slice of a Chinese or Japanese font lists hundreds of runs, so this has no limit of its own.
fn unicode_range(p: &mut Input) -> Parsed<UnicodeRange> {
    let run = |nodes: &[Node]| {
        // A run such as `U+1E00-1EFF` is cut into tokens that mean nothing, so its text is read.
        let spaced =
            |node: &Node| [if node.gap == Gap::Space { " " } else { "" }, node.text].concat();
        let text = String::from_iter(nodes.iter().map(spaced));
        let mut parser = cssparser::Parser::new(&text);
        match cssparser::UnicodeRange::parse(&mut parser) {
            Ok(run) if parser.is_exhausted() => Ok([run.start, run.end]),
            _ => invalid(format!(
                "expected code points such as `U+26`, `U+0-7F` or `U+4??`, found `{}`",
                excerpt(text.trim())
            )),
        }
    };
    let runs = p.take_rest().split(|node| node.token == Token::Comma).map(run);
    runs.collect::<Parsed<_>>().map(UnicodeRange::new)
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
        // A font package's sheet is in a folder beside its fonts. As at the root of a web site, a
        // `..` at the top of the asset folder stays there.
        let url = url.trim_start_matches("../").to_owned();
        let is_among = |names: &[&str]| {
            let format = format.as_deref().map(str::to_ascii_lowercase);
            format.is_none_or(|format| names.iter().any(|name| format.starts_with(name)))
        };
        let is_woff = is_among(&["woff"]);
        Ok(
            if is_among(&["truetype", "opentype", "collection"])
                || is_woff && cfg!(feature = "woff")
            {
                check_url(&url).map(|()| FontSource::Url(url))
            } else if is_woff {
                Err("WOFF and WOFF2 need the `woff` feature".into())
            } else {
                let format = excerpt(format.as_deref().unwrap_or_default());
                Err(format!("only TrueType, OpenType, WOFF and WOFF2 are read, and not `{format}`"))
            },
        )
    })?;
    match sources.iter().all(Result::is_err).then(|| sources[0].as_ref().err()).flatten() {
        Some(cause) => invalid(cause),
        None => Ok(sources.into_iter().flatten().collect()),
    }
}
