//! Finds the pixels that a scroll has only moved, so that a renderer can copy them.
//!
//! A pixel may be copied if the draws that touch it match, in order, those that touched the pixel
//! that it comes from. Two draws match if one is the other moved along, or if they are equal and
//! look the same all over the scroller. Whatever has no match is drawn again.

use std::rc::Rc;

use kurbo::{Affine, Vec2};
use peniko::Color;

use super::damage::Damage;
use super::{Bounds, Draw, Effect, Item, Scope, Shape, whole_translation};

/// Past this many draws with no match, a copy saves too little.
const MAX_UNMATCHED: usize = 64;

/// A hint that everything in `scope` has moved by whole pixels. A wrong hint costs only time.
pub(crate) struct Scrolled {
    pub scope: Rc<Scope>,
    pub by: Vec2,
}

impl Scrolled {
    /// The pixels that no clip around the content cuts, unless they cannot be moved as they are.
    fn view(&self, target: Bounds) -> Option<Bounds> {
        self.scope
            .unclipped_part(target, self.by)
            .filter(|view| self.scope.margin == 0.0 && !view.is_empty())
    }

    /// Whether most of what stays still behind the content is not of one colour, so that a copy of
    /// the target's pixels would save little. `draws` is the whole list.
    pub(super) fn is_over_picture<'a>(
        &self,
        draws: impl Iterator<Item = &'a Draw>,
        target: Bounds,
    ) -> bool {
        let Some(view) = self.view(target) else { return false };
        let (scroll, mut uneven, mut is_behind) = (Scroll { view, by: self.by }, 0.0, true);
        for draw in draws.filter(|draw| draw.bounds.overlaps(view)) {
            if scroll.hides_all_below(draw) {
                uneven = 0.0;
            }
            is_behind = is_behind && !draw.is_within(&self.scope);
            for item in if is_behind { &*draw.items } else { &[] } {
                let part = draw.bounds_of(item).intersect(view);
                if !part.is_empty() && flat_color(item, draw.transform, view).is_none() {
                    uneven += part.area();
                }
            }
        }
        uneven > view.area() / 2.0
    }
}

/// A part of the target that is the last revision's picture, moved.
#[derive(Debug)]
pub struct Shift {
    /// Where the pixels go.
    pub area: Bounds,
    /// How far they have moved.
    pub by: [f32; 2],
    pub(super) redraw: Damage,
}

impl Shift {
    /// All that is left to draw after the copy, in place of the revision's damage.
    pub fn redraw(&self) -> &[Bounds] {
        &self.redraw.rects
    }

    /// Compares two whole lists.
    pub(super) fn between<'a>(
        [old, new]: [impl Iterator<Item = &'a Draw>; 2],
        scrolled: &Scrolled,
        target: Bounds,
    ) -> Option<Self> {
        let (view, by) = (scrolled.view(target)?, scrolled.by);
        let [x, y] = [by.x as f32, by.y as f32];
        let area = view.intersect(view.translate(x, y));
        if area.is_empty() || area.area() < view.area() / 4.0 {
            return None;
        }
        let scroll = Scroll { view, by };
        let (old, new) = (scroll.seen(old, area.translate(-x, -y))?, scroll.seen(new, area)?);

        let (mut shift, mut spare) =
            (Self { area, by: [x, y], redraw: Damage::default() }, MAX_UNMATCHED);
        let (mut old, mut has_moved) = (&old[..], false);
        for new in new {
            if let Some(skipped) =
                old.iter().take(spare + 1).position(|old| scroll.matches(old, new))
            {
                has_moved |= old[skipped].transform != new.transform;
                old[..skipped].iter().for_each(|old| shift.add_unmatched(old, view, [x, y]));
                (old, spare) = (&old[skipped + 1..], spare - skipped);
            } else {
                spare = spare.checked_sub(1)?;
                shift.add_unmatched(new, view, [0.0; 2]);
            }
        }
        old.iter().for_each(|old| shift.add_unmatched(old, view, [x, y]));
        has_moved.then_some(shift)
    }

    /// Marks `bounds` of the old picture for redrawing, at the place that the copy moves it to.
    pub(super) fn add_outdated(&mut self, bounds: Bounds) {
        self.redraw.add(bounds.translate(self.by[0], self.by[1]).intersect(self.area));
    }

