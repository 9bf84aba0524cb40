//! Font files, `@font-face`, features and axes, and the fonts of emoji.

use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::host::{FontSource, Host};
use cloisonne::prelude::*;
use cloisonne_core::driver::probe;

use super::field::items;
use super::font_files::*;

/// An app with one label, whose sheet reads these files.
struct Page {
    app: Harness,
    folder: tempfile::TempDir,
}

impl Page {
    fn new(css: &str, files: &[(&str, Vec<u8>)]) -> Self {
        Self::with_fonts(FontSource::BuiltIn, css, files)
    }

    fn with_fonts(fonts: FontSource, css: &str, files: &[(&str, Vec<u8>)]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        for (name, bytes) in files {
            std::fs::write(folder.path().join(name), bytes).unwrap();
        }
        let (sheet, errors) = Stylesheet::parse(css);
        assert_eq!(errors, [], "{css}");
        let app = Harness::with_host(Host::new(fonts, "Fonts", |ui| {
            ui.set_asset_folder(folder.path());
            ui.set_stylesheet(sheet);
            column().id("page").align_items(Align::Start)
        }));
        Self { app, folder }
    }

    /// Shows a text at 100 px, and gives its width, which is a tenth of its units in "Bar".
    #[track_caller]
    fn width(&mut self, text: &str, css: &str) -> f64 {
        let (style, errors) = Style::parse(css);
        assert_eq!(errors, [], "{css}");
        let id = self.app.edit(|ui| {
            if let Some(old) = ui.find("it") {
                ui.remove(old);
            }
            ui.append(ui.find("page").unwrap(), label(text).id("it").font_size(100).styled(&style));
            ui.find("it").unwrap()
        });
        self.app.ui().bounds(id).unwrap().width().round()
    }

    fn add(&mut self, bytes: Vec<u8>) -> Result<Vec<String>, String> {
        self.app.edit(|ui| ui.add_font(bytes)).map_err(|error| error.to_string())
    }

    /// The file of the font that draws an emoji.
    fn font(&mut self, text: &str, css: &str) -> cloisonne::peniko::Blob<u8> {
        self.width(text, css);
        let font = |item| match item {
            Item::Glyphs(glyphs) => Some(glyphs.run.face.font.data.clone()),
            _ => None,
        };
        items(&self.app).into_iter().find_map(font).unwrap()
    }
}

#[cfg(feature = "woff")]
#[test]
fn woff_and_woff2_are_read_by_code_and_by_a_sheet() {
    let tables = bar("a", 2000);
    for (format, file) in [("woff", woff(&tables)), ("woff2-variations", woff2(&tables))] {
        let css =
            format!("@font-face {{ font-family: Brand; src: url(../a.bin) format('{format}') }}");
        let page = &mut Page::new(&css, &[("a.bin", file.clone())]);
        assert_eq!(page.width("aa", "font-family: Brand"), 400.0, "{format}");
        assert_eq!(page.add(file).unwrap(), ["Bar"]);
        assert_eq!(page.width("aa", "font-family: Bar"), 400.0, "{format}");
    }
}

#[cfg(feature = "woff")]
#[test]
fn a_damaged_woff_is_named_and_a_bomb_refused() {
    let (tables, page) = (bar("a", 2000), &mut Page::new("", &[]));
    let with = |mut file: Vec<u8>, at: usize, number: u32| {
        file[at..at + 4].copy_from_slice(&number.to_be_bytes());
        file
    };
    let (one, two) = (woff(&tables), woff2(&tables));
    for (file, cause) in [
        (two[..10].to_vec(), "ends before its header"),
        (two[..100].to_vec(), "but it has 100"),
        (with(two.clone(), 20, 9), "WOFF2 data is damaged"),
        (with(one.clone(), 48, 1 << 20), "WOFF data is damaged"),
        (with(two.clone(), 16, u32::MAX), "limit of 134217728"),
        // The header gives the true size here, and the first table's entry does not.
        (with(one.clone(), 56, u32::MAX), "limit of 134217728"),
    ] {
        let path = page.folder.path().join("brand.woff2");
        std::fs::write(&path, file).unwrap();
        let said = page.app.edit(|ui| ui.add_font_file(path)).unwrap_err().to_string();
        assert!(said.contains("brand.woff2") && said.contains(cause), "{said}");
    }
    for file in [one, two] {
        let refused = (0..file.len()).filter(|&at| {
            let mut file = file.clone();
            file[at] ^= 0xFF;
            page.add(file).is_err()
        });
        assert!(refused.count() > 100);
    }
}

