//! Fields for one line of text or for many.

mod edit_menu;
mod editing;
mod field;
mod value_field;

use std::borrow::Cow;
use std::ops::{Range, RangeInclusive};
use std::time::Duration;

use cloisonne_core::style::{Overflow, State, Styled};
use cloisonne_core::text::{Edit, Editor};
use cloisonne_core::{AccessCx, Changed, Control, Cx, Event, MeasureCx, Measured, PaintCx};
use cloisonne_core::{EventType, Role, Space, Ui, View, Widget, WidgetId};
pub use edit_menu::{EditMenuText, open_selection_menu};
pub use editing::{LinesShown, SelectionChanged};
pub use field::{Field, FieldOutcome};
pub use value_field::{Notation, Refusal, ValueField, message, one_line, value_field};

use crate::sealed::Sealed;

/// The width of a field that is given none, in ems.
const WIDTH: f64 = 14.0;

/// A field of plain text. Its type in stylesheets is `text-input`, or `text-area` if it has many
/// lines. While it is read-only it has the class `read-only`.
///
/// For each change by the user it emits an [`Edit`], and
/// [`Changed`] with the whole text. That is copied only if something handles it, so follow a very
/// long text by its edits. A new [value](View::value) leaves the caret and the view where they are.
///
/// It gives back the line ends that it was given. One that the user types or pastes takes the form
/// of the first, or in a field of one line becomes a space.
pub struct TextInput {
    field: Field,
    rows: RangeInclusive<usize>,
    reported: editing::Reported,
    suggests: Suggests,
    line_ends: LineEnds,
}

/// What becomes of the line ends in text from code.
#[derive(Clone, Copy)]
enum LineEnds {
    Kept,
    Unified,
}

impl LineEnds {
    fn applied_to(self, text: &str) -> Cow<'_, str> {
        match self {
            Self::Kept => text.into(),
            Self::Unified => text.replace("\r\n", "\n").replace('\r', "\n").into(),
        }
    }
}

/// Whether a field has a list of suggestions, which makes it a combo box to screen readers.
#[derive(Clone, Copy, PartialEq)]
enum Suggests {
    Never,
    /// The field has suggestions. This holds the row that Enter would choose, if any.
    Row(Option<WidgetId>),
    /// Enter would choose this row of a list at the caret. The field keeps its role.
    Completion(WidgetId),
}

/// Emitted by a [`TextInput`] when the user presses Enter.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Submitted {
    /// The whole text.
    pub text: String,
}

impl Submitted {
    /// The event, for a control of your own to emit.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into() }
    }
}

/// An empty field for one line.
pub fn text_input() -> View<TextInput> {
    one_line(TextInput::new(Editor::single_line(), 1))
}

/// An empty field for many lines. It shows four, and scrolls.
pub fn text_area() -> View<TextInput> {
    let area = TextInput::new(Editor::multiline(), 4);
    View::new(area).focusable().overflow(Overflow::Auto)
}

/// The builder methods of a [`TextInput`].
pub trait TextInputView: Sealed {
    /// Starts with this text. To keep it in step with a signal, use [`View::value`].
    fn initial_text(self, text: &str) -> Self;

    /// Shows a hint while the field is empty.
    fn placeholder(self, hint: impl Into<String>) -> Self;

    /// Shows bullets for the text, which cannot then be copied, and keeps input methods and undo off.
    fn password(self) -> Self;

    /// Lets the user select and copy the text, but not change it.
    fn read_only(self) -> Self;

    /// Makes a text area as tall as its text, within this range of lines.
    fn rows(self, rows: RangeInclusive<usize>) -> Self;

    /// Keeps the line ends of text from code, even mixed ones. That is the default.
    fn keep_line_ends(self) -> Self;

    /// Turns each line end of text from code into `\n`, as the value of a web page's field has it.
    /// Call it before the field is given any text.
    fn unify_line_ends(self) -> Self;

