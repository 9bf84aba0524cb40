//! A document as a tree of blocks.

use super::limits::Limit;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Block {
    pub kind: Kind,
    pub content: Content,
}

/// A block keeps its widget for as long as its kind stays the same.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Paragraph,
    /// From 1 to 6.
    Heading(usize),
    /// With the first word after its opening fence.
    Code(String),
    /// HTML, or a document that is past a limit, as it was written.
    Source,
    Quote,
    /// With the first number, if it is numbered.
    List(Option<u64>),
    /// With whether it is ticked, if it is a task.
    Item(Option<bool>),
    Table,
    Row {
        is_header: bool,
    },
    Cell {
        is_header: bool,
        side: Side,
    },
    Rule,
    /// Says why the document shows as its source.
    Refusal(Limit),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Content {
    Inlines(Vec<Inline>),
    /// Lines, each with any `\n` that ends it.
    Text(String),
    Blocks(Vec<Block>),
}

impl Block {
    pub fn of(kind: Kind, blocks: Vec<Self>) -> Self {
        Self { kind, content: Content::Blocks(blocks) }
    }

    pub fn source(text: &str) -> Self {
        Self { kind: Kind::Source, content: Content::Text(text.replace("\r\n", "\n")) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Start,
    Middle,
    End,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Inline {
    pub text: String,
    pub form: Form,
    pub look: Look,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Text,
    Code,
    /// With its source.
    Image(String),
}

/// The markup around a run of text. Each count is the nesting depth of that kind of markup.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Look {
    pub emphasis: u32,
    pub strong: u32,
    pub struck: u32,
    pub link: Option<String>,
}
