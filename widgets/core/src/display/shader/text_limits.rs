//! Limits that must hold before naga reads a shader. It recurses over expressions and declarations,
//! and copies a constant whole at each use.

use naga::Span;
use rustc_hash::FxHashMap;

use super::tokens::{Declaration, Kind, Token, text_at, text_before};
use super::{MAX_DEPTH, MAX_TYPE_BYTES, ShaderError};

/// The most values that naga may copy, summed over all uses of constants.
const MAX_COPIED_VALUES: usize = 1 << 20;
/// The most values that a scalar, vector or matrix holds.
const MATRIX_VALUES: usize = 16;
/// The values charged for a zeroed array or struct. naga expands one only if it is misused.
const ZEROS_VALUES: usize = 512;

pub fn check(source: &str, declarations: &[Declaration<'_>]) -> Result<(), ShaderError> {
    let named = declarations.iter().filter_map(|each| Some((each.name?, each)));
    let mut survey = Survey {
        source,
        declared: named.collect(),
        measured: FxHashMap::default(),
        copied_values: 0,
        zeros: Vec::new(),
    };
    for declaration in declarations {
        survey.declaration(declaration, 0)?;
    }
    check_zeros(source, survey.zeros)
}

/// Upper bounds for a declaration.
#[derive(Clone, Copy, Default)]
struct Measure {
    /// The depth of its syntax, with the types and constants that it names expanded.
    depth: usize,
    /// The longest chain of declarations that starts with it.
    chain: usize,
    /// How many values naga copies at each use of the declaration.
    values: usize,
    /// Whether it may be, or hold, an array or a struct.
    is_composite: bool,
}

impl Measure {
    fn max(self, other: Self) -> Self {
        Self {
            depth: self.depth.max(other.depth),
            chain: self.chain.max(other.chain),
            values: self.values.max(other.values),
            is_composite: self.is_composite || other.is_composite,
        }
    }
}

/// The depth of the syntax between a pair of brackets. Each operator counts as a level, as does
/// each `else`.
#[derive(Default)]
struct Level {
    /// The index of the opening bracket.
    open: usize,
    operand: usize,
    deepest_operand: usize,
    operators: usize,
    branches: usize,
    deepest: usize,
}

impl Level {
    fn depth(&self) -> usize {
        self.deepest.max(self.branches + self.operators + self.deepest_operand.max(self.operand))
    }

    fn end_item(&mut self, branches: usize) {
        *self = Self { open: self.open, deepest: self.depth(), branches, ..Self::default() };
    }
}

struct Survey<'a> {
    source: &'a str,
    declared: FxHashMap<&'a str, &'a Declaration<'a>>,
    /// The measures so far, keyed by each declaration's offset in the source.
    measured: FxHashMap<usize, Measure>,
    copied_values: usize,
    /// Each `T()` that makes an array or struct of zeros: the offsets of its start and its brackets.
    zeros: Vec<[usize; 3]>,
}

impl<'a> Survey<'a> {
    fn declaration(&mut self, of: &Declaration<'a>, users: usize) -> Result<Measure, ShaderError> {
        let key = of.tokens[0].start;
        if let Some(known) = self.measured.get(&key) {
            return Ok(*known);
        }
        // This placeholder stops the recursion on a cycle, which naga will report.
        self.measured.insert(key, Measure::default());
        let whole = self.measure(of.tokens, &mut FxHashMap::default(), users)?;
        let measure = match of.keyword {
            "const" => whole,
            "struct" | "alias" => Measure {
                values: 0,
                is_composite: whole.is_composite || of.keyword == "struct",
                ..whole
            },
            _ => Measure { chain: whole.chain, ..Measure::default() },
        };
        self.measured.insert(key, measure);
        Ok(measure)
    }

