//! Paints the draws that are blended as one picture: those of a group, or of the list's scroller.

use std::rc::Rc;

use super::RenderError;
use super::filters::{Filtering, Patch, needed, with_margin};
use super::layer_cache::{KeptLayer, LayerId};
use super::layer_contents::Contents;
use super::painter::Painter;
use super::pass_recorder::Layer;
use super::pixels::Pixels;
use super::renderer::Resources;
use super::store::Store;
use crate::display::{self, Bounds, DisplayList, Effect, Join, LayerEffects, Scope};

/// The most groups in one layer. Each is checked against all the others.
const MAX_SHARING: usize = 128;

#[derive(Clone, Copy)]
struct Head<'a> {
    id: LayerId,
    scope: &'a Rc<Scope>,
    opacity: f32,
    effects: Option<&'a LayerEffects>,
    /// The number of groups around the members, this one included.
    depth: u16,
}

struct Group<'a, 'v> {
    head: Head<'a>,
    /// The members that are being painted. There is at least one.
    members: &'v [u32],
    /// The pixels that the group changes in the layer below.
    area: Pixels,
}

impl Head<'_> {
    fn join(&self) -> Join {
        self.effects.map_or(Join::OVER, |effects| effects.join)
    }

    /// Whether the group can share a layer: it and its members change only their own pixels.
    fn can_share(&self) -> bool {
        matches!(self.join(), Join::Over(_))
            && self.effects.is_none_or(|effects| !effects.is_cut && !effects.spreads())
    }
}

impl Group<'_, '_> {
    /// All the group's draws, painted or not, and the index of one. Returns `None` if its picture
    /// cannot be kept, as that of a mask or of a group within a blur is not.
    fn contents(&self, store: &Store, list: &DisplayList) -> Option<(Contents, u32)> {
        let Head { id, scope, .. } = self.head;
        let is_on_target = scope.parent.as_ref().is_none_or(|outer| outer.margin == 0.0);
        if !is_on_target || !matches!(self.head.join(), Join::Over(_)) {
            return None;
        }
        let (first, last) = (*self.members.first()?, *self.members.last()?);
        let run = match id {
            LayerId::Scroller => list.scroller()?.draws.clone(),
            LayerId::Group(id) => {
                let before = list.draws()[..first as usize].iter().rev();
                let before = before.take_while(|draw| draw.is_in_group(id)).count();
                let after = list.draws()[last as usize..].iter();
                let after = after.take_while(|draw| draw.is_in_group(id)).count();
                first - before as u32..last + after as u32
            }
        };
        let contents = Contents::of(store, list, scope, run)?;
        contents.area.holds(self.area).then_some((contents, first))
    }
}

impl<'a> Painter<'a> {
    /// Removes from `visible` and paints the first group at nesting `depth`, and any following
    /// groups that can share its layer.
    pub fn paint_leading_groups(
        &mut self,
        visible: &mut &[u32],
        depth: u16,
    ) -> Result<(), RenderError> {
        let mut groups = self.take_groups(visible, depth);
        groups.retain(|group| !group.area.is_empty());
        display::with_stack(|| match &groups[..] {
            [] => Ok(()),
            [group] => self.paint_alone(group),
            groups => self.paint_together(groups),
        })
    }

