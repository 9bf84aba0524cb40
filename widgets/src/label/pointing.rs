//! Selection and links in a label.

use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::State;
use cloisonne_core::text::{TextLayout, Unit};
use cloisonne_core::{AccessCx, Action, Cx, Event, Key, KeyPress, Modifiers, PointerButton};
use cloisonne_core::{EditAction, PaintCx, Pointer, Shortcut};

use super::LinkClicked;

#[derive(Default)]
pub(super) struct Pointing {
    pub selectable: bool,
    pub selection: Range<usize>,
    /// The text's top left, as last laid out.
    pub origin: Point,
    /// What the press that began a drag selected.
    grabbed: Range<usize>,
    pressed_link: Option<usize>,
    /// The link that Enter follows. Tab visits each before it leaves the label.
    focused_link: Option<usize>,
    /// Whether the last accessibility update included the text's characters.
    is_described: bool,
}

impl Pointing {
    /// Clears the selection and link state that referred to the old text.
    pub fn reset(&mut self, cx: &mut Cx<'_>, text: &TextLayout) {
        let (id, links) = (cx.id(), text.links().count());
        (self.selection, self.grabbed, self.pressed_link) = (0..0, 0..0, None);
        self.focused_link = self.focused_link.filter(|&index| index < links);
        cx.ui().set_class(id, "over-link", false);
        if links > 0 || self.selectable {
            cx.ui().set_tab_stop(id, links > 0);
        } else {
            cx.ui().set_unfocusable(id);
        }
    }

