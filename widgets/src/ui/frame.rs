//! The order of a frame: animate, settle, hover, paint.

use super::{Ui, WindowId};
use crate::input::{Input, Modifiers};
use crate::tree::Flags;

/// Hooks and handlers may undo a layout this many times in a row. The rest waits a frame.
const MAX_ROUNDS: usize = 32;

/// The work done for a frame, counted from the end of the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    /// Bindings that ran.
    pub bindings_run: usize,
    /// Widgets whose style was resolved.
    pub styled: usize,
    /// Widgets that were laid out.
    pub laid_out: usize,
    /// Widgets that were painted anew.
    pub painted: usize,
    /// Widgets that were put in the display list, painted anew or not.
    pub placed: usize,
    /// Widgets that were described to screen readers.
    pub described: usize,
}

impl Ui {
    pub(crate) fn is_unsettled(&self) -> bool {
        self.tree.is_unsettled()
            || self.reactive.has_due()
            || !self.jobs.is_empty()
            || !self.reveals.is_empty()
    }

    /// Brings handlers, bindings, styles and layout up to date. It always ends with the tree tidy
    /// and laid out, which painting and hit testing rely on.
    pub(crate) fn settle(&mut self) {
        for _ in 0..MAX_ROUNDS {
            self.flush();
            self.lay_out();
            for id in std::mem::take(&mut self.tree.hooks) {
                if self.tree.lower(id, Flags::HOOK) {
                    self.with_widget(id, |widget, cx| widget.laid_out(cx));
                    self.report_scroll(id);
                }
            }
            if self.tree.is_unsettled() {
                continue;
            }
            self.apply_reveals();
            for window in self.window_ids() {
                self.check_focus(window);
                self.check_capture(window);
                self.place_popups(window);
            }
            if !self.is_unsettled() {
                break;
            }
        }
        self.lay_out();
    }

    fn lay_out(&mut self) {
        self.tree.tidy();
        self.style_pass(false);
        self.layout_pass();
        self.bounds_pass();
    }

    /// Settles, and then finds what has moved under a pointer at rest.
    fn settle_under_pointer(&mut self, window: WindowId) {
        self.settle();
        let pointer = self.windows.get(window.0).map(|shown| &shown.pointer);
        if pointer.is_some_and(|pointer| pointer.stale && pointer.position.is_some()) {
            self.refresh_hover(window);
        }
    }

    pub(crate) fn input(&mut self, window: WindowId, input: Input) {
        self.settle_under_pointer(window);
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        match input {
            Input::PointerMoved(to) => self.pointer_moved(window, Some(to)),
            Input::PointerLeft => self.pointer_moved(window, None),
            Input::PointerDown(button) => self.pointer_down(window, button),
            Input::PointerUp(button) => self.pointer_up(window, button),
            Input::PointerCancelled => self.cancel_pointer(window),
            Input::Wheel(delta) => self.wheel(window, delta),
            Input::KeyDown(key, text) => self.key_down(window, key, text),
            Input::KeyUp(key) => self.key_up(window, key),
            Input::Modifiers(modifiers) => shown.modifiers = modifiers,
            Input::Preedit(preedit) => self.preedit(window, preedit),
            Input::Commit(text) => self.commit(window, text),
            Input::Active(true) => self.set_active(window, true),
            Input::Active(false) => {
                // The releases will go to another window.
                (shown.modifiers, shown.held_key) = (Modifiers::NONE, None);
                self.cancel_pointer(window);
                self.close_passive_popups(window);
                self.dismiss_popups_without(window, None);
                self.set_active(window, false);
            }
            Input::CloseRequested => self.request_close(window),
        }
        self.flush();
    }

    pub(crate) fn needs_frame(&mut self, window: WindowId) -> bool {
        self.settle_under_pointer(window);
        self.sort_repaints();
        self.windows.get(window.0).is_some_and(|shown| {
            self.is_unsettled()
                || !shown.animating.is_empty()
                || self.is_moving(window)
                || shown.drawing.list.size() != shown.pixels
                || shown.drawing.is_out_of_date(&self.tree)
        })
    }

    pub(crate) fn frame(&mut self, window: WindowId) {
        let Some(shown) = self.windows.get_mut(window.0) else { return };
        for (id, since) in std::mem::take(&mut shown.animating) {
            if self.tree.lower(id, Flags::ANIMATE) {
                let elapsed = self.now() - since;
                self.with_widget(id, |widget, cx| widget.animate(cx, elapsed));
            }
        }
        self.motion_pass(window);
        self.settle_under_pointer(window);
        if self.windows.contains_key(window.0) {
            self.paint_pass(window);
            self.windows[window.0].stats = std::mem::take(&mut self.stats);
        }
    }
}
