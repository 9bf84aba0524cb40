use kurbo::Point;
use objc2_app_kit::{NSView, NSWindowStyleMask};
use winit::event::KeyEvent;
use winit::event_loop::EventLoopBuilder;
use winit::platform::macos::EventLoopBuilderExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::{Platform, macos_keyboard, macos_menu_bar as menu_bar, macos_quit, preferences};
use crate::driver::MenuBarRequest;
use crate::system::ServiceError;
use crate::{Poster, Ui};

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Option<mundy::Subscription>,
}

impl Platform for System {
    const PLACES_IN_POINTS: bool = true;

    fn configure<T>(builder: &mut EventLoopBuilder<T>) {
        builder.with_default_menu(false);
    }

    fn start(&mut self, app: Poster) {
        self.preferences.replace(preferences::follow(app.clone()));
        if let Err(error) = macos_quit::start(app.clone()) {
            crate::log_error(format_args!("Quit in the Dock will ask no veto: {error}"));
        }
        if let Err(error) = menu_bar::start(app) {
            crate::log_error(format_args!("cannot make the app's menu: {error}"));
        }
    }

    fn set_menu_bar(request: MenuBarRequest) -> Result<(), ServiceError> {
        menu_bar::set(request)
            .map_err(|error| ServiceError::Failed(format!("cannot set the menu bar: {error}")))
    }

    fn end_turn(&mut self, ui: &Ui) {
        macos_quit::end_turn(ui);
    }

    /// Also discards the marked text. winit clears only its own copy of a composition, which the
    /// input method would restore.
    fn restart_ime(&mut self, window: &Window, wanted: bool) {
        window.set_ime_allowed(false);
        if let Some(context) = view_of(window).and_then(NSView::inputContext) {
            context.discardMarkedText();
        }
        window.set_ime_allowed(wanted);
    }

    fn translate_key(press: &KeyEvent, dead_key_state: &mut u32) -> Option<String> {
        macos_keyboard::translate(press, dead_key_state)
    }

    /// To query an undecorated or fixed-size window, winit briefly changes its style mask. That
    /// moves the window, which would make the shell query again, without end.
    fn is_maximized(window: &Window) -> bool {
        let Some(native) = view_of(window).and_then(NSView::window) else { return false };
        if native.styleMask().contains(NSWindowStyleMask::Titled | NSWindowStyleMask::Resizable) {
            return window.is_maximized();
        }
        native.screen().is_some_and(|screen| screen.visibleFrame() == native.frame())
    }

    fn pointer_in(&mut self, window: &Window) -> Option<Point> {
        let view = view_of(window)?;
        // winit's view is flipped, so its points count from the top left.
        let at =
            view.convertPoint_fromView(view.window()?.mouseLocationOutsideOfEventStream(), None);
        Some(Point::new(at.x * window.scale_factor(), at.y * window.scale_factor()))
    }
}

fn view_of(window: &Window) -> Option<&NSView> {
    let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
        return None;
    };
    #[expect(unsafe_code, reason = "winit gives a live view, and gives it only on the main thread")]
    Some(unsafe { handle.ns_view.cast().as_ref() })
}
