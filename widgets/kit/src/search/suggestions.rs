//! The list under a searching field. The focus stays in the field, whose keys steer the list.

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::style::{State, Style, Styled};
use cloisonne_core::{AnyView, Cx, Event, Handle, Key, Role, Signal, Ui, View, WidgetId};

use super::matching::{Match, matches};
use cloisonne_core::text::span;
use cloisonne_widgets::authoring::part;
use cloisonne_widgets::controls::{Label, LabelView, TextInput, VirtualList, rich_label};

/// The most rows that show at once.
const PAGE: usize = 10;

/// Each entry has a key, by which the list knows it again when the entries change.
pub(super) struct Suggestions<K> {
    /// The keys of all the entries, whether they match or not.
    keys: Signal<Vec<K>>,
    matches: Signal<Vec<Match>>,
    active: Signal<Active>,
    query: Signal<String>,
}

/// The row that Enter would choose.
#[derive(Clone, Copy, PartialEq)]
enum Active {
    /// The best match, which is the first row even as the entries change.
    Best,
    /// A row that the user has moved to, or had chosen before.
    Row(usize),
    /// None, since the one that was active has gone, and the user may not have seen that yet.
    Gone,
}

impl Active {
    fn row(self) -> Option<usize> {
        match self {
            Self::Best => Some(0),
            Self::Row(row) => Some(row),
            Self::Gone => None,
        }
    }
}

impl<K> Clone for Suggestions<K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K> Copy for Suggestions<K> {}

