//! The values of the layout properties.

use std::rc::Rc;

use cssparser::Token;

use super::*;
use crate::style::limits::{MAX_TRACKS, finite};
use crate::style::{
    Breadth, GridAreas, GridFlow, GridLine, Keyword, Length, LengthKind, Repetitions, Track,
    TrackRepr,
};

/// The keywords of a size. The first three are also those of a grid track.
pub(crate) const SIZE_WORDS: [(&str, Length); 4] = [
    ("auto", Length::AUTO),
    ("min-content", Length::MIN_CONTENT),
    ("max-content", Length::MAX_CONTENT),
    ("fit-content", Length::FIT_CONTENT),
];

/// A length that is not negative, or one of `words`.
pub(crate) fn length_or(p: &mut Input, words: &[(&'static str, Length)]) -> Parsed<Length> {
    p.maybe(positive_length)?.map_or_else(|| p.one_of(words), Ok)
}

pub(crate) fn length_or_auto(p: &mut Input) -> Parsed<Length> {
    if p.word("auto") { Ok(Length::AUTO) } else { length(p) }
}

pub(crate) fn size(p: &mut Input) -> Parsed<Length> {
    length_or(p, &SIZE_WORDS)
}

pub(crate) fn min_size(p: &mut Input) -> Parsed<Length> {
    length_or(p, &SIZE_WORDS[..1])
}

pub(crate) fn max_size(p: &mut Input) -> Parsed<Length> {
    length_or(p, &[("none", Length::NONE)])
}

pub(crate) fn flex_basis(p: &mut Input) -> Parsed<Length> {
    if p.word("content") { Ok(Length::MAX_CONTENT) } else { size(p) }
}

pub(crate) fn gap(p: &mut Input) -> Parsed<Length> {
    length_or(p, &[("normal", Length::ZERO)])
}

pub(crate) fn aspect_ratio(p: &mut Input) -> Parsed<Option<f32>> {
    let ratio = |p: &mut Input| {
        let width = positive_number(p)?;
        let height = if p.mark("/") { positive_number(p)? } else { 1.0 };
        Ok(if height > 0.0 { finite(width / height) } else { 0.0 })
    };
    // With `auto`, a natural ratio would come first, but layout knows of none.
    let (mut given, mut auto) = (None, None);
    while p.fill(&mut given, ratio)? || p.fill(&mut auto, |p| p.one_of(&[("auto", ())]))? {}
    if given.is_none() && auto.is_none() { Err(Fault::Mismatch) } else { Ok(given) }
}

pub(crate) fn alignment<T: Keyword>(p: &mut Input) -> Parsed<T> {
    aligned(p, &[])
}

/// An alignment along the row, which can also be `left` or `right`.
pub(crate) fn justification<T: Keyword>(p: &mut Input) -> Parsed<T> {
    aligned(p, &[("left", "start"), ("right", "end")])
}

fn aligned<T: Keyword>(p: &mut Input, sides: &[(&'static str, &'static str)]) -> Parsed<T> {
    let prefix = ["safe", "unsafe", "first"].into_iter().find(|word| p.word(word));
    let mut words = T::WORDS.iter().map(|entry| entry.0).filter(|word| !word.contains(' '));
    let word = words.find(|word| p.word(word)).map_or_else(|| p.one_of(sides), Ok)?;
    let is_place = word == "center" || word.ends_with("start") || word.ends_with("end");
    let name = match (prefix, word) {
        (None, _) | (Some("first"), "baseline") | (Some("safe"), "start") => word.to_owned(),
        (Some("unsafe"), _) if is_place => word.to_owned(),
        (Some(prefix), _) => format!("{prefix} {word}"),
    };
    let found = T::WORDS.iter().find(|entry| entry.0 == name);
    found.map_or_else(|| invalid(format!("`{name}` is not supported")), |entry| Ok(entry.1))
}

pub(crate) fn grid_flow(p: &mut Input) -> Parsed<GridFlow> {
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
    let tracks: Vec<Track> = none_or(|p| p.several(MAX_TRACKS + 1, repeated_track))(p)?;
    within(tracks.iter().map(Track::count).sum(), MAX_TRACKS, "grid tracks")?;
    let is_automatic = |track: &&Track| {
        matches!(track.0, TrackRepr::Repeat(Repetitions::AutoFill | Repetitions::AutoFit, _))
    };
    let is_fixed = |track: &Track| {
        let max_is_fixed = |max| matches!(max, Breadth::Length(max) if !max.is_keyword());
        track.sizes().iter().all(|size| !size.min.is_keyword() || max_is_fixed(size.max))
    };
    match tracks.iter().filter(is_automatic).count() {
        0 => Ok(tracks.into()),
        1 if tracks.iter().all(is_fixed) => Ok(tracks.into()),
        _ => invalid("there can be one auto-fill or auto-fit, and then every track needs a length"),
    }
}

pub(crate) fn auto_tracks(p: &mut Input) -> Parsed<Rc<[Track]>> {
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
        Ok(Track::repeated(times, auto_tracks(p)?.iter().cloned()))
    })?;
    repeat.map_or_else(|| track(p), Ok)
}

pub(crate) fn track(p: &mut Input) -> Parsed<Track> {
    if p.peek().is_some_and(|node| node.token == Token::SquareBracketBlock) {
        return invalid("named grid lines are not supported");
    }
    let minmax = p.function("minmax", |p| {
        let min = length_or(p, &SIZE_WORDS[..3])?;
        p.expect_mark(",")?;
        Ok(Track::minmax(min, breadth(p)?))
    })?;
    if let Some(track) = minmax {
        return Ok(track);
    }
    match p.function("fit-content", positive_length)? {
        Some(limit) if limit.kind == LengthKind::Relative && (limit.px, limit.em) != (0.0, 0.0) => {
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
    if p.word("span") {
        return count(p).map(GridLine::span);
    }
    match p.maybe(integer)? {
        Some(0) => invalid("grid lines are counted from 1, or back from -1"),
        Some(line) => {
            within(line.unsigned_abs() as usize, MAX_TRACKS, "grid tracks")?;
            Ok(if line > 0 && p.word("span") { GridLine::span(line as u16) } else { line.into() })
        }
        None => p.take("the name of an area", |node| node.custom_ident().map(GridLine::area)),
    }
}

pub(crate) fn areas(p: &mut Input) -> Parsed<Rc<GridAreas>> {
    let rows: Vec<String> = none_or(|p| p.several(MAX_TRACKS + 1, string))(p)?;
    GridAreas::new(rows.iter().map(String::as_str)).map(Rc::new).map_err(Fault::Invalid)
}
