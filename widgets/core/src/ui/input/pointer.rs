//! Hover, presses, clicks, capture and the wheel.

use std::time::Duration;

use kurbo::{Point, Vec2};

use super::gesture::Gesture;
use super::glide::{self, Glides, Pace};
use super::{
    Event, Key, Modifiers, Pinch, Pointer, PointerButton, PointerKind, keyboard, returning,
};
use crate::style::{Cursor, State};
use crate::tree::{BarDrag, Flags, WidgetId, WindowId};
use crate::ui::attributes;
use crate::ui::dispatch;
use crate::ui::drag::{self, Carried, Grip};
use crate::ui::input::focus;
use crate::ui::popup;
use crate::ui::{Ui, draft, frame, selection};

/// Presses this close in time and place count as one multiple click.
const MULTI_CLICK_TIME: Duration = Duration::from_millis(450);
const MULTI_CLICK_DISTANCE: f64 = 5.0;
const MULTI_TAP_DISTANCE: f64 = 20.0;

#[derive(Default)]
pub(crate) struct PointerState {
    pub position: Option<Point>,
    /// The widget under the pointer, then its ancestors.
    pub hovered: Vec<WidgetId>,
    pub held: Option<PointerButton>,
    pub captured: Option<WidgetId>,
    /// The clickable widget that a release would click.
    pub pressed: Option<WidgetId>,
    pub bar: Option<BarDrag>,
    /// The widget that would take the files that are being dragged.
    pub drop_target: Option<WidgetId>,
    pub grip: Option<Grip>,
    /// The drag within the window, even if keys steer it.
    pub carried: Option<Carried>,
    pub kind: PointerKind,
    pub gesture: Gesture,
    /// Whether the press that is being dispatched is a long one.
    pub is_long_press: bool,
    /// The spans that the pointer went down on.
    pressed_spans: Vec<WidgetId>,
    pub glides: Glides,
    last_press: Option<Press>,
}

impl PointerState {
    pub fn is_carrying(&self) -> bool {
        self.carried.as_ref().is_some_and(Carried::follows_pointer)
    }

    /// The clickable widget that the pointer is down on, if it has not moved or scrolled since.
    fn pressed_at_rest(&self) -> Option<WidgetId> {
        let (press, at, _) = (self.last_press?, self.position?, self.held?);
        self.pressed
            .filter(|_| !press.has_scrolled && press.at.distance(at) <= MULTI_CLICK_DISTANCE)
    }

    /// Whether the last pointer was a finger, or `None` while it is still down.
    pub fn is_finger_at_rest(&self) -> Option<bool> {
        let is_at_rest = matches!(self.gesture, Gesture::Direct) && self.held.is_none();
        is_at_rest.then_some(self.kind == PointerKind::Finger)
    }
}

#[derive(Clone, Copy)]
struct Press {
    at: Point,
    time: Duration,
    button: PointerButton,
    clicks: u32,
    has_scrolled: bool,
}

/// The topmost widget at a point of a window, as of the last layout.
pub fn widget_at(ui: &Ui, window: WindowId, point: Point) -> Option<WidgetId> {
    let shown = &ui.tree[window];
    let (_, id) = ui.tree.hit(shown.root, point, shown.scale)?;
    Some(id).filter(|&id| !popup::is_blocked(ui, id))
}

/// The topmost widget at a point, and then its ancestors.
pub fn route_at(ui: &Ui, window: WindowId, point: Point) -> Vec<WidgetId> {
    widget_at(ui, window, point).iter().flat_map(|&id| ui.tree.lineage(id)).collect()
}

