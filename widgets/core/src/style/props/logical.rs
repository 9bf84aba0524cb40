//! Logical sides and corners, which follow the direction of text.
//!
//! A property with four slots has four more, above those. Each stands for the slot four below it
//! where text runs from left to right, and for that one's mirror image where it runs the other way.

use super::{Direction, Prop};

pub(crate) const LOGICAL: u8 = 0b1111_0000;
const INLINE_SIDES: u8 = 0b1010;

type Names = [&'static [&'static str]; 4];

macro_rules! sides {
    ($before:literal $($after:literal)?) => {
        [
            &[],
            &[concat!($before, "-inline-end" $(, $after)?)],
            &[],
            &[concat!($before, "-inline-start" $(, $after)?)],
        ]
    };
}

impl Prop {
    const fn logical_names(self) -> Names {
        match self {
            Self::Inset => sides!("inset"),
            Self::Margin => sides!("margin"),
            Self::Padding => sides!("padding"),
            Self::BorderWidth => sides!("border" "-width"),
            Self::BorderStyle => sides!("border" "-style"),
            Self::BorderColor => sides!("border" "-color"),
            Self::Radius => [
                &["border-start-start-radius"],
                &["border-start-end-radius"],
                &["border-end-end-radius"],
                &["border-end-start-radius"],
            ],
            _ => [&[]; 4],
        }
    }

    /// A slot's CSS name and then any aliases, or nothing if there is no such slot.
    pub fn slot_names(self, slot: usize) -> &'static [&'static str] {
        match slot.checked_sub(4) {
            Some(logical) => self.logical_names()[logical],
            None => self.row().names.get(slot).copied().unwrap_or_default(),
        }
    }

    /// The slots of the computed style that `slots` stand for.
    #[inline]
    pub fn physical(self, slots: u8, direction: Direction) -> u8 {
        let logical = match (slots >> 4, direction) {
            (0, _) => return slots,
            (logical, Direction::Ltr) => logical,
            (corners, _) if self == Self::Radius => {
                (corners & 0b0101) << 1 | (corners & 0b1010) >> 1
            }
            (sides, _) => (sides << 2 | sides >> 2) & INLINE_SIDES,
        };
        slots & !LOGICAL | logical
    }

    /// `slots`, plus the logical slots that they override in both directions of text.
    #[inline]
    pub fn hiding(self, slots: u8) -> u8 {
        slots | (slots & self.physical(slots << 4, Direction::Rtl)) << 4
    }
}
