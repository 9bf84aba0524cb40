use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::{Direction, Side, State, Styled};
use cloisonne_core::{Action, Blurred, Cx, Event, Handle, Key, Modifiers, Popup, Scrolled};
use cloisonne_core::{Signal, Ui, View, WidgetId};

use super::super::part::{OwnId, find_part, named, part};
use super::super::{TextInput, text_input};
use super::matching::matches;
use super::suggestions::Suggestions;

const GAP: f64 = 4.0;

type Options<T> = Box<dyn Fn(&Ui) -> Vec<(T, String)>>;

struct Combo<T> {
    chosen: Signal<Option<T>>,
    options: Options<T>,
    field: OwnId,
    open: Cell<Option<Open<T>>>,
}

/// The list that shows, and the values that it was last made from.
struct Open<T> {
    popup: WidgetId,
    suggestions: Suggestions,
    values: Vec<T>,
}

/// A [`text_input`] that chooses among options, each given as a value and its text. Typing narrows
/// them to those that have the letters typed, best first.
///
/// When the focus leaves, no text chooses `None`, and an option's whole text chooses that. Any other
/// text gives way to that of the chosen option. Give it a [`View::label`] for screen readers.
#[track_caller]
pub fn combo_box<T: Clone + PartialEq + 'static>(
    chosen: Signal<Option<T>>,
    options: impl Fn(&Ui) -> Vec<(T, String)> + 'static,
) -> View<TextInput> {
    let field = OwnId::default();
    let view = field.of(text_input()).class("combo-box").set(TextInput::set_suggested, None);
    let combo = Rc::new(Combo { chosen, options: Box::new(options), field, open: Cell::new(None) });
    let [shown, typed, left, pressed, scrolled] = [&combo; 5].map(Rc::clone);
    let arrow = part("opener").child(part("chevron")).on_event(move |cx, event| {
        if let Event::PointerDown(_) = event {
            pressed.later(cx, |combo, ui| combo.search(ui, ""));
        }
    });
    // Options that arrive while the user types leave the text alone.
    let show = |field: &mut TextInput, cx: &mut Cx<'_>, text: String| {
        if !cx.has_state(State::Open) {
            field.set_text(cx, text);
        }
    };
    view.child(arrow)
        .bind(show, move |ui| shown.chosen_text(ui))
        .on_change(move |ui, query| typed.search(ui, query))
        .on(move |ui, Blurred| left.settle(ui))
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

    /// Takes an event, and acts on it once the field is back in the tree.
    fn later(self: &Rc<Self>, cx: &mut Cx<'_>, act: impl FnOnce(&Rc<Self>, &mut Ui) + 'static) {
        let combo = self.clone();
        cx.ui().defer(move |ui| act(&combo, ui));
        cx.handled();
    }

    fn chosen_text(&self, ui: &Ui) -> String {
        let chosen = self.chosen.try_read(ui).and_then(Option::as_ref);
        let mut options = (self.options)(ui).into_iter();
        options.find(|(value, _)| Some(value) == chosen).map(|(_, text)| text).unwrap_or_default()
    }

    fn event(self: &Rc<Self>, cx: &mut Cx<'_>, event: &Event) {
        let open = self.with_open(|open| (open.popup, open.suggestions));
        match (event, open) {
            (Event::Key(press), Some(_))
                if (press.modifiers, press.key) == (Modifiers::ALT, Key::Up) =>
            {
                self.later(cx, |combo, ui| combo.close(ui));
            }
            (Event::Key(press), Some((_, suggestions))) => match press.key {
                Key::Enter => {
                    let choice = suggestions.choice(cx.ui());
                    self.later(cx, move |combo, ui| match choice {
                        Some(index) => combo.choose(ui, index),
                        None => combo.settle(ui),
                    });
                }
                Key::Escape => self.later(cx, |combo, ui| combo.show_chosen(ui)),
                key if suggestions.steer(cx.ui(), key) => cx.handled(),
                _ => {}
            },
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

    fn search(self: &Rc<Self>, ui: &mut Ui, query: &str) {
        let Some(field) = self.field().filter(|&field| ui.contains(field)) else { return };
        ui.focus(field);
        let (values, texts): (Vec<_>, Vec<_>) = (self.options)(ui).into_iter().unzip();
        let chosen = values.iter().position(|value| Some(value) == self.chosen.read(ui).as_ref());
        let open = self.open.take().filter(|open| ui.contains(open.popup));
        let open = Open { values, ..open.unwrap_or_else(|| self.open_list(ui, field)) };
        let active = chosen.filter(|_| query.trim().is_empty()).unwrap_or(0);
        open.suggestions.show(ui, matches(query, texts.into_iter()), active);
        self.open.set(Some(open));
    }

    fn open_list(self: &Rc<Self>, ui: &mut Ui, field: Handle<TextInput>) -> Open<T> {
        let direction = ui.update(field, |_, cx| cx.direction()).unwrap_or(Direction::Ltr);
        let (combo, mut made) = (self.clone(), None);
        let view = ui.build(|ui| {
            let suggestions = *made.insert(Suggestions::new(ui));
            let list =
                suggestions.view(field, |_| [None, None], move |ui, index| combo.choose(ui, index));
            part("combo-list")
                .class_if("no-matches", move |ui| suggestions.is_empty(ui))
                .direction(direction)
                .child(named(list, "Suggestions"))
        });
        let place = Popup::beside(field, Side::Bottom).gap(GAP).match_width();
        let popup = ui.open_popup(field, place, view);
        ui.set_state(field, State::Open, true);
        Open { popup, suggestions: made.expect("the view was built"), values: Vec::new() }
    }

    fn close(&self, ui: &mut Ui) {
        self.open.take().into_iter().for_each(|open| ui.close_popup(open.popup));
        if let Some(field) = self.field() {
            ui.set_state(field, State::Open, false);
            ui.update(field, |field, cx| field.set_suggested(cx, None));
        }
    }

    fn show_chosen(&self, ui: &mut Ui) {
        self.close(ui);
        let text = self.chosen_text(ui);
        self.field().and_then(|field| ui.update(field, |field, cx| field.set_text(cx, text)));
    }

    fn choose(&self, ui: &mut Ui, index: usize) {
        if let Some(value) = self.with_open(|open| open.values.get(index).cloned()).flatten() {
            self.chosen.set(ui, Some(value));
        }
        self.show_chosen(ui);
    }

    /// Makes the value and the text agree.
    fn settle(&self, ui: &mut Ui) {
        let typed = self.field().and_then(|field| ui.widget(field)).map(TextInput::text);
        let Some(typed) = typed.filter(|typed| *typed != self.chosen_text(ui)) else {
            return self.close(ui);
        };
        let typed = typed.trim().to_lowercase();
        let whole = (self.options)(ui).into_iter().find(|(_, text)| text.to_lowercase() == typed);
        if whole.is_some() || typed.is_empty() {
            self.chosen.set(ui, whole.map(|(value, _)| value));
        }
        self.show_chosen(ui);
    }
}
