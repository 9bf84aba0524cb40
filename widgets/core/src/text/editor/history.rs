//! The edits that can be undone and redone.

use std::collections::VecDeque;
use std::ops::Range;

use super::Selection;
use super::patch::Patch;

/// How many steps can be undone.
const DEPTH: usize = 1000;

/// A change to the text that starts at the offset `at`.
pub(super) struct Step {
    pub at: usize,
    pub patch: Patch,
    /// The selection that undoing brings back.
    pub before: Selection,
    pub kind: Kind,
}

impl Step {
    /// The bytes that the step covers in the text before it.
    pub fn old_bytes(&self) -> Range<usize> {
        self.at..self.at + self.patch.old_len()
    }

    /// The bytes that the step covers in the text after it.
    pub fn new_bytes(&self) -> Range<usize> {
        self.at..self.at + self.patch.new_len()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Typing,
    Deleting,
    /// An edit that is never merged with another, such as a paste.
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
    pub fn record(&mut self, mut step: Step) {
        self.undone.clear();
        let open = std::mem::replace(&mut self.open, true);
        if let Some(last) = self.done.back_mut().filter(|last| open && last.kind == step.kind) {
            let starts_word = last.patch.inserted().ends_with(char::is_whitespace)
                && !step.patch.inserted().starts_with(char::is_whitespace);
            let follows = step.at == last.new_bytes().end;
            match step.kind {
                Kind::Typing if follows && step.old_bytes().is_empty() && !starts_word => {
                    return last.patch.append(&step.patch);
                }
                Kind::Deleting if follows => return last.patch.append(&step.patch),
                Kind::Deleting if step.old_bytes().end == last.at => {
                    step.patch.append(&last.patch);
                    (last.at, last.patch) = (step.at, step.patch);
                    return;
                }
                _ => {}
            }
        }
        if self.done.len() == DEPTH {
            self.done.pop_front();
        }
        self.done.push_back(step);
    }

    /// Merges a later change into the latest step. The change replaces `range` of `old`, the text
    /// after that step, with `text`.
    pub fn amend(&mut self, old: &str, range: Range<usize>, text: &str) {
        self.undone.clear();
        let Some(last) = self.done.back_mut() else { return };
        let done = last.new_bytes();
        let (start, end) = (done.start.min(range.start), done.end.max(range.end));
        let undone = last.patch.revert(&old[done.clone()]);
        let removed = [&old[start..done.start], &undone, &old[done.end..end]].concat();
        let inserted = [&old[start..range.start], text, &old[range.end..end]].concat();
        (last.at, last.patch) = (start, Patch::between(&removed, &inserted));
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

    #[cfg(test)]
    pub fn heap_size(&self) -> usize {
        self.done.iter().chain(&self.undone).map(|step| step.patch.heap_size()).sum()
    }
}
