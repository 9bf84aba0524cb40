//! Sizes, places and tiles the layers of a background.

use std::rc::Rc;

use peniko::Color;

use super::gradient;
use crate::display::{self, Border, Bounds, Item, ItemGroup, Join, Layer, LineStyle, Panel, Shape};
use crate::style::{
    Background, BackgroundSize, BoxArea, Layers, Length, Look, Paint, Repeat, cycled,
};

/// The geometry of the box that background layers are positioned in.
struct BackgroundBox {
    size: [f32; 2],
    scale: f32,
    border: [f32; 4],
    padding: [f32; 4],
    border_is_opaque: bool,
    /// Whether the fill stops at the border's inner edge, as it does in a translucent capsule.
    stays_inside: bool,
}

/// Gives a panel the colour and the layers of a background.
#[inline]
pub(super) fn refill(panel: &mut Panel, look: &Look, scale: f32, padding: [f32; 4]) {
    panel.color = look.background;
    if look.layers.paints.is_empty()
        && look.layers.clips.first().is_none_or(|&clip| clip == BoxArea::Border)
        && look.border.capsule.is_none()
    {
        panel.layers = None;
    } else {
        lay_layers(panel, look, scale, padding);
    }
}

fn lay_layers(panel: &mut Panel, look: &Look, scale: f32, padding: [f32; 4]) {
    let (size, border) = ([panel.shape.rect.x1, panel.shape.rect.y1], &panel.border);
    let border_is_opaque = is_opaque(border);
    let stays_inside = look.border.capsule.is_some() && !border_is_opaque;
    let canvas = BackgroundBox {
        size,
        scale,
        border: border.widths,
        padding,
        border_is_opaque,
        stays_inside,
    };
    if let Some(layer) = canvas.lay_plain(&look.layers) {
        match panel.layers.as_mut().and_then(Rc::get_mut) {
            Some([old]) => *old = layer,
            _ => panel.layers = Some([layer].into()),
        }
        return;
    }
    let color_clip = look.layers.color_clip();
    let is_cut = color_clip == BoxArea::Text || canvas.clip_inset(color_clip) != [0.0; 4];
    let cut_color = is_cut.then(|| Background::new(look.background).clip(color_clip));
    if is_cut {
        panel.color = Color::TRANSPARENT;
    }
    let layers = cut_color.into_iter().chain(look.layers.iter().rev());
    let mut laid = layers.filter_map(|layer| canvas.lay(&layer));
    panel.layers = laid.next().map(|first| match laid.next() {
        None => Rc::from([first]),
        Some(second) => [first, second].into_iter().chain(laid).collect(),
    });
}

/// Positions one layer by itself, without extending it under the border.
pub(super) fn lay_alone(
    look: &Look,
    layer: &Background,
    size: [f32; 2],
    scale: f32,
    padding: [f32; 4],
) -> Option<Layer> {
    let border = super::shape::border_widths(&look.border, size, scale);
    BackgroundBox { size, scale, border, padding, border_is_opaque: false, stays_inside: false }
        .lay(layer)
}

/// A panel of one layer, or of none.
pub(crate) fn panel_of(shape: Shape, layer: Option<Layer>) -> Item {
    let layers = layer.map(|layer| Rc::from([layer]));
    Item::Panel(Panel { shape, color: Color::TRANSPARENT, layers, border: Border::NONE })
}

/// The background as a picture of its own, in which each layer blends with those under it.
pub(super) fn blended(
    look: &Look,
    shape: Shape,
    scale: f32,
    border: &Border,
    padding: [f32; 4],
) -> Item {
    let size = [shape.rect.x1, shape.rect.y1];
    let stays_inside = look.border.capsule.is_some() && !is_opaque(border);
    let canvas = BackgroundBox {
        size,
        scale,
        border: border.widths,
        padding,
        border_is_opaque: false,
        stays_inside,
    };
    let color = Background::new(look.background).clip(look.layers.color_clip());
    let layers = Vec::from_iter(look.layers.iter().enumerate().map(|(index, layer)| {
        let mode = cycled(&look.layers.blends, index).unwrap_or_default();
        ItemGroup::item([panel_of(shape, canvas.lay(&layer))], None, Join::Over(mode))
    }));
    let all = [panel_of(shape, canvas.lay(&color))].into_iter().chain(layers.into_iter().rev());
    ItemGroup::item(all, None, Join::OVER)
}

