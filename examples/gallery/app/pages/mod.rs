//! The list of pages, and what their samples have in common.

mod borders;
mod commands;
mod containers;
mod controls;
mod depth;
mod documents;
mod effects;
mod fills;
mod forms;
mod layout;
mod motion;
mod moving;
mod overlays;
mod shaders;
mod shading;
mod shapes;
mod text;
mod theme;

use cloisonne::Panel;
use cloisonne::prelude::*;

use super::palette::*;
use super::sample::{Source, samples};
use super::studio::{Design, studio};

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub name: &'static str,
    pub summary: &'static str,
    /// `None` for the studio.
    samples: Option<fn(&mut Ui) -> View<Panel>>,
}

const fn page(
    name: &'static str,
    samples: fn(&mut Ui) -> View<Panel>,
    summary: &'static str,
) -> Page {
    Page { name, summary, samples: Some(samples) }
}

const STUDIO: Page =
    Page { name: "Studio", summary: "Design a panel, then copy it as CSS or Rust", samples: None };

pub const GROUPS: [(&str, &[Page]); 6] = [
    ("CREATE", &[STUDIO]),
    (
        "SHADING",
        &[
            page("Linear", shading::linear_page, "A ramp along a line, at any angle"),
            page("Radial", shading::radial_page, "A ramp out from a centre"),
            page("Angle", shading::angle_page, "A ramp around a centre"),
            page("Capsule", shading::capsule_page, "A border that follows the panel's size"),
        ],
    ),
    (
        "PANELS",
        &[
            page("Shapes", shapes::page, "Round, elliptical, squircle and bevelled corners"),
            page("Borders", borders::page, "Any width, line and paint on each side"),
            page("Fills", fills::page, "Layers of gradients and images, as in a browser"),
            page("Depth", depth::page, "Shadows, glass, transforms and clips"),
            page("Effects", effects::page, "Filters, masks, clip paths and blending"),
            page("Layout", layout::page, "Flexbox, grid and calculated lengths"),
            page("Shaders", shaders::page, "Your own WGSL as a fill, a border or a filter"),
        ],
    ),
    (
        "WIDGETS",
        &[
            page("Text", text::page, "Labels, spans, scripts and fields"),
            page("Controls", controls::page, "For the pointer, the keyboard and screen readers"),
            page("Forms", forms::page, "Searching, dates, ranges and fields with errors"),
            page("Containers", containers::page, "Scrolling, splitting and a million rows"),
            page("Overlays", overlays::page, "Tooltips, menus and dialogs"),
        ],
    ),
    (
        "APPS",
        &[
            page("Commands", commands::page, "Menu bars, tool bars, a palette and toasts"),
            page("Dragging", moving::page, "Targets, rows, trees and tabs"),
            page("Documents", documents::page, "Docks, an editor and Markdown"),
        ],
    ),
    (
        "LOOKS",
        &[
            page("Motion", motion::page, "Transitions, springs and keyframes"),
            page("Theme", theme::page, "Tokens, states and stylesheets"),
        ],
    ),
];

pub fn pages() -> impl Iterator<Item = Page> {
    GROUPS.into_iter().flat_map(|(_, pages)| pages).copied()
}

impl Page {
    pub fn first() -> Self {
        STUDIO
    }

    pub(super) fn build(self, ui: &mut Ui, design: Design) -> View<Panel> {
        match self.samples {
            Some(samples) => samples(ui),
            None => studio(ui, design),
        }
    }
}

impl PartialEq for Page {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Page {}

impl std::hash::Hash for Page {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

/// A box of 88 by 72, with its content in the middle.
fn tile() -> View<Panel> {
    panel().class("tile")
}

/// A centred row that wraps.
fn shelf() -> View<Panel> {
    row().class("shelf")
}

/// A column as wide as the stage.
fn stack() -> View<Panel> {
    column().class("stack")
}
