//! Finds the nodes whose style a change of class, state or variable can alter.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::motion::Motions;
use super::style::TreeElement;
use crate::style::{Cascade, Change, Computed, Declaration, Inherited, Reach, Style};
use crate::tree::{Flags, Tree, WidgetId};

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

/// Queues a node whose own style has had `merged` laid over it, for as little work as that needs.
pub(crate) fn mark_merged(tree: &mut Tree, id: WidgetId, merged: &Style) {
    let flag = match merged.declarations() {
        all if all.iter().all(Declaration::is_fill) => Flags::STYLE_FILL,
        all if all.iter().all(Declaration::is_standalone) => Flags::STYLE_PATCH,
        _ => return tree.mark_style(id, Reach::Itself),
    };
    let node = &mut tree.nodes[id.0];
    if !node.flags.intersects(Flags::STYLE | Flags::STYLE_PATCH | Flags::STYLE_FILL) {
        tree.restyle.push(node.depth, id);
    }
    node.flags.insert(flag);
}

/// Passes the variables of `id` down its subtree, when they are all that it hands down differently
/// from `old`. Those that depend on a changed one are queued, and pass them on in their turn. The
/// others keep all their values, so they need no cascade, layout or paint.
pub(super) fn pass_variables_down(
    tree: &mut Tree,
    motions: &Motions,
    id: WidgetId,
    old: &Computed,
) {
    let inherited = tree[id].style.inherited.clone();
    let changed = old.inherited.variables.differences(&inherited.variables);
    // What was shared stays shared. Each map holds what it replaces, so that no address is reused.
    let mut groups = FxHashMap::default();
    groups.insert(Rc::as_ptr(&old.inherited), (old.inherited.clone(), inherited.clone()));
    let mut styles = FxHashMap::<_, (Rc<Computed>, Rc<Computed>)>::default();
    let mut open: Vec<_> = tree.children(id).collect();
    while let Some(id) = open.pop() {
        let node = &mut tree[id];
        if node.flags.intersects(Flags::STYLE | Flags::READS_VARIABLES)
            || node.style.depends_on_any(&changed)
            || motions.all.contains_key(&id)
        {
            tree.mark_style(id, Reach::Itself);
            continue;
        }
        let (_, style) = styles.entry(Rc::as_ptr(&node.style)).or_insert_with(|| {
            let own = &node.style.inherited;
            let (_, group) = groups.entry(Rc::as_ptr(own)).or_insert_with(|| {
                let variables = inherited.variables.clone();
                (own.clone(), Rc::new(Inherited { variables, ..(**own).clone() }))
            });
            let mut style = (*node.style).clone();
            style.inherited = group.clone();
            (node.style.clone(), Rc::new(style))
        });
        node.style = style.clone();
        open.extend(tree.children(id));
    }
}
