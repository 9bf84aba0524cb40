//! Finds an adapter that works.

use std::fmt::Display;
use std::sync::Arc;

use super::batch::HARDWARE_PIPELINES;
use super::gpu::CAN_WAIT;
use super::{Gpu, RenderError, wgpu};

/// Starting a backend loads its drivers, so each is started only if none before it has hardware
/// that works. OpenGL is last, since it cannot run vello's compute pipeline.
const BACKENDS: [wgpu::Backend; 4] =
    [wgpu::Backend::Vulkan, wgpu::Backend::Metal, wgpu::Backend::Dx12, wgpu::Backend::Gl];

/// A search for an adapter.
pub(crate) struct Adapters<'a> {
    /// Describes the instance that each backend is started with.
    pub describe: &'a dyn Fn() -> wgpu::InstanceDescriptor,
    /// The window that the adapter must present to.
    pub window: Option<Arc<dyn wgpu::DisplayAndWindowHandle>>,
    /// The backend to try before the others.
    pub preferred: Option<wgpu::Backend>,
    /// The only adapter to try, if it is there.
    pub wanted: Option<&'a wgpu::AdapterInfo>,
}

/// An adapter, with the instance that made it.
type Found = (wgpu::Instance, wgpu::Adapter);

impl<'a> Adapters<'a> {
    pub fn new(describe: &'a dyn Fn() -> wgpu::InstanceDescriptor) -> Self {
        Self { describe, window: None, preferred: None, wanted: None }
    }

    /// Validation layers are left to the environment, since they slow a debug build's start.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        wgpu::Instance::new(with_env(descriptor))
    }

    /// Opens a device on each adapter in turn and passes it to `start`, until one succeeds. If all
    /// fail, returns the best adapter's error.
    pub fn first_that_starts<T, E: From<RenderError> + Display>(
        self,
        mut start: impl FnMut(Gpu) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut first_error = None;
        let started = self.best_first().find_map(|(instance, adapter)| {
            let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
            let opened = pollster::block_on(Gpu::open(&instance, adapter));
            let report = |error: E| {
                tracing::warn!("cannot draw with {name} on {backend:?}: {error}");
                first_error.get_or_insert(error);
            };
            opened.map_err(E::from).and_then(&mut start).map_err(report).ok()
        });
        started.ok_or_else(|| first_error.unwrap_or_else(|| self.absence().into()))
    }

    /// Each backend's hardware, and then all software. Backends start as the iterator reaches them.
    fn best_first(&self) -> Box<dyn Iterator<Item = Found> + '_> {
        if let Some(wanted) = self.wanted {
            let mut all = self.of_backend(wanted.backend).into_iter();
            if let Some(found) = all.find(|(_, adapter)| adapter.get_info() == *wanted) {
                return Box::new(std::iter::once(found));
            }
        }
        let mut backends = BACKENDS;
        backends.sort_by_key(|&backend| Some(backend) != self.preferred);
        let mut software = Vec::new();
        let rounds = backends.into_iter().map(Some).chain([None]);
        Box::new(rounds.flat_map(move |backend| {
            let Some(backend) = backend else { return std::mem::take(&mut software) };
            let mut found = self.of_backend(backend);
            if Some(backend) != self.preferred {
                let is_software = |(_, adapter): &mut Found| {
                    adapter.get_info().device_type == wgpu::DeviceType::Cpu
                };
                software.extend(found.extract_if(.., is_software));
            }
            found
        }))
    }

    /// Starts `backend`, if the environment allows it, and gives its adapters, best first.
    fn of_backend(&self, backend: wgpu::Backend) -> Vec<Found> {
        let mut descriptor = with_env((self.describe)());
        descriptor.backends &= wgpu::Instance::enabled_backend_features() & backend.into();
        if descriptor.backends.is_empty() {
            return Vec::new();
        }
        let instance = wgpu::Instance::new(descriptor);
        let mut adapters = pollster::block_on(instance.enumerate_adapters(backend.into()));
        if let Some(window) = &self.window {
            let surface = instance.create_surface(window.clone());
            adapters.retain(|adapter| {
                surface.as_ref().is_ok_and(|surface| adapter.is_surface_supported(surface))
            });
        }
        let is_fast_preferred =
            wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::HighPerformance);
        adapters.sort_by_cached_key(|found| rank(found.get_info().device_type, is_fast_preferred));
        adapters.into_iter().map(|adapter| (instance.clone(), adapter)).collect()
    }

    /// Enumeration gives no reason for finding nothing, but `request_adapter`'s error does.
    fn absence(&self) -> RenderError {
        let instance = Self::instance((self.describe)());
        let surface = self.window.clone().map(|window| instance.create_surface(window));
        let compatible_surface = surface.as_ref().and_then(|surface| surface.as_ref().ok());
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        RenderError::NoAdapter(
            match (pollster::block_on(instance.request_adapter(&options)), &surface) {
                (Err(error), _) => error.to_string(),
                (Ok(_), Some(Err(error))) => error.to_string(),
                (Ok(_), _) => "none of the usual backends has one".into(),
            },
        )
    }
}

