//! A window as the passes know it: a root, a size, and what was last drawn.

use std::ops::{Index, IndexMut};

use kurbo::Size;

use super::{Drawing, NodeQueue, Tree, WidgetId};
use crate::style::{Reach, Screen};

/// Scale factors are clamped to this range.
const SCALES: std::ops::RangeInclusive<f64> = 0.1..=16.0;

slotmap::new_key_type! {
    pub(crate) struct WindowKey;
}

/// Names a window. Once the window is closed, calls that take its id do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WindowId(pub(crate) WindowKey);

pub(crate) struct Viewport {
    /// Its first child is the app's view, and the others are popups.
    pub root: WidgetId,
    pub pixels: [u32; 2],
    pub scale: f64,
    pub size: Size,
    pub drawing: Drawing,
    pub repaint: NodeQueue,
    pub reaccess: NodeQueue,
    /// Whether something has moved since the widget under the pointer was found.
    pub hover_is_stale: bool,
    /// Whether it was last used with a finger.
    pub is_touched: bool,
    /// Whether each media query matches. `styled_for` is the screen that they were evaluated for.
    pub media: Box<[bool]>,
    pub styled_for: Option<Screen>,
}

impl Viewport {
    pub fn new() -> Self {
        Self {
            root: WidgetId(Default::default()),
            pixels: [0, 0],
            scale: 1.0,
            size: Size::ZERO,
            drawing: Drawing::new(),
            repaint: NodeQueue::default(),
            reaccess: NodeQueue::default(),
            hover_is_stale: false,
            is_touched: false,
            media: Box::default(),
            styled_for: None,
        }
    }

    pub fn screen(&self) -> Screen {
        let size = [self.size.width as f32, self.size.height as f32];
        Screen { size, scale: self.scale as f32, is_touched: self.is_touched }
    }

    /// Whether a frame would differ from the last.
    pub fn is_out_of_date(&self, tree: &Tree) -> bool {
        !self.repaint.is_empty()
            || self.drawing.recolored > 0
            || self.drawing.list.size() != self.pixels
            || self.drawing.is_out_of_date(tree)
    }
}

impl Index<WindowId> for Tree {
    type Output = Viewport;

    fn index(&self, window: WindowId) -> &Viewport {
        &self.viewports[window.0]
    }
}

impl IndexMut<WindowId> for Tree {
    fn index_mut(&mut self, window: WindowId) -> &mut Viewport {
        &mut self.viewports[window.0]
    }
}

impl Tree {
    pub fn viewport(&self, window: WindowId) -> Option<&Viewport> {
        self.viewports.get(window.0)
    }

    pub fn viewport_of(&mut self, id: WidgetId) -> &mut Viewport {
        &mut self.viewports[self.nodes[id.0].window.0]
    }

    pub fn resize(&mut self, window: WindowId, pixels: [u32; 2], scale: f64) {
        let Some(viewport) = self.viewports.get_mut(window.0) else { return };
        let scale = if scale.is_nan() { 1.0 } else { scale.clamp(*SCALES.start(), *SCALES.end()) };
        let rescaled = std::mem::replace(&mut viewport.scale, scale) != scale;
        let root = viewport.root;
        if std::mem::replace(&mut viewport.pixels, pixels) != pixels || rescaled {
            viewport.drawing.reordered = true;
            // A minimised window keeps its layout, and so its scroll offsets.
            if !pixels.contains(&0) {
                viewport.size = Size::new(pixels[0].into(), pixels[1].into()) / scale;
                self.mark_layout(root);
            }
        }
        if rescaled {
            self.mark_subtree(root);
        }
    }

    /// Queues a subtree for every pass, and clears its layout caches.
    pub fn mark_subtree(&mut self, top: WidgetId) {
        self.mark_style(top, Reach::Subtree);
        for id in self.subtree(top).collect::<Vec<_>>() {
            self[id].cache = Default::default();
            self.mark_layout(id);
            self.mark_paint(id);
            self.mark_access(id);
        }
    }
}
