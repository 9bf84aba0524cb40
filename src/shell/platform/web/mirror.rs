//! Keeps an unseen element over the canvas for each node of the accessibility tree, since a screen
//! reader can read only the page.
//!
//! An element is written to only where it differs from its node. The app's words go in as text
//! nodes and as the values of attributes, so none is ever parsed.

use std::ops::Range;

use accesskit::{Action, Affine, Node, NodeId, Point, TreeUpdate};
use rustc_hash::FxHashMap;
use wasm_bindgen::closure::Closure;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::js_sys::{Function, Math};
use web_sys::{Element, HtmlElement, Text};

use super::access_tree::AccessTree;
use super::aria::{self, Attributes, Surroundings};
use super::dom;
use super::field::Field;

/// Browsers lay out in fixed point, which ends at about twice this many pixels.
const MAX_OFFSET: f64 = 16e6;

/// The elements of one node, and what was last written to them.
struct Reflection {
    outer: HtmlElement,
    /// A field's own element is the first in `outer`, for it cannot hold the node's children.
    field: Option<Field>,
    style: String,
    attributes: Attributes,
    /// The pieces of its text, between its links and inline views.
    texts: Vec<Text>,
}

impl Reflection {
    fn element(&self) -> &HtmlElement {
        self.field.as_ref().map_or(&self.outer, Field::element)
    }
}

pub(super) struct Mirror {
    pub tree: AccessTree,
    reflections: FxHashMap<NodeId, Reflection>,
    holder: HtmlElement,
    /// A live region is heard only if it was there before its text.
    announcer: HtmlElement,
    id_prefix: String,
    /// A browser offers to click an element that has a handler, so this one does nothing.
    on_click: Function,
    /// The node that has the keyboard, once there is a tree.
    focus: Option<NodeId>,
}

/// The node of an element of any mirror.
pub(super) fn node_of(element: &Element) -> Option<NodeId> {
    element.id().rsplit('-').next()?.parse().ok().map(NodeId)
}

impl Mirror {
    pub fn within(parent: &HtmlElement) -> Self {
        let [holder, announcer] = [(); 2].map(|()| dom::element("div", ""));
        dom::set_attributes(&announcer, &[("aria-live", "polite")]);
        parent.append_with_node_2(&holder, &announcer).unwrap_throw();
        // A page may have several apps, whose nodes have the same numbers.
        let id_prefix = format!("cloisonne-{}-", (Math::random() * 1e9) as u32);
        let on_click = Closure::<dyn Fn()>::new(|| {}).into_js_value().unchecked_into();
        let (tree, reflections) = Default::default();
        Self { tree, reflections, holder, announcer, id_prefix, on_click, focus: None }
    }

    pub fn focus(&self) -> Option<NodeId> {
        self.focus
    }

    pub fn field(&mut self, id: NodeId) -> Option<(&mut Field, &AccessTree)> {
        Some((self.reflections.get_mut(&id)?.field.as_mut()?, &self.tree))
    }

    /// The element that stands for the node with the keyboard. ARIA lets few roles have an active
    /// descendant, so that is given the focus itself, unless a field needs it for typing.
    pub fn focused_element(&self) -> Option<&HtmlElement> {
        let node = self.tree.node(self.focus?)?;
        let active = node.active_descendant().filter(|_| !aria::is_field(node));
        let active = active.and_then(|id| self.reflections.get(&id));
        let element = active.or(self.reflections.get(&self.focus?))?.element();
        if !element.has_attribute("tabindex") {
            element.set_tab_index(-1);
        }
        Some(element)
    }

