//! Variables that `@property` has given a type.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::css::parse::*;
use super::css::{ToCss, value};
use super::motion::{Blend, Mix};
use super::{ColorValue, Computed, Prop, keywords, string};

pub(crate) type Registry = FxHashMap<Rc<str>, Rc<Registered>>;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Registered {
    pub name: Rc<str>,
    /// The alternatives of the `syntax` descriptor. An empty list accepts any value.
    pub syntax: Vec<Choice>,
    pub inherits: bool,
    pub initial: Option<Rc<str>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Choice {
    Word(Box<str>),
    One(Kind),
    Spaced(Kind),
    Commas(Kind),
}

keywords! {
    pub(crate) enum Kind {
        #[default] Length = "length", Number = "number", Percentage = "percentage",
        LengthPercentage = "length-percentage", Color = "color", Image = "image", Url = "url",
        Integer = "integer", Angle = "angle", Time = "time", Transforms = "transform-list" | "transform-function",
        Name = "custom-ident", String = "string",
    }
}

impl Kind {
    fn read(self, p: &mut Input) -> Parsed<()> {
        match self {
            Self::Length => fixed_length(p).map(drop),
            Self::Number => number(p).map(drop),
            Self::Percentage => percentage(p).map(drop),
            Self::LengthPercentage => length(p).map(drop),
            Self::Color => color(p).map(drop),
            Self::Image => paint(p).map(drop),
            Self::Url => any_url(p).map(drop),
            Self::Integer => integer(p).map(drop),
            Self::Angle => angle(p).map(drop),
            Self::Time => time(p).map(drop),
            Self::Transforms => Prop::Transform.parse(p, 1).map(drop),
            Self::Name => p.take("a name", |node| node.custom_ident().map(drop)),
            Self::String => string(p).map(drop),
        }
    }

    /// The text of a value between two that are of this kind.
    fn between(self, ends: [&str; 2], blend: &mut Blend) -> Option<String> {
        fn both<T>([a, b]: [&str; 2], read: fn(&mut Input) -> Parsed<T>) -> Option<[T; 2]> {
            Some([value(a, read).ok()?, value(b, read).ok()?])
        }
        let style = blend.ends[1];
        let mut plain = |read: fn(&mut Input) -> Parsed<f32>| {
            both(ends, read).map(|[a, b]| blend.channel(a, b))
        };
        Some(match self {
            Self::Number => plain(number)?.css(),
            Self::Integer => plain(number)?.round().css(),
            Self::Angle => plain(angle)?.css() + "deg",
            Self::Time => plain(|p| time(p).map(|time| time.0))?.css() + "s",
            Self::Length | Self::Percentage | Self::LengthPercentage => {
                let [a, b] = both(ends, length)?.map(|end| end.computed(style));
                Some(a.mix(&b, blend)?.css()).filter(|text| text != "0").unwrap_or("0px".into())
            }
            Self::Color => {
                let [a, b] = both(ends, color)?.map(|end| end.resolve(&style.inherited));
                ColorValue::from(a.mix(&b, blend)?).css()
            }
            _ => return None,
        })
    }
}

impl Registered {
    pub fn allows(&self, text: &str) -> bool {
        let fits = |choice: &Choice| match choice {
            Choice::Word(word) => text == &**word,
            Choice::One(kind) => value(text, |p| kind.read(p)).is_ok(),
            Choice::Spaced(kind) => {
                value(text, |p| p.several(usize::MAX, |p| kind.read(p))).is_ok()
            }
            Choice::Commas(kind) => value(text, |p| p.commas(|p| kind.read(p))).is_ok(),
        };
        self.syntax.is_empty() || self.syntax.iter().any(fits)
    }

    /// The value that is `progress` of the way between two, on a node with this style, if there is one.
    pub fn between(&self, ends: [&str; 2], progress: f64, style: &Computed) -> Option<String> {
        // `transform` is borrowed for its range, which is the widest, so values are not clamped.
        let mut blend = Blend::new(Prop::Transform, [style; 2], progress);
        self.syntax.iter().find_map(|choice| match choice {
            Choice::One(kind) => kind.between(ends, &mut blend),
            _ => None,
        })
    }
}
