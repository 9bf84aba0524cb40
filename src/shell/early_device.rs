//! Opens a graphics device on a thread, while the main one makes the tree and the window.

use std::thread::JoinHandle;

use winit::event_loop::OwnedDisplayHandle;

use crate::render::{Adapters, Gpu, wgpu};

/// Joins the thread when dropped: a driver may crash if the process ends while it starts.
pub(super) struct EarlyDevice(Option<JoinHandle<Option<Gpu>>>);

impl EarlyDevice {
    pub fn open(display: OwnedDisplayHandle) -> Self {
        let open = move || {
            let describe =
                || wgpu::InstanceDescriptor::new_with_display_handle(Box::new(display.clone()));
            Adapters::new(&describe).first_that_starts(Gpu::with_first_pipeline).ok()
        };
        Self(std::thread::Builder::new().spawn(open).ok())
    }

    /// Waits for the device. It was chosen with no window at hand, so it may not suit one.
    pub fn wait(&mut self) -> Option<Gpu> {
        self.0.take()?.join().ok()?
    }
}

impl Drop for EarlyDevice {
    fn drop(&mut self) {
        self.wait();
    }
}
