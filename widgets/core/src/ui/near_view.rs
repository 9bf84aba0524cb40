//! Lets a widget that is far larger than its window paint only the part that is near the view.

use kurbo::Rect;
use rustc_hash::FxHashMap;

use super::{Cx, Ui};
use crate::tree::{Tree, WidgetId};

/// The widgets that have called `near_view`, each with the part of its content that it was given.
pub(super) type Watchers = FxHashMap<WidgetId, Rect>;

const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 1e9, 1e9);

/// A widget's window, in the coordinates of its content. `None` where it is scaled to nothing.
fn window_in_content(tree: &Tree, id: WidgetId) -> Option<Rect> {
    let node = tree.get(id)?;
    let to_content = (tree.to_window(id) * node.content_to_own()).inverse();
    Some(to_content.transform_rect_bbox(tree[node.window].size.to_rect())).filter(Rect::is_finite)
}

impl Cx<'_> {
    /// The part of the widget's content that is in its window, or within a window's size of that.
    /// From now on, [`Widget::laid_out`](crate::Widget::laid_out) runs before any other part
    /// shows, and this then gives another answer.
    pub fn near_view(&mut self) -> Rect {
        let Some(window) = window_in_content(&self.ui.tree, self.id) else {
            return self.ui.near_view.get(&self.id).copied().unwrap_or(EVERYWHERE);
        };
        let around = window.inflate(window.width(), window.height());
        let near = self.ui.near_view.entry(self.id).or_insert(around);
        if !near.contains_rect(window) {
            *near = around;
        }
        *near
    }
}

/// Queues `laid_out` for each widget whose window now shows more than the part that it was given.
pub(super) fn wake_moved(ui: &mut Ui) {
    let Ui { tree, near_view, .. } = ui;
    near_view.retain(|&id, near| {
        let moved = window_in_content(tree, id).is_some_and(|window| !near.contains_rect(window));
        if moved {
            tree.mark_hook(id);
        }
        tree.contains(id) && !moved
    });
}
