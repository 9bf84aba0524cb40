//! The properties by which one AccessKit node refers to others.

use accesskit::{Node, NodeId};

type ToMany = (fn(&Node) -> &[NodeId], fn(&mut Node, Vec<NodeId>), fn(&mut Node));
type ToOne = (fn(&Node) -> Option<NodeId>, fn(&mut Node));

const TO_MANY: [ToMany; 7] = [
    (Node::controls, Node::set_controls, Node::clear_controls),
    (Node::described_by, Node::set_described_by, Node::clear_described_by),
    (Node::details, Node::set_details, Node::clear_details),
    (Node::flow_to, Node::set_flow_to, Node::clear_flow_to),
    (Node::labelled_by, Node::set_labelled_by, Node::clear_labelled_by),
    (Node::owns, Node::set_owns, Node::clear_owns),
    (Node::radio_group, Node::set_radio_group, Node::clear_radio_group),
];

const TO_ONE: [ToOne; 7] = [
    (Node::active_descendant, Node::clear_active_descendant),
    (Node::error_message, Node::clear_error_message),
    (Node::in_page_link_target, Node::clear_in_page_link_target),
    (Node::member_of, Node::clear_member_of),
    (Node::next_on_line, Node::clear_next_on_line),
    (Node::popup_for, Node::clear_popup_for),
    (Node::previous_on_line, Node::clear_previous_on_line),
];

/// Drops each of a node's relations whose target `keep` refuses.
pub(super) fn retain_relations(node: &mut Node, keep: &mut impl FnMut(NodeId) -> bool) {
    for (get, set, clear) in TO_MANY {
        if !get(node).is_empty() {
            let kept = Vec::from_iter(get(node).iter().copied().filter(|&target| keep(target)));
            if kept.is_empty() { clear(node) } else { set(node, kept) }
        }
    }
    for (get, clear) in TO_ONE {
        if get(node).is_some_and(|target| !keep(target)) {
            clear(node);
        }
    }
}
