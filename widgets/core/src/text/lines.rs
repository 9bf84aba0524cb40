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

/// What becomes of the spaces among some clusters of a line.
#[derive(Clone, Copy)]
pub(super) enum Spaces {
    /// They are past the end of the line's body.
    Hang,
    /// Each is made this much wider.
    Stretch(f32),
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
    pub fn min_width(&self) -> f32 {
        if let Some(ellipsis) = self.style.ellipsis.as_ref().filter(|_| !self.style.wraps) {
            return ellipsis.natural.width.min(self.natural.width);
        } else if !self.style.wraps {
            return self.natural.width;
        }
        let (mut widest, mut x) = (0.0_f32, 0.0);
        for cluster in &self.clusters {
            let is_anywhere =
                (self.style.long_words, cluster.before) == (OverflowWrap::Anywhere, Break::InWord);
            x = if cluster.before == Break::Allowed || is_anywhere { 0.0 } else { x }
                + cluster.advance;
            if cluster.kind == Kind::Ink {
                widest = widest.max(x);
            }
        }
        widest
    }

    /// Makes `lines` for a box `width` wide.
    #[inline]
    pub fn set_width(&mut self, width: f32) {
        if width != self.width && !(self.fits(width) && self.fits(self.width)) {
            self.break_lines(width);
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

    fn fits(&self, width: f32) -> bool {
        self.natural.width <= width + SLACK || !(self.style.wraps || self.style.ellipsis.is_some())
    }

    fn for_each_line(&self, width: f32, mut visit: impl FnMut(Line)) {
        // Tops are summed in f64, so that a long text's last lines are evenly spaced too.
        let (mut start, mut top) = (0, 0.0_f64);
        for number in 1.. {
            let mut line = self.line_from(start, width + SLACK);
            let is_clamped = number == self.style.source.line_clamp;
            if let Some(ellipsis) = self.style.ellipsis.as_ref().filter(|_| is_clamped)
                && (line.clusters.end as usize) < self.clusters.len()
            {
                let (body_end, own) =
                    self.cut(start..line.body_end, width + SLACK - ellipsis.natural.width);
                (line.body_end, line.width, line.end) =
                    (body_end, own + ellipsis.natural.width, LineEnd::Ellipsis);
            }
            if let Some(extras) = self.extras.as_ref().filter(|extras| !extras.struts.is_empty()) {
                for run in self.runs_in(line.clusters.clone()) {
                    let strut = extras.struts[run.span as usize];
                    line.strut.above = line.strut.above.max(strut.above);
                    line.strut.below = line.strut.below.max(strut.below);
                }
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
    fn line_from(&self, start: u32, limit: f32) -> Line {
        let line = |end_at: u32, (body_end, width): (u32, f32), end: LineEnd| Line {
            clusters: start..end_at,
            body_end,
            width,
            top: 0.0,
            strut: self.style.strut,
            end,
        };
        // Each is an end cluster and the width up to it. `inked` leaves out trailing spaces.
        let (mut all, mut inked) = ((start, 0.0), (start, 0.0));
        let mut chance = None;
        let mut end = self.clusters.len() as u32;
        for (index, cluster) in (start..).zip(&self.clusters[start as usize..]) {
            if cluster.kind == Kind::LineEnd {
                end = index + 1;
                break;
            }
            if self.style.wraps && index > start {
                if cluster.before == Break::Allowed {
                    chance = Some((index, inked));
                }
                if cluster.kind == Kind::Ink && all.1 + cluster.advance > limit {
                    let in_word = (cluster.before == Break::InWord
                        && self.style.long_words != OverflowWrap::Normal)
                        .then_some((index, inked));
                    if let Some((end, body)) = chance.or(in_word) {
                        return line(end, body, LineEnd::Wrapped);
                    }
                }
            }
            all = (index + 1, all.1 + cluster.advance);
            if cluster.kind == Kind::Ink {
                inked = all;
            }
        }
        match &self.style.ellipsis {
            Some(ellipsis) if inked.1 > limit => {
                let (body_end, width) = self.cut(start..inked.0, limit - ellipsis.natural.width);
                line(end, (body_end, width + ellipsis.natural.width), LineEnd::Ellipsis)
            }
            _ if all.1 > limit && self.style.wraps => line(end, inked, LineEnd::Hard),
            _ => line(end, all, LineEnd::Hard),
        }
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
    pub fn alignment(&self, line: &Line) -> (f32, f32) {
        let free = if self.width.is_finite() { self.width - line.width } else { 0.0 };
        let (start, end) = if self.style.rtl { (free, 0.0) } else { (0.0, free) };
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
        let hanging = match line.end {
            LineEnd::Ellipsis => 0..0,
            _ => line.body_end..line.clusters.end,
        };
        let hanging_runs = self.runs_in(hanging.clone()).iter();
        if self.style.rtl {
            let advance = |cluster: u32| self.clusters[cluster as usize].advance;
            x -= hanging.clone().map(advance).sum::<f32>();
            for run in hanging_runs.clone().rev() {
                x = self.place_run(run, &hanging, x, Spaces::Hang, &mut visit);
            }
        }
        let body = line.clusters.start..line.body_end;
        self.in_visual_order(body.clone(), |run| {
            x = self.place_run(run, &body, x, Spaces::Stretch(stretch), &mut visit);
        });
        for run in hanging_runs.filter(|_| !self.style.rtl) {
            x = self.place_run(run, &hanging, x, Spaces::Hang, &mut visit);
        }
    }

    /// Visits the runs that hold any of `clusters`, from left to right.
    #[inline]
    pub fn in_visual_order<'a>(&'a self, clusters: Range<u32>, mut visit: impl FnMut(&'a Run)) {
        let runs = self.runs_in(clusters);
        let is_mixed = runs.len() > 1 && runs.iter().any(|run| run.level > 0);
        let reordered = is_mixed.then(|| reordered(runs));
        for (index, run) in runs.iter().enumerate() {
            visit(reordered.as_ref().map_or(run, |order| order[index]));
        }
    }

    /// Visits those of a run's clusters that are `within` a range, from `x` rightwards. Gives the
    /// right of the last.
    #[inline]
    pub fn place_run(
        &self,
        run: &Run,
        within: &Range<u32>,
        mut x: f32,
        spaces: Spaces,
        mut visit: impl FnMut(Placed),
    ) -> f32 {
        let (rtl, stretch) = match spaces {
            Spaces::Hang => (self.style.rtl, 0.0),
            Spaces::Stretch(stretch) => (run.is_rtl(), stretch),
        };
        let range = run.clusters.start.max(within.start)..run.clusters.end.min(within.end);
        for nth in 0..range.end - range.start {
            let cluster = if rtl { range.end - 1 - nth } else { range.start + nth };
            let data = &self.clusters[cluster as usize];
            let right = x + data.advance + if data.kind == Kind::Space { stretch } else { 0.0 };
            if data.kind != Kind::LineEnd {
                visit(Placed { cluster, left: x, right, rtl });
            }
            x = right;
        }
        x
    }

    /// The left of a line's body, and what justifying adds to each of its spaces.
    pub fn body_alignment(&self, line: &Line) -> (f32, f32) {
        let (left, stretch) = self.alignment(line);
        let ellipsis = self.ellipsis_of(line).filter(|_| self.style.rtl);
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
        let first = self.lines.partition_point(|line| line.bottom() < top);
        self.lines[first..].iter().take_while(move |line| line.top <= bottom)
    }
}

/// The runs of a line from left to right. Each bidi level reverses the stretches at or above it.
fn reordered(runs: &[Run]) -> Vec<&Run> {
    let mut order = Vec::from_iter(runs);
    for level in (1..=runs.iter().map(|run| run.level).max().unwrap_or(0)).rev() {
        order.split_mut(|run| run.level < level).for_each(<[_]>::reverse);
    }
    order
}
