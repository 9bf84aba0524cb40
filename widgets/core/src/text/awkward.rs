//! Shared with the tests of the controls.

use proptest::prelude::*;

/// Text with all that makes shaping and editing hard.
pub fn awkward_text() -> impl Strategy<Value = String> {
    let pieces = prop::sample::select(
        &[
            "a",
            "word",
            " ",
            "  ",
            "\n",
            "\r\n",
            "\r",
            "\t",
            "fi",
            "-",
            "e\u{301}",
            "\u{301}",
            "שלום",
            "سلام",
            "لا",
            "12",
            "漢字",
            "👨‍👩‍👧",
            "🇯🇵",
            "🇯",
            "👍🏽",
            "\u{200D}",
            "\u{202E}",
            "\u{0}",
            "\u{2028}",
            "क्षि",
            "\u{600}",
            "\u{85}",
        ][..],
    );
    prop::collection::vec(pieces, 0..12).prop_map(|pieces| pieces.concat())
}
