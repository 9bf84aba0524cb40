//! A style as the chain of [`Styled`] calls that builds it.

use std::any::Any;

use super::expressions::{Code, ToRust, array, call, exact, indented};
use super::next_lines;
use crate::style::*;

/// Some calls, one to a line, and the number of declarations that they stand for.
type Step = Option<(usize, String)>;

const SIDES: [Side; 4] = [Side::Top, Side::Right, Side::Bottom, Side::Left];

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
            let writers = [background, mask, lines, all_slots, single];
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

/// Prints a reset of the whole background together with the longhands that follow it.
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
            Longhand::BackgroundX(_, list) => layers.xs = list.clone(),
            Longhand::BackgroundY(_, list) => layers.ys = list.clone(),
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

/// Prints a reset of the whole mask together with the one gradient that follows it.
fn mask(rest: &[Declaration]) -> Step {
    let (reset, rest) = rest.split_first()?;
    match (*reset == Declaration::reset(Name::Shorthand(Shorthand::Mask)), longhands(rest).next()?)
    {
        (true, Longhand::MaskImage(_, paints)) if matches!(**paints, [Paint::Gradient(_)]) => {
            Some((2, call(".mask", &[&paints[0]])?))
        }
        _ => None,
    }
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
            let side = |slot: usize| call(".border_side", &[SIDES.get(slot)?, width, color]);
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

/// The first setter of a property that sets these slots.
fn setter(prop: Prop, sets: Sets) -> Option<&'static str> {
    prop.row().setters.iter().find(|setter| setter.1 == sets).map(|setter| setter.0)
}

/// The arguments of a setter that takes the value of `longhand`.
fn arguments(longhand: &Longhand) -> Code {
    match (longhand.key().0.row().rust)(longhand.value(), 0)? {
        Printed::Arguments(arguments) => Some(arguments),
        Printed::Call(_) => None,
    }
}

/// Prints a run of declarations that together set every slot of one property.
fn all_slots(rest: &[Declaration]) -> Step {
    let prop = longhands(rest).next()?.key().0;
    let is_of_prop = |each: &&Longhand| each.key().0 == prop && each.key().1.slots & LOGICAL == 0;
    let run: Vec<_> = longhands(rest).take_while(is_of_prop).collect();
    let at =
        |slot: usize| run.iter().copied().find(|longhand| longhand.key().1.slots & 1 << slot != 0);
    let values = each_slot(prop.all_slots()).map(at).collect::<Option<Vec<_>>>()?;
    let (method, arguments) = match (setter(prop, Sets::Each), &values[..]) {
        (Some(method), [a, b]) => (method, format!("{}, {}", arguments(a)?, arguments(b)?)),
        (Some(method), _) => (method, edges(&values)?),
        (None, _) if run.len() == 1 => (setter(prop, Sets::All)?, arguments(run[0])?),
        (None, _) => return None,
    };
    Some((run.len(), format!(".{method}({arguments})")))
}

fn edges(values: &[&Longhand]) -> Code {
    let lengths = values.iter().map(|longhand| match longhand {
        Longhand::Radius(_, Radius::Equal(length)) => Some(length),
        other => (other.value() as &dyn Any).downcast_ref(),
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
    let code = per_slot(head.slots, |slot| match (prop.row().rust)(longhand.value(), slot)? {
        Printed::Call(call) => Some(call),
        Printed::Arguments(all) => {
            Some(format!(".{}({all})", setter(prop, Sets::Only(1 << slot))?))
        }
    });
    Some((1, code?))
}
