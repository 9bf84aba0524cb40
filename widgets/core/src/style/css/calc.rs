//! `calc()` and the other mathematical functions.

use cssparser::Token;

use super::input::{Fault, Input, Parsed, invalid};
use super::number::{Quantity, Unit, quantity};
use super::tokens::{Gap, Node};
use crate::style::{Length, LengthUnit, Operation, Terms};

impl Quantity {
    fn unit_with(self, other: Self) -> Parsed<Self> {
        let unit = match (self.unit, other.unit) {
            (a, b) if a == b => a,
            (Unit::Percent, unit @ (Unit::Length | Unit::Angle))
            | (unit @ (Unit::Length | Unit::Angle), Unit::Percent) => unit,
            _ => return invalid("a calculation mixes units that do not go together"),
        };
        Ok(Self { unit, has_percent: self.has_percent || other.has_percent, ..self })
    }

    fn plus(self, other: Self) -> Parsed<Self> {
        let mut terms: [f64; 3] = std::array::from_fn(|i| self.terms[i] + other.terms[i]);
        let mut basis = if self.terms[1] == 0.0 { other.basis } else { self.basis };
        if other.terms[1] != 0.0 && other.basis != basis {
            let sum = self.length().terms().plus(other.length().terms(), 1.0);
            let Terms { count, meaning, .. } = sum.map_err(Fault::Invalid)?;
            terms[1] = count.into();
            basis = Terms::counting(1.0, meaning).try_length().map_err(Fault::Invalid)?;
        }
        Ok(Self { terms, basis, ..self.unit_with(other)? })
    }

    /// Converts `rem`, `ch` and `ex` to pixels and ems at assumed sizes. A result that is not a
    /// length cannot be deferred until their real sizes are known.
    fn assumed(self) -> Self {
        let [px, count, fraction] = self.terms;
        let terms = match self.basis {
            basis if basis == Length::rem(1.0) => [px + 16.0 * count, 0.0, fraction],
            basis if [Length::ch(1.0), Length::counting(1.0, LengthUnit::Ex)].contains(&basis) => {
                [px, count / 2.0, fraction]
            }
            _ => return self,
        };
        Self { terms, basis: Length::em(1.0), ..self }
    }

    fn times(self, factor: f64) -> Self {
        Self { terms: self.terms.map(|term| if term == 0.0 { 0.0 } else { term * factor }), ..self }
    }
}

fn number(value: f64) -> Quantity {
    Quantity::new(Unit::Number, [value, 0.0, 0.0])
}

fn unitless(quantity: Quantity) -> Quantity {
    number(quantity.terms.iter().sum())
}

/// Applies `formula` to values, if they can be compared here and now. The result has their unit.
fn alike(values: &[Quantity], formula: impl Fn(&[f64]) -> f64) -> Parsed<Option<Quantity>> {
    let kind = values[1..].iter().try_fold(values[0], |all, next| all.unit_with(*next))?;
    let mut used = (0..3).filter(|&term| values.iter().any(|value| value.terms[term] != 0.0));
    let term = used.next().unwrap_or(if kind.unit == Unit::Percent { 2 } else { 0 });
    let mut counted = values.iter().filter(|value| value.terms[1] != 0.0);
    let basis = counted.clone().next().map_or(Length::em(1.0), |value| value.basis);
    // A formula may be negative, which would reverse a comparison of its coefficients.
    let is_unlike = |value: &Quantity| value.basis != basis || value.has_formula();
    if used.next().is_some() || counted.any(is_unlike) {
        return Ok(None);
    }
    let mut terms = [0.0; 3];
    terms[term] = formula(&values.iter().map(|value| value.terms[term]).collect::<Vec<_>>());
    Ok(Some(Quantity { terms, basis, ..kind }))
}

/// As [`alike`], for a result that is wanted as a plain number.
fn ratio(values: &[Quantity], formula: impl Fn(&[f64]) -> f64) -> Parsed<Quantity> {
    let values = Vec::from_iter(values.iter().map(|value| value.assumed()));
    let refusal = || invalid("only lengths of one unit can give a number or an angle");
    alike(&values, formula)?.map_or_else(refusal, |result| Ok(unitless(result)))
}

/// A function of lengths, kept as a formula until their units can be resolved.
fn deferred(values: &[Quantity], operation: Operation) -> Parsed<Quantity> {
    if !values.iter().all(|value| value.is_length()) {
        return invalid("comparing angles with percentages is not supported");
    }
    let operands = Vec::from_iter(values.iter().map(|value| value.length()));
    Length::try_of(operation, &operands).map(Quantity::of_formula).map_err(Fault::Invalid)
}

