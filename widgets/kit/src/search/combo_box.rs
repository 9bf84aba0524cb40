//! A field that chooses among options by their text.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{Direction, Side, State, Styled};
use cloisonne_core::{Action, Blurred, Cx, Event, Handle, Key, Modifiers, Popup, Scrolled};
use cloisonne_core::{Signal, Ui, View, WidgetId};
use cloisonne_widgets::authoring::chevron;

use super::folding::{Likeness, Query};
use super::suggestions::Suggestions;
use cloisonne_widgets::authoring::message;
use cloisonne_widgets::authoring::{OwnId, find_part, part, translated_label};
use cloisonne_widgets::controls::{TextInput, text_input};

const GAP: f64 = 4.0;

type Options<T> = Vec<(T, String)>;
type ReadOptions<T> = Box<dyn Fn(&Ui) -> Options<T>>;

struct Combo<T> {
    chosen: Signal<Option<T>>,
    options: ReadOptions<T>,
    field: OwnId,
    /// The chosen value as last seen, with its text. Options that follow the query may lack it.
    known: RefCell<Option<(T, String)>>,
    /// The text that the user has typed, until it is resolved to a value or discarded.
    typed: RefCell<Option<String>>,
    open: Cell<Option<Open<T>>>,
    /// How many options there were when the chosen one was last among them.
    offered_among: Cell<usize>,
}

/// The list that shows.
struct Open<T> {
    popup: WidgetId,
    suggestions: Suggestions<T>,
    query: String,
}

/// A [`text_input`] that chooses among options, each given as a value and its text. Typing narrows
/// them to those that have the letters typed, best first. The list follows `options` while it is open.
///
/// When the text [settles](Ui::begin_draft), no text chooses `None`, and an option's whole text
/// chooses that. Any other text stays, with an [input error](Ui::set_input_error), and `chosen` is
/// left as it was. Give it a [`View::label`] for screen readers.
#[track_caller]
pub fn combo_box<T: Clone + PartialEq + 'static>(
    chosen: Signal<Option<T>>,
    options: impl Fn(&Ui) -> Vec<(T, String)> + 'static,
) -> View<TextInput> {
    let field = OwnId::default();
    let view = field
        .of(text_input())
        .class("combo-box")
        .default_stylesheet(super::RULES)
        .set(TextInput::set_suggested, None);
    let (options, known, typed, open) =
        (Box::new(options), RefCell::new(None), RefCell::new(None), Cell::new(None));
    let combo =
        Rc::new(Combo { chosen, options, field, known, typed, open, offered_among: Cell::new(0) });
    let [read, followed, edited, left, pressed, scrolled] = [&combo; 6].map(Rc::clone);
    let arrow = part("opener").child(chevron()).on_event(move |cx, event| {
        if let Event::PointerDown(_) = event {
            pressed.later(cx, |combo, ui| combo.search(ui, ""));
        }
    });
    view.child(arrow)
        .on_mount(move |ui, _| {
            ui.watch(
                move |ui| (chosen.try_read(ui).cloned().flatten(), (read.options)(ui)),
                move |ui, (chosen, options)| followed.follow(ui, chosen, options),
            );
        })
        .on_change(move |ui, text| edited.edited(ui, text))
        .on(move |ui, Blurred| left.finish(ui))
        .on(move |ui, Scrolled(offset)| {
            let arrow = scrolled.field.get().and_then(|field| find_part(ui, field, "opener"));
            arrow.into_iter().for_each(|arrow| ui.set_offset(arrow, Vec2::new(offset.x, 0.0)));
        })
        .on_event(move |cx, event| combo.event(cx, event))
}

