//! Keeps sticky and fixed nodes in their places, which follow from layout and scrolling.

use kurbo::{Insets, Rect, Vec2};
use taffy::{LengthPercentageAuto, MaybeResolve};

use crate::style::{LayoutStyle, Overflow, Position};
use crate::tree::{Node, Pin, Tree, WidgetId};

/// Queues layout for each fixed node whose containing block (its window, or a transformed ancestor)
/// has changed size.
pub(crate) fn find_rooms(tree: &mut Tree) {
    let is_fixed = |id: &WidgetId| {
        tree.get(*id).is_some_and(|node| node.style.layout.position == Position::Fixed)
    };
    for id in Vec::from_iter(tree.pinned.iter().copied().filter(is_fixed)) {
        let room = fixed(tree, id).room;
        let old = std::mem::replace(&mut tree[id].rare_mut().pin.room, room);
        if let Some(parent) = tree[id].parent.filter(|_| old != room) {
            tree.mark_layout(parent);
        }
    }
}

pub(crate) fn run(tree: &mut Tree) {
    let mut pinned = Vec::from_iter(tree.pinned.drain().filter(|id| tree.nodes.contains_key(id.0)));
    pinned.sort_by_key(|&id| tree[id].depth);
    for id in pinned {
        let new = match tree[id].style.layout.position {
            Position::Sticky => {
                Pin { offset: sticky_offset(tree, id).unwrap_or_default(), ..Pin::default() }
            }
            Position::Fixed => fixed(tree, id),
            _ => Pin::default(),
        };
        let old = std::mem::replace(&mut tree[id].rare_mut().pin, new);
        if old != new {
            tree.mark_moved(id);
        }
        if tree[id].style.layout.is_pinned() {
            tree.pinned.insert(id);
        }
    }
}

/// A node's scroll offset as it is drawn: rounded to whole device pixels.
fn drawn_scroll(tree: &Tree, node: &Node) -> Vec2 {
    let scale = tree[node.window].scale;
    (node.scroll_offset() * scale).round() / scale
}

/// Whether a node is the containing block of fixed descendants. As in CSS, one with a transform or
/// a filter is, in place of the window.
fn holds_fixed(node: &Node) -> bool {
    let effects = &node.style.look.effects;
    node.parent.is_none()
        || effects.placing.is_transformed()
        || !(effects.filtering.filters.is_empty() && effects.filtering.backdrop.is_empty())
}

/// Computes the pin of a fixed node. Layout has placed it relative to its containing block, except
/// along an axis with no inset, where it has its static position in its parent.
fn fixed(tree: &Tree, id: WidgetId) -> Pin {
    let (mut pin, mut corner, mut is_cut) = (Pin::default(), Vec2::ZERO, false);
    for node in tree.lineage(id).skip(1).map(|id| &tree[id]) {
        if holds_fixed(node) {
            let room = node.placed.padding_box();
            pin.room = [room.width() as f32, room.height() as f32];
            corner += room.origin().to_vec2();
            break;
        }
        // A clip path or a mask cuts whatever is within it.
        is_cut |= node.style.look.effects.is_layered;
        pin.escaped += u16::from(node.clips() && !is_cut);
        pin.offset += drawn_scroll(tree, node);
        corner -= node.origin();
        is_cut |= node.pin().escaped > 0;
    }
    let inset = tree[id].style.layout.taffy.inset;
    let from = |near: LengthPercentageAuto, far: LengthPercentageAuto, corner: f64| {
        if near.is_auto() && far.is_auto() { 0.0 } else { corner }
    };
    pin.offset +=
        Vec2::new(from(inset.left, inset.right, corner.x), from(inset.top, inset.bottom, corner.y));
    pin
}

/// The least offset that keeps a sticky node within its scroller's view, without leaving its
/// parent.
fn sticky_offset(tree: &Tree, id: WidgetId) -> Option<Vec2> {
    let (node, parent) = (&tree[id], &tree[tree[id].parent?]);
    let scrolls = |node: &Node| {
        node.parent.is_none()
            || node
                .style
                .layout
                .overflow
                .iter()
                .any(|own| own.scrolls() || *own == Overflow::Hidden)
    };
    // All is in the coordinates of the parent's content.
    let (mut scroller, mut corner) = (parent, Vec2::ZERO);
    while !scrolls(scroller) {
        corner -= scroller.origin();
        scroller = &tree[scroller.parent?];
    }
    let view = scroller.placed.content_box() + corner + drawn_scroll(tree, scroller);
    let mut room = parent.placed.content_box();
    if std::ptr::eq(scroller, parent) {
        let range = parent.scroll_range();
        room = room + Insets::new(-range.x0, -range.y0, range.x1, range.y1);
    }
    let style = &node.style.layout.taffy;
    let resolve = |length: LengthPercentageAuto, whole: f64| -> Option<f64> {
        length.maybe_resolve(whole as f32, LayoutStyle::resolve_calc).map(f64::from)
    };
    let margin =
        style.margin.map(|side| resolve(side, parent.placed.content_box().width()).unwrap_or(0.0));
    let room = room - Insets::new(margin.left, margin.top, margin.right, margin.bottom);
    let own = node.placed.size().to_rect() + (node.origin() - node.pin().offset);
    let along = |ends: fn(Rect) -> [f64; 2], insets: [LengthPercentageAuto; 2]| {
        let ([own, view, room], [near, far]) = ([own, view, room].map(ends), insets);
        let [near, far] = [near, far].map(|inset| resolve(inset, view[1] - view[0]));
        let back = far.map_or(0.0, |far| (view[1] - far - own[1]).max(room[0] - own[0]).min(0.0));
        near.map_or(back, |near| {
            (view[0] + near - own[0]).min((room[1] - own[1]).max(0.0)).max(back)
        })
    };
    Some(Vec2::new(
        along(|rect| [rect.x0, rect.x1], [style.inset.left, style.inset.right]),
        along(|rect| [rect.y0, rect.y1], [style.inset.top, style.inset.bottom]),
    ))
}
