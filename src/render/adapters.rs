//! Finds an adapter that works.

use std::fmt::Display;

use super::batch::HARDWARE_PIPELINES;
use super::gpu::CAN_WAIT;
use super::{Gpu, RenderError, wgpu};

/// An instance's adapters, best first. There is at least one.
pub(crate) struct Adapters {
    instance: wgpu::Instance,
    adapters: Vec<wgpu::Adapter>,
}

impl Adapters {
    /// Validation layers are left to the environment, since they slow a debug build's start.
    pub fn instance(descriptor: wgpu::InstanceDescriptor) -> wgpu::Instance {
        let flags = wgpu::InstanceFlags::empty();
        wgpu::Instance::new(wgpu::InstanceDescriptor { flags, ..descriptor }.with_env())
    }

    /// The adapters of `instance` that can present to `surface`.
    pub fn of(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface<'_>>,
    ) -> Result<Self, RenderError> {
        let mut adapters = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all()));
        adapters.retain(|adapter| surface.is_none_or(|own| adapter.is_surface_supported(own)));
        if adapters.is_empty() {
            // Enumeration gives no reason for an empty list, but `request_adapter`'s error does.
            let options =
                wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
            let requested = pollster::block_on(instance.request_adapter(&options));
            adapters.push(requested.map_err(|error| RenderError::NoAdapter(error.to_string()))?);
        }
        let is_fast_preferred =
            wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::HighPerformance);
        adapters.sort_by_cached_key(|adapter| {
            let wgpu::AdapterInfo { backend, device_type, .. } = adapter.get_info();
            rank(backend, device_type, is_fast_preferred)
        });
        Ok(Self { instance, adapters })
    }

    /// Moves the adapters of `backend` to the front, and otherwise keeps the order.
    pub fn prefer(&mut self, backend: wgpu::Backend) {
        self.adapters.sort_by_cached_key(|adapter| adapter.get_info().backend != backend);
    }

    /// Leaves only `wanted`, if it is there.
    pub fn keep_to(&mut self, wanted: &wgpu::AdapterInfo) {
        if let Some(found) = self.adapters.iter().find(|adapter| adapter.get_info() == *wanted) {
            self.adapters = vec![found.clone()];
        }
    }

    /// Opens a device on each adapter in turn and passes it to `start`, until one succeeds. If all
    /// fail, returns the best adapter's error.
    pub fn first_that_starts<T, E: From<RenderError> + Display>(
        self,
        mut start: impl FnMut(Gpu) -> Result<T, E>,
    ) -> Result<T, E> {
        let mut first_error = None;
        for adapter in self.adapters {
            let wgpu::AdapterInfo { name, backend, .. } = adapter.get_info();
            let opened = pollster::block_on(Gpu::open(&self.instance, adapter));
            match opened.map_err(E::from).and_then(&mut start) {
                Ok(started) => return Ok(started),
                Err(error) => {
                    tracing::warn!("cannot draw with {name} on {backend:?}: {error}");
                    first_error.get_or_insert(error);
                }
            }
        }
        Err(first_error.expect("there is an adapter"))
    }
}

/// The sort key of an adapter: the lowest is tried first. OpenGL comes after other hardware, since
/// it cannot run vello's compute pipeline, and wgpu only guesses its adapters' device types: it
/// calls Intel's discrete cards integrated.
fn rank(backend: wgpu::Backend, kind: wgpu::DeviceType, is_fast_preferred: bool) -> impl Ord {
    let by_kind = match kind {
        wgpu::DeviceType::DiscreteGpu if is_fast_preferred => 0,
        wgpu::DeviceType::IntegratedGpu => 1,
        wgpu::DeviceType::DiscreteGpu => 2,
        wgpu::DeviceType::Other => 3,
        wgpu::DeviceType::VirtualGpu => 4,
        wgpu::DeviceType::Cpu => 5,
    };
    (kind == wgpu::DeviceType::Cpu, backend == wgpu::Backend::Gl, by_kind)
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
        let instance = Adapters::instance(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapters = Adapters::of(instance, None)?;
        let has_choice = adapters.adapters.len() > 1;
        adapters.first_that_starts(|gpu| {
            if has_choice {
                gpu.guard(|| Ok(gpu.pipelines().compile_quads(&gpu, HARDWARE_PIPELINES[0], None)))?;
            }
            Ok(gpu)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::rank;
    use super::wgpu::Backend::{Gl, Vulkan};
    use super::wgpu::DeviceType::{Cpu, DiscreteGpu, IntegratedGpu};

    #[test]
    fn opengl_comes_after_other_hardware_whatever_it_is_called_and_before_software() {
        let mut best_first = [
            (Vulkan, IntegratedGpu),
            (Vulkan, DiscreteGpu),
            (Gl, IntegratedGpu),
            (Vulkan, Cpu),
            (Gl, Cpu),
        ];
        for is_fast_preferred in [false, true] {
            let ranks = best_first.map(|(backend, kind)| rank(backend, kind, is_fast_preferred));
            assert!(ranks.is_sorted_by(|a, b| a < b));
            best_first.swap(0, 1);
        }
    }
}
