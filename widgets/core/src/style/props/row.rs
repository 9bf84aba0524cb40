//! What a row of the tables says of its property.

use std::ops::RangeInclusive;

use super::*;

pub(crate) struct Property {
    /// For each slot, its CSS name and then any aliases.
    pub names: &'static [&'static [&'static str]],
    pub is_inherited: bool,
    pub affects: Affects,
    pub mixing: Option<Mixing>,
    pub setters: &'static [(&'static str, Sets)],
    pub rust: fn(&dyn std::any::Any, usize) -> Option<Printed>,
    pub(super) parse: fn(&mut Input, Head) -> Parsed<Option<Longhand>>,
    pub(super) apply: fn(&Longhand, u8, &mut Computed) -> bool,
    pub(super) differs: fn(usize, &Computed, &Computed) -> bool,
    pub(super) copy: fn(usize, &Computed, &mut Computed),
}

/// What a change to a property invalidates. Every variant after `Color` repaints the node.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Affects {
    /// Nothing by itself, as for a group whose own rows say what they alter.
    Nothing,
    /// The transitions and animations of other properties.
    Timing,
    /// Only the background of the box.
    Fill,
    /// Only the colours of the border.
    Border,
    /// The corners of the box. It counts as `Shape` where anything else follows those.
    Corners,
    /// Only the colour of text.
    Color,
    /// Only colours, within what the node covers.
    Paint,
    /// What the node covers or clips, or its place in the paint order.
    Shape,
    /// Like `Shape`, and the change can make the node appear where layout put it.
    Presence,
    /// Like `Shape`, and the change can move the node into view from anywhere.
    Position,
    /// As `Position` if a step translates, and otherwise as `Presence`.
    Transform,
    Layout,
    /// The shaping of text, and so the size of a leaf.
    Text,
    /// Whether the node is seen, hit and read out.
    Visibility,
    /// Whether the pointer hits the node.
    Pointer,
}

/// All that the differences between two styles affect.
#[derive(Clone, Copy, Default)]
pub(crate) struct Changes(u16);

impl From<Affects> for Changes {
    fn from(affects: Affects) -> Self {
        let mut changes = Self::default();
        changes.add(affects);
        changes
    }
}

impl Changes {
    #[inline]
    pub fn has(self, affects: Affects) -> bool {
        self.0 & 1 << affects as u16 != 0
    }

    #[inline]
    pub fn add(&mut self, affects: Affects) {
        if !matches!(affects, Affects::Nothing | Affects::Timing) {
            self.0 |= 1 << affects as u16;
        }
    }

    /// Whether the box's own panel differs.
    #[inline]
    pub fn alter_panel(self) -> bool {
        self.has(Affects::Fill) | self.has(Affects::Border) | self.has(Affects::Corners)
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the widget must be painted anew. Lesser changes are written into its items.
    #[inline]
    pub fn need_paint(self) -> bool {
        self.0 >> Affects::Paint as u16 != 0
    }

    pub fn alter_shape(self) -> bool {
        use Affects::{Position, Presence, Shape, Transform};
        [Shape, Presence, Position, Transform].into_iter().any(|affects| self.has(affects))
    }

    #[inline]
    pub(super) fn add_if(&mut self, affects: Affects, differs: impl FnOnce() -> bool) {
        let shows = !matches!(affects, Affects::Nothing | Affects::Timing);
        if shows && !self.has(affects) && differs() {
            self.0 |= 1 << affects as u16;
        }
    }
}

/// How a property changes smoothly.
pub(crate) struct Mixing {
    pub animated: Animated,
    pub range: RangeInclusive<f32>,
    pub(super) mix: fn(usize, &mut Blend, &mut Computed) -> bool,
}

pub(crate) const ANY: RangeInclusive<f32> = -MAX_LENGTH..=MAX_LENGTH;
pub(super) const POSITIVE: RangeInclusive<f32> = 0.0..=MAX_LENGTH;

/// Which slots a setter writes: all or some with one value, or each with a value of its own.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sets {
    All,
    Only(u8),
    Each,
}

/// How a declared value is printed as builder code. Where that gives `None`, it is printed as CSS.
pub(super) enum Printer<T> {
    /// As the arguments of the row's setter.
    Arguments(fn(&T) -> Code),
    /// As a whole call, for one slot.
    Call(fn(&T, usize) -> Code),
    /// It has no setter of its own: a method that sets several properties covers it.
    WithOthers,
}

