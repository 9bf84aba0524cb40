//! The filters and compositing that apply to a group's layer as it is drawn onto the one below.

use std::rc::Rc;

use kurbo::{Affine, Vec2};
use peniko::Color;

use super::{Bounds, Item, Shader, Shape, whole_move};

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

/// How a layer is composited with the one below. All but `Over` occur only within another group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Join {
    Over(BlendMode),
    /// Destination-in: the lower layer stays where this one is opaque, and is cleared in the rest
    /// of the enclosing group.
    Keep,
    /// Destination-out: the lower layer is erased where this one is opaque.
    Erase,
    /// Source-out: this layer stays where the lower one is clear, and the lower one is dropped.
    Outside,
    /// Xor: each layer stays where the other is clear.
    Either,
}

impl Join {
    pub const OVER: Self = Self::Over(BlendMode::Normal);
}

/// Rows for red, green and blue, each of three factors and an addend, on unpremultiplied colours.
/// The last row has the same form, and gives the factor that multiplies alpha.
pub type ColorMatrix = [[f32; 4]; 4];

#[derive(Clone, Debug, PartialEq)]
pub enum Filter {
    Colors(ColorMatrix),
    /// A Gaussian blur with this standard deviation.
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

    /// The pixels between two samples of a blur. A wide blur varies slowly, so it needs fewer.
    pub fn blur_stride(sigma: f32) -> f32 {
        (sigma / 3.0).floor().max(1.0)
    }

    /// How far a blur spreads a pixel: three standard deviations, plus the distance to the nearest
    /// sample.
    pub fn blur_reach(sigma: f32) -> f32 {
        (3.0 * sigma + Self::blur_stride(sigma) + 2.0).ceil()
    }

    /// This filter in the target's pixels, given the `transform` from its panel to the target.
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

    /// How far the filter spreads a pixel along either axis. It is zero for a shader, which is
    /// confined to its `FilterFrame` instead.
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

/// The geometry of the panel that a group's filters belong to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FilterFrame {
    pub shape: Shape,
    /// The area that a shader filter reads and writes.
    pub ink: Bounds,
    /// From the panel's coordinates to the target's.
    pub transform: Affine,
}

/// A group's filters and compositing: all its effects except opacity.
#[derive(Clone, Debug, PartialEq)]
pub struct LayerEffects {
    /// The filters in the order that they apply, already [placed](Filter::placed) on the target.
    pub filters: Box<[Filter]>,
    pub join: Join,
    pub frame: FilterFrame,
    /// Whether the group contains groups that are composited other than by [`Join::Over`].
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

    /// Whether the filters give the picture that those of `old` did, moved `by`.
    pub fn follows(&self, old: &Self, by: Vec2) -> bool {
        let (from, to) = (&old.frame, &self.frame);
        (&self.filters, self.is_cut) == (&old.filters, old.is_cut)
            && (!self.spreads() || whole_move(from.transform, to.transform) == Some(by))
            && (!self.has_shader() || (from.shape, from.ink) == (to.shape, to.ink))
    }

    pub(super) fn reach(&self) -> f32 {
        self.filters.iter().map(Filter::reach).sum()
    }

    pub(super) fn has_shader(&self) -> bool {
        self.filters.iter().any(|filter| matches!(filter, Filter::Shader(_)))
    }
}

/// Items that are drawn on a layer of their own. The display list never holds an `ItemGroup`: its items
/// become separate draws.
#[derive(Clone, Debug, PartialEq)]
pub struct ItemGroup {
    pub items: Rc<[Item]>,
    pub filters: Box<[Filter]>,
    pub join: Join,
}

impl ItemGroup {
    pub(crate) fn item(
        items: impl IntoIterator<Item = Item>,
        filter: Option<Filter>,
        join: Join,
    ) -> Item {
        let (items, filters) = (items.into_iter().collect(), filter.into_iter().collect());
        Item::ItemGroup(Rc::new(Self { items, filters, join }))
    }
}
