//! The keys and the pointer in a table with a cell cursor, as WAI-ARIA's grid pattern describes.

use std::ops::Range;
use std::time::Duration;

use cloisonne_core::kurbo::{Point, Rect};
use cloisonne_core::style::State;
use cloisonne_core::{
    Action, Cx, Event, Key, KeyPress, Modifiers, Pointer, PointerButton, PointerKind, Timer,
};
use cloisonne_widgets::authoring::back_and_on;
use cloisonne_widgets::controls::Activated;

use super::Table;
use super::body::cells_of;
use super::cursor::{Selected, Spot};
use super::editing::Start;

/// How often a range grows while the pointer is held outside the body.
const SCROLL_PERIOD: Duration = Duration::from_millis(50);

/// A drag that selects a range.
pub(super) struct Sweep {
    /// Where the pointer is in the window.
    at: Point,
    timer: Option<Timer>,
}

/// How far a position is outside a span.
fn distance(position: f64, span: Range<f64>) -> f64 {
    (span.start - position).max(position - span.end).max(0.0)
}

impl Table {
    pub(super) fn cursor_event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        // Keys from a control inside the table are not for the cursor.
        let has_focus = self.body.is_some_and(|body| cx.ui().has_state(body, State::Focus));
        let is_used = match event {
            Event::Key(press) if has_focus => self.key(cx, press),
            &Event::EditAction(action) => self.perform(cx, action),
            Event::Action(Action::ReplaceSelection(text)) => self.paste(cx, text),
            _ => return self.pointer_event(cx, event),
        };
        if is_used {
            cx.handled();
        }
    }

    fn key(&mut self, cx: &mut Cx<'_>, &KeyPress { key, modifiers, .. }: &KeyPress) -> bool {
        let Some(selected) = self.selected(cx) else { return false };
        let (Spot { row, place }, [back, on]) = (selected.cursor, back_and_on(cx));
        let is_plain = modifiers == Modifiers::NONE;
        let goes_far = modifiers.contains(Modifiers::COMMAND);
        if modifiers.without(Modifiers::SHIFT | Modifiers::COMMAND) != Modifiers::NONE {
            return false;
        }
        let step = if goes_far { usize::MAX } else { 1 };
        let shown = self.with_body(cx, |body, cx| body.rows_in_view(cx).len()).unwrap_or(0);
        let page = shown.saturating_sub(1).max(1);
        let (row, place) = match key {
            Key::Up => (row.saturating_sub(step), place),
            Key::Down => (row.saturating_add(step), place),
            Key::PageUp if !goes_far => (row.saturating_sub(page), place),
            Key::PageDown if !goes_far => (row.saturating_add(page), place),
            Key::Home => (if goes_far { 0 } else { row }, 0),
            Key::End => (if goes_far { usize::MAX } else { row }, usize::MAX),
            _ if key == back => (row, place.saturating_sub(step)),
            _ if key == on => (row, place.saturating_add(step)),
            Key::Enter if is_plain => {
                self.activate(cx, row);
                return true;
            }
            Key::Function(2) if is_plain => return self.begin_edit(cx, Start::Nothing),
            Key::Delete | Key::Backspace if is_plain => return self.clear(cx),
            _ => return false,
        };
        if self.leave_cell(cx) {
            self.shared.cursor.is_from_finger.set(false);
            let anchor = modifiers.contains(Modifiers::SHIFT).then_some(selected.corners[0]);
            self.move_cursor(cx, Spot { row, place }, anchor);
            if anchor.is_some() {
                self.announce_range(cx);
            }
        }
        true
    }

    fn activate(&mut self, cx: &mut Cx<'_>, row: usize) {
        if !self.begin_edit(cx, Start::Nothing) {
            cx.emit(Activated(row));
        }
    }

    fn pointer_event(&mut self, cx: &mut Cx<'_>, event: &Event) {
        match (event, &mut self.sweep) {
            (Event::PointerDown(pointer), _) => self.press(cx, pointer),
            (Event::PointerMove(pointer), Some(sweep)) if cx.has_capture() => {
                sweep.at = pointer.window_position;
                // Outside the body the timer sets the pace, however often the pointer moves.
                if sweep.timer.is_none() {
                    self.extend_sweep(cx);
                }
            }
            (&Event::Timer(timer), Some(sweep)) if sweep.timer == Some(timer) => {
                sweep.timer = None;
                self.extend_sweep(cx);
            }
            (Event::PointerUp(_) | Event::PointerCancel, Some(sweep)) => {
                if sweep.timer.is_some() && *event != Event::PointerCancel {
                    self.extend_sweep(cx);
                }
                self.sweep = None;
            }
            _ => {}
        }
    }

    fn is_over_body(&self, cx: &mut Cx<'_>, at: Point) -> bool {
        self.body.and_then(|body| cx.ui().bounds(body)).is_some_and(|body| body.contains(at))
    }

    fn press(&mut self, cx: &mut Cx<'_>, pointer: &Pointer) {
        let at = pointer.window_position;
        let hit = self.nearest_cell(cx, at).filter(|(_, cell)| cell.inflate(1.0, 1.0).contains(at));
        let (Some((spot, _)), Some(selected)) = (hit, self.selected(cx)) else { return };
        let (block, is_primary) = (selected.block(), pointer.button == PointerButton::Primary);
        // A context menu acts on the whole range, if it is opened within it.
        let keeps_range =
            !is_primary && block.rows.contains(&spot.row) && block.places.contains(&spot.place);
        if keeps_range || !self.is_over_body(cx, at) || !self.leave_cell(cx) {
            return;
        }
        let anchor = pointer.modifiers.contains(Modifiers::SHIFT).then_some(selected.corners[0]);
        self.shared.cursor.is_from_finger.set(pointer.kind == PointerKind::Finger);
        // The cell must not scroll from under the pointer, or a second click would miss it.
        self.with_body(cx, |body, _| body.set_cursor_row(spot.row));
        self.select(cx, Selected { cursor: spot, corners: [anchor.unwrap_or(spot), spot] });
        if !is_primary || self.with_body(cx, |_, cx| cx.is_over_control()) == Some(true) {
            return;
        }
        if pointer.clicks == 2 && pointer.modifiers == Modifiers::NONE {
            self.activate(cx, spot.row);
        } else if pointer.kind != PointerKind::Finger {
            self.sweep = Some(Sweep { at, timer: None });
            cx.capture_pointer();
        }
    }

    fn extend_sweep(&mut self, cx: &mut Cx<'_>) {
        let Some(at) = self.sweep.as_ref().map(|sweep| sweep.at) else { return };
        let (Some((spot, _)), Some(selected)) = (self.nearest_cell(cx, at), self.selected(cx))
        else {
            return;
        };
        let is_outside = !self.is_over_body(cx, at);
        if spot != selected.cursor || is_outside {
            self.move_cursor(cx, spot, Some(selected.corners[0]));
        }
        if is_outside {
            self.sweep = Some(Sweep { at, timer: Some(cx.start_timer(SCROLL_PERIOD)) });
        }
    }

    /// The built cell that is nearest to a point of the window, with its bounds. Frozen cells come
    /// first in a row, and so win over those that they cover.
    fn nearest_cell(&self, cx: &mut Cx<'_>, at: Point) -> Option<(Spot, Rect)> {
        let ui = &*cx.ui();
        let rows = ui.widget(self.body?)?.built_rows().filter_map(|(number, row)| {
            let bounds = ui.bounds(row)?;
            Some((distance(at.y, bounds.y0..bounds.y1), number, row))
        });
        let (_, row, handle) = rows.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let cells = cells_of(ui, handle)
            .into_iter()
            .filter_map(|(slot, cell)| Some((slot, ui.bounds(cell)?)));
        let cells =
            cells.map(|(slot, bounds)| (distance(at.x, bounds.x0..bounds.x1), slot, bounds));
        let (_, slot, bounds) = cells.min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((Spot { row, place: slot.place }, bounds))
    }
}
