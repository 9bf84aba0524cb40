use kurbo::Point;
use muda::accelerator::{Key, KeyAccelerator, Modifiers};
use muda::{Menu, MenuItem, PredefinedMenuItem as Standard, Submenu};
use objc2_app_kit::NSView;
use winit::event_loop::EventLoopBuilder;
use winit::platform::macos::EventLoopBuilderExtMacOS;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::{Platform, menu_events, preferences};
use crate::{Poster, Ui};

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Option<mundy::Subscription>,
    menu: Option<Menu>,
}

/// The usual menu of an app, but Quit asks the windows' vetoes where winit's ends the process.
fn app_menu(app: Poster) -> Result<Menu, Box<dyn std::error::Error>> {
    let id = menu_events::route("app", move |_| _ = app.post(Ui::quit));
    let program = std::env::current_exe()?;
    let name = menu_events::literal(&program.file_stem().unwrap_or_default().to_string_lossy());
    let quit = MenuItem::with_id(id(0), format!("Quit {name}"), true, None);
    quit.set_key_accelerator(Some(KeyAccelerator::new(
        Modifiers::META,
        Key::Character("q".into()),
    )))?;
    let own = Submenu::with_items(
        name,
        true,
        &[
            &Standard::about(None, None),
            &Standard::separator(),
            &Standard::services(None),
            &Standard::separator(),
            &Standard::hide(None),
            &Standard::hide_others(None),
            &Standard::show_all(None),
            &Standard::separator(),
            &quit,
        ],
    )?;
    let menu = Menu::with_items(&[&own])?;
    menu.init_for_nsapp();
    Ok(menu)
}

impl Platform for System {
    const PLACES_IN_POINTS: bool = true;
    const COMPOSES_DEAD_KEYS: bool = false;

    fn configure<T>(builder: &mut EventLoopBuilder<T>) {
        builder.with_default_menu(false);
    }

    fn start(&mut self, app: Poster) {
        self.preferences.replace(preferences::follow(app.clone()));
        match app_menu(app) {
            Ok(menu) => _ = self.menu.replace(menu),
            Err(error) => crate::log_error(format_args!("cannot make the app's menu: {error}")),
        }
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
