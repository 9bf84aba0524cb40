//! Sets the text from code. Only what differs is replaced, so the text in view does not move.

use std::ops::Range;

use super::document::lines;
use super::history::History;
use super::patch::common_ends;
use super::{Editor, Selection};
use crate::text::caret::Caret;

/// The bytes `old` of one text became the bytes `new` of another.
struct Change {
    old: Range<usize>,
    new: Range<usize>,
}

impl Change {
    /// Shrinks both ranges by their common prefix and suffix.
    fn trimmed(self, old: &str, new: &str) -> Self {
        let (start, end) = common_ends(&old[self.old.clone()], &new[self.new.clone()]);
        let trim = |bytes: Range<usize>| bytes.start + start..bytes.end - end;
        Self { old: trim(self.old), new: trim(self.new) }
    }

    fn whole(old: &str, new: &str) -> Self {
        Self { old: 0..old.len(), new: 0..new.len() }.trimmed(old, new)
    }

    /// Maps a caret within the old range to the new range. If both hold the same letters in another
    /// case or grouping, the caret stays after the same letter.
    fn carry_within(&self, caret: usize, old: &str, new: &str) -> usize {
        let counted: [fn(char) -> bool; 2] = [char::is_alphanumeric, |_| true];
        let alike = counted.into_iter().find_map(|counts| {
            let count = |text: &str| text.matches(counts).count();
            let (before, new) = (count(&old[self.old.start..caret]), &new[self.new.clone()]);
            (count(&old[self.old.clone()]) == count(new)).then(|| {
                let last = new.match_indices(counts).take(before).last();
                self.new.start + last.map_or(0, |(at, letter)| at + letter.len())
            })
        });
        alike.unwrap_or(self.new.end)
    }
}

/// The changes from `old` to `new`, in order. There are two if text changed on both sides of the
/// visible range `seen`, as in a log that drops its oldest lines.
fn changes(old: &str, new: &str, seen: Range<usize>) -> Vec<Change> {
    let whole = Change::whole(old, new);
    let first_line =
        seen.start..seen.start + lines(&old[seen.clone()]).next().unwrap_or_default().0.len();
    let is_around = whole.old.start < seen.start && seen.start < whole.old.end;
    let found = [seen, first_line]
        .into_iter()
        .filter(|seen| is_around && !seen.is_empty())
        .find_map(|seen| {
            let places = new.match_indices(&old[seen.clone()]).map(|(at, _)| at);
            Some((places.min_by_key(|at| at.abs_diff(seen.start))?, seen))
        });
    let Some((at, seen)) = found else { return vec![whole] };
    let before = Change { old: 0..seen.start, new: 0..at };
    let after = Change { old: seen.end..old.len(), new: at + seen.len()..new.len() };
    vec![before.trimmed(old, new), after.trimmed(old, new)]
}

/// The new start of a range of the old text, or `None` if a change has touched the range.
fn carry(bytes: Range<usize>, changes: &[Change]) -> Option<usize> {
    let last = changes
        .iter()
        .rfind(|change| change.old.start < bytes.end || change.old.end <= bytes.start);
    last.map_or(Some(bytes.start), |change| {
        Some(change.new.end + bytes.start.checked_sub(change.old.end)?)
    })
}

/// A caret at the end of the text stays at the end.
fn carry_caret(caret: usize, changes: &[Change], old: &str, new: &str) -> usize {
    match changes.iter().rfind(|change| change.old.start < caret) {
        _ if caret == old.len() => new.len(),
        Some(change) if caret < change.old.end => change.carry_within(caret, old, new),
        Some(change) => change.new.end + (caret - change.old.end),
        None => caret,
    }
}

impl Editor {
    /// Replaces the text, forgets its history, and puts the caret at the end. If the text is
    /// already the same, it does nothing and returns false.
    pub fn set_text(&mut self, text: &str) -> bool {
        let changed = self.update_text(text);
        if changed {
            self.set_preedit("", None);
            self.place(Caret::after(self.document.len()).into());
        }
        changed
    }

    /// As [`Editor::set_text`], but the caret, the selection and any composition keep their places
    /// in the text.
    pub fn update_text(&mut self, text: &str) -> bool {
        if self.holds(text) {
            return false;
        }
        self.history = History::default();
        self.take_text(&self.text(), text);
        true
    }

    /// As [`Editor::update_text`], for code that answers the user's last edit, as by putting it in
    /// capitals. The history stays, and undoing that edit undoes this too.
    pub fn correct_text(&mut self, text: &str) -> bool {
        if self.holds(text) {
            return false;
        }
        let old = self.text();
        let change = Change::whole(&old, text);
        self.history.amend(&old, change.old, &text[change.new]);
        self.take_text(&old, text);
        true
    }

    fn holds(&self, text: &str) -> bool {
        let (len, preedit) = (self.document.len(), self.preedit.clone().unwrap_or_default());
        let mut chunks =
            self.document.chunks(0..preedit.start).chain(self.document.chunks(preedit.end..len));
        chunks.try_fold(text, str::strip_prefix) == Some("")
    }

    fn take_text(&mut self, old: &str, new: &str) {
        let composed = self.preedit.clone().map(|bytes| {
            (self.document.slice(bytes.clone()), self.selection.focus.offset - bytes.start)
        });
        self.set_preedit("", None);
        let (seen, top) = self.seen();
        let changes = changes(old, new, seen.clone());
        for change in changes.iter().rev() {
            self.document.replace(change.old.clone(), &new[change.new.clone()]);
        }
        self.view.keep_still(carry(seen.start..seen.start, &changes), top);
        if changes.iter().any(|change| !change.old.is_empty()) {
            self.view.widest = 0.0;
        }
        // Few programs take Unicode's separators for line ends, so Enter never types one.
        let mut ends = lines(new).map(|(_, end)| end);
        self.line_end = ends.find(|end| end.starts_with(['\r', '\n'])).unwrap_or("\n");

        let (selected, Selection { anchor, focus }) = (self.selection(), self.selection);
        let offsets = match carry(selected.clone(), &changes).filter(|_| !selected.is_empty()) {
            Some(start) => [anchor, focus.offset].map(|offset| offset - selected.start + start),
            None => [carry_caret(focus.offset, &changes, old, new); 2],
        };
        let [anchor, offset] = offsets.map(|offset| self.floor(offset));
        self.place(Selection { anchor, focus: Caret { offset, ..focus } });
        if let Some((text, caret)) = composed {
            self.set_preedit(&text, Some(caret));
        }
    }
}
