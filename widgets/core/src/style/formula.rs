//! What a [`Length`] counts besides pixels and a percentage: a unit that depends on where it is
//! used, or a calculation that cannot be done before those are known.
//!
//! A length is `Copy`, so each distinct calculation is kept for the life of the process.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock, PoisonError, RwLock};

use indexmap::IndexSet;

use super::limits::{MAX_FORMULAS, MAX_LIST, finite};
use super::{Keyword, Length, LengthKind, keywords};

keywords! {
    pub(crate) enum LengthUnit {
        #[default] Em = "em", Rem = "rem", Ch = "ch", Ex = "ex", Vw = "vw", Vh = "vh",
        Vmin = "vmin", Vmax = "vmax", Cqw = "cqw", Cqh = "cqh", Cqmin = "cqmin", Cqmax = "cqmax",
    }
}

/// The number of a unit, or past those, of a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Basis([u8; 3]);

pub(crate) enum Meaning {
    Unit(LengthUnit),
    Formula(Arc<Formula>),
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

pub(crate) struct Formula {
    pub operation: Operation,
    pub operands: Box<[Length]>,
    pub has_percent: bool,
    /// Its operands, with theirs.
    terms: usize,
}

impl PartialEq for Formula {
    fn eq(&self, other: &Self) -> bool {
        (self.operation.name, &self.operands) == (other.operation.name, &other.operands)
    }
}

// No length holds a NaN.
impl Eq for Formula {}

impl Hash for Formula {
    fn hash<H: Hasher>(&self, state: &mut H) {
        for each in &self.operands {
            ([each.px, each.fraction, each.count].map(|n| (n + 0.0).to_bits()), each.basis)
                .hash(state);
        }
    }
}

static FORMULAS: LazyLock<RwLock<IndexSet<Arc<Formula>>>> = LazyLock::new(Default::default);

impl Basis {
    pub const fn unit(unit: LengthUnit) -> Self {
        Self([unit as u8, 0, 0])
    }

    pub fn number(self) -> u32 {
        u32::from_le_bytes([self.0[0], self.0[1], self.0[2], 0])
    }

    pub fn numbered(number: u32) -> Self {
        let [a, b, c, _] = number.to_le_bytes();
        Self([a, b, c])
    }

    /// Fails with the limit that the formula is past.
    pub fn formula(operation: Operation, operands: &[Length]) -> Result<Self, String> {
        let terms = operands.iter().map(|each| each.formula().map_or(1, |inner| inner.terms)).sum();
        if terms > MAX_LIST {
            return Err(format!("more than the limit of {MAX_LIST} terms in a calculation"));
        }
        let has_percent = operands.iter().any(|each| each.kind == LengthKind::Relative);
        let formula = Formula { operation, operands: operands.into(), has_percent, terms };
        let mut all = FORMULAS.write().unwrap_or_else(PoisonError::into_inner);
        let index = match all.get_index_of(&formula) {
            Some(index) => index,
            None if all.len() < MAX_FORMULAS => all.insert_full(Arc::new(formula)).0,
            None => return Err(format!("more than the limit of {MAX_FORMULAS} calculations")),
        };
        Ok(Self::numbered((LengthUnit::WORDS.len() + index) as u32))
    }

    pub fn meaning(self) -> Meaning {
        let number = self.number() as usize;
        LengthUnit::WORDS.get(number).map_or_else(
            || {
                let all = FORMULAS.read().unwrap_or_else(PoisonError::into_inner);
                Meaning::Formula(all[number - LengthUnit::WORDS.len()].clone())
            },
            |entry| Meaning::Unit(entry.1),
        )
    }
}

impl Length {
    pub(crate) fn formula(self) -> Option<Arc<Formula>> {
        match (self.count != 0.0).then(|| self.basis.meaning())? {
            Meaning::Formula(formula) => Some(formula),
            Meaning::Unit(_) => None,
        }
    }

    pub(crate) fn try_of(operation: Operation, operands: &[Self]) -> Result<Self, String> {
        let kind = operands.iter().map(|each| each.kind).max().unwrap_or_default();
        let basis = Basis::formula(operation, operands)?;
        Ok(Self { count: 1.0, basis, kind, ..Self::ZERO })
    }

    /// A formula past a limit is reported, and comes to its first operand.
    pub(crate) fn of_operation(operation: Operation, operands: &[Self]) -> Self {
        let report = |cause: &String| crate::log_error(format_args!("in a length: {cause}"));
        Self::try_of(operation, operands).inspect_err(report).unwrap_or(operands[0])
    }

    /// Whether it counts in the size of a window or a container.
    pub(crate) fn needs_window(self) -> bool {
        self.count != 0.0
            && match self.basis.meaning() {
                Meaning::Unit(unit) => unit.assumed(1.0) == 0.0,
                Meaning::Formula(formula) => {
                    formula.operands.iter().any(|each| each.needs_window())
                }
            }
    }

    /// In pixels, where 100% is `whole`.
    pub(crate) fn evaluate(self, whole: f32, size_of: &impl Fn(LengthUnit) -> f32) -> f32 {
        let each = match self.basis.meaning() {
            _ if self.count == 0.0 => 0.0,
            Meaning::Unit(unit) => size_of(unit),
            Meaning::Formula(formula) => {
                let values =
                    formula.operands.iter().map(|each| each.evaluate(whole, size_of).into());
                finite((formula.operation.apply)(&Vec::from_iter(values)) as f32)
            }
        };
        finite(self.px + self.fraction * whole + self.count * each)
    }

    /// With all units turned to pixels. What waits for a percentage stays a formula.
    pub(crate) fn in_pixels(self, size_of: &impl Fn(LengthUnit) -> f32) -> Self {
        let plain = Self { count: 0.0, basis: Basis::default(), ..self };
        let Some(formula) = self.formula().filter(|formula| formula.has_percent) else {
            return Self { px: Self { fraction: 0.0, ..self }.evaluate(0.0, size_of), ..plain };
        };
        let operands = Vec::from_iter(formula.operands.iter().map(|each| each.in_pixels(size_of)));
        let counted = match formula.operation.name {
            "" => operands.into_iter().fold(Self::ZERO, |sum, each| sum + each),
            _ => Self::of_operation(formula.operation, &operands),
        };
        plain + counted * self.count
    }
}

impl LengthUnit {
    /// Its size where no window, container or font is known.
    pub fn assumed(self, font_size: f32) -> f32 {
        match self {
            Self::Em => font_size,
            Self::Rem => 16.0,
            Self::Ch | Self::Ex => font_size / 2.0,
            _ => 0.0,
        }
    }
}
