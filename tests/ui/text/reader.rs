//! Text as a screen reader has it, after every update has passed through AccessKit's consumer.

use accesskit::{Action, ActionData, ActionRequest, NodeId, TreeId};
use accesskit_consumer::NodeRef;
use proptest::prelude::*;

use super::awkward::awkward_text;
use super::field::{mount, shift, text_of};
use crate::seeded;
use cloisonne::harness::{Harness, Request};
use cloisonne::prelude::*;
use cloisonne_core::driver::access_id;

pub(super) fn node(harness: &Harness, id: impl Into<WidgetId>) -> NodeRef<'_> {
    harness.access_tree().node_by_tree_local_id(access_id(id.into()), TreeId::ROOT).unwrap()
}

pub(super) fn ask(h: &mut Harness, target_node: NodeId, action: Action, data: Option<ActionData>) {
    h.host_mut().access_action(ActionRequest {
        action,
        target_tree: TreeId::ROOT,
        target_node,
        data,
    });
    h.run();
}

fn select_second_word(h: &mut Harness, id: WidgetId) {
    let start = node(h, id).document_start().forward_to_word_start();
    let mut word = start.to_degenerate_range();
    word.set_end(start.forward_to_word_end());
    let data = ActionData::SetTextSelection(word.to_text_selection());
    ask(h, access_id(id), Action::SetTextSelection, Some(data));
}

#[test]
fn a_screen_reader_selects_replaces_and_sets_text() {
    let (h, area) = &mut mount(text_area().initial_text("one two\nthree").margin_left(30.0));
    select_second_word(h, area.id());
    let described = node(h, *area);
    let selection = described.text_selection().unwrap();
    assert_eq!(selection.text().trim_end(), "two");
    let rect = selection.bounding_boxes()[0];
    assert!((rect.x0 - 63.0).abs() < 2.0 && (rect.y0, rect.y1) == (0.0, 20.0), "{rect:?}");

    let data = ActionData::Value("2 ".into());
    ask(h, access_id(area.id()), Action::ReplaceSelectedText, Some(data));
    assert_eq!(text_of(h, *area), "one 2 three");
    h.request(*area, Request::SetText("new".into()));
    assert_eq!(node(h, *area).document_range().text(), "new");
}

#[test]
fn a_screen_reader_selects_in_a_label() {
    let (h, label) = &mut mount(label("one two").selectable());
    select_second_word(h, label.id());
    assert_eq!(h.ui().widget(*label).unwrap().selected_text(), "two");
}

#[test]
fn long_lines_and_long_graphemes_are_read_whole() {
    let text = format!("{}e{}\n", "word ".repeat(200), "\u{301}".repeat(300)).repeat(30);
    let (h, area) =
        &mut mount(text_area().initial_text(&text).text_wrap(cloisonne::style::TextWrap::NoWrap));
    assert_eq!(node(h, *area).document_range().text(), text);
}

proptest! {
    #![proptest_config(seeded(7, 40))]

    #[test]
    fn the_runs_keep_up_with_any_editing(
        steps in prop::collection::vec((0..9, awkward_text(), 0..3000_usize, 0..3000_usize), 1..20),
    ) {
        let (h, area) = &mut mount(text_area().autofocus());
        for (kind, text, a, b) in steps {
            match kind {
                0 => h.commit(&text),
                1 | 2 => h.commit(&format!("{text}\n").repeat(a / 10)),
                3 | 4 => _ = h.edit(|ui| ui.update(*area, |w, cx| w.select(cx, a..b))),
                5 => h.press(Key::Backspace),
                6 => h.press(shift(Key::PageUp)),
                7 => h.press(Shortcut::command('z')),
                _ => h.resize([a as u32 / 5, 600], 1.0),
            }
            let (text, node) = (text_of(h, *area), node(h, *area));
            prop_assert_eq!(&node.document_range().text(), &text);
            let selected = &text[h.ui().widget(*area).unwrap().selection()];
            prop_assert_eq!(node.text_selection().unwrap().text(), selected);
        }
    }
}
