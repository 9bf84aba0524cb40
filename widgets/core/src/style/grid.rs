//! Grid tracks, areas and placement.

use std::rc::Rc;

use super::Length;
use super::limits::{MAX_TRACKS, finite, limited};
use crate::log_error;

/// The size of a grid's row or column, or a repetition of several. Lengths convert to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Track(pub(crate) TrackRepr);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TrackRepr {
    Single(TrackSize),
    Repeat(Repetitions, Rc<[TrackSize]>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TrackSize {
    pub min: Length,
    pub max: Breadth,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Breadth {
    Length(Length),
    Fr(f32),
    FitContent(Length),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Repetitions {
    Count(u16),
    AutoFill,
    AutoFit,
}

impl Track {
    /// A track as large as its content, stretched to take spare room.
    pub const AUTO: Self = Self::single(Length::AUTO, Breadth::Length(Length::AUTO));

    /// A share of the spare room: CSS's `fr`.
    pub fn fr(share: f32) -> Self {
        Self::single(Length::AUTO, Breadth::Fr(finite(share).max(0.0)))
    }

    /// A track of at least `min`, and otherwise as `max`.
    pub fn minmax(min: impl Into<Length>, max: impl Into<Self>) -> Self {
        let max = max.into().sizes().first().map_or(Breadth::Length(Length::AUTO), |size| size.max);
        Self::single(min.into(), max)
    }

    /// A track as large as its content, up to `limit`.
    pub fn fit_content(limit: impl Into<Length>) -> Self {
        Self::single(Length::AUTO, Breadth::FitContent(limit.into()))
    }

    /// `tracks`, `count` times over. Repetitions do not nest: an inner one counts once.
    pub fn repeat(count: u16, tracks: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::repeated(Repetitions::Count(count), tracks)
    }

    /// `tracks`, as many times as fit.
    pub fn auto_fill(tracks: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::repeated(Repetitions::AutoFill, tracks)
    }

    /// Like [`auto_fill`](Self::auto_fill), but tracks with no items collapse.
    pub fn auto_fit(tracks: impl IntoIterator<Item: Into<Self>>) -> Self {
        Self::repeated(Repetitions::AutoFit, tracks)
    }

    pub(crate) const fn single(min: Length, max: Breadth) -> Self {
        Self(TrackRepr::Single(TrackSize { min, max }))
    }

    pub(crate) fn repeated(
        times: Repetitions,
        tracks: impl IntoIterator<Item: Into<Self>>,
    ) -> Self {
        let sizes = tracks.into_iter().flat_map(|track| track.into().sizes().to_vec());
        Self(TrackRepr::Repeat(times, limited(sizes, MAX_TRACKS, "grid tracks")))
    }

    pub(crate) fn sizes(&self) -> &[TrackSize] {
        match &self.0 {
            TrackRepr::Single(size) => std::slice::from_ref(size),
            TrackRepr::Repeat(_, sizes) => sizes,
        }
    }

    /// The number of tracks that this stands for, at least.
    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            TrackRepr::Repeat(Repetitions::Count(count), sizes) => *count as usize * sizes.len(),
            _ => self.sizes().len(),
        }
    }

    /// Collects a template given in typed code, within the limit.
    pub(crate) fn list(tracks: impl IntoIterator<Item: Into<Self>>) -> Rc<[Self]> {
        let mut tracks: Vec<Self> =
            tracks.into_iter().map(Into::into).take(MAX_TRACKS + 1).collect();
        tracks.retain(|track| track.count() > 0);
        if tracks.iter().map(Self::count).sum::<usize>() > MAX_TRACKS {
            log_error(format_args!(
                "more than the limit of {MAX_TRACKS} grid tracks, so all are left out"
            ));
            tracks.clear();
        }
        tracks.into()
    }
}

impl<T: Into<Length>> From<T> for Track {
    fn from(length: T) -> Self {
        let length = length.into();
        Self::single(length, Breadth::Length(length))
    }
}

/// Where a grid item starts or ends. A number is a line, counted from 1, or back from -1.
#[derive(Clone, Debug, PartialEq)]
pub struct GridLine(pub(crate) LineRepr);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum LineRepr {
    Auto,
    Line(i16),
    Span(u16),
    Area(Rc<String>),
}

impl GridLine {
    /// Left to automatic placement.
    pub const AUTO: Self = Self(LineRepr::Auto);

    /// This many tracks from the item's other edge.
    pub fn span(tracks: u16) -> Self {
        Self(LineRepr::Span(tracks.clamp(1, MAX_TRACKS as u16)))
    }

    /// The edge of an area that [`grid_areas`](super::Styled::grid_areas) names.
    pub fn area(name: &str) -> Self {
        Self(LineRepr::Area(Rc::new(name.into())))
    }
}

impl From<i32> for GridLine {
    fn from(line: i32) -> Self {
        match line.clamp(-(MAX_TRACKS as i32), MAX_TRACKS as i32) {
            0 => Self::AUTO,
            line => Self(LineRepr::Line(line as i16)),
        }
    }
}

/// Named rectangles of cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GridAreas {
    /// Each row's names, with one space between them.
    pub rows: Vec<String>,
    pub template: Option<taffy::GridTemplateAreas<String>>,
}

impl GridAreas {
    /// Reads rows of names, in which dots are empty cells.
    pub fn new<'a>(rows: impl IntoIterator<Item = &'a str>) -> Result<Self, String> {
        let rows = rows.into_iter().take(MAX_TRACKS + 1);
        let cells: Vec<Vec<&str>> = rows.map(|row| row.split_whitespace().collect()).collect();
        let Some(columns) = cells.first().map(Vec::len) else { return Ok(Self::default()) };
        if cells.len().max(columns) > MAX_TRACKS {
            return Err(format!("more than the limit of {MAX_TRACKS} grid tracks"));
        }
        if columns == 0 || cells.iter().any(|row| row.len() != columns) {
            return Err("every row needs the same number of cells, and at least one".into());
        }
        // Each name's bounds as first and last line, along y and x, and its count of cells.
        let mut found = std::collections::BTreeMap::<&str, ([u16; 4], usize)>::new();
        for (y, row) in (1..).zip(&cells) {
            for (x, name) in (1..).zip(row).filter(|(_, name)| name.bytes().any(|c| c != b'.')) {
                let ([top, _, left, right], count) =
                    *found.entry(name).or_insert(([y, y, x, x], 0));
                found.insert(name, ([top, y + 1, left.min(x), right.max(x + 1)], count + 1));
            }
        }
        let areas = found.into_iter().map(|(name, (lines, count))| {
            let [row_start, row_end, column_start, column_end] = lines;
            if usize::from(row_end - row_start) * usize::from(column_end - column_start) != count {
                return Err(format!("the area `{name}` is not a rectangle"));
            }
            let name = name.into();
            Ok(taffy::GridTemplateArea { name, row_start, row_end, column_start, column_end })
        });
        let template = taffy::GridTemplateAreas {
            areas: areas.collect::<Result<_, _>>()?,
            row_count: cells.len() as u16,
            column_count: columns as u16,
        };
        Ok(Self { rows: cells.iter().map(|row| row.join(" ")).collect(), template: Some(template) })
    }
}
