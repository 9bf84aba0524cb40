//! Holds what a toolkit drew to what the scene says of that very frame.

use crate::Result;
use crate::scene::{BACKGROUND, CARD, Grid, HEIGHT, Rgb, Scene, WIDTHS, page, rows};

struct Picture<'a> {
    pixels: &'a [Rgb],
    width: u32,
}

impl Picture<'_> {
    fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width as usize + x]
    }

    /// The pixels across the middle of a cell.
    fn across(&self, grid: Grid, index: usize) -> &[Rgb] {
        let [x, y] = grid.origin(index, self.width).map(|at| at as usize);
        let [w, h] = grid.size.map(|side| side as usize);
        &self.pixels[(y + h / 2) * self.width as usize + x..][..w]
    }

    fn cell(&self, grid: Grid, index: usize) -> Vec<Rgb> {
        let [x, y] = grid.origin(index, self.width).map(|at| at as usize);
        let [w, h] = grid.size.map(|side| side as usize);
        (0..w * h).map(|at| self.at(x + at % w, y + at / w)).collect()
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

/// `pictures` are those of the frame before, and of `frame`.
pub fn check(scene: Scene, grid: Grid, frame: usize, pictures: [&[Rgb]; 2]) -> Result<()> {
    let [before, now] = [0, 1].map(|which| Picture {
        pixels: pictures[which],
        width: WIDTHS[scene.window(frame + which - 1)],
    });
    match scene {
        Scene::Scroll => return check_rows(&now, grid.n, frame),
        Scene::Page => return check_page(&now, grid.n),
        _ => (0..grid.n).try_for_each(|index| check_cell(&now, scene, grid, index, frame))?,
    }
    let has_changed = |&index: &usize| before.cell(grid, index) != now.cell(grid, index);
    let error = |frame| {
        let of = |index| {
            distance(
                now.across(grid, index)[grid.size[0] as usize / 2],
                Grid::color(index, 2, frame),
            )
        };
        (0..grid.n).map(|index| u64::from(of(index))).sum::<u64>()
    };
    let is_current = match scene {
        // Such cards have no room to show a number.
        Scene::Label | Scene::Mount if grid.size[1] < 8.0 => true,
        Scene::Label => has_changed(&grid.change(frame).0),
        Scene::Mount => grid.marked(frame).or(grid.marked(frame - 1)).iter().all(has_changed),
        Scene::Motion => (0..grid.n).filter(has_changed).count() > grid.n * 9 / 10,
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
    let row = now.across(grid, index);
    let middle = row[row.len() / 2];
    let fault = match scene {
        _ if near(middle, BACKGROUND) => "is blank",
        _ if grid.size[1] < 8.0 => return Ok(()),
        Scene::Solid | Scene::Colours if !near(middle, Grid::color(index, 2, frame)) => {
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

fn check_rows(now: &Picture, n: usize, frame: usize) -> Result<()> {
    let offset = rows::offset(n, frame);
    (0..(HEIGHT as usize).min(n * rows::HEIGHT)).try_for_each(|y| {
        let (row, within) = ((offset + y) / rows::HEIGHT, (offset + y) % rows::HEIGHT);
        require(near(now.at(1500, y), rows::color(row)), format!("row {row} is not in its place"))?;
        let has_text = || (0..200).any(|x| !near(now.at(x, y), rows::color(row)));
        require(within != rows::HEIGHT / 2 || has_text(), format!("row {row} has no text"))
    })
}

/// The first line has as many cards as the narrower window fits, each with its icon.
fn check_page(now: &Picture, n: usize) -> Result<()> {
    let (space, step) = (page::SPACE as usize, (page::WIDTH + page::SPACE) as usize);
    let fitting = ((now.width as usize - space) / step).min(page::cards(n).len());
    (0..=fitting).try_for_each(|card| {
        let left = space + card * step;
        let is_there = near(now.at(left + space, space + 4), CARD);
        let has_icon = near(now.at(left + space + 12, 2 * space + 12), page::GOLD);
        require(
            [is_there, has_icon] == [card < fitting; 2],
            format!("card {card} is not in its place"),
        )
    })
}
