//! Finds the nodes whose style a change of class or state can alter.

use smallvec::SmallVec;

use super::style::TreeElement;
use crate::style::{Cascade, Change, Reach};
use crate::tree::{Tree, WidgetId};

/// Past this many rules that reach inside, restyling every descendant costs less than trying them.
const MAX_TRIED: usize = 64;

pub(crate) fn restyle_affected(tree: &mut Tree, cascade: &Cascade, id: WidgetId, change: Change) {
    let affected = cascade.affected(TreeElement::new(tree, id), &tree[id].inline, change);
    if affected.below.len() > MAX_TRIED {
        return tree.mark_style(id, Reach::Subtree);
    }
    if affected.itself {
        tree.mark_style(id, Reach::Itself);
    }
    let deepest = affected.below.iter().map(|(_, depth)| *depth).max().unwrap_or(0);
    let mut open = SmallVec::<[_; 16]>::from_iter((deepest > 0).then_some((id, 1)));
    while let Some((parent, depth)) = open.pop() {
        for index in 0..tree[parent].children.len() {
            let child = tree[parent].children[index];
            // A removed child stays in the list until the tree is tidied.
            if !tree.contains(child) {
                continue;
            }
            let element = TreeElement::new(tree, child);
            let mut tried = affected.below.iter().filter(|(_, most)| depth <= *most);
            if tried.any(|(subject, _)| subject.matches(&element, None)) {
                tree.mark_style(child, Reach::Itself);
            }
            open.extend((depth < deepest).then_some((child, depth + 1)));
        }
    }
}
