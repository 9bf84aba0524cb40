//! Offers options at a field's caret for the word that is being typed, such as `@name`.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use cloisonne_core::style::{Direction, Side, State, Styled};
use cloisonne_core::text::Edit;
use cloisonne_core::{AnyView, Blurred, Cx, Event, Handle, Key, Modifiers, Popup};
use cloisonne_core::{Signal, Ui, View, WidgetId};
use cloisonne_widgets::authoring::{part, translated_label};
use cloisonne_widgets::controls::{SelectionChanged, TextInput};

use super::suggestions::Suggestions;
use super::trigger::{TriggeredWord, word_at_caret};
use crate::sealed::Sealed;

const GAP: f64 = 4.0;

type Options<T> = Vec<(T, String)>;
type ReadOptions<T> = Box<dyn Fn(&Ui, &str) -> Options<T>>;
type Spell<T> = Box<dyn Fn(&T, &str) -> String>;
type BuildIcon<T> = Box<dyn Fn(&T) -> Option<AnyView>>;
type Handler<T> = RefCell<Box<dyn FnMut(&mut Ui, &T)>>;

/// What a field offers after a trigger. Give it to [`CompletionView::complete`].
#[must_use = "a completion does nothing until a field is given it"]
pub struct Completion<T> {
    trigger: char,
    options: ReadOptions<T>,
    spell: Spell<T>,
    icon: BuildIcon<T>,
    on_query: Handler<str>,
    on_accept: Handler<T>,
}

/// Offers options, each a value and its text, when the user starts a word with `trigger`.
///
/// `options` gets the rest of that word, and its result is narrowed to the texts that have those
/// letters, best first. The list follows the signals that it reads. Accepting an option replaces the
/// word with the trigger, the option's text and a space.
pub fn completion<T>(
    trigger: char,
    options: impl Fn(&Ui, &str) -> Vec<(T, String)> + 'static,
) -> Completion<T> {
    Completion {
        trigger,
        options: Box::new(options),
        spell: Box::new(move |_, text| format!("{trigger}{text} ")),
        icon: Box::new(|_| None),
        on_query: RefCell::new(Box::new(|_, _| {})),
        on_accept: RefCell::new(Box::new(|_, _| {})),
    }
}

impl<T> Completion<T> {
    /// Sets what replaces the word and its trigger. `spell` gets the option's value and text.
    pub fn inserts(self, spell: impl Fn(&T, &str) -> String + 'static) -> Self {
        Self { spell: Box::new(spell), ..self }
    }

    /// Shows a view, such as an avatar, before the text of each option.
    pub fn icon<V: Into<AnyView>>(self, build: impl Fn(&T) -> V + 'static) -> Self {
        Self { icon: Box::new(move |value| Some(build(value).into())), ..self }
    }

    /// Handles each new query, as by starting a search. The first is as a rule empty.
    pub fn on_query(self, handler: impl FnMut(&mut Ui, &str) + 'static) -> Self {
        Self { on_query: RefCell::new(Box::new(handler)), ..self }
    }

    /// Handles an accepted option, after the field has reported its new text.
    pub fn on_accept(self, handler: impl FnMut(&mut Ui, &T) + 'static) -> Self {
        Self { on_accept: RefCell::new(Box::new(handler)), ..self }
    }
}

/// Adds completion to a field.
pub trait CompletionView: Sealed {
    /// Offers a [`completion`] at the caret. A field may have one for each trigger.
    fn complete<T: Clone + PartialEq + 'static>(self, completion: Completion<T>) -> Self;
}

impl CompletionView for View<TextInput> {
    #[track_caller]
    fn complete<T: Clone + PartialEq + 'static>(self, completion: Completion<T>) -> Self {
        let slot = Rc::new(OnceCell::<Rc<Completer<T>>>::new());
        let [mounted, edited, moved, left, accepted] = [&slot; 5].map(Rc::clone);
        self.default_stylesheet(super::RULES)
            .on_mount(move |ui, field| _ = mounted.set(Completer::start(ui, field, completion)))
            .on(move |ui, _: &Edit| _ = edited.get().map(|own| own.follow_caret(ui, true)))
            .on(move |ui, _: &SelectionChanged| {
                _ = moved.get().map(|own| own.follow_caret(ui, false));
            })
            .on(move |ui, Blurred| _ = left.get().map(|own| own.word.set(ui, None)))
            .emits::<Accepted<T>>()
            .on(move |ui, Accepted { trigger, value }: &Accepted<T>| {
                if let Some(own) = accepted.get().filter(|own| own.completion.trigger == *trigger) {
                    own.completion.on_accept.borrow_mut()(ui, value);
                }
            })
            .on_local_event(move |cx, event| _ = slot.get().map(|own| own.event(cx, event)))
    }
}

struct Completer<T> {
    completion: Completion<T>,
    field: Handle<TextInput>,
    /// The word that is being completed. The list is open exactly when options match it.
    word: Signal<Option<TriggeredWord>>,
    suggestions: Suggestions<T>,
    popup: Cell<Option<WidgetId>>,
    /// Where the word starts that the user is done with, until the caret leaves it.
    dismissed: Cell<Option<usize>>,
    /// A listener cannot ask the field, which is borrowed while it runs.
    is_composing: Cell<bool>,
}

