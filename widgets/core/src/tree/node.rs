//! One widget's place in the tree, and all that the passes keep for it.

use std::borrow::Cow;
use std::rc::Rc;

use kurbo::{Point, Vec2};
use slotmap::{Key, KeyData};
use smallvec::SmallVec;

use super::{ChildIndex, Extent, LayoutCache, Placed, Role, Scroll, Tail, WindowId};
use crate::display::Item;
use crate::style::{Computed, State, States, Style};
use crate::text::Fragment;

slotmap::new_key_type! {
    pub(crate) struct NodeKey;
}

/// Names a widget in the tree. Once the widget is removed, calls that take its id do nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct WidgetId(pub(crate) NodeKey);

impl WidgetId {
    /// Bit 32 is always set: it is the lowest bit of an odd generation.
    pub(crate) fn to_bits(self) -> u64 {
        self.0.data().as_ffi()
    }

    pub(crate) fn from_bits(bits: u64) -> Self {
        Self(KeyData::from_ffi(bits).into())
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Flags: u64 {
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
        const NAMED_BY_CONTENT = 1 << 14;
        /// The widget has read CSS variables outside painting, so a change to them needs layout.
        const READS_VARIABLES = 1 << 15;
        /// The node is queued for styling because standalone properties of its inline style
        /// changed, which need no cascade.
        const OVERLAY = 1 << 16;
        /// The node is a grid with more tracks than the limit, and this has been reported.
        const OVERFULL = 1 << 17;
        /// Children have come, gone or changed their order since it was drawn.
        const RESTACKED = 1 << 18;
        /// Layout has yet to give the node a place.
        const UNPLACED = 1 << 19;
        const FOCUSABLE = 1 << 20;
        const TAB_STOP = 1 << 21;
        const CLICKABLE = 1 << 22;
        /// Disabled by itself, rather than through an ancestor.
        const DISABLED = 1 << 23;
        /// With its subtree, takes no pointer input.
        const INERT = 1 << 24;
        /// A press on it leaves the focus where it is.
        const LEAVES_FOCUS = 1 << 25;
        /// A finger drags it, and does not scroll what is around it.
        const TAKES_FINGER_DRAGS = 1 << 26;
        /// The node is a `::before` or `::after` box, which the app cannot see.
        const GENERATED = 1 << 27;
        /// The node has been removed, and is drawn only until its exit motion ends.
        const LEAVING = 1 << 28;
        /// A descendant blends with this stacking context or the enclosing one.
        const HOLDS_BLEND = 1 << 29;
        /// The app is told when its motions end.
        const AWAITS_MOTION = 1 << 30;
        /// Its widget lays out its children, or has not yet been asked whether it does.
        const CUSTOM_LAYOUT = 1 << 31;
        /// Its widget is a panel, which does nothing in any of its methods.
        const PANEL = 1 << 32;
        /// Some child has an `order`, so the layout pass holds a sorted list of the children.
        const REORDERED = 1 << 33;

        /// It has many children, and is within a scroller, so it may get a tail.
        const FLOW = 1 << 34;
        const HAS_TAIL = 1 << 35;
        /// It gets no tail until layout has come to rest.
        const REFUSES_TAIL = 1 << 36;
        /// Its last tail was asked for before idle time had worked it off, so the next would
        /// probably be wasted too.
        const WAS_HURRIED = 1 << 37;
        /// It or a descendant is parked.
        const HOLDS_PARKED = 1 << 38;
        /// A child has had a style that can take it anywhere within this node.
        const HAS_STRAY_CHILD = 1 << 39;
        /// A descendant has had a style that can take it anywhere at all.
        const HOLDS_STRAY = 1 << 40;

        /// Its text has had spans or views with nodes of their own, which its lines place.
        const HAS_INLINES = 1 << 41;
        /// It is the box of a span in an ancestor's text.
        const SPAN = 1 << 42;
        /// It is in a part of a text that an ellipsis has replaced.
        const CUT_OFF = 1 << 43;
        /// The user can select its text.
        const SELECTABLE = 1 << 44;
        /// The user can select all the text within it.
        const SELECTION_AREA = 1 << 45;
        /// A selection passes over it and all within it.
        const UNSELECTABLE = 1 << 46;
    }
}

const _: () = assert!(
    Flags::all().bits().count_ones() as usize == <Flags as bitflags::Flags>::FLAGS.len(),
    "two flags share a bit"
);

/// Children are sorted by group, so that each run of keyed children can find its own place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Group(pub u32);

impl Group {
    pub const APPENDED: Self = Self(u32::MAX);

