//! What a shell needs to run a [`Ui`]: it feeds in time and input, and takes out display lists.

use std::any::Any;
use std::time::Duration;

use cloisonne_core::driver::{self, Controls};
pub use cloisonne_core::host::{Clipboard, FontSource, WindowState};
use cloisonne_core::style::ColorScheme;
use cloisonne_core::{AnyView, DisplayList, Input, Ui, UiError, WindowId, WindowOptions};

use crate::controls::Label;

/// Runs a [`Ui`] for an event loop: `cloisonne`'s own, a test's, or that of an app which embeds it.
///
/// A turn of the loop is [`advance`](Self::advance), any [`input`](Self::input), a
/// [`frame`](Self::frame) for each window that [needs one](Self::needs_frame), and then sleep until
/// [`next_wake`](Self::next_wake) or the waker is called.
pub struct Host {
    ui: Ui,
    #[cfg(feature = "inspector")]
    pub(crate) inspector: crate::inspector::Inspector,
}

impl Host {
    /// Builds the main window's view. The signals that `build` makes outlast that window.
    pub fn new<V: Into<AnyView>>(
        fonts: FontSource,
        window: impl Into<WindowOptions>,
        build: impl FnOnce(&mut Ui) -> V,
    ) -> Self {
        let mut build = Some(build);
        let build = &mut |ui: &mut Ui| build.take().expect("the view is built once")(ui).into();
        Self::start(fonts, window.into(), build)
    }

    /// This is not generic, so that an app compiles none of it.
    #[inline(never)]
    fn start(
        fonts: FontSource,
        window: WindowOptions,
        build: &mut dyn FnMut(&mut Ui) -> AnyView,
    ) -> Self {
        let controls = Controls {
            rules: cloisonne_widgets::stylesheet(),
            label: |text| Box::new(Label::new(text)),
            text_of: |widget| (widget as &dyn Any).downcast_ref().map(Label::text),
            selection_menu: cloisonne_widgets::open_selection_menu,
        };
        Self {
            ui: driver::start(fonts, &controls, window, build),
            #[cfg(feature = "inspector")]
            inspector: Default::default(),
        }
    }

    /// The UI, to read.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// The UI, to change.
    pub fn ui_mut(&mut self) -> &mut Ui {
        &mut self.ui
    }

    /// Replaces the clipboard, which starts as one that no other program sees.
    pub fn set_clipboard(&mut self, clipboard: impl Clipboard + 'static) {
        driver::set_clipboard(&mut self.ui, Box::new(clipboard));
    }

    /// Sets, once, the callback by which another thread asks for [`advance`](Self::advance) soon.
    /// Call `advance` once per loop turn, not once per wake, or a thread that keeps posting starves
    /// input and frames.
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        driver::set_waker(&mut self.ui, wake);
    }

    /// Bounds the real time that a turn gives to posted work, and to tasks that start each other.
    /// What is left calls the waker and waits for the next turn, after input and frames have had
    /// theirs. Until this is set, [`advance`](Self::advance) runs all that has been posted.
    ///
    /// It also lets the layout of long content below the view wait for later turns: see
    /// [`Ui::finish_layout`].
    pub fn set_time_slice(&mut self, slice: Duration) {
        driver::set_time_slice(&mut self.ui, slice);
    }

    /// Reports the system's colour scheme.
    pub fn set_system_color_scheme(&mut self, scheme: ColorScheme) {
        driver::set_system_color_scheme(&mut self.ui, scheme);
    }

    /// Reports whether the user has asked the system for less motion.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        driver::set_reduced_motion(&mut self.ui, reduced);
    }

    /// Reports whether the user has asked the system for more contrast.
    pub fn set_high_contrast(&mut self, high: bool) {
        driver::set_high_contrast(&mut self.ui, high);
    }

    /// Sets the time since the start, and runs due timers and what other threads have posted.
    pub fn advance(&mut self, now: Duration) {
        driver::advance(&mut self.ui, now);
    }

    /// When the next timer or delayed motion is due.
    pub fn next_wake(&self) -> Option<Duration> {
        driver::next_wake(&self.ui)
    }

    /// Reports a window's size in device pixels, and how many of those make a logical one.
    pub fn resize(&mut self, window: WindowId, pixels: [u32; 2], scale: f64) {
        driver::resize(&mut self.ui, window, pixels, scale);
    }

    /// Dispatches input, and runs the handlers and bindings that follow from it.
    pub fn input(&mut self, window: WindowId, input: Input) {
        #[cfg(feature = "inspector")]
        let Some(input) = self.inspector.input(&mut self.ui, window, input) else { return };
        driver::input(&mut self.ui, window, input);
    }

    /// Whether a frame would differ from the last. It brings layout up to date to find out.
    pub fn needs_frame(&mut self, window: WindowId) -> bool {
        let needed = driver::needs_frame(&mut self.ui, window);
        #[cfg(feature = "inspector")]
        let needed = needed || self.inspector.needs_frame(&mut self.ui, window);
        needed
    }

    /// Runs a frame and gives what to draw, or `None` if the window has closed.
    pub fn frame(&mut self, window: WindowId) -> Option<&DisplayList> {
        #[cfg(feature = "inspector")]
        if self.inspector.frame(&mut self.ui, window) {
            return self.display_list(window);
        }
        driver::frame(&mut self.ui, window);
        self.display_list(window)
    }

    /// What the last frame drew.
    pub fn display_list(&self, window: WindowId) -> Option<&DisplayList> {
        #[cfg(feature = "inspector")]
        if let Some(list) = self.inspector.display_list(window) {
            return Some(list);
        }
        driver::display_list(&self.ui, window)
    }

    /// The window's title, cursor and input method area, or `None` if it has closed.
    pub fn window_state(&self, window: WindowId) -> Option<WindowState<'_>> {
        driver::window_state(&self.ui, window)
    }

    /// Whether the pointer is over a widget other than the window's root, or is dragging one. An
    /// app that draws under the UI can take the pointer otherwise.
    pub fn wants_pointer(&self, window: WindowId) -> bool {
        #[cfg(feature = "inspector")]
        if self.inspector.has_pointer(window) {
            return true;
        }
        driver::wants_pointer(&self.ui, window)
    }

    /// Takes the errors since the last call, which have also been [logged](crate::log_error).
    pub fn take_errors(&mut self) -> Vec<UiError> {
        driver::take_errors(&mut self.ui)
    }
}

/// For a shell's AccessKit adapter and its renderer.
impl Host {
    /// The changes since the last update of this window, or its whole tree.
    pub fn access_update(
        &mut self,
        window: WindowId,
        whole: bool,
    ) -> Option<accesskit::TreeUpdate> {
        driver::access_update(&mut self.ui, window, whole)
    }

    /// Gives the inspector the renderer's counters for the last frame, each with its name.
    #[cfg(feature = "inspector")]
    pub fn report_render(&mut self, window: WindowId, counts: &[(&'static str, usize)]) {
        self.inspector.report_render(window, counts);
    }

    /// Carries out what a screen reader asks for.
    pub fn access_action(&mut self, request: accesskit::ActionRequest) {
        driver::access_action(&mut self.ui, request);
    }
}
