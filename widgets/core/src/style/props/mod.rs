//! The longhand properties, in tables. All that the toolkit knows of a property is in its row:
//!
//! ```text
//! Opacity(f32) ["opacity"] => opacity: f32 = 1.0,
//!     parse: number_or_percentage, compute: copied, mix: Opacity in 0.0..=1.0,
//!     affects: Presence, rust: as_is();
//!     .opacity(value: f32) = value;
//! ```
//!
//! - The declared type prints itself as CSS, by [`ToCss`]. Each CSS name, with any aliases after a
//!   `|`, is a *slot*, such as one side of the padding. One declaration can set several.
//! - The field joins the table's group of [`Computed`], with that type and initial value. The
//!   groups `text` and `inherited` are inherited, and the others are not.
//! - `compute` gives the field's value. It sees the final font size, colour and variables.
//! - `mix` is `never`, or the [`Animated`] that covers it and the range of its numbers.
//! - `affects` is an [`Affects`], and `rust` a [`Printer`].
//! - Each `.name` is a method of [`Styled`]. It sets all slots, those of a mask such as `[0b01]`,
//!   or `[each]` from an array. Methods that set several properties come last, after `---`.

#[macro_use]
mod table;
#[macro_use]
mod background;
#[macro_use]
mod border;
#[macro_use]
mod effects;
#[macro_use]
mod filter;
#[macro_use]
mod flex;
#[macro_use]
mod grid;
#[macro_use]
mod inherited;
#[macro_use]
mod layout;
#[macro_use]
mod look;
#[macro_use]
mod mask;
#[macro_use]
mod motion;
#[macro_use]
mod text;
#[macro_use]
mod transform;
mod clip_path;
mod content;
mod font_settings;
mod grid_css;
mod logical;
mod row;
mod vertical_align;

use std::rc::Rc;

use peniko::Color;

pub(crate) use self::{
    background::*, border::*, clip_path::*, content::*, effects::*, filter::*, flex::*,
    font_settings::*, grid::*, grid_css::*, inherited::*, layout::*, logical::*, look::*, mask::*,
    motion::*, row::*, text::*, transform::*, vertical_align::*,
};
use super::css::parse::*;
use super::css::{Code, ToCss, ToRust, call, joined, to_css};
use super::limits::*;
use super::motion::*;
use super::resolve::{self, copied};
use super::*;
pub use clip_path::ClipPath;
pub use effects::Shadow;
pub use filter::Filter;
pub use grid::{GridLine, Track};
use row::Printer::{Arguments, Call, WithOthers};
pub use text::{Direction, LineHeight, Numerals, TextAlign, TextOverflow, TextWrap};
pub use transform::Transform;
pub use vertical_align::VerticalAlign;

gather! { [layout flex grid look background border effects filter mask transform inherited text motion] [] }
