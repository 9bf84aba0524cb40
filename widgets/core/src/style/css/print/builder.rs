//! A style as the chain of [`Styled`] calls that builds it.

use super::expressions::{Code, ToRust, array, call, exact, indented, variant};
use super::next_lines;
use crate::style::*;

/// Some calls, one to a line, and the number of declarations that they stand for.
type Step = Option<(usize, String)>;

const SIDES: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];
const CORNERS: [Corner; 4] =
    [Corner::TopLeft, Corner::TopRight, Corner::BottomRight, Corner::BottomLeft];

/// The methods that are not simply named after their property.
const METHODS: &[(&str, &str)] = &[
    ("flex-grow", "grow"),
    ("flex-shrink", "shrink"),
    ("flex-basis", "basis"),
    ("grid-template-columns", "grid_columns"),
    ("grid-template-rows", "grid_rows"),
    ("grid-template-areas", "grid_areas"),
    ("grid-auto-flow", "grid_flow"),
    ("box-shadow", "shadows"),
    ("backdrop-filter", "backdrop_blur"),
    ("visibility", "visible"),
    ("font-style", "italic"),
    ("white-space", "text_wrap"),
];

impl Style {
    /// A Rust expression that builds the style, given `use cloisonne::prelude::*`.
    ///
    /// What has no typed form, such as `!important`, becomes a call of [`Styled::css`].
    ///
    /// ```
    /// # use cloisonne_core::prelude::*;
    /// let (style, _) = Style::parse("border-radius: 12px");
    /// assert_eq!(style.to_rust(), "Style::new()\n    .radius(12)");
    /// ```
    pub fn to_rust(&self) -> String {
        let (mut rest, mut code) = (self.declarations(), String::from("Style::new()"));
        while !rest.is_empty() {
            let plain = rest.iter().take(8).take_while(|each| !each.is_important()).count();
            let writers = [background, lines, all_slots, single];
            let typed = writers.into_iter().find_map(|write| write(&rest[..plain]));
            let (taken, calls) = typed.unwrap_or_else(|| {
                let (taken, css) = next_lines(rest);
                (taken, format!(".css({:?})", css.trim_end_matches([';', '\n'])))
            });
            code += &indented(&format!("\n{calls}"));
            rest = &rest[taken..];
        }
        code
    }
}

fn longhands(rest: &[Declaration]) -> impl Iterator<Item = &Longhand> {
    rest.iter().map_while(Declaration::longhand)
}

/// The reset of the whole background, and what follows it.
fn background(rest: &[Declaration]) -> Step {
    if *rest.first()? != Declaration::reset(Name::Shorthand(Shorthand::Background)) {
        return None;
    }
    let (mut layers, mut taken) = (Layers::default(), 1);
    for longhand in longhands(&rest[1..]) {
        match longhand {
            Longhand::BackgroundColor(_, color) if taken == 1 => {
                return Some((2, call(".background", &[color])?));
            }
            Longhand::BackgroundImage(_, list) => layers.paints = list.clone(),
            Longhand::BackgroundPosition(_, list) => layers.positions = list.clone(),
            Longhand::BackgroundSize(_, list) => layers.sizes = list.clone(),
            Longhand::BackgroundRepeat(_, list) => layers.repeats = list.clone(),
            Longhand::BackgroundOrigin(_, list) => layers.origins = list.clone(),
            Longhand::BackgroundClip(_, list) => layers.clips = list.clone(),
            _ => break,
        }
        taken += 1;
    }
    let code = match &layers.paints[..] {
        [Paint::Gradient(gradient)] if taken == 2 => call(".background", &[gradient]),
        _ => call(".background_layers", &[&array(layers.iter().map(|layer| layer.rust()))]),
    };
    Some((taken, code?))
}

/// The argument of `border_paint`.
fn border_paint(rest: &[Declaration]) -> Step {
    let reset = Declaration::reset(Name::Longhand(Prop::BorderPaint, 0));
    match longhands(rest).next()? {
        Longhand::BorderPaint(_, paint) if matches!(**paint, Paint::Gradient(_)) => {
            Some((1, paint.rust()?))
        }
        Longhand::BorderColor(Head { slots: 0b1111, .. }, color) if rest.get(1) == Some(&reset) => {
            Some((2, color.rust()?))
        }
        _ => None,
    }
}

