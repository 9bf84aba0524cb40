//! The table of longhand properties.
//!
//! A row gives the type of a declared value, the CSS names, the parser, the function that computes
//! the value, and its place in [`Computed`]. A row with several names has a *slot* for each, such
//! as the four sides of the padding, and one declaration can set any of them. `mix` marks a
//! property that changes smoothly.

use std::rc::Rc;

use super::resolve::{self, copied};
use super::*;
use crate::css::parse::{Input, Parsed};
use crate::motion::{
    Blend, Easing, Fill, Mix, PlayDirection, PlayState, Runs, Seconds, Source, Target,
};

/// What a declaration says besides its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Head {
    /// A bit for each slot that it sets.
    pub slots: u8,
    pub important: bool,
}

/// The indices of the bits in `slots`.
pub(crate) fn each_slot(slots: u8) -> impl DoubleEndedIterator<Item = usize> {
    (0..4).filter(move |slot| slots & 1 << slot != 0)
}

macro_rules! longhands {
    ($($prop:ident: $type:ty, [$($name:literal),+], $parse:expr, $compute:expr
        => $group:ident $(.$field:ident)+ $([$slot:ident])? $(, $mix:ident)?;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Prop { $($prop),+ }

        /// A property with its declared value.
        #[derive(Clone, Debug, PartialEq)]
        pub(crate) enum Longhand { $($prop(Head, $type)),+ }

        impl Prop {
            pub const ALL: &[Self] = &[$(Self::$prop),+];

            /// The CSS name of each slot.
            pub const fn names(self) -> &'static [&'static str] {
                match self { $(Self::$prop => &[$($name),+]),+ }
            }

            pub fn parse(self, p: &mut Input, slots: u8) -> Parsed<Longhand> {
                use crate::css::parse::*;
                let head = Head { slots, important: false };
                Ok(match self { $(Self::$prop => Longhand::$prop(head, $parse(p)?)),+ })
            }

            pub fn is_inherited(self) -> bool {
                match self { $(Self::$prop => matches!(stringify!($group), "text" | "inherited")),+ }
            }

            pub fn differs(self, slot: usize, a: &Computed, b: &Computed) -> bool {
                match self {$(
                    Self::$prop => !Rc::ptr_eq(&a.$group, &b.$group)
                        && (&a.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?
                            != (&b.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                )+}
            }

            pub fn is_layout(self) -> bool {
                match self { $(Self::$prop => matches!(stringify!($group), "layout")),+ }
            }

            pub fn mixes(self) -> bool {
                match self { $(Self::$prop => if_mixes!($($mix)?, true)),+ }
            }

            /// Writes a value between the two ends of `blend`, and tells whether there is one.
            pub fn mix(self, slot: usize, blend: &mut Blend, to: &mut Computed) -> bool {
                let [a, b] = blend.ends;
                match self {$(
                    Self::$prop => if_mixes!($($mix)?, Mix::mix(
                        (&a.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        (&b.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        blend,
                    ).map(|value| {
                        *(&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                            $(.at_mut(slot_of!($slot, slot)))? = value;
                    }).is_some()),
                )+}
            }

            pub fn copy(self, slot: usize, from: &Computed, to: &mut Computed) {
                if self.differs(slot, from, to) {
                    match self {$(
                        Self::$prop => Clone::clone_from(
                            (&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                                $(.at_mut(slot_of!($slot, slot)))?,
                            (&from.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?,
                        ),
                    )+}
                }
            }
        }

        impl Longhand {
            pub fn key(&self) -> (Prop, Head) {
                match self { $(Self::$prop(head, _) => (Prop::$prop, *head)),+ }
            }

            pub fn value(&self) -> &dyn crate::css::ToCss {
                match self { $(Self::$prop(_, value) => value),+ }
            }

            pub fn head_mut(&mut self) -> &mut Head {
                match self { $(Self::$prop(head, _))|+ => head }
            }

            pub fn has_same_value(&self, other: &Self) -> bool {
                match (self, other) {
                    $((Self::$prop(_, a), Self::$prop(_, b)) => a == b,)+
                    _ => false,
                }
            }

            /// Writes the computed value to one slot. A group stays shared if it has that value.
            pub fn apply(&self, slot: usize, to: &mut Computed) {
                match self {$(
                    Self::$prop(_, value) => {
                        let value = $compute(value, &*to);
                        if differ((&to.$group$(.$field)+)$(.at(slot_of!($slot, slot)))?, &value) {
                            *(&mut Rc::make_mut(&mut to.$group)$(.$field)+)
                                $(.at_mut(slot_of!($slot, slot)))? = value;
                        }
                    }
                )+}
            }
        }
    };
}

/// The second argument. The first only drives the optional repetition around the call.
macro_rules! slot_of {
    ($marker:ident, $slot:expr) => {
        $slot
    };
}

/// The second argument for a row with `mix`, and `false` for the others.
macro_rules! if_mixes {
    ($marker:ident, $then:expr) => {
        $then
    };
    (, $then:expr) => {
        false
    };
}

fn differ<T: PartialEq>(a: &T, b: &T) -> bool {
    a != b
}

longhands! {
    Display: Display, ["display"], keyword, resolve::display => layout.taffy.display;
    Position: Position, ["position"], keyword, resolve::position => layout.taffy.position;
    BoxSizing: BoxSizing, ["box-sizing"], keyword, resolve::box_sizing => layout.taffy.box_sizing;
    Overflow: Overflow, ["overflow-x", "overflow-y"], keyword, copied => layout.overflow[i];
    Inset: Length, ["top", "right", "bottom", "left"], length_or_auto, resolve::offset
        => layout.taffy.inset[i], mix;
    Size: Length, ["width", "height"], size, resolve::size => layout.taffy.size[i], mix;
    MinSize: Length, ["min-width", "min-height"], min_size, resolve::bound
        => layout.taffy.min_size[i], mix;
    MaxSize: Length, ["max-width", "max-height"], max_size, resolve::bound
        => layout.taffy.max_size[i], mix;
    AspectRatio: Option<f32>, ["aspect-ratio"], aspect_ratio, resolve::aspect_ratio
        => layout.taffy.aspect_ratio;
    Margin: Length, ["margin-top", "margin-right", "margin-bottom", "margin-left"], length_or_auto,
        resolve::offset => layout.taffy.margin[i], mix;
    Padding: Length, ["padding-top", "padding-right", "padding-bottom", "padding-left"],
        positive_length, resolve::spacing => layout.taffy.padding[i], mix;
    Gap: Length, ["column-gap", "row-gap"], gap, resolve::spacing => layout.taffy.gap[i], mix;
    AlignItems: Align, ["align-items"], alignment, resolve::align => layout.taffy.align_items;
    JustifyItems: Align, ["justify-items"], justification, resolve::align
        => layout.taffy.justify_items;
    AlignSelf: Option<Align>, ["align-self"], auto_or(alignment), resolve::align_self
        => layout.taffy.align_self;
    JustifySelf: Option<Align>, ["justify-self"], auto_or(justification), resolve::align_self
        => layout.taffy.justify_self;
    AlignContent: Justify, ["align-content"], alignment, resolve::justify
        => layout.taffy.align_content;
    JustifyContent: Justify, ["justify-content"], justification, resolve::justify
        => layout.taffy.justify_content;
    FlexDirection: FlexDirection, ["flex-direction"], keyword, resolve::flex_direction
        => layout.taffy.flex_direction;
    FlexWrap: FlexWrap, ["flex-wrap"], keyword, resolve::flex_wrap => layout.taffy.flex_wrap;
    FlexGrow: f32, ["flex-grow"], positive_number, resolve::factor => layout.taffy.flex_grow, mix;
    FlexShrink: f32, ["flex-shrink"], positive_number, resolve::factor => layout.taffy.flex_shrink;
    FlexBasis: Length, ["flex-basis"], flex_basis, resolve::size => layout.taffy.flex_basis, mix;
    Order: i32, ["order"], integer, copied => layout.order;
    GridColumns: Rc<[Track]>, ["grid-template-columns"], template, resolve::template
        => layout.taffy.grid_template_columns;
    GridRows: Rc<[Track]>, ["grid-template-rows"], template, resolve::template
        => layout.taffy.grid_template_rows;
    GridAreas: Rc<GridAreas>, ["grid-template-areas"], areas, resolve::areas
        => layout.taffy.grid_template_areas;
    GridAutoColumns: Rc<[Track]>, ["grid-auto-columns"], auto_tracks, resolve::auto_tracks
        => layout.taffy.grid_auto_columns;
    GridAutoRows: Rc<[Track]>, ["grid-auto-rows"], auto_tracks, resolve::auto_tracks
        => layout.taffy.grid_auto_rows;
    GridFlow: GridFlow, ["grid-auto-flow"], grid_flow, resolve::grid_flow
        => layout.taffy.grid_auto_flow;
    GridColumn: GridLine, ["grid-column-start", "grid-column-end"], grid_line, resolve::grid_line
        => layout.taffy.grid_column[i];
    GridRow: GridLine, ["grid-row-start", "grid-row-end"], grid_line, resolve::grid_line
        => layout.taffy.grid_row[i];

    BackgroundColor: ColorValue, ["background-color"], color, resolve::color
        => look.background, mix;
    BackgroundImage: Rc<[Paint]>, ["background-image"], list(paint), resolve::paints
        => look.layers.paints, mix;
    BackgroundPosition: Rc<[[Length; 2]]>, ["background-position"], list(layer_position),
        resolve::points => look.layers.positions, mix;
    BackgroundSize: Rc<[BackgroundSize]>, ["background-size"], list(layer_size),
        resolve::layer_sizes => look.layers.sizes, mix;
    BackgroundRepeat: Rc<[[Repeat; 2]]>, ["background-repeat"], list(layer_repeat), copied
        => look.layers.repeats;
    BackgroundOrigin: Rc<[BoxArea]>, ["background-origin"], list(layer_origin), copied
        => look.layers.origins;
    BackgroundClip: Rc<[BoxArea]>, ["background-clip"], list(keyword), copied => look.layers.clips;
    Radius: Radius, ["border-top-left-radius", "border-top-right-radius",
        "border-bottom-right-radius", "border-bottom-left-radius"], radius, resolve::radius
        => look.frame.radii[i], mix;
    CornerShape: CornerShape, ["corner-top-left-shape", "corner-top-right-shape",
        "corner-bottom-right-shape", "corner-bottom-left-shape"], corner_shape, copied
        => look.frame.corners[i];
    BorderWidth: Length, ["border-top-width", "border-right-width", "border-bottom-width",
        "border-left-width"], line_width, resolve::px => look.frame.widths[i], mix;
    BorderStyle: BorderStyle, ["border-top-style", "border-right-style", "border-bottom-style",
        "border-left-style"], line_style, copied => look.frame.styles[i];
    BorderColor: ColorValue, ["border-top-color", "border-right-color", "border-bottom-color",
        "border-left-color"], color, resolve::line_color => look.frame.colors[i], mix;
    BorderPaint: Rc<Paint>, ["border-paint"], shared(paint), resolve::optional_paint
        => look.frame.paint, mix;
    Capsule: Option<Capsule>, ["capsule"], none_or(capsule), copied => look.frame.capsule, mix;
    OutlineWidth: Length, ["outline-width"], line_width, resolve::px => look.rare.outline_width, mix;
    OutlineStyle: BorderStyle, ["outline-style"], outline_style, copied => look.rare.outline_style;
    OutlineColor: ColorValue, ["outline-color"], color, resolve::line_color
        => look.rare.outline_color, mix;
    OutlineOffset: Length, ["outline-offset"], fixed_length, resolve::px
        => look.rare.outline_offset, mix;
    Shadows: Rc<[Shadow]>, ["box-shadow"], none_or(list(shadow)), resolve::shadows
        => look.rare.shadows, mix;
    BackdropBlur: Blur, ["backdrop-filter"], backdrop_filter, resolve::blur
        => look.rare.backdrop_blur, mix;
    Transform: Rc<[Transform]>, ["transform"], none_or(transforms), resolve::transforms
        => look.rare.transforms, mix;
    TransformOrigin: Rc<[Length; 2]>, ["transform-origin"], shared(transform_origin), resolve::point
        => look.rare.origin, mix;
    Translate: Rc<[Length; 2]>, ["translate"], shared(translate), resolve::point
        => look.rare.translate, mix;
    Rotate: Degrees, ["rotate"], rotate, resolve::degrees => look.rare.rotate, mix;
    Scale: [f32; 2], ["scale"], scale, resolve::scale => look.rare.scale, mix;
    Opacity: f32, ["opacity"], number_or_percentage, resolve::opacity => look.opacity, mix;
    ZIndex: Option<i32>, ["z-index"], auto_or(integer), copied => look.z_index;

    Color: ColorValue, ["color"], color, resolve::color => inherited.color, mix;
    TextFill: Rc<Paint>, ["text-fill"], shared(paint), resolve::optional_paint
        => inherited.text_fill, mix;
    PartColor: ColorValue, ["caret-color", "selection-color", "placeholder-color",
        "scrollbar-color"], color, copied => inherited.part_colors[i];
    Cursor: Cursor, ["cursor"], keyword, copied => inherited.cursor;
    Visibility: Visibility, ["visibility"], keyword, resolve::visible => inherited.visible, mix;
    PointerEvents: PointerEvents, ["pointer-events"], keyword, copied => inherited.pointer_events;
    Decoration: Decoration, ["text-decoration-line"], decoration, copied => inherited.decoration;

    FontFamily: Rc<[Box<str>]>, ["font-family"], list(family), copied => text.families;
    FontSize: Length, ["font-size"], font_size, resolve::font_size => text.size, mix;
    FontWeight: f32, ["font-weight"], font_weight, resolve::font_weight => text.weight, mix;
    FontStyle: FontStyle, ["font-style"], keyword, resolve::italic => text.italic;
    LineHeight: Leading, ["line-height"], line_height, resolve::line_height => text.line_height;
    LetterSpacing: Length, ["letter-spacing"], letter_spacing, resolve::letter_spacing
        => text.letter_spacing, mix;
    TextAlign: TextAlign, ["text-align"], keyword, copied => text.align;
    Direction: Direction, ["direction"], keyword, copied => text.direction;
    TextWrap: TextWrap, ["white-space"], keyword, copied => text.wrap;
    TextOverflow: TextOverflow, ["text-overflow"], keyword, copied => text.overflow;

    TransitionProperty: Rc<[Target]>, ["transition-property"], list(transition_target), copied
        => look.motion.properties;
    TransitionDuration: Rc<[Seconds]>, ["transition-duration"], list(duration), copied
        => look.motion.transition_durations;
    TransitionEasing: Rc<[Easing]>, ["transition-timing-function"], list(easing), copied
        => look.motion.transition_easings;
    TransitionDelay: Rc<[Seconds]>, ["transition-delay"], list(time), copied
        => look.motion.transition_delays;
    AnimationName: Rc<[Source]>, ["animation-name"], list(animation_source), copied
        => look.motion.names;
    AnimationDuration: Rc<[Seconds]>, ["animation-duration"], list(duration), copied
        => look.motion.durations;
    AnimationEasing: Rc<[Easing]>, ["animation-timing-function"], list(easing), copied
        => look.motion.easings;
    AnimationDelay: Rc<[Seconds]>, ["animation-delay"], list(time), copied => look.motion.delays;
    AnimationCount: Rc<[Runs]>, ["animation-iteration-count"], list(iteration_count), copied
        => look.motion.counts;
    AnimationDirection: Rc<[PlayDirection]>, ["animation-direction"], list(keyword), copied
        => look.motion.directions;
    AnimationFill: Rc<[Fill]>, ["animation-fill-mode"], list(keyword), copied => look.motion.fills;
    AnimationState: Rc<[PlayState]>, ["animation-play-state"], list(keyword), copied
        => look.motion.states;
}

impl Prop {
    /// Whether it is one of the longhands of `transition` and `animation`.
    pub fn is_timing(self) -> bool {
        let parts = [Shorthand::Transition, Shorthand::Animation].map(Shorthand::parts);
        parts.into_iter().flatten().any(|part| part.0 == self)
    }

    pub const fn all_slots(self) -> u8 {
        (1 << self.names().len()) - 1
    }
}

/// The standard deviation of a backdrop's blur.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blur(pub Length);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Degrees(pub f32);

/// A declared line height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leading {
    Normal,
    Factor(f32),
    Length(Length),
}

impl From<LineHeight> for Leading {
    fn from(height: LineHeight) -> Self {
        match height {
            LineHeight::Normal => Self::Normal,
            LineHeight::Factor(factor) => Self::Factor(factor),
            LineHeight::Px(px) => Self::Length(Length::px(px)),
        }
    }
}

/// A computed value with one part for each slot.
trait Slots<T> {
    fn at(&self, slot: usize) -> &T;
    fn at_mut(&mut self, slot: usize) -> &mut T;
}

impl<T, const N: usize> Slots<T> for [T; N] {
    fn at(&self, slot: usize) -> &T {
        &self[slot]
    }

    fn at_mut(&mut self, slot: usize) -> &mut T {
        &mut self[slot]
    }
}

macro_rules! slots {
    ($($type:ident: $($field:ident)+;)+) => {$(
        impl<T> Slots<T> for taffy::$type<T> {
            fn at(&self, slot: usize) -> &T {
                [$(&self.$field),+][slot]
            }

            fn at_mut(&mut self, slot: usize) -> &mut T {
                [$(&mut self.$field),+].into_iter().nth(slot).expect("a slot for each name")
            }
        }
    )+};
}

slots! {
    Rect: top right bottom left;
    Size: width height;
    Line: start end;
}
