//! Adds the clusters of boxes to shaped text.

use std::ops::Range;

use super::{BoxMetrics, FontMetrics, Inlines, LaidBox, Piece};
use crate::style::TextWrap;
use crate::text::shaped::{Break, Cluster, Kind, Run, Shaped, Strut};
use crate::text::span::{Part, SpanStyle, StyledRange};
use crate::text::typeface::Request;
use crate::text::{Fonts, TextStyle};

/// The level of a run that has yet to take one from its neighbours.
const NO_LEVEL: u8 = u8::MAX;

impl Fonts {
    /// The measures are not rounded, since the errors of several fonts would add up from line to line.
    fn font_metrics(&mut self, style: &TextStyle, span: &SpanStyle, lowered: f32) -> FontMetrics {
        let typeface = self.typeface(Request::new(style, span));
        let (metrics, size) = (&typeface.metrics, typeface.request.size);
        let content =
            Strut { above: metrics.ascent.abs(), below: metrics.descent.abs() }.lowered(lowered);
        let leading = (typeface.strut(style.line_height).height() - content.height()) / 2.0;
        FontMetrics {
            content,
            strut: Strut { above: content.above + leading, below: content.below + leading },
            size,
            x_height: metrics.x_height.unwrap_or(size / 2.0),
        }
    }

    /// Adds the clusters of the boxes among `spans`. They take no room until [`Shaped::set_boxes`].
    #[inline(never)]
    pub(in crate::text) fn add_boxes(&mut self, spans: &[StyledRange], shaped: &mut Shaped) {
        if shaped.runs.is_empty() {
            return;
        }
        let clusters = insert_clusters(spans, shaped);
        // A plain line has its baseline on a whole pixel, and must not move when it gains a box.
        let (style, plain, is_rtl) = (shaped.style.clone(), SpanStyle::default(), shaped.is_rtl());
        let lowered = self.font_metrics(&style.source, &plain, 0.0).strut.above - style.strut.above;
        let font = self.font_metrics(&style.source, &plain, lowered);
        let hidden = LaidBox {
            clusters: 0..0,
            parent: None,
            metrics: BoxMetrics::NONE,
            font,
            root: None,
            shift: 0.0,
            reach: Strut::default(),
        };
        let (mut boxes, mut pieces, mut open) = (Vec::new(), Vec::new(), None);
        for (span, own) in spans.iter().zip(clusters) {
            let SpanStyle { part, owner, ref base, .. } = span.style;
            let inner = if let Part::View(index) = part { Some(index) } else { owner };
            let strut = self
                .font_metrics(base.as_ref().unwrap_or(&style.source), &span.style, lowered)
                .strut;
            pieces.push(Piece { part, inner, strut });
            let Some(index) = inner.map(|index| index as usize) else { continue };
            match part {
                Part::View(_) | Part::Edge { is_start: true, .. } => {
                    let font =
                        base.as_ref().map_or(font, |base| self.font_metrics(base, &plain, lowered));
                    boxes.resize(index, hidden.clone());
                    boxes.push(LaidBox { clusters: own, parent: open, font, ..hidden.clone() });
                    open = owner;
                }
                Part::Edge { .. } => {
                    let laid = &mut boxes[index];
                    (laid.clusters.end, open) = (own.end, laid.parent);
                    if base.as_ref().is_some_and(|base| base.wrap == TextWrap::NoWrap) {
                        let inside = laid.clusters.start as usize + 1..own.end as usize;
                        let inside = shaped.clusters[inside].iter_mut();
                        inside
                            .filter(|own| own.before != Break::Never)
                            .for_each(|own| own.before = Break::Unwrapped);
                    }
                }
                Part::Text | Part::Hidden => {}
            }
        }
        // A box's ends take the least level within it, so that they stay at its two sides.
        for laid in boxes.iter().rev().filter(|laid| !laid.clusters.is_empty()) {
            let [first, end] = [laid.clusters.start, laid.clusters.end]
                .map(|at| shaped.runs.partition_point(|run| run.clusters.end <= at));
            let least = shaped.runs[first..end].iter().map(|run| run.level).min();
            // An empty box takes the level of the text before it.
            let before = shaped.runs[..first].iter().rev().map(|run| run.level);
            let level = least.into_iter().chain(before).find(|&level| level != NO_LEVEL);
            let level = level.unwrap_or(is_rtl.into());
            for at in [first, end - 1] {
                if shaped.runs[at].level == NO_LEVEL {
                    shaped.runs[at].level = level;
                }
            }
        }
        let mut inlines = Inlines { boxes, pieces, font };
        inlines.align();
        shaped.extras.get_or_insert_default().inlines = Some(Box::new(inlines));
    }
}

/// Gives each end of a box, and any view that lacks one, a cluster and a run. The result has the
/// clusters of each of `spans`.
fn insert_clusters(spans: &[StyledRange], shaped: &mut Shaped) -> Vec<Range<u32>> {
    let (face, script) = (shaped.runs[0].face.clone(), shaped.runs[0].script);
    let mut old_runs = std::mem::take(&mut shaped.runs).into_iter().peekable();
    let mut placed = shaped.extras.get_or_insert_default().placed.iter_mut().peekable();
    let (mut clusters, mut ranges) = (Vec::<Cluster>::new(), Vec::with_capacity(spans.len()));
    let (mut inserted, mut starts) = (0, Vec::new());
    for (span, own) in (0..).zip(spans) {
        let first = clusters.len() as u32;
        while let Some(run) = old_runs.next_if(|run| run.span == span) {
            let Range { start, end } = run.clusters;
            clusters.extend_from_slice(&shaped.clusters[start as usize..end as usize]);
            while let Some(glyph) = placed.next_if(|glyph| glyph.cluster < end) {
                glyph.cluster += inserted;
            }
            shaped.runs.push(Run { clusters: start + inserted..end + inserted, ..run });
        }
        let part = own.style.part;
        if clusters.len() as u32 == first && !matches!(part, Part::Text | Part::Hidden) {
            let next = shaped.clusters.get((first - inserted) as usize);
            let is_start = matches!(part, Part::Edge { is_start: true, .. });
            // An end after a space hangs with it, so that the space can still end a line.
            let hangs = matches!(part, Part::Edge { is_start: false, .. })
                && clusters.last().is_some_and(|last| last.kind == Kind::Space);
            clusters.push(Cluster {
                start: next.map_or(shaped.len, |next| next.start),
                advance: 0.0,
                glyph: None,
                kind: if hangs { Kind::Space } else { Kind::Ink },
                before: Break::Never,
            });
            let (clusters, face) = (first..first + 1, face.clone());
            shaped.runs.push(Run { clusters, face, span, script, level: NO_LEVEL });
            starts.extend(is_start.then_some(first as usize));
            inserted += 1;
        }
        ranges.push(first..clusters.len() as u32);
    }
    // A line that could start at a box's first letter starts at its edge instead.
    for at in starts.into_iter().rev() {
        clusters[at].before = std::mem::replace(&mut clusters[at + 1].before, Break::Never);
    }
    shaped.clusters = clusters.into();
    ranges
}
