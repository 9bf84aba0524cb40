//! Holds each [tail](crate::tree::Tail) to its promise: that leaving it out changes nothing in view.
//!
//! Two things must be so. The children before the tail must reach past the view. And the tail's
//! size must not matter, which no rule could say for every layout around it. So the tree is laid out
//! with no tail and with an endless one, between which the real one lies, and the two are compared.

use std::ops::Range;

use taffy::{Direction, FlexDirection, MaybeResolve};

use super::{Services, layout};
use crate::style::{BorderStyle, LayoutStyle, MAX_OVERLAP};
use crate::tree::{Flags, Node, PaintCx, Placed, Tree, WidgetId};

/// The size of an endless tail, in logical pixels. An `f32` of it is exact to 1/32.
pub(super) const ENDLESS: f32 = (1 << 18) as f32;

/// Sums that include an endless tail differ by up to this much through rounding alone.
pub(super) const ROUNDING: f32 = 0.1;

/// Shortens the tails that could be seen, and gives the others their estimated heights. It says
/// whether style and layout have to run again.
pub(crate) fn check(tree: &mut Tree, mut services: Services<'_>) -> bool {
    let is_changed = std::mem::take(&mut tree.deferral.is_unchecked);
    if !is_changed && tree.rebound.is_empty() || !tree.has_tails() {
        return false;
    }
    let is_laid_out =
        |&id: &WidgetId| !tree.is_in_tail(id) && tree.lineage(id).all(|id| tree[id].is_displayed());
    let flows = Vec::from_iter(tree.flows_with_tails().filter(is_laid_out));
    let count = tree.flows_with_tails().count();
    let mut lay_out_with = |tree: &mut Tree, height: &dyn Fn(usize) -> f32| {
        (0..).zip(&flows).for_each(|(nth, &id)| tree.set_tail_height(id, height(nth)));
        layout::run_and_watch(tree, services.reborrow())
    };
    if is_changed {
        lay_out_with(tree, &|_| 0.0);
    }
    if flows.iter().filter(|&&id| fill_view(tree, id)).count() > 0 {
        return true;
    } else if !is_changed {
        return false;
    }
    let estimates = Vec::from_iter(flows.iter().map(|&id| estimate(tree, id)));
    let moved = lay_out_with(tree, &|_| ENDLESS);
    lay_out_with(tree, &|nth| estimates[nth]);
    if moved.into_iter().any(|(id, boxes)| shows_change(tree, &mut services, id, boxes)) {
        flows.into_iter().for_each(|id| strike(tree, id));
        return true;
    }
    tree.deferral.is_unchecked = tree.flows_with_tails().count() != count;
    tree.deferral.is_unchecked || !tree.resized.is_empty()
}

/// The first child of the last line among some children of a flow, and that line's top. The line
/// may be incomplete, and so be laid out wrongly.
pub(super) fn last_line(tree: &Tree, id: WidgetId, children: Range<usize>) -> (usize, f32) {
    let style = &tree[id].style.layout.taffy;
    let is_reversed =
        style.display == taffy::Display::Flex && style.flex_direction == FlexDirection::RowReverse;
    let runs_left = is_reversed != (style.direction == Direction::Rtl);
    let nodes = children.clone().rev().map(|index| (index, &tree[tree[id].children[index]]));
    let mut boxes =
        nodes.filter(|(_, node)| node.is_displayed()).map(|(at, node)| (at, node.placed));
    let Some((mut start, mut next)) = boxes.next() else { return (children.start, 0.0) };
    let mut top = next.origin[1];
    for (index, own) in boxes {
        let (left, right) = if runs_left { (next, own) } else { (own, next) };
        let is_beside = left.origin[0] < right.origin[0]
            && left.origin[0] + left.size[0] <= right.origin[0] + MAX_OVERLAP;
        if !is_beside && own.origin[1] + own.size[1] <= top + MAX_OVERLAP + ROUNDING {
            break;
        }
        (start, next, top) = (index, own, top.min(own.origin[1]));
    }
    (start, top)
}

/// Shortens or ends a tail unless the children before it reach past the view, and says if it did.
fn fill_view(tree: &mut Tree, id: WidgetId) -> bool {
    let Some(placed) = tree[id].tail().map(|tail| tail.placed) else { return false };
    // Such a child's size would follow from the height of the whole flow.
    let is_column = tree[id].style.layout.taffy.flex_direction == FlexDirection::Column;
    let has_share = |&child: &WidgetId| {
        let layout = &tree[child].style.layout;
        layout.has_percent_heights
            || is_column && layout.taffy.flex_basis.into_raw().uses_percentage()
    };
    if !tree.may_have_tail(id) || tree[id].children[..placed].iter().any(has_share) {
        tree.end_tail(id);
        return true;
    }
    let ((start, top), bottom) = (last_line(tree, id, 0..placed), tree.view_bottom(id));
    if f64::from(top) > bottom && !has_room_to_spare(tree, id) {
        return false;
    }
    // A few children say little of the height of the rest, so the guess is bounded.
    let factor = if start == 0 { 4.0 } else { (1.1 * bottom / f64::from(top.max(1.0))).min(8.0) };
    tree.shorten_tail(id, (placed as f64 * factor.max(1.25)) as usize + 2);
    true
}

