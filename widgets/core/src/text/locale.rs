//! The user's language, and their way of writing numbers and dates.

use fontique::Language;
use icu_decimal::DecimalFormatter;
use icu_decimal::input::Decimal;
use icu_locale_core::{LanguageIdentifier, subtags};
use icu_properties::CodePointMapData;
use icu_properties::props::GeneralCategory;

/// The parts of a `LanguageIdentifier` that are `Copy`.
type Tag = (subtags::Language, Option<subtags::Script>, Option<subtags::Region>);

/// The habits of a language and region that text follows: the forms of Han characters, and the
/// writing of numbers and dates. The default names no language: it has English numbers and ISO dates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Locale {
    /// The language that Han characters are drawn for, if it is one that has them.
    pub(super) han: Option<Language>,
    decimal_mark: char,
    group_mark: char,
    numbers: Option<Tag>,
    dates: Option<Tag>,
}

impl Default for Locale {
    fn default() -> Self {
        Self { han: None, decimal_mark: '.', group_mark: ',', numbers: None, dates: None }
    }
}

impl Locale {
    /// The locale of a tag such as `de-CH` or `ja_JP.UTF-8`, or `None` if that is not one.
    pub fn new(tag: &str) -> Option<Self> {
        let tag = tag.split(['.', '@']).next()?.replace('_', "-");
        let id = LanguageIdentifier::try_from_str(&tag).ok()?;
        let (tag, parts) = (id.to_string(), Some((id.language, id.script, id.region)));
        let han = Language::parse(&tag).ok();
        let han = han.filter(|language| matches!(language.language(), "ja" | "ko" | "zh"));
        let latin_digits: icu_locale_core::Locale = format!("{tag}-u-nu-latn").parse().ok()?;
        let formatter = DecimalFormatter::try_new(latin_digits.into(), Default::default()).ok()?;
        let sample = formatter.format(&Decimal::try_from_str("1234567.8").ok()?).to_string();
        let mut marks = sample.chars().rev().filter(|c| !c.is_ascii_digit());
        let (decimal_mark, group_mark) = (marks.next()?, marks.next().unwrap_or(' '));
        Some(Self { han, decimal_mark, group_mark, numbers: parts, dates: parts })
    }

    /// The user's: what the `LC_` variables and `LANG` say, or else the system's list of languages.
    pub fn system() -> Self {
        Self::of_user(|name| std::env::var(name).ok(), &Vec::from_iter(sys_locale::get_locales()))
    }

    pub(super) fn of_user(variable: impl Fn(&str) -> Option<String>, preferred: &[String]) -> Self {
        let of_category = |category| {
            let mut tags = ["LC_ALL", category, "LANG"].into_iter().filter_map(&variable);
            tags.find(|tag| !tag.is_empty()).map(|tag| Self::new(&tag).unwrap_or_default())
        };
        let preferred = || preferred.iter().filter_map(|tag| Self::new(tag));
        let han = of_category("LC_CTYPE").into_iter().chain(preferred()).find_map(|each| each.han);
        let chosen =
            |category| of_category(category).or_else(|| preferred().next()).unwrap_or_default();
        Self { han, dates: chosen("LC_TIME").dates, ..chosen("LC_NUMERIC") }
    }

    /// The tag that numbers follow, such as `de-CH`. The default locale has none.
    pub fn number_tag(&self) -> Option<String> {
        self.numbers.map(|tag| LanguageIdentifier::from(tag).to_string())
    }

    /// The tag that dates follow. The default locale has none.
    pub fn date_tag(&self) -> Option<String> {
        self.dates.map(|tag| LanguageIdentifier::from(tag).to_string())
    }

    /// What stands between a number's whole part and its fraction.
    pub fn decimal_mark(&self) -> char {
        self.decimal_mark
    }

    /// Rewrites a number that the user typed in the form that [`str::parse`] reads. It gives `None`
    /// if the marks between its digits make no sense.
    ///
    /// The digits may be those of any script, and may be in groups. A lone point or comma that
    /// cannot be parting groups is the decimal mark, since keypads have the one or the other.
    pub fn plain_number(&self, typed: &str) -> Option<String> {
        let typed = ascii_digits(typed);
        let typed: String = typed.trim().chars().map(|c| self.plain_character(c)).collect();
        let start = typed.len() - typed.trim_start_matches(['-', '+']).len();
        let end = typed.find(['e', 'E']).unwrap_or(typed.len());
        let (sign, digits, exponent) = (&typed[..start], &typed[start..end], &typed[end..]);
        let (whole, fraction) = match digits.split_once(self.decimal_mark) {
            None if !self.is_whole(digits) => digits.split_once(['.', ','])?,
            parts => parts.unwrap_or((digits, "")),
        };
        (self.is_whole(whole) && is_digits(fraction)).then(|| {
            let whole = whole.replace(|c: char| !c.is_ascii_digit(), "");
            let point = if fraction.is_empty() { "" } else { "." };
            format!("{sign}{whole}{point}{fraction}{exponent}")
        })
    }

