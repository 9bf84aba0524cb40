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
mod font_face;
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
mod overlay;
mod paint;
#[macro_use]
mod props;
mod invalidation_map;
mod matching;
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
mod stray;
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
    Align, BorderStyle, BoxArea, BoxDecorationBreak, BoxSizing, ContainerType, Cursor, Display,
    FlexDirection, FlexWrap, GridFlow, Justify, MaskComposite, MaskMode, ObjectFit, Overflow,
    OverflowWrap, Position, Repeat, TextTransform, UnicodeBidi, WordBreak,
};
pub use length::{Corner, Edges, Length, Side};
pub use paint::{Background, BackgroundSize, Paint};
pub use props::{
    ClipPath, Direction, Filter, GridLine, LineHeight, Numerals, Shadow, TextAlign, TextOverflow,
    TextWrap, Track, Transform, VerticalAlign,
};
pub use sheet::Stylesheet;
pub use state::{ColorScheme, State};
pub use stop::Stop;
pub use styled::Styled;

pub(crate) use assets::{Argument, AssetName, Assets, check_url, report_url};
pub(crate) use cascade::Cascade;
pub(crate) use color::{
    Absolute, ColorExpr, ColorRepr, Interpolation, clipped, exact_bytes, in_gamut,
};
pub(crate) use computed::Computed;
pub(crate) use declaration::{Declaration, Wide};
pub(crate) use font_face::{FontFace, FontSource, UnicodeRange};
pub(crate) use formula::{Basis, Formula, LengthUnit, Meaning, Operation, Terms, or_reported};
pub(crate) use gradient::{GradientData, RadialSize};
pub(crate) use invalidation_map::{
    Change, Dependency, InvalidationMap, Relation, SiblingChange, Step,
};
pub(crate) use keywords::{
    Backface, Decoration, DecorationStyle, FontStyle, Keyword, PointerEvents, SkipInk, Visibility,
    keywords,
};
pub(crate) use layers::{InlineChange, StyleBinding, StyleLayers};
pub(crate) use layout_calc::{calc_handle, calc_length};
pub(crate) use length::{LengthKind, Radius};
pub(crate) use matching::Memo;
pub(crate) use props::{
    ANY, Affects, Borders, Breadth, CLOSEST, Capsule, Changes, ClipData, ClipKind, ComputedShadow,
    ContainerName, ContentPiece, Degrees, Effects, FARTHEST, FontFeatures, FontVariations,
    GENERIC_FAMILIES, GridAreas, Head, Inherited, Isolation, LOGICAL, Layers, LayoutStyle, Leading,
    LineClamp, LineRepr, Longhand, Look, PartColor, Printed, Prop, Repetitions, SIZE_WORDS, Sets,
    TextStyle, Timing, TrackRepr, TrackSize, background, background_position, container,
    container_name, cycled, each_slot, family, flex_basis, font_features, font_size,
    font_variations, font_weight, grid, grid_lines, grid_template, line_height, line_width, mask,
    string,
};
pub(crate) use query::{ContainerQuery, Facts, Feature, Preferences, Query, Screen};
pub(crate) use registered::{Choice, Kind, Registered, Registry};
pub(crate) use rule_index::{Matched, RankedRule, Reach, RuleIndex};
pub(crate) use selector::{
    Among, AttributeTest, Comparison, Compound, Element, Link, Nth, Pseudo, Selector, Simple,
};
pub(crate) use shared::{Recent, Shared, same};
pub(crate) use sheet::{Context, Definition, Rule};
pub(crate) use shorthand::{Name, Part, Shorthand, corner_radii, set_or_reset, spread};
pub(crate) use state::{DerivedState, States};
pub(crate) use stray::{MAX_OVERLAP, Stray};
pub(crate) use surroundings::{Measures, Site, Surroundings, Uses};
pub(crate) use variables::{NameSet, Piece, Template, Variable, Variables};
