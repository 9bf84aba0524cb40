//! Thumbs to drag along a range.

mod range;

use std::ops::RangeInclusive;

use cloisonne_core::kurbo::{Point, Rect};
use cloisonne_core::style::Direction;
use cloisonne_core::style::{State, Style, Styled};
use cloisonne_core::{AccessCx, Action, Axis, Changed, Control, Cx, Event, Key, Modifiers};
use cloisonne_core::{EventType, PointerButton, Role, View, Widget};

pub use range::{RangeSlider, range_slider};

use crate::authoring::{find_part, part};
use crate::sealed::Sealed;

/// How much of the pointer's motion the thumb follows while Shift is held.
const FINE: f64 = 0.1;

/// The widget of [`slider`].
#[derive(Debug)]
pub struct Slider {
    min: f64,
    max: f64,
    step: Option<f64>,
    value: f64,
    drag: Option<Drag>,
    axis: Axis,
    /// The least and greatest values that the user can reach, where another thumb is in the way.
    stops: (f64, f64),
}

#[derive(Clone, Copy, Debug)]
struct Drag {
    /// Where the pointer is along the axis.
    at: f64,
    /// Neither clamped nor snapped, so that the thumb stays with a pointer that comes back.
    fraction: f64,
}

/// A thumb to drag along a range. Its value is an `f64`, which starts at the least.
///
/// Give it a [`View::label`] for screen readers.
pub fn slider(range: RangeInclusive<f64>) -> View<Slider> {
    let (min, max) = ordered(range);
    let track = part("track").child(part("fill").child(part("thumb")));
    let (axis, stops) = (Axis::Horizontal, (f64::MIN, f64::MAX));
    View::new(Slider { min, max, step: None, value: min, drag: None, axis, stops })
        .focusable()
        .child(track)
        .on_mount(|ui, slider| {
            ui.set_state(slider, State::Validated, true);
            ui.set_state(slider, State::InRange, true);
        })
}

/// The builder methods of [`slider`] and [`range_slider`].
pub trait SliderView: Sealed {
    /// Keeps the user to the ends, and to whole steps from the least value.
    fn step(self, step: f64) -> Self;

    /// Stands it upright, with the least value at the bottom.
    fn vertical(self) -> Self;
}

impl SliderView for View<Slider> {
    fn step(mut self, step: f64) -> Self {
        self.widget_mut().step = Some(step).filter(|step| step.is_finite() && *step > 0.0);
        self
    }

    fn vertical(mut self) -> Self {
        self.widget_mut().axis = Axis::Vertical;
        self.class("vertical").on_mount(|ui, slider| ui.set_takes_finger_drags(slider, true))
    }
}

/// The ends of a range, least first, and small enough that its length is finite.
fn ordered(range: RangeInclusive<f64>) -> (f64, f64) {
    let tame = |end: f64| if end.is_nan() { 0.0 } else { end.clamp(-1e300, 1e300) };
    let (a, b) = (tame(*range.start()), tame(*range.end()));
    (a.min(b), a.max(b))
}

impl Slider {
    /// The value, within the range.
    pub fn value(&self) -> f64 {
        if self.value.is_nan() { self.min } else { self.value.clamp(self.min, self.max) }
    }

    /// Changes the range.
    pub fn set_range(&mut self, cx: &mut Cx<'_>, range: RangeInclusive<f64>) {
        let ends = ordered(range);
        if ends != (self.min, self.max) {
            (self.min, self.max) = ends;
            self.show(cx);
        }
    }

    fn fraction(&self) -> f64 {
        if self.min < self.max { (self.value() - self.min) / (self.max - self.min) } else { 0.0 }
    }

    /// How far an arrow key moves.
    fn stride(&self) -> f64 {
        self.step.unwrap_or((self.max - self.min) / 100.0)
    }

    /// The fill holds the thumb, and takes this share of the rest of the track.
    fn show(&self, cx: &mut Cx<'_>) {
        let id = cx.id();
        if let Some(fill) = find_part(cx.ui(), id, "fill") {
            cx.ui().merge_style(fill, &Style::new().grow(self.fraction() as f32));
        }
        cx.request_access();
    }

    fn snapped(&self, value: f64) -> f64 {
        let Some(step) = self.step.filter(|_| value < self.max) else { return value };
        // Three steps of 0.1 make 0.3, as written, and not 0.30000000000000004.
        let places = |n: f64| n.to_string().split_once('.').map_or(0, |(_, digits)| digits.len());
        let near = self.min + ((value - self.min) / step).round() * step;
        format!("{near:.*}", places(step).max(places(self.min))).parse().unwrap_or(near)
    }

