//! Reads the grid properties and their shorthands.

use cssparser::Token;

use super::*;
use crate::style::css::{Node, excerpt};

pub(super) fn grid_flow(p: &mut Input) -> Parsed<GridFlow> {
    let mut is_dense = p.word("dense");
    let is_column = p.maybe(|p| p.one_of(&[("row", false), ("column", true)]))?;
    is_dense = is_dense || p.word("dense");
    Ok(match (is_column, is_dense) {
        (None, false) => return Err(Fault::Mismatch),
        (Some(false), false) => GridFlow::Row,
        (Some(true), false) => GridFlow::Column,
        (Some(true), true) => GridFlow::ColumnDense,
        (_, true) => GridFlow::RowDense,
    })
}

pub(crate) fn template(p: &mut Input) -> Parsed<Rc<[Track]>> {
    let tracks: Vec<Track> = none_or(|p| among_lines(p, repeated_track))(p)?;
    within(tracks.iter().map(Track::count).sum(), MAX_TRACKS, "grid tracks")?;
    let is_automatic = |track: &&Track| {
        matches!(track.0, TrackRepr::Repeat(Repetitions::AutoFill | Repetitions::AutoFit, _))
    };
    let is_fixed = |track: &Track| {
        let max_is_fixed = |max| matches!(max, Breadth::Length(max) if !max.is_keyword());
        track.sizes().all(|size| !size.min.is_keyword() || max_is_fixed(size.max))
    };
    match tracks.iter().filter(is_automatic).count() {
        0 => Ok(tracks.into()),
        1 if tracks.iter().all(is_fixed) => Ok(tracks.into()),
        _ => invalid("there can be one auto-fill or auto-fit, and then every track needs a length"),
    }
}

pub(super) fn auto_tracks(p: &mut Input) -> Parsed<Rc<[Track]>> {
    let tracks = p.several(MAX_TRACKS + 1, track)?;
    within(tracks.len(), MAX_TRACKS, "grid tracks")?;
    Ok(tracks.into())
}

fn repeated_track(p: &mut Input) -> Parsed<Track> {
    let repeat = p.function("repeat", |p| {
        let times = match p.maybe(count)? {
            Some(count) => Repetitions::Count(count),
            None => p.one_of(&[
                ("auto-fill", Repetitions::AutoFill),
                ("auto-fit", Repetitions::AutoFit),
            ])?,
        };
        p.expect_mark(",")?;
        let tracks = among_lines(p, track)?;
        within(tracks.iter().map(Track::count).sum(), MAX_TRACKS, "grid tracks")?;
        Ok(Track::repeated(times, tracks))
    })?;
    repeat.map_or_else(|| track(p), Ok)
}

pub(crate) fn track(p: &mut Input) -> Parsed<Track> {
    let minmax = p.function("minmax", |p| {
        let min = length_or(p, &SIZE_WORDS[..3])?;
        p.expect_mark(",")?;
        Ok(Track::minmax(min, breadth(p)?))
    })?;
    if let Some(track) = minmax {
        return Ok(track);
    }
    match p.function("fit-content", positive_length)? {
        Some(limit)
            if limit.kind == LengthKind::Relative && (limit.px, limit.count) != (0.0, 0.0) =>
        {
            invalid("fit-content() of a length plus a percentage is not supported")
        }
        Some(limit) => Ok(Track::fit_content(limit)),
        None => breadth(p),
    }
}

fn breadth(p: &mut Input) -> Parsed<Track> {
    let share = p.take("a share such as `1fr`", |node| match &node.token {
        Token::Dimension { value, unit, .. }
            if unit.eq_ignore_ascii_case("fr") && *value >= 0.0 =>
        {
            Some(*value)
        }
        _ => None,
    });
    share.map(Track::fr).or_else(|_| length_or(p, &SIZE_WORDS[..3]).map(Track::from))
}

fn count(p: &mut Input) -> Parsed<u16> {
    let count = integer(p)?;
    if count < 1 {
        return invalid("a count is at least 1");
    }
    within(count as usize, MAX_TRACKS, "grid tracks").map(|()| count as u16)
}

pub(crate) fn grid_line(p: &mut Input) -> Parsed<GridLine> {
    if p.word("auto") {
        return Ok(GridLine::AUTO);
    }
    let (mut is_span, mut nth, mut name) = (p.word("span"), None, None);
    while p.fill(&mut nth, integer)?
        || p.fill(&mut name, |p| p.take("a name", |node| line_name(node).map(str::to_owned)))?
    {}
    is_span = is_span || p.word("span");
    within(nth.unwrap_or(0).unsigned_abs() as usize, MAX_TRACKS, "grid tracks")?;
    Ok(GridLine(match (is_span, nth, name.map(Rc::new)) {
        (_, None, None) => return Err(Fault::Mismatch),
        (true, Some(..1), _) => return invalid("a count is at least 1"),
        (false, Some(0), _) => return invalid("grid lines are counted from 1, or back from -1"),
        (true, Some(tracks), None) => LineRepr::Span(tracks as u16),
        (true, nth, Some(name)) => LineRepr::SpanTo(name, nth.unwrap_or(1) as u16),
        (false, Some(line), None) => LineRepr::Line(line as i16),
        (false, Some(nth), Some(name)) => LineRepr::Nth(name, nth as i16),
        (false, None, Some(name)) => LineRepr::Area(name),
    }))
}

