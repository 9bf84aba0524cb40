//! What `url()` can read.

use std::path::{Path, PathBuf};

use cloisonne::display::{self, Item};

use super::*;

const SVG: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 4 4'><path d='M0 0h4v4z'/></svg>";

/// A folder with a picture and a font in it, and another picture beside it.
fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name).join("assets");
    std::fs::create_dir_all(&folder).unwrap();
    ["a b.svg", "../secret.svg"]
        .into_iter()
        .for_each(|name| std::fs::write(folder.join(name), SVG).unwrap());
    std::fs::write(
        folder.join("face.ttf"),
        include_bytes!("../../../widgets/core/fonts/NotoSans-SemiBold.ttf"),
    )
    .unwrap();
    folder
}

#[cfg(feature = "svg")]
#[test]
fn pictures_come_from_data_or_from_within_the_named_folder() {
    let folder = folder("pictures");
    #[cfg(unix)]
    let _ = std::os::unix::fs::symlink(folder.join("../secret.svg"), folder.join("link.svg"));
    let shows = |url: &str, folder: Option<&Path>| {
        let mut app = with_sheet(
            &format!("#it {{ background: url(\"{url}\") }}"),
            boxed("it", "width: 9px; height: 9px"),
        );
        folder.inspect(|folder| app.edit(|ui| ui.set_asset_folder(folder)));
        let mut items = app.display_list().draws().iter().flat_map(|draw| &*draw.items);
        let is_image = |layer: &display::Layer| matches!(layer.paint, display::Paint::Image(_));
        items.any(|item| matches!(item, Item::Panel(panel) if panel.layers.iter().any(|all| all.iter().any(is_image))))
    };
    assert!(shows(&format!("data:image/svg+xml,{SVG}"), None));
    assert!(shows("./a%20b.svg?v=2", Some(&folder)));
    assert!(
        !shows("a b.svg", None)
            && !shows("link.svg", Some(&folder))
            && !shows("none.svg", Some(&folder))
    );
    let latin = [b"<!-- \xa9 -->", SVG.as_bytes()].concat();
    std::fs::write(folder.join("latin.svg"), latin).unwrap();
    assert!(!shows("latin.svg", Some(&folder)));
    let error = Svg::open(folder.join("latin.svg")).unwrap_err().to_string();
    assert!(error.contains("latin.svg") && error.contains("not UTF-8"), "{error}");
    for url in [
        "../secret.svg",
        "%2e%2e/secret.svg",
        "/secret.svg",
        "file:secret.svg",
        "//example.com/a.svg",
    ] {
        assert_eq!(Style::parse(&format!("background: url({url})")).1.len(), 1, "{url}");
    }
}

#[test]
fn a_font_face_is_the_first_source_that_can_be_read() {
    let css = "@font-face { font-family: Brand; src: url(a.woff2) format('woff2'), url(gone.ttf), url(face.ttf) }
        #a { font-family: Brand } #b { font-weight: 600 }";
    let labels = ["a", "b"].map(|id| label("Wide enough to differ").id(id));
    let mut app = with_sheet(css, column().align_items(Align::Start).children(labels));
    assert!(app.bounds("a").width() < app.bounds("b").width());
    app.edit(|ui| ui.set_asset_folder(folder("fonts")));
    assert_eq!(app.bounds("a").width(), app.bounds("b").width());
}
