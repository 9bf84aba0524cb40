//! Keeps a real window and the UI's options for it in step, both ways.

use std::time::Duration;

use kurbo::Size;
use web_time::Instant;
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Icon, ResizeDirection, UserAttentionType};
use winit::window::{Window, WindowAttributes, WindowLevel};

use super::monitors;
use super::platform::{Platform, System};
use super::raising::{Raising, Visibility};
use crate::driver::{self, WindowDrag};
use crate::host::Host;
use crate::style::Cursor;
use crate::{Image, Input, Timer, WindowId, WindowMode, WindowOptions};

/// winit has no event for a change of mode, and a window manager may make one this long after the
/// events that go with it.
const SETTLING: Duration = Duration::from_millis(250);

const MAX_ICON_SIDE: u32 = 1024;

/// Text as one line of bounded length. winit panics at a NUL.
fn one_line(text: &str) -> String {
    const MOST_BYTES: usize = 1024;
    text[..text.floor_char_boundary(MOST_BYTES)].replace(char::is_control, " ")
}

/// Window systems take sizes from 1 to about 16,384.
fn bounded(size: Size) -> LogicalSize<f64> {
    let length = |length: f64| if length >= 1.0 { length.min(16384.0) } else { 1.0 };
    LogicalSize::new(length(size.width), length(size.height))
}

/// The pixels of an icon, or why it cannot be one.
pub(super) fn icon_pixels(image: &Image) -> Result<Vec<u8>, String> {
    let (width, height) = (image.width(), image.height());
    match image.pixels().data() {
        [] => Err("an icon cannot be a texture".into()),
        _ if width.max(height) > MAX_ICON_SIDE => {
            Err(format!("an icon has at most {MAX_ICON_SIDE} pixels a side, not {width}x{height}"))
        }
        pixels => Ok(pixels.to_vec()),
    }
}

fn icon(image: &Image) -> Option<Icon> {
    let pixels = icon_pixels(image).inspect_err(|error| crate::log_error(error)).ok()?;
    Icon::from_rgba(pixels, image.width(), image.height()).ok()
}

/// A hidden window, with what must be known before it is made or shown.
pub(super) fn attributes(
    event_loop: &ActiveEventLoop,
    options: &WindowOptions,
) -> WindowAttributes {
    let titled = Window::default_attributes().with_title(one_line(&options.title));
    if !System::ARRANGES_WINDOWS {
        return titled;
    }
    let size = monitors::within_reason(options.size, event_loop.available_monitors());
    let mut attributes = titled
        .with_inner_size(bounded(size))
        .with_min_inner_size(bounded(options.min_size))
        .with_decorations(options.decorated)
        .with_resizable(options.resizable)
        .with_visible(false);
    if options.transparent {
        attributes = System::with_transparency(attributes);
    }
    if let Some(position) = options.position {
        let all = event_loop.available_monitors();
        let (position, size) = monitors::within_reach(position, size, all);
        attributes =
            attributes.with_position(monitors::for_winit(position)).with_inner_size(bounded(size));
    }
    match &options.app_id {
        Some(id) => System::with_app_id(attributes, &one_line(id)),
        None => attributes,
    }
}

pub(super) struct OptionsLink {
    id: WindowId,
    /// The options that were last applied to the native window.
    told: WindowOptions,
    size: PhysicalSize<u32>,
    /// Tracked here because on X11 winit also reports a window as invisible until it is drawn.
    pub is_hidden: bool,
    /// Whether the window may have moved or changed its mode since that was last reported.
    is_stale: bool,
    /// When to read the window's mode and position again, and the timer that wakes the loop then.
    second_look: Option<(Duration, Timer)>,
    /// Set only on Wayland, from when the app raises the window until its visibility is known.
    raising: Option<Raising>,
    /// Whether the window was raised, and has stayed out of sight.
    pub needs_replacing: bool,
}

