//! The device, and what is compiled for it.

use std::fmt;
use std::sync::Arc;
use std::task::Waker;

use super::bake::Shaders;
use super::pipelines::Pipelines;
use super::texture::surface_format;
use super::validations::{Loss, PendingValidations, Subject};
use super::{RenderError, wgpu};

/// Whether code may block on the device. A web page has no threads, and may not block.
pub(super) const CAN_WAIT: bool = !cfg!(target_family = "wasm");

/// A graphics device. Clones share it, and the pipelines that have been compiled for it.
#[derive(Clone)]
pub struct Gpu(Arc<Shared>);

struct Shared {
    instance: wgpu::Instance,
    adapter: wgpu::Adapter,
    device: wgpu::Device,
    queue: wgpu::Queue,
    info: wgpu::AdapterInfo,
    limits: wgpu::Limits,
    loss: Arc<Loss>,
    validations: PendingValidations,
    pipelines: Pipelines,
    vello: Shaders,
}

impl Gpu {
    /// Opens a device of `adapter`, which `instance` made.
    pub(super) async fn open(
        instance: &wgpu::Instance,
        adapter: wgpu::Adapter,
    ) -> Result<Self, RenderError> {
        let descriptor = wgpu::DeviceDescriptor {
            label: Some("cloisonne"),
            required_features: adapter.features() & wgpu::Features::PIPELINE_CACHE,
            required_limits: adapter.limits(),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) =
            adapter.request_device(&descriptor).await.map_err(RenderError::device)?;
        device.on_uncaptured_error(Arc::new(crate::log_error));
        let gpu = Self::from_wgpu(instance.clone(), adapter, device, queue);
        gpu.check_bindings().map(|()| gpu)
    }

    /// Uses the app's own device. This sets its device-lost callback: see [`Gpu::is_lost`].
    pub fn from_wgpu(
        instance: wgpu::Instance,
        adapter: wgpu::Adapter,
        device: wgpu::Device,
        queue: wgpu::Queue,
    ) -> Self {
        let loss = Arc::new(Loss::default());
        let news = loss.clone();
        device.set_device_lost_callback(move |_, _| news.report());
        let (info, limits) = (adapter.get_info(), device.limits());
        let pipelines = Pipelines::new(&device, surface_format(info.backend));
        let (vello, validations) = Default::default();
        let shared = Shared {
            instance,
            adapter,
            device,
            queue,
            info,
            limits,
            loss,
            validations,
            pipelines,
            vello,
        };
        Self(Arc::new(shared))
    }

    /// The wgpu instance.
    pub fn instance(&self) -> &wgpu::Instance {
        &self.0.instance
    }

    /// The wgpu adapter.
    pub fn adapter(&self) -> &wgpu::Adapter {
        &self.0.adapter
    }

    /// The wgpu device.
    pub fn device(&self) -> &wgpu::Device {
        &self.0.device
    }