/// Whether a flow's `min-height` may leave room around the children before its tail, which they
/// would not have beside the rest.
fn has_room_to_spare(tree: &Tree, id: WidgetId) -> bool {
    let (node, style) = (&tree[id], &tree[id].style.layout.taffy);
    let basis = node.parent.map(|parent| tree[parent].placed.size[1]);
    let least: Option<f32> = style.min_size.height.maybe_resolve(basis, LayoutStyle::resolve_calc);
    let Placed { size: [_, height], border, padding, .. } = node.placed;
    let edges: f32 = border.iter().chain(&padding).sum();
    let own = height - node.tail().map_or(0.0, |tail| tail.height);
    // A scroller's children reach past its view, so they have filled it.
    !node.clips() && least.is_some_and(|least| least > 0.0 && own <= least + edges + ROUNDING)
}

/// The height of a flow's tail, if its children are like those before it.
fn estimate(tree: &Tree, id: WidgetId) -> f32 {
    let (node, count) = (&tree[id], tree[id].children.len());
    let Some(tail) = node.tail() else { return 0.0 };
    let (start, top) = last_line(tree, id, 0..tail.placed);
    let bottoms = node.children[start..tail.placed].iter().map(|&child| tree[child].placed);
    let bottom = bottoms.map(|own| own.origin[1] + own.size[1]).fold(top, f32::max);
    let end = top / start.max(1) as f32 * count as f32;
    // The last whole layout keeps the scroll thumb still, unless the content is clearly another.
    let end = if (0.8 * end..1.25 * end).contains(&tail.old_end) { tail.old_end } else { end };
    (end - bottom).max(1.0)
}

/// Deals with a tail whose size moves what is seen. A box that shrinks for its neighbour stops at
/// its least size, so a longer start may settle it. After that, the flow is laid out whole.
fn strike(tree: &mut Tree, id: WidgetId) {
    let Some(tail) = tree[id].tail_mut() else { return };
    tail.strikes += 1;
    let placed = if tail.strikes > 2 { usize::MAX } else { 4 * tail.placed };
    tree.shorten_tail(id, placed);
}

/// Whether a node would look different in view, as it goes from one box to another.
fn shows_change(
    tree: &mut Tree,
    services: &mut Services<'_>,
    id: WidgetId,
    [old, new]: [Placed; 2],
) -> bool {
    let node = &tree[id];
    let is_same = |a: &[f32], b: &[f32]| a.iter().zip(b).all(|(a, b)| (a - b).abs() <= ROUNDING);
    let keeps_top = is_same(&old.origin, &new.origin)
        && is_same(&old.size[..1], &new.size[..1])
        && is_same(&old.padding, &new.padding);
    let Some(parent) = node.parent.filter(|_| !(keeps_top && is_same(&old.size, &new.size))) else {
        return false;
    };
    let is_below = |y: fn(Placed) -> f32| f64::from(y(old).min(y(new))) > tree.view_bottom(parent);
    if keeps_top {
        !is_below(|own| own.origin[1] + own.size[1])
            || looks_its_height(id, &mut tree[id], services, [old, new])
    } else {
        let strays = node.flags.contains(Flags::HOLDS_STRAY) || node.style.strays_far();
        strays || !is_below(|own| own.origin[1])
    }
}

/// Whether the top of a tall node may be drawn in a way that depends on its height.
fn looks_its_height(
    id: WidgetId,
    node: &mut Node,
    services: &mut Services<'_>,
    boxes: [Placed; 2],
) -> bool {
    let (look, border) = (&*node.style.look, &*node.style.look.border);
    let is_even = |style: &BorderStyle| !matches!(style, BorderStyle::Dashed | BorderStyle::Dotted);
    let is_plain = look.layers.paints.is_empty()
        && !look.effects.is_layered
        && !look.effects.placing.is_transformed()
        && border.styles.iter().chain([&look.effects.outline_style]).all(is_even)
        && border.radii.iter().all(|[_, y]| y.own_fraction() == 0.0)
        && border.paint.is_none()
        && border.capsule.is_none();
    let placed = node.placed;
    let mut items_in = |own: Placed| {
        let mut items = Vec::new();
        node.placed = own;
        services
            .contents
            .paint(id, &mut PaintCx::new(node, services.fonts, &mut items, own.size, 1.0));
        node.placed = placed;
        items
    };
    !is_plain || items_in(boxes[0]) != items_in(boxes[1])
}
