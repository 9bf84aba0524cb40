//! The controls and the core, through the API that apps have.

#[cfg(feature = "charts")]
mod charts;
mod color_picker;
mod containers;
mod gradient_editor;
mod standard;
mod text;
mod tree;
mod workbench;

use proptest::test_runner::{Config, RngSeed};

fn seeded(seed: u64, cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(seed), failure_persistence: None, ..Config::default() }
}
