use std::path::PathBuf;

/// Why a frame could not be drawn, read or saved.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// The machine has no usable graphics driver.
    #[error(
        "no graphics adapter was found ({0}). Install your GPU's driver, or Mesa's software one: \
         on Debian and Ubuntu, `sudo apt install libvulkan1 mesa-vulkan-drivers`"
    )]
    #[non_exhaustive]
    NoAdapter(String),
    /// [`Fills::Vello`](super::Fills::Vello) was asked of the named adapter, which cannot run it.
    #[error("`vello` fills need compute shaders, which {0} lacks: use `auto` or `fragment`")]
    #[non_exhaustive]
    NoCompute(String),
    /// The device is gone. Make a new [`Gpu`](super::Gpu) and [`Renderer`](super::Renderer).
    #[error("the graphics device was lost")]
    DeviceLost,
    /// The target is larger than the device's textures.
    #[error("a target of {width}x{height} pixels is past this device's limit of {limit} a side")]
    #[non_exhaustive]
    TargetTooLarge {
        /// The width asked for.
        width: u32,
        /// The height asked for.
        height: u32,
        /// The longest side that the device allows.
        limit: u32,
    },
    /// The device refused a request or ran out of memory.
    #[error("the graphics device failed: {0}")]
    #[non_exhaustive]
    Device(String),
    /// A call that blocks was made in a browser.
    #[error("a web page cannot wait for a graphics device to open or to finish")]
    CannotWait,
    /// A picture could not be written to this file.
    #[error("cannot write {}: {}", .0.display(), .1)]
    #[non_exhaustive]
    Save(PathBuf, std::io::Error),
}

impl RenderError {
    pub(super) fn device(cause: impl ToString) -> Self {
        Self::Device(cause.to_string())
    }
}
