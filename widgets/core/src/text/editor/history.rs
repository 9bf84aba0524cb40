//! The edits that can be undone and redone.

use std::collections::VecDeque;

use super::Selection;

/// How many steps can be undone.
const DEPTH: usize = 1000;

/// `removed` gave way to `inserted` at the offset `at`.
pub(super) struct Step {
    pub at: usize,
    pub removed: String,
    pub inserted: String,
    /// The selection that undoing brings back.
    pub before: Selection,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Typing,
    Deleting,
    /// It is a step by itself.
    Whole,
}

#[derive(Default)]
pub(super) struct History {
    done: VecDeque<Step>,
    undone: Vec<Step>,
    /// Whether the latest step may still grow.
    open: bool,
}

impl History {
    /// Typing is undone a word at a time, and a run of deletions all at once.
    pub fn record(&mut self, step: Step) {
        self.undone.clear();
        let open = std::mem::replace(&mut self.open, true);
        if let Some(last) = self.done.back_mut().filter(|last| open && last.kind == step.kind) {
            let starts_word = last.inserted.ends_with(char::is_whitespace)
                && !step.inserted.starts_with(char::is_whitespace);
            let follows = step.at == last.at + last.inserted.len();
            match step.kind {
                Kind::Typing if follows && step.removed.is_empty() && !starts_word => {
                    return last.inserted.push_str(&step.inserted);
                }
                Kind::Deleting if follows => return last.removed.push_str(&step.removed),
                Kind::Deleting if step.at + step.removed.len() == last.at => {
                    last.at = step.at;
                    return last.removed.insert_str(0, &step.removed);
                }
                _ => {}
            }
        }
        if self.done.len() == DEPTH {
            self.done.pop_front();
        }
        self.done.push_back(step);
    }

    /// The next edit starts a step of its own.
    pub fn close(&mut self) {
        self.open = false;
    }

    pub fn undo(&mut self) -> Option<&Step> {
        self.close();
        self.undone.push(self.done.pop_back()?);
        self.undone.last()
    }

    pub fn redo(&mut self) -> Option<&Step> {
        self.close();
        self.done.push_back(self.undone.pop()?);
        self.done.back()
    }
}
