use cloisonne::display::Mark;
use cloisonne::kurbo::{Circle, Size};
use cloisonne::peniko::Brush;

use super::*;

const RED: Color = Color::from_rgb8(255, 0, 0);

/// The plain colours of the paths that are drawn, and of the figures of artworks.
pub fn path_colors(app: &Harness) -> Vec<Color> {
    fn brushes(marks: &[Mark], current: Color) -> Vec<Brush> {
        let of_mark = |mark: &Mark| match mark {
            Mark::Figure(figure) => vec![figure.brush_in(current)],
            Mark::Group(group) => brushes(&group.marks, current),
        };
        marks.iter().flat_map(of_mark).collect()
    }
    let all = drawn(app).flat_map(|item| match item {
        Item::Path(path) => vec![path.brush.clone()],
        Item::Artwork(placed) => brushes(&placed.artwork.marks, placed.color),
        _ => Vec::new(),
    });
    all.filter_map(|brush| if let Brush::Solid(color) = brush { Some(color) } else { None })
        .collect()
}

#[test]
fn a_canvas_paints_again_when_its_data_changes() {
    let (mut app, count) = start(1, |count| {
        let paint = |cx: &mut cloisonne::PaintCx<'_>, &count: &usize| {
            (0..count).for_each(|_| cx.fill(&Circle::new((9.0, 9.0), 5.0), RED));
            cx.fill(&Circle::new((f64::NAN, 0.0), 5.0), RED);
        };
        canvas_of(move |ui| count.get(ui), paint).size(40, 40).label("Dots")
    });
    app.find(Role::Canvas, "Dots");
    app.edit(|ui| count.set(ui, 3));
    assert_eq!((path_colors(&app), app.stats().laid_out), (vec![RED; 3], 0));
}

#[test]
fn an_image_keeps_its_proportions() {
    let pixels = Image::from_rgba(40, 20, vec![255; 3200]);
    let (app, _) = start((), |_| {
        let sized = [Style::new(), Style::new().width(80), Style::new().height(10)];
        let images = sized.map(|size| image(pixels.clone()).styled(&size).label("Photo"));
        column().align_items(Align::Start).children(images)
    });
    let sizes = app.find_all(Role::Image).into_iter().map(|id| bounds(&app, id).size());
    assert_eq!(Vec::from_iter(sizes), [(40.0, 20.0), (80.0, 40.0), (20.0, 10.0)].map(Size::from));
}

#[test]
fn an_image_keeps_its_proportions_under_a_maximum() {
    for css in ["max-width: 20px", "max-height: 10px", "max-width: 30px; max-height: 10px"] {
        let photo = image(Image::from_rgba(40, 20, vec![255; 3200])).css(css).label("Photo");
        let (app, _) = start((), |_| photo);
        assert_eq!(
            bounds(&app, app.find(Role::Image, "Photo")).size(),
            Size::new(20.0, 10.0),
            "{css}"
        );
    }
}

/// Writes a file for one test.
#[cfg(any(feature = "images", feature = "svg"))]
fn file(name: &str, bytes: impl AsRef<[u8]>) -> std::path::PathBuf {
    let path = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[cfg(feature = "images")]
#[test]
fn png_and_jpeg_open_and_a_bad_file_gives_a_placeholder_that_names_it() {
    use ::image::{ImageFormat, RgbImage};
    let encode = |width, format| {
        let mut bytes = std::io::Cursor::new(Vec::new());
        RgbImage::new(width, 8).write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    };
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        let whole = encode(16, format);
        assert_eq!(Image::open(file("whole.img", &whole)).unwrap().width(), 16);
        let wide = Image::decode(&encode(Image::MAX_SIDE + 1, format)).unwrap_err().to_string();
        assert!(wide.contains("16384"), "{wide}");
        for bad in [&whole[..40], &[], b"text"] {
            let (app, _) = start((), |_| image(Image::open(file("bad.img", bad))).label("Photo"));
            let id = app.find(Role::Image, "Photo");
            assert!(app.describe(id).description.unwrap().contains("bad.img"));
            assert!(app.ui().has_state(id, State::Invalid) && bounds(&app, id).area() > 0.0);
        }
    }
}

#[cfg(feature = "images")]
#[test]
fn a_colour_profile_is_applied_and_a_damaged_one_ignored() {
    use ::image::{ExtendedColorType, ImageEncoder, codecs::png::PngEncoder};
    let decoded = |profile: Vec<u8>| {
        let mut bytes = Vec::new();
        let mut encoder = PngEncoder::new(&mut bytes);
        encoder.set_icc_profile(profile).unwrap();
        encoder.write_image(&[200, 100, 50, 128], 1, 1, ExtendedColorType::Rgba8).unwrap();
        Image::decode(&bytes).unwrap().pixels().data().to_vec()
    };
    let wide = decoded(moxcms::ColorProfile::new_display_p3().encode().unwrap());
    assert!(wide.iter().zip([215, 93, 31, 128]).all(|(a, b)| a.abs_diff(b) <= 1), "{wide:?}");
    assert_eq!(decoded(vec![7; 300]), [200, 100, 50, 128]);
}

#[cfg(feature = "svg")]
mod svg {
    use super::*;

    fn document(body: &str) -> String {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 48 24">{body}</svg>"#)
    }

