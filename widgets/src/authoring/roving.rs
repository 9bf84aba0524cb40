//! Roving focus: arrow keys move among the items of a group that is one tab stop.

use cloisonne_core::style::Direction;
use cloisonne_core::style::State;
use cloisonne_core::{Axis, Cx, Event, Key, Modifiers, Ui, View, Widget, WidgetId};

/// The arrow keys for the previous and next item in a row, which swap in right-to-left text.
pub fn back_and_on(cx: &Cx<'_>) -> [Key; 2] {
    match cx.direction() {
        Direction::Ltr => [Key::Left, Key::Right],
        Direction::Rtl => [Key::Right, Key::Left],
    }
}

/// The index of the enabled, shown item that an arrow key along one of `axes`, Home or End leads to from
/// the item that is in `state`. The arrows wrap round.
pub fn item_for(
    cx: &mut Cx<'_>,
    event: &Event,
    items: &[WidgetId],
    state: State,
    axes: &[Axis],
) -> Option<usize> {
    let Event::Key(press) = event else { return None };
    let ([back, on], ui, count) = (back_and_on(cx), &*cx.ui(), items.len());
    let at = items.iter().position(|&item| ui.has_state(item, state))?;
    let is = |along_row, down_column| {
        axes.contains(&Axis::Horizontal) && press.key == along_row
            || axes.contains(&Axis::Vertical) && press.key == down_column
    };
    let (first, step) = match press.key {
        _ if press.modifiers != Modifiers::NONE => return None,
        Key::Home => (0, 1),
        Key::End => (count - 1, count - 1),
        _ if is(on, Key::Down) => (at + 1, 1),
        _ if is(back, Key::Up) => (at + count - 1, count - 1),
        _ => return None,
    };
    let mut round = (0..count).map(|turn| (first + turn * step) % count);
    round.find(|&index| ui.is_shown(items[index]) && !ui.has_state(items[index], State::Disabled))
}

/// Moves the focus as a key asks, and gives the item that it went to. The items' parent should be
/// [one stop for Tab](View::one_tab_stop).
pub fn rove(cx: &mut Cx<'_>, event: &Event, items: &[WidgetId], axes: &[Axis]) -> Option<usize> {
    let to = item_for(cx, event, items, State::Focus, axes)?;
    cx.ui().focus(items[to]);
    cx.handled();
    Some(to)
}

/// Makes a widget the stop for Tab in its group while `condition` holds.
pub fn tab_stop_if<W: Widget>(view: View<W>, condition: impl Fn(&Ui) -> bool + 'static) -> View<W> {
    let set = |_: &mut W, cx: &mut Cx<'_>, is_stop| {
        let id = cx.id();
        cx.ui().set_tab_stop(id, is_stop);
    };
    view.bind(set, condition)
}
