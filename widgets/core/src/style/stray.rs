//! Finds the declarations that can take a box far from its place among its siblings.
//!
//! The layout of a box that is out of view can wait only if it has none of these. They are judged
//! as declared, since such a box has no computed style yet.

use super::{Declaration, GridLine, Length, LineRepr, Longhand, Position, Prop, Style};
use super::{Transform, Wide};

/// A shift upward by more than this many logical pixels is far.
const FAR: f32 = 128.0;

/// A negative margin of up to this many logical pixels only overlaps neighbours, as when their
/// borders are merged.
pub(crate) const MAX_OVERLAP: f32 = 16.0;

const TOP: u8 = 0b0001;
const BOTTOM: u8 = 0b0100;

/// How far from its place in the order of children a box may show, or move others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stray {
    #[default]
    Never,
    WithinParent,
    Anywhere,
}

/// A length in logical pixels, with a guess at what its percentage and ems stand for.
fn roughly(length: &Length) -> f32 {
    if length.is_keyword() { 0.0 } else { length.to_px(100.0, 16.0) }
}

impl Stray {
    pub fn of<'a>(declarations: impl IntoIterator<Item = &'a Declaration>) -> Self {
        let (mut stray, mut is_sticky, mut has_bottom) = (Self::Never, false, false);
        for declaration in declarations {
            stray = stray.max(match declaration {
                Declaration::Set(longhand) => {
                    is_sticky |= matches!(longhand, Longhand::Position(_, Position::Sticky));
                    has_bottom |= matches!(longhand, Longhand::Inset(head, length)
                        if head.slots & BOTTOM != 0 && !length.is_keyword());
                    Self::of_value(longhand)
                }
                Declaration::Pending { name, .. }
                | Declaration::Wide { name, keyword: Wide::Inherit, .. } => {
                    name.parts().map(|part| Self::at_worst(part.0)).max().unwrap_or_default()
                }
                Declaration::When(_, block) => block.stray(),
                Declaration::Wide { .. } | Declaration::Custom { .. } => Self::Never,
            });
        }
        if is_sticky && has_bottom { Self::Anywhere } else { stray }
    }

    /// For a box that is drawn this many logical pixels above its place.
    pub fn if_raised_by(distance: f32) -> Self {
        if distance > FAR { Self::Anywhere } else { Self::Never }
    }

    fn of_value(longhand: &Longhand) -> Self {
        let of_step = |step: &Transform| match step {
            Transform::Translate(_, y) => Self::if_raised_by(-roughly(y)),
            Transform::Matrix([.., y]) => Self::if_raised_by(-y),
            _ => Self::Never,
        };
        match longhand {
            Longhand::Position(_, Position::Fixed) => Self::Anywhere,
            Longhand::Position(_, Position::Absolute) => Self::WithinParent,
            Longhand::Order(_, order) if *order != 0 => Self::WithinParent,
            Longhand::GridRow(_, GridLine(LineRepr::Auto | LineRepr::Span(_))) => Self::Never,
            Longhand::GridRow(..) => Self::WithinParent,
            Longhand::Margin(head, length) if head.slots & (TOP | BOTTOM) != 0 => {
                match -roughly(length) {
                    ..=MAX_OVERLAP => Self::Never,
                    raised => Self::if_raised_by(raised).max(Self::WithinParent),
                }
            }
            Longhand::Inset(head, length) => {
                let along = |side: u8| if head.slots & side != 0 { roughly(length) } else { 0.0 };
                Self::if_raised_by(along(BOTTOM).max(-along(TOP)))
            }
            Longhand::Translate(_, by) => Self::if_raised_by(-roughly(&by[1])),
            Longhand::Transform(_, steps) => steps.iter().map(of_step).max().unwrap_or_default(),
            _ => Self::Never,
        }
    }

    /// For a property whose value is not known. Unknown lengths are taken to be small.
    fn at_worst(prop: Prop) -> Self {
        match prop {
            Prop::Position => Self::Anywhere,
            Prop::Order | Prop::GridRow => Self::WithinParent,
            _ => Self::Never,
        }
    }
}

impl Style {
    #[inline]
    pub(crate) fn stray(&self) -> Stray {
        if self.is_empty() { Stray::Never } else { Stray::of(self.declarations()) }
    }
}
