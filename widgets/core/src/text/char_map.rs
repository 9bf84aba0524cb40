//! A table of what has been worked out about each character.

const PAGE: usize = 128;
/// The table starts afresh past this many pages, which is twice what Han and Hangul fill.
const MAX_PAGES: usize = 512;

/// A map from characters that is quicker than hashing, as a script's lie close together.
pub(super) struct CharMap<T> {
    pages: Vec<Option<Box<[Option<T>; PAGE]>>>,
    page_count: usize,
}

impl<T> Default for CharMap<T> {
    fn default() -> Self {
        Self { pages: Vec::new(), page_count: 0 }
    }
}

impl<T> CharMap<T> {
    #[inline]
    pub fn get(&self, key: char) -> Option<&T> {
        self.pages.get(key as usize / PAGE)?.as_ref()?[key as usize % PAGE].as_ref()
    }

    #[cold]
    pub fn insert(&mut self, key: char, value: T) -> &T {
        if self.page_count > MAX_PAGES {
            *self = Self::default();
        }
        let index = key as usize / PAGE;
        if self.pages.len() <= index {
            self.pages.resize_with(index + 1, || None);
        }
        let page = self.pages[index].get_or_insert_with(|| {
            self.page_count += 1;
            Box::new([const { None }; PAGE])
        });
        page[key as usize % PAGE].insert(value)
    }
}
