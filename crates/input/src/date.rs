use std::fmt;
use std::str::FromStr;

const YEARS: std::ops::RangeInclusive<u32> = 1400..=2200;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// A year, perhaps with its month and day: `"1997-05".parse()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

#[easy_ext::ext(DateExt)]
pub impl Date
where
    Self: Sized,
{
    /// Reads as much as is certain, which of 03/04/2020 is only the year.
    fn read(text: &str) -> Option<Self> {
        let is_year =
            |part: &str| part.len() == 4 && part.parse().is_ok_and(|y| YEARS.contains(&y));
        let text = text.trim();
        let parts: Vec<&str> = if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit())
        {
            vec![&text[..4], &text[4..6], &text[6..]]
        } else {
            let parts = text.split(|c: char| !c.is_alphanumeric() && c != '?');
            parts.filter(|part| !part.is_empty()).take(3).collect()
        };
        let place = parts.iter().position(|part| is_year(part))?;
        let year = parts[place].parse().ok()?;
        let others = [&parts[..place], &parts[place + 1..]].concat();
        let number = |part: &&str| part.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
        let named = |part: &&str| {
            let place = MONTHS.iter().position(|month| part.to_lowercase().starts_with(month));
            place.map(|place| place as u32 + 1)
        };
        let first = others.first().and_then(number);
        let second = others.get(1).and_then(number);
        let (month, day) = match (others.iter().find_map(named), first, second) {
            (Some(month), ..) => (Some(month), first.or(second)),
            _ if place == 0 || others.len() == 1 => (first, second),
            (_, Some(day), Some(month)) if day > 12 || day == month => (Some(month), Some(day)),
            (_, Some(month), Some(day)) if day > 12 => (Some(month), Some(day)),
            _ => (None, None),
        };
        let month = month.filter(|month| (1..=12).contains(month));
        Some(Self { year, month, day: day.filter(|day| month.is_some() && (1..=31).contains(day)) })
    }

    /// The first day that it may stand for, as year, month and day.
    fn earliest(self) -> [u32; 3] {
        [self.year, self.month.unwrap_or(1), self.day.unwrap_or(1)]
    }

    fn latest(self) -> [u32; 3] {
        [self.year, self.month.unwrap_or(12), self.day.unwrap_or(31)]
    }

    /// Returns the date's middle in years, such as 2000.5 for 2000.
    fn in_years(self) -> f64 {
        f64::midpoint(in_years(self.earliest()), self.end_in_years())
    }

    fn end_in_years(self) -> f64 {
        let [year, month, day] = self.latest();
        in_years([year, month, day + 1])
    }
}

/// Every month counts as 31 days, which keeps the order of days.
fn in_years([year, month, day]: [u32; 3]) -> f64 {
    f64::from(year) + f64::from((month - 1) * 31 + day - 1) / (12.0 * 31.0)
}

/// What a user types must be clear in every part.
impl FromStr for Date {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let given = text.split(['.', '-', '/', ' ']).filter(|part| !part.contains('?')).count();
        let is_whole = |date: &Self| 1 + date.month.iter().chain(&date.day).count() >= given;
        Self::read(text).filter(is_whole).ok_or("a date is 1997, 1997-05 or 1997-05-04")
    }
}

impl fmt::Display for Date {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", self.year)?;
        self.month.iter().chain(&self.day).try_for_each(|part| write!(formatter, "-{part:02}"))
    }
}

serde_plain::derive_serialize_from_display!(Date);
serde_plain::derive_deserialize_from_fromstr!(Date, "a date such as 1997 or 1997-05-04");

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_certain_is_read() {
        for (text, expected) in [
            ("1997.05.04", "1997-05-04"),
            ("1997-5-4T10:00", "1997-05-04"),
            ("19970504", "1997-05-04"),
            ("4 May 1997", "1997-05-04"),
            ("May 4th, 1997", "1997-05-04"),
            ("24.05.1997", "1997-05-24"),
            ("5/24/1997", "1997-05-24"),
            ("04/05/1997", "1997"),
            ("1997.??.04", "1997"),
            ("1997.05.??", "1997-05"),
            ("1997.00.00", "1997"),
        ] {
            assert_eq!(Date::read(text).unwrap().to_string(), expected, "{text}");
        }
        assert!(
            ["????.??.??", "", "9999.01.01"].into_iter().all(|text| Date::read(text).is_none())
        );
        assert!("04/05/1997".parse::<Date>().is_err() && "1997-13".parse::<Date>().is_err());
    }
}