impl<T: Clone + PartialEq + 'static> Combo<T> {
    fn field(&self) -> Option<Handle<TextInput>> {
        self.field.get().map(WidgetId::typed)
    }

    fn with_open<R>(&self, read: impl FnOnce(&mut Open<T>) -> R) -> Option<R> {
        let mut open = self.open.take();
        let result = open.as_mut().map(read);
        self.open.set(open);
        result
    }

    fn known_value(&self) -> Option<T> {
        self.known.borrow().as_ref().map(|(value, _)| value.clone())
    }

    /// Marks the event handled, and defers `act` until the field has returned and reported its
    /// text.
    fn later(self: &Rc<Self>, cx: &mut Cx<'_>, act: impl FnOnce(&Rc<Self>, &mut Ui) + 'static) {
        let combo = self.clone();
        cx.ui().defer(move |ui| act(&combo, ui));
        cx.handled();
    }

    fn event(self: &Rc<Self>, cx: &mut Cx<'_>, event: &Event) {
        let (id, open) = (cx.id(), self.with_open(|open| (open.popup, open.suggestions)));
        let is_typed = self.typed.borrow().is_some();
        match (event, open) {
            // A composition can be typed and settled in one step, with no handler between.
            (Event::Preedit(preedit), _) if !preedit.text.is_empty() => cx.ui().begin_draft(id),
            (Event::TranslationsChanged, _) if is_typed && !cx.ui().has_draft(id) => {
                self.later(cx, |combo, ui| combo.settle(ui));
            }
            (Event::SettleDraft, _) => self.later(cx, |combo, ui| combo.settle(ui)),
            (Event::DiscardDraft, _) => {
                self.typed.take();
                self.later(cx, |combo, ui| combo.discard(ui));
            }
            (Event::Key(press), _) if press.key == Key::Escape && (is_typed || open.is_some()) => {
                self.later(cx, |combo, ui| combo.discard(ui));
            }
            (Event::Key(press), Some(_))
                if (press.modifiers, press.key) == (Modifiers::ALT, Key::Up) =>
            {
                self.later(cx, |combo, ui| combo.close(ui));
            }
            (Event::Key(press), Some((_, suggestions))) if press.key == Key::Enter => {
                let is_blank =
                    self.typed.borrow().as_ref().is_some_and(|own| own.trim().is_empty());
                let choice = match is_blank {
                    true => suggestions.steered_to(cx.ui()),
                    false => suggestions.choice(cx.ui()),
                };
                self.later(cx, move |combo, ui| match choice {
                    Some(value) => combo.choose(ui, value),
                    None => combo.finish(ui),
                });
            }
            (Event::Key(press), None) if press.key == Key::Enter && is_typed => {
                self.later(cx, |combo, ui| combo.finish(ui));
            }
            (Event::Key(press), Some((_, suggestions)))
                if suggestions.steer(cx.ui(), press.key) =>
            {
                cx.handled();
            }
            (Event::Key(press), None) if matches!(press.key, Key::Down | Key::Up) => {
                self.later(cx, |combo, ui| combo.search(ui, ""));
            }
            (Event::Action(Action::Expand), None) => {
                self.later(cx, |combo, ui| combo.search(ui, ""))
            }
            (Event::Action(Action::Collapse), _) => self.later(cx, |combo, ui| combo.close(ui)),
            (&Event::PopupClosed(closed), Some((popup, _))) if closed == popup => {
                self.later(cx, move |combo, ui| {
                    if combo.with_open(|open| open.popup) == Some(popup) {
                        combo.close(ui);
                    }
                });
            }
            _ => {}
        }
    }

    /// The value or the options have changed. Text that the user is still typing stays.
    fn follow(&self, ui: &mut Ui, chosen: Option<T>, options: Options<T>) {
        let is_news = chosen != self.known_value();
        self.remember(chosen.clone(), &options);
        let is_typing = self.field().is_some_and(|field| ui.has_draft(field));
        let is_typed = self.typed.borrow().is_some();
        match (is_typing, is_typed && !is_news) {
            (true, _) => {}
            // The option that the text names may have arrived.
            (false, true) => self.read_text(ui, &options),
            (false, false) => {
                self.show_chosen(ui);
                self.check_chosen(ui, &options);
            }
        }
        if let Some((suggestions, query)) =
            self.with_open(|own| (own.suggestions, own.query.clone()))
        {
            let steered_to = suggestions.steered_to(ui);
            let wanted = match self.typed.borrow().is_some() {
                true => steered_to,
                false => steered_to.filter(|_| !is_news).or(chosen),
            };
            suggestions.show(ui, &query, options, wanted);
        }
    }

    /// Marks the field invalid if its value has been deleted from the options. Options that follow
    /// the query may lack the value too, but those are replaced or cleared, and not merely fewer.
    fn check_chosen(&self, ui: &mut Ui, options: &Options<T>) {
        let (Some((chosen, text)), Some(field)) = (self.known.borrow().clone(), self.field())
        else {
            return;
        };
        if options.iter().any(|(value, _)| *value == chosen) {
            self.offered_among.set(options.len());
        } else if !text.is_empty() && (1..self.offered_among.get()).contains(&options.len()) {
            let why = message(ui, "“{}” is not one of the options", &text);
            ui.set_input_error(field, Some(why));
        }
    }

    fn remember(&self, chosen: Option<T>, options: &Options<T>) {
        let old = self.known.take();
        let known = chosen.map(|chosen| {
            let offered = options.iter().find(|(value, _)| *value == chosen).cloned();
            offered.or(old.filter(|(value, _)| *value == chosen)).unwrap_or((chosen, String::new()))
        });
        self.known.replace(known);
    }

    fn edited(self: &Rc<Self>, ui: &mut Ui, text: &str) {
        self.typed.replace(Some(text.into()));
        if let Some(field) = self.field() {
            ui.begin_draft(field);
            ui.set_input_error(field, None);
            // Losing the focus commits a composition, and that edit must not refocus the field.
            if ui.has_state(field, State::Focus) {
                self.search(ui, text);
            }
        }
    }

    fn search(self: &Rc<Self>, ui: &mut Ui, query: &str) {
        let Some(field) = self.field().filter(|&field| ui.contains(field)) else { return };
        ui.focus(field);
        let open = self.open.take().filter(|open| ui.contains(open.popup));
        let open =
            Open { query: query.into(), ..open.unwrap_or_else(|| self.open_list(ui, field)) };
        // Of several options with the text that was typed, the chosen one stays chosen.
        let is_own_text = |(_, text): &(T, String)| {
            self.typed.borrow().as_ref().is_none_or(|typed| typed == text)
        };
        let wanted = self.known.borrow().clone().filter(is_own_text).map(|(value, _)| value);
        open.suggestions.show(ui, query, (self.options)(ui), wanted);
        self.open.set(Some(open));
    }

    fn open_list(self: &Rc<Self>, ui: &mut Ui, field: Handle<TextInput>) -> Open<T> {
        let direction = ui.update(field, |_, cx| cx.direction()).unwrap_or(Direction::Ltr);
        let (combo, mut made) = (self.clone(), None);
        let view = ui.build(|ui| {
            let suggestions = *made.insert(Suggestions::new(ui));
            let list = suggestions.view(
                field,
                TextInput::set_suggested,
                |_| [None, None],
                move |ui, value| combo.choose(ui, value),
            );
            part("combo-list")
                .class_if("no-matches", move |ui| suggestions.is_empty(ui))
                .direction(direction)
                .child(translated_label(list, "Suggestions"))
        });
        let place = Popup::beside(field, Side::Bottom).gap(GAP).match_width();
        let popup = ui.open_popup(field, place, view);
        ui.set_state(field, State::Open, true);
        Open { popup, suggestions: made.expect("the view was built"), query: String::new() }
    }

    fn close(&self, ui: &mut Ui) {
        self.open.take().into_iter().for_each(|open| ui.close_popup(open.popup));
        if let Some(field) = self.field() {
            ui.set_state(field, State::Open, false);
            ui.update(field, |field, cx| field.set_suggested(cx, None));
        }
    }

    fn show_chosen(&self, ui: &mut Ui) {
        self.typed.take();
        let text = self.known.borrow().as_ref().map(|(_, text)| text.clone()).unwrap_or_default();
        if let Some(field) = self.field() {
            ui.update(field, |field, cx| field.set_text(cx, text));
            ui.set_input_error(field, None);
            ui.end_draft(field);
        }
    }

    fn discard(&self, ui: &mut Ui) {
        self.close(ui);
        self.show_chosen(ui);
    }

    fn take(&self, ui: &mut Ui, value: Option<T>, options: &Options<T>) {
        self.remember(value.clone(), options);
        self.chosen.set(ui, value);
        self.show_chosen(ui);
    }

    fn choose(&self, ui: &mut Ui, value: T) {
        self.close(ui);
        self.take(ui, Some(value), &(self.options)(ui));
    }

    /// The user is done with the field.
    fn finish(&self, ui: &mut Ui) {
        self.close(ui);
        self.settle(ui);
    }

    fn settle(&self, ui: &mut Ui) {
        if self.typed.borrow().is_some() {
            self.close(ui);
            self.read_text(ui, &(self.options)(ui));
        }
        if let Some(field) = self.field().filter(|&field| ui.has_draft(field)) {
            ui.end_draft(field);
        }
    }

    /// Makes the typed text the value, or sets an input error if it names no option.
    fn read_text(&self, ui: &mut Ui, options: &Options<T>) {
        let (Some(typed), Some(field)) = (self.typed.borrow().clone(), self.field()) else {
            return;
        };
        if typed.trim().is_empty() {
            return self.take(ui, None, options);
        }
        // The chosen option comes first, so that it is kept where several have one text.
        let known = self.known.borrow().clone();
        match named_by(&typed, known.iter().chain(options)) {
            Some(value) => self.take(ui, Some(value.clone()), options),
            None => {
                let why = message(ui, "“{}” is not one of the options", &typed);
                ui.set_input_error(field, Some(why));
            }
        }
    }
}

/// The option whose whole text was typed. Where case or accents must be forgiven, it has to be the
/// only one, for the user may have meant either.
fn named_by<'a, T: PartialEq>(
    typed: &str,
    options: impl Iterator<Item = &'a (T, String)>,
) -> Option<&'a T> {
    let query = Query::new(typed);
    let alike = options.filter_map(|(value, text)| Some((query.likeness(text)?, value, text)));
    let alike = Vec::from_iter(alike);
    let &(nearest, value, text) = alike.iter().min_by_key(|(likeness, ..)| likeness)?;
    let is_rival = |other: &(Likeness, &T, &String)| other.0 == nearest && other.2 != text;
    (nearest == Likeness::Exact || !alike.iter().any(is_rival)).then_some(value)
}
