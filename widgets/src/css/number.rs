//! Numbers with units, and `calc()`, `min()`, `max()` and `clamp()`.

use cssparser::Token;

use super::error::excerpt;
use super::input::{Fault, Input, Parsed, invalid};
use super::tokens::{Gap, Node};
use crate::style::limits::finite;
use crate::style::{Length, LengthKind};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    Number,
    /// A percentage alone. It can be added to a length or an angle.
    Percent,
    Length,
    Angle,
    Time,
}

#[derive(Clone, Copy)]
pub(crate) struct Quantity {
    pub unit: Unit,
    /// Pixels, degrees, seconds or a number; then ems; then a percentage, where 1 is 100%.
    pub terms: [f64; 3],
    has_percent: bool,
    /// Whether it was written out. The result of a calculation is clamped rather than refused.
    is_literal: bool,
}

/// Each unit's kind, and its size in pixels, degrees or seconds.
const UNITS: &[(&str, Unit, f64)] = &[
    ("px", Unit::Length, 1.0),
    ("rem", Unit::Length, 16.0),
    ("pt", Unit::Length, 96.0 / 72.0),
    ("pc", Unit::Length, 16.0),
    ("in", Unit::Length, 96.0),
    ("cm", Unit::Length, 96.0 / 2.54),
    ("mm", Unit::Length, 96.0 / 25.4),
    ("q", Unit::Length, 96.0 / 101.6),
    ("deg", Unit::Angle, 1.0),
    ("grad", Unit::Angle, 0.9),
    ("rad", Unit::Angle, 180.0 / std::f64::consts::PI),
    ("turn", Unit::Angle, 360.0),
    ("s", Unit::Time, 1.0),
    ("ms", Unit::Time, 1e-3),
];

impl Quantity {
    fn new(unit: Unit, terms: [f64; 3]) -> Self {
        Self { unit, terms, has_percent: unit == Unit::Percent, is_literal: true }
    }

    pub fn value(self) -> f32 {
        finite(self.terms[0] as f32)
    }

    pub fn fraction(self) -> f32 {
        finite(self.terms[2] as f32)
    }

    /// Whether it is of `unit`, with no percentage in it.
    pub fn is(self, unit: Unit) -> bool {
        self.unit == unit && (unit == Unit::Percent || !self.has_percent)
    }

    /// A bare `0`, which also serves as a length and sometimes as an angle.
    pub fn is_zero(self) -> bool {
        self.unit == Unit::Number && self.is_literal && self.terms[0] == 0.0
    }

    fn is_length(self) -> bool {
        matches!(self.unit, Unit::Length | Unit::Percent) || self.is_zero()
    }

    fn length(self) -> Length {
        let kind = if self.has_percent { LengthKind::Relative } else { LengthKind::Fixed };
        let [px, em, fraction] = self.terms.map(|term| finite(term as f32));
        Length { px, fraction, em, kind }
    }

    fn not_negative(mut self) -> Parsed<Self> {
        if self.terms.iter().all(|term| *term <= 0.0) {
            if self.is_literal && self.terms != [0.0; 3] {
                return invalid("the value cannot be negative");
            }
            self.terms = [0.0; 3];
        }
        Ok(self)
    }

    fn plus(self, other: Self) -> Parsed<Self> {
        let unit = match (self.unit, other.unit) {
            (a, b) if a == b => a,
            (Unit::Percent, unit @ (Unit::Length | Unit::Angle))
            | (unit @ (Unit::Length | Unit::Angle), Unit::Percent) => unit,
            _ => return invalid("a calculation mixes units that do not go together"),
        };
        let terms = std::array::from_fn(|i| self.terms[i] + other.terms[i]);
        Ok(Self { unit, terms, has_percent: self.has_percent || other.has_percent, ..self })
    }

    fn times(self, factor: f64) -> Self {
        Self { terms: self.terms.map(|term| if term == 0.0 { 0.0 } else { term * factor }), ..self }
    }

