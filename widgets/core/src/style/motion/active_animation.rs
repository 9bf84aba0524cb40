//! A keyframe animation, under way.

use std::rc::Rc;

use smallvec::SmallVec;

use super::active_variable::Shown;
use super::*;
use crate::display::Turn;
use crate::style::{
    Affects, Cascade, Computed, Declaration, Paint, Prop, Registered, Site, Timing, cycled,
    each_slot,
};

pub(super) struct ActiveAnimation {
    pub given: Animation,
    /// When it began, less the time that it has spent paused.
    start: Micros,
    paused_at: Option<Micros>,
    frames: Vec<ResolvedKeyframe>,
    tracks: Vec<Track>,
    /// Each variable that has a type, and the frames that set it.
    variables: Vec<(Rc<Registered>, SmallVec<[u16; 4]>)>,
    pub reveal: Reveal,
    pub sets_only_fills: bool,
    /// Whether the animation only rotates gradients for ever at one speed. The display list does
    /// that itself, so no frame needs to sample it.
    only_turns: bool,
}

/// A keyframe, resolved over the widget's style.
struct ResolvedKeyframe {
    offset: f64,
    style: Computed,
    easing: Option<Easing>,
}

/// A property, and the frames that set it.
struct Track {
    prop: Prop,
    slot: usize,
    frames: SmallVec<[u16; 4]>,
}

impl Timing {
    pub(super) fn animations(&self) -> impl Iterator<Item = Animation> {
        self.names.iter().enumerate().map(|(index, source)| Animation {
            source: source.clone(),
            seconds: cycled(&self.durations, index).unwrap_or_default(),
            easing: cycled(&self.easings, index).unwrap_or_default(),
            delay: cycled(&self.delays, index).unwrap_or_default(),
            count: cycled(&self.counts, index).unwrap_or(Runs(1.0)),
            direction: cycled(&self.directions, index).unwrap_or_default(),
            fill: cycled(&self.fills, index).unwrap_or_default(),
            state: cycled(&self.states, index).unwrap_or_default(),
        })
    }
}

impl ActiveAnimation {
    /// Continues from the progress of `old`, if there is one. `None` if there is nothing to play.
    pub fn new(
        given: Animation,
        old: Option<Self>,
        (cascade, parent, base): (&Cascade, &Computed, &Computed),
        site: &mut dyn Site,
        now: Micros,
    ) -> Option<Self> {
        let keyframes = match &given.source {
            Source::None => return None,
            Source::Named(name) => cascade.index.keyframes(name, site.media())?,
            Source::Own(keyframes) => keyframes,
        };
        let (mut frames, mut tracks) = (Vec::new(), Vec::<Track>::new());
        let mut variables = Vec::<(_, SmallVec<_>)>::new();
        for (index, (offset, declared)) in keyframes.0.iter().enumerate() {
            let list: Vec<_> =
                declared.declarations().iter().filter(|d| !d.is_important()).collect();
            let (mut style, mut easing) = (base.clone(), None);
            cascade.apply_at(&list, parent, &mut style, site);
            for each in &list {
                let Declaration::Custom { variable, .. } = each else { continue };
                let Some(own) = cascade.index.registry.get(&*variable.name) else { continue };
                match variables.iter_mut().find(|known| known.0 == *own) {
                    Some((_, frames)) => frames.push(index as u16),
                    None => variables.push((own.clone(), [index as u16][..].into())),
                }
            }
            for (prop, slots) in list.into_iter().flat_map(Declaration::parts) {
                if prop == Prop::AnimationEasing {
                    easing = style.look.motion.easings.first().cloned();
                }
                for slot in each_slot(prop.physical(slots, base.text.direction)) {
                    match tracks.iter_mut().find(|t| (t.prop, t.slot) == (prop, slot)) {
                        Some(track) => track.frames.push(index as u16),
                        None => {
                            tracks.push(Track { prop, slot, frames: [index as u16][..].into() })
                        }
                    }
                }
            }
            frames.push(ResolvedKeyframe { offset: (*offset).into(), style, easing });
        }
        // `display` is never animated, since a widget that it hid could never come back.
        tracks.retain(|Track { prop, slot, frames: own }| {
            let changes =
                |&index: &u16| prop.differs(*slot, &frames[usize::from(index)].style, base);
            *prop != Prop::Display
                && prop.row().affects != Affects::Timing
                && own.iter().any(changes)
        });
        let styles = || frames.iter().map(|frame| &frame.style).chain([base]);
        let reveal = tracks.iter().map(|track| Reveal::of(track.prop, styles()));
        let reveal = reveal.chain(variables.first().map(|_| Reveal::InPlace)).max();
        let start = old.map_or(now, |old| old.start + now - old.paused_at.unwrap_or(now));
        let paused_at = (given.state == PlayState::Paused).then_some(now);
        Some(Self {
            only_turns: variables.is_empty() && only_turns(&given, &frames, &tracks, base),
            given,
            start,
            paused_at,
            frames,
            sets_only_fills: variables.is_empty()
                && tracks.iter().all(|track| track.prop.is_fill()),
            variables,
            tracks,
            reveal: reveal.unwrap_or(Reveal::WhereDrawn),
        })
    }

