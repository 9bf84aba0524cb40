//! Writes and names dates as a locale does. Only the Gregorian calendar's data is linked.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use cloisonne_core::Ui;
use cloisonne_core::text::ascii_digits;
use icu_calendar::Gregorian;
use icu_calendar::week::WeekInformation;
use icu_datetime::FixedCalendarDateTimeFormatter as Formatter;
use icu_datetime::fieldsets::{E, YM, YMD};
use icu_datetime::options::YearStyle;
use icu_datetime::pattern::{DateTimePattern, FixedCalendarDateTimeNames, WeekdayNameLength};
use icu_decimal::DecimalFormatter;
use icu_locale_core::LanguageIdentifier;
use unicode_segmentation::UnicodeSegmentation;
use writeable::TryWriteable;

use super::date_reader::{self, Order};
use super::{FormatError, language};
use crate::Date;
use crate::date_picker::conventions::{self, Conventions, DateParts, Iso, Misread, WeekdayNames};

/// How much of a date is spelt out. The examples are American and German.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum DateFormat {
    /// `3/14/2027` or `14.03.2027`, as a date picker shows it.
    #[default]
    Short,
    /// `Mar 14, 2027` or `14.03.2027`.
    Medium,
    /// `March 14, 2027` or `14. März 2027`.
    Long,
    /// `March 2027` or `März 2027`.
    Month,
}

impl DateFormat {
    /// The date as the [locale](Ui::locale) writes it. A binding that calls this follows changes.
    pub fn format(self, ui: &Ui, date: Date) -> String {
        let locale = ui.locale();
        match self {
            Self::Short => conventions::of(locale).write(date),
            _ => LocalDates::of(locale.date_tag().as_deref().unwrap_or("en")).format(self, date),
        }
    }

    /// Reads a date as a date picker does.
    pub fn parse(ui: &Ui, text: &str) -> Result<Date, FormatError> {
        conventions::of(ui.locale()).read(ui, text).map_err(FormatError)
    }
}

/// The conventions of one language and region. Where ICU4X has no answer, ISO's stands in.
pub(crate) struct LocalDates {
    tag: String,
    language: LanguageIdentifier,
    /// Loading these costs many times what using them does, so each is kept from its first use.
    days: [OnceCell<Option<Formatter<Gregorian, YMD>>>; 3],
    sample: OnceCell<Option<(String, Order)>>,
    spellings: [OnceCell<String>; 12],
}

/// The year, month and day of a date whose numbers cannot be taken for each other.
const SAMPLE: [(&str, &str); 3] = [("2033", "YYYY"), ("11", "MM"), ("22", "DD")];

fn gregorian(date: Date) -> Option<icu_calendar::Date<Gregorian>> {
    icu_calendar::Date::try_new_gregorian(date.year().into(), date.month(), date.day()).ok()
}

impl LocalDates {
    /// Those of a locale's tag. The latest are kept.
    pub fn of(tag: &str) -> Rc<Self> {
        thread_local!(static LATEST: RefCell<Option<Rc<LocalDates>>> = const { RefCell::new(None) });
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|latest| latest.tag != tag);
            let load = || {
                let (days, sample, spellings) = Default::default();
                Rc::new(Self {
                    tag: tag.into(),
                    language: language(Some(tag)),
                    days,
                    sample,
                    spellings,
                })
            };
            latest.get_or_insert_with(load).clone()
        })
    }

    fn try_format(&self, format: DateFormat, date: Date) -> Option<String> {
        let (preferences, date) = ((&self.language).into(), gregorian(date)?);
        let (formatter, fields) = match format {
            DateFormat::Short => (&self.days[0], YMD::short()),
            DateFormat::Medium => (&self.days[1], YMD::medium()),
            DateFormat::Long => (&self.days[2], YMD::long()),
            DateFormat::Month => {
                let formatter = Formatter::try_new(preferences, YM::long()).ok()?;
                return Some(formatter.format(&date).to_string());
            }
        };
        let load = || Formatter::try_new(preferences, fields.with_year_style(YearStyle::Full)).ok();
        Some(formatter.get_or_init(load).as_ref()?.format(&date).to_string())
    }

    fn format(&self, format: DateFormat, date: Date) -> String {
        self.try_format(format, date).unwrap_or_else(|| date.to_string())
    }

    /// A date or a time from its largest unit to its smallest, such as a month and a day.
    #[cfg(feature = "charts")]
    pub fn units(
        &self,
        at: jiff::civil::DateTime,
        [largest, smallest]: [jiff::Unit; 2],
    ) -> Option<String> {
        use icu_datetime::fieldsets::builder::{DateFields, FieldSetBuilder};
        use icu_datetime::input::{DateTime, Time};
        use icu_datetime::options::{SubsecondDigits, TimePrecision};
        use jiff::Unit;

        let preferences = (&self.language).into();
        let mut fields = FieldSetBuilder::new();
        fields.date_fields = match (largest, smallest) {
            (Unit::Year, Unit::Year) => Some(DateFields::Y),
            (Unit::Year, _) => Some(DateFields::YMD),
            (Unit::Month, Unit::Month) => Some(DateFields::M),
            (Unit::Month, _) => Some(DateFields::MD),
            _ => None,
        };
        fields.time_precision = match smallest {
            Unit::Year | Unit::Month | Unit::Week | Unit::Day => None,
            Unit::Hour | Unit::Minute => Some(TimePrecision::Minute),
            Unit::Second => Some(TimePrecision::Second),
            _ => Some(TimePrecision::Subsecond(SubsecondDigits::S3)),
        };
        let [month, day, hour, minute, second] =
            [at.month(), at.day(), at.hour(), at.minute(), at.second()].map(i8::unsigned_abs);
        let date = icu_calendar::Date::try_new_gregorian(at.year().into(), month, day).ok()?;
        let time =
            Time::try_new(hour, minute, second, at.subsec_nanosecond().unsigned_abs()).ok()?;
        let formatter = Formatter::try_new(preferences, fields.build_composite_datetime().ok()?);
        Some(formatter.ok()?.format(&DateTime { date, time }).to_string())
    }

    /// The sample in the short form and ASCII digits, with the order of its numbers. It is `None`
    /// if the day comes between the year and the month, since that could not be told from ISO.
    fn sample(&self) -> Option<&(String, Order)> {
        self.sample.get_or_init(|| self.write_sample()).as_ref()
    }

    fn write_sample(&self) -> Option<(String, Order)> {
        let text = ascii_digits(&self.try_format(DateFormat::Short, Date::new(2033, 11, 22)?)?);
        let [year, month, day] = SAMPLE.map(|(number, _)| text.find(number));
        let order = match (year?, month?, day?) {
            (year, month, day) if year < month && month < day => Order::Ymd,
            (year, month, day) if day < month && month < year => Order::Dmy,
            (year, month, day) if month < day && day < year => Order::Mdy,
            _ => return None,
        };
        Some((text, order))
    }

    /// All the ways in which a day of this month is written.
    fn spellings(&self, month: u8) -> String {
        let formats = [DateFormat::Short, DateFormat::Medium, DateFormat::Long, DateFormat::Month];
        let spell = |format| self.try_format(format, Date::new(2033, month, 22)?);
        let all = || Vec::from_iter(formats.into_iter().filter_map(spell)).join(" ");
        self.spellings[usize::from(month - 1)].get_or_init(all).clone()
    }

    fn weekday_name(
        &self,
        weekday: i32,
        length: WeekdayNameLength,
        pattern: &str,
    ) -> Option<String> {
        // The year 2024 began on a Monday.
        let date = gregorian(Date::new(2024, 1, u8::try_from(weekday + 1).ok()?)?)?;
        let pattern: DateTimePattern = pattern.parse().ok()?;
        let mut names =
            FixedCalendarDateTimeNames::<Gregorian, E>::try_new((&self.language).into()).ok()?;
        names.include_weekday_names(length).ok()?;
        let name = names.with_pattern_unchecked(&pattern).format(&date);
        Some(name.try_write_to_string().ok()?.into_owned())
    }
}