    /// Whether the group's children were added separately from their parent: as keyed rows, or by
    /// code. Runs of keyed children have the odd numbers.
    pub fn comes_and_goes(self) -> bool {
        !self.0.is_multiple_of(2)
    }
}

/// A node's cached display items, valid for as long as it keeps this size in device pixels.
#[derive(Default)]
pub(crate) struct Painted {
    pub size: [f32; 2],
    /// Whether `front`'s items are in `back`, as they can be when nothing is drawn between the two.
    pub merged: bool,
    /// Whether any item has nested items that need draws of their own.
    pub has_groups: bool,
    /// Whether the widget has painted glyphs, and whether it has painted anything else.
    pub has_text: bool,
    pub has_shapes: bool,
    /// Whether the items stay the same when only snapping changes the size, as plain text does.
    pub fits_any_size: bool,
    /// Whether its text shows an ancestor's background, and so depends on where it is.
    pub follows_ancestor: bool,
    /// Where in `back` the box's panel is.
    pub panel: Option<u8>,
    /// The box, and the widget's content unless the node clips it.
    pub back: Option<Rc<[Item]>>,
    pub clipped: Option<Rc<[Item]>>,
    /// Scroll bars and the outline, over the children.
    pub front: Option<Rc<[Item]>>,
}

/// The range of draws of a node's subtree. It is valid only if the window's list has the node as
/// the owner of `start`.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
    /// The indices of the draws for `Painted::clipped` and `Painted::front`.
    pub clipped: Option<u32>,
    pub front: Option<u32>,
    /// The list's count of splices when the span was recorded. Later splices may have moved it.
    pub splices: u32,
}

