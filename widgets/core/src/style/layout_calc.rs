//! Lengths that taffy cannot hold, which it is given as `calc()` handles.
//!
//! A handle holds pixels in its high half, and in its low half a fraction, whose last five bits give
//! way to taffy's tag and to two flags. A formula does not fit, so then the fraction is NaN and the
//! high half is the number of a slot that holds it. A [`LayoutStyle`] owns the slots that it names,
//! and those that none owns are used again.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use taffy::{CalcHandle, CompactLength, GridTemplateComponent, ResolveOrZero};

use super::{Basis, LayoutStyle, Length};

const PRESENT: u64 = 1 << 3;
const NOT_NEGATIVE: u64 = 1 << 4;
const FLAGS: u32 = 0b11111;

/// No sweep for unowned slots runs until this many are taken.
const MIN_SWEPT: usize = 256;

#[derive(Default)]
struct Slots {
    all: Vec<Rc<Length>>,
    /// The slots that are taken. Equal formulas share one, so that their styles are equal.
    taken: FxHashMap<(Basis, [u32; 3]), u32>,
    free: Vec<u32>,
    /// How many were still owned at the last sweep.
    survivors: usize,
}

thread_local! {
    // A computed style never leaves its thread.
    static SLOTS: RefCell<Slots> = RefCell::default();
}

impl Slots {
    fn take(&mut self, formula: Length) -> u32 {
        *self.taken.entry((formula.basis, formula.numbers())).or_insert_with(|| {
            let Some(slot) = self.free.pop() else {
                self.all.push(Rc::new(formula));
                return self.all.len() as u32 - 1;
            };
            self.all[slot as usize] = Rc::new(formula);
            slot
        })
    }

    /// Frees the slots that no style owns, each time that the number taken has doubled.
    fn sweep(&mut self) {
        if self.taken.len() >= MIN_SWEPT.max(2 * self.survivors) {
            let is_unowned = |slot: u32| Rc::strong_count(&self.all[slot as usize]) == 1;
            let unowned = self.taken.extract_if(|_, slot| is_unowned(*slot));
            self.free.extend(unowned.map(|(_, slot)| slot));
            self.survivors = self.taken.len();
        }
    }
}

/// The handle for a computed length. A formula's handle is valid until the next time any layout
/// style is finished, and after that only while a finished style holds it.
pub(crate) fn calc_handle(length: Length, signed: bool) -> CalcHandle {
    let (high, fraction) = match length.is_formula() {
        true => (SLOTS.with_borrow_mut(|slots| slots.take(length)), f32::NAN),
        false => (length.px.to_bits(), length.fraction),
    };
    let fraction = (fraction.to_bits() + FLAGS / 2) & !FLAGS;
    let flags = PRESENT | if signed { 0 } else { NOT_NEGATIVE };
    CalcHandle::from_bits(u64::from(high) << 32 | u64::from(fraction) | flags)
}

fn halves(handle: CalcHandle) -> (u32, f32) {
    let bits = handle.to_bits();
    ((bits >> 32) as u32, f32::from_bits(bits as u32 & !FLAGS))
}

pub(crate) fn calc_length(handle: CalcHandle) -> Length {
    match halves(handle) {
        (slot, fraction) if fraction.is_nan() => SLOTS.with_borrow(|own| *own.all[slot as usize]),
        (px, fraction) => Length::px(f32::from_bits(px)) + Length::fraction(fraction),
    }
}

#[cfg(test)]
pub(super) fn slot_count() -> usize {
    SLOTS.with_borrow(|slots| slots.all.len())
}

/// The lengths that size and place a box.
fn box_lengths(style: &taffy::Style) -> impl Iterator<Item = CompactLength> {
    let sides = |r: taffy::Rect<CompactLength>| [r.top, r.right, r.bottom, r.left];
    let bounds = [style.min_size, style.max_size];
    [style.size.width, style.size.height, style.flex_basis]
        .map(|size| size.into_raw())
        .into_iter()
        .chain(bounds.into_iter().flat_map(|size| [size.width.into_raw(), size.height.into_raw()]))
        .chain(sides(style.inset.map(|side| side.into_raw())))
        .chain(sides(style.margin.map(|side| side.into_raw())))
        .chain(sides(style.padding.map(|side| side.into_raw())))
}

/// The lengths of the gaps and grid tracks within a box.
fn inner_lengths(style: &taffy::Style) -> impl Iterator<Item = CompactLength> {
    let templates = style.grid_template_columns.iter().chain(&style.grid_template_rows);
    let tracks = templates.flat_map(|component| match component {
        GridTemplateComponent::Single(track) => std::slice::from_ref(track),
        GridTemplateComponent::Repeat(repetition) => &repetition.tracks[..],
    });
    (tracks.chain(&style.grid_auto_columns).chain(&style.grid_auto_rows))
        .flat_map(|track| [track.min.into_raw(), track.max.into_raw()])
        .chain([style.gap.width.into_raw(), style.gap.height.into_raw()])
}

impl LayoutStyle {
    pub fn resolve_calc(handle: CalcHandle, basis: f32) -> f32 {
        let px = calc_length(handle).device(basis, 1.0);
        if handle.to_bits() & NOT_NEGATIVE != 0 { px.max(0.0) } else { px }
    }

    /// The border, and the padding and border together, in a parent of this width.
    #[inline]
    pub fn edges(&self, parent_width: Option<f32>) -> [taffy::Rect<f32>; 2] {
        self.fixed_edges.unwrap_or_else(|| self.resolve_edges(parent_width))
    }

    #[inline(never)]
    pub(super) fn resolve_edges(&self, parent_width: Option<f32>) -> [taffy::Rect<f32>; 2] {
        let [border, padding] = [self.taffy.border, self.taffy.padding]
            .map(|sides| sides.resolve_or_zero(parent_width, Self::resolve_calc));
        [border, padding + border]
    }

    /// Records whether the box has percentages, and takes ownership of its formulas' slots.
    pub(super) fn finish_lengths(&mut self) {
        let style = &self.taffy;
        self.has_percentages = box_lengths(style).any(|raw| raw.uses_percentage());
        let limits =
            [style.min_size.height, style.max_size.height, style.inset.top, style.inset.bottom];
        let heights = [style.size.height.into_raw()];
        let mut heights = heights.into_iter().chain(limits.map(|limit| limit.into_raw()));
        self.has_percent_heights = heights.any(|raw| raw.uses_percentage());
        SLOTS.with_borrow_mut(|slots| {
            if slots.all.is_empty() {
                return;
            }
            let lengths = box_lengths(style).chain(inner_lengths(style));
            let calcs =
                lengths.filter(|raw| raw.is_plain_calc()).map(|raw| halves(raw.calc_value()));
            let formulas = calcs.filter(|(_, fraction)| fraction.is_nan());
            self.formulas = formulas.map(|(slot, _)| slots.all[slot as usize].clone()).collect();
            slots.sweep();
        });
    }
}
