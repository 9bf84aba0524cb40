//! Breaks shaped text into lines, and places each line's clusters from left to right.

use std::ops::Range;

use super::shaped::{Break, Kind, Run, Shaped, Strut};
use crate::style::OverflowWrap;
use crate::style::TextAlign;

/// How far a line may overrun. A box made to fit the text loses less than this to rounding.
const SLACK: f32 = 1.0 / 32.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extent {
    pub width: f32,
    pub height: f32,
    /// The baseline of the first line.
    pub baseline: f32,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Line {
    pub clusters: Range<u32>,
    /// The clusters from here on hang past the line's end, or give way to an ellipsis.
    pub body_end: u32,
    /// The width of the body and any ellipsis.
    pub width: f32,
    pub top: f32,
    pub strut: Strut,
    pub end: LineEnd,
    /// The direction of the line's paragraph.
    pub rtl: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LineEnd {
    /// The end of the text, or a line end character in it.
    Hard,
    Wrapped,
    Ellipsis,
}

impl Line {
    pub fn baseline(&self) -> f32 {
        self.top + self.strut.above
    }

    pub fn bottom(&self) -> f32 {
        self.baseline() + self.strut.below
    }
}

/// A cluster on its line.
#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub cluster: u32,
    pub left: f32,
    pub right: f32,
    /// The paragraph's direction for hanging spaces, and otherwise the run's.
    pub rtl: bool,
}

impl Extent {
    /// Takes in the next line.
    fn add(&mut self, line: &Line) {
        if line.clusters.start == 0 {
            self.baseline = line.baseline();
        }
        self.width = self.width.max(line.width);
        self.height = line.bottom();
    }
}

impl Shaped {
    /// Makes the first `lines`, for a box of any width, and finds the natural size from them.
    pub fn lay_out_unwrapped(&mut self) {
        self.break_lines(f32::INFINITY);
        self.lines.iter().for_each(|line| self.natural.add(line));
    }

    /// The size in a box `width` wide. No lines need breaking if the text fits.
    #[inline]
    pub fn extent(&self, width: f32) -> Extent {
        if self.fits(width) { self.natural } else { self.extent_of_lines(width) }
    }

    #[inline(never)]
    fn extent_of_lines(&self, width: f32) -> Extent {
        let mut extent = Extent::default();
        if width == self.width {
            self.lines.iter().for_each(|line| extent.add(line));
        } else {
            self.for_each_line(width, |line| extent.add(&line));
        }
        extent
    }

    /// The narrowest box that breaks no word.
    #[inline]
    pub fn min_width(&mut self) -> f32 {
        if self.min_width.is_nan() {
            self.min_width = self.widest_word();
        }
        self.min_width
    }

    #[inline(never)]
    fn widest_word(&self) -> f32 {
        if let Some(ellipsis) = self.style.ellipsis.as_ref().filter(|_| !self.style.wraps) {
            return ellipsis.natural.width.min(self.natural.width);
        } else if !self.style.wraps {
            return self.natural.width;
        }
        let (mut widest, mut x) = (0.0_f32, 0.0);
        let breaks_anywhere = self.style.long_words == OverflowWrap::Anywhere;
        for cluster in &self.clusters {
            let is_anywhere = breaks_anywhere && cluster.before == Break::InWord;
            x = if cluster.before == Break::Allowed || is_anywhere { 0.0 } else { x }
                + cluster.advance;
            if cluster.kind == Kind::Ink && x > widest {
                widest = x;
            }
        }
        widest
    }

    /// Makes `lines` for a box `width` wide.
    #[inline]
    pub fn set_width(&mut self, width: f32) {
        if width != self.width && !(self.fits(width) && self.fits(self.width)) {
            // With negative margins, a line that fits could still overrun the box on its way.
            self.break_lines(if self.fits(width) { f32::INFINITY } else { width });
        }
        self.width = width;
    }

    fn break_lines(&mut self, width: f32) {
        let mut lines = std::mem::take(&mut self.lines);
        lines.clear();
        self.for_each_line(width, |line| lines.push(line));
        self.lines = lines;
    }

    pub fn height(&self) -> f32 {
        self.lines.last().map_or(0.0, Line::bottom)
    }

    #[inline]
    fn fits(&self, width: f32) -> bool {
        self.natural.width <= width + SLACK || !(self.style.wraps || self.style.ellipsis.is_some())
    }

    fn for_each_line(&self, width: f32, mut visit: impl FnMut(Line)) {
        // Tops are summed in f64, so that a long text's last lines are evenly spaced too.
        let (mut start, mut top, mut paragraph) = (0, 0.0_f64, 0);
        for number in 1..u32::MAX {
            let mut line = match self.inlines() {
                None => self.line_from(start, width + SLACK),
                Some(inlines) => inlines.line_from(self, start, width + SLACK),
            };
            let is_clamped = number == self.style.source.line_clamp;
            if let Some(ellipsis) = self.style.ellipsis.as_ref().filter(|_| is_clamped)
                && (line.clusters.end as usize) < self.clusters.len()
            {
                let (body_end, own) =
                    self.cut(start..line.body_end, width + SLACK - ellipsis.natural.width);
                (line.body_end, line.width, line.end) =
                    (body_end, own + ellipsis.natural.width, LineEnd::Ellipsis);
            }
            if let Some(extras) = &self.extras {
                line.rtl = extras.rtl_paragraphs.get(paragraph).copied().unwrap_or(self.style.rtl);
                let runs = self.runs_in(line.clusters.clone());
                line.strut = match &extras.inlines {
                    Some(inlines) => inlines.strut_of(runs, line.strut),
                    None => (runs.iter().filter_map(|run| extras.struts.get(run.span as usize)))
                        .fold(line.strut, |all, own| all.union(*own)),
                };
                paragraph += usize::from(line.end != LineEnd::Wrapped);
            }
            line.top = top as f32;
            top += f64::from(line.strut.above + line.strut.below);
            let ended = |line: &Line| self.clusters[line.clusters.end as usize - 1].kind;
            let last = line.clusters.is_empty()
                || (line.clusters.end as usize == self.clusters.len()
                    && ended(&line) != Kind::LineEnd);
            start = line.clusters.end;
            if is_clamped {
                line.clusters.end = self.clusters.len() as u32;
            }
            visit(line);
            if last || is_clamped {
                return;
            }
        }
    }

    /// The longest line from `start` that is within `limit`. It has a cluster if any is left.
    #[inline(always)]
    pub fn line_from(&self, start: u32, limit: f32) -> Line {
        let line = |end_at: u32, (body_end, width): (u32, f32), end: LineEnd| Line {
            clusters: start..end_at,
            body_end,
            width,
            top: 0.0,
            strut: self.style.strut,
            end,
            rtl: self.style.rtl,
        };
        let (style, rest) = (&*self.style, &self.clusters[start as usize..]);
        let wrap_at = if style.wraps { limit } else { f32::INFINITY };
        let (mut count, mut x) = (0, 0.0);
        // No line may start at the clusters before this one.
        let mut unsearched = 1;
        while let Some(cluster) = rest.get(count).filter(|own| own.kind != Kind::LineEnd) {
            x += cluster.advance;
            if x > wrap_at && cluster.kind == Kind::Ink && count > 0 {
                let chance = (unsearched..count + 1).rfind(|&at| rest[at].before == Break::Allowed);
                let breaks_word =
                    cluster.before == Break::InWord && style.long_words != OverflowWrap::Normal;
                if let Some(end) = chance.or(breaks_word.then_some(count)) {
                    let end = start + end as u32;
                    return line(end, self.inked(start..end), LineEnd::Wrapped);
                }
                unsearched = count + 1;
            }
            count += 1;
        }
        let body_end = start + count as u32;
        let end = body_end + u32::from(count < rest.len());
        if let Some(ellipsis) = &style.ellipsis
            && let (ink_end, width) = self.inked(start..body_end)
            && width > limit
        {
            let (body_end, width) = self.cut(start..ink_end, limit - ellipsis.natural.width);
            return line(end, (body_end, width + ellipsis.natural.width), LineEnd::Ellipsis);
        }
        line(
            end,
            if x > wrap_at { self.inked(start..body_end) } else { (body_end, x) },
            LineEnd::Hard,
        )
    }

    /// The end and width of some clusters without their trailing spaces.
    pub fn inked(&self, clusters: Range<u32>) -> (u32, f32) {
        let all = &self.clusters[clusters.start as usize..clusters.end as usize];
        let count = all.iter().rposition(|own| own.kind == Kind::Ink).map_or(0, |last| last + 1);
        (clusters.start + count as u32, all[..count].iter().fold(0.0, |x, own| x + own.advance))
    }

    /// The end and width of what fits of some clusters, ending neither in a space nor in a ligature.
    fn cut(&self, clusters: Range<u32>, limit: f32) -> (u32, f32) {
        let (mut kept, mut x) = ((clusters.start, 0.0), 0.0);
        for index in clusters {
            let (own, next) =
                (&self.clusters[index as usize], self.clusters.get(index as usize + 1));
            x += own.advance;
            if x > limit {
                break;
            }
            if own.kind == Kind::Ink && next.is_none_or(|next| next.before != Break::Never) {
                kept = (index + 1, x);
            }
        }
        kept
    }

    /// The left of a line's body and ellipsis, and what justifying adds to each of its spaces.
    #[inline]
    pub fn alignment(&self, line: &Line) -> (f32, f32) {
        let free = if self.width.is_finite() { self.width - line.width } else { 0.0 };
        let (start, end) = if line.rtl { (free, 0.0) } else { (0.0, free) };
        match self.style.source.align {
            _ if free <= 0.0 => (start, 0.0),
            TextAlign::Left => (0.0, 0.0),
            TextAlign::Right => (free, 0.0),
            TextAlign::Center => (free / 2.0, 0.0),
            TextAlign::End => (end, 0.0),
            TextAlign::Justify if line.end == LineEnd::Wrapped => {
                let body = &self.clusters[line.clusters.start as usize..line.body_end as usize];
                match body.iter().filter(|cluster| cluster.kind == Kind::Space).count() {
                    0 => (start, 0.0),
                    spaces => (0.0, free / spaces as f32),
                }
            }
            TextAlign::Start | TextAlign::Justify => (start, 0.0),
        }
    }

    /// Visits a line's clusters from left to right, but for its line end and what is cut off.
    pub fn place(&self, line: &Line, mut visit: impl FnMut(Placed)) {
        let (mut x, stretch) = self.body_alignment(line);
        let (body, rtl) = (line.clusters.start..line.body_end, line.rtl);
        let hanging = match line.end {
            LineEnd::Ellipsis => 0..0,
            _ => line.body_end..line.clusters.end,
        };
        if rtl {
            x -= hanging.clone().map(|at| self.clusters[at as usize].advance).sum::<f32>();
            self.place_clusters(hanging.clone(), rtl, &mut x, 0.0).for_each(&mut visit);
        }
        for run in self.in_visual_order(body.clone()) {
            self.place_clusters(run.part(&body), run.is_rtl(), &mut x, stretch)
                .for_each(&mut visit);
        }
        if !rtl {
            self.place_clusters(hanging, rtl, &mut x, 0.0).for_each(visit);
        }
    }

    /// The runs that hold any of `clusters`, from left to right.
    #[inline]
    pub fn in_visual_order(&self, clusters: Range<u32>) -> impl Iterator<Item = &Run> {
        let runs = self.runs_in(clusters);
        let is_mixed = runs.len() > 1 && runs.iter().any(|run| run.level > 0);
        let order = if is_mixed { self.reordered(runs) } else { Vec::new() };
        runs.iter().enumerate().map(move |(index, run)| order.get(index).map_or(run, |run| *run))
    }

    /// Places clusters of one direction from `x` rightwards, and moves `x` along. Each space is
    /// made wider by `stretch`, and a line end is left out.
    #[inline]
    pub fn place_clusters(
        &self,
        clusters: Range<u32>,
        rtl: bool,
        x: &mut f32,
        stretch: f32,
    ) -> impl Iterator<Item = Placed> {
        let all = &self.clusters[clusters.start as usize..clusters.end as usize];
        let count =
            all.len() - usize::from(all.last().is_some_and(|own| own.kind == Kind::LineEnd));
        (0..count).map(move |nth| {
            let (index, left) = (if rtl { count - 1 - nth } else { nth }, *x);
            *x += all[index].advance;
            if all[index].kind == Kind::Space {
                *x += stretch;
            }
            Placed { cluster: clusters.start + index as u32, left, right: *x, rtl }
        })
    }

    /// The left of a line's body, and what justifying adds to each of its spaces.
    #[inline(always)]
    pub fn body_alignment(&self, line: &Line) -> (f32, f32) {
        let (left, stretch) = self.alignment(line);
        let ellipsis = self.ellipsis_of(line).filter(|_| line.rtl);
        let left = left + self.inlines().map_or(0.0, |inlines| inlines.room_at_left(self, line));
        (left + ellipsis.map_or(0.0, |ellipsis| ellipsis.natural.width), stretch)
    }

    pub fn placed(&self, line: &Line) -> Vec<Placed> {
        let mut placed = Vec::with_capacity(line.clusters.len());
        self.place(line, |cluster| placed.push(cluster));
        placed
    }

    pub fn ellipsis_of(&self, line: &Line) -> Option<&Shaped> {
        self.style.ellipsis.as_deref().filter(|_| line.end == LineEnd::Ellipsis)
    }

    /// The lines that reach into `top..bottom`.
    pub fn lines_in(&self, top: f32, bottom: f32) -> impl Iterator<Item = &Line> {
        let lines = &self.lines[..];
        lines[lines.partition_point(|line| line.bottom() < top)..]
            .iter()
            .take_while(move |line| line.top <= bottom)
    }

    /// The runs of a line from left to right. Each bidi level reverses the stretches at or above it.
    #[inline(never)]
    fn reordered<'a>(&self, runs: &'a [Run]) -> Vec<&'a Run> {
        let mut order = Vec::from_iter(runs);
        for level in (1..=runs.iter().map(|run| run.level).max().unwrap_or(0)).rev() {
            order.split_mut(|run| run.level < level).for_each(<[_]>::reverse);
        }
        if let Some(inlines) = self.inlines() {
            inlines.move_ends_outwards(&mut order, self.is_rtl());
        }
        order
    }
}
