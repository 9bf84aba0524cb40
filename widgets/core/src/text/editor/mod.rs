//! The model of editable text: its content, selection, composition and history.

mod access;
mod caret_move;
mod document;
mod history;
mod lines;
mod marks;
mod patch;
mod pieces;
mod shaping;
#[cfg(test)]
mod tests;
mod unwrapped_pieces;
mod update;
mod view;
mod wrapped_pieces;

use std::borrow::Cow;
use std::ops::Range;

pub use caret_move::CaretMove;
use document::Document;
use history::{History, Kind, Step};
pub use lines::ShownLine;
use patch::Patch;
pub(crate) use view::Behind;

use super::boundary::{ceil_grapheme, floor_grapheme};
use super::caret::Caret;
use super::{TextContext, Unit};

/// Plain text that a user edits, for widgets to build on.
///
/// Offsets are bytes of UTF-8, and lengths are logical pixels from the text's top left. Text that it
/// is [given](Editor::set_text) keeps its line ends, even mixed ones, and those of an edit take the
/// form of the first. A paragraph is shaped only when it is needed, and a long one a piece at a
/// time, so an edit costs the same however long the text or its line is.
///
/// An editor asks for no work itself: after a change, its widget calls [`Editor::arrange`] and
/// requests a paint.
pub struct Editor {
    document: Document,
    selection: Selection,
    /// The x that consecutive moves up and down aim for (the goal column).
    goal: Option<f64>,
    /// What the press that began a drag selected.
    grabbed: (Range<usize>, Unit),
    /// The range that an input method is composing. The document holds it, but `text` omits it.
    preedit: Option<Range<usize>>,
    history: History,
    view: view::View,
    /// What a line end that is typed or pasted becomes.
    line_end: &'static str,
    masked: bool,
    /// Whether highlights were ever set. If so, the editor's colours may depend on any CSS
    /// variable.
    pub(crate) has_had_highlights: bool,
    /// The key of the next accessibility node that the editor creates.
    pub(crate) next_key: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Selection {
    anchor: usize,
    focus: Caret,
}

impl From<Caret> for Selection {
    fn from(focus: Caret) -> Self {
        Self { anchor: focus.offset, focus }
    }
}

/// A change to the text of an [`Editor`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Edit {
    /// The bytes that were replaced, in the text as it was.
    pub range: Range<usize>,
    /// What replaced them.
    pub text: String,
}

impl Editor {
    /// An empty editor that never wraps. A line end in the text that it is given stays there and
    /// shows as a space, and one in an edit becomes a space.
    pub fn single_line() -> Self {
        let mut editor = Self::multiline();
        editor.document.multiline = false;
        editor
    }

    /// An empty editor of any number of lines.
    pub fn multiline() -> Self {
        Self {
            document: Document::new(),
            selection: Selection::default(),
            goal: None,
            grabbed: (0..0, Unit::Caret),
            preedit: None,
            history: History::default(),
            view: view::View::default(),
            line_end: "\n",
            masked: false,
            has_had_highlights: false,
            next_key: 0,
        }
    }

    /// Whether the text can have several lines.
    pub fn is_multiline(&self) -> bool {
        self.document.multiline
    }

    /// Shows a bullet for each grapheme, and keeps the text from being copied or read aloud. A
    /// masked editor has no history, so what is erased from it is gone.
    pub fn set_masked(&mut self, masked: bool) {
        if std::mem::replace(&mut self.masked, masked) != masked {
            self.history = History::default();
            self.view.forget_style();
        }
    }

    /// Whether bullets stand in for the text.
    pub fn is_masked(&self) -> bool {
        self.masked
    }

    /// A copy of the whole text, without what is being composed.
    pub fn text(&self) -> String {
        let mut text = self.document.slice(0..self.document.len());
        text.replace_range(self.preedit.clone().unwrap_or_default(), "");
        text
    }

    /// Whether there is nothing to show, not even a composition.
    pub fn is_empty(&self) -> bool {
        self.document.len() == 0
    }

    /// The selected bytes. The range is empty where there is only a caret.
    pub fn selection(&self) -> Range<usize> {
        let (anchor, focus) = (self.selection.anchor, self.selection.focus.offset);
        match &self.preedit {
            Some(preedit) => preedit.start..preedit.start,
            None => anchor.min(focus)..anchor.max(focus),
        }
    }

    /// Selects from `anchor` to the caret at `focus`. Each moves back to the start of a grapheme,
    /// or to the end of the text.
    pub fn select(&mut self, anchor: usize, focus: usize) {
        self.set_preedit("", None);
        self.history.close();
        let (anchor, focus) = (self.floor(anchor), Caret::before(self.floor(focus)));
        self.place(Selection { anchor, focus });
    }

    /// What to copy. There is nothing if the selection is empty or the text is masked.
    pub fn selected_text(&self) -> Option<String> {
        let range = self.selection();
        (!range.is_empty() && !self.masked).then(|| self.document.slice(range))
    }

    /// Replaces the selection with what the user typed, which is undone a word at a time.
    pub fn type_text(&mut self, text: &str) -> Option<Edit> {
        self.set_preedit("", None);
        self.edit(self.selection(), text, Kind::Typing)
    }

    /// Replaces the selection in one step, as a paste or a cut does.
    pub fn replace_selection(&mut self, text: &str) -> Option<Edit> {
        self.set_preedit("", None);
        self.edit(self.selection(), text, Kind::Whole)
    }

    /// Deletes the selection, or if it is empty, what `motion` would pass over.
    pub fn delete(&mut self, cx: &mut impl TextContext, motion: CaretMove) -> Option<Edit> {
        self.set_preedit("", None);
        if !self.selection().is_empty() {
            return self.replace_selection("");
        }
        let (from, to) = (self.selection.anchor, self.target(cx, motion).offset);
        self.edit(from.min(to)..from.max(to), "", Kind::Deleting)
    }

