//! Lays transitions and animations over resolved styles, and says when they need a frame.

use std::collections::hash_map::Entry;
use std::rc::Rc;
use std::time::Duration;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::FrameStats;
use super::overlay::is_self_contained;
use super::style::{Cause, Styler, Styles, inputs, resolve};
use super::surroundings::NodeSite;
use crate::style::motion::{Ending, Micros, Motion, Reveal};
use crate::style::{
    Affects, Change, Changes, Computed, Declaration, Head, Longhand, Piece, Prop, Reach, State,
    Template, Variable, boxes,
};
use crate::text::Fonts;
use crate::tree::{Flags, Tree, WidgetId, WindowId};

/// Motions are visited in about the order that they began, which is that of their nodes in memory.
#[derive(Default)]
pub(crate) struct Motions {
    pub all: IndexMap<WidgetId, Motion, FxBuildHasher>,
    /// The motions that are still running, and are not parked.
    pub active: IndexSet<WidgetId, FxBuildHasher>,
    /// Parked loops, which cannot be seen until some node is drawn, each with that node. Frames
    /// skip them.
    parked: FxHashMap<WidgetId, WidgetId>,
    /// The inverse of `parked`: for each node, the loops that wait for it.
    waiting_for: FxHashMap<WidgetId, FxHashSet<WidgetId>>,
    /// The ends of motions that have yet to be reported to the app.
    pub endings: IndexMap<WidgetId, Vec<Ending>, FxBuildHasher>,
}

impl Motions {
    #[inline]
    pub fn has(&self, id: WidgetId) -> bool {
        !self.all.is_empty() && self.all.contains_key(&id)
    }

    #[inline]
    pub fn take(&mut self, id: WidgetId) -> Option<Motion> {
        if self.all.is_empty() {
            return None;
        }
        let motion = self.all.swap_remove(&id)?;
        if !self.active.swap_remove(&id)
            && let Some(awaited) = self.parked.remove(&id)
            && let Entry::Occupied(mut waiting) = self.waiting_for.entry(awaited)
            && waiting.get_mut().remove(&id)
            && waiting.get().is_empty()
        {
            waiting.remove();
        }
        Some(motion)
    }

    /// Wakes and parks loops in each window whose set of drawn nodes has changed.
    pub fn follow_drawings(&mut self, tree: &mut Tree, now: Micros) {
        let mut redrawn = SmallVec::<[WindowId; 2]>::new();
        for (key, viewport) in &mut tree.viewports {
            redrawn.extend(
                std::mem::take(&mut viewport.drawing.owners_changed).then_some(WindowId(key)),
            );
        }
        for window in redrawn {
            let drawing = &tree[window].drawing;
            let drawn: Vec<_> = if self.waiting_for.len() < drawing.owners.len() {
                self.waiting_for.keys().copied().filter(|&id| drawing.shows(tree, id)).collect()
            } else {
                drawing.owners.clone()
            };
            for id in drawn.iter().filter_map(|id| self.waiting_for.remove(id)).flatten() {
                self.parked.remove(&id);
                self.active.insert(id);
            }
            let unseen = self.due(tree, window, now).filter(|(_, motion)| motion.is_endless());
            let unseen = unseen.filter_map(|(id, motion)| Some((id, awaited(tree, id, motion)?)));
            for (id, awaited) in unseen.collect::<Vec<_>>() {
                self.park(id, awaited);
            }
        }
    }

    #[cfg(test)]
    pub fn has_parked(&self) -> bool {
        !(self.parked.is_empty() && self.waiting_for.is_empty())
    }

    fn park(&mut self, id: WidgetId, awaited: WidgetId) {
        self.active.swap_remove(&id);
        self.parked.insert(id, awaited);
        self.waiting_for.entry(awaited).or_default().insert(id);
    }

    /// Whether a window needs a frame for its motions.
    pub fn is_moving(&self, tree: &Tree, window: WindowId, now: Micros) -> bool {
        self.due(tree, window, now).any(|(id, motion)| shows_motion(tree, id, motion))
    }

