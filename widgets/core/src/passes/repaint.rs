//! Paints a node's box and widget into the items that it keeps until it next looks different.

use std::rc::Rc;

use kurbo::Vec2;
use rustc_hash::FxHashMap;

use super::Services;
use super::emit::Emitter;
use crate::display::{Item, Layer};
use crate::style::{Computed, boxes};
use crate::tree::{Flags, Node, PaintCx, Painted, WidgetId};

/// A box's items, and where among them its panel is.
type PaintedBox = (Rc<[Item]>, Option<u8>);

/// The boxes painted in this frame, by style and size, which nodes that look alike share. No style
/// is dropped during a frame's painting, so an address names one.
#[derive(Default)]
pub(super) struct Boxes(FxHashMap<(*const Computed, u64), ([f32; 4], PaintedBox)>);

impl Boxes {
    #[inline(always)]
    fn get(
        &mut self,
        node: &Node,
        size: [f32; 2],
        scale: f64,
        spare: &mut Vec<Item>,
    ) -> Option<PaintedBox> {
        let key = (
            Rc::as_ptr(&node.style),
            u64::from(size[0].to_bits()) << 32 | u64::from(size[1].to_bits()),
        );
        let is_shared = Rc::strong_count(&node.style) > 1;
        if is_shared
            && let Some((padding, known)) = self.0.get(&key)
            && *padding == node.placed.padding
        {
            return Some(known.clone());
        }
        let new = paint_box(node, size, scale, spare)?;
        if is_shared {
            self.0.insert(key, (node.placed.padding, new.clone()));
        }
        Some(new)
    }
}

#[inline(never)]
fn paint_box(node: &Node, size: [f32; 2], scale: f64, spare: &mut Vec<Item>) -> Option<PaintedBox> {
    if node.depth == 0 && Emitter::background(node, scale).components[3] > 0.0 {
        return None;
    }
    let padding = node.placed.padding.map(|side| side * scale as f32);
    boxes::paint_box(&node.style, size, scale as f32, padding, spare);
    let panel = spare.iter().position(|item| matches!(item, Item::Panel(_)));
    Some((take(spare)?, panel.and_then(|at| at.try_into().ok())))
}

#[inline]
fn take(items: &mut Vec<Item>) -> Option<Rc<[Item]>> {
    match items.len() {
        0 => None,
        1 => items.pop().map(|item| Rc::from([item])),
        _ => Some(items.drain(..).collect()),
    }
}

/// Takes `items`, and puts them after those of a box if there is one.
#[inline(always)]
fn take_onto(boxed: Option<Rc<[Item]>>, items: &mut Vec<Item>) -> Option<Rc<[Item]>> {
    match boxed {
        Some(boxed) if items.is_empty() => Some(boxed),
        Some(boxed) => Some(boxed.iter().cloned().chain(items.drain(..)).collect()),
        None => take(items),
    }
}

impl Emitter<'_, '_> {
    /// Brings a node's items up to date for a border box of `size` device pixels.
    #[inline(always)]
    pub(super) fn freshen(&mut self, id: WidgetId, size: [f32; 2]) {
        self.services.stats.placed += 1;
        let node = &self.tree[id];
        if node.flags.contains(Flags::STALE)
            || node.painted.size != size && !node.painted.fits_any_size
            || node.painted.merged != node.is_one_draw()
            || node.painted.follows_ancestor
        {
            self.repaint(id, size);
        }
    }

    #[inline(always)]
    fn repaint(&mut self, id: WidgetId, size: [f32; 2]) {
        self.services.stats.painted += 1;
        let node = &mut self.tree[id];
        node.flags.remove(Flags::STALE);
        // A span paints its box piece by piece, along with its text.
        let is_blank = boxes::is_blank(&node.style) || node.flags.contains(Flags::SPAN);
        let boxed =
            (!is_blank).then(|| self.boxes.get(node, size, self.viewport.scale, &mut self.items));
        let (back, panel) = boxed.flatten().unzip();
        node.painted = Painted {
            size,
            merged: node.is_one_draw(),
            has_groups: !is_blank && node.style.look.layers.are_blended(),
            fits_any_size: is_blank && node.style.is_plain,
            panel: panel.flatten(),
            back,
            ..Painted::default()
        };
        if node.style.inherited.visible
            && !(node.flags.contains(Flags::PANEL) && node.style.is_plain)
        {
            self.paint_over_box(id);
        }
    }

    /// Adds the widget's own painting, the scroll bars and the outline.
    #[inline(never)]
    fn paint_over_box(&mut self, id: WidgetId) {
        let text_background = self.text_background(id);
        let (scale, items, node) = (self.viewport.scale, &mut self.items, &mut self.tree[id]);
        let size = node.painted.size;
        node.painted.follows_ancestor = text_background.is_some();
        let Services { contents, fonts, .. } = &mut self.services;
        let cx = PaintCx::new(node, fonts, items, size, scale);
        let cx = &mut PaintCx { text_background, ..cx };
        match node.span_box() {
            Some(span) => cx.span(span, contents.text_layout(span.host)),
            None => contents.paint(id, cx),
        }
        let painted = &mut node.painted;
        for item in &*items {
            let is_text = matches!(item, Item::Glyphs(_));
            painted.has_text |= is_text;
            painted.has_shapes |= !is_text;
            painted.has_groups |= item.has_items();
        }
        painted.fits_any_size &=
            painted.has_text && !painted.has_shapes && node.style.inherited.text_fill.is_none();

        if node.clips() {
            node.painted.clipped = take(items);
            node.paint_scroll_bars(scale, items);
        } else if !node.painted.merged {
            node.painted.back = take_onto(node.painted.back.take(), items);
        }
        if node.style.spills {
            boxes::paint_outline(&node.style, size, scale as f32, items);
        }
        if node.painted.merged {
            node.painted.back = take_onto(node.painted.back.take(), items);
        } else {
            node.painted.front = take(items);
        }
    }

    /// The background of the nearest box with `background-clip: text`, in the pixels of `id`.
    #[inline]
    fn text_background(&self, id: WidgetId) -> Option<Rc<[Rc<Layer>]>> {
        let (inherited, scale) = (&self.tree[id].style.inherited, self.viewport.scale);
        inherited.text_background.as_ref().filter(|_| inherited.text_fill.is_none())?;
        let (mut node, mut corner) = (&self.tree[id], Vec2::ZERO);
        while !node.style.look.fills_text() {
            corner -= node.origin();
            node = &self.tree[node.parent?];
            corner += node.scroll_offset();
        }
        let device = |length: f32| length * scale as f32;
        let corner = [corner.x, corner.y].map(|at| device(at as f32).round());
        let (size, padding) =
            (node.placed.size.map(|side| device(side).round()), node.placed.padding.map(device));
        Some(boxes::text_background(&node.style, corner, size, scale as f32, padding))
    }
}
