//! vello's compute shaders, which take long to compile and which a driver may refuse.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use super::kernels::Kernels;
use crate::render::validations::Subject;
use crate::render::{Gpu, RenderError, wgpu};

#[derive(Default)]
pub(in crate::render) struct Shaders {
    /// Set once compilation ends, to `None` if the driver refused the shaders.
    compiled: OnceLock<Option<Kernels>>,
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

/// What may follow if the driver refuses a shader. On Vulkan, wgpu gives up the device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Refusal {
    /// The shaders are first tried on a throwaway device.
    KeepsDevice,
    /// The caller will open another device.
    MayLoseDevice,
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
    /// driver accepted them.
    pub fn prepare(&self, gpu: &Gpu, refusal: Refusal) -> bool {
        let compile = || {
            let cache = match refusal {
                Refusal::KeepsDevice => rehearse(gpu),
                Refusal::MayLoseDevice => Ok(None),
            };
            match cache.and_then(|cache| compile(gpu, cache.as_deref())) {
                Ok((kernels, _)) => Some(kernels),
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
    /// If the shaders are not ready.
    pub(super) fn kernels(&self) -> &Kernels {
        self.compiled.get().and_then(Option::as_ref).expect("the shaders are ready")
    }
}

/// Compiles on a throwaway device where a refusal would lose the real one. Returns the driver's
/// pipeline cache, which spares it compiling the shaders again.
fn rehearse(gpu: &Gpu) -> Result<Option<Vec<u8>>, RenderError> {
    if gpu.adapter().get_info().backend == wgpu::Backend::Vulkan
        && let Ok(stand_in) = pollster::block_on(Gpu::open(gpu.instance(), gpu.adapter().clone()))
    {
        let (_, cache) = compile(&stand_in, None)?;
        return Ok(cache.and_then(|cache| cache.get_data()));
    }
    Ok(None)
}

/// `data` is from a pipeline cache of the same adapter.
fn compile(
    gpu: &Gpu,
    data: Option<&[u8]>,
) -> Result<(Kernels, Option<wgpu::PipelineCache>), RenderError> {
    gpu.try_compiling(Subject::Vello, || {
        let descriptor = wgpu::PipelineCacheDescriptor { label: None, data, fallback: true };
        let can_cache = gpu.device().features().contains(wgpu::Features::PIPELINE_CACHE);
        // SAFETY: The data is what `PipelineCache::get_data` gave in this process.
        #[expect(unsafe_code, reason = "wgpu cannot check a cache's data")]
        let cache = can_cache.then(|| unsafe { gpu.device().create_pipeline_cache(&descriptor) });
        Ok((Kernels::compile(gpu, cache.as_ref()), cache))
    })
}