    /// When the next delay ends, or the next motion whose end a handler or a removal waits for.
    pub fn next_start(&self, tree: &Tree, now: Micros) -> Option<Duration> {
        let dues = self.active.iter().filter_map(|id| self.all[id].due());
        let ends = self.endings.values().flatten().map(|ending| ending.at);
        let dues = dues.chain(ends).chain(tree.leaving.iter().filter_map(|own| own.1));
        Some(Duration::from_micros(dues.filter(|&due| due > now).reduce(f64::min)? as u64))
    }

    /// The motions in a window that would show something new.
    fn due(
        &self,
        tree: &Tree,
        window: WindowId,
        now: Micros,
    ) -> impl Iterator<Item = (WidgetId, &Motion)> {
        let active = self.active.iter().map(|id| (*id, &self.all[id]));
        active.filter(move |&(id, motion)| is_due(tree, id, motion, window, now))
    }
}

/// Advances a window's motions to `now`. Loops that are out of sight are parked, and cost nothing.
pub(crate) fn run(
    tree: &mut Tree,
    styles: &mut Styles,
    fonts: &mut Fonts,
    stats: &mut FrameStats,
    window: WindowId,
    now: Micros,
) {
    if styles.motions.active.is_empty() {
        return;
    }
    tree.tidy();
    let mut styler = Styler { tree, styles, fonts, stats, now, since: now };
    styler.restyle_queued(Cause::Edit);
    for id in Vec::from_iter(styler.styles.motions.active.iter().copied()) {
        let (tree, motions) = (&*styler.tree, &mut styler.styles.motions);
        let Some(motion) = motions.all.get(&id).filter(|m| is_due(tree, id, m, window, now)) else {
            continue;
        };
        if motion.is_endless() && !shows_motion(tree, id, motion) {
            awaited(tree, id, motion).inspect(|&awaited| motions.park(id, awaited));
        } else if !styler.move_fills(id)
            && let Some(motion) = styler.styles.motions.take(id)
        {
            let style = styler.sample(id, motion);
            styler.show_style(id, style, Reach::Itself);
        }
    }
    styler.restyle_queued(Cause::Motion);
}

fn is_due(tree: &Tree, id: WidgetId, motion: &Motion, window: WindowId, now: Micros) -> bool {
    tree[id].window == window && motion.due().is_some_and(|due| due <= now)
}

fn shows_motion(tree: &Tree, id: WidgetId, motion: &Motion) -> bool {
    is_in_sight(tree, id, tree[id].style.inherited.visible, motion.reveal())
}

/// The undrawn node, if any, that must be drawn before `motion` can be seen.
fn awaited(tree: &Tree, id: WidgetId, motion: &Motion) -> Option<WidgetId> {
    let node = &tree[id];
    let is_drawn = |id| tree[node.window].drawing.shows(tree, id);
    if is_drawn(id) {
        return None;
    }
    // A node that covers its own layout box, as a rotated square does, is drawn as soon as that box
    // is in view.
    let covers_its_place = || {
        let (look, place) = (&node.style.look, node.placed.size().to_rect());
        let covered = look.transform(place.size()).unwrap_or_default().transform_rect_bbox(place);
        look.opacity > 0.0 && place.area() > 0.0 && covered.inflate(0.01, 0.01).contains_rect(place)
    };
    node.parent.filter(|&parent| !is_drawn(parent)).or_else(|| match motion.reveal() {
        Reveal::WhereDrawn => Some(id),
        Reveal::InPlace => covers_its_place().then_some(id),
        Reveal::FromAnywhere | Reveal::EvenIfHidden => None,
    })
}

/// Whether a change to a node could be seen, going by the last frame.
fn is_in_sight(tree: &Tree, id: WidgetId, visible: bool, reveal: Reveal) -> bool {
    let node = &tree[id];
    let window = &tree[node.window];
    let is_drawn = |id| window.drawing.shows(tree, id);
    if window.pixels.contains(&0)
        || !node.is_displayed()
        || !visible && reveal < Reveal::EvenIfHidden
    {
        return false;
    }
    is_drawn(id)
        || reveal > Reveal::WhereDrawn
            && node.parent.is_none_or(is_drawn)
            && (reveal > Reveal::InPlace || tree.has_place_in_view(id))
}

