//! The table of shorthand properties, and the names that CSS text can use.

use super::{Prop, Style};
use crate::style::css::parse::{self, Input, Parsed};

/// Some slots of one longhand.
pub(crate) type Part = (Prop, u8);

macro_rules! shorthands {
    ($($shorthand:ident $name:literal, $parse:ident: $($prop:ident $($slots:literal)?),+;)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Shorthand { $($shorthand),+ }

        impl Shorthand {
            pub const ALL: &[Self] = &[$(Self::$shorthand),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$shorthand => $name),+ }
            }

            pub fn parse(self, p: &mut Input, out: &mut Style) -> Parsed<()> {
                match self { $(Self::$shorthand => parse::$parse(p, self.parts(), out)),+ }
            }

            /// All that it sets. What its value leaves out goes back to the initial value.
            pub fn parts(self) -> &'static [Part] {
                match self {$(
                    Self::$shorthand => {
                        const { &[$((Prop::$prop, Prop::$prop.all_slots() $(& $slots)?)),+] }
                    }
                )+}
            }
        }
    };
}

// The lowest bit of a set of sides is the top, and the next ones go clockwise.
shorthands! {
    Overflow "overflow", sides: Overflow;
    Inset "inset", sides: Inset;
    InsetBlock "inset-block", sides: Inset 0b0101;
    InsetInline "inset-inline", reversed: Inset 0b1010;
    Margin "margin", sides: Margin;
    MarginBlock "margin-block", sides: Margin 0b0101;
    MarginInline "margin-inline", reversed: Margin 0b1010;
    Padding "padding", sides: Padding;
    PaddingBlock "padding-block", sides: Padding 0b0101;
    PaddingInline "padding-inline", reversed: Padding 0b1010;
    Gap "gap", reversed: Gap;
    PlaceItems "place-items", pair: AlignItems, JustifyItems;
    PlaceSelf "place-self", pair: AlignSelf, JustifySelf;
    PlaceContent "place-content", pair: AlignContent, JustifyContent;
    Flex "flex", flex: FlexGrow, FlexShrink, FlexBasis;
    FlexFlow "flex-flow", any_order: FlexDirection, FlexWrap;
    GridTemplate "grid-template", grid_template: GridRows, GridColumns, GridAreas;
    Grid "grid", grid: GridRows, GridColumns, GridAreas, GridAutoRows, GridAutoColumns, GridFlow;
    GridRow "grid-row", grid_lines: GridRow;
    GridColumn "grid-column", grid_lines: GridColumn;
    GridArea "grid-area", grid_lines: GridRow, GridColumn;
    Background "background", background: BackgroundColor, BackgroundImage, BackgroundPosition,
        BackgroundSize, BackgroundRepeat, BackgroundOrigin, BackgroundClip;
    Radius "border-radius", radii: Radius;
    CornerShape "corner-shape", sides: CornerShape;
    BorderWidth "border-width", sides: BorderWidth;
    BorderStyle "border-style", sides: BorderStyle;
    BorderColor "border-color", sides: BorderColor;
    Border "border", line: BorderWidth, BorderStyle, BorderColor, BorderPaint;
    BorderTop "border-top", line: BorderWidth 0b0001, BorderStyle 0b0001, BorderColor 0b0001;
    BorderRight "border-right", line: BorderWidth 0b0010, BorderStyle 0b0010, BorderColor 0b0010;
    BorderBottom "border-bottom", line: BorderWidth 0b0100, BorderStyle 0b0100, BorderColor 0b0100;
    BorderLeft "border-left", line: BorderWidth 0b1000, BorderStyle 0b1000, BorderColor 0b1000;
    BorderBlock "border-block", line: BorderWidth 0b0101, BorderStyle 0b0101, BorderColor 0b0101;
    BorderInline "border-inline", line: BorderWidth 0b1010, BorderStyle 0b1010, BorderColor 0b1010;
    BorderImage "border-image", border_image: BorderPaint;
    Outline "outline", line: OutlineWidth, OutlineStyle, OutlineColor;
    Font "font", font: FontStyle, FontWeight, FontSize, LineHeight, FontFamily;
    Transition "transition", transition: TransitionProperty, TransitionDuration, TransitionEasing,
        TransitionDelay;
    Animation "animation", animation: AnimationName, AnimationDuration, AnimationEasing,
        AnimationDelay, AnimationCount, AnimationDirection, AnimationFill, AnimationState;
}

/// A CSS property other than a custom one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Name {
    /// One slot of a longhand, by its index.
    Longhand(Prop, u8),
    Shorthand(Shorthand),
}

impl Name {
    pub fn all() -> impl Iterator<Item = Self> {
        let slots =
            |&prop: &Prop| (0..prop.names().len() as u8).map(move |i| Self::Longhand(prop, i));
        Shorthand::ALL.iter().copied().map(Self::Shorthand).chain(Prop::ALL.iter().flat_map(slots))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Longhand(prop, slot) => prop.names()[usize::from(slot)],
            Self::Shorthand(shorthand) => shorthand.name(),
        }
    }

    pub fn parts(self) -> impl Iterator<Item = Part> {
        let (one, many) = match self {
            Self::Longhand(prop, slot) => (Some((prop, 1 << slot)), &[][..]),
            Self::Shorthand(shorthand) => (None, shorthand.parts()),
        };
        one.into_iter().chain(many.iter().copied())
    }
}
