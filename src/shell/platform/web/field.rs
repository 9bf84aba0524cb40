//! The real `<input>` or `<textarea>` of a field. A screen reader reads it and follows its caret,
//! and input methods, dead keys and a phone's keyboard type in it.
//!
//! The app owns the text. What the browser changes here is found by comparing, and sent to the app,
//! whose answer is then written back. A password's runs are bullets, so it is never written here.

use std::ops::Range;

use accesskit::{Action, ActionData, Node, NodeId, Role, TextPosition, TextSelection};
use kurbo::Rect;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{HtmlElement, HtmlTextAreaElement};
use winit::event::{Ime, WindowEvent};

use super::access_tree::AccessTree;
use super::dom;
use super::events::Message;

/// The font is 16px because a phone zooms in on a field with smaller text.
const STYLE: &str = "position: absolute; left: 0; top: 0; width: 100%; height: 100%; margin: 0; \
    padding: 0; border: 0; font-size: 16px; white-space: pre; overflow: hidden; resize: none; \
    caret-color: transparent";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Composition {
    None,
    /// It has begun, and has changed nothing yet.
    Begun,
    /// Its text starts at this offset.
    At(usize),
}

/// Offsets are in UTF-16 units, as the browser's are.
pub(super) struct Field {
    pub tag: &'static str,
    /// An `<input>` has all the members that are used of this type.
    element: HtmlTextAreaElement,
    /// The text and selection that the browser and the app last agreed on.
    text: Vec<u16>,
    selection: [usize; 2],
    /// The runs of `text`, each with its offset.
    runs: Vec<(usize, NodeId)>,
    composition: Composition,
    /// Whether the selection is still to be written, once the element has the focus.
    lacks_selection: bool,
}

fn utf16(text: &str) -> Vec<u16> {
    text.encode_utf16().collect()
}

/// The offset in a run of each of its characters, and of its end.
fn stops(run: &Node) -> Vec<usize> {
    let (mut rest, mut stops) = (run.value().unwrap_or_default(), vec![0]);
    for &length in run.character_lengths() {
        let (character, after) = rest.split_at_checked(length.into()).unwrap_or_default();
        stops.push(stops[stops.len() - 1] + character.encode_utf16().count());
        rest = after;
    }
    stops
}

/// The runs to show of a field. A long text has blocks of paragraphs, and the browser is given only
/// the caret's block and the two beside it, so that a key costs the same in a text of any length.
fn runs_near(tree: &AccessTree, field: NodeId, caret: NodeId) -> Vec<NodeId> {
    let text_around = |id| tree.parent(id).filter(|&parent| tree.is_text(parent));
    let block = text_around(caret).and_then(text_around);
    let blocks =
        block.and_then(|block| tree.parent(block)).map_or(&[][..], |own| tree.children(own));
    let near = match blocks.iter().position(|&own| Some(own) == block) {
        Some(index) => &blocks[index.saturating_sub(1)..blocks.len().min(index + 2)],
        None => &[field],
    };
    let mut runs = Vec::new();
    for &id in near.iter().filter(|&&id| id == field || tree.is_text(id)) {
        tree.find_within(id, |node| node.role() == Role::TextRun, &mut runs);
    }
    runs
}