/// The layers that are cut to text, bottom first.
pub(super) fn of_text(look: &Look, size: [f32; 2], scale: f32, padding: [f32; 4]) -> Vec<Layer> {
    let color = Background::new(look.background).clip(look.layers.color_clip());
    let all = [color].into_iter().chain(look.layers.iter().rev());
    let cut = all.filter(|layer| layer.clip == BoxArea::Text);
    cut.filter_map(|layer| lay_alone(look, &layer.clip(BoxArea::Border), size, scale, padding))
        .collect()
}

fn is_opaque(border: &Border) -> bool {
    let opaque = |color: &Color| color.components[3] == 1.0;
    let Some(sides) = &border.sides else { return opaque(&border.color) };
    sides.styles == [LineStyle::Solid; 4]
        && match &sides.paint {
            None => sides.colors.iter().all(opaque),
            Some(display::Paint::Gradient(ramp)) => ramp.stops.iter().all(|s| s.color[3] == 1.0),
            Some(_) => false,
        }
}

impl BackgroundBox {
    fn inset(&self, area: BoxArea) -> [f32; 4] {
        match area {
            BoxArea::Border | BoxArea::Text => [0.0; 4],
            BoxArea::Padding => self.border,
            BoxArea::Content => std::array::from_fn(|side| self.border[side] + self.padding[side]),
        }
    }

    fn clip_inset(&self, clip: BoxArea) -> [f32; 4] {
        self.inset(if self.stays_inside && clip == BoxArea::Border {
            BoxArea::Padding
        } else {
            clip
        })
    }

    fn within(&self, [top, right, bottom, left]: [f32; 4]) -> Bounds {
        Bounds::new(left, top, self.size[0] - right, self.size[1] - bottom)
    }

    /// A fast path of [`Self::lay`], for a single gradient with default position, size and tiling.
    #[inline]
    fn lay_plain(&self, layers: &Layers) -> Option<Layer> {
        let Layers { paints, xs, ys, sizes, repeats, origins, clips, blends: _ } = layers;
        let [paint @ Paint::Gradient(_)] = &**paints else { return None };
        let area = self.within(self.inset(paint.default_origin()));
        let said = xs.len() + ys.len() + sizes.len() + repeats.len();
        let is_single = self.border_is_opaque || self.border == [0.0; 4];
        if said + origins.len() + clips.len() > 0 || !is_single || area.is_empty() {
            return None;
        }
        let mut paint = gradient::paint(paint, [area.width(), area.height()], self.scale);
        if let display::Paint::Gradient(gradient) = &mut paint {
            gradient.translate([area.x0, area.y0]);
        }
        Some(Layer { paint, tile: self.within([0.0; 4]), period: [None; 2], inset: [0.0; 4] })
    }

