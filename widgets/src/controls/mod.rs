//! The standard controls. They use only what an outside crate can.
