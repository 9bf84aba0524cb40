//! Corners and borders.

use Corner::{BottomLeft, BottomRight, TopLeft, TopRight};

use super::*;

/// CSS's `medium`.
pub(super) const MEDIUM_WIDTH: f32 = 3.0;
const CORNERS: [Corner; 4] = [TopLeft, TopRight, BottomRight, BottomLeft];

properties! {
    table border in look.border: Borders {
        /// Widths are as declared: see [`Borders::device_widths`]. A colour of `None` is the
        /// text's, and is left only where there is no border.
    };

    Radius(Radius) ["border-top-left-radius", "border-top-right-radius",
            "border-bottom-right-radius", "border-bottom-left-radius"]
            => radii: [[Length; 2]; 4] = Default::default(),
        parse: |p| one_or_two(p, positive_length).map(|[x, y]| Radius::new(x, y)),
        compute: |v, style| resolve::point(&v.get(), style), mix: Radius in POSITIVE,
        affects: Corners,
        rust: Call(|v, i| call(".corner_radius", &[CORNERS.get(i)?, &v.get()[0], &v.get()[1]]));
        /// `border-radius`.
        .radius(value: impl Into<Edges>) [each] = value.into().0.map(Radius::Equal);
        /// The radius of the two corners at the side where text starts.
        .radius_start(value: impl Into<Length>) [0b1001_0000] = Radius::Equal(value.into());
        /// The radius of the two corners at the side where text ends.
        .radius_end(value: impl Into<Length>) [0b0110_0000] = Radius::Equal(value.into());
    CornerShape(CornerShape) ["corner-top-left-shape", "corner-top-right-shape",
            "corner-bottom-right-shape", "corner-bottom-left-shape"]
            => corners: [CornerShape; 4] = [CornerShape::Round; 4],
        parse: corner_shape, compute: copied, mix: never, affects: Shape, rust: as_is();
        /// `corner-shape`.
        .corner_shape(value: CornerShape) = value;
    BorderWidth(Length) ["border-top-width" | "border-block-start-width",
            "border-right-width", "border-bottom-width" | "border-block-end-width",
            "border-left-width"] => widths: [f32; 4] = [MEDIUM_WIDTH; 4],
        parse: thickness, compute: resolve::px, mix: Border in POSITIVE, affects: Shape,
        rust: as_is();
        /// `border-width`, which shows once the border has a style.
        .border_width(value: impl Into<Edges>) [each] = value.into().0;
    BorderStyle(BorderStyle) ["border-top-style" | "border-block-start-style",
            "border-right-style", "border-bottom-style" | "border-block-end-style",
            "border-left-style"] => styles: [BorderStyle; 4] = [BorderStyle::None; 4],
        parse: line_style, compute: copied, mix: never, affects: Shape, rust: as_is();
        /// `border-style`.
        .border_style(value: BorderStyle) = value;
    BorderColor(ColorValue) ["border-top-color" | "border-block-start-color",
            "border-right-color", "border-bottom-color" | "border-block-end-color",
            "border-left-color"] => colors: [Option<Color>; 4] = [None; 4],
        parse: color, compute: resolve::line_color, mix: Border in ANY, affects: Border,
        rust: WithOthers;
    BorderPaint(Rc<Paint>) ["border-paint"] => paint: Option<Rc<Paint>> = None,
        parse: shared(paint), compute: resolve::optional_paint, mix: Border in ANY, affects: Border,
        rust: WithOthers;
    Capsule(Option<Capsule>) ["capsule"] => capsule: Option<Capsule> = None,
        parse: none_or(capsule), compute: copied, mix: Border in ANY, affects: Shape,
        rust: WithOthers;
    ---
    /// The horizontal and vertical radius of one corner.
    fn corner_radius(mut self, corner: Corner, x: impl Into<Length>, y: impl Into<Length>) -> Self {
        self.style_mut().put(Longhand::Radius, 1 << corner as u8, Radius::new(x.into(), y.into()));
        self
    }

    /// A solid border of any paint.
    fn border(self, width: impl Into<Edges>, paint: impl Into<Paint>) -> Self {
        self.border_width(width).border_style(BorderStyle::Solid).border_paint(paint)
    }

    /// A solid border on one side.
    fn border_side(
        mut self,
        side: Side,
        width: impl Into<Length>,
        color: impl Into<ColorValue>,
    ) -> Self {
        self.style_mut().put_border(1 << side as u8, width.into(), color.into());
        self
    }

    /// A solid border on the side where text starts.
    fn border_start(mut self, width: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        self.style_mut().put_border(0b1000_0000, width.into(), color.into());
        self
    }

    /// A solid border on the side where text ends.
    fn border_end(mut self, width: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        self.style_mut().put_border(0b0010_0000, width.into(), color.into());
        self
    }

    /// The colour, gradient, image or shader of the border.
    fn border_paint(mut self, paint: impl Into<Paint>) -> Self {
        let style = self.style_mut();
        match paint.into() {
            Paint::Color(color) => {
                style.put(Longhand::BorderColor, 0b1111, color);
                style.push(Declaration::reset(Name::Longhand(Prop::BorderPaint, 0)));
            }
            paint => style.put(Longhand::BorderPaint, 1, Rc::new(paint)),
        }
        self
    }

    /// The capsule border, in place of radii and border widths. It takes up no room in layout.
    ///
    /// Each end is half an ellipse, `radius` (`0.01..=1`) of the panel's width across. The border
    /// covers `width` (`0..=1`) of the way from the edge to the centre line.
    fn capsule(mut self, radius: f32, width: f32, paint: impl Into<Paint>) -> Self {
        self.style_mut().put(Longhand::Capsule, 1, Some(Capsule::new(radius, width)));
        self.border_paint(paint)
    }
}

