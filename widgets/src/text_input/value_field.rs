//! A field whose text stands for a value, such as a number, a date or a colour.
//!
//! Text that means nothing stays in the field, with an input error that says why.

use std::time::Duration;

use cloisonne_core::style::TextWrap;
use cloisonne_core::style::{Overflow, State, Styled};
use cloisonne_core::text::Editor;
use cloisonne_core::{
    AccessCx, Changed, Control, Cx, Event, EventType, Key, MeasureCx, Measured, Modifiers,
};
use cloisonne_core::{PaintCx, Role, Space, Ui, View, Widget};

use super::WIDTH;
use super::field::{Field, FieldOutcome};

/// A message quotes at most this many characters of what was typed.
const MAX_QUOTED: usize = 24;

/// How a kind of value is written.
pub trait Notation: 'static {
    /// What the text stands for.
    type Value: Clone + PartialEq + 'static;

    /// What the whole text means.
    fn parse(&self, ui: &Ui, text: &str) -> Result<Self::Value, Refusal>;

    /// The usual text of a value, which `parse` must read back.
    fn format(&self, ui: &Ui, value: &Self::Value) -> String;

    /// Whether some values are out of range, so that `:in-range` has a meaning.
    fn has_limits(&self) -> bool {
        false
    }
}

/// Why some text is no value, in the user's language.
pub enum Refusal {
    /// It cannot be read.
    Unreadable(String),
    /// It can be read, but is past a limit.
    OutOfRange(String),
}

/// Translates a message, and puts `subject` in place of its `{}`.
pub fn message(ui: &Ui, english: &str, subject: &str) -> String {
    let mut letters = subject.trim().chars();
    let mut subject = String::from_iter(letters.by_ref().take(MAX_QUOTED));
    subject.extend(letters.next().map(|_| '…'));
    ui.translate(english).replace("{}", &subject)
}

/// Where the text came from.
enum Source<V> {
    /// It was written from the value.
    Value,
    /// The user is typing it.
    Draft {
        /// What the value goes back to while the text means nothing.
        earlier: V,
        /// The values that this draft has reported. An app may hand them back much later.
        reported: Vec<V>,
    },
    /// The user typed it, and it has been settled.
    User {
        /// The draft's `earlier`, if code settled it and the user may type on.
        earlier: Option<V>,
    },
}

