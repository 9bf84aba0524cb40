//! Scrolling that slows to a stop: a step of a wheel, and the coasting after a finger lifts.

use std::time::Duration;

use kurbo::Vec2;

use crate::tree::{WidgetId, WindowId};
use crate::ui::{Timer, Ui};

/// Each step is computed from the elapsed time, so a tick only has to be shorter than a frame.
const TICK: Duration = Duration::from_millis(4);
/// A glide jumps to its end once this few logical pixels remain.
const LAST_STEP: f64 = 0.5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pace {
    Wheel,
    Coast,
}

impl Pace {
    /// The seconds in which the distance that is left falls to 1/e.
    pub fn decay(self) -> f64 {
        match self {
            Self::Wheel => 0.035,
            Self::Coast => 0.325,
        }
    }
}

#[derive(Default)]
pub(crate) struct Glides {
    all: Vec<Glide>,
    timer: Option<Timer>,
}

struct Glide {
    id: WidgetId,
    left: Vec2,
    pace: Pace,
    stepped: Duration,
}

/// The part of `delta` that the user could scroll a widget by.
pub(in crate::ui) fn room_for(ui: &Ui, id: WidgetId, delta: Vec2) -> Vec2 {
    let Some(node) = ui.tree.get(id) else { return Vec2::ZERO };
    let ([x, y], room) = (node.scrolls(), node.scroll_range() - node.scroll_offset());
    let within = |scrolls, wanted: f64, least: f64, most: f64| match scrolls {
        true => wanted.max(least.min(0.0)).min(most.max(0.0)),
        false => 0.0,
    };
    Vec2::new(within(x, delta.x, room.x0, room.x1), within(y, delta.y, room.y0, room.y1))
}

/// Adds to the distance that a widget has yet to scroll. A distance in the opposite direction
/// replaces it, so the glide turns round at once.
pub(super) fn start(ui: &mut Ui, window: WindowId, id: WidgetId, distance: Vec2, pace: Pace) {
    let stepped = ui.now();
    let glides = &mut ui.windows[window.0].pointer.glides;
    let mut old = glides.all.extract_if(.., |glide| glide.id == id);
    let kept = old.next().map(|glide| glide.left).filter(|left| left.dot(distance) >= 0.0);
    drop(old);
    glides.all.push(Glide { id, left: kept.unwrap_or_default() + distance, pace, stepped });
    if glides.timer.is_none() {
        ui.windows[window.0].pointer.glides.timer =
            Some(ui.after(TICK, move |ui| step(ui, window)));
    }
}

fn step(ui: &mut Ui, window: WindowId) {
    let (now, Ui { tree, windows, .. }) = (ui.now(), &mut *ui);
    let Some(shown) = windows.get_mut(window.0) else { return };
    shown.pointer.glides.all.retain_mut(|glide| {
        let elapsed = now - std::mem::replace(&mut glide.stepped, now);
        let left = glide.left * (-elapsed.as_secs_f64() / glide.pace.decay()).exp();
        let left = if left.length() < LAST_STEP { Vec2::ZERO } else { left };
        let moved = tree.scroll_by(glide.id, std::mem::replace(&mut glide.left, left) - left);
        left != Vec2::ZERO && moved != Vec2::ZERO
    });
    let goes_on = !shown.pointer.glides.all.is_empty();
    ui.windows[window.0].pointer.glides.timer =
        goes_on.then(|| ui.after(TICK, move |ui| step(ui, window)));
}

/// Stops all of a window's glides where they are, and says whether one was coasting.
pub(super) fn stop(ui: &mut Ui, window: WindowId) -> bool {
    let Glides { all, timer } = std::mem::take(&mut ui.windows[window.0].pointer.glides);
    timer.into_iter().for_each(|timer| ui.cancel_timer(timer));
    all.iter().any(|glide| glide.pace == Pace::Coast && glide.left.length() > 16.0 * LAST_STEP)
}

/// Stops the glides that are coasting, since the wheel overrules them.
pub(super) fn stop_coasting(ui: &mut Ui, window: WindowId) {
    ui.windows[window.0].pointer.glides.all.retain(|glide| glide.pace != Pace::Coast);
}