impl OptionsLink {
    /// Shows the window. An app that makes its own has chosen its sizes and position.
    pub fn show(window: &Window, host: &mut Host, id: WindowId) -> Self {
        let min_size = host.ui().window_options(id).map_or(Size::ZERO, |options| options.min_size);
        let told = WindowOptions::new(window.title()).min_size(min_size.width, min_size.height);
        let mode = driver::wished_mode(host.ui(), id).unwrap_or_default();
        let (size, is_hidden) = (window.inner_size(), mode == WindowMode::Hidden);
        // X11's window managers ignore requests for a window that is not shown yet.
        match mode {
            WindowMode::Normal => window.set_visible(true),
            _ if !System::ARRANGES_WINDOWS => {}
            _ => set_mode(window, mode),
        }
        let mut link = Self {
            id,
            told,
            size,
            is_hidden,
            is_stale: false,
            second_look: None,
            raising: None,
            needs_replacing: false,
        };
        link.look_again(host);
        link
    }

    pub fn window_event(&mut self, event: &WindowEvent) {
        if let (WindowEvent::RedrawRequested, Some(raising)) = (event, &mut self.raising) {
            raising.count_frame();
        }
        self.is_stale |= match *event {
            WindowEvent::Resized(size) => std::mem::replace(&mut self.size, size) != size,
            WindowEvent::Moved(_) | WindowEvent::Focused(_) | WindowEvent::Occluded(_) => true,
            _ => false,
        };
    }

    /// Tells the UI what the system has changed.
    pub fn update(&mut self, window: &Window, system: &mut System, host: &mut Host) {
        let now = host.ui().now();
        if std::mem::take(&mut self.is_stale) {
            self.report(window, system, host);
            self.look_again(host);
        } else if self.second_look.take_if(|(at, _)| *at <= now).is_some() {
            self.report(window, system, host);
            driver::settle_placement(host.ui_mut(), self.id);
        }
    }

    /// Tells the window what the app has changed.
    pub fn apply(&mut self, window: &Window, system: &mut System, host: &mut Host) {
        let Some(options) = host.ui().window_options(self.id) else { return };
        if *options != self.told {
            if options.title != self.told.title {
                system.set_title(window, &one_line(&options.title));
            }
            tell(window, &self.told, options);
            self.told = options.clone();
        }
        let wishes = driver::take_wishes(host.ui_mut(), self.id);
        if wishes != Default::default() {
            self.is_hidden = wishes.mode.map_or(self.is_hidden, |mode| mode == WindowMode::Hidden);
            if System::ARRANGES_WINDOWS {
                self.grant(window, host, wishes);
            }
            self.look_again(host);
        }
        if let Some(drag) = driver::take_window_drag(host.ui_mut(), self.id) {
            // The system consumes the button's release during a window drag, so cancel the press.
            host.input(self.id, Input::PointerCancelled);
            start_drag(window, drag);
        }
        self.follow_raising(window, host);
    }

    fn follow_raising(&mut self, window: &Window, host: &mut Host) {
        let Some(raising) = &mut self.raising else { return };
        match raising.visibility(Instant::now()) {
            Visibility::Unknown => {
                window.request_redraw();
                return self.look_again(host);
            }
            _ if window.has_focus() => {}
            // On Wayland, a request for attention asks the compositor to activate the window.
            Visibility::Shown => {
                window.request_user_attention(Some(UserAttentionType::Informational))
            }
            Visibility::OutOfSight => self.needs_replacing = true,
        }
        self.raising = None;
    }

