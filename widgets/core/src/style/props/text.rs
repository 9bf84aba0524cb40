//! The properties that decide the shape of text. Colours are not among them.

use cssparser::Token;

use super::*;

/// The most that a line height or letter spacing can be, as a multiple of the largest font size.
const MAX_SPACING: f32 = 16.0;
const MAX_SPACING_PX: f32 = MAX_SPACING * MAX_FONT_SIZE;

properties! {
    table text in text: TextStyle {
        /// Lengths are logical pixels, finite and within the limits. Families are best first.
        underline: bool = false => Text,
        strikethrough: bool = false => Text,
    };

    FontFamily(Rc<[Box<str>]>) ["font-family"]
            => families: Rc<[Box<str>]> = Rc::from([Box::from("system-ui")]),
        parse: list(family), compute: copied, mix: never, affects: Text,
        rust: Arguments(|v| Some(format!("&{v:?}")));
        /// `font-family`: names, or generic families such as `monospace`, best first.
        .font_family(names: &[&str])
            = limited(names.iter().map(|&name| name.into()), MAX_LIST, "families");
    FontSize(Length) ["font-size"] => size: f32 = 16.0,
        parse: font_size, compute: of_font_size, mix: Font in 0.0..=MAX_FONT_SIZE, affects: Text,
        rust: as_is();
        .font_size(value: impl Into<Length>) = value.into();
    FontWeight(f32) ["font-weight"] => weight: f32 = 400.0,
        parse: font_weight, compute: copied, mix: Font in 1.0..=1000.0, affects: Text,
        rust: as_is();
        /// `font-weight`, where 400 is normal and 700 is bold.
        .font_weight(weight: impl Into<f64>) = weight.into() as f32;
    FontStyle(FontStyle) ["font-style"] => italic: bool = false,
        parse: keyword, compute: |v, _| *v == FontStyle::Italic, mix: never, affects: Text,
        rust: Arguments(|v| (*v == FontStyle::Italic).rust());
        .italic(italic: bool) = if italic { FontStyle::Italic } else { FontStyle::Normal };
    LineHeight(Leading) ["line-height"] => line_height: LineHeight = LineHeight::Normal,
        parse: line_height, compute: Leading::computed, mix: never, affects: Text,
        rust: Arguments(Leading::code);
        .line_height(value: LineHeight) = value.into();
    LetterSpacing(Length) ["letter-spacing"] => letter_spacing: f32 = 0.0,
        parse: |p| if p.word("normal") { Ok(Length::ZERO) } else { length(p) },
        compute: of_font_size, mix: Font in -MAX_SPACING_PX..=MAX_SPACING_PX, affects: Text,
        rust: as_is();
        .letter_spacing(value: impl Into<Length>) = value.into();
    TextAlign(TextAlign) ["text-align"] => align: TextAlign = TextAlign::Start,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        .text_align(value: TextAlign) = value;
    Direction(Direction) ["direction"] => direction: Direction = Direction::Ltr,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `direction`, of text and of rows.
        .direction(value: Direction) = value;
    UnicodeBidi(UnicodeBidi) ["unicode-bidi"] => bidi: UnicodeBidi = UnicodeBidi::Normal,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `unicode-bidi`. Unlike CSS's, it is inherited.
        .unicode_bidi(value: UnicodeBidi) = value;
    TextWrap(TextWrap) ["white-space" | "text-wrap"] => wrap: TextWrap = TextWrap::Wrap,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        .text_wrap(value: TextWrap) = value;
    TextOverflow(TextOverflow) ["text-overflow"] => overflow: TextOverflow = TextOverflow::Clip,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        .text_overflow(value: TextOverflow) = value;
    TextTransform(TextTransform) ["text-transform"] => transform: TextTransform = TextTransform::None,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        .text_transform(value: TextTransform) = value;
    Numerals(Numerals) ["font-variant-numeric"] => numerals: Numerals = Numerals::NORMAL,
        parse: numerals, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `font-variant-numeric`.
        .numerals(value: Numerals) = value;
    FontFeatures(FontFeatures) ["font-feature-settings"]
            => features: FontFeatures = FontFeatures::NORMAL,
        parse: font_features, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `font-feature-settings`: OpenType features, as in `&[(b"ss01", 1), (b"liga", 0)]`. Zero
        /// turns one off, and a higher number turns it on or picks an alternate.
        .font_features(features: &[(&[u8; 4], u16)]) = FontFeatures::new(features);
    FontVariations(FontVariations) ["font-variation-settings"]
            => variations: FontVariations = FontVariations::NORMAL,
        parse: font_variations, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `font-variation-settings`: the axes of a variable font, as in `&[(b"opsz", 32.0)]`.
        .font_variations(axes: &[(&[u8; 4], f32)]) = FontVariations::new(axes);
    LineClamp(LineClamp) ["line-clamp"] => line_clamp: u32 = 0,
        parse: line_clamp, compute: |v, _| v.0, mix: never, affects: Text,
        rust: Arguments(|v| Some(v.0.to_string()));
        /// `line-clamp`: the most lines of a label, the last of which then ends in "…". Zero is no
        /// limit.
        .line_clamp(lines: u32) = LineClamp::new(lines);
    OverflowWrap(OverflowWrap) ["overflow-wrap" | "word-wrap"]
            => overflow_wrap: OverflowWrap = OverflowWrap::BreakWord,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        /// `overflow-wrap`. It starts as [`OverflowWrap::BreakWord`].
        .overflow_wrap(value: OverflowWrap) = value;
    WordBreak(WordBreak) ["word-break"] => word_break: WordBreak = WordBreak::Normal,
        parse: keyword, compute: copied, mix: never, affects: Text, rust: as_is();
        .word_break(value: WordBreak) = value;
}

