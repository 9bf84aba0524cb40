//! Pans, zooms and moves the cursor, by pointer, touch, keyboard and screen reader.

use cloisonne_core::kurbo::Point;
use cloisonne_core::{Action, Changed, Control, Cx, Event, Key, KeyPress, Modifiers};
use cloisonne_core::{PointerButton, PointerKind, Ui};

use super::cursor::Cursor;
use super::interval::Interval;
use super::{Chart, Viewport};

/// How much a key zooms by, and how many pixels of the wheel zoom by a factor of e.
const KEY_ZOOM: f64 = 1.5;
const WHEEL_ZOOM: f64 = 300.0;

impl Chart {
    pub(super) fn respond(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let plot = self.plot.rect;
        if self.plot.view.is_none() {
            return;
        }
        let share = |at: Point| ((at.x - plot.x0) / plot.width()).clamp(0.0, 1.0);
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                if pointer.clicks == 2 {
                    self.change_view(cx, self.home);
                }
                self.dragged = Some(pointer.window_position.x);
                self.point_at(cx, Some(pointer.position));
                cx.capture_pointer();
            }
            Event::PointerMove(pointer) => {
                let x = pointer.window_position.x;
                if let Some(from) = self.dragged.filter(|_| cx.has_capture()) {
                    self.dragged = Some(x);
                    self.pan(cx, (from - x) / plot.width());
                }
                return self.point_at(cx, Some(pointer.position));
            }
            Event::PointerUp(pointer) => {
                self.dragged = None;
                // A finger cannot hover, so the cursor stays where it was lifted.
                self.hover = self.hover.filter(|_| pointer.kind != PointerKind::Finger);
                return;
            }
            Event::PointerCancel => self.dragged = None,
            Event::PointerLeave if self.hover.is_some() => self.point_at(cx, None),
            Event::FocusLost if self.hover.is_none() => self.point_at(cx, None),
            Event::Pinch(pinch) => self.zoom(cx, pinch.factor, share(pinch.position)),
            Event::Wheel(delta) if cx.modifiers() == Modifiers::COMMAND => {
                let about = cx.pointer_position().map_or(0.5, share);
                self.zoom(cx, (-delta.y / WHEEL_ZOOM).exp(), about);
            }
            Event::Wheel(delta)
                if delta.x.abs() > delta.y.abs() && self.pan(cx, delta.x / plot.width()) => {}
            Event::Action(Action::Increment) => self.step(cx, 1),
            Event::Action(Action::Decrement) => self.step(cx, -1),
            Event::Key(press) if self.key(cx, press) => {}
            _ => return,
        }
        cx.handled();
    }

    /// Gives whether the key is one of the chart's.
    fn key(&mut self, cx: &mut Cx<'_>, press: &KeyPress) -> bool {
        let window = self.window(cx.ui());
        let cursor = self.cursor.filter(|cursor| window.contains(cursor.x));
        let rest = if matches!(self.viewport, Viewport::Latest(_)) { 1.0 } else { 0.5 };
        let about = cursor.map_or(rest, |cursor| window.fraction(cursor.x));
        match (press.key, press.modifiers) {
            (Key::Left, Modifiers::NONE) => self.step(cx, -1),
            (Key::Right, Modifiers::NONE) => self.step(cx, 1),
            (Key::Home, Modifiers::NONE) => self.step(cx, isize::MIN),
            (Key::End, Modifiers::NONE) => self.step(cx, isize::MAX),
            (Key::Up, Modifiers::NONE) if self.series.len() > 1 => self.switch_series(cx, -1),
            (Key::Down, Modifiers::NONE) if self.series.len() > 1 => self.switch_series(cx, 1),
            (Key::Left, Modifiers::SHIFT) => _ = self.pan(cx, -0.1),
            (Key::Right, Modifiers::SHIFT) => _ = self.pan(cx, 0.1),
            (Key::Escape, Modifiers::NONE) if self.cursor.is_some() => self.point_at(cx, None),
            // Some layouts need Shift to type these.
            (Key::Char(sign), Modifiers::NONE | Modifiers::SHIFT) => match sign {
                '+' | '=' => self.zoom(cx, KEY_ZOOM, about),
                '-' => self.zoom(cx, KEY_ZOOM.recip(), about),
                '0' => _ = self.change_view(cx, self.home),
                _ => return false,
            },
            _ => return false,
        }
        true
    }

    fn window(&self, ui: &Ui) -> Interval {
        self.viewport.window(self.domain(ui))
    }

    /// Gives whether the view changed.
    fn change_view(&mut self, cx: &mut Cx<'_>, viewport: Viewport) -> bool {
        let is_new = viewport != self.viewport;
        if is_new {
            self.set_value(cx, viewport);
            cx.emit(Changed(viewport));
        }
        is_new
    }

    /// Moves the view by a share of its length, and gives whether it moved.
    fn pan(&mut self, cx: &mut Cx<'_>, share: f64) -> bool {
        let (all, window) = (self.domain(cx.ui()), self.window(cx.ui()));
        let has_room = share > 0.0 && window.high < all.high || share < 0.0 && window.low > all.low;
        has_room && self.change_view(cx, Viewport::within(all, window.at(share), window.length()))
    }

    /// Zooms in by `factor`. What is a share `about` of the way across stays there.
    fn zoom(&mut self, cx: &mut Cx<'_>, factor: f64, about: f64) {
        let (all, window) = (self.domain(cx.ui()), self.window(cx.ui()));
        let pitches = self.series.iter().filter_map(|series| series.points(cx.ui()).pitch());
        let least = pitches.reduce(f64::min).unwrap_or(all.length()).max(all.least_length());
        if factor > 0.0 {
            let length = (window.length() / factor).max(least.min(window.length()));
            self.change_view(cx, Viewport::within(all, window.at(about) - length * about, length));
        }
    }

    /// Has the cursor follow a pointer at this place in the chart, or hides it.
    fn point_at(&mut self, cx: &mut Cx<'_>, position: Option<Point>) {
        let plot = self.plot.rect;
        let inside = position.filter(|&at| plot.inflate(4.0, 4.0).contains(at));
        (self.hover, self.cursor) = (inside.map(|at| at - plot.origin().to_vec2()), None);
        self.update_cursor(cx);
    }

    /// Moves the cursor along its series. With none in view, it starts at an edge of the view.
    fn step(&mut self, cx: &mut Cx<'_>, by: isize) {
        let (ui, all) = (&*cx.ui(), &self.series);
        let filled = all.iter().position(|series| !series.points(ui).as_slice().is_empty());
        let Some(series) = self.cursor.map(|cursor| cursor.series).or(filled) else { return };
        let (points, window) = (all[series].points(ui), self.window(ui));
        let Some(last) = points.as_slice().len().checked_sub(1) else { return };
        let shown = self.cursor.filter(|cursor| window.contains(cursor.x));
        let index = match (shown.and_then(|cursor| cursor.index(points)), by) {
            (Some(index), _) => index.saturating_add_signed(by),
            (None, 1) => points.within(window).start,
            (None, -1) => points.within(window).end.saturating_sub(1),
            (None, _) => 0_usize.saturating_add_signed(by),
        };
        let cursor = Cursor::at(series, points, index.min(last));
        self.go_to(cx, cursor);
    }

    /// Moves the cursor to the nearest point of the next series that has any.
    fn switch_series(&mut self, cx: &mut Cx<'_>, by: isize) {
        let Some(from) = self.cursor else { return self.step(cx, 1) };
        let (ui, count) = (&*cx.ui(), self.series.len() as isize);
        let next = (1..=count).find_map(|nth| {
            let series = (from.series as isize + nth * by).rem_euclid(count) as usize;
            let points = self.series[series].points(ui);
            Some(Cursor::at(series, points, points.nearest(from.x)?))
        });
        if let Some(cursor) = next {
            self.go_to(cx, cursor);
        }
    }

    /// Brings a point into view, and has it said.
    fn go_to(&mut self, cx: &mut Cx<'_>, cursor: Cursor) {
        (self.hover, self.cursor) = (None, Some(cursor));
        let window = self.window(cx.ui());
        if !window.contains(cursor.x) {
            let margin = if cursor.x < window.low { 0.1 } else { 0.9 };
            self.pan(cx, (cursor.x - window.at(margin)) / window.length());
        }
        self.update_cursor(cx);
        cx.ui().announce(self.reading.clone());
    }
}
