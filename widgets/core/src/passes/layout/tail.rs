//! Lays out a flow without its [tail](crate::tree::Tail), and rehearses the layout of that tail.

use std::ops::Range;

use taffy::{
    LayoutInput, LayoutOutput, MaybeMath, MaybeResolve, RequestedAxis, RunMode, ScrollableOverflow,
};

use super::Layout;
use crate::passes::Services;
use crate::passes::tail::{ENDLESS, ROUNDING, last_line};
use crate::style::LayoutStyle;
use crate::tree::{Tree, WidgetId};

impl Layout<'_, '_> {
    /// Lays out the children before the tail in the room that the tail leaves them, and then adds
    /// the tail to the result.
    #[inline(never)]
    pub(super) fn without_tail(&mut self, id: WidgetId, input: LayoutInput) -> LayoutOutput {
        let (tail, measured) = self.tree[id].tail().map_or((0.0, 0.0), |t| (t.height, t.measured));
        let (known, mut inner) = (input.known_dimensions, input);
        // Adding the tail and taking it away must not leave free space for the children to share.
        let exact = |own: f32| if (own - measured).abs() <= ROUNDING { measured } else { own };
        inner.known_dimensions.height = known.height.map(|all| exact(all - tail).max(0.0));

        let mut output = self.by_style(id, inner);
        let own_height = output.size.height;
        if known.height.is_none()
            && input.axis != RequestedAxis::Horizontal
            && let Some(tail) = self.tree[id].tail_mut()
        {
            tail.measured = own_height;
        }
        let most = self.tree[id].style.layout.taffy.max_size.height;
        let most = most.maybe_resolve(input.parent_size.height, LayoutStyle::resolve_calc);
        let all = known.height.unwrap_or((own_height + tail).maybe_min(most).max(own_height));
        if known.height.is_none() && all < own_height + tail {
            inner.known_dimensions.height = Some((all - tail).max(0.0));
            output = self.by_style(id, inner);
        }
        output.size.height = all;
        if known.width.is_none() && tail == ENDLESS {
            output.size.width += ENDLESS;
        }
        let overflow = output.scrollable_overflow_rect;
        let rect = taffy::Rect { bottom: overflow.rect().bottom + tail, ..overflow.rect() };
        output.scrollable_overflow_rect = ScrollableOverflow::new(rect, overflow.is_reversed());
        output
    }
}

/// The children of a flow's tail to rehearse next, or `None` if all have been.
pub(crate) fn next_rehearsal(tree: &Tree, id: WidgetId) -> Option<Range<usize>> {
    let (tail, count) = (tree[id].tail()?, tree[id].children.len());
    let start = tail.next.max(last_line(tree, id, 0..tail.placed).0);
    // At least the unfinished line's worth is new, so a long line takes only a few rehearsals.
    let more = tail.step.max(tail.ready.saturating_sub(start)).max(1);
    (tail.ready < count).then(|| start..count.min(tail.ready + more))
}

/// Lays out some lines of a tail as if they were the whole flow. That fills their caches, so that
/// the whole flow's layout has little left to do. Their places are only roughly right.
pub(crate) fn rehearse(tree: &mut Tree, services: Services<'_>, id: WidgetId, lines: Range<usize>) {
    let Some(placed) = tree[id].tail().map(|tail| tail.placed) else { return };
    let (first, keys) = (tree[id].children[lines.start], Vec::from_iter(tree[id].cache.keys()));
    let (old_top, scale) = (tree[first].placed.origin[1], tree[tree[id].window].scale);
    let set_window = |tree: &mut Tree, window| tree[id].tail_mut().map(|tail| tail.window = window);
    set_window(tree, lines.clone());
    let mut pass = Layout::new(tree, services);
    pass.scale = scale;
    for key in keys {
        let mut input = key.input();
        if let Some(height) = &mut input.known_dimensions.height {
            let mut unknown = key.input();
            (unknown.run_mode, unknown.axis) = (RunMode::ComputeSize, RequestedAxis::Vertical);
            unknown.known_dimensions.height = None;
            *height = pass.by_style(id, unknown).size.height;
        }
        pass.by_style(id, input);
    }
    pass.repay_layouts();
    set_window(tree, 0..placed);

    let shift = old_top - tree[first].placed.origin[1];
    for index in lines.clone() {
        let child = tree[id].children[index];
        let [x, y] = tree[child].placed.origin;
        tree.move_to(child, [x, y + shift]);
    }
    let next = last_line(tree, id, lines).0;
    if let Some(tail) = tree[id].tail_mut() {
        tail.next = next;
    }
}
