//! Graphemes and words, by the rules of Unicode and whatever the fonts are.

use std::ops::Range;

use icu_segmenter::WordSegmenter;
use unicode_segmentation::GraphemeCursor;

/// The last boundary between graphemes at or before `offset`, which may be any number.
pub(super) fn floor_grapheme(text: &str, offset: usize) -> usize {
    let offset = text.floor_char_boundary(offset);
    match GraphemeCursor::new(offset, text.len(), true).is_boundary(text, 0) {
        Ok(true) => offset,
        _ => previous_grapheme(text, offset).unwrap_or(0),
    }
}

pub(super) fn previous_grapheme(text: &str, offset: usize) -> Option<usize> {
    GraphemeCursor::new(offset, text.len(), true).prev_boundary(text, 0).ok()?
}

pub(super) fn next_grapheme(text: &str, offset: usize) -> Option<usize> {
    GraphemeCursor::new(offset, text.len(), true).next_boundary(text, 0).ok()?
}

/// Whether a segment is a word. Punctuation and spaces are not, but an emoji is.
fn is_word(segment: &str) -> bool {
    segment.chars().any(|c| c.is_alphanumeric() || c >= '\u{1F000}')
}

/// The words and what lies between them. Scripts that have no spaces are cut by a dictionary.
fn segments(text: &str) -> impl Iterator<Item = Range<usize>> {
    #[cfg(feature = "dictionaries")]
    let segmenter = WordSegmenter::new_dictionary(Default::default());
    #[cfg(not(feature = "dictionaries"))]
    let segmenter = WordSegmenter::new_for_non_complex_scripts(Default::default());
    let edges = segmenter.segment_str(text).skip(1);
    edges.scan(0, |start, end| Some(std::mem::replace(start, end)..end))
}

fn words(text: &str) -> impl Iterator<Item = Range<usize>> {
    segments(text).filter(|bytes| is_word(&text[bytes.clone()]))
}

/// The start of the word that `offset` is in or after.
pub(super) fn previous_word(text: &str, offset: usize) -> usize {
    floor_grapheme(text, word_starts(text).take_while(|&start| start < offset).last().unwrap_or(0))
}

/// The end of the word that `offset` is in or before.
pub(super) fn next_word(text: &str, offset: usize) -> usize {
    let end = words(text).map(|word| word.end).find(|&end| end > offset);
    ceil_grapheme(text, end.unwrap_or(text.len()))
}

pub(super) fn ceil_grapheme(text: &str, offset: usize) -> usize {
    let floor = floor_grapheme(text, offset);
    if floor == offset { offset } else { next_grapheme(text, floor).unwrap_or(text.len()) }
}

/// The word, punctuation mark or run of spaces at `offset`, or the last one at the text's end.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let word = segments(text).take_while(|bytes| bytes.start <= offset).last().unwrap_or_default();
    floor_grapheme(text, word.start)..ceil_grapheme(text, word.end)
}

pub(super) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    words(text).map(|word| word.start)
}
