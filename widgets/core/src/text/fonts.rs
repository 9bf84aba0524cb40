//! The fonts that a `Ui` can draw with.

use std::path::Path;
use std::rc::Weak;
use std::sync::{Arc, LazyLock};

use fontique::{Blob, Collection, CollectionOptions, FallbackKey, SourceCache};
use fontique::{FontInfoOverride, Script};
use icu_properties::props;

use super::Locale;
use super::declared::Declared;
use super::fallback::FontStack;
use super::font_check::{checked, name};
use super::lru::Lru;
use super::resolved::ResolvedStyle;
use super::shape::Analysis;
use super::shaper::Font;
use super::typeface::Typeface;
use super::words::Words;

/// The embedded family. The name is its own, so that it hides no installed Noto Sans.
pub(super) const EMBEDDED: &str = "Cloisonne Sans";

/// Every `Ui` has the same blobs, and so a renderer that they share draws each glyph once.
static EMBEDDED_FACES: LazyLock<[Blob<u8>; 6]> = LazyLock::new(|| {
    use ttf_noto_sans::*;
    let medium = include_bytes!("../../fonts/NotoSans-Medium.ttf");
    let semi_bold = include_bytes!("../../fonts/NotoSans-SemiBold.ttf");
    let all: [&[u8]; 6] = [REGULAR, BOLD, ITALIC, BOLD_ITALIC, medium, semi_bold];
    all.map(|face| Blob::new(Arc::new(face)))
});

/// Fallbacks that match the embedded family. Left to itself, fontconfig may choose a calligraphic
/// font for these scripts.
const COMPANIONS: [(&[u8; 4], &str); 3] =
    [(b"Arab", "Noto Sans Arabic"), (b"Hebr", "Noto Sans Hebrew"), (b"Thai", "Noto Sans Thai")];

/// Why a font was refused. Text that asks for it is drawn in the next family that it lists, or else
/// in the built-in one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("cannot use the font {name}: {cause}")]
pub struct FontError {
    name: String,
    cause: String,
}

impl FontError {
    pub(super) fn new(name: String, cause: String) -> Self {
        Self { name, cause }
    }

    /// The message, with the name that `@font-face` gives the font.
    pub(super) fn about(self, family: &str) -> String {
        Self { name: family.into(), ..self }.to_string()
    }

    pub(crate) fn about_file(path: &Path, cause: impl ToString) -> Self {
        Self { name: path.display().to_string(), cause: cause.to_string() }
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        Self::about_file(path, self.cause)
    }
}

/// The font collection, and the scratch space and caches of shaping.
pub(crate) struct Fonts {
    pub(super) collection: Collection,
    pub(super) sources: SourceCache,
    locale: Locale,
    /// The scripts whose fallback the collection has been made to remember.
    pub(super) remembered: Vec<props::Script>,
    /// The families that the app added. They are fallbacks for all text.
    pub(super) added: Vec<String>,
    /// The faces of `@font-face`. They are no fallback for other text.
    pub(super) declared: Declared,
    pub(super) styles: Lru<ResolvedStyle>,
    pub(super) typefaces: Lru<Typeface>,
    pub(super) stacks: Lru<FontStack>,
    pub(super) fonts: Vec<Weak<Font>>,
    pub(super) last_shaper_id: u32,
    pub(super) analysis: Analysis,
    pub(super) words: Words,
    pub(super) shaped: u64,
    system: SystemFonts,
    generation: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SystemFonts {
    Unwanted,
    /// Listing the system's fonts is slow, so it is put off until some text needs one.
    Unlisted,
    Listed,
}

impl Fonts {
    /// The embedded faces, with the system's fonts for other families and missing characters.
    pub fn system() -> Self {
        Self { system: SystemFonts::Unlisted, locale: Locale::system(), ..Self::embedded() }
    }

    /// The embedded faces alone, which give the same pixels on every machine.
    pub fn embedded() -> Self {
        let mut collection =
            Collection::new(CollectionOptions { shared: false, system_fonts: false });
        for face in &*EMBEDDED_FACES {
            let name = FontInfoOverride { family_name: Some(EMBEDDED), ..Default::default() };
            collection.register_fonts(face.clone(), Some(name));
        }
        Self {
            collection,
            sources: SourceCache::default(),
            locale: Locale::default(),
            remembered: Vec::new(),
            added: Vec::new(),
            declared: Declared::default(),
            styles: Lru::default(),
            typefaces: Lru::default(),
            stacks: Lru::default(),
            fonts: Vec::new(),
            last_shaper_id: 0,
            analysis: Analysis::default(),
            words: Words::default(),
            shaped: 0,
            system: SystemFonts::Unwanted,
            generation: 0,
        }
    }

    /// Adds the faces of a font file, and returns their family names.
    /// The caller then has all text measured again.
    pub fn add(&mut self, bytes: Vec<u8>) -> Result<Vec<String>, FontError> {
        let bytes = checked(bytes)?;
        let name = name(&bytes);
        let collection = &mut self.collection;
        let families = collection.register_fonts(Blob::from(bytes), None);
        let mut names: Vec<String> = families
            .iter()
            .filter_map(|&(id, _)| collection.family_name(id).map(String::from))
            .collect();
        if names.is_empty() {
            return Err(FontError { name, cause: "it names no family".into() });
        }
        names.sort();
        self.added.retain(|name| !names.contains(name));
        self.added.extend(names.iter().cloned());
        self.forget_typefaces();
        Ok(names)
    }

    pub(super) fn forget_typefaces(&mut self) {
        self.styles.clear();
        self.typefaces.clear();
        self.stacks.clear();
        self.generation += 1;
    }

    pub fn locale(&self) -> Locale {
        self.locale
    }

    /// The caller must then invalidate the layout of all text.
    pub fn set_locale(&mut self, locale: Locale) {
        self.locale = locale;
        self.forget_typefaces();
    }

    /// Changes whenever text that is already shaped might now be shaped differently.
    pub fn generation(&self) -> u32 {
        self.generation
    }

    /// How many labels and paragraphs have been shaped so far.
    #[cfg(any(test, feature = "probe"))]
    pub fn paragraphs_shaped(&self) -> u64 {
        self.shaped
    }

    /// Loads the system's fonts, if they are wanted.
    pub(super) fn load_system(&mut self) {
        if self.system == SystemFonts::Unlisted {
            let collection = &mut self.collection;
            collection.load_system_fonts();
            for (script, name) in COMPANIONS {
                if let Some(family) = collection.family_id(name) {
                    let key = FallbackKey::new(Script::from_bytes(*script), None);
                    collection.set_fallbacks(key, [family].into_iter());
                }
            }
            self.system = SystemFonts::Listed;
        }
    }

    pub(super) fn wants_system(&self) -> bool {
        self.system != SystemFonts::Unwanted
    }

    pub(super) fn has_system(&self) -> bool {
        self.system == SystemFonts::Listed
    }
}