#[test]
fn a_face_serves_its_range_and_is_read_when_that_is_first_needed() {
    let css =
        "@font-face { font-family: B; src: url(wide.ttf); unicode-range: U+61-64, u+0062, U+1E?? }
        @font-face { font-family: B; src: url(narrow.ttf); unicode-range: U+20, U+64, U+301, U+65 }
        @font-face { font-family: B; src: url(greek.ttf); unicode-range: U+0370-03FF }";
    let files = [
        ("wide.ttf", truetype(bar("abcdxḁ", 2000))),
        ("narrow.ttf", truetype(bar(" abcde\u{301}x", 100))),
        ("greek.ttf", b"<html>".to_vec()),
    ];
    let page = &mut Page::new(css, &files);
    let widths = ["a", "c", "ḁ", "d", "a d"].map(|text| page.width(text, "font-family: b"));
    assert_eq!(widths, [200.0, 200.0, 200.0, 10.0, 220.0]);
    for outside in ["x", "é"] {
        assert_eq!(page.width(outside, "font-family: B"), page.width(outside, ""), "{outside}");
    }
    assert_eq!(probe::take_logged(), [""; 0]);

    assert_eq!(page.width("αβ", "font-family: B"), page.width("αβ", ""));
    let said = probe::take_logged();
    assert!(said.len() == 1 && said[0].contains("greek.ttf"), "{said:?}");
    std::fs::write(page.folder.path().join("greek.ttf"), truetype(bar("α", 3000))).unwrap();
    page.app.edit(|ui| ui.set_asset_folder(page.folder.path()));
    assert_eq!(page.width("α", "font-family: B"), 300.0);

    page.app.edit(|ui| ui.set_stylesheet(Stylesheet::default()));
    assert_eq!(page.width("a", "font-family: B"), page.width("a", ""));
}

#[test]
fn faces_are_matched_by_slant_and_weight_in_the_order_of_the_families() {
    let faces =
        ["font-weight: 300", "font-weight: 500", "font-weight: 700 800", "font-style: italic"];
    let rule = |(n, own)| format!("@font-face {{ font-family: B; src: url({n}); {own} }}");
    let css = String::from_iter((1..).zip(faces).map(rule));
    let files = [("1", 1000), ("2", 2000), ("3", 3000), ("4", 4000)];
    let page = &mut Page::new(&css, &files.map(|(name, wide)| (name, truetype(bar("a", wide)))));
    let widths = [100, 399, 400, 550, 750, 900]
        .map(|weight| page.width("a", &format!("font-family: B; font-weight: {weight}")));
    assert_eq!(widths, [100.0, 100.0, 200.0, 300.0, 300.0, 300.0]);
    assert_eq!(page.width("a", "font-family: B; font-style: italic; font-weight: 700"), 400.0);
    page.add(truetype(bar("a", 5000))).unwrap();
    let widths = ["Bar, B", "B, Bar"].map(|both| page.width("a", &format!("font-family: {both}")));
    assert_eq!(widths, [500.0, 200.0]);
}

#[test]
fn an_axis_is_set_by_the_weight_then_the_face_then_the_style() {
    let css = "@font-face { font-family: Free; src: url(v.ttf) }
        @font-face { font-family: Held; src: url(v.ttf); font-weight: 500 650 }
        @font-face { font-family: Set; src: url(v.ttf); font-variation-settings: 'wght' 900 }";
    let page = &mut Page::new(css, &[("v.ttf", truetype(variable(bar("a", 1000))))]);
    for (css, width) in [
        ("font-family: Free", 100.0),
        ("font-family: Free; font-weight: 700", 160.0),
        ("font-family: Free; font-weight: 700; font-variation-settings: 'wght' 450", 110.0),
        ("font-family: Free; font-variation-settings: 'wght' 450, 'none' 3, 'wght' 1e30", 200.0),
        ("font-family: Held", 120.0),
        ("font-family: Held; font-weight: 900", 150.0),
        ("font-family: Set", 200.0),
        ("font-family: Set; font-variation-settings: 'wght' 650", 150.0),
    ] {
        assert_eq!(page.width("a", css), width, "{css}");
    }
}

