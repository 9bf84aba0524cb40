//! Declared values as Rust expressions.

use std::fmt::Debug;
use std::rc::Rc;

use peniko::Color;

use super::values::{ToCss, hundredths};
use crate::style::exact_bytes;
use crate::style::*;

/// A value's code, or `None` if only CSS text can give it.
pub(crate) type Code = Option<String>;

pub(crate) trait ToRust {
    fn rust(&self) -> Code;
}

/// `name(arguments…)`.
pub(crate) fn call(name: &str, arguments: &[&dyn ToRust]) -> Code {
    Some(format!("{name}({})", each(arguments.iter().map(|argument| argument.rust()))?.join(", ")))
}

fn each(items: impl Iterator<Item = Code>) -> Option<Vec<String>> {
    items.collect()
}

pub(super) fn indented(code: &str) -> String {
    code.replace('\n', "\n    ")
}

/// An array, on several lines if it is long. An empty one would not say its type.
pub(crate) fn array(items: impl Iterator<Item = Code>) -> Code {
    let items = each(items).filter(|items| !items.is_empty())?;
    let line = items.join(", ");
    Some(match line.len() {
        ..60 => format!("[{line}]"),
        _ => format!("[{},\n]", indented(&format!("\n{}", items.join(",\n")))),
    })
}

/// The path of an enum's variant.
pub(crate) fn variant<T: Debug>(value: &T) -> Code {
    let name = std::any::type_name::<T>().rsplit("::").next()?;
    Some(format!("{}::{value:?}", name.strip_suffix("Tag").unwrap_or(name)))
}

/// An expression of the type `Length` itself, not just one that converts to it.
pub(crate) fn exact(length: &Length) -> Code {
    let constant = match length.kind {
        LengthKind::Auto | LengthKind::None => "AUTO",
        LengthKind::MinContent => "MIN_CONTENT",
        LengthKind::MaxContent => "MAX_CONTENT",
        LengthKind::FitContent => "FIT_CONTENT",
        LengthKind::Stretch => "STRETCH",
        _ => "ZERO",
    };
    let whole @ Terms { plain, count, meaning } = &length.terms();
    let terms = [
        whole
            .has_own_percentage()
            .then(|| format!("Length::percent({:?})", hundredths(plain.fraction) as f32)),
        if *count == 0.0 { None } else { Some(counted(*count, meaning)?) },
        (plain.px != 0.0).then(|| format!("Length::px({:?})", plain.px)),
    ];
    let sum = terms.into_iter().flatten().collect::<Vec<_>>().join(" + ");
    Some(if sum.is_empty() { format!("Length::{constant}") } else { sum })
}

fn counted(count: f32, meaning: &Meaning) -> Code {
    use LengthUnit::{Ch, Cqh, Cqw, Em, Rem, Vh, Vw};
    let formula = match meaning {
        Meaning::Unit(unit @ (Em | Rem | Ch | Vw | Vh | Cqw | Cqh)) => {
            return Some(format!("Length::{}({count:?})", unit.css()));
        }
        Meaning::Unit(_) => return None,
        Meaning::Formula(formula) => formula,
    };
    let code = match (formula.operation.name, &each(formula.operands.iter().map(exact))?[..]) {
        ("", parts) => format!("({})", parts.join(" + ")),
        (name @ ("min" | "max"), [a, b]) => format!("Length::{name}({a}, {b})"),
        ("clamp", [least, value, most]) => format!("Length::clamp({value}, {least}, {most})"),
        _ => return None,
    };
    Some(if count == 1.0 { code } else { format!("{code} * {count:?}") })
}

impl<T: Keyword + Debug> ToRust for T {
    fn rust(&self) -> Code {
        variant(self)
    }
}

impl ToRust for crate::style::stops::Stops {
    fn rust(&self) -> Code {
        array(self.iter().map(ToRust::rust))
    }
}

impl<T: ToRust> ToRust for Rc<[T]> {
    fn rust(&self) -> Code {
        array(self.iter().map(T::rust))
    }
}

