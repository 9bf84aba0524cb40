//! Shapes text that is shown otherwise than it is given: under a `text-transform`, with views in
//! place of their text, or with parts hidden. Offsets still refer to the given text.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::Fonts;
use super::flatten::OBJECT;
use super::shaped::{Cluster, PlacedGlyph, Shaped};
use super::span::{Part, StyledRange};
use crate::display::Glyph;
use crate::style::TextTransform;

/// The text as it is shown, and for each character or view of the original, where it starts in both.
fn rewritten(text: &str, spans: &[StyledRange], base: TextTransform) -> (String, Vec<[usize; 2]>) {
    let (mut shown, mut starts) = (String::with_capacity(text.len()), Vec::new());
    let (mut spans, mut span_start) = (spans.iter().peekable(), 0);
    for (start, word) in text.split_word_bound_indices() {
        for (at, each) in word.char_indices() {
            while let Some(passed) = spans.next_if(|span| span.end <= start + at) {
                span_start = passed.end;
            }
            let style = spans.peek().map(|span| &span.style);
            let part = style.map_or(Part::Text, |own| own.part);
            if part != Part::Text && start + at > span_start {
                continue;
            }
            starts.push([start + at, shown.len()]);
            match style.and_then(|own| own.base.as_ref()).map_or(base, |own| own.transform) {
                _ if part == Part::Hidden => {}
                _ if part != Part::Text => shown.push(OBJECT),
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
    #[inline(never)]
    pub(super) fn shape_rewritten(
        &mut self,
        text: &str,
        spans: &[StyledRange],
        shaped: &mut Shaped,
    ) {
        let (shown, starts) = rewritten(text, spans, shaped.style.source.transform);
        let across = |from: usize, offset: usize| {
            starts[starts.partition_point(|own| own[from] <= offset) - 1][1 - from]
        };
        let moved = |span: &StyledRange| StyledRange {
            end: across(0, span.end),
            style: span.style.clone(),
        };
        self.shape_as_it_is(&shown, &Vec::from_iter(spans.iter().map(moved)), shaped);

        // A character that became several, as `ß` becomes `SS`, is joined into one cluster.
        let start_of = |cluster: &Cluster| across(1, cluster.start as usize) as u32;
        let (mut joined, mut placed) = (Vec::with_capacity(shaped.clusters.len()), Vec::new());
        for at in 0..shaped.runs.len() {
            let Range { start: mut index, end } = shaped.runs[at].clusters;
            let first = joined.len() as u32;
            let own = &shaped.clusters[index as usize..end as usize];
            for parts in own.chunk_by(|a, b| start_of(a) == start_of(b)) {
                let glyph = parts[0].glyph.filter(|_| parts.len() == 1);
                let (cluster, mut advance) = (joined.len() as u32, 0.0);
                for part in parts {
                    if glyph.is_none() {
                        shaped.for_each_glyph(index, |own| {
                            let glyph = Glyph { x: own.x + advance, ..own };
                            placed.push(PlacedGlyph { cluster, glyph });
                        });
                    }
                    (index, advance) = (index + 1, advance + part.advance);
                }
                joined.push(Cluster { start: start_of(&parts[0]), advance, glyph, ..parts[0] });
            }
            shaped.runs[at].clusters = first..joined.len() as u32;
        }
        shaped.clusters = joined.into();
        shaped.set_placed(placed);
    }
}