    /// The wgpu queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.0.queue
    }

    /// The adapter's name and backend.
    pub fn name(&self) -> String {
        // Browsers do not reveal the adapter's name.
        let name = Some(&*self.0.info.name).filter(|name| !name.is_empty());
        format!("{} on {:?}", name.unwrap_or("the GPU"), self.0.info.backend)
    }

    /// Whether the adapter runs on the CPU.
    pub fn is_software(&self) -> bool {
        self.0.info.device_type == wgpu::DeviceType::Cpu
    }

    /// Whether the device can run vello's compute pipeline. OpenGL never counts as able to.
    pub fn has_compute(&self) -> bool {
        let flags = self.0.adapter.get_downlevel_capabilities().flags;
        let needed =
            wgpu::DownlevelFlags::COMPUTE_SHADERS | wgpu::DownlevelFlags::INDIRECT_EXECUTION;
        flags.contains(needed)
            && self.0.info.backend != wgpu::Backend::Gl
            && self.0.limits.max_storage_buffers_per_shader_stage >= 8
    }

    /// Whether the device has been lost. If so, drawing needs a new `Gpu` and `Renderer`.
    pub fn is_lost(&self) -> bool {
        self.0.loss.has_happened()
    }

    /// Blocks until the device has done all that it was given. In a browser that is an error.
    pub fn wait(&self) -> Result<(), RenderError> {
        if !CAN_WAIT {
            return Err(RenderError::CannotWait);
        }
        self.guard(|| {
            let status = self.device().poll(wgpu::PollType::wait_indefinitely());
            status.map(drop).map_err(RenderError::device)
        })
    }

    #[doc(hidden)]
    pub fn pipelines_compiled(&self) -> usize {
        self.0.pipelines.count()
    }

    /// wgpu 30 takes OpenGL's compute extension to mean that shaders state their own bindings. They
    /// do so only from version 4.2, so before that every texture would be read from the first unit.
    pub(super) fn check_bindings(&self) -> Result<(), RenderError> {
        let (info, flags) = (&self.0.info, self.0.adapter.get_downlevel_capabilities().flags);
        let version = &info.driver_info;
        if info.backend == wgpu::Backend::Gl
            && flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS)
            && ["3.", "4.0", "4.1"].iter().any(|early| version.starts_with(early))
        {
            let cause =
                format!("wgpu cannot bind textures on OpenGL {version}, so Vulkan is needed");
            return Err(RenderError::NoAdapter(cause));
        }
        Ok(())
    }

    pub(super) fn limits(&self) -> &wgpu::Limits {
        &self.0.limits
    }

    /// The longest side of a texture. Quads hold differences of coordinates in 16 bits.
    pub(super) fn max_side(&self) -> u32 {
        self.0.limits.max_texture_dimension_2d.min(i16::MAX as u32)
    }

    pub(super) fn pipelines(&self) -> &Pipelines {
        &self.0.pipelines
    }

    pub(super) fn vello(&self) -> &Shaders {
        &self.0.vello
    }

    /// Runs `compile`, which the driver may refuse. A browser says so only later, to
    /// [`poll_validations`](Self::poll_validations).
    pub(super) fn try_compiling<T>(
        &self,
        subject: Subject,
        compile: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        match CAN_WAIT {
            true => self.guard(compile),
            false => self.0.validations.await_for(self.device(), subject, compile),
        }
    }

    /// Disables the shaders whose validation has failed since the last poll, and returns whether
    /// there were any. `waker` is woken by further validation results, and by device loss.
    pub(super) fn poll_validations(&self, waker: &Waker) -> bool {
        self.0.loss.tell(waker);
        let refusals = self.0.validations.refusals(waker);
        for (subject, error) in &refusals {
            subject.log_refusal(self, error);
            match *subject {
                Subject::Vello => self.0.vello.withdraw(),
                Subject::Program(id) => self.0.pipelines.withdraw(id),
            }
        }
        !refusals.is_empty()
    }

    /// Runs `work` in error scopes, and returns any device error. A browser reports errors
    /// asynchronously, so there they are only logged.
    pub(crate) fn guard<T>(
        &self,
        work: impl FnOnce() -> Result<T, RenderError>,
    ) -> Result<T, RenderError> {
        use wgpu::ErrorFilter::{Internal, OutOfMemory, Validation};
        if self.is_lost() {
            return Err(RenderError::DeviceLost);
        }
        if !CAN_WAIT {
            return work();
        }
        let scopes = [Validation, Internal, OutOfMemory].map(|f| self.device().push_error_scope(f));
        // wgpu and vello panic on some calls to a device that has just been lost.
        let mut result = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work))
            .unwrap_or_else(|_| Err(RenderError::Device("drawing panicked".into())));
        // Running out of memory, or a shader that the driver refuses, causes validation errors too.
        let errors: Vec<_> =
            scopes.into_iter().rev().filter_map(|scope| pollster::block_on(scope.pop())).collect();
        if let Some(cause) = errors.first() {
            result = Err(RenderError::Device(cause.to_string()));
        }
        if result.is_err() {
            // The loss of a device is reported once its queue has drained.
            let drain = || self.device().poll(wgpu::PollType::wait_indefinitely());
            drop(std::panic::catch_unwind(std::panic::AssertUnwindSafe(drain)));
        }
        if self.is_lost() { Err(RenderError::DeviceLost) } else { result }
    }
}

impl fmt::Debug for Gpu {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Gpu").field(&self.name()).finish()
    }
}