    /// Marks the part of `bounds` outside the copied area for redrawing.
    pub(super) fn add_uncopied(&mut self, bounds: Bounds) {
        let hole = bounds.intersect(self.area);
        if hole.is_empty() {
            return self.redraw.add(bounds);
        }
        self.redraw.add(Bounds { y1: hole.y0, ..bounds });
        self.redraw.add(Bounds { y0: hole.y1, ..bounds });
        self.redraw.add(Bounds { x0: bounds.x0, x1: hole.x0, ..hole });
        self.redraw.add(Bounds { x0: hole.x1, x1: bounds.x1, ..hole });
    }

    /// Damages each item separately, since a scroll bar and an outline can share a draw.
    fn add_unmatched(&mut self, draw: &Draw, view: Bounds, [x, y]: [f32; 2]) {
        for item in draw.items.iter() {
            if flat_color(item, draw.transform, view).is_none_or(|color| color.components[3] > 0.0)
                || draw.scopes().any(|scope| scope.effect.layer_effects().is_some())
            {
                let bounds = draw.bounds_of(item).translate(x, y);
                self.redraw.add(bounds.intersect(self.area));
            }
        }
    }
}

struct Scroll {
    /// The pixels that no clip around the scrolled content cuts.
    view: Bounds,
    by: Vec2,
}

impl Scroll {
    /// The draws that can be seen in `area`. `None` if one filters what is behind it.
    fn seen<'a>(&self, all: impl Iterator<Item = &'a Draw>, area: Bounds) -> Option<Vec<&'a Draw>> {
        let mut seen = Vec::new();
        for draw in all.filter(|draw| draw.bounds.overlaps(self.view)) {
            if draw.items.iter().any(|item| matches!(item, Item::Backdrop(_))) {
                return None;
            }
            if self.hides_all_below(draw) {
                seen.clear();
            }
            seen.extend(draw.bounds.overlaps(area).then_some(draw));
        }
        Some(seen)
    }

    fn hides_all_below(&self, draw: &Draw) -> bool {
        let is_opaque = |item| {
            flat_color(item, draw.transform, self.view)
                .is_some_and(|color| color.components[3] == 1.0)
        };
        draw.bounds.holds(self.view)
            && draw.items.iter().any(is_opaque)
            && draw.scopes().all(|scope| match &scope.effect {
                Effect::Clip { shape, transform } => covers(shape, [0.0; 4], *transform, self.view),
                Effect::Group { .. } => false,
            })
    }

    fn matches(&self, old: &Draw, new: &Draw) -> bool {
        let is_flat = |item| flat_color(item, new.transform, self.view).is_some();
        (self.is_moved(old.transform, new.transform)
            || old.transform == new.transform
                && new.margin() == 0.0
                && new.items.iter().all(is_flat))
            && (Rc::ptr_eq(&old.items, &new.items) || old.items == new.items)
            && old.scopes().count() == new.scopes().count()
            && old.scopes().zip(new.scopes()).all(|(a, b)| self.is_alike(&a.effect, &b.effect))
    }

    fn is_alike(&self, old: &Effect, new: &Effect) -> bool {
        match new {
            Effect::Clip { shape, transform } if old == new => {
                covers(shape, [0.0; 4], *transform, self.view)
            }
            _ => new.follows(old, self.by),
        }
    }

    fn is_moved(&self, old: Affine, new: Affine) -> bool {
        old.then_translate(self.by) == new && whole_translation(new).is_some()
    }
}

/// The one colour that an item has all over `view`, if it has just one.
fn flat_color(item: &Item, transform: Affine, view: Bounds) -> Option<Color> {
    match item {
        Item::Panel(panel) if panel.layers.is_none() => {
            covers(&panel.shape, panel.border.widths, transform, view).then_some(panel.color)
        }
        Item::Shadow(shadow) if !shadow.inset => {
            covers(&shadow.panel, [0.0; 4], transform, view).then_some(Color::TRANSPARENT)
        }
        _ => None,
    }
}

/// Whether `view` lies further than `depths` inside each side of a shape, clear of its corners.
fn covers(shape: &Shape, depths: [f32; 4], transform: Affine, view: Bounds) -> bool {
    whole_translation(transform).is_some_and(|[x, y]| shape.covers(depths, view.translate(-x, -y)))
}
