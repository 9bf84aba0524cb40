//! The properties that change how text is set.

use cloisonne::display::Item;
use cloisonne::harness::Harness;
use cloisonne::kurbo::Size;
use cloisonne::prelude::*;

use super::field::{bare, items};

fn shown<W: cloisonne::Widget>(view: View<W>, css: &str) -> Harness {
    let (style, errors) = Style::parse(css);
    assert_eq!(errors, [], "{css}");
    Harness::new(|_| column().align_items(Align::Start).child(bare(view).styled(&style).id("it")))
}

fn size(text: &str, css: &str) -> Size {
    let app = shown(label(text), css);
    app.ui().bounds(app.ui().find("it").unwrap()).unwrap().size()
}

fn glyphs(app: &Harness) -> Vec<u32> {
    let runs = items(app).into_iter().filter_map(|item| match item {
        Item::Glyphs(glyphs) => Some(glyphs.run),
        _ => None,
    });
    runs.flat_map(|run| Vec::from_iter(run.glyphs.iter().map(|glyph| glyph.id))).collect()
}

#[test]
fn a_transform_changes_what_is_drawn_and_not_the_text() {
    for (way, text, drawn) in [
        ("uppercase", "Straße é", "STRASSE É"),
        ("lowercase", "ÉCOLE Ab", "école ab"),
        ("capitalize", "it's (an) éclair", "It's (An) Éclair"),
    ] {
        let app = shown(label(text), &format!("text-transform: {way}"));
        assert_eq!(glyphs(&app), glyphs(&shown(label(drawn), "")), "{way}");
        assert_eq!(app.labels(Role::Label), [text]);
    }
    let mut app = shown(text_input().autofocus(), "text-transform: uppercase");
    app.type_text("aßb");
    [Key::Left, Key::Backspace].into_iter().for_each(|key| app.press(key));
    assert_eq!(app.describe(app.focused().unwrap()).value.unwrap(), "ab");
    assert_eq!(glyphs(&app), glyphs(&shown(label("AB"), "")));
}

#[test]
fn the_built_in_font_has_four_weights_with_the_same_characters() {
    let css = [400, 500, 600, 700].map(|weight| format!("font-weight: {weight}"));
    let widths = css.each_ref().map(|css| size("The quick brown fox jumps", css).width);
    assert!(widths.is_sorted_by(|a, b| a < b), "{widths:?}");
    assert!(css.iter().all(|css| !glyphs(&shown(label("−1 → ≥ Ωж"), css)).contains(&0)));
}

#[test]
fn lines_are_clamped_and_words_broken_as_asked() {
    let (words, word) = ("one two three four five six", "unbreakable");
    assert_eq!(size(words, "width: 50px").height, 120.0);
    assert_eq!(size(words, "width: 50px; line-clamp: 2").height, 40.0);
    let clamped = shown(label(words), "width: 50px; display: -webkit-box; -webkit-line-clamp: 2");
    assert_eq!(glyphs(&clamped).last(), glyphs(&shown(label("…"), "")).last());
    assert_eq!(size(word, "width: 60px").height, 40.0);
    assert_eq!(size(word, "width: 60px; overflow-wrap: normal").height, 20.0);
    assert!(size(word, "width: min-content; overflow-wrap: anywhere").width < 20.0);
}

#[test]
fn ten_ch_are_ten_digits() {
    assert!((size("", "width: 10ch").width - size("0000000000", "").width).abs() <= 1.0);
}

#[test]
fn an_underline_has_its_colour_thickness_and_offset_and_skips_descenders() {
    let lines = |text, css: &str| {
        let app = shown(label(text), &format!("text-decoration: underline red; {css}"));
        let red = Color::from_rgb8(255, 0, 0);
        Vec::from_iter(items(&app).into_iter().filter_map(|item| match item {
            Item::Panel(panel) if panel.color == red => Some(panel.shape.rect),
            _ => None,
        }))
    };
    let [near, far] = [1, 5].map(|by| {
        lines("aaa", &format!("text-decoration-thickness: 3px; text-underline-offset: {by}px"))
    });
    assert_eq!((near.len(), near[0].height(), far[0].y0 - near[0].y0), (1, 3.0, 4.0));
    assert_eq!(
        [lines("aga", "").len(), lines("aga", "text-decoration-skip-ink: none").len()],
        [2, 1]
    );
}

#[test]
fn a_label_centres_its_text_as_a_box_would_its_child() {
    let place = |css| {
        let app = shown(label("Hi"), &format!("width: 100px; height: 60px; {css}"));
        let bounds =
            items(&app).iter().find(|item| matches!(item, Item::Glyphs(_))).unwrap().bounds();
        [bounds.x0, bounds.y0]
    };
    let [x, y] = place("");
    for css in
        ["align-items: center; justify-content: center", "display: grid; place-items: center"]
    {
        let [across, down] = place(css);
        assert!((across - x - 42.0).abs() <= 1.0 && down - y == 20.0, "{css}: {across} {down}");
    }
}

#[test]
fn a_fill_colour_leaves_currentcolor_alone() {
    let app = shown(label("a"), "color: lime; border: 3px solid; -webkit-text-fill-color: red");
    let colors = items(&app).into_iter().filter_map(|item| match item {
        Item::Panel(panel) if panel.border.widths[0] == 3.0 => Some(panel.border.color),
        Item::Glyphs(glyphs) => Some(glyphs.color),
        _ => None,
    });
    assert!(colors.eq([Color::from_rgb8(0, 255, 0), Color::from_rgb8(255, 0, 0)]));
}