fn with_env(descriptor: wgpu::InstanceDescriptor) -> wgpu::InstanceDescriptor {
    wgpu::InstanceDescriptor { flags: wgpu::InstanceFlags::empty(), ..descriptor }.with_env()
}

/// The sort key of an adapter within its backend: the lowest is tried first.
fn rank(kind: wgpu::DeviceType, is_fast_preferred: bool) -> u8 {
    match kind {
        wgpu::DeviceType::DiscreteGpu if is_fast_preferred => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::DiscreteGpu => 2,
        wgpu::DeviceType::Other => 3,
        wgpu::DeviceType::VirtualGpu => 4,
        wgpu::DeviceType::Cpu => 5,
    }
}

impl Gpu {
    /// Opens the adapter that the browser chooses, without blocking.
    #[cfg(target_family = "wasm")]
    pub(crate) async fn request(
        instance: &wgpu::Instance,
        compatible_surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface, ..Default::default() };
        let adapter = instance.request_adapter(&options).await;
        let adapter = adapter.map_err(|error| RenderError::NoAdapter(error.to_string()))?;
        Self::open(instance, adapter).await
    }

    /// Opens a device with no window. `WGPU_BACKEND` and `WGPU_POWER_PREF` steer the choice.
    ///
    /// If an adapter gives no device or refuses the renderer's shader, the next is tried, down to
    /// a software one. In a browser, open a device with wgpu and use [`Gpu::from_wgpu`].
    pub fn new() -> Result<Self, RenderError> {
        if !CAN_WAIT {
            return Err(RenderError::CannotWait);
        }
        let describe = wgpu::InstanceDescriptor::new_without_display_handle;
        Adapters::new(&describe).first_that_starts(|gpu| {
            gpu.guard(|| Ok(gpu.pipelines().compile_quads(&gpu, HARDWARE_PIPELINES[0], None)))?;
            Ok(gpu)
        })
    }

    /// Compiles and keeps the pipeline that a first frame is likeliest to need. A software adapter
    /// has a pipeline for each mix of features, so there a guess would mostly be wasted.
    pub(crate) fn with_first_pipeline(self) -> Result<Self, RenderError> {
        if !self.is_software() {
            self.guard(|| Ok(self.pipelines().quads(&self, HARDWARE_PIPELINES[0], None)))?;
        }
        Ok(self)
    }
}

#[cfg(test)]
mod tests {
    use super::rank;
    use super::wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu, VirtualGpu};

    #[test]
    fn integrated_hardware_comes_first_unless_speed_is_preferred() {
        let mut best_first = [IntegratedGpu, DiscreteGpu, VirtualGpu, Cpu];
        for is_fast_preferred in [false, true] {
            let ranks = best_first.map(|kind| rank(kind, is_fast_preferred));
            assert!(ranks.is_sorted_by(|a, b| a < b));
            best_first.swap(0, 1);
        }
    }
}
