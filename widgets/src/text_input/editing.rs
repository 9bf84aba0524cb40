//! What an editor needs of a field: edits from code, highlights, and where the caret and lines are.

use std::ops::Range;

use cloisonne_core::Cx;
use cloisonne_core::kurbo::Rect;
use cloisonne_core::text::{Edit, Editor, Highlight, HighlightLayer, ShownLine};

use super::TextInput;

/// Emitted by a [`TextInput`] when its caret or selection has moved, whether by the user or by code.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SelectionChanged {
    /// The selected bytes. The range is empty where there is only a caret.
    pub bytes: Range<usize>,
    /// The line that the caret is in, from zero.
    pub line: usize,
    /// How many characters of that line come before the caret.
    pub column: usize,
}

/// Emitted by a [`TextInput`] when the lines in its view have changed or moved, in time for a
/// gutter to be drawn in the same frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct LinesShown {
    /// In order. Their tops are measured from that of the field's border box.
    pub lines: Vec<ShownLine>,
    /// How many lines the text has.
    pub count: usize,
    /// The line that the caret is in.
    pub current: usize,
}

/// The latest events that were emitted.
#[derive(Default)]
pub(super) struct Reported {
    selection: Option<SelectionChanged>,
    lines: Option<LinesShown>,
}

impl TextInput {
    /// The text's model, to read parts of it and its lines with no copy of the whole.
    pub fn editor(&self) -> &Editor {
        &self.field.editor
    }

    /// Where the caret is, from the top left of the field's border box, as last laid out. To keep a
    /// popup there, use [`Popup::at_caret`](cloisonne_core::Popup::at_caret).
    pub fn caret_rect(&mut self, cx: &mut Cx<'_>) -> Rect {
        self.field.caret_rect(cx)
    }

    /// Replaces some bytes, as [`replace_all`](Self::replace_all) does.
    pub fn replace(&mut self, cx: &mut Cx<'_>, bytes: Range<usize>, text: &str) {
        self.replace_all(cx, [(bytes, text)]);
    }

    /// Replaces ranges of the text as it is, in one step that the user can undo. The selection and
    /// highlights keep their places. As for a change by the user, it emits an [`Edit`], which spans
    /// them all, and [`Changed`](cloisonne_core::Changed).
    pub fn replace_all<T: AsRef<str>>(
        &mut self,
        cx: &mut Cx<'_>,
        edits: impl IntoIterator<Item = (Range<usize>, T)>,
    ) {
        self.edit_with(cx, |editor| editor.replace(edits));
    }

    /// Takes back the latest step, and emits as the keys for that do.
    pub fn undo(&mut self, cx: &mut Cx<'_>) {
        self.edit_with(cx, Editor::undo);
        self.field.reveal_after_layout(cx);
    }

    /// Repeats the latest step that was taken back, and emits as the keys for that do.
    pub fn redo(&mut self, cx: &mut Cx<'_>) {
        self.edit_with(cx, Editor::redo);
        self.field.reveal_after_layout(cx);
    }

    /// Replaces highlights, as [`Editor::set_highlights`] does. With `0..usize::MAX` it replaces
    /// all those of the layer.
    pub fn set_highlights(
        &mut self,
        cx: &mut Cx<'_>,
        layer: HighlightLayer,
        within: Range<usize>,
        highlights: impl IntoIterator<Item = (Range<usize>, Highlight)>,
    ) {
        self.field.editor.set_highlights(layer, within, highlights);
        cx.request_layout();
    }

    fn edit_with(&mut self, cx: &mut Cx<'_>, change: impl FnOnce(&mut Editor) -> Option<Edit>) {
        self.finish_composition(cx);
        if let Some(edit) = change(&mut self.field.editor) {
            self.field.text_changed(cx, true);
            self.report(cx, edit);
        }
    }

    /// Emits `SelectionChanged` and `LinesShown`, each only if it has changed and has a handler.
    pub(super) fn report_place(&mut self, cx: &mut Cx<'_>) {
        let editor = &mut self.field.editor;
        if cx.has_handler::<SelectionChanged>() {
            let (caret, bytes) = (editor.caret(), editor.selection());
            let (line, column) = (editor.line_at(caret), editor.column());
            report(cx, &mut self.reported.selection, SelectionChanged { bytes, line, column });
        }
        if cx.has_handler::<LinesShown>() && !cx.size().is_zero_area() {
            let top = cx.content_box().y0;
            let mut lines = editor.shown_lines(cx, top);
            lines.iter_mut().for_each(|line| line.top += top);
            let (count, current) = (editor.line_count(), editor.line_at(editor.caret()));
            report(cx, &mut self.reported.lines, LinesShown { lines, count, current });
        }
    }
}

fn report<E: Clone + PartialEq + 'static>(cx: &mut Cx<'_>, last: &mut Option<E>, event: E) {
    if last.as_ref() != Some(&event) {
        cx.emit(last.insert(event).clone());
    }
}
