//! Compiles on a thread what later frames are likely to need.

use std::thread::JoinHandle;

use super::Renderer;
use super::bake::Refusal;
use super::batch::HARDWARE_PIPELINES;
use super::gpu::CAN_WAIT;

/// Joins the thread when dropped: a driver may crash if the process ends while it compiles.
pub(super) struct WarmUp(Option<JoinHandle<()>>);

impl Drop for WarmUp {
    fn drop(&mut self) {
        _ = self.0.take().map(JoinHandle::join);
    }
}

impl Renderer {
    /// Makes frames fall back rather than wait for vello's shaders, since [`Renderer::warm_up`]
    /// will compile them.
    pub(crate) fn expect_warm_up(&mut self, refusal: Refusal) {
        self.warm_up_refusal.get_or_insert(refusal);
    }

    /// Starts compiling the usual pipelines on a thread, so that no later frame waits for them.
    ///
    /// Until vello's are ready, the fragment pass draws fills and the CPU bakes paths, except with
    /// [`Fills::Vello`](super::Fills::Vello). Call it once a window shows its first frame, or before
    /// if that frame has gradients or paths. It does nothing a second time, or on a software
    /// adapter.
    pub fn warm_up(&mut self) {
        let refusal = *self.warm_up_refusal.get_or_insert(Refusal::KeepsDevice);
        if self.warm_up.is_some() || self.gpu().is_software() || !self.gpu().has_compute() {
            return;
        }
        let gpu = self.gpu().clone();
        // A frame that needs a pipeline that failed here meets the same error, and reports it.
        let compile = move || {
            _ = gpu.guard(|| {
                for features in HARDWARE_PIPELINES {
                    gpu.pipelines().quads(&gpu, features, None);
                }
                Ok(())
            });
            gpu.vello().prepare(&gpu, refusal);
        };
        let thread = if CAN_WAIT {
            std::thread::Builder::new().spawn(compile).ok()
        } else {
            // A browser compiles in a process of its own.
            compile();
            None
        };
        self.warm_up = Some(WarmUp(thread));
    }
}
