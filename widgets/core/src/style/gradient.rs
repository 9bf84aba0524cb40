//! Gradients: the three that are defined on the panel's quad, and CSS's three.

use std::rc::Rc;

use super::limits::finite;
use super::stop::Stop;
use super::stops::Stops;
use super::{ColorSpace, Corner, HueDirection, Interpolation, Length, Shared, keywords};
use crate::display::{self, Turn};

/// A ramp of colours, and the way that it lies on a panel.
///
/// [`linear`](Self::linear), [`radial`](Self::radial) and [`angle`](Self::angle) are defined on the
/// border box, where `(u, v)` runs from `(0, 0)` at the bottom left to `(1, 1)` at the top right.
/// The `css_` forms behave as in a browser. Stops are colours, or pairs of an offset and a colour.
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(pub(crate) Shared<GradientData>);

/// The formula of a [`Gradient`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GradientKind {
    /// [`Gradient::linear`].
    Linear,
    /// [`Gradient::linear_true_angle`].
    LinearTrueAngle,
    /// [`Gradient::radial`].
    Radial,
    /// [`Gradient::angle`].
    Angle,
    /// [`Gradient::css_linear`] and [`Gradient::css_to_corner`].
    CssLinear,
    /// [`Gradient::css_radial`].
    CssRadial,
    /// [`Gradient::css_conic`].
    CssConic,
}

keywords! {
    /// How far a CSS radial gradient reaches.
    pub enum Extent {
        #[default] FarthestCorner = "farthest-corner", FarthestSide = "farthest-side",
        ClosestCorner = "closest-corner", ClosestSide = "closest-side",
    }
}

/// Fields that the kind has no use for keep their defaults.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct GradientData {
    /// It is compared first, as the likeliest to differ.
    pub stops: Stops,
    pub kind: GradientKind,
    pub degrees: f32,
    /// Stands in for `degrees` in a CSS linear gradient.
    pub corner: Option<Corner>,
    /// From the top left for CSS's kinds, and `(u, v)` as fractions for the others.
    pub center: [Length; 2],
    pub size: RadialSize,
    pub repeating: bool,
    pub interpolation: Option<Interpolation>,
    /// An animation of `degrees` that is left to the display list.
    pub turn: Option<Rc<Turn>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum RadialSize {
    Aspect([f32; 2]),
    Circle(Extent),
    Ellipse(Extent),
    Radii([Length; 2]),
}

impl Gradient {
    /// A gradient of any kind, with that kind's default angle, centre and size.
    pub fn new(kind: GradientKind, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::angled(kind, if kind == GradientKind::CssLinear { 180.0 } else { 0.0 }, stops)
    }

    fn angled(
        kind: GradientKind,
        degrees: f32,
        stops: impl IntoIterator<Item: Into<Stop>>,
    ) -> Self {
        Self(Shared::new(GradientData {
            kind,
            degrees: finite(degrees),
            corner: None,
            center: [Length::HALF; 2],
            size: match kind {
                GradientKind::CssRadial => RadialSize::Ellipse(Extent::FarthestCorner),
                _ => RadialSize::Aspect([1.0; 2]),
            },
            stops: Stops::collect(kind, stops),
            repeating: false,
            interpolation: None,
            turn: None,
        }))
    }

    /// Runs from bottom to top at 0°, and turns counter-clockwise in `(u, v)`, so the angle on
    /// screen stretches with the panel.
    pub fn linear(degrees: f32, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::angled(GradientKind::Linear, degrees, stops)
    }

    /// Like [`linear`](Self::linear), but with the same angle on screen whatever the panel's shape.
    pub fn linear_true_angle(degrees: f32, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::angled(GradientKind::LinearTrueAngle, degrees, stops)
    }

    /// Runs from the centre out to an ellipse that touches the four sides.
    pub fn radial(stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::new(GradientKind::Radial, stops)
    }

