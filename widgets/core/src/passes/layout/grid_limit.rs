//! Notices a grid that has more tracks than taffy can number, of which taffy says nothing.

use taffy::{DetailedGridInfo, DetailedGridItemsInfo, DetailedGridTracksInfo};

/// taffy puts the items of any further rows or columns in the last of these.
pub(crate) const MAX_GRID_TRACKS: u16 = 10_000;

/// The lines that an item lies between, along one axis and then across it.
type Lines = fn(&DetailedGridItemsInfo) -> [[u16; 2]; 2];

/// No style can name the last track, so items that overlap in it are those that did not fit.
pub(super) fn is_overfull(grid: &DetailedGridInfo<String>) -> bool {
    let overlaps_at_end = |tracks: &DetailedGridTracksInfo<String>, lines: Lines| {
        if tracks.explicit_tracks + tracks.positive_implicit_tracks < MAX_GRID_TRACKS {
            return false;
        }
        let end = tracks.negative_implicit_tracks + MAX_GRID_TRACKS + 1;
        let in_last = grid.items.iter().map(lines).filter(|[along, _]| along[1] == end);
        let mut spans: Vec<_> = in_last.map(|[_, across]| across).collect();
        spans.sort_unstable();
        spans.windows(2).any(|pair| pair[1][0] < pair[0][1])
    };
    overlaps_at_end(&grid.rows, |item| {
        [[item.row_start, item.row_end], [item.column_start, item.column_end]]
    }) || overlaps_at_end(&grid.columns, |item| {
        [[item.column_start, item.column_end], [item.row_start, item.row_end]]
    })
}
