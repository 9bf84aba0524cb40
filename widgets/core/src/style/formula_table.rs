//! Packs a formula into a [`Length`], which is `Copy` and so can own nothing.
//!
//! A *template* is a formula with three of its numbers left open. The table keeps it for the life
//! of the process, and a length holds its index and those three numbers. The table learns which
//! numbers vary and leaves those open, so a binding that makes a new length in every frame soon
//! stops adding to it.
//!
//! A formula always takes the oldest template that fits, so equal formulas make equal lengths.
//!
//! Formulas that differ only in their numbers have the same *shape*. If more than three numbers
//! keep changing, the shape reaches its limit of templates. Its later formulas then *spill*: the
//! length holds only a serial number, and the table keeps the numbers of only the most recent.

use std::cmp::Reverse;
use std::sync::{LazyLock, PoisonError, RwLock};

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};
use smallvec::SmallVec;

use super::formula_spill::Spill;
use super::limits::{MAX_FORMULAS, MAX_FORMULAS_ALIKE};
use super::{Basis, Formula, Length, LengthKind, Meaning, Operation, Terms};

/// The most choices of open numbers for one shape. Every look-up tries them all.
const MAX_CHOICES: usize = 256;

/// Stands for zero in the `count` of a formula, since only a plain length has a count of zero.
/// No number in a length is this large.
const ZERO_COUNT: f32 = f32::MAX;

/// The positions of the open numbers among all those of a formula, in order.
type Open = [u16; 3];

/// Marks the template that all the spilled formulas of a shape share.
const SPILLED: Open = [0; 3];

/// A serial number is held in two floats, each of which is exact below this.
const SERIAL_BASE: u64 = 1 << f32::MANTISSA_DIGITS;