    /// Starts to the left of the centre and turns counter-clockwise.
    pub fn angle(stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::new(GradientKind::Angle, stops)
    }

    /// CSS's `linear-gradient()`: upwards at 0°, turning clockwise, and reaching the corners.
    pub fn css_linear(degrees: f32, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::angled(GradientKind::CssLinear, degrees, stops)
    }

    /// CSS's `linear-gradient(to top right, …)` and the like.
    pub fn css_to_corner(corner: Corner, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        let mut gradient = Self::css_linear([315.0, 45.0, 135.0, 225.0][corner as usize], stops);
        gradient.0.corner = Some(corner);
        gradient
    }

    /// CSS's `radial-gradient()`: an ellipse through the farthest corner.
    pub fn css_radial(stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::new(GradientKind::CssRadial, stops)
    }

    /// CSS's `conic-gradient()`: starting `degrees` from straight up, and turning clockwise.
    pub fn css_conic(degrees: f32, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        Self::angled(GradientKind::CssConic, degrees, stops)
    }

    /// Changes the formula, and keeps the stops, their mixing, and any angle and centre.
    pub fn with_kind(self, kind: GradientKind) -> Self {
        if kind == self.0.kind {
            return self;
        }
        let mut new = Self::new(kind, self.stops().iter().cloned());
        (new.0.repeating, new.0.interpolation) = (self.0.repeating, self.0.interpolation);
        let new = self.degrees().into_iter().fold(new, Self::with_degrees);
        self.center().into_iter().fold(new, |new, (u, v)| new.with_center(u, v))
    }

    /// Replaces the stops.
    pub fn with_stops(mut self, stops: impl IntoIterator<Item: Into<Stop>>) -> Self {
        self.0.stops = Stops::collect(self.0.kind, stops);
        self
    }

    /// Sets the angle of a linear gradient, or the start of a conic one.
    pub fn with_degrees(mut self, degrees: f32) -> Self {
        if self.degrees().is_some() {
            (self.0.degrees, self.0.corner) = (finite(degrees), None);
        }
        self
    }

    /// Sets the centre of any but a linear gradient, as `(u, v)` from the bottom left.
    pub fn with_center(mut self, u: f32, v: f32) -> Self {
        if self.has_center() {
            self.0.center = [u, if self.is_css() { flipped(v) } else { v }].map(Length::fraction);
        }
        self
    }

    /// Sets the centre of a CSS radial or conic gradient, from the top left.
    pub fn at(mut self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        if self.has_center() && self.is_css() {
            self.0.center = [x.into() * 1.0, y.into() * 1.0];
        }
        self
    }

    /// Narrows a [`radial`](Self::radial) gradient by these factors.
    pub fn with_aspect(self, x: f32, y: f32) -> Self {
        self.sized(GradientKind::Radial, RadialSize::Aspect([finite(x), finite(y)]))
    }

    /// Makes a CSS radial gradient a circle that reaches `extent`.
    pub fn circle(self, extent: Extent) -> Self {
        self.sized(GradientKind::CssRadial, RadialSize::Circle(extent))
    }

    /// Makes a CSS radial gradient an ellipse that reaches `extent`.
    pub fn ellipse(self, extent: Extent) -> Self {
        self.sized(GradientKind::CssRadial, RadialSize::Ellipse(extent))
    }

    /// Gives a CSS radial gradient these radii.
    pub fn with_radii(self, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.sized(GradientKind::CssRadial, RadialSize::Radii([x.into() * 1.0, y.into() * 1.0]))
    }

    /// Repeats the stops before the first and after the last.
    pub fn repeating(mut self) -> Self {
        self.0.repeating = true;
        self
    }

    /// Mixes the stops in `space`, going round any hue in `direction`.
    pub fn in_space(mut self, space: ColorSpace, direction: HueDirection) -> Self {
        self.0.interpolation = Some(Interpolation::new(space, direction));
        self
    }

