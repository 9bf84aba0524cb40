//! Finds bare web and mail addresses, by the rules of GitHub's Markdown.

use std::ops::Range;

use super::blocks::{Form, Inline, Look};

/// No domain is longer, which also keeps the search linear.
const MAX_DOMAIN: usize = 253;

/// Splits each run of plain text around its addresses.
pub(super) fn with_autolinks(inlines: Vec<Inline>) -> Vec<Inline> {
    let mut all = Vec::with_capacity(inlines.len());
    for inline in inlines {
        let is_plain = inline.form == Form::Text && inline.look.link.is_none();
        let found = if is_plain { addresses(&inline.text) } else { Vec::new() };
        if found.is_empty() {
            all.push(inline);
            continue;
        }
        let mut add = |text: &str, link| {
            let look = Look { link, ..inline.look.clone() };
            all.extend((!text.is_empty()).then(|| Inline {
                text: text.into(),
                form: Form::Text,
                look,
            }));
        };
        let mut done = 0;
        for (bytes, scheme) in found {
            add(&inline.text[done..bytes.start], None);
            add(
                &inline.text[bytes.clone()],
                Some(format!("{scheme}{}", &inline.text[bytes.clone()])),
            );
            done = bytes.end;
        }
        add(&inline.text[done..], None);
    }
    all
}

/// Whether text that followed `text` at once would be a part of a web address.
pub(super) fn ends_in_address(text: &str) -> bool {
    const LONGEST: usize = 2048;
    let last = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST))..];
    let word = [last.rsplit(char::is_whitespace).next().unwrap_or_default(), "/a"].concat();
    addresses(&word).last().is_some_and(|(bytes, _)| bytes.end == word.len())
}

/// The bytes of each address, with what its target needs before it.
fn addresses(text: &str) -> Vec<(Range<usize>, &'static str)> {
    let (mut found, mut at, mut done) = (Vec::new(), 0, 0);
    while let Some(next) = text[at..].find(['.', ':', '@']) {
        at += next;
        let (before, after) = (&text[done..at], &text[at + 1..]);
        let address = match text.as_bytes()[at] {
            b'@' => mail(before, after),
            b'.' => {
                starts(before, &["www"]).zip(web(after)).map(|(back, on)| (back, on, "http://"))
            }
            _ => starts(before, &["https", "http", "ftp"])
                .and_then(|back| Some((back, 2 + web(after.strip_prefix("//")?)?, ""))),
        };
        at += 1;
        if let Some((back, on, scheme)) = address {
            found.push((at - 1 - back..at + on, scheme));
            (at, done) = (at + on, at + on);
        }
    }
    found
}

/// The length of the one of `words` that `text` ends with, if a word starts there.
fn starts(text: &str, words: &[&str]) -> Option<usize> {
    words.iter().map(|word| (word, word.len())).find_map(|(word, length)| {
        let (before, last) = text.split_at_checked(text.len().checked_sub(length)?)?;
        let is_joined = before.ends_with(|c: char| c.is_ascii_alphanumeric() || "./@-".contains(c));
        (last.eq_ignore_ascii_case(word) && !is_joined).then_some(length)
    })
}

/// The length of the domain and path that `text` starts with.
fn web(text: &str) -> Option<usize> {
    let is_in_domain = |c: &char| c.is_alphanumeric() || "-_.".contains(*c);
    let length = text.chars().take_while(is_in_domain).take(MAX_DOMAIN).map(char::len_utf8).sum();
    let domain = text[..length].trim_end_matches(['.', '_']);
    if !domain.starts_with(char::is_alphanumeric)
        || domain.rsplit('.').take(2).any(|own| own.contains('_'))
    {
        return None;
    }
    // Chinese and Japanese put no space after their punctuation.
    let ends = |c: char| c.is_whitespace() || "<、。，！？；：（）「」".contains(c);
    let mut address = &text[..text.find(ends).unwrap_or(text.len())];
    let mut unopened = [('(', ')'), ('[', ']')].map(|(open, close)| {
        (close, address.matches(close).count().saturating_sub(address.matches(open).count()))
    });
    loop {
        address =
            address.trim_end_matches(['?', '!', '.', ',', ':', '*', '_', '~', '\'', '"', '”', '’']);
        if let Some(own) = unopened.iter_mut().find(|own| own.1 > 0 && address.ends_with(own.0)) {
            (address, own.1) = (&address[..address.len() - 1], own.1 - 1);
        } else if let Some(rest) = address.strip_suffix(';') {
            // What looks like an entity at the end is left out whole.
            let entity =
                rest.trim_end_matches(|c: char| c.is_ascii_alphanumeric()).strip_suffix('&');
            address = entity.unwrap_or(rest);
        } else {
            return Some(address.len());
        }
    }
}

/// How far an address reaches before and after its `@`, and what its target needs before it.
fn mail(before: &str, after: &str) -> Option<(usize, usize, &'static str)> {
    let run = |text: &str, more: &str| {
        let end = text.find(|c: char| !(c.is_ascii_alphanumeric() || more.contains(c)));
        text[..end.unwrap_or(text.len())].trim_end_matches('.').len()
    };
    let ahead = before.trim_end_matches(|c: char| c.is_ascii_alphanumeric() || ".-_+".contains(c));
    let (name, mut length) = (before.len() - ahead.len(), run(after, ".-_"));
    if name == 0
        || !after[..length].contains('.')
        || !after[..length].ends_with(char::is_alphabetic)
    {
        return None;
    }
    if let Some(scheme) = starts(ahead, &["xmpp:"]) {
        let resource = after[length..].strip_prefix('/').map_or(0, |rest| run(rest, "@."));
        length += if resource > 0 { 1 + resource } else { 0 };
        return Some((scheme + name, length, ""));
    }
    let written = starts(ahead, &["mailto:"]).map(|scheme| (scheme + name, length, ""));
    written.or(Some((name, length, "mailto:")))
}
