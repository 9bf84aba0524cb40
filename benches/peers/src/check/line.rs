//! Holds a chart's line to its data. The axes are the toolkit's own, so the line's box is the scale.

use super::{Picture, require};
use crate::Result;
use crate::scene::{HEIGHT, Scene, line};

/// How far the line may be from its place, in pixels. A frame moves it twice as far across, and a
/// mitred corner overshoots its point.
const ACROSS: f64 = 4.0;
const DOWN: f64 = 16.0;

pub fn check(now: &Picture, scene: Scene, n: usize, frame: usize) -> Result<()> {
    // A thin line covers few pixels whole, and nothing else in the picture has a hue.
    let is_ink = |x, y| now.at(x, y)[0].saturating_sub(now.at(x, y)[2]) > 60;
    let inked = |x: usize| {
        let mut rows = (0..HEIGHT as usize).filter(|&y| is_ink(x, y));
        let top = rows.next()?;
        Some((x as f64, top as f64, rows.next_back().unwrap_or(top) as f64))
    };
    let columns = Vec::from_iter((0..now.width as usize).filter_map(inked));
    require(columns.len() > now.width as usize * 9 / 10, "the line does not cross the window")?;
    let (left, right) = (columns[0].0, columns[columns.len() - 1].0);
    let (top, bottom) = extent(columns.iter().flat_map(|&(_, top, bottom)| [top, bottom]));
    require(bottom - top > f64::from(HEIGHT) * 0.7, "the line does not fill the window")?;

    let values = Vec::from_iter(line::in_view(scene, n, frame).map(|at| line::sample(n, at).1));
    let (low, high) = extent(values.iter().copied());
    let row = |y: &f64| bottom - (y - low) / (high - low) * (bottom - top);
    let index = |x: f64| ((x - left) / (right - left)).clamp(0.0, 1.0) * (n - 1) as f64;
    // At each end, a line may go on towards a point that is out of view.
    for &(x, from, to) in &columns[ACROSS as usize..columns.len() - ACROSS as usize] {
        let near = index(x - ACROSS) as usize..=index(x + ACROSS).ceil() as usize;
        let (least, most) = extent(values[near].iter().map(row));
        let is_placed = from >= least - DOWN && to <= most + DOWN;
        require(is_placed, format!("the line is at {from} to {to} in column {x}"))?;
    }
    Ok(())
}

fn extent(values: impl Iterator<Item = f64>) -> (f64, f64) {
    values.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), y| (low.min(y), high.max(y)))
}
