//! What the window shows, and all that changes it.

use std::time::Duration;

use cloisonne::prelude::*;

use super::history::{Entry, generate};
use super::spans::fold;

/// How many rows of history are loaded at a time.
const PAGE: usize = 200;

#[derive(Clone, Copy)]
pub struct Chat {
    pub entries: Signal<Vec<Entry>>,
    /// The first row that is loaded, which is always a heading.
    pub oldest: Signal<usize>,
    /// The row of the reply that is arriving. Until it is whole, its text is in `reply`, so that a
    /// word wakes no other row.
    pub arriving: Signal<Option<usize>>,
    pub reply: Signal<String>,
    pub query: Signal<String>,
    /// The rows that have the query, in order.
    pub hits: Memo<Vec<usize>>,
    pub current_hit: Signal<Option<usize>>,
}

impl Chat {
    pub fn new(ui: &mut Ui, messages: usize) -> Self {
        let (entries, query) = (ui.signal(generate(messages)), ui.signal(String::new()));
        let hits = ui.memo(move |ui| {
            let words = fold(query.read(ui));
            let all = if words.is_empty() { &[][..] } else { entries.read(ui) };
            let is_hit =
                |entry: &Entry| entry.author.is_some() && fold(&entry.text).contains(&words);
            Vec::from_iter((0..all.len()).filter(|&row| is_hit(&all[row])))
        });
        let (oldest, reply) = (ui.signal(usize::MAX), ui.signal(String::new()));
        let (arriving, current_hit) = (ui.signal(None), ui.signal(None));
        let chat = Self { entries, oldest, arriving, reply, query, hits, current_hit };
        chat.load_before(ui, entries.read(ui).len());
        chat
    }

    pub fn heading_of(self, ui: &Ui, row: usize) -> Option<usize> {
        self.entries.read(ui).get(..=row)?.iter().rposition(|entry| entry.author.is_none())
    }

    /// Makes sure that a page of history is loaded above `row`.
    pub fn load_before(self, ui: &mut Ui, row: usize) {
        let first = self.heading_of(ui, row.saturating_sub(PAGE)).unwrap_or(0);
        self.oldest.set(ui, first.min(self.oldest.get(ui)));
    }

    pub fn text(self, ui: &Ui, row: usize) -> String {
        match self.arriving.get(ui) == Some(row) {
            true => self.reply.get(ui),
            false => self.entries.read(ui)[row].text.clone(),
        }
    }

    /// Adds a message and gives its row. A reply that is still arriving stops where it is.
    pub fn post(self, ui: &mut Ui, author: &'static str, text: &str) -> usize {
        self.end_reply(ui);
        let entry = Entry { author: Some(author), time: "now".into(), text: text.into() };
        self.entries.write(ui).push(entry);
        self.entries.read(ui).len() - 1
    }

    /// Starts one of the assistant's prepared answers, which take turns.
    pub fn answer(self, ui: &mut Ui) {
        let turn = self.entries.read(ui).iter().rev().take_while(|it| it.time == "now").count() / 2;
        let answer =
            include_str!("answers.md").split("\n---").cycle().nth(turn).unwrap_or_default();
        let row = self.post(ui, "Kiln", "");
        self.arriving.set(ui, Some(row));
        self.stream(ui, row, answer.trim());
    }

    fn stream(self, ui: &mut Ui, row: usize, rest: &'static str) {
        match rest.split_inclusive(' ').next() {
            _ if self.arriving.get(ui) != Some(row) => {}
            None => self.end_reply(ui),
            Some(word) => {
                self.reply.write(ui).push_str(word);
                ui.after(Duration::from_millis(45), move |ui| {
                    self.stream(ui, row, &rest[word.len()..])
                });
            }
        }
    }

    fn end_reply(self, ui: &mut Ui) {
        if let Some(row) = self.arriving.write(ui).take() {
            self.entries.write(ui)[row].text = std::mem::take(self.reply.write(ui));
        }
    }

    /// The place of the current hit among all, counted from the newest.
    pub fn place_of_hit(self, ui: &Ui) -> Option<usize> {
        let (hits, current) = (self.hits.read(ui), self.current_hit.get(ui)?);
        hits.binary_search(&current).ok().map(|index| hits.len() - 1 - index)
    }

    /// Goes `by` hits into the past and round at the ends, or with no current hit to the newest.
    pub fn step(self, ui: &mut Ui, by: isize) {
        let count = self.hits.read(ui).len() as isize;
        let place = self.place_of_hit(ui).map_or(0, |at| (at as isize + by).rem_euclid(count));
        let hit = self.hits.read(ui).iter().rev().nth(place as usize).copied();
        self.current_hit.set(ui, hit);
        hit.into_iter().for_each(|row| self.show(ui, row));
    }

    pub fn show(self, ui: &mut Ui, row: usize) {
        self.load_before(ui, row);
        let (rows, list) = (self.oldest.get(ui)..self.entries.read(ui).len(), ui.find("messages"));
        let Some(list) = list.map(WidgetId::typed::<VirtualList>) else { return };
        ui.update(list, |list, cx| {
            list.set_rows(cx, rows);
            list.reveal_row(cx, row);
        });
    }
}