/// Borders and outlines, whose methods set several properties.
fn lines(rest: &[Declaration]) -> Step {
    use Longhand as L;
    let styled = |code: Code, method: &str, style: &BorderStyle| match style {
        BorderStyle::Solid => code,
        _ => Some(format!("{}\n{}", code?, call(method, &[style])?)),
    };
    match longhands(rest).take(3).collect::<Vec<_>>()[..] {
        [L::BorderWidth(a, width), L::BorderStyle(b, style), ..] if a.slots & b.slots == 0b1111 => {
            let (taken, paint) = border_paint(&rest[2..])?;
            let border = call(".border", &[width, &Some(paint)]);
            Some((2 + taken, styled(border, ".border_style", style)?))
        }
        [
            L::BorderWidth(a, width),
            L::BorderStyle(b, BorderStyle::Solid),
            L::BorderColor(c, color),
        ] if a == b && b == c => {
            let side = |slot: usize| call(".border_side", &[&SIDES[slot], width, color]);
            Some((3, per_slot(a.slots, side)?))
        }
        [L::OutlineWidth(_, width), L::OutlineStyle(_, style), L::OutlineColor(_, color)] => {
            Some((3, styled(call(".outline", &[width, color]), ".outline_style", style)?))
        }
        [L::Capsule(_, Some(capsule)), ..] => {
            let (taken, paint) = border_paint(&rest[1..])?;
            Some((1 + taken, call(".capsule", &[&capsule.radius, &capsule.width, &Some(paint)])?))
        }
        _ => {
            let (taken, paint) = border_paint(rest)?;
            Some((taken, format!(".border_paint({paint})")))
        }
    }
}

/// A run that gives a value to every slot of one property.
fn all_slots(rest: &[Declaration]) -> Step {
    use Longhand as L;
    let prop = longhands(rest).next()?.key().0;
    let run: Vec<_> = longhands(rest).take_while(|longhand| longhand.key().0 == prop).collect();
    let at =
        |slot: usize| run.iter().copied().find(|longhand| longhand.key().1.slots & 1 << slot != 0);
    let values = (0..prop.names().len()).map(at).collect::<Option<Vec<_>>>()?;
    let code = match values[..] {
        [L::GridRow(_, start), L::GridRow(_, end)] => call(".grid_row", &[start, end]),
        [L::GridColumn(_, start), L::GridColumn(_, end)] => call(".grid_column", &[start, end]),
        [L::Size(_, width), L::Size(_, height)] => call(".size", &[width, height]),
        [L::Gap(_, gap), _] if run.len() == 1 => call(".gap", &[gap]),
        [L::Overflow(_, both), _] if run.len() == 1 => call(".overflow", &[both]),
        [L::BorderStyle(_, all), ..] if run.len() == 1 => call(".border_style", &[all]),
        [L::CornerShape(_, all), ..] if run.len() == 1 => call(".corner_shape", &[all]),
        [L::Inset(..), ..] => call(".inset", &[&edges(&values)]),
        [L::Margin(..), ..] => call(".margin", &[&edges(&values)]),
        [L::Padding(..), ..] => call(".padding", &[&edges(&values)]),
        [L::BorderWidth(..), ..] => call(".border_width", &[&edges(&values)]),
        [L::Radius(..), ..] => call(".radius", &[&edges(&values)]),
        _ => None,
    };
    Some((run.len(), code?))
}

fn edges(values: &[&Longhand]) -> Code {
    use Longhand::{BorderWidth, Inset, Margin, Padding};
    let lengths = values.iter().map(|longhand| match longhand {
        Inset(_, v) | Margin(_, v) | Padding(_, v) | BorderWidth(_, v) => Some(v),
        Longhand::Radius(_, Radius::Equal(v)) => Some(v),
        _ => None,
    });
    let lengths: Vec<&Length> = lengths.collect::<Option<_>>()?;
    if lengths.iter().all(|length| *length == lengths[0]) {
        return lengths[0].rust();
    }
    let are_whole = lengths.iter().all(|length| **length == Length::px(length.px.round()));
    let count = if lengths[..2] == lengths[2..] { 2 } else { 4 };
    array(
        lengths[..count].iter().map(|length| if are_whole { length.rust() } else { exact(length) }),
    )
}

fn per_slot(slots: u8, write: impl Fn(usize) -> Code) -> Code {
    Some(each_slot(slots).map(write).collect::<Option<Vec<_>>>()?.join("\n"))
}

