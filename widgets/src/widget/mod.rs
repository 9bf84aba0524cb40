//! The contract between the framework and a widget.

mod access_cx;
mod cx;
mod paint_cx;
mod role;

use std::any::Any;
use std::rc::Rc;
use std::time::Duration;

use kurbo::Size;

pub use access_cx::{AccessCx, Axis, SortOrder};
pub use cx::Cx;
pub use paint_cx::PaintCx;
pub use role::Role;

use crate::input::Event;
use crate::style::Computed;
use crate::text::Fonts;

/// What makes one kind of widget differ from a plain box.
///
/// The framework styles, lays out, paints, scrolls and hit-tests the box. A widget is a plain
/// struct that holds no signals. Its setters take a [`Cx`], compare before they ask for work, and
/// never emit. Its coordinates are logical pixels from the top left of its border box.
#[allow(unused_variables, reason = "the defaults ignore their arguments")]
pub trait Widget: Any {
    /// The type that stylesheets select it by, in lower case: `slider`, `text-input`.
    fn name(&self) -> &'static str;

    /// Responds to input, focus, timers and screen readers.
    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {}

    /// The size of the content of a widget with no children. It may be asked several times, for
    /// different spaces, and must give the same answers until [`Cx::request_layout`].
    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        Measured::new(Size::ZERO)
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

/// The room for a widget's content.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Space {
    /// The width, if layout has already decided it.
    pub width: Option<f64>,
    /// The height, if layout has already decided it.
    pub height: Option<f64>,
    /// The width to fit if it can: zero asks for the narrowest form, and infinity for the widest.
    pub max_width: f64,
}

/// The size of a widget's content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    pub(crate) size: Size,
    pub(crate) baseline: Option<f64>,
}

impl Measured {
    /// Content of this size.
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), baseline: None }
    }

    /// With its first line of text standing this far below its top.
    pub fn with_baseline(self, baseline: f64) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }
}

/// What a widget can consult in [`Widget::measure`].
pub struct MeasureCx<'a> {
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a Rc<Computed>,
    pub(crate) scale: f64,
}

impl MeasureCx<'_> {
    /// The widget's font size, in logical pixels.
    pub fn font_size(&self) -> f64 {
        self.style.text.size.into()
    }

    /// Device pixels to a logical one.
    pub fn scale(&self) -> f64 {
        self.scale
    }
}
