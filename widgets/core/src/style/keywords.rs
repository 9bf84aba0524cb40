//! Properties whose values are single words.

use crate::display::CornerShape;
use crate::style::{Direction, TextAlign, TextOverflow, TextWrap};

/// A type whose values are CSS keywords.
pub(crate) trait Keyword: Copy + PartialEq + 'static {
    /// A value is printed as the first word that it has here.
    const WORDS: &'static [(&'static str, Self)];
}

/// Declares enums of keywords, or with `impl` gives the words of existing ones.
macro_rules! keywords {
    ($(impl $name:ident { $($variant:ident = $($word:literal)|+),+ $(,)? })+) => {$(
        impl $crate::style::Keyword for $name {
            const WORDS: &'static [(&'static str, Self)] = &[$($(($word, Self::$variant),)+)+];
        }
    )+};
    ($($(#[$meta:meta])* $vis:vis enum $name:ident {
        $($(#[$attribute:meta])* $variant:ident = $word:literal $(| $alias:literal)*),+ $(,)?
    })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        $vis enum $name {
            $($(#[$attribute])* #[doc = concat!("CSS's `", $word, "`.")] $variant,)+
        }
        keywords! { impl $name { $($variant = $word $(| $alias)*),+ } }
    )+};
}
pub(crate) use keywords;

keywords! {
    /// How a panel lays out its children, or that it is not there at all.
    pub enum Display {
        #[default] Flex = "flex" | "inline-flex", Grid = "grid" | "inline-grid", None = "none",
    }

    /// Whether a panel takes up room among its siblings. Insets are measured from the parent.
    pub enum Position { #[default] Relative = "relative", Absolute = "absolute" }

    /// Whether sizes include the padding and the border.
    pub enum BoxSizing { #[default] BorderBox = "border-box", ContentBox = "content-box" }

    /// What becomes of content that does not fit.
    pub enum Overflow {
        #[default] Visible = "visible", Hidden = "hidden", Clip = "clip", Auto = "auto",
        Scroll = "scroll",
    }

    /// The main axis of a flex container.
    pub enum FlexDirection {
        #[default] Row = "row", Column = "column", RowReverse = "row-reverse",
        ColumnReverse = "column-reverse",
    }

    /// Whether flex items break into lines.
    pub enum FlexWrap { #[default] NoWrap = "nowrap", Wrap = "wrap", WrapReverse = "wrap-reverse" }

    /// Where an item sits in its line or grid area.
    pub enum Align {
        #[default] Normal = "normal", Start = "start", End = "end", FlexStart = "flex-start",
        FlexEnd = "flex-end", SelfStart = "self-start", SelfEnd = "self-end", Center = "center",
        Baseline = "baseline", Stretch = "stretch", SafeCenter = "safe center",
        SafeEnd = "safe end", SafeFlexEnd = "safe flex-end",
    }

    /// How spare room is shared out around items, lines or tracks.
    pub enum Justify {
        #[default] Normal = "normal", Start = "start", End = "end",
        FlexStart = "flex-start", FlexEnd = "flex-end", Center = "center", Stretch = "stretch",
        SpaceBetween = "space-between", SpaceAround = "space-around", SpaceEvenly = "space-evenly",
        SafeCenter = "safe center", SafeEnd = "safe end", SafeFlexEnd = "safe flex-end",
    }

    /// The order in which a grid places items that name no place.
    pub enum GridFlow {
        #[default] Row = "row", Column = "column", RowDense = "row dense",
        ColumnDense = "column dense",
    }

    /// The line of a border or an outline.
    pub enum BorderStyle {
        #[default] None = "none" | "hidden", Solid = "solid", Dashed = "dashed", Dotted = "dotted",
    }

    /// The part of a box that a background layer is placed in or cut to. Only a clip can be `Text`.
    pub enum BoxArea {
        #[default] Border = "border-box", Padding = "padding-box", Content = "content-box",
        Text = "text",
    }

    /// How a background layer is tiled along an axis.
    pub enum Repeat {
        #[default] Repeat = "repeat", NoRepeat = "no-repeat", Space = "space", Round = "round",
    }

    /// The pointer's picture. `Auto` leaves it to the widget.
    pub enum Cursor {
        #[default] Auto = "auto", Default = "default", None = "none", ContextMenu = "context-menu",
        Help = "help", Pointer = "pointer", Progress = "progress", Wait = "wait", Cell = "cell",
        Crosshair = "crosshair", Text = "text", VerticalText = "vertical-text", Alias = "alias",
        Copy = "copy", Move = "move", NoDrop = "no-drop", NotAllowed = "not-allowed",
        Grab = "grab", Grabbing = "grabbing", EResize = "e-resize", NResize = "n-resize",
        NeResize = "ne-resize", NwResize = "nw-resize", SResize = "s-resize",
        SeResize = "se-resize", SwResize = "sw-resize", WResize = "w-resize",
        EwResize = "ew-resize", NsResize = "ns-resize", NeswResize = "nesw-resize",
        NwseResize = "nwse-resize", ColResize = "col-resize", RowResize = "row-resize",
        AllScroll = "all-scroll", ZoomIn = "zoom-in", ZoomOut = "zoom-out",
    }

    pub(crate) enum Visibility { #[default] Visible = "visible", Hidden = "hidden" | "collapse" }

    pub(crate) enum PointerEvents { #[default] Auto = "auto" | "all", None = "none" }

    pub(crate) enum FontStyle { #[default] Normal = "normal", Italic = "italic" | "oblique" }

    pub(crate) enum Decoration {
        #[default] None = "none", Underline = "underline", LineThrough = "line-through",
        Both = "underline line-through",
    }
}

keywords! {
    impl CornerShape { Round = "round", Squircle = "squircle", Bevel = "bevel" }
    impl Direction { Ltr = "ltr", Rtl = "rtl" }
    impl TextAlign {
        Start = "start", End = "end", Left = "left", Right = "right", Center = "center",
        Justify = "justify",
    }
    impl TextOverflow { Clip = "clip", Ellipsis = "ellipsis" }
    impl TextWrap {
        Wrap = "normal" | "wrap" | "pre-wrap" | "pre-line" | "break-spaces",
        NoWrap = "nowrap" | "pre",
    }
}

impl Overflow {
    /// Whether the user can scroll the content.
    pub(crate) fn scrolls(self) -> bool {
        matches!(self, Self::Auto | Self::Scroll)
    }

    /// Whether the content is cut at the padding box.
    pub(crate) fn clips(self) -> bool {
        self != Self::Visible
    }
}
