//! Line drawings on a grid of 24.

use cloisonne::prelude::*;

/// The data of an SVG path.
#[derive(Clone, Copy, Debug)]
pub struct Drawing(&'static str);

pub fn drawn(Drawing(path): Drawing) -> View<Icon> {
    let pen = r#"fill="none" stroke="currentColor" stroke-width="1.8" stroke-linecap="round" stroke-linejoin="round""#;
    icon(&*format!(r#"<svg viewBox="0 0 24 24"><path d="{path}" {pen}/></svg>"#)).class("drawn")
}

/// A button that shows only a drawing, and has its name as a tooltip.
pub fn button(name: &str, drawing: Drawing) -> View<Button> {
    cloisonne::controls::button(drawn(drawing))
        .class("ghost")
        .class("square")
        .label(name)
        .tooltip(name)
}

pub const HOME: Drawing = Drawing("M12 3l2.3 6.7L21 12l-6.7 2.3L12 21l-2.3-6.7L3 12l6.7-2.3z");
pub const STUDIO: Drawing = Drawing("M4 20l1-5L16 4l4 4L9 19zM13.5 6.5l4 4");
pub const LINEAR: Drawing = Drawing("M4 4h16v16H4zM4 13l9-9M11 20l9-9");
pub const RADIAL: Drawing =
    Drawing("M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M8 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0");
pub const FILES: Drawing = Drawing("M3 5h6l2 3h10v11H3z");
pub const ANGLE: Drawing = Drawing("M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0h9l6-6.5");
pub const CAPSULE: Drawing = Drawing("M8 7h8a5 5 0 0 1 0 10H8A5 5 0 0 1 8 7z");
pub const SHAPES: Drawing = Drawing("M4 20v-7a9 9 0 0 1 9-9h7v11l-5 5z");
pub const BORDERS: Drawing =
    Drawing("M4 8V4h4m3 0h2m3 0h4v4m0 3v2m0 3v4h-4m-3 0h-2m-3 0H4v-4m0-3v-2");
pub const FILLS: Drawing = Drawing("M12 3l5.5 7.5a6.7 6.7 0 1 1-11 0z");
pub const DEPTH: Drawing = Drawing("M12 4l9 5-9 5-9-5zM3 14l9 5 9-5");
pub const EFFECTS: Drawing = Drawing(
    "M3 9.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M8 14.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0",
);
pub const LAYOUT: Drawing = Drawing("M4 4h16v16H4zM4 9h16M10 9v11");
pub const SHADERS: Drawing = Drawing("M3 8c6-7 12 7 18 0M3 16c6-7 12 7 18 0");
pub const TEXT: Drawing = Drawing("M5 7V4h14v3M12 4v16m-3 0h6");
pub const INLINE: Drawing = Drawing("M4 5h16M4 12h3m3-3h10v6H10zM4 19h11");
pub const CONTROLS: Drawing = Drawing("M4 8h16M4 16h16M9 5v6m6 2v6");
pub const FORMS: Drawing = Drawing("M4 4h16v16H4zM8 12l3 3 5-6");
pub const DATA: Drawing = Drawing("M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14");
pub const CHARTS: Drawing = Drawing("M4 4v16h16M8 15l4-5 3 3 5-7");
pub const CONTAINERS: Drawing = Drawing("M4 5h16v14H4zM4 10h16M4 14.5h16");
pub const OVERLAYS: Drawing = Drawing("M4 5h16v11h-8l-5 4v-4H4z");
pub const COMMANDS: Drawing = Drawing("M5 7l5 5-5 5m8 0h6");
pub const DRAGGING: Drawing =
    Drawing("M12 3v18M3 12h18M9 6l3-3 3 3M9 18l3 3 3-3M6 9l-3 3 3 3m12-6l3 3-3 3");
pub const DOCUMENTS: Drawing = Drawing("M6 3h8l4 4v14H6zM9 12h6m-6 4h6");
pub const CONVERSATIONS: Drawing = Drawing("M3 4h13v9H8l-3 3v-3H3zM19 9h2v9h-2v3l-3-3h-6v-2");
pub const MOTION: Drawing = Drawing("M3 20c10 0 8-16 18-16");
pub const THEME: Drawing =
    Drawing("M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M12 3v18m0-6l7-7m-7 2l4-4m-4 14l8-8");
pub const MENU: Drawing = Drawing("M4 7h16M4 12h16M4 17h16");
pub const CLOSE: Drawing = Drawing("M6 6l12 12M18 6L6 18");
pub const SEARCH: Drawing =
    Drawing("M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L20 20");
pub const CODE: Drawing = Drawing("M8 7l-5 5 5 5m8-10l5 5-5 5");
pub const COPY: Drawing = Drawing("M9 9h11v11H9zM15 6V4H4v11h2");
pub const DONE: Drawing = Drawing("M5 12l5 5 9-10");
pub const UNDO: Drawing = Drawing("M8 5L4 9l4 4M4 9h10a5 5 0 0 1 0 10h-3");
pub const REDO: Drawing = Drawing("M16 5l4 4-4 4m4-4H10a5 5 0 0 0 0 10h3");
pub const ADD: Drawing = Drawing("M12 5v14M5 12h14");
pub const UP: Drawing = Drawing("M6 15l6-6 6 6");
pub const DOWN: Drawing = Drawing("M6 9l6 6 6-6");
