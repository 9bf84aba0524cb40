//! Moves and resizes a window that has no frame of the system's.

use super::WindowMode;
use crate::style::Cursor;
use crate::tree::WindowId;
use crate::ui::Ui;

/// How far into the window an edge reaches, and how far along the edges a corner does.
const EDGE: f64 = 4.0;
const CORNER: f64 = 16.0;

/// What the system is to do with the pointer until its button comes up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WindowDrag {
    Move,
    /// By the edge or corner that this cursor points to.
    Resize(Cursor),
}

impl Ui {
    /// Has the system move a window with the pointer, whose primary button must be down. The press
    /// is then cancelled.
    pub fn drag_window(&mut self, window: WindowId) {
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.drag = shown.pointer.held.and(Some(WindowDrag::Move));
        }
    }
}

pub fn take_window_drag(ui: &mut Ui, window: WindowId) -> Option<WindowDrag> {
    ui.windows.get_mut(window.0)?.drag.take()
}

/// The cursor of the edge that a press would resize the window by. macOS resizes any window itself.
pub(in crate::ui) fn edge_under_pointer(ui: &Ui, window: WindowId) -> Option<Cursor> {
    let (options, pointer) = (ui.window_options(window)?, &ui.windows[window.0].pointer);
    let has_edges = !options.decorated && options.resizable && options.mode == WindowMode::Normal;
    let at = pointer.position.filter(|_| has_edges && !cfg!(target_os = "macos"))?;
    let size = ui.tree[window].size;
    let sides = |reach: f64| {
        [(at.x, size.width), (at.y, size.height)]
            .map(|(at, length)| i8::from(at >= length - reach) - i8::from(at < reach))
    };
    if pointer.held.is_some() || sides(EDGE) == [0, 0] {
        return None;
    }
    Some(match sides(CORNER) {
        [-1, -1] => Cursor::NwResize,
        [1, -1] => Cursor::NeResize,
        [-1, 1] => Cursor::SwResize,
        [1, 1] => Cursor::SeResize,
        [-1, _] => Cursor::WResize,
        [1, _] => Cursor::EResize,
        [_, -1] => Cursor::NResize,
        _ => Cursor::SResize,
    })
}
