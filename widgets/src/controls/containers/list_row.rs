//! The box around each row of a virtual list. It takes the focus, and tells the list of input.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{
    AccessCx, Cx, Event, Handle, Key, PointerButton, Role, Shortcut, View, Widget,
};

use super::editable::edit_first;
use super::list::VirtualList;
use super::selection::SelectionMode;

/// A row's number as it is now, for its handlers and bindings.
pub(super) type Number = Rc<Cell<usize>>;

/// Where a row is in a tree.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Nesting {
    pub depth: usize,
    /// Among its siblings, of which there are `count`.
    pub index: usize,
    pub count: usize,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
}

pub(in super::super) struct ListRow {
    pub(super) list: Handle<VirtualList>,
    pub(super) number: Number,
    /// Counted from the list's first row.
    index: usize,
    pub(super) nesting: Option<Nesting>,
    role: Role,
    /// Whether the next click is the end of a press, which has already selected the row.
    pressed: bool,
    is_tab_stop: bool,
}

impl ListRow {
    pub(super) fn view(
        list: Handle<VirtualList>,
        number: usize,
        index: usize,
        role: Role,
        mode: SelectionMode,
    ) -> View<Self> {
        let number = Rc::new(Cell::new(number));
        let row = View::new(Self {
            list,
            number,
            index,
            nesting: None,
            role,
            pressed: false,
            is_tab_stop: true,
        });
        if mode == SelectionMode::None { row } else { row.class("selectable").clickable() }
    }

    pub fn set_place(&mut self, cx: &mut Cx<'_>, number: usize, index: usize) {
        self.number.set(number);
        if std::mem::replace(&mut self.index, index) != index {
            self.tell_selectors(cx);
            cx.request_access();
        }
    }

    fn tell_selectors(&self, cx: &mut Cx<'_>) {
        let id = cx.id();
        cx.ui().set_virtual_index(id, self.index);
    }

    pub fn set_tab_stop(&mut self, cx: &mut Cx<'_>, stop: bool) {
        if std::mem::replace(&mut self.is_tab_stop, stop) != stop {
            let id = cx.id();
            cx.ui().set_tab_stop(id, stop);
        }
    }
}

impl Widget for ListRow {
    fn name(&self) -> &'static str {
        "list-row"
    }

    fn event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match event {
            Event::Mounted => return self.tell_selectors(cx),
            Event::PointerDown(pointer) => self.pressed = pointer.button == PointerButton::Primary,
            Event::PointerLeave => return self.pressed = false,
            Event::Click if std::mem::take(&mut self.pressed) => {
                cx.ui().update(self.list, |list, cx| list.end_press(cx, self.number.get()));
                return;
            }
            Event::Key(press) if Shortcut::from(Key::Function(2)).matches(press) => {
                let id = cx.id();
                if edit_first(cx.ui(), id) {
                    cx.handled();
                }
                return;
            }
            // Keys from a control inside the row are not for the list.
            Event::Key(_) if cx.has_state(State::Focus) => {}
            Event::Click | Event::FocusGained => {}
            _ => return,
        }
        let used =
            cx.ui().update(self.list, |list, cx| list.row_event(cx, self.number.get(), event));
        if used == Some(true) {
            cx.handled();
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(self.role);
        match self.role {
            // The header is a table's first row.
            Role::Row => cx.row_index(self.index + 1),
            _ => cx.item_index(self.nesting.map_or(self.index, |own| own.index)),
        }
        if let Some(Nesting { depth, count, is_open, .. }) = self.nesting {
            cx.level(depth);
            cx.item_count(count);
            is_open.into_iter().for_each(|is_open| cx.expanded(is_open));
        }
    }
}
