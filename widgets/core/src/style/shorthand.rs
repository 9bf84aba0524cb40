//! The shorthand properties, and the names that CSS text can use. Each shorthand's parser is given
//! the longhands that its row lists.

use super::css::parse::*;
use super::*;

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
                match self { $(Self::$shorthand => $parse(p, self.parts(), out)),+ }
            }

            /// Whether some, and whether all, of its parts are [standalone](Prop::is_standalone).
            fn standalone_parts(self) -> [bool; 2] {
                match self {$(
                    Self::$shorthand => const {
                        [$(Prop::$prop.is_standalone())|+, $(Prop::$prop.is_standalone())&+]
                    },
                )+}
            }

            /// All that it sets. What its value leaves out goes back to the initial value.
            pub fn parts(self) -> &'static [Part] {
                match self {$(
                    Self::$shorthand => {
                        const { &[$((Prop::$prop, slots_of!($prop $($slots)?))),+] }
                    }
                )+}
            }
        }
    };
}

// The lowest bit of a set of sides is the top, and the next ones go clockwise. The high
// four bits are the logical sides.
shorthands! {
    Overflow "overflow", sides: Overflow;
    Inset "inset", sides: Inset;
    InsetBlock "inset-block", sides: Inset 0b0101;
    InsetInline "inset-inline", reversed: Inset 0b1010_0000;
    Margin "margin", sides: Margin;
    MarginBlock "margin-block", sides: Margin 0b0101;
    MarginInline "margin-inline", reversed: Margin 0b1010_0000;
    Padding "padding", sides: Padding;
    PaddingBlock "padding-block", sides: Padding 0b0101;
    PaddingInline "padding-inline", reversed: Padding 0b1010_0000;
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
    Background "background", background: BackgroundColor, BackgroundImage, BackgroundX, BackgroundY,
        BackgroundSize, BackgroundRepeat, BackgroundOrigin, BackgroundClip;
    BackgroundPosition "background-position", background_position: BackgroundX, BackgroundY;
    Mask "mask", mask: MaskImage, MaskPosition, MaskSize, MaskRepeat, MaskOrigin, MaskClip,
        MaskComposite, MaskMode;
    Container "container", container: ContainerName, ContainerType;
    TextDecoration "text-decoration", any_order: Decoration, DecorationThickness, DecorationStyle,
        DecorationColor;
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
    BorderInline "border-inline", line:
        BorderWidth 0b1010_0000, BorderStyle 0b1010_0000, BorderColor 0b1010_0000;
    BorderStart "border-inline-start", line:
        BorderWidth 0b1000_0000, BorderStyle 0b1000_0000, BorderColor 0b1000_0000;
    BorderEnd "border-inline-end", line:
        BorderWidth 0b0010_0000, BorderStyle 0b0010_0000, BorderColor 0b0010_0000;
    BorderBlockWidth "border-block-width", sides: BorderWidth 0b0101;
    BorderInlineWidth "border-inline-width", reversed: BorderWidth 0b1010_0000;
    BorderBlockStyle "border-block-style", sides: BorderStyle 0b0101;
    BorderInlineStyle "border-inline-style", reversed: BorderStyle 0b1010_0000;
    BorderBlockColor "border-block-color", sides: BorderColor 0b0101;
    BorderInlineColor "border-inline-color", reversed: BorderColor 0b1010_0000;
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
        let slots = |&prop: &Prop| {
            let named = (0..8).filter(move |&slot| !prop.slot_names(slot.into()).is_empty());
            named.map(move |slot| Self::Longhand(prop, slot))
        };
        Shorthand::ALL.iter().copied().map(Self::Shorthand).chain(Prop::ALL.iter().flat_map(slots))
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Longhand(prop, slot) => prop.slot_names(slot.into())[0],
            Self::Shorthand(shorthand) => shorthand.name(),
        }
    }

    pub fn aliases(self) -> &'static [&'static str] {
        match self {
            Self::Longhand(prop, slot) => &prop.slot_names(slot.into())[1..],
            Self::Shorthand(Shorthand::Gap) => &["grid-gap"],
            Self::Shorthand(Shorthand::BorderTop) => &["border-block-start"],
            Self::Shorthand(Shorthand::BorderBottom) => &["border-block-end"],
            Self::Shorthand(_) => &[],
        }
    }

    /// Whether some, and whether all, of its parts are [standalone](Prop::is_standalone).
    #[inline]
    pub fn standalone_parts(self) -> [bool; 2] {
        match self {
            Self::Longhand(prop, _) => [prop.is_standalone(); 2],
            Self::Shorthand(shorthand) => shorthand.standalone_parts(),
        }
    }

    #[inline]
    pub fn parts(self) -> impl Iterator<Item = Part> {
        let (one, many) = match self {
            Self::Longhand(prop, slot) => (Some((prop, 1 << slot)), &[][..]),
            Self::Shorthand(shorthand) => (None, shorthand.parts()),
        };
        one.into_iter().chain(many.iter().copied())
    }
}

