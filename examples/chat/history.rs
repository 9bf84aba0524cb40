//! The people in the room, and what they have said.

use cloisonne::prelude::Date;

/// Each one's first name, which is also their handle, and their job.
pub const PEOPLE: [(&str, &str); 7] = [
    ("Maya", "Product"),
    ("Priya", "Design"),
    ("Jonas", "Backend"),
    ("Layla", "Translation"),
    ("Noam", "Quality"),
    ("Haruto", "Mobile"),
    ("Kiln", "Assistant"),
];
const PARTS: [&str; 7] =
    ["search", "checkout", "the inbox", "sharing", "billing", "export", "maps"];
const MONTHS: &str =
    "January February March April May June July August September October November December";
const MESSAGES_IN_A_DAY: usize = 25;

/// A row of the conversation: a message, or with no author the heading of a day.
#[derive(Clone)]
pub struct Entry {
    pub author: Option<&'static str>,
    pub time: String,
    pub text: String,
}

/// `count` messages under their days, oldest first. They go round the script, and end as it does.
pub fn generate(count: usize) -> Vec<Entry> {
    let script = include_str!("script.txt").lines().rev().filter_map(|line| line.split_once('|'));
    let (mut entries, mut date) = (Vec::new(), Date::today());
    for (age, (author, text)) in script.cycle().take(count).enumerate() {
        let (days, turn) = (age / MESSAGES_IN_A_DAY, age % MESSAGES_IN_A_DAY);
        let minute = 16 * 60 - turn * 17 - age * 7 % 13;
        let text = text.replace("\\n", "\n").replace("{part}", PARTS[age / 3 % PARTS.len()]);
        let text = text.replace("{n}", &(120 + age * 37 % 800).to_string());
        let time = format!("{}:{:02}", minute / 60, minute % 60);
        entries.push(Entry { author: Some(author), time, text });
        if turn + 1 == MESSAGES_IN_A_DAY || age + 1 == count {
            let month = MONTHS.split(' ').nth(usize::from(date.month()) - 1).unwrap_or_default();
            let in_full = || format!("{} {month} {}", date.day(), date.year());
            let text = ["Today", "Yesterday"].get(days).map_or_else(in_full, |&near| near.into());
            entries.push(Entry { author: None, time: String::new(), text });
            date = day_before(date).unwrap_or(date);
        }
    }
    entries.reverse();
    entries
}

fn day_before(date: Date) -> Option<Date> {
    let last_of = |year, month| (28..=31).rev().find_map(|day| Date::new(year, month, day));
    Date::new(date.year(), date.month(), date.day() - 1)
        .or_else(|| last_of(date.year(), date.month() - 1))
        .or_else(|| last_of(date.year() - 1, 12))
}
