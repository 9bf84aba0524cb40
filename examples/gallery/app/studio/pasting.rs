//! Takes in CSS from elsewhere: from a design tool, a browser's inspector, or someone's link.

use cloisonne::css::CssError;
use cloisonne::prelude::*;

use super::handles::SIDES;
use super::layers::{self, Part};
use super::values::{self, calls_replaced, length, list, with};

/// What places a box among others on a page. The panel stands alone, so these would only move it
/// off the easel, squeeze it or hide it.
const PLACEMENT: &str = "position inset z-index margin translate display visibility flex order \
    align-self justify-self grid-area min-width min-height max-width max-height aspect-ratio";

/// A capsule has an outline of its own, so it gives way to any of these.
const OUTLINE: [&str; 4] = ["border-radius", "corner-shape", "border-width", "border-style"];

#[derive(Clone, PartialEq)]
pub struct Pasted {
    style: Style,
    pub errors: Vec<CssError>,
    /// The properties that were understood, but have no place in a design.
    pub left_out: Vec<&'static str>,
    pub has_more_rules: bool,
}

fn sets(style: &Style, property: &str) -> bool {
    style.without(property) != *style
}

impl Pasted {
    /// Takes declarations alone, or else the first rule.
    pub fn read(css: &str) -> Self {
        let (body, has_more_rules) = first_rule(css);
        let (style, errors) = Style::parse(&body);
        // No control could change what stayed important.
        let css = with_fallbacks(&style.to_css().replace(" !important;", ";"));
        let mut style = Style::parse(&values::with_plain_colors(&css)).0;
        let mut left_out = Vec::new();
        for property in PLACEMENT.split_whitespace() {
            if sets(&style, property) {
                style = style.without(property);
                left_out.push(property);
            }
        }
        for side in ["width", "height"] {
            match style.css_value(side).filter(|own| is_fixed(own)) {
                Some(own) => {
                    let pixels = length(&own, 0.0).clamp(*SIDES.start(), *SIDES.end());
                    // Setting a property moves it to the end of the code.
                    if own != format!("{pixels}px") {
                        style = with(style, side, &format!("{pixels}px"));
                    }
                }
                None if sets(&style, side) => {
                    style = style.without(side);
                    left_out.push(side);
                }
                None => {}
            }
        }
        let steps = list(&style, "transform", ' ');
        if steps.iter().any(|step| step.starts_with("translate")) {
            let kept = Vec::from_iter(steps.into_iter().filter(|s| !s.starts_with("translate")));
            style = with(style, "transform", &kept.join(" "));
            left_out.push("translate()");
        }
        Self { style, errors, left_out, has_more_rules }
    }

    /// The design that results from laying this over `under`.
    pub fn over(&self, under: &Style) -> Style {
        let mut base = under.clone();
        if OUTLINE.iter().any(|property| sets(&self.style, property)) {
            base = base.without("capsule");
        }
        if sets(&self.style, "border-color") {
            base = base.without("border-paint");
        }
        let style = values::without_resets(&base.styled(&self.style));
        // CSS takes the colour at the end of a `background` for a layer with no image.
        let is_empty = |layer: &layers::Layer| layer.get(Part::Image) == "none";
        match layers::layers(&style).iter().any(is_empty) {
            true => layers::change(style, |all| all.retain(|layer| !is_empty(layer))),
            false => style,
        }
    }
}

/// Whether a length is the same on any page.
fn is_fixed(length: &str) -> bool {
    let number = ["px", "rem", "em"].iter().find_map(|unit| length.strip_suffix(unit));
    number.is_some_and(|number| number.parse::<f64>().is_ok())
}

/// Design tools name their tokens, and give each one's value as its fallback.
fn with_fallbacks(css: &str) -> String {
    calls_replaced(css, "var", |arguments| {
        let (name, fallback) = arguments.split_once(',')?;
        let is_declared = css.contains(&format!("{}:", name.trim()));
        (!is_declared).then(|| with_fallbacks(fallback.trim()))
    })
}

/// The declarations of the first rule, and whether more rules follow. Blanks in place of its
/// selector keep the errors' lines and columns.
fn first_rule(css: &str) -> (String, bool) {
    let mut marks = punctuation(css);
    let Some((open, '{')) = marks.next() else { return (css.into(), false) };
    let mut depth = 1;
    let close = marks.find(|(_, mark)| {
        depth += i32::from(*mark == '{') - i32::from(*mark == '}');
        depth == 0
    });
    let blanks = css[..=open].replace(|c| c != '\n', " ");
    let body = &css[open + 1..close.map_or(css.len(), |(at, _)| at)];
    (blanks + body, marks.any(|(_, mark)| mark == '{'))
}

/// The braces, semicolons and ampersands that are outside comments and strings.
fn punctuation(css: &str) -> impl Iterator<Item = (usize, char)> {
    let mut resume = 0;
    css.char_indices().filter(move |&(at, mark)| {
        if at < resume {
            return false;
        }
        let past = |end: &str, from| {
            css[at + from..].find(end).map_or(css.len(), |within| at + from + within + end.len())
        };
        match mark {
            '/' if css[at..].starts_with("/*") => resume = past("*/", 2),
            '"' | '\'' => resume = past(&css[at..=at], 1),
            _ => {}
        }
        matches!(mark, '{' | '}' | ';' | '&')
    })
}