    /// Replaces ranges of the text in one step that can be undone, and gives one edit that spans
    /// them. The selection keeps its place in the text. The ranges are those of the text as it is,
    /// and one that overlaps an earlier one is cut short.
    pub fn replace<T: AsRef<str>>(
        &mut self,
        edits: impl IntoIterator<Item = (Range<usize>, T)>,
    ) -> Option<Edit> {
        self.set_preedit("", None);
        let mut edits = Vec::from_iter(edits.into_iter().map(|(range, text)| {
            let [start, end] = [range.start, range.end].map(|at| self.document.floor_char(at));
            Edit { range: start..end, text: self.clean(text.as_ref()).into_owned() }
        }));
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        let mut end = 0;
        edits.retain_mut(|Edit { range, text }| {
            let start = range.start.max(end);
            (*range, end) = (start..range.end.max(start), range.end.max(start));
            start < end || !text.is_empty()
        });
        let range = edits.first()?.range.start..edits.last()?.range.end;
        let (at, removed, before) =
            (range.start, self.document.slice(range.clone()), self.selection);
        let (mut patch, mut done) = (Patch::default(), at);
        for Edit { range, text } in &edits {
            patch.keep(range.start - done);
            patch.replace(&removed[range.start - at..range.end - at], text);
            done = range.end;
        }
        // The edits are applied one by one, so that the highlights between them survive.
        let mut ends = [before.anchor, before.focus.offset];
        for Edit { range, text } in edits.iter().rev() {
            self.document.replace(range.clone(), text);
            for end in ends.iter_mut().filter(|end| **end > range.start || **end == range.end) {
                *end = range.end.max(*end) - range.len() + text.len();
            }
        }
        let [anchor, offset] = ends.map(|end| self.floor(end));
        self.place(Selection { anchor, focus: Caret { offset, ..before.focus } });
        let text = patch.apply(&removed);
        self.record(Step { at, patch, before, kind: Kind::Whole });
        Some(Edit { range, text })
    }

    /// Whether there is a step to take back.
    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    /// Whether there is a step to repeat.
    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    /// Takes back the latest step.
    pub fn undo(&mut self) -> Option<Edit> {
        self.set_preedit("", None);
        let step = self.history.undo()?;
        let (range, before) = (step.new_bytes(), step.before);
        let text = step.patch.revert(&self.document.slice(range.clone()));
        self.document.replace(range.clone(), &text);
        // A CR and an LF that were apart may have come back as one line end.
        let focus = Caret { offset: self.floor(before.focus.offset), ..before.focus };
        self.place(Selection { anchor: self.floor(before.anchor), focus });
        Some(Edit { range, text })
    }

    /// Repeats the latest step that was taken back.
    pub fn redo(&mut self) -> Option<Edit> {
        self.set_preedit("", None);
        let step = self.history.redo()?;
        let range = step.old_bytes();
        let text = step.patch.apply(&self.document.slice(range.clone()));
        Some(self.apply(Edit { range, text }))
    }

    /// Shows what an input method is composing, with its caret at the byte `caret` of `text` or
    /// else at the end. Empty text ends the composition. Starting one deletes the selection, which
    /// is the only edit that this can return.
    pub fn set_preedit(&mut self, text: &str, caret: Option<usize>) -> Option<Edit> {
        if text.is_empty() && self.preedit.is_none() {
            return None;
        }
        let edit = self.edit(self.selection(), "", Kind::Typing);
        let range = self.preedit.take().unwrap_or(self.selection());
        let text = text.replace(document::LINE_ENDS, " ");
        self.document.replace(range.clone(), &text);
        self.preedit = (!text.is_empty()).then(|| range.start..range.start + text.len());
        let caret = text.floor_char_boundary(caret.unwrap_or(usize::MAX));
        self.place(Caret::after(range.start + caret).into());
        edit
    }

    /// Whether an input method is composing text.
    pub fn is_composing(&self) -> bool {
        self.preedit.is_some()
    }

    fn edit(&mut self, range: Range<usize>, text: &str, kind: Kind) -> Option<Edit> {
        if range.is_empty() && text.is_empty() {
            return None;
        }
        let (text, removed) = (self.clean(text).into_owned(), self.document.slice(range.clone()));
        let patch = Patch::between(&removed, &text);
        self.record(Step { at: range.start, patch, before: self.selection, kind });
        Some(self.apply(Edit { range, text }))
    }

    fn record(&mut self, step: Step) {
        if !self.masked {
            self.history.record(step);
        }
    }

    fn apply(&mut self, edit: Edit) -> Edit {
        self.document.replace(edit.range.clone(), &edit.text);
        // The new text may have joined the grapheme after it.
        let end = edit.range.start + edit.text.len();
        let at = self.document.at_offset(end);
        let offset = at.start + ceil_grapheme(&self.document[at].text, end - at.start);
        self.place(Caret { offset, trailing: !edit.text.is_empty() }.into());
        edit
    }

    fn place(&mut self, selection: Selection) {
        (self.selection, self.goal) = (selection, None);
    }

    fn floor(&self, offset: usize) -> usize {
        let at = self.document.at_offset(offset);
        at.start + floor_grapheme(&self.document[at].text, offset - at.start)
    }

    /// Gives every line end the form that a typed one has.
    fn clean<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let own = if self.is_multiline() { self.line_end } else { " " };
        let ended = |(line, end): (&'a str, &str)| [line, if end.is_empty() { "" } else { own }];
        match document::lines(text).all(|(_, end)| end.is_empty() || end == own) {
            true => text.into(),
            false => document::lines(text).flat_map(ended).collect::<String>().into(),
        }
    }
}
