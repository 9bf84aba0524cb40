//! Lets a tree scroll across, so that a name shows however deep it lies.

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::text::Direction;
use cloisonne_core::{Cx, Handle};

use super::list::VirtualList;
use super::list_row::ListRow;

/// The least room for a node's icon and name, in logical pixels.
const NAME_ROOM: f64 = 160.0;
/// In a narrow tree the room is only this share of the width, so that shallow nodes do not scroll.
const NAME_SHARE: f64 = 0.6;

/// How far from a row's starting edge its twisty starts and ends, once the row is laid out.
fn twisty_span(cx: &mut Cx<'_>, row: Handle<ListRow>) -> Option<(f64, f64)> {
    let (direction, ui) = (cx.direction(), cx.ui());
    let width = ui.layout_box(row).map(|own| own.width()).filter(|&width| width > 0.0)?;
    let twisty = ui.layout_box(*ui.children(row).first()?)?;
    Some(match direction {
        Direction::Ltr => (twisty.x0, twisty.x1),
        Direction::Rtl => (width - twisty.x1, width - twisty.x0),
    })
}

impl VirtualList {
    /// Widens the rows to leave room for the deepest name that is built, and scrolls across to the
    /// name of the row that was last gone to.
    pub(super) fn fit_indents(&mut self, cx: &mut Cx<'_>) {
        let width = cx.content_box().width();
        let room = NAME_ROOM.min(NAME_SHARE * width);
        let ends = self.live.values().filter_map(|&row| Some(twisty_span(cx, row)?.1));
        if let Some(deepest) = ends.reduce(f64::max) {
            self.least_width = if deepest + room > width { (deepest + room).ceil() } else { 0.0 };
        }
        let wanted = self.name_to_show.and_then(|number| self.live.get(&number).copied());
        if let Some((start, end)) = wanted.and_then(|row| twisty_span(cx, row)) {
            self.name_to_show = None;
            let onward = if cx.direction() == Direction::Rtl { -1.0 } else { 1.0 };
            let offset = cx.scroll_offset();
            let across = (offset.x * onward).max(end + room - width).min(start);
            cx.scroll_to(Vec2::new(across * onward, offset.y));
        }
    }
}
