//! The web platform. winit supplies the pointer, sizes and frames, and this module the rest.

mod access_tree;
mod aria;
mod clipboard;
mod dom;
mod events;
mod field;
mod files;
mod focus;
mod frame;
mod gpu;
mod history;
mod keyboard;
mod mirror;
mod overlay;
mod running;
mod services;

use std::sync::Arc;

pub use clipboard::SystemClipboard;
use events::Events;
use frame::WindowFrame;
use gloo_events::EventListener;
use kurbo::{Point, Rect};
use overlay::Overlay;
pub(in crate::shell) use services::SystemServices;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{EventLoop, EventLoopBuilder};
use winit::platform::web::{EventLoopExtWebSys, WindowExtWebSys};
use winit::window::Window;

use super::Platform;
use crate::host::Host;
use crate::render::{RenderError, wgpu};
use crate::shell::Error;
use crate::shell::event_loop::{Shell, Wake};
use crate::shell::graphics::DeviceRequest;
use crate::{Poster, Ui, WindowId, driver};

const NO_GPU: &str = "This app draws with WebGPU or WebGL2, and this browser offers neither. Turn \
    on graphics acceleration in its settings, or use a recent Chrome, Edge, Firefox or Safari.";

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Vec<EventListener>,
    window: Option<Adopted>,
}

struct Adopted {
    overlay: Overlay,
    frame: WindowFrame,
    drops: files::Drops,
}

impl Platform for System {
    const ARRANGES_WINDOWS: bool = false;
    const PACES_FRAMES: bool = true;

    fn request_device(earlier: Option<wgpu::Backend>) -> Option<DeviceRequest> {
        Some(Box::pin(gpu::open(earlier)))
    }

    fn configure<T>(_: &mut EventLoopBuilder<T>) {
        driver::set_console(dom::log_error);
        let earlier = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            dom::log_error(&panic.to_string());
            frame::show_message(
                "The app has stopped because of a fault. Reload the page to start it again.",
            );
            earlier(panic);
        }));
    }

    fn prepare(ui: &mut Ui) {
        choose_keymap();
        history::follow(ui);
    }

    fn run(event_loop: EventLoop<Wake>, shell: Shell) -> Result<(), Error> {
        event_loop.spawn_app(running::Running::new(shell));
        Ok(())
    }

    fn show_failure(error: &Error) {
        frame::show_message(&match error {
            Error::Render(RenderError::NoAdapter(_)) => NO_GPU.into(),
            error => format!("The app has stopped: {error}."),
        });
    }

    fn start(&mut self, app: Poster) {
        let follow = |query, set: fn(&mut Ui, bool)| {
            let (query, app) = (dom::window().match_media(query).ok()??, app.clone());
            let report = {
                let query = query.clone();
                move || {
                    let is_wanted = query.matches();
                    app.post(move |ui| set(ui, is_wanted));
                }
            };
            report();
            Some(EventListener::new(&query, "change", move |_| report()))
        };
        self.preferences
            .extend(follow("(prefers-reduced-motion: reduce)", driver::set_reduced_motion));
        let contrast = "(prefers-contrast: more), (forced-colors: active)";
        self.preferences.extend(follow(contrast, driver::set_high_contrast));
    }

    fn adopt(&mut self, window: &Arc<Window>, host: &Host, id: WindowId) {
        let (Some(canvas), Some(options)) = (window.canvas(), host.ui().window_options(id)) else {
            return;
        };
        choose_keymap();
        let events = Events::new(host.ui().poster());
        let is_main = id == host.ui().main_window();
        let frame = match is_main {
            true => WindowFrame::filling(canvas.clone(), events.clone()),
            false => WindowFrame::floating(canvas.clone(), options.size, events.clone()),
        };
        frame.set_title(&options.title);
        let drops = files::Drops::on(&canvas, &events);
        // An app that is part of a page leaves the focus with what the user is doing there.
        let page = dom::document();
        let is_free = page.active_element() == page.body().map(Into::into);
        let overlay = Overlay::over(&canvas, id, &events, is_free || !is_main);
        self.window = Some(Adopted { overlay, frame, drops });
    }

    fn next_event(&mut self, host: &mut Host) -> Option<WindowEvent> {
        self.window.as_mut()?.overlay.next_event(host)
    }

    fn follow_window(&mut self, host: &mut Host) {
        self.window.iter_mut().for_each(|window| window.overlay.update(host));
    }

    fn true_size(&self, size: PhysicalSize<u32>, scale: f64) -> PhysicalSize<u32> {
        self.window.as_ref().map_or(size, |window| window.frame.true_size(size, scale))
    }

    fn pointer_in(&mut self, _: &Window) -> Option<Point> {
        self.window.as_ref()?.drops.pointer()
    }

    fn set_title(&mut self, _: &Window, title: &str) {
        self.window.iter().for_each(|window| window.frame.set_title(title));
    }

    fn restart_ime(&mut self, _: &Window, _: bool) {
        self.window.iter_mut().for_each(|window| window.overlay.restart_ime());
    }

    fn place_ime(&mut self, _: &Window, caret: Rect) {
        self.window.iter_mut().for_each(|window| window.overlay.place_ime(caret));
    }
}

/// One build serves every system, so it is the browser that says whose keys the user has.
fn choose_keymap() {
    if dom::is_apple() {
        driver::Keymap::use_browser_on_mac();
    }
}
