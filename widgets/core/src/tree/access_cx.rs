use std::ops::RangeInclusive;
use std::rc::Rc;

use accesskit::{Action, NodeId};

use super::{AccessParts, Role, WidgetId};
use crate::style::Computed;
use crate::text::Fonts;

/// A direction on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Axis {
    /// Along x.
    Horizontal,
    /// Along y.
    Vertical,
}

/// The order of a sorted column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum SortOrder {
    /// Least first.
    Ascending,
    /// Greatest first.
    Descending,
}

/// Takes a widget's description in [`Widget::access`](crate::Widget::access).
///
/// The framework adds the bounds, children, scrolling, click and focus actions, and the disabled,
/// checked, selected and invalid states.
pub struct AccessCx<'a> {
    pub(crate) id: WidgetId,
    pub(crate) node: &'a mut accesskit::Node,
    /// The nodes directly inside the widget, which scroll with its content.
    pub(crate) children: Vec<NodeId>,
    pub(crate) parts: AccessParts,
    /// Receives the nodes of the widget's text. A node that is listed in `children` and has not
    /// changed need not be pushed again, unless `fresh`.
    pub(crate) inner: &'a mut Vec<(NodeId, accesskit::Node)>,
    pub(crate) fresh: bool,
    pub(crate) fonts: &'a mut Fonts,
    pub(crate) style: &'a Rc<Computed>,
}

impl AccessCx<'_> {
    /// The id of a node of the widget's text.
    pub(crate) fn inner_id(&self, key: u32) -> NodeId {
        self.id.inner_access_id(key)
    }

    /// Sets the widget's role.
    pub fn role(&mut self, role: Role) {
        self.node.set_role(role.to_accesskit());
    }

    /// Sets the widget's name. Buttons, check boxes and menu items default to the text that they
    /// hold.
    pub fn label(&mut self, label: &str) {
        self.node.set_label(label);
    }

    /// The widget whose text names this one.
    pub fn labelled_by(&mut self, other: WidgetId) {
        self.node.push_labelled_by(other.access_id());
    }

    /// Sets a longer description, such as a tooltip would give.
    pub fn description(&mut self, description: &str) {
        self.node.set_description(description);
    }

    /// Its value as text. For a [`Role::Label`], the text that it shows.
    pub fn value(&mut self, value: &str) {
        self.node.set_value(value);
    }

    /// Its value as a number within a range.
    pub fn number(&mut self, value: f64, range: RangeInclusive<f64>) {
        self.node.set_numeric_value(value);
        self.node.set_min_numeric_value(*range.start());
        self.node.set_max_numeric_value(*range.end());
    }

    /// Offers to increment, decrement and set the number, which moves by `step`.
    pub fn adjustable(&mut self, step: f64) {
        self.node.set_numeric_value_step(step);
        for action in [Action::Increment, Action::Decrement, Action::SetValue] {
            self.node.add_action(action);
        }
    }

    /// Says that a check box is neither checked nor clear.
    pub fn mixed(&mut self) {
        self.node.set_toggled(accesskit::Toggled::Mixed);
    }

    /// Whether it is open, with an offer to change that.
    pub fn expanded(&mut self, expanded: bool) {
        self.node.set_expanded(expanded);
        self.node.add_action(if expanded { Action::Collapse } else { Action::Expand });
    }

    /// Says that it opens a [`Role::Menu`], [`Role::ListBox`] or [`Role::Dialog`].
    pub fn has_popup(&mut self, role: Role) {
        self.node.set_has_popup(match role {
            Role::ListBox => accesskit::HasPopup::Listbox,
            Role::Dialog => accesskit::HasPopup::Dialog,
            _ => accesskit::HasPopup::Menu,
        });
    }

    /// The item that the keyboard acts on while this widget keeps the focus.
    pub fn active_descendant(&mut self, item: WidgetId) {
        self.node.set_active_descendant(item.access_id());
    }

    /// Sets whether the widget is horizontal or vertical.
    pub fn orientation(&mut self, axis: Axis) {
        self.node.set_orientation(match axis {
            Axis::Horizontal => accesskit::Orientation::Horizontal,
            Axis::Vertical => accesskit::Orientation::Vertical,
        });
    }

    /// How many items a list has, in the tree or not.
    pub fn item_count(&mut self, count: usize) {
        self.node.set_size_of_set(count);
    }

    /// Which item of its list it is, from zero.
    pub fn item_index(&mut self, index: usize) {
        self.node.set_position_in_set(index);
    }

    /// How deep it is among a tree's items or a document's headings, from zero.
    pub fn level(&mut self, level: usize) {
        self.node.set_level(level);
    }

    /// Sets whether a toggle button is pressed.
    pub fn toggled(&mut self, on: bool) {
        self.node.set_toggled(on.into());
    }

    /// How many rows and columns a table has, in the tree or not.
    pub fn table_size(&mut self, rows: usize, columns: usize) {
        self.node.set_row_count(rows);
        self.node.set_column_count(columns);
    }

    /// Which row of its table it is, from zero.
    pub fn row_index(&mut self, index: usize) {
        self.node.set_row_index(index);
    }

    /// Which column of its table it is in, from zero.
    pub fn column_index(&mut self, index: usize) {
        self.node.set_column_index(index);
    }

    /// How the column that it heads is sorted.
    pub fn sorted(&mut self, order: SortOrder) {
        self.node.set_sort_direction(match order {
            SortOrder::Ascending => accesskit::SortDirection::Ascending,
            SortOrder::Descending => accesskit::SortDirection::Descending,
        });
    }

    /// Says that several of its items can be selected at once.
    pub fn multiselectable(&mut self) {
        self.node.set_multiselectable();
    }

    /// Asks for changes within it to be read out.
    pub fn live(&mut self) {
        self.node.set_live(accesskit::Live::Polite);
    }
}

impl WidgetId {
    pub(crate) fn access_id(self) -> NodeId {
        NodeId(self.to_bits())
    }

    /// The id of a node inside this widget: 31 bits of key above the widget's slot.
    pub(crate) fn inner_access_id(self, key: u32) -> NodeId {
        NodeId(u64::from(key) << 33 | u64::from(self.to_bits() as u32))
    }
}
