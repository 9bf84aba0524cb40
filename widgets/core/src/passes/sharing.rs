//! Gives a node the style of a like sibling or cousin, with no matching of rules.
//!
//! Two nodes are *alike* if selectors see the same in both, and in each pair of their ancestors.
//! They then match the same rules, unless some rule goes by their positions or relatives.

use std::rc::Rc;

use crate::style::Computed;
use crate::tree::{Node, Tree, WidgetId};

/// This many kinds of node are remembered at each depth.
const KINDS: usize = 8;

/// Names a set of nodes that are alike, by the first of them.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Likeness(pub WidgetId);

struct Kind {
    first: WidgetId,
    parent: Likeness,
    /// The style of `first`, after that of its parent, if others can share it.
    styles: Option<[Rc<Computed>; 2]>,
}

/// It is valid for one style pass, in which no node changes what selectors see of it.
#[derive(Default)]
pub(super) struct Sharing {
    by_depth: Vec<Vec<Kind>>,
}

/// Whether a node has an id or attributes, or anything else that selectors could tell it by.
#[inline]
fn is_marked(node: &Node) -> bool {
    let has_more = |rare: &crate::tree::Rare| !rare.attributes.is_empty();
    node.id().is_some() || node.rare().is_some_and(has_more) || !node.is_present()
}

#[inline]
fn is_same(a: &str, b: &str) -> bool {
    std::ptr::eq(a, b) || a == b
}

/// Whether `node` has no id, and the same name and classes as `other`.
#[inline]
pub(super) fn look_alike(node: &Node, other: &Node) -> bool {
    is_same(node.name, other.name)
        && node.id().is_none()
        && node.classes.len() == other.classes.len()
        && node.classes.iter().zip(&other.classes).all(|(a, b)| is_same(a, b))
}

impl Sharing {
    /// The nodes that `id` is like, and their style if it is the same as theirs.
    #[inline]
    pub fn find(
        &self,
        tree: &Tree,
        id: WidgetId,
        parent: Likeness,
    ) -> (Likeness, Option<Rc<Computed>>) {
        let (node, mut likeness) = (&tree[id], Likeness(id));
        let kinds = self.by_depth.get(usize::from(node.depth)).filter(|_| !is_marked(node));
        for kind in kinds.into_iter().flatten().rev().filter(|kind| kind.parent == parent) {
            let first = &tree[kind.first];
            if first.states != node.states || !look_alike(node, first) {
                continue;
            }
            likeness = Likeness(kind.first);
            if let (Some([above, style]), Some(parent)) = (&kind.styles, node.parent)
                && Rc::ptr_eq(above, &tree[parent].style)
                && first.inline == node.inline
            {
                return (likeness, Some(style.clone()));
            }
            break;
        }
        (likeness, None)
    }

    /// Remembers a node that is like no other, with its style if no position had a part in that.
    pub fn add(
        &mut self,
        tree: &Tree,
        id: WidgetId,
        parent: Likeness,
        style: Option<&Rc<Computed>>,
    ) {
        let node = &tree[id];
        let Some(above) = node.parent.filter(|_| !is_marked(node)) else { return };
        // A style that reads its surroundings must ask for them, so as to hear when they change.
        let style = style.filter(|style| style.uses.get().is_empty());
        let styles = style.map(|style| [tree[above].style.clone(), style.clone()]);
        let depth = usize::from(node.depth);
        if self.by_depth.len() <= depth {
            self.by_depth.resize_with(depth + 1, Vec::new);
        }
        let kinds = &mut self.by_depth[depth];
        if kinds.len() == KINDS {
            kinds.remove(0);
        }
        kinds.push(Kind { first: id, parent, styles });
    }

    pub fn clear(&mut self) {
        self.by_depth.iter_mut().for_each(Vec::clear);
    }
}
