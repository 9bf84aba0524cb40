//! Bounds what a document can multiply, so that its cost grows no faster than its source.

use pulldown_cmark::{Event, Tag, TagEnd};

/// Quotes and lists nest this deep. The content of deeper ones joins that of the deepest.
pub(super) const DEEPEST: usize = 16;

/// An element costs kilobytes of widgets, and can be written in one byte. So a document may have this
/// many, and one more for each [`BYTES_PER_ELEMENT`] of its source, up to [`MAX_ELEMENTS`].
const ELEMENTS: usize = 10_000;
const BYTES_PER_ELEMENT: usize = 8;
const MAX_ELEMENTS: usize = 100_000;

/// The targets of links and images may come to this, and [`TARGET_BYTES_PER_BYTE`] more for each byte
/// of the source.
const TARGET_BYTES: usize = 1 << 20;
const TARGET_BYTES_PER_BYTE: usize = 8;

/// The limit that a document is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(super) enum Limit {
    #[error(
        "it is past the limit of {0} blocks, list items, table cells and images for a document of \
         its length"
    )]
    Elements(usize),
    #[error("its tables are past the limit of one missing cell for each byte of the document")]
    MissingCells,
    #[error(
        "the targets of its links and images, counted at each use, are past the limit of \
         {TARGET_BYTES} bytes and {TARGET_BYTES_PER_BYTE} more for each byte of the document"
    )]
    Targets,
}

/// What is left for the rest of a document.
pub(super) struct Budget {
    elements: usize,
    /// The initial value of `elements`, for the error message.
    most_elements: usize,
    target_bytes: usize,
    /// The length of the target of the link that is being read, or zero.
    open_target: usize,
    /// How many quotes and lists are open.
    depth: usize,
}

impl Budget {
    /// The parser fills the short rows of every table before it gives its first event, so those are
    /// counted here, from the text.
    pub fn of(source: &str) -> Result<Self, Limit> {
        let most_elements = MAX_ELEMENTS.min(ELEMENTS + source.len() / BYTES_PER_ELEMENT);
        match most_missing_cells(source) {
            missing if missing > source.len() => Err(Limit::MissingCells),
            missing if missing > most_elements => Err(Limit::Elements(most_elements)),
            _ => Ok(Self {
                elements: most_elements,
                most_elements,
                open_target: 0,
                depth: 0,
                target_bytes: source
                    .len()
                    .saturating_mul(TARGET_BYTES_PER_BYTE)
                    .saturating_add(TARGET_BYTES),
            }),
        }
    }

    pub fn target_bytes(&self) -> usize {
        self.target_bytes
    }

    pub fn spend_on(&mut self, event: &Event<'_>) -> Result<(), Limit> {
        // Each run of text in a link, and each image in one, gets a copy of the link's target.
        let (elements, target_bytes) = match event {
            Event::Start(Tag::Link { dest_url, title, .. }) => {
                self.open_target = dest_url.len();
                (0, dest_url.len() + title.len())
            }
            Event::End(TagEnd::Link) => {
                self.open_target = 0;
                (0, 0)
            }
            Event::Start(Tag::Image { dest_url, title, .. }) => {
                (1, self.open_target + dest_url.len() + title.len())
            }
            Event::Start(tag @ (Tag::BlockQuote(_) | Tag::List(_) | Tag::Item)) => {
                self.depth += usize::from(*tag != Tag::Item);
                (usize::from(self.depth <= DEEPEST), 0)
            }
            Event::End(TagEnd::BlockQuote(_) | TagEnd::List(_)) => {
                self.depth -= 1;
                (0, 0)
            }
            Event::Start(Tag::Emphasis | Tag::Strong | Tag::Strikethrough) | Event::End(_) => {
                (0, 0)
            }
            Event::Start(_) | Event::Rule => (1, 0),
            _ => (0, self.open_target),
        };
        self.elements =
            self.elements.checked_sub(elements).ok_or(Limit::Elements(self.most_elements))?;
        self.target_bytes = self.target_bytes.checked_sub(target_bytes).ok_or(Limit::Targets)?;
        Ok(())
    }
}

/// At least as many cells as the parser adds to short rows. A table is taken to run from each line that
/// could be the rule under a header, to the next blank line or fence.
fn most_missing_cells(source: &str) -> usize {
    let (mut columns, mut missing) = (0, 0usize);
    for line in source.lines().flat_map(|line| line.split('\r')) {
        let row = line.trim_start_matches(['>', ' ', '\t']).trim_end_matches([' ', '\t']);
        if row.is_empty() || row == "```" || row == "~~~" {
            columns = 0;
            continue;
        }
        let inner = row.strip_prefix('|').unwrap_or(row);
        let inner = inner.strip_suffix('|').unwrap_or(inner);
        let cells = 1 + inner.matches('|').count() - inner.matches("\\|").count();
        if row.contains('-') && row.chars().all(|c| matches!(c, '|' | '-' | ':' | ' ' | '\t')) {
            columns = columns.max(cells);
        }
        missing = missing.saturating_add(columns.saturating_sub(cells));
    }
    missing
}