/// The name of an operation, and what each of its operands is apart from its numbers.
type ShapeKey = (&'static str, Box<[(Basis, LengthKind)]>);

/// What is known of the formulas that differ only in their numbers.
struct Shape {
    operation: Operation,
    size: usize,
    template_count: usize,
    /// The template of its spilled formulas, which has the numbers of the first.
    spilled: Option<usize>,
    /// The distinct sets of open positions that the shape's templates use.
    choices: Vec<Open>,
    /// For each position, how many distinct non-zero values it had when templates were made.
    variety: Box<[u32]>,
}

#[derive(PartialEq, Eq, Hash)]
struct Template {
    shape: usize,
    open: Open,
    /// The bits of three numbers for the whole length, and three for each operand. Those that are
    /// open are zero.
    numbers: Box<[u32]>,
}

#[derive(Default)]
struct Table {
    shapes: IndexMap<ShapeKey, Shape, FxBuildHasher>,
    templates: IndexSet<Template, FxBuildHasher>,
    /// The values that each shape's `variety` counts: the shape, the position and the bits.
    seen: FxHashSet<(u32, u16, u32)>,
    spill: Spill<{ MAX_FORMULAS / 2 }>,
}

static TABLE: LazyLock<RwLock<Table>> = LazyLock::new(Default::default);

impl Length {
    /// The bits of its three numbers, with one form for zero.
    pub(super) fn numbers(self) -> [u32; 3] {
        let count = if self.count == ZERO_COUNT { 0.0 } else { self.count };
        [self.px, self.fraction, count].map(|number| (number + 0.0).to_bits())
    }

    fn from_numbers(numbers: [u32; 3], basis: Basis, kind: LengthKind) -> Self {
        let [px, fraction, count] = numbers.map(f32::from_bits);
        let count = if count == 0.0 && basis.template().is_some() { ZERO_COUNT } else { count };
        Self { px, fraction, count, basis, kind }
    }
}

impl Shape {
    fn new(&Formula { operation, size, .. }: &Formula, number_count: usize) -> Self {
        let (choices, variety) = (Vec::new(), vec![0; number_count].into());
        Self { operation, size, template_count: 0, spilled: None, choices, variety }
    }
}

impl Template {
    fn new(shape: usize, open: Open, numbers: &[u32]) -> Self {
        let mut numbers = Box::<[u32]>::from(numbers);
        for position in open {
            numbers[usize::from(position)] = 0;
        }
        Self { shape, open, numbers }
    }
}

impl Table {
    fn pack(&mut self, plain: Length, count: f32, formula: &Formula) -> Option<Length> {
        let whole = Length { count, ..plain };
        let lengths = [&whole].into_iter().chain(&formula.operands);
        let numbers = Vec::from_iter(lengths.flat_map(|each| each.numbers()));
        let operands = formula.operands.iter().map(|each| (each.basis, each.kind));
        let key = (formula.operation.name, operands.collect());
        let shape = self.shapes.get_index_of(&key);
        let found = shape.and_then(|shape| self.find(shape, &numbers));
        let index = match found.or_else(|| self.shapes[shape?].spilled) {
            Some(index) => index,
            None if self.templates.len() == MAX_FORMULAS => return None,
            None => {
                let new = || self.shapes.insert_full(key, Shape::new(formula, numbers.len())).0;
                let shape = shape.unwrap_or_else(new);
                self.add_template(shape, &numbers)
            }
        };
        let held = match self.templates[index].open {
            SPILLED => {
                let serial = self.spill.insert(&numbers);
                [serial % SERIAL_BASE, serial / SERIAL_BASE, 0]
                    .map(|digit| (digit as f32).to_bits())
            }
            open => open.map(|position| numbers[usize::from(position)]),
        };
        Some(Length::from_numbers(held, Basis::of_template(index), plain.kind))
    }

    fn add_template(&mut self, shape: usize, numbers: &[u32]) -> usize {
        let index = self.templates.len();
        let template = if self.shapes[shape].template_count < MAX_FORMULAS_ALIKE {
            Template::new(shape, self.choose_open(shape, numbers), numbers)
        } else {
            self.shapes[shape].spilled = Some(index);
            Template { shape, open: SPILLED, numbers: numbers.into() }
        };
        self.shapes[shape].template_count += 1;
        self.templates.insert(template);
        index
    }

    fn find(&self, shape: usize, numbers: &[u32]) -> Option<usize> {
        let fitting =
            |&open: &Open| self.templates.get_index_of(&Template::new(shape, open, numbers));
        self.shapes[shape].choices.iter().filter_map(fitting).min()
    }

    /// Chooses the three numbers that a new template leaves open. It prefers positions with a value
    /// not seen before, and then those that have had the most distinct values.
    fn choose_open(&mut self, shape: usize, numbers: &[u32]) -> Open {
        let Shape { choices, variety, .. } = &mut self.shapes[shape];
        let mut ranked = Vec::new();
        for ((position, &bits), variety) in (0..).zip(numbers).zip(variety.iter_mut()) {
            let is_new = bits != 0 && self.seen.insert((shape as u32, position, bits));
            *variety += u32::from(is_new);
            ranked.push((Reverse((is_new, *variety)), position));
        }
        ranked.sort_unstable();
        let mut open = [0, 1, 2].map(|rank| ranked[rank].1);
        open.sort_unstable();
        if !choices.contains(&open) {
            if choices.len() == MAX_CHOICES {
                return choices[0];
            }
            choices.push(open);
        }
        open
    }

    fn unpack(&self, template: usize, length: Length) -> Terms {
        let Template { shape, open, numbers } = &self.templates[template];
        let ((_, operands), shape) = self.shapes.get_index(*shape).expect("no shape is removed");
        let mut numbers = SmallVec::<[u32; 16]>::from_slice(numbers);
        if *open != SPILLED {
            for (&position, bits) in open.iter().zip(length.numbers()) {
                numbers[usize::from(position)] = bits;
            }
        } else if let Some(own) =
            self.spill.get(length.px as u64 + length.fraction as u64 * SERIAL_BASE)
        {
            numbers.copy_from_slice(own);
        } else {
            crate::log_error(format_args!(
                "in a length: more than the limit of {} calculations in which over three numbers \
                 vary have been made since this one",
                MAX_FORMULAS / 2
            ));
        }
        let (triples, _) = numbers.as_chunks::<3>();
        let whole = Length::from_numbers(triples[0], Basis::default(), length.kind);
        let operands = (triples[1..].iter().zip(operands))
            .map(|(&numbers, &(basis, kind))| Length::from_numbers(numbers, basis, kind));
        let formula =
            Formula { operation: shape.operation, operands: operands.collect(), size: shape.size };
        Terms {
            plain: Length { count: 0.0, ..whole },
            count: whole.count,
            meaning: Meaning::Formula(formula),
        }
    }
}

/// `plain` plus `count` times `formula`. It fails if that needs a template and the table is full.
pub(super) fn pack(plain: Length, count: f32, formula: &Formula) -> Result<Length, String> {
    let mut table = TABLE.write().unwrap_or_else(PoisonError::into_inner);
    let packed = table.pack(plain, count, formula);
    packed.ok_or_else(|| format!("more than the limit of {MAX_FORMULAS} forms of calculation"))
}

/// The terms of a length whose basis is this template.
pub(super) fn unpack(template: usize, length: Length) -> Terms {
    TABLE.read().unwrap_or_else(PoisonError::into_inner).unpack(template, length)
}