/// Finds what is under the pointer and settles the styles that follow. If those move things,
/// the hover stays until something else changes, so that it cannot flicker.
pub fn refresh_hover(ui: &mut Ui, window: WindowId) {
    drag::aim(ui, window);
    let Some(shown) = ui.windows.get(window.0) else { return };
    let under = shown.pointer.position.and_then(|point| widget_at(ui, window, point));
    // A press may move its own button, as by showing an error above it, and must still click it.
    let has_moved_away = |&pressed: &WidgetId| {
        focus::is_operable(ui, pressed) && !under.is_some_and(|id| ui.tree.is_within(id, pressed))
    };
    let under = shown.pointer.pressed_at_rest().filter(has_moved_away).or(under);
    // A text that has captured the pointer still has its spans hovered.
    let is_span_of = |host| {
        under.and_then(|id| ui.tree.get(id)?.span_box()).is_some_and(|span| span.host == host)
    };
    let captured = shown.pointer.captured.filter(|&id| !is_span_of(id));
    let under = captured.or(under).filter(|_| !shown.pointer.is_carrying());
    let now = Vec::from_iter(under.iter().flat_map(|&id| ui.tree.lineage(id)));
    let pointer = &mut ui.windows[window.0].pointer;
    let before = std::mem::replace(&mut pointer.hovered, now.clone());
    if let (Some(id), Some(_)) = (pointer.pressed, pointer.held) {
        attributes::put_state(ui, id, State::Pressed, now.contains(&id));
    }
    for &id in before.iter().filter(|id| !now.contains(id)) {
        attributes::put_state(ui, id, State::Hover, false);
        dispatch::send(ui, id, &Event::PointerLeave);
    }
    for &id in now.iter().rev() {
        let enabled = ui.tree.get(id).is_some_and(|node| !node.is_disabled());
        attributes::put_state(ui, id, State::Hover, enabled);
        if enabled && !before.contains(&id) {
            dispatch::send(ui, id, &Event::PointerEnter);
        }
    }
    frame::settle(ui);
    if let Some(viewport) = ui.tree.viewports.get_mut(window.0) {
        viewport.hover_is_stale = false;
    }
}

pub fn bar_under_pointer(ui: &Ui, window: WindowId) -> Option<BarDrag> {
    let pointer = &ui.windows[window.0].pointer;
    ui.tree.bar_at(&pointer.hovered, pointer.position.filter(|_| pointer.captured.is_none())?)
}

pub fn cursor(ui: &Ui, window: WindowId) -> Cursor {
    let pointer = &ui.windows[window.0].pointer;
    if let Some(carried) = pointer.carried.as_ref().filter(|_| pointer.is_carrying()) {
        return if carried.has_target() { Cursor::Grabbing } else { Cursor::NoDrop };
    }
    let under = pointer.hovered.first();
    let node = under.and_then(|&id| ui.tree.get(id));
    let node = node.filter(|_| bar_under_pointer(ui, window).is_none());
    let edge = crate::ui::window::edges::edge_under_pointer(ui, window);
    let own = node.map(|node| match node.style.inherited.cursor {
        Cursor::Auto if under.is_some_and(|&id| is_text_in_area(ui, id)) => Cursor::Text,
        cursor => cursor,
    });
    edge.or(own).unwrap_or(Cursor::Auto)
}

fn is_text_in_area(ui: &Ui, id: WidgetId) -> bool {
    let id = ui.tree[id].span_box().map_or(id, |span| span.host);
    let widget = ui.widgets.get(id).and_then(|entry| entry.widget.as_deref());
    widget.and_then(ui.text_of).is_some() && ui.is_text_selectable(id)
}

/// Offers an event to a widget and its enabled ancestors, and returns the one that handles it.
pub fn bubble(
    ui: &mut Ui,
    from: WidgetId,
    event: impl Fn(&Ui, WidgetId) -> Event,
) -> Option<WidgetId> {
    let route: Vec<_> = ui.tree.lineage(from).collect();
    route.into_iter().find(|&id| {
        ui.tree.get(id).is_some_and(|node| !node.is_disabled())
            && dispatch::send(ui, id, &event(ui, id))
    })
}

