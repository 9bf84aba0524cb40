//! The controls, tested from outside the crate.

mod containers;
