//! Shapes the runs of one font, with the features and spacing of their style.

use fontique::Language;
use icu_properties::props::Script;

use super::shaped::{Break, Cluster, Kind, Run};
use super::shaper::ShaperKey;
use super::words::Paragraph;
use super::{Fonts, TextStyle};

impl Fonts {
    /// Shapes neighbouring runs as one.
    #[inline]
    pub(super) fn shape_runs(
        &mut self,
        runs: &[Run],
        style: &TextStyle,
        language: Option<Language>,
        paragraph: &mut Paragraph,
    ) {
        let (Run { face, script, .. }, rtl) = (&runs[0], runs[0].is_rtl());
        let clusters = runs[0].clusters.start as usize..runs[runs.len() - 1].clusters.end as usize;
        let TextStyle { numerals, letter_spacing, .. } = *style;
        let is_spaced = letter_spacing != 0.0 && !is_cursive(*script);
        let size = face.font.has_tracking.then_some(face.size);
        let key = ShaperKey { script: *script, rtl, numerals, is_spaced, language, size };
        let shaper = face.font.shaper(&key, &mut self.last_shaper_id);
        self.words.shape(&shaper, face.scale, clusters.clone(), paragraph);
        if is_spaced {
            space_letters(paragraph.text, &mut paragraph.clusters[clusters], letter_spacing, rtl);
        }
    }
}

/// Whether a script joins its letters. As in CSS, those get no spacing, which would part them.
fn is_cursive(script: Script) -> bool {
    const ALL: [Script; 7] = [
        Script::Arabic,
        Script::HanifiRohingya,
        Script::Mandaic,
        Script::Mongolian,
        Script::Nko,
        Script::PhagsPa,
        Script::Syriac,
    ];
    ALL.contains(&script)
}

/// Adds `spacing` on the right of each letter or ligature.
fn space_letters(text: &str, clusters: &mut [Cluster], spacing: f32, rtl: bool) {
    let is_ignorable = |each| parley_data::Properties::get(each).is_default_ignorable();
    for letter in clusters.chunk_by_mut(|_, next| next.before == Break::Never) {
        let Cluster { start, kind, .. } = letter[0];
        if kind != Kind::LineEnd && !text[start as usize..].starts_with(is_ignorable) {
            letter[if rtl { 0 } else { letter.len() - 1 }].advance += spacing;
        }
    }
}