macro_rules! to_rust {
    ($($type:ty: |$value:pat_param| $code:expr;)+) => {$(
        impl ToRust for $type {
            fn rust(&self) -> Code {
                let $value = self;
                $code
            }
        }
    )+};
}

to_rust! {
    Code: |code| code.clone();
    Corner: |corner| variant(corner);
    bool: |value| Some(value.to_string());
    i32: |number| Some(number.to_string());
    f32: |number| Some(format!("{:?}", limits::finite(*number)));
    Length: |length| match length {
        Length { kind: LengthKind::Fixed, count: 0.0, px, .. } => Some((px + 0.0).to_string()),
        _ => exact(length),
    };
    Paint: |paint| match paint {
        Paint::Color(color) => color.rust(),
        Paint::Gradient(gradient) => gradient.rust(),
        Paint::Image(_) | Paint::Shader(_) | Paint::Asset(_) => None,
    };
    ColorValue: |color| match &color.0 {
        ColorRepr::Current => Some("ColorValue::CURRENT".into()),
        ColorRepr::Bytes([0, 0, 0, 0]) => Some("Color::TRANSPARENT".into()),
        ColorRepr::Bytes([r, g, b, a]) => Some(format!("Color::from_rgba8({r}, {g}, {b}, {a})")),
        &ColorRepr::Opaque([r, g, b]) => Some(match exact_bytes(Color::new([r, g, b, 1.0])) {
            Some([r, g, b, _]) => format!("Color::from_rgb8({r}, {g}, {b})"),
            None => format!("Color::new({:?})", [r, g, b, 1.0]),
        }),
        ColorRepr::Other(expr) => expr.rust(),
    };
    ColorExpr: |expr| match expr {
        ColorExpr::Absolute(Absolute { color, legacy }) if color.flags.missing().is_empty() => {
            let components = Some(format!("{:?}", color.components));
            match legacy {
                true => call("Color::new", &[&components]),
                false => call("ColorValue::new", &[&color.cs, &components]),
            }
        }
        ColorExpr::Var(name) => Some(format!("ColorValue::var({name:?})")),
        ColorExpr::LightDark(light, dark) => call("ColorValue::light_dark", &[light, dark]),
        ColorExpr::Mix([(a, own), (b, other)], way) if (own + other - 1.0).abs() < 1e-6 => {
            let a = a.rust()?;
            let a = if a.starts_with("Color::") { format!("ColorValue::from({a})") } else { a };
            match *way {
                Interpolation::OKLAB => Some(a + &call(".mix", &[b, other])?),
                Interpolation::SRGB if *b == ColorValue::TRANSPARENT => Some(a + &call(".faded", &[own])?),
                _ => None,
            }
        }
        _ => None,
    };
    Stop: |stop| {
        let plain = match &stop.position {
            None => call("Stop::from", &[&stop.color]),
            Some(at) if *at == Length::fraction(at.fraction) => {
                call("Stop::new", &[&at.fraction, &stop.color])
            }
            Some(at) => call("Stop::at", &[at, &stop.color]),
        };
        Some(plain? + &stop.hint.map_or(Some(String::new()), |hint| call(".with_hint", &[&hint]))?)
    };
    Shadow: |Shadow { lengths: [x, y, blur, spread], color, inset }| {
        let spread = (*spread != Length::ZERO).then(|| call(".spread", &[spread]));
        chain(call("Shadow::new", &[x, y, blur, color]), [spread, inset.then(|| call(".inset", &[]))])
    };
    Transform: |step| match step {
        Transform::Translate(x, y) => call("Transform::Translate", &[&exact(x), &exact(y)]),
        Transform::TranslateZ(z) => call("Transform::TranslateZ", &[&exact(z)]),
        step => variant(&step.computed(&Computed::initial())),
    };
    BackgroundSize: |size| match size {
        BackgroundSize::Size(x, y) => call("BackgroundSize::Size", &[&exact(x), &exact(y)]),
        word => variant(word),
    };
    Background: |layer| {
        let plain = Background::new(layer.paint.clone());
        let Background { paint, position: [x, y], size, repeat, origin, clip } = layer;
        chain(call("Background::new", &[paint]), [
            (layer.position != plain.position).then(|| call(".position", &[x, y])),
            (*size != plain.size).then(|| call(".size", &[size])),
            (*repeat != plain.repeat).then(|| call(".repeat", &[&repeat[0], &repeat[1]])),
            (*origin != plain.origin).then(|| call(".origin", &[origin])),
            (*clip != plain.clip).then(|| call(".clip", &[clip])),
        ])
    };
    Track: |track| match &track.0 {
        TrackRepr::Single(size) => size.rust(),
        TrackRepr::Line(name) => Some(format!("Track::line({name:?})")),
        TrackRepr::Repeat(Repetitions::AutoFill, sizes) => call("Track::auto_fill", &[sizes]),
        TrackRepr::Repeat(Repetitions::AutoFit, sizes) => call("Track::auto_fit", &[sizes]),
        TrackRepr::Repeat(Repetitions::Count(count), sizes) => {
            call("Track::repeat", &[&i32::from(*count), sizes])
        }
    };
    TrackSize: |size| {
        let (max, implied_min) = match &size.max {
            Breadth::FitContent(limit) => (call("Track::fit_content", &[limit]), Length::AUTO),
            Breadth::Fr(share) => (call("Track::fr", &[share]), Length::AUTO),
            Breadth::Length(length) => (call("Track::from", &[length]), *length),
        };
        if size.min == implied_min { max } else { call("Track::minmax", &[&size.min, &max]) }
    };
    GridLine: |line| Some(match &line.0 {
        LineRepr::Auto => "GridLine::AUTO".into(),
        LineRepr::Line(line) => line.to_string(),
        LineRepr::Span(tracks) => format!("GridLine::span({tracks})"),
        LineRepr::Area(name) => format!("GridLine::area({name:?})"),
        LineRepr::Nth(name, nth) => format!("GridLine::nth({name:?}, {nth})"),
        LineRepr::SpanTo(..) => return None,
    });
}

