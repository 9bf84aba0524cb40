//! Shadows, drawn around the part that they leave clear.

use super::Encoder;
use super::records::PlainBox;
use crate::display::{Bounds, CornerShape, Item, Layer, Paint, Panel, Shadow, Shape};
use crate::render::fill_analysis::is_opaque;
use crate::render::quad::{Colors, Flags, Quad, rgba8, sides};

impl Encoder<'_, '_> {
    /// Encodes a shadow. `later` holds the items that are drawn over it.
    #[inline(never)]
    pub(super) fn shadow(&mut self, shadow: &Shadow, extent: Bounds, later: &[Item]) {
        let (bounds, color) = (self.reach(extent), rgba8(shadow.color));
        if bounds.is_empty() || color[3] == 0 || (shadow.shape.rect.is_empty() && !shadow.inset) {
            return;
        }
        let sigma = if shadow.sigma > 0.1 { shadow.sigma } else { 0.0 };
        let over = match later.iter().find(|item| !matches!(item, Item::Shadow(_))) {
            Some(Item::Panel(panel)) if panel.shape == shadow.panel => edge_alpha(panel),
            _ => 0.0,
        };
        let colors = Colors { fill: color, border: [0, 0, 0, (255.0 * over) as u8] };
        let quad = match self.site.shift.and_then(|shift| soft(shadow, shift)) {
            Some((shape, to_atlas)) => {
                let record = self.out.records.plain_box(shape, Flags::PLAIN);
                Quad { to_atlas, ..self.quad(bounds, Flags::SOFT | Flags::BOXED, colors, record) }
            }
            None => {
                let record = self.out.records.spot(self.site.transform);
                self.out.records.set_extra(record, [sigma.to_bits(), shadow.inset.into()]);
                self.out.records.shape(&shadow.shape);
                self.out.records.shape(&shadow.panel);
                self.quad(bounds, Flags::SHADOW, colors, record)
            }
        };
        let (clear, depth) = if shadow.inset {
            (&shadow.shape, Shadow::REACH * sigma)
        } else {
            (&shadow.panel, 0.0)
        };
        self.push_ring(quad, self.core(bounds, clear, [depth; 4]), None);
    }
}

/// How opaque a panel is along its outer edge, at least.
fn edge_alpha(panel: &Panel) -> f32 {
    let of_layer = |layer: &Layer| match &layer.paint {
        Paint::Gradient(gradient) if layer.inset == [0.0; 4] && layer.tile == panel.shape.rect => {
            gradient.stops.iter().map(|stop| stop.color[3]).fold(1.0, f32::min)
        }
        _ => 0.0,
    };
    let is_bordered = is_opaque(&panel.border) && !panel.border.widths.contains(&0.0);
    let base = if is_bordered { 1.0 } else { panel.color.components[3] };
    panel.layers.iter().flat_map(|all| all.iter()).map(of_layer).fold(base, f32::max)
}

/// The box and the offset of an outer shadow with four circular corners that are so far apart that
/// no pixel is in reach of two. `soft_shadow` in shadow.wgsl reads them.
fn soft(shadow: &Shadow, [x, y]: [f32; 2]) -> Option<(PlainBox, [i16; 2])> {
    let Shadow { shape, panel, sigma, inset: false, .. } = shadow else { return None };
    let radius = |shape: &Shape| {
        let radius = shape.radii[0][0];
        (shape.radii == [[radius; 2]; 4] && shape.corners == [CornerShape::Round; 4])
            .then_some(radius)
    };
    let sixteenths = |n: f32| Some((16.0 * n) as i16).filter(|&whole| f32::from(whole) == 16.0 * n);
    let (own, of_panel) = (radius(shape)?, radius(panel)?);
    let half = shape.rect.width().min(shape.rect.height()) / 2.0;
    (*sigma > 0.1 && own + Shadow::REACH * sigma <= half).then_some(())?;

    let [left, top, right, bottom] =
        std::array::from_fn(|side| sides(shape.rect)[side] - sides(panel.rect)[side]);
    (right - left == bottom - top).then_some(())?;
    let offset = [sixteenths((left + right) / 2.0)?, sixteenths((top + bottom) / 2.0)?];
    let spread = SPREAD_BIAS + (right - left) / 2.0;
    let [a, b, c, d] = [of_panel, own, *sigma, spread].map(|n| sixteenths(n)?.try_into().ok());
    let (rect, radii) = (panel.rect.translate(x, y), [a?, b?, c?, d?]);
    Some((PlainBox { rect, radii, border: 0 }, offset))
}

/// Added to a shadow's spread, so that a negative one fits an unsigned field.
const SPREAD_BIAS: f32 = 1024.0;
