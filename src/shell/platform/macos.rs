use kurbo::Point;
use objc2_app_kit::NSView;
use winit::event_loop::EventLoopBuilder;
use winit::platform::macos::EventLoopBuilderExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::{Platform, macos_menu_bar as menu_bar, preferences};
use crate::Poster;
use crate::driver::MenuBarRequest;
use crate::system::ServiceError;

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Option<mundy::Subscription>,
}

impl Platform for System {
    const PLACES_IN_POINTS: bool = true;
    const COMPOSES_DEAD_KEYS: bool = false;

    fn configure<T>(builder: &mut EventLoopBuilder<T>) {
        builder.with_default_menu(false);
    }

    fn start(&mut self, app: Poster) {
        self.preferences.replace(preferences::follow(app.clone()));
        if let Err(error) = menu_bar::start(app) {
            crate::log_error(format_args!("cannot make the app's menu: {error}"));
        }
    }

    fn set_menu_bar(request: MenuBarRequest) -> Result<(), ServiceError> {
        menu_bar::set(request)
            .map_err(|error| ServiceError::Failed(format!("cannot set the menu bar: {error}")))
    }

    fn pointer_in(&mut self, window: &Window) -> Option<Point> {
        let RawWindowHandle::AppKit(handle) = window.window_handle().ok()?.as_raw() else {
            return None;
        };
        #[expect(
            unsafe_code,
            reason = "winit gives a live view, and gives it only on the main thread"
        )]
        let view: &NSView = unsafe { handle.ns_view.cast().as_ref() };
        // winit's view is flipped, so its points count from the top left.
        let at =
            view.convertPoint_fromView(view.window()?.mouseLocationOutsideOfEventStream(), None);
        Some(Point::new(at.x * window.scale_factor(), at.y * window.scale_factor()))
    }
}
