//! Declared values as CSS text that parses to the same bits.

use std::rc::Rc;

use crate::style::*;

pub(crate) trait ToCss: std::any::Any {
    fn css(&self) -> String;

    /// The separator between values of this type in a list.
    fn separator(&self) -> &'static str {
        ", "
    }
}

pub(crate) fn joined<T: ToCss>(items: &[T], separator: &str) -> String {
    items.iter().map(T::css).collect::<Vec<_>>().join(separator)
}

pub(crate) fn identifier(name: &str) -> String {
    cssparser::ToCss::to_css_string(&cssparser::Token::Ident(name.into()))
}

pub(crate) fn quoted(text: &str) -> String {
    cssparser::ToCss::to_css_string(&cssparser::Token::QuotedString(text.into()))
}

/// A fraction's shortest digits, with the point moved two places.
pub(super) fn hundredths(fraction: f32) -> f64 {
    format!("{}e2", fraction + 0.0).parse().expect("a fraction is finite")
}

pub(crate) fn percentage(fraction: f32) -> String {
    format!("{}%", hundredths(fraction))
}

pub(crate) fn degrees(degrees: f32) -> String {
    format!("{}deg", degrees.css())
}

impl<T: Keyword> ToCss for T {
    fn css(&self) -> String {
        Self::WORDS.iter().find(|(_, value)| value == self).map_or("", |entry| entry.0).into()
    }
}

impl<T: ToCss> ToCss for [T] {
    fn css(&self) -> String {
        self.first().map_or_else(|| "none".into(), |first| joined(self, first.separator()))
    }
}

impl<T: ToCss> ToCss for [T; 2] {
    fn css(&self) -> String {
        joined(self, " ")
    }
}

impl<T: ToCss + ?Sized> ToCss for Rc<T> {
    fn css(&self) -> String {
        T::css(self)
    }
}

