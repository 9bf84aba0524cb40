//! Lays transitions and animations over resolved styles, and says when they need a frame.

use std::rc::Rc;
use std::time::Duration;

use kurbo::Rect;

use crate::motion::{Micros, Motion, Sway};
use crate::style::{Computed, Styled};
use crate::tree::{Flags, WidgetId};
use crate::ui::{Ui, WindowId};

impl Ui {
    fn micros(&self) -> Micros {
        self.now().as_micros() as Micros
    }

    /// The style to show for a node that the cascade has given `new`. With `follows`, the change
    /// comes from an ancestor's motion, and so starts no transition.
    pub(super) fn in_motion(
        &mut self,
        id: WidgetId,
        new: Rc<Computed>,
        follows: bool,
    ) -> Rc<Computed> {
        let (now, known, node) = (self.micros(), self.motions.take(id), &self.tree[id]);
        let timing = &new.look.motion;
        let is_still = known.is_none() && timing.names.is_empty() && !timing.has_transitions();
        if is_still || new.layout.taffy.display == taffy::Display::None {
            return new;
        }
        let mut motion = known.unwrap_or_else(|| Motion::new(node.style.clone()));
        if self.reduced_motion() {
            motion.stop_transitions();
        } else if !follows && node.flags.contains(Flags::STYLED) {
            let visible = node.style.inherited.visible || new.inherited.visible;
            let seen = |sway| self.is_in_sight(id, visible, sway) || self.is_arriving(id);
            motion.transition(&new, now, seen);
        }
        motion.base = new;
        motion.animate(&self.cascade, self.parent_style(id), now);
        self.sample(id, motion)
    }

    /// Gives the style of this moment, and keeps `motion` for as long as it has more to say.
    fn sample(&mut self, id: WidgetId, mut motion: Motion) -> Rc<Computed> {
        let (now, reduced) = (self.micros(), self.reduced_motion());
        motion.drop_finished(now);
        if motion.is_empty() {
            return motion.base;
        }
        let mut shown = motion.over(&motion.base, now, reduced);
        if shown.inherited.color != motion.base.inherited.color {
            // All that is declared as `currentcolor` goes along.
            let mut inline = self.tree[id].inline.clone();
            let color = crate::style::Style::new().color(shown.inherited.color);
            for mut declaration in color.declarations().iter().cloned() {
                declaration.make_important();
                inline.push(declaration);
            }
            shown = motion.over(&self.resolve_style(id, Some(&inline)), now, reduced);
        }
        motion.shown_at = now;
        if !reduced && motion.due().is_some() {
            self.motions.active.insert(id);
        }
        self.motions.all.insert(id, motion);
        Rc::new(shown)
    }

    /// Starts the animations within a node again, now that it is displayed.
    pub(super) fn restart_animations(&mut self, id: WidgetId) {
        let now = self.micros();
        if !self.motions.all.is_empty() {
            for id in self.tree.subtree(id).skip(1).collect::<Vec<_>>() {
                if let Some(motion) = self.motions.all.get_mut(&id) {
                    motion.restart_animations(now);
                    self.tree.mark_style(id, crate::style::Reach::Itself);
                }
            }
        }
    }

    /// The motions in a window that would show something new.
    fn due_motions(&self, window: WindowId) -> impl Iterator<Item = (WidgetId, &Motion)> {
        let motions = self.motions.active.iter().map(|id| (*id, &self.motions.all[id]));
        motions.filter(move |(id, motion)| {
            self.tree[*id].window == window && motion.due().is_some_and(|due| due <= self.micros())
        })
    }

    fn shows_motion(&self, id: WidgetId, motion: &Motion) -> bool {
        self.is_in_sight(id, self.tree[id].style.inherited.visible, motion.sway())
    }

    pub(crate) fn is_moving(&self, window: WindowId) -> bool {
        self.due_motions(window).any(|(id, motion)| self.shows_motion(id, motion))
    }

    /// When the next delay ends.
    pub(crate) fn next_motion(&self) -> Option<Duration> {
        let dues = self.motions.active.iter().filter_map(|id| self.motions.all[id].due());
        let first = dues.filter(|&due| due > self.micros()).reduce(f64::min)?;
        Some(Duration::from_micros(first as u64))
    }

    /// Moves a window's motions on to this moment. Loops that are out of sight cost no more.
    pub(crate) fn motion_pass(&mut self, window: WindowId) {
        if self.motions.active.is_empty() {
            return;
        }
        self.tree.tidy();
        self.style_pass(false);
        let due = self.due_motions(window);
        let due = due.filter(|(id, motion)| !motion.is_endless() || self.shows_motion(*id, motion));
        for id in due.map(|(id, _)| id).collect::<Vec<_>>() {
            if let Some(motion) = self.motions.take(id) {
                let style = self.sample(id, motion);
                self.show_style(id, style);
            }
        }
        self.style_pass(true);
    }

    /// Whether a change to a node could be seen, going by the last frame.
    fn is_in_sight(&self, id: WidgetId, visible: bool, sway: Sway) -> bool {
        let node = &self.tree[id];
        let window = &self.windows[node.window.0];
        let is_drawn = |id| window.drawing.shows(&self.tree, id);
        if window.pixels.contains(&0) || !node.is_displayed() || !visible && sway < Sway::Anything {
            return false;
        }
        is_drawn(id)
            || sway > Sway::Paint
                && node.parent.is_none_or(is_drawn)
                && (sway > Sway::InPlace || self.has_place_in_view(id))
    }

    /// Whether a node is within one that is not drawn yet, but is fading or sliding in.
    fn is_arriving(&self, id: WidgetId) -> bool {
        let drawing = &self.windows[self.tree[id].window.0].drawing;
        let mut undrawn =
            self.tree.lineage(id).skip(1).take_while(|&id| !drawing.shows(&self.tree, id));
        !self.motions.active.is_empty() && undrawn.any(|id| self.motions.active.contains(&id))
    }

    /// Whether a node's box, before its own transform, is inside all that clips it.
    fn has_place_in_view(&self, id: WidgetId) -> bool {
        let node = &self.tree[id];
        let own = node.placed.size().to_rect() + node.origin();
        let through = |rect: Rect, id| {
            let node = &self.tree[id];
            let (mut rect, view) = (rect - node.scroll_offset(), node.placed.padding_box());
            if node.clips() || node.parent.is_none() {
                rect = rect.overlaps(view).then(|| rect.intersect(view))?;
            }
            Some(node.to_parent().transform_rect_bbox(rect))
        };
        self.tree.lineage(id).skip(1).try_fold(own, through).is_some()
    }
}
