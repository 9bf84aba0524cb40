//! What an SVG can have that is not drawn: an error where it would show, and no harm elsewhere.

use super::pictures::path_colors;
use super::*;

const DEFINED: &str = "<defs><pattern id='dots' width='2' height='2'><circle r='1'/></pattern>\
    <filter id='soft'><feGaussianBlur stdDeviation='1'/></filter><filter id='none'/>\
    <symbol id='word'><text>Hi</text></symbol><clipPath id='cut'><text>Hi</text></clipPath>\
    <marker id='tip'><image href='tip.png'/></marker></defs>";

fn parse(body: &str) -> Result<Svg, SvgError> {
    Svg::parse(&format!(
        "<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' \
         viewBox='0 0 9 9'>{DEFINED}{body}</svg>"
    ))
}

#[test]
fn what_would_show_and_cannot_be_drawn_is_named() {
    for (body, name) in [
        ("<text y='5'>Hi</text>", "<text>"),
        ("<text fill='none'><tspan fill='red'>Hi</tspan></text>", "<text>"),
        ("<text><a href='to'>Hi</a></text>", "<text>"),
        ("<g visibility='hidden'><text visibility='visible'>Hi</text></g>", "<text>"),
        ("<use href='#word'/>", "<text>"),
        ("<path d='M0 0h5v5z' clip-path='url(#cut)'/>", "<text>"),
        ("<switch><foreignObject><p/></foreignObject><text>Hi</text></switch>", "<text>"),
        ("<image xlink:href='data:image/png;base64,AAAA'/>", "<image>"),
        ("<path d='M0 0h5v5z' marker-end='url(#tip)'/>", "<image>"),
        ("<foreignObject width='5' height='5'><p>Hi</p></foreignObject>", "<foreignObject>"),
        ("<g stroke='url(#dots)'><path d='M0 0h5v5z'/></g>", "<pattern>"),
        ("<g filter='url(#soft)'><path d='M0 0h5v5z'/></g>", "<filter>"),
        ("<style>path { filter: blur(2px) }</style><path d='M0 0h5v5z'/>", "filter"),
        ("<path d='M0 0h5v5z' style='mix-blend-mode: multiply'/>", "mix-blend-mode"),
        ("<path d='M0 0h5v5z' style='clip-path: circle(40%)'/>", "clip-path"),
        ("<use href='sprites.svg#star'/>", "another file"),
    ] {
        let outcome = parse(body).map(drop);
        assert!(
            matches!(&outcome, Err(SvgError::Unsupported(said)) if said.contains(name)),
            "{body}: {outcome:?}"
        );
    }
}

#[test]
fn what_an_editor_leaves_unseen_does_no_harm() {
    for unseen in [
        "<title>Logo</title><desc>Made by hand</desc><metadata><text>Notes</text></metadata>",
        "<text> <tspan/> </text><image/><a href='to'>stray</a>",
        "<g style='display:none'><image href='sketch.png'/><text>Guide</text></g>",
        "<style>.off { visibility: hidden }</style><g class='off'><use href='#word'/></g>",
        "<image href='sketch.png' opacity='0'/><text fill-opacity='0'>Searchable</text>",
        "<g filter='url(#soft)' fill='url(#dots)'/>",
        "<path d='M0 0h5v5z' fill='none' filter='url(#soft)'/>",
        "<switch><foreignObject requiredExtensions='x'><p/></foreignObject><g/><text>Old</text></switch>",
    ] {
        let shape = "<path d='M0 0h5v5z' filter='url(#none)' style='mix-blend-mode: normal'/>";
        let svg =
            parse(&format!("{unseen}{shape}")).unwrap_or_else(|error| panic!("{unseen}: {error}"));
        assert_eq!(path_colors(&start((), |_| icon(svg)).0).len(), 1, "{unseen}");
    }
}
