//! The list under a searching field. The focus stays in the field, whose keys steer the list.

use std::rc::Rc;

use cloisonne_core::style::{State, Style, Styled};
use cloisonne_core::{AnyView, Cx, Handle, Key, Role, Signal, Ui, View};

use super::super::part::part;
use super::super::{Label, LabelView, TextInput, VirtualList, rich_label, span};
use super::matching::Match;

/// So many rows show at once.
const PAGE: usize = 10;

#[derive(Clone, Copy)]
pub(super) struct Suggestions {
    matches: Signal<Vec<Match>>,
    /// The row that Enter would choose.
    active: Signal<usize>,
}

impl Suggestions {
    pub fn new(ui: &mut Ui) -> Self {
        Self { matches: ui.signal(Vec::new()), active: ui.signal(0) }
    }

    pub fn show(self, ui: &mut Ui, matches: Vec<Match>, active: usize) {
        if matches.is_empty() {
            ui.announce(ui.translate("No matches"));
        }
        self.matches.set(ui, matches);
        self.active.set(ui, active);
    }

    pub fn is_empty(self, ui: &Ui) -> bool {
        self.matches.read(ui).is_empty()
    }

    /// Which of the texts Enter would choose.
    pub fn choice(self, ui: &Ui) -> Option<usize> {
        Some(self.matches.try_read(ui)?.get(*self.active.try_read(ui)?)?.index)
    }

    /// Says whether the key is one that steers.
    pub fn steer(self, ui: &mut Ui, key: Key) -> bool {
        let Some((count, &at)) =
            self.matches.try_read(ui).map(Vec::len).zip(self.active.try_read(ui))
        else {
            return false;
        };
        let last = count.saturating_sub(1);
        let to = match key {
            Key::Down if at < last => at + 1,
            Key::Down => 0,
            Key::Up => at.checked_sub(1).unwrap_or(last),
            Key::PageDown => last.min(at + PAGE),
            Key::PageUp => at.saturating_sub(PAGE),
            _ => return false,
        };
        self.active.set(ui, to);
        true
    }

    /// `decorate` gives what goes before and after the text with some index.
    pub fn view(
        self,
        field: Handle<TextInput>,
        decorate: impl Fn(usize) -> [Option<AnyView>; 2] + 'static,
        choose: impl Fn(&mut Ui, usize) + 'static,
    ) -> View<VirtualList> {
        let (decorate, choose) = (Rc::new(decorate), Rc::new(choose));
        let list = VirtualList::view(Box::new(move |_, number, row| {
            let (decorate, choose) = (decorate.clone(), choose.clone());
            let found = move |ui: &Ui| self.matches.read(ui).get(number).cloned();
            (row.role(Role::ListBoxOption).class("suggestion").clickable().unfocusable())
                .state_if(State::Selected, move |ui| self.active.get(ui) == number)
                .on_click(move |ui| found(ui).into_iter().for_each(|found| choose(ui, found.index)))
                .keyed(
                    move |ui| Vec::from_iter(found(ui)),
                    move |_, found| {
                        let [before, after] = decorate(found.index);
                        part("line").child(before).child(caption(found)).child(after)
                    },
                )
        }));
        let count = move |ui: &Ui| self.matches.read(ui).len();
        let follow = move |list: &mut VirtualList, cx: &mut Cx<'_>, (count, active)| {
            list.set_rows(cx, 0..count);
            let row = list.keep_row_in_view(cx, active);
            // The field may be the caller.
            cx.ui().defer(move |ui| _ = ui.update(field, |field, cx| field.set_suggested(cx, row)));
        };
        (list.role(Role::ListBox).class("suggestions"))
            .class_if("no-matches", move |ui| self.is_empty(ui))
            .on_mount(|ui, list| ui.set_focus_on_press(list, false))
            .bind(follow, move |ui| (count(ui), self.active.get(ui)))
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
