//! Pictures for use as paints.

mod animation;
#[cfg(feature = "images")]
mod decode;
#[cfg(any(feature = "gif", feature = "webp"))]
mod frames;
#[cfg(any(feature = "gif", feature = "webp"))]
mod survey;

use std::sync::Arc;

use peniko::Blob;

pub(crate) use self::animation::{Animation, Frames};
use super::Artwork;

/// A picture that can fill a panel. Clones share their pixels, and are equal to each other.
#[derive(Clone, Debug)]
pub struct Image {
    size: [u32; 2],
    /// Empty where the pixels are in a texture that the renderer knows.
    pixels: Blob<u8>,
    extra: Option<Arc<Extra>>,
}

#[derive(Debug)]
enum Extra {
    /// A vector drawing in place of the pixels. It is rasterised at each size that it is shown at.
    Artwork(Arc<Artwork>),
    /// The pixels are the first frame of this.
    #[cfg_attr(not(any(feature = "gif", feature = "webp")), expect(dead_code))]
    Animation(Animation),
}

/// Each image is made with a blob of its own, even an empty one, and blobs compare by their ids.
impl PartialEq for Image {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

/// Why an [`Image`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ImageError {
    /// A side is zero, or the picture is past [`Image::MAX_SIDE`] or [`Image::MAX_PIXELS`].
    #[error(
        "an image of {0}x{1} pixels is outside the limits: 1 to {side} a side, and {all} in all",
        side = Image::MAX_SIDE,
        all = Image::MAX_PIXELS
    )]
    #[non_exhaustive]
    Size(u32, u32),
    /// The number of bytes, given second, is not the four a pixel that the size needs.
    #[error("an RGBA image of this size needs {0} bytes, but {1} were given")]
    #[non_exhaustive]
    Length(usize, usize),
    /// The bytes are not a whole PNG, JPEG, GIF or WebP file.
    #[error("cannot decode the image: {0}")]
    #[non_exhaustive]
    Decode(String),
    /// A file could not be read, or does not hold a usable image.
    #[error("{}: {}", .0.display(), .1)]
    #[non_exhaustive]
    File(std::path::PathBuf, String),
}

impl Image {
    /// The longest side, in pixels.
    pub const MAX_SIDE: u32 = 16_384;
    /// The most pixels.
    pub const MAX_PIXELS: u32 = 1 << 27;
    /// The most pixels in a frame of an animation.
    pub const MAX_ANIMATED_PIXELS: u32 = 1 << 22;

    /// Takes rows of sRGB red, green, blue and straight alpha, from the top left.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        let needed = 4 * Self::count_pixels(width, height)?;
        if rgba.len() != needed {
            return Err(ImageError::Length(needed, rgba.len()));
        }
        Ok(Self { size: [width, height], pixels: rgba.into(), extra: None })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
    }

    /// Whether it has more than one frame. A [`Playback`](crate::Playback) plays them, and all else
    /// draws the first.
    pub fn is_animated(&self) -> bool {
        self.animation().is_some()
    }

    pub(crate) fn animation(&self) -> Option<&Animation> {
        match self.extra.as_deref()? {
            Extra::Animation(animation) => Some(animation),
            Extra::Artwork(_) => None,
        }
    }

    fn count_pixels(width: u32, height: u32) -> Result<usize, ImageError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) && width * height <= Self::MAX_PIXELS {
            Ok((width * height) as usize)
        } else {
            Err(ImageError::Size(width, height))
        }
    }
}

/// The seam to the renderer.
#[doc(hidden)]
impl Image {
    /// Stands for a texture. The renderer knows it by the id of its empty `pixels`.
    pub fn external(width: u32, height: u32) -> Self {
        Self { size: [width, height], pixels: Blob::new(Arc::new([])), extra: None }
    }

    pub fn of_artwork(artwork: Arc<Artwork>) -> Self {
        let side = |side: f64| (side.round() as u32).clamp(1, Self::MAX_SIDE);
        let blank = Self::external(side(artwork.size.width), side(artwork.size.height));
        Self { extra: Some(Arc::new(Extra::Artwork(artwork))), ..blank }
    }

    pub fn artwork(&self) -> Option<&Arc<Artwork>> {
        match self.extra.as_deref()? {
            Extra::Artwork(artwork) => Some(artwork),
            Extra::Animation(_) => None,
        }
    }

    pub fn pixels(&self) -> &Blob<u8> {
        &self.pixels
    }
}
