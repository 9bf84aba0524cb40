use cloisonne_core::kurbo::Size;
use cloisonne_core::{AccessCx, Cx, Event, MeasureCx, Measured, PaintCx, Role, Space};
use cloisonne_core::{EventType, View, Widget};

use super::picture::{PLACEHOLDER, in_proportion, report};
use super::{Svg, SvgError};

/// An [`Svg`], the result of loading one, or the text of one.
#[derive(Clone, Debug, PartialEq)]
pub struct IconSource(Result<Svg, SvgError>);

impl From<Svg> for IconSource {
    fn from(svg: Svg) -> Self {
        Self(Ok(svg))
    }
}

impl From<Result<Svg, SvgError>> for IconSource {
    fn from(loaded: Result<Svg, SvgError>) -> Self {
        Self(loaded)
    }
}

impl From<&str> for IconSource {
    fn from(text: &str) -> Self {
        Self(Svg::parse(text))
    }
}

/// The widget of [`icon`].
#[derive(Debug)]
pub struct Icon(IconSource);

/// Shows an SVG drawing, in which `currentColor` is the style's `color`. The theme makes it as
/// tall as the text beside it.
///
/// Given an error, it logs it and shows a placeholder. Screen readers pass over an icon unless it
/// has a [`View::label`].
pub fn icon(source: impl Into<IconSource>) -> View<Icon> {
    View::new(Icon(source.into()))
}

impl Icon {
    /// Shows another drawing.
    pub fn set_svg(&mut self, cx: &mut Cx<'_>, source: impl Into<IconSource>) {
        let source = source.into();
        if source != self.0 {
            self.0 = source;
            report(cx, self.error());
            cx.request_layout();
        }
    }

    /// Why it shows a placeholder, if it does.
    pub fn error(&self) -> Option<&SvgError> {
        self.0.0.as_ref().err()
    }

    fn natural_size(&self) -> Size {
        self.0.0.as_ref().map_or(PLACEHOLDER, Svg::size)
    }
}

impl Widget for Icon {
    fn name(&self) -> &'static str {
        "icon"
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            report(cx, self.error());
        }
    }

    fn measure(&mut self, _: &mut MeasureCx<'_>, space: Space) -> Measured {
        in_proportion(self.natural_size(), space)
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        if let Ok(svg) = &self.0.0 {
            svg.paint_fitted(cx);
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Image);
        self.error().inspect(|error| cx.description(&error.to_string()));
    }
}
