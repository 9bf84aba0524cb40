//! The limits on styles. A count past one is refused with an error, and a magnitude is clamped.

use std::rc::Rc;

/// The largest length in logical pixels, and the largest number of any other kind.
pub const MAX_LENGTH: f32 = 1e9;
/// The largest font size in logical pixels. CSS past it is refused.
pub const MAX_FONT_SIZE: f32 = 2048.0;
/// The largest blur radius of a shadow or filter in logical pixels. CSS past it is refused.
pub const MAX_BLUR: f32 = 2048.0;
/// The most stops in a gradient.
pub const MAX_STOPS: usize = 4096;
/// The most items in any other list: shadows, layers, transforms, transitions, keyframes.
pub const MAX_LIST: usize = 256;
/// The most grid tracks along an axis, and the highest grid line or span.
pub const MAX_TRACKS: usize = 1000;
/// The most bytes of CSS in a stylesheet or a list of declarations.
pub const MAX_CSS_BYTES: usize = 4 << 20;
/// The most declarations in one block of CSS.
pub const MAX_DECLARATIONS: usize = 4096;
/// The deepest nesting of brackets, and the longest chain of selectors or of variables.
pub const MAX_NESTING: usize = 32;
/// The most conditions in a nested rule's selector, with each `&` written out.
pub const MAX_SELECTOR_SIZE: usize = 4096;
/// The most such conditions in a whole sheet.
pub const MAX_SHEET_SIZE: usize = 1 << 20;
/// The most bytes in a value once `var()` is substituted.
pub const MAX_EXPANSION_BYTES: usize = 128 << 10;
/// The most forms of calculation that mix or compare units, in the life of a process. Calculations
/// that differ in no more than three numbers count as one form.
pub const MAX_FORMULAS: usize = 1 << 18;
/// The most forms that differ in nothing but their numbers. Further such calculations use up no
/// form, and each stays valid until half of [`MAX_FORMULAS`] newer ones have been made.
pub const MAX_FORMULAS_ALIKE: usize = 4096;
/// The most bytes in a file that `url()` names.
pub const MAX_ASSET_BYTES: u64 = 64 << 20;

/// Brings a number within the limits. NaN becomes zero.
pub(crate) const fn finite(value: f32) -> f32 {
    if value.abs() <= MAX_LENGTH {
        value
    } else if value.is_nan() {
        0.0
    } else {
        MAX_LENGTH.copysign(value)
    }
}

/// Collects a list given in typed code. One past `limit` is reported and comes back empty.
pub(crate) fn limited<T>(items: impl IntoIterator<Item = T>, limit: usize, what: &str) -> Rc<[T]> {
    let items: Rc<[T]> = items.into_iter().take(limit + 1).collect();
    if items.len() > limit {
        crate::log_error(format_args!(
            "more than the limit of {limit} {what}, so all are left out"
        ));
        return Rc::default();
    }
    items
}
