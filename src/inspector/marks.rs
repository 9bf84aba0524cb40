//! What the inspector paints over the app: a widget's boxes, and the flashes of what was redrawn.

use std::time::Duration;

use cloisonne_core::PaintCx;
use cloisonne_core::kurbo::Rect;
use cloisonne_core::peniko::Color;

pub(super) const FLASH_TIME: Duration = Duration::from_millis(400);
const FLASH: Color = Color::from_rgb8(255, 64, 160);

/// The margin, border, padding and content.
pub(super) const BOX_COLORS: [Color; 4] = [
    Color::from_rgb8(246, 160, 80),
    Color::from_rgb8(255, 222, 110),
    Color::from_rgb8(120, 200, 120),
    Color::from_rgb8(100, 165, 235),
];

/// Fills what lies between two rectangles.
fn ring(cx: &mut PaintCx<'_>, outer: Rect, inner: Rect, color: Color) {
    for [x0, y0, x1, y1] in [
        [outer.x0, outer.y0, outer.x1, inner.y0],
        [outer.x0, inner.y1, outer.x1, outer.y1],
        [outer.x0, inner.y0, inner.x0, inner.y1],
        [inner.x1, inner.y0, outer.x1, inner.y1],
    ] {
        if x0 < x1 && y0 < y1 {
            cx.fill_rect(Rect::new(x0, y0, x1, y1), 0.0, color);
        }
    }
}

pub(super) fn paint_boxes(cx: &mut PaintCx<'_>, rects: &[Rect; 4]) {
    for (pair, color) in rects.windows(2).zip(BOX_COLORS) {
        ring(cx, pair[0], pair[1], color.with_alpha(0.5));
    }
    cx.fill_rect(rects[3], 0.0, BOX_COLORS[3].with_alpha(0.2));
}

/// Each flash is a rectangle and its age.
pub(super) fn paint_flashes(cx: &mut PaintCx<'_>, flashes: &[(Rect, Duration)]) {
    for &(rect, age) in flashes {
        let color = FLASH.with_alpha(1.0 - age.div_duration_f32(FLASH_TIME));
        ring(cx, rect, rect.inset(-2.0), color);
    }
}
