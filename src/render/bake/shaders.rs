//! vello's compute shaders, which take long to compile and which a driver may refuse.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use crate::render::validations::Subject;
use crate::render::{Gpu, RenderError, wgpu};

#[derive(Default)]
pub(in crate::render) struct Shaders {
    /// It holds `None` where they were refused.
    compiled: OnceLock<Option<Mutex<vello::Renderer>>>,
    /// Whether a browser refused them afterwards.
    is_withdrawn: AtomicBool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::render) enum Readiness {
    /// Nothing has needed them yet, or a thread is at work on them.
    Uncompiled,
    Ready,
    Refused,
}

impl Shaders {
    /// This never waits.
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

    /// Compiles them, or waits for the thread that does, and says whether the driver took them.
    /// vello's buffers come later, with its first picture.
    pub fn prepare(&self, gpu: &Gpu) -> bool {
        let compile = || {
            // An error scope sees only its own thread.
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

    /// # Panics
    /// Unless they are ready.
    pub fn renderer(&self) -> MutexGuard<'_, vello::Renderer> {
        let renderer = self.compiled.get().and_then(Option::as_ref).expect("the shaders are ready");
        renderer.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// On Vulkan, wgpu gives up a device whose driver refuses a pipeline. So another device goes first,
/// on all the threads that vello likes, which also fills the driver's cache.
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