fn single(rest: &[Declaration]) -> Step {
    let longhand = match rest.first()? {
        Declaration::When(state, block) => {
            return Some((1, call(".when_state", &[state, &Some(block.to_rust())])?));
        }
        other => other.longhand()?,
    };
    let (prop, head) = longhand.key();
    let code = per_slot(head.slots, |slot| match longhand {
        Longhand::Radius(_, radius) => {
            let [x, y] = radius.get();
            call(".corner_radius", &[&variant(&CORNERS[slot]), &x, &y])
        }
        Longhand::Decoration(_, Decoration::Underline) => call(".underline", &[]),
        Longhand::Decoration(_, Decoration::LineThrough) => call(".strikethrough", &[]),
        _ => {
            let name = prop.names()[slot];
            let method = METHODS.iter().find(|entry| entry.0 == name).map_or(name, |entry| entry.1);
            Some(format!(".{}({})", method.replace('-', "_"), arguments(longhand)?))
        }
    });
    Some((1, code?))
}

/// The arguments of the method that sets just one slot.
fn arguments(longhand: &Longhand) -> Code {
    use Longhand as L;
    match longhand {
        L::Inset(_, v) | L::Size(_, v) | L::MinSize(_, v) | L::MaxSize(_, v) => v.rust(),
        L::Margin(_, v) | L::Padding(_, v) | L::Gap(_, v) | L::FlexBasis(_, v) => v.rust(),
        L::OutlineOffset(_, v) | L::FontSize(_, v) | L::LetterSpacing(_, v) => v.rust(),
        L::BackdropBlur(_, Blur(v)) => v.rust(),
        L::FlexGrow(_, v) | L::FlexShrink(_, v) | L::Opacity(_, v) | L::FontWeight(_, v) => {
            v.rust()
        }
        L::AspectRatio(_, Some(v)) | L::Rotate(_, Degrees(v)) => v.rust(),
        L::Scale(_, [x, y]) if x == y => x.rust(),
        L::ZIndex(_, Some(v)) | L::Order(_, v) => v.rust(),
        L::BackgroundColor(_, v) | L::Color(_, v) | L::PartColor(_, v) => v.rust(),
        L::AlignItems(_, v) | L::JustifyItems(_, v) => v.rust(),
        L::AlignSelf(_, Some(v)) | L::JustifySelf(_, Some(v)) => v.rust(),
        L::AlignContent(_, v) | L::JustifyContent(_, v) => v.rust(),
        L::GridColumns(_, v) | L::GridRows(_, v) => v.rust(),
        L::GridAutoColumns(_, v) | L::GridAutoRows(_, v) => v.rust(),
        L::TransformOrigin(_, v) | L::Translate(_, v) => {
            Some(format!("{}, {}", v[0].rust()?, v[1].rust()?))
        }
        L::BackgroundImage(_, paints) if paints.iter().all(|p| matches!(p, Paint::Gradient(_))) => {
            paints.rust()
        }
        L::GridAreas(_, areas) => Some(format!("&{:?}", areas.rows)),
        L::FontFamily(_, names) => Some(format!("&{names:?}")),
        L::Visibility(_, v) => (*v == Visibility::Visible).rust(),
        L::PointerEvents(_, v) => (*v == PointerEvents::Auto).rust(),
        L::FontStyle(_, v) => (*v == FontStyle::Italic).rust(),
        L::LineHeight(_, Leading::Normal) => Some("LineHeight::Normal".into()),
        L::LineHeight(_, Leading::Factor(factor)) => call("LineHeight::Factor", &[factor]),
        L::LineHeight(_, Leading::Length(v)) if *v == Length::px(v.px) => {
            call("LineHeight::Px", &[&v.px])
        }
        L::Display(_, v) => v.rust(),
        L::Position(_, v) => v.rust(),
        L::BoxSizing(_, v) => v.rust(),
        L::Overflow(_, v) => v.rust(),
        L::FlexDirection(_, v) => v.rust(),
        L::FlexWrap(_, v) => v.rust(),
        L::GridFlow(_, v) => v.rust(),
        L::OutlineStyle(_, v) => v.rust(),
        L::Shadows(_, v) => v.rust(),
        L::Transform(_, v) => v.rust(),
        L::TextFill(_, v) => v.rust(),
        L::Cursor(_, v) => v.rust(),
        L::TextAlign(_, v) => v.rust(),
        L::Direction(_, v) => v.rust(),
        L::TextWrap(_, v) => v.rust(),
        L::TextOverflow(_, v) => v.rust(),
        _ => None,
    }
}
