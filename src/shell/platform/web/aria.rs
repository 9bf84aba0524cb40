//! Says in WAI-ARIA's terms what an AccessKit node says.

use accesskit::{Action, AriaCurrent, HasPopup, Live, Node, NodeId, Orientation, Role};
use accesskit::{SortDirection, Toggled};

pub(super) type Attributes = Vec<(&'static str, String)>;

/// What else decides how a node is described.
pub(super) struct Surroundings<'a> {
    /// What the ids of this app's elements start with.
    pub id_prefix: &'a str,
    /// The number of items in the list around it.
    pub size_of_set: Option<usize>,
    /// Whether it holds nothing but text and the links in that.
    pub is_leaf: bool,
}

/// Whether the node is text with a caret, which a real `<input>` or `<textarea>` stands for.
pub(super) fn is_field(node: &Node) -> bool {
    let is_editor = node.supports_action(Action::ReplaceSelectedText) || node.is_read_only();
    is_editor && node.text_selection().is_some()
}

/// Whether the node is a message from `Ui::announce`.
pub(super) fn is_announcement(node: &Node) -> bool {
    node.role() == Role::Status && node.bounds().is_none()
}

/// The text that goes in the node's element. A reader passes over an empty heading or cell, and
/// does not say that the name of a status has changed.
pub(super) fn text(node: &Node, is_leaf: bool) -> Option<&str> {
    use Role::*;
    match node.role() {
        Label => node.value().or(node.label()),
        Alert | Blockquote | Caption | Cell | Code | ColumnHeader | Definition | GridCell
        | Heading | Link | ListItem | Log | Note | Paragraph | RowHeader | Status | Term
        | Timer | Tooltip
            if is_leaf =>
        {
            node.label()
        }
        ComboBox if is_leaf => node.value(),
        _ => None,
    }
}

/// The role, unless the element's own is right.
fn role(node: &Node, is_leaf: bool) -> Option<&'static str> {
    use Role::*;
    Some(match node.role() {
        Label | PasswordInput => return None,
        TextInput | MultilineTextInput if is_field(node) => return None,
        Status if is_announcement(node) => return None,
        GenericContainer | ScrollView if node.label().is_none() && !is_focusable(node) => "none",
        Canvas if is_leaf && !is_focusable(node) => "img",
        // A reader would skip what is in an image, such as the points of a chart.
        Image if is_leaf => "img",
        Alert => "alert",
        AlertDialog => "alertdialog",
        Application => "application",
        Article => "article",
        Banner => "banner",
        Blockquote => "blockquote",
        Button | ColorWell => "button",
        Caption => "caption",
        Cell => "cell",
        CheckBox => "checkbox",
        Code => "code",
        ColumnHeader => "columnheader",
        ComboBox | EditableComboBox => "combobox",
        Complementary => "complementary",
        ContentInfo => "contentinfo",
        Definition => "definition",
        Dialog => "dialog",
        Document => "document",
        Feed => "feed",
        Figure => "figure",
        Form => "form",
        Grid => "grid",
        GridCell => "gridcell",
        Heading => "heading",
        Link => "link",
        List => "list",
        ListBox => "listbox",
        ListBoxOption => "option",
        ListItem => "listitem",
        Log => "log",
        Main => "main",
        Marquee => "marquee",
        Math => "math",
        Menu => "menu",
        MenuBar => "menubar",
        MenuItem => "menuitem",
        MenuItemCheckBox => "menuitemcheckbox",
        MenuItemRadio => "menuitemradio",
        Meter => "meter",
        Navigation => "navigation",
        Note => "note",
        Paragraph => "paragraph",
        ProgressIndicator => "progressbar",
        RadioButton => "radio",
        RadioGroup => "radiogroup",
        Region => "region",
        Row => "row",
        RowGroup => "rowgroup",
        RowHeader => "rowheader",
        ScrollBar => "scrollbar",
        Search => "search",
        SearchInput => "searchbox",
        Slider => "slider",
        SpinButton => "spinbutton",
        Splitter => "separator",
        Status => "status",
        Switch => "switch",
        Tab => "tab",
        TabList => "tablist",
        TabPanel => "tabpanel",
        Table => "table",
        Term => "term",
        TextInput | MultilineTextInput => "textbox",
        Timer => "timer",
        Toolbar => "toolbar",
        Tooltip => "tooltip",
        Tree => "tree",
        TreeGrid => "treegrid",
        TreeItem => "treeitem",
        _ => "group",
    })
}

fn is_focusable(node: &Node) -> bool {
    node.supports_action(Action::Focus)
}

/// The app chooses where Tab goes. These are stops for a screen reader's user who has read on from
/// the focus, and whose Tab the browser then takes from there.
fn tab_index(node: &Node) -> Option<&'static str> {
    match is_focusable(node) {
        true => Some("0"),
        false => (is_field(node) || node.role() == Role::Link).then_some("-1"),
    }
}

pub(super) fn element_id(prefix: &str, NodeId(number): NodeId) -> String {
    format!("{prefix}{number}")
}

