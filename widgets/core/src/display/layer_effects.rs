//! What is done to a group's picture on its way onto what lies below it.

use std::rc::Rc;

use kurbo::Affine;
use peniko::Color;

use super::{Bounds, Item, Shader, Shape};

/// How a colour mixes with the one behind it. The formulas are CSS's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each is named as in CSS")]
pub enum BlendMode {
    #[default]
    Normal,
    Multiply,
    Screen,
    Overlay,
    Darken,
    Lighten,
    ColorDodge,
    ColorBurn,
    HardLight,
    SoftLight,
    Difference,
    Exclusion,
    Hue,
    Saturation,
    Color,
    Luminosity,
    PlusLighter,
}

/// How a picture joins the one below. All but `Over` come only within another group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    Over(BlendMode),
    /// The lower one stays where this one is opaque, and nowhere else in the enclosing group.
    Keep,
    /// The lower one goes where this one is opaque.
    Erase,
    /// This one stays where the lower one is clear, and the lower one goes.
    Outside,
    /// Each stays where the other is clear.
    Either,
}

impl Join {
    pub const OVER: Self = Self::Over(BlendMode::Normal);
}

/// Rows for red, green and blue, each of three factors and an addend, on straight colours. The
/// last row gives in the same way what alpha is multiplied by.
pub type ColorMatrix = [[f32; 4]; 4];

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Colors(ColorMatrix),
    /// With this standard deviation.
    Blur(f32),
    Shadow {
        offset: [f32; 2],
        sigma: f32,
        color: Color,
    },
    Shader(Shader),
}

impl Filter {
    /// A wider blur is drawn at this width, and a further shadow at this distance.
    pub const MAX_SPREAD: f32 = 2048.0;

    /// The pixels between two samples of a blur. A wide one changes slowly.
    pub fn blur_stride(sigma: f32) -> f32 {
        (sigma / 3.0).floor().max(1.0)
    }

    /// How far a blur carries a pixel: three deviations, and the way to the nearest sample.
    pub fn blur_reach(sigma: f32) -> f32 {
        (3.0 * sigma + Self::blur_stride(sigma) + 2.0).ceil()
    }

    /// The same filter on the target, if `transform` leads there.
    pub fn placed(&self, transform: Affine) -> Self {
        let [a, b, c, d, ..] = transform.as_coeffs().map(|value| value as f32);
        let scaled = |sigma: f32| (sigma * (a * d - b * c).abs().sqrt()).min(Self::MAX_SPREAD);
        match *self {
            Self::Blur(sigma) => Self::Blur(scaled(sigma)),
            Self::Shadow { offset: [x, y], sigma, color } => {
                let offset = [a * x + c * y, b * x + d * y];
                let offset = offset.map(|by| by.clamp(-Self::MAX_SPREAD, Self::MAX_SPREAD));
                Self::Shadow { offset, sigma: scaled(sigma), color }
            }
            Self::Colors(_) | Self::Shader(_) => self.clone(),
        }
    }

    /// How far it carries a pixel along either axis. A shader is confined to its frame instead.
    pub fn reach(&self) -> f32 {
        match *self {
            Self::Blur(sigma) => Self::blur_reach(sigma),
            Self::Shadow { offset: [x, y], sigma, .. } => {
                Self::blur_reach(sigma) + x.abs().max(y.abs()).ceil()
            }
            Self::Colors(_) | Self::Shader(_) => 0.0,
        }
    }

    pub fn is_animated(&self) -> bool {
        matches!(self, Self::Shader(shader) if shader.is_animated())
    }
}

/// The panel that filters belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FilterFrame {
    pub shape: Shape,
    /// All that a shader reads and writes.
    pub ink: Bounds,
    /// To the target.
    pub transform: Affine,
}

/// All that a group does besides fading.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerEffects {
    /// [Placed](Filter::placed), the first acting first.
    pub filters: Box<[Filter]>,
    pub join: Join,
    pub frame: FilterFrame,
    /// Whether it holds groups that join otherwise than [`Join::Over`].
    pub is_cut: bool,
}

impl LayerEffects {
    pub(crate) fn new(filters: &[Filter], join: Join, frame: FilterFrame) -> Self {
        let filters = filters.iter().map(|filter| filter.placed(frame.transform)).collect();
        Self { filters, join, frame, is_cut: false }
    }

    /// Whether a pixel of the result depends on other pixels of the picture.
    pub fn spreads(&self) -> bool {
        self.filters.iter().any(|filter| !matches!(filter, Filter::Colors(_)))
    }

    pub(super) fn reach(&self) -> f32 {
        self.filters.iter().map(Filter::reach).sum()
    }

    pub(super) fn has_shader(&self) -> bool {
        self.filters.iter().any(|filter| matches!(filter, Filter::Shader(_)))
    }
}

/// Items that are drawn as one picture. The list never holds this: they get draws of their own.
#[derive(Clone, Debug, PartialEq)]
pub struct Apart {
    pub items: Rc<[Item]>,
    pub filters: Box<[Filter]>,
    pub join: Join,
}

impl Apart {
    pub(crate) fn item(
        items: impl IntoIterator<Item = Item>,
        filter: Option<Filter>,
        join: Join,
    ) -> Item {
        let (items, filters) = (items.into_iter().collect(), filter.into_iter().collect());
        Item::Apart(Rc::new(Self { items, filters, join }))
    }
}