impl Conventions for LocalDates {
    /// An early year is left to ISO, which alone gives it the four digits that reading asks for.
    fn write(&self, date: Date) -> String {
        if date.year() < 1000 || self.sample().is_none() {
            return Iso.write(date);
        }
        self.format(DateFormat::Short, date)
    }

    fn parts_in(&self, text: &str) -> Result<DateParts, Misread> {
        let order = self.sample().map_or(Order::Ymd, |&(_, order)| order);
        date_reader::read(text, order, |month| self.spellings(month))
    }

    fn form(&self, ui: &Ui) -> String {
        let Some((mut form, _)) = self.sample().cloned() else { return Iso.form(ui) };
        for (number, letters) in SAMPLE {
            form = form.replace(number, &ui.translate(letters));
        }
        form
    }

    fn first_weekday(&self) -> i32 {
        let week = WeekInformation::try_new((&self.language).into());
        week.map_or(Iso.first_weekday(), |week| week.first_weekday as i32 - 1)
    }

    fn weekday_names(&self, ui: &Ui, weekday: i32) -> WeekdayNames {
        let full = self.weekday_name(weekday, WeekdayNameLength::StandaloneWide, "cccc");
        // Some languages, such as Arabic, have no short names that fit a calendar's columns.
        let short = |day| self.weekday_name(day, WeekdayNameLength::StandaloneShort, "cccccc");
        let fits = |name: String| name.trim_end_matches('.').graphemes(true).count() <= 3;
        let short = match (0..7).filter_map(short).all(fits) {
            true => short(weekday),
            false => self.weekday_name(weekday, WeekdayNameLength::StandaloneNarrow, "ccccc"),
        };
        match (full, short) {
            (Some(full), Some(short)) => WeekdayNames { full, short },
            _ => Iso.weekday_names(ui, weekday),
        }
    }

    fn month_name(&self, _: &Ui, date: Date) -> String {
        self.format(DateFormat::Month, date)
    }

    fn day_name(&self, _: &Ui, date: Date) -> String {
        self.format(DateFormat::Long, date)
    }

    fn day_number(&self, date: Date) -> String {
        match DecimalFormatter::try_new((&self.language).into(), Default::default()) {
            Ok(formatter) => formatter.format(&date.day().into()).to_string(),
            Err(_) => Iso.day_number(date),
        }
    }
}

#[cfg(all(test, feature = "charts"))]
mod tests {
    use jiff::Unit::{Day, Hour, Minute, Month, Year};

    use super::*;

    #[test]
    fn the_ticks_of_a_chart_have_the_locales_words_and_digits() {
        let at = jiff::civil::date(2027, 3, 14).at(15, 30, 0, 0);
        let ticks = |tag| {
            let units = [[Year, Year], [Month, Month], [Month, Day], [Hour, Minute]];
            units.map(|units| LocalDates::of(tag).units(at, units).unwrap())
        };
        assert_eq!(ticks("de-DE"), ["2027", "Mär", "14.03.", "15:30"]);
        assert_eq!(ticks("en-US"), ["2027", "Mar", "Mar 14", "3:30\u{202f}PM"]);
        assert_eq!(ticks("ar-EG"), ["٢٠٢٧", "مارس", "١٤\u{200f}/٠٣", "٣:٣٠ م"]);
    }
}