impl Styler<'_> {
    /// The style to show for a node that the cascade has given `new`.
    #[inline]
    pub(super) fn in_motion(
        &mut self,
        id: WidgetId,
        new: Rc<Computed>,
        cause: Cause,
    ) -> Rc<Computed> {
        let (timing, is_awaited) =
            (&new.look.motion, self.tree[id].flags.contains(Flags::AWAITS_MOTION));
        if timing.names.is_empty()
            && !(timing.has_transitions() || is_awaited || self.styles.motions.has(id))
        {
            return new;
        }
        self.with_motion(id, new, cause)
    }

    #[inline(never)]
    fn with_motion(&mut self, id: WidgetId, new: Rc<Computed>, cause: Cause) -> Rc<Computed> {
        let (now, known, node) = (self.since, self.styles.motions.take(id), &self.tree[id]);
        if node.flags.contains(Flags::AWAITS_MOTION)
            && let Some(endings) = self.styles.motions.endings.get_mut(&id)
        {
            // The endings of motions that are still running are added again below.
            endings.retain(|ending| ending.at <= now);
        }
        let timing = &new.look.motion;
        let is_still = known.is_none() && timing.names.is_empty() && !timing.has_transitions();
        if is_still || new.layout.taffy.display == taffy::Display::None {
            return new;
        }
        let is_new = !node.flags.contains(Flags::STYLED) || !node.is_displayed();
        let mut motion = known.unwrap_or_else(|| Motion::new(node.style.clone()));
        let start = if is_new && timing.has_transitions() { self.starting_style(id) } else { None };
        let (node, cascade) = (&self.tree[id], &self.styles.cascade);
        let (is_awaited, reduced) =
            (node.flags.contains(Flags::AWAITS_MOTION), cascade.preferences.reduced_motion);
        let has_changed = cause == Cause::Edit && node.flags.contains(Flags::STYLED);
        if (start.is_some() || has_changed) && (is_awaited || !reduced) {
            let (visible, is_starting) =
                (node.style.inherited.visible || new.inherited.visible, start.is_some());
            let seen = |reveal| {
                is_starting
                    || is_awaited
                    || is_in_sight(self.tree, id, visible, reveal)
                    || self.is_arriving(id)
            };
            motion.base = start.unwrap_or(motion.base);
            motion.transition(&new, now, seen);
            motion
                .transition_variables(&new, &cascade.index.registry, now, || seen(Reveal::InPlace));
        }
        // Text takes its new colour at once, and could not be read on a fill that lagged behind.
        if self.styles.has_new_look && self.has_themes_transitions(id) {
            motion.stop_fill_transitions();
        }
        // A transition that is skipped has ended.
        let mut endings = Vec::new();
        if reduced {
            let skipped = motion.endings(now).into_iter().filter(|ending| !ending.is_animation);
            endings.extend(skipped.map(|ending| Ending { at: now, ..ending }));
            motion.stop_transitions();
        }
        motion.base = new;
        let parent = node.parent.map_or(&self.styles.initial, |parent| &self.tree[parent].style);
        motion.animate(
            cascade,
            parent,
            &mut NodeSite { tree: self.tree, fonts: self.fonts, id },
            now,
        );
        if is_awaited {
            endings.extend(motion.endings(now));
            self.styles.motions.endings.entry(id).or_default().extend(endings);
        }
        self.sample(id, motion)
    }

    /// Whether a node's `transition-property` comes from the theme, and not from the app.
    fn has_themes_transitions(&self, id: WidgetId) -> bool {
        let cascade = &self.styles.cascade;
        let (matched, inline, _) = inputs(self.tree, cascade, id, None);
        let mut rules = matched.iter().map(|&rule| &cascade.index.rules[rule as usize]);
        let strongest = rules.rfind(|own| own.rule.style.may_set(Prop::TransitionProperty));
        strongest.is_some_and(|own| own.is_of_theme) && !inline.may_set(Prop::TransitionProperty)
    }

    /// The style that a node's first transitions start from, if it may have one.
    fn starting_style(&mut self, id: WidgetId) -> Option<Rc<Computed>> {
        let mut dependencies =
            self.styles.cascade.index.invalidation_map.of(Change::State(State::Starting));
        let may_have =
            dependencies.next().is_some() || self.tree[id].inline.depends_on(State::Starting);
        drop(dependencies);
        may_have.then(|| {
            resolve(
                (self.tree, &mut self.styles.cascade, self.fonts),
                id,
                None,
                Some(State::Starting),
            )
        })
    }

    /// Advances a motion of fills alone by editing the style in place, and says whether it could.
    fn move_fills(&mut self, id: WidgetId) -> bool {
        let (now, Styles { cascade, motions, .. }) = (self.now, &mut *self.styles);
        let Some(motion) = motions.all.get_mut(&id) else { return false };
        let node = &mut self.tree[id];
        let is_in_place = !cascade.preferences.reduced_motion
            && motion.moves_only_fills(now)
            && is_self_contained(&node.style);
        let Some(shown) = Rc::get_mut(&mut node.style).filter(|_| is_in_place) else {
            return false;
        };
        motion.apply(&motion.base, now, false, shown);
        shown.finish_look();
        motion.shown_at = now;
        let (is_animated, mut changes) = (boxes::is_animated(shown), Changes::from(Affects::Fill));
        changes.add(Affects::Border);
        self.tree.viewport_of(id).drawing.set_animated(id, is_animated);
        self.tree.recolor(id, changes);
        true
    }

    /// Returns the style at this moment, and keeps `motion` for as long as it affects the node.
    fn sample(&mut self, id: WidgetId, mut motion: Motion) -> Rc<Computed> {
        let (now, reduced) = (self.now, self.styles.cascade.preferences.reduced_motion);
        motion.drop_finished(now);
        if motion.is_empty() {
            return motion.base;
        }
        let mut shown = motion.over(&motion.base, now, reduced);
        let variables = motion.variables(now, reduced).map(|(name, text)| {
            let variable =
                Variable { name: (*name).into(), value: Template(vec![Piece::Text(text.into())]) };
            Declaration::Custom { variable: variable.into(), important: true }
        });
        let color = (shown.inherited.color != motion.base.inherited.color).then(|| {
            Declaration::Set(Longhand::Color(
                Head { slots: 1, important: true },
                shown.inherited.color.into(),
            ))
        });
        let moving = Vec::from_iter(variables.chain(color));
        if !moving.is_empty() {
            // Resolve again, so that properties which use the animated variables or `currentcolor`
            // follow.
            let mut inline = self.tree[id].inline.clone();
            moving.into_iter().for_each(|each| inline.push(each));
            shown = motion.over(&self.resolve_style(id, Some(&inline)), now, reduced);
        }
        motion.shown_at = now;
        if !reduced && motion.due().is_some() {
            self.styles.motions.active.insert(id);
        }
        self.styles.motions.all.insert(id, motion);
        Rc::new(shown)
    }

    /// Starts the animations within a node again, now that it is displayed.
    pub(super) fn restart_animations(&mut self, id: WidgetId) {
        let now = self.now;
        if !self.styles.motions.all.is_empty() {
            for id in self.tree.subtree(id).skip(1).collect::<Vec<_>>() {
                if let Some(motion) = self.styles.motions.all.get_mut(&id) {
                    motion.restart_animations(now);
                    self.tree.mark_style(id, Reach::Itself);
                }
            }
        }
    }

    /// Whether a node is within one that is not drawn yet, but is fading or sliding in.
    fn is_arriving(&self, id: WidgetId) -> bool {
        let drawing = &self.tree[self.tree[id].window].drawing;
        let mut undrawn =
            self.tree.lineage(id).skip(1).take_while(|&id| !drawing.shows(self.tree, id));
        !self.styles.motions.active.is_empty()
            && undrawn.any(|id| self.styles.motions.active.contains(&id))
    }
}
