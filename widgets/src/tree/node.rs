//! One widget's place in the tree, and all that the passes keep for it.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::rc::Rc;

use kurbo::{Affine, Insets, Rect, Size, Vec2};
use slotmap::{Key, KeyData};
use smallvec::SmallVec;

use super::{ChildIndex, Extent};
use crate::display::Item;
use crate::input::Shortcut;
use crate::passes::LayoutCache;
use crate::state::Owned;
use crate::style::{Computed, State, States, Style};
use crate::ui::{Callback, Handler, Listener, Scroll, WindowId};
use crate::widget::{Role, Widget};

slotmap::new_key_type! {
    pub(crate) struct NodeKey;
}

/// Names a widget in the tree. Once the widget is removed, calls that take its id do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WidgetId(pub(crate) NodeKey);

impl WidgetId {
    /// A handle to the widget as a `W`. If it is of another type, the handle finds nothing.
    pub fn typed<W: Widget>(self) -> Handle<W> {
        Handle { id: self, widget: PhantomData }
    }

    /// Bit 32 is always set: it is the lowest bit of an odd generation.
    pub(crate) fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(KeyData::from_ffi(bits).into())
    }
}

/// A [`WidgetId`] that knows its widget's type.
pub struct Handle<W> {
    id: WidgetId,
    widget: PhantomData<fn() -> W>,
}

impl<W> Handle<W> {
    /// The widget's id.
    pub fn id(self) -> WidgetId {
        self.id
    }
}

impl<W> Clone for Handle<W> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W> Copy for Handle<W> {}

impl<W> PartialEq for Handle<W> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl<W> Eq for Handle<W> {}

impl<W> std::fmt::Debug for Handle<W> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.id.fmt(f)
    }
}

impl<W> From<Handle<W>> for WidgetId {
    fn from(handle: Handle<W>) -> Self {
        handle.id
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u32 {
        // Membership of the tree's queues.
        const UNTIDY = 1 << 0;
        const STYLE = 1 << 1;
        const LAYOUT = 1 << 2;
        const BOUNDS = 1 << 3;
        const HOOK = 1 << 4;
        const PAINT = 1 << 5;
        const ACCESS = 1 << 6;
        const ANIMATE = 1 << 7;

        /// Restyling goes on to every descendant.
        const STYLE_SUBTREE = 1 << 8;
        /// The style has been resolved at least once.
        const STYLED = 1 << 9;
        /// The painted items are out of date.
        const STALE = 1 << 10;
        /// The descendants' draws are out of date too.
        const MOVED = 1 << 11;
        /// A descendant's `z-index` reorders this stacking context or the enclosing one.
        const HOLDS_Z = 1 << 12;
        /// Screen readers have been sent this node.
        const ANNOUNCED = 1 << 13;
        /// Screen readers were told to name this node from its descendants, which it lists.
        const NAMED_BY_CONTENT = 1 << 24;

        const FOCUSABLE = 1 << 16;
        const TAB_STOP = 1 << 17;
        const CLICKABLE = 1 << 18;
        /// Disabled by itself, rather than through an ancestor.
        const DISABLED = 1 << 19;
        /// With its subtree, takes no pointer input.
        const INERT = 1 << 20;
    }
}

/// Children are sorted by group, so that each run of keyed children can find its own place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group(pub u32);

impl Group {
    pub const APPENDED: Self = Self(u32::MAX);
}

/// The result of layout, in logical pixels. Sides are top, right, bottom, left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Placed {
    /// From the parent's border box.
    pub origin: [f32; 2],
    pub size: [f32; 2],
    pub border: [f32; 4],
    pub padding: [f32; 4],
}

impl Placed {
    pub fn size(&self) -> Size {
        Size::new(self.size[0].into(), self.size[1].into())
    }

    pub fn padding_box(&self) -> Rect {
        shrink(self.size().to_rect(), self.border)
    }

    pub fn content_box(&self) -> Rect {
        shrink(self.padding_box(), self.padding)
    }
}

fn shrink(rect: Rect, sides: [f32; 4]) -> Rect {
    let [top, right, bottom, left] = sides.map(f64::from);
    let inner = rect - Insets::new(left, top, right, bottom);
    Rect::new(inner.x0, inner.y0, inner.x1.max(inner.x0), inner.y1.max(inner.y0))
}

