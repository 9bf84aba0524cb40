//! Shows Markdown as labels and boxes.

mod anchors;
mod autolink;
mod blocks;
mod code;
mod html;
mod limits;
mod reader;
mod runs;
mod shown;
mod spans;
mod stream;
mod table;
#[cfg(test)]
mod tests;
mod views;

use std::cell::RefCell;
use std::rc::Rc;

use cloisonne_core::kurbo::Rect;
use cloisonne_core::text::Span;
use cloisonne_core::{AccessCx, AnyView, Cx, EventType, Role, Ui, View, Widget};
use cloisonne_widgets::controls::LinkClicked;
pub use code::CodeBlock;
use shown::Children;
use stream::{Patch, Stream};
use views::{Builder, Heading};

use crate::sealed::Sealed;

/// The widget of [`markdown`].
pub struct Markdown {
    builder: Builder,
    stream: Rc<RefCell<Stream>>,
    /// `None` until the first text has come.
    blocks: Option<Children>,
}

/// Shows the CommonMark that `read` gives, with GitHub's tables, tasks, struck text and bare
/// addresses. When that changes, only the blocks that differ do, and text that is added at the end
/// costs the same however much is before it. The user can select across blocks, and copy.
///
/// It opens and loads nothing: HTML shows as the text that it is, and links and images go to the
/// app. A document that would cost far more than its length, or has over 100,000 blocks, shows as
/// its source under a notice that names the limit. It needs the cargo feature `markdown`.
#[track_caller]
pub fn markdown<T: AsRef<str>>(read: impl Fn(&Ui) -> T + 'static) -> View<Markdown> {
    let (builder, stream) = (Builder::default(), Rc::new(RefCell::new(Stream::default())));
    let view =
        View::new(Markdown { builder: builder.clone(), stream: stream.clone(), blocks: None });
    (builder.document.of(view).default_stylesheet(include_str!("markdown.css")).selection_area())
        .bind(Markdown::apply, move |ui| stream.borrow_mut().read(read(ui).as_ref()))
}

