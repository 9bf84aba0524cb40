//! Shows an image or an icon at its own proportions.

use cloisonne_core::kurbo::Size;
use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Cx, Event, Image, ImageError, MeasureCx, Measured, PaintCx};
use cloisonne_core::{EventType, Role, Space, View, Widget, log_error};

/// The content size of a picture that could not be loaded.
pub(super) const PLACEHOLDER: Size = Size::new(48.0, 48.0);

/// An [`Image`], or the result of loading one.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageSource(Result<Image, ImageError>);

impl From<Image> for ImageSource {
    fn from(image: Image) -> Self {
        Self(Ok(image))
    }
}

impl From<Result<Image, ImageError>> for ImageSource {
    fn from(loaded: Result<Image, ImageError>) -> Self {
        Self(loaded)
    }
}

/// The widget of [`image()`].
#[derive(Debug)]
pub struct ImageBox(ImageSource);

/// Shows all of an image, centred and at its own proportions, unless `object-fit` says otherwise.
/// Screen readers pass over it unless
/// it has a [`View::label`].
///
/// Given an error, as by `image(Image::open(path))`, it logs it and shows a placeholder.
pub fn image(source: impl Into<ImageSource>) -> View<ImageBox> {
    View::new(ImageBox(source.into()))
}

impl ImageBox {
    /// Shows another image.
    pub fn set_image(&mut self, cx: &mut Cx<'_>, source: impl Into<ImageSource>) {
        let source = source.into();
        if source != self.0 {
            self.0 = source;
            report(cx, self.error());
            cx.request_layout();
        }
    }

    /// Why it shows a placeholder, if it does.
    pub fn error(&self) -> Option<&ImageError> {
        self.0.0.as_ref().err()
    }

    fn natural_size(&self) -> Size {
        let size = |image: &Image| Size::new(image.width().into(), image.height().into());
        self.0.0.as_ref().map_or(PLACEHOLDER, size)
    }
}

/// Logs a failure to load, and has the theme draw the placeholder.
pub(super) fn report(cx: &mut Cx<'_>, error: Option<&impl std::error::Error>) {
    error.into_iter().for_each(log_error);
    cx.set_state(State::Invalid, error.is_some());
    // A picture is no form control, so it is never `:valid`.
    cx.set_state(State::Validated, false);
}

/// `natural`, scaled to whichever side layout has decided.
pub(super) fn in_proportion(natural: Size, space: Space) -> Measured {
    let by_width = space.width.map(|width| width / natural.width);
    let by_height = space.height.map(|height| height / natural.height);
    Measured::new(natural * by_width.or(by_height).unwrap_or(1.0)).in_proportion()
}

impl Widget for ImageBox {
    fn name(&self) -> &'static str {
        "image"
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
        if let Ok(image) = &self.0.0 {
            cx.fitted_image(image);
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Image);
        self.error().inspect(|error| cx.description(&error.to_string()));
    }
}