fn bubble_pointer(
    ui: &mut Ui,
    window: WindowId,
    button: Option<PointerButton>,
    event: fn(Pointer) -> Event,
) -> Option<WidgetId> {
    let shown = ui.windows.get(window.0)?;
    let (state, modifiers) = (&shown.pointer, shown.modifiers);
    let (from, window_position) = (*state.hovered.first()?, state.position?);
    let button = button.or(state.held).unwrap_or(PointerButton::Primary);
    let clicks = state.last_press.map_or(0, |press| press.clicks);
    let kind = state.kind;
    bubble(ui, from, |ui, id| {
        let position = within(ui, id, window_position);
        event(Pointer { position, window_position, button, clicks, modifiers, kind })
    })
}

/// Converts a point from the window's coordinates to a widget's.
pub fn within(ui: &Ui, id: WidgetId, point: Point) -> Point {
    Some(ui.tree.to_window(id).inverse() * point)
        .filter(|point| point.is_finite())
        .unwrap_or_default()
}

pub fn pinch(ui: &mut Ui, window: WindowId, factor: f64) {
    let state = &ui.windows[window.0].pointer;
    if let (Some(&under), Some(at)) = (state.hovered.first(), state.position)
        && factor.is_normal()
        && factor > 0.0
    {
        bubble(ui, under, |ui, id| Event::Pinch(Pinch { position: within(ui, id, at), factor }));
    }
}

pub fn moved(ui: &mut Ui, window: WindowId, to: Option<Point>) {
    let pointer = &mut ui.windows[window.0].pointer;
    if to.is_none() && pointer.held.is_some() {
        // A drag goes on outside the window.
        return;
    }
    pointer.position = to.filter(|point| point.is_finite());
    if let (Some(drag), Some(point)) = (pointer.bar, pointer.position) {
        return ui.tree.drag_bar(drag, point);
    }
    if pointer.grip.is_some() {
        drag::pull(ui, window);
        frame::settle(ui);
    }
    refresh_hover(ui, window);
    bubble_pointer(ui, window, None, Event::PointerMove);
}

pub fn down(ui: &mut Ui, window: WindowId, button: PointerButton) {
    let now = ui.clock.now;
    let pointer = &mut ui.windows[window.0].pointer;
    let (Some(at), None) = (pointer.position, pointer.held) else { return };
    let reach =
        if pointer.kind == PointerKind::Mouse { MULTI_CLICK_DISTANCE } else { MULTI_TAP_DISTANCE };
    let again = pointer.last_press.filter(|last| {
        last.button == button
            && now - last.time <= MULTI_CLICK_TIME
            && last.at.distance(at) <= reach
    });
    let clicks = again.map_or(1, |last| last.clicks.saturating_add(1));
    pointer.last_press = Some(Press { at, time: now, button, clicks, has_scrolled: false });
    pointer.held = Some(button);
    let route = pointer.hovered.clone();
    // A press ends a drag that keys steer.
    drag::cancel(ui, window);
    if let PointerButton::Back | PointerButton::Forward = button {
        return navigate(ui, window, button);
    }
    let is_on_bar = bar_under_pointer(ui, window).filter(|_| button == PointerButton::Primary);
    if let Some(drag) = is_on_bar {
        if dismiss_popups(ui, window, &route) {
            ui.windows[window.0].pointer.bar = Some(drag);
            ui.tree.drag_bar(drag, at);
        }
        return;
    }
    if !prepare_for_press(ui, window, &route) {
        return;
    }
    let under = route[0];
    let enabled = ui.tree.get(under).is_some_and(|node| !node.is_disabled());
    let handler = bubble_pointer(ui, window, Some(button), Event::PointerDown);
    match button {
        PointerButton::Primary if enabled && ui.windows.contains_key(window.0) => {
            let is_span =
                |id: &WidgetId| ui.tree.get(*id).is_some_and(|node| node.span_box().is_some());
            let spans = Vec::from_iter(route.iter().copied().take_while(is_span));
            spans.iter().for_each(|&id| attributes::put_state(ui, id, State::Pressed, true));
            ui.windows[window.0].pointer.pressed_spans = spans;
            // Only a widget inside the one that handled the press can still be clicked.
            let inside = Vec::from_iter(route.into_iter().take_while(|&id| Some(id) != handler));
            ui.windows[window.0].pointer.grip = drag::grip(ui, &inside, at);
            let clickable = |&id: &WidgetId| {
                ui.tree.get(id).is_some_and(|node| node.flags.contains(Flags::CLICKABLE))
            };
            let pressed = inside.into_iter().find(clickable);
            set_pressed(ui, window, pressed);
        }
        PointerButton::Secondary if handler.is_none() => {
            context_menu(ui, under, at);
        }
        _ => {}
    }
}

