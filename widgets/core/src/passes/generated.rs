//! Computes which `::before` and `::after` boxes a node should have. The `ui` layer creates them.

use super::style::Styler;
use super::surroundings::NodeSite;
use crate::style::{ContentPiece, Prop, Pseudo, Reach, Site, Style};
use crate::tree::{Flags, TreeElement, WidgetId};

/// A request to give a generated box this text, or with `None` to remove it.
pub(crate) struct Wanted {
    pub host: WidgetId,
    pub pseudo: Pseudo,
    pub text: Option<String>,
}

impl Styler<'_> {
    /// Requests the changes to the generated boxes of a node that has just been restyled.
    pub(super) fn generate(&mut self, host: WidgetId) {
        if self.tree[host].flags.intersects(Flags::GENERATED | Flags::SPAN) {
            return;
        }
        for pseudo in [Pseudo::Before, Pseudo::After] {
            let text = self.text_of(host, pseudo);
            match self.tree[host].rare().and_then(|rare| rare.generated[pseudo as usize].as_ref()) {
                Some((id, old)) if Some(old) == text.as_ref() => {
                    self.tree.mark_style(*id, Reach::Itself)
                }
                None if text.is_none() => {}
                _ => self.styles.wanted.push(Wanted { host, pseudo, text }),
            }
        }
    }

    fn text_of(&mut self, host: WidgetId, pseudo: Pseudo) -> Option<String> {
        let (tree, cascade) = (&*self.tree, &mut self.styles.cascade);
        let (node, mut site) = (&tree[host], NodeSite { tree, fonts: self.fonts, id: host });
        // A root's children are the app's view and the popups.
        node.parent?;
        let matched =
            cascade.index.matching(TreeElement::new(tree, host), Some(pseudo), site.media());
        matched
            .iter()
            .find(|&&rule| cascade.index.rules[rule as usize].rule.style.may_set(Prop::Content))?;
        let style = cascade.compute(
            (matched, &Style::new(), node.states),
            Some(&node.style),
            tree[node.window].scale,
            &mut site,
        );
        let pieces = style.look.effects.content.0.as_ref()?.iter().map(|piece| match piece {
            ContentPiece::Text(text) => text,
            ContentPiece::Attribute(name) => node.attribute(name).unwrap_or_default(),
        });
        Some(pieces.collect())
    }
}
