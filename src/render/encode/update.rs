//! Moves and recolours an encoded draw by writing to the tables. Its quads stay as they are.

use super::site::Site;
use super::{Context, Encoder, Progress, Purpose, Span};
use crate::display::Draw;
use crate::render::holdings::{Holding, Holdings};
use crate::render::pixels::Pixels;
use crate::render::quad::Flags;
use crate::render::stream::Stream;

impl Stream {
    /// Moves `span` to where `draw` now is. The items must be the ones that it was encoded from.
    /// Returns false if another part of the draw is visible, or if clips cut it differently.
    #[inline(always)]
    pub fn follow(
        &mut self,
        cx: &Context<'_>,
        holdings: &mut Holdings,
        span: &mut Span,
        draw: &Draw,
        visible: Pixels,
    ) -> bool {
        let site = Site::of(draw, visible, cx.whole);
        if site.crop() != span.crop {
            return false;
        }
        let start = self.records.0.len();
        let enclosure = site.enclose(draw, &mut self.records);
        let is_alike = self.has_clips(span, start, (self.records.0.len() - start) as u32)
            && holdings.has_animated_filter(span.holding) == enclosure.is_animated;
        self.records.0.truncate(start);
        if !is_alike {
            return false;
        }
        span.groups = enclosure.groups;
        holdings.set_bounds(span.holding, visible);
        let paints = &mut self.paints[span.paints.range()];
        if paints.first().is_some_and(|paint| paint.offset != site.offset) {
            for paint in paints {
                paint.offset = site.offset;
            }
            self.paint_table.mark(span.paints.indices());
        }
        true
    }

    /// Gives `span` the paints, records and place of `draw`, whose glyphs must be the ones that it
    /// was encoded from. Returns false if the draw needs other quads.
    ///
    /// The encoder itself works them out, at the end of the stream, so that the result is exactly
    /// that of a new encoding.
    #[inline(always)]
    pub fn recolor(
        &mut self,
        cx: &mut Context<'_>,
        holdings: &mut Holdings,
        span: &mut Span,
        draw: &Draw,
        visible: Pixels,
    ) -> bool {
        let (starts, mut holding) = (self.lengths(), Holding::default());
        let new = Encoder::run(cx, self, &mut holding, draw, visible, Purpose::Recolor);
        let fits = self.has_quads_of(span, &new) && holdings.is_like(span.holding, &holding);
        if fits {
            self.overwrite(span, &new);
            holdings.set_bounds(span.holding, visible);
            (span.vello_fills, span.fragment_fills) = (new.vello_fills, new.fragment_fills);
            span.groups = new.groups;
        }
        self.truncate(starts);
        fits
    }

    /// Whether the clips of `span` are the `count` record texels from `start`.
    #[inline(always)]
    fn has_clips(&self, span: &Span, start: usize, count: u32) -> bool {
        let texels = |start: usize| &self.records.0[start..][..count as usize];
        span.clip_texels == count
            && (count == 0 || texels(start) == texels(span.records.start as usize))
    }

    /// Whether `old` has the quads that `new` would have, had its glyphs not been left out.
    #[inline(always)]
    fn has_quads_of(&self, old: &Span, new: &Span) -> bool {
        let by = new.distance_to([old.quads.start, old.paints.start, old.records.start]);
        let mut shapes =
            self.quads[old.quads.range()].iter().filter(|quad| !quad.flags.any(Flags::GLYPH));
        new.progress == Progress::Complete
            && (new.crop, new.inks, new.quads.len()) == (old.crop, old.inks, old.shapes)
            && (new.paints.len(), new.records.len()) == (old.paints.len(), old.records.len())
            && self.has_clips(old, new.records.start as usize, new.clip_texels)
            && (self.quads[new.quads.range()].iter())
                .all(|quad| shapes.next() == Some(&quad.relocated(by)))
    }

    /// Copies the paints and records of `new`, which is last in the stream, over those of `old`.
    #[inline(always)]
    fn overwrite(&mut self, old: &Span, new: &Span) {
        let by = new.distance_to([old.quads.start, old.paints.start, old.records.start]);
        let (earlier, paints) = self.paints.split_at_mut(new.paints.start as usize);
        let paints = paints.iter().map(|paint| paint.relocated(by));
        if assign(&mut earlier[old.paints.range()], paints) {
            self.paint_table.mark(old.paints.indices());
        }
        let (earlier, records) = self.records.0.split_at_mut(new.records.start as usize);
        if assign(&mut earlier[old.records.range()], records.iter().copied()) {
            self.record_table.mark(old.records.indices());
        }
    }
}

/// Returns whether any value changed.
#[inline(always)]
fn assign<T: Copy + PartialEq>(places: &mut [T], values: impl Iterator<Item = T>) -> bool {
    let mut has_changed = false;
    for (place, value) in places.iter_mut().zip(values) {
        has_changed |= std::mem::replace(place, value) != value;
    }
    has_changed
}
