//! Properties whose values are single words.

use crate::display::{BlendMode, CornerShape};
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
        Block = "block", FlowRoot = "flow-root" | "inline-block" | "-webkit-box",
    }

    /// Whether a panel takes up room among its siblings, and what its insets are measured from: the
    /// parent if it is absolute, the window if fixed, and the view of its scroller if sticky.
    pub enum Position {
        #[default] Relative = "relative", Absolute = "absolute", Fixed = "fixed",
        Sticky = "sticky" | "-webkit-sticky",
    }

    /// Which of a panel's sizes are independent of its content, so that container queries can use
    /// them.
    pub enum ContainerType { #[default] Normal = "normal", InlineSize = "inline-size", Size = "size" }

    /// How a picture is sized in its box.
    pub enum ObjectFit {
        #[default] Contain = "contain", Cover = "cover", Fill = "fill", None = "none",
        ScaleDown = "scale-down",
    }

    /// How a layer of a mask joins those below it.
    pub enum MaskComposite {
        #[default] Add = "add" | "source-over", Subtract = "subtract" | "source-out",
        Intersect = "intersect" | "source-in" | "destination-in", Exclude = "exclude" | "xor",
        Erase = "destination-out",
    }

    /// Whether a mask uses its alpha or its luminance.
    pub enum MaskMode { #[default] Alpha = "alpha" | "match-source", Luminance = "luminance" }

    /// The case that text is shown in. The text itself stays as it is.
    pub enum TextTransform {
        #[default] None = "none", Uppercase = "uppercase", Lowercase = "lowercase",
        Capitalize = "capitalize",
    }

    /// Whether a word that is wider than its box breaks, and so lets the box be narrower.
    pub enum OverflowWrap { #[default] BreakWord = "break-word", Anywhere = "anywhere", Normal = "normal" }

    /// Whether lines break within words that would fit on a line of their own.
    pub enum WordBreak { #[default] Normal = "normal", BreakAll = "break-all", BreakWord = "break-word" }

    /// Whether a paragraph has the style's `direction`, or that of its first strong letter.
    pub enum UnicodeBidi { #[default] Normal = "normal", Plaintext = "plaintext" }

    /// Whether a span that wraps is one box cut into pieces, or has a whole box on each line.
    pub enum BoxDecorationBreak { #[default] Slice = "slice", Clone = "clone" }

    pub(crate) enum DecorationStyle { #[default] Solid = "solid", Double = "double", Dotted = "dotted", Dashed = "dashed" }

    pub(crate) enum SkipInk { #[default] Auto = "auto" | "all", None = "none" }

    pub(crate) enum Backface { #[default] Visible = "visible", Hidden = "hidden" }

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
        Double = "double",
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
    impl BlendMode {
        Normal = "normal", Multiply = "multiply", Screen = "screen", Overlay = "overlay",
        Darken = "darken", Lighten = "lighten", ColorDodge = "color-dodge", ColorBurn = "color-burn",
        HardLight = "hard-light", SoftLight = "soft-light", Difference = "difference",
        Exclusion = "exclusion", Hue = "hue", Saturation = "saturation", Color = "color",
        Luminosity = "luminosity", PlusLighter = "plus-lighter",
    }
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