/// The units that a function takes and gives.
#[derive(Clone, Copy, PartialEq)]
enum Units {
    Same,
    Numbers,
    AnyToNumber,
    AngleToNumber,
    NumberToAngle,
    AnyToAngle,
}

/// A name, the least and most arguments, the units, and the formula. Angles are in radians.
type Function = (&'static str, [usize; 2], Units, fn(&[f64]) -> f64);

const FUNCTIONS: &[Function] = &[
    ("min", [1, usize::MAX], Units::Same, Operation::MIN.apply),
    ("max", [1, usize::MAX], Units::Same, Operation::MAX.apply),
    ("clamp", [3, 3], Units::Same, Operation::CLAMP.apply),
    ("hypot", [1, usize::MAX], Units::Same, |v| v.iter().copied().fold(0.0, f64::hypot)),
    ("abs", [1, 1], Units::Same, |v| v[0].abs()),
    ("round", [2, 2], Units::Same, |v| (v[0] / v[1].abs() + 0.5).floor() * v[1].abs()),
    ("mod", [2, 2], Units::Same, |v| v[0] - v[1] * (v[0] / v[1]).floor()),
    ("rem", [2, 2], Units::Same, |v| v[0] % v[1]),
    ("sign", [1, 1], Units::AnyToNumber, |v| if v[0] == 0.0 { 0.0 } else { v[0].signum() }),
    ("pow", [2, 2], Units::Numbers, |v| v[0].powf(v[1])),
    ("sqrt", [1, 1], Units::Numbers, |v| v[0].sqrt()),
    ("exp", [1, 1], Units::Numbers, |v| v[0].exp()),
    ("log", [1, 2], Units::Numbers, |v| v[0].ln() / v.get(1).map_or(1.0, |base| base.ln())),
    ("sin", [1, 1], Units::AngleToNumber, |v| v[0].sin()),
    ("cos", [1, 1], Units::AngleToNumber, |v| v[0].cos()),
    ("tan", [1, 1], Units::AngleToNumber, |v| v[0].tan()),
    ("asin", [1, 1], Units::NumberToAngle, |v| v[0].asin()),
    ("acos", [1, 1], Units::NumberToAngle, |v| v[0].acos()),
    ("atan", [1, 1], Units::NumberToAngle, |v| v[0].atan()),
    ("atan2", [2, 2], Units::AnyToAngle, |v| v[0].atan2(v[1])),
];

/// The value of a mathematical function, or `None` if `node` is something else.
pub(super) fn calculate(node: &Node) -> Parsed<Option<Quantity>> {
    if node.is_function("calc") {
        return Input::entire(&node.children, sum).map(Some).map_err(Fault::Invalid);
    }
    let Some(&(name, [least, most], units, formula)) =
        FUNCTIONS.iter().find(|function| node.is_function(function.0))
    else {
        return Ok(None);
    };
    let mut values = Input::entire(&node.children, |p| p.commas(sum)).map_err(Fault::Invalid)?;
    if !(least..=most).contains(&values.len()) {
        return invalid(format!("{name}() does not take {} values", values.len()));
    }
    if units == Units::AngleToNumber && values[0].is(Unit::Angle) {
        values[0] = number(values[0].terms[0].to_radians());
    }
    let takes_any = matches!(units, Units::Same | Units::AnyToNumber | Units::AnyToAngle);
    if !takes_any && !values[0].is(Unit::Number) {
        return invalid(format!("{name}() does not take that unit"));
    }
    Ok(Some(match units {
        Units::Same | Units::Numbers => match alike(&values, formula)? {
            Some(result) => result,
            None => deferred(&values, Operation { name, apply: formula })?,
        },
        Units::AnyToNumber | Units::AngleToNumber => ratio(&values, formula)?,
        Units::NumberToAngle | Units::AnyToAngle => {
            Quantity::new(Unit::Angle, [ratio(&values, formula)?.terms[0].to_degrees(), 0.0, 0.0])
        }
    }))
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
    let mut total = factor(p)?;
    while let Some(mark) = ["*", "/"].into_iter().find(|mark| p.mark(mark)) {
        let next = factor(p)?;
        total = match (total.unit, mark, next.unit) {
            (Unit::Number, "/", Unit::Number) => number(total.terms[0] / next.terms[0]),
            (_, "/", Unit::Number) => total.times(next.terms[0].recip()),
            (_, "/", _) => ratio(&[total, next], |v| v[0] / v[1])?,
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
        Some(&(_, value)) => number(value),
        None if node.token == Token::ParenthesisBlock => {
            Input::entire(&node.children, sum).map_err(Fault::Invalid)?
        }
        None => return quantity(p, "a number", |_| true),
    };
    p.advance();
    Ok(value)
}
