//! Tells styles of their windows, containers and fonts, and restyles those that asked when one changes.

use super::invalidate::mark_each;
use crate::style::{Cascade, ContainerType, Element, Measures, Reach, Site, TextStyle, Uses};
use crate::text::Fonts;
use crate::tree::{Tree, TreeElement, WidgetId, WindowId};

pub(super) struct NodeSite<'a> {
    pub tree: &'a Tree,
    pub fonts: &'a mut Fonts,
    pub id: WidgetId,
}

impl Site for NodeSite<'_> {
    fn media(&self) -> &[bool] {
        &self.tree[self.tree[self.id].window].media
    }

    fn measures(&mut self, uses: Uses, text: &TextStyle) -> Measures {
        let (mut measures, viewport) = (Measures::default(), &self.tree[self.tree[self.id].window]);
        let window = |axis: usize| {
            self.tree.note_size_user(viewport.root, self.id);
            viewport.screen().size[axis]
        };
        if uses.contains(Uses::WINDOW) {
            measures.window = [0, 1].map(window);
        }
        if uses.contains(Uses::CONTAINER) {
            measures.container = [0, 1].map(|axis| {
                let element = TreeElement::new(self.tree, self.id);
                let found = element
                    .container(false, |own| axis == 0 || own.container == ContainerType::Size);
                found.map_or_else(|| window(axis), |(size, _)| size[axis])
            });
        }
        if uses.contains(Uses::GLYPHS) {
            measures.glyphs = self.fonts.digit_and_x_height(text);
        }
        measures
    }
}

/// Queues what depends on a window's size, scale or pointer, where those have changed.
pub(super) fn follow_windows(tree: &mut Tree, cascade: &Cascade) {
    while let Some(window) = tree
        .viewports
        .iter()
        .find(|(_, own)| own.styled_for != Some(own.screen()))
        .map(|(key, _)| WindowId(key))
    {
        let viewport = &mut tree[window];
        let (root, screen) = (viewport.root, viewport.screen());
        let before = viewport.styled_for.replace(screen);
        let old = std::mem::replace(&mut viewport.media, cascade.index.media(screen));
        let Some(before) = before else { continue };
        let flipped = Vec::from_iter(old.iter().zip(&viewport.media).map(|(old, new)| old != new));
        if flipped.contains(&true) {
            let follows = |&id: &WidgetId| {
                cascade.index.follows_media(TreeElement::new(tree, id), &tree[id].style, &flipped)
            };
            let followers = Vec::from_iter(tree.subtree(root).filter(follows));
            mark_each(tree, followers);
        }
        if before.size != screen.size {
            restyle_users(tree, root);
        }
    }
}

pub(super) fn restyle_users(tree: &mut Tree, source: WidgetId) {
    for id in tree.size_users.take(source) {
        tree.mark_style(id, Reach::Itself);
    }
}
