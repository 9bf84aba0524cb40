//! The difference between two texts, which keeps none of what they share.

/// Two texts are searched for what they share only if both have this many bytes.
const MIN_SEARCHED: usize = 128;
/// The length of the piece of one text that is looked for in the other.
const PROBE: usize = 32;

/// Turns an old text into a new one, and back.
#[derive(Default)]
pub(super) struct Patch {
    hunks: Vec<Hunk>,
    /// What all the hunks remove, end to end.
    removed: String,
    /// What all the hunks insert, end to end.
    inserted: String,
}

/// The lengths of some text that stays, and of the change that follows it.
#[derive(Clone, Copy, Default)]
struct Hunk {
    kept: usize,
    removed: usize,
    inserted: usize,
}

/// The lengths in bytes of two texts' common prefix, and of the common suffix of the rest.
pub(super) fn common_ends(a: &str, b: &str) -> (usize, usize) {
    let start = a.floor_char_boundary(a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count());
    let (a, b) = (&a[start..], &b[start..]);
    let alike = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    (start, a.len() - a.ceil_char_boundary(a.len() - alike))
}

/// The offset of the occurrence of `probe` in `text` that is nearest to the byte `near`.
fn find_near(text: &str, probe: &str, near: usize) -> Option<usize> {
    let after = text[near..].find(probe).map(|at| near + at);
    let before = text[..text.floor_char_boundary(near + probe.len())].rfind(probe);
    after.into_iter().chain(before).min_by_key(|at| at.abs_diff(near))
}

impl Patch {
    pub fn between(old: &str, new: &str) -> Self {
        let mut patch = Self::default();
        patch.replace(old, new);
        patch
    }

    /// Appends `len` unchanged bytes to the patch.
    pub fn keep(&mut self, len: usize) {
        self.push(Hunk { kept: len, ..Hunk::default() });
    }

    /// Appends the replacement of `old` by `new` to the patch.
    ///
    /// Long texts are split recursively at a point where they match. That does not always find the
    /// smallest patch, but it takes O(n log n) time whatever the texts are.
    pub fn replace(&mut self, old: &str, new: &str) {
        let (start, end) = common_ends(old, new);
        let (old, new) = (&old[start..old.len() - end], &new[start..new.len() - end]);
        self.keep(start);
        if old.len().min(new.len()) < MIN_SEARCHED {
            self.push(Hunk { kept: 0, removed: old.len(), inserted: new.len() });
            self.removed.push_str(old);
            self.inserted.push_str(new);
        } else {
            let [old_cut, middle] = [old, new].map(|text| text.floor_char_boundary(text.len() / 2));
            let probe = &old[old_cut..old.floor_char_boundary(old_cut + PROBE)];
            let new_cut = find_near(new, probe, middle).unwrap_or(middle);
            self.replace(&old[..old_cut], &new[..new_cut]);
            self.replace(&old[old_cut..], &new[new_cut..]);
        }
        self.keep(end);
    }

    /// Appends `next`, a patch of the text that directly follows this patch's.
    pub fn append(&mut self, next: &Self) {
        for &hunk in &next.hunks {
            self.push(hunk);
        }
        self.removed.push_str(&next.removed);
        self.inserted.push_str(&next.inserted);
    }

    fn push(&mut self, hunk: Hunk) {
        match self.hunks.last_mut() {
            Some(last) if hunk.kept == 0 || last.removed + last.inserted == 0 => {
                last.kept += hunk.kept;
                last.removed += hunk.removed;
                last.inserted += hunk.inserted;
            }
            _ => self.hunks.push(hunk),
        }
    }

    /// All the text that the patch inserts, concatenated.
    pub fn inserted(&self) -> &str {
        &self.inserted
    }

    pub fn old_len(&self) -> usize {
        self.kept_len() + self.removed.len()
    }

    pub fn new_len(&self) -> usize {
        self.kept_len() + self.inserted.len()
    }

    fn kept_len(&self) -> usize {
        self.hunks.iter().map(|hunk| hunk.kept).sum()
    }

    /// The new text, given the old.
    pub fn apply(&self, old: &str) -> String {
        self.splice(old, &self.inserted, |hunk| (hunk.removed, hunk.inserted))
    }

    /// The old text, given the new.
    pub fn revert(&self, new: &str) -> String {
        self.splice(new, &self.removed, |hunk| (hunk.inserted, hunk.removed))
    }

    /// `lengths` gives how much of `text` a hunk skips, and how much of `pieces` it puts there.
    fn splice(
        &self,
        mut text: &str,
        mut pieces: &str,
        lengths: fn(&Hunk) -> (usize, usize),
    ) -> String {
        let mut result = String::new();
        for hunk in &self.hunks {
            let (skipped, put) = lengths(hunk);
            result.extend([&text[..hunk.kept], &pieces[..put]]);
            (text, pieces) = (&text[hunk.kept + skipped..], &pieces[put..]);
        }
        result
    }

    #[cfg(test)]
    pub fn heap_size(&self) -> usize {
        self.hunks.capacity() * size_of::<Hunk>()
            + self.removed.capacity()
            + self.inserted.capacity()
    }
}
