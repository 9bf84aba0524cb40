use std::time::Duration;

/// Letters typed within this time of each other spell one word.
const TYPING_PAUSE: Duration = Duration::from_millis(800);

/// Finds an item from the first letters of its text.
#[derive(Debug, Default)]
pub struct TypeAhead {
    typed: String,
    at: Duration,
}

impl TypeAhead {
    /// Whether a word is under way, so that a space belongs to it.
    pub fn is_typing(&self, now: Duration) -> bool {
        !self.typed.is_empty() && now.saturating_sub(self.at) <= TYPING_PAUSE
    }

    /// The next match from `current`, going round. One letter over and over visits each item that
    /// starts with it.
    pub fn find<T: AsRef<str>>(
        &mut self,
        typed: &str,
        now: Duration,
        count: usize,
        text: impl Fn(usize) -> T,
        current: Option<usize>,
    ) -> Option<usize> {
        if !self.is_typing(now) {
            self.typed.clear();
        }
        self.typed.push_str(&typed.to_lowercase());
        self.at = now;
        let first = self.typed.chars().next()?;
        let (prefix, from) = match self.typed.chars().all(|letter| letter == first) {
            true => (&self.typed[..first.len_utf8()], current.map_or(0, |index| index + 1)),
            false => (&self.typed[..], current.unwrap_or(0)),
        };
        let mut round = (0..count).map(|step| (from + step) % count);
        round.find(|&index| text(index).as_ref().to_lowercase().starts_with(prefix))
    }
}
