//! Pixels and counts of work, from the renderer on whatever adapter the machine has.
//!
//! Set `CLOISONNE_FULL_SIZE=1` to run the heavy scenes at full size.

mod agreement;
mod caches;
mod charts;
mod devices;
#[cfg(target_os = "linux")]
mod drivers;
mod effects;
mod faults;
mod heavy;
mod incremental;
mod layers;
mod nested;
mod paints;
mod routes;
mod screen;
mod scrolling;
mod shader_limits;
mod shaders;
mod text;
mod work;
mod workspace;