/// An expression followed by those of the method calls that are there.
pub(crate) fn chain<const N: usize>(start: Code, calls: [Option<Code>; N]) -> Code {
    Some(each([start].into_iter().chain(calls.into_iter().flatten()))?.concat())
}

impl ToRust for Gradient {
    fn rust(&self) -> Code {
        let GradientData {
            kind,
            degrees,
            corner,
            center,
            size,
            stops,
            repeating,
            interpolation,
            turn: _,
        } = &*self.0;
        let start = match (kind, corner) {
            (_, Some(corner)) => call("Gradient::css_to_corner", &[corner, stops]),
            (GradientKind::Linear, _) => call("Gradient::linear", &[degrees, stops]),
            (GradientKind::LinearTrueAngle, _) => {
                call("Gradient::linear_true_angle", &[degrees, stops])
            }
            (GradientKind::Radial, _) => call("Gradient::radial", &[stops]),
            (GradientKind::Angle, _) => call("Gradient::angle", &[stops]),
            (GradientKind::CssLinear, _) => call("Gradient::css_linear", &[degrees, stops]),
            (GradientKind::CssRadial, _) => call("Gradient::css_radial", &[stops]),
            (GradientKind::CssConic, _) => call("Gradient::css_conic", &[degrees, stops]),
        };
        let center = (*center != [Length::HALF; 2]).then(|| match self.is_css() {
            true => call(".at", &[&center[0], &center[1]]),
            false => call(".with_center", &[&center[0].fraction, &center[1].fraction]),
        });
        let size = match size {
            RadialSize::Aspect([1.0, 1.0]) | RadialSize::Ellipse(Extent::FarthestCorner) => None,
            RadialSize::Aspect([x, y]) => Some(call(".with_aspect", &[x, y])),
            RadialSize::Circle(extent) => Some(call(".circle", &[extent])),
            RadialSize::Ellipse(extent) => Some(call(".ellipse", &[extent])),
            RadialSize::Radii([x, y]) => Some(call(".with_radii", &[x, y])),
        };
        let way = interpolation.map(|way| call(".in_space", &[&way.space, &way.hue]));
        chain(start, [center, size, repeating.then(|| call(".repeating", &[])), way])
    }
}
