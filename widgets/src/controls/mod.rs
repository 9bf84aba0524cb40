//! The standard controls. They use only what an outside crate can.

mod button;
mod canvas;
mod choice;
mod color_picker;
mod containers;
mod content;
mod gradient_editor;
#[cfg(feature = "svg")]
mod icon;
mod label;
mod number_input;
mod overlays;
mod part;
mod picture;
mod progress;
mod sealed;
mod slider;
mod text_input;
mod title_bar;
mod toggle;

#[cfg(feature = "svg")]
pub use crate::svg::{Svg, SvgError};
pub use button::{Button, button};
pub use canvas::{Canvas, canvas, canvas_of};
pub use choice::{RadioGroup, TabPanel, Tabs, radio_group, tab_panel, tabs};
pub use color_picker::{ColorPicker, color_picker};
pub use containers::*;
pub use content::Content;
pub use gradient_editor::{GradientEditor, gradient_editor};
#[cfg(feature = "svg")]
pub use icon::{Icon, IconSource, icon};
pub use label::{Label, LabelView, LinkClicked, label, rich_label, text};
pub use number_input::{IntegerInput, IntegerInputView, integer_input};
pub use number_input::{NumberInput, NumberInputView, number_input};
pub use overlays::*;
pub use picture::{ImageBox, ImageSource, image};
pub use progress::{Progress, progress_bar, progress_ring};
pub use slider::{Slider, SliderView, slider};
pub use text_input::{EditMenuText, Submitted, TextInput, TextInputView, text_area, text_input};
pub use title_bar::{TitleBar, title_bar};
pub use toggle::{Checkbox, Switch, checkbox, switch};

pub use cloisonne_core::text::span;