    /// The two as plain numbers, if they can be compared before layout.
    fn beside(self, other: Self) -> Parsed<(f64, f64)> {
        self.plus(other)?;
        let mut used = (0..3).filter(|&i| self.terms[i] != 0.0 || other.terms[i] != 0.0);
        match (used.next().unwrap_or(0), used.next()) {
            (term, None) => Ok((self.terms[term], other.terms[term])),
            _ => invalid("comparing or dividing pixels, ems and percentages is not supported"),
        }
    }

    fn least(self, other: Self) -> Parsed<Self> {
        self.beside(other).map(|(a, b)| if a <= b { self } else { other })
    }

    fn greatest(self, other: Self) -> Parsed<Self> {
        self.beside(other).map(|(a, b)| if a >= b { self } else { other })
    }
}

/// The value of a token or of a calculation, or `None` if it is neither.
fn evaluate(node: &Node) -> Parsed<Option<Quantity>> {
    let inside = |parse: fn(&mut Input) -> Parsed<Quantity>| {
        let result = Input::entire(&node.children, parse).map_err(Fault::Invalid)?;
        Ok(Quantity { is_literal: false, ..result })
    };
    let quantity = match &node.token {
        Token::Number { value, .. } => Quantity::new(Unit::Number, [f64::from(*value), 0.0, 0.0]),
        Token::Percentage { unit_value, .. } => {
            Quantity::new(Unit::Percent, [0.0, 0.0, f64::from(*unit_value)])
        }
        Token::Dimension { value, unit, .. } if unit.eq_ignore_ascii_case("em") => {
            Quantity::new(Unit::Length, [0.0, f64::from(*value), 0.0])
        }
        Token::Dimension { unit, .. } if unit.eq_ignore_ascii_case("fr") => return Ok(None),
        Token::Dimension { value, unit, .. } => {
            match UNITS.iter().find(|known| unit.eq_ignore_ascii_case(known.0)) {
                Some(&(_, unit, size)) => Quantity::new(unit, [f64::from(*value) * size, 0.0, 0.0]),
                None => return invalid(format!("the unit `{}` is not supported", excerpt(unit))),
            }
        }
        _ if node.is_function("calc") => inside(sum)?,
        _ if node.is_function("min") => inside(|p| extreme(p, Quantity::least))?,
        _ if node.is_function("max") => inside(|p| extreme(p, Quantity::greatest))?,
        _ if node.is_function("clamp") => inside(|p| match p.commas(sum)?[..] {
            [low, wanted, high] => low.greatest(wanted.least(high)?),
            _ => invalid("clamp() takes three values"),
        })?,
        _ => return Ok(None),
    };
    Ok(Some(quantity))
}

fn extreme(p: &mut Input, pick: fn(Quantity, Quantity) -> Parsed<Quantity>) -> Parsed<Quantity> {
    let values = p.commas(sum)?;
    values[1..].iter().try_fold(values[0], |best, next| pick(best, *next))
}

fn sum(p: &mut Input) -> Parsed<Quantity> {
    let mut total = product(p)?;
    loop {
        let spaced = |p: &Input| p.peek().is_none_or(|node| node.gap == Gap::Space);
        let spaced_before = spaced(p);
        let Some((_, sign)) = [("+", 1.0), ("-", -1.0)].into_iter().find(|(mark, _)| p.mark(mark))
        else {
            return Ok(total);
        };
        if !(spaced_before && spaced(p)) {
            return invalid("`+` and `-` need a space on both sides");
        }
        total = total.plus(product(p)?.times(sign))?;
    }
}

fn product(p: &mut Input) -> Parsed<Quantity> {
    let number = |value: f64| Quantity::new(Unit::Number, [value, 0.0, 0.0]);
    let mut total = factor(p)?;
    while let Some(mark) = ["*", "/"].into_iter().find(|mark| p.mark(mark)) {
        let next = factor(p)?;
        total = match (total.unit, mark, next.unit) {
            (Unit::Number, "/", Unit::Number) => number(total.terms[0] / next.terms[0]),
            (_, "/", Unit::Number) => total.times(next.terms[0].recip()),
            (_, "/", _) => total.beside(next).map(|(a, b)| number(a / b))?,
            (_, _, Unit::Number) => total.times(next.terms[0]),
            (Unit::Number, _, _) => next.times(total.terms[0]),
            _ => return invalid("one side of `*` must be a plain number"),
        };
    }
    Ok(total)
}

