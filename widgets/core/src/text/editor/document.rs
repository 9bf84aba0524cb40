//! A text kept as paragraphs in blocks, so that no edit or look-up visits every paragraph.

use std::ops::{Index, IndexMut, Range};

use super::access::{BlockNode, ParagraphNode};
use super::marks::Mark;
use crate::text::shaped::Shaped;

/// Blocks are made with this many paragraphs, and split at twice as many.
const BLOCK: usize = 64;

pub(super) const LINE_ENDS: [char; 4] = ['\n', '\r', '\u{2028}', '\u{2029}'];

/// The offset of the first line end. Searching bytes is many times quicker than decoding them.
pub(super) fn find_line_end(text: &str) -> Option<usize> {
    const FIRST_OF_SEPARATORS: u8 = "\u{2028}".as_bytes()[0];
    memchr::memchr3_iter(b'\n', b'\r', FIRST_OF_SEPARATORS, text.as_bytes())
        .find(|&at| text[at..].starts_with(LINE_ENDS))
}

/// Each line and the line end after it. The last has none, and may be empty.
pub(super) fn lines(text: &str) -> impl Iterator<Item = (&str, &'static str)> {
    let mut left = Some(text);
    std::iter::from_fn(move || {
        let text = left?;
        let (line, rest) = text.split_at(find_line_end(text).unwrap_or(text.len()));
        let ends = ["\n", "\r\n", "\r", "\u{2028}", "\u{2029}"];
        let end = ends.into_iter().find(|end| rest.starts_with(end));
        left = end.map(|end| &rest[end.len()..]);
        Some((line, end.unwrap_or_default()))
    })
}

pub(super) struct Document {
    /// Never empty, and neither is any block.
    pub blocks: Vec<Block>,
    /// Prefix sums: the totals before each block, then the document's. Look-ups search these.
    sums: Vec<Sum>,
    pub estimate: Estimate,
    /// Whether a line end starts a paragraph. If not, a single paragraph holds all the text, line
    /// ends included.
    pub multiline: bool,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    bytes: usize,
    paragraphs: usize,
    height: f64,
}

#[derive(Default)]
pub(super) struct Block {
    pub paragraphs: Vec<Paragraph>,
    bytes: usize,
    pub height: f64,
    pub node: BlockNode,
}

#[derive(Default)]
pub(super) struct Paragraph {
    /// In a multiline document, this never contains a line end.
    pub text: String,
    /// The line end after the text. It is empty only for the document's last paragraph.
    pub end: &'static str,
    pub shaped: Option<Box<Shaped>>,
    /// An estimate, until the paragraph has been shaped.
    pub height: f32,
    pub node: Option<Box<ParagraphNode>>,
    /// The paragraph's highlights, sorted by layer.
    pub marks: Vec<Mark>,
}

/// Guesses the height of a paragraph that has not been shaped.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub line_height: f32,
    pub lines_per_byte: f32,
}

impl Estimate {
    pub fn height(self, text: &str) -> f32 {
        self.line_height * (text.len() as f32 * self.lines_per_byte).ceil().max(1.0)
    }
}

/// Names a paragraph until the next edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct At {
    block: usize,
    index: usize,
    /// The offset of its first byte in the document.
    pub start: usize,
}

impl Index<At> for Document {
    type Output = Paragraph;

    fn index(&self, at: At) -> &Paragraph {
        &self.blocks[at.block].paragraphs[at.index]
    }
}

impl IndexMut<At> for Document {
    fn index_mut(&mut self, at: At) -> &mut Paragraph {
        &mut self.blocks[at.block].paragraphs[at.index]
    }
}

impl Block {
    pub fn recount(&mut self) {
        self.bytes = self.paragraphs.iter().map(Paragraph::len).sum();
        self.height = self.paragraphs.iter().map(|paragraph| f64::from(paragraph.height)).sum();
        self.node.stale = true;
    }
}

impl Paragraph {
    /// The length in bytes, including the line end.
    pub fn len(&self) -> usize {
        self.text.len() + self.end.len()
    }

    /// Discards the shaping, after a change to the paragraph's text or style.
    pub fn unshape(&mut self) {
        self.shaped = None;
        self.redescribe();
    }

    pub fn redescribe(&mut self) {
        if let Some(node) = &mut self.node {
            node.stale = true;
        }
    }
}