    pub fn update(&mut self, update: TreeUpdate) {
        self.focus = Some(update.focus);
        let changes = self.tree.update(update.nodes);
        for id in &changes.removed {
            self.reflections.remove(id).inspect(|own| own.outer.remove());
        }
        // These leave first, since one may be about to hold the element that it is in.
        for id in &changes.moved {
            self.reflections.get(id).inspect(|own| own.outer.remove());
        }
        changes.changed.iter().for_each(|&id| self.describe(id));
        changes.rearranged.iter().for_each(|&id| self.arrange_children(id));
        // A label is cut by the words of what it holds, so those are written first.
        let mut texts = changes.changed;
        let leaves = Vec::from_iter(texts.extract_if(.., |id| self.tree.children(*id).is_empty()));
        leaves.into_iter().chain(texts).for_each(|id| self.write_text(id));
        if let Some(root) = update.tree.and_then(|tree| self.reflections.get(&tree.root)) {
            self.holder.append_child(&root.outer).unwrap_throw();
        }
    }

    fn is_link(&self, id: NodeId) -> bool {
        self.tree.node(id).is_some_and(|node| node.url().is_some())
    }

    fn is_leaf(&self, id: NodeId) -> bool {
        self.tree.children(id).iter().all(|&child| self.tree.is_text(child) || self.is_link(child))
    }

    fn describe(&mut self, id: NodeId) {
        let Some(node) = self.tree.node(id).filter(|_| !self.tree.is_text(id)) else {
            self.reflections.remove(&id).inspect(|own| own.outer.remove());
            return;
        };
        let lists = self.tree.lineage(id).skip(1);
        let around = Surroundings {
            id_prefix: &self.id_prefix,
            size_of_set: node
                .position_in_set()
                .and_then(|_| lists.filter_map(|(_, list)| list.size_of_set()).next()),
            is_leaf: self.is_leaf(id),
        };
        let attributes = aria::attributes(id, node, &around);
        let style = style(node, self.tree.parent(id).and_then(|parent| self.tree.node(parent)));
        let own = self.reflections.entry(id).or_insert_with(|| {
            let (style, attributes, texts) = Default::default();
            Reflection { outer: dom::element("div", ""), field: None, style, attributes, texts }
        });
        let tag = aria::is_field(node).then(|| Field::tag(node));
        if tag != own.field.as_ref().map(|field| field.tag) {
            write_attributes(own, Attributes::new());
            own.field = tag.map(|tag| Field::within(&own.outer, tag));
        }
        write_attributes(own, attributes);
        let is_clickable = node.supports_action(Action::Click);
        if own.outer.onclick().is_some() != is_clickable {
            own.outer.set_onclick(is_clickable.then_some(&self.on_click));
        }
        if own.style != style {
            own.outer.style().set_css_text(&style);
            own.style = style;
        }
        if let Some(field) = &mut own.field {
            field.show(&self.tree, id);
        }
    }

    /// Puts the children's elements in order.
    fn arrange_children(&self, id: NodeId) {
        let Some(own) = self.reflections.get(&id) else { return };
        let field = own.field.as_ref().map(Field::element);
        let mut next = field.map_or_else(|| own.outer.first_child(), |field| field.next_sibling());
        for &id in self.tree.children(id) {
            let Some(Reflection { outer: child, .. }) = self.reflections.get(&id) else { continue };
            if !self.tree.node(id).is_some_and(aria::is_announcement) {
                put_before(&own.outer, child, &mut next);
            } else if !self.announcer.contains(Some(child)) {
                self.announcer.append_child(child).unwrap_throw();
            }
        }
    }

    /// The bytes of a node's text that its links and inline views say themselves, in order.
    fn cuts(&self, id: NodeId, text: &str) -> Vec<(Range<usize>, HtmlElement)> {
        let mut cuts = Vec::<(Range<usize>, _)>::new();
        // The links are in the order of the text, and so are the views.
        let mut searched = [0; 2];
        for &child in self.tree.children(id) {
            let Some(own) = self.reflections.get(&child) else { continue };
            let from = &mut searched[usize::from(self.is_link(child))];
            let words = own.outer.text_content().unwrap_or_default();
            let Some(start) = text[*from..].find(&words).filter(|_| !words.is_empty()) else {
                continue;
            };
            let bytes = *from + start..*from + start + words.len();
            *from = bytes.end;
            let at = cuts.partition_point(|cut| cut.0.end <= bytes.start);
            if cuts.get(at).is_none_or(|next| bytes.end <= next.0.start) {
                cuts.insert(at, (bytes, own.outer.clone()));
            }
        }
        cuts
    }