impl<T: Clone + PartialEq + 'static> Completer<T> {
    fn start(ui: &mut Ui, field: Handle<TextInput>, completion: Completion<T>) -> Rc<Self> {
        let completer = Rc::new(Self {
            completion,
            field,
            word: ui.signal(None),
            suggestions: Suggestions::new(ui),
            popup: Cell::new(None),
            dismissed: Cell::new(None),
            is_composing: Cell::new(false),
        });
        let (read, shown) = (completer.clone(), completer.clone());
        ui.watch(
            move |ui| {
                let query = read.word.get(ui)?.query;
                Some(((read.completion.options)(ui, &query), query))
            },
            move |ui, found| shown.show(ui, found),
        );
        completer
    }

    /// Only an edit by the user begins a completion, so that a caret which passes through a word
    /// keeps its arrow keys.
    fn follow_caret(&self, ui: &mut Ui, is_edit: bool) {
        let Some((found, may_begin)) = ui.update(self.field, |field, cx| {
            self.is_composing.set(field.editor().is_composing());
            let takes_text = cx.has_state(State::Focus) && cx.has_state(State::Editable);
            let found = word_at_caret(field.editor(), self.completion.trigger);
            (found.filter(|_| takes_text), is_edit && cx.is_answering_input())
        }) else {
            return;
        };
        let start = found.as_ref().map(|word| word.bytes.start);
        self.dismissed.set(self.dismissed.get().filter(|_| self.dismissed.get() == start));
        let old = self.word.get(ui);
        let goes_on = old.as_ref().map(|word| word.bytes.start) == start;
        let word = found.filter(|_| self.dismissed.get().is_none() && (may_begin || goes_on));
        if word != old {
            self.word.set(ui, word.clone());
            if let Some(word) = word {
                self.completion.on_query.borrow_mut()(ui, &word.query);
            }
        }
    }

    fn show(self: &Rc<Self>, ui: &mut Ui, found: Option<(Options<T>, String)>) {
        match found {
            Some((options, query)) => {
                let is_same_query = self.suggestions.is_for(ui, &query);
                let wanted = self.suggestions.steered_to(ui).filter(|_| is_same_query);
                self.suggestions.show(ui, &query, options, wanted);
            }
            None => self.suggestions.clear(ui),
        }
        match (self.popup.get(), self.suggestions.is_empty(ui)) {
            (None, false) => self.open_list(ui),
            (Some(popup), true) => {
                ui.close_popup(popup);
                self.list_closed(ui);
            }
            _ => {}
        }
    }

    fn open_list(self: &Rc<Self>, ui: &mut Ui) {
        let (field, decorated, chosen) = (self.field, self.clone(), self.clone());
        let direction = ui.update(field, |_, cx| cx.direction()).unwrap_or(Direction::Ltr);
        let list = self.suggestions.view(
            field,
            TextInput::set_completing,
            move |value| [(decorated.completion.icon)(value), None],
            move |ui, value| chosen.accept(ui, &value),
        );
        let view = part("combo-list")
            .direction(direction)
            .on_mount(|ui, frame| ui.set_focus_on_press(frame, false))
            .child(translated_label(list, "Suggestions"));
        let place = Popup::at_caret(field, Side::Bottom).gap(GAP);
        self.popup.set(Some(ui.open_popup(field, place, view)));
    }

    fn list_closed(&self, ui: &mut Ui) {
        self.popup.set(None);
        // The list names its active row in a deferred job too, and this must follow any such job.
        let field = self.field;
        ui.defer(move |ui| _ = ui.update(field, |field, cx| field.set_completing(cx, None)));
    }

    fn event(self: &Rc<Self>, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Preedit(preedit) => self.is_composing.set(!preedit.text.is_empty()),
            &Event::PopupClosed(popup) if self.popup.get() == Some(popup) => {
                self.list_closed(cx.ui());
                self.word.set(cx.ui(), None);
            }
            // Keys belong to the input method for as long as it composes.
            Event::Key(press)
                if self.popup.get().is_some()
                    && !self.is_composing.get()
                    && press.modifiers == Modifiers::NONE
                    && self.take_key(cx.ui(), press.key) =>
            {
                cx.handled();
            }
            _ => {}
        }
    }

    /// Acts on a key while the list is open, and says whether that uses it up.
    fn take_key(self: &Rc<Self>, ui: &mut Ui, key: Key) -> bool {
        match (key, self.suggestions.choice(ui)) {
            (Key::Enter | Key::Tab, Some(value)) => {
                let completer = self.clone();
                ui.defer(move |ui| completer.accept(ui, &value));
            }
            // The active option has gone, and the user who meant it did not mean to submit.
            (Key::Enter | Key::Tab, None) | (Key::Escape, _) => self.dismiss(ui),
            _ => return self.suggestions.steer(ui, key),
        }
        true
    }

    fn dismiss(&self, ui: &mut Ui) {
        self.dismissed.set(self.word.get(ui).map(|word| word.bytes.start));
        self.word.set(ui, None);
    }

    fn accept(&self, ui: &mut Ui, value: &T) {
        let Some(text) = self.suggestions.text_of(ui, value) else { return };
        let text = (self.completion.spell)(value, &text);
        self.dismiss(ui);
        let replaced = ui.update(self.field, |field, cx| {
            // Code may have changed the text since the word was found.
            let word = word_at_caret(field.editor(), self.completion.trigger);
            let mut bytes = word.filter(|_| cx.has_state(State::Editable))?.bytes;
            if text.ends_with(' ') && field.editor().text_in(bytes.end..bytes.end + 1) == " " {
                bytes.end += 1;
            }
            field.replace(cx, bytes, &text);
            Some(())
        });
        if replaced.flatten().is_some() {
            ui.emit(
                self.field,
                Accepted { trigger: self.completion.trigger, value: value.clone() },
            );
        }
    }
}

/// Emitted for the field, so that the app's handler follows those of the edit and outlasts the list.
struct Accepted<T> {
    trigger: char,
    value: T,
}
