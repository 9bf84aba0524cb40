//! Finds the letters of a query in a text, in order but not always side by side.

use std::cmp::Reverse;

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

fn folded(letter: char) -> char {
    letter.to_lowercase().next().unwrap_or(letter)
}

/// The texts that match, best first, and of equals the shorter. An empty query keeps their order.
pub(super) fn matches(query: &str, texts: impl Iterator<Item = String>) -> Vec<Match> {
    let query = Vec::from_iter(query.chars().filter(|letter| !letter.is_whitespace()).map(folded));
    let scored = texts.enumerate().filter_map(|(index, text)| {
        let (score, letters) = best(&query, &text)?;
        Some((score, Match { index, text, letters }))
    });
    let mut scored = Vec::from_iter(scored);
    if !query.is_empty() {
        scored.sort_by_key(|(score, found)| (Reverse(*score), found.text.len()));
    }
    scored.into_iter().map(|(_, found)| found).collect()
}

/// The best score of any way to find the query, and the letters of that way.
fn best(query: &[char], text: &str) -> Option<(u32, Vec<usize>)> {
    let mut rest = text.chars().map(folded);
    if !query.iter().all(|wanted| rest.any(|letter| letter == *wanted)) {
        return None;
    }
    // For each start of the query, the best way so far, and the best that ends at the last letter.
    let mut ways = vec![None::<(u32, Vec<usize>)>; query.len() + 1];
    let (mut ending, mut last) = (ways.clone(), None::<char>);
    ways[0] = Some((0, Vec::new()));
    for (offset, letter) in text.char_indices() {
        let bonus = match last.replace(letter) {
            None => AT_START + STARTS_WORD,
            Some(last)
                if !last.is_alphanumeric() || last.is_lowercase() && letter.is_uppercase() =>
            {
                STARTS_WORD
            }
            Some(_) => 0,
        };
        for count in (1..=query.len()).rev() {
            let before = [(&ways[count - 1], bonus), (&ending[count - 1], bonus + FOLLOWS)];
            let before = before.into_iter().filter(|_| folded(letter) == query[count - 1]);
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