/// Every name is a constant, and none is of an attribute that holds a script, a style or a URL.
pub(super) fn attributes(id: NodeId, node: &Node, around: &Surroundings) -> Attributes {
    let (role, is_field) = (role(node, around.is_leaf), is_field(node));
    let text = text(node, around.is_leaf);
    let is_select = node.role() == Role::ComboBox;
    let is_number = node.numeric_value().is_some();
    let word = |is_true: bool| if is_true { "true" } else { "false" };
    let flag = |is_set: bool| is_set.then_some("true");
    let toggled = node.toggled().map(|toggled| match toggled {
        Toggled::Mixed => "mixed",
        toggled => word(toggled == Toggled::True),
    });
    let is_button = role == Some("button");
    let words = [
        ("role", role),
        ("tabindex", tab_index(node)),
        ("type", (node.role() == Role::PasswordInput && is_field).then_some("password")),
        ("readonly", (is_field && (node.is_read_only() || node.is_disabled())).then_some("")),
        ("placeholder", node.placeholder().filter(|_| is_field)),
        ("aria-label", node.label().filter(|&label| Some(label) != text)),
        ("aria-valuetext", node.value().filter(|_| is_number)),
        ("aria-roledescription", node.role_description()),
        ("aria-keyshortcuts", node.keyboard_shortcut()),
        ("aria-pressed", toggled.filter(|_| is_button)),
        ("aria-checked", toggled.filter(|_| !is_button)),
        ("aria-selected", node.is_selected().map(word)),
        ("aria-expanded", node.is_expanded().map(word)),
        ("aria-disabled", flag(node.is_disabled())),
        ("aria-invalid", flag(node.invalid().is_some())),
        ("aria-required", flag(node.is_required())),
        ("aria-busy", flag(node.is_busy())),
        ("aria-modal", flag(node.is_modal())),
        ("aria-multiselectable", flag(node.is_multiselectable())),
        // ARIA has no selected link. It is the one whose page is shown.
        ("aria-current", flag(is_current(node))),
        ("aria-haspopup", node.has_popup().map(popup)),
        ("aria-orientation", node.orientation().map(orientation)),
        ("aria-sort", node.sort_direction().map(sort)),
        ("aria-live", node.live().filter(|_| !is_announcement(node)).map(live)),
    ];
    let from_one = |index: Option<usize>| index.map(|index| index + 1);
    let position = node.position_in_set().filter(|_| !is_select);
    let counts = [
        ("aria-level", from_one(node.level())),
        ("aria-posinset", from_one(position)),
        ("aria-setsize", position.and(around.size_of_set)),
        ("aria-rowcount", node.row_count()),
        ("aria-colcount", node.column_count()),
        ("aria-rowindex", from_one(node.row_index())),
        ("aria-colindex", from_one(node.column_index())),
    ];
    let numbers = [
        ("aria-valuenow", node.numeric_value()),
        ("aria-valuemin", node.min_numeric_value()),
        ("aria-valuemax", node.max_numeric_value()),
    ];
    let active = node.active_descendant().filter(|_| is_field);
    let relations = [
        ("id", &[id][..]),
        ("aria-labelledby", if node.label().is_none() { node.labelled_by() } else { &[] }),
        ("aria-describedby", node.described_by()),
        ("aria-controls", node.controls()),
        ("aria-activedescendant", active.as_slice()),
    ];
    let mut all = Attributes::new();
    for (name, word) in words {
        all.extend(word.map(|word| (name, word.into())));
    }
    for (name, count) in counts {
        all.extend(count.map(|count| (name, count.to_string())));
    }
    for (name, number) in numbers {
        all.extend(number.filter(|own| own.is_finite()).map(|own| (name, own.to_string())));
    }
    for (name, targets) in relations.into_iter().filter(|own| !own.1.is_empty()) {
        let ids = Vec::from_iter(targets.iter().map(|&id| element_id(around.id_prefix, id)));
        all.push((name, ids.join(" ")));
    }
    // Only ranges, fields and selects have a value in ARIA. A colour well's is described.
    let has_place = is_number || is_field || is_select || node.role() == Role::Label;
    let value = node.value().filter(|_| !has_place);
    let description = Vec::from_iter(value.into_iter().chain(node.description())).join(". ");
    if !description.is_empty() {
        all.push(("aria-description", description));
    }
    all
}

fn is_current(node: &Node) -> bool {
    node.aria_current().is_some_and(|current| current != AriaCurrent::False)
        || node.role() == Role::Link && node.is_selected() == Some(true)
}

fn popup(popup: HasPopup) -> &'static str {
    match popup {
        HasPopup::Menu => "menu",
        HasPopup::Listbox => "listbox",
        HasPopup::Tree => "tree",
        HasPopup::Grid => "grid",
        HasPopup::Dialog => "dialog",
    }
}

fn orientation(orientation: Orientation) -> &'static str {
    match orientation {
        Orientation::Horizontal => "horizontal",
        Orientation::Vertical => "vertical",
    }
}

fn sort(direction: SortDirection) -> &'static str {
    match direction {
        SortDirection::Ascending => "ascending",
        SortDirection::Descending => "descending",
        SortDirection::Other => "other",
    }
}

fn live(live: Live) -> &'static str {
    match live {
        Live::Off => "off",
        Live::Polite => "polite",
        Live::Assertive => "assertive",
    }
}
