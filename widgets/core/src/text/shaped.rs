//! Shaped text in a compact form, which can be broken into lines at any width without its fonts.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::TextStyle;
use super::lines::{Extent, Line};
use super::typeface::Face;
use crate::display::Glyph;
use crate::style::{Direction, TextAlign, TextOverflow, TextWrap};
use crate::style::{OverflowWrap, WordBreak};

/// Lengths are logical pixels, and offsets are bytes of the text.
#[derive(Debug, PartialEq)]
pub(super) struct Shaped {
    /// In the order of the text, like the runs.
    pub clusters: Vec<Cluster>,
    /// Each is placed from the left of its cluster, on the baseline.
    pub glyphs: Vec<Glyph>,
    pub runs: SmallVec<[Run; 1]>,
    pub len: u32,
    pub strut: Strut,
    pub rtl: bool,
    pub align: TextAlign,
    pub wraps: bool,
    pub long_words: OverflowWrap,
    /// The `line-clamp` limit, or zero for none.
    pub most_lines: u32,
    /// The shaped ellipsis, if the style truncates lines.
    pub ellipsis: Option<Rc<Shaped>>,
    /// The size with no line broken.
    pub natural: Extent,
    /// The width of the box that `lines` were made for.
    pub width: f32,
    /// Empty until there is a width, and never afterwards.
    pub lines: SmallVec<[Line; 1]>,
}

/// The smallest piece that a caret can pass: as a rule, a grapheme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cluster {
    pub start: u32,
    pub first_glyph: u32,
    pub advance: f32,
    pub kind: Kind,
    pub before: Break,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Ink,
    /// It may hang past the end of a line.
    Space,
    LineEnd,
}

/// Whether a line may start at a cluster.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Break {
    Allowed,
    /// Only if the word is wider than the box.
    InWord,
    /// Inside a ligature.
    Never,
}

/// Neighbouring clusters of one face, direction and span.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Run {
    pub clusters: Range<u32>,
    pub face: Rc<Face>,
    pub strut: Strut,
    pub span: u32,
    /// Orders runs from left to right. Bidi reordering only ever reverses stretches of a line, so
    /// the order found with no line broken holds for any part of the text.
    pub rank: u32,
    pub rtl: bool,
}

/// The room that a line needs above and below its baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Strut {
    pub above: f32,
    pub below: f32,
}

impl Shaped {
    /// Text of `len` bytes whose clusters are yet to be added.
    pub fn new(len: usize, style: &TextStyle, strut: Strut) -> Self {
        Self {
            clusters: Vec::new(),
            glyphs: Vec::new(),
            runs: SmallVec::new(),
            len: len as u32,
            strut,
            rtl: style.direction == Direction::Rtl,
            align: style.align,
            wraps: style.wrap == TextWrap::Wrap,
            long_words: match style.word_break {
                WordBreak::BreakWord => OverflowWrap::Anywhere,
                _ => style.overflow_wrap,
            },
            most_lines: style.line_clamp,
            ellipsis: None,
            natural: Extent::default(),
            width: 0.0,
            lines: SmallVec::new(),
        }
    }

    pub fn is_cut_short(style: &TextStyle) -> bool {
        style.wrap == TextWrap::NoWrap && style.overflow == TextOverflow::Ellipsis
            || style.line_clamp > 0
    }

    /// Where a cluster starts, or the length for the one after the last.
    pub fn offset(&self, cluster: u32) -> usize {
        self.clusters.get(cluster as usize).map_or(self.len, |cluster| cluster.start) as usize
    }

    pub fn bytes(&self, cluster: u32) -> Range<usize> {
        self.offset(cluster)..self.offset(cluster + 1)
    }

    pub fn glyphs_of(&self, cluster: u32) -> &[Glyph] {
        let first = |cluster: u32| {
            let cluster = self.clusters.get(cluster as usize);
            cluster.map_or(self.glyphs.len(), |cluster| cluster.first_glyph as usize)
        };
        &self.glyphs[first(cluster)..first(cluster + 1)]
    }

    /// The runs that hold any of `clusters`.
    pub fn runs_in(&self, clusters: Range<u32>) -> impl Iterator<Item = &Run> {
        let first = self.runs.partition_point(|run| run.clusters.end <= clusters.start);
        let end = if clusters.is_empty() { 0 } else { clusters.end };
        self.runs[first..].iter().take_while(move |run| run.clusters.start < end)
    }
}
