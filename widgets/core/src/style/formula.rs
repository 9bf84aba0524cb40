//! What a [`Length`] counts besides pixels and a percentage: a unit that depends on where it is
//! used, or a calculation that cannot be done before those are known.

use smallvec::SmallVec;

use super::formula_table;
use super::limits::{MAX_LIST, finite};
use super::{Keyword, Length, LengthKind, keywords};

/// Nested sums are flattened into one, as long as the result has at most this many parts.
const MAX_FLAT_PARTS: usize = 16;

keywords! {
    pub(crate) enum LengthUnit {
        #[default] Em = "em", Rem = "rem", Ch = "ch", Ex = "ex", Vw = "vw", Vh = "vh",
        Vmin = "vmin", Vmax = "vmax", Cqw = "cqw", Cqh = "cqh", Cqmin = "cqmin", Cqmax = "cqmax",
    }
}

/// Identifies a unit or, for values past the last unit, a template in the [table](formula_table) of
/// formulas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Basis([u8; 3]);

/// A [`Length`] taken apart: `plain` plus `count` times `meaning`.
#[derive(Clone)]
pub(crate) struct Terms {
    /// The pixels and the percentage, with the kind of the whole length.
    pub plain: Length,
    pub count: f32,
    pub meaning: Meaning,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Meaning {
    Unit(LengthUnit),
    Formula(Formula),
}

/// One of CSS's mathematical functions, or with no name, a sum.
#[derive(Clone, Copy)]
pub(crate) struct Operation {
    pub name: &'static str,
    pub apply: fn(&[f64]) -> f64,
}

impl Operation {
    pub const SUM: Self = Self { name: "", apply: |v| v.iter().sum() };
    pub const MIN: Self =
        Self { name: "min", apply: |v| v.iter().copied().fold(f64::INFINITY, f64::min) };
    pub const MAX: Self =
        Self { name: "max", apply: |v| v.iter().copied().fold(f64::NEG_INFINITY, f64::max) };
    pub const CLAMP: Self = Self { name: "clamp", apply: |v| v[1].min(v[2]).max(v[0]) };
}

#[derive(Clone)]
pub(crate) struct Formula {
    pub operation: Operation,
    pub operands: Vec<Length>,
    /// The number of operands, counting those of nested formulas.
    pub size: usize,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        (self.operation.name, &self.operands) == (other.operation.name, &other.operands)
    }
}

impl Formula {
    /// Fails with the limit that the formula is past.
    fn new(operation: Operation, operands: Vec<Length>) -> Result<Self, String> {
        let size_of = |each: &Length| match each.terms().meaning {
            Meaning::Unit(_) => 1,
            Meaning::Formula(inner) => inner.size,
        };
        match operands.iter().map(size_of).sum() {
            size @ ..=MAX_LIST => Ok(Self { operation, operands, size }),
            _ => Err(format!("more than the limit of {MAX_LIST} terms in a calculation")),
        }
    }

    fn is_sum(&self) -> bool {
        self.operation.name.is_empty()
    }
}

impl Meaning {
    fn has_percent(&self) -> bool {
        let is_relative = |each: &Length| each.kind == LengthKind::Relative;
        matches!(self, Self::Formula(formula) if formula.operands.iter().any(is_relative))
    }
}

impl Basis {
    pub const fn unit(unit: LengthUnit) -> Self {
        Self([unit as u8, 0, 0])
    }

    pub fn of_template(index: usize) -> Self {
        let [a, b, c, _] = ((LengthUnit::WORDS.len() + index) as u32).to_le_bytes();
        Self([a, b, c])
    }

    /// The index of the formula's template, or `None` if the basis is a unit.
    #[inline]
    pub fn template(self) -> Option<usize> {
        let number = u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0]);
        (number as usize).checked_sub(LengthUnit::WORDS.len())
    }
}

/// Logs a length that is past a limit, which then comes to `fallback`.
pub(crate) fn or_reported(length: Result<Length, String>, fallback: Length) -> Length {
    length.unwrap_or_else(|cause| {
        crate::log_error(format_args!("in a length: {cause}"));
        fallback
    })
}

impl Terms {
    /// `count` times `meaning`, and nothing more.
    pub fn counting(count: f32, meaning: Meaning) -> Self {
        let plain = if meaning.has_percent() { Length::fraction(0.0) } else { Length::ZERO };
        Self { plain, count, meaning }
    }

    /// Puts the length together, or fails with the limit that it is past.
    pub fn try_length(&self) -> Result<Length, String> {
        match &self.meaning {
            _ if self.count == 0.0 => Ok(self.plain),
            Meaning::Unit(unit) => {
                Ok(Length { count: self.count, basis: Basis::unit(*unit), ..self.plain })
            }
            Meaning::Formula(formula) => formula_table::pack(self.plain, self.count, formula),
        }
    }

    pub fn length(&self) -> Length {
        or_reported(self.try_length(), self.plain)
    }

    /// Whether the length needs an explicit percentage term, even `0%`, besides any in its formula.
    pub fn has_own_percentage(&self) -> bool {
        self.plain.fraction != 0.0
            || self.plain.kind == LengthKind::Relative && !self.meaning.has_percent()
    }

