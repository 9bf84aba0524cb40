//! The boxes in shaped text: the room that they take in a line, and where their baselines are.
//!
//! A view is one cluster. Each end of a span's box is a cluster with no text, as wide as the margin,
//! border and padding there. So lines are broken, reordered and aligned as those of any text are.

mod clusters;

use std::ops::Range;

use super::lines::{Line, LineEnd};
use super::shaped::{Run, Shaped, Strut};
use super::span::Part;
use crate::style::VerticalAlign;

/// The lengths of a box, from its style and, for a view, from its own layout.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoxMetrics {
    pub align: VerticalAlign,
    /// A span's left and right margin.
    pub margins: [f32; 2],
    /// A span's border and padding together: top, right, bottom, left.
    pub edges: [f32; 4],
    /// Whether a span has both of its ends on every line.
    pub is_cloned: bool,
    /// The width of a view's margin box, and how far that reaches from its baseline.
    pub view: Option<(f32, Strut)>,
}

impl BoxMetrics {
    pub const NONE: Self = Self {
        align: VerticalAlign::Baseline,
        margins: [0.0; 2],
        edges: [0.0; 4],
        is_cloned: false,
        view: None,
    };

    /// The room that the left or the right end of a span takes.
    pub fn end(&self, is_right: bool) -> f32 {
        self.margins[usize::from(is_right)] + self.edges[if is_right { 1 } else { 3 }]
    }
}

/// The measures of a box's first font.
#[derive(Clone, Copy, Default)]
pub(super) struct FontMetrics {
    /// The ascent and descent, which a span's background covers.
    pub content: Strut,
    strut: Strut,
    size: f32,
    x_height: f32,
}

#[derive(Clone)]
pub(super) struct LaidBox {
    /// Empty if the box is hidden.
    pub clusters: Range<u32>,
    pub parent: Option<u32>,
    pub metrics: BoxMetrics,
    pub font: FontMetrics,
    /// The nearest of the box and its ancestors that is aligned to the line's top or bottom.
    root: Option<u32>,
    /// How far its baseline is below that of its root, or without one that of the line.
    shift: f32,
    /// The room that it and its ancestors need around that baseline. For a root, it is the room
    /// that all within it needs.
    reach: Strut,
}

/// What a range of the text is, as far as boxes go.
#[derive(Clone, Copy)]
pub(super) struct Piece {
    pub part: Part,
    /// The innermost box that the range is in or is.
    pub inner: Option<u32>,
    strut: Strut,
}

pub(super) struct Inlines {
    pub boxes: Vec<LaidBox>,
    /// One for each styled range.
    pub pieces: Vec<Piece>,
    font: FontMetrics,
}

impl Shaped {
    /// Gives the boxes their lengths, and breaks the lines again if any has changed.
    pub fn set_boxes(&mut self, metrics: &[BoxMetrics]) {
        let is_rtl = self.is_rtl();
        let Some(inlines) = self.extras.as_mut().and_then(|own| own.inlines.as_mut()) else {
            return;
        };
        if inlines.boxes.iter().zip(metrics).all(|(laid, new)| laid.metrics == *new) {
            return;
        }
        inlines.boxes.iter_mut().zip(metrics).for_each(|(laid, new)| laid.metrics = *new);
        inlines.align();
        for run in &self.runs {
            let piece = inlines.pieces[run.span as usize];
            let Some(own) = piece.inner.map(|index| &inlines[index].metrics) else { continue };
            self.clusters[run.clusters.start as usize].advance = match piece.part {
                Part::View(_) => own.view.map_or(0.0, |(width, _)| width),
                Part::Edge { is_start, .. } => own.end(is_start == is_rtl),
                Part::Text | Part::Hidden => continue,
            };
        }
        (self.natural, self.min_width, self.width) = (Default::default(), f32::NAN, f32::INFINITY);
        self.lay_out_unwrapped();
    }
}

impl std::ops::Index<u32> for Inlines {
    type Output = LaidBox;

    fn index(&self, index: u32) -> &LaidBox {
        &self.boxes[index as usize]
    }
}

impl Inlines {
    /// A box and then its ancestors.
    pub fn lineage(&self, inner: Option<u32>) -> impl Iterator<Item = u32> {
        std::iter::successors(inner, |&index| self[index].parent)
    }

