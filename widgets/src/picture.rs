//! Shows an image or an icon at its own proportions.

use std::error::Error;

use cloisonne_core::kurbo::Size;
use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Cx, Event, Image, ImageError, MeasureCx, Measured, PaintCx};
use cloisonne_core::{EventType, Playback, Role, Space, View, Widget, log_error};
#[cfg(feature = "svg")]
use cloisonne_core::{Svg, SvgError};

/// The content size of a picture that could not be loaded.
const PLACEHOLDER: Size = Size::new(48.0, 48.0);

/// What a [`Picture`] can show. Apps cannot name this trait.
pub trait Drawable: PartialEq + 'static {
    type Error: Error + PartialEq;
    /// The widget's type in stylesheets.
    const NAME: &str;

    fn natural_size(&self) -> Size;
    fn draw(&self, cx: &mut PaintCx<'_>);
    fn play(&self, _: &mut Cx<'_>) -> Option<Playback> {
        None
    }
}

/// Something to show, or the error from loading it.
#[derive(Clone, Debug, PartialEq)]
pub struct PictureSource<T: Drawable>(Result<T, T::Error>);

/// The widget of [`image()`] and `icon`.
pub struct Picture<T: Drawable>(PictureSource<T>, Option<Playback>);

/// An [`Image`], or the result of loading one.
pub type ImageSource = PictureSource<Image>;
/// The widget of [`image()`].
pub type ImageBox = Picture<Image>;
/// An [`Svg`], the result of loading one, or the text of one.
#[cfg(feature = "svg")]
pub type IconSource = PictureSource<Svg>;
/// The widget of [`icon`].
#[cfg(feature = "svg")]
pub type Icon = Picture<Svg>;

/// Shows all of an image, centred and at its own proportions, unless `object-fit` says otherwise.
/// An animated one plays. Screen readers pass over it unless it has a [`View::label`].
///
/// Given an error, as by `image(Image::open(path))`, it logs it and shows a placeholder.
pub fn image(source: impl Into<ImageSource>) -> View<ImageBox> {
    View::new(Picture(source.into(), None))
}

/// Shows an SVG drawing, in which `currentColor` is the style's `color`. The theme makes it as
/// tall as the text beside it. In all else it is like an [`image()`].
#[cfg(feature = "svg")]
pub fn icon(source: impl Into<IconSource>) -> View<Icon> {
    View::new(Picture(source.into(), None))
}

impl Drawable for Image {
    type Error = ImageError;
    const NAME: &str = "image";

    fn natural_size(&self) -> Size {
        Size::new(self.width().into(), self.height().into())
    }

    fn draw(&self, cx: &mut PaintCx<'_>) {
        cx.fitted_image(self);
    }

    fn play(&self, cx: &mut Cx<'_>) -> Option<Playback> {
        Playback::new(cx, self)
    }
}

#[cfg(feature = "svg")]
impl Drawable for Svg {
    type Error = SvgError;
    const NAME: &str = "icon";

    fn natural_size(&self) -> Size {
        self.size()
    }

    fn draw(&self, cx: &mut PaintCx<'_>) {
        self.paint_fitted(cx);
    }
}

impl<T: Drawable> From<T> for PictureSource<T> {
    fn from(picture: T) -> Self {
        Self(Ok(picture))
    }
}

impl<T: Drawable> From<Result<T, T::Error>> for PictureSource<T> {
    fn from(loaded: Result<T, T::Error>) -> Self {
        Self(loaded)
    }
}

#[cfg(feature = "svg")]
impl From<&str> for IconSource {
    fn from(text: &str) -> Self {
        Self(Svg::parse(text))
    }
}

impl ImageBox {
    /// Shows another image.
    pub fn set_image(&mut self, cx: &mut Cx<'_>, source: impl Into<ImageSource>) {
        self.set_source(cx, source.into());
    }
}

#[cfg(feature = "svg")]
impl Icon {
    /// Shows another drawing.
    pub fn set_svg(&mut self, cx: &mut Cx<'_>, source: impl Into<IconSource>) {
        self.set_source(cx, source.into());
    }
}

impl<T: Drawable> Picture<T> {
    /// Why it shows a placeholder, if it does.
    pub fn error(&self) -> Option<&T::Error> {
        self.0.0.as_ref().err()
    }

    fn set_source(&mut self, cx: &mut Cx<'_>, source: PictureSource<T>) {
        if source.0 != self.0.0 {
            self.0 = source;
            self.take_up(cx);
            cx.request_layout();
        }
    }

    /// Starts an animation, or logs a failure to load and has the theme draw the placeholder.
    fn take_up(&mut self, cx: &mut Cx<'_>) {
        self.1 = self.0.0.as_ref().ok().and_then(|picture| picture.play(cx));
        if let Some(error) = self.error() {
            log_error(error);
        }
        cx.set_state(State::Invalid, self.error().is_some());
        // A picture is no form control, so it is never `:valid`.
        cx.set_state(State::Validated, false);
    }
}

impl<T: Drawable> Widget for Picture<T> {
    fn name(&self) -> &'static str {
        T::NAME
    }

    fn emits(&self, _: EventType) -> bool {
        false
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            self.take_up(cx);
        }
    }

    /// The natural size is scaled to whichever side layout has decided.
    fn measure(&mut self, _: &mut MeasureCx<'_>, space: Space) -> Measured {
        let natural = self.0.0.as_ref().map_or(PLACEHOLDER, T::natural_size);
        let by_width = space.width.map(|width| width / natural.width);
        let by_height = space.height.map(|height| height / natural.height);
        Measured::new(natural * by_width.or(by_height).unwrap_or(1.0)).in_proportion()
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        if let Some(playback) = &self.1 {
            cx.fitted_image(&playback.frame());
        } else if let Ok(picture) = &self.0.0 {
            picture.draw(cx);
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Image);
        if let Some(error) = self.error() {
            cx.description(&error.to_string());
        }
    }
}
