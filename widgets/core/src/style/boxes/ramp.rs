//! Flattens a gradient's stops, hints and colour space into stops that mix in premultiplied sRGB.

use peniko::Color;
use peniko::color::{Interpolator, PremulColor, Srgb};
use smallvec::{SmallVec, smallvec};

use crate::display::Stop;
use crate::style::{Absolute, Gradient, Interpolation, Length, clipped, in_gamut};

/// How far a flattened ramp may stray from the true one, in any channel.
const TOLERANCE: f32 = 0.5 / 255.0;
/// Roughly the most stops that flattening adds to one gradient.
const STOP_BUDGET: usize = 2048;

pub(super) struct Ramp {
    pub stops: SmallVec<[Stop; 8]>,
    /// The gradient's offsets that 0 and 1 stand for in `stops`.
    pub span: [f32; 2],
}

impl Ramp {
    pub fn new(gradient: &Gradient, offset_of: impl Fn(Length) -> f32) -> Self {
        let (given, offsets) = (gradient.stops(), gradient.offsets_by(&offset_of));
        let color = |index: usize| given[index].color.absolute(None);
        let way = gradient.interpolation();
        let depth = (STOP_BUDGET / given.len().max(1)).clamp(1, 256).ilog2();
        let mut ramp = Self { stops: SmallVec::new(), span: [0.0, 1.0] };
        let mut was_plain = true;
        for (index, &to) in offsets.iter().enumerate() {
            let (plain, hint) = (given[index].color.plain(), given[index].hint);
            let is_whole = |own: Absolute| own.legacy && own.color.flags.missing().is_empty();
            let is_plain = plain.is_some() || is_whole(color(index));
            let is_straight = is_plain && was_plain && way == Interpolation::SRGB && hint.is_none();
            was_plain = is_plain;
            if index > 0 && !is_straight && offsets[index - 1] < to {
                let from = offsets[index - 1];
                let mix =
                    color(index - 1).color.interpolate(color(index).color, way.space, way.hue);
                let knots = knots(hint.map(|hint| (offset_of(hint) - from) / (to - from)));
                let knot =
                    |&[place, weight]: &[f32; 2]| [(from + (to - from) * place).min(to), weight];
                ramp.push(from, sample(&mix, 0.0));
                for pair in knots.windows(2) {
                    ramp.flatten(&mix, knot(&pair[0]), knot(&pair[1]), depth);
                }
            } else {
                let own = plain.unwrap_or_else(|| in_gamut(color(index).color));
                ramp.push(to, own.premultiply().components);
            }
        }
        ramp
    }

    fn push(&mut self, offset: f32, color: [f32; 4]) {
        let offset = self.stops.last().map_or(offset, |last| offset.max(last.offset));
        match &mut self.stops[..] {
            [.., last] if last.offset == offset && distance(last.color, color) < 1e-3 => {}
            // Of three stops in one place, the middle one never shows.
            [.., before, last] if before.offset == offset => last.color = color,
            _ => self.stops.push(Stop { offset, color }),
        }
    }

    /// Adds the stops after `a` up to `b`, each an offset and a weight. It subdivides until linear
    /// interpolation is within the tolerance.
    fn flatten(&mut self, mix: &Interpolator, a: [f32; 2], b: [f32; 2], depth: u32) {
        let (start, end) = (sample(mix, a[1]), sample(mix, b[1]));
        let strays =
            |t: f32| distance(sample(mix, lerp(a, b, t)[1]), lerp(start, end, t)) > TOLERANCE;
        if depth > 0 && a[0] < b[0] && [0.5, 0.2, 0.8].into_iter().any(strays) {
            let middle = lerp(a, b, 0.5);
            self.flatten(mix, a, middle, depth - 1);
            self.flatten(mix, middle, b, depth - 1);
        } else {
            self.push(b[0], end);
        }
    }

