//! The edits that can be undone and redone.

use std::collections::VecDeque;
use std::ops::Range;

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

    /// Makes one step of the latest and of a change that follows it: `range` of `old`, which is the
    /// text after that step, gives way to `text`.
    pub fn amend(&mut self, old: &str, range: Range<usize>, text: &str) {
        self.undone.clear();
        let Some(last) = self.done.back_mut() else { return };
        let last_end = last.at + last.inserted.len();
        let (start, end) = (last.at.min(range.start), last_end.max(range.end));
        last.removed = [&old[start..last.at], &last.removed, &old[last_end..end]].concat();
        last.inserted = [&old[start..range.start], text, &old[range.end..end]].concat();
        last.at = start;
        // A run of deletions grows only while it has inserted nothing.
        self.open &= last.kind == Kind::Typing;
    }

    /// The next edit starts a step of its own.
    pub fn close(&mut self) {
        self.open = false;
    }

    pub fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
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
