//! What a widget that places its own children can ask of them.

use std::any::Any;
use std::rc::Rc;

use kurbo::{Rect, Size};

use super::{Measured, Space, StyleVariables, WidgetId};
use crate::style::{Computed, Direction};

/// A widget that has been taken out of its slot to lay out its children, since measuring those
/// needs the other widgets.
pub(crate) trait Container: Any {
    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured;
}

/// Measures and places the children in [`Widget::layout`](crate::Widget::layout).
///
/// Sizes and rectangles include a child's margins. Coordinates start at the top of the content box
/// and at its starting side, so a layout is mirrored in right-to-left text with no code of its own.
pub struct LayoutCx<'a> {
    pub(crate) children: &'a [WidgetId],
    pub(crate) measure: &'a mut dyn FnMut(WidgetId, Space) -> Size,
    pub(crate) style: &'a Rc<Computed>,
    pub(crate) gap: Size,
    pub(crate) places: Vec<(WidgetId, Rect)>,
    pub(crate) has_read_variables: bool,
    /// The default `Widget::layout` sets this, which leaves the children to the widget's style.
    pub(crate) is_declined: bool,
}

impl<'a> LayoutCx<'a> {
    /// The children to place, sorted by their `order`. Those with `display: none` are left out, and
    /// so are absolute ones, which their styles place.
    pub fn children(&self) -> &'a [WidgetId] {
        self.children
    }

    /// The size that a child takes in `space`. A width or height there overrides the child's own,
    /// but not its minimum or maximum.
    /// The answer is remembered until the child changes, so asking again costs little.
    pub fn measure(&mut self, child: WidgetId, space: Space) -> Size {
        (self.measure)(child, space)
    }

    /// Gives a child its place and size. One that is never placed lies at the origin, at the size
    /// that it would choose.
    pub fn place(&mut self, child: WidgetId, rect: Rect) {
        self.places.push((child, rect));
    }

    /// The style's `column-gap` as a width, and its `row-gap` as a height.
    pub fn gap(&self) -> Size {
        self.gap
    }

    /// The style's `direction`.
    pub fn direction(&self) -> Direction {
        self.style.text.direction
    }

    /// The widget's font size, in logical pixels.
    pub fn font_size(&self) -> f64 {
        self.style.text.size.into()
    }

    /// The widget's CSS variables. It is laid out again when they change.
    pub fn variables(&mut self) -> StyleVariables {
        self.has_read_variables = true;
        StyleVariables(self.style.clone())
    }
}
