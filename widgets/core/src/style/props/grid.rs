//! Grid layout.

use taffy::{
    GridPlacement, GridTemplateComponent, MaxTrackSizingFunction, MinTrackSizingFunction,
    RepetitionCount, TrackSizingFunction,
};

use super::resolve::{bound, px};
use super::*;

properties! {
    table grid in layout: LayoutStyle;

    GridColumns(Rc<[Track]>) ["grid-template-columns"] => templates.columns,
        parse: template, compute: taffy_template, mix: never, affects: Layout, rust: as_is();
        .grid_columns(tracks: impl IntoIterator<Item: Into<Track>>) = Track::list(tracks);
    GridRows(Rc<[Track]>) ["grid-template-rows"] => templates.rows,
        parse: template, compute: taffy_template, mix: never, affects: Layout, rust: as_is();
        .grid_rows(tracks: impl IntoIterator<Item: Into<Track>>) = Track::list(tracks);
    GridAreas(Rc<GridAreas>) ["grid-template-areas"] => taffy.grid_template_areas,
        parse: areas, compute: |v, _| v.template.clone(), mix: never, affects: Layout,
        rust: Arguments(|v| Some(format!("&{:?}", v.rows)));
        /// `grid-template-areas`: a string of names for each row, such as `"side main"`.
        .grid_areas(rows: &[&str]) = GridAreas::typed(rows);
    GridAutoColumns(Rc<[Track]>) ["grid-auto-columns"] => taffy.grid_auto_columns,
        parse: auto_tracks, compute: taffy_tracks, mix: never, affects: Layout, rust: as_is();
        .grid_auto_columns(tracks: impl IntoIterator<Item: Into<Track>>) = Track::list(tracks);
    GridAutoRows(Rc<[Track]>) ["grid-auto-rows"] => taffy.grid_auto_rows,
        parse: auto_tracks, compute: taffy_tracks, mix: never, affects: Layout, rust: as_is();
        .grid_auto_rows(tracks: impl IntoIterator<Item: Into<Track>>) = Track::list(tracks);
    GridFlow(GridFlow) ["grid-auto-flow"] => taffy.grid_auto_flow,
        parse: grid_flow, compute: taffy_flow, mix: never, affects: Layout, rust: as_is();
        .grid_flow(value: GridFlow) = value;
    GridColumn(GridLine) ["grid-column-start", "grid-column-end"] => taffy.grid_column,
        parse: grid_line, compute: taffy_line, mix: never, affects: Layout, rust: as_is();
        /// `grid-column`.
        .grid_column(start: impl Into<GridLine>, end: impl Into<GridLine>) [each]
            = [start.into(), end.into()];
    GridRow(GridLine) ["grid-row-start", "grid-row-end"] => taffy.grid_row,
        parse: grid_line, compute: taffy_line, mix: never, affects: Layout, rust: as_is();
        /// `grid-row`.
        .grid_row(start: impl Into<GridLine>, end: impl Into<GridLine>) [each]
            = [start.into(), end.into()];
}

