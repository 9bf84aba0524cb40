//! Scroll bars, which lie over the content of any node that the user can scroll.

use kurbo::{Point, Rect, Vec2};

use super::{Node, Tree, WidgetId};
use crate::display::{Border, Bounds, Item, Panel, Shape};
use crate::style::PartColor;

/// In logical pixels: the strip that takes the pointer, and the thumb within it.
const STRIP: f64 = 12.0;
const THUMB_INSET: f64 = 3.0;
const MIN_THUMB: f64 = 28.0;

#[derive(Clone, Copy)]
pub(crate) struct BarDrag {
    id: WidgetId,
    axis: usize,
    /// Where the thumb is held, as a share of its length.
    grip: f64,
}

/// A bar along x (axis 0) or y (axis 1), in its node's coordinates.
struct Bar {
    axis: usize,
    strip: Rect,
    /// Along the axis: where the thumb starts, its length, and how far it can travel.
    start: f64,
    length: f64,
    travel: f64,
    /// The offsets at the two ends.
    range: [f64; 2],
}

fn along(axis: usize, point: Point) -> f64 {
    [point.x, point.y][axis]
}

impl Node {
    fn bars(&self) -> impl Iterator<Item = Bar> {
        let (port, range) = (self.placed.padding_box(), self.scroll_range());
        let ranges = [[range.x0, range.x1], [range.y0, range.y1]];
        let shown = [0, 1].map(|axis| self.scrolls()[axis] && ranges[axis][0] < ranges[axis][1]);
        let corner = if shown == [true; 2] { STRIP } else { 0.0 };
        (0..2).filter(move |&axis| shown[axis]).filter_map(move |axis| {
            let strip = match axis {
                0 => Rect::new(port.x0, port.y1 - STRIP, port.x1 - corner, port.y1),
                _ => Rect::new(port.x1 - STRIP, port.y0, port.x1, port.y1 - corner),
            };
            let [least, most] = ranges[axis];
            let track = [strip.width(), strip.height()][axis];
            let seen = [port.width(), port.height()][axis];
            let length = (track * seen / (seen + most - least)).max(MIN_THUMB.min(track / 2.0));
            let travel = track - length;
            let share = (along(axis, self.scroll_offset().to_point()) - least) / (most - least);
            let start = along(axis, strip.origin()) + travel * share.clamp(0.0, 1.0);
            (track > STRIP).then_some(Bar {
                axis,
                strip,
                start,
                length,
                travel,
                range: [least, most],
            })
        })
    }

    pub fn paint_scroll_bars(&self, scale: f64, items: &mut Vec<Item>) {
        items.extend(self.bars().filter_map(|Bar { axis, strip, start, length, .. }| {
            let thumb = match axis {
                0 => Rect::new(start, strip.y0, start + length, strip.y1),
                _ => Rect::new(strip.x0, start, strip.x1, start + length),
            };
            let rect = Bounds::from(
                thumb.inflate(-THUMB_INSET, -THUMB_INSET).scale_from_origin(scale).round(),
            );
            let radius = rect.width().min(rect.height()) / 2.0;
            let shape = Shape { radii: [[radius; 2]; 4], ..rect.into() };
            let color = self.style.part_color(PartColor::Scrollbar);
            (!rect.is_empty()).then_some(Item::Panel(Panel {
                shape,
                color,
                layers: None,
                border: Border::NONE,
            }))
        }));
    }
}

impl Tree {
    /// The outermost bar at a point of the window, as a press would grip it. `hovered` is the node
    /// there, and then its ancestors.
    pub fn bar_at(&self, hovered: &[WidgetId], position: Point) -> Option<BarDrag> {
        hovered.iter().rev().find_map(|&id| {
            let node = self.get(id).filter(|node| node.clips())?;
            let local = self.to_window(id).inverse() * position;
            let bar = node.bars().find(|bar| bar.strip.contains(local))?;
            let grip = (along(bar.axis, local) - bar.start) / bar.length;
            // A press beside the thumb brings its middle to the pointer.
            let grip = if (0.0..=1.0).contains(&grip) { grip } else { 0.5 };
            Some(BarDrag { id, axis: bar.axis, grip })
        })
    }

    pub fn drag_bar(&mut self, BarDrag { id, axis, grip }: BarDrag, to: Point) {
        let Some(node) = self.get(id) else { return };
        let Some(bar) = node.bars().find(|bar| bar.axis == axis) else { return };
        let start = along(axis, self.to_window(id).inverse() * to) - grip * bar.length;
        let share = ((start - along(axis, bar.strip.origin())) / bar.travel).clamp(0.0, 1.0);
        let mut offset: [f64; 2] = <(f64, f64)>::from(node.scroll_offset()).into();
        offset[axis] = bar.range[0] + share * (bar.range[1] - bar.range[0]);
        self.scroll_to(id, Vec2::new(offset[0], offset[1]));
    }
}