    pub fn restart(&mut self, now: Micros) {
        (self.start, self.paused_at) = (now, self.paused_at.map(|_| now));
    }

    /// The time since the first run began, and the time that all runs take.
    fn clock(&self, now: Micros) -> (Micros, Micros) {
        let elapsed = self.paused_at.unwrap_or(now) - self.start - micros(self.given.delay.into());
        let run = micros(self.given.seconds.into());
        (elapsed, if run > 0.0 { (run * f64::from(self.given.count.0)).round() } else { 0.0 })
    }

    /// When the animation next changes a value.
    pub fn due(&self, now: Micros) -> Option<Micros> {
        let (elapsed, total) = self.clock(now);
        let moves = self.paused_at.is_none()
            && elapsed < total
            && self.tracks.len() + self.variables.len() > 0;
        (moves && (elapsed < 0.0 || !self.only_turns)).then(|| now - elapsed.min(0.0))
    }

    /// When it ends, if it will.
    pub fn end(&self, now: Micros) -> Option<Micros> {
        let (elapsed, total) = self.clock(now);
        Some(now - elapsed + total).filter(|end| end.is_finite() && self.paused_at.is_none())
    }

    pub fn is_endless(&self) -> bool {
        self.given.count.0.is_infinite()
    }

    /// The offset among the keyframes, while it has any effect. `skip` goes straight to the end.
    fn offset(&self, now: Micros, skip: bool) -> Option<f64> {
        let Animation { fill, direction, count: Runs(count), seconds, .. } = self.given;
        let (elapsed, total) = self.clock(now);
        let (run, offset) = if skip || elapsed >= total {
            matches!(fill, Fill::Forwards | Fill::Both).then_some(())?;
            let count = if count.is_finite() { f64::from(count) } else { 1.0 };
            let run = (count.ceil() - 1.0).max(0.0);
            (run, count - run)
        } else if elapsed < 0.0 {
            matches!(fill, Fill::Backwards | Fill::Both).then_some((0.0, 0.0))?
        } else {
            let runs = elapsed / micros(seconds.into());
            (runs.floor(), runs.fract())
        };
        let backwards = match direction {
            PlayDirection::Normal => false,
            PlayDirection::Reverse => true,
            PlayDirection::Alternate => run % 2.0 == 1.0,
            PlayDirection::AlternateReverse => run % 2.0 == 0.0,
        };
        Some(if backwards { 1.0 - offset } else { offset })
    }

