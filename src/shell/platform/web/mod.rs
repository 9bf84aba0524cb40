//! The web platform. winit supplies the pointer, sizes and frames, and this module the rest.

mod clipboard;
mod dom;
mod files;
mod frame;
mod gpu;
mod history;
mod keyboard;
mod running;
mod services;

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub use clipboard::SystemClipboard;
use frame::WindowFrame;
use gloo_events::EventListener;
use keyboard::Keyboard;
use kurbo::{Point, Rect};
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
use crate::{Modifiers, Poster, Ui, WindowId, driver};

const NO_GPU: &str = "This app draws with WebGPU or WebGL2, and this browser offers neither. Turn \
    on graphics acceleration in its settings, or use a recent Chrome, Edge, Firefox or Safari.";

#[derive(Default)]
pub(in crate::shell) struct System {
    preferences: Vec<EventListener>,
    window: Option<Adopted>,
}

struct Adopted {
    keyboard: Keyboard,
    frame: WindowFrame,
    drops: files::Drops,
    events: Events,
}

/// One window's DOM events, queued until the event loop's next turn.
#[derive(Clone)]
struct Events(Rc<RefCell<Vec<WindowEvent>>>, Poster);

impl Events {
    fn push(&self, event: WindowEvent) {
        self.0.borrow_mut().push(event);
        self.1.post(|_| {});
    }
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
        let events = Events(Rc::default(), host.ui().poster());
        let frame = match id == host.ui().main_window() {
            true => WindowFrame::filling(canvas.clone(), events.clone()),
            false => WindowFrame::floating(canvas.clone(), options.size, events.clone()),
        };
        frame.set_title(&options.title);
        let drops = files::Drops::on(&canvas, &events);
        let keyboard = Keyboard::beside(canvas, events.clone());
        self.window = Some(Adopted { keyboard, frame, drops, events });
    }

    fn take_events(&mut self) -> Vec<WindowEvent> {
        self.window.as_ref().map(|window| window.events.0.take()).unwrap_or_default()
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

    fn restart_ime(&mut self, _: &Window, wanted: bool) {
        self.window.iter().for_each(|window| window.keyboard.restart_ime(wanted));
    }

    fn place_ime(&mut self, _: &Window, caret: Rect) {
        self.window.iter().for_each(|window| window.keyboard.place(caret));
    }

    /// Maps Command to Control on Apple devices. One build serves every system, so its shortcuts
    /// use Control.
    fn modifiers(&self, held: Modifiers) -> Modifiers {
        match held.contains(Modifiers::META) && dom::is_apple() {
            true => held.without(Modifiers::META) | Modifiers::CONTROL,
            false => held,
        }
    }
}
