//! Desktop coordinates, and moving a window back on screen when its monitor has gone.

use kurbo::{Point, Rect, Size};
use winit::dpi::{LogicalPosition, PhysicalPosition, Position};
use winit::monitor::MonitorHandle;

use super::platform::{Platform, System};

/// A window is within reach while a monitor has this much of its top edge, in logical pixels.
const HANDLE: Size = Size::new(96.0, 24.0);

/// The largest share of a monitor that a rescued window covers. It leaves room for system bars.
const MOST: f64 = 0.9;

/// A window does not open at more than this many times the width or height of the desktop.
const OVERSIZE: f64 = 2.0;

pub(super) struct Monitor {
    area: Rect,
    /// Desktop units per logical pixel.
    scale: f64,
}

pub(super) fn on_desktop(PhysicalPosition { x, y }: PhysicalPosition<i32>, scale: f64) -> Point {
    let unit = if System::PLACES_IN_POINTS { scale } else { 1.0 };
    Point::new(f64::from(x) / unit, f64::from(y) / unit)
}

pub(super) fn for_winit(Point { x, y }: Point) -> Position {
    match System::PLACES_IN_POINTS {
        true => LogicalPosition::new(x, y).into(),
        false => PhysicalPosition::new(x, y).into(),
    }
}

impl From<MonitorHandle> for Monitor {
    fn from(monitor: MonitorHandle) -> Self {
        let (size, scale) = (monitor.size(), monitor.scale_factor());
        let size = on_desktop(PhysicalPosition::new(size.width, size.height).cast(), scale);
        let area = Rect::from_origin_size(on_desktop(monitor.position(), scale), (size.x, size.y));
        Self { area, scale: if System::PLACES_IN_POINTS { 1.0 } else { scale } }
    }
}

impl Monitor {
    /// The largest logical size that a window is given when it is shrunk to fit.
    fn room(&self) -> Size {
        (self.area.size() * MOST / self.scale).floor()
    }
}

/// Returns `size`, or if that is far larger than the desktop, a size that fits the first monitor.
pub(super) fn within_reason(size: Size, monitors: impl IntoIterator<Item: Into<Monitor>>) -> Size {
    let monitors = Vec::from_iter(monitors.into_iter().map(Into::<Monitor>::into));
    // Some backends give a monitor no size until it is configured.
    let Some(first) = monitors.iter().find(|monitor| !monitor.area.is_zero_area()) else {
        return size;
    };
    let desktop = monitors.iter().fold(first.area, |all, monitor| all.union(monitor.area));
    let most = desktop.size() * OVERSIZE / first.scale;
    if size.width > most.width || size.height > most.height { size.min(first.room()) } else { size }
}

/// The same position and logical size if the window can be reached there, and otherwise the middle
/// of the nearest monitor and a size that fits it.
pub(super) fn within_reach(
    position: Point,
    size: Size,
    monitors: impl IntoIterator<Item: Into<Monitor>>,
) -> (Point, Size) {
    let monitors = Vec::from_iter(monitors.into_iter().map(Into::<Monitor>::into));
    let has_handle = |&Monitor { area, scale }: &Monitor| {
        let top = Rect::from_origin_size(position, Size::new(size.width, HANDLE.height) * scale);
        let shown = top.intersect(area).size() / scale;
        // Windows counts an unseen border as part of the frame.
        shown.width >= HANDLE.width.min(size.width) && shown.height >= HANDLE.height / 2.0
    };
    let distance = |monitor: &Monitor| monitor.area.center().distance(position);
    match monitors.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))) {
        Some(nearest @ &Monitor { area, scale })
            if !position.is_finite() || !monitors.iter().any(has_handle) =>
        {
            let size = size.min(nearest.room()).floor();
            ((area.center() - size.to_vec2() * scale / 2.0).round(), size)
        }
        _ => (position, size),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn placed(position: (f64, f64), size: (f64, f64)) -> ((f64, f64), (f64, f64)) {
        let laptop = Monitor { area: Rect::new(0.0, 0.0, 2000.0, 1000.0), scale: 2.0 };
        let left = Monitor { area: Rect::new(-1000.0, 0.0, 0.0, 800.0), scale: 1.0 };
        let (position, size) = within_reach(position.into(), size.into(), [laptop, left]);
        (position.into(), size.into())
    }

    #[test]
    fn a_window_may_span_monitors_but_not_dwarf_them() {
        let opened = |width, height| {
            let monitor = |x| Monitor { area: Rect::new(x, 0.0, x + 2000.0, 1000.0), scale: 2.0 };
            within_reason(Size::new(width, height), [monitor(0.0), monitor(2000.0)]).into()
        };
        let sizes: [(f64, f64); 3] =
            [opened(2100.0, 600.0), opened(9000.0, 300.0), opened(400.0, 9000.0)];
        assert_eq!(sizes, [(2100.0, 600.0), (900.0, 300.0), (400.0, 450.0)]);
    }

    #[test]
    fn a_window_whose_top_edge_can_be_reached_stays() {
        for position in [(-900.0, 50.0), (-50.0, -8.0), (1800.0, 900.0)] {
            assert_eq!(placed(position, (400.0, 300.0)), (position, (400.0, 300.0)));
        }
    }

    #[test]
    fn any_other_goes_to_the_nearest_monitor_and_fits_it() {
        assert_eq!(placed((2500.0, 100.0), (400.0, 300.0)), ((600.0, 200.0), (400.0, 300.0)));
        assert_eq!(placed((1990.0, 100.0), (3000.0, 300.0)), ((100.0, 200.0), (900.0, 300.0)));
        assert_eq!(placed((-900.0, -200.0), (400.0, 300.0)), ((-700.0, 250.0), (400.0, 300.0)));
        assert!(Point::from(placed((f64::NAN, 0.0), (400.0, 300.0)).0).is_finite());
    }
}
