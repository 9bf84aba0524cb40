//! Places in the tree's text, and their order.

use std::ops::Range;
use std::rc::Rc;

use smallvec::SmallVec;

use super::text_of;
use crate::tree::{Tree, WidgetId};
use crate::ui::Ui;

/// A position as the rank of each node on the way to it from the root, and then any offset. Keys
/// sort in reading order.
pub(super) type Key = SmallVec<[usize; 24]>;

/// The last step of the key of a position after a node.
pub(super) const PAST: usize = usize::MAX;

#[derive(Clone)]
pub(super) enum Position {
    Before(WidgetId),
    /// At an offset of a block's text. It keeps the text, to tell later what has changed in it.
    In(WidgetId, usize, Rc<str>),
    After(WidgetId),
    /// Before the row of a virtual list that is so many after this one, and may not be built. It
    /// counts from a row so that it moves along when the rows are renumbered.
    Gap(WidgetId, isize),
}

pub(super) fn virtual_index(tree: &Tree, id: WidgetId) -> Option<usize> {
    Some(tree[id].rare()?.virtual_index? as usize)
}

/// A node's place among its siblings, with those that a virtual list has not built.
pub(super) fn rank(tree: &Tree, id: WidgetId) -> usize {
    virtual_index(tree, id).unwrap_or(tree[id].index as usize)
}

impl Position {
    /// The two ends of some bytes of a block.
    pub fn around(ui: &mut Ui, block: WidgetId, bytes: Range<usize>) -> Option<[Self; 2]> {
        let text = Rc::<str>::from(text_of(ui, block)?.text());
        Some([bytes.start, bytes.end].map(|at| Self::In(block, at.min(text.len()), text.clone())))
    }

    /// Moves a position that is within `id` to just after or just before it, in terms of another node.
    pub fn leave(&mut self, tree: &Tree, id: WidgetId, forwards: bool) {
        let parent = tree[id].parent.unwrap_or(id);
        let (all, hint) = (&tree[parent].children, tree[id].index as usize);
        let at = (all.get(hint) == Some(&id)).then_some(hint);
        let at = at.or_else(|| all.iter().position(|&child| child == id)).unwrap_or(0);
        let is_there = |&child: &WidgetId| tree.get(child).is_some_and(|own| own.is_present());
        let found = match forwards {
            true => {
                all[at..].iter().skip(1).position(is_there).map(|gone| (gone, all[at + 1 + gone]))
            }
            false => {
                all[..at].iter().rev().position(is_there).map(|gone| (gone, all[at - 1 - gone]))
            }
        };
        *self = match (found, virtual_index(tree, id)) {
            (None, _) if forwards => Self::After(parent),
            (None, _) => Self::Before(parent),
            (Some((_, next)), None) if forwards => Self::Before(next),
            (Some((_, next)), None) => Self::After(next),
            // The rows that are not built stay selected, and those that have gone no longer count.
            (Some((gone, next)), Some(index)) => {
                let (apart, gone) = (index as isize - rank(tree, next) as isize, gone as isize + 1);
                let own = match *self {
                    Self::Gap(row, rows) if row == id => rows,
                    _ => isize::from(!forwards),
                };
                Self::Gap(next, own + apart + if forwards { gone } else { -gone })
            }
        };
    }

    pub fn node(&self) -> WidgetId {
        match *self {
            Self::Before(id) | Self::In(id, ..) | Self::After(id) | Self::Gap(id, _) => id,
        }
    }

    /// The tree must be tidy.
    pub fn key(&self, tree: &Tree) -> Key {
        let mut key = Key::from_iter(tree.lineage(self.node()).map(|id| rank(tree, id)));
        key.reverse();
        match *self {
            Self::Before(_) => {}
            Self::In(_, offset, _) => key.push(offset),
            Self::After(_) => key.push(PAST),
            Self::Gap(_, rows) => {
                key.last_mut().into_iter().for_each(|own| *own = own.saturating_add_signed(rows))
            }
        }
        key
    }

    /// Keeps the position's place in a text that may have changed. Within the changed part it goes
    /// to the end of that if it `is_start`, and otherwise to the start.
    pub fn follow_text(&mut self, ui: &mut Ui, is_start: bool) {
        let Self::In(block, offset, old) = self else { return };
        let Some(new) = text_of(ui, *block).map(|own| own.text()).filter(|new| *new != &**old)
        else {
            return;
        };
        let pairs = old.bytes().zip(new.bytes());
        let head = new.floor_char_boundary(pairs.take_while(|(a, b)| a == b).count());
        let pairs = old[head..].bytes().rev().zip(new[head..].bytes().rev());
        let new_end = new.ceil_char_boundary(new.len() - pairs.take_while(|(a, b)| a == b).count());
        let old_end = old.len() - (new.len() - new_end);
        *offset = match *offset {
            at if at < head || at == head && !is_start => at,
            at if at > old_end => at - old_end + new_end,
            _ if is_start => new_end,
            _ => head,
        };
        *old = new.into();
    }
}
