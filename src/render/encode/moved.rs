//! Translates a moved draw's existing quads, without encoding its items again.

use super::{Progress, Span, cuts};
use crate::display::{Bounds, Draw, Effect, whole_translation};
use crate::render::pixels::Pixels;
use crate::render::quad::Flags;
use crate::render::stream::Stream;

/// The features whose quads hold their whole position. Other features keep it in a record or a
/// bake.
const MOVABLE: Flags = Flags(Flags::GLYPH.0 | Flags::RAMP.0 | Flags::SOFT.0);

impl Stream {
    /// Translates the quads of `span` to the new position of `draw`, whose items are unchanged.
    /// Returns `None` unless the old and new visible pixels, `reaches`, show the same part of it.
    #[inline]
    pub fn follow(&mut self, span: &mut Span, draw: &Draw, reaches: [Pixels; 2]) -> Option<()> {
        let (from, to) = (span.origin?, whole_translation(draw.transform)?);
        let ([x, y], [old, new]) = ([to[0] - from[0], to[1] - from[1]], reaches.map(Bounds::from));
        let groups = draw.scopes().try_fold(0, |groups, scope| match &scope.effect {
            Effect::Clip { shape, transform } => (!cuts(shape, *transform, new)).then_some(groups),
            group => group.spreading().is_none().then_some(groups + 1),
        })?;
        let quads = &mut self.quads[span.first as usize..span.end as usize];
        let can_move = old.translate(x, y) == new
            && (span.progress, span.groups) == (Progress::Complete, groups)
            && span.holding.is_none()
            && quads.iter().all(|quad| quad.flags.features() | MOVABLE == MOVABLE);
        can_move.then_some(())?;

        let by = [x, y].map(|n| n as i16);
        for quad in quads {
            let Pixels { x0, y0, x1, y1 } = &mut quad.bounds;
            for (edge, by) in [(x0, by[0]), (y0, by[1]), (x1, by[0]), (y1, by[1])] {
                *edge = edge.wrapping_add_signed(by);
            }
            quad.rect = std::array::from_fn(|side| quad.rect[side] + [x, y][side % 2]);
            if quad.flags.any(Flags::GLYPH) {
                quad.to_atlas = [0, 1].map(|axis| quad.to_atlas[axis].wrapping_sub(by[axis]));
            }
        }
        span.origin = Some(to);
        Some(())
    }
}
