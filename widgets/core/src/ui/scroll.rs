//! Scrolling from code. It moves a widget's content, and never runs layout.

use kurbo::{Rect, Vec2};

use super::Ui;
use crate::tree::{Node, WidgetId};

impl Ui {
    /// How far a widget's content is scrolled.
    pub fn scroll_offset(&self, id: impl Into<WidgetId>) -> Vec2 {
        self.tree.get(id.into()).map_or(Vec2::ZERO, Node::scroll_offset)
    }

    /// The least and greatest offsets of a widget's content, as last laid out.
    pub fn scroll_range(&self, id: impl Into<WidgetId>) -> Rect {
        self.tree.get(id.into()).map_or(Rect::ZERO, Node::scroll_range)
    }

    /// Scrolls a widget whose `overflow` is not visible. The offset is brought within the content
    /// after the next layout, so `f64::MAX` means the end, rows just added included.
    pub fn scroll_to(&mut self, id: impl Into<WidgetId>, offset: impl Into<Vec2>) {
        self.tree.scroll_to(id.into(), offset.into());
    }

    /// Scrolls a widget's ancestors, after the next layout, just far enough to show it.
    pub fn reveal(&mut self, id: impl Into<WidgetId>) {
        self.reveals.push((id.into(), None));
    }
}
