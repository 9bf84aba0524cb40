//! A text kept as paragraphs in blocks, so that no edit or look-up visits every paragraph.
//!
//! A paragraph here is a whole line of the text, or one of the [pieces](super::pieces) of a long line.

use std::cell::Cell;
use std::ops::{Index, IndexMut, Range};

use super::access::{BlockNode, ParagraphNode};
use super::marks::Mark;
use super::pieces::MAX_WHOLE;
use super::wrapped_pieces::LOOKAHEAD;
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
    /// Whether a line end starts a paragraph. If not, a single line holds all the text, line ends
    /// included.
    pub multiline: bool,
    /// The bytes of pieces that an edit made from shaped text, until the view has measured them.
    pub recut: Option<Range<usize>>,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    bytes: usize,
    lines: usize,
    cuts: usize,
    height: f64,
    width: f64,
}

#[derive(Default)]
pub(super) struct Block {
    pub paragraphs: Vec<Paragraph>,
    bytes: usize,
    cuts: usize,
    pub height: f64,
    pub width: f64,
    pub node: BlockNode,
}

#[derive(Default)]
pub(super) struct Paragraph {
    /// In a multiline document, this never contains a line end.
    pub text: String,
    /// The line end after the text. It is empty only at a cut and at the end of the document.
    pub end: &'static str,
    /// Whether the line goes on in the next paragraph.
    pub is_cut: bool,
    /// Whether the line began in an earlier paragraph.
    pub follows_cut: bool,
    /// Whether the cut has been moved to the start of a row, since the text or its rows last changed.
    pub is_fitted: bool,
    /// How many characters the text has, or zero if they have not been counted.
    pub chars: Cell<u32>,
    pub shaped: Option<Box<Shaped>>,
    /// An estimate, until the paragraph has been shaped. Of pieces that share a row, the last has
    /// the row's height and the others have none.
    pub height: f32,
    /// Likewise an estimate at first. Only pieces that share a row have one.
    pub width: f32,
    pub node: Option<Box<ParagraphNode>>,
    /// The paragraph's highlights, sorted by layer.
    pub marks: Vec<Mark>,
}

/// Guesses the size of a paragraph that has not been shaped.
#[derive(Clone, Copy, Default)]
pub(super) struct Estimate {
    pub line_height: f32,
    pub lines_per_byte: f32,
    pub width_per_byte: f32,
    pub wraps: bool,
}