    /// Works out each box's place above or below its parent, by CSS's `vertical-align`.
    fn align(&mut self) {
        for index in 0..self.boxes.len() as u32 {
            let (own, parent) = (&self[index], self[index].parent.map(|parent| &self[parent]));
            let strut = own.metrics.view.map_or(own.font.strut, |(_, strut)| strut);
            let font = parent.map_or(self.font, |parent| parent.font);
            let shift = match own.metrics.align {
                VerticalAlign::Baseline | VerticalAlign::Top | VerticalAlign::Bottom => 0.0,
                // Browsers use these two amounts, whatever the font suggests.
                VerticalAlign::Sub => font.size / 5.0,
                VerticalAlign::Super => -font.size / 3.0,
                VerticalAlign::TextTop => strut.above - font.content.above,
                VerticalAlign::TextBottom => font.content.below - strut.below,
                VerticalAlign::Middle => (strut.above - strut.below - font.x_height) / 2.0,
                VerticalAlign::Raised(by) => -by.device(strut.height(), 1.0),
            };
            let aligned = match (own.metrics.align, parent) {
                (VerticalAlign::Top | VerticalAlign::Bottom, _) => (Some(index), 0.0, strut),
                (_, None) => (None, shift, strut.lowered(shift)),
                (_, Some(parent)) => {
                    let shift = parent.shift + shift;
                    (parent.root, shift, strut.lowered(shift).union(parent.reach))
                }
            };
            let own = &mut self.boxes[index as usize];
            (own.root, own.shift, own.reach) = aligned;
        }
        for at in 0..self.pieces.len() {
            if let (Some(root), reach) = self.reach_of(self.pieces[at]) {
                self.boxes[root as usize].reach = self[root].reach.union(reach);
            }
        }
    }

    /// The root of a piece, and the room that the piece needs around that root's baseline.
    fn reach_of(&self, piece: Piece) -> (Option<u32>, Strut) {
        match piece.inner.map(|index| &self[index]) {
            None => (None, piece.strut),
            Some(own) if piece.part != Part::Text => (own.root, own.reach),
            Some(own) => (own.root, own.reach.union(piece.strut.lowered(own.shift))),
        }
    }

    /// The room that a line of these runs needs, given the `least` that any line has.
    #[inline(never)]
    pub fn strut_of(&self, runs: &[Run], least: Strut) -> Strut {
        let (mut strut, mut tallest) = (least, None::<&LaidBox>);
        for run in runs {
            match self.reach_of(self.pieces[run.span as usize]) {
                (None, reach) => strut = strut.union(reach),
                (Some(root), _) => {
                    let own = &self[root];
                    if tallest.is_none_or(|other| own.reach.height() > other.reach.height()) {
                        tallest = Some(own);
                    }
                }
            }
        }
        // Sums that should cancel out must not make the line a hair taller than a plain one.
        let rounded = |own: f32, least: f32| if own - least < 1.0 / 64.0 { least } else { own };
        let strut = Strut {
            above: rounded(strut.above, least.above),
            below: rounded(strut.below, least.below),
        };
        let Some(tallest) = tallest else { return strut };
        let more = (tallest.reach.height() - strut.height()).max(0.0);
        match tallest.metrics.align {
            VerticalAlign::Top => Strut { below: strut.below + more, ..strut },
            _ => Strut { above: strut.above + more, ..strut },
        }
    }

    /// The baseline of a box on a line, or with `None` the line's own.
    #[inline(never)]
    pub fn baseline(&self, line: &Line, index: Option<u32>) -> f32 {
        let Some(own) = index.and_then(|index| self.boxes.get(index as usize)) else {
            return line.baseline();
        };
        own.shift
            + match own.root.map(|root| &self[root]) {
                None => line.baseline(),
                Some(root) if root.metrics.align == VerticalAlign::Top => {
                    line.top + root.reach.above
                }
                Some(root) => line.bottom() - root.reach.below,
            }
    }

    /// The top and bottom of a box's own text on a line, with its leading.
    pub fn band(&self, line: &Line, index: Option<u32>) -> [f32; 2] {
        let font = index
            .and_then(|index| self.boxes.get(index as usize))
            .map_or(self.font, |own| own.font);
        let (baseline, strut) = (self.baseline(line, index), font.strut.union(font.content));
        [baseline - strut.above, baseline + strut.below]
    }

