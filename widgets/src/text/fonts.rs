//! The fonts that a `Ui` can draw with.

use std::sync::Arc;

use parley::fontique::{Blob, Collection, CollectionOptions, FontInfoOverride, Language};
use parley::{FontContext, LayoutContext};

/// The embedded family. The name is its own, so that it hides no installed Noto Sans.
pub(super) const EMBEDDED: &str = "Cloisonne Sans";

const EMBEDDED_FACES: [&[u8]; 1] = [ttf_noto_sans::REGULAR];

/// Why some bytes were refused as a font.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the font: {cause}")]
pub struct FontError {
    pub(super) cause: String,
}

/// The font collection, and the scratch space and caches of shaping.
pub(crate) struct Fonts {
    pub(super) context: FontContext,
    pub(super) shaper: LayoutContext<()>,
    pub(super) language: Option<Language>,
    /// Listing the system's fonts is slow, so it waits for a text that needs one of them.
    system_pending: bool,
    generation: u32,
}

impl Fonts {
    /// The embedded faces, with the system's fonts for other families and missing characters.
    pub fn system() -> Self {
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok().filter(|value| !value.is_empty()));
        let language = locale.and_then(|locale| Language::parse(locale.split('.').next()?).ok());
        Self { system_pending: true, language, ..Self::embedded() }
    }

    /// The embedded faces alone, which give the same pixels on every machine.
    pub fn embedded() -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for face in EMBEDDED_FACES {
            let name = FontInfoOverride { family_name: Some(EMBEDDED), ..Default::default() };
            collection.register_fonts(Blob::new(Arc::new(face)), Some(name));
        }
        Self {
            context: FontContext { collection, source_cache: Default::default() },
            shaper: LayoutContext::new(),
            language: None,
            system_pending: false,
            generation: 0,
        }
    }

    /// Adds the faces of a TrueType or OpenType file, and returns their family names.
    /// The caller then has all text measured again.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<Vec<String>, FontError> {
        let collection = &mut self.context.collection;
        let families = collection.register_fonts(Blob::from(bytes), None);
        let mut names: Vec<String> = families
            .iter()
            .filter_map(|&(id, _)| collection.family_name(id).map(String::from))
            .collect();
        if names.is_empty() {
            return Err(FontError { cause: "it names no family".into() });
        }
        names.sort();
        self.generation += 1;
        Ok(names)
    }

    /// Changes whenever text that is already shaped might now be shaped differently.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// Makes the system's fonts available, if they are wanted. True if that is news.
    pub(super) fn load_system(&mut self) -> bool {
        let pending = std::mem::take(&mut self.system_pending);
        if pending {
            self.context.collection.load_system_fonts();
        }
        pending
    }
}