/// Names a paragraph until the next edit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct At {
    pub block: usize,
    pub index: usize,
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
        (self.bytes, self.cuts, self.height, self.width) = (0, 0, 0.0, 0.0);
        for paragraph in &self.paragraphs {
            self.bytes += paragraph.len();
            self.cuts += usize::from(paragraph.is_cut);
            self.height += f64::from(paragraph.height);
            self.width += f64::from(paragraph.width);
        }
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
        (self.is_fitted, self.chars) = (false, Cell::new(0));
        self.forget_shaping();
    }

    /// Frees the shaping of a paragraph that has not changed.
    pub fn forget_shaping(&mut self) {
        self.shaped = None;
        self.redescribe();
    }

    /// Sets the size from the shaping, or else from the estimate.
    #[inline]
    pub fn measure(&mut self, estimate: Estimate) {
        let (len, shaped) = (self.text.len() as f32, self.shaped.as_deref());
        (self.width, self.height) = match shaped {
            _ if self.is_piece() && !estimate.wraps => (
                shaped.map_or(len * estimate.width_per_byte, |own| own.natural.width),
                if self.is_cut { 0.0 } else { estimate.line_height },
            ),
            Some(shaped) => (0.0, shaped.height()),
            None => (0.0, estimate.line_height * (len * estimate.lines_per_byte).ceil().max(1.0)),
        };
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
            recut: None,
        };
        document.sum_from(0);
        document
    }

    /// Recomputes the prefix sums after the length or size of block `first`, or a later one,
    /// changed.
    pub fn sum_from(&mut self, first: usize) {
        self.sums.resize(first + 1, Sum::default());
        let mut sum = self.sums[first];
        self.sums.extend(self.blocks[first..].iter().map(|block| {
            sum.bytes += block.bytes;
            sum.lines += block.paragraphs.len() - block.cuts;
            sum.cuts += block.cuts;
            sum.height += block.height;
            sum.width += block.width;
            sum
        }));
    }

    /// The start of the last block that `is_before` holds for, or else of the first.
    fn last_block(&self, is_before: impl Fn(&Sum) -> bool) -> At {
        self.block_start(self.sums[1..self.blocks.len()].partition_point(is_before))
    }

    pub fn block_start(&self, block: usize) -> At {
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

    pub fn line_count(&self) -> usize {
        self.sums[self.blocks.len()].lines
    }

    pub fn has_cuts(&self) -> bool {
        self.sums[self.blocks.len()].cuts > 0
    }

    /// How many lines come before the one that this paragraph is in.
    pub fn number(&self, at: At) -> usize {
        let block = &self.blocks[at.block];
        let before = &block.paragraphs[..if block.cuts > 0 { at.index } else { 0 }];
        self.sums[at.block].lines + at.index - before.iter().filter(|own| own.is_cut).count()
    }

    /// The last paragraph of a line.
    pub fn line_end(&self, number: usize) -> Option<At> {
        let first = self.last_block(|sum| sum.lines <= number);
        let mut ends = self.onwards(first).filter(|&at| !self[at].is_cut);
        ends.nth(number - self.sums[first.block].lines)
    }

    /// The first paragraph of a line.
    pub fn line_start(&self, number: usize) -> Option<At> {
        match number.checked_sub(1) {
            Some(previous) => self.next(self.line_end(previous)?),
            None => Some(At::default()),
        }
    }

    /// The paragraph nearest to `y`, and its top.
    pub fn at_height(&self, y: f64) -> (At, f64) {
        self.at_sum(y, |sum| sum.height, |paragraph| paragraph.height)
    }

    /// The paragraph in which the sum of all the widths so far passes `width`.
    pub fn at_width(&self, width: f64) -> At {
        self.at_sum(width, |sum| sum.width, |paragraph| paragraph.width).0
    }

    /// The paragraph in which a running sum of lengths passes `wanted`, and the sum before it.
    fn at_sum(
        &self,
        wanted: f64,
        of_blocks: impl Fn(&Sum) -> f64,
        length: impl Fn(&Paragraph) -> f32,
    ) -> (At, f64) {
        let mut at = self.last_block(|sum| of_blocks(sum) <= wanted);
        let mut before = of_blocks(&self.sums[at.block]);
        let paragraphs = &self.blocks[at.block].paragraphs;
        for paragraph in &paragraphs[..paragraphs.len() - 1] {
            if wanted < before + f64::from(length(paragraph)) {
                break;
            }
            (at.index, at.start) = (at.index + 1, at.start + paragraph.len());
            before += f64::from(length(paragraph));
        }
        (at, before)
    }

    /// The sum of the widths of all earlier paragraphs, in whatever lines.
    pub fn width_before(&self, at: At) -> f64 {
        let paragraphs = self.blocks[at.block].paragraphs[..at.index].iter();
        paragraphs.fold(self.sums[at.block].width, |sum, own| sum + f64::from(own.width))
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

    /// The strings that make up `range`, line ends among them.
    pub fn chunks(&self, range: Range<usize>) -> impl Iterator<Item = &str> {
        let Range { start, end } = range;
        self.onwards(self.at_offset(start)).take_while(move |at| at.start < end).flat_map(
            move |at| {
                let Paragraph { text, end: line_end, .. } = &self[at];
                [(&text[..], at.start), (*line_end, at.start + text.len())].map(|(chunk, from)| {
                    let within = |offset: usize| offset.saturating_sub(from).min(chunk.len());
                    &chunk[within(start)..within(end)]
                })
            },
        )
    }

    pub fn slice(&self, range: Range<usize>) -> String {
        let mut text = String::with_capacity(range.len());
        text.extend(self.chunks(range));
        text
    }

    pub fn set_shaped(&mut self, at: At, shaped: Shaped) {
        let block = &mut self.blocks[at.block];
        let paragraph = &mut block.paragraphs[at.index];
        let (width, height) = (paragraph.width, paragraph.height);
        paragraph.shaped = Some(Box::new(shaped));
        paragraph.measure(self.estimate);
        paragraph.redescribe();
        block.node.stale = true;
        if (width, height) != (paragraph.width, paragraph.height) {
            block.width += f64::from(paragraph.width) - f64::from(width);
            block.height += f64::from(paragraph.height) - f64::from(height);
            self.sum_from(at.block);
        }
    }

    /// `range` is on character boundaries.
    pub fn replace(&mut self, range: Range<usize>, text: &str) {
        let (first, last) = (self.at_offset(range.start), self.at_offset(range.end));
        let (from, to) = (range.start - first.start, range.end - last.start);
        let (was_shaped, len) = (self[first].shaped.is_some(), self[first].text.len());
        self[first].unshape();
        let splits = self.multiline && find_line_end(text).is_some();
        let is_within = first == last && to <= len && !splits;
        if is_within && self[first].can_take_edit(from, len + text.len() - range.len()) {
            if let Some(previous) = self.across_cut(first, false).filter(|_| from < LOOKAHEAD) {
                self[previous].is_fitted = false;
            }
            self[first].text.replace_range(from..to, text);
            self[first].marks.retain_mut(|mark| mark.follow(&(from..to), text.len()));
            let block = &mut self.blocks[first.block];
            block.bytes = block.bytes + text.len() - range.len();
            block.node.stale = true;
            return self.sum_from(first.block);
        }

        // An LF put after a CR makes one line end with it, and the cuts beside the edit are made anew.
        let joins = |at: &At| self[*at].is_cut || from == 0 && self[*at].end == "\r";
        let first = self.previous(first).filter(joins).unwrap_or(first);
        let last = self.across_cut(last, true).unwrap_or(last);
        let (mut follows_cut, is_cut) = (self[first].follows_cut, self[last].is_cut);
        let had_pieces = self[first].is_piece() || self[last].is_piece();
        let mut marks =
            self.joined_marks(self.onwards(first).take_while(|at| at.start <= last.start));
        marks.retain_mut(|mark| mark.follow(&range, text.len()));
        self[first].unshape();
        let lacks_end = self[last].end.is_empty();
        let (head, tail) = (first.start..range.start, range.end..last.start + self[last].len());
        let joined: String = self.chunks(head).chain([text]).chain(self.chunks(tail)).collect();
        let mut after = self.blocks[last.block].paragraphs.split_off(last.index + 1);
        if last.block != first.block {
            after.iter_mut().for_each(|moved| moved.node = None);
            self.blocks.drain(first.block + 1..=last.block);
        }
        let estimate = self.estimate;
        let paragraphs = &mut self.blocks[first.block].paragraphs;
        let node = paragraphs[first.index].node.take();
        paragraphs.truncate(first.index);
        let mut push = |(line, end): (&str, &'static str)| {
            let (follows_cut, is_cut) =
                (std::mem::take(&mut follows_cut), is_cut && end.is_empty());
            Paragraph { end, is_cut, follows_cut, ..Default::default() }
                .push_with(line, paragraphs);
        };
        if self.multiline {
            // What follows the last line end is the next paragraph, if `last` had a line end.
            lines(&joined).filter(|(_, end)| lacks_end || !end.is_empty()).for_each(push);
        } else {
            push((&joined, ""));
        }
        paragraphs[first.index].node = node;
        for paragraph in &mut paragraphs[first.index..] {
            paragraph.measure(estimate);
        }
        let has_pieces = had_pieces || paragraphs[first.index].is_cut;
        if was_shaped && has_pieces && joined.len() <= 4 * MAX_WHOLE {
            self.recut = Some(first.start..first.start + joined.len());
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
