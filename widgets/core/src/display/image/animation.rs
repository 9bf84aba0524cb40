//! The frames of an animated image, which are decoded as they are shown.

use std::sync::OnceLock;
use std::time::Duration;

use super::{Image, ImageError};

/// Decodes frames in order, each with the time that it shows for.
pub(crate) type Frames = Box<dyn Iterator<Item = Result<(Image, Duration), ImageError>>>;

pub(crate) struct Animation {
    /// There are at least two frames.
    pub count: usize,
    /// How many times it plays, or `None` if it never ends.
    pub plays: Option<u32>,
    /// Starts a decoder at the first frame.
    pub open: Box<dyn Fn() -> Result<Frames, ImageError> + Send + Sync>,
    /// The file or URL, for the error about a damaged frame.
    pub name: OnceLock<String>,
}

impl std::fmt::Debug for Animation {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { count, plays, name, .. } = self;
        let mut fields = out.debug_struct("Animation");
        fields.field("count", count).field("plays", plays).field("name", name).finish()
    }
}