    /// This plus `weight` times `other`. Like parts are added up, so a sum that is added to again
    /// and again stays small.
    pub fn plus(self, other: Self, weight: f32) -> Result<Self, String> {
        let plain = self.plain.sum(other.plain, weight);
        let both = [(self.count, self.meaning), (finite(other.count * weight), other.meaning)];
        let mut parts = merged(both.clone());
        if parts.len() > 1 {
            let flat = merged(both.into_iter().flat_map(parts_of_sum));
            if flat.len() <= MAX_FLAT_PARTS {
                parts = flat;
            }
        }
        let (count, meaning) = if parts.len() > 1 {
            let operand = |(count, meaning)| Self::counting(count, meaning).try_length();
            let operands = parts.into_iter().map(operand).collect::<Result<_, _>>()?;
            (1.0, Meaning::Formula(Formula::new(Operation::SUM, operands)?))
        } else {
            parts.pop().unwrap_or((0.0, Meaning::Unit(LengthUnit::Em)))
        };
        Ok(Self { plain, count, meaning })
    }

    fn evaluate(&self, whole: f32, size_of: &impl Fn(LengthUnit) -> f32) -> f32 {
        let each = match &self.meaning {
            _ if self.count == 0.0 => 0.0,
            Meaning::Unit(unit) => size_of(*unit),
            Meaning::Formula(formula) => {
                let values =
                    formula.operands.iter().map(|each| each.evaluate(whole, size_of).into());
                finite((formula.operation.apply)(&SmallVec::<[f64; 4]>::from_iter(values)) as f32)
            }
        };
        finite(self.plain.px + self.plain.fraction * whole + self.count * each)
    }
}

/// Splits a sum whose coefficient is 1 into its operands. Any other part stays whole.
fn parts_of_sum(part: (f32, Meaning)) -> Vec<(f32, Meaning)> {
    match part {
        (1.0, Meaning::Formula(formula)) if formula.is_sum() => {
            let operands = formula.operands.into_iter().map(Length::terms);
            operands.map(|each| (each.count, each.meaning)).collect()
        }
        _ => vec![part],
    }
}

/// Adds up the counts of like parts, and leaves out those that come to nothing.
fn merged(parts: impl IntoIterator<Item = (f32, Meaning)>) -> Vec<(f32, Meaning)> {
    let mut all = Vec::<(f32, Meaning)>::new();
    for (count, meaning) in parts {
        match all.iter_mut().find(|known| known.1 == meaning) {
            Some(known) => known.0 = finite(known.0 + count),
            None => all.push((count, meaning)),
        }
    }
    all.retain(|part| part.0 != 0.0);
    all
}

impl Length {
    #[inline]
    pub(crate) fn is_formula(self) -> bool {
        self.basis.template().is_some()
    }

    #[inline]
    pub(crate) fn terms(self) -> Terms {
        if let Some(template) = self.basis.template() {
            return formula_table::unpack(template, self);
        }
        let unit = LengthUnit::WORDS[usize::from(self.basis.0[0])].1;
        let plain = Self { count: 0.0, basis: Basis::default(), ..self };
        Terms { plain, count: self.count, meaning: Meaning::Unit(unit) }
    }

    pub(crate) fn try_of(operation: Operation, operands: &[Self]) -> Result<Self, String> {
        let formula = Formula::new(operation, operands.into())?;
        Terms::counting(1.0, Meaning::Formula(formula)).try_length()
    }

    /// A formula past a limit is reported, and comes to its first operand.
    pub(crate) fn of_operation(operation: Operation, operands: &[Self]) -> Self {
        or_reported(Self::try_of(operation, operands), operands[0])
    }

    /// Whether the length depends on the size of a window or a container.
    pub(crate) fn needs_window(self) -> bool {
        match self.terms().meaning {
            Meaning::Unit(unit) => unit.assumed(1.0) == 0.0,
            Meaning::Formula(formula) => formula.operands.iter().any(|each| each.needs_window()),
        }
    }

    /// In pixels, where 100% is `whole`.
    pub(crate) fn evaluate(self, whole: f32, size_of: &impl Fn(LengthUnit) -> f32) -> f32 {
        self.terms().evaluate(whole, size_of)
    }

    /// Converts all units to pixels. A formula that depends on a percentage stays a formula.
    pub(crate) fn in_pixels(self, size_of: &impl Fn(LengthUnit) -> f32) -> Self {
        let terms = self.terms();
        let formula = match &terms.meaning {
            Meaning::Formula(formula) if terms.meaning.has_percent() => formula,
            _ => return Self { px: terms.evaluate(0.0, size_of), ..terms.plain },
        };
        let operands = Vec::from_iter(formula.operands.iter().map(|each| each.in_pixels(size_of)));
        let counted = match formula.is_sum() {
            true => operands.into_iter().fold(Self::ZERO, |sum, each| sum + each),
            false => Self::of_operation(formula.operation, &operands),
        };
        terms.plain.sum(counted, terms.count)
    }
}

impl LengthUnit {
    /// The unit's size in pixels when no window, container or font is known.
    pub fn assumed(self, font_size: f32) -> f32 {
        match self {
            Self::Em => font_size,
            Self::Rem => 16.0,
            Self::Ch | Self::Ex => font_size / 2.0,
            _ => 0.0,
        }
    }
}
