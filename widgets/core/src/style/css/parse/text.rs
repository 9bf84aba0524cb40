//! The values of the text properties.

use cssparser::Token;

use super::*;
use crate::style::limits::MAX_FONT_SIZE;
use crate::style::{Decoration, Leading, Length};

pub(crate) const GENERIC_FAMILIES: [&str; 7] =
    ["serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "emoji"];

pub(crate) fn string(p: &mut Input) -> Parsed<String> {
    p.take("a string", |node| match &node.token {
        Token::QuotedString(text) => Some(text.to_string()),
        _ => None,
    })
}

pub(crate) fn family(p: &mut Input) -> Parsed<Box<str>> {
    let words = |p: &mut Input| {
        let word =
            |p: &mut Input| p.take("a font family", |node| node.custom_ident().map(str::to_owned));
        let name = p.several(usize::MAX, word)?.join(" ");
        Ok(GENERIC_FAMILIES
            .into_iter()
            .find(|known| name.eq_ignore_ascii_case(known))
            .map_or(name, Into::into))
    };
    Ok(p.maybe(string)?.map_or_else(|| words(p), Ok)?.into())
}

pub(crate) fn font_size(p: &mut Input) -> Parsed<Length> {
    const WORDS: &[(&str, Length)] = &[
        ("xx-small", Length::px(9.0)),
        ("x-small", Length::px(10.0)),
        ("small", Length::px(13.0)),
        ("medium", Length::px(16.0)),
        ("large", Length::px(18.0)),
        ("x-large", Length::px(24.0)),
        ("xx-large", Length::px(32.0)),
        ("xxx-large", Length::px(48.0)),
        ("smaller", Length::em(1.0 / 1.2)),
        ("larger", Length::em(1.2)),
    ];
    let size = length_or(p, WORDS)?;
    within(size.px.ceil() as usize, MAX_FONT_SIZE as usize, "pixels of font size").map(|()| size)
}

pub(crate) fn font_weight(p: &mut Input) -> Parsed<f32> {
    let fits = |q: Quantity| q.is(Unit::Number) && (1.0..=1000.0).contains(&q.value());
    p.one_of(&[("normal", 400.0), ("bold", 700.0)])
        .or_else(|_| Ok(quantity(p, "a number from 1 to 1000", fits)?.value()))
}

pub(crate) fn line_height(p: &mut Input) -> Parsed<Leading> {
    match p.maybe(positive_number)? {
        Some(factor) => Ok(Leading::Factor(factor)),
        None if p.word("normal") => Ok(Leading::Normal),
        None => positive_length(p).map(Leading::Length),
    }
}

pub(crate) fn letter_spacing(p: &mut Input) -> Parsed<Length> {
    if p.word("normal") { Ok(Length::ZERO) } else { length(p) }
}

pub(crate) fn decoration(p: &mut Input) -> Parsed<Decoration> {
    use Decoration::{LineThrough, Underline};
    let line = |p: &mut Input| p.one_of(&[("underline", Underline), ("line-through", LineThrough)]);
    none_or(|p| match p.several(2, line)?[..] {
        [one] => Ok(one),
        [a, b] if a != b => Ok(Decoration::Both),
        _ => invalid("a line is named twice"),
    })(p)
}
