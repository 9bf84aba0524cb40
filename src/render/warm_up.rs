//! Compiles on a thread what later frames are likely to need.

use std::thread::JoinHandle;

use super::Renderer;
use super::batch::HARDWARE_PIPELINES;

/// Joins the thread when dropped: a driver may crash if the process ends while it compiles.
pub(super) struct WarmUp(Option<JoinHandle<()>>);

impl Drop for WarmUp {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl Renderer {
    /// Starts compiling the usual pipelines on a thread, so that no later frame waits for them.
    ///
    /// Call it once a window shows its first frame. It does nothing a second time, or on a software
    /// adapter, and vello still takes no buffers until something is baked.
    pub fn warm_up(&mut self) {
        if self.warm_up.is_some() || self.gpu().is_software() || !self.gpu().has_compute() {
            return;
        }
        let gpu = self.gpu().clone();
        // A frame that needs what failed here meets the same error, and reports it.
        let compile = move || {
            _ = gpu.guard(|| {
                for features in HARDWARE_PIPELINES {
                    gpu.pipelines().quads(&gpu, features, None);
                }
                gpu.with_vello(|_| Ok(()))
            });
        };
        self.warm_up = Some(WarmUp(std::thread::Builder::new().spawn(compile).ok()));
    }
}
