//! What is said about bad CSS, and what is ordinary.

use super::*;

#[test]
fn an_error_gives_its_place_property_and_cause() {
    let (parsed, errors) = Style::parse("width: 4px;\r\n  /* a */ colr: red;\nheight: 5px");
    let error = only(errors);
    assert_eq!((error.line(), error.column(), error.property()), (2, 11, Some("colr")));
    assert_eq!(error.cause(), "unknown or unsupported property; did you mean `color`?");
    assert_eq!(parsed, Style::new().width(4).height(5));
    assert!(error.to_string().starts_with("line 2, column 11: colr: unknown"));
    assert!(error.in_file("app.css").to_string().starts_with("app.css:2:11: colr: unknown"));
}

#[test]
fn each_cause_is_named() {
    for (css, cause) in [
        ("display: flx", "did you mean `flex`?"),
        ("color: tomatoe", "did you mean `tomato`?"),
        ("color: #12", "expected a colour, found `#12`"),
        ("background: linear-gradent(red, blue)", "did you mean `linear-gradient`?"),
        ("background: linear-gradient(to rigth, red, blue)", "did you mean `right`?"),
        ("background: url(https://example.com/a.png)", "never the network"),
        ("mask: url(../a.png)", "within the asset folder"),
        ("background: red, blue", "only the last layer"),
        ("width: 10", "expected a length"),
        ("width: 10lh", "the unit `lh` is not supported"),
        ("width: -1px", "cannot be negative"),
        ("width: calc(1px +2px)", "found `+2px`"),
        ("width: calc(1px + 2deg)", "units that do not go together"),
        ("transform: perspective(9px)", "perspective is not supported"),
        ("width:", "found nothing"),
        ("width 4px", "expected `:`"),
        ("width: 4px height: 5px", "`height`"),
        ("border: 1px groove red", "`groove` lines are not supported"),
        ("filter: blurr(2px)", "did you mean `blur`?"),
        ("float: left", "this property is not supported"),
        ("color: var(accent)", "starts with `--`"),
        ("font-family: \"Open\nSans", "is not closed"),
        ("grid-template-areas: 'a b' 'b a'", "not a rectangle"),
        ("&:hovr { color: red }", "did you mean `hover`?"),
    ] {
        let (parsed, errors) = Style::parse(&format!("top: 1px; {css}; left: 2px"));
        let error = only(errors);
        assert!(error.cause().contains(cause), "{css}: {error}");
        assert_eq!((error.line(), error.column()), (1, 11), "{css}");
        assert_eq!(parsed, Style::new().top(1).left(2), "{css}");
    }
}

#[test]
fn a_bad_value_leaves_the_earlier_one() {
    let (parsed, errors) = Style::parse("padding: 4px; padding: 1px 2px red");
    assert_eq!((parsed, errors.len()), (Style::new().padding(4), 1));
}

#[test]
fn a_bad_rule_leaves_the_others() {
    for (css, cause) in [
        ("a + { top: 0 }", "expected a selector"),
        ("a[x=] { top: 0 }", "a word or a string"),
        ("a::befor { top: 0 }", "did you mean `before`?"),
        ("a::before b { top: 0 }", "a pseudo-element comes last"),
        ("a:nth-child(n +) { top: 0 }", "`3n + 1`"),
        ("@property --a { syntax: '<length>'; inherits: true }", "`initial-value`"),
        ("a:hovr { top: 0 }", "did you mean `hover`?"),
        ("a, { top: 0 }", "expected a selector"),
        ("{ top: 0 }", "expected a selector"),
        ("@import 'b.css';", "`@import` is not supported"),
        ("@meda screen { a { top: 0 } }", "did you mean `media`?"),
        ("@media (min-widht: 4px) { a { top: 0 } }", "did you mean"),
        ("top: 0;", "expected a block"),
        ("}", "unexpected `}`"),
    ] {
        let (parsed, errors) =
            Stylesheet::parse(&format!("b {{ top: 1px }}\n{css}\ni {{ top: 2px }}"));
        let error = only(errors);
        assert!(error.cause().contains(cause), "{css}: {error}");
        assert_eq!((error.line(), error.column()), (2, 1), "{css}");
        assert_eq!(parsed, sheet("b { top: 1px } i { top: 2px }"), "{css}");
    }
}

#[test]
fn an_unclosed_block_is_reported_where_it_swallows_a_rule() {
    let (_, errors) = Stylesheet::parse("a { top: 0;\nb { top: 0 }");
    let error = only(errors);
    assert!(error.line() == 2 && error.cause().contains("is a `}` missing?"), "{error}");
}

#[test]
fn the_css_method_reports_its_caller() {
    let (parsed, line) = (Style::new().css("widht: 1px; height: 2px"), line!());
    assert_eq!(parsed, Style::new().height(2));
    let report = reports();
    assert!(
        report.contains(&format!("errors.rs:{line}:")) && report.contains("`width`"),
        "{report}"
    );
}

#[test]
fn the_way_a_sheet_is_typed_or_saved_makes_no_difference() {
    let clean = sheet(SAMPLE);
    for (name, variant) in [
        ("mark", format!("\u{feff}{SAMPLE}")),
        ("charset", format!("\u{feff}@charset \"UTF-8\";\n{SAMPLE}")),
        ("CRLF", SAMPLE.replace('\n', "\r\n")),
        ("CR", SAMPLE.replace('\n', "\r")),
        ("one line", SAMPLE.replace('\n', " ")),
        ("tabs", SAMPLE.replace("  ", "\t")),
        ("semicolons", SAMPLE.replace(';', "; ;").replace('{', "{;").replace('}', "};")),
        ("no last semicolon", SAMPLE.replace(";\n}", "}")),
        ("comments", SAMPLE.replace(": ", " /* ; */ : /* } */ ").replace(";\n", "/**/;/* \n */")),
        ("no last brace", SAMPLE.trim_end().trim_end_matches('}').to_owned()),
    ] {
        assert!(sheet(&variant) == clean, "{name}");
    }
}

#[test]
fn case_matters_only_in_names_that_the_app_chose() {
    let css = "@media (prefers-color-scheme: dark) { button:not(:hover) { \
        background: repeating-linear-gradient(to left in oklch, #abc 1em, rgb(1 2 3 / 50%), red); \
        transform: translatex(calc(1px + 2%)) rotate(1e1deg) !important; font: bold 1rem serif; \
        grid-template-columns: repeat(auto-fill, minmax(4px, 1fr)); color: currentcolor; top: inherit } }";
    assert_eq!(sheet(&css.to_uppercase()), sheet(css));
    assert_ne!(sheet(".A { top: 0 }"), sheet(".a { top: 0 }"));
}

#[test]
fn nothing_is_an_empty_sheet() {
    for css in ["", "\u{feff}", " \r\n", "/* to do */", "/* unclosed", ";"] {
        assert_eq!(sheet(css), Stylesheet::default());
        assert!(style(css).is_empty());
    }
}

#[test]
fn the_sample_uses_every_property_and_styles_a_tree() {
    let missing: Vec<_> = (Name::all().map(Name::as_str))
        .filter(|name| !SAMPLE.contains(&format!(" {name}:")))
        .collect();
    assert_eq!(missing, [""; 0], "add these to sample.css");
    let page = Page::new(SAMPLE, node("page").child(node("card").class("card")));
    let card = page.computed("card");
    assert_eq!((card.look.background, card.look.border.widths), (Color::WHITE, [2.0; 4]));
    assert_eq!(page.bounds("card").width(), 240.0);
    assert_eq!(reports(), "");
}
