//! Lays transitions and animations over resolved styles, and says when they need a frame.

use std::rc::Rc;
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::FrameStats;
use super::style::{Cause, Styler, Styles};
use crate::style::motion::{Micros, Motion, Reveal};
use crate::style::{Computed, Declaration, Head, Longhand};
use crate::tree::{Flags, Tree, WidgetId, WindowId};

#[derive(Default)]
pub(crate) struct Motions {
    pub all: FxHashMap<WidgetId, Motion>,
    /// Those that have yet to come to rest.
    pub active: FxHashSet<WidgetId>,
}

impl Motions {
    pub fn take(&mut self, id: WidgetId) -> Option<Motion> {
        let motion = self.all.remove(&id)?;
        self.active.remove(&id);
        Some(motion)
    }

    /// Whether a window needs a frame for its motions.
    pub fn is_moving(&self, tree: &Tree, window: WindowId, now: Micros) -> bool {
        self.due(tree, window, now).any(|(id, motion)| shows_motion(tree, id, motion))
    }

    /// When the next delay ends.
    pub fn next_start(&self, now: Micros) -> Option<Duration> {
        let dues = self.active.iter().filter_map(|id| self.all[id].due());
        Some(Duration::from_micros(dues.filter(|&due| due > now).reduce(f64::min)? as u64))
    }

    /// The motions in a window that would show something new.
    fn due(
        &self,
        tree: &Tree,
        window: WindowId,
        now: Micros,
    ) -> impl Iterator<Item = (WidgetId, &Motion)> {
        self.active.iter().map(|id| (*id, &self.all[id])).filter(move |(id, motion)| {
            tree[*id].window == window && motion.due().is_some_and(|due| due <= now)
        })
    }
}

/// Moves a window's motions on to this moment. Loops that are out of sight cost no more.
pub(crate) fn run(
    tree: &mut Tree,
    styles: &mut Styles,
    stats: &mut FrameStats,
    window: WindowId,
    now: Micros,
) {
    if styles.motions.active.is_empty() {
        return;
    }
    tree.tidy();
    let mut styler = Styler { tree, styles, stats, now };
    styler.restyle_queued(Cause::Edit);
    let due = styler.styles.motions.due(styler.tree, window, now);
    let due =
        due.filter(|(id, motion)| !motion.is_endless() || shows_motion(styler.tree, *id, motion));
    for id in due.map(|(id, _)| id).collect::<Vec<_>>() {
        if let Some(motion) = styler.styles.motions.take(id) {
            let style = styler.sample(id, motion);
            styler.show_style(id, style);
        }
    }
    styler.restyle_queued(Cause::Motion);
}

fn shows_motion(tree: &Tree, id: WidgetId, motion: &Motion) -> bool {
    is_in_sight(tree, id, tree[id].style.inherited.visible, motion.reveal())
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
    pub(super) fn in_motion(
        &mut self,
        id: WidgetId,
        new: Rc<Computed>,
        cause: Cause,
    ) -> Rc<Computed> {
        let (now, known, node) = (self.now, self.styles.motions.take(id), &self.tree[id]);
        let timing = &new.look.motion;
        let is_still = known.is_none() && timing.names.is_empty() && !timing.has_transitions();
        if is_still || new.layout.taffy.display == taffy::Display::None {
            return new;
        }
        let mut motion = known.unwrap_or_else(|| Motion::new(node.style.clone()));
        if self.styles.cascade.reduced_motion {
            motion.stop_transitions();
        } else if cause == Cause::Edit && node.flags.contains(Flags::STYLED) {
            let visible = node.style.inherited.visible || new.inherited.visible;
            let seen = |reveal| is_in_sight(self.tree, id, visible, reveal) || self.is_arriving(id);
            motion.transition(&new, now, seen);
        }
        motion.base = new;
        motion.animate(&self.styles.cascade, self.parent_style(id), now);
        self.sample(id, motion)
    }

    /// Gives the style of this moment, and keeps `motion` for as long as it has more to say.
    fn sample(&mut self, id: WidgetId, mut motion: Motion) -> Rc<Computed> {
        let (now, reduced) = (self.now, self.styles.cascade.reduced_motion);
        motion.drop_finished(now);
        if motion.is_empty() {
            return motion.base;
        }
        let mut shown = motion.over(&motion.base, now, reduced);
        if shown.inherited.color != motion.base.inherited.color {
            // All that is declared as `currentcolor` goes along.
            let mut inline = self.tree[id].inline.clone();
            let head = Head { slots: 1, important: true };
            inline.push(Declaration::Set(Longhand::Color(head, shown.inherited.color.into())));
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
                    self.tree.mark_style(id, crate::style::Reach::Itself);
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