    /// The styles on each side of `offset`, among some of the frames, and the progress between them.
    fn between<'a>(
        &'a self,
        frames: &[u16],
        base: &'a Computed,
        offset: f64,
    ) -> ([&'a Computed; 2], f64) {
        let frames = || frames.iter().map(|&index| &self.frames[usize::from(index)]);
        let before = frames().rfind(|frame| frame.offset <= offset);
        let after = frames().find(|frame| frame.offset > offset);
        let (from, a) = before.map_or((0.0, base), |frame| (frame.offset, &frame.style));
        let (to, b) = after.map_or((1.0, base), |frame| (frame.offset, &frame.style));
        let easing = before.and_then(|frame| frame.easing.as_ref()).unwrap_or(&self.given.easing);
        if from == to { ([a, a], 0.0) } else { ([a, b], easing.at((offset - from) / (to - from))) }
    }

    pub fn variables<'a>(
        &'a self,
        base: &'a Computed,
        now: Micros,
        skip: bool,
    ) -> impl Iterator<Item = Shown> {
        self.variables.iter().filter_map(move |(variable, frames)| {
            let (ends, progress) = self.between(frames, base, self.offset(now, skip)?);
            let [a, b] = ends.map(|style| style.inherited.variables.get(&variable.name));
            let mixed = a.zip(b).and_then(|(a, b)| variable.between([a, b], progress, base));
            Some((
                variable.name.clone(),
                mixed.or_else(|| Some(if progress < 0.5 { a? } else { b? }.to_string()))?,
            ))
        })
    }

    pub fn apply(&self, base: &Computed, now: Micros, skip: bool, shown: &mut Computed) {
        let Some(offset) = self.offset(now, skip) else { return };
        for &Track { prop, slot, ref frames } in &self.tracks {
            let ([a, b], progress) = self.between(frames, base, offset);
            if !prop.differs(slot, a, b) {
                prop.copy(slot, a, shown);
                continue;
            }
            let mut blend = Blend { skips_equal: true, ..Blend::new(prop, [a, b], progress) };
            if progress == 0.0 || !prop.mix(slot, &mut blend, shown) {
                prop.copy(slot, blend.nearer(a, b), shown);
            }
        }
        let (elapsed, _) = self.clock(now);
        if self.only_turns && !skip && self.paused_at.is_none() && elapsed >= 0.0 {
            self.leave_turning(base, now - elapsed, shown);
        }
    }

    /// Attaches rotations that began at `since` to the gradients of `shown`, for the display list
    /// to run.
    fn leave_turning(&self, base: &Computed, since: Micros, shown: &mut Computed) {
        let track = self.tracks.iter().find(|track| track.prop == Prop::BackgroundImage);
        let Some(ends) = track.and_then(|track| ends(&self.frames, track, base)) else { return };
        let mut ends = ends.map(|style| &*style.look.layers.paints);
        if self.given.direction == PlayDirection::Reverse {
            ends.reverse();
        }
        let period = micros(self.given.seconds.into());
        let turning = |(from, to): (&Paint, &Paint)| match (from.clone(), to) {
            (Paint::Gradient(mut gradient), Paint::Gradient(to)) if gradient != *to => {
                let (from, by) = (gradient.0.degrees, to.0.degrees - gradient.0.degrees);
                gradient.0.turn = Some(Rc::new(Turn { from, by, since, period }));
                Paint::Gradient(gradient)
            }
            (still, _) => still,
        };
        Rc::make_mut(&mut shown.look).layers.paints =
            ends[0].iter().zip(ends[1]).map(turning).collect();
    }
}

/// The styles at the start and the end of a track that has no keyframe between.
fn ends<'a>(
    frames: &'a [ResolvedKeyframe],
    track: &Track,
    base: &'a Computed,
) -> Option<[&'a Computed; 2]> {
    let mut ends = [base; 2];
    for frame in track.frames.iter().map(|&index| &frames[usize::from(index)]) {
        ends[[0.0, 1.0].iter().position(|&end| end == frame.offset)?] = &frame.style;
    }
    Some(ends)
}

fn only_turns(
    given: &Animation,
    frames: &[ResolvedKeyframe],
    tracks: &[Track],
    base: &Computed,
) -> bool {
    let turns = |pair: (&Paint, &Paint)| match pair {
        (Paint::Gradient(from), Paint::Gradient(to)) if from.turns_into(to) => true,
        (from, to) => from == to,
    };
    let is_still_or_turns = |track: &Track| {
        ends(frames, track, base).is_some_and(|[from, to]| match track.prop {
            Prop::BackgroundImage => {
                let [from, to] = [from, to].map(|style| &style.look.layers.paints);
                from.len() == to.len() && from.iter().zip(&**to).all(turns)
            }
            prop => !prop.differs(track.slot, from, to),
        })
    };
    given.count.0.is_infinite()
        && micros(given.seconds.into()) > 0.0
        && matches!(given.direction, PlayDirection::Normal | PlayDirection::Reverse)
        && given.easing == Easing::LINEAR
        && frames.iter().all(|frame| frame.easing.is_none() && !frame.style.look.fills_text())
        && !base.look.fills_text()
        && tracks.iter().any(|track| track.prop == Prop::BackgroundImage)
        && tracks.iter().all(is_still_or_turns)
}
