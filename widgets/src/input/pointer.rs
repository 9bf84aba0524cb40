//! Hover, presses, clicks, capture and the wheel.

use std::time::Duration;

use kurbo::{Point, Vec2};

use super::{Event, Modifiers, Pointer, PointerButton};
use crate::style::{Cursor, State};
use crate::tree::{Flags, WidgetId};
use crate::ui::{BarDrag, Ui, WindowId};

/// Presses this close in time and place count as one multiple click.
const MULTI_CLICK_TIME: Duration = Duration::from_millis(450);
const MULTI_CLICK_DISTANCE: f64 = 5.0;

#[derive(Default)]
pub(crate) struct PointerState {
    pub position: Option<Point>,
    /// The widget under the pointer, then its ancestors.
    pub hovered: Vec<WidgetId>,
    /// Whether something has moved since `hovered` was found.
    pub stale: bool,
    pub held: Option<PointerButton>,
    pub captured: Option<WidgetId>,
    /// The clickable widget that a release would click.
    pub pressed: Option<WidgetId>,
    pub bar: Option<BarDrag>,
    last_press: Option<Press>,
}

#[derive(Clone, Copy)]
struct Press {
    at: Point,
    time: Duration,
    button: PointerButton,
    clicks: u32,
}

impl Ui {
    /// The topmost widget at a point of a window, as of the last layout.
    pub(crate) fn widget_at(&self, window: WindowId, point: Point) -> Option<WidgetId> {
        let shown = &self.windows[window.0];
        let (_, id) = self.tree.hit(shown.root, point, shown.scale)?;
        Some(id).filter(|&id| !self.is_blocked(id))
    }

    /// Finds what is under the pointer and settles the styles that follow. If those move things,
    /// the hover stays until something else changes, so that it cannot flicker.
    pub(crate) fn refresh_hover(&mut self, window: WindowId) {
        let Some(shown) = self.windows.get(window.0) else { return };
        let under = shown.pointer.position.and_then(|point| self.widget_at(window, point));
        let under = shown.pointer.captured.or(under);
        let now = Vec::from_iter(under.iter().flat_map(|&id| self.tree.lineage(id)));
        let pointer = &mut self.windows[window.0].pointer;
        let before = std::mem::replace(&mut pointer.hovered, now.clone());
        if let (Some(id), Some(_)) = (pointer.pressed, pointer.held) {
            self.put_state(id, State::Pressed, now.contains(&id));
        }
        for &id in before.iter().filter(|id| !now.contains(id)) {
            self.put_state(id, State::Hover, false);
            self.send(id, &Event::PointerLeave);
        }
        for &id in now.iter().rev() {
            let enabled = self.tree.get(id).is_some_and(|node| !node.is_disabled());
            self.put_state(id, State::Hover, enabled);
            if enabled && !before.contains(&id) {
                self.send(id, &Event::PointerEnter);
            }
        }
        self.settle();
        if let Some(shown) = self.windows.get_mut(window.0) {
            shown.pointer.stale = false;
        }
    }

    pub(crate) fn cursor(&self, window: WindowId) -> Cursor {
        let under = self.windows[window.0].pointer.hovered.first();
        let node = under.and_then(|&id| self.tree.get(id));
        let node = node.filter(|_| self.bar_under_pointer(window).is_none());
        node.map_or(Cursor::Auto, |node| node.style.inherited.cursor)
    }

    /// Offers an event to a widget and its enabled ancestors, and returns the one that handles it.
    pub(crate) fn bubble(
        &mut self,
        from: WidgetId,
        event: impl Fn(&Self, WidgetId) -> Event,
    ) -> Option<WidgetId> {
        let route: Vec<_> = self.tree.lineage(from).collect();
        route.into_iter().find(|&id| {
            self.tree.get(id).is_some_and(|node| !node.is_disabled())
                && self.send(id, &event(self, id))
        })
    }

    fn bubble_pointer(
        &mut self,
        window: WindowId,
        button: Option<PointerButton>,
        event: fn(Pointer) -> Event,
    ) -> Option<WidgetId> {
        let shown = self.windows.get(window.0)?;
        let (state, modifiers) = (&shown.pointer, shown.modifiers);
        let (from, window_position) = (*state.hovered.first()?, state.position?);
        let button = button.or(state.held).unwrap_or(PointerButton::Primary);
        let clicks = state.last_press.map_or(0, |press| press.clicks);
        self.bubble(from, |ui, id| {
            let position = ui.tree.to_window(id).inverse() * window_position;
            let position = if position.is_finite() { position } else { Point::ZERO };
            event(Pointer { position, window_position, button, clicks, modifiers })
        })
    }

    pub(crate) fn pointer_moved(&mut self, window: WindowId, to: Option<Point>) {
        let pointer = &mut self.windows[window.0].pointer;
        if to.is_none() && pointer.held.is_some() {
            // A drag goes on outside the window.
            return;
        }
        pointer.position = to.filter(|point| point.is_finite());
        if let (Some(drag), Some(point)) = (pointer.bar, pointer.position) {
            return self.drag_bar(drag, point);
        }
        self.refresh_hover(window);
        self.bubble_pointer(window, None, Event::PointerMove);
    }