fn factor(p: &mut Input) -> Parsed<Quantity> {
    use std::f64::consts::{E, PI};
    let constants =
        [("pi", PI), ("e", E), ("infinity", f64::MAX), ("-infinity", f64::MIN), ("nan", f64::NAN)];
    let Some(node) = p.peek() else { return p.mismatch("a number") };
    let value = match constants.iter().find(|(name, _)| node.is_word(name)) {
        Some(&(_, value)) => Quantity::new(Unit::Number, [value, 0.0, 0.0]),
        None if node.token == Token::ParenthesisBlock => {
            Input::entire(&node.children, sum).map_err(Fault::Invalid)?
        }
        None => return quantity(p, "a number", |_| true),
    };
    p.advance();
    Ok(value)
}

/// Takes a quantity that `fits`. `kind` describes those that do.
pub(crate) fn quantity(
    p: &mut Input,
    kind: &'static str,
    fits: impl Fn(Quantity) -> bool,
) -> Parsed<Quantity> {
    let value = p.peek().map(evaluate).transpose()?.flatten();
    p.take(kind, |_| value.filter(|value| fits(*value)))
}

pub(crate) fn number(p: &mut Input) -> Parsed<f32> {
    Ok(quantity(p, "a number", |q| q.is(Unit::Number))?.value())
}

pub(crate) fn positive_number(p: &mut Input) -> Parsed<f32> {
    Ok(quantity(p, "a number", |q| q.is(Unit::Number))?.not_negative()?.value())
}

pub(crate) fn integer(p: &mut Input) -> Parsed<i32> {
    match p.peek().map(|node| &node.token) {
        Some(&Token::Number { int_value, .. }) => p.take("a whole number", |_| int_value),
        _ => {
            Ok((quantity(p, "a whole number", |q| q.is(Unit::Number))?.value() + 0.5).floor()
                as i32)
        }
    }
}

/// A percentage, where 1 is 100%.
pub(crate) fn percentage(p: &mut Input) -> Parsed<f32> {
    Ok(quantity(p, "a percentage", |q| q.is(Unit::Percent))?.fraction())
}

pub(crate) fn number_or_percentage(p: &mut Input) -> Parsed<f32> {
    p.maybe(number)?.map_or_else(|| percentage(p), Ok)
}

/// A length or a percentage.
pub(crate) fn length(p: &mut Input) -> Parsed<Length> {
    Ok(quantity(p, "a length", Quantity::is_length)?.length())
}

pub(crate) fn positive_length(p: &mut Input) -> Parsed<Length> {
    Ok(quantity(p, "a length", Quantity::is_length)?.not_negative()?.length())
}

/// A length with no percentage.
pub(crate) fn fixed_length(p: &mut Input) -> Parsed<Length> {
    Ok(quantity(p, "a length", |q| q.is_length() && !q.has_percent)?.length())
}

pub(crate) fn positive_fixed_length(p: &mut Input) -> Parsed<Length> {
    Ok(quantity(p, "a length", |q| q.is_length() && !q.has_percent)?.not_negative()?.length())
}

/// An angle in degrees.
pub(crate) fn angle(p: &mut Input) -> Parsed<f32> {
    Ok(quantity(p, "an angle", |q| q.is(Unit::Angle) || q.is_zero())?.value())
}

/// An angle or a percentage, as a fraction of a turn.
pub(crate) fn turns(p: &mut Input) -> Parsed<Length> {
    let q =
        quantity(p, "an angle", |q| matches!(q.unit, Unit::Angle | Unit::Percent) || q.is_zero())?;
    Ok(Length::fraction(q.value() / 360.0 + q.fraction()))
}
