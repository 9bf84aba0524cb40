//! What a finger or a pen means: a tap, a long press, a drag or a scroll.
//!
//! No widget hears of a touch until that is known, so a scroll that starts on a row or a field
//! neither selects nor focuses it.

use std::collections::VecDeque;
use std::time::Duration;

use kurbo::{Point, Vec2};

use super::glide::{self, Pace};
use super::{Event, PointerButton, PointerKind, pointer};
use crate::tree::{Flags, WidgetId, WindowId};
use crate::ui::{Timer, Ui, frame, popup};

/// How far a touch may wander and still be a tap, in logical pixels.
const SLOP: f64 = 8.0;
const LONG_PRESS: Duration = Duration::from_millis(500);
/// A finger's speed is that of its last moves, over this long.
const RECENT: Duration = Duration::from_millis(100);
/// The speeds between which content coasts, in logical pixels a second.
const SLOWEST: f64 = 50.0;
const FASTEST: f64 = 8000.0;

#[derive(Default)]
pub(crate) enum Gesture {
    /// Input goes to the widgets as a mouse's does.
    #[default]
    Direct,
    Undecided {
        from: Point,
        since: Duration,
        long_press: Timer,
        stopped_a_coast: bool,
    },
    Scrolling {
        id: WidgetId,
        moves: VecDeque<(Duration, Point)>,
    },
    /// The gesture has had its effect, as a long press has, so its release is ignored.
    Spent,
}

impl Ui {
    /// Lets a finger drag a widget at once, whichever way it goes, as a colour wheel needs.
    /// Otherwise a finger scrolls what is around the widget if that scrolls the way that it moves.
    pub fn set_takes_finger_drags(&mut self, id: impl Into<WidgetId>, takes: bool) {
        if let Some(node) = self.tree.get_mut(id.into()) {
            node.flags.set(Flags::TAKES_FINGER_DRAGS, takes);
        }
    }
}

fn set(ui: &mut Ui, window: WindowId, gesture: Gesture) -> Gesture {
    let old = std::mem::replace(&mut ui.windows[window.0].pointer.gesture, gesture);
    if let Gesture::Undecided { long_press, .. } = old {
        ui.cancel_timer(long_press);
        pointer::set_pressed(ui, window, None);
    }
    old
}

pub fn down(ui: &mut Ui, window: WindowId, button: PointerButton) {
    let stopped_a_coast = glide::stop(ui, window);
    let state = &ui.windows[window.0].pointer;
    if !matches!(state.gesture, Gesture::Direct) {
        return;
    }
    let with = |flag| {
        let has = |&id: &WidgetId| {
            ui.tree.get(id).is_some_and(|node| node.flags.contains(flag) && !node.is_disabled())
        };
        state.hovered.iter().copied().find(has)
    };
    let waits = state.kind != PointerKind::Mouse
        && (button, state.held) == (PointerButton::Primary, None)
        && with(Flags::TAKES_FINGER_DRAGS).is_none()
        && pointer::bar_under_pointer(ui, window).is_none();
    let Some(from) = state.position.filter(|_| waits) else {
        return pointer::down(ui, window, button);
    };
    let clickable = with(Flags::CLICKABLE).filter(|_| !stopped_a_coast);
    pointer::set_pressed(ui, window, clickable);
    let long_press = ui.after(LONG_PRESS, move |ui| long_press(ui, window));
    set(ui, window, Gesture::Undecided { from, since: ui.now(), long_press, stopped_a_coast });
}

/// Opens a context menu. Where there is none, the press goes to the widgets, and can drag or select.
fn long_press(ui: &mut Ui, window: WindowId) {
    frame::settle_under_pointer(ui, window);
    let Some(shown) = ui.windows.get(window.0) else { return };
    let (route, Some(at)) = (shown.pointer.hovered.clone(), shown.pointer.position) else { return };
    set(ui, window, Gesture::Spent);
    let Some(&under) = route.first() else { return };
    if !pointer::prepare_for_press(ui, window, &route) {
        return;
    }
    if pointer::bubble(ui, under, |_, _| Event::ContextMenu(at)).is_none() {
        set(ui, window, Gesture::Direct);
        ui.windows[window.0].pointer.is_long_press = true;
        pointer::down(ui, window, PointerButton::Primary);
        ui.windows.get_mut(window.0).into_iter().for_each(|own| own.pointer.is_long_press = false);
    }
}