/// A node's items, good for as long as it keeps this size in device pixels.
#[derive(Default)]
pub(crate) struct Painted {
    pub size: [f32; 2],
    /// Whether `back` holds what would go in `front`, as it may with nothing to come between.
    pub merged: bool,
    /// The box, and the widget's content unless the node clips it.
    pub back: Option<Rc<[Item]>>,
    pub clipped: Option<Rc<[Item]>>,
    /// Scroll bars and the outline, over the children.
    pub front: Option<Rc<[Item]>>,
}

/// The draws of a node's subtree, if its window's list has the node as the owner of `start`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    /// Where the node's own draws are, for each of `Painted`'s later parts.
    pub clipped: Option<u32>,
    pub front: Option<u32>,
}

/// A pass over many nodes is bound by the cache lines that it touches. So the fields that are read
/// together lie together, and the most read lie last, beside the arena's generation.
#[repr(C)]
pub(crate) struct Node {
    /// Absent while one of its methods runs.
    pub widget: Option<Box<dyn Widget>>,
    pub name: &'static str,
    pub inline: Style,
    /// What ends when it is removed.
    pub owned: SmallVec<[Owned; 1]>,
    pub cache: LayoutCache,
    pub painted: Painted,
    pub span: Span,
    /// What the content covers, from the padding box: left, top, right, bottom.
    pub overflow: [f32; 4],
    pub extent: Extent,
    pub placed: Placed,
    pub child_index: Option<Box<ChildIndex>>,
    pub group: Group,
    pub index: u32,
    pub extra: Option<Box<Extra>>,
    pub parent: Option<WidgetId>,
    pub window: WindowId,
    pub children: SmallVec<[WidgetId; 2]>,
    pub style: Rc<Computed>,
    pub flags: Flags,
    pub depth: u16,
    pub states: States,
}

/// What most nodes do without.
#[derive(Default)]
pub(crate) struct Extra {
    pub id: Option<Cow<'static, str>>,
    pub classes: Vec<Cow<'static, str>>,
    pub role: Option<Role>,
    pub label: Option<Box<str>>,
    pub description: Option<Box<str>>,
    pub handlers: Vec<Handler>,
    pub listeners: Vec<Listener>,
    pub shortcuts: Vec<(Shortcut, Callback)>,
    pub scroll: Scroll,
    /// Added to the position from layout, at full precision.
    pub shift: Vec2,
}

impl Node {
    pub fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.extra.as_ref().is_some_and(|extra| extra.classes.iter().any(|own| own == class))
    }

    pub fn id(&self) -> Option<&str> {
        self.extra.as_ref()?.id.as_deref()
    }

    #[inline]
    pub fn is_displayed(&self) -> bool {
        self.style.layout.taffy.display != taffy::Display::None
    }

    pub fn is_disabled(&self) -> bool {
        self.states.has(State::Disabled)
    }

    #[inline]
    pub fn clips(&self) -> bool {
        self.style.layout.overflow.iter().any(|overflow| overflow.clips())
    }

    /// A window's content and each popup stack apart, so no `z-index` rises above a popup.
    #[inline]
    pub fn is_stacking_context(&self) -> bool {
        self.depth <= 1 || self.style.look.is_stacking_context()
    }

    #[inline]
    pub fn z_index(&self) -> i32 {
        if self.depth <= 1 { 0 } else { self.style.look.z_index.unwrap_or(0) }
    }

    pub fn scroll_offset(&self) -> Vec2 {
        self.extra.as_ref().map_or(Vec2::ZERO, |extra| extra.scroll.offset)
    }

    /// The border box's top left in the parent's unscrolled coordinates, before any transform.
    #[inline]
    pub fn origin(&self) -> Vec2 {
        let [x, y] = self.placed.origin.map(f64::from);
        Vec2::new(x, y) + self.extra.as_ref().map_or(Vec2::ZERO, |extra| extra.shift)
    }

    #[inline]
    pub fn transform(&self) -> Option<Affine> {
        self.style.look.transform(self.placed.size())
    }

    /// From this node's coordinates to its parent's unscrolled ones.
    pub fn to_parent(&self) -> Affine {
        self.transform().unwrap_or(Affine::IDENTITY).then_translate(self.origin())
    }
}