    fn grant(&mut self, window: &Window, host: &mut Host, wishes: driver::Wishes) {
        // Size and position apply to the normal mode, so that is entered first, and others last.
        let (first, last) = match wishes.mode {
            Some(WindowMode::Normal) => (wishes.mode, None),
            other => (None, other),
        };
        first.into_iter().for_each(|mode| set_mode(window, mode));
        let mut size = wishes.size;
        if let Some(position) = wishes.position {
            let wanted = size.unwrap_or(self.told.size);
            let (position, fitted) =
                monitors::within_reach(position, wanted, window.available_monitors());
            window.set_outer_position(monitors::for_winit(position));
            size = Some(fitted).filter(|&fitted| fitted != wanted).or(size);
        }
        let size = size.map(|size| bounded(size.max(self.told.min_size)));
        if let Some(at_once) = size.and_then(|size| window.request_inner_size(size)) {
            host.resize(self.id, at_once.into(), window.scale_factor());
            window.request_redraw();
        }
        last.into_iter().for_each(|mode| set_mode(window, mode));
        if wishes.keyboard {
            window.focus_window();
            // `is_minimized` is `None` on Wayland, where `Raising` has to find out.
            if window.is_minimized().is_none() {
                self.raising = Some(Raising::default());
            }
        }
    }

    fn look_again(&mut self, host: &mut Host) {
        let ui = host.ui_mut();
        let look = (ui.now() + SETTLING, ui.after(SETTLING, |_| {}));
        self.second_look.replace(look).into_iter().for_each(|(_, timer)| ui.cancel_timer(timer));
    }

    fn report(&self, window: &Window, system: &mut System, host: &mut Host) {
        let mode = match () {
            _ if window.is_minimized() == Some(true) => WindowMode::Minimized,
            _ if self.is_hidden => WindowMode::Hidden,
            _ if window.fullscreen().is_some() => WindowMode::FullScreen,
            _ if System::is_maximized(window) => WindowMode::Maximized,
            _ => WindowMode::Normal,
        };
        let position = system.frame_position(window);
        let position =
            position.map(|position| monitors::on_desktop(position, window.scale_factor()));
        driver::report_window(host.ui_mut(), self.id, position, mode);
    }
}

fn tell(window: &Window, old: &WindowOptions, new: &WindowOptions) {
    if new.min_size != old.min_size && System::ARRANGES_WINDOWS {
        window.set_min_inner_size(Some(bounded(new.min_size)));
    }
    if new.resizable != old.resizable {
        window.set_resizable(new.resizable);
    }
    if new.decorated != old.decorated {
        window.set_decorations(new.decorated);
    }
    if new.transparent != old.transparent {
        window.set_transparent(new.transparent);
    }
    if new.always_on_top != old.always_on_top {
        let level = if new.always_on_top { WindowLevel::AlwaysOnTop } else { WindowLevel::Normal };
        window.set_window_level(level);
    }
    if new.icon != old.icon {
        window.set_window_icon(new.icon.as_ref().and_then(icon));
    }
}

fn set_mode(window: &Window, mode: WindowMode) {
    window.set_visible(mode != WindowMode::Hidden);
    match mode {
        WindowMode::Hidden => {}
        WindowMode::Minimized => window.set_minimized(true),
        _ => {
            if window.is_minimized() == Some(true) {
                window.set_minimized(false);
            }
            window.set_fullscreen(
                (mode == WindowMode::FullScreen).then_some(Fullscreen::Borderless(None)),
            );
            if mode != WindowMode::FullScreen {
                window.set_maximized(mode == WindowMode::Maximized);
            }
        }
    }
}

fn start_drag(window: &Window, drag: WindowDrag) {
    let started = match drag {
        WindowDrag::Move => window.drag_window(),
        WindowDrag::Resize(edge) => window.drag_resize_window(match edge {
            Cursor::NResize => ResizeDirection::North,
            Cursor::NeResize => ResizeDirection::NorthEast,
            Cursor::EResize => ResizeDirection::East,
            Cursor::SResize => ResizeDirection::South,
            Cursor::SwResize => ResizeDirection::SouthWest,
            Cursor::WResize => ResizeDirection::West,
            Cursor::NwResize => ResizeDirection::NorthWest,
            _ => ResizeDirection::SouthEast,
        }),
    };
    if let Err(error) = started {
        tracing::warn!("cannot drag the window: {error}");
    }
}