/// Asks for the context menu of a widget. Where the app gives none, selected text has its own.
pub fn context_menu(ui: &mut Ui, id: WidgetId, at: Point) -> bool {
    bubble(ui, id, |_, _| Event::ContextMenu(at)).is_some() || selection::open_menu(ui, id, at)
}

/// Closes the popups that a press dismisses, and says whether the press should still be dispatched.
fn dismiss_popups(ui: &mut Ui, window: WindowId, route: &[WidgetId]) -> bool {
    popup::close_passive(ui, window);
    !popup::dismiss_by_press(ui, window, route)
        && route.first().is_some_and(|&id| ui.tree.contains(id))
}

/// Closes popups and moves the focus for a press, and says whether it goes on to the widgets.
pub fn prepare_for_press(ui: &mut Ui, window: WindowId, route: &[WidgetId]) -> bool {
    if !dismiss_popups(ui, window, route) {
        return false;
    }
    // A draft's value may enable the disabled button that is being pressed, so run the draft's
    // handlers now. Any other widget gets the press first, while it is still as the user saw it.
    if draft::settle_apart_from(ui, route[0]) && ui.has_state(route[0], State::Disabled) {
        dispatch::run_jobs(ui);
        if !ui.tree.contains(route[0]) {
            return false;
        }
    }
    focus::show_ring(ui, window, false);
    let (under, has_focus) = (route[0], ui.focused(window).is_some());
    match route.iter().copied().find(|&id| focus::can_take(ui, id)) {
        Some(id) if has_focus && ui.tree[id].flags.contains(Flags::LEAVES_FOCUS) => {}
        Some(id) => {
            returning::note_press(ui, id);
            focus::move_to(ui, window, Some(id));
        }
        // A menu leaves the focus with its owner.
        None if popup::outside_menus(ui, under) != under => {}
        // The press only closes a context menu, which gives the focus back.
        None if ui.windows[window.0].focus.under_menu.is_some() => {}
        None => {
            focus::move_to(ui, window, None);
            let focus = &mut ui.windows[window.0].focus;
            (focus.resume, focus.gap) = (Some(under), None);
        }
    }
    true
}

/// Handles a Back or Forward button. It moves no focus, and if unhandled acts as the key of that
/// name.
fn navigate(ui: &mut Ui, window: WindowId, button: PointerButton) {
    if bubble_pointer(ui, window, Some(button), Event::PointerDown).is_none() {
        let key = if button == PointerButton::Back { Key::Back } else { Key::Forward };
        popup::dismiss_without(ui, window, None);
        keyboard::key_down(ui, window, key, None);
        keyboard::key_up(ui, window, key);
    }
}

pub fn up(ui: &mut Ui, window: WindowId, button: PointerButton) {
    let pointer = &ui.windows[window.0].pointer;
    if pointer.held != Some(button) {
        return;
    }
    let clicked = pointer.pressed.filter(|id| pointer.hovered.contains(id));
    if pointer.is_carrying() {
        drag::finish(ui, window);
    } else if pointer.bar.is_none() {
        bubble_pointer(ui, window, Some(button), Event::PointerUp);
    }
    release(ui, window);
    if let Some(id) = clicked {
        ui.click(id);
    }
}