    /// Makes the stops run from 0 to 1. Offsets outside `seen` never show, and the gradient is
    /// `length` device pixels from offset 0 to 1.
    pub fn fitted(mut self, repeating: bool, length: f32, seen: [f32; 2]) -> Self {
        let &[first, .., last] = &self.stops[..] else { return self };
        let period = last.offset - first.offset;
        let [mut low, mut high] = [first.offset, last.offset];
        if !repeating {
            // A hard stop at an end gets room on both sides, so that it can be anti-aliased.
            let margin =
                |a: &Stop, b: &Stop| if a.offset == b.offset { period.max(1.0) / 8.0 } else { 0.0 };
            low = (low - margin(&first, &self.stops[1])).min(0.0).max(seen[0]);
            high = (high + margin(&last, &self.stops[self.stops.len() - 2])).max(1.0).min(seen[1]);
            self.cut(low, high);
        } else if period * length < 0.25 {
            let color =
                if period > 0.0 { self.average().premultiply().components } else { last.color };
            self.stops = smallvec![Stop { offset: 0.0, color }];
            return self;
        }
        for stop in &mut self.stops {
            stop.offset = ((stop.offset - low) / (high - low)).clamp(0.0, 1.0);
        }
        let start = if repeating { low.rem_euclid(period) } else { low };
        self.span = [start, start + (high - low)];
        self
    }

    /// Keeps the stops between two offsets, and puts one at each.
    fn cut(&mut self, low: f32, high: f32) {
        let stops = &mut self.stops;
        let from = stops.partition_point(|stop| stop.offset <= low);
        let to = stops.partition_point(|stop| stop.offset < high);
        let at = |next: usize, offset: f32| {
            let (a, b) = (stops[next.saturating_sub(1)], stops[next.min(stops.len() - 1)]);
            let t =
                if a.offset < b.offset { (offset - a.offset) / (b.offset - a.offset) } else { 0.0 };
            Stop { offset, color: lerp(a.color, b.color, t) }
        };
        let (first, last) = (at(from, low), at(to, high));
        stops.truncate(to);
        if from == 0 {
            stops.insert(0, first);
        } else {
            stops[from - 1] = first;
            stops.drain(..from - 1);
        }
        stops.push(last);
    }

    /// Swaps offset `t` with `1 - t`.
    pub fn reverse(&mut self) {
        self.stops.reverse();
        self.stops.iter_mut().for_each(|stop| stop.offset = 1.0 - stop.offset);
        self.span = [1.0 - self.span[1], 1.0 - self.span[0]];
    }

    /// The ramp's colour, if it has just one.
    pub fn solid(&self) -> Option<Color> {
        let color = self.stops.first().map_or([0.0; 4], |stop| stop.color);
        self.stops.iter().all(|stop| stop.color == color).then(|| straight(color))
    }

    pub fn average(&self) -> Color {
        let (mut mean, mut covered) = ([0.0; 4], 0.0);
        for pair in self.stops.windows(2).filter(|pair| pair[0].offset < pair[1].offset) {
            let width = pair[1].offset - pair[0].offset;
            covered += width;
            mean = lerp(mean, lerp(pair[0].color, pair[1].color, 0.5), width / covered);
        }
        straight(mean)
    }
}

/// Places between two stops, with the second colour's weight at each. The curve of a hint is
/// `place ^ (log ½ / log hint)`, drawn through the nine points that browsers use.
fn knots(hint: Option<f32>) -> Vec<[f32; 2]> {
    let inner = match hint {
        None => Vec::new(),
        Some(..=0.0) => vec![[0.0, 1.0]],
        Some(1.0..) => vec![[1.0, 0.0]],
        Some(hint) => {
            let place = |n: u8| match (hint > 0.5, f32::from(n)) {
                (true, n @ ..7.0) => hint * (7.0 + n) / 13.0,
                (true, n) => hint + (1.0 - hint) * (n - 6.0) / 3.0,
                (false, n @ ..2.0) => hint * (n + 1.0) / 3.0,
                (false, n) => hint + (1.0 - hint) * (n - 2.0) / 13.0,
            };
            (0..9).map(place).map(|place| [place, place.powf(0.5f32.log(hint))]).collect()
        }
    };
    [[0.0, 0.0]].into_iter().chain(inner).chain([[1.0, 1.0]]).collect()
}

fn sample(mix: &Interpolator, weight: f32) -> [f32; 4] {
    in_gamut(mix.eval(weight)).premultiply().components
}

fn straight(premultiplied: [f32; 4]) -> Color {
    clipped(PremulColor::<Srgb>::new(premultiplied).un_premultiply())
}

fn lerp<const N: usize>(a: [f32; N], b: [f32; N], t: f32) -> [f32; N] {
    if t == 1.0 { b } else { std::array::from_fn(|i| a[i] + (b[i] - a[i]) * t) }
}

fn distance(a: [f32; 4], b: [f32; 4]) -> f32 {
    (0..4).map(|i| (a[i] - b[i]).abs()).fold(0.0, f32::max)
}
