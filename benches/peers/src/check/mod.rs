//! Holds what a toolkit drew to what the scene says of that very frame.

mod cells;
mod line;
mod scrollers;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::Result;
use crate::scene::{Grid, Rgb, Scene, WIDTHS};

/// The width at the window's right edge in which a scroll thumb may change after a frame.
const SCROLL_BAR: usize = 20;

pub struct Pictures<'a> {
    /// That of the frame before.
    pub before: &'a [Rgb],
    /// That of the frame, when its timing ended.
    pub shown: &'a [Rgb],
    /// That of the frame, after the work that follows it.
    pub at_rest: &'a [Rgb],
}

struct Picture<'a> {
    pixels: &'a [Rgb],
    width: u32,
}

impl Picture<'_> {
    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width as usize + x]
    }

    /// Whether an area has a pixel that is darker than any fill of a document, as its text is.
    fn has_dark(&self, xs: Range<usize>, mut ys: Range<usize>) -> bool {
        ys.any(|y| xs.clone().any(|x| self.at(x, y)[0] < 170))
    }
}

fn distance(a: Rgb, b: Rgb) -> u8 {
    (0..3).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

fn near(a: Rgb, b: Rgb) -> bool {
    distance(a, b) <= 3
}

fn require(holds: bool, fault: impl Into<String>) -> Result<()> {
    if holds { Ok(()) } else { Err(fault.into().into()) }
}

pub fn check(scene: Scene, grid: Grid, frame: usize, pictures: Pictures) -> Result<()> {
    let picture = |pixels, frame| Picture { pixels, width: WIDTHS[scene.window(frame)] };
    let (before, now) = (picture(pictures.before, frame - 1), picture(pictures.shown, frame));
    match scene {
        Scene::Scroll => scrollers::check_rows(&now, grid.n, frame)?,
        Scene::Page => scrollers::check_page(&now, grid.n)?,
        Scene::Board => scrollers::check_board(&now, grid.n, frame)?,
        Scene::Table => scrollers::check_table(&now, grid.n, frame)?,
        Scene::Prose => scrollers::check_prose(&now, grid.n, frame)?,
        Scene::Live | Scene::Pan => line::check(&now, scene, grid.n, frame)?,
        _ => cells::check(&before, &now, scene, grid, frame)?,
    }
    check_complete(&now, pictures.at_rest)
}

/// A frame that leaves some of what is in view for later is not a quicker frame.
fn check_complete(now: &Picture, at_rest: &[Rgb]) -> Result<()> {
    let width = now.width as usize;
    let differs =
        |&at: &usize| at % width < width - SCROLL_BAR && !near(now.pixels[at], at_rest[at]);
    match (0..at_rest.len()).find(differs) {
        Some(at) => Err(format!("pixel {}, {} changed later", at % width, at / width).into()),
        None => Ok(()),
    }
}
