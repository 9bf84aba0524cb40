//! Works around what AccessKit does not pass on to AT-SPI: a select's value, a table and its sort
//! order, the expanded state, and the invalid state.

use std::hash::BuildHasher;

use accesskit::{Node, NodeId, Role, SortDirection, TreeUpdate};

use crate::{Ui, driver};

pub(super) fn fill_gaps(update: &mut TreeUpdate, ui: &Ui) {
    let mut added = Vec::new();
    for (id, node) in &mut update.nodes {
        let counted = |count: usize, noun| format!("{count} {}", ui.translate(noun));
        let mut facts = Vec::new();
        match node.role() {
            Role::ComboBox => added.extend(options(*id, node)),
            // Orca takes a table with no `Table` interface for mere layout, and passes over it.
            Role::Grid | Role::Table => {
                node.set_role(Role::Group);
                facts.push(ui.translate("table"));
                let rows = node.row_count().map(|all| all.saturating_sub(1));
                rows.into_iter().for_each(|rows| node.set_size_of_set(rows));
                facts.extend(rows.map(|rows| counted(rows, "rows")));
                facts.extend(node.column_count().map(|columns| counted(columns, "columns")));
            }
            // Orca says whether a list item is selected, but not whether a row is.
            Role::Row if node.is_selected().is_some() => {
                node.set_role(Role::ListBoxOption);
                let index = node.row_index().and_then(|index| index.checked_sub(1));
                index.into_iter().for_each(|index| node.set_position_in_set(index));
            }
            // Orca would count only the rows of a virtual list that are currently built.
            Role::List | Role::ListBox
                if node.size_of_set().is_some()
                    && node.scroll_y().is_some()
                    && node.labelled_by().is_empty() =>
            {
                // AT-SPI exposes `TabPanel` as a scroll pane. Orca can leave a `Group`'s name
                // unsaid.
                node.set_role(Role::TabPanel);
                facts.push(ui.translate("list"));
                facts.extend(node.size_of_set().map(|all| counted(all, "items")));
            }
            _ => {}
        }
        let states = [
            node.sort_direction().map(|direction| match direction {
                SortDirection::Descending => "sorted descending",
                _ => "sorted ascending",
            }),
            (node.is_expanded().filter(|_| node.has_popup().is_none()))
                .map(|is_open| if is_open { "expanded" } else { "collapsed" }),
            node.invalid().map(|_| "invalid"),
        ];
        facts.extend(states.into_iter().flatten().map(|state| ui.translate(state)));
        if !facts.is_empty() {
            facts.extend(node.description().map(Into::into));
            node.set_description(facts.join(", "));
        }
    }
    update.nodes.append(&mut added);
}

/// Makes child nodes for a select. Orca reads the value from the selected child, and announces a
/// change when that is another node. It counts the children too, so blank ones stand for the
/// options that are not chosen.
fn options(select: NodeId, node: &mut Node) -> Vec<(NodeId, Node)> {
    let Some(value) = node.value().filter(|_| node.text_selection().is_none()) else {
        return Vec::new();
    };
    let chosen = node.position_in_set().unwrap_or(0);
    let option = |index: usize| {
        let (mut option, mut key) = (Node::new(Role::MenuListOption), index as u32);
        option.set_position_in_set(index);
        if index == chosen {
            option.set_label(value);
            option.set_selected(true);
            key = (rustc_hash::FxBuildHasher.hash_one(value) >> 35) as u32 | 1 << 29;
        }
        (driver::inner_access_id(select, key), option)
    };
    let options = Vec::from_iter((0..node.size_of_set().unwrap_or(1)).map(option));
    options.iter().for_each(|(id, _)| node.push_child(*id));
    options
}

#[cfg(test)]
mod tests {
    use accesskit::Role as Spoken;

    use super::{Node, fill_gaps};
    use crate::host::{FontSource, Host};
    use crate::prelude::*;

    #[test]
    fn what_at_spi_would_drop_is_said_in_other_ways() {
        let mut host = Host::new(FontSource::BuiltIn, "Test", |ui| {
            ui.set_translations([("rows", "Zeilen")]);
            let sort = ui.signal(Some(Sort { column: 0, order: SortOrder::Descending }));
            let columns = [TableColumn::text("Number", |_, row| row.to_string())];
            column()
                .child(select([(1, "One"), (2, "Two")]).value(ui.signal(2)))
                .child(
                    table(|_| 0..500, columns)
                        .selection_mode(SelectionMode::Single)
                        .sorted_by(sort)
                        .height(99),
                )
                .child(virtual_list(|_| 0..10_000, |_, _| "Row").description("Messages").height(99))
        });
        let mut update = host.access_update(host.ui().main_window(), true).unwrap();
        fill_gaps(&mut update, host.ui());
        let nodes = || update.nodes.iter().map(|(_, node)| node);
        let mut descriptions = Vec::from_iter(nodes().filter_map(Node::description));
        descriptions.sort_unstable();
        assert_eq!(
            descriptions,
            ["list, 10000 items, Messages", "sorted descending", "table, 500 Zeilen, 1 columns"]
        );
        let options = nodes().filter(|node| node.role() == Spoken::MenuListOption);
        assert_eq!(Vec::from_iter(options.map(Node::label)), [None, Some("Two")]);
        let rows = nodes().filter(|node| node.role() == Spoken::ListBoxOption);
        assert_eq!(
            rows.map(|row| (row.position_in_set(), row.is_selected())).min(),
            Some((Some(0), Some(false)))
        );
    }
}
