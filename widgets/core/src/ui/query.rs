//! Finds widgets, and where they are.

use kurbo::Rect;

use super::Ui;
use crate::tree::{Flags, WidgetId};

impl Ui {
    /// Whether a widget is still in the tree.
    pub fn contains(&self, id: impl Into<WidgetId>) -> bool {
        self.tree.get(id.into()).is_some_and(|node| !node.flags.contains(Flags::LEAVING))
    }

    /// Whether neither `display` nor `visibility` hides a widget, as it was last styled.
    pub fn is_shown(&self, id: impl Into<WidgetId>) -> bool {
        self.tree.is_shown(id.into())
    }

    /// A widget's parent.
    pub fn parent(&self, id: impl Into<WidgetId>) -> Option<WidgetId> {
        self.tree.get(id.into())?.parent
    }

    /// A widget's children, in order.
    pub fn children(&self, id: impl Into<WidgetId>) -> Vec<WidgetId> {
        self.tree.present_children(id.into()).collect()
    }

    /// The first widget with this [`id`](super::View::id), by a search of every window.
    pub fn find(&self, id: &str) -> Option<WidgetId> {
        let mut all =
            self.tree.viewports.values().flat_map(|window| self.tree.subtree(window.root));
        all.find(|&widget| self.tree[widget].id() == Some(id) && self.contains(widget))
    }

    /// The first descendant of a widget that has this class.
    pub fn part(&self, id: impl Into<WidgetId>, class: &str) -> Option<WidgetId> {
        self.tree
            .subtree(id.into())
            .skip(1)
            .find(|&part| self.tree[part].has_class(class) && self.contains(part))
    }

    /// A widget's border box in its window, as last laid out, scrolled and transformed.
    pub fn bounds(&self, id: impl Into<WidgetId>) -> Option<Rect> {
        self.tree.bounds(id.into())
    }

    /// A widget's border box from its parent's, as layout alone last placed it.
    pub fn layout_box(&self, id: impl Into<WidgetId>) -> Option<Rect> {
        let placed = self.tree.get(id.into())?.placed;
        let [x, y] = placed.origin.map(f64::from);
        Some(Rect::from_origin_size((x, y), placed.size()))
    }
}