    /// Writes a node's text, with its links and inline views where their words would be.
    fn write_text(&mut self, id: NodeId) {
        let Some(node) = self.tree.node(id) else { return };
        let text = aria::text(node, self.is_leaf(id)).unwrap_or_default();
        let cuts = if text.is_empty() { Vec::new() } else { self.cuts(id, text) };
        let Some(Reflection { outer, texts, .. }) = self.reflections.get_mut(&id) else { return };
        let count = if text.is_empty() { 0 } else { cuts.len() + 1 };
        texts.drain(count.min(texts.len())..).for_each(|piece| piece.remove());
        texts.resize_with(count, || dom::document().create_text_node(""));
        let (mut start, mut next) = (0, outer.first_child());
        for (index, piece) in texts.iter().enumerate() {
            let (bytes, inline) = cuts.get(index).map(|(bytes, own)| (bytes, own)).unzip();
            let words = &text[start..bytes.map_or(text.len(), |bytes| bytes.start)];
            if piece.data() != words {
                piece.set_data(words);
            }
            start = bytes.map_or(start, |bytes| bytes.end);
            put_before(outer, piece, &mut next);
            inline.inspect(|inline| put_before(outer, inline, &mut next));
        }
    }
}

/// Makes `child` the next of a parent's children. One that is in its place is not touched.
fn put_before(parent: &HtmlElement, child: &web_sys::Node, next: &mut Option<web_sys::Node>) {
    match next.as_ref() == Some(child) {
        true => *next = child.next_sibling(),
        false => _ = parent.insert_before(child, next.as_ref()).unwrap_throw(),
    }
}

fn write_attributes(own: &mut Reflection, new: Attributes) {
    let (element, old) = (own.element(), &own.attributes);
    for (name, _) in old.iter().filter(|old| new.iter().all(|new| new.0 != old.0)) {
        element.remove_attribute(name).unwrap_throw();
    }
    for (name, value) in new.iter().filter(|new| !old.contains(new)) {
        element.set_attribute(name, value).unwrap_throw();
    }
    own.attributes = new;
}

/// Puts an element where its node is drawn. Only numbers go into it.
fn style(node: &Node, parent: Option<&Node>) -> String {
    if node.is_hidden() {
        return "display:none".into();
    }
    let Some(parent) = parent else {
        // The root's transform is to device pixels, which the browser applies itself.
        return "position:absolute;inset:0".into();
    };
    if aria::is_announcement(node) {
        return String::new();
    }
    // An element's children start from its corner, and a node's from its own origin.
    let corner = |node: &Node| node.bounds().map_or(Point::ZERO, |own| own.origin()).to_vec2();
    let own = node.transform().copied().unwrap_or(Affine::IDENTITY);
    let place = Affine::translate(-corner(parent)) * own * Affine::translate(corner(node));
    let [a, b, c, d, x, y] = place.as_coeffs();
    let size = node.bounds().unwrap_or_default().size();
    let mut style = format!("position:absolute;width:{}px;height:{}px;", size.width, size.height);
    // Scrolled content has no bounds, and moves by a transform, which needs no layout.
    if [a, b, c, d] == [1.0, 0.0, 0.0, 1.0]
        && x.abs().max(y.abs()) < MAX_OFFSET
        && node.bounds().is_some()
    {
        style += &format!("left:{x}px;top:{y}px");
    } else {
        style +=
            &format!("left:0;top:0;transform-origin:0 0;transform:matrix({a},{b},{c},{d},{x},{y})");
    }
    if node.scroll_y().is_some() {
        style += ";overflow:clip";
    }
    style
}