impl Document {
    pub fn new() -> Self {
        let mut block = Block { paragraphs: vec![Paragraph::default()], ..Block::default() };
        block.recount();
        let mut document = Self {
            blocks: vec![block],
            sums: Vec::new(),
            estimate: Estimate::default(),
            multiline: true,
        };
        document.sum_from(0);
        document
    }

    /// Recomputes the prefix sums after the length or height of block `first`, or a later one,
    /// changed.
    pub fn sum_from(&mut self, first: usize) {
        self.sums.resize(first + 1, Sum::default());
        let mut sum = self.sums[first];
        self.sums.extend(self.blocks[first..].iter().map(|block| {
            sum.bytes += block.bytes;
            sum.paragraphs += block.paragraphs.len();
            sum.height += block.height;
            sum
        }));
    }

    /// The start of the last block that `is_before` holds for, or else of the first.
    fn last_block(&self, is_before: impl Fn(&Sum) -> bool) -> At {
        let block = self.sums[1..self.blocks.len()].partition_point(is_before);
        At { block, index: 0, start: self.sums[block].bytes }
    }

    pub fn len(&self) -> usize {
        self.sums[self.blocks.len()].bytes
    }

    pub fn height(&self) -> f64 {
        self.sums[self.blocks.len()].height
    }

    /// The paragraph that `offset` is in or at the end of. Past the text, the last one.
    pub fn at_offset(&self, offset: usize) -> At {
        let mut at = self.last_block(|sum| sum.bytes <= offset);
        let paragraphs = &self.blocks[at.block].paragraphs;
        for paragraph in &paragraphs[..paragraphs.len() - 1] {
            if offset < at.start + paragraph.len() {
                break;
            }
            (at.index, at.start) = (at.index + 1, at.start + paragraph.len());
        }
        at
    }

    /// As [`Self::at_offset`], but quick if the paragraph is `from` or soon after it.
    pub fn seek(&self, from: At, offset: usize) -> At {
        let holds = |at: &At| (at.start..at.start + self[*at].len()).contains(&offset);
        self.onwards(from).take(BLOCK).find(holds).unwrap_or_else(|| self.at_offset(offset))
    }

    /// The nearest start of a character at or before `offset`.
    pub fn floor_char(&self, offset: usize) -> usize {
        let at = self.at_offset(offset);
        at.start + self[at].text.floor_char_boundary(offset - at.start)
    }

    pub fn count(&self) -> usize {
        self.sums[self.blocks.len()].paragraphs
    }

    /// How many paragraphs come before this one.
    pub fn number(&self, at: At) -> usize {
        self.sums[at.block].paragraphs + at.index
    }

    pub fn at_number(&self, number: usize) -> Option<At> {
        let first = self.last_block(|sum| sum.paragraphs <= number);
        self.onwards(first).nth(number - self.sums[first.block].paragraphs)
    }

    /// The paragraph nearest to `y`, and its top.
    pub fn at_height(&self, y: f64) -> (At, f64) {
        let mut at = self.last_block(|sum| sum.height <= y);
        let mut top = self.sums[at.block].height;
        let paragraphs = &self.blocks[at.block].paragraphs;
        for paragraph in &paragraphs[..paragraphs.len() - 1] {
            if y < top + f64::from(paragraph.height) {
                break;
            }
            (at.index, at.start) = (at.index + 1, at.start + paragraph.len());
            top += f64::from(paragraph.height);
        }
        (at, top)
    }

    pub fn top(&self, at: At) -> f64 {
        let paragraphs = self.blocks[at.block].paragraphs[..at.index].iter();
        paragraphs.fold(self.sums[at.block].height, |top, own| top + f64::from(own.height))
    }

    pub fn next(&self, at: At) -> Option<At> {
        let start = at.start + self[at].len();
        if at.index + 1 < self.blocks[at.block].paragraphs.len() {
            return Some(At { index: at.index + 1, start, ..at });
        }
        (at.block + 1 < self.blocks.len()).then_some(At { block: at.block + 1, index: 0, start })
    }

    pub fn previous(&self, at: At) -> Option<At> {
        let block = if at.index == 0 { at.block.checked_sub(1)? } else { at.block };
        let paragraphs = &self.blocks[block].paragraphs;
        let index = at.index.checked_sub(1).unwrap_or(paragraphs.len() - 1);
        Some(At { block, index, start: at.start - paragraphs[index].len() })
    }

    /// The paragraphs from `first` on.
    pub fn onwards(&self, first: At) -> impl Iterator<Item = At> {
        std::iter::successors(Some(first), |&at| self.next(at))
    }

