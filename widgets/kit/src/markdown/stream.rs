//! Reads a source that changes. Where only its end has changed, only that is read again.

use std::collections::HashMap;

use pulldown_cmark::{BrokenLink, Options, Parser};

use super::blocks::{Block, Content, Kind};
use super::limits::{Budget, Limit, Spent};
use super::reader::{Checkpoint, Reader};

/// How many of the last checkpoints are kept. A change before them all reads the whole source.
const KEPT_CHECKPOINTS: usize = 8;

/// Replaces the outermost blocks from the index `block` on.
#[derive(Debug)]
pub(super) struct Patch {
    pub block: usize,
    /// If it is not zero, the block at that index keeps its kind and so many of its children or
    /// bytes of code, and the first of `blocks` has only the rest of those.
    pub kept: usize,
    pub blocks: Vec<Block>,
}

/// The definitions of a document's links.
#[derive(Default)]
struct Definitions {
    /// The target and title of each, by its [folded](folded) label.
    by_label: HashMap<String, [String; 2]>,
    /// The greatest length of a target with its title.
    longest: usize,
    /// The offset in the source that the last one ends at.
    end: usize,
}

fn folded(label: &str) -> String {
    label.to_lowercase().to_uppercase()
}

#[derive(Default)]
pub(super) struct Stream {
    source: String,
    checkpoints: Vec<Checkpoint>,
    definitions: Definitions,
}

struct Parsed {
    blocks: Vec<Block>,
    checkpoints: Vec<Checkpoint>,
    definitions: Definitions,
}

impl Stream {
    /// What has changed in the blocks, if the source has. A document that is past a limit gives a
    /// notice, and then its whole source.
    pub fn read(&mut self, source: &str) -> Option<Patch> {
        let source = source.trim_start_matches('\u{feff}');
        let same = common_prefix(&self.source, source);
        if same == source.len() && same == self.source.len() {
            return None;
        }
        self.source.truncate(same);
        Some(self.push_str(&source[same..]))
    }

    /// As [`read`](Self::read), for the source so far and then `more`.
    pub fn push_str(&mut self, more: &str) -> Patch {
        let same = self.source.len();
        self.source.push_str(if same == 0 { more.trim_start_matches('\u{feff}') } else { more });
        self.read_end(same).unwrap_or_else(|| self.read_all())
    }

    fn read_all(&mut self) -> Patch {
        let (length, known) = (self.source.len(), Definitions::default());
        let parsed =
            parse(&self.source, length, Spent::default(), &known).unwrap_or_else(|limit| {
                let blocks =
                    vec![Block::of(Kind::Refusal(limit), Vec::new()), Block::source(&self.source)];
                Parsed { blocks, checkpoints: Vec::new(), definitions: known }
            });
        self.definitions = parsed.definitions;
        self.checkpoints.clear();
        self.keep(parsed.checkpoints);
        Patch { block: 0, kept: 0, blocks: parsed.blocks }
    }

