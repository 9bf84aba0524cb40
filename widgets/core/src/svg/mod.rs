//! Reads SVG documents, within limits and apart from any other file.

mod budget;
mod cost;
mod drawing;
mod links;
mod marks;
mod segments;
mod styles;
mod unsupported;
mod xml;

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::display::Artwork;
use crate::display::Image;
use crate::files;
use budget::{Budget, too_deep};
use drawing::Drawing;
use kurbo::Size;
use links::Links;
use marks::artwork;
use usvg::roxmltree;

/// A parsed SVG drawing. Clones share their shapes, and are equal to each other.
///
/// It keeps paths and basic shapes, with their fills, strokes, gradients, transforms, opacity,
/// clip paths and masks. A document that shows text, an image, a pattern, a filter or a blend
/// mode is refused with [`SvgError::Unsupported`]. No other file is ever read.
#[derive(Clone, Debug)]
pub struct Svg {
    pub(crate) artwork: Arc<Artwork>,
}

/// Why an [`Svg`] could not be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SvgError {
    /// The text is not an SVG document, or it nests past [`Svg::MAX_DEPTH`].
    #[error("cannot read the SVG: {0}")]
    Parse(String),
    /// The text is longer than [`Svg::MAX_BYTES`].
    #[error(
        "the SVG is longer than the limit of {} bytes, counting what `<use>` and entities copy",
        Svg::MAX_BYTES
    )]
    TooLong,
    /// A file could not be read, or does not hold a usable drawing.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
    /// It would take too much memory or work to read. The text names the limit and the cause.
    #[error("the SVG is too complex: {0}")]
    TooComplex(String),
    /// It shows something that cannot be drawn, which the text names.
    #[error("cannot draw the SVG: it has {0}")]
    Unsupported(String),
}

impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        self.artwork == other.artwork
    }
}

impl Svg {
    /// The longest document, with each `<use>` and entity counted as the text that it copies.
    pub const MAX_BYTES: usize = 4 << 20;
    /// How deeply elements can nest, counting those that a `<use>` or a marker brings in.
    pub const MAX_DEPTH: u32 = 128;
    /// The most bytes that a drawing may take to read, by estimate.
    const MAX_MEMORY: usize = 128 << 20;
    /// The most work that it may take, in steps of about one comparison.
    const MAX_STEPS: usize = 1 << 30;

    /// Parses a document.
    pub fn parse(text: &str) -> Result<Self, SvgError> {
        if text.len() > Self::MAX_BYTES {
            return Err(SvgError::TooLong);
        }
        let mut budget = Budget::default();
        let reduced = {
            let drawing = Drawing::of(&xml::parse(text, &mut budget)?, &mut budget)?;
            if !drawing.elements.is_empty() {
                let links = Links::of(&drawing);
                cost::charge(&links, text.len(), &mut budget)?;
                unsupported::check(&links)?;
            }
            drawing.to_xml()
        };
        let options = usvg::Options { max_depth: Self::MAX_DEPTH, ..Default::default() };
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree =
            usvg::Tree::from_str(&reduced, &options, &resolvers).map_err(|error| match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => too_deep(),
                error => SvgError::Parse(error.to_string()),
            })?;
        Ok(Self { artwork: artwork(&tree, &mut budget)? })
    }

    /// Reads no more than it takes to find that a document is too long.
    pub(crate) fn read(source: impl Read) -> Result<Self, String> {
        let mut bytes = Vec::new();
        let mut source = source.take(Self::MAX_BYTES as u64 + 1);
        source.read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        if bytes.len() > Self::MAX_BYTES {
            return Err(SvgError::TooLong.to_string());
        }
        let text = str::from_utf8(&bytes).map_err(|error| format!("it is not UTF-8: {error}"))?;
        Self::parse(text).map_err(|error| error.to_string())
    }

    /// Reads a regular file. For a name that a document gives, see [`files::within`].
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SvgError> {
        let failed = |cause: String| SvgError::File(path.as_ref().into(), cause);
        let file = files::open(&path, Self::MAX_BYTES as u64);
        Self::read(file.map_err(|error| failed(error.to_string()))?).map_err(failed)
    }

    /// The size that the document gives itself.
    pub fn size(&self) -> Size {
        self.artwork.size
    }

    /// The drawing as an image, for a background or a mask. It is drawn anew at each size that it
    /// is shown at, up to 4,096 pixels a side, and `currentColor` is black.
    pub fn to_image(&self) -> Image {
        Image::of_artwork(self.artwork.clone())
    }
}
