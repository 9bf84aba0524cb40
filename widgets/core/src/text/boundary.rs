//! Graphemes and words, by the rules of Unicode and whatever the fonts are.

use std::ops::Range;

use unicode_segmentation::{GraphemeCursor, UnicodeSegmentation};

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

/// Punctuation and spaces are passed over. An emoji counts as a word.
fn is_word(segment: &str) -> bool {
    segment.chars().any(|c| c.is_alphanumeric() || c >= '\u{1F000}')
}

/// The start of the word that `offset` is in or after.
pub(super) fn previous_word(text: &str, offset: usize) -> usize {
    let word = text[..offset].split_word_bound_indices().rfind(|(_, segment)| is_word(segment));
    floor_grapheme(text, word.map_or(0, |(start, _)| start))
}

/// The end of the word that `offset` is in or before.
pub(super) fn next_word(text: &str, offset: usize) -> usize {
    let word = text[offset..].split_word_bound_indices().find(|(_, segment)| is_word(segment));
    let end = word.map_or(text.len(), |(start, word)| offset + start + word.len());
    ceil_grapheme(text, end)
}

pub(super) fn ceil_grapheme(text: &str, offset: usize) -> usize {
    let floor = floor_grapheme(text, offset);
    if floor == offset { offset } else { next_grapheme(text, floor).unwrap_or(text.len()) }
}

/// The word, punctuation mark or run of spaces at `offset`, or the last one at the text's end.
pub(super) fn word_at(text: &str, offset: usize) -> Range<usize> {
    let segments = text.split_word_bound_indices().take_while(|&(start, _)| start <= offset);
    let word = segments.last().map_or(0..0, |(start, word)| start..start + word.len());
    floor_grapheme(text, word.start)..ceil_grapheme(text, word.end)
}

pub(super) fn word_starts(text: &str) -> impl Iterator<Item = usize> {
    text.split_word_bound_indices().filter(|(_, segment)| is_word(segment)).map(|(start, _)| start)
}