impl<K: Clone + PartialEq + 'static> Suggestions<K> {
    pub fn new(ui: &mut Ui) -> Self {
        let (keys, matches) = (ui.signal(Vec::new()), ui.signal(Vec::new()));
        Self { keys, matches, active: ui.signal(Active::Best), query: ui.signal(String::new()) }
    }

    /// Shows the entries that match. `wanted` is active if it is among them, and otherwise the best.
    pub fn show(self, ui: &mut Ui, query: &str, entries: Vec<(K, String)>, wanted: Option<K>) {
        let (keys, texts): (Vec<_>, Vec<_>) = entries.into_iter().unzip();
        let found = matches(query, texts.into_iter());
        let row = wanted.and_then(|wanted| found.iter().position(|own| keys[own.index] == wanted));
        let Some(old_keys) = self.keys.try_read(ui) else { return };
        let has_gone = match (self.active.get(ui), self.choice(ui)) {
            _ if self.query.read(ui) != query => false,
            (Active::Gone, _) => true,
            (_, None) => false,
            (Active::Row(_), Some(active)) => !keys.contains(&active),
            // Results that arrive in place of earlier ones have a best of their own.
            (Active::Best, Some(active)) => {
                !keys.contains(&active)
                    && found.first().is_some_and(|best| old_keys.contains(&keys[best.index]))
            }
        };
        *self.keys.write(ui) = keys;
        self.query.set(ui, query.into());
        if found.is_empty() && !self.is_empty(ui) {
            ui.announce(ui.translate("No matches"));
        }
        self.matches.set(ui, found);
        self.active
            .set(ui, row.map_or(if has_gone { Active::Gone } else { Active::Best }, Active::Row));
    }

    /// Forgets the entries and the query, and announces nothing.
    pub fn clear(self, ui: &mut Ui) {
        self.keys.set(ui, Vec::new());
        self.matches.set(ui, Vec::new());
        self.active.set(ui, Active::Best);
        self.query.set(ui, String::new());
    }

    /// Whether this is the query that was last shown.
    pub fn is_for(self, ui: &Ui, query: &str) -> bool {
        self.query.read(ui) == query
    }

    /// The text of an entry that matches.
    pub fn text_of(self, ui: &Ui, key: &K) -> Option<String> {
        let (keys, matches) = (self.keys.try_read(ui)?, self.matches.try_read(ui)?);
        matches.iter().find(|own| keys[own.index] == *key).map(|own| own.text.clone())
    }

    pub fn is_empty(self, ui: &Ui) -> bool {
        self.matches.read(ui).is_empty()
    }

    fn key(self, ui: &Ui, row: usize) -> Option<K> {
        self.keys.try_read(ui)?.get(self.matches.try_read(ui)?.get(row)?.index).cloned()
    }

    /// The entry that Enter would choose.
    pub fn choice(self, ui: &Ui) -> Option<K> {
        self.key(ui, self.active.try_read(ui)?.row()?)
    }

    /// The active entry, unless it is active only by default, as the best match.
    pub fn steered_to(self, ui: &Ui) -> Option<K> {
        self.choice(ui).filter(|_| self.active.get(ui) != Active::Best)
    }

    /// Moves the active row for an arrow or page key, and says whether `key` was one.
    pub fn steer(self, ui: &mut Ui, key: Key) -> bool {
        let Some(at) = self.active.try_read(ui).map(|active| active.row()) else { return false };
        let count = self.matches.read(ui).len();
        let last = count.saturating_sub(1);
        let to = match (key, at) {
            (Key::Down, Some(at)) if at < last => at + 1,
            (Key::Down, _) => 0,
            (Key::Up, _) => at.and_then(|at| at.checked_sub(1)).unwrap_or(last),
            (Key::PageDown, _) => last.min(at.unwrap_or(0) + PAGE),
            (Key::PageUp, _) => at.unwrap_or(0).saturating_sub(PAGE),
            _ => return false,
        };
        self.active.set(ui, Active::Row(to));
        true
    }

    /// `describe` tells the field of the active row, for screen readers. `decorate` gives what goes
    /// before and after the text of an entry.
    pub fn view(
        self,
        field: Handle<TextInput>,
        describe: fn(&mut TextInput, &mut Cx<'_>, Option<WidgetId>),
        decorate: impl Fn(&K) -> [Option<AnyView>; 2] + 'static,
        choose: impl Fn(&mut Ui, K) + 'static,
    ) -> View<VirtualList> {
        let (decorate, choose) = (Rc::new(decorate), Rc::new(choose));
        let list = VirtualList::view(move |_, number, row| {
            let (decorate, choose) = (decorate.clone(), choose.clone());
            let found = move |ui: &Ui| self.matches.read(ui).get(number).cloned();
            // Other entries may arrive between a press and its release.
            let pressed = Rc::new(RefCell::new(None));
            let clicked = pressed.clone();
            (row.role(Role::ListBoxOption).class("suggestion").clickable().unfocusable())
                .state_if(State::Selected, move |ui| self.active.get(ui).row() == Some(number))
                .on_event(move |cx, event| {
                    if let Event::PointerDown(_) = event {
                        pressed.replace(self.key(cx.ui(), number));
                    }
                })
                .on_click(move |ui| {
                    let key = clicked.take().or_else(|| self.key(ui, number));
                    let offered = self.keys.read(ui);
                    if let Some(key) = offered.iter().find(|&own| Some(own) == key.as_ref()) {
                        let key = key.clone();
                        choose(ui, key);
                    }
                })
                .keyed(
                    move |ui| Vec::from_iter(found(ui)),
                    move |ui, found| {
                        let [before, after] = decorate(&self.keys.read(ui)[found.index]);
                        part("line").child(before).child(caption(found)).child(after)
                    },
                )
        });
        let count = move |ui: &Ui| self.matches.read(ui).len();
        let follow = move |list: &mut VirtualList, cx: &mut Cx<'_>, (count, active)| {
            list.set_rows(cx, 0..count);
            let row = Option::and_then(active, |active| list.keep_row_in_view(cx, active));
            // Deferred, because the field may be the widget that is running now.
            cx.ui().defer(move |ui| _ = ui.update(field, |field, cx| describe(field, cx, row)));
        };
        (list.role(Role::ListBox).class("suggestions"))
            .class_if("no-matches", move |ui| self.is_empty(ui))
            .on_mount(|ui, list| ui.set_focus_on_press(list, false))
            .bind(follow, move |ui| (count(ui), self.active.get(ui).row()))
            .bind_style(move |ui| Style::new().css(&format!("--rows: {}", count(ui).min(PAGE))))
    }
}

/// The text, with the letters that were found in bold.
fn caption(Match { text, letters, .. }: &Match) -> View<Label> {
    let all =
        Vec::from_iter(text.char_indices().map(|(at, letter)| (letters.contains(&at), letter)));
    let spans = all.chunk_by(|a, b| a.0 == b.0).map(|run| {
        let piece = span(String::from_iter(run.iter().map(|(_, letter)| letter)));
        if run[0].0 { piece.bold() } else { piece }
    });
    rich_label(spans).ellipsis().grow(1.0).min_width(0)
}
