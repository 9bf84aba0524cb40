//! What a shell needs to run a [`Ui`]: it feeds in time and input, and takes out display lists.

use std::time::Duration;

use kurbo::Rect;

use crate::display::DisplayList;
use crate::input::Input;
use crate::style::{ColorScheme, Cursor};
use crate::text::Fonts;
use crate::ui::{Ui, UiError, WindowId, WindowOptions};
use crate::view::AnyView;

/// Where copied text goes.
pub trait Clipboard {
    /// The text that it holds.
    fn text(&mut self) -> Option<String>;

    /// Replaces what it holds.
    fn set_text(&mut self, text: &str);
}

/// A clipboard that no other program sees.
impl Clipboard for Option<String> {
    fn text(&mut self) -> Option<String> {
        self.clone()
    }

    fn set_text(&mut self, text: &str) {
        *self = Some(text.to_owned());
    }
}

/// The fonts that text can use, besides those from [`Ui::add_font`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FontSource {
    /// The system's, and the built-in one.
    System,
    /// The built-in one alone, which gives the same pixels on every machine.
    BuiltIn,
}

/// What a window should show outside its picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct WindowState<'a> {
    /// Its title, and the sizes that it opens with.
    pub options: &'a WindowOptions,
    /// The pointer's shape.
    pub cursor: Cursor,
    /// The caret in logical pixels, while input methods should be on.
    pub ime_area: Option<Rect>,
    /// Changes whenever the focus moves, when any composition should be abandoned.
    pub focus_serial: u64,
}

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
        let fonts = match fonts {
            FontSource::System => Fonts::system(),
            FontSource::BuiltIn => Fonts::embedded(),
        };
        let mut ui = Ui::new(fonts, Box::new(None));
        ui.main_window = ui.add_window(window.into());
        let view = build(&mut ui).into();
        ui.fill_window(ui.main_window, view);
        Self {
            ui,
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
        self.ui.clipboard = Box::new(clipboard);
    }

    /// Sets, once, what another thread calls to have [`advance`](Self::advance) called soon.
    pub fn set_waker(&mut self, wake: impl Fn() + Send + Sync + 'static) {
        self.ui.tasks.set_waker(wake);
    }

    /// Reports the system's colour scheme.
    pub fn set_system_color_scheme(&mut self, scheme: ColorScheme) {
        if std::mem::replace(&mut self.ui.look.system_scheme, scheme) != scheme {
            self.ui.apply_look();
        }
    }

    /// Reports whether the user has asked the system for less motion.
    pub fn set_reduced_motion(&mut self, reduced: bool) {
        if std::mem::replace(&mut self.ui.cascade.reduced_motion, reduced) != reduced {
            self.ui.apply_look();
        }
    }

    /// Sets the time since the start, and runs due timers and what other threads have posted.
    pub fn advance(&mut self, now: Duration) {
        self.ui.advance(now);
        self.ui.run_posted();
    }

    /// When the next timer or delayed motion is due.
    pub fn next_wake(&self) -> Option<Duration> {
        self.ui.clock.next_deadline().into_iter().chain(self.ui.next_motion()).min()
    }

    /// Reports a window's size in device pixels, and how many of those make a logical one.
    pub fn resize(&mut self, window: WindowId, pixels: [u32; 2], scale: f64) {
        self.ui.resize(window, pixels, scale);
    }

    /// Dispatches input, and runs the handlers and bindings that follow from it.
    pub fn input(&mut self, window: WindowId, input: Input) {
        #[cfg(feature = "inspector")]
        let Some(input) = self.inspector.input(&mut self.ui, window, input) else { return };
        self.ui.input(window, input);
    }

    /// Whether a frame would differ from the last. It brings layout up to date to find out.
    pub fn needs_frame(&mut self, window: WindowId) -> bool {
        let needed = self.ui.needs_frame(window);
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
        self.ui.frame(window);
        self.display_list(window)
    }

    /// What the last frame drew.
    pub fn display_list(&self, window: WindowId) -> Option<&DisplayList> {
        #[cfg(feature = "inspector")]
        if let Some(list) = self.inspector.display_list(window) {
            return Some(list);
        }
        Some(&self.ui.windows.get(window.0)?.drawing.list)
    }

    /// What a window should show outside its picture, or `None` if it has closed.
    pub fn window_state(&self, window: WindowId) -> Option<WindowState<'_>> {
        let (ui, shown) = (&self.ui, self.ui.windows.get(window.0)?);
        let ime_area = shown.ime.zip(shown.focus.on).map(|(caret, id)| {
            ui.tree.to_window(id).transform_rect_bbox(caret - ui.scroll_offset(id))
        });
        let (options, cursor) = (&shown.options, ui.cursor(window));
        Some(WindowState { options, cursor, ime_area, focus_serial: shown.focus.serial })
    }

    /// Whether the pointer is over a widget other than the window's root, or is dragging one. An
    /// app that draws under the UI can take the pointer otherwise.
    pub fn wants_pointer(&self, window: WindowId) -> bool {
        #[cfg(feature = "inspector")]
        if self.inspector.has_pointer(window) {
            return true;
        }
        self.ui.windows.get(window.0).is_some_and(|shown| shown.pointer.hovered.len() > 1)
    }

    /// Takes the errors since the last call, which have also been [logged](crate::log_error).
    pub fn take_errors(&mut self) -> Vec<UiError> {
        std::mem::take(&mut self.ui.errors)
    }
}

/// The seam to the shell's AccessKit adapter and renderer, which is not part of the API.
#[doc(hidden)]
impl Host {
    /// The changes since the last update of this window, or its whole tree.
    pub fn access_update(
        &mut self,
        window: WindowId,
        whole: bool,
    ) -> Option<accesskit::TreeUpdate> {
        self.ui.settle();
        self.ui.windows.contains_key(window.0).then(|| self.ui.access_pass(window, whole))
    }

    /// Gives the inspector the named counts of drawing the last frame.
    #[cfg(feature = "inspector")]
    pub fn report_render(&mut self, window: WindowId, counts: &[(&'static str, usize)]) {
        self.inspector.report_render(window, counts);
    }

    pub fn access_action(&mut self, request: accesskit::ActionRequest) {
        self.ui.access_action(request);
        self.ui.flush();
    }
}
