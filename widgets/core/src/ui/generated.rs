//! Makes and removes the boxes of `::before` and `::after`.

use super::{AnyView, Ui, mount, panel};
use crate::passes::generated::Wanted;
use crate::style::Pseudo;
use crate::tree::{Flags, Group};

/// Says whether it changed the tree.
pub(super) fn update(ui: &mut Ui) -> bool {
    let mut has_changed = false;
    for Wanted { host, pseudo, text } in std::mem::take(&mut ui.styles.wanted) {
        let Some(node) = ui.tree.get_mut(host).filter(|node| node.is_present()) else { continue };
        if let Some((old, _)) = node.rare_mut().generated[pseudo as usize].take() {
            mount::free(ui, old);
            has_changed = true;
        }
        if let Some(text) = text {
            let view = if text.is_empty() { panel().any() } else { AnyView::from(&text) };
            let (name, group) = match pseudo {
                Pseudo::Before => ("::before", Group::default()),
                Pseudo::After => ("::after", Group::APPENDED),
            };
            mount::child_owned_by(ui, host, group, view, host, |ui, id| {
                (ui.tree[id].name, ui.tree[id].flags) =
                    (name, ui.tree[id].flags | Flags::GENERATED);
                ui.tree[host].rare_mut().generated[pseudo as usize] = Some((id, text));
                ui.tree[host].rare_mut().has_generated = true;
                has_changed = true;
            });
        }
        if has_changed {
            ui.tree.mark_children(host);
        }
    }
    has_changed
}
