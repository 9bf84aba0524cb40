//! The box around each row of a virtual list. It takes the focus, and tells the list of input.

use cloisonne_core::style::State;
use cloisonne_core::{AccessCx, Cx, Event, Handle, PointerButton, Role, View, Widget};

use super::list::VirtualList;
use super::selection::SelectionMode;

pub(super) struct ListRow {
    list: Handle<VirtualList>,
    number: usize,
    /// Counted from the list's first row.
    index: usize,
    role: Role,
    /// Whether the next click is the end of a press, which has already selected the row.
    pressed: bool,
    is_tab_stop: bool,
}

impl ListRow {
    pub fn view(
        list: Handle<VirtualList>,
        number: usize,
        index: usize,
        role: Role,
        mode: SelectionMode,
    ) -> View<Self> {
        let row = View::new(Self { list, number, index, role, pressed: false, is_tab_stop: true });
        if mode == SelectionMode::None { row } else { row.class("selectable").clickable() }
    }

    pub fn set_index(&mut self, cx: &mut Cx<'_>, index: usize) {
        if std::mem::replace(&mut self.index, index) != index {
            cx.request_access();
        }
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
            Event::PointerDown(pointer) => self.pressed = pointer.button == PointerButton::Primary,
            Event::PointerLeave => return self.pressed = false,
            Event::Click if std::mem::take(&mut self.pressed) => return,
            // Keys from a control inside the row are not for the list.
            Event::Key(_) if cx.has_state(State::Focus) => {}
            Event::Click | Event::FocusGained => {}
            _ => return,
        }
        let used = cx.ui().update(self.list, |list, cx| list.row_event(cx, self.number, event));
        if used == Some(true) {
            cx.handled();
        }
    }

    fn access(&mut self, cx: &mut AccessCx<'_>) {
        cx.role(self.role);
        match self.role {
            // The header is a table's first row.
            Role::Row => cx.row_index(self.index + 1),
            _ => cx.item_index(self.index),
        }
    }
}
