use std::rc::Rc;

use kurbo::Size;

use crate::style::Computed;
use crate::text::Fonts;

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

impl Space {
    /// Room with no bounds, in which content takes its widest form.
    pub const UNBOUNDED: Self = Self { width: None, height: None, max_width: f64::INFINITY };

    /// The same room, with the width decided.
    #[must_use]
    pub fn with_width(self, width: f64) -> Self {
        Self { width: Some(width), max_width: width, ..self }
    }

    /// The same room, with the height decided.
    #[must_use]
    pub fn with_height(self, height: f64) -> Self {
        Self { height: Some(height), ..self }
    }

    /// The same room, with a width to fit within.
    #[must_use]
    pub fn with_max_width(self, max_width: f64) -> Self {
        Self { max_width, ..self }
    }
}

/// The size of a widget's content.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measured {
    pub(crate) size: Size,
    pub(crate) baseline: Option<f64>,
    pub(crate) keeps_proportions: bool,
}

impl Measured {
    /// Content of this size.
    pub fn new(size: impl Into<Size>) -> Self {
        Self { size: size.into(), baseline: None, keeps_proportions: false }
    }

    /// With its first line of text standing this far below its top.
    pub fn with_baseline(self, baseline: f64) -> Self {
        Self { baseline: Some(baseline), ..self }
    }

    /// Marks the content as keeping its aspect ratio, as a picture does: a maximum or minimum size
    /// along one axis then scales both.
    pub fn in_proportion(self) -> Self {
        Self { keeps_proportions: true, ..self }
    }

    /// The size.
    pub fn size(&self) -> Size {
        self.size
    }
}

/// What a widget can consult in [`Widget::measure`](crate::Widget::measure).
pub struct MeasureCx<'a> {
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a Rc<Computed>,
    pub(crate) scale: f64,
    pub(crate) has_read_variables: bool,
    /// What [`MeasureCx::text`] last gave.
    pub(crate) text_answer: Option<Measured>,
}

impl MeasureCx<'_> {
    /// The widget's font size, in logical pixels.
    pub fn font_size(&self) -> f64 {
        self.style.text.size.into()
    }

    /// The scale factor: device pixels per logical pixel.
    pub fn scale(&self) -> f64 {
        self.scale
    }
}
