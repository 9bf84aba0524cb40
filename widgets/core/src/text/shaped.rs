//! Shaped text in a compact form, which can be broken into lines at any width without its fonts.

use std::num::NonZeroU16;
use std::ops::Range;
use std::rc::Rc;

use icu_properties::props::Script;
use smallvec::SmallVec;

use super::inlines::Inlines;
use super::lines::{Extent, Line};
use super::resolved::ResolvedStyle;
use super::typeface::Face;
use crate::display::Glyph;

/// Lengths are logical pixels, and offsets are bytes of the text. For a text of one run and one
/// line, the clusters are as a rule the only allocation.
pub(super) struct Shaped {
    pub style: Rc<ResolvedStyle>,
    /// In the order of the text, like the runs.
    pub clusters: Box<[Cluster]>,
    pub runs: SmallVec<[Run; 1]>,
    pub extras: Option<Box<Extras>>,
    pub len: u32,
    /// The size with no line broken.
    pub natural: Extent,
    /// NaN until [`Shaped::min_width`] has found it.
    pub min_width: f32,
    /// The width of the box that `lines` were made for.
    pub width: f32,
    /// Once the text is shaped, there is always a line.
    pub lines: SmallVec<[Line; 1]>,
}

/// The parts that most texts do not need.
#[derive(Default)]
pub(super) struct Extras {
    /// The glyphs of the clusters that have no plain one, sorted by cluster.
    pub placed: Box<[PlacedGlyph]>,
    /// The strut of each span.
    pub struts: Vec<Strut>,
    /// The direction of each paragraph, if any differs from the style's.
    pub rtl_paragraphs: Vec<bool>,
    pub inlines: Option<Box<Inlines>>,
}

/// The smallest piece that a caret can pass: as a rule, a grapheme.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cluster {
    pub start: u32,
    pub advance: f32,
    pub glyph: Option<PlainGlyph>,
    pub kind: Kind,
    pub before: Break,
}

/// The only glyph of a cluster, which stands at the cluster's left on the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct PlainGlyph(NonZeroU16);

impl PlainGlyph {
    /// `None` for an id that is too great.
    pub fn new(id: u32) -> Option<Self> {
        NonZeroU16::new(u16::try_from(id).ok()?.wrapping_add(1)).map(Self)
    }

    pub fn id(self) -> u32 {
        u32::from(self.0.get()) - 1
    }
}

/// A glyph that is placed from the left of its cluster, on the baseline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PlacedGlyph {
    pub cluster: u32,
    pub glyph: Glyph,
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
    /// In a span that does not wrap. An ellipsis may still cut the text here.
    Unwrapped,
    /// Inside a ligature, or between a box's end and its text.
    Never,
}

/// Neighbouring clusters of one face, span, script and bidi level.
pub(super) struct Run {
    pub clusters: Range<u32>,
    pub face: Rc<Face>,
    pub span: u32,
    pub script: Script,
    pub level: u8,
}

impl Run {
    pub fn is_rtl(&self) -> bool {
        self.level % 2 == 1
    }

    /// Those of the run's clusters that are `within` a range which it overlaps.
    #[inline]
    pub fn part(&self, within: &Range<u32>) -> Range<u32> {
        self.clusters.start.max(within.start)..self.clusters.end.min(within.end)
    }

    /// Whether two runs differ in nothing that shaping depends on.
    pub fn is_shaped_with(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.face.font, &other.face.font)
            && (self.face.size, self.script, self.level)
                == (other.face.size, other.script, other.level)
    }
}

/// The room that a line needs above and below its baseline.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Strut {
    pub above: f32,
    pub below: f32,
}

impl Strut {
    pub fn height(self) -> f32 {
        self.above + self.below
    }

    pub fn union(self, other: Self) -> Self {
        Self { above: self.above.max(other.above), below: self.below.max(other.below) }
    }

    pub fn lowered(self, by: f32) -> Self {
        Self { above: self.above - by, below: self.below + by }
    }
}

impl Shaped {
    /// Text whose clusters are yet to be added.
    pub fn new(style: Rc<ResolvedStyle>) -> Self {
        Self {
            style,
            clusters: Box::default(),
            runs: SmallVec::new(),
            extras: None,
            len: 0,
            natural: Extent::default(),
            min_width: f32::NAN,
            width: f32::INFINITY,
            lines: SmallVec::new(),
        }
    }

    /// The direction of the first paragraph.
    pub fn is_rtl(&self) -> bool {
        let own = self.extras.as_ref().and_then(|extras| extras.rtl_paragraphs.first());
        own.copied().unwrap_or(self.style.rtl)
    }

    #[inline]
    pub fn inlines(&self) -> Option<&Inlines> {
        self.extras.as_ref()?.inlines.as_deref()
    }

    #[inline]
    pub fn set_placed(&mut self, placed: Vec<PlacedGlyph>) {
        if !placed.is_empty() || self.extras.is_some() {
            self.extras.get_or_insert_default().placed = placed.into();
        }
    }

    /// Where a cluster starts, or the length for the one after the last.
    pub fn offset(&self, cluster: u32) -> usize {
        self.clusters.get(cluster as usize).map_or(self.len, |cluster| cluster.start) as usize
    }

    pub fn bytes(&self, cluster: u32) -> Range<usize> {
        self.offset(cluster)..self.offset(cluster + 1)
    }

    /// Visits the glyphs that a cluster shows, each placed from the cluster's left.
    #[inline]
    pub fn for_each_glyph(&self, cluster: u32, mut visit: impl FnMut(Glyph)) {
        match self.clusters[cluster as usize] {
            Cluster { kind: Kind::Ink, glyph: Some(plain), .. } => {
                visit(Glyph { id: plain.id(), x: 0.0, y: 0.0 });
            }
            Cluster { kind: Kind::Ink, .. } => {
                self.placed_glyphs(cluster..cluster + 1).iter().for_each(|own| visit(own.glyph));
            }
            _ => {}
        }
    }

    #[inline]
    fn placed_glyphs(&self, clusters: Range<u32>) -> &[PlacedGlyph] {
        let Some(extras) = &self.extras else { return &[] };
        let rest =
            &extras.placed[extras.placed.partition_point(|own| own.cluster < clusters.start)..];
        &rest[..rest.iter().take_while(|own| own.cluster < clusters.end).count()]
    }

    /// The runs that hold any of `clusters`, which are within the text.
    #[inline]
    pub fn runs_in(&self, clusters: Range<u32>) -> &[Run] {
        if clusters.is_empty() {
            return &[];
        } else if self.runs.len() == 1 {
            return &self.runs;
        }
        let rest =
            &self.runs[self.runs.partition_point(|run| run.clusters.end <= clusters.start)..];
        &rest[..rest.iter().take_while(|run| run.clusters.start < clusters.end).count()]
    }
}