    /// Pastes the line ends of a spreadsheet's cells as tabs, and drops the last, so that two cells
    /// are never read as one value. It is for a field of one line.
    fn keep_pasted_cells_apart(self) -> Self;

    /// Shows the selection while the focus is elsewhere too, as a find bar needs.
    fn keep_selection_shown(self) -> Self;

    /// Marks the text as wrong, to stylesheets and screen readers, while `condition` holds.
    fn invalid(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self;

    /// Handles Enter, and gets the text. In a text area, Shift+Enter then starts a new line.
    fn on_submit(self, handler: impl FnMut(&mut Ui, &str) + 'static) -> Self;
}

impl TextInputView for View<TextInput> {
    fn initial_text(mut self, text: &str) -> Self {
        let input = self.widget_mut();
        input.field.editor.set_text(&input.line_ends.applied_to(text));
        self
    }

    fn keep_line_ends(mut self) -> Self {
        self.widget_mut().line_ends = LineEnds::Kept;
        self
    }

    fn unify_line_ends(mut self) -> Self {
        self.widget_mut().line_ends = LineEnds::Unified;
        self
    }

    fn keep_pasted_cells_apart(mut self) -> Self {
        self.widget_mut().field.pastes_line_ends_as_tabs = true;
        self
    }

    fn keep_selection_shown(mut self) -> Self {
        self.widget_mut().field.always_shows_selection = true;
        self
    }

    fn placeholder(self, hint: impl Into<String>) -> Self {
        self.set(TextInput::set_placeholder, hint.into())
    }

    fn password(self) -> Self {
        self.set(TextInput::set_password, true)
    }

    fn read_only(self) -> Self {
        self.set(TextInput::set_read_only, true)
    }

    fn rows(mut self, rows: RangeInclusive<usize>) -> Self {
        let (input, least) = (self.widget_mut(), *rows.start().max(&1));
        if input.field.editor.is_multiline() {
            input.rows = least..=least.max(*rows.end());
        }
        self
    }

    #[track_caller]
    fn invalid(self, condition: impl Fn(&Ui) -> bool + 'static) -> Self {
        self.state_if(State::Invalid, condition)
    }

    fn on_submit(self, mut handler: impl FnMut(&mut Ui, &str) + 'static) -> Self {
        self.on(move |ui, submitted: &Submitted| handler(ui, &submitted.text))
    }
}

impl TextInput {
    fn new(editor: Editor, rows: usize) -> Self {
        let (field, reported) = (Field::new(editor), editing::Reported::default());
        Self {
            field,
            rows: rows..=rows,
            reported,
            suggests: Suggests::Never,
            line_ends: LineEnds::Kept,
        }
    }

    /// Makes it a combo box to screen readers. `row` is the suggestion that Enter would choose.
    pub fn set_suggested(&mut self, cx: &mut Cx<'_>, row: Option<WidgetId>) {
        self.suggests = Suggests::Row(row);
        cx.request_access();
    }

    /// Tells screen readers of the completion that Enter would accept, or that there is none.
    pub fn set_completing(&mut self, cx: &mut Cx<'_>, row: Option<WidgetId>) {
        self.suggests = row.map_or(Suggests::Never, Suggests::Completion);
        cx.request_access();
    }

    /// A copy of the text, without what an input method is composing.
    pub fn text(&self) -> String {
        self.field.editor.text()
    }

    /// The selected bytes. The range is empty where there is only a caret.
    pub fn selection(&self) -> Range<usize> {
        self.field.editor.selection()
    }

    /// Replaces the text, if it differs. That clears the undo history and puts the caret last.
    pub fn set_text(&mut self, cx: &mut Cx<'_>, text: impl AsRef<str>) {
        self.field.set_text(cx, &self.line_ends.applied_to(text.as_ref()));
    }

    /// Selects these bytes, as far as they are whole graphemes of the text, and shows their end.
    pub fn select(&mut self, cx: &mut Cx<'_>, bytes: Range<usize>) {
        self.finish_composition(cx);
        self.field.editor.select(bytes.start, bytes.end);
        self.field.reveal_after_layout(cx);
    }

    /// Sets the hint that shows while the field is empty.
    pub fn set_placeholder(&mut self, cx: &mut Cx<'_>, hint: impl Into<String>) {
        self.field.set_placeholder(cx, hint.into());
    }

    /// Hides the text as [`TextInputView::password`] does, or shows it.
    pub fn set_password(&mut self, cx: &mut Cx<'_>, password: bool) {
        if self.field.editor.is_masked() != password {
            self.finish_composition(cx);
            self.field.editor.set_masked(password);
            let id = cx.id();
            cx.ui().set_attr(id, "type", password.then_some("password"));
            cx.request_layout();
        }
    }

    /// Keeps the user from changing the text, or lets them.
    pub fn set_read_only(&mut self, cx: &mut Cx<'_>, read_only: bool) {
        if std::mem::replace(&mut self.field.read_only, read_only) != read_only {
            self.finish_composition(cx);
            let id = cx.id();
            cx.ui().set_class(id, "read-only", read_only);
            self.field.sync_editable_state(cx);
            cx.request_layout();
        }
    }

    fn finish_composition(&mut self, cx: &mut Cx<'_>) {
        if let Some(edit) = self.field.finish_composition(cx) {
            self.report(cx, edit);
        }
    }

    fn report(&self, cx: &mut Cx<'_>, edit: Edit) {
        cx.emit(edit);
        if cx.has_handler::<Changed<String>>() {
            cx.emit(Changed(self.text()));
        }
    }

    fn grows(&self) -> bool {
        self.rows.start() < self.rows.end()
    }
}

impl Control for TextInput {
    type Value = String;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: String) {
        self.field.update_text(cx, &self.line_ends.applied_to(&value));
    }
}

impl Widget for TextInput {
    fn name(&self) -> &'static str {
        if self.field.editor.is_multiline() { "text-area" } else { "text-input" }
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<String>>()
            || event.is::<Edit>()
            || event.is::<Submitted>()
            || event.is::<SelectionChanged>()
            || event.is::<LinesShown>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        self.field.submits = cx.has_handler::<Submitted>();
        let was_composing = self.field.editor.is_composing();
        let outcome = self.field.event(cx, event);
        let composes = was_composing || self.field.editor.is_composing();
        if self.grows() && (composes || matches!(outcome, Some(FieldOutcome::Edited(_)))) {
            self.field.reveal_after_layout(cx);
        }
        match outcome {
            Some(FieldOutcome::Edited(edit)) => self.report(cx, edit),
            Some(FieldOutcome::Submitted) => cx.emit(Submitted { text: self.text() }),
            None => {}
        }
        self.report_place(cx);
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        let (width, editor) =
            ((WIDTH * cx.font_size()).min(space.max_width), &mut self.field.editor);
        let line = editor.line_height(cx);
        let [mut height, most] =
            [self.rows.start(), self.rows.end()].map(|&rows| rows as f64 * line);
        if height < most {
            height = height.max(editor.height_at(cx, space.width.unwrap_or(width), most));
        }
        self.field.measured(cx, space, (width, height))
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.field.laid_out(cx, cx.content_box());
        self.report_place(cx);
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.field.paint(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(match &self.field.editor {
            editor if editor.is_masked() => Role::PasswordInput,
            editor if editor.is_multiline() => Role::MultilineTextInput,
            _ => Role::TextInput,
        });
        if let Suggests::Row(row) = self.suggests {
            cx.role(Role::EditableComboBox);
            cx.has_popup(Role::ListBox);
            cx.expanded(row.is_some());
            row.into_iter().for_each(|row| cx.active_descendant(row));
        } else if let Suggests::Completion(row) = self.suggests {
            cx.has_popup(Role::ListBox);
            cx.active_descendant(row);
        }
        self.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, _: Duration) {
        self.field.follow_drag(cx);
        self.report_place(cx);
    }
}
