//! CSS names that mean something only on a web page, and are ignored without an error.

const OTHER_VENDORS: [&str; 3] = ["-moz-", "-ms-", "-o-"];

/// Properties that tune a browser's own controls, lists, tables, printing and drawing.
const PROPERTIES: &str = "appearance border-collapse border-spacing box-orient break-after \
    break-before break-inside caption-side color-adjust font-smoothing forced-color-adjust \
    list-style list-style-image list-style-position list-style-type orphans overflow-scrolling \
    page-break-after page-break-before page-break-inside print-color-adjust table-layout \
    tap-highlight-color text-rendering text-size-adjust touch-callout user-drag widows will-change";

/// States of links, forms and documents that no widget has.
const PSEUDO_CLASSES: &str = "any-link autofill default fullscreen host lang link local-link \
    picture-in-picture required target target-within visited";

/// Pseudo-classes that widgets do support. Their functional forms match nothing, but must not
/// become errors: a sheet that parses without errors in one release must do so in all later ones.
const WITH_BRACKETS: &str = "defined in-range indeterminate modal optional out-of-range \
    placeholder-shown popover-open read-only read-write user-valid valid";

/// Parts of a browser's own controls, of lists, and of inline text.
const PSEUDO_ELEMENTS: &str = "backdrop checkmark cue details-content file-selector-button \
    first-letter first-line marker part picker picker-icon slotted spelling-error target-text";

fn is_among(name: &str, all: &str) -> bool {
    all.split(' ').any(|known| known.eq_ignore_ascii_case(name))
}

/// Whether a name is that of a browser other than Chromium, which ignores it too.
pub(super) fn is_of_other_vendor(name: &str) -> bool {
    OTHER_VENDORS.iter().any(|prefix| name.to_ascii_lowercase().starts_with(prefix))
}

pub(super) fn is_property(name: &str) -> bool {
    is_of_other_vendor(name) || is_among(name.trim_start_matches("-webkit-"), PROPERTIES)
}

pub(super) fn is_pseudo_class(name: &str) -> bool {
    name.starts_with('-') || is_among(name, PSEUDO_CLASSES) || is_among(name, WITH_BRACKETS)
}

pub(super) fn is_pseudo_element(name: &str) -> bool {
    name.starts_with('-') || is_among(name, PSEUDO_ELEMENTS)
}
