//! Reads SVG documents, within limits and apart from any other file.

mod marks;

use std::collections::HashMap;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cloisonne_widgets::PaintCx;
use cloisonne_widgets::kurbo::{Affine, Rect, Size};
use marks::{CURRENT, Mark, flatten};
use usvg::roxmltree;

/// A parsed SVG drawing. Clones share their shapes, and are equal to each other.
///
/// It keeps paths and basic shapes, with their fills, strokes, gradients, transforms and opacity.
/// Text, images, patterns, clip paths, masks and filters are left out. No other file is ever read.
#[derive(Clone, Debug)]
pub struct Svg {
    size: Size,
    marks: Arc<[Mark]>,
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
        "the SVG is longer than the limit of {} bytes, counting what `<use>` copies",
        Svg::MAX_BYTES
    )]
    TooLong,
    /// A file could not be read, or does not hold a usable drawing.
    #[error("{}: {}", .0.display(), .1)]
    File(PathBuf, String),
}

impl PartialEq for Svg {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.marks, &other.marks)
    }
}

impl Svg {
    /// The longest document, with each `<use>` counted as the text that it copies.
    pub const MAX_BYTES: usize = 4 << 20;
    /// How deeply elements can nest.
    pub const MAX_DEPTH: u32 = 128;

    /// Parses a document.
    pub fn parse(text: &str) -> Result<Self, SvgError> {
        if text.len() > Self::MAX_BYTES {
            return Err(SvgError::TooLong);
        }
        let xml = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
        let document = roxmltree::Document::parse_with_options(text, xml)
            .map_err(|error| SvgError::Parse(error.to_string()))?;
        if !fits_written_out(&document) {
            return Err(SvgError::TooLong);
        }
        let usvg::Color { red, green, blue } = CURRENT;
        let style_sheet = (!document.root_element().has_attribute("color"))
            .then(|| format!("svg:first-child {{ color: rgb({red}, {green}, {blue}) }}"));
        let options =
            usvg::Options { style_sheet, max_depth: Self::MAX_DEPTH, ..Default::default() };
        let mut resolvers = usvg::Resolvers::default();
        resolvers.image_href.resolve_data = Box::new(|_, _, _, _| None);
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = usvg::Tree::from_xmltree(&document, &options, &resolvers).map_err(|error| {
            SvgError::Parse(match error {
                usvg::Error::ParsingFailed(roxmltree::Error::NodesLimitReached) => format!(
                    "it is past the limit of {} nested elements, or of a million in all",
                    Self::MAX_DEPTH
                ),
                error => error.to_string(),
            })
        })?;
        let mut marks = Vec::new();
        flatten(tree.root(), Affine::IDENTITY, 1.0, &mut marks);
        let size = Size::new(tree.size().width().into(), tree.size().height().into());
        Ok(Self { size, marks: marks.into() })
    }

    /// Reads a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, SvgError> {
        let failed = |cause: String| SvgError::File(path.as_ref().into(), cause);
        let mut bytes = Vec::new();
        std::fs::File::open(&path)
            .and_then(|file| file.take(Self::MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
            .map_err(|error| failed(error.to_string()))?;
        Self::parse(&String::from_utf8_lossy(&bytes)).map_err(|error| failed(error.to_string()))
    }

    /// The size that the document gives itself.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Paints the drawing, stretched over `area`.
    pub fn paint(&self, cx: &mut PaintCx<'_>, area: Rect) {
        let (x, y) = (area.width() / self.size.width, area.height() / self.size.height);
        let place = Affine::scale_non_uniform(x, y).then_translate(area.origin().to_vec2());
        self.marks.iter().for_each(|mark| mark.paint(cx, place));
    }
}

/// Whether the document would be short enough with a copy in the place of each `<use>`. A few
/// lines of those could otherwise ask for gigabytes of shapes.
fn fits_written_out(document: &roxmltree::Document<'_>) -> bool {
    let mut by_id = HashMap::<_, Vec<_>>::new();
    for node in document.descendants() {
        by_id.entry(node.attribute("id")).or_default().push(node);
    }
    let (mut pending, mut length) = (vec![document.root()], document.input_text().len());
    while let Some(copied) = pending.pop() {
        let uses = copied.descendants().filter(|node| node.has_tag_name("use"));
        let links = uses.flat_map(|node| node.attributes()).filter(|link| link.name() == "href");
        let ids = links.filter_map(|link| link.value().trim().strip_prefix('#'));
        for &target in ids.filter_map(|id| by_id.get(&Some(id))).flatten() {
            length += target.range().len();
            if length > Svg::MAX_BYTES {
                return false;
            }
            pending.push(target);
        }
    }
    true
}
