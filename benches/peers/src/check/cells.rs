//! The checks of the scenes that fill the window with the cells of a [`Grid`].

use super::{Picture, distance, near, require};
use crate::Result;
use crate::scene::{BACKGROUND, CARD, CARD_BORDER, Grid, Rgb, Scene, turned};

/// A cell that is less tall has no room to show a word, or a colour apart from its border's.
const LEGIBLE: f32 = 8.0;

/// The row of a card that is just within its border, and above its word.
const ABOVE_WORD: usize = CARD_BORDER as usize;

impl Picture<'_> {
    /// The pixels across a cell, `down` from its top.
    fn across(&self, grid: Grid, index: usize, down: usize) -> &[Rgb] {
        let [x, y] = grid.origin(index, self.width).map(|at| at as usize);
        &self.pixels[(y + down) * self.width as usize + x..][..grid.size[0] as usize]
    }

    fn cell(&self, grid: Grid, index: usize) -> Vec<Rgb> {
        (0..grid.size[1] as usize)
            .flat_map(|down| self.across(grid, index, down))
            .copied()
            .collect()
    }
}

/// Whether a mean over the cells shows a difference too slight to tell in one.
fn has_many_legible(grid: Grid) -> bool {
    grid.size[1] >= LEGIBLE && grid.n >= 100
}

/// A pixel of a cell that shows its fill alone.
fn probe(scene: Scene, grid: Grid) -> [usize; 2] {
    let [x, y] = grid.size.map(|side| side as usize / 2);
    [x, if scene.has_widgets() { ABOVE_WORD } else { y }]
}

/// What a frame puts at the [`probe`] of a cell whose fill changes.
fn expected(scene: Scene, grid: Grid, index: usize, frame: usize) -> Rgb {
    let panel = match scene {
        Scene::Motion => grid.panel(index, 0, turned(frame)),
        _ => grid.panel(index, frame, 0.0),
    };
    if matches!(scene, Scene::Colours | Scene::Solid) {
        return panel.colors[2];
    }
    let ([x, y], [[x0, y0], [x1, y1]]) = (probe(scene, grid).map(|at| at as f32 + 0.5), panel.line);
    let (dx, dy) = (x1 - x0, y1 - y0);
    let along = 4.0 * (((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy)).clamp(0.0, 1.0);
    let stop = (along as usize).min(3);
    let [from, to] = [stop, stop + 1].map(|stop| panel.colors[stop].map(f32::from));
    std::array::from_fn(|at| (from[at] + (to[at] - from[at]) * (along - stop as f32)) as u8)
}

pub fn check(
    before: &Picture,
    now: &Picture,
    scene: Scene,
    grid: Grid,
    frame: usize,
) -> Result<()> {
    (0..grid.n).try_for_each(|index| check_cell(now, scene, grid, index, frame))?;
    if matches!(scene, Scene::Colours | Scene::Gradients | Scene::Motion) {
        check_words(now, grid)?;
    }
    let has_changed = |&index: &usize| before.cell(grid, index) != now.cell(grid, index);
    let ink = |picture: &Picture, index| -> i64 {
        picture.cell(grid, index).into_iter().flatten().map(i64::from).sum()
    };
    let [x, y] = probe(scene, grid);
    let error = |frame| {
        let of =
            |index| distance(now.across(grid, index, y)[x], expected(scene, grid, index, frame));
        (0..grid.n).map(|index| u64::from(of(index))).sum::<u64>()
    };
    let is_current = match scene {
        Scene::Label | Scene::Mount if grid.size[1] < LEGIBLE => true,
        Scene::Label => has_changed(&grid.change(frame).0),
        Scene::Mount => {
            let gained = |index| ink(now, index) - ink(before, index);
            grid.marked(frame).is_none_or(|index| gained(index) > 0)
                && grid.marked(frame - 1).is_none_or(|index| gained(index) < 0)
        }
        Scene::Motion => {
            (0..grid.n).filter(has_changed).count() > grid.n * 9 / 10
                && (!has_many_legible(grid) || error(frame) < error(frame - 1))
        }
        Scene::Colours | Scene::Gradients | Scene::Solid | Scene::Gradient => {
            error(frame) < error(frame - 1)
        }
        // The cells of another width are in other places, and a first frame has no other.
        _ => true,
    };
    require(is_current, "the picture is not that of the last frame")
}

/// Every cell must be drawn. One that is large enough to tell must have its colour or some text.
fn check_cell(now: &Picture, scene: Scene, grid: Grid, index: usize, frame: usize) -> Result<()> {
    let (row, [x, y]) = (now.across(grid, index, grid.size[1] as usize / 2), probe(scene, grid));
    let fault = match scene {
        _ if near(row[x], BACKGROUND) => "is blank",
        _ if grid.size[1] < LEGIBLE => return Ok(()),
        Scene::Solid | Scene::Colours
            if !near(now.across(grid, index, y)[x], expected(scene, grid, index, frame)) =>
        {
            "is miscoloured"
        }
        Scene::Label | Scene::Mount | Scene::Resize | Scene::First
            if row[3..row.len() - 3].iter().all(|&at| near(at, CARD)) =>
        {
            "has no text"
        }
        _ => return Ok(()),
    };
    Err(format!("cell {index} {fault}").into())
}

/// A white word cannot be told from one pale fill, but over many cards it lightens their middles.
fn check_words(now: &Picture, grid: Grid) -> Result<()> {
    if !has_many_legible(grid) {
        return Ok(());
    }
    let width = grid.size[0] as usize;
    let lightness = |down: usize| {
        let middles =
            (0..grid.n).flat_map(|at| &now.across(grid, at, down)[width / 3..][..width / 3]);
        let sum: f64 = middles.flatten().copied().map(f64::from).sum();
        sum / (3 * grid.n * (width / 3)) as f64
    };
    require(
        lightness(grid.size[1] as usize / 2) > lightness(ABOVE_WORD) + 8.0,
        "the cards have no text",
    )
}
