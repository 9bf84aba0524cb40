//! The renderer's options and statistics.

use std::fmt;
use std::str::FromStr;

/// Who draws panels' fills. All three give the same picture, to within rounding.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fills {
    /// On a hardware GPU, vello draws linear and radial gradients while they fit its budget,
    /// except those that keep changing.
    #[default]
    Auto,
    /// vello's compute pipeline draws every solid, linear and radial fill that it can draw exactly.
    /// A frame waits for that pipeline to compile. If the driver refuses it, `vello_cpu` draws them.
    Vello,
    /// The fragment pass draws all fills.
    Fragment,
}

impl fmt::Display for Fills {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Auto => "auto",
            Self::Vello => "vello",
            Self::Fragment => "fragment",
        })
    }
}

/// A word that names no [`Fills`] mode.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown fills mode `{0}`: use auto, vello or fragment")]
pub struct ParseFillsError(String);

impl FromStr for Fills {
    type Err = ParseFillsError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        [Self::Auto, Self::Vello, Self::Fragment]
            .into_iter()
            .find(|fills| fills.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| ParseFillsError(text.into()))
    }
}

/// A renderer's mode and budgets. A small budget costs time, but never content.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RenderOptions {
    /// Who draws panels' fills.
    pub fills: Fills,
    /// The most distinct fills that [`Fills::Auto`] gives to vello in one frame.
    pub auto_fills: usize,
    /// The most pixels that those fills may have in all, in units of the target's area.
    pub auto_area: f32,
    /// The frames for which a fill that keeps changing must stay before [`Fills::Auto`] bakes it.
    /// With 0 every fill is baked at once, so that a picture never depends on earlier frames.
    pub auto_settling_frames: u32,
    /// Whether [`Fills::Auto`] uses vello's compute pipeline on a software adapter too. That is slow,
    /// but lets a test take the route that a GPU would.
    pub auto_computes_in_software: bool,
    /// The side to which the atlas of fills and paths may grow. It is at least 256.
    pub bake_atlas_side: u32,
    /// The side to which the atlas of glyphs may grow. It is at least 256.
    pub glyph_atlas_side: u32,
    /// The bytes of images that stay on the device, unless the targets show more.
    pub image_cache_bytes: usize,
    /// The bytes of groups' layers and filtered backdrops that each target keeps between frames.
    pub layer_cache_bytes: usize,
}

impl Default for RenderOptions {
    fn default() -> Self {
        Self {
            fills: Fills::Auto,
            auto_fills: 64,
            auto_area: 2.0,
            auto_settling_frames: 4,
            auto_computes_in_software: false,
            bake_atlas_side: 8192,
            glyph_atlas_side: 4096,
            image_cache_bytes: 128 << 20,
            layer_cache_bytes: 64 << 20,
        }
    }
}

impl From<Fills> for RenderOptions {
    fn from(fills: Fills) -> Self {
        Self { fills, ..Self::default() }
    }
}

/// The work that one frame took. An unchanged frame takes none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RenderStats {
    /// Panels drawn with a fill that vello made, in this frame or an earlier one.
    pub vello_fills: usize,
    /// Panels whose fill the fragment pass drew.
    pub fragment_fills: usize,
    /// Runs of vello's compute pipeline.
    pub vello_calls: usize,
    /// Fills and paths that those runs drew.
    pub vello_bakes: usize,
    /// Paths and very large text that were drawn on the CPU.
    pub cpu_bakes: usize,
    /// Glyphs that were added to the atlas.
    pub glyphs_rasterized: usize,
    /// Entries of the display list that were turned into quads.
    pub draws_encoded: usize,
    /// Entries that kept their quads, though they moved or changed their colours or their scope.
    pub draws_updated: usize,
    /// Quads drawn.
    pub quads: usize,
    /// Draw calls for those quads.
    pub draw_calls: usize,
    /// Layers drawn for opacity and backdrop blurs. Groups that lie side by side share one.
    pub layers: usize,
    /// Kept layers and backdrops that were shown with nothing drawn on them.
    pub layers_reused: usize,
    /// Times that an atlas was emptied in mid-frame because the frame did not fit.
    pub splits: usize,
    /// Bytes of quads, paints, records, glyphs, images and CPU bakes sent to the device.
    pub bytes_uploaded: usize,
    /// Pixels redrawn. Where it is 0, the target is as it was.
    pub damaged_area: usize,
}
