//! Reads and works out formulas such as `SUM(A0:B3) / (C1 - 2)`.

use super::sheet::{Address, Fault, Sheet, Value};

/// Longer formulas are refused, which also bounds how deeply they nest.
const MAX_LENGTH: usize = 500;

pub enum Formula {
    Number(f64),
    Cell(Address),
    /// A rectangle of cells, as the argument of a function.
    Range(Vec<Address>),
    Call(Function, Vec<Formula>),
}

/// Operators are functions of two arguments.
type Function = fn(&[f64]) -> f64;

const SUMS: [(char, Function); 2] = [('+', |x| x[0] + x[1]), ('-', |x| x[0] - x[1])];
const PRODUCTS: [(char, Function); 2] = [('*', |x| x[0] * x[1]), ('/', |x| x[0] / x[1])];

fn function(name: &str) -> Option<Function> {
    Some(match name {
        "SUM" => |x| x.iter().sum(),
        "PRODUCT" => |x| x.iter().product(),
        "AVERAGE" => |x| x.iter().sum::<f64>() / x.len() as f64,
        "MIN" => |x| x.iter().copied().reduce(f64::min).unwrap_or(0.0),
        "MAX" => |x| x.iter().copied().reduce(f64::max).unwrap_or(0.0),
        _ => return None,
    })
}

impl Formula {
    pub fn parse(source: &str) -> Option<Self> {
        let source = (source.len() <= MAX_LENGTH).then(|| source.to_uppercase())?;
        let mut parser = Parser(&source);
        parser.sum().filter(|_| parser.0.trim().is_empty())
    }

    /// The cells that it reads.
    pub fn inputs(&self) -> Vec<Address> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Cell(cell) => vec![*cell],
            Self::Range(cells) => cells.clone(),
            Self::Call(_, arguments) => arguments.iter().flat_map(Self::inputs).collect(),
        }
    }

    /// An empty cell is zero. A range leaves out those that are empty or hold text.
    pub fn evaluate(&self, sheet: &Sheet) -> Result<f64, Fault> {
        match self {
            Self::Number(number) => Ok(*number),
            Self::Cell(cell) => match sheet.value(*cell) {
                Value::Empty => Ok(0.0),
                Value::Text => Err(Fault::Text),
                Value::Number(result) => result,
            },
            Self::Range(_) => Err(Fault::Syntax),
            Self::Call(function, arguments) => {
                let mut results = Vec::new();
                for argument in arguments {
                    match argument {
                        Self::Range(cells) => {
                            results.extend(
                                cells.iter().filter_map(|&cell| sheet.value(cell).number()),
                            );
                        }
                        single => results.push(single.evaluate(sheet)),
                    }
                }
                let numbers = results.into_iter().collect::<Result<Vec<_>, _>>()?;
                Some(function(&numbers)).filter(|result| result.is_finite()).ok_or(Fault::Number)
            }
        }
    }
}

/// Holds the text that is left to read.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn take(&mut self, symbol: char) -> bool {
        self.0.trim_start().strip_prefix(symbol).map(|rest| self.0 = rest).is_some()
    }

    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start();
        let end = text.find(|c: char| !c.is_ascii_alphanumeric() && c != '.');
        let (word, rest) = text.split_at(end.unwrap_or(text.len()));
        self.0 = rest;
        word
    }

    fn sum(&mut self) -> Option<Formula> {
        self.chain(SUMS, |parser| parser.chain(PRODUCTS, Self::factor))
    }

    /// Operands with any of `operators` between them, taken from the left.
    fn chain(
        &mut self,
        operators: [(char, Function); 2],
        operand: fn(&mut Self) -> Option<Formula>,
    ) -> Option<Formula> {
        let mut left = operand(self)?;
        while let Some((_, operator)) = operators.into_iter().find(|&(symbol, _)| self.take(symbol))
        {
            left = Formula::Call(operator, vec![left, operand(self)?]);
        }
        Some(left)
    }

    fn factor(&mut self) -> Option<Formula> {
        if self.take('-') {
            return Some(Formula::Call(|x| -x[0], vec![self.factor()?]));
        }
        if self.take('(') {
            return self.sum().filter(|_| self.take(')'));
        }
        let word = self.word();
        if let Some(function) = function(word).filter(|_| self.take('(')) {
            let mut arguments = vec![self.argument()?];
            while self.take(',') {
                arguments.push(self.argument()?);
            }
            return self.take(')').then_some(Formula::Call(function, arguments));
        }
        let number = || word.parse().ok().filter(|number: &f64| number.is_finite());
        Address::parse(word).map(Formula::Cell).or_else(|| number().map(Formula::Number))
    }

    fn argument(&mut self) -> Option<Formula> {
        match self.sum()? {
            Formula::Cell(corner) if self.take(':') => {
                Some(Formula::Range(corner.to(Address::parse(self.word())?)))
            }
            single => Some(single),
        }
    }
}