    #[test]
    fn an_icon_takes_the_size_and_colour_of_the_text() {
        let body = r#"<rect width="9" height="9" fill="currentColor"/><circle r="4" fill="lime"/>"#;
        let (app, _) = start((), |_| icon(&*document(body)).color(RED).font_size(28).label("I"));
        assert_eq!(path_colors(&app), [RED, Color::from_rgb8(0, 255, 0)]);
        assert_eq!(bounds(&app, app.find(Role::Image, "I")).size().round(), Size::new(64.0, 32.0));
    }

    #[test]
    fn an_icon_is_decoration_unless_it_has_a_label() {
        let (app, _) = start((), |_| {
            let icon = || icon(&*document(""));
            row().child(button(icon()).child(label("Save"))).child(button(icon().label("Add")))
        });
        assert_eq!(app.labels(Role::Button), ["Save", "Add"]);
        assert_eq!(app.labels(Role::Image), ["Add"]);
    }

    #[test]
    fn copies_gradients_strokes_and_transforms_land_where_they_belong() {
        let body = r##"<linearGradient id="fade"><stop/><stop offset="1" stop-color="red"/></linearGradient>
            <rect id="box" x="2" y="4" width="10" height="6" fill="url(#fade)"/>
            <use href="#box" transform="translate(20) scale(2)"/>
            <path d="M0 20h30" stroke="currentColor" stroke-width="4" fill="none" opacity=".5"/>"##;
        let (app, _) = start((), |_| icon(&*document(body)).height(24).color(RED));
        let place = |item: &Item| match item {
            Item::Path(drawn) => Some((drawn.transform * &*drawn.path).control_box().round()),
            _ => None,
        };
        let expected = [(2.0, 4.0, 12.0, 10.0), (24.0, 8.0, 44.0, 20.0), (0.0, 20.0, 30.0, 20.0)];
        let expected = expected.map(|(x0, y0, x1, y1)| Rect::new(x0, y0, x1, y1));
        assert_eq!(Vec::from_iter(drawn(&app).filter_map(place)), expected);
        assert_eq!(path_colors(&app), [RED.with_alpha(0.5)]);
    }

    #[test]
    fn css_cascades_by_importance_specificity_and_order() {
        let body = r#"<style>@import "a;b"; /* rect { fill: blue } */ @media print { rect { fill: blue } }
                #one, .none { fill: red } .a { fill: blue } .b { --unknown: 1; fill: lime }
                g > .a + rect, [x="1"] { font: 12px/1 "a}b"; fill: red }
                .forced { fill: lime !important }</style>
            <rect id="one" class="a" width="9" height="9"/>
            <g><rect class="b a" fill="blue" width="9" height="9"/><rect width="9" height="9"/></g>
            <rect class="forced" style="fill: blue" width="9" height="9"/>
            <rect class="a" style="/* note */ fill: red" width="9" height="9"/>
            <rect x="1" width="9" height="9"/>"#;
        let (app, _) = start((), |_| icon(&*document(body)));
        let lime = Color::from_rgb8(0, 255, 0);
        assert_eq!(path_colors(&app), [RED, lime, RED, lime, RED, RED]);
    }

    #[test]
    fn a_file_as_an_editor_saves_it_opens() {
        let head = "\u{feff}<?xml version=\"1.0\"?>\r\n<!DOCTYPE svg PUBLIC \"-//W3C//DTD SVG 1.1//EN\" \"svg11.dtd\">\r\n<!-- note -->\r\n";
        let svg = Svg::open(file("saved.svg", head.to_owned() + &document(""))).unwrap();
        assert_eq!(svg.size(), Size::new(48.0, 24.0));
        let pasted = Svg::parse(r#"<svg viewBox="0 0 48 24"><path d="M0 0h9v9z"/></svg>"#);
        assert_eq!(pasted.unwrap().size(), Size::new(48.0, 24.0));
    }

    #[test]
    fn an_svg_reads_no_other_file() {
        let other = file("other.svg", document(r#"<rect id="r" width="9" height="9"/>"#));
        let other = other.display();
        for body in [format!(r#"<image href="{other}"/>"#), format!(r#"<use href="{other}#r"/>"#)] {
            let said = Svg::open(file("linking.svg", document(&body))).unwrap_err().to_string();
            assert!(said.contains("linking.svg") && said.contains("cannot draw"), "{said}");
        }
    }

    #[test]
    fn a_bad_svg_gives_a_placeholder_that_names_it() {
        let deep = |depth| document(&("<g>".repeat(depth) + &"</g>".repeat(depth)));
        let long = document(&"é".repeat(Svg::MAX_BYTES / 2));
        let twice =
            |n: u8| format!(r##"<g id="g{}"><use href="#g{n}"/><use href="#g{n}"/></g>"##, n + 1);
        let doubling = document(&String::from_iter((0..18).map(twice)));
        for (bad, cause) in [
            ("<svg", "cannot read"),
            ("", "cannot read"),
            ("<html/>", "cannot read"),
            (&deep(200), "128"),
            (&deep(100_000), "128"),
            (&long, "4194304"),
            (&doubling, "4194304"),
            (&format!(" {long}"), "4194304"),
        ] {
            let (app, _) = start((), |_| icon(Svg::open(file("bad.svg", bad))));
            let id = app.find_all(Role::Image)[0];
            let said = app.describe(id).description.unwrap();
            assert!(said.contains("bad.svg") && said.contains(cause), "{said}");
            assert!(bounds(&app, id).area() > 0.0);
        }
    }
}
