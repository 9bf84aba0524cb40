//! The controls that every Cloisonne app needs, and their theme.
//!
//! Apps depend on `cloisonne`, which re-exports this crate. It uses only the documented API of the
//! core, so any of its files can serve as the pattern for a control of your own.

pub mod authoring;
mod button;
mod canvas;
mod choice;
mod content;
mod form_field;
mod label;
mod list;
mod number_input;
mod overlays;
mod picture;
mod scroll_view;
mod sealed;
mod slider;
mod text_input;
mod theme;
mod toggle;

pub(crate) use controls::*;
pub use text_input::open_selection_menu;
pub use theme::stylesheet;

/// The controls, with their builder traits and events.
pub mod controls {
    pub use crate::button::{Button, button};
    pub use crate::canvas::{Canvas, canvas, canvas_of};
    pub use crate::choice::{OptionsView, RadioGroup, Tabs, radio_group, tabs};
    pub use crate::content::Content;
    pub use crate::form_field::{FormField, FormFieldView, form_field};
    pub use crate::label::{Label, LabelView, LinkClicked, label, rich_label, text};
    pub use crate::list::{Activated, KeyedRows, RowsMoved, Selection, SelectionMode};
    pub use crate::list::{RowsShown, VirtualList, VirtualListView, virtual_list};
    pub use crate::number_input::{IntegerInput, integer_input};
    pub use crate::number_input::{NumberInput, NumberInputView, number_input};
    pub use crate::overlays::{Menu, MenuButton, MenuItem, MenuItemView, OverlayView, Select};
    pub use crate::overlays::{Separator, check_item, dialog, menu, menu_button, menu_item};
    pub use crate::overlays::{select, separator, submenu};
    #[cfg(feature = "svg")]
    pub use crate::picture::{Icon, IconSource, icon};
    pub use crate::picture::{ImageBox, ImageSource, Picture, PictureSource, image};
    pub use crate::scroll_view::{ScrollView, scroll_view};
    pub use crate::slider::{RangeSlider, Slider, SliderView, range_slider, slider};
    pub use crate::text_input::{EditMenuText, LinesShown, SelectionChanged, Submitted};
    pub use crate::text_input::{TextInput, TextInputView, text_area, text_input};
    pub use crate::toggle::{Checkbox, Switch, checkbox, switch};
}
