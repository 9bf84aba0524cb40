//! Following the links in a label.

use std::ops::Range;

use cloisonne_core::kurbo::Point;
use cloisonne_core::style::State;
use cloisonne_core::text::TextLayout;
use cloisonne_core::{Action, Cx, Event, Key, KeyPress, Modifiers, PointerButton};
use cloisonne_core::{Pointer, Shortcut};

use super::LinkClicked;

pub(super) type Targets = [Option<String>; 2];

#[derive(Default)]
pub(super) struct Links {
    pressed: Option<usize>,
    /// The link that Enter follows. Tab visits each before it leaves the label.
    pub focused: Option<usize>,
}

impl Links {
    pub fn event(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, event: &Event) {
        let (id, before) = (cx.id(), self.focused);
        match event {
            Event::PointerDown(pointer) if pointer.button == PointerButton::Primary => {
                (self.pressed, self.focused) = (under(cx, text, pointer), None);
                // In text that can be selected, a drag from a link selects.
                if self.pressed.is_some() && !cx.ui().is_text_selectable(id) {
                    cx.capture_pointer();
                    cx.handled();
                }
            }
            Event::PointerMove(pointer) => {
                let over = under(cx, text, pointer).is_some();
                cx.ui().set_class(id, "over-link", over);
            }
            Event::PointerLeave => cx.ui().set_class(id, "over-link", false),
            Event::PointerUp(pointer) => {
                let link = self.pressed.take().filter(|_| text.selection().is_empty());
                if link == under(cx, text, pointer) {
                    follow(cx, text, link);
                }
            }
            Event::PointerCancel => self.pressed = None,
            Event::Key(press) if cx.has_state(State::Focus) => self.key(cx, text, press),
            Event::FocusGained if text.selection().is_empty() => {
                let backwards = cx.held_key().is_some_and(|press| is_tab(&press, Modifiers::SHIFT));
                let last = text.links().count().checked_sub(1);
                self.focused = last.map(|last| if backwards { last } else { 0 });
            }
            Event::FocusLost if !cx.has_state(State::Focus) => self.focused = None,
            Event::Action(Action::ClickPart(link)) => follow(cx, text, Some(*link as usize)),
            _ => {}
        }
        if before != self.focused {
            let (link, corner) = (self.show_focus(text), cx.text_box(text).origin().to_vec2());
            // A press is about to choose its own link, and must not scroll.
            if let Some(&rect) = text.rects(cx, link).first().filter(|_| cx.held_key().is_some()) {
                cx.reveal(rect + corner);
            }
            cx.request_paint();
            cx.request_access();
        }
    }

    /// The targets of the pressed and the focused link.
    pub fn targets(&self, text: &TextLayout) -> Targets {
        [self.pressed, self.focused].map(|link| Some(text.links().nth(link?)?.1.to_owned()))
    }

    /// Finds those links again in a text that has changed.
    pub fn follow_text(&mut self, text: &mut TextLayout, targets: Targets) {
        for (link, target) in [&mut self.pressed, &mut self.focused].into_iter().zip(targets) {
            let alike = text.links().enumerate().filter(|own| Some(own.1.1) == target.as_deref());
            *link = link.and_then(|old| alike.map(|own| own.0).min_by_key(|new| new.abs_diff(old)));
        }
        self.show_focus(text);
    }

    /// Marks the focused link, and gives its bytes.
    fn show_focus(&self, text: &mut TextLayout) -> Range<usize> {
        let link =
            self.focused.and_then(|link| Some(text.links().nth(link)?.0)).unwrap_or_default();
        text.set_focused_part(link.clone());
        link
    }

    fn key(&mut self, cx: &mut Cx<'_>, text: &mut TextLayout, press: &KeyPress) {
        let next = self.focused.map_or(0, |link| link + 1);
        if is_tab(press, Modifiers::NONE) && next < text.links().count() {
            self.focused = Some(next);
        } else if is_tab(press, Modifiers::SHIFT) && next > 1 {
            self.focused = Some(next - 2);
        } else if Shortcut::from(Key::Enter).matches(press) && self.focused.is_some() {
            follow(cx, text, self.focused);
        } else {
            return;
        }
        cx.handled();
    }
}

/// The link under the pointer, unless a control in the line is.
fn under(cx: &mut Cx<'_>, text: &mut TextLayout, pointer: &Pointer) -> Option<usize> {
    let point: Point = pointer.position + cx.scroll_offset() - cx.text_box(text).origin().to_vec2();
    let offset = text.offset_under(cx, point).filter(|_| !cx.is_over_control())?;
    text.links().position(|(bytes, _)| bytes.contains(&offset))
}

fn is_tab(press: &KeyPress, modifiers: Modifiers) -> bool {
    Shortcut::new(modifiers, Key::Tab).matches(press)
}

fn follow(cx: &mut Cx<'_>, text: &TextLayout, link: Option<usize>) {
    if let Some((_, target)) = link.and_then(|link| text.links().nth(link)) {
        cx.emit(LinkClicked { target: target.to_owned() });
    }
}
