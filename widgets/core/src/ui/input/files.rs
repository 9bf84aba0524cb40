//! Files that are dragged in from another program.

use std::path::PathBuf;

use kurbo::Point;

use super::{FilesDropped, pointer};
use crate::style::State;
use crate::tree::{WidgetId, WindowId};
use crate::ui::{Ui, attributes};

/// The innermost enabled widget at a point that has a handler for files.
fn target_at(ui: &Ui, window: WindowId, at: Point) -> Option<WidgetId> {
    ui.tree.lineage(pointer::widget_at(ui, window, at)?).find(|&id| {
        !ui.tree[id].is_disabled() && ui.widgets.handlers::<FilesDropped>(id).next().is_some()
    })
}

pub fn hover(ui: &mut Ui, window: WindowId, at: Option<Point>) {
    let target = at.and_then(|at| target_at(ui, window, at));
    let before = std::mem::replace(&mut ui.windows[window.0].pointer.drop_target, target);
    before
        .into_iter()
        .for_each(|id| attributes::put_state(ui, id, State::DropTarget, before == target));
    target.into_iter().for_each(|id| attributes::put_state(ui, id, State::DropTarget, true));
}

pub fn drop(ui: &mut Ui, window: WindowId, at: Point, paths: Vec<PathBuf>) {
    hover(ui, window, None);
    if let Some(id) = target_at(ui, window, at).filter(|_| !paths.is_empty()) {
        ui.emit(id, FilesDropped { paths, position: pointer::within(ui, id, at) });
    }
}