type Report<V> = Box<dyn Fn(&mut Cx<'_>, V)>;

/// A field of one line whose text stands for a value. It keeps a [draft](Ui::begin_draft), so the
/// value is what the whole text means, or else what it was before the edit began.
pub struct ValueField<N: Notation> {
    /// The text.
    pub field: Field,
    /// After a change, call [`read_again`](Self::read_again) or [`write_again`](Self::write_again).
    pub notation: N,
    value: N::Value,
    source: Source<N::Value>,
    report: Report<N::Value>,
}

/// Equality under which NaN is itself.
fn is_same<V: PartialEq>(a: &V, b: &V) -> bool {
    let is_nan = |value: &V| value.ne(value);
    a == b || is_nan(a) && is_nan(b)
}

/// The view of a widget that is a field of one line.
pub fn one_line<W: Widget>(widget: W) -> View<W> {
    View::new(widget).focusable().overflow(Overflow::Hidden).text_wrap(TextWrap::NoWrap)
}

/// A field for any value that has a [`Notation`], which starts at `value`.
pub fn value_field<N: Notation>(notation: N, value: N::Value) -> View<ValueField<N>> {
    one_line(ValueField::new(notation, value, |cx, new| cx.emit(Changed(new))))
}

impl<N: Notation> ValueField<N> {
    /// Starts with `value`. `report` gets each value that the user gives, at once.
    pub fn new(
        notation: N,
        value: N::Value,
        report: impl Fn(&mut Cx<'_>, N::Value) + 'static,
    ) -> Self {
        let mut field = Field::new(Editor::single_line());
        field.pastes_line_ends_as_tabs = true;
        Self { field, notation, value, source: Source::Value, report: Box::new(report) }
    }

    /// The value.
    pub fn value(&self) -> &N::Value {
        &self.value
    }

    /// Takes a value from code. Text that the user is still typing stays, and wins when it settles.
    pub fn set_value(&mut self, cx: &mut Cx<'_>, value: N::Value) {
        if is_same(&value, &self.value) {
            return;
        }
        self.value = value.clone();
        // The app's correction of a prefix is no value to go back to.
        let is_answer = self.field.is_being_answered && cx.is_answering_input();
        match &mut self.source {
            Source::Draft { reported, .. } if is_answer || reported.contains(&value) => {
                cx.request_access()
            }
            Source::Draft { earlier, .. } => {
                *earlier = value;
                cx.request_access();
            }
            _ => self.show_value(cx),
        }
    }

    /// Takes a value that the user has given other than by typing, as from a calendar.
    pub fn choose(&mut self, cx: &mut Cx<'_>, value: N::Value) {
        self.take(cx, value);
        self.show_value(cx);
    }

    /// Parses the text again after a change to the notation, such as a new range.
    pub fn read_again(&mut self, cx: &mut Cx<'_>) {
        let id = cx.id();
        match self.source {
            Source::Value => self.show_value(cx),
            Source::Draft { .. } if cx.ui().commits_when_settled(id) => _ = self.check(cx),
            _ => self.follow_text(cx),
        }
    }

    /// Formats the value again after the notation's format has changed. Invalid typed text stays.
    pub fn write_again(&mut self, cx: &mut Cx<'_>) {
        let id = cx.id();
        if matches!(self.source, Source::Value) || !cx.ui().has_state(id, State::Invalid) {
            self.show_value(cx);
        } else {
            self.follow_text(cx);
        }
    }

    /// Changes what text means, as a new locale does. A draft first settles as it was meant.
    pub fn change_notation(&mut self, cx: &mut Cx<'_>, change: impl FnOnce(&mut N)) {
        self.settle(cx);
        let is_bad = self.holds_bad_text(cx);
        change(&mut self.notation);
        if is_bad { self.follow_text(cx) } else { self.show_value(cx) }
    }

    fn show_value(&mut self, cx: &mut Cx<'_>) {
        let (id, text) = (cx.id(), self.notation.format(cx.ui(), &self.value));
        self.field.set_text(cx, &text);
        self.source = Source::Value;
        // A value from code can be out of range too.
        self.check(cx);
        if cx.ui().has_draft(id) {
            cx.ui().end_draft(id);
        }
        cx.request_access();
    }

    /// Parses the text, and sets or clears the field's input error and range states.
    fn check(&self, cx: &mut Cx<'_>) -> Option<N::Value> {
        let (id, ui) = (cx.id(), cx.ui());
        let parsed = self.notation.parse(ui, &self.field.editor.text());
        let is_out_of_range = matches!(parsed, Err(Refusal::OutOfRange(_)));
        ui.set_state(id, State::OutOfRange, is_out_of_range);
        ui.set_state(id, State::InRange, self.notation.has_limits() && !is_out_of_range);
        let (value, error) = match parsed {
            Ok(value) => (Some(value), None),
            Err(Refusal::Unreadable(why) | Refusal::OutOfRange(why)) => (None, Some(why)),
        };
        ui.set_input_error(id, error);
        value
    }

    fn follow_text(&mut self, cx: &mut Cx<'_>) {
        match (self.check(cx), &self.source) {
            (Some(value), _) => self.take(cx, value),
            (None, Source::Draft { earlier, .. }) => self.take(cx, earlier.clone()),
            (None, _) => {}
        }
    }

    fn take(&mut self, cx: &mut Cx<'_>, value: N::Value) {
        if !is_same(&value, &self.value) {
            if let Source::Draft { reported, .. } = &mut self.source {
                reported.push(value.clone());
            }
            self.value = value.clone();
            cx.set_state(State::Edited, true);
            cx.request_access();
            (self.report)(cx, value);
        }
    }

    fn edited(&mut self, cx: &mut Cx<'_>) {
        let id = cx.id();
        let earlier = match &mut self.source {
            Source::Draft { .. } => None,
            Source::User { earlier: earlier @ Some(_) } => earlier.take(),
            _ => Some(self.value.clone()),
        };
        if let Some(earlier) = earlier {
            self.source = Source::Draft { earlier, reported: Vec::new() };
        }
        cx.ui().begin_draft(id);
        self.read_again(cx);
    }

    fn settle(&mut self, cx: &mut Cx<'_>) {
        let (id, Source::Draft { earlier, .. }) = (cx.id(), &self.source) else { return };
        let (earlier, typed) = (earlier.clone(), self.check(cx));
        // An app that has refused the whole text still holds a prefix, so that is taken back first.
        if typed.as_ref().is_none_or(|typed| !is_same(typed, &self.value)) {
            self.take(cx, earlier.clone());
        }
        if let Some(typed) = typed {
            self.take(cx, typed);
        }
        self.source = Source::User { earlier: cx.ui().is_typing_in(id).then_some(earlier) };
        cx.ui().end_draft(id);
    }

    /// Settles, and rewrites text that is a value in its usual form.
    fn finish(&mut self, cx: &mut Cx<'_>) {
        self.settle(cx);
        if matches!(self.source, Source::User { .. }) && !self.holds_bad_text(cx) {
            self.show_value(cx);
        }
    }

    fn holds_bad_text(&self, cx: &mut Cx<'_>) -> bool {
        !matches!(self.source, Source::Value)
            && self.notation.parse(cx.ui(), &self.field.editor.text()).is_err()
    }
}

impl<N: Notation> Control for ValueField<N> {
    type Value = N::Value;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: N::Value) {
        self.set_value(cx, value);
    }
}

impl<N: Notation> Widget for ValueField<N> {
    fn name(&self) -> &'static str {
        "text-input"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<N::Value>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let is_composing = self.field.editor.is_composing();
        match event {
            Event::Mounted => {
                let id = cx.id();
                cx.ui().set_attr(id, "type", Some("value"));
                self.show_value(cx);
            }
            Event::DiscardDraft => self.show_value(cx),
            Event::SettleDraft => self.settle(cx),
            Event::TranslationsChanged => self.read_again(cx),
            Event::Key(press) if press.modifiers == Modifiers::NONE && !is_composing => {
                match press.key {
                    Key::Enter => self.finish(cx),
                    Key::Escape if self.holds_bad_text(cx) => {
                        self.show_value(cx);
                        return cx.handled();
                    }
                    _ => {}
                }
            }
            // Half-typed text is not settled when the focus is lost only to another window.
            Event::FocusLost if !cx.has_state(State::Focus) => self.finish(cx),
            _ => {}
        }
        if let Some(FieldOutcome::Edited(_)) = self.field.event(cx, event) {
            self.edited(cx);
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        let width = (WIDTH * cx.font_size()).min(space.max_width);
        let height = self.field.editor.line_height(cx);
        self.field.measured(cx, space, (width, height))
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        self.field.laid_out(cx, cx.content_box());
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        self.field.paint(cx);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::TextInput);
        self.field.access(cx);
    }

    fn animate(&mut self, cx: &mut Cx<'_>, _: Duration) {
        self.field.follow_drag(cx);
    }
}
