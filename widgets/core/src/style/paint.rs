//! What fills a panel, a border or text, and how it is laid as a background.

use peniko::Color;

use super::{Asset, AssetName, BoxArea, ColorValue, Gradient, Length, Repeat};
use crate::display::Image;
use crate::display::Shader;

/// Anything that gives each point a colour.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Color(ColorValue),
    /// A gradient.
    Gradient(Gradient),
    /// A picture.
    Image(Image),
    /// An app's own WGSL function.
    Shader(Shader),
    /// A picture or a shader that CSS named.
    Asset(Asset),
}

impl Paint {
    /// CSS's `none`.
    pub(crate) const NONE: Self = Self::Color(ColorValue::TRANSPARENT);

    /// Where a layer is placed unless it says otherwise. Our own paints are defined on the quad.
    pub(crate) fn default_origin(&self) -> BoxArea {
        match self {
            Self::Gradient(gradient) if gradient.is_css() => BoxArea::Padding,
            Self::Image(_) => BoxArea::Padding,
            Self::Asset(asset) if matches!(*asset.0, AssetName::Url(_)) => BoxArea::Padding,
            _ => BoxArea::Border,
        }
    }
}

impl From<Color> for Paint {
    #[inline]
    fn from(color: Color) -> Self {
        Self::Color(color.into())
    }
}

impl From<ColorValue> for Paint {
    fn from(color: ColorValue) -> Self {
        Self::Color(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl From<Image> for Paint {
    fn from(image: Image) -> Self {
        Self::Image(image)
    }
}

impl From<Shader> for Paint {
    fn from(shader: Shader) -> Self {
        Self::Shader(shader)
    }
}

/// The size of one tile of a background layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum BackgroundSize {
    /// The least that covers the area, in the image's proportions.
    Cover,
    /// The most that fits in the area, in the image's proportions.
    Contain,
    /// A width and a height. [`Length::AUTO`] follows the image, or else fills the area.
    Size(Length, Length),
}

/// A layer of a panel's background, with CSS's defaults: at the top left, and repeating.
#[derive(Clone, Debug, PartialEq)]
pub struct Background {
    pub(crate) paint: Paint,
    pub(crate) position: [Length; 2],
    pub(crate) size: BackgroundSize,
    pub(crate) repeat: [Repeat; 2],
    pub(crate) origin: BoxArea,
    pub(crate) clip: BoxArea,
}

impl Background {
    /// A layer of `paint`.
    pub fn new(paint: impl Into<Paint>) -> Self {
        let paint = paint.into();
        Self {
            position: [Length::fraction(0.0); 2],
            size: BackgroundSize::Size(Length::AUTO, Length::AUTO),
            repeat: [Repeat::Repeat; 2],
            origin: paint.default_origin(),
            clip: BoxArea::Border,
            paint,
        }
    }

    /// Places a tile. A percentage lines up that point of the tile with that point of the area.
    pub fn position(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        Self { position: [x.into() * 1.0, y.into() * 1.0], ..self }
    }

    /// Sizes a tile.
    pub fn size(self, size: BackgroundSize) -> Self {
        Self { size, ..self }
    }

    /// Sets the tiling along each axis.
    pub fn repeat(self, x: Repeat, y: Repeat) -> Self {
        Self { repeat: [x, y], ..self }
    }

    /// Sets the area that the position and size are measured in.
    pub fn origin(self, origin: BoxArea) -> Self {
        Self { origin, ..self }
    }

    /// Sets the area that the layer is cut to.
    pub fn clip(self, clip: BoxArea) -> Self {
        Self { clip, ..self }
    }
}

impl<P: Into<Paint>> From<P> for Background {
    fn from(paint: P) -> Self {
        Self::new(paint)
    }
}
