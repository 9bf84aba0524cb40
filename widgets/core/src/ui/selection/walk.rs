//! Finds the text that can be selected, in reading order.

use std::ops::Range;

use super::position::{PAST, Position, rank, virtual_index};
use super::text_of;
use crate::tree::{Flags, Tree, WidgetId, with_stack};
use crate::ui::Ui;

pub(super) enum Piece {
    Text(WidgetId, Range<usize>),
    /// The children of a virtual list with these indices, which do not exist. The end may be past
    /// the last of them.
    Unbuilt(WidgetId, Range<usize>),
}

impl Piece {
    pub fn is_empty(&self) -> bool {
        let (Self::Text(_, range) | Self::Unbuilt(_, range)) = self;
        range.is_empty()
    }
}

/// Whether the text within a node is in an area, given whether that around it is. `None` if none
/// of it can be selected.
pub(super) fn enter(tree: &Tree, id: WidgetId, in_area: bool) -> Option<bool> {
    let node = tree.get(id).filter(|node| node.is_displayed() && node.is_present())?;
    (!node.flags.contains(Flags::UNSELECTABLE)).then(|| {
        node.flags.contains(Flags::SELECTION_AREA)
            || in_area && !node.flags.contains(Flags::CLICKABLE)
    })
}

/// As [`enter`], from the root.
pub(super) fn is_in_area(tree: &Tree, id: WidgetId) -> Option<bool> {
    let lineage = Vec::from_iter(tree.lineage(id));
    tree.get(id)?;
    lineage.into_iter().rev().try_fold(false, |in_area, id| enter(tree, id, in_area))
}

/// What a node that a walk has [entered](enter) is.
pub(super) enum Visit {
    /// A block that can be selected, with the length of its text.
    Block(usize),
    /// A block that cannot. The views in its lines are not entered either.
    Passed,
    Container,
}

pub(super) fn visit(ui: &mut Ui, id: WidgetId, in_area: bool) -> Visit {
    let node = &ui.tree[id];
    let counts =
        (in_area || node.flags.contains(Flags::SELECTABLE)) && node.style.inherited.visible;
    match text_of(ui, id) {
        Some(text) if counts => Visit::Block(text.text().len()),
        Some(_) => Visit::Passed,
        None => Visit::Container,
    }
}

/// The pieces of `scope` between two keys, which are those of positions within it.
pub(super) fn between(ui: &mut Ui, scope: WidgetId, start: &[usize], end: &[usize]) -> Vec<Piece> {
    let (mut pieces, depth) = (Vec::new(), ui.tree.lineage(scope).count());
    if let Some(in_area) = is_in_area(&ui.tree, scope).filter(|_| start < end)
        && let (Some(start), Some(end)) = (start.get(depth..), end.get(depth..))
    {
        collect(ui, scope, in_area, [start, end], &mut pieces);
    }
    pieces
}

/// All the pieces of a subtree.
pub(super) fn within(ui: &mut Ui, id: WidgetId) -> Vec<Piece> {
    let [start, end] = [Position::Before(id), Position::After(id)].map(|own| own.key(&ui.tree));
    between(ui, id, &start, &end)
}

/// Each of the `bounds` is what is left of a key below `id`.
fn collect(ui: &mut Ui, id: WidgetId, in_area: bool, bounds: [&[usize]; 2], out: &mut Vec<Piece>) {
    let [start, end] = bounds;
    let (first, Some(&last)) = (start.first().copied().unwrap_or(0), end.first()) else { return };
    match visit(ui, id, in_area) {
        _ if first == PAST => return,
        Visit::Block(len) => return out.push(Piece::Text(id, first.min(len)..last.min(len))),
        Visit::Passed => return,
        Visit::Container => {}
    }
    let (tree, children) = (&ui.tree, &ui.tree[id].children);
    let is_virtual = children.iter().take(2).any(|&child| virtual_index(tree, child).is_some());
    let children = match is_virtual {
        true => Vec::from_iter(tree.present_children(id)),
        false => children.iter().copied().take(last.saturating_add(1)).skip(first).collect(),
    };
    let mut next = first;
    for child in children {
        let rank = rank(&ui.tree, child);
        if !(first..=last).contains(&rank) {
            continue;
        }
        if is_virtual && next < rank {
            out.push(Piece::Unbuilt(id, next..rank));
        }
        next = rank + 1;
        let start = if rank == first { start.get(1..).unwrap_or_default() } else { &[] };
        let end = if rank == last { &end[1..] } else { &[PAST] };
        if let Some(in_area) = enter(&ui.tree, child, in_area) {
            with_stack(|| collect(ui, child, in_area, [start, end], out));
        }
    }
    if is_virtual && next < last {
        out.push(Piece::Unbuilt(id, next..last));
    }
}

/// The first or last block within `id` that `wanted` accepts.
pub(super) fn outermost(
    ui: &mut Ui,
    (id, in_area): (WidgetId, bool),
    forwards: bool,
    wanted: &impl Fn(&Ui, WidgetId) -> bool,
) -> Option<WidgetId> {
    match visit(ui, id, in_area) {
        Visit::Block(_) => wanted(ui, id).then_some(id),
        Visit::Passed => None,
        Visit::Container => among(ui, (id, in_area), None, forwards, wanted),
    }
}

/// As [`outermost`], among the children of `id` that are past the index `from`.
fn among(
    ui: &mut Ui,
    (id, in_area): (WidgetId, bool),
    from: Option<usize>,
    forwards: bool,
    wanted: &impl Fn(&Ui, WidgetId) -> bool,
) -> Option<WidgetId> {
    let count = ui.tree[id].children.len();
    let mut indices = match forwards {
        true => from.map_or(0, |from| from + 1)..count,
        false => 0..from.unwrap_or(count),
    };
    std::iter::from_fn(|| if forwards { indices.next() } else { indices.next_back() }).find_map(
        |at| {
            let child = ui.tree[id].children[at];
            let in_area = enter(&ui.tree, child, in_area)?;
            with_stack(|| outermost(ui, (child, in_area), forwards, wanted))
        },
    )
}

/// The nearest block of `scope` after or before the subtree of `from`.
pub(super) fn next_block(
    ui: &mut Ui,
    scope: WidgetId,
    from: WidgetId,
    forwards: bool,
) -> Option<WidgetId> {
    let lineage = Vec::from_iter(ui.tree.lineage(from).take_while(|&id| id != scope));
    lineage.into_iter().find_map(|id| {
        let (parent, index) = (ui.tree[id].parent?, ui.tree[id].index as usize);
        among(ui, (parent, is_in_area(&ui.tree, parent)?), Some(index), forwards, &|_, _| true)
    })
}
