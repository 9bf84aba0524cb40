//! The text of a `::before` or `::after`.

use super::*;
use crate::style::css::{identifier, quoted};

/// The value of `content`. `None` generates no box.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Content(pub Option<Rc<Vec<ContentPiece>>>);

#[derive(Debug, PartialEq)]
pub(crate) enum ContentPiece {
    Text(String),
    Attribute(String),
}

pub(super) fn content(p: &mut Input) -> Parsed<Content> {
    if p.word("none") || p.word("normal") {
        return Ok(Content(None));
    }
    let name = |p: &mut Input| p.take("a name", |node| node.ident().map(str::to_ascii_lowercase));
    let piece = |p: &mut Input| match p.function("attr", name)? {
        Some(name) => Ok(ContentPiece::Attribute(name)),
        None => string(p).map(ContentPiece::Text),
    };
    let shown = p.several(MAX_LIST, piece)?;
    // Icon fonts' sheets give other text for screen readers after a slash. It is passed over.
    if p.mark("/") {
        p.several(MAX_LIST, piece)?;
    }
    Ok(Content(Some(Rc::new(shown))))
}

to_css! {
    Content: |content| content.0.as_ref().map_or_else(|| "none".into(), |pieces| joined(pieces, " "));
    ContentPiece: |piece| match piece {
        ContentPiece::Text(text) => quoted(text),
        ContentPiece::Attribute(name) => format!("attr({})", identifier(name)),
    };
}
