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
        "it is past the limit of {0} blocks, list items, table cells, images and code spans for a \
         document of its length"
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

/// What the part of a document that has been read has used.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Spent {
    elements: usize,
    target_bytes: usize,
    missing_cells: usize,
}

/// What a document may use, and what it has used so far.
pub(super) struct Budget {
    pub spent: Spent,
    most_elements: usize,
    pub most_target_bytes: usize,
    /// The length of the target of the link that is being read, or zero.
    open_target: usize,
    /// How many quotes and lists are open.
    depth: usize,
}

impl Budget {
    /// The budget for reading `rest`, the end of a document of `length` bytes. The parser fills the
    /// short rows of every table before it gives its first event, so those are counted here.
    pub fn of(length: usize, rest: &str, mut spent: Spent) -> Result<Self, Limit> {
        let most_elements = MAX_ELEMENTS.min(ELEMENTS + length / BYTES_PER_ELEMENT);
        let most_target_bytes =
            length.saturating_mul(TARGET_BYTES_PER_BYTE).saturating_add(TARGET_BYTES);
        spent.missing_cells = spent.missing_cells.saturating_add(most_missing_cells(rest));
        match spent.missing_cells {
            missing if missing > length => Err(Limit::MissingCells),
            missing if missing > most_elements => Err(Limit::Elements(most_elements)),
            _ => Ok(Self { spent, most_elements, most_target_bytes, open_target: 0, depth: 0 }),
        }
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
            Event::Code(_) => (1, self.open_target),
            _ => (0, self.open_target),
        };
        self.spent.elements += elements;
        self.spent.target_bytes += target_bytes;
        match self.spent {
            spent if spent.elements > self.most_elements => {
                Err(Limit::Elements(self.most_elements))
            }
            spent if spent.target_bytes > self.most_target_bytes => Err(Limit::Targets),
            _ => Ok(()),
        }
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