/// Ends a press or drag, and returns the widget that had captured the pointer.
fn release(ui: &mut Ui, window: WindowId) -> Option<WidgetId> {
    let pointer = &mut ui.windows.get_mut(window.0)?.pointer;
    (pointer.held, pointer.bar, ui.tree[window].hover_is_stale) = (None, None, true);
    pointer.grip = None;
    let captured = pointer.captured.take();
    for id in std::mem::take(&mut pointer.pressed_spans) {
        attributes::put_state(ui, id, State::Pressed, false);
    }
    set_pressed(ui, window, None);
    captured.inspect(|&id| attributes::put_state(ui, id, State::Pressed, false))
}

pub fn cancel(ui: &mut Ui, window: WindowId) {
    drag::cancel(ui, window);
    if let Some(id) = release(ui, window) {
        dispatch::send(ui, id, &Event::PointerCancel);
    }
}

/// Cancels a press or drag within `id`, which is about to leave the window.
pub fn leave(ui: &mut Ui, window: WindowId, id: WidgetId) {
    let pointer = &ui.windows[window.0].pointer;
    if [pointer.captured, pointer.pressed].iter().flatten().any(|&held| ui.tree.is_within(held, id))
    {
        cancel(ui, window);
    }
}

/// Cancels a drag whose widget has gone out of reach.
pub fn release_if_unreachable(ui: &mut Ui, window: WindowId) {
    let captured = ui.windows.get(window.0).and_then(|shown| shown.pointer.captured);
    if captured.is_some_and(|id| !focus::is_operable(ui, id)) {
        cancel(ui, window);
    }
}

pub fn capture(ui: &mut Ui, id: WidgetId) {
    let Some(window) = ui.window_of(id) else { return };
    let pointer = &mut ui.windows[window.0].pointer;
    if pointer.held.is_some() {
        ui.tree[window].hover_is_stale = true;
        if let Some(other) = pointer.captured.replace(id).filter(|&other| other != id) {
            attributes::put_state(ui, other, State::Pressed, false);
            dispatch::send(ui, other, &Event::PointerCancel);
        }
        attributes::put_state(ui, id, State::Pressed, true);
    }
}

pub fn set_pressed(ui: &mut Ui, window: WindowId, to: Option<WidgetId>) {
    let from = std::mem::replace(&mut ui.windows[window.0].pointer.pressed, to);
    for (id, pressed) in [(from, false), (to, true)] {
        id.into_iter().for_each(|id| attributes::put_state(ui, id, State::Pressed, pressed));
    }
}

/// How content gets to where a wheel sends it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Travel {
    Jump,
    Glide,
}

/// Each axis goes to the innermost widget that can still scroll that way.
pub fn wheel(ui: &mut Ui, window: WindowId, mut delta: Vec2, travel: Travel) {
    let shown = &ui.windows[window.0];
    if shown.modifiers.contains(Modifiers::SHIFT) && delta.x == 0.0 {
        delta = Vec2::new(delta.y, 0.0);
    }
    let route = match shown.pointer.position.filter(|_| shown.pointer.is_carrying()) {
        Some(at) => route_at(ui, window, at),
        None => shown.pointer.hovered.clone(),
    };
    if let Some(press) = &mut ui.windows[window.0].pointer.last_press {
        press.has_scrolled = true;
    }
    popup::close_passive(ui, window);
    glide::stop_coasting(ui, window);
    let glides = travel == Travel::Glide && !ui.reduced_motion();
    for id in route {
        if delta == Vec2::ZERO || !delta.is_finite() {
            return;
        }
        let enabled = ui.tree.get(id).is_some_and(|node| !node.is_disabled());
        if enabled && dispatch::send(ui, id, &Event::Wheel(delta)) {
            return;
        }
        let moved =
            if glides { glide::room_for(ui, id, delta) } else { ui.tree.scroll_by(id, delta) };
        let unused = |moved: f64, wanted: f64| if moved == 0.0 { wanted } else { 0.0 };
        let left = Vec2::new(unused(moved.x, delta.x), unused(moved.y, delta.y));
        if moved != Vec2::ZERO {
            popup::dismiss_by_scroll(ui, window, id);
            if glides {
                glide::start(ui, window, id, delta - left, Pace::Wheel);
            }
        }
        delta = left;
    }
}
