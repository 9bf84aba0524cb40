//! Finds the nodes whose style a change of class, state, attribute or order can alter.

use std::rc::Rc;

use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::style::{Cascade, Change, Declaration, Dependency, Element, Reach};
use crate::style::{Relation, SiblingChange, Step, Style};
use crate::tree::{Flags, Reordering, Tree, TreeElement, WidgetId};

/// If more rules than this reach a node's descendants, restyling them all costs less than matching.
const MAX_TRIED: usize = 64;

pub(crate) fn restyle_affected(tree: &mut Tree, cascade: &Cascade, id: WidgetId, change: Change) {
    let mut itself = match change {
        Change::State(state) => tree[id].inline.depends_on(state),
        // Generated content may show the attribute through `attr()`.
        Change::Attribute(_) => cascade.index.generates,
        Change::Class(_) => false,
    };
    let mut changed = std::mem::take(&mut tree.changed);
    let (element, before) = (TreeElement::new(tree, id), changed.len());
    for dependency in cascade.index.invalidation_map.of(change) {
        match &dependency.path {
            None => itself = itself || dependency.starts_at(&element, Some(change)),
            Some(step) if dependency.starts_at(&element, Some(change)) => {
                changed.push((id, step.clone()))
            }
            Some(_) => {}
        }
    }
    let ends_below =
        |(_, step): &(_, Rc<Step>)| step.way == Relation::Descendants && step.then.is_none();
    if changed[before..].iter().filter(|own| ends_below(own)).count() > MAX_TRIED {
        changed.extract_if(before.., |own| ends_below(own)).for_each(drop);
        tree.mark_style(id, Reach::Subtree);
    } else if itself {
        tree.mark_style(id, Reach::Itself);
    }
    tree.changed = changed;
}

pub(super) fn mark_each(tree: &mut Tree, nodes: Vec<WidgetId>) {
    nodes.into_iter().for_each(|id| tree.mark_style(id, Reach::Itself));
}

/// Follows the invalidation paths from all changed nodes, in a tidy tree. Each path is walked once
/// for all its starts, so a change to each of 10,000 siblings costs no more than one to the first.
pub(super) fn follow_changes(tree: &mut Tree, cascade: &Cascade) {
    let (mut changed, mut reached) = (std::mem::take(&mut tree.changed), Vec::new());
    for Reordering { parent, seams, mut renumbered } in std::mem::take(&mut tree.sibling_changes) {
        let Some(node) = tree.get(parent) else { continue };
        let children = node.own_children();
        renumbered.extend(&seams);
        let place = |&id: &WidgetId| {
            (tree.get(id)?.parent == Some(parent)).then(|| TreeElement::new(tree, id).place())
        };
        let first = seams.iter().filter_map(place).min().unwrap_or(0).min(children.len());
        for (change, dependency @ Dependency { path, .. }) in
            &cascade.index.invalidation_map.structure
        {
            let nodes = match change {
                SiblingChange::Parent => std::slice::from_ref(&parent),
                SiblingChange::Seams => &seams,
                SiblingChange::Renumbered => &renumbered,
                SiblingChange::FromFirstSeam => &children[first..],
                SiblingChange::Children => children,
            };
            let starts = |&&id: &&WidgetId| {
                tree.contains(id) && dependency.starts_at(&TreeElement::new(tree, id), None)
            };
            match path {
                Some(step) => {
                    changed.extend(nodes.iter().filter(starts).map(|&id| (id, step.clone())))
                }
                None => reached.extend(nodes.iter().filter(starts)),
            }
        }
    }
    let mut starts = IndexMap::<_, (Rc<Step>, Vec<_>), FxBuildHasher>::default();
    for (id, step) in changed.into_iter().filter(|own| tree.contains(own.0)) {
        starts.entry(Rc::as_ptr(&step)).or_insert((step, Vec::new())).1.push(id);
    }
    for (first, mut nodes) in starts.into_values() {
        for step in std::iter::successors(Some(&first), |step| step.then.as_ref()) {
            nodes = users_within(tree, step, &nodes).unwrap_or_else(|| go(tree, step.way, nodes));
            nodes.retain(|&id| {
                step.filter.iter().all(|own| own.may_match(&TreeElement::new(tree, id), None))
            });
        }
        reached.append(&mut nodes);
    }
    mark_each(tree, reached);
}

