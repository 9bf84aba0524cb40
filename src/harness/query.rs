//! The harness as a screen reader: it sees only the accessibility tree.

use accesskit::{Action, ActionData, ActionRequest, TreeId};
use accesskit_consumer::{NodeRef, Tree, TreeChangeHandler};
use cloisonne_core::{Role, SortOrder, WidgetId, WindowId, driver};

use super::Harness;
use crate::host::Host;

/// What a screen reader knows of a widget.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Description {
    /// What it is called. For a label, its text.
    pub label: String,
    /// Its value as text.
    pub value: Option<String>,
    /// Its value as a number.
    pub number: Option<f64>,
    /// Whether it is checked, if it can be and is not mixed.
    pub checked: Option<bool>,
    /// Whether it is selected, if it can be.
    pub selected: Option<bool>,
    /// Whether it is open, if it can be.
    pub expanded: Option<bool>,
    /// Whether it is disabled.
    pub disabled: bool,
    /// More about it, as a tooltip would say.
    pub description: Option<String>,
    /// Which item of its list, or row of its table, it is.
    pub index: Option<usize>,
    /// Which column of its table it is in.
    pub column: Option<usize>,
    /// How many items or rows it has.
    pub count: Option<usize>,
    /// How the column that it heads is sorted.
    pub sorted: Option<SortOrder>,
}

/// What a screen reader can ask for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// Activate it.
    Click,
    /// Give it the focus.
    Focus,
    /// Go up by one step.
    Increment,
    /// Go down by one step.
    Decrement,
    /// Open it.
    Expand,
    /// Close it.
    Collapse,
    /// Give it this value.
    SetNumber(f64),
    /// Give it this text.
    SetText(String),
    /// Any other action, on the widget or on [one of its parts](crate::AccessCx::add_part).
    Other {
        /// The key of the part.
        part: Option<u32>,
        /// What is asked for.
        action: Action,
        /// The action's data, if it takes any.
        data: Option<ActionData>,
    },
}

/// What a screen reader has been asked to say.
#[derive(Default)]
pub(super) struct Heard(Vec<(accesskit::NodeId, String)>);

impl TreeChangeHandler for Heard {
    fn node_added(&mut self, node: &NodeRef<'_>) {
        let text = || Some(label(node)).filter(|text| !text.is_empty());
        if node.live() != accesskit::Live::Off {
            self.0.extend(text().map(|text| (node.locate().0, text)));
        }
    }

    fn node_updated(&mut self, old: &NodeRef<'_>, new: &NodeRef<'_>) {
        if new.live() != accesskit::Live::Off && label(old) != label(new) {
            self.node_added(new);
        }
    }

    fn focus_moved(&mut self, _: Option<&NodeRef<'_>>, _: Option<&NodeRef<'_>>) {}
    fn node_removed(&mut self, _: &NodeRef<'_>) {}
}

#[track_caller]
pub(super) fn read_tree(host: &mut Host, window: WindowId) -> Tree {
    Tree::new(host.access_update(window, true).expect("the window has closed"), true)
}

fn label(node: &NodeRef<'_>) -> String {
    let label = if node.role() == accesskit::Role::Label { node.value() } else { node.label() };
    label.unwrap_or_default()
}

impl Harness {
    /// The accessibility tree, as AccessKit's consumer has it.
    pub fn access_tree(&self) -> &accesskit_consumer::TreeState {
        self.access.state()
    }

    /// All that a screen reader knows of a widget, with the parts that it has described as children.
    pub fn access_node(&self, id: impl Into<WidgetId>) -> Option<NodeRef<'_>> {
        self.access_tree().node_by_tree_local_id(driver::access_id(id.into()), TreeId::ROOT)
    }

    /// The shown widgets with this role, in tree order.
    pub fn find_all(&self, role: Role) -> Vec<WidgetId> {
        let role = driver::access_role(role);
        let has_role =
            |&id: &WidgetId| self.access_node(id).is_some_and(|node| node.role() == role);
        driver::shown_widgets(self.ui(), self.window).filter(has_role).collect()
    }

    /// The first shown widget with this role and label, if there is one.
    pub fn try_find(&self, role: Role, label: &str) -> Option<WidgetId> {
        self.find_all(role).into_iter().find(|&id| self.describe(id).label == label)
    }

    /// The first shown widget with this role and label.
    ///
    /// # Panics
    /// If there is none, with the labels that there are.
    #[track_caller]
    pub fn find(&self, role: Role, label: &str) -> WidgetId {
        match self.try_find(role, label) {
            Some(id) => id,
            None => panic!("no {role:?} is labelled {label:?}; there are {:?}", self.labels(role)),
        }
    }

    /// The labels of the shown widgets with this role, in tree order.
    pub fn labels(&self, role: Role) -> Vec<String> {
        self.find_all(role).into_iter().map(|id| self.describe(id).label).collect()
    }

    /// What a screen reader knows of a widget.
    #[track_caller]
    pub fn describe(&self, id: impl Into<WidgetId>) -> Description {
        let node = self.access_node(id).expect("the widget is not in this window");
        let checked = node.toggled().filter(|&toggled| toggled != accesskit::Toggled::Mixed);
        Description {
            label: label(&node),
            value: node.value(),
            number: node.numeric_value(),
            checked: checked.map(|toggled| toggled == accesskit::Toggled::True),
            selected: node.is_selected(),
            expanded: node.data().is_expanded(),
            disabled: node.is_disabled(),
            description: node.description(),
            index: node.data().position_in_set().or(node.data().row_index()),
            column: node.data().column_index(),
            count: node.data().size_of_set().or(node.data().row_count()),
            sorted: node.data().sort_direction().map(|direction| match direction {
                accesskit::SortDirection::Descending => SortOrder::Descending,
                _ => SortOrder::Ascending,
            }),
        }
    }

    /// Takes what a screen reader has said unasked since the last call: [announcements], and changes
    /// in live regions.
    ///
    /// [announcements]: cloisonne_core::Ui::announce
    pub fn take_announcements(&mut self) -> Vec<String> {
        self.heard.0.sort_by_key(|(id, _)| id.0);
        self.heard.0.drain(..).map(|(_, text)| text).collect()
    }

    /// Asks something of a widget as a screen reader would.
    pub fn request(&mut self, id: impl Into<WidgetId>, request: Request) {
        let target_node = match request {
            Request::Other { part: Some(key), .. } => driver::part_access_id(id.into(), key),
            _ => driver::access_id(id.into()),
        };
        let (action, data) = match request {
            Request::Click => (Action::Click, None),
            Request::Focus => (Action::Focus, None),
            Request::Increment => (Action::Increment, None),
            Request::Decrement => (Action::Decrement, None),
            Request::Expand => (Action::Expand, None),
            Request::Collapse => (Action::Collapse, None),
            Request::SetNumber(value) => (Action::SetValue, Some(ActionData::NumericValue(value))),
            Request::SetText(text) => (Action::SetValue, Some(ActionData::Value(text.into()))),
            Request::Other { action, data, .. } => (action, data),
        };
        self.host.access_action(ActionRequest {
            action,
            target_tree: TreeId::ROOT,
            target_node,
            data,
        });
        self.run();
    }
}
