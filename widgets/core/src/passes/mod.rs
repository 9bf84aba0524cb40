//! The passes of a frame, as functions over the tree and the services that they name. Each works
//! from a queue of dirty nodes, and none walks the whole tree.

pub(crate) mod access;
mod access_relations;
pub(crate) mod bounds;
mod emit;
mod emit_groups;
pub(crate) mod generated;
mod inherit;
pub(crate) mod invalidate;
pub(crate) mod layout;
pub(crate) mod motion;
pub(crate) mod overlay;
pub(crate) mod paint;
pub(crate) mod pin;
mod repaint;
mod sharing;
pub(crate) mod style;
mod surroundings;
pub(crate) mod tail;

use crate::text::Fonts;
use crate::tree::Contents;

/// What a pass needs to call on widgets.
pub(crate) struct Services<'a> {
    pub contents: &'a mut dyn Contents,
    pub fonts: &'a mut Fonts,
    pub stats: &'a mut FrameStats,
}

impl Services<'_> {
    fn reborrow(&mut self) -> Services<'_> {
        Services { contents: self.contents, fonts: self.fonts, stats: self.stats }
    }
}

/// The work done for a frame, counted from the end of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Bindings that ran.
    pub bindings_run: usize,
    /// Widgets whose style was resolved.
    pub styled: usize,
    /// Widgets that were laid out.
    pub laid_out: usize,
    /// Widgets that were painted anew.
    pub painted: usize,
    /// Widgets that were put in the display list, painted anew or not.
    pub placed: usize,
    /// Widgets that were described to screen readers.
    pub described: usize,
}
