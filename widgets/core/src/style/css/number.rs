//! Numbers with units.

use cssparser::Token;

use super::calc::calculate;
use super::error::excerpt;
use super::input::{Fault, Input, Parsed, invalid};
use super::tokens::Node;
use crate::style::limits::finite;
use crate::style::{Keyword, Length, LengthKind, LengthUnit, Terms};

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
    /// Pixels, degrees, seconds or a number; then a count of `basis`; then a percentage, where 1 is 100%.
    pub terms: [f64; 3],
    /// What the second term counts: one relative unit, or a bare formula.
    pub basis: Length,
    pub has_percent: bool,
    /// Whether the value is a literal. Out of range, a calculation is clamped rather than refused.
    pub is_literal: bool,
}

/// Each unit's kind, and its size in pixels, degrees or seconds.
const UNITS: &[(&str, Unit, f64)] = &[
    ("px", Unit::Length, 1.0),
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
    pub fn new(unit: Unit, terms: [f64; 3]) -> Self {
        Self {
            unit,
            terms,
            basis: Length::em(1.0),
            has_percent: unit == Unit::Percent,
            is_literal: true,
        }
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

    pub fn is_length(self) -> bool {
        matches!(self.unit, Unit::Length | Unit::Percent) || self.is_zero()
    }

    pub fn length(self) -> Length {
        let kind = if self.has_percent { LengthKind::Relative } else { LengthKind::Fixed };
        let [px, count, fraction] = self.terms.map(|term| finite(term as f32));
        let plain = Length { px, fraction, kind, ..Length::ZERO };
        Terms { plain, count, ..self.basis.terms() }.length()
    }

    pub fn of_formula(basis: Length) -> Self {
        let has_percent = basis.kind == LengthKind::Relative;
        Self { basis, has_percent, ..Self::new(Unit::Length, [0.0, 1.0, 0.0]) }
    }

    pub fn has_formula(self) -> bool {
        self.terms[1] != 0.0 && self.basis.is_formula()
    }

    pub fn not_negative(mut self) -> Parsed<Self> {
        if !self.has_formula() && self.terms.iter().all(|term| finite(*term as f32) <= 0.0) {
            if self.is_literal && self.terms != [0.0; 3] {
                return invalid("the value cannot be negative");
            }
            self.terms = [0.0; 3];
        }
        Ok(self)
    }
}

/// Parses a relative unit. The small, large and dynamic viewport units all mean the window, and the
/// inline axis is always horizontal.
fn relative_unit(name: &str) -> Option<LengthUnit> {
    let name = name.to_ascii_lowercase();
    let name = match name
        .strip_prefix(['s', 'l', 'd'])
        .filter(|rest| rest.starts_with('v'))
        .unwrap_or(&name)
    {
        "vi" => "vw",
        "vb" => "vh",
        "cqi" => "cqw",
        "cqb" => "cqh",
        name => name,
    };
    LengthUnit::WORDS.iter().find(|entry| entry.0 == name).map(|entry| entry.1)
}

/// The value of a token or of a calculation, or `None` if it is neither.
fn evaluate(node: &Node) -> Parsed<Option<Quantity>> {
    let quantity = match &node.token {
        Token::Number { value, .. } => Quantity::new(Unit::Number, [f64::from(*value), 0.0, 0.0]),
        Token::Percentage { unit_value, .. } => {
            Quantity::new(Unit::Percent, [0.0, 0.0, f64::from(*unit_value)])
        }
        Token::Dimension { unit, .. } if unit.eq_ignore_ascii_case("fr") => return Ok(None),
        Token::Dimension { value, unit, .. } => {
            match UNITS.iter().find(|known| unit.eq_ignore_ascii_case(known.0)) {
                Some(&(_, unit, size)) => Quantity::new(unit, [f64::from(*value) * size, 0.0, 0.0]),
                None => {
                    let unknown =
                        || Fault::Invalid(format!("the unit `{}` is not supported", excerpt(unit)));
                    let basis = Length::counting(1.0, relative_unit(unit).ok_or_else(unknown)?);
                    Quantity { basis, ..Quantity::new(Unit::Length, [0.0, f64::from(*value), 0.0]) }
                }
            }
        }
        _ => return Ok(calculate(node)?.map(|result| Quantity { is_literal: false, ..result })),
    };
    Ok(Some(quantity))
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
