//! Decides which neighbouring quads share a draw call.
//!
//! A pipeline draws any quad whose features it has, but on a software adapter every pixel pays for
//! all of them. So quads of different kinds share a call until the pixels have wasted more than a
//! change of pipeline costs. Cards and their labels stay together, and a large plain panel does not.

use std::ops::Range;

use super::encode::{Binding, Span};
use super::quad::{Flags, Quad};

/// What a pixel costs with each set of features, where a plain one costs 1.
const COSTS: [u8; Flags::FEATURES.0 as usize + 1] = {
    // The cost of each feature, in the order of the bits of `Flags`.
    let weights = [1, 1, 3, 5, 14, 24, 10, 6, 3, 4, 6, 4];
    let mut costs = [1; _];
    let mut set = 1;
    while set < costs.len() {
        costs[set] = costs[set & (set - 1)] + weights[set.trailing_zeros() as usize];
        set += 1;
    }
    costs
};

/// The feature sets that are compiled for a hardware GPU, cheapest first. Only shader paints need a
/// pipeline beyond these.
pub(super) const HARDWARE_PIPELINES: [Flags; 5] = [
    Flags::GLYPH,
    Flags::RAMP,
    Flags(Flags::GLYPH.0 | Flags::BAKED.0 | Flags::RAMP.0),
    Flags(
        Flags::GLYPH.0
            | Flags::BAKED.0
            | Flags::RAMP.0
            | Flags::CLIP.0
            | Flags::SHADOW.0
            | Flags::SOFT.0,
    ),
    Flags(Flags::FEATURES.0 & !Flags::SHADER.0),
];

#[derive(Clone, Default)]
pub(super) struct Batch<'a> {
    pub quads: Range<u32>,
    pub binding: Option<&'a Binding>,
    features: Flags,
    is_flat: bool,
    area: usize,
    /// The shading cost wasted on unused features since the last quad that needed this pipeline.
    waste: usize,
}

impl<'a> Batch<'a> {
    pub fn new(index: u32, quad: &Quad, binding: Option<&'a Binding>) -> Self {
        let (features, area) = (quad.flags.features(), quad.bounds.area());
        let is_flat = quad.flags == Flags::FLAT;
        Self { quads: index..index + 1, binding, features, is_flat, area, waste: 0 }
    }

    /// Appends the quad at `index`, or returns false if it should start a new batch.
    #[inline(always)]
    pub fn extend(
        &mut self,
        index: u32,
        quad: &Quad,
        binding: Option<&'a Binding>,
        software: bool,
    ) -> bool {
        let clash = binding.zip(self.binding).is_some_and(|(new, old)| new != old);
        let is_added = !clash
            && self.is_flat == (quad.flags == Flags::FLAT)
            && self.append(index..index + 1, quad.flags.features(), quad.bounds.area(), software);
        if is_added {
            self.binding = self.binding.or(binding);
        }
        is_added
    }

    /// Appends all the quads of a span that has no bindings, or else none of them.
    #[inline(always)]
    pub fn extend_by_span(&mut self, span: &Span, software: bool) -> bool {
        span.quads.is_empty()
            || !self.is_flat
                && !span.features.any(Flags::FLAT)
                && self.append(span.quads.indices(), span.features, span.area as usize, software)
    }

    #[inline(always)]
    fn append(&mut self, quads: Range<u32>, own: Flags, area: usize, software: bool) -> bool {
        if quads.start != self.quads.end || self.quads.is_empty() {
            return false;
        }
        if own == self.features {
            (self.waste, self.area, self.quads.end) = (0, self.area + area, quads.end);
            return true;
        }
        let features = self.features | own;
        let cost = |features: Flags| usize::from(COSTS[features.features().0 as usize]);
        let carried = if 2 * cost(own) > cost(features) { 0 } else { self.waste };
        let waste = carried + (cost(features) - cost(own)) * area;
        let limit = if software { 1 << 15 } else { 1 << 20 };
        if waste + (cost(features) - cost(self.features)) * self.area > limit {
            return false;
        }
        (self.features, self.waste) = (features, waste);
        (self.area, self.quads.end) = (self.area + area, quads.end);
        true
    }

    /// The features of the pipeline to use. Rounding up keeps the number of pipelines small; a
    /// hardware GPU skips what a quad does not use, so there it rounds further.
    pub fn pipeline(&self, software: bool) -> Flags {
        let needed = self.features;
        let atlases = Flags::GLYPH | Flags::BAKED;
        let light = atlases | Flags::RAMP;
        if self.is_flat {
            Flags::FLAT
        } else if software {
            needed
                | atlases.when(needed.any(Flags::BAKED | Flags::CLIP | Flags::SHADOW))
                | (light | Flags::CLIP).when(needed.any(Flags::PANEL))
        } else {
            let enough = |features: &Flags| needed | *features == *features;
            HARDWARE_PIPELINES.into_iter().find(enough).unwrap_or(Flags::FEATURES)
        }
    }
}
