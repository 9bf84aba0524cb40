//! Hands a new text colour or new variables down a subtree, when nothing else inherited differs.
//!
//! Descendants that depend on what changed are queued for restyling, and hand it on in their turn.
//! The others keep all their values, so they need no cascade, layout or paint.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::motion::Motions;
use crate::style::{Affects, Computed, Inherited, NameSet, Reach};
use crate::tree::{Flags, Tree, WidgetId, with_stack};

/// A value's replacement, by its address. It holds the old value too, so that no address is reused.
type Replacements<T> = FxHashMap<*const T, (Rc<T>, Rc<T>)>;

/// What differs in an inherited group.
#[derive(Clone, Copy)]
pub(super) enum Inheritance<'a> {
    Color,
    Variables(&'a [NameSet]),
}

struct Handing<'a> {
    tree: &'a mut Tree,
    motions: &'a Motions,
    what: Inheritance<'a>,
    /// What has been replaced so far, so that shared styles stay shared.
    groups: Replacements<Inherited>,
    styles: Replacements<Computed>,
}

/// `old` is the address of the inherited group that `id` had before.
#[inline]
pub(super) fn hand_down(
    tree: &mut Tree,
    motions: &Motions,
    id: WidgetId,
    old: *const Inherited,
    what: Inheritance<'_>,
) {
    if !tree[id].children.is_empty() {
        let (groups, styles) = Default::default();
        Handing { tree, motions, what, groups, styles }.visit_children(id, old);
    }
}

impl Handing<'_> {
    fn visit_children(&mut self, id: WidgetId, old: *const Inherited) {
        let new = self.tree[id].style.inherited.clone();
        for index in 0..self.tree[id].children.len() {
            self.visit(self.tree[id].children[index], old, &new);
        }
    }

    /// `old` and `new` are the parent's groups.
    #[inline]
    fn visit(&mut self, id: WidgetId, old: *const Inherited, new: &Rc<Inherited>) {
        let Some(node) = self.tree.get_mut(id) else { return };
        let (style, is_color) = (&node.style, matches!(self.what, Inheritance::Color));
        let depends = match self.what {
            Inheritance::Color => style.uses_current_color(),
            Inheritance::Variables(names) => style.depends_on_any(names),
        };
        let is_due = node.flags.intersects(Flags::STYLE | Flags::READS_VARIABLES);
        if depends || is_due || self.motions.has(id) {
            return self.tree.mark_style(id, Reach::Itself);
        } else if is_color && style.declares_color {
            return;
        }

        let own = Rc::as_ptr(&style.inherited);
        let updated = |own: &Rc<Inherited>| match self.what {
            Inheritance::Color => Inherited { color: new.color, ..(**own).clone() },
            _ => Inherited { variables: new.variables.clone(), ..(**own).clone() },
        };
        let group = match own == old {
            true => new.clone(),
            false => replaced(&mut self.groups, &style.inherited, updated),
        };
        match Rc::get_mut(&mut node.style) {
            Some(style) => style.inherited = group,
            None => {
                let updated = |own: &Rc<Computed>| own.with_inherited(group);
                node.style = replaced(&mut self.styles, &node.style, updated);
            }
        }
        let has_children = !node.children.is_empty();
        if is_color {
            self.tree.recolor(id, Affects::Color.into());
        }
        if has_children {
            with_stack(|| self.visit_children(id, own));
        }
    }
}

fn replaced<T>(all: &mut Replacements<T>, old: &Rc<T>, make: impl FnOnce(&Rc<T>) -> T) -> Rc<T> {
    all.entry(Rc::as_ptr(old)).or_insert_with(|| (old.clone(), Rc::new(make(old)))).1.clone()
}
