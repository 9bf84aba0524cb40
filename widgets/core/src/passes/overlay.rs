//! Shows new paints, opacities and transforms from a node's inline style, with no cascade.

use std::cell::Cell;
use std::rc::Rc;

use super::inherit::{Inheritance, hand_down};
use super::style::{Stacking, Styles, queue_changes};
use crate::style::{Affects, Changes, Computed, Declaration, Prop, Reach, Style, boxes};
use crate::tree::{Flags, Node, Tree, WidgetId};

/// Which of a node's inline declarations may have changed.
#[derive(Clone, Copy)]
pub(crate) enum Edited {
    Standalone,
    /// Only the values of this many at the end. Those that reset a property have done so already.
    LastValues(usize),
}

/// The last edit of a shared style in this pass, so that nodes that change alike go on sharing one.
#[derive(Default)]
pub(super) struct LastOverlay(Cell<Option<Overlaid>>);

struct Overlaid {
    old: Rc<Computed>,
    inline: Style,
    new: Rc<Computed>,
    changes: Changes,
}

impl LastOverlay {
    #[inline(never)]
    fn repeat(&self, style: &mut Rc<Computed>, inline: &Style, initial: &Computed) -> Changes {
        let last =
            self.0.take().filter(|last| Rc::ptr_eq(&last.old, style) && last.inline == *inline);
        let last = last.unwrap_or_else(|| {
            let mut new = style.clone();
            let changes = Rc::make_mut(&mut new).overlay(inline.declarations(), Some(initial));
            Overlaid { old: style.clone(), inline: inline.clone(), new, changes }
        });
        let changes = last.changes;
        *style = last.new.clone();
        self.0.set(Some(last));
        changes
    }

    pub fn clear(&self) {
        self.0.take();
    }
}

/// Whether no other node's style follows from a box's own properties.
#[inline]
pub(super) fn is_self_contained(style: &Computed) -> bool {
    !style.has_explicit_heir.get() && !style.look.fills_text() && style.uses.get().is_empty()
}

/// Writes a styled node's edited declarations over its computed style, and queues what follows from
/// that. It does nothing and gives false if they need the cascade.
#[inline(always)]
pub(crate) fn apply(tree: &mut Tree, styles: &Styles, id: WidgetId, edited: Edited) -> bool {
    let node = &mut tree.nodes[id.0];
    let all = node.inline.declarations();
    let (start, initial) = match edited {
        Edited::Standalone => (0, Some(&*styles.initial)),
        Edited::LastValues(count) => (all.len() - count, None),
    };
    let (style, mut may_restack) = (&*node.style, initial.is_some());
    let takes_all = match edited {
        Edited::Standalone => takes_standalone(style, all),
        Edited::LastValues(_) => all[start..].iter().filter_map(Declaration::longhand).all(|own| {
            let (prop, head) = own.key();
            may_restack |= !prop.is_paint();
            style.takes_overlay(prop) && !head.important
        }),
    };
    if !takes_all
        || style.has_important
        || !is_self_contained(style)
        || node.inline.has_block_for(node.states)
        || styles.motions.has(id)
    {
        return false;
    }

    let stacking = may_restack.then(|| Stacking::of(node));
    let Node { style, inline, window, flags, .. } = node;
    let old = Rc::as_ptr(&style.inherited);
    let changes = match initial {
        Some(initial) if Rc::strong_count(style) > 1 => {
            styles.last_overlay.repeat(style, inline, initial)
        }
        _ => Rc::make_mut(style).overlay(&inline.declarations()[start..], initial),
    };
    let has_new_color = changes.has(Affects::Color);
    let follows_color = || style.uses_current_color() || flags.contains(Flags::READS_VARIABLES);
    // In `color` itself, `currentcolor` is the parent's, which only the cascade has.
    let sets_color = || inline.declarations()[start..].iter().any(|own| own.touches(Prop::Color));
    let needs_cascade =
        !is_self_contained(style) || follows_color() && (has_new_color || sets_color());
    let drawing = &mut tree.viewports[window.0].drawing;
    if drawing.has_animated()
        || !style.look.layers.paints.is_empty()
        || changes.has(Affects::Border)
        || changes.need_paint()
    {
        drawing.set_animated(id, boxes::is_animated(style));
    }

    match stacking {
        _ if changes.is_empty() => {}
        Some(stacking) => {
            if changes.has(Affects::Position) || changes.has(Affects::Transform) {
                tree.note_stray(id, tree[id].inline.stray());
            }
            queue_changes(tree, id, changes, stacking);
        }
        None => tree.recolor(id, changes),
    }
    if has_new_color {
        hand_down(tree, &styles.motions, id, old, Inheritance::Color);
    }
    if needs_cascade {
        restyle_after(tree, id);
    }
    true
}

/// Whether all the declarations that touch a standalone property can be written over `style`.
fn takes_standalone(style: &Computed, declarations: &[Declaration]) -> bool {
    let mut touching = declarations.iter().filter(|each| each.touches_standalone());
    touching
        .all(|each| each.is_standalone() && each.parts().all(|part| style.takes_overlay(part.0)))
}

/// Queues the cascade for a node whose new values have turned out to affect more than itself. The
/// cascade will find those values in place, so what depends on them is queued here.
#[cold]
fn restyle_after(tree: &mut Tree, id: WidgetId) {
    let reach = if tree[id].style.look.fills_text() { Reach::Subtree } else { Reach::Itself };
    tree.mark_style(id, reach);
    tree.mark_paint(id);
    if tree[id].flags.contains(Flags::READS_VARIABLES) {
        tree.mark_layout(id);
    }
}
