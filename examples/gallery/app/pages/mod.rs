//! The list of pages.

mod borders;
mod charts;
mod commands;
mod containers;
mod controls;
mod conversations;
mod data;
mod depth;
mod documents;
mod effects;
mod files;
mod fills;
mod forms;
mod inline;
mod layout;
mod motion;
mod moving;
mod overlays;
mod screens;
mod shaders;
mod shading;
mod shapes;
mod text;
mod theme;

// A sample may use the prelude, these colours and `Duration`, which are copied with it, and no more.
use std::time::Duration;

use cloisonne::prelude::*;

use super::icons::{self, Drawing};
use super::palette::*;
use super::sample::{Sample, samples};
use super::studio::{Design, studio};

#[derive(Clone, Copy, Debug)]
pub struct Page {
    pub name: &'static str,
    pub summary: &'static str,
    pub(super) icon: Drawing,
    body: Body,
}

#[derive(Clone, Copy, Debug)]
enum Body {
    /// Samples that fill their cards.
    Screens,
    Studio,
    Dials(fn(&mut Ui) -> View<Panel>),
    Samples(&'static [Sample]),
}

use Body::{Dials, Samples};

const fn page(name: &'static str, icon: Drawing, body: Body, summary: &'static str) -> Page {
    Page { name, summary, icon, body }
}

const HOME: Page =
    page("Home", icons::HOME, Body::Screens, "Four screens, made only of styled panels");
const STUDIO: Page =
    page("Studio", icons::STUDIO, Body::Studio, "Design a panel, then copy it as CSS or Rust");

#[rustfmt::skip]
pub const GROUPS: [(&str, &[Page]); 6] = [
    ("", &[HOME, STUDIO]),
    ("SHADING", &[
        page("Linear", icons::LINEAR, Dials(shading::linear), "A ramp along a line, at any angle"),
        page("Radial", icons::RADIAL, Dials(shading::radial), "A ramp out from a centre"),
        page("Angle", icons::ANGLE, Dials(shading::angle), "A ramp around a centre"),
        page("Capsule", icons::CAPSULE, Dials(shading::capsule), "A border that follows the panel's size"),
    ]),
    ("PANELS", &[
        page("Shapes", icons::SHAPES, Samples(shapes::SAMPLES), "Round, elliptical, squircle and bevelled corners"),
        page("Borders", icons::BORDERS, Samples(borders::SAMPLES), "Any width, line and paint on each side"),
        page("Fills", icons::FILLS, Samples(fills::SAMPLES), "Layers of gradients and images, as in a browser"),
        page("Depth", icons::DEPTH, Samples(depth::SAMPLES), "Shadows, glass, transforms and clips"),
        page("Effects", icons::EFFECTS, Samples(effects::SAMPLES), "Filters, masks, clip paths and blending"),
        page("Layout", icons::LAYOUT, Samples(layout::SAMPLES), "Flexbox, grid and calculated lengths"),
        page("Shaders", icons::SHADERS, Samples(shaders::SAMPLES), "Your own WGSL as a fill, a border or a filter"),
    ]),
    ("WIDGETS", &[
        page("Text", icons::TEXT, Samples(text::SAMPLES), "Labels, spans, scripts and fields"),
        page("Inline", icons::INLINE, Samples(inline::SAMPLES), "Boxes, views and highlights in a line"),
        page("Controls", icons::CONTROLS, Samples(controls::SAMPLES), "For the pointer, the keyboard and screen readers"),
        page("Forms", icons::FORMS, Samples(forms::SAMPLES), "Searching, dates, ranges and fields with errors"),
        page("Data", icons::DATA, Samples(data::SAMPLES), "An editable grid, the user's formats, badges and chips"),
        page("Charts", icons::CHARTS, Samples(charts::SAMPLES), "Lines, areas, bars and dots, to pan and zoom"),
        page("Containers", icons::CONTAINERS, Samples(containers::SAMPLES), "Scrolling, splitting and a million rows"),
        page("Overlays", icons::OVERLAYS, Samples(overlays::SAMPLES), "Tooltips, menus and dialogs"),
    ]),
    ("APPS", &[
        page("Commands", icons::COMMANDS, Samples(commands::SAMPLES), "Menu bars, tool bars, a palette and toasts"),
        page("Dragging", icons::DRAGGING, Samples(moving::SAMPLES), "Targets, rows, trees and tabs"),
        page("Documents", icons::DOCUMENTS, Samples(documents::SAMPLES), "Docks, an editor and Markdown"),
        page("Files", icons::FILES, Samples(files::SAMPLES), "Opening, dropping, saving and keeping"),
        page("Conversations", icons::CONVERSATIONS, Samples(conversations::SAMPLES), "Streaming, completion, selection and sticky headings"),
    ]),
    ("LOOKS", &[
        page("Motion", icons::MOTION, Samples(motion::SAMPLES), "Transitions, springs and keyframes"),
        page("Theme", icons::THEME, Samples(theme::SAMPLES), "Tokens, states and stylesheets"),
    ]),
];

pub fn pages() -> impl Iterator<Item = Page> {
    GROUPS.into_iter().flat_map(|(_, pages)| pages).copied()
}

impl Page {
    pub fn first() -> Self {
        HOME
    }

    pub fn studio() -> Self {
        STUDIO
    }

    pub fn named(name: &str) -> Option<Self> {
        pages().find(|page| page.name.eq_ignore_ascii_case(name))
    }

    pub(super) fn samples(self) -> &'static [Sample] {
        match self.body {
            Body::Screens => screens::SAMPLES,
            Samples(samples) => samples,
            Body::Studio | Dials(_) => &[],
        }
    }

    pub(super) fn build(self, ui: &mut Ui, design: Design) -> View<Panel> {
        let cards = match self.body {
            Body::Studio => return studio(ui, design),
            Dials(build) => return build(ui),
            Body::Screens => grid().class("screens"),
            Samples(_) => grid(),
        };
        self.samples().iter().fold(cards.class("samples"), |cards, sample| sample.add_to(cards, ui))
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
