//! Shows Markdown as labels and boxes.

mod blocks;
mod limits;
mod selection;
mod views;

use cloisonne_core::kurbo::Rect;
use cloisonne_core::style::State;
use cloisonne_core::text::Unit;
use cloisonne_core::{AccessCx, AnyView, Cx, EditAction, Event, EventType, Modifiers};
use cloisonne_core::{PointerButton, Role, Shortcut, Ui, View, Widget};
use selection::Selection;
use views::Builder;

use crate::sealed::Sealed;
use cloisonne_widgets::controls::LinkClicked;

/// The widget of [`markdown`].
pub struct Markdown {
    builder: Builder,
    selection: Selection,
}

/// Shows the CommonMark that `read` gives, with tables, tasks and struck text. When that changes,
/// only the blocks that differ are built again. The user can select across blocks, and copy.
///
/// It opens and loads nothing: HTML shows as the text that it is, and links and images go to the
/// app. A document that would cost far more than its length, or has over 100,000 blocks, shows as
/// its source under a notice that names the limit. It needs the cargo feature `markdown`.
#[track_caller]
pub fn markdown<T: AsRef<str>>(read: impl Fn(&Ui) -> T + 'static) -> View<Markdown> {
    let (builder, read) = (Builder::default(), std::rc::Rc::new(read));
    let view = View::new(Markdown { builder: builder.clone(), selection: Selection::default() })
        .default_stylesheet(include_str!("markdown.css"));
    let followed = read.clone();
    (builder.document.of(view).focusable())
        .bind(
            |own, cx, ()| {
                own.selection.clear(cx.ui());
                own.offer_actions(cx)
            },
            move |ui| _ = followed(ui),
        )
        .keyed(move |ui| blocks::read(read(ui).as_ref()), move |ui, block| builder.block(ui, block))
}

/// The builder methods of [`markdown`].
pub trait MarkdownView: Sealed {
    /// Handles the activation of a link, and gets its target as it was written.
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
        self.widget_mut().builder.images.replace(Some(Box::new(build)));
        self
    }
}

impl Markdown {
    /// The text that the user has selected, with a line for each block.
    pub fn selected_text(&self, ui: &Ui) -> String {
        if self.selection.is_empty() { String::new() } else { self.selection.text(ui) }
    }

    fn offer_actions(&self, cx: &mut Cx<'_>) {
        let copy = (!self.selection.is_empty()).then_some(EditAction::Copy);
        cx.offer_actions(copy.into_iter().chain([EditAction::SelectAll]));
    }

    fn perform(&mut self, cx: &mut Cx<'_>, action: EditAction) {
        let (id, ui) = (cx.id(), cx.ui());
        match action {
            EditAction::SelectAll => self.selection.select_all(ui, id),
            EditAction::Copy if !self.selection.is_empty() => {
                ui.set_clipboard_text(&self.selection.text(ui))
            }
            _ => return,
        }
        cx.handled();
    }
}

impl Widget for Markdown {
    fn name(&self) -> &'static str {
        "markdown-view"
    }

    fn emits(&self, event: EventType) -> bool {
        event.is::<LinkClicked>()
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        let id = cx.id();
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                let (unit, extends) =
                    (Unit::of_clicks(pointer.clicks), pointer.modifiers.contains(Modifiers::SHIFT));
                self.selection.press(cx.ui(), id, pointer.window_position, unit, extends);
                // Take the focus back, since a label with links may have taken it on this press.
                cx.ui().focus_in_place(id);
                cx.capture_pointer();
                cx.handled();
            }
            Event::PointerMove(pointer) if cx.has_capture() => {
                self.selection.drag(
                    cx.ui(),
                    pointer.window_position,
                    Unit::of_clicks(pointer.clicks),
                );
                cx.reveal(Rect::from_points(pointer.position, pointer.position));
            }
            Event::PointerUp(_) if cx.has_capture() && !self.selection.is_empty() => {
                let text = self.selection.text(cx.ui());
                cx.ui().set_primary_selection(&text);
            }
            Event::Key(press) if Shortcut::command('a').matches(press) => {
                self.perform(cx, EditAction::SelectAll)
            }
            Event::Key(press) if Shortcut::command('c').matches(press) => {
                self.perform(cx, EditAction::Copy)
            }
            Event::EditAction(action) => self.perform(cx, *action),
            // The selection is kept when the focus is lost only because another window is active.
            Event::FocusLost if !cx.has_state(State::Focus) => self.selection.clear(cx.ui()),
            Event::FocusGained => {}
            _ => return,
        }
        self.offer_actions(cx);
    }

    /// An empty document is not a tab stop, as it has nothing to select.
    fn laid_out(&mut self, cx: &mut Cx<'_>) {
        let (id, is_shown) = (cx.id(), cx.content_box().height() > 0.0);
        cx.ui().set_tab_stop(id, is_shown);
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(Role::Document);
    }
}
