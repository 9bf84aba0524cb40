use std::ops::RangeInclusive;

use cloisonne_core::style::{FlexDirection, Overflow, Style, Styled};
use cloisonne_core::{AnyView, Axis, Changed, Control, Cx, Event, EventType, Handle, View, Widget};

use crate::divider::{Divider, REACH, divider};
use crate::sealed::Sealed;
use cloisonne_widgets::authoring::part;

/// How much of the room a key press moves the divider by.
const STEP: f64 = 0.02;

/// Two panes and a line that the user moves between them. Its value is the first pane's share of
/// the room, from 0 to 1.
///
/// In stylesheets it is a `splitter`, which holds a `pane`, a `divider` and another `pane`.
#[derive(Debug)]
pub struct Splitter {
    axis: Axis,
    share: f64,
    limits: RangeInclusive<f64>,
    divider_label: String,
    divider: Option<Handle<Divider>>,
}

/// Puts `first` and `second` along `axis`, with half of the room each to begin with.
pub fn splitter(
    axis: Axis,
    first: impl Into<AnyView>,
    second: impl Into<AnyView>,
) -> View<Splitter> {
    let pane = |content: AnyView| {
        let pane = part("pane").flex_direction(FlexDirection::Column);
        pane.basis(0).overflow(Overflow::Hidden).child(content.grow(1.0))
    };
    let divider_label = "Resize".into();
    View::new(Splitter { axis, share: 0.5, limits: 0.1..=0.9, divider_label, divider: None })
        .flex_direction(match axis {
            Axis::Horizontal => FlexDirection::Row,
            Axis::Vertical => FlexDirection::Column,
        })
        .min_width(0)
        .min_height(0)
        .children([pane(first.into()), pane(second.into())])
}

/// The builder methods of a [`splitter`].
pub trait SplitterView: Sealed {
    /// The least and greatest share of the first pane. They are 0.1 and 0.9 unless set.
    fn limits(self, limits: RangeInclusive<f64>) -> Self;

    /// What screen readers call the divider, usually the name of the first pane.
    fn divider_label(self, label: impl Into<String>) -> Self;
}

impl SplitterView for View<Splitter> {
    fn limits(mut self, limits: RangeInclusive<f64>) -> Self {
        let within = |share: f64, or| if share.is_nan() { or } else { share.clamp(0.0, 1.0) };
        let least = within(*limits.start(), 0.0);
        self.widget_mut().limits = least..=within(*limits.end(), 1.0).max(least);
        self
    }

    fn divider_label(mut self, label: impl Into<String>) -> Self {
        self.widget_mut().divider_label = label.into();
        self
    }
}

impl Splitter {
    /// The first pane's share of the room.
    pub fn value(&self) -> f64 {
        self.share
    }

    fn add_divider(&mut self, cx: &mut Cx<'_>) {
        let this = cx.id().typed::<Self>();
        let view = divider(self.axis, self.limits.clone(), STEP)
            .label(std::mem::take(&mut self.divider_label))
            .focusable()
            .shrink(0.0)
            .z_index(1)
            .on(move |ui, &Changed(share): &Changed<f64>| {
                ui.update(this, |splitter, cx| splitter.set_value(cx, share));
                ui.emit(this, Changed(share));
            });
        // Only the line takes up room.
        let view = match self.axis {
            Axis::Horizontal => view.margin_x(-REACH),
            Axis::Vertical => view.margin_y(-REACH),
        };
        self.divider = Some(cx.ui().insert(this, 1, view).typed());
    }
}

impl Control for Splitter {
    type Value = f64;

    fn set_value(&mut self, cx: &mut Cx<'_>, share: f64) {
        if !share.is_nan() {
            self.share = share.clamp(*self.limits.start(), *self.limits.end());
        }
        let (id, share) = (cx.id(), self.share);
        if let ([first, _, second, ..], Some(divider)) = (&cx.ui().children(id)[..], self.divider) {
            // Factors that add up to less than one would leave room unused.
            for (&pane, share) in [(first, share), (second, 1.0 - share)] {
                cx.ui().merge_style(pane, &Style::new().grow((share * 100.0) as f32));
            }
            cx.ui().update(divider, |divider, cx| divider.set_value(cx, share));
        }
    }
}

impl Widget for Splitter {
    fn name(&self) -> &'static str {
        "splitter"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<Changed<f64>>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if *event == Event::Mounted {
            self.add_divider(cx);
            self.set_value(cx, self.share);
        }
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let size = cx.content_box().size();
        let room = if self.axis == Axis::Horizontal { size.width } else { size.height } - 1.0;
        if let Some(divider) = self.divider {
            cx.ui().update(divider, |divider, _| divider.per_pixel = room.max(1.0).recip());
        }
    }
}
