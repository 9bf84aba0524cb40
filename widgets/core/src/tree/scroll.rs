//! Scroll offsets. Scrolling moves a node's content and never runs layout.

use kurbo::{Rect, Size, Vec2};

use super::{Node, Tree, WidgetId};
use crate::style::Position;

#[derive(Default)]
pub(crate) struct Scroll {
    pub offset: Vec2,
    /// The offset that the content was last drawn at, in device pixels.
    pub drawn_at: Vec2,
    /// The bounds of the content, if the widget sets them in place of layout.
    extent: Option<Rect>,
    /// The offset that the app last heard of.
    reported: Vec2,
}

impl Node {
    /// Whether the user can scroll along x and along y.
    pub fn scrolls(&self) -> [bool; 2] {
        self.style.layout.overflow.map(|overflow| overflow.scrolls())
    }

    /// The least and greatest offsets. Right-to-left content scrolls to negative ones.
    pub fn scroll_range(&self) -> Rect {
        if !self.clips() {
            return Rect::ZERO;
        }
        let [left, top, right, bottom] = self.overflow.map(f64::from);
        let extent = self.extra.as_ref().and_then(|extra| extra.scroll.extent);
        let content = extent.unwrap_or(Rect::new(left, top, right, bottom));
        let port = self.placed.padding_box().size();
        // Layout's rounding must not make content that fits scroll.
        let beyond = |length: f64| if length > 0.01 { length } else { 0.0 };
        Rect::new(
            -beyond(-content.x0),
            -beyond(-content.y0),
            beyond(content.x1 - port.width),
            beyond(content.y1 - port.height),
        )
    }

    /// How far to scroll by a page, which leaves a little of the last one in view.
    pub fn page(&self) -> Size {
        self.placed.padding_box().size() * 0.9
    }

    fn clamped(&self, offset: Vec2) -> Vec2 {
        let range = self.scroll_range();
        Vec2::new(offset.x.clamp(range.x0, range.x1), offset.y.clamp(range.y0, range.y1))
    }
}

/// The least shift of `port` that shows `wanted`, or its start if it cannot all show.
fn shift_to_show(port: (f64, f64), wanted: (f64, f64)) -> f64 {
    if wanted.0 <= port.0 && wanted.1 >= port.1 {
        return 0.0;
    }
    (wanted.1 - port.1).max(0.0).min(wanted.0 - port.0)
}

impl Tree {
    /// The offset is brought within the content after the next layout.
    pub fn scroll_to(&mut self, id: WidgetId, mut offset: Vec2) {
        // The end of content whose height is only a guess stands for its real end.
        if self.flows_with_tails().any(|flow| self.scroller_of(flow) == Some(id))
            && let end = self[id].scroll_range().y1
            && end > 0.0
            && (offset.y - end).abs() < 0.5
        {
            offset.y = f64::MAX;
        }
        if self.put_scroll(id, offset) {
            self.mark_bounds(id);
        }
    }

    fn put_scroll(&mut self, id: WidgetId, offset: Vec2) -> bool {
        let moves = |node: &&mut Node| node.scroll_offset() != offset && !offset.is_nan();
        let Some(node) = self.get_mut(id).filter(moves) else { return false };
        node.extra().scroll.offset = offset;
        self.mark_paint(id);
        self.mark_moved(id);
        self.mark_hook(id);
        true
    }

    /// Scrolls as the user may, and returns how far it went.
    pub fn scroll_by(&mut self, id: WidgetId, delta: Vec2) -> Vec2 {
        let Some(node) = self.get(id) else { return Vec2::ZERO };
        let ([x, y], from) = (node.scrolls(), node.clamped(node.scroll_offset()));
        let delta = Vec2::new(if x { delta.x } else { 0.0 }, if y { delta.y } else { 0.0 });
        let to = node.clamped(from + delta);
        self.scroll_to(id, to);
        to - from
    }

    pub fn clamp_scroll(&mut self, id: WidgetId) {
        let node = &self[id];
        // A hidden widget has no size, and keeps its offset for when it is shown again.
        if node.scroll_offset() == Vec2::ZERO || !node.is_displayed() && node.clips() {
            return;
        } else if self.is_in_tail(id) {
            return self.postpone(id);
        }
        self.put_scroll(id, node.clamped(node.scroll_offset()));
    }

    /// The scroll offset, if it has changed since the last call.
    pub fn take_scroll_change(&mut self, id: WidgetId) -> Option<Vec2> {
        let scroll = &mut self.get_mut(id)?.extra.as_mut()?.scroll;
        (std::mem::replace(&mut scroll.reported, scroll.offset) != scroll.offset)
            .then_some(scroll.offset)
    }

    pub fn set_scroll_extent(&mut self, id: WidgetId, extent: Rect) {
        if let Some(node) = self.get_mut(id).filter(|_| extent.is_finite())
            && node.extra().scroll.extent.replace(extent) != Some(extent)
        {
            self.mark_paint(id);
            self.mark_bounds(id);
            self.mark_access(id);
        }
    }

    /// Scrolls just far enough to show a node, or a rectangle of its content.
    pub fn reveal(&mut self, id: WidgetId, content: Option<Rect>) {
        let Some(node) = self.get(id) else { return };
        // The node's ink bounds are revealed, so that a focus ring is not cut off.
        let mut wanted = content.unwrap_or_else(|| node.ink());
        let mut is_held = false;
        for at in self.lineage(id).collect::<Vec<_>>() {
            if at != id || content.is_some() {
                let node = &self[at];
                // A widget's own content stays clear of its padding.
                let port =
                    if at == id { node.placed.content_box() } else { node.placed.padding_box() };
                let port = port + node.scroll_offset();
                let covered =
                    node.rare().filter(|_| !is_held).map_or([0.0; 2], |rare| rare.covered);
                let [left, right] = covered.map(f64::from);
                let x = shift_to_show((port.x0 + left, port.x1 - right), (wanted.x0, wanted.x1));
                let y = shift_to_show((port.y0, port.y1), (wanted.y0, wanted.y1));
                // An ancestor scrolls only along the axes on which the user could scroll it back.
                if at == id {
                    self.scroll_to(at, node.clamped(node.scroll_offset() + Vec2::new(x, y)));
                } else {
                    self.scroll_by(at, Vec2::new(x, y));
                }
                wanted = wanted - self[at].scroll_offset();
            }
            if self[at].style.layout.position == Position::Fixed {
                break;
            }
            // What is moved across to stay in view is what covers the rest.
            is_held |= self[at].extra.as_ref().is_some_and(|extra| extra.shift.x != 0.0);
            wanted = self[at].to_parent().transform_rect_bbox(wanted);
        }
    }
}
