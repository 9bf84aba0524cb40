//! The passes of a frame. Each works from a queue of dirty nodes, and none walks the whole tree.

mod access;
mod bounds;
mod emit;
mod hit;
mod invalidate;
mod layout;
mod layout_cache;
mod motion;
mod only_child;
mod paint;
mod style;

pub(crate) use layout_cache::LayoutCache;
pub(crate) use paint::Drawing;
pub(crate) use style::TreeElement;
