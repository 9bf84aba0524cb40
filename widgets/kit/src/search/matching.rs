//! Finds the letters of a query in a text, in order but not always side by side.

use std::cmp::Reverse;

use super::folding::{Query, fold};

/// What a letter scores for being the first of the text, for starting a word, and for following the
/// letter before it.
const AT_START: u32 = 2;
const STARTS_WORD: u32 = 4;
const FOLLOWS: u32 = 5;

/// A text that has the query's letters.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Match {
    /// Which of the texts it is.
    pub index: usize,
    pub text: String,
    /// The offsets of the letters that were found.
    pub letters: Vec<usize>,
}

/// The matching texts: whole-text matches first, then by score, then shortest first. An empty query
/// keeps their order.
pub(super) fn matches(query: &str, texts: impl Iterator<Item = String>) -> Vec<Match> {
    let query = Query::new(query);
    let wanted = Vec::from_iter(query.folded.chars().filter(|letter| !letter.is_whitespace()));
    let mut found = Vec::new();
    for (index, text) in texts.enumerate() {
        if let Some((score, letters)) = best(&wanted, &text) {
            found.push((score, Match { index, text, letters }));
        }
    }
    if !wanted.is_empty() {
        found.sort_by_cached_key(|(score, Match { text, .. })| {
            let likeness = query.likeness(text);
            (likeness.is_none(), likeness, Reverse(*score), text.len())
        });
    }
    found.into_iter().map(|(_, found)| found).collect()
}

/// A letter of a text as it is compared, with its offset and what it scores for its place.
struct Letter {
    folded: char,
    offset: usize,
    bonus: u32,
}

fn letters(text: &str) -> Vec<Letter> {
    let (mut all, mut last) = (Vec::with_capacity(text.len()), None::<char>);
    for (offset, letter) in text.char_indices() {
        let mut bonus = match last {
            None => AT_START + STARTS_WORD,
            Some(last) if !last.is_alphanumeric() => STARTS_WORD,
            Some(last) if last.is_lowercase() && letter.is_uppercase() => STARTS_WORD,
            Some(_) => 0,
        };
        fold(letter, |folded| {
            all.push(Letter { folded, offset, bonus: std::mem::take(&mut bonus) });
            last = Some(letter);
        });
    }
    all
}

/// The best score of any match of the query in `text`, and the offsets of that match's letters.
fn best(query: &[char], text: &str) -> Option<(u32, Vec<usize>)> {
    if query.is_empty() {
        return Some((0, Vec::new()));
    }
    let letters = letters(text);
    let mut rest = letters.iter();
    if !query.iter().all(|wanted| rest.any(|letter| letter.folded == *wanted)) {
        return None;
    }
    // For each prefix of the query, `ways` has the best match so far, and `ending` the best that
    // ends at the previous letter.
    let mut ways = vec![None::<(u32, Vec<usize>)>; query.len() + 1];
    let mut ending = ways.clone();
    ways[0] = Some((0, Vec::new()));
    for Letter { folded, offset, bonus } in letters {
        for count in (1..=query.len()).rev() {
            let before = [(&ways[count - 1], bonus), (&ending[count - 1], bonus + FOLLOWS)];
            let before = before.into_iter().filter(|_| folded == query[count - 1]);
            let way = before
                .filter_map(|(way, gain)| way.as_ref().map(|way| (way.0 + gain, &way.1)))
                .max();
            ending[count] = way.map(|(score, letters)| (score, [letters, &[offset][..]].concat()));
            if ending[count].as_ref().map(|way| way.0) > ways[count].as_ref().map(|way| way.0) {
                ways[count] = ending[count].clone();
            }
        }
    }
    ways.pop()?
}
