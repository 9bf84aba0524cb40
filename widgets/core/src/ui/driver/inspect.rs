//! What the inspector reads of an app.

use std::rc::Rc;

use kurbo::{Insets, Rect, Size};
use rustc_hash::FxHashSet;

use crate::passes::style::inputs;
use crate::style::{Computed, Style, Styled};
use crate::tree::{Flags, WidgetId, WindowId};
use crate::ui::Ui;
use crate::ui::input::Modifiers;

/// A line of the tree.
#[derive(Clone, PartialEq)]
pub struct Row {
    pub id: WidgetId,
    pub depth: u16,
    pub children: usize,
    pub title: String,
}

#[derive(Clone, Default, PartialEq)]
pub struct Boxes {
    /// The margin, border, padding and content boxes in the window, or their bounds if turned.
    pub rects: [Rect; 4],
    /// The margin, border and padding, each clockwise from the top.
    pub sides: [[f32; 4]; 3],
    pub size: Size,
}

/// A widget as a selector would name it.
pub fn title(app: &Ui, id: WidgetId) -> String {
    let node = &app.tree[id];
    let classes = node.classes.iter().map(|class| [".", class]);
    let tags = node.id().map(|id| ["#", id]).into_iter().chain(classes);
    [node.name].into_iter().chain(tags.flatten()).collect()
}

pub fn rows(app: &Ui, root: WidgetId, unfolded: &FxHashSet<WidgetId>) -> Vec<Row> {
    let (mut rows, mut stack) = (Vec::new(), vec![root]);
    while let Some(id) = stack.pop() {
        let node = &app.tree[id];
        rows.push(Row {
            id,
            depth: node.depth,
            children: node.children.len(),
            title: title(app, id),
        });
        if unfolded.contains(&id) {
            stack.extend(app.tree.children(id).rev());
        }
    }
    rows
}

/// A margin of `auto` counts as none.
pub fn boxes(app: &Ui, id: WidgetId) -> Boxes {
    let (node, to_window) = (&app.tree[id], app.tree.to_window(id));
    let basis = node.parent.map_or(0.0, |parent| app.tree[parent].placed.content_box().width());
    let given = node.style.layout.taffy.margin;
    let margin = [given.top, given.right, given.bottom, given.left].map(|side| {
        crate::style::motion::length_of(side.into_raw())
            .map_or(0.0, |side| side.device(basis as f32, 1.0))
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
pub fn css(app: &Ui, id: WidgetId) -> String {
    let (node, cascade) = (&app.tree[id], &app.styles.cascade);
    let declared =
        cascade.declared(inputs(&app.tree, cascade, id, None), &node.style.inherited.variables);
    let (color, size) = (node.style.inherited.color, node.style.text.size);
    Style::new().color(color).font_size(size).styled(&declared).to_css().trim_end().to_owned()
}

#[derive(Clone, Copy)]
pub struct Window {
    pub root: WidgetId,
    pub pixels: [u32; 2],
    pub scale: f64,
    pub size: Size,
    pub hovered: Option<WidgetId>,
    pub is_pressed: bool,
    pub modifiers: Modifiers,
    /// Whether widgets have come, gone or changed their order since the last frame.
    pub is_reordered: bool,
}

pub fn window(app: &Ui, id: WindowId) -> Option<Window> {
    let (viewport, shown) = (app.tree.viewport(id)?, &app.windows[id.0]);
    let is_restacked =
        |id| app.tree.get(id).is_some_and(|node| node.flags.contains(Flags::RESTACKED));
    Some(Window {
        root: viewport.root,
        pixels: viewport.pixels,
        scale: viewport.scale,
        size: viewport.size,
        hovered: shown.pointer.hovered.first().copied(),
        is_pressed: shown.pointer.held.is_some(),
        modifiers: shown.modifiers,
        is_reordered: viewport.drawing.reordered || viewport.repaint.ids().any(is_restacked),
    })
}

/// Has a window drawn anew, once the inspector is no longer over it.
pub fn redraw(app: &mut Ui, window: WindowId) {
    if let Some(viewport) = app.tree.viewports.get_mut(window.0) {
        viewport.drawing.reordered = true;
    }
}

/// Equal for as long as one widget has one style.
pub struct StyleIdentity(WidgetId, Rc<Computed>);

impl StyleIdentity {
    pub fn of(app: &Ui, id: WidgetId) -> Self {
        Self(id, app.tree[id].style.clone())
    }
}

impl PartialEq for StyleIdentity {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 && Rc::ptr_eq(&self.1, &other.1)
    }
}
