//! A dial, written as the standard controls are, and a colour mixer made of three.

use std::f64::consts::PI;
use std::ops::RangeInclusive;
use std::time::Duration;

use cloisonne::kurbo::{Arc, Circle, Stroke, Vec2};
use cloisonne::prelude::*;
use cloisonne::{AccessCx, Action, Changed, Cx, Event, PaintCx, PointerButton, Widget};
use cloisonne::{MeasureCx, Measured, Space};

/// The dial runs clockwise from the lower left to the lower right.
const START: f64 = 0.75 * PI;
const SWEEP: f64 = 1.5 * PI;
/// A drag of this many pixels upward crosses the whole range.
const TRAVEL: f64 = 200.0;

/// A knob for a whole number within a range. It is drawn in the style's `color`.
struct Dial {
    range: RangeInclusive<f64>,
    value: f64,
    /// Where the needle is, on its way to `value`.
    needle: f64,
    /// The pointer's height when the drag began, and the value then.
    grip: (f64, f64),
}

fn dial(range: RangeInclusive<f64>) -> View<Dial> {
    let value = *range.start();
    View::new(Dial { range, value, needle: value, grip: (0.0, value) })
        .focusable()
        .radius(Length::percent(50.0))
        .cursor(Cursor::RowResize)
}

impl Dial {
    fn span(&self) -> f64 {
        self.range.end() - self.range.start()
    }

    /// Takes a value from the user. Unlike one from the app, it is emitted.
    fn turn_to(&mut self, cx: &mut Cx<'_>, value: f64) {
        let before = self.value;
        self.set_value(cx, value);
        if self.value != before {
            cx.emit(Changed(self.value));
        }
        cx.handled();
    }
}

/// This gives the dial `.value(signal)` and `.on_change(..)`.
impl Control for Dial {
    type Value = f64;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: f64) {
        let value = value.round().clamp(*self.range.start(), *self.range.end());
        if value != self.value && !value.is_nan() {
            self.value = value;
            cx.request_frame();
            cx.request_access();
        }
    }
}

impl Widget for Dial {
    fn name(&self) -> &'static str {
        "dial"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match *event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                self.grip = (pointer.position.y, self.value);
                cx.capture_pointer();
                cx.handled();
            }
            Event::PointerMove(pointer) if cx.has_capture() => {
                let (y, value) = self.grip;
                self.turn_to(cx, value + (y - pointer.position.y) / TRAVEL * self.span());
            }
            Event::Key(press) => match press.key {
                Key::Up | Key::Right => self.turn_to(cx, self.value + 1.0),
                Key::Down | Key::Left => self.turn_to(cx, self.value - 1.0),
                Key::Home => self.turn_to(cx, f64::MIN),
                Key::End => self.turn_to(cx, f64::MAX),
                _ => {}
            },
            Event::Action(Action::Increment) => self.turn_to(cx, self.value + 1.0),
            Event::Action(Action::Decrement) => self.turn_to(cx, self.value - 1.0),
            Event::Action(Action::SetNumber(value)) => self.turn_to(cx, value),
            _ => {}
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, _: Space) -> Measured {
        Measured::new((6.0 * cx.font_size(), 6.0 * cx.font_size()))
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let (content, color) = (cx.content_box(), cx.color());
        let (center, radius) = (content.center(), content.size().min_side() * 0.4);
        let turned = SWEEP * (self.needle - self.range.start()) / self.span();
        let arc = |sweep| Arc::new(center, (radius, radius), START, sweep, 0.0);
        let pen = Stroke::new(radius * 0.16);
        cx.stroke(&arc(SWEEP), &pen, color.multiply_alpha(0.2));
        cx.stroke(&arc(turned), &pen, color);
        cx.fill(&Circle::new(center, radius * 0.7), color.multiply_alpha(0.12));
        let tip = center + Vec2::from_angle(START + turned) * radius * 0.45;
        cx.fill(&Circle::new(tip, radius * 0.12), color);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Slider);
        cx.number(self.value, self.range.clone());
        cx.adjustable(1.0);
    }

    /// The needle closes in on the value. Once it is there, the dial asks for no more frames.
    fn animate(&mut self, cx: &mut Cx<'_>, elapsed: Duration) {
        let behind = (self.value - self.needle) * (-20.0 * elapsed.as_secs_f64()).exp();
        if behind.abs() < self.span() / 1000.0 || cx.ui().reduced_motion() {
            self.needle = self.value;
        } else {
            self.needle = self.value - behind;
            cx.request_frame();
        }
        cx.request_paint();
    }
}

fn main() -> Result<(), cloisonne::Error> {
    cloisonne::run(WindowOptions::new("Dials").size(440.0, 380.0), mixer)
}

pub(crate) fn mixer(ui: &mut Ui) -> View<Panel> {
    let channels = [240.0, 120.0, 80.0].map(|level| ui.signal(level));
    let levels = move |ui: &Ui| channels.map(|channel| channel.get(ui) as u8);
    let swatch = panel().grow(1.0).radius(12).bind_style(move |ui| {
        let [red, green, blue] = levels(ui);
        Style::new().background(Color::from_rgb8(red, green, blue))
    });
    let knob = |name: &'static str, level: Signal<f64>, tint: &str| {
        column()
            .css("align-items: center; gap: 8px; width: 96px")
            .child(dial(0.0..=255.0).label(name).value(level).css(tint))
            .child(text(move |ui| format!("{name} {}", level.get(ui))))
    };
    let knobs = [
        knob("Red", channels[0], "color: #e5484d"),
        knob("Green", channels[1], "color: #30a46c"),
        knob("Blue", channels[2], "color: #0090ff"),
    ];
    column()
        .css("padding: 24px; gap: 24px")
        .child(swatch)
        .child(row().justify_content(Justify::SpaceAround).children(knobs))
}