/// The descendants of `starts` that may pass a step's filter, if the users of its class are fewer
/// than those descendants.
fn users_within(tree: &Tree, step: &Step, starts: &[WidgetId]) -> Option<Vec<WidgetId>> {
    // A parked node may have no style yet, and so be missing from the users.
    let users = tree.class_users.get(step.descendant_class()?).filter(|_| !tree.has_tails())?;
    let (mut open, mut descendants) = (starts.to_vec(), 0);
    while descendants <= users.len() {
        let children = &tree[open.pop()?].children;
        descendants += children.len();
        if descendants <= users.len() {
            open.extend(children);
        }
    }
    let starts = FxHashSet::from_iter(starts);
    let is_within = |&id: &WidgetId| tree.lineage(id).skip(1).any(|above| starts.contains(&above));
    Some(users.iter().copied().filter(is_within).collect())
}

/// The nodes that `way` reaches from any of `starts`, each once.
fn go(tree: &Tree, way: Relation, mut starts: Vec<WidgetId>) -> Vec<WidgetId> {
    if starts.len() > 1 {
        starts.sort_unstable_by_key(|&id| (tree[id].depth, id.to_bits()));
        starts.dedup();
    }
    let siblings = |id: WidgetId| tree[id].parent.map_or(&[][..], |parent| &tree[parent].children);
    let beside = |id: WidgetId, by: isize| {
        siblings(id).get((tree[id].index as usize).checked_add_signed(by)?).copied()
    };
    let (mut found, mut seen) = (Vec::new(), FxHashSet::default());
    for &start in &starts {
        let mut walk = |first: Option<WidgetId>, next: &dyn Fn(WidgetId) -> Option<WidgetId>| {
            found.extend(
                std::iter::successors(first, |&id| next(id)).take_while(|&id| seen.insert(id)),
            );
        };
        match way {
            Relation::Parent => walk(tree[start].parent, &|_| None),
            Relation::Ancestors => walk(tree[start].parent, &|id| tree[id].parent),
            Relation::Lineage => walk(Some(start), &|id| tree[id].parent),
            Relation::Next => walk(beside(start, 1), &|_| None),
            Relation::Later => walk(beside(start, 1), &|id| beside(id, 1)),
            Relation::Previous => walk(beside(start, -1), &|_| None),
            Relation::Earlier => walk(beside(start, -1), &|id| beside(id, -1)),
            Relation::Siblings => {
                walk(siblings(start).first().copied().or(Some(start)), &|id| beside(id, 1))
            }
            Relation::Children => found.extend(tree[start].own_children()),
            // `starts` is sorted by depth, so an ancestor's subtree has already covered this one.
            Relation::Descendants if tree.lineage(start).any(|id| seen.contains(&id)) => {}
            Relation::Descendants => {
                seen.insert(start);
                found.extend(tree.subtree(start).skip(1));
            }
        }
    }
    found
}

/// Queues the cheapest restyle that suffices after `merged` was merged into a node's inline style.
pub(crate) fn mark_merged(tree: &mut Tree, id: WidgetId, merged: &Style) {
    if !merged.declarations().iter().all(Declaration::is_standalone) {
        return tree.mark_style(id, Reach::Itself);
    }
    let node = &mut tree.nodes[id.0];
    let (was_dirty, depth) = (node.flags.intersects(Flags::STYLE | Flags::OVERLAY), node.depth);
    node.flags.insert(Flags::OVERLAY);
    if was_dirty { tree.requeue_parked(id) } else { tree.restyle.push(depth, id) }
}
