//! The box around each row of a virtual list.

use std::cell::Cell;
use std::rc::Rc;

use cloisonne_core::style::State;
use cloisonne_core::{
    AccessCx, Cx, Event, Handle, Key, PointerButton, Role, Shortcut, Ui, View, Widget, WidgetId,
};

use super::VirtualList;
use super::selection::SelectionMode;

/// A row's number as it is now, for its handlers and bindings.
#[derive(Clone, Debug)]
pub struct RowNumber(Rc<Cell<usize>>);

impl RowNumber {
    /// The number.
    pub fn get(&self) -> usize {
        self.0.get()
    }
}

type Editor = fn(&mut Ui, WidgetId) -> bool;

/// Where a row is in a tree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Nesting {
    /// How many ancestors it has.
    pub depth: usize,
    /// Its place among its siblings.
    pub index: usize,
    /// How many siblings there are, with itself.
    pub count: usize,
    /// `None` for a leaf.
    pub is_open: Option<bool>,
}

/// The box around a row of a [`VirtualList`]. It takes the focus, and tells the list of input.
pub struct ListRow {
    list: Handle<VirtualList>,
    number: RowNumber,
    /// Counted from the list's first row.
    index: usize,
    nesting: Option<Nesting>,
    editor: Option<Editor>,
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
        let number = RowNumber(Rc::new(Cell::new(number)));
        let row = View::new(Self {
            list,
            number,
            index,
            nesting: None,
            editor: None,
            role,
            pressed: false,
            is_tab_stop: true,
        });
        if mode == SelectionMode::None { row } else { row.class("selectable").clickable() }
    }

    /// The list that the row is in.
    pub fn list(&self) -> Handle<VirtualList> {
        self.list
    }

    /// The row's number, which follows it when the rows are renumbered.
    pub fn number(&self) -> RowNumber {
        self.number.clone()
    }

    /// Tells screen readers where the row is in a tree, and gives what they were told before.
    pub fn set_nesting(&mut self, cx: &mut Cx<'_>, nesting: Nesting) -> Option<Nesting> {
        if self.nesting != Some(nesting) {
            cx.request_access();
        }
        self.nesting.replace(nesting)
    }

    /// Sets what F2 and [`KeyedRows::edit`](super::KeyedRows::edit) call. It gets the row, and says
    /// whether an edit has begun there.
    pub fn set_editor(&mut self, editor: fn(&mut Ui, WidgetId) -> bool) {
        self.editor = Some(editor);
    }

    pub(super) fn edit(&mut self, cx: &mut Cx<'_>) -> bool {
        let id = cx.id();
        self.editor.is_some_and(|edit| edit(cx.ui(), id))
    }

    pub(super) fn set_place(&mut self, cx: &mut Cx<'_>, number: usize, index: usize) {
        self.number.0.set(number);
        if std::mem::replace(&mut self.index, index) != index {
            self.tell_selectors(cx);
            cx.request_access();
        }
    }

    fn tell_selectors(&self, cx: &mut Cx<'_>) {
        let id = cx.id();
        cx.ui().set_virtual_index(id, self.index);
    }

    pub(super) fn set_tab_stop(&mut self, cx: &mut Cx<'_>, stop: bool) {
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
                if self.edit(cx) {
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
