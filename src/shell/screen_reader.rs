//! Connects one window to the system's accessibility service, which calls from any thread.

use std::sync::mpsc::{self, Receiver, Sender};

use accesskit::{ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, TreeUpdate};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use super::platform::{Platform, System};
use crate::host::Host;
use crate::{Poster, WindowId};

enum Call {
    Activate,
    Act(ActionRequest),
    Deactivate,
}

#[derive(Clone)]
struct Line(Sender<Call>, Poster);

impl Line {
    fn call(&self, call: Call) {
        _ = self.0.send(call);
        // Wakes the event loop.
        self.1.post(|_| {});
    }
}

impl ActivationHandler for Line {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        self.call(Call::Activate);
        None
    }
}

impl ActionHandler for Line {
    fn do_action(&mut self, request: ActionRequest) {
        self.call(Call::Act(request));
    }
}

impl DeactivationHandler for Line {
    fn deactivate_accessibility(&mut self) {
        self.call(Call::Deactivate);
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Wants {
    Nothing,
    WholeTree,
    Changes,
}

pub(super) struct ScreenReader {
    adapter: accesskit_winit::Adapter,
    calls: Receiver<Call>,
    wants: Wants,
}

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window, poster: Poster) -> Self {
        let (sender, calls) = mpsc::channel();
        let line = Line(sender, poster);
        let adapter = accesskit_winit::Adapter::with_direct_handlers(
            event_loop,
            window,
            line.clone(),
            line.clone(),
            line,
        );
        Self { adapter, calls, wants: Wants::Nothing }
    }

    pub fn window_event(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    pub fn update(&mut self, host: &mut Host, window: WindowId) {
        for call in self.calls.try_iter() {
            match call {
                Call::Activate => self.wants = Wants::WholeTree,
                Call::Deactivate => self.wants = Wants::Nothing,
                Call::Act(request) => host.access_action(request),
            }
        }
        if self.wants != Wants::Nothing
            && let Some(mut update) = host.access_update(window, self.wants == Wants::WholeTree)
        {
            self.wants = Wants::Changes;
            System::adapt_for_readers(&mut update, host.ui());
            self.adapter.update_if_active(|| update);
        }
    }
}
