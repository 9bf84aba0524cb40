//! Pictures for use as paints.

use peniko::ImageData;

/// A picture that can fill a panel. Clones share their pixels.
#[derive(Clone, Debug, PartialEq)]
pub struct Image(ImageData);

impl Image {
    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.0.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.0.height
    }
}