    /// The draws before, in and after the scroller's content, if that is at nesting `depth` and
    /// `visible` has any of it.
    pub fn split_at_scroller<'v>(
        &self,
        visible: &'v [u32],
        depth: u16,
    ) -> Option<(&'v [u32], &'v [u32], &'v [u32])> {
        let scroller = self.scroller?;
        let place = |end: u32| visible.partition_point(|&draw| draw < end);
        let (start, end) = (place(scroller.draws.start), place(scroller.draws.end));
        let is_group = |scope: &&Scope| matches!(scope.effect, Effect::Group { .. });
        (start < end && scroller.scope.lineage().filter(is_group).count() == usize::from(depth))
            .then(|| (&visible[..start], &visible[start..end], &visible[end..]))
    }

    /// Paints `members` of the scroller's content through its layer.
    pub fn paint_scroller(&mut self, members: &[u32], depth: u16) -> Result<(), RenderError> {
        let Some(scroller) = self.scroller.take() else { return Ok(()) };
        let (id, scope) = (LayerId::Scroller, &scroller.scope);
        let head = Head { id, scope, opacity: 1.0, effects: None, depth };
        let area = self.covered(members, depth, 0.0).intersect(self.recorder.top.area);
        if !area.is_empty() {
            self.paint_alone(&Group { head, members, area })?;
        }
        self.scroller = Some(scroller);
        Ok(())
    }

    fn paint_alone(&mut self, group: &Group<'a, '_>) -> Result<(), RenderError> {
        self.flush();
        let Some(mut kept) = self.kept_layer(group) else {
            let surface = self.resources.pool.take(self.gpu, group.area.size());
            let layer = Layer::new(surface, group.area, self.recorder.top.margin);
            self.paint_members(layer.clone(), group.head, group.members)?;
            self.join(&layer, group);
            self.resources.pool.give_back(layer.surface);
            return Ok(());
        };
        let mut stale = kept.take_stale(group.area);
        // A filter's passes cost more than a few pixels, and atlas stages allow only one walk.
        if stale.len() > 1 && (group.head.scope.margin > 0.0 || !self.stages.is_empty()) {
            stale = vec![stale.into_iter().fold(Pixels::NONE, Pixels::union)];
        }
        self.stats.layers_reused += usize::from(stale.is_empty());
        for part in stale {
            let touches = |draw: &u32| self.store.index.draws[*draw as usize].overlaps(part);
            let members: Vec<_> = group.members.iter().copied().filter(touches).collect();
            self.paint_members(kept.layer(part), group.head, &members)?;
        }
        self.join(&kept.layer(group.area), group);
        self.layers.put_back(group.head.id, kept);
        Ok(())
    }

    /// Paints groups that do not overlap on one layer, and keeps those that it has whole.
    fn paint_together(&mut self, groups: &[Group<'a, '_>]) -> Result<(), RenderError> {
        self.flush();
        let area = groups.iter().map(|group| group.area).fold(Pixels::NONE, Pixels::union);
        let surface = self.resources.pool.take(self.gpu, area.size());
        self.recorder.push(Layer::new(surface, area, self.recorder.top.margin));
        for group in groups {
            self.paint(group.members, group.head.depth)?;
        }
        let layer = self.recorder.pop();
        self.stats.layers += 1;
        for group in groups {
            self.join(&layer, group);
        }

        let pool = &mut self.resources.pool;
        let Some(surface) = self.layers.hold(layer.surface, pool) else { return Ok(()) };
        for group in groups {
            let contents = group.contents(self.store, self.list);
            if let Some(contents) = contents.filter(|(contents, _)| contents.area == group.area) {
                self.layers.adopt(group.head.id, contents, &surface, layer.origin);
            }
        }
        self.layers.discard(surface, pool);
        Ok(())
    }

    /// Whether the group has a kept layer with pixels to reuse.
    fn is_kept(&mut self, group: &Group<'a, '_>) -> bool {
        let contents = || group.contents(self.store, self.list);
        self.layers.refresh(group.head.id, &mut self.resources.pool, contents)
    }

    /// Takes the group's kept layer from the cache, or else starts one, with room for all of it.
    fn kept_layer(&mut self, group: &Group<'a, '_>) -> Option<KeptLayer> {
        let is_kept = self.is_kept(group);
        let pool = &mut self.resources.pool;
        if !is_kept {
            let has_room = self.layers.make_room(4 * group.area.area(), pool);
            let contents = has_room.then(|| group.contents(self.store, self.list))??;
            return self.layers.create(contents, self.gpu, pool);
        }
        let mut kept = self.layers.take(group.head.id)?;
        if !kept.has_room() {
            let old = kept.layer(kept.part_in_room());
            let Some(old_surface) = self.layers.enlarge(&mut kept, self.gpu, pool) else {
                self.layers.discard(kept.surface, pool);
                return None;
            };
            self.recorder.push(kept.layer(old.area));
            self.recorder.blend(&old, 1.0, old.area);
            self.recorder.pop();
            self.layers.discard(old_surface, pool);
        }
        Some(kept)
    }

    /// Replaces the area of `layer`, which has the margin of the top one, with the picture of
    /// `members`. Filters that spread pixels are applied here, and other filters by `join`.
    fn paint_members(
        &mut self,
        layer: Layer,
        head: Head<'a>,
        members: &[u32],
    ) -> Result<(), RenderError> {
        self.stats.layers += 1;
        let Some(effects) = head.effects.filter(|effects| effects.spreads()) else {
            self.recorder.push_erased(layer, &self.resources.images.placeholder);
            self.paint(members, head.depth)?;
            self.recorder.pop();
            return Ok(());
        };
        let (margin, by) = (head.scope.margin, head.scope.margin - layer.margin);
        let (frame, limit) = (with_margin(effects.frame, margin), self.limit(margin));
        let wanted = Bounds::from(layer.area).translate(by, by);
        let read = Pixels::nearest(needed(&effects.filters, &frame, wanted).intersect(limit));
        let area = self.fitting(self.covered(members, head.depth, margin).intersect(read));
        let mut input = None;
        if !area.is_empty() {
            let surface = self.resources.pool.take(self.gpu, area.size());
            self.recorder.push(Layer::new(surface, area, margin));
            self.paint(members, head.depth)?;
            input = Some(self.recorder.pop());
        }
        let Resources { pool, images, .. } = self.resources;
        let mut filtering = Filtering::new(self.gpu, &mut self.recorder, pool, limit);
        let patch = input.as_ref().and_then(|input| {
            filtering.run(Patch::of(input, area), &effects.filters, &frame, wanted)
        });
        filtering.write(patch.map(|patch| patch.moved([-by; 2])), layer, &images.placeholder);
        drop(filtering);
        if let Some(input) = input {
            pool.give_back(input.surface);
        }
        Ok(())
    }

    /// Composites the group's area of `layer` onto the top layer.
    fn join(&mut self, layer: &Layer, group: &Group<'a, '_>) {
        let Head { opacity, effects, .. } = group.head;
        let Some(effects) = effects else { return self.recorder.blend(layer, opacity, group.area) };
        let filters = if effects.spreads() { &[] } else { &*effects.filters };
        let (frame, area) = (with_margin(effects.frame, layer.margin), group.area.into());
        let mut filtering =
            Filtering::new(self.gpu, &mut self.recorder, &mut self.resources.pool, area);
        if let Some(patch) = filtering.run(Patch::of(layer, group.area), filters, &frame, area) {
            filtering.join(patch, opacity, effects.join, group.area);
        }
    }

    /// The drawable bounds of a layer with this margin.
    fn limit(&self, margin: f32) -> Bounds {
        Bounds::from(self.store.whole).inflate(margin).translate(margin, margin)
    }

    /// Crops `area` to the largest texture size.
    pub fn fitting(&self, area: Pixels) -> Pixels {
        let most = |start: u16| (u32::from(start) + self.gpu.max_side()).min(65_535) as u16;
        Pixels { x1: area.x1.min(most(area.x0)), y1: area.y1.min(most(area.y0)), ..area }
    }

    /// The group that encloses `draw` at nesting `depth`, where 0 is the outermost.
    fn head(&self, draw: u32, depth: u16) -> Option<Head<'a>> {
        let inner = self.store.spans[draw as usize].groups.checked_sub(depth)?.checked_sub(1)?;
        let innermost = self.list.draws()[draw as usize].scope.as_ref();
        let scopes = std::iter::successors(innermost, |scope| scope.parent.as_ref());
        let mut groups = scopes.filter_map(|scope| match &scope.effect {
            &Effect::Group { id, opacity, ref effects } => {
                let (id, effects) = (LayerId::Group(id), effects.as_deref());
                Some(Head { id, scope, opacity, effects, depth: depth + 1 })
            }
            Effect::Clip { .. } => None,
        });
        groups.nth(inner.into())
    }

    /// The pixels that `members` paint, masks aside, on the layer at `depth` that has this
    /// `margin`.
    fn covered(&self, members: &[u32], depth: u16, margin: f32) -> Pixels {
        let only_cuts = |draw: u32| {
            let is_mask = |at| self.head(draw, at).is_some_and(|head| head.join() == Join::Keep);
            (depth..self.store.spans[draw as usize].groups).any(is_mask)
        };
        let bounds = members.iter().filter(|&&draw| !only_cuts(draw)).map(|&draw| {
            let (index, inner) = (draw as usize, self.store.spans[draw as usize].groups - depth);
            let own = match margin {
                0.0 => return self.store.index.draws[index],
                _ => self.list.draws()[index].bounds_past(inner.into()),
            };
            Some(Pixels::nearest(own.translate(margin, margin)))
                .filter(|own| !own.is_empty())
                .unwrap_or(Pixels::NONE)
        });
        bounds.fold(Pixels::NONE, Pixels::union)
    }

    /// Takes the leading groups that can share a layer: they lie close, do not overlap, and have no
    /// kept layer.
    fn take_groups<'v>(&mut self, visible: &mut &'v [u32], depth: u16) -> Vec<Group<'a, 'v>> {
        let (mut groups, mut whole, mut used) = (Vec::<Group>::new(), Pixels::NONE, 0);
        let Layer { area: all, margin, .. } = self.recorder.top;
        while let Some(head) = visible.first().and_then(|&draw| self.head(draw, depth)) {
            if groups.last().is_some_and(|last| !(last.head.can_share() && head.can_share())) {
                break;
            }
            let inside =
                |&&draw: &&u32| self.head(draw, depth).is_some_and(|own| own.id == head.id);
            let (members, rest) = visible.split_at(visible.iter().take_while(inside).count());
            let area = match head.join() {
                Join::Over(_) => self.covered(members, depth, margin).intersect(all),
                _ => all,
            };
            let group = Group { head, members, area };
            let is_kept = !area.is_empty() && self.is_kept(&group);
            if !area.is_empty() {
                (whole, used) = (whole.union(area), used + area.area());
                if groups.len() >= MAX_SHARING
                    || is_kept && !groups.is_empty()
                    || whole.area() > 4 * used
                    || groups.iter().any(|group| group.area.overlaps(area))
                {
                    break;
                }
            }
            groups.push(group);
            *visible = rest;
            if is_kept {
                break;
            }
        }
        groups
    }
}