pub(crate) enum Printed {
    Arguments(String),
    Call(String),
}

/// The value is the setter's one argument.
pub(super) const fn as_is<T: ToRust>() -> Printer<T> {
    Arguments(T::rust)
}

impl<T> Printer<T> {
    pub(super) fn print(self, value: &T, slot: usize) -> Option<Printed> {
        match self {
            Arguments(print) => print(value).map(Printed::Arguments),
            Call(print) => print(value, slot).map(Printed::Call),
            WithOthers => None,
        }
    }
}

impl Prop {
    pub const fn row(self) -> &'static Property {
        &ROWS[self as usize]
    }

    pub const fn all_slots(self) -> u8 {
        (1 << self.row().names.len()) - 1
    }

    /// Whether a new value can be written over a computed style with no cascade, since no layout and
    /// no other property is worked out from it. Uses of the text's colour are tracked, as a
    /// variable's are.
    #[inline]
    pub const fn is_standalone(self) -> bool {
        use Affects::{Border, Color, Corners, Fill, Paint, Position, Presence, Transform};
        match self.row().affects {
            Fill | Border | Corners | Color => true,
            Paint | Presence | Position | Transform => !self.row().is_inherited,
            _ => false,
        }
    }

    /// Whether it alters only the colours of the box or its text.
    #[inline]
    pub const fn is_paint(self) -> bool {
        matches!(self.row().affects, Affects::Fill | Affects::Border | Affects::Color)
    }

    /// Whether it alters only the colours of the box.
    pub const fn is_fill(self) -> bool {
        matches!(self.row().affects, Affects::Fill | Affects::Border)
    }

    pub fn parse(self, p: &mut Input, slots: u8) -> Parsed<Longhand> {
        (self.row().parse)(p, Head { slots, important: false })?.ok_or(Fault::Mismatch)
    }

    pub fn differs(self, slot: usize, a: &Computed, b: &Computed) -> bool {
        (self.row().differs)(slot, a, b)
    }

    /// Writes a value between the two ends of `blend`, and tells whether there is one.
    pub fn mix(self, slot: usize, blend: &mut Blend, to: &mut Computed) -> bool {
        self.row().mixing.as_ref().is_some_and(|mixing| (mixing.mix)(slot, blend, to))
    }

    /// Says whether that changed `to`.
    pub fn copy(self, slot: usize, from: &Computed, to: &mut Computed) -> bool {
        let differs = self.differs(slot, from, to);
        if differs {
            (self.row().copy)(slot, from, to);
        }
        differs
    }
}

/// What a declaration says besides its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Head {
    /// A bit for each slot that it sets.
    pub slots: u8,
    pub important: bool,
}

/// The indices of the bits in `slots`.
#[inline]
pub(crate) fn each_slot(slots: u8) -> impl DoubleEndedIterator<Item = usize> {
    Bits(slots)
}

struct Bits(u8);

impl Iterator for Bits {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let lowest = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        lowest
    }
}

impl DoubleEndedIterator for Bits {
    fn next_back(&mut self) -> Option<usize> {
        let highest = self.0.checked_ilog2()?;
        self.0 ^= 1 << highest;
        Some(highest as usize)
    }
}

/// A computed value with one part for each slot.
pub(super) trait Slots<T> {
    fn at(&self, slot: usize) -> &T;
    fn at_mut(&mut self, slot: usize) -> &mut T;
}

impl<T, const N: usize> Slots<T> for [T; N] {
    fn at(&self, slot: usize) -> &T {
        &self[slot]
    }

    fn at_mut(&mut self, slot: usize) -> &mut T {
        &mut self[slot]
    }
}

macro_rules! slots {
    ($($type:ident: $($field:ident)+;)+) => {$(
        impl<T> Slots<T> for taffy::$type<T> {
            fn at(&self, slot: usize) -> &T {
                [$(&self.$field),+][slot]
            }

            fn at_mut(&mut self, slot: usize) -> &mut T {
                [$(&mut self.$field),+].into_iter().nth(slot).expect("a slot for each name")
            }
        }
    )+};
}

slots! {
    Rect: top right bottom left;
    Size: width height;
    Line: start end;
}
