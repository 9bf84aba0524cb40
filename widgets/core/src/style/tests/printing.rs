//! Styles printed as CSS and as Rust.

use super::*;

#[test]
fn css_is_printed_with_the_usual_shorthands() {
    let css = "\
padding: 8px 16px 4px;
margin-inline: auto;
width: calc(100% - 1em + 0.5px);
flex: 1 1 0%;
background: linear-gradient(to top right in oklch, #ff0000, 30%, rgb(0 0 255 / 0.25) 90%);
border: 1px dashed currentcolor;
border-radius: 12px !important;
box-shadow: 0 4px 12px #00000040, inset 0 0 0 1px oklch(0.7 0.1 200);
color: var(--ink, red);
&:hover {
  background: #ffffff;
}
";
    assert_eq!(style(css).to_css(), css);
}

#[test]
fn every_rule_of_the_sample_parses_back() {
    for rule in &*sheet(SAMPLE).rules {
        assert_eq!(style(&rule.style.to_css()), rule.style);
    }
}

#[test]
fn a_typed_variable_is_printed_as_one() {
    let typed = Style::new().css("--brand: red").color(ColorValue::var("brand").faded(0.5));
    assert!(computed(&style(&typed.to_css())) == computed(&typed));
}

#[test]
fn an_image_is_printed_as_a_comment() {
    let image = crate::Image::from_rgba(1, 1, vec![0; 4]).unwrap();
    let css = Style::new().border_paint(image).to_css();
    assert!(css.contains("/* an image */") && Style::parse(&css).1.is_empty(), "{css}");
}

/// `printed.rs` is both the text that is expected, and code that is compiled here.
#[test]
fn rust_is_printed_as_code_that_builds_the_same_style() {
    use crate::prelude::*;
    let mut styles: Vec<Style> =
        sheet(SAMPLE).rules.iter().map(|rule| rule.style.clone()).collect();
    styles.dedup();
    styles.extend(
        [
            "padding: 8px 16px; margin: 0.5px auto 0 1em; inset: 0; gap: 4px; width: 1px; height: 2%",
            "overflow: hidden; border-radius: 50%; corner-shape: bevel; border-width: 1px 2px; border-style: solid",
            "background: hsl(20 70% 50%); border: 2px dotted rgb(0 0 0 / 30%); outline: 1px solid red",
            "background: conic-gradient(from 20deg, red, lch(50 30 20)); border-top: 1px solid; scale: 2",
            "background: radial-gradient(red, blue) 1px 2% / 4px 8px space content-box, linear-gradient(red, blue) gold",
            "background-image: linear-gradient(to top left in oklch longer hue, red 2px, 30%, blue), \
             repeating-radial-gradient(circle at 1px 20%, red, blue), radial-gradient(1px 2px, red), \
             quad-linear-gradient(5deg, red), quad-linear-gradient(5deg true-angle, red), \
             quad-radial-gradient(aspect 1 2 at 10% 20%, red), quad-angle-gradient(red 25%)",
            "capsule: 0.2 0.1; border-paint: linear-gradient(red, blue); align-self: center; line-height: 1.5",
            "color: color-mix(in oklab, red 25%, currentcolor); caret-color: color-mix(in srgb, currentcolor, transparent)",
            "grid-row: 1 / span 2; grid-column: a; text-decoration: underline; &:checked { opacity: 0.5 }",
        ]
        .map(style),
    );
    let code: String = styles.iter().map(|style| style.to_rust() + ",\n").collect();
    let code = format!("[\n{code}]\n");
    if std::env::var_os("REPRINT").is_some() {
        std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/src/style/tests/printed.rs"), &code)
            .unwrap();
    }
    let expected = include_str!("printed.rs").replace("\r\n", "\n");
    assert!(code == expected, "if the change is meant, run this once with REPRINT=1");
    let built: &[Style] = &include!("printed.rs");
    for (built, style) in built.iter().zip(&styles) {
        assert!(computed(built) == computed(style), "{}", style.to_rust());
        assert_eq!(built.depends_on(State::Checked), style.depends_on(State::Checked));
    }
}
