//! Finds the rectangles of the boxes in broken lines.

use kurbo::Rect;

use super::inlines::Inlines;
use super::lines::Line;
use super::shaped::Shaped;
use super::span::Part;

/// The part of a box that is in one piece on one line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fragment {
    /// A span's border box, or a view's margin box.
    pub rect: Rect,
    /// Whether the box ends at the left and at the right, and so has its border and corners there.
    pub is_closed: [bool; 2],
    /// How far the box would reach past the left and the right, if all of it were on this line.
    pub beyond: [f64; 2],
}

impl Shaped {
    /// The fragments of each box, line by line and from left to right. A box that is hidden or cut
    /// off has none, or is missing at the end.
    pub fn fragments(&self) -> Vec<Vec<Fragment>> {
        let Some(inlines) = self.inlines() else { return Vec::new() };
        let count = inlines.boxes.len();
        let mut finder = Finder {
            shaped: self,
            inlines,
            found: vec![Vec::new(); count],
            last: vec![None; count],
        };
        for (number, line) in self.lines.iter().enumerate() {
            finder.add_line(number, line);
        }
        for (laid, fragments) in inlines.boxes.iter().zip(&mut finder.found) {
            for Fragment { rect, is_closed, .. } in &mut *fragments {
                let [left, right] = [0, 1].map(|side| match is_closed[side] {
                    true => f64::from(laid.metrics.margins[side]),
                    false => 0.0,
                });
                rect.x0 += left;
                rect.x1 = rect.x0.max(rect.x1 - right);
            }
            let mut rest: f64 = fragments.iter().map(|own| own.rect.width()).sum();
            let mut before = 0.0;
            for own in fragments.iter_mut().filter(|_| !laid.metrics.is_cloned) {
                rest -= own.rect.width();
                own.beyond = if self.is_rtl() { [rest, before] } else { [before, rest] };
                before += own.rect.width();
            }
        }
        finder.found
    }
}

/// Where a box was last seen.
#[derive(Clone, Copy)]
struct Sighting {
    line: usize,
    /// The index of the run on that line, from the left.
    run: usize,
    /// The index of the box's first fragment on that line.
    first: usize,
}

struct Finder<'a> {
    shaped: &'a Shaped,
    inlines: &'a Inlines,
    found: Vec<Vec<Fragment>>,
    last: Vec<Option<Sighting>>,
}

impl Finder<'_> {
    fn add_line(&mut self, number: usize, line: &Line) {
        let Self { shaped, inlines, .. } = *self;
        let (body, (mut x, stretch)) =
            (line.clusters.start..line.body_end, shaped.body_alignment(line));
        for (nth, run) in shaped.in_visual_order(body.clone()).enumerate() {
            let (left, piece) = (x, inlines.pieces[run.span as usize]);
            shaped.place_clusters(run.part(&body), run.is_rtl(), &mut x, stretch).for_each(drop);
            for index in inlines.lineage(piece.inner) {
                let found = &mut self.found[index as usize];
                let seen = self.last[index as usize].filter(|seen| seen.line == number);
                let first = seen.map_or(found.len(), |seen| seen.first);
                if seen.is_none_or(|seen| seen.run + 1 != nth) {
                    let rect = rect_on(inlines, line, index, left);
                    found.push(Fragment { rect, is_closed: [false; 2], beyond: [0.0; 2] });
                }
                self.last[index as usize] = Some(Sighting { line: number, run: nth, first });
                let Some(own) = found.last_mut() else { continue };
                own.rect.x1 = x.into();
                if let Part::Edge { is_start, .. } = piece.part
                    && piece.inner == Some(index)
                {
                    own.is_closed[usize::from(is_start == shaped.is_rtl())] = true;
                }
            }
        }
        for index in inlines.cloned_at(shaped, line.clusters.start) {
            self.close(number, index, line.rtl, inlines[index].metrics.end(shaped.is_rtl()));
        }
        for index in inlines.cloned_at(shaped, line.clusters.end) {
            self.close(number, index, !line.rtl, inlines[index].metrics.end(!shaped.is_rtl()));
        }
        for (index, room) in inlines.hanging_ends(shaped, line) {
            self.close(number, index, !line.rtl, room);
        }
    }

    /// Gives a box an end at one side of a line, which widens its ancestors too.
    fn close(&mut self, line: usize, inner: u32, is_right: bool, room: f32) {
        for index in self.inlines.lineage(Some(inner)) {
            let Some(seen) = self.last[index as usize].filter(|seen| seen.line == line) else {
                continue;
            };
            let found = &mut self.found[index as usize];
            let at = if is_right { found.len() - 1 } else { seen.first };
            match is_right {
                true => found[at].rect.x1 += f64::from(room),
                false => found[at].rect.x0 -= f64::from(room),
            }
            found[at].is_closed[usize::from(is_right)] |= index == inner;
        }
    }
}

/// A rectangle of no width at `x`, as tall as a box is on `line`.
fn rect_on(inlines: &Inlines, line: &Line, index: u32, x: f32) -> Rect {
    let (own, baseline) = (&inlines[index], inlines.baseline(line, Some(index)));
    let reach = own.metrics.view.map_or(own.font.content, |(_, strut)| strut);
    let [top, _, bottom, _] = own.metrics.edges;
    let [y0, y1] = [baseline - reach.above - top, baseline + reach.below + bottom];
    Rect::new(x.into(), y0.into(), x.into(), y1.into())
}