    fn choose(&mut self, cx: &mut Cx<'_>, value: f64) {
        // Adding zero turns a negative zero positive.
        let value =
            self.snapped(value).clamp(self.stops.0, self.stops.1).clamp(self.min, self.max) + 0.0;
        if value != self.value() && !value.is_nan() {
            self.set_value(cx, value);
            cx.emit(Changed(value));
        }
        cx.handled();
    }

    fn nudge(&mut self, cx: &mut Cx<'_>, strides: f64) {
        // From between two steps, as at an uneven end, the next one is less than a stride away.
        let ahead = self.snapped(self.value() + strides * self.stride() * 0.501);
        self.choose(cx, self.step.map_or(self.value() + strides * self.stride(), |_| ahead));
    }

    fn drag_to(&mut self, cx: &mut Cx<'_>, drag: Drag) {
        self.drag = Some(drag);
        self.choose(cx, self.min * (1.0 - drag.fraction) + self.max * drag.fraction);
    }

    fn along(&self, point: Point) -> f64 {
        if self.axis == Axis::Horizontal { point.x } else { point.y }
    }

    /// The thumb's travel: where its centre starts, how far it moves (negative if leftward or
    /// upward), and the thumb's size.
    fn travel(&self, cx: &mut Cx<'_>) -> (f64, f64, f64) {
        let (id, ui) = (cx.id(), cx.ui());
        let ends = |name| {
            let place = find_part(ui, id, name).and_then(|part| ui.layout_box(part));
            let Rect { x0, y0, x1, y1 } = place.unwrap_or_default();
            (self.along(Point::new(x0, y0)), self.along(Point::new(x1, y1)))
        };
        let (track, thumb) = (ends("track"), ends("thumb"));
        let thumb = thumb.1 - thumb.0;
        let length = (track.1 - track.0 - thumb).max(1.0);
        match (self.axis, cx.direction()) {
            (Axis::Horizontal, Direction::Ltr) => (track.0 + thumb / 2.0, length, thumb),
            _ => (track.1 - thumb / 2.0, -length, thumb),
        }
    }
}

impl Widget for Slider {
    fn name(&self) -> &'static str {
        "slider"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<f64>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let rightward = if cx.direction() == Direction::Rtl { -1.0 } else { 1.0 };
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                let (at, (start, length, thumb)) = (self.along(pointer.position), self.travel(cx));
                cx.capture_pointer();
                if (start + self.fraction() * length - at).abs() <= thumb / 2.0 {
                    self.drag = Some(Drag { at, fraction: self.fraction() });
                    cx.handled();
                } else {
                    self.drag_to(cx, Drag { at, fraction: (at - start) / length });
                }
            }
            Event::PointerMove(pointer) => {
                let at = self.along(pointer.position);
                let Some(last) = self.drag.filter(|last| last.at != at) else { return };
                let pace = if pointer.modifiers.contains(Modifiers::SHIFT) { FINE } else { 1.0 };
                let fraction = last.fraction + pace * (at - last.at) / self.travel(cx).1;
                self.drag_to(cx, Drag { at, fraction });
            }
            Event::PointerUp(_) | Event::PointerCancel => self.drag = None,
            Event::Key(press) if press.modifiers.without(Modifiers::SHIFT) == Modifiers::NONE => {
                let page = ((self.max - self.min) / 10.0).max(self.stride());
                match press.key {
                    Key::Right => self.nudge(cx, rightward),
                    Key::Left => self.nudge(cx, -rightward),
                    Key::Up => self.nudge(cx, 1.0),
                    Key::Down => self.nudge(cx, -1.0),
                    Key::PageUp => self.choose(cx, self.value() + page),
                    Key::PageDown => self.choose(cx, self.value() - page),
                    Key::Home => self.choose(cx, self.min),
                    Key::End => self.choose(cx, self.max),
                    _ => {}
                }
            }
            Event::Action(Action::Increment) => self.nudge(cx, 1.0),
            Event::Action(Action::Decrement) => self.nudge(cx, -1.0),
            &Event::Action(Action::SetNumber(value)) => self.choose(cx, value),
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Slider);
        cx.orientation(self.axis);
        cx.number(self.value(), self.min..=self.max);
        cx.adjustable(self.stride());
    }
}

impl Control for Slider {
    type Value = f64;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: f64) {
        if std::mem::replace(&mut self.value, value) != value {
            self.show(cx);
        }
    }
}
