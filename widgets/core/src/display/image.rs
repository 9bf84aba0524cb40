//! Pictures for use as paints.

#[cfg(feature = "images")]
mod decode;

use std::sync::Arc;

use peniko::Blob;

use super::Artwork;

/// A picture that can fill a panel. Clones share their pixels, and are equal to each other.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    size: [u32; 2],
    /// Empty where the pixels are in a texture that the renderer knows.
    pixels: Blob<u8>,
    /// A vector drawing in place of the pixels. It is rasterised at each size that it is shown at.
    artwork: Option<Arc<Artwork>>,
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
    /// The bytes are not a whole PNG or JPEG file.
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

    /// Takes rows of sRGB red, green, blue and straight alpha, from the top left.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self, ImageError> {
        let needed = 4 * Self::count_pixels(width, height)?;
        if rgba.len() != needed {
            return Err(ImageError::Length(needed, rgba.len()));
        }
        Ok(Self { size: [width, height], pixels: rgba.into(), artwork: None })
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.size[0]
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.size[1]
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
        Self { size: [width, height], pixels: Blob::new(Arc::new([])), artwork: None }
    }

    pub fn of_artwork(artwork: Arc<Artwork>) -> Self {
        let side = |side: f64| (side.round() as u32).clamp(1, Self::MAX_SIDE);
        let blank = Self::external(side(artwork.size.width), side(artwork.size.height));
        Self { artwork: Some(artwork), ..blank }
    }

    pub fn artwork(&self) -> Option<&Arc<Artwork>> {
        self.artwork.as_ref()
    }

    pub fn pixels(&self) -> &Blob<u8> {
        &self.pixels
    }
}