    fn lay(&self, layer: &Background) -> Option<Layer> {
        let (area, inset) = (self.within(self.inset(layer.origin)), self.clip_inset(layer.clip));
        let shown = self.within(inset);
        if layer.clip == BoxArea::Text || layer.paint == Paint::NONE || shown.is_empty() {
            return None;
        }
        let room = [area.width().max(0.0), area.height().max(0.0)];
        let size = self.tile_size(layer, room)?;
        let [(x, period_x), (y, period_y)] = [0, 1].map(|axis| {
            let (start, spare) = ([area.x0, area.y0][axis], room[axis] - size[axis]);
            let placed = start + layer.position[axis].device(spare, self.scale);
            let count = || (room[axis] / size[axis]).floor();
            let (at, period) = match layer.repeat[axis] {
                Repeat::Repeat | Repeat::Round => (placed, size[axis]),
                Repeat::Space if count() >= 2.0 => (start, spare / (count() - 1.0)),
                Repeat::Space | Repeat::NoRepeat => return (placed, None),
            };
            // The tile that holds the first point shown is often the only one needed.
            let (low, high) = [(shown.x0, shown.x1), (shown.y0, shown.y1)][axis];
            let first = low - (low - at).rem_euclid(period);
            let is_single = first + size[axis] >= high;
            (
                if is_single || (at - first).abs() > period { first } else { at },
                (!is_single).then_some(period),
            )
        });
        let mut tile = Bounds::new(x, y, x + size[0], y + size[1]);
        let mut period = [period_x, period_y];
        let mut paint = gradient::paint(&layer.paint, size, self.scale);
        // A gradient that fills the padding box can run on under an opaque border, untiled.
        if let display::Paint::Gradient(gradient) = &mut paint
            && self.border_is_opaque
            && tile == self.within(self.border)
        {
            gradient.translate([x, y]);
            (tile, period) = (self.within([0.0; 4]), [None; 2]);
        }
        (!tile.is_empty()).then_some(Layer { paint, tile, period, inset })
    }

    fn tile_size(&self, layer: &Background, room: [f32; 2]) -> Option<[f32; 2]> {
        let natural = match &layer.paint {
            Paint::Image(image) => {
                Some([image.width(), image.height()].map(|n| n as f32 * self.scale))
            }
            _ => None,
        };
        let given = match layer.size {
            BackgroundSize::Size(x, y) => [0, 1].map(|axis| {
                let length: Length = [x, y][axis];
                (!length.is_keyword()).then(|| length.device(room[axis], self.scale))
            }),
            keyword => {
                let pick = if keyword == BackgroundSize::Cover { f32::max } else { f32::min };
                let fit = |[w, h]: [f32; 2]| [w, h].map(|n| n * pick(room[0] / w, room[1] / h));
                natural.map_or(room, fit).map(Some)
            }
        };
        let mut size = match (given, natural) {
            ([Some(x), None], Some([w, h])) => [x, x * h / w],
            ([None, Some(y)], Some([w, h])) => [y * w / h, y],
            _ => [0, 1].map(|axis| given[axis].unwrap_or(natural.unwrap_or(room)[axis])),
        };
        for axis in (0..2).filter(|&axis| layer.repeat[axis] == Repeat::Round) {
            let rounded = room[axis] / (room[axis] / size[axis]).round().max(1.0);
            if given[1 - axis].is_none() && layer.repeat[1 - axis] != Repeat::Round {
                size[1 - axis] *= rounded / size[axis];
            }
            size[axis] = rounded;
        }
        size.iter().all(|side| side.is_finite() && *side > 1e-3).then_some(size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::style::Gradient;

    #[test]
    fn a_plain_gradient_is_laid_as_any_layer_is() {
        let stops = [Color::BLACK, Color::WHITE];
        let gradients = [
            Gradient::linear(45.0, stops),
            Gradient::radial(stops),
            Gradient::angle(stops),
            Gradient::css_linear(45.0, stops),
        ];
        let mut compared = 0;
        for gradient in gradients {
            let layers = Layers { paints: [gradient.into()].into(), ..Layers::default() };
            for border in [[0.0; 4], [6.0; 4], [1.0, 2.0, 0.0, 7.5]] {
                for (border_is_opaque, stays_inside) in
                    [(true, false), (false, false), (false, true)]
                {
                    let (size, scale, padding) = ([320.0, 80.0], 1.5, [3.0; 4]);
                    let canvas = BackgroundBox {
                        size,
                        scale,
                        border,
                        padding,
                        border_is_opaque,
                        stays_inside,
                    };
                    if let Some(plain) = canvas.lay_plain(&layers) {
                        assert_eq!(Some(plain), canvas.lay(&layers.iter().next().unwrap()));
                        compared += 1;
                    }
                }
            }
        }
        assert_eq!(compared, 20);
    }
}
