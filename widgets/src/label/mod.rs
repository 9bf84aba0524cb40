//! Text to read.

mod pointing;

use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::Styled;
use cloisonne_core::style::{TextOverflow, TextWrap};
use cloisonne_core::text::{Span, TextLayout, Unit};
use cloisonne_core::{AccessCx, Cx, Event, MeasureCx, Measured, PaintCx, Role, Space};
use cloisonne_core::{EventType, Ui, View, Widget};
use pointing::Pointing;

use crate::sealed::Sealed;

/// Text of this many bytes is painted only near the viewport, and so is repainted as it scrolls.
const LONG: usize = 8192;

/// Text that wraps to its box. Its type in stylesheets is `label`.
///
/// It has the class `selectable` if it is, and `over-link` while the pointer is on a link.
#[derive(Default)]
pub struct Label {
    layout: TextLayout,
    /// Selection and link state, allocated only for text that is selectable or has had links.
    pointing: Option<Box<Pointing>>,
}

/// Emitted by a [`Label`] when one of its links is activated.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkClicked {
    /// What was given to [`Span::link`].
    pub target: String,
}

impl LinkClicked {
    /// The event, for a control of your own to emit.
    pub fn new(target: impl Into<String>) -> Self {
        Self { target: target.into() }
    }
}

/// A label with fixed text.
pub fn label(text: impl Into<String>) -> View<Label> {
    View::new(Label::new(text.into()))
}

/// A label whose text follows the signals that `read` reads.
#[track_caller]
pub fn text<T: Into<String> + 'static>(read: impl Fn(&Ui) -> T + 'static) -> View<Label> {
    View::new(Label::default()).bind(Label::set_text, read)
}

/// A label of styled spans and links.
pub fn rich_label(spans: impl IntoIterator<Item = Span>) -> View<Label> {
    View::new(Label::default()).set(Label::set_spans, Vec::from_iter(spans))
}

/// The builder methods of a [`Label`].
pub trait LabelView: Sealed {
    /// Lets the user select the text with the pointer, and copy it.
    fn selectable(self) -> Self;

    /// Keeps each line whole, and ends it with "…" where it does not fit.
    fn ellipsis(self) -> Self;

    /// Handles the activation of a link, and gets its target.
    fn on_link(self, handler: impl FnMut(&mut Ui, &str) + 'static) -> Self;
}

impl LabelView for View<Label> {
    fn selectable(self) -> Self {
        self.set(Label::set_selectable, true)
    }

    fn ellipsis(self) -> Self {
        self.text_wrap(TextWrap::NoWrap).text_overflow(TextOverflow::Ellipsis)
    }

    fn on_link(self, mut handler: impl FnMut(&mut Ui, &str) + 'static) -> Self {
        self.on(move |ui, link: &LinkClicked| handler(ui, &link.target))
    }
}

impl Label {
    /// The widget that a string stands for, where a view is wanted.
    pub fn new(text: String) -> Self {
        Self { layout: TextLayout::new(text), pointing: None }
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        self.layout.text()
    }

    /// The text that the user has selected.
    pub fn selected_text(&self) -> &str {
        &self.text()[self.pointing.as_ref().map_or(0..0, |pointing| pointing.selection.clone())]
    }

    /// Shows plain text.
    pub fn set_text(&mut self, cx: &mut Cx<'_>, text: impl Into<String>) {
        if cx.set_text(&mut self.layout, text) {
            self.changed(cx);
        }
    }

    /// Shows spans, one after another.
    pub fn set_spans(&mut self, cx: &mut Cx<'_>, spans: impl IntoIterator<Item = Span>) {
        if cx.set_spans(&mut self.layout, spans) {
            if self.layout.links().next().is_some() {
                self.pointing.get_or_insert_default();
            }
            self.changed(cx);
        }
    }

    /// Lets the user select and copy the text, or not.
    pub fn set_selectable(&mut self, cx: &mut Cx<'_>, selectable: bool) {
        if self.pointing.as_ref().is_some_and(|pointing| pointing.selectable) != selectable {
            self.pointing.get_or_insert_default().selectable = selectable;
            let id = cx.id();
            cx.ui().set_class(id, "selectable", selectable);
            self.changed(cx);
        }
    }

    /// Shows part of a selection that spans several labels.
    pub fn show_selected(&mut self, cx: &mut Cx<'_>, bytes: Range<usize>) {
        if self.pointing.is_some() || !bytes.is_empty() {
            let origin = cx.text_box(&mut self.layout).origin();
            let pointing = self.pointing.get_or_insert_default();
            (pointing.selection, pointing.origin) = (bytes, origin);
            cx.request_paint();
        }
    }

    /// The bytes of the `unit` nearest to a point of the border box.
    pub fn range_at(&mut self, cx: &mut Cx<'_>, point: Point, unit: Unit) -> Range<usize> {
        let point = point + cx.scroll_offset() - cx.text_box(&mut self.layout).origin().to_vec2();
        self.layout.range_at(cx, point, unit)
    }

    fn changed(&mut self, cx: &mut Cx<'_>) {
        if let Some(pointing) = &mut self.pointing {
            pointing.reset(cx, &self.layout);
        }
        cx.request_layout();
    }
}

impl Widget for Label {
    fn name(&self) -> &'static str {
        "label"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<LinkClicked>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        if let Some(pointing) = &mut self.pointing {
            pointing.event(cx, &mut self.layout, event);
        }
    }

    fn measure(&mut self, cx: &mut MeasureCx<'_>, space: Space) -> Measured {
        cx.text(&mut self.layout, space)
    }

    fn text_layout(&mut self) -> Option<&mut TextLayout> {
        Some(&mut self.layout)
    }

    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let is_long = self.text().len() >= LONG;
        let part = is_long.then(|| cx.near_view() - cx.content_box().origin().to_vec2());
        if self.layout.set_drawn_part(part) {
            cx.request_paint();
        }
        if let Some(pointing) = &mut self.pointing {
            pointing.origin = cx.text_box(&mut self.layout).origin();
            cx.request_access();
        }
    }

    fn paint(&mut self, cx: &mut PaintCx<'_>) {
        let content = cx.text_box(&mut self.layout);
        if let Some(pointing) = &self.pointing {
            pointing.paint(cx, &mut self.layout);
        }
        cx.text(&mut self.layout, content.origin());
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Label);
        cx.value(self.layout.text());
        if let Some(pointing) = &mut self.pointing {
            pointing.access(cx, &mut self.layout);
        }
    }
}
