//! Text to read.

mod links;

use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::Styled;
use cloisonne_core::style::{TextOverflow, TextWrap};
use cloisonne_core::text::{Highlight, HighlightLayer, Span, TextLayout};
use cloisonne_core::{AccessCx, Cx, Event, MeasureCx, Measured, PaintCx, Role, Space};
use cloisonne_core::{EventType, Ui, View, Widget};
use links::{Links, Targets};

use crate::sealed::Sealed;

/// Text of this many bytes is painted only near the viewport, and so is repainted as it scrolls.
const LONG: usize = 8192;

/// Text that wraps to its box. Its type in stylesheets is `label`.
///
/// It has the class `selectable` if it is, and `over-link` while the pointer is on a link.
#[derive(Default)]
pub struct Label {
    layout: TextLayout,
    /// It is allocated only for text that is selectable or has had links.
    pointing: Option<Box<Pointing>>,
}

#[derive(Default)]
struct Pointing {
    is_selectable: bool,
    links: Links,
    /// The text's top left, as last laid out.
    origin: Point,
    /// Whether the last accessibility update included the text's characters.
    is_described: bool,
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
    /// Lets the user select the text and copy it. The selectable labels of one list select together.
    fn selectable(self) -> Self;

    /// Marks the bytes that `read` gives, such as the hits of a search.
    fn highlights(self, read: impl Fn(&Ui) -> Vec<(Range<usize>, Highlight)> + 'static) -> Self;

    /// Keeps each line whole, and ends it with "…" where it does not fit.
    fn ellipsis(self) -> Self;

    /// Handles the activation of a link, and gets its target.
    fn on_link(self, handler: impl FnMut(&mut Ui, &str) + 'static) -> Self;
}

impl LabelView for View<Label> {
    fn selectable(self) -> Self {
        self.set(Label::set_selectable, true)
    }

    #[track_caller]
    fn highlights(self, read: impl Fn(&Ui) -> Vec<(Range<usize>, Highlight)> + 'static) -> Self {
        self.bind(|label, cx, all| label.set_highlights(cx, HighlightLayer(0), all), read)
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

    /// The part of the text that the user has selected.
    pub fn selected_text(&self) -> &str {
        &self.text()[self.layout.selection()]
    }

    /// Shows plain text.
    pub fn set_text(&mut self, cx: &mut Cx<'_>, text: impl Into<String>) {
        if cx.set_text(&mut self.layout, text) {
            self.changed(cx, Targets::default());
        }
    }

    /// Shows spans, one after another.
    pub fn set_spans(&mut self, cx: &mut Cx<'_>, spans: impl IntoIterator<Item = Span>) {
        let targets = self.pointing.as_ref().map(|own| own.links.targets(&self.layout));
        if cx.set_spans(&mut self.layout, spans) {
            if self.layout.links().next().is_some() {
                self.pointing.get_or_insert_default();
            }
            self.changed(cx, targets.unwrap_or_default());
        }
    }

    /// Replaces one layer of highlights. They keep their offsets when the text changes.
    pub fn set_highlights(
        &mut self,
        cx: &mut Cx<'_>,
        layer: HighlightLayer,
        highlights: impl IntoIterator<Item = (Range<usize>, Highlight)>,
    ) {
        if self.layout.set_highlights(layer, highlights) {
            cx.request_layout();
        }
    }

    /// Lets the user select and copy the text, or not.
    pub fn set_selectable(&mut self, cx: &mut Cx<'_>, selectable: bool) {
        if self.pointing.as_ref().is_some_and(|own| own.is_selectable) != selectable {
            self.pointing.get_or_insert_default().is_selectable = selectable;
            let id = cx.id();
            cx.ui().set_class(id, "selectable", selectable);
            cx.ui().set_text_selectable(id, selectable);
            self.changed(cx, Targets::default());
        }
    }

    fn changed(&mut self, cx: &mut Cx<'_>, targets: Targets) {
        if let Some(pointing) = &mut self.pointing {
            let (id, has_links) = (cx.id(), self.layout.links().next().is_some());
            pointing.links.follow_text(&mut self.layout, targets);
            cx.ui().set_class(id, "over-link", false);
            if has_links || pointing.is_selectable {
                cx.ui().set_tab_stop(id, has_links);
            } else {
                cx.ui().set_unfocusable(id);
            }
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
            pointing.links.event(cx, &mut self.layout, event);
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
        cx.text(&mut self.layout, content.origin());
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Label);
        cx.value(&self.layout.spoken(0..usize::MAX));
        let Some(own) = &mut self.pointing else { return };
        let (selected, text) = (self.layout.selection(), &mut self.layout);
        match (std::mem::replace(&mut own.is_described, own.is_selectable), own.is_selectable) {
            (false, true) => cx.selectable_text(text, own.origin, selected),
            (true, true) => cx.selectable_text_again(text, own.origin, selected),
            (_, false) => {}
        }
        cx.links(text, own.origin, own.links.focused);
    }
}
