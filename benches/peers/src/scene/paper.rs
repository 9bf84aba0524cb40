//! The look that `board`, `table` and `prose` share, which follows Cloisonne's light theme.

use super::Rgb;

pub const BACKGROUND: Rgb = [249, 249, 251];
pub const SURFACE: Rgb = [255, 255, 255];
pub const BORDER: Rgb = [222, 223, 229];
pub const INK: Rgb = [27, 30, 37];
pub const MUTED: Rgb = [89, 94, 106];
pub const ACCENT: Rgb = [58, 96, 224];
pub const ACCENT_SOFT: Rgb = [224, 231, 250];
pub const SELECTION: Rgb = [196, 208, 244];
pub const DANGER: Rgb = [210, 48, 58];

pub const FONT_SIZE: f32 = 14.0;
pub const SMALL_FONT_SIZE: f32 = 12.0;
/// In ems.
pub const LINE_HEIGHT: f32 = 10.0 / 7.0;