    pub(crate) fn pointer_down(&mut self, window: WindowId, button: PointerButton) {
        let now = self.clock.now;
        let pointer = &mut self.windows[window.0].pointer;
        let (Some(at), None) = (pointer.position, pointer.held) else { return };
        let again = pointer.last_press.filter(|last| {
            last.button == button
                && now - last.time <= MULTI_CLICK_TIME
                && last.at.distance(at) <= MULTI_CLICK_DISTANCE
        });
        let clicks = again.map_or(1, |last| last.clicks.saturating_add(1));
        pointer.last_press = Some(Press { at, time: now, button, clicks });
        pointer.held = Some(button);
        let route = pointer.hovered.clone();

        self.close_passive_popups(window);
        if self.dismiss_popups_by_press(window, &route) {
            return;
        }
        let Some(&under) = route.first().filter(|&&id| self.tree.contains(id)) else { return };
        if button == PointerButton::Primary && self.grab_bar(window) {
            return;
        }
        self.show_focus(window, false);
        let enabled = !self.tree[under].is_disabled();
        match route.iter().copied().find(|&id| self.can_focus(id)) {
            Some(id) => self.move_focus(window, Some(id)),
            // A menu leaves the focus with its owner.
            None if self.outside_light_popups(under) != under => {}
            // The press only closes a context menu, which gives the focus back.
            None if self.windows[window.0].focus.lender.is_some() => {}
            None => {
                self.move_focus(window, None);
                self.windows[window.0].focus.resume = Some(under);
            }
        }
        let handler = self.bubble_pointer(window, Some(button), Event::PointerDown);
        match button {
            PointerButton::Primary if enabled && self.windows.contains_key(window.0) => {
                // Only a widget inside the one that handled the press can still be clicked.
                let mut inside = route.into_iter().take_while(|&id| Some(id) != handler);
                let clickable = |&id: &WidgetId| {
                    self.tree.get(id).is_some_and(|node| node.flags.contains(Flags::CLICKABLE))
                };
                let pressed = inside.find(clickable);
                self.set_pressed(window, pressed);
            }
            PointerButton::Secondary if handler.is_none() => {
                self.bubble(under, |_, _| Event::ContextMenu(at));
            }
            _ => {}
        }
    }

    pub(crate) fn pointer_up(&mut self, window: WindowId, button: PointerButton) {
        let pointer = &mut self.windows[window.0].pointer;
        if pointer.held != Some(button) {
            return;
        }
        let clicked = pointer.pressed.filter(|id| pointer.hovered.contains(id));
        if pointer.bar.is_none() {
            self.bubble_pointer(window, Some(button), Event::PointerUp);
        }
        self.release_pointer(window);
        if let Some(id) = clicked {
            self.click(id);
        }
    }

    /// Ends a press or drag, and returns the widget that had captured the pointer.
    fn release_pointer(&mut self, window: WindowId) -> Option<WidgetId> {
        let pointer = &mut self.windows.get_mut(window.0)?.pointer;
        (pointer.held, pointer.bar, pointer.stale) = (None, None, true);
        let captured = pointer.captured.take();
        self.set_pressed(window, None);
        captured.inspect(|&id| self.put_state(id, State::Pressed, false))
    }

    pub(crate) fn cancel_pointer(&mut self, window: WindowId) {
        if let Some(id) = self.release_pointer(window) {
            self.send(id, &Event::PointerCancel);
        }
    }

    /// Cancels a drag whose widget has gone out of reach.
    pub(crate) fn check_capture(&mut self, window: WindowId) {
        let captured = self.windows.get(window.0).and_then(|shown| shown.pointer.captured);
        if captured.is_some_and(|id| !self.is_operable(id)) {
            self.cancel_pointer(window);
        }
    }

    pub(crate) fn capture_pointer(&mut self, id: WidgetId) {
        let Some(node) = self.tree.get(id) else { return };
        let pointer = &mut self.windows[node.window.0].pointer;
        if pointer.held.is_some() {
            pointer.stale = true;
            if let Some(other) = pointer.captured.replace(id).filter(|&other| other != id) {
                self.put_state(other, State::Pressed, false);
                self.send(other, &Event::PointerCancel);
            }
            self.put_state(id, State::Pressed, true);
        }
    }

    pub(crate) fn set_pressed(&mut self, window: WindowId, to: Option<WidgetId>) {
        let from = std::mem::replace(&mut self.windows[window.0].pointer.pressed, to);
        for (id, pressed) in [(from, false), (to, true)] {
            id.into_iter().for_each(|id| self.put_state(id, State::Pressed, pressed));
        }
    }

    /// Each axis goes to the innermost widget that can still scroll that way.
    pub(crate) fn wheel(&mut self, window: WindowId, mut delta: Vec2) {
        let shown = &self.windows[window.0];
        if shown.modifiers.contains(Modifiers::SHIFT) && delta.x == 0.0 {
            delta = Vec2::new(delta.y, 0.0);
        }
        let route = shown.pointer.hovered.clone();
        self.close_passive_popups(window);
        for id in route {
            if delta == Vec2::ZERO || !delta.is_finite() {
                return;
            }
            let enabled = self.tree.get(id).is_some_and(|node| !node.is_disabled());
            if enabled && self.send(id, &Event::Wheel(delta)) {
                return;
            }
            let moved = self.scroll_by(id, delta);
            let unused = |moved: f64, wanted: f64| if moved == 0.0 { wanted } else { 0.0 };
            delta = Vec2::new(unused(moved.x, delta.x), unused(moved.y, delta.y));
        }
    }
}
