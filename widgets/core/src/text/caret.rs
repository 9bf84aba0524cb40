//! Maps between text offsets and positions on the laid-out lines.

use std::ops::Range;

use kurbo::{Point, Rect};

use super::boundary::{floor_grapheme, word_at};
use super::lines::{Line, LineEnd, Placed};
use super::shaped::{Kind, Shaped};

/// The granularity of a selection by pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unit {
    /// Nothing: only the nearest place between two graphemes.
    Caret,
    /// A word, a punctuation mark or a run of spaces.
    Word,
    /// All between two line ends.
    Paragraph,
}

impl Unit {
    /// The unit that a single, double or triple click selects.
    pub fn of_clicks(count: u32) -> Self {
        match count {
            0 | 1 => Self::Caret,
            2 => Self::Word,
            _ => Self::Paragraph,
        }
    }
}

/// A position between two clusters. At a wrap or a change of direction, one offset has two visual
/// positions, so a caret also has an affinity: the cluster that it touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Caret {
    pub offset: usize,
    /// Whether the caret touches the cluster that ends at `offset`, not the one that starts there.
    pub trailing: bool,
}

impl Caret {
    pub fn before(offset: usize) -> Self {
        Self { offset, trailing: false }
    }

    pub fn after(offset: usize) -> Self {
        Self { offset, trailing: true }
    }
}

/// These methods need `lines`, so `set_width` must have been called.
impl Shaped {
    pub fn line_index(&self, caret: Caret) -> usize {
        let start = |line: &Line| self.offset(line.clusters.start);
        let index = self.lines.partition_point(|line| start(line) <= caret.offset).max(1) - 1;
        let at_wrap = index > 0
            && start(&self.lines[index]) == caret.offset
            && self.lines[index - 1].end == LineEnd::Wrapped;
        index - usize::from(at_wrap && caret.trailing)
    }

    pub fn line_at(&self, y: f32) -> &Line {
        &self.lines[self.lines.partition_point(|line| line.top <= y).max(1) - 1]
    }

    pub fn line_start(&self, line: &Line) -> Caret {
        Caret::before(self.offset(line.clusters.start))
    }

    pub fn line_end(&self, line: &Line) -> Caret {
        let last = line.clusters.clone().next_back();
        let ended = last.filter(|&last| self.clusters[last as usize].kind == Kind::LineEnd);
        Caret::after(self.offset(ended.unwrap_or(line.clusters.end)))
    }

    /// A rectangle of no width and the height of the line.
    pub fn caret_rect(&self, caret: Caret) -> Rect {
        let line = &self.lines[self.line_index(caret)];
        let placed = self.placed(line);
        let x = match (placed.get(self.gap(line, &placed, caret)), placed.last()) {
            (Some(next), _) => next.left,
            (None, Some(last)) => last.right,
            (None, None) => self.alignment(line).0,
        };
        // Hanging spaces run past the box, but the caret stays in it.
        let x = if self.style.wraps { x.min(self.width).max(0.0) } else { x };
        Rect::new(x.into(), line.top.into(), x.into(), line.bottom().into())
    }

    /// How many of a line's clusters are to the left of `caret`.
    fn gap(&self, line: &Line, placed: &[Placed], caret: Caret) -> usize {
        let find = |trailing: bool| {
            let index = placed.iter().position(|placed| {
                let bytes = self.bytes(placed.cluster);
                if trailing { bytes.end == caret.offset } else { bytes.contains(&caret.offset) }
            })?;
            Some(index + usize::from(trailing != placed[index].rtl))
        };
        let line_end = if line.rtl { 0 } else { placed.len() };
        find(caret.trailing).or_else(|| find(!caret.trailing)).unwrap_or(line_end)
    }

    fn edge(&self, placed: &Placed, right: bool) -> Caret {
        let bytes = self.bytes(placed.cluster);
        if right != placed.rtl { Caret::after(bytes.end) } else { Caret::before(bytes.start) }
    }

    /// The place on `line` that is nearest to `x`.
    pub fn caret_at(&self, line: &Line, x: f32) -> Caret {
        let placed = self.placed(line);
        match placed.iter().find(|placed| x < placed.right).or(placed.last()) {
            Some(hit) => self.edge(hit, x > (hit.left + hit.right) / 2.0),
            None => self.line_start(line),
        }
    }