/// Which of one to four values each side takes.
pub(crate) fn spread(side: usize, given: usize) -> usize {
    [[0, 0, 0, 0], [0, 1, 0, 1], [0, 1, 2, 1], [0, 1, 2, 3]][given - 1][side]
}

fn in_slots(p: &mut Input, prop: Prop, slots: &[usize], out: &mut Style) -> Parsed<()> {
    let values = p.several(slots.len(), |p| prop.parse(p, 0))?;
    for (index, slot) in slots.iter().enumerate() {
        let mut longhand = values[spread(index, values.len())].clone();
        longhand.head_mut().slots = 1 << slot;
        out.push(Declaration::Set(longhand));
    }
    Ok(())
}

/// Up to one value for each slot of a longhand.
fn sides(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    in_slots(p, parts[0].0, &each_slot(parts[0].1).collect::<Vec<_>>(), out)
}

/// Like [`sides`], from the last slot to the first.
fn reversed(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    in_slots(p, parts[0].0, &each_slot(parts[0].1).rev().collect::<Vec<_>>(), out)
}

/// A value for each of two longhands, or one for both.
fn pair(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let first = p.rest();
    out.push(Declaration::Set(parts[0].0.parse(p, 1)?));
    let second = |p: &mut Input| parts[1].0.parse(p, 1);
    out.push(Declaration::Set(match p.is_done() {
        true => Input::entire(first, second).map_err(Fault::Invalid)?,
        false => second(p)?,
    }));
    Ok(())
}

pub(crate) fn set_or_reset((prop, slots): Part, value: Option<Longhand>, out: &mut Style) {
    match value {
        Some(value) => out.push(Declaration::Set(value)),
        None => each_slot(slots)
            .for_each(|i| out.push(Declaration::reset(Name::Longhand(prop, i as u8)))),
    }
}

/// Values for some of the longhands, in any order.
fn any_order(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let mut values = vec![None; parts.len()];
    'next: loop {
        for (&(prop, slots), value) in parts.iter().zip(&mut values) {
            if p.fill(value, |p| prop.parse(p, slots))? {
                continue 'next;
            }
        }
        break;
    }
    if values.iter().all(Option::is_none) {
        return Err(Fault::Mismatch);
    }
    parts.iter().zip(values).for_each(|(part, value)| set_or_reset(*part, value, out));
    Ok(())
}

/// A width, a style and a colour. Any further longhand is reset.
fn line(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    any_order(p, &parts[..3], out)?;
    parts[3..].iter().for_each(|part| set_or_reset(*part, None, out));
    Ok(())
}

fn flex(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let (mut factors, mut basis) = (None, None);
    if p.word("none") {
        (factors, basis) = (Some(vec![0.0, 0.0]), Some(Length::AUTO));
    }
    while p.fill(&mut factors, |p| p.several(2, positive_number))?
        || p.fill(&mut basis, flex_basis)?
    {}
    if factors.is_none() && basis.is_none() {
        return Err(Fault::Mismatch);
    }
    let factor = |index: usize| factors.iter().flatten().nth(index).copied().unwrap_or(1.0);
    out.put(Longhand::FlexGrow, 1, factor(0));
    out.put(Longhand::FlexShrink, 1, factor(1));
    out.put(Longhand::FlexBasis, 1, basis.unwrap_or(Length::fraction(0.0)));
    Ok(())
}

/// The usual way to write a gradient border: the gradient, cut into slices one pixel wide.
fn border_image(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let paint = paint(p)?;
    if paint != Paint::NONE && p.maybe(number)? != Some(1.0) {
        return invalid("only a gradient followed by `1` is supported");
    }
    out.put(Longhand::BorderPaint, 1, paint.into());
    Ok(())
}

/// The four horizontal radii, and the four vertical ones.
pub(crate) fn corner_radii(p: &mut Input) -> Parsed<[[Length; 4]; 2]> {
    let xs = p.several(4, positive_length)?;
    let ys = if p.mark("/") { p.several(4, positive_length)? } else { xs.clone() };
    Ok([xs, ys].map(|given| [0, 1, 2, 3].map(|corner| given[spread(corner, given.len())])))
}

fn radii(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let [xs, ys] = corner_radii(p)?;
    out.put_each(Longhand::Radius, &[0, 1, 2, 3].map(|corner| Radius::new(xs[corner], ys[corner])));
    Ok(())
}

fn font(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let (mut slant, mut weight) = (None, None);
    while p.word("normal") || p.fill(&mut slant, keyword)? || p.fill(&mut weight, font_weight)? {}
    out.put(Longhand::FontStyle, 1, slant.unwrap_or(FontStyle::Normal));
    out.put(Longhand::FontWeight, 1, weight.unwrap_or(400.0));
    out.put(Longhand::FontSize, 1, font_size(p)?);
    out.put(Longhand::LineHeight, 1, if p.mark("/") { line_height(p)? } else { Leading::Normal });
    out.put(Longhand::FontFamily, 1, list(family)(p)?);
    Ok(())
}
