//! The contract between the framework and a widget.

use std::any::{Any, TypeId, type_name};
use std::time::Duration;

use kurbo::Size;

use super::Cx;
use super::input::Event;
use crate::text::TextLayout;
use crate::tree::{AccessCx, LayoutCx, MeasureCx, Measured, PaintCx, Space};

/// What makes one kind of widget differ from a plain box.
///
/// The framework styles, lays out, paints, scrolls and hit-tests the box. A widget is a plain
/// struct that holds no signals. Its setters take a [`Cx`], compare before they ask for work, and
/// never emit. Its coordinates are logical pixels from the top left of its border box.
#[allow(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Widget: Any {
    /// The type that stylesheets select it by, in lower case: `slider`, `text-input`.
    fn name(&self) -> &'static str;

    /// Whether it can [emit](Cx::emit) such an event. A handler for one that it cannot is reported.
    /// Clicks, focus, scrolling and the closing of a popup are the framework's, and need no mention.
    fn emits(&self, event: EventType) -> bool {
        true
    }

    /// Responds to input, focus, timers and screen readers.
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {}

    /// The size of the content of a widget with no children. It may be asked several times, for
    /// different spaces, and must give the same answers until [`Cx::request_layout`].
    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        Measured::new(Size::ZERO)
    }

    /// Places the children, in place of the flex, grid or block layout of the widget's style, and
    /// gives the size of the content. As with [`measure`](Self::measure), which a widget with no
    /// children gets instead, it may be asked about several spaces, and must give the same answers
    /// until [`Cx::request_layout`]. The places that count are those for a space whose width and
    /// height are both decided.
    fn layout(&mut self, cx: &mut LayoutCx<'_>, space: Space) -> Measured {
        cx.is_declined = true;
        Measured::new(Size::ZERO)
    }

    /// The text that the widget shows, if it is one text in the widget's
    /// [text box](PaintCx::text_box). The framework then places the boxes in its lines, and lets a
    /// selection run through it.
    fn text_layout(&mut self) -> Option<&mut TextLayout> {
        None
    }

    /// Runs before painting, whenever the widget has been laid out or has scrolled.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {}

    /// Paints over the box and under the children. The result is kept until the size, style or
    /// scroll offset changes, or until [`Cx::request_paint`].
    fn paint(&mut self, cx: &mut PaintCx<'_>) {}

    /// Describes the widget to screen readers.
    fn access(&mut self, cx: &mut AccessCx<'_>) {}

    /// Runs at the start of the frame after [`Cx::request_frame`], with the time since that call.
    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {}
}

/// The type of an event that an app has a handler for, in [`Widget::emits`].
#[derive(Clone, Copy, Debug)]
pub struct EventType {
    pub(super) id: TypeId,
    pub(super) name: &'static str,
}

impl EventType {
    pub(super) fn of<E: 'static>() -> Self {
        Self { id: TypeId::of::<E>(), name: type_name::<E>() }
    }

    /// Whether it is `E`.
    pub fn is<E: 'static>(self) -> bool {
        self.id == TypeId::of::<E>()
    }
}

/// A widget with a value that the user edits. It emits [`Changed`](crate::Changed) when they do.
pub trait Control: Widget {
    /// What the user edits.
    type Value: Clone + PartialEq + 'static;

    /// Shows `value`, and emits nothing.
    fn set_value(&mut self, cx: &mut Cx<'_>, value: Self::Value);
}

/// A plain box, with the type `panel` in stylesheets.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Panel;

impl Widget for Panel {
    fn name(&self) -> &'static str {
        "panel"
    }
}
