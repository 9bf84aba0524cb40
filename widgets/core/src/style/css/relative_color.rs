//! Colours that are worked out from the channels of another: `oklch(from red calc(l / 2) c h)`.

use std::fmt::Write;

use cssparser::Token;
use peniko::color::ColorSpaceTag as Space;

use super::color::{color, predefined_space, space_of};
use super::input::{Fault, Input, Parsed};
use super::tokens::{Node, closer};
use super::{ToCss, value};
use crate::style::limits::finite;
use crate::style::{Absolute, ColorExpr, ColorValue};

#[derive(Debug, PartialEq)]
pub(crate) struct RelativeColor {
    pub origin: ColorValue,
    space: Space,
    /// Whether it is written with `color()`, whose red, green and blue run to 1 and not to 255.
    is_predefined: bool,
    /// The channels, as tokens with a space between each two.
    channels: String,
}

fn channel_names(space: Space) -> [&'static str; 4] {
    match space {
        Space::Hsl => ["h", "s", "l", "alpha"],
        Space::Hwb => ["h", "w", "b", "alpha"],
        Space::Lab | Space::Oklab => ["l", "a", "b", "alpha"],
        Space::Lch | Space::Oklch => ["l", "c", "h", "alpha"],
        Space::XyzD50 | Space::XyzD65 => ["x", "y", "z", "alpha"],
        _ => ["r", "g", "b", "alpha"],
    }
}

impl RelativeColor {
    /// `space` is one that CSS has a name for.
    pub fn scaled(origin: ColorValue, space: Space, factors: [f32; 4], addends: [f32; 4]) -> Self {
        let [a, b, c, alpha] = std::array::from_fn(|index| {
            let (factor, addend) = (factors[index].css(), addends[index].css());
            format!("calc( {} * {factor} + {addend} )", channel_names(space)[index])
        });
        let is_predefined = space_of(&space.css()).is_none();
        Self { origin, space, is_predefined, channels: format!("{a} {b} {c} / {alpha}") }
    }

    /// The function, with `first` before any name of a space and `channels` after it.
    fn written(&self, first: &str, channels: &str) -> String {
        match (self.is_predefined, self.space) {
            (true, space) => format!("color({first}{} {channels})", space.css()),
            (false, Space::Srgb) => format!("rgb({first}{channels})"),
            (false, space) => format!("{}({first}{channels})", space.css()),
        }
    }

    pub fn css(&self) -> String {
        self.written(&format!("from {} ", self.origin.css()), &self.channels)
    }

    /// Evaluates the colour, given its resolved `origin`.
    pub fn of(&self, origin: Absolute) -> Result<Absolute, String> {
        let mut values = origin.color.convert(self.space).components;
        if (self.is_predefined, self.space) == (false, Space::Srgb) {
            values[..3].iter_mut().for_each(|value| *value *= 255.0);
        }
        let (names, mut channels, mut depth) = (channel_names(self.space), String::new(), 0);
        let mut has_alpha = false;
        for word in self.channels.split(' ') {
            depth += i32::from(word.ends_with('(')) - i32::from(word == ")");
            has_alpha |= (word, depth) == ("/", 0);
            _ = match names.iter().position(|name| name.eq_ignore_ascii_case(word)) {
                Some(index) => write!(channels, "{} ", finite(values[index])),
                None => write!(channels, "{word} "),
            };
        }
        if !has_alpha {
            _ = write!(channels, "/ {}", finite(values[3]));
        }
        let result =
            value(&self.written("", &channels), color).map_err(|e| e.cause().to_owned())?;
        Ok(Absolute { legacy: false, ..result.absolute(None) })
    }
}

fn spell(nodes: &[Node], words: &mut Vec<String>) {
    for node in nodes {
        match closer(&node.token) {
            Some(closer) => {
                words.push(cssparser::ToCss::to_css_string(&node.token));
                spell(&node.children, words);
                words.push(closer.into());
            }
            None => words.push(node.text.into()),
        }
    }
}

pub(super) fn relative_color(p: &mut Input) -> Parsed<Option<ColorValue>> {
    let Some(Node { token: Token::Function(name), children, .. }) = p.peek() else {
        return Ok(None);
    };
    let name = name.to_ascii_lowercase();
    if !children.first().is_some_and(|first| first.is_word("from"))
        || name != "color" && space_of(&name).is_none()
    {
        return Ok(None);
    }
    let relative = Input::entire(&children[1..], |p| {
        let origin = color(p)?;
        let space = space_of(&name).map_or_else(|| predefined_space(p), Ok)?;
        let mut words = Vec::new();
        spell(p.take_rest(), &mut words);
        Ok(RelativeColor {
            origin,
            space,
            is_predefined: name == "color",
            channels: words.join(" "),
        })
    });
    let relative = relative.map_err(|cause| Fault::Invalid(format!("in {name}(): {cause}")))?;
    // Evaluating with any origin is enough to validate the channel expressions.
    relative.of(peniko::Color::BLACK.into()).map_err(Fault::Invalid)?;
    p.advance();
    Ok(Some(ColorExpr::Relative(relative).into()))
}
