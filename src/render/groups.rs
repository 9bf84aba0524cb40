//! Paints the draws that are blended as one picture, and the backdrops that are filtered.

use super::encode::with_margin;
use super::filters::{Filtering, Patch, needed};
use super::painter::Painter;
use super::pass_recorder::{Layer, View};
use super::pipelines::Effect;
use super::pixels::Pixels;
use super::texture::Surface;
use super::{RenderError, wgpu};
use crate::display::{self, Bounds, FilterFrame, GroupId, Item, Join, LayerEffects};

/// The most groups in one layer. Each is checked against all the others.
const MAX_SHARING: usize = 128;

#[derive(Clone, Copy)]
struct Head<'a> {
    id: GroupId,
    opacity: f32,
    effects: Option<&'a LayerEffects>,
    margin: f32,
}

struct Group<'a, 'v> {
    head: Head<'a>,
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

fn shifted(frame: FilterFrame, margin: f32) -> FilterFrame {
    FilterFrame { transform: with_margin(frame.transform, margin), ..frame }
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
        let Some(first) = groups.first() else { return Ok(()) };
        self.flush();
        let (margin, limit) = (first.head.margin, self.limit(first.head.margin));
        let by = margin - self.recorder.top.margin;
        let wanted = |group: &Group| Bounds::from(group.area).translate(by, by);
        let area = match first.head.effects.filter(|effects| effects.spreads()) {
            None => groups.iter().map(|group| group.area).fold(Pixels::NONE, Pixels::union),
            Some(effects) => {
                let read = needed(&effects.filters, &shifted(effects.frame, margin), wanted(first));
                let drawn = self.covered(first.members, depth + 1, margin);
                self.fitting(drawn.intersect(Pixels::nearest(read.intersect(limit))))
            }
        };
        if area.is_empty() {
            return Ok(());
        }
        let surface = self.resources.pool.take(self.gpu, area.size());
        let clear = Some(wgpu::Color::TRANSPARENT);
        self.recorder.push(Layer { surface, origin: area.origin(), area, margin, clear });
        let paint = |group: &Group| self.paint(group.members, depth + 1);
        display::with_stack(|| groups.iter().try_for_each(paint))?;
        let layer = self.recorder.pop();
        for group in &groups {
            let Head { opacity, effects, .. } = group.head;
            let Some(effects) = effects else {
                let [x, y, ..] = self.recorder.top.region(area);
                let region = [-(x as i32), -(y as i32), 0, 0];
                let view = View { region, amount: opacity, ..View::default() };
                self.recorder.effect(Effect::BlendGroup, &layer.surface.source, view, group.area);
                continue;
            };
            let mut filtering =
                Filtering::new(self.gpu, &mut self.recorder, &mut self.resources.pool, limit);
            let (patch, frame) = (Patch::of(&layer, area), shifted(effects.frame, margin));
            if let Some(patch) = filtering.run(patch, &effects.filters, &frame, wanted(group)) {
                filtering.join(patch.moved([-by; 2]), opacity, effects.join, group.area);
            }
        }
        self.resources.pool.give_back(layer.surface);
        self.stats.layers += 1;
        Ok(())
    }

    /// What lies behind `pixels` of the top layer, through the filters of the draw's backdrop.
    pub fn backdrop(&mut self, index: u32, pixels: Pixels) -> Surface {
        let draw = &self.draws[index as usize];
        let backdrop = draw.items.iter().find_map(|item| match item {
            Item::Backdrop(backdrop) => Some(backdrop),
            _ => None,
        });
        let backdrop = backdrop.expect("only a backdrop is bound as one");
        let (margin, behind) =
            (self.recorder.top.margin, self.recorder.layer(backdrop.own_groups.into()));
        let by = margin - behind.margin;
        let mut seen = Pixels::nearest(Bounds::from(pixels).translate(-by, -by));
        if behind.margin == 0.0 {
            seen = seen.intersect(self.store.index.draws[index as usize]);
        }
        let seen = Some(seen.intersect(behind.area)).filter(|seen| !seen.is_empty());
        let patch = seen.map(|seen| Patch::of(behind, seen).moved([by; 2]));

        let (shape, transform) = (backdrop.shape, draw.transform);
        let frame = shifted(FilterFrame { shape, ink: shape.rect, transform }, margin);
        let filters: Vec<_> = backdrop.filters.iter().map(|each| each.placed(transform)).collect();
        let area = Bounds::from(self.fitting(pixels));
        let mut filtering =
            Filtering::new(self.gpu, &mut self.recorder, &mut self.resources.pool, area);
        let patch = patch.and_then(|mut patch| {
            patch.is_endless = true;
            filtering.run(patch, &filters, &frame, area)
        });
        self.stats.layers += 1;
        filtering.into_surface(patch, area)
    }

    /// The drawable bounds of a layer with this margin.
    fn limit(&self, margin: f32) -> Bounds {
        Bounds::from(self.whole).inflate(margin).translate(margin, margin)
    }

    /// Crops `area` to the largest texture size.
    fn fitting(&self, area: Pixels) -> Pixels {
        let most = |start: u16| (u32::from(start) + self.gpu.max_side()).min(65_535) as u16;
        Pixels { x1: area.x1.min(most(area.x0)), y1: area.y1.min(most(area.y0)), ..area }
    }

    /// The group that encloses `draw` at nesting `depth`, where 0 is the outermost.
    fn head(&self, draw: u32, depth: u16) -> Option<Head<'a>> {
        let inner = self.store.spans[draw as usize].groups.checked_sub(depth)?.checked_sub(1)?;
        let draws: &'a [_] = self.draws;
        let mut groups = draws[draw as usize].scopes().filter_map(|scope| match &scope.effect {
            &display::Effect::Group { id, opacity, ref effects } => {
                Some(Head { id, opacity, effects: effects.as_deref(), margin: scope.margin })
            }
            display::Effect::Clip { .. } => None,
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
                _ => self.draws[index].bounds_past(inner.into()),
            };
            Some(Pixels::nearest(own.translate(margin, margin)))
                .filter(|own| !own.is_empty())
                .unwrap_or(Pixels::NONE)
        });
        bounds.fold(Pixels::NONE, Pixels::union)
    }

    /// Takes the leading groups that can share a layer: they lie close, and do not overlap.
    fn take_groups<'v>(&self, visible: &mut &'v [u32], depth: u16) -> Vec<Group<'a, 'v>> {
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
            if !area.is_empty() {
                (whole, used) = (whole.union(area), used + area.area());
                if groups.len() >= MAX_SHARING
                    || whole.area() > 4 * used
                    || groups.iter().any(|group| group.area.overlaps(area))
                {
                    break;
                }
            }
            groups.push(Group { head, members, area });
            *visible = rest;
        }
        groups
    }
}
