//! The inspector that F12 opens.
//!
//! It is an app of its own, drawn over the one that it inspects. So the two share no widgets,
//! styles, focus or statistics, and what the inspector draws is never counted as the app's work.

mod marks;
mod panel;
#[cfg(test)]
mod tests;
mod watch;

use cloisonne_core::driver::inspect;
use cloisonne_core::peniko::Color;
use cloisonne_core::{DisplayList, Input, Key, Modifiers, Ui, WindowId};

use watch::Watch;

const TOGGLE: Key = Key::Function(12);

#[derive(Default)]
pub(crate) struct Inspector {
    open: Option<Box<Open>>,
    /// Whether F12 is down, so that key repeat does not toggle the inspector again.
    is_toggle_held: bool,
}

struct Open {
    watch: Watch,
    /// The app's draws, and then the inspector's.
    list: DisplayList,
    has_pointer: bool,
    has_keys: bool,
    /// Whether the inspector took a pointer press, and so also takes the moves and the release.
    has_press: bool,
}

impl Inspector {
    fn over(&self, window: WindowId) -> Option<&Open> {
        self.open.as_deref().filter(|open| open.watch.window == window)
    }

    fn over_mut(&mut self, window: WindowId) -> Option<&mut Open> {
        self.open.as_deref_mut().filter(|open| open.watch.window == window)
    }

    /// Consumes input that is meant for the inspector, and returns what the app should get.
    pub fn input(&mut self, app: &mut Ui, window: WindowId, input: Input) -> Option<Input> {
        let shown = inspect::window(app, window)?;
        match input {
            Input::KeyDown(TOGGLE, _) if shown.modifiers == Modifiers::NONE => {
                if !std::mem::replace(&mut self.is_toggle_held, true) {
                    self.toggle(app, window);
                }
                return None;
            }
            Input::KeyUp(TOGGLE) | Input::Active(false) => self.is_toggle_held = false,
            _ => {}
        }
        match self.over_mut(window) {
            Some(open) => open.input(app, shown, input),
            None => Some(input),
        }
    }

    fn toggle(&mut self, app: &mut Ui, window: WindowId) {
        let closed = self.open.take().map(|open| open.watch.window);
        closed.into_iter().for_each(|closed| inspect::redraw(app, closed));
        if closed != Some(window) {
            self.open = Some(Box::new(Open {
                watch: Watch::new(app, window),
                list: DisplayList::new([0, 0], 1.0, Color::TRANSPARENT),
                has_pointer: false,
                has_keys: false,
                has_press: false,
            }));
        }
    }

    pub fn needs_frame(&mut self, app: &mut Ui, window: WindowId) -> bool {
        self.open.take_if(|open| app.root(open.watch.window).is_none());
        self.over_mut(window).is_some_and(|open| open.watch.needs_frame(app))
    }

    /// If the inspector is open on `window`, runs the app's frame and its own, and returns true.
    pub fn frame(&mut self, app: &mut Ui, window: WindowId) -> bool {
        let Some(Open { watch, list, .. }) = self.over_mut(window) else { return false };
        let Some([under, over]) = watch.frame(app) else {
            self.open = None;
            return false;
        };
        list.set_target(under.size(), under.scale(), under.background());
        list.set_time(under.time());
        list.replace(&mut [under.draws(), over.draws()].concat());
        list.seal();
        true
    }

    pub fn display_list(&self, window: WindowId) -> Option<&DisplayList> {
        self.over(window).map(|open| &open.list).filter(|list| !list.draws().is_empty())
    }

    pub fn has_pointer(&self, window: WindowId) -> bool {
        self.over(window).is_some_and(|open| open.has_pointer)
    }

    pub fn report_render(&mut self, window: WindowId, counts: &[(&'static str, usize)]) {
        if let Some(open) = self.over_mut(window) {
            open.watch.report_render(counts);
        }
    }
}

impl Open {
    fn input(&mut self, app: &mut Ui, shown: inspect::Window, input: Input) -> Option<Input> {
        let pins = shown.modifiers == Modifiers::CONTROL | Modifiers::SHIFT;
        let is_ours = match input {
            Input::PointerMoved(_) if shown.is_pressed => false,
            Input::PointerMoved(_) => {
                self.watch.input(app, input.clone());
                self.has_pointer = self.has_press || self.watch.wants_pointer();
                return Some(if self.has_pointer { Input::PointerLeft } else { input });
            }
            Input::PointerDown(_) => {
                if pins && !self.has_pointer {
                    self.watch.pin(app);
                }
                self.has_keys = self.has_pointer;
                self.has_press = self.has_pointer || pins;
                self.has_press
            }
            Input::PointerUp(_) => std::mem::take(&mut self.has_press),
            Input::Wheel(_) => self.has_pointer,
            Input::KeyDown(..) => self.has_keys,
            Input::Preedit(_) | Input::Commit(_) | Input::CloseRequested => false,
            _ => {
                self.has_press &= !matches!(input, Input::PointerCancelled | Input::Active(false));
                self.watch.input(app, input.clone());
                false
            }
        };
        if is_ours {
            self.watch.input(app, input);
            return None;
        }
        Some(input)
    }
}
