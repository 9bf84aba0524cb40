//! Turns a resolved style and a size into display items.
//!
//! Sizes are those of the snapped border box in device pixels, whose top left is the origin.

mod background;
mod cut;
mod gradient;
mod ramp;
mod shape;
mod slice;

use std::rc::Rc;

use peniko::Color;

pub(crate) use background::panel_of;
pub(crate) use cut::{Cut, clip_outline, cutters};
pub(crate) use shape::{border_shape, content_shape, padding_shape};
pub(crate) use slice::{Slice, paint_fragments};

use crate::display::{
    Backdrop, Border, BorderSides, Bounds, Item, Layer, LineStyle, Panel, Shadow, Shape,
};
use crate::style::{
    Affects, BorderStyle, Borders, Changes, Computed, ComputedShadow, Filter, Look, Paint,
    line_width,
};

/// Whether [`paint_box`] adds nothing at any size.
#[inline]
pub(crate) fn is_blank(style: &Computed) -> bool {
    let (look, border) = (&*style.look, &*style.look.border);
    let has_line =
        |side: usize| border.styles[side] != BorderStyle::None && border.widths[side] > 0.0;
    !style.inherited.visible
        || look.background.components[3] == 0.0
            && look.layers.paints.is_empty()
            && border.capsule.is_none()
            && !(0..4).any(has_line)
            && look.effects.shadows.is_empty()
            && look.effects.filtering.backdrop.is_empty()
}

/// Adds the items that are painted below the box's children. `padding` is in device pixels too.
pub(crate) fn paint_box(
    style: &Computed,
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
    out: &mut Vec<Item>,
) {
    let look = &*style.look;
    let widths = shape::border_widths(&look.border, size, scale);
    if is_blank(style) {
        return;
    }
    let shape = border_shape(style, size, scale);
    let shadows = |inset: bool| {
        let shown = move |s: &&ComputedShadow| s.inset == inset && s.color.components[3] > 0.0;
        look.effects.shadows.iter().rev().filter(shown)
    };
    let has_area = !shape.rect.is_empty();
    if has_area && !look.effects.filtering.backdrop.is_empty() {
        let filters = look.effects.filtering.backdrop.iter().map(|each| each.device(scale));
        out.push(Item::Backdrop(Backdrop { shape, filters: filters.collect(), own_groups: 0 }));
    }
    out.extend(shadows(false).filter_map(|each| shadow(each, &shape, scale)));
    if !has_area {
        return;
    }
    if look.layers.are_blended() {
        let border = border(&look.border, widths, size, scale);
        out.push(background::blended(look, shape, scale, &border, padding));
        out.push(Item::Panel(Panel { shape, color: Color::TRANSPARENT, layers: None, border }));
    } else {
        out.extend(panel(look, shape, widths, scale, padding).map(Item::Panel));
    }
    out.extend(shadows(true).filter_map(|each| shadow(each, &shape.inset(widths).fitted(), scale)));
}

/// Brings a box's panel up to date with `changes` to its paints or corners, and says whether
/// anything still shows of it. `padding` is in logical pixels.
#[inline(always)]
pub(crate) fn update_panel(
    panel: &mut Panel,
    style: &Computed,
    changes: Changes,
    scale: f32,
    padding: &[f32; 4],
) -> bool {
    let (look, size) = (&*style.look, [panel.shape.rect.x1, panel.shape.rect.y1]);
    if changes.has(Affects::Corners) {
        panel.shape = border_shape(style, size, scale);
    }
    if changes.has(Affects::Border) {
        panel.border = border(&look.border, panel.border.widths, size, scale);
    }
    if changes.has(Affects::Border) || changes.has(Affects::Fill) {
        let [top, right, bottom, left] = *padding;
        let padding = [top * scale, right * scale, bottom * scale, left * scale];
        background::refill(panel, look, scale, padding);
    }
    shows(panel)
}

#[inline]
fn shows(panel: &Panel) -> bool {
    panel.color.components[3] > 0.0 || panel.layers.is_some() || panel.border != Border::NONE
}

/// The background and border, unless nothing shows of them.
#[cfg_attr(not(debug_assertions), inline(always))]
fn panel(
    look: &Look,
    shape: Shape,
    widths: [f32; 4],
    scale: f32,
    padding: [f32; 4],
) -> Option<Panel> {
    let size = [shape.rect.x1, shape.rect.y1];
    let border = border(&look.border, widths, size, scale);
    let mut panel = Panel { shape, color: look.background, layers: None, border };
    background::refill(&mut panel, look, scale, padding);
    shows(&panel).then_some(panel)
}