pub(crate) type Classes = SmallVec<[Cow<'static, str>; 1]>;

pub(crate) struct Node {
    pub name: &'static str,
    pub classes: Classes,
    pub inline: Style,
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

/// Fields that most nodes do not use, boxed to keep `Node` small.
#[derive(Default)]
pub(crate) struct Extra {
    pub id: Option<Cow<'static, str>>,
    pub role: Option<Role>,
    pub label: Option<Box<str>>,
    pub description: Option<Box<str>>,
    pub scroll: Scroll,
    /// Added to the position from layout, at full precision.
    pub shift: Vec2,
    pub rare: Option<Box<Rare>>,
}

/// Fields that even most nodes with an `Extra` do not use, boxed to keep `Extra` small.
#[derive(Default)]
pub(crate) struct Rare {
    /// Attributes for selectors. Their names are case-insensitive.
    pub attributes: Vec<(Box<str>, String)>,
    /// The index that the node would have if its virtual list built all its children.
    pub virtual_index: Option<u32>,
    /// The `::before` and `::after` boxes, each with its text. In a tidy node they are the first
    /// and last children.
    pub generated: [Option<(WidgetId, String)>; 2],
    /// Whether it has ever had one of those.
    pub has_generated: bool,
    /// The width that the generated boxes take at the left and right of the widget's own content.
    pub aside: [f32; 2],
    pub pin: Pin,
    /// How much of the view, at the left and the right, is covered by content that does not scroll.
    pub covered: [f32; 2],
    pub tail: Option<Box<Tail>>,
    pub input_error: Option<Box<InputError>>,
    pub focus_scope: Option<FocusScope>,
    /// Present if the node's children are one stop for Tab. It holds the child that last had the focus.
    pub tab_group: Option<FocusScope>,
    /// Whether the fields within the node report their values only when their drafts settle.
    pub commits_when_settled: bool,
    /// The child groups that hold list items, as opposed to a heading or a placeholder.
    pub item_groups: SmallVec<[Group; 2]>,
    /// The node of each box in its text.
    pub inlines: Box<[WidgetId]>,
    pub span_box: Option<Box<SpanBox>>,
}

/// A span as its lines last placed it, in the coordinates of its own node.
#[derive(PartialEq)]
pub(crate) struct SpanBox {
    /// The widget that has the text.
    pub host: WidgetId,
    pub index: u32,
    pub text_origin: Point,
    pub fragments: Vec<Fragment>,
}

/// The state of a focus scope: a page that remembers which of its widgets had the focus.
#[derive(Clone, Copy)]
pub(crate) struct FocusScope {
    /// This widget may since have been removed, or moved out of the scope.
    pub last_focused: Option<WidgetId>,
}

impl Rare {
    pub fn set_attribute(&mut self, name: &str, value: Option<String>) {
        self.attributes.retain(|own| !own.0.eq_ignore_ascii_case(name));
        self.attributes.extend(value.map(|value| (name.into(), value)));
    }
}

/// Why the text of a field is not a valid value.
pub(crate) struct InputError {
    pub message: String,
    /// Whether the error is displayed. It is held back while the user is still typing.
    pub is_shown: bool,
    /// Whether the app has also marked the field invalid, so that it stays so once this error
    /// clears.
    pub is_marked: bool,
}

/// What keeps a sticky or fixed node in its place.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Pin {
    /// Added to the position from layout.
    pub offset: Vec2,
    /// The size of a fixed node's containing block.
    pub room: [f32; 2],
    /// How many of its ancestors' clips the node escapes.
    pub escaped: u16,
}

impl Node {
    pub fn input_error(&self) -> Option<&InputError> {
        self.rare()?.input_error.as_deref()
    }

    /// A node with no parent or children, which has yet to be styled.
    #[inline]
    pub fn new(name: &'static str, window: WindowId, style: Rc<Computed>) -> Self {
        Self {
            name,
            classes: Classes::new(),
            inline: Style::new(),
            cache: LayoutCache::default(),
            painted: Painted::default(),
            span: Span::default(),
            overflow: [0.0; 4],
            extent: Extent::NOTHING,
            placed: Placed::default(),
            child_index: None,
            group: Group::default(),
            index: 0,
            extra: None,
            parent: None,
            window,
            children: SmallVec::new(),
            style,
            flags: Flags::STALE | Flags::UNPLACED,
            depth: 0,
            states: States::default(),
        }
    }

    pub fn extra(&mut self) -> &mut Extra {
        self.extra.get_or_insert_default()
    }

    #[inline]
    pub fn rare(&self) -> Option<&Rare> {
        self.extra.as_ref()?.rare.as_deref()
    }

    pub fn rare_mut(&mut self) -> &mut Rare {
        self.extra().rare.get_or_insert_default()
    }

    #[inline]
    pub fn pin(&self) -> Pin {
        self.rare().map_or_else(Pin::default, |rare| rare.pin)
    }

    /// The node of each box in the widget's text.
    pub fn inlines(&self) -> &[WidgetId] {
        self.rare().map_or(&[], |rare| &rare.inlines)
    }

    pub fn span_box(&self) -> Option<&SpanBox> {
        self.rare()?.span_box.as_deref()
    }

    pub fn generated(&self) -> [Option<WidgetId>; 2] {
        self.rare()
            .map_or([None; 2], |rare| rare.generated.each_ref().map(|own| Some(own.as_ref()?.0)))
    }

    /// The children of a tidy node, less those that styles have added.
    #[inline]
    pub fn own_children(&self) -> &[WidgetId] {
        let [before, after] = self.generated().map(|own| usize::from(own.is_some()));
        self.children.get(before..self.children.len().saturating_sub(after)).unwrap_or_default()
    }

    /// Whether the app can see the node: it is neither a generated box nor leaving.
    pub fn is_present(&self) -> bool {
        !self.flags.intersects(Flags::GENERATED | Flags::LEAVING)
    }

    pub fn attribute(&self, name: &str) -> Option<&str> {
        let all = &self.rare()?.attributes;
        all.iter().find(|own| own.0.eq_ignore_ascii_case(name)).map(|own| &*own.1)
    }

    pub fn has_class(&self, class: &str) -> bool {
        self.classes.iter().any(|own| own == class)
    }

    pub fn id(&self) -> Option<&str> {
        self.extra.as_ref()?.id.as_deref()
    }

    #[inline]
    pub fn is_displayed(&self) -> bool {
        self.style.layout.taffy.display != taffy::Display::None
    }

    /// Whether nothing is drawn between its box and its outline but its own content.
    #[inline]
    pub fn is_one_draw(&self) -> bool {
        self.children.is_empty() && !self.clips()
    }

    pub fn is_disabled(&self) -> bool {
        self.states.has(State::Disabled)
    }

    /// A window's content and each popup are stacking contexts, so no `z-index` rises above a
    /// popup.
    #[inline]
    pub fn is_stacking_context(&self) -> bool {
        self.depth <= 1 || self.isolates()
    }

    /// Whether its style makes it a stacking context, within which blending stays.
    #[inline]
    pub fn isolates(&self) -> bool {
        self.style.look.is_stacking_context() || self.style.layout.is_pinned()
    }

    #[inline]
    pub fn z_index(&self) -> i32 {
        if self.depth <= 1 { 0 } else { self.style.look.z_index.unwrap_or(0) }
    }
}