/// The builder methods of [`markdown`]. A closure that gets `&Ui` runs again when a signal that it
/// has read changes, such as the words of a search.
pub trait MarkdownView: Sealed {
    /// Handles the activation of a link, and gets its target as it was written. A link to one of the
    /// document's own headings scrolls there instead.
    fn on_link(self, handler: impl FnMut(&mut Ui, &str) + 'static) -> Self;

    /// Makes the view of each image, from its source and its text. Without this, or where it gives
    /// `None`, the text shows.
    ///
    /// The source is whatever the document says, so open it with [`files::within`].
    ///
    /// [`files::within`]: cloisonne_core::files::within
    fn images<V: Into<AnyView>>(
        self,
        build: impl FnMut(&mut Ui, &str, &str) -> Option<V> + 'static,
    ) -> Self;

    /// Makes the view of each block of code, once. It may hold [the usual one](CodeBlock::view).
    fn code_blocks<V: Into<AnyView>>(
        self,
        build: impl FnMut(&mut Ui, CodeBlock) -> V + 'static,
    ) -> Self;

    /// Makes the span of each line in a block of code, from the language and the line.
    fn code_lines(self, show: impl Fn(&Ui, &str, &str) -> Span + 'static) -> Self;

    /// Makes the span of each piece of code in a line. The usual one has the class `inline-code`.
    fn inline_code(self, show: impl Fn(&Ui, &str) -> Span + 'static) -> Self;

    /// Makes the span of each link, from its target and its content. The usual one is
    /// `content.link(target)`.
    fn links(self, show: impl Fn(&Ui, &str, Span) -> Span + 'static) -> Self;

    /// Makes the span of each run of text that has one style and is not code.
    fn text_runs(self, show: impl Fn(&Ui, &str) -> Span + 'static) -> Self;
}

impl MarkdownView for View<Markdown> {
    fn on_link(self, mut handler: impl FnMut(&mut Ui, &str) + 'static) -> Self {
        self.on(move |ui, link: &LinkClicked| handler(ui, &link.target))
    }

    fn images<V: Into<AnyView>>(
        mut self,
        mut build: impl FnMut(&mut Ui, &str, &str) -> Option<V> + 'static,
    ) -> Self {
        let build =
            move |ui: &mut Ui, source: &str, text: &str| build(ui, source, text).map(V::into);
        self.widget_mut().builder.hooks.images.replace(Some(Box::new(build)));
        self
    }

    fn code_blocks<V: Into<AnyView>>(
        mut self,
        mut build: impl FnMut(&mut Ui, CodeBlock) -> V + 'static,
    ) -> Self {
        let build = move |ui: &mut Ui, block| build(ui, block).into();
        self.widget_mut().builder.hooks.code_blocks.replace(Some(Box::new(build)));
        self
    }

    fn code_lines(mut self, show: impl Fn(&Ui, &str, &str) -> Span + 'static) -> Self {
        self.widget_mut().builder.hooks.code_lines.replace(Some(Box::new(show)));
        self
    }

    fn inline_code(mut self, show: impl Fn(&Ui, &str) -> Span + 'static) -> Self {
        self.widget_mut().builder.hooks.inline_code.replace(Some(Box::new(show)));
        self
    }

    fn links(mut self, show: impl Fn(&Ui, &str, Span) -> Span + 'static) -> Self {
        self.widget_mut().builder.hooks.links.replace(Some(Box::new(show)));
        self
    }

    fn text_runs(mut self, show: impl Fn(&Ui, &str) -> Span + 'static) -> Self {
        self.widget_mut().builder.hooks.text_runs.replace(Some(Box::new(show)));
        self
    }
}

impl Markdown {
    fn apply(&mut self, cx: &mut Cx<'_>, patch: Option<Patch>) {
        let id = cx.id();
        if let Some(patch) = patch {
            self.blocks.get_or_insert_with(|| Children::new(id)).apply(
                cx.ui(),
                &self.builder,
                patch,
            );
        }
    }

    /// Adds to the end of the source, until the view's own closure next runs. Unlike a change
    /// through that, it neither copies nor compares the text before.
    pub fn push_str(&mut self, cx: &mut Cx<'_>, more: &str) {
        let patch = self.stream.borrow_mut().push_str(more);
        self.apply(cx, Some(patch));
    }

    /// Scrolls to the heading that `#name` would link to, and says whether there is one.
    pub fn show_heading(&mut self, cx: &mut Cx<'_>, name: &str) -> bool {
        /// A rectangle taller than any view is shown from its top.
        const TALL: f64 = 1e6;
        let (ui, blocks) = (cx.ui(), self.blocks.as_ref().map_or(&[][..], |own| &own.shown));
        let Some(heading) = anchors::heading_named(ui, blocks, name) else { return false };
        ui.reveal(heading);
        ui.update(heading.typed::<Heading>(), |_, cx| cx.reveal(Rect::new(0.0, 0.0, 0.0, TALL)));
        true
    }

    fn follow(&mut self, cx: &mut Cx<'_>, target: &str) {
        if !target.strip_prefix('#').is_some_and(|name| self.show_heading(cx, name)) {
            cx.emit(LinkClicked::new(target));
        }
    }
}

impl Widget for Markdown {
    fn name(&self) -> &'static str {
        "markdown-view"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<LinkClicked>()
    }

    /// An empty document is not a tab stop, as it has nothing to select, and nor is one in a larger area.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, is_shown) = (cx.id(), cx.content_box().height() > 0.0);
        let ui = cx.ui();
        let is_in_area = ui.parent(id).is_some_and(|parent| ui.is_text_selectable(parent));
        ui.set_tab_stop(id, is_shown && !is_in_area);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Document);
    }
}
