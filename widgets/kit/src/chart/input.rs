//! Pans, zooms and moves the cursor, by pointer, touch, keyboard and screen reader.

use cloisonne_core::kurbo::Point;
use cloisonne_core::{Action, Changed, Control, Cx, Event, Key, KeyPress, Modifiers};
use cloisonne_core::{PointerButton, PointerKind};

use super::{Chart, Projection, Viewport, cursor::Cursor};

/// How much a key zooms by, and how many pixels of the wheel zoom by a factor of e.
const KEY_ZOOM: f64 = 1.5;
const WHEEL_ZOOM: f64 = 300.0;

impl Chart {
    pub(super) fn respond(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let Some(Projection { rect: plot, .. }) = self.view else { return };
        let share = |at: Point| ((at.x - plot.x0) / plot.width()).clamp(0.0, 1.0);
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                if pointer.clicks == 2 {
                    self.change_view(cx, self.home.unwrap_or_default());
                }
                self.point_at(cx, Some(pointer.position));
                cx.capture_pointer();
            }
            Event::PointerMove(pointer) => {
                if let Some(from) = self.pointer.filter(|_| cx.has_capture()) {
                    self.pan(cx, (from.x - pointer.position.x) / plot.width());
                }
                return self.point_at(cx, Some(pointer.position));
            }
            // A finger cannot hover, so the cursor stays where it was lifted.
            Event::PointerUp(end) if end.kind == PointerKind::Finger => return self.pointer = None,
            Event::PointerLeave if self.pointer.is_some() => self.point_at(cx, None),
            Event::FocusLost if self.pointer.is_none() => self.point_at(cx, None),
            Event::Pinch(pinch) => self.zoom(cx, pinch.factor, share(pinch.position)),
            Event::Wheel(delta) if cx.modifiers() == Modifiers::COMMAND => {
                let about = cx.pointer_position().map_or(0.5, share);
                self.zoom(cx, (-delta.y / WHEEL_ZOOM).exp(), about);
            }
            Event::Wheel(delta)
                if delta.x.abs() > delta.y.abs() && self.pan(cx, delta.x / plot.width()) => {}
            Event::Action(Action::Increment) => self.step(cx, 0, 1),
            Event::Action(Action::Decrement) => self.step(cx, 0, -1),
            Event::Key(press) if self.key(cx, press) => {}
            _ => return,
        }
        cx.handled();
    }

    /// Gives whether the key is one of the chart's.
    fn key(&mut self, cx: &mut Cx<'_>, press: &KeyPress) -> bool {
        let (_, window) = self.domain(cx.ui());
        let cursor = self.cursor.filter(|cursor| window.contains(cursor.x));
        let rest = if matches!(self.viewport, Viewport::Latest(_)) { 1.0 } else { 0.5 };
        let about = cursor.map_or(rest, |cursor| window.fraction(cursor.x));
        match (press.key, press.modifiers) {
            (Key::Left, Modifiers::NONE) => self.step(cx, 0, -1),
            (Key::Right, Modifiers::NONE) => self.step(cx, 0, 1),
            (Key::Home, Modifiers::NONE) => self.step(cx, 0, isize::MIN),
            (Key::End, Modifiers::NONE) => self.step(cx, 0, isize::MAX),
            (Key::Up, Modifiers::NONE) if self.series.len() > 1 => self.step(cx, -1, 0),
            (Key::Down, Modifiers::NONE) if self.series.len() > 1 => self.step(cx, 1, 0),
            (Key::Left, Modifiers::SHIFT) => _ = self.pan(cx, -0.1),
            (Key::Right, Modifiers::SHIFT) => _ = self.pan(cx, 0.1),
            (Key::Escape, Modifiers::NONE) if self.cursor.is_some() => self.point_at(cx, None),
            // Some layouts need Shift to type these.
            (Key::Char(sign), Modifiers::NONE | Modifiers::SHIFT) => match sign {
                '+' | '=' => self.zoom(cx, KEY_ZOOM, about),
                '-' => self.zoom(cx, KEY_ZOOM.recip(), about),
                '0' => _ = self.change_view(cx, self.home.unwrap_or_default()),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    /// Gives whether the view changed.
    fn change_view(&mut self, cx: &mut Cx<'_>, viewport: Viewport) -> bool {
        let is_new = viewport != self.viewport;
        if is_new {
            self.home.get_or_insert(self.viewport);
            self.set_value(cx, viewport);
            cx.emit(Changed(viewport));
        }
        is_new
    }

    /// Moves the view by a share of its length, and gives whether it moved.
    fn pan(&mut self, cx: &mut Cx<'_>, share: f64) -> bool {
        let (all, window) = self.domain(cx.ui());
        let has_room = share > 0.0 && window.high < all.high || share < 0.0 && window.low > all.low;
        has_room && self.change_view(cx, Viewport::within(all, window.at(share), window.length()))
    }

    /// Zooms in by `factor`. What is a share `about` of the way across stays there.
    fn zoom(&mut self, cx: &mut Cx<'_>, factor: f64, about: f64) {
        let (all, window) = self.domain(cx.ui());
        let pitches = self.series.iter().filter_map(|series| series.points(cx.ui()).store().pitch);
        let least = pitches.fold(window.length(), f64::min);
        let length = if factor > 0.0 { (window.length() / factor).max(least) } else { return };
        self.change_view(cx, Viewport::within(all, window.at(about) - length * about, length));
    }

    /// Has the cursor follow a pointer at this place in the chart, or hides it.
    fn point_at(&mut self, cx: &mut Cx<'_>, position: Option<Point>) {
        self.pointer = position;
        let cursor = self.cursor_under_pointer(cx.ui());
        if cursor != self.cursor {
            self.set_cursor(cx, cursor);
        }
    }

    /// Moves the cursor by some series, past those that are empty, and then along by some points.
    /// With no cursor in view, it starts at an edge of the view. The point is shown and said.
    fn step(&mut self, cx: &mut Cx<'_>, across: isize, along: isize) {
        let (ui, count) = (&*cx.ui(), self.series.len() as isize);
        let (_, window) = self.domain(ui);
        let shown = self.cursor.filter(|cursor| window.contains(cursor.x));
        let x = shown.map_or(if along < 0 { window.high } else { window.low }, |cursor| cursor.x);
        let first = self.cursor.map_or(0, |cursor| cursor.series as isize + across);
        let found = (0..count).find_map(|nth| {
            let series = (first + if across < 0 { -nth } else { nth }).rem_euclid(count) as usize;
            let points = self.series[series].points(ui);
            let own = shown.filter(|at| at.series == series).and_then(|at| at.index(points));
            let by = if own.is_none() && matches!(along, -1 | 1) { 0 } else { along };
            let index = own.or(points.nearest(x))?.saturating_add_signed(by);
            Some(Cursor::at(series, points, index.min(points.as_slice().len() - 1)))
        });
        let Some(cursor) = found else { return };
        if !window.contains(cursor.x) {
            let margin = if cursor.x < window.low { 0.1 } else { 0.9 };
            self.pan(cx, (cursor.x - window.at(margin)) / window.length());
        }
        self.pointer = None;
        self.set_cursor(cx, found);
        cx.ui().announce(self.reading.clone().unwrap_or_default());
    }
}
