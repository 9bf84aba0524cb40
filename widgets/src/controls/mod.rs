//! The standard controls. They use only what an outside crate can.

mod accordion;
mod button;
mod canvas;
mod choice;
mod color_picker;
mod containers;
mod content;
#[cfg(feature = "dates")]
mod date_picker;
mod docking;
mod form_field;
mod gradient_editor;
#[cfg(feature = "svg")]
mod icon;
mod label;
#[cfg(feature = "markdown")]
mod markdown;
mod number_input;
mod overlays;
mod part;
mod picture;
mod progress;
mod roving;
mod sealed;
mod search;
mod slider;
mod text_input;
mod title_bar;
mod toggle;
mod tool_bar;
mod type_ahead;

#[cfg(feature = "svg")]
pub use crate::svg::{Svg, SvgError};
pub use accordion::{Accordion, AccordionView, Disclosure, accordion, disclosure};
pub use button::{Button, button};
pub use canvas::{Canvas, canvas, canvas_of};
pub use choice::{OptionsView, RadioGroup, Tabs, radio_group, tabs};
pub use color_picker::{ColorPicker, color_picker};
pub use containers::*;
pub use content::Content;
#[cfg(feature = "dates")]
pub use date_picker::{Date, DateError, DatePicker, DatePickerView, date_picker};
pub use docking::*;
pub use form_field::{FormField, FormFieldView, form_field};
pub use gradient_editor::{GradientEditor, gradient_editor};
#[cfg(feature = "svg")]
pub use icon::{Icon, IconSource, icon};
pub use label::{Label, LabelView, LinkClicked, label, rich_label, text};
#[cfg(feature = "markdown")]
pub use markdown::{Markdown, MarkdownView, markdown};
pub use number_input::{IntegerInput, IntegerInputView, integer_input};
pub use number_input::{NumberInput, NumberInputView, number_input};
pub use overlays::*;
pub use picture::{ImageBox, ImageSource, image};
pub use progress::{Progress, progress_bar, progress_ring};
pub use search::{combo_box, command_palette};
pub use slider::{RangeSlider, Slider, SliderView, range_slider, slider};
pub use text_input::{EditMenuText, Submitted, TextInput, TextInputView, text_area, text_input};
pub use text_input::{LinesShown, NumberedText, SelectionChanged, line_numbers};
pub use title_bar::{TitleBar, title_bar};
pub use toggle::{Checkbox, Switch, checkbox, switch};
pub use tool_bar::{CommandButton, ToolBar, command_button, tool_bar};

pub use cloisonne_core::text::{Highlight, HighlightLayer, span};
