//! Typed styles, and the cascade that resolves them.
//!
//! A [`Style`] is a list of declarations, built with the methods of [`Styled`] or read from CSS.
//!
//! ```
//! use cloisonne_core::peniko::color::palette::css::{GOLD, RED, WHITE};
//! use cloisonne_core::style::{Gradient, Style, Styled};
//!
//! let card = Style::new()
//!     .padding([8, 16])
//!     .radius(12)
//!     .background(Gradient::angle([RED, GOLD, RED]))
//!     .css("box-shadow: 0 4px 12px rgb(0 0 0 / 25%)")
//!     .hover(Style::new().border(2, WHITE));
//! ```

mod assets;
pub(crate) mod boxes;
mod cascade;
mod color;
mod computed;
pub(crate) mod css;
mod declaration;
mod formula;
mod formula_spill;
mod formula_table;
mod gradient;
mod keywords;
mod layers;
mod layout_calc;
mod length;
pub mod limits;
pub(crate) mod motion;
mod paint;
#[macro_use]
mod props;
mod matching;
mod mentions;
mod query;
mod registered;
pub(crate) mod resolve;
mod rule_index;
mod selector;
mod shared;
mod sheet;
mod shorthand;
mod state;
mod stop;
mod stops;
mod styled;
mod surroundings;
#[cfg(test)]
mod tests;
pub(crate) mod theme;
mod variables;

pub use peniko::color::{ColorSpaceTag as ColorSpace, HueDirection};

pub use crate::display::{BlendMode, CornerShape};
pub use assets::Asset;
pub use color::ColorValue;
pub use declaration::Style;
pub use gradient::{Extent, Gradient, GradientKind};
pub use keywords::{
    Align, BorderStyle, BoxArea, BoxSizing, ContainerType, Cursor, Display, FlexDirection,
    FlexWrap, GridFlow, Justify, MaskComposite, MaskMode, ObjectFit, Overflow, OverflowWrap,
    Position, Repeat, TextTransform, WordBreak,
};
pub use length::{Corner, Edges, Length, Side};
pub use paint::{Background, BackgroundSize, Paint};
pub use props::{
    ClipPath, Direction, Filter, GridLine, LineHeight, Numerals, Shadow, TextAlign, TextOverflow,
    TextWrap, Track, Transform,
};
pub use sheet::Stylesheet;
pub use state::{ColorScheme, State};
pub use stop::Stop;
pub use styled::Styled;

pub(crate) use assets::*;
pub(crate) use cascade::*;
pub(crate) use color::*;
pub(crate) use computed::*;
pub(crate) use declaration::*;
pub(crate) use formula::*;
pub(crate) use gradient::*;
pub(crate) use keywords::*;
pub(crate) use layers::*;
pub(crate) use layout_calc::*;
pub(crate) use length::*;
pub(crate) use matching::*;
pub(crate) use mentions::*;
pub(crate) use props::*;
pub(crate) use query::*;
pub(crate) use registered::*;
pub(crate) use rule_index::*;
pub(crate) use selector::*;
pub(crate) use shared::*;
pub(crate) use sheet::*;
pub(crate) use shorthand::*;
pub(crate) use state::*;
pub(crate) use surroundings::*;
pub(crate) use variables::*;
