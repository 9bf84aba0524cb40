//! Lets a tree scroll across, so that a name shows however deep it lies.

use cloisonne_core::kurbo::Vec2;
use cloisonne_core::style::Direction;
use cloisonne_core::{Cx, Handle, Role};

use cloisonne_widgets::authoring::{ListDelegate, ListRow};
use cloisonne_widgets::controls::VirtualList;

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

/// Makes a virtual list the body of a tree.
pub(super) struct Body;

impl ListDelegate for Body {
    fn roles(&self) -> (Role, Role) {
        (Role::Group, Role::TreeItem)
    }

    /// Widens the rows to leave room for the deepest name that is built, and scrolls across to the
    /// name of the row that was last gone to.
    fn rows_measured(&self, list: &mut VirtualList, cx: &mut Cx<'_>) {
        let width = cx.content_box().width();
        let room = NAME_ROOM.min(NAME_SHARE * width);
        let ends = list.built_rows().filter_map(|(_, row)| Some(twisty_span(cx, row)?.1));
        if let Some(deepest) = ends.reduce(f64::max) {
            let needed = deepest + room;
            list.set_least_width(cx, if needed > width { needed.ceil() } else { 0.0 });
        }
        let revealed = list.take_revealed_row(|row| twisty_span(cx, row).is_some());
        if let Some((start, end)) = revealed.and_then(|row| twisty_span(cx, row)) {
            let onward = if cx.direction() == Direction::Rtl { -1.0 } else { 1.0 };
            let offset = cx.scroll_offset();
            let across = (offset.x * onward).max(end + room - width).min(start);
            cx.scroll_to(Vec2::new(across * onward, offset.y));
        }
    }
}
