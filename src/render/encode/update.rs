//! Moves and recolours an encoded draw by writing to the tables. Its quads stay as they are.

use std::ops::Range;

use super::panel::{PlainLayers, colors_of, plain_box};
use super::records;
use super::site::Site;
use super::{Baking, Context, Encoder, Progress, Purpose, Span};
use crate::display::{Draw, Item, Panel};
use crate::render::holdings::{Holding, Holdings};
use crate::render::pixels::Pixels;
use crate::render::quad::{Colors, Flags, rgba8};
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
        let (earlier, clips) = self.records.0.split_at(start);
        let is_alike = clips.iter().eq(&earlier[span.records.range()][..span.clip_texels as usize])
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

    /// Writes the colours, radii and gradients of a draw whose items were all plain. Returns false
    /// if they were not, or if one now needs another kind of quad or a record of another length.
    #[inline(always)]
    pub fn recolor_plain(&mut self, baking: Baking, span: &Span, items: &[Item]) -> bool {
        if span.plain_items as usize != items.len() {
            return false;
        }
        for (index, item) in span.paints.range().zip(items) {
            let colors = match item {
                Item::Glyphs(glyphs) if glyphs.layer.is_none() => Colors::fill(rgba8(glyphs.color)),
                Item::Panel(panel) if baking.spares(panel) => {
                    let next = self.paints[..span.paints.end as usize].get(index + 1);
                    let end = next.map_or(span.records.end, |next| next.record);
                    if self.overwrite_box(panel, self.paints[index].record..end).is_none() {
                        return false;
                    }
                    colors_of(panel)
                }
                _ => return false,
            };
            if std::mem::replace(&mut self.paints[index].colors, colors) != colors {
                self.paint_table.mark(index as u32..index as u32 + 1);
            }
        }
        true
    }

    /// Overwrites the `run` of records that holds a plain box and its gradient, if it has one.
    #[inline(always)]
    fn overwrite_box(&mut self, panel: &Panel, run: Range<u32>) -> Option<()> {
        let shape = plain_box(panel, Some([0.0; 2]))?;
        let layers = PlainLayers::of(panel, panel.layers.as_deref().unwrap_or_default())?;
        match (layers, &mut self.records.0[run.start as usize..run.end as usize]) {
            (PlainLayers::None, [_, sizes]) if *sizes == shape.sizes(Flags::PLAIN) => {
                return Some(());
            }
            (PlainLayers::None, [_, sizes]) => *sizes = shape.sizes(Flags::PLAIN),
            (
                PlainLayers::Smooth { gradient, origin, bands },
                [_, sizes, line, span, stops @ ..],
            ) if stops.len() == gradient.stops.len() => {
                *sizes = shape.sizes(Flags::DITHER.when(bands));
                [*line, *span] = records::smooth_head(gradient, origin);
                assign(stops, records::stops(gradient));
            }
            _ => return None,
        }
        self.record_table.mark(run);
        Some(())
    }

    /// Gives `span` the paints and records of any draw that it has followed, and whose glyphs are
    /// the ones that it was encoded from. Returns false if the draw needs other quads.
    ///
    /// The encoder itself works them out, at the end of the stream, so that the result is exactly
    /// that of a new encoding.
    #[inline(never)]
    pub fn recolor(
        &mut self,
        cx: &mut Context<'_>,
        holdings: &Holdings,
        span: &mut Span,
        draw: &Draw,
        visible: Pixels,
    ) -> bool {
        let (starts, mut holding, mut new) = (self.lengths(), Holding::default(), Span::default());
        Encoder::run(cx, self, &mut holding, &mut new, draw, visible, Purpose::Recolor);
        let fits = self.has_quads_of(span, &new) && holdings.is_like(span.holding, &holding);
        if fits {
            self.overwrite(span, &new);
            (span.vello_fills, span.fragment_fills) = (new.vello_fills, new.fragment_fills);
            span.plain_items = new.plain_items;
        }
        self.truncate(starts);
        fits
    }

    /// Whether `old` has the quads that `new` would have, had its glyphs not been left out.
    #[inline(always)]
    fn has_quads_of(&self, old: &Span, new: &Span) -> bool {
        let by = new.distance_to([old.quads.start, old.paints.start, old.records.start]);
        let mut shapes =
            self.quads[old.quads.range()].iter().filter(|quad| !quad.flags.any(Flags::GLYPH));
        new.progress == Progress::Complete
            && (new.inks, new.quads.len()) == (old.inks, old.shapes)
            && (new.paints.len(), new.records.len()) == (old.paints.len(), old.records.len())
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
