//! Runs the shell so that it can answer an event of the page before that event is over.

use std::cell::RefCell;
use std::rc::Rc;

use gloo_events::EventListener;
use web_sys::Event;
use web_time::Instant;
use winit::application::ApplicationHandler;
use winit::event::{StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use super::dom;
use crate::driver;
use crate::shell::event_loop::{Shell, Wake};

pub(super) struct Running {
    shell: Rc<RefCell<Shell>>,
    _unloading: EventListener,
}

impl Running {
    pub fn new(shell: Shell) -> Self {
        let shell = Rc::new(RefCell::new(shell));
        let asked = shell.clone();
        let _unloading = dom::on(&dom::window(), "beforeunload", move |event: &Event| {
            // The shell is in use only if the app itself is leaving, or has panicked.
            if let Ok(mut shell) = asked.try_borrow_mut() {
                let ui = shell.host_between_turns().ui_mut();
                if !driver::may_unload(ui) {
                    event.prevent_default();
                }
                ui.poster().post(|_| {});
            }
        });
        Self { shell, _unloading }
    }
}

impl ApplicationHandler<Wake> for Running {
    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.shell.borrow_mut().new_events(event_loop, cause);
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.shell.borrow_mut().resumed(event_loop);
    }

    fn suspended(&mut self, event_loop: &ActiveEventLoop) {
        self.shell.borrow_mut().suspended(event_loop);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, wake: Wake) {
        self.shell.borrow_mut().user_event(event_loop, wake);
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        self.shell.borrow_mut().window_event(event_loop, id, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.shell.borrow_mut().about_to_wait(event_loop);
        // While winit polls it puts input aside for later, when the browser no longer waits to hear
        // whether the app has used a key, or lets it show a phone's keyboard.
        if event_loop.control_flow() == ControlFlow::Poll {
            event_loop.set_control_flow(ControlFlow::WaitUntil(Instant::now()));
        }
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.shell.borrow_mut().exiting(event_loop);
    }
}
