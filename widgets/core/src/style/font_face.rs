//! An `@font-face` rule, as it was read.

use std::ops::RangeInclusive;

use super::{FontFeatures, FontVariations};

#[derive(Debug, PartialEq)]
pub(crate) struct FontFace {
    pub family: Box<str>,
    /// Best first.
    pub sources: Vec<FontSource>,
    /// If the weights or the style are not given, the font file's own are used.
    pub weights: Option<RangeInclusive<f32>>,
    pub is_italic: Option<bool>,
    /// With no range, the face serves every character that it has.
    pub range: Option<UnicodeRange>,
    pub features: FontFeatures,
    pub variations: FontVariations,
}

impl FontFace {
    pub fn serves(&self, character: char) -> bool {
        self.range.as_ref().is_none_or(|range| range.contains(character))
    }
}

#[derive(Debug, PartialEq)]
pub(crate) enum FontSource {
    Url(String),
    /// A font family that is installed on the system.
    Local(Box<str>),
}

/// The value of `unicode-range`: the first and last code points of runs that are in order and apart.
#[derive(Debug, PartialEq)]
pub(crate) struct UnicodeRange(Vec<[u32; 2]>);

impl UnicodeRange {
    pub fn new(mut runs: Vec<[u32; 2]>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|next, kept| {
            let overlaps = next[0] <= kept[1];
            if overlaps {
                kept[1] = kept[1].max(next[1]);
            }
            overlaps
        });
        Self(runs)
    }

    fn contains(&self, character: char) -> bool {
        let point = u32::from(character);
        self.0.get(self.0.partition_point(|run| run[1] < point)).is_some_and(|run| run[0] <= point)
    }
}