    /// Reads from a checkpoint within the first `same` bytes, unless that could give other blocks.
    fn read_end(&mut self, same: usize) -> Option<Patch> {
        // The line of the last checkpoint may yet turn out to go on with the block before it.
        let at = self.checkpoints.partition_point(|own| own.offset <= same).checked_sub(2)?;
        let from =
            Some(self.checkpoints[at].clone()).filter(|own| own.offset >= self.definitions.end)?;
        let rest = [&self.source[from.head.clone()], &self.source[from.offset..]].concat();
        let parsed = parse(&rest, self.source.len(), from.spent, &self.definitions).ok()?;
        let Parsed { mut blocks, checkpoints, definitions } = parsed;
        // A new definition can make a link of text anywhere.
        definitions.by_label.is_empty().then_some(())?;

        let mut kept_before = from.kept;
        match blocks.first_mut().filter(|_| from.kept > 0) {
            Some(Block { kind: Kind::Table, content: Content::Blocks(rows) }) => {
                rows.remove(0);
                kept_before -= 1;
            }
            Some(Block { kind: Kind::List(_) | Kind::Code(_), .. }) => {}
            _ if from.kept > 0 => return None,
            _ => {}
        }
        let moved = |offset: usize| offset - from.head.len() + from.offset;
        let later = checkpoints.into_iter().filter(|own| own.offset > from.head.len()).map(|own| {
            let goes_on = own.block == 0 && from.kept > 0;
            Checkpoint {
                offset: moved(own.offset),
                head: match goes_on || own.head.is_empty() {
                    true => from.head.start..if goes_on { from.head.end } else { from.head.start },
                    false => moved(own.head.start)..moved(own.head.end),
                },
                block: from.block + own.block,
                kept: own.kept + if goes_on { kept_before } else { 0 },
                spent: own.spent,
            }
        });
        self.checkpoints.truncate(at + 1);
        self.keep(later.collect());
        Some(Patch { block: from.block, kept: from.kept, blocks })
    }

    fn keep(&mut self, later: Vec<Checkpoint>) {
        let skipped = later.len().saturating_sub(KEPT_CHECKPOINTS);
        self.checkpoints.extend(later.into_iter().skip(skipped));
        self.checkpoints.drain(..self.checkpoints.len().saturating_sub(KEPT_CHECKPOINTS));
    }
}

/// The length of the text that both start with.
fn common_prefix(old: &str, new: &str) -> usize {
    /// Whole chunks are compared many bytes at a time.
    const CHUNK: usize = 1024;
    let (a, b) = (old.as_bytes(), new.as_bytes());
    let chunks = a.chunks_exact(CHUNK).zip(b.chunks_exact(CHUNK));
    let from = CHUNK * chunks.take_while(|(a, b)| a == b).count();
    new.floor_char_boundary(
        from + a[from..].iter().zip(&b[from..]).take_while(|(a, b)| a == b).count(),
    )
}

/// Reads `text`, which is the end of a document of `length` bytes that has the `known` definitions.
fn parse(text: &str, length: usize, spent: Spent, known: &Definitions) -> Result<Parsed, Limit> {
    let budget = Budget::of(length, text, spent)?;
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH | Options::ENABLE_TASKLISTS;
    let resolve = |link: BrokenLink<'_>| {
        let [target, title] = known.by_label.get(&folded(&link.reference))?.clone();
        Some((target.into(), title.into()))
    };
    let resolve = (!known.by_label.is_empty()).then_some(resolve);
    let padded;
    let mut parser = Parser::new_with_broken_link_callback(text, options, resolve);
    let mut definitions = Definitions::default();
    for (label, to) in parser.reference_definitions().iter() {
        let own = [to.dest.to_string(), to.title.as_deref().unwrap_or_default().to_owned()];
        definitions.longest = definitions.longest.max(own[0].len() + own[1].len());
        definitions.end = definitions.end.max(to.span.end);
        definitions.by_label.insert(folded(label), own);
    }
    // The parser stops resolving references, in silence, once their targets outgrow its input. A long
    // blank line before the text puts that point past our own limit.
    let longest = definitions.longest.max(known.longest);
    let most_expanded =
        longest.saturating_mul(if longest > 0 { text.matches(']').count() } else { 0 });
    let mut padding = 0;
    if most_expanded >= text.len() {
        padding = most_expanded.min(budget.most_target_bytes) + 1;
        padded = " ".repeat(padding - 1) + "\n" + text;
        parser = Parser::new_with_broken_link_callback(&padded, options, resolve);
    }
    let unpadded = move |offset: usize| offset.saturating_sub(padding);
    let events = (parser.into_offset_iter())
        .map(move |(event, bytes)| (event, unpadded(bytes.start)..unpadded(bytes.end)));
    let (blocks, checkpoints) = Reader::read(text, Box::new(events), budget)?;
    Ok(Parsed { blocks, checkpoints, definitions })
}
