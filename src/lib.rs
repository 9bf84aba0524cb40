//! A retained-mode UI toolkit that draws styled panels on the GPU.

pub mod render;

pub use cloisonne_widgets::*;
