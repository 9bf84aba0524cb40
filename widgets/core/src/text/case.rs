//! Shapes text under a `text-transform`. Offsets still refer to the untransformed text.

use unicode_segmentation::UnicodeSegmentation;

use super::shaped::{Cluster, Shaped};
use super::span::StyledRange;
use super::{Fonts, TextStyle};
use crate::style::TextTransform;

/// The text as it is shown, and for each character of the original, where it starts in both.
fn transformed(text: &str, transform: TextTransform) -> (String, Vec<[usize; 2]>) {
    let (mut shown, mut starts) = (String::with_capacity(text.len()), Vec::new());
    for (start, word) in text.split_word_bound_indices() {
        for (at, each) in word.char_indices() {
            starts.push([start + at, shown.len()]);
            match transform {
                TextTransform::Uppercase => shown.extend(each.to_uppercase()),
                TextTransform::Capitalize if at == 0 => shown.extend(each.to_uppercase()),
                // A sigma has a form of its own at the end of a word.
                TextTransform::Lowercase if at > 0 && &word[at..] == "Σ" => shown.push('ς'),
                TextTransform::Lowercase => shown.extend(each.to_lowercase()),
                _ => shown.push(each),
            }
        }
    }
    starts.push([text.len(), shown.len()]);
    (shown, starts)
}

impl Fonts {
    pub(super) fn shape_in_case(
        &mut self,
        text: &str,
        style: &TextStyle,
        spans: &[StyledRange],
    ) -> Shaped {
        let (shown, starts) = transformed(text, style.transform);
        let across = |from: usize, offset: usize| {
            starts[starts.partition_point(|own| own[from] <= offset) - 1][1 - from]
        };
        let moved = |span: &StyledRange| StyledRange {
            end: across(0, span.end),
            style: span.style.clone(),
        };
        let mut shaped =
            self.shape_as_it_is(&shown, style, &Vec::from_iter(spans.iter().map(moved)));
        shaped.len = text.len() as u32;

        // A character that became several, as `ß` becomes `SS`, is joined into one cluster.
        let mut joined = Vec::<Cluster>::with_capacity(shaped.clusters.len());
        for at in 0..shaped.runs.len() {
            let first = joined.len() as u32;
            for index in shaped.runs[at].clusters.clone() {
                let own = shaped.clusters[index as usize];
                let (start, count) =
                    (across(1, own.start as usize) as u32, shaped.glyphs_of(index).len());
                let is_in_run = joined.len() as u32 > first;
                match joined.last_mut().filter(|last| last.start == start && is_in_run) {
                    Some(last) => {
                        let glyphs = &mut shaped.glyphs[own.first_glyph as usize..][..count];
                        glyphs.iter_mut().for_each(|glyph| glyph.x += last.advance);
                        last.advance += own.advance;
                    }
                    None => joined.push(Cluster { start, ..own }),
                }
            }
            shaped.runs[at].clusters = first..joined.len() as u32;
        }
        shaped.clusters = joined;
        shaped
    }
}
