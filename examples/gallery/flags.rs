//! The command line.

use std::path::PathBuf;

use cloisonne::render::Fills;
use cloisonne::style::ColorScheme;

use super::app::{Page, pages};

const USAGE: &str = "\
Shows what Cloisonne can draw, with the code of each sample.

Usage: gallery [OPTIONS]

  --page NAME            open at this page
  --theme light|dark     in place of the system's setting
  --fills MODE           who draws panels' fills: auto (the default), vello or fragment
  --size WxH             in logical pixels (default 1280x800)
  --style FILE           apply a stylesheet, and again whenever it is saved
  --screenshot FILE.png  draw to a file, with no window
  --scale FACTOR         device pixels to a logical one in a screenshot (default 1)
  --help                 show this";

const MAX_SIDE: u32 = 16_384;

pub struct Flags {
    pub page: Page,
    pub scheme: Option<ColorScheme>,
    pub fills: Fills,
    pub size: [u32; 2],
    pub style: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub scale: f64,
}

#[cfg_attr(target_family = "wasm", expect(dead_code, reason = "a page has no command line"))]
pub fn help() -> String {
    format!("{USAGE}\n\nPages: {}", page_names())
}

fn page_names() -> String {
    pages().map(|page| page.name.to_lowercase()).collect::<Vec<_>>().join(", ")
}

impl Default for Flags {
    fn default() -> Self {
        Self {
            page: Page::first(),
            scheme: None,
            fills: Fills::Auto,
            size: [1280, 800],
            style: None,
            screenshot: None,
            scale: 1.0,
        }
    }
}

impl Flags {
    /// `None` asks for help.
    pub fn parse(mut parser: lexopt::Parser) -> Result<Option<Self>, lexopt::Error> {
        use lexopt::prelude::*;
        let mut flags = Self::default();
        while let Some(argument) = parser.next()? {
            match argument {
                Long("page") => flags.page = parser.value()?.parse_with(page)?,
                Long("theme") => flags.scheme = Some(parser.value()?.parse_with(scheme)?),
                Long("fills") => flags.fills = parser.value()?.parse()?,
                Long("size") => flags.size = parser.value()?.parse_with(size)?,
                Long("style") => flags.style = Some(parser.value()?.into()),
                Long("screenshot") => flags.screenshot = Some(parser.value()?.into()),
                Long("scale") => flags.scale = parser.value()?.parse_with(scale)?,
                Long("help") | Short('h') => return Ok(None),
                _ => return Err(argument.unexpected()),
            }
        }
        if flags.screenshot.is_none() && flags.scale != 1.0 {
            return Err("--scale needs --screenshot: a window has the scale of its display".into());
        }
        Ok(Some(flags))
    }
}

fn page(name: &str) -> Result<Page, String> {
    Page::named(name).ok_or_else(|| format!("--page takes one of: {}", page_names()))
}

fn scheme(name: &str) -> Result<ColorScheme, &'static str> {
    match &*name.to_lowercase() {
        "light" => Ok(ColorScheme::Light),
        "dark" => Ok(ColorScheme::Dark),
        _ => Err("--theme takes light or dark"),
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    (text.split_once(['x', 'X', '×']).and_then(|(w, h)| Some([side(w)?, side(h)?])))
        .ok_or_else(|| format!("--size takes two numbers from 1 to {MAX_SIDE}, as in 1280x800"))
}

fn scale(text: &str) -> Result<f64, &'static str> {
    (text.parse().ok().filter(|scale| (0.25..=8.0).contains(scale)))
        .ok_or("--scale takes a number from 0.25 to 8")
}