    /// `locals` has the constants so far of the function that `tokens` are in. `users` is how many
    /// declarations are waiting on this one.
    fn measure(
        &mut self,
        tokens: &'a [Token<'a>],
        locals: &mut FxHashMap<&'a str, Measure>,
        users: usize,
    ) -> Result<Measure, ShaderError> {
        let (mut whole, mut level, mut outer) = (Measure::default(), Level::default(), Vec::new());
        let mut index = 0;
        while let Some(token) = tokens.get(index) {
            let (mut copied, after) = (0, text_at(tokens, index + 1));
            match (token.kind, token.text) {
                (Kind::Word, "const") if index > 0 && users < MAX_DEPTH => {
                    let length =
                        tokens[index..].iter().take_while(|token| token.text != ";").count();
                    let local = self.measure(&tokens[index..index + length], locals, users + 1)?;
                    let known = locals.entry(after).or_default();
                    *known = known.max(local);
                    whole.chain = whole.chain.max(local.chain - 1);
                    index += length - 1;
                }
                (Kind::Word, "else") => level.end_item(level.branches + 1),
                (Kind::Word, _) if users < MAX_DEPTH => {
                    let used = self.look_up(tokens, index, locals, users)?;
                    level.operand = level.operand.max(used.depth);
                    whole = Measure { values: whole.values + 1, ..whole.max(used) };
                    copied = used.values;
                    if used.is_composite && after == "(" && text_at(tokens, index + 2) == ")" {
                        self.zeros.push([token.start, token.end(), tokens[index + 2].end()]);
                        copied += ZEROS_VALUES;
                    }
                }
                (Kind::Word | Kind::Number, _) => whole.values += 1,
                (Kind::Open, _) => {
                    outer.push(std::mem::replace(
                        &mut level,
                        Level { open: index, ..Level::default() },
                    ));
                }
                (Kind::Close, text) => {
                    let inner = std::mem::replace(&mut level, outer.pop().unwrap_or_default());
                    level.operand = level.operand.max(inner.depth()) + 1;
                    if text == "}" && after != "else" {
                        level.end_item(0);
                    } else if text == ">"
                        && text_before(tokens, inner.open) == "array"
                        && [after, text_at(tokens, index + 2)] == ["(", ")"]
                    {
                        self.zeros.push([
                            tokens[inner.open - 1].start,
                            token.end(),
                            tokens[index + 2].end(),
                        ]);
                        copied = ZEROS_VALUES;
                    }
                }
                (Kind::Sign, ",") => level.end_item(level.branches),
                (Kind::Sign, ";") => level.end_item(0),
                (Kind::Sign, ".") => level.operand += 1,
                (Kind::Sign, _) => {
                    level.deepest_operand =
                        level.deepest_operand.max(std::mem::take(&mut level.operand));
                    level.operators += 1;
                }
            }
            whole.values += copied;
            self.copied_values += copied;
            self.check(token, outer.len() + level.depth(), users.max(whole.chain))?;
            index += 1;
        }
        let values =
            if whole.is_composite { whole.values } else { whole.values.min(MATRIX_VALUES) };
        Ok(Measure { depth: level.depth(), chain: whole.chain + 1, values, ..whole })
    }

    fn look_up(
        &mut self,
        tokens: &'a [Token<'a>],
        index: usize,
        locals: &FxHashMap<&str, Measure>,
        users: usize,
    ) -> Result<Measure, ShaderError> {
        let (name, after) = (tokens[index].text, text_at(tokens, index + 1));
        let is_own_member = tokens[0].text == "struct" && after == ":";
        if is_own_member || matches!(text_before(tokens, index), "." | "@" | "const") {
            return Ok(Measure::default());
        }
        let local = locals.get(name).copied().unwrap_or_default();
        let global = match self.declared.get(name) {
            // A function is only ever called, so any other use of its name means a local.
            Some(&global) if global.keyword != "fn" || after == "(" => {
                self.declaration(global, users + 1)?
            }
            _ => Measure::default(),
        };
        Ok(local.max(global).max(Measure { is_composite: name == "array", ..Measure::default() }))
    }

    fn check(&self, token: &Token<'_>, depth: usize, chain: usize) -> Result<(), ShaderError> {
        let message = if depth > MAX_DEPTH {
            format!(
                "this is past the limit of {MAX_DEPTH} levels of operators, brackets and branches"
            )
        } else if chain >= MAX_DEPTH {
            format!("this is past the limit of {MAX_DEPTH} declarations that each use the next")
        } else if self.copied_values > MAX_COPIED_VALUES {
            format!("the uses of constants are past the limit of {MAX_COPIED_VALUES} values in all")
        } else {
            return Ok(());
        };
        Err(ShaderError::new(message).at(Some(Span::from(token.start..token.end())), self.source))
    }
}

/// Refuses a zero value of a huge type, which naga would expand before noticing any misuse of it.
///
/// Only naga can work out the size of a type. So it parses a copy of the source in which each `T()`
/// is an element of an array, whose length makes naga's size limit trip exactly when ours would.
fn check_zeros(source: &str, zeros: Vec<[usize; 3]>) -> Result<(), ShaderError> {
    if zeros.is_empty() {
        return Ok(());
    }
    let counts = format!(", {}>, 1>", naga::valid::MAX_TYPE_SIZE / MAX_TYPE_BYTES);
    let parts = ["array<array<", &counts, "[0][0]"];
    let mut insertions = Vec::from_iter(zeros.into_iter().flat_map(|at| at.into_iter().zip(parts)));
    insertions.sort_unstable();
    let (mut probe, mut copied) = (String::new(), 0);
    for (at, part) in insertions {
        probe.extend([&source[copied..at], part]);
        copied = at;
    }
    match naga::front::wgsl::parse_str(&(probe + &source[copied..])) {
        Err(error) if error.message().contains("too large") => Err(super::type_too_large()),
        // Any other error is also in the original source, where it is reported at the right
        // position.
        _ => Ok(()),
    }
}
