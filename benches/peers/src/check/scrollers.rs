//! The checks of the scenes that scroll, in which only a part of the content is in view.

use super::{Picture, distance, near, require};
use crate::Result;
use crate::scene::{CARD, HEIGHT, board, page, paper, prose, rows, table};

const BOTTOM: usize = HEIGHT as usize;

pub fn check_rows(now: &Picture, n: usize, frame: usize) -> Result<()> {
    let offset = rows::offset(n, frame);
    (0..(HEIGHT as usize).min(n * rows::HEIGHT)).try_for_each(|y| {
        let (row, within) = ((offset + y) / rows::HEIGHT, (offset + y) % rows::HEIGHT);
        require(near(now.at(1500, y), rows::color(row)), format!("row {row} is not in its place"))?;
        let has_text = || (0..200).any(|x| !near(now.at(x, y), rows::color(row)));
        require(within != rows::HEIGHT / 2 || has_text(), format!("row {row} has no text"))
    })
}

/// The first line has as many cards as the narrower window fits, each with its icon.
pub fn check_page(now: &Picture, n: usize) -> Result<()> {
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

/// Lines of cards reach the bottom of the window, and each card has its colour and its title.
pub fn check_board(now: &Picture, n: usize, frame: usize) -> Result<()> {
    let cards = board::cards(n);
    let left =
        |column: usize| (board::MARGIN + column as f32 * (board::WIDTH + board::GAP)) as usize;
    let middle = |column: usize| left(column) + board::WIDTH as usize / 2;
    // A pixel of text may have the background's colour, so the padding is looked at too.
    let probes = || (0..board::COLUMNS).flat_map(|column| [left(column) + 8, middle(column)]);
    let is_clear = |y: usize| probes().all(|x| near(now.at(x, y), paper::BACKGROUND));
    let mut end = 0;
    // The cards of a line that is not full may be wider, so only full lines are looked at.
    for (line, cards) in cards.chunks_exact(board::COLUMNS).enumerate() {
        let top = (end..BOTTOM).find(|&y| !is_clear(y)).unwrap_or(BOTTOM);
        require(top <= end + board::MARGIN as usize + 1, format!("line {line} is missing"))?;
        let title = top + board::PADDING as usize..top + 4 * board::PADDING as usize;
        if title.end > BOTTOM {
            break;
        }
        for (column, card) in cards.iter().enumerate() {
            let (index, seen) = (line * board::COLUMNS + column, now.at(middle(column), top + 6));
            let is_coloured = match board::fill(card, index, frame) {
                Some(fill) => near(seen, fill),
                None => {
                    [paper::SURFACE, paper::SELECTION].iter().all(|&fill| distance(seen, fill) > 8)
                }
            };
            require(is_coloured, format!("card {index} is miscoloured"))?;
            let has_title = now.has_dark(left(column) + 8..middle(column), title.clone());
            require(has_title, format!("card {index} has no title"))?;
        }
        end = (top..BOTTOM).find(|&y| is_clear(y)).unwrap_or(BOTTOM);
    }
    Ok(())
}

/// Each row in view has its line, its stripe, and text in three cells.
pub fn check_table(now: &Picture, n: usize, frame: usize) -> Result<()> {
    (0..n.min(BOTTOM / table::ROW_HEIGHT)).try_for_each(|row| {
        let (top, id) = (row * table::ROW_HEIGHT, row + 1);
        let fill = table::fill(id, frame).unwrap_or(paper::BACKGROUND);
        let is_there = near(now.at(1500, top), paper::BORDER)
            && near(now.at(1500, top + table::ROW_HEIGHT / 2), fill);
        require(is_there, format!("row {id} is miscoloured or not in its place"))?;
        let mut left = 0;
        table::COLUMNS[..3].iter().try_for_each(|&percent| {
            let has_text = now.has_dark(left..left + 60, top..top + table::ROW_HEIGHT);
            left += now.width as usize * usize::from(percent) / 100;
            require(has_text, format!("row {id} lacks some text"))
        })
    })
}

/// The text starts as this frame's does, keeps within its margins, and goes on to the bottom.
pub fn check_prose(now: &Picture, n: usize, frame: usize) -> Result<()> {
    let [top, left] = prose::MARGINS.map(|margin| margin as usize);
    let (right, line) =
        (now.width as usize - left, (paper::FONT_SIZE * paper::LINE_HEIGHT) as usize);
    let is_short = !now.has_dark(now.width as usize / 2..right, top..top + line);
    require(is_short == prose::has_opening(frame), "the picture is not that of the last frame")?;
    let strays = [0..left - 4, right + 4..right + left / 2].map(|xs| now.has_dark(xs, 0..BOTTOM));
    require(strays == [false; 2], "there is text in a margin")?;
    // Each paragraph has a line at least, and no two lines are further apart than this.
    let step = line + prose::GAP as usize;
    let mut bands = (top..BOTTOM - step).step_by(step).take(n.div_ceil(5));
    bands.try_for_each(|y| {
        require(now.has_dark(left..right, y..y + step), format!("there is no text at {y} px"))
    })
}