/// Resolves a length whose percentages are of the font size. For `font-size` itself, that is the
/// parent's.
fn of_font_size(length: &Length, style: &Computed) -> f32 {
    length.computed(style).device(style.text.size, 1.0)
}

/// The distance from one baseline to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum LineHeight {
    /// What the font asks for.
    Normal,
    /// A multiple of the font size.
    Factor(f32),
    /// Logical pixels.
    Px(f32),
}

/// Where lines sit within their box.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextAlign {
    /// At the side where reading starts.
    Start,
    /// At the side where reading ends.
    End,
    /// At the left.
    Left,
    /// At the right.
    Right,
    /// In the middle.
    Center,
    /// Stretched to both sides, but for the last line.
    Justify,
}

/// The way that rows and paragraphs run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Left to right.
    Ltr,
    /// Right to left.
    Rtl,
}

/// Whether long lines break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextWrap {
    /// Between words, and inside a word that is wider than the box.
    Wrap,
    /// Only at line ends in the text.
    NoWrap,
}

/// How a line that does not fit ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TextOverflow {
    /// It runs on, up to any clip.
    Clip,
    /// With "…".
    Ellipsis,
}

/// The forms of digits that are asked of a font, which may lack them. They combine with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Numerals(u8);

impl Numerals {
    /// The font's own.
    pub const NORMAL: Self = Self(0);
    /// All of one height.
    pub const LINING: Self = Self(1);
    /// Some rising and some falling, as small letters do.
    pub const OLDSTYLE: Self = Self(1 << 1);
    /// Each as wide as it needs.
    pub const PROPORTIONAL: Self = Self(1 << 2);
    /// All of one width.
    pub const TABULAR: Self = Self(1 << 3);
    /// `1/2` as one sign, with a slant.
    pub const DIAGONAL_FRACTIONS: Self = Self(1 << 4);
    /// `1/2` as one sign, upright.
    pub const STACKED_FRACTIONS: Self = Self(1 << 5);
    /// The letters of `1st` raised.
    pub const ORDINAL: Self = Self(1 << 6);
    /// A zero with a stroke.
    pub const SLASHED_ZERO: Self = Self(1 << 7);

    /// For each bit, the CSS word, the constant and the OpenType feature. The first six are pairs
    /// that rule each other out.
    const NAMES: [[&str; 3]; 8] = [
        ["lining-nums", "LINING", "lnum"],
        ["oldstyle-nums", "OLDSTYLE", "onum"],
        ["proportional-nums", "PROPORTIONAL", "pnum"],
        ["tabular-nums", "TABULAR", "tnum"],
        ["diagonal-fractions", "DIAGONAL_FRACTIONS", "frac"],
        ["stacked-fractions", "STACKED_FRACTIONS", "afrc"],
        ["ordinal", "ORDINAL", "ordn"],
        ["slashed-zero", "SLASHED_ZERO", "zero"],
    ];

    fn names(self, column: usize) -> Vec<&'static str> {
        each_slot(self.0).map(|bit| Self::NAMES[bit][column]).collect()
    }

    pub(crate) fn features(self) -> impl Iterator<Item = [u8; 4]> {
        self.names(2).into_iter().filter_map(|tag| tag.as_bytes().try_into().ok())
    }
}

/// Of two that rule each other out, the later counts.
impl std::ops::BitOr for Numerals {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        let rivals = (other.0 & 0b01_0101) << 1 | (other.0 & 0b10_1010) >> 1;
        Self(self.0 & !rivals | other.0)
    }
}

impl ToRust for Numerals {
    fn rust(&self) -> Code {
        let names = if self.0 == 0 { vec!["NORMAL"] } else { self.names(1) };
        Some(format!("Numerals::{}", names.join(" | Numerals::")))
    }
}