    pub fn event(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, event: &Event) {
        let (id, before) = (cx.id(), (self.selection.clone(), self.focused_link));
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                self.press(cx, text, pointer);
            }
            Event::PointerMove(pointer) if cx.has_capture() => self.drag(cx, text, pointer),
            Event::PointerMove(pointer) => {
                let over = self.link_under(cx, text, pointer).is_some();
                cx.ui().set_class(id, "over-link", over);
            }
            Event::PointerLeave => cx.ui().set_class(id, "over-link", false),
            Event::PointerUp(pointer) => {
                if cx.has_capture() {
                    self.offer_selection(cx, text);
                }
                let link = self.pressed_link.take().filter(|_| self.selection.is_empty());
                if link == self.link_under(cx, text, pointer) {
                    follow(cx, text, link);
                }
            }
            Event::PointerCancel => self.pressed_link = None,
            Event::Key(press) => self.key(cx, text, press),
            Event::EditAction(action) => self.perform(cx, text, *action),
            Event::FocusGained if self.selection.is_empty() => {
                let backwards = cx.held_key().is_some_and(|press| is_tab(&press, Modifiers::SHIFT));
                let last = text.links().count().checked_sub(1);
                self.focused_link = last.map(|last| if backwards { last } else { 0 });
            }
            // The selection is kept when the focus is lost only because another window is active.
            Event::FocusLost if !cx.has_state(State::Focus) => {
                self.focused_link = None;
                // In a label that is not selectable, the selection belongs to the enclosing
                // document.
                if self.selectable {
                    self.selection = 0..0;
                }
            }
            Event::Action(Action::ClickPart(link)) => follow(cx, text, Some(*link as usize)),
            Event::Action(Action::Select(asked)) if self.selectable => {
                self.selection = text.requested_range(asked).unwrap_or_default();
            }
            _ => {}
        }
        if self.selectable && cx.has_state(State::Focus) {
            let copy = (!self.selection.is_empty()).then_some(EditAction::Copy);
            cx.offer_actions(copy.into_iter().chain([EditAction::SelectAll]));
        }
        if before != (self.selection.clone(), self.focused_link) {
            cx.request_paint();
            cx.request_access();
        }
    }

    fn press(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, pointer: &Pointer) {
        (self.pressed_link, self.focused_link) = (self.link_under(cx, text, pointer), None);
        if self.selectable || self.pressed_link.is_some() {
            self.selection = 0..0;
            if !pointer.modifiers.contains(Modifiers::SHIFT) {
                self.grabbed = self.range_at(cx, text, pointer);
            }
            self.drag(cx, text, pointer);
            cx.capture_pointer();
            cx.handled();
        }
    }

    fn drag(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, pointer: &Pointer) {
        if self.selectable {
            let range = self.range_at(cx, text, pointer);
            self.selection = range.start.min(self.grabbed.start)..range.end.max(self.grabbed.end);
        }
    }

    fn key(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, press: &KeyPress) {
        let next = self.focused_link.map_or(0, |link| link + 1);
        if is_tab(press, Modifiers::NONE) && next < text.links().count() {
            self.focused_link = Some(next);
        } else if is_tab(press, Modifiers::SHIFT) && next > 1 {
            self.focused_link = Some(next - 2);
        } else if Shortcut::from(Key::Enter).matches(press) && self.focused_link.is_some() {
            follow(cx, text, self.focused_link);
        } else if Shortcut::command('a').matches(press) {
            return self.perform(cx, text, EditAction::SelectAll);
        } else if Shortcut::command('c').matches(press) {
            return self.perform(cx, text, EditAction::Copy);
        } else {
            return;
        }
        cx.handled();
    }

    fn perform(&mut self, cx: &mut Cx<'_>, text: &TextLayout, action: EditAction) {
        match action {
            _ if !self.selectable => return,
            EditAction::SelectAll => {
                self.selection = 0..text.text().len();
                self.offer_selection(cx, text);
            }
            EditAction::Copy if !self.selection.is_empty() => {
                cx.ui().set_clipboard_text(&text.text()[self.selection.clone()]);
            }
            _ => return,
        }
        cx.handled();
    }

    fn offer_selection(&self, cx: &mut Cx<'_>, text: &TextLayout) {
        if !self.selection.is_empty() {
            cx.ui().set_primary_selection(&text.text()[self.selection.clone()]);
        }
    }

    fn point(&self, cx: &Cx<'_>, pointer: &Pointer) -> Point {
        pointer.position + cx.scroll_offset() - self.origin.to_vec2()
    }

    fn range_at(&self, cx: &mut Cx<'_>, text: &mut TextLayout, pointer: &Pointer) -> Range<usize> {
        text.range_at(cx, self.point(cx, pointer), Unit::of_clicks(pointer.clicks))
    }

    fn link_under(
        &self,
        cx: &mut Cx<'_>,
        text: &mut TextLayout,
        pointer: &Pointer,
    ) -> Option<usize> {
        let offset = text.offset_under(cx, self.point(cx, pointer))?;
        text.links().position(|(bytes, _)| bytes.contains(&offset))
    }

    /// The focused link is marked as a selection is.
    pub fn paint(&self, cx: &mut PaintCx<'_>, text: &mut TextLayout) {
        let link = self.focused_link.and_then(|link| text.links().nth(link)).map(|link| link.0);
        for bytes in link.into_iter().chain([self.selection.clone()]) {
            cx.text_selection(text, self.origin, bytes);
        }
    }

    pub fn access(&mut self, cx: &mut AccessCx<'_>, text: &mut TextLayout) {
        match (std::mem::replace(&mut self.is_described, self.selectable), self.selectable) {
            (false, true) => cx.selectable_text(text, self.origin, self.selection.clone()),
            (true, true) => cx.selectable_text_again(text, self.origin, self.selection.clone()),
            (_, false) => {}
        }
        cx.links(text, self.origin, self.focused_link);
    }
}

fn is_tab(press: &KeyPress, modifiers: Modifiers) -> bool {
    Shortcut::new(modifiers, Key::Tab).matches(press)
}

fn follow(cx: &mut Cx<'_>, text: &TextLayout, link: Option<usize>) {
    if let Some((_, target)) = link.and_then(|link| text.links().nth(link)) {
        cx.emit(LinkClicked { target: target.to_owned() });
    }
}
