//! The standard controls. They use only what an outside crate can.

mod containers;
mod label;
mod number_input;
mod text_input;

pub use containers::*;
pub use label::{Label, LabelView, LinkClicked, label, rich_label, text};
pub use number_input::{NumberInput, NumberInputView, number_input};
pub use text_input::{Submitted, TextInput, TextInputView, text_area, text_input};

pub use cloisonne_widgets::text::span;
