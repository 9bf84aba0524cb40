//! The table of longhand properties.
//!
//! A row gives the type of a declared value, the CSS names, the parser, the function that computes
//! the value, and its place in [`Computed`]. A row with several names has a *slot* for each, such
//! as the four sides of the padding, and one declaration can set any of them. `mix` marks a
//! property that changes smoothly.

use std::rc::Rc;

use super::longhand::{Slots, differ, if_mixes, longhands, slot_of};
use super::resolve::{self, copied};
use super::*;
use crate::style::css::parse::{Input, Parsed};
use crate::style::motion::{
    Blend, Easing, Fill, Mix, PlayDirection, PlayState, Runs, Seconds, Source, Target,
};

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
