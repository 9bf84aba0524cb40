//! The cells, and how a change spreads among them. Nothing here knows of the UI.

use std::collections::{HashMap, HashSet};
use std::fmt;

use super::formula::Formula;

pub const COLUMNS: usize = 26;
pub const ROWS: usize = 100;

/// From A0 to Z99.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Address {
    pub column: usize,
    pub row: usize,
}

impl Address {
    pub fn parse(word: &str) -> Option<Self> {
        let letter = word.bytes().next().filter(u8::is_ascii_uppercase)?;
        let row = word[1..].parse().ok().filter(|&row| row < ROWS)?;
        Some(Self { column: (letter - b'A').into(), row })
    }

    pub fn letter(column: usize) -> char {
        (b'A' + column as u8).into()
    }

    /// The rectangle that has this corner and the opposite one.
    pub fn to(self, other: Self) -> Vec<Self> {
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let row = |row| between(self.column, other.column).map(move |column| Self { column, row });
        between(self.row, other.row).flat_map(row).collect()
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letter(self.column), self.row)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Fault {
    Syntax,
    /// The formula reads its own result, or that of one which does.
    Cycle,
    /// Arithmetic on text.
    Text,
    /// No finite result, as from a division by zero.
    Number,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Value {
    #[default]
    Empty,
    Text,
    Number(Result<f64, Fault>),
}

impl Value {
    pub fn number(self) -> Option<Result<f64, Fault>> {
        if let Self::Number(result) = self { Some(result) } else { None }
    }
}

#[derive(Default)]
struct Cell {
    source: String,
    formula: Option<Formula>,
    value: Value,
    /// The cells whose formulas read this one.
    readers: HashSet<Address>,
}

#[derive(Default)]
pub struct Sheet(HashMap<Address, Cell>);

impl Sheet {
    /// What the user typed.
    pub fn source(&self, at: Address) -> &str {
        self.0.get(&at).map_or("", |cell| &cell.source)
    }

    pub fn value(&self, at: Address) -> Value {
        self.0.get(&at).map_or(Value::Empty, |cell| cell.value)
    }

    /// What the cell shows.
    pub fn text(&self, at: Address) -> String {
        match self.value(at).number() {
            None => self.source(at).into(),
            // Rounding hides the error in 0.1 + 0.2, and adding zero turns -0 into 0.
            Some(Ok(number)) => {
                (format!("{number:.12e}").parse().unwrap_or(number) + 0.0).to_string()
            }
            Some(Err(Fault::Syntax)) => "#SYNTAX".into(),
            Some(Err(Fault::Cycle)) => "#CYCLE".into(),
            Some(Err(Fault::Text)) => "#TEXT".into(),
            Some(Err(Fault::Number)) => "#NUMBER".into(),
        }
    }

    /// Changes a cell, and works out again only those that depend on it. It returns them all.
    pub fn set(&mut self, at: Address, source: &str) -> Vec<Address> {
        let source = source.trim();
        let (formula, value) = match (source.strip_prefix('='), source.parse::<f64>()) {
            (Some(formula), _) => (Formula::parse(formula), Value::Number(Err(Fault::Syntax))),
            (_, Ok(number)) if number.is_finite() => (None, Value::Number(Ok(number))),
            _ => (None, if source.is_empty() { Value::Empty } else { Value::Text }),
        };
        for input in self.cell(at).formula.take().iter().flat_map(Formula::inputs) {
            self.cell(input).readers.remove(&at);
        }
        for input in formula.iter().flat_map(Formula::inputs) {
            self.cell(input).readers.insert(at);
        }
        let cell = self.cell(at);
        (cell.source, cell.formula, cell.value) = (source.into(), formula, value);
        self.spread_from(at)
    }

    fn cell(&mut self, at: Address) -> &mut Cell {
        self.0.entry(at).or_default()
    }

    /// Each cell waits for all its inputs that change. Those left waiting are in or after a cycle.
    fn spread_from(&mut self, start: Address) -> Vec<Address> {
        let mut waiting = HashMap::from([(start, 0)]);
        let mut unvisited = vec![start];
        while let Some(at) = unvisited.pop() {
            for &reader in &self.0[&at].readers {
                unvisited.extend((!waiting.contains_key(&reader)).then_some(reader));
                *waiting.entry(reader).or_insert(0) += 1;
            }
        }
        let mut ready = Vec::from_iter((waiting[&start] == 0).then_some(start));
        while let Some(at) = ready.pop() {
            if let Some(result) = self.0[&at].formula.as_ref().map(|formula| formula.evaluate(self))
            {
                self.cell(at).value = Value::Number(result);
            }
            for &reader in &self.0[&at].readers {
                let inputs = waiting.entry(reader).or_default();
                *inputs -= 1;
                ready.extend((*inputs == 0).then_some(reader));
            }
        }
        for (&at, _) in waiting.iter().filter(|&(_, &inputs)| inputs > 0) {
            self.cell(at).value = Value::Number(Err(Fault::Cycle));
        }
        waiting.into_keys().collect()
    }
}