fn numerals(p: &mut Input) -> Parsed<Numerals> {
    if p.word("normal") {
        return Ok(Numerals::NORMAL);
    }
    let words: [_; 8] = std::array::from_fn(|bit| (Numerals::NAMES[bit][0], Numerals(1 << bit)));
    let given = p.several(words.len(), |p| p.one_of(&words))?;
    let all = given.iter().fold(Numerals::NORMAL, |all, each| all | *each);
    if all.0.count_ones() as usize == given.len() {
        Ok(all)
    } else {
        invalid("two of these rule each other out")
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LineClamp(u32);

impl LineClamp {
    pub(crate) fn new(lines: u32) -> Self {
        Self(lines.min(i32::MAX as u32))
    }
}

fn line_clamp(p: &mut Input) -> Parsed<LineClamp> {
    match none_or(|p| integer(p).map(Some))(p)? {
        Some(..1) => invalid("there is at least one line"),
        lines => Ok(LineClamp(lines.unwrap_or(0) as u32)),
    }
}

to_css! {
    Numerals: |numerals| if numerals.0 == 0 { "normal".into() } else { numerals.names(0).join(" ") };
    LineClamp: |lines| if lines.0 == 0 { "none".into() } else { lines.0.to_string() };
}

/// A declared line height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Leading {
    Normal,
    Factor(f32),
    Length(Length),
}

impl From<LineHeight> for Leading {
    fn from(height: LineHeight) -> Self {
        match height {
            LineHeight::Normal => Self::Normal,
            LineHeight::Factor(factor) => Self::Factor(factor),
            LineHeight::Px(px) => Self::Length(Length::px(px)),
        }
    }
}

impl Leading {
    fn computed(&self, style: &Computed) -> LineHeight {
        match self {
            Self::Normal => LineHeight::Normal,
            Self::Factor(factor) => LineHeight::Factor(factor.clamped(0.0..=MAX_SPACING)),
            Self::Length(v) => LineHeight::Px(of_font_size(v, style).clamp(0.0, MAX_SPACING_PX)),
        }
    }

    fn code(&self) -> Code {
        match self {
            Self::Normal => Some("LineHeight::Normal".into()),
            Self::Factor(factor) => call("LineHeight::Factor", &[factor]),
            Self::Length(v) => call("LineHeight::Px", &[&v.px]).filter(|_| *v == Length::px(v.px)),
        }
    }
}

pub(crate) const GENERIC_FAMILIES: [&str; 7] =
    ["serif", "sans-serif", "monospace", "cursive", "fantasy", "system-ui", "emoji"];

pub(crate) fn string(p: &mut Input) -> Parsed<String> {
    p.take("a string", |node| match &node.token {
        Token::QuotedString(text) => Some(text.to_string()),
        _ => None,
    })
}

pub(crate) fn family(p: &mut Input) -> Parsed<Box<str>> {
    let words = |p: &mut Input| {
        let word =
            |p: &mut Input| p.take("a font family", |node| node.custom_ident().map(str::to_owned));
        let name = p.several(usize::MAX, word)?.join(" ");
        Ok(GENERIC_FAMILIES
            .into_iter()
            .find(|known| name.eq_ignore_ascii_case(known))
            .map_or(name, Into::into))
    };
    Ok(p.maybe(string)?.map_or_else(|| words(p), Ok)?.into())
}

pub(crate) fn font_size(p: &mut Input) -> Parsed<Length> {
    const WORDS: &[(&str, Length)] = &[
        ("xx-small", Length::px(9.0)),
        ("x-small", Length::px(10.0)),
        ("small", Length::px(13.0)),
        ("medium", Length::px(16.0)),
        ("large", Length::px(18.0)),
        ("x-large", Length::px(24.0)),
        ("xx-large", Length::px(32.0)),
        ("xxx-large", Length::px(48.0)),
        ("smaller", Length::em(1.0 / 1.2)),
        ("larger", Length::em(1.2)),
    ];
    let size = length_or(p, WORDS)?;
    within(size.to_px(0.0, 0.0).ceil() as usize, MAX_FONT_SIZE as usize, "pixels of font size")
        .map(|()| size)
}

pub(crate) fn font_weight(p: &mut Input) -> Parsed<f32> {
    let fits = |q: Quantity| q.is(Unit::Number) && (1.0..=1000.0).contains(&q.value());
    p.one_of(&[("normal", 400.0), ("bold", 700.0)])
        .or_else(|_| Ok(quantity(p, "a number from 1 to 1000", fits)?.value()))
}

pub(crate) fn line_height(p: &mut Input) -> Parsed<Leading> {
    match p.maybe(positive_number)? {
        Some(factor) => Ok(Leading::Factor(factor)),
        None if p.word("normal") => Ok(Leading::Normal),
        None => positive_length(p).map(Leading::Length),
    }
}