    /// The formula.
    pub fn kind(&self) -> GradientKind {
        self.0.kind
    }

    /// The stops, as given.
    pub fn stops(&self) -> &[Stop] {
        &self.0.stops
    }

    /// The offset of each stop, in order, on a gradient that is `length` logical pixels long.
    pub fn offsets(&self, length: f32) -> Vec<f32> {
        let length = finite(length).max(f32::EPSILON);
        self.offsets_by(|position| match position.count {
            0.0 => position.fraction + position.px / length,
            _ => position.to_px(length, 16.0) / length,
        })
        .into_vec()
    }

    /// The angle of a linear gradient, or the start of a conic one.
    pub fn degrees(&self) -> Option<f32> {
        use GradientKind::{Angle, CssRadial, Radial};
        (!matches!(self.0.kind, Radial | Angle | CssRadial)).then_some(self.0.degrees)
    }

    /// The centre as `(u, v)` from the bottom left, leaving out any part given in pixels.
    pub fn center(&self) -> Option<(f32, f32)> {
        let [u, v] = self.0.center.map(Length::own_fraction);
        self.has_center().then_some((u, if self.is_css() { flipped(v) } else { v }))
    }

    /// The aspect of a [`radial`](Self::radial) gradient.
    pub fn aspect(&self) -> Option<(f32, f32)> {
        match (self.0.kind, self.0.size) {
            (GradientKind::Radial, RadialSize::Aspect([x, y])) => Some((x, y)),
            _ => None,
        }
    }

    /// The way that the stops mix: as given, or else as their colours imply.
    pub(crate) fn interpolation(&self) -> Interpolation {
        let legacy = |stop: &Stop| stop.color.plain().is_some() || stop.color.absolute(None).legacy;
        let is_legacy = || self.0.stops.ready.is_some() || self.stops().iter().all(legacy);
        let implied = || if is_legacy() { Interpolation::SRGB } else { Interpolation::OKLAB };
        self.0.interpolation.unwrap_or_else(implied)
    }

    /// The stops as they are drawn from offset 0 to 1, if that is the same at every size.
    #[inline]
    pub(crate) fn ready_stops(&self) -> Option<&Rc<[display::Stop]>> {
        let GradientData { kind, stops, repeating, interpolation, .. } = &*self.0;
        let is_srgb = interpolation.is_none_or(|way| way == Interpolation::SRGB);
        stops.ready.as_ref().filter(|_| is_srgb && !repeating && *kind != GradientKind::Angle)
    }

    /// Whether `other` differs only in angle, and the display list can animate between the two.
    pub(crate) fn turns_into(&self, other: &Self) -> bool {
        use GradientKind::*;
        let can_turn = match self.0.kind {
            Linear | LinearTrueAngle | CssLinear => {
                self.0.corner.is_none() && self.ready_stops().is_some()
            }
            CssConic => true,
            Radial | CssRadial | Angle => false,
        };
        can_turn && *other.0 == GradientData { degrees: other.0.degrees, ..(*self.0).clone() }
    }

    pub(crate) fn is_css(&self) -> bool {
        use GradientKind::{CssConic, CssLinear, CssRadial};
        matches!(self.0.kind, CssLinear | CssRadial | CssConic)
    }

    fn has_center(&self) -> bool {
        use GradientKind::{CssLinear, Linear, LinearTrueAngle};
        !matches!(self.0.kind, Linear | LinearTrueAngle | CssLinear)
    }

    fn sized(mut self, kind: GradientKind, size: RadialSize) -> Self {
        if self.0.kind == kind {
            self.0.size = size;
        }
        self
    }
}

/// `1 - fraction`, rounded to six places so that 0.9 gives 0.1 and prints as such.
fn flipped(fraction: f32) -> f32 {
    (((1.0 - f64::from(fraction)) * 1e6).round() / 1e6) as f32
}