#[test]
fn a_feature_is_set_by_the_face_then_the_numerals_then_the_style() {
    let css = "@font-face { font-family: Loose; src: url(n.ttf); font-feature-settings: 'kern' 0 }";
    let file = include_bytes!("../../../widgets/core/fonts/NotoSans-SemiBold.ttf");
    let page = &mut Page::new(css, &[("n.ttf", file.to_vec())]);
    let [kerned, off, loose, on_again] = [
        "font-weight: 600",
        "font-weight: 600; font-feature-settings: 'kern' off",
        "font-family: Loose",
        "font-family: Loose; font-feature-settings: 'kern'",
    ]
    .map(|css| page.width("AVAVAV", css));
    assert!(
        kerned < off && (loose, on_again) == (off, kerned),
        "{kerned} {off} {loose} {on_again}"
    );

    let css = "@font-face { font-family: B; src: url(b.ttf) }
        @font-face { font-family: Off; src: url(b.ttf); font-feature-settings: 'zero' 0 }";
    let page = &mut Page::new(css, &[("b.ttf", truetype(with_feature(bar("0", 2000), b"zero")))]);
    let slashed = "font-variant-numeric: slashed-zero";
    for (css, width) in [
        ("font-family: B".into(), 200.0),
        ("font-family: B; font-feature-settings: 'zero' on".into(), 50.0),
        ("font-family: B; font-feature-settings: 'zero', 'zero' 0".into(), 200.0),
        (format!("font-family: Off; {slashed}"), 50.0),
        (format!("font-family: B; {slashed}; font-feature-settings: 'zero' 0"), 200.0),
    ] {
        assert_eq!(page.width("0", &css), width, "{css}");
    }
}

#[test]
fn bad_settings_and_ranges_say_what_is_wrong() {
    let face = |descriptor| format!("@font-face {{ font-family: B; src: url(b); {descriptor} }}");
    for (css, cause) in [
        ("a { font-feature-settings: 'ss1' }".into(), "four ASCII characters"),
        ("a { font-feature-settings: ss01 }".into(), "a string"),
        ("a { font-feature-settings: 'ss01' -1 }".into(), "0 to 65535"),
        ("a { font-variation-settings: 'wght' }".into(), "a number"),
        (face("unicode-range: U+7F-20"), "found `U+7F-20`"),
        (face("unicode-range: U+20, U+110000"), "found `U+110000`"),
        (face("unicode-range: U+20 30"), "found `U+20 30`"),
        (face("src: url(b.eot) format('embedded-opentype')"), "not `embedded-opentype`"),
        (face("src: url(a/../../b.ttf)"), "within the asset folder"),
    ] {
        let errors = Stylesheet::parse(&css).1;
        assert!(errors.len() == 1 && errors[0].to_string().contains(cause), "{css}: {errors:?}");
    }
    let runs = Vec::from_iter((0..1000).map(|n| format!("U+{:x}", 0x4E00 + 2 * n))).join(",");
    assert_eq!(Stylesheet::parse(&face(&format!("unicode-range: {runs}"))).1, []);

    let typed = Style::new().font_features(&[(b"a\nbc", 1), (b"liga", 0)]);
    assert_eq!(typed, Style::new().css("font-feature-settings: 'liga' off"));
    assert!(probe::take_logged().concat().contains("not printable"));
}

#[test]
fn an_emoji_is_in_colour_whatever_fonts_were_added() {
    let page = &mut Page::with_fonts(FontSource::System, "", &[]);
    let pictures = page.font("😀", "");
    // This has colour, but not for the glyph of these characters.
    let plain = truetype(colored(bar("❤😀", 2000), 0));
    page.add(plain.clone()).unwrap();
    for (text, css) in [("❤\u{FE0F}", ""), ("❤\u{FE0F}", "font-family: Bar"), ("😀", "")] {
        assert!(page.font(text, css) == pictures, "{text} with {css:?}");
    }
    for (text, css) in [("❤", ""), ("😀\u{FE0E}", ""), ("😀", "font-family: Bar")] {
        assert!(page.font(text, css).data() == plain, "{text} with {css:?}");
    }
}

#[test]
fn with_no_system_fonts_an_emoji_takes_an_added_colour_font_or_else_a_plain_one() {
    let (page, plain) = (&mut Page::new("", &[]), truetype(bar("❤😀", 2000)));
    page.add(plain.clone()).unwrap();
    assert!(page.font("😀", "").data() == plain);
    let mut tables = colored(bar("❤😀", 3000), 1);
    let name = tables.iter_mut().find(|table| table.0 == *b"name").unwrap();
    *name.1.last_mut().unwrap() = b'z';
    assert_eq!(page.add(truetype(tables)).unwrap(), ["Baz"]);
    assert_eq!(["❤", "❤\u{FE0F}", "😀"].map(|text| page.width(text, "")), [200.0, 300.0, 300.0]);
}