    /// Moves each end of a box to that side of all the box's runs on a line. As in CSS, the side goes
    /// by the direction of the paragraph, and not of the text in the box.
    pub fn move_ends_outwards(&self, order: &mut [&Run], is_rtl: bool) {
        let piece = |run: &Run| self.pieces[run.span as usize];
        let ends = order.iter().filter_map(|run| match piece(run) {
            Piece { part: Part::Edge { is_start, .. }, inner, .. } => {
                Some((inner?, is_start, run.span))
            }
            _ => None,
        });
        let mut ends = Vec::from_iter(ends);
        // A box comes after its parent, whose ends must go outside its own.
        ends.sort_unstable_by_key(|end| std::cmp::Reverse(end.0));
        for (index, is_start, span) in ends {
            let is_inside = |run: &&Run| self[index].clusters.contains(&run.clusters.start);
            let Some(at) = order.iter().position(|run| run.span == span) else { continue };
            match is_start == is_rtl {
                true => order.iter().rposition(is_inside).map(|to| order[at..=to].rotate_left(1)),
                false => order.iter().position(is_inside).map(|to| order[to..=at].rotate_right(1)),
            };
        }
    }

    /// The boxes with `box-decoration-break: clone` that a break before the cluster `at` cuts.
    pub fn cloned_at(&self, shaped: &Shaped, at: u32) -> impl Iterator<Item = u32> {
        let run = shaped.runs.get(shaped.runs.partition_point(|run| run.clusters.end <= at));
        self.lineage(run.and_then(|run| self.pieces[run.span as usize].inner))
            .filter(move |&index| self[index].metrics.is_cloned && self[index].clusters.start < at)
    }

    /// The boxes that end among the spaces which hang past a line's end, each with its room there.
    pub fn hanging_ends<'a>(
        &'a self,
        shaped: &'a Shaped,
        line: &Line,
    ) -> impl Iterator<Item = (u32, f32)> + use<'a> {
        let end = if line.end == LineEnd::Ellipsis { line.body_end } else { line.clusters.end };
        shaped.runs_in(line.body_end..end).iter().filter_map(|run| {
            let Piece { part: Part::Edge { .. }, inner, .. } = self.pieces[run.span as usize]
            else {
                return None;
            };
            Some((inner?, shaped.clusters[run.clusters.start as usize].advance))
        })
    }

    fn room_at_start(&self, shaped: &Shaped, start: u32) -> f32 {
        self.cloned_at(shaped, start).map(|index| self[index].metrics.end(shaped.is_rtl())).sum()
    }

    fn room_at_end(&self, shaped: &Shaped, line: &Line) -> f32 {
        let cloned = self.cloned_at(shaped, line.clusters.end);
        let cloned = cloned.map(|index| self[index].metrics.end(!shaped.is_rtl()));
        cloned.chain(self.hanging_ends(shaped, line).map(|(_, room)| room)).sum()
    }

    /// The room that the ends of boxes take to the left of a line's body.
    #[inline(never)]
    pub fn room_at_left(&self, shaped: &Shaped, line: &Line) -> f32 {
        match line.rtl {
            true => self.room_at_end(shaped, line),
            false => self.room_at_start(shaped, line.clusters.start),
        }
    }

    /// As [`Shaped::line_from`], with room for the ends of boxes that are not in the line's body.
    #[inline(never)]
    pub fn line_from(&self, shaped: &Shaped, start: u32, limit: f32) -> Line {
        /// Takes a limit to just under a line's width, so that the next try ends sooner.
        const NUDGE: f32 = 1.0 / 64.0;
        let lead = self.room_at_start(shaped, start);
        let (mut room, mut last_end) = (limit - lead, u32::MAX);
        loop {
            let mut line = shaped.line_from(start, room);
            if line.end == LineEnd::Hard {
                (line.body_end, line.width) = shaped.inked(start..line.body_end);
            }
            room = line.width - NUDGE;
            line.width += lead + self.room_at_end(shaped, &line);
            if line.width <= limit || !shaped.style.wraps || line.clusters.end >= last_end {
                return line;
            }
            last_end = line.clusters.end;
        }
    }
}
