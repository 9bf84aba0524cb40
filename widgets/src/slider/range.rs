//! Two sliders, one over the other, each of which stops at the other's thumb.

use std::ops::RangeInclusive;

use cloisonne_core::style::{Style, Styled};
use cloisonne_core::{AccessCx, Axis, Changed, Control, Cx, Event, EventType, Handle};
use cloisonne_core::{PointerButton, Role, View, Widget};

use super::{Slider, SliderView, ordered, slider};
use crate::authoring::{find_part, part, translated_label};

/// The widget of [`range_slider`].
#[derive(Debug)]
pub struct RangeSlider {
    limits: RangeInclusive<f64>,
    step: Option<f64>,
    axis: Axis,
    /// The lower and upper sliders, once the widget is mounted.
    sliders: Vec<Handle<Slider>>,
}

/// Two thumbs on one track. Its value is the range between them, which starts as the whole.
///
/// Give it a [`View::label`] for screen readers.
pub fn range_slider(limits: RangeInclusive<f64>) -> View<RangeSlider> {
    let rail = part("rail").children(["below", "band", "above"].map(part));
    View::new(RangeSlider { limits, step: None, axis: Axis::Horizontal, sliders: Vec::new() })
        .child(rail)
}

impl SliderView for View<RangeSlider> {
    fn step(mut self, step: f64) -> Self {
        self.widget_mut().step = Some(step);
        self
    }

    fn vertical(mut self) -> Self {
        self.widget_mut().axis = Axis::Vertical;
        self.class("vertical").on_mount(|ui, slider| ui.set_takes_finger_drags(slider, true))
    }
}

impl RangeSlider {
    fn add_sliders(&mut self, cx: &mut Cx<'_>) {
        let this = cx.id().typed::<Self>();
        for name in ["Minimum", "Maximum"] {
            let view =
                translated_label(slider(self.limits.clone()), name).on_change(move |ui, _| {
                    ui.update(this, |own, cx| {
                        let [low, high] = own.ends(cx, Slider::value);
                        own.set_value(cx, low..=high);
                        cx.emit(Changed(low..=high));
                    });
                });
            let view = self.step.into_iter().fold(view, SliderView::step);
            let view = if self.axis == Axis::Vertical { view.vertical() } else { view };
            self.sliders.push(cx.ui().append(this, view));
        }
        self.set_value(cx, self.limits.clone());
    }

    fn ends(&self, cx: &mut Cx<'_>, read: fn(&Slider) -> f64) -> [f64; 2] {
        let ui = &*cx.ui();
        [0, 1].map(|end| self.sliders.get(end).and_then(|&own| ui.widget(own)).map_or(0.0, read))
    }
}

impl Control for RangeSlider {
    type Value = RangeInclusive<f64>;

    fn set_value(&mut self, cx: &mut Cx<'_>, value: RangeInclusive<f64>) {
        let (id, (low, high)) = (cx.id(), ordered(value));
        for (&own, (value, stops)) in
            self.sliders.iter().zip([(low, (f64::MIN, high)), (high, (low, f64::MAX))])
        {
            cx.ui().update(own, |slider, cx| {
                slider.stops = stops;
                slider.set_value(cx, value);
            });
        }
        let [low, high] = self.ends(cx, Slider::fraction);
        for (name, share) in [("below", low), ("band", high - low), ("above", 1.0 - high)] {
            if let Some(part) = find_part(cx.ui(), id, name) {
                cx.ui().merge_style(part, &Style::new().grow(share as f32));
            }
        }
    }
}

impl Widget for RangeSlider {
    fn name(&self) -> &'static str {
        "range-slider"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<RangeInclusive<f64>>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match (event, &self.sliders[..]) {
            (Event::Mounted, _) => self.add_sliders(cx),
            // A press goes to the nearer thumb, or if they coincide, to the one that can move that
            // way.
            (Event::PointerDown(pointer), &[lower, upper])
                if pointer.button == PointerButton::Primary =>
            {
                let [low, high] = self.ends(cx, Slider::fraction);
                let Some(origin) = cx.ui().layout_box(lower).map(|placed| placed.origin()) else {
                    return;
                };
                let mut pointer = *pointer;
                pointer.position -= origin.to_vec2();
                let share = cx.ui().update(lower, |slider, cx| {
                    let (start, length, _) = slider.travel(cx);
                    (slider.along(pointer.position) - start) / length
                });
                let is_upper = high == 0.0 || low < 1.0 && share > Some(low.midpoint(high));
                cx.ui().update(if is_upper { upper } else { lower }, |slider, cx| {
                    cx.focus();
                    slider.event(cx, &Event::PointerDown(pointer));
                });
                cx.handled();
            }
            _ => {}
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Group);
    }
}
