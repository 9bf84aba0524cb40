//! A window's options while it is open.
//!
//! The size, position and mode are the system's to decide. A change of those is only a wish, until
//! the shell reports what came of it.

use kurbo::{Point, Size};

use super::{WindowMode, WindowOptions, WindowPlacement};
use crate::tree::WindowId;
use crate::ui::Ui;
use crate::ui::state::Signal;

/// The class of the root of a transparent window.
const TRANSPARENT: &str = "transparent-window";

#[derive(Clone, PartialEq)]
pub(super) struct Live {
    options: WindowOptions,
    placement: WindowPlacement,
}

/// The changes that the app has requested, and that the shell has yet to pass to the system.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Wishes {
    pub size: Option<Size>,
    pub position: Option<Point>,
    pub mode: Option<WindowMode>,
    pub keyboard: bool,
}

impl Wishes {
    fn over(self, options: WindowOptions) -> WindowOptions {
        WindowOptions {
            size: self.size.unwrap_or(options.size),
            position: self.position.or(options.position),
            mode: self.mode.unwrap_or(options.mode),
            ..options
        }
    }
}

impl Ui {
    /// How a window is now, or `None` once it has closed. A binding or watch that reads this runs
    /// again when it changes.
    pub fn window_options(&self, window: WindowId) -> Option<&WindowOptions> {
        Some(&self.windows.get(window.0)?.live.read(self).options)
    }

    /// Changes a window, as in `ui.change_window(id, |window| window.always_on_top(true))`.
    ///
    /// The system may refuse or alter a size, position or mode, so [`Ui::window_options`] has those
    /// only once it has answered.
    pub fn change_window(
        &mut self,
        window: WindowId,
        change: impl FnOnce(WindowOptions) -> WindowOptions,
    ) {
        let Some(now) = self.window_options(window).cloned() else { return };
        let wishes = &mut self.windows[window.0].wishes;
        let before = wishes.over(now.clone());
        let new = change(before.clone());
        wishes.size = Some(new.size).filter(|&size| size != before.size).or(wishes.size);
        wishes.position =
            new.position.filter(|_| new.position != before.position).or(wishes.position);
        wishes.mode = Some(new.mode).filter(|&mode| mode != before.mode).or(wishes.mode);
        let root = self.tree[window].root;
        if new.title != now.title {
            self.windows[window.0].options.title.clone_from(&new.title);
            self.tree.mark_access(root);
        }
        self.set_class(root, TRANSPARENT, new.transparent);
        let options =
            WindowOptions { size: now.size, position: now.position, mode: now.mode, ..new };
        update(self, window, |live| live.options = options);
    }

    /// Changes a window's title.
    pub fn set_title(&mut self, window: WindowId, title: impl Into<String>) {
        self.change_window(window, |options| WindowOptions { title: title.into(), ..options });
    }

    /// Brings a window back if it is minimised or hidden, and asks that it have the keyboard.
    pub fn raise_window(&mut self, window: WindowId) {
        if let Some(placement) = self.window_placement(window) {
            self.change_window(window, |options| match options.mode.is_shown() {
                true => options,
                false => options.mode(placement.mode),
            });
            self.windows[window.0].wishes.keyboard = true;
        }
    }

    /// What to save of a window, for [`WindowOptions::placement`] to restore. It can be watched, as
    /// [`Ui::window_options`] can.
    pub fn window_placement(&self, window: WindowId) -> Option<WindowPlacement> {
        Some(self.windows.get(window.0)?.live.read(self).placement)
    }
}

/// Makes the signal of a window's options. The app owns it, since its readers may outlast the
/// window's owner.
pub(super) fn signal(ui: &mut Ui, options: &WindowOptions) -> Signal<Live> {
    let live = Live { options: options.clone(), placement: WindowPlacement::of(options) };
    ui.detached(|ui| ui.signal(live))
}

fn update(ui: &mut Ui, window: WindowId, change: impl FnOnce(&mut Live)) {
    if let Some(signal) = ui.windows.get(window.0).map(|shown| shown.live) {
        let mut live = signal.get(ui);
        change(&mut live);
        signal.set(ui, live);
    }
}

pub fn resize(ui: &mut Ui, window: WindowId, pixels: [u32; 2], scale: f64) {
    ui.tree.resize(window, pixels, scale);
    if let Some(size) = ui.tree.viewport(window).map(|viewport| viewport.size) {
        update(ui, window, |live| live.options.size = size);
    }
}

/// Says where the system has put a window, after any [`resize`] that goes with it.
pub fn report_window(ui: &mut Ui, window: WindowId, position: Option<Point>, mode: WindowMode) {
    let Some(settled) = ui.windows.get(window.0).map(|shown| shown.settled) else { return };
    update(ui, window, |Live { options, placement }| {
        options.mode = mode;
        if mode.is_shown() {
            (options.position, placement.mode) = (position, mode);
        }
        if mode == WindowMode::Normal {
            *placement = WindowPlacement::of(options);
        } else if mode.is_shown() && placement.size == options.size {
            // The resize arrived before the change of mode, so restore the last settled placement.
            *placement = WindowPlacement { mode, ..settled };
        }
    });
}

/// Says that a window has been still for long enough to have its true mode.
pub fn settle_placement(ui: &mut Ui, window: WindowId) {
    if let Some(placement) = ui.window_placement(window) {
        ui.windows[window.0].settled = placement;
    }
}

pub fn take_wishes(ui: &mut Ui, window: WindowId) -> Wishes {
    ui.windows.get_mut(window.0).map(|shown| std::mem::take(&mut shown.wishes)).unwrap_or_default()
}

/// The mode that a window is in, or is about to be.
pub fn wished_mode(ui: &Ui, window: WindowId) -> Option<WindowMode> {
    ui.windows.get(window.0)?.wishes.mode.or(Some(ui.window_options(window)?.mode))
}

/// What to make a real window with: the size and position of its normal mode, with any wishes.
pub fn opening_options(ui: &Ui, window: WindowId) -> Option<WindowOptions> {
    let shown = ui.windows.get(window.0)?;
    let Live { options, placement } = shown.live.get(ui);
    let (size, position) = (placement.size, placement.position);
    Some(shown.wishes.over(WindowOptions { size, position, ..options }))
}
