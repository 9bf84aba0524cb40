//! Text that turns into a field where it stands.

use cloisonne_core::style::{Display, State, Style, Styled};
use cloisonne_core::{Blurred, Cx, Event, EventType, Handle, Key, Modifiers, PointerButton};
use cloisonne_core::{Ui, View, Widget, WidgetId};

use cloisonne_widgets::authoring::ListRow;
use cloisonne_widgets::authoring::{ancestor, descendants};
use cloisonne_widgets::controls::{
    Label, LabelView, Submitted, TextInput, TextInputView, text, text_input,
};

/// The widget of [`editable_label`].
#[derive(Debug)]
pub struct EditableLabel {
    editing: Option<Editing>,
    pub(super) edits_on_double_click: bool,
}

#[derive(Debug)]
struct Editing {
    field: Handle<TextInput>,
    /// The field's text when it opened or last committed. Text equal to this is not committed.
    settled: String,
}

/// One line of text that follows `read`, and that the user edits in place after a double click or F2.
/// `commit` gets the text, if the user has changed it, on Enter, on leaving, and whenever
/// [drafts](Ui::begin_draft) settle. Escape drops the edit. So does a removal that comes with a change
/// to what `read` reads, since the record has then probably gone.
///
/// In a list, F2 is pressed on its row. Elsewhere it is a stop for Tab, and Enter edits it too.
#[track_caller]
pub fn editable_label(
    read: impl Fn(&Ui) -> String + 'static,
    mut commit: impl FnMut(&mut Ui, &str) + 'static,
) -> View<EditableLabel> {
    View::new(EditableLabel { editing: None, edits_on_double_click: true })
        .default_stylesheet(include_str!("editable_label.css"))
        .child(text(read).ellipsis().min_width(0))
        .on(move |ui, submitted: &Submitted| commit(ui, &submitted.text))
}

/// Begins to edit the first `EditableLabel` in a row, and says whether there is one.
fn edit_first(ui: &mut Ui, row: WidgetId) -> bool {
    let first = descendants::<EditableLabel>(ui, row).first().copied();
    first.inspect(|&first| ui.defer(move |ui| _ = ui.update(first, EditableLabel::edit))).is_some()
}

#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Keep,
    Discard,
}

impl EditableLabel {
    fn label(cx: &mut Cx<'_>) -> Option<Handle<Label>> {
        let id = cx.id();
        cx.ui().children(id).first().and_then(|&first| cx.ui().handle(first))
    }

    /// Shows the field, with the focus and with all of its text selected.
    pub fn edit(&mut self, cx: &mut Cx<'_>) {
        let (this, None, Some(shown)) = (cx.id().typed::<Self>(), &self.editing, Self::label(cx))
        else {
            return;
        };
        let ui = cx.ui();
        let text = ui.widget(shown).map_or("", Label::text).to_owned();
        let end = move |ui: &mut Ui, ending| _ = ui.update(this, |own, cx| own.end(cx, ending));
        let field =
            (text_input().label(&text).initial_text(&text).set(TextInput::select, 0..usize::MAX))
                .on_submit(move |ui, _| end(ui, Ending::Keep))
                .on(move |ui, Blurred| end(ui, Ending::Keep))
                .on_event(move |cx, event| {
                    let Event::Key(press) = event else { return };
                    let is_backward = press.modifiers == Modifiers::SHIFT;
                    match press.key {
                        Key::Escape => cx.ui().defer(move |ui| end(ui, Ending::Discard)),
                        Key::Tab => cx.ui().defer(move |ui| {
                            let next = neighbour(ui, this, is_backward);
                            end(ui, Ending::Keep);
                            next.and_then(|next| ui.update(next, Self::edit));
                        }),
                        _ => return,
                    }
                    cx.handled();
                });
        ui.merge_style(shown, &Style::new().display(Display::None));
        let field = ui.append(this, field);
        let settled = ui.widget(field).map_or(text, TextInput::text);
        self.editing = Some(Editing { field, settled });
        ui.focus(field);
        ui.begin_draft(this);
    }

    fn commit(&mut self, cx: &mut Cx<'_>) {
        let (Some(editing), Some(shown)) = (&mut self.editing, Self::label(cx)) else { return };
        let Some(text) = cx.ui().widget(editing.field).map(TextInput::text) else { return };
        let is_changed = std::mem::replace(&mut editing.settled, text.clone()) != text;
        if is_changed && cx.ui().widget(shown).map(Label::text) != Some(&text) {
            cx.emit(Submitted::new(text));
        }
    }

    /// Drops the edit. Removing the field is deferred, as this widget may itself be being removed.
    fn discard(&mut self, cx: &mut Cx<'_>) {
        let (this, ui) = (cx.id().typed::<Self>(), cx.ui());
        if let Some(editing) = &mut self.editing {
            editing.settled = ui.widget(editing.field).map(TextInput::text).unwrap_or_default();
            ui.defer(move |ui| _ = ui.update(this, |own, cx| own.end(cx, Ending::Discard)));
        }
    }

    fn end(&mut self, cx: &mut Cx<'_>, ending: Ending) {
        if ending == Ending::Keep {
            self.commit(cx);
        }
        let (Some(editing), Some(shown)) = (self.editing.take(), Self::label(cx)) else { return };
        let (id, ui) = (cx.id(), cx.ui());
        ui.end_draft(id);
        ui.remove(editing.field);
        ui.merge_style(shown, &Style::new().display(Display::Flex));
    }
}

/// The next or previous `EditableLabel` in the same list row.
fn neighbour(
    ui: &Ui,
    own: Handle<EditableLabel>,
    is_backward: bool,
) -> Option<Handle<EditableLabel>> {
    let all = descendants(ui, ancestor::<ListRow>(ui, own.id())?.id());
    let at = all.iter().position(|&each| each == own)?;
    all.get(at.checked_add_signed(if is_backward { -1 } else { 1 })?).copied()
}

impl Widget for EditableLabel {
    fn name(&self) -> &'static str {
        "editable-label"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Submitted>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let id = cx.id();
        match event {
            Event::SettleDraft => return self.commit(cx),
            Event::DiscardDraft => return self.discard(cx),
            Event::Mounted => {
                match ancestor::<ListRow>(cx.ui(), id) {
                    Some(row) => _ = cx.ui().update(row, |row, _| row.set_editor(edit_first)),
                    None => cx.ui().set_tab_stop(id, true),
                }
                return;
            }
            Event::PointerDown(pointer)
                if (pointer.button, pointer.clicks) == (PointerButton::Primary, 2)
                    && self.edits_on_double_click => {}
            Event::Key(press)
                if matches!(press.key, Key::Enter | Key::Function(2))
                    && cx.has_state(State::Focus) => {}
            _ => return,
        }
        self.edit(cx);
        cx.handled();
    }
}
