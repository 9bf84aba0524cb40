//! The values of `font-feature-settings` and `font-variation-settings`.

use super::*;
use crate::style::css::quoted;

/// The OpenType tag of a feature or an axis.
type Tag = [u8; 4];

/// Values by OpenType tag. Of two with the same tag, the later counts.
///
/// `normal` holds no allocation, so most styles copy and compare it as one word.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct FontSettings<T>(Option<Rc<Vec<(Tag, T)>>>);

pub(crate) type FontFeatures = FontSettings<u16>;
pub(crate) type FontVariations = FontSettings<f32>;

fn is_printable(tag: &Tag) -> bool {
    tag.iter().all(|byte| (b' '..=b'~').contains(byte))
}

impl<T: Copy> FontSettings<T> {
    pub(crate) const NORMAL: Self = Self(None);

    /// Takes a list given in typed code. What CSS would refuse is logged and left out.
    fn from_code(given: impl Iterator<Item = (Tag, T)>) -> Self {
        let mut all = limited(given, MAX_LIST, "font settings").to_vec();
        for (tag, _) in all.extract_if(.., |(tag, _)| !is_printable(tag)) {
            let tag = tag.escape_ascii();
            crate::log_error(format_args!("the OpenType tag `{tag}` is not printable ASCII"));
        }
        Self((!all.is_empty()).then(|| Rc::new(all)))
    }

    pub(crate) fn all(&self) -> &[(Tag, T)] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn parse(p: &mut Input, value: fn(&mut Input) -> Parsed<T>) -> Parsed<Self> {
        if p.word("normal") {
            return Ok(Self::NORMAL);
        }
        let setting = |p: &mut Input| match string(p)?.as_bytes().try_into() {
            Ok(tag) if is_printable(&tag) => Ok((tag, value(p)?)),
            _ => invalid("an OpenType tag is four ASCII characters"),
        };
        Ok(Self(Some(Rc::new(p.commas(setting)?))))
    }

    fn to_css(&self, value: fn(&T) -> String) -> String {
        let setting = |(tag, own): &(Tag, T)| {
            format!("{} {}", quoted(&String::from_utf8_lossy(tag)), value(own))
        };
        match self.all() {
            [] => "normal".into(),
            all => Vec::from_iter(all.iter().map(setting)).join(", "),
        }
    }
}

impl FontFeatures {
    pub(crate) fn new(given: &[(&Tag, u16)]) -> Self {
        Self::from_code(given.iter().map(|&(tag, value)| (*tag, value)))
    }
}

impl FontVariations {
    pub(crate) fn new(given: &[(&Tag, f32)]) -> Self {
        Self::from_code(given.iter().map(|&(tag, value)| (*tag, finite(value))))
    }
}

pub(crate) fn font_features(p: &mut Input) -> Parsed<FontFeatures> {
    FontSettings::parse(p, |p| {
        match p.maybe(|p| p.one_of(&[("on", 1), ("off", 0)]).or_else(|_| integer(p)))? {
            None => Ok(1),
            Some(value) => value.try_into().or_else(|_| invalid("a feature takes 0 to 65535")),
        }
    })
}

pub(crate) fn font_variations(p: &mut Input) -> Parsed<FontVariations> {
    FontSettings::parse(p, number)
}

to_css! {
    FontFeatures: |features| features.to_css(u16::to_string);
    FontVariations: |variations| variations.to_css(f32::css);
}

impl<T: Copy + std::fmt::Debug> ToRust for FontSettings<T> {
    fn rust(&self) -> Code {
        let setting = |(tag, value): &(Tag, T)| format!("(b\"{}\", {value:?})", tag.escape_ascii());
        Some(format!("&[{}]", Vec::from_iter(self.all().iter().map(setting)).join(", ")))
    }
}