/// Implements [`ToCss`] for each type with an expression of its value.
macro_rules! to_css {
    ($($type:ty $([$separator:literal])?: |$value:pat_param| $css:expr;)+) => {$(
        impl $crate::style::css::ToCss for $type {
            fn css(&self) -> String {
                let $value = self;
                $css
            }
            $(fn separator(&self) -> &'static str { $separator })?
        }
    )+};
}
pub(crate) use to_css;

fn or<T: ToCss>(value: &Option<T>, word: &str) -> String {
    value.as_ref().map_or_else(|| word.into(), T::css)
}

to_css! {
    f32: |number| (limits::finite(*number) + 0.0).to_string();
    i32: |number| number.to_string();
    Option<f32>: |ratio| or(ratio, "auto");
    Option<i32>: |index| or(index, "auto");
    Option<Align>: |align| or(align, "auto");
    Option<Capsule>: |capsule| or(capsule, "none");
    Capsule: |capsule| [capsule.radius, capsule.width].css();
    Degrees: |angle| degrees(angle.0);
    Box<str>: |family| {
        if GENERIC_FAMILIES.contains(&&**family) { family.to_string() } else { quoted(family) }
    };
    Radius: |radius| match radius {
        Radius::Equal(both) => both.css(),
        Radius::Unequal(pair) => pair.css(),
    };
    Leading: |leading| match leading {
        Leading::Normal => "normal".into(),
        Leading::Factor(factor) => factor.css(),
        Leading::Length(Length::ZERO) => "0px".into(),
        Leading::Length(length) => length.css(),
    };
    BackgroundSize: |size| match *size {
        BackgroundSize::Cover => "cover".into(),
        BackgroundSize::Contain => "contain".into(),
        BackgroundSize::Size(width, height) => [width, height].css(),
    };
    Shadow: |shadow| {
        let lengths = &shadow.lengths[..if shadow.lengths[3] == Length::ZERO { 3 } else { 4 }];
        let inset = if shadow.inset { "inset " } else { "" };
        format!("{inset}{} {}", joined(lengths, " "), shadow.color.css())
    };
    Transform [" "]: |step| match *step {
        Transform::Translate(x, y) => format!("translate({})", joined(&[x, y], ", ")),
        Transform::Rotate(angle) => format!("rotate({})", degrees(angle)),
        Transform::Scale(x, y) => format!("scale({})", joined(&[x, y], ", ")),
        Transform::Skew(x, y) => format!("skew({}, {})", degrees(x), degrees(y)),
        Transform::Rotate3d(axis, angle) => format!("rotate3d({}, {})", joined(&axis, ", "), degrees(angle)),
        Transform::TranslateZ(z) => format!("translateZ({})", z.css()),
        Transform::ScaleZ(z) => format!("scaleZ({})", z.css()),
        Transform::Matrix(matrix) => format!("matrix({})", joined(&matrix, ", ")),
    };
    Track [" "]: |track| match &track.0 {
        TrackRepr::Single(size) => size.css(),
        TrackRepr::Line(name) => format!("[{}]", identifier(name)),
        TrackRepr::Repeat(times, sizes) => format!("repeat({}, {})", times.css(), joined(sizes, " ")),
    };
    Repetitions: |times| match times {
        Repetitions::Count(count) => count.to_string(),
        Repetitions::AutoFill => "auto-fill".into(),
        Repetitions::AutoFit => "auto-fit".into(),
    };
    TrackSize: |size| {
        let (max, implied_min) = match size.max {
            Breadth::FitContent(limit) => (format!("fit-content({})", limit.css()), size.min),
            Breadth::Fr(share) => (format!("{}fr", share.css()), Length::AUTO),
            Breadth::Length(length) => (length.css(), length),
        };
        if size.min == implied_min { max } else { format!("minmax({}, {max})", size.min.css()) }
    };
    GridLine: |line| match &line.0 {
        LineRepr::Auto => "auto".into(),
        LineRepr::Line(line) => line.to_string(),
        LineRepr::Span(tracks) => format!("span {tracks}"),
        LineRepr::Area(name) => identifier(name),
        LineRepr::Nth(name, nth) => format!("{nth} {}", identifier(name)),
        LineRepr::SpanTo(name, nth) => format!("span {nth} {}", identifier(name)),
    };
    GridAreas: |areas| {
        let rows: Vec<String> = areas.rows.iter().map(|row| quoted(row)).collect();
        if rows.is_empty() { "none".into() } else { rows.join(" ") }
    };
}

impl ToCss for Length {
    fn css(&self) -> String {
        if self.is_keyword() {
            let word = SIZE_WORDS.iter().find(|(_, length)| length == self);
            return word.map_or("none", |entry| entry.0).into();
        }
        let whole @ Terms { plain, count, meaning } = &self.terms();
        let own = (*count != 0.0).then(|| match meaning {
            Meaning::Unit(unit) => format!("{count}{}", unit.css()),
            Meaning::Formula(formula) => {
                let text = match formula.operation.name {
                    "" => format!("calc({})", operands(formula, " + ")),
                    name => format!("{name}({})", operands(formula, ", ")),
                };
                if *count == 1.0 { text } else { format!("calc({count} * {text})") }
            }
        });
        let terms = [
            whole.has_own_percentage().then(|| percentage(plain.fraction)),
            own,
            (plain.px != 0.0).then(|| format!("{}px", plain.px)),
        ];
        match &terms.into_iter().flatten().collect::<Vec<_>>()[..] {
            [] => "0".into(),
            [one] => one.clone(),
            several => format!("calc({})", several.join(" + ").replace("+ -", "- ")),
        }
    }
}

/// In a calculation, a zero needs its unit.
fn operands(formula: &Formula, separator: &str) -> String {
    let text = |each: &Length| if *each == Length::ZERO { "0px".into() } else { each.css() };
    Vec::from_iter(formula.operands.iter().map(text)).join(separator)
}