impl Style {
    pub(crate) fn put_border(&mut self, slots: u8, width: Length, color: ColorValue) {
        self.put(Longhand::BorderWidth, slots, width);
        self.put(Longhand::BorderStyle, slots, BorderStyle::Solid);
        self.put(Longhand::BorderColor, slots, color);
    }
}

/// The capsule border's radius and width, as fractions of the quad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Capsule {
    pub radius: f32,
    pub width: f32,
}

impl Capsule {
    pub fn new(radius: f32, width: f32) -> Self {
        Self { radius: finite(radius).clamp(0.01, 1.0), width: finite(width).clamp(0.0, 1.0) }
    }
}

impl Borders {
    /// The widths of an ordinary border in whole device pixels. A capsule takes up no room.
    pub fn device_widths(&self, scale: f32) -> [f32; 4] {
        std::array::from_fn(|side| match self.capsule {
            Some(_) => 0.0,
            None => line_width(self.widths[side], self.styles[side], scale),
        })
    }
}

/// A line's width rounds down to whole device pixels, but does not vanish.
pub(crate) fn line_width(width: f32, style: BorderStyle, scale: f32) -> f32 {
    // The epsilon keeps a rounding error from costing a whole pixel.
    if style == BorderStyle::None || width <= 0.0 {
        0.0
    } else {
        (width * scale + 1e-3).floor().max(1.0)
    }
}

fn capsule(p: &mut Input) -> Parsed<Option<Capsule>> {
    Ok(Some(Capsule::new(number_or_percentage(p)?, number_or_percentage(p)?)))
}

fn corner_shape(p: &mut Input) -> Parsed<CornerShape> {
    match p.function("superellipse", number)? {
        Some(0.0) => Ok(CornerShape::Bevel),
        Some(1.0) => Ok(CornerShape::Round),
        Some(2.0) => Ok(CornerShape::Squircle),
        Some(_) => invalid("only superellipse(0), (1) and (2) are supported"),
        None => keyword(p),
    }
}

pub(crate) fn thickness(p: &mut Input) -> Parsed<Length> {
    let named = |p: &mut Input| p.one_of(&[("thin", 1.0), ("medium", 3.0), ("thick", 5.0)]);
    p.maybe(positive_fixed_length)?.map_or_else(|| named(p).map(Length::px), Ok)
}

pub(crate) fn line_style(p: &mut Input) -> Parsed<BorderStyle> {
    let others = ["groove", "ridge", "inset", "outset"];
    match others.into_iter().find(|word| p.peek().is_some_and(|node| node.is_word(word))) {
        Some(word) => invalid(format!("`{word}` lines are not supported")),
        None => keyword(p),
    }
}