    /// The cluster that covers a point, if any does.
    pub fn cluster_at(&self, x: f32, y: f32) -> Option<Placed> {
        let line = Some(self.line_at(y)).filter(|line| (line.top..line.bottom()).contains(&y))?;
        self.placed(line).into_iter().find(|placed| (placed.left..placed.right).contains(&x))
    }

    /// The `unit` of `text` that is nearest to a point, and the nearest place.
    pub fn unit_at(&self, text: &str, point: Point, unit: Unit) -> (Range<usize>, Caret) {
        let (x, line) = (point.x as f32, self.line_at(point.y as f32));
        let mut caret = self.caret_at(line, x);
        caret.offset = floor_grapheme(text, caret.offset);
        let start = text[..caret.offset].rfind('\n').map_or(0, |end| end + 1);
        let paragraph = text[start..].lines().next().unwrap_or_default();
        let range = match unit {
            Unit::Caret => caret.offset..caret.offset,
            Unit::Paragraph => start..start + paragraph.len(),
            Unit::Word => {
                let touched = (caret.offset - start).saturating_sub(caret.trailing.into());
                let word = word_at(paragraph, touched);
                start + word.start..start + word.end
            }
        };
        (range, caret)
    }

    /// The rectangle that a selection draws for the line end after the text.
    pub fn line_end_rect(&self) -> Rect {
        let line = &self.lines[self.lines.len() - 1];
        let (left, width) = (self.alignment(line).0, (line.bottom() - line.top) / 4.0);
        let left = if line.rtl { left - width } else { left + line.width };
        Rect::new(left.into(), line.top.into(), (left + width).into(), line.bottom().into())
    }

    /// The next place to the right or left, on to the neighbouring line. `None` past the text.
    pub fn step(&self, from: Caret, right: bool) -> Option<Caret> {
        let cross = |placed: &[Placed], gap: usize| {
            let crossed = placed.get(if right { gap } else { gap.checked_sub(1)? })?;
            Some(self.edge(crossed, right))
        };
        let index = self.line_index(from);
        let (line, placed) = (&self.lines[index], self.placed(&self.lines[index]));
        let forwards = right != line.rtl;
        if let Some(to) = cross(&placed, self.gap(line, &placed, from)) {
            let at_wrap = forwards && line.end == LineEnd::Wrapped && to == self.line_end(line);
            let past_space = at_wrap && line.body_end < line.clusters.end;
            return Some(if past_space { Caret::before(to.offset) } else { to });
        }
        let next = self.lines.get(if forwards { index + 1 } else { index.checked_sub(1)? })?;
        let placed = self.placed(next);
        // A wrap is not a character, so a step across one also crosses a cluster.
        cross(&placed, if right { 0 } else { placed.len() }).or(Some(self.line_start(next)))
    }

    /// The rectangles that `bytes` cover on `line`, from left to right.
    pub fn cover(&self, line: &Line, bytes: &Range<usize>, visit: impl FnMut(Rect)) {
        self.cover_where(line, bytes, |_| true, visit);
    }

    /// As [`cover`](Self::cover), with only the clusters that pass a test.
    pub fn cover_where(
        &self,
        line: &Line,
        bytes: &Range<usize>,
        counts: impl Fn(u32) -> bool,
        mut visit: impl FnMut(Rect),
    ) {
        if bytes.is_empty()
            || bytes.end <= self.offset(line.clusters.start)
            || bytes.start >= self.offset(line.clusters.end)
        {
            return;
        }
        let rect = |(left, right): (f32, f32)| {
            Rect::new(left.into(), line.top.into(), right.into(), line.bottom().into())
        };
        let mut open: Option<(f32, f32)> = None;
        self.place(line, |placed| {
            if bytes.contains(&self.offset(placed.cluster)) && counts(placed.cluster) {
                open.get_or_insert((placed.left, placed.right)).1 = placed.right;
            } else if let Some(stretch) = open.take() {
                visit(rect(stretch));
            }
        });
        open.map(rect).into_iter().for_each(visit);
    }
}