    /// The pieces that make up `range`, line ends among them.
    pub fn pieces(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        let Range { start, end } = range;
        self.onwards(self.at_offset(start)).take_while(move |at| at.start < end).flat_map(
            move |at| {
                let Paragraph { text, end: line_end, .. } = &self[at];
                [(&text[..], at.start), (*line_end, at.start + text.len())].map(|(piece, from)| {
                    let within = |offset: usize| offset.saturating_sub(from).min(piece.len());
                    &piece[within(start)..within(end)]
                })
            },
        )
    }

    pub fn slice(&self, range: Range<usize>) -> String {
        let mut text = String::with_capacity(range.len());
        text.extend(self.pieces(range));
        text
    }

    pub fn set_shaped(&mut self, at: At, shaped: Shaped) {
        let paragraph = &mut self[at];
        let grown = f64::from(shaped.height()) - f64::from(paragraph.height);
        paragraph.height = shaped.height();
        paragraph.shaped = Some(Box::new(shaped));
        paragraph.redescribe();
        let block = &mut self.blocks[at.block];
        block.height += grown;
        block.node.stale = true;
        if grown != 0.0 {
            self.sum_from(at.block);
        }
    }

    /// `range` is on character boundaries.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let (first, last) = (self.at_offset(range.start), self.at_offset(range.end));
        let (from, to) = (range.start - first.start, range.end - last.start);
        self[first].unshape();
        let splits = self.multiline && find_line_end(text).is_some();
        if first == last && to <= self[first].text.len() && !splits {
            self[first].text.replace_range(from..to, text);
            self[first].marks.retain_mut(|mark| mark.follow(&(from..to), text.len()));
            let block = &mut self.blocks[first.block];
            block.bytes = block.bytes + text.len() - range.len();
            block.node.stale = true;
            return self.sum_from(first.block);
        }

        // An LF put after a CR makes one line end with it.
        let first =
            self.previous(first).filter(|&at| from == 0 && self[at].end == "\r").unwrap_or(first);
        let mut marks =
            self.joined_marks(self.onwards(first).take_while(|at| at.start <= last.start));
        marks.retain_mut(|mark| mark.follow(&range, text.len()));
        self[first].unshape();
        let is_at_end = self[last].end.is_empty();
        let (head, tail) = (first.start..range.start, range.end..last.start + self[last].len());
        let joined: String = self.pieces(head).chain([text]).chain(self.pieces(tail)).collect();
        let mut after = self.blocks[last.block].paragraphs.split_off(last.index + 1);
        if last.block != first.block {
            after.iter_mut().for_each(|moved| moved.node = None);
            self.blocks.drain(first.block + 1..=last.block);
        }
        let estimate = self.estimate;
        let paragraphs = &mut self.blocks[first.block].paragraphs;
        let node = paragraphs[first.index].node.take();
        paragraphs.truncate(first.index);
        // What follows the last line end is the next paragraph, unless the document ends here.
        let new = lines(&joined).filter(|(_, end)| is_at_end || !end.is_empty());
        paragraphs.extend(new.map(|(line, end)| Paragraph {
            text: line.into(),
            end,
            ..Default::default()
        }));
        paragraphs[first.index].node = node;
        for paragraph in &mut paragraphs[first.index..] {
            paragraph.height = estimate.height(&paragraph.text);
        }
        paragraphs.append(&mut after);
        self.split(first.block);
        marks.into_iter().fold(At::default(), |at, mark| self.add_mark(at, mark));
    }

    fn split(&mut self, index: usize) {
        let block = &mut self.blocks[index];
        let mut new: Vec<Block> = Vec::new();
        if block.paragraphs.len() >= 2 * BLOCK {
            let mut rest =
                block.paragraphs.drain(BLOCK..).map(|moved| Paragraph { node: None, ..moved });
            let chunks = std::iter::repeat_with(|| rest.by_ref().take(BLOCK).collect::<Vec<_>>());
            let chunks = chunks.take_while(|chunk| !chunk.is_empty());
            new.extend(chunks.map(|paragraphs| Block { paragraphs, ..Block::default() }));
            drop(rest);
            block.paragraphs.shrink_to(2 * BLOCK);
        }
        block.recount();
        new.iter_mut().for_each(Block::recount);
        self.blocks.splice(index + 1..index + 1, new);
        self.sum_from(index);
    }
}