/// The size of a grid's row or column, a repetition of several, or the name of a line between two.
/// Lengths convert to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Track(pub(crate) TrackRepr);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TrackRepr {
    Single(TrackSize),
    Line(Rc<str>),
    /// A repetition, which never contains another.
    Repeat(Repetitions, Rc<[Track]>),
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

    /// No track, but a name for the line at this place among them.
    pub fn line(name: &str) -> Self {
        Self(TrackRepr::Line(name.into()))
    }

    /// A track of at least `min`, and otherwise as `max`.
    pub fn minmax(min: impl Into<Length>, max: impl Into<Self>) -> Self {
        let max = max.into().sizes().next().map_or(Breadth::Length(Length::AUTO), |size| size.max);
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
        let parts = tracks.into_iter().flat_map(|track| track.into().parts().to_vec());
        Self(TrackRepr::Repeat(times, limited(parts, 2 * MAX_TRACKS + 1, "grid tracks and lines")))
    }

    /// The tracks that this repeats, or this track alone if it is not a repetition.
    fn parts(&self) -> &[Self] {
        match &self.0 {
            TrackRepr::Repeat(_, parts) => parts,
            _ => std::slice::from_ref(self),
        }
    }

    pub(crate) fn sizes(&self) -> impl Iterator<Item = &TrackSize> {
        self.parts().iter().filter_map(|part| match &part.0 {
            TrackRepr::Single(size) => Some(size),
            _ => None,
        })
    }

    /// The number of tracks that this stands for, at least.
    pub(crate) fn count(&self) -> usize {
        match &self.0 {
            TrackRepr::Repeat(Repetitions::Count(count), _) => {
                *count as usize * self.sizes().count()
            }
            _ => self.sizes().count(),
        }
    }

    /// Collects a template given in typed code, within the limit.
    pub(crate) fn list(tracks: impl IntoIterator<Item: Into<Self>>) -> Rc<[Self]> {
        let mut tracks: Vec<Self> =
            tracks.into_iter().map(Into::into).take(4 * MAX_TRACKS).collect();
        tracks.retain(|track| track.count() > 0 || matches!(track.0, TrackRepr::Line(_)));
        if tracks.iter().map(Self::count).sum::<usize>() > MAX_TRACKS {
            crate::log_error(format_args!(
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
    Nth(Rc<String>, i16),
    SpanTo(Rc<String>, u16),
}

impl GridLine {
    /// Left to automatic placement.
    pub const AUTO: Self = Self(LineRepr::Auto);

    /// This many tracks from the item's other edge.
    pub fn span(tracks: u16) -> Self {
        Self(LineRepr::Span(tracks.clamp(1, MAX_TRACKS as u16)))
    }

    /// The edge of an area that [`grid_areas`](Styled::grid_areas) names, or the first line that
    /// has this [name](Track::line).
    pub fn area(name: &str) -> Self {
        Self(LineRepr::Area(Rc::new(name.into())))
    }

    /// One of the lines that have this name, counted from 1, or back from -1.
    pub fn nth(name: &str, nth: i32) -> Self {
        match Self::from(nth).0 {
            LineRepr::Line(nth) => Self(LineRepr::Nth(Rc::new(name.into()), nth)),
            _ => Self::area(name),
        }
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
    /// Rows given in typed code. Invalid ones are reported, and name no areas.
    pub fn typed(rows: &[&str]) -> Rc<Self> {
        let report = |cause: &String| crate::log_error(format_args!("grid areas: {cause}"));
        Rc::new(Self::new(rows.iter().copied()).inspect_err(report).unwrap_or_default())
    }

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

to_taffy! {
    taffy_flow: GridFlow => GridAutoFlow { Row, Column, RowDense, ColumnDense }
}

fn taffy_track(track: &TrackSize, style: &Computed) -> TrackSizingFunction {
    let min = match track.min.kind {
        LengthKind::MinContent => MinTrackSizingFunction::min_content(),
        LengthKind::MaxContent => MinTrackSizingFunction::max_content(),
        _ => bound(&track.min, style).into(),
    };
    let max = match track.max {
        Breadth::Fr(share) => MaxTrackSizingFunction::fr(share),
        Breadth::FitContent(limit) if limit.kind == LengthKind::Relative => {
            MaxTrackSizingFunction::fit_content_percent(limit.own_fraction().max(0.0))
        }
        Breadth::FitContent(limit) => {
            MaxTrackSizingFunction::fit_content_px(px(&limit, style).max(0.0))
        }
        Breadth::Length(Length::MIN_CONTENT) => MaxTrackSizingFunction::min_content(),
        Breadth::Length(Length::MAX_CONTENT) => MaxTrackSizingFunction::max_content(),
        Breadth::Length(length) => bound(&length, style).into(),
    };
    TrackSizingFunction { min, max }
}

/// The tracks along one axis, and the names of the lines around them.
type TaffyTemplate = (Vec<GridTemplateComponent<String>>, Vec<Vec<String>>);

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct GridTemplates {
    columns: Option<Rc<TaffyTemplate>>,
    rows: Option<Rc<TaffyTemplate>>,
}

impl GridTemplates {
    pub fn hand_to(&self, style: &mut taffy::Style) {
        let whole = |axis: &Option<Rc<_>>| axis.as_deref().cloned().unwrap_or_default();
        (style.grid_template_columns, style.grid_template_column_names) = whole(&self.columns);
        (style.grid_template_rows, style.grid_template_row_names) = whole(&self.rows);
    }
}

/// The names of each grid line, with one list for each line.
fn names_of_lines(tracks: &[Track]) -> Vec<Vec<String>> {
    let name = |track: &Track| match &track.0 {
        TrackRepr::Line(name) => Some(name.to_string()),
        _ => None,
    };
    let lines = tracks.split(|track| !matches!(track.0, TrackRepr::Line(_)));
    lines.map(|names| names.iter().filter_map(name).collect()).collect()
}

fn taffy_template(tracks: &Rc<[Track]>, style: &Computed) -> Option<Rc<TaffyTemplate>> {
    let is_line = |track: &Track| matches!(track.0, TrackRepr::Line(_));
    let has_names = tracks.iter().flat_map(Track::parts).any(is_line);
    let names = |tracks: &[Track]| if has_names { names_of_lines(tracks) } else { Vec::new() };
    let component = |item: &Track| match &item.0 {
        TrackRepr::Line(_) => None,
        TrackRepr::Single(size) => Some(GridTemplateComponent::Single(taffy_track(size, style))),
        TrackRepr::Repeat(times, parts) => {
            Some(GridTemplateComponent::Repeat(taffy::GridTemplateRepetition {
                count: match *times {
                    Repetitions::Count(count) => RepetitionCount::Count(count),
                    Repetitions::AutoFill => RepetitionCount::AutoFill,
                    Repetitions::AutoFit => RepetitionCount::AutoFit,
                },
                tracks: item.sizes().map(|size| taffy_track(size, style)).collect(),
                line_names: names(parts),
            }))
        }
    };
    (!tracks.is_empty())
        .then(|| Rc::new((tracks.iter().filter_map(component).collect(), names(tracks))))
}

fn taffy_tracks(tracks: &Rc<[Track]>, style: &Computed) -> Vec<TrackSizingFunction> {
    tracks.iter().flat_map(Track::sizes).map(|size| taffy_track(size, style)).collect()
}

fn taffy_line(line: &GridLine, _: &Computed) -> GridPlacement {
    match &line.0 {
        LineRepr::Auto => GridPlacement::Auto,
        LineRepr::Line(line) => GridPlacement::Line((*line).into()),
        LineRepr::Span(tracks) => GridPlacement::Span(*tracks),
        LineRepr::Area(name) => GridPlacement::NamedLine(name.to_string(), 0),
        LineRepr::Nth(name, nth) => GridPlacement::NamedLine(name.to_string(), *nth),
        LineRepr::SpanTo(name, nth) => GridPlacement::NamedSpan(name.to_string(), *nth),
    }
}
