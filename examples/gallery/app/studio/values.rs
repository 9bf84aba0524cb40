//! Takes apart the values that [`Style::css_value`] prints, and puts them back.

use cloisonne::prelude::*;

/// The items between separators that are outside all brackets and quotes.
pub fn split(value: &str, separator: char) -> Vec<String> {
    let (mut depth, mut is_quoted, mut is_escaped) = (0, false, false);
    let items = value.split(|c| {
        match c {
            _ if std::mem::take(&mut is_escaped) => return false,
            '\\' => is_escaped = true,
            '"' => is_quoted ^= true,
            '(' if !is_quoted => depth += 1,
            ')' if !is_quoted => depth -= 1,
            _ => {}
        }
        c == separator && depth == 0 && !is_quoted
    });
    items.map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
}

/// The items of a property's list. `none` has none.
pub fn list(style: &Style, property: &str, separator: char) -> Vec<String> {
    split(&style.css_value(property).filter(|value| value != "none").unwrap_or_default(), separator)
}

/// Sets a property, or with no text takes it away.
pub fn with(style: Style, property: &str, value: &str) -> Style {
    match value {
        "" => style.without(property),
        _ => style.css(&format!("{property}: {value}")),
    }
}

/// Once a reset has cleared what was under it, it would only clutter the code.
pub fn without_resets(style: &Style) -> Style {
    let is_reset = |line: &&str| line.ends_with(": initial;") && !line.starts_with(' ');
    Style::parse(&String::from_iter(style.to_css().lines().filter(|line| !is_reset(line)))).0
}

/// The number of a length, an angle or an amount, where 100% is `whole`. It is 0 for what no dial can
/// show, such as a `calc()`.
pub fn length(value: &str, whole: f64) -> f64 {
    let value = value.split(' ').next().unwrap_or_default();
    let number = value.trim_end_matches(|c: char| c.is_ascii_alphabetic() || c == '%');
    let unit = match &value[number.len()..] {
        "%" => whole / 100.0,
        "em" | "rem" => 16.0,
        _ => 1.0,
    };
    number.parse().unwrap_or(0.0) * unit
}

pub fn color(value: &str) -> Option<Color> {
    value.parse::<ColorValue>().ok()?.to_color()
}

pub fn paint(value: &str) -> Option<Paint> {
    Style::parse(&format!("background-image: {value}")).0.background_paints().pop()
}

pub fn gradient(value: &str) -> Option<Gradient> {
    if let Paint::Gradient(gradient) = paint(value)? { Some(gradient) } else { None }
}

/// The line of one side's border, if it has one.
pub fn border_line(style: &Style, side: &str) -> Option<String> {
    style.css_value(&format!("border-{side}-style")).filter(|line| line != "none")
}

/// A line whose width is not given is `medium`.
pub fn border_width(style: &Style, side: &str) -> f64 {
    let given = style.css_value(&format!("border-{side}-width"));
    border_line(style, side).map_or(0.0, |_| given.map_or(3.0, |width| length(&width, 0.0)))
}
/// `css`, with each call of a function replaced by what `replace` makes of its arguments, if anything.
pub fn calls_replaced(
    mut css: &str,
    function: &str,
    replace: impl Fn(&str) -> Option<String>,
) -> String {
    let (opening, mut result) = (format!("{function}("), String::new());
    while let Some((before, rest)) = css.split_once(&opening) {
        let mut depth = 1;
        let end = rest.find(|c| {
            depth += i32::from(c == '(') - i32::from(c == ')');
            depth == 0
        });
        let Some(end) = end else { break };
        result += before;
        result += &replace(&rest[..end]).unwrap_or_else(|| format!("{opening}{})", &rest[..end]));
        css = &rest[end + 1..];
    }
    result + css
}

/// Rounds the channels of colours such as `hsl()`, which print as long percentages, to whole bytes,
/// as browsers do.
pub fn with_plain_colors(css: &str) -> String {
    calls_replaced(css, "rgb", |arguments| {
        let exact = color(&format!("rgb({arguments})")).filter(|_| arguments.contains('%'))?;
        let (bytes, alpha) = (exact.to_rgba8(), exact.components[3]);
        let (r, g, b) = (bytes.r, bytes.g, bytes.b);
        Some(match alpha {
            1.0 => format!("#{r:02x}{g:02x}{b:02x}"),
            _ => format!("rgb({r} {g} {b} / {alpha})"),
        })
    })
}