/// The innermost widget under the pointer that can scroll the main way of `delta`, or failing that
/// the opposite way, since the finger may turn back.
fn scroller(ui: &Ui, window: WindowId, delta: Vec2) -> Option<WidgetId> {
    let along = if delta.x.abs() > delta.y.abs() {
        Vec2::new(delta.x, 0.0)
    } else {
        Vec2::new(0.0, delta.y)
    };
    let route = &ui.windows[window.0].pointer.hovered;
    let has_room =
        |way| route.iter().copied().find(|&id| glide::room_for(ui, id, way) != Vec2::ZERO);
    has_room(along).or_else(|| has_room(-along))
}

/// How far a widget must scroll for its content to follow a finger.
fn to_follow(ui: &Ui, id: WidgetId, from: Point, to: Point) -> Vec2 {
    let to_own = ui.tree.to_window(id).inverse();
    Some(to_own * from - to_own * to).filter(|delta| delta.is_finite()).unwrap_or_default()
}

pub fn moved(ui: &mut Ui, window: WindowId, to: Option<Point>) {
    let now = ui.now();
    let state = &mut ui.windows[window.0].pointer;
    match (&mut state.gesture, to.filter(|to| to.is_finite())) {
        (Gesture::Direct, _) => pointer::moved(ui, window, to),
        (&mut Gesture::Undecided { from, since, .. }, Some(to)) if from.distance(to) > SLOP => {
            let is_finger = state.kind == PointerKind::Finger;
            if let Some(id) = scroller(ui, window, from - to).filter(|_| is_finger) {
                set(ui, window, Gesture::Scrolling { id, moves: [(since, from)].into() });
                popup::close_passive(ui, window);
                popup::dismiss_by_scroll(ui, window, id);
                pointer::moved(ui, window, None);
            } else {
                set(ui, window, Gesture::Direct);
                pointer::down(ui, window, PointerButton::Primary);
            }
            moved(ui, window, Some(to));
        }
        (&mut Gesture::Scrolling { id, ref mut moves }, Some(to)) => {
            let from = moves.back().map_or(to, |&(_, from)| from);
            moves.retain(|&(at, _)| now - at <= RECENT);
            moves.push_back((now, to));
            ui.tree.scroll_by(id, to_follow(ui, id, from, to));
        }
        _ => {}
    }
}

pub fn up(ui: &mut Ui, window: WindowId, button: PointerButton) {
    if button != PointerButton::Primary {
        return pointer::up(ui, window, button);
    }
    match set(ui, window, Gesture::Direct) {
        Gesture::Direct => pointer::up(ui, window, button),
        Gesture::Undecided { stopped_a_coast: false, .. } => {
            pointer::down(ui, window, button);
            frame::settle_under_pointer(ui, window);
            if ui.windows.contains_key(window.0) {
                pointer::up(ui, window, button);
            }
        }
        Gesture::Scrolling { id, moves } => coast(ui, window, id, &moves),
        Gesture::Undecided { .. } | Gesture::Spent => {}
    }
}

fn coast(ui: &mut Ui, window: WindowId, id: WidgetId, moves: &VecDeque<(Duration, Point)>) {
    let now = ui.now();
    let first = moves.iter().find(|&&(at, _)| now - at <= RECENT);
    let Some((&(since, from), &(_, to))) = first.zip(moves.back()) else { return };
    let velocity = to_follow(ui, id, from, to) / (now - since).as_secs_f64();
    let speed = velocity.length();
    if speed.is_finite() && speed >= SLOWEST {
        let distance = velocity * (FASTEST / speed).min(1.0) * Pace::Coast.decay();
        glide::start(ui, window, id, distance, Pace::Coast);
    }
}

pub fn cancel(ui: &mut Ui, window: WindowId) {
    set(ui, window, Gesture::Direct);
    pointer::cancel(ui, window);
}