fn line_name<'a>(node: &'a Node<'a>) -> Option<&'a str> {
    node.custom_ident().filter(|_| !node.is_word("span") && !node.is_word("auto"))
}

/// The names in any number of square brackets.
fn line_names(p: &mut Input) -> Parsed<Vec<Track>> {
    let mut names = Vec::new();
    while let Some(node) = p.peek().filter(|node| node.token == Token::SquareBracketBlock) {
        for name in &node.children {
            let refusal = || Fault::Invalid(format!("`{}` cannot name a line", excerpt(name.text)));
            names.push(Track::line(line_name(name).ok_or_else(refusal)?));
        }
        within(names.len(), MAX_LIST, "names of a line")?;
        p.advance();
    }
    Ok(names)
}

/// At least one track, with the names of the lines between and around them.
fn among_lines(p: &mut Input, track: fn(&mut Input) -> Parsed<Track>) -> Parsed<Vec<Track>> {
    let first = line_names(p)?;
    let tracks = p.several(MAX_TRACKS + 1, |p| Ok([vec![track(p)?], line_names(p)?].concat()))?;
    Ok([first, tracks.concat()].concat())
}

pub(super) fn areas(p: &mut Input) -> Parsed<Rc<GridAreas>> {
    let rows: Vec<String> = none_or(|p| p.several(MAX_TRACKS + 1, string))(p)?;
    GridAreas::new(rows.iter().map(String::as_str)).map(Rc::new).map_err(Fault::Invalid)
}

/// Rows and columns with a slash between them. Each row can come with the names of its areas.
pub(crate) fn grid_template(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let has_areas = p.rest().iter().any(|node| matches!(node.token, Token::QuotedString(_)));
    let row = |p: &mut Input| {
        let (mut tracks, areas) = (line_names(p)?, string(p)?);
        tracks.push(p.maybe(track)?.unwrap_or(Track::AUTO));
        Ok((areas, [tracks, line_names(p)?].concat()))
    };
    let named = if has_areas { p.several(MAX_TRACKS + 1, row)? } else { Vec::new() };
    let areas = GridAreas::new(named.iter().map(|row| &*row.0)).map_err(Fault::Invalid)?;
    let rows = match &named[..] {
        [] => template(p)?,
        named => named.iter().flat_map(|row| row.1.clone()).collect(),
    };
    let columns = match p.mark("/") {
        true => template(p)?,
        false if rows.is_empty() || !named.is_empty() => Default::default(),
        false => return Err(Fault::Mismatch),
    };
    parts[3..].iter().for_each(|part| set_or_reset(*part, None, out));
    out.put(Longhand::GridRows, 1, rows);
    out.put(Longhand::GridColumns, 1, columns);
    out.put(Longhand::GridAreas, 1, areas.into());
    Ok(())
}

/// A template, or one along a single axis with `auto-flow` along the other.
pub(crate) fn grid(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let before = |word| p.rest().iter().position(|node| node.is_word(word) || node.text == word);
    let (Some(flow), Some(slash)) = (before("auto-flow"), before("/")) else {
        return grid_template(p, parts, out);
    };
    parts.iter().for_each(|part| set_or_reset(*part, None, out));
    let flowing = |p: &mut Input, flows: [GridFlow; 2], tracks: Prop, out: &mut Style| {
        let is_dense = p.word("dense");
        p.one_of(&[("auto-flow", ())])?;
        out.put(Longhand::GridFlow, 1, flows[usize::from(is_dense || p.word("dense"))]);
        set_or_reset((tracks, 1), p.maybe(|p| tracks.parse(p, 1))?, out);
        Ok(())
    };
    if flow < slash {
        flowing(p, [GridFlow::Row, GridFlow::RowDense], Prop::GridAutoRows, out)?;
        p.expect_mark("/")?;
        template(p).map(|columns| out.put(Longhand::GridColumns, 1, columns))
    } else {
        out.put(Longhand::GridRows, 1, template(p)?);
        p.expect_mark("/")?;
        flowing(p, [GridFlow::Column, GridFlow::ColumnDense], Prop::GridAutoColumns, out)
    }
}

/// The start along each axis and then the ends, between slashes. An omitted line copies its
/// counterpart if that names an area, and is otherwise `auto`.
pub(crate) fn grid_lines(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let (axes, mut lines) = (parts.len(), vec![grid_line(p)?]);
    while lines.len() < 2 * axes && p.mark("/") {
        lines.push(grid_line(p)?);
    }
    for index in lines.len()..2 * axes {
        let like = &lines[index.saturating_sub(axes)];
        lines.push(if matches!(like.0, LineRepr::Area(_)) { like.clone() } else { GridLine::AUTO });
    }
    for (index, line) in lines.into_iter().enumerate() {
        let longhand = if parts[index % axes].0 == Prop::GridRow {
            Longhand::GridRow
        } else {
            Longhand::GridColumn
        };
        out.put(longhand, 1 << (index / axes), line);
    }
    Ok(())
}
