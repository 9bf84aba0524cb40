//! vello's compute shaders, which take long to compile and which a driver may refuse.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::render::validations::Subject;
use crate::render::{Gpu, RenderError, wgpu};

#[derive(Default)]
pub(in crate::render) struct Shaders {
    /// Set once compilation ends, to `None` if the driver refused the shaders.
    compiled: OnceLock<Option<Mutex<vello::Renderer>>>,
    /// Whether a browser reported a validation error after the shaders were put to use.
    is_withdrawn: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Readiness {
    /// The shaders have not been needed yet, or a thread is still compiling them.
    Uncompiled,
    Ready,
    Refused,
}

impl Shaders {
    /// The shaders' state. This does not block while another thread compiles them.
    pub fn readiness(&self) -> Readiness {
        match self.compiled.get() {
            None => Readiness::Uncompiled,
            Some(Some(_)) if !self.is_withdrawn.load(Ordering::Relaxed) => Readiness::Ready,
            Some(_) => Readiness::Refused,
        }
    }

    pub fn withdraw(&self) {
        self.is_withdrawn.store(true, Ordering::Relaxed);
    }

    /// Compiles the shaders, or waits for the thread that is doing so, and returns whether the
    /// driver accepted them. vello allocates its buffers later, at its first render.
    pub fn prepare(&self, gpu: &Gpu) -> bool {
        let compile = || {
            // Compile on one thread, because a wgpu error scope catches only its own thread's
            // errors.
            match rehearse(gpu).and_then(|()| compile(gpu, NonZeroUsize::new(1))) {
                Ok(renderer) => Some(Mutex::new(renderer)),
                Err(_) if gpu.is_lost() => None,
                Err(error) => {
                    Subject::Vello.log_refusal(gpu, error);
                    None
                }
            }
        };
        self.compiled.get_or_init(compile);
        self.readiness() == Readiness::Ready
    }

    /// Locks vello's renderer.
    ///
    /// # Panics
    /// If the shaders are not ready.
    pub fn renderer(&self) -> MutexGuard<'_, vello::Renderer> {
        let renderer = self.compiled.get().and_then(Option::as_ref).expect("the shaders are ready");
        renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// On Vulkan, wgpu loses the device if the driver refuses a pipeline. So this first compiles on a
/// throwaway device, with vello's default thread count, which also warms the driver's cache.
fn rehearse(gpu: &Gpu) -> Result<(), RenderError> {
    if gpu.adapter().get_info().backend == wgpu::Backend::Vulkan
        && let Ok(stand_in) = pollster::block_on(Gpu::open(gpu.instance(), gpu.adapter().clone()))
    {
        compile(&stand_in, None)?;
    }
    Ok(())
}

fn compile(gpu: &Gpu, threads: Option<NonZeroUsize>) -> Result<vello::Renderer, RenderError> {
    let options = vello::RendererOptions {
        antialiasing_support: vello::AaSupport::area_only(),
        num_init_threads: threads,
        ..Default::default()
    };
    let compile = || vello::Renderer::new(gpu.device(), options).map_err(RenderError::device);
    gpu.try_compiling(Subject::Vello, compile)
}