    /// Whether `text` is digits, whose groups, if it has any, are of three, or of two as in India.
    fn is_whole(&self, text: &str) -> bool {
        let groups: Vec<&str> = text.split([self.group_mark, ' ']).collect();
        let are_sized = match groups[..] {
            [first, ref middle @ .., last] => {
                (1..=3).contains(&first.len())
                    && !first.starts_with('0')
                    && middle.iter().all(|group| matches!(group.len(), 2 | 3))
                    && last.len() == 3
            }
            _ => true,
        };
        are_sized && groups.into_iter().all(is_digits)
    }

    fn plain_character(&self, typed: char) -> char {
        match typed {
            '\u{66B}' => self.decimal_mark,
            '\u{66C}' | '\'' | '’' => ' ',
            // A tab parts two cells of a spreadsheet, and never the groups of one number.
            _ if typed.is_whitespace() && !typed.is_control() => ' ',
            _ => typed,
        }
    }
}

/// Rewrites a typed number, date or code in ASCII: the digits of any script, full-width letters and
/// signs, and dashes. It drops the invisible marks that come with pasted text, and keeps the rest.
pub fn ascii_digits(typed: &str) -> String {
    let category = |code| CodePointMapData::<GeneralCategory>::new().get32(code);
    let is_digit = |&code: &u32| category(code) == GeneralCategory::DecimalNumber;
    let in_ascii = |typed: char| match (typed, category(typed.into())) {
        (_, GeneralCategory::Format) => None,
        ('−' | 'ー', _) | (_, GeneralCategory::DashPunctuation) => Some('-'),
        ('。', _) => Some('.'),
        ('！'..='～', _) => char::from_u32(u32::from(typed) - u32::from('！') + u32::from('!')),
        (_, GeneralCategory::DecimalNumber) => {
            // Unicode keeps each script's digits together, from zero.
            let before = (0..u32::from(typed)).rev().take_while(is_digit).count();
            char::from_digit(before as u32 % 10, 10)
        }
        _ => Some(typed),
    };
    typed.chars().filter_map(in_ascii).collect()
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_read_as_each_locale_writes_them() {
        for (tag, typed, plain) in [
            ("de_DE.UTF-8", "1,5", Some("1.5")),
            ("de", "-1.234.567,89", Some("-1234567.89")),
            ("de", "1.500", Some("1500")),
            ("de", "1,500", Some("1.500")),
            ("de", "1.5", Some("1.5")),
            ("de", "0.500", Some("0.500")),
            ("de", "1,2,3", None),
            ("de", "1,234.5", None),
            ("de-CH", "1'234.5", Some("1234.5")),
            ("en", "1,500", Some("1500")),
            ("en", "1,5", Some("1.5")),
            ("en", "1 5", None),
            ("en", "2.5e-3", Some("2.5e-3")),
            ("en", "inf", None),
            ("en-IN", "12,34,567.5", Some("1234567.5")),
            ("fr", "1\u{202F}234,5", Some("1234.5")),
            ("ar-EG", "١٢٫٥", Some("12.5")),
            ("ja", "－１２．５", Some("-12.5")),
            ("he", "\u{200E}–४२ \u{200F}", Some("-42")),
            ("en", "10²", None),
        ] {
            let read = Locale::new(tag).unwrap().plain_number(typed);
            assert_eq!(read.as_deref(), plain, "{typed} in {tag}");
        }
        assert_eq!(Locale::new("not a tag"), None);
    }

    #[test]
    fn the_variables_decide_and_failing_them_the_list_of_languages() {
        let user = |variables: &[(&str, &str)], preferred: &[&str]| {
            let find = |name: &str| Some(variables.iter().find(|set| set.0 == name)?.1.to_owned());
            let preferred = Vec::from_iter(preferred.iter().map(ToString::to_string));
            let locale = Locale::of_user(find, &preferred);
            (locale.han.map_or(String::new(), |han| han.as_str().into()), locale.decimal_mark)
        };
        assert_eq!(user(&[], &["de-DE", "zh-Hant-TW", "ja"]), ("zh-Hant-TW".into(), ','));
        let mixed = [("LANG", "ja_JP.UTF-8"), ("LC_ALL", ""), ("LC_NUMERIC", "fr_FR@euro")];
        assert_eq!(user(&mixed, &["ko"]), ("ja-JP".into(), ','));
        assert_eq!(user(&[("LC_ALL", "C.UTF-8")], &["de"]), (String::new(), '.'));
    }

    #[test]
    fn dates_follow_a_variable_of_their_own() {
        let set = [("LANG", "en_US.UTF-8"), ("LC_TIME", "sv_SE")];
        let find = |name: &str| Some(set.iter().find(|set| set.0 == name)?.1.to_owned());
        let locale = Locale::of_user(find, &[]);
        assert_eq!(locale.number_tag().as_deref(), Some("en-US"));
        assert_eq!(locale.date_tag().as_deref(), Some("sv-SE"));
        assert_eq!(Locale::of_user(|_| Some("C".into()), &["de".into()]).date_tag(), None);
    }
}
