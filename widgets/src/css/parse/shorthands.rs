//! Shorthands. Each parser is given the longhands that its row of the table lists.

use super::*;
use crate::style::{
    Background, BoxArea, Declaration, FontStyle, GridLine, Leading, Length, LineRepr, Longhand,
    Name, Paint, Part, Prop, Radius, Style, each_slot,
};

/// Which of one to four values each side takes.
fn spread(side: usize, given: usize) -> usize {
    [[0, 0, 0, 0], [0, 1, 0, 1], [0, 1, 2, 1], [0, 1, 2, 3]][given - 1][side]
}

fn in_slots(p: &mut Input, prop: Prop, slots: &[usize], out: &mut Style) -> Parsed<()> {
    let values = p.several(slots.len(), |p| prop.parse(p, 0))?;
    for (index, slot) in slots.iter().enumerate() {
        let mut longhand = values[spread(index, values.len())].clone();
        longhand.head_mut().slots = 1 << slot;
        out.push(Declaration::Set(longhand));
    }
    Ok(())
}

/// Up to one value for each slot of a longhand.
pub(crate) fn sides(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    in_slots(p, parts[0].0, &each_slot(parts[0].1).collect::<Vec<_>>(), out)
}

/// Like [`sides`], from the last slot to the first.
pub(crate) fn reversed(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    in_slots(p, parts[0].0, &each_slot(parts[0].1).rev().collect::<Vec<_>>(), out)
}

/// A value for each of two longhands, or one for both.
pub(crate) fn pair(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let first = p.peek().map(std::slice::from_ref).unwrap_or_default();
    out.push(Declaration::Set(parts[0].0.parse(p, 1)?));
    let second = match p.maybe(|p| parts[1].0.parse(p, 1))? {
        Some(second) => second,
        None => Input::entire(first, |p| parts[1].0.parse(p, 1)).map_err(Fault::Invalid)?,
    };
    out.push(Declaration::Set(second));
    Ok(())
}

fn set_or_reset((prop, slots): Part, value: Option<Longhand>, out: &mut Style) {
    match value {
        Some(value) => out.push(Declaration::Set(value)),
        None => each_slot(slots)
            .for_each(|i| out.push(Declaration::reset(Name::Longhand(prop, i as u8)))),
    }
}

/// Values for some of the longhands, in any order.
pub(crate) fn any_order(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let mut values = vec![None; parts.len()];
    'next: loop {
        for (&(prop, slots), value) in parts.iter().zip(&mut values) {
            if p.fill(value, |p| prop.parse(p, slots))? {
                continue 'next;
            }
        }
        break;
    }
    if values.iter().all(Option::is_none) {
        return Err(Fault::Mismatch);
    }
    parts.iter().zip(values).for_each(|(part, value)| set_or_reset(*part, value, out));
    Ok(())
}

/// A width, a style and a colour. Any further longhand is reset.
pub(crate) fn line(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    any_order(p, &parts[..3], out)?;
    parts[3..].iter().for_each(|part| set_or_reset(*part, None, out));
    Ok(())
}

pub(crate) fn flex(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let (mut factors, mut basis) = (None, None);
    if p.word("none") {
        (factors, basis) = (Some(vec![0.0, 0.0]), Some(Length::AUTO));
    }
    while p.fill(&mut factors, |p| p.several(2, positive_number))?
        || p.fill(&mut basis, flex_basis)?
    {}
    if factors.is_none() && basis.is_none() {
        return Err(Fault::Mismatch);
    }
    let factor = |index: usize| factors.iter().flatten().nth(index).copied().unwrap_or(1.0);
    out.put(Longhand::FlexGrow, 1, factor(0));
    out.put(Longhand::FlexShrink, 1, factor(1));
    out.put(Longhand::FlexBasis, 1, basis.unwrap_or(Length::fraction(0.0)));
    Ok(())
}

pub(crate) fn grid_template(p: &mut Input, parts: &[Part], out: &mut Style) -> Parsed<()> {
    let rows = template(p)?;
    let columns = match p.mark("/") {
        true => template(p)?,
        false if rows.is_empty() => rows.clone(),
        false => return Err(Fault::Mismatch),
    };
    out.put(Longhand::GridRows, 1, rows);
    out.put(Longhand::GridColumns, 1, columns);
    set_or_reset(parts[2], None, out);
    Ok(())
}

/// The start along each axis and then the ends, between slashes. An area's name carries over.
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

pub(crate) fn radii(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let xs = p.several(4, positive_length)?;
    let ys = if p.mark("/") { p.several(4, positive_length)? } else { xs.clone() };
    let radius = |corner| Radius::new(xs[spread(corner, xs.len())], ys[spread(corner, ys.len())]);
    out.put_each(Longhand::Radius, &[0, 1, 2, 3].map(radius));
    Ok(())
}

pub(crate) fn background(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let mut tint = None;
    let layers = p.commas(|p| {
        if tint.is_some() {
            return invalid("only the last layer can have a colour");
        }
        let placement = |p: &mut Input| {
            Ok((layer_position(p)?, p.mark("/").then(|| layer_size(p)).transpose()?))
        };
        let (mut image, mut place, mut repeat, mut origin, mut clip, mut scroll) =
            (None, None, None, None, None, None);
        let mut is_empty = true;
        while p.fill(&mut tint, color)?
            || p.fill(&mut image, paint)?
            || p.fill(&mut place, placement)?
            || p.fill(&mut repeat, layer_repeat)?
            || p.fill(&mut origin, layer_origin)?
            || p.fill(&mut clip, keyword::<BoxArea>)?
            || p.fill(&mut scroll, |p| p.one_of(&[("scroll", ())]))?
        {
            is_empty = false;
        }
        if is_empty {
            return Err(Fault::Mismatch);
        }
        let plain = Background::new(image.unwrap_or(Paint::NONE));
        Ok(Background {
            position: place.map_or(plain.position, |place| place.0),
            size: place.and_then(|place| place.1).unwrap_or(plain.size),
            repeat: repeat.unwrap_or(plain.repeat),
            origin: origin.unwrap_or(plain.origin),
            clip: clip.or(origin).unwrap_or(plain.clip),
            paint: plain.paint,
        })
    })?;
    out.put_background(&layers);
    if let Some(color) = tint {
        out.put(Longhand::BackgroundColor, 1, color);
    }
    Ok(())
}

pub(crate) fn font(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    let (mut slant, mut weight) = (None, None);
    while p.word("normal") || p.fill(&mut slant, keyword)? || p.fill(&mut weight, font_weight)? {}
    out.put(Longhand::FontStyle, 1, slant.unwrap_or(FontStyle::Normal));
    out.put(Longhand::FontWeight, 1, weight.unwrap_or(400.0));
    out.put(Longhand::FontSize, 1, font_size(p)?);
    out.put(Longhand::LineHeight, 1, if p.mark("/") { line_height(p)? } else { Leading::Normal });
    out.put(Longhand::FontFamily, 1, list(family)(p)?);
    Ok(())
}