/// Adds the outline, which lies over the children.
pub(crate) fn paint_outline(style: &Computed, size: [f32; 2], scale: f32, out: &mut Vec<Item>) {
    let effects = &*style.look.effects;
    let width = line_width(effects.outline_width, effects.outline_style, scale);
    let Some(color) = effects.outline_color.filter(|color| color.components[3] > 0.0) else {
        return;
    };
    if width == 0.0 || !style.inherited.visible {
        return;
    }
    // However negative its offset, an outline stays at least twice its width across.
    let offset =
        (effects.outline_offset * scale).trunc().max(-(size[0].min(size[1]) / 2.0).floor());
    let shape = border_shape(style, size, scale).outset(offset + width, |r, by, _| r + by);
    let border = lines([width; 4], [color; 4], [effects.outline_style; 4], None);
    out.push(Item::Panel(Panel { shape, color: Color::TRANSPARENT, layers: None, border }));
}

/// The layers of a background that are cut to text, bottom first, in a box at `corner`.
pub(crate) fn text_background(
    style: &Computed,
    corner: [f32; 2],
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
) -> Rc<[Rc<Layer>]> {
    let placed = |layer: Layer| {
        Rc::new(Layer {
            tile: layer.tile.translate(corner[0], corner[1]),
            inset: [0.0; 4],
            ..layer
        })
    };
    background::of_text(&style.look, size, scale, padding).into_iter().map(placed).collect()
}

/// The `text-fill` of the text in a box.
pub(crate) fn text_layer(style: &Computed, size: [f32; 2], scale: f32) -> Option<Rc<Layer>> {
    let fill = style.inherited.text_fill.as_ref().filter(|_| size[0] > 0.0 && size[1] > 0.0)?;
    let paint = gradient::paint(fill, size, scale);
    // It repeats so that glyphs which reach out of the box are still drawn.
    let (tile, period) = (Bounds::sized(size[0], size[1]), size.map(Some));
    Some(Rc::new(Layer { paint, tile, period, inset: [0.0; 4] }))
}

/// Whether a paint changes with time.
#[inline]
pub(crate) fn is_animated(style: &Computed) -> bool {
    let (look, inherited) = (&*style.look, &*style.inherited);
    let moves = |paint: &Paint| match paint {
        Paint::Shader(shader) => shader.is_animated(),
        Paint::Gradient(gradient) => gradient.0.turn.is_some(),
        Paint::Color(_) | Paint::Image(_) | Paint::Asset(_) => false,
    };
    let others = [&look.border.paint, &inherited.text_fill].into_iter().flatten().map(|p| &**p);
    let filters =
        |all: &[Filter]| all.iter().any(|f| matches!(f, Filter::Shader(s) if s.is_animated()));
    let effects = &*look.effects;
    let has_paints = !look.layers.paints.is_empty()
        || look.border.paint.is_some()
        || inherited.text_fill.is_some()
        || inherited.text_background.is_some();
    (has_paints || !style.is_plain)
        && inherited.visible
        && (look.layers.paints.iter().chain(others).any(moves)
            || inherited
                .text_background
                .as_ref()
                .is_some_and(|(own, _)| own.paints.iter().any(moves))
            || filters(&effects.filtering.backdrop)
            || effects.is_layered
                && (filters(&effects.filtering.filters) || effects.masks.paints.iter().any(moves)))
}

fn border(borders: &Borders, widths: [f32; 4], size: [f32; 2], scale: f32) -> Border {
    if widths == [0.0; 4] {
        return Border::NONE;
    }
    let colors = borders.colors.map(|color| color.unwrap_or(Color::TRANSPARENT));
    let paint = borders.paint.as_ref().map(|paint| gradient::paint(paint, size, scale));
    lines(widths, colors, borders.styles, paint)
}

fn lines(
    widths: [f32; 4],
    colors: [Color; 4],
    styles: [BorderStyle; 4],
    paint: Option<crate::display::Paint>,
) -> Border {
    let styles = styles.map(|style| match style {
        BorderStyle::Dashed => LineStyle::Dashed,
        BorderStyle::Dotted => LineStyle::Dotted,
        BorderStyle::Double => LineStyle::Double,
        BorderStyle::None | BorderStyle::Solid => LineStyle::Solid,
    });
    let mut drawn = (0..4).filter(|&side| widths[side] > 0.0);
    let color = drawn.clone().next().map_or(Color::TRANSPARENT, |side| colors[side]);
    let is_plain = paint.is_none()
        && drawn.all(|side| (colors[side], styles[side]) == (color, LineStyle::Solid));
    let sides = (!is_plain).then(|| Rc::new(BorderSides { colors, styles, paint }));
    Border { widths, color, sides }
}

/// `panel` is the border's outer edge, or for an inset shadow its inner one.
fn shadow(shadow: &ComputedShadow, panel: &Shape, scale: f32) -> Option<Item> {
    let &ComputedShadow { offset, blur, spread, color, inset } = shadow;
    let mut shape = panel.spread(if inset { -spread } else { spread } * scale);
    shape.rect = shape.rect.translate(offset[0] * scale, offset[1] * scale);
    let shows = !if inset { panel.rect } else { shape.rect }.is_empty();
    let sigma = blur * scale / 2.0;
    shows.then_some(Item::Shadow(Shadow { shape, panel: *panel, sigma, color, inset }))
}