impl Field {
    pub fn tag(node: &Node) -> &'static str {
        if node.role() == Role::MultilineTextInput { "textarea" } else { "input" }
    }

    pub fn within(parent: &HtmlElement, tag: &'static str) -> Self {
        let element: HtmlTextAreaElement = dom::element(tag, STYLE).unchecked_into();
        let unhelped = ["autocapitalize", "autocomplete", "autocorrect"].map(|name| (name, "off"));
        dom::set_attributes(&element, &unhelped);
        element.set_spellcheck(false);
        parent.prepend_with_node_1(&element).unwrap_throw();
        let (text, selection, runs) = Default::default();
        Self {
            tag,
            element,
            text,
            selection,
            runs,
            composition: Composition::None,
            lacks_selection: true,
        }
    }

    pub fn element(&self) -> &HtmlElement {
        &self.element
    }

    /// Writes the text and selection of a node, unless that would end a composition.
    pub fn show(&mut self, tree: &AccessTree, id: NodeId) {
        let Some(&TextSelection { anchor, focus }) = tree.node(id).and_then(Node::text_selection)
        else {
            return;
        };
        if matches!(self.composition, Composition::At(_)) {
            return;
        }
        let (mut text, mut length, mut ends) = (String::new(), 0, [None; 2]);
        self.runs.clear();
        for id in runs_near(tree, id, focus.node) {
            let Some(run) = tree.node(id) else { continue };
            for (end, position) in ends.iter_mut().zip([anchor, focus]) {
                if position.node == id {
                    *end = stops(run).get(position.character_index).map(|stop| length + stop);
                }
            }
            self.runs.push((length, id));
            let words = run.value().unwrap_or_default();
            length += words.encode_utf16().count();
            text += words;
        }
        // An anchor that is far from the caret is shown as no selection.
        let caret = ends[1].unwrap_or(0);
        self.write(&text, [ends[0].unwrap_or(caret), caret]);
    }

    /// The selection is an anchor and a caret.
    pub fn write(&mut self, text: &str, selection: [usize; 2]) {
        if self.element.value() != text {
            self.element.set_value(text);
        }
        // Safari gives the focus to a field whose selection is set.
        let has_focus = dom::document().active_element().as_ref() == Some(&self.element);
        self.lacks_selection = !has_focus;
        if has_focus && self.read_selection() != selection {
            let [anchor, caret] = selection.map(|offset| offset as u32);
            let way = if caret < anchor { "backward" } else { "forward" };
            _ = self.element.set_selection_range_with_direction(
                anchor.min(caret),
                anchor.max(caret),
                way,
            );
        }
        (self.text, self.selection) = (utf16(text), selection);
    }

    fn read_selection(&self) -> [usize; 2] {
        let ends = [self.element.selection_start(), self.element.selection_end()];
        let [start, end] = ends.map(|end| end.ok().flatten().unwrap_or(0) as usize);
        match self.element.selection_direction().ok().flatten().as_deref() {
            Some("backward") => [end, start],
            _ => [start, end],
        }
    }

    fn selected(&self) -> Range<usize> {
        let [anchor, caret] = self.selection;
        anchor.min(caret)..anchor.max(caret)
    }

    /// The boundaries of characters at or before an offset and at or after it, with their offsets.
    fn around(&self, tree: &AccessTree, offset: usize) -> Option<[(usize, TextPosition); 2]> {
        let &(start, node) = self.runs.iter().rfind(|run| run.0 <= offset)?;
        let stops = stops(tree.node(node)?);
        let before = stops.iter().rposition(|stop| start + stop <= offset)?;
        let after = (before + usize::from(start + stops[before] < offset)).min(stops.len() - 1);
        Some(
            [before, after]
                .map(|at| (start + stops[at], TextPosition { node, character_index: at })),
        )
    }

    /// Has the app select a range, which grows to hold whole characters.
    fn select(&self, tree: &AccessTree, range: &mut Range<usize>) -> Option<Message> {
        let [(start, anchor), _] = self.around(tree, range.start)?;
        let [_, (end, focus)] = self.around(tree, range.end)?;
        *range = start..end.max(range.end);
        let data = ActionData::SetTextSelection(TextSelection { anchor, focus });
        (*range != self.selected()).then_some(Message::Act(Action::SetTextSelection, data))
    }

    /// A screen reader or a phone's keyboard may have moved the caret.
    pub fn follow_selection(&mut self, tree: &AccessTree) -> Option<Message> {
        let selection = self.read_selection();
        if matches!(self.composition, Composition::At(_))
            || self.lacks_selection
            || selection == self.selection
        {
            return None;
        }
        self.selection = selection;
        let [anchor, focus] = selection.map(|offset| Some(self.around(tree, offset)?[0].1));
        let data = ActionData::SetTextSelection(TextSelection { anchor: anchor?, focus: focus? });
        Some(Message::Act(Action::SetTextSelection, data))
    }

    /// What the browser has replaced, outside a composition.
    pub fn follow_edit(&mut self, tree: &AccessTree, has_focus: bool, out: &mut Vec<Message>) {
        let (new, caret) = (utf16(&self.element.value()), self.read_selection()[1]);
        let old = &self.text;
        if self.composition != Composition::None
            || new == *old && self.read_selection() == self.selection
        {
            return;
        }
        // An edit ends at the caret and starts no later than the old selection. That tells which of
        // several equal characters it was, as among a password's bullets.
        let same = |(old, new): &(&u16, &u16)| old == new;
        let tail = old.iter().rev().zip(new.iter().rev()).take_while(same).count();
        let tail = tail.min(new.len().saturating_sub(caret));
        let head = old.iter().zip(&new).take_while(same).count();
        let head = head.min(self.selected().start).min(old.len().min(new.len()) - tail);
        let mut replaced = head..old.len() - tail;
        out.extend(self.select(tree, &mut replaced));
        let typed = &new[replaced.start..new.len() - old.len().saturating_sub(replaced.end)];
        let typed = String::from_utf16_lossy(typed);
        out.push(match has_focus && !typed.is_empty() {
            true => Message::Window(WindowEvent::Ime(Ime::Commit(typed))),
            false => Message::Act(Action::ReplaceSelectedText, ActionData::Value(typed.into())),
        });
        (self.text, self.selection) = (new, [caret; 2]);
    }

    pub fn begin_composition(&mut self) {
        self.composition = Composition::Begun;
    }

    /// The composition's text is now `composed`.
    pub fn follow_composition(
        &mut self,
        tree: &AccessTree,
        composed: String,
        out: &mut Vec<Message>,
    ) {
        let (new, units) = (utf16(&self.element.value()), utf16(&composed));
        let caret = self.read_selection()[1];
        let start = match self.composition {
            Composition::None => return,
            Composition::At(start) => start,
            // A phone's keyboard may take up a word that is there already.
            Composition::Begun => {
                let old = &self.text;
                let fits = |&start: &usize| {
                    let Some((head, rest)) = new.split_at_checked(start) else { return false };
                    let Some(tail) = rest.strip_prefix(&*units) else { return false };
                    old.strip_prefix(head).is_some_and(|rest| rest.ends_with(tail))
                };
                let mut starts = [self.selected().start].into_iter().chain((0..=caret).rev());
                let found = starts.find(fits);
                if let Some(start) = found {
                    let mut replaced = start..old.len() - (new.len() - start - units.len());
                    out.extend(self.select(tree, &mut replaced));
                }
                found.unwrap_or(self.selected().start)
            }
        };
        self.composition = Composition::At(start);
        let before =
            String::from_utf16_lossy(&units[..caret.saturating_sub(start).min(units.len())]);
        let caret = composed.floor_char_boundary(before.len());
        out.push(Message::Window(WindowEvent::Ime(Ime::Preedit(composed, Some((caret, caret))))));
    }

    pub fn end_composition(&mut self, composed: String, out: &mut Vec<Message>) {
        if matches!(self.stop_composing(), Composition::At(_)) {
            (self.text, self.selection) = (utf16(&self.element.value()), self.read_selection());
            let events = [Ime::Preedit(String::new(), None), Ime::Commit(composed)];
            out.extend(events.map(|event| Message::Window(WindowEvent::Ime(event))));
        }
    }

    /// Has the input method drop a composition, which the app has ended by itself.
    pub fn drop_composition(&mut self) {
        if self.stop_composing() != Composition::None {
            self.write("", [0; 2]);
        }
    }

    fn stop_composing(&mut self) -> Composition {
        if self.composition != Composition::None {
            self.element.style().set_css_text(STYLE);
        }
        std::mem::replace(&mut self.composition, Composition::None)
    }

    pub fn lacks_selection(&self) -> bool {
        self.lacks_selection
    }

    pub fn is_composing(&self) -> bool {
        self.composition != Composition::None
    }

    /// Shrinks the element to the app's caret, which is given in the page's viewport, since an input
    /// method shows its candidates beside the browser's.
    pub fn move_to(&self, caret: Rect) {
        let Some(parent) = self.element.parent_element() else { return };
        let corner = parent.get_bounding_client_rect();
        let (left, top) = (caret.x0 - corner.left(), caret.y0 - corner.top());
        for (name, length) in
            [("left", left), ("top", top), ("width", 1.0), ("height", caret.height())]
        {
            self.element.style().set_property(name, &format!("{length}px")).unwrap_throw();
        }
    }
}

impl Drop for Field {
    fn drop(&mut self) {
        self.element.remove();
    }
}
