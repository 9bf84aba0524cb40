//! What the inspector says about an app. Nothing here changes that app.

use kurbo::{Insets, Rect, Size};
use rustc_hash::FxHashSet;

use crate::passes::TreeElement;
use crate::style::{Style, Styled};
use crate::tree::{Node, WidgetId};
use crate::ui::{FrameStats, Ui};

/// Counts, each with its name.
pub(super) type Counts = Vec<(&'static str, usize)>;

/// A line of the tree.
#[derive(Clone, PartialEq)]
pub(super) struct Row {
    pub id: WidgetId,
    pub depth: u16,
    pub children: usize,
    pub title: String,
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Boxes {
    /// The margin, border, padding and content boxes in the window, or their bounds if turned.
    pub rects: [Rect; 4],
    /// The margin, border and padding, each clockwise from the top.
    pub sides: [[f32; 4]; 3],
    pub size: Size,
}

/// A widget as a selector would name it.
pub(super) fn title(node: &Node) -> String {
    let classes = node.extra.iter().flat_map(|extra| &extra.classes).map(|class| [".", class]);
    let tags = node.id().map(|id| ["#", id]).into_iter().chain(classes);
    [node.name].into_iter().chain(tags.flatten()).collect()
}

pub(super) fn rows(app: &Ui, root: WidgetId, unfolded: &FxHashSet<WidgetId>) -> Vec<Row> {
    let (mut rows, mut stack) = (Vec::new(), vec![root]);
    while let Some(id) = stack.pop() {
        let node = &app.tree[id];
        rows.push(Row { id, depth: node.depth, children: node.children.len(), title: title(node) });
        if unfolded.contains(&id) {
            stack.extend(app.tree.children(id).rev());
        }
    }
    rows
}

/// A margin of `auto` counts as none.
pub(super) fn boxes(app: &Ui, id: WidgetId) -> Boxes {
    let (node, to_window) = (&app.tree[id], app.tree.to_window(id));
    let basis = node.parent.map_or(0.0, |parent| app.tree[parent].placed.content_box().width());
    let given = node.style.layout.taffy.margin;
    let margin = [given.top, given.right, given.bottom, given.left].map(|side| {
        crate::motion::length_of(side.into_raw()).map_or(0.0, |side| side.device(basis as f32, 1.0))
    });
    let ([top, right, bottom, left], placed) = (margin.map(f64::from), node.placed);
    let border = placed.size().to_rect();
    let outer = border + Insets::new(left, top, right, bottom);
    let rects = [outer, border, placed.padding_box(), placed.content_box()];
    let place = |rect| Some(to_window.transform_rect_bbox(rect)).filter(Rect::is_finite);
    let rects = rects.map(|rect| place(rect).filter(|_| app.tree.is_shown(id)).unwrap_or_default());
    Boxes { rects, sides: [margin, placed.border, placed.padding], size: placed.size() }
}

/// The colour and font size that a widget has, and the declarations that win on it.
pub(super) fn css(app: &Ui, id: WidgetId) -> String {
    let (node, element) = (&app.tree[id], TreeElement::new(&app.tree, id));
    let declared = app.cascade.declared(element, &node.inline, &node.style.inherited.variables);
    let (color, size) = (node.style.inherited.color, node.style.text.size);
    Style::new().color(color).font_size(size).styled(&declared).to_css().trim_end().to_owned()
}

pub(super) fn work(stats: FrameStats) -> Counts {
    let FrameStats { bindings_run, styled, laid_out, painted, placed, described, .. } = stats;
    let names = ["Bindings", "Styled", "Laid out", "Painted", "Placed", "Described"];
    names.into_iter().zip([bindings_run, styled, laid_out, painted, placed, described]).collect()
}
