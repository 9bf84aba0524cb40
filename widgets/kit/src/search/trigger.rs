//! Finds the word before the caret that a trigger, such as `@`, begins.

use std::ops::Range;

use cloisonne_core::text::Editor;

/// A longer word is no query, which bounds the text that each key looks at.
const MAX_QUERY_CHARS: usize = 64;

/// How far the full-width forms that input methods type lie from their ASCII characters.
const FULL_WIDTH_OFFSET: u32 = 0xFEE0;

/// A trigger and what has been typed after it.
#[derive(Clone, PartialEq)]
pub(super) struct TriggeredWord {
    /// From the trigger to the caret.
    pub bytes: Range<usize>,
    pub query: String,
}

fn is_trigger(letter: char, trigger: char) -> bool {
    letter == trigger || trigger.is_ascii() && letter as u32 == trigger as u32 + FULL_WIDTH_OFFSET
}

/// Whether a word can start after this character. None starts in an address, a path or a time.
fn precedes_word(letter: char) -> bool {
    // Thai, Lao, Burmese, Khmer, Chinese and Japanese put no spaces between words.
    let needs_no_space = matches!(letter,
        '\u{E00}'..='\u{EFF}' | '\u{1000}'..='\u{109F}' | '\u{1780}'..='\u{17FF}'
        | '\u{2E80}'..='\u{9FFF}' | '\u{FF00}'..='\u{FF0F}' | '\u{FF1A}'..='\u{FF1F}');
    let is_emoji =
        matches!(letter, '\u{2600}'..='\u{27BF}' | '\u{FE0F}' | '\u{1F000}'..='\u{1FAFF}');
    letter.is_whitespace() || "([{\"'“‘„«,*~".contains(letter) || needs_no_space || is_emoji
}

pub(super) fn word_at_caret(editor: &Editor, trigger: char) -> Option<TriggeredWord> {
    if editor.is_masked() || !editor.selection().is_empty() {
        return None;
    }
    // This has room for the longest query, its trigger and the character before that.
    let caret = editor.caret();
    let text = editor.text_in(caret.saturating_sub(4 * (MAX_QUERY_CHARS + 2))..caret);
    for (at, letter) in text.char_indices().rev().take(MAX_QUERY_CHARS + 1) {
        if is_trigger(letter, trigger) && text[..at].chars().next_back().is_none_or(precedes_word) {
            let query = text[at + letter.len_utf8()..].to_owned();
            return Some(TriggeredWord { bytes: caret - (text.len() - at)..caret, query });
        } else if letter.is_whitespace() {
            break;
        }
    }
    None
}
