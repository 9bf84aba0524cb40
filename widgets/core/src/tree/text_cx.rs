//! What a widget's contexts offer for text.

use std::ops::Range;
use std::rc::Rc;

use accesskit::{Action, Node, NodeId, Role};
use kurbo::{Point, Rect};
use peniko::Color;

use super::paint_cx::rounded;
use super::{AccessCx, FIRST_PART_KEY, MeasureCx, Measured, PaintCx, Space, SpanBox};
use crate::display::{Filter, Glyphs, Item, ItemGroup, Join, Panel};
use crate::style::{Computed, NameSet, Overflow, PartColor, TextStyle, boxes};
use crate::text::{
    Behind, Editor, Fonts, Fragment, Lines, Nodes, Pen, TextContext, TextLayout, Typesetter,
};

/// A range of the text that a widget has described to screen readers.
#[derive(Clone, Debug, PartialEq)]
pub struct TextSelection(pub(crate) accesskit::TextSelection);

impl Typesetter for MeasureCx<'_> {
    fn parts(&mut self) -> (&mut Fonts, &Rc<TextStyle>) {
        (self.fonts, &self.style.text)
    }
}

impl Typesetter for PaintCx<'_> {
    fn parts(&mut self) -> (&mut Fonts, &Rc<TextStyle>) {
        (self.fonts, &self.style.text)
    }
}

impl Typesetter for AccessCx<'_> {
    fn parts(&mut self) -> (&mut Fonts, &Rc<TextStyle>) {
        (self.fonts, &self.style.text)
    }
}

impl MeasureCx<'_> {
    /// Answers [`Widget::measure`](crate::Widget::measure) for a widget that shows `text`.
    pub fn text(&mut self, text: &mut TextLayout, space: Space) -> Measured {
        let (size, baseline) = text.measure(self, space.width, space.max_width);
        let measured = Measured::new(size).with_baseline(baseline);
        self.text_answer = Some(measured);
        measured
    }
}

/// Text. Each `origin` is where the text's top left goes.
impl PaintCx<'_> {
    /// Draws text in the style's `color`, or its `text-fill`, over its highlights and selection.
    pub fn text(&mut self, text: &mut TextLayout, origin: Point) {
        let pen = self.pen(origin);
        self.draw_layout(text, pen);
    }

    /// Draws text in another colour. Spans keep their own.
    pub fn colored_text(&mut self, text: &mut TextLayout, origin: Point, color: Color) {
        self.style.note_read(NameSet::CURRENT_COLOR);
        let pen = Pen { color, layers: None, ..self.pen(origin) };
        self.draw_layout(text, pen);
    }

    /// Draws the part of an editor's text that the widget shows, and if `selection`, that too.
    pub fn editor(&mut self, editor: &mut Editor, origin: Point, selection: bool) {
        let pen = Pen { visible: self.visible() - origin.to_vec2(), ..self.pen(origin) };
        if pen.origin.is_finite() {
            editor.prepare(self, pen.visible);
            if editor.has_had_highlights {
                self.style.variables_read.set(NameSet::ALL);
            }
            let behind =
                if selection { Behind::HighlightsAndSelection } else { Behind::Highlights };
            self.style.note_read(NameSet::CURRENT_COLOR);
            // The editor resolves the selection's colour by itself, and so what that needs is noted.
            self.selection_color();
            let inherited = &self.style.inherited;
            if !self.style.inherited.text_shadows.is_empty() {
                let start = self.items.len();
                editor.draw(&pen, inherited, Behind::Nothing, &mut |item| self.items.push(item));
                let text = self.items.len() - start;
                self.cast_shadows(start);
                self.items.truncate(self.items.len() - text);
            }
            editor.draw(&pen, inherited, behind, &mut |item| self.items.push(item));
        }
    }

    /// Draws an editor's caret in the style's `caret-color`.
    pub fn caret(&mut self, editor: &mut Editor, origin: Point) {
        let pen = self.pen(origin);
        // The caret is a whole number of device pixels wide, so snapping never changes its width.
        let caret = editor.caret_rect(self);
        let caret = Rect { x1: caret.x0 + self.scale.round().max(1.0) / self.scale, ..caret };
        if pen.origin.is_finite() {
            pen.fill(caret, self.style.part_color(PartColor::Caret), &mut |item| {
                self.items.push(item)
            });
        }
    }

    /// The style's `selection-color`.
    pub fn selection_color(&self) -> Color {
        self.style.part_color(PartColor::Selection)
    }

    /// The style's `placeholder-color`.
    pub fn placeholder_color(&self) -> Color {
        self.style.part_color(PartColor::Placeholder)
    }

    /// Draws a span's box and its own part of a text, which its host has already arranged.
    #[inline(never)]
    pub(crate) fn span(&mut self, span: &SpanBox, text: Option<&mut TextLayout>) {
        let padding = self.placed.padding.map(|side| side * self.scale as f32);
        boxes::paint_fragments(
            self.style,
            &span.fragments_in_pixels(self.scale),
            self.scale as f32,
            padding,
            self.items,
        );
        if let Some(text) = text.filter(|text| text.is_shaped()) {
            let pen = self.pen(span.text_origin);
            let visible = self.size().to_rect() - span.text_origin.to_vec2();
            let visible = Rect { y0: visible.y0, y1: visible.y1, ..pen.visible };
            self.draw_arranged(text, Pen { owner: Some(span.index), visible, ..pen });
        }
    }

    #[inline(always)]
    fn draw_layout(&mut self, text: &mut TextLayout, pen: Pen) {
        text.prepare(self);
        self.draw_arranged(text, pen);
    }

    #[inline(always)]
    fn draw_arranged(&mut self, text: &mut TextLayout, mut pen: Pen) {
        if pen.origin.is_finite() {
            if text.is_marked() {
                text.draw_marks(&pen, self.style, &mut |item| self.items.push(item));
            }
            // Only plain glyphs can take a new colour without being painted again.
            let has_lines = pen.lines.underline || pen.lines.strikethrough;
            if text.has_spans() || has_lines || !self.style.inherited.text_shadows.is_empty() {
                self.style.note_read(NameSet::CURRENT_COLOR);
            }
            if text.has_plain_links() {
                let variables = self.variables();
                let own =
                    variables.color("--link-color").or_else(|| variables.color("--accent-text"));
                pen.link_color = own.unwrap_or(pen.link_color);
            }
            let start = self.items.len();
            text.draw(pen, &mut |item| self.items.push(item));
            if !self.style.inherited.text_shadows.is_empty() {
                self.cast_shadows(start);
            }
        }
    }

    /// Puts the style's `text-shadow`s under the items from `start`.
    fn cast_shadows(&mut self, start: usize) {
        let (shadows, scale) = (&self.style.inherited.text_shadows, self.scale as f32);
        let mut cast = Vec::new();
        for shadow in shadows.iter().rev().filter(|shadow| shadow.color.components[3] > 0.0) {
            let ([x, y], color) = (shadow.offset.map(|by| by * scale), shadow.color);
            let copies = self.items[start..].iter().filter_map(|item| match item.clone() {
                Item::Glyphs(own @ Glyphs { origin, bounds, .. }) => {
                    let (origin, bounds) = ([origin[0] + x, origin[1] + y], bounds.translate(x, y));
                    Some(Item::Glyphs(Glyphs { origin, bounds, color, layer: None, ..own }))
                }
                Item::Panel(own) => Some(Item::Panel(Panel {
                    shape: own.shape.rect.translate(x, y).into(),
                    color,
                    ..own
                })),
                _ => None,
            });
            match shadow.blur * scale / 2.0 {
                0.0 => cast.extend(copies),
                sigma => cast.push(ItemGroup::item(copies, Some(Filter::Blur(sigma)), Join::OVER)),
            }
        }
        if !cast.is_empty() {
            self.items.splice(start..start, cast);
        }
    }

    /// The box for a label's text: the content box, or the part of it where the widget's own flex
    /// or grid alignment puts the text. Its width is given to `text`.
    pub fn text_box(&mut self, text: &mut TextLayout) -> Rect {
        let (style, area) = (self.style.clone(), self.content_box());
        aligned_text(self, &style, area, text)
    }

    #[inline(always)]
    fn pen(&self, origin: Point) -> Pen<'static> {
        const EVERYWHERE: Rect = Rect::new(-1e9, -1e9, 1e9, 1e9);
        let inherited = &self.style.inherited;
        let fill = boxes::text_layer(self.style, self.size, self.scale as f32);
        let clips = !self.style.layout.overflow.contains(&Overflow::Visible);
        Pen {
            origin: rounded((self.to_device() * origin).to_vec2()).to_point(),
            scale: self.scale,
            visible: if clips { self.visible() } else { EVERYWHERE } - origin.to_vec2(),
            color: inherited.fill_color.unwrap_or(inherited.color),
            layers: fill.map(|layer| Rc::from([layer])).or_else(|| self.text_background.clone()),
            link_color: inherited.fill_color.unwrap_or(inherited.color),
            lines: Lines::of(self.style),
            spans: &[],
            owner: None,
        }
    }
}

impl SpanBox {
    fn fragments_in_pixels(&self, scale: f64) -> Vec<boxes::Slice> {
        let in_pixels = |own: &Fragment| boxes::Slice {
            rect: own.rect.scale_from_origin(scale).round().into(),
            is_closed: own.is_closed,
            beyond: own.beyond.map(|length| (length * scale).round() as f32),
        };
        self.fragments.iter().map(in_pixels).collect()
    }
}

/// Places text in `area` as the one item of a flex or grid container.
#[inline]
pub(crate) fn aligned_text(
    cx: &mut impl TextContext,
    style: &Computed,
    area: Rect,
    text: &mut TextLayout,
) -> Rect {
    let area = match style.layout.shares_before_item() {
        [0.0, 0.0] => area,
        [x, y] => {
            let size = text.size_at(cx, area.width());
            // Text that wraps takes all the width.
            let is_narrower = x > 0.0 && text.size_at(cx, f64::INFINITY).width < area.width();
            let width = if is_narrower { size.width } else { area.width() };
            let corner =
                (area.x0 + (area.width() - width) * x, area.y0 + (area.height() - size.height) * y);
            Rect::from_origin_size(corner, (width, size.height))
        }
    };
    text.set_width(area.width());
    area
}

/// Gives out a widget's inner nodes, with keys that count up from `next_key`.
struct Inner<'a, 'b> {
    cx: &'a mut AccessCx<'b>,
    next_key: u32,
}

impl Nodes for Inner<'_, '_> {
    fn new_id(&mut self) -> NodeId {
        let id = self.cx.inner_id(self.next_key);
        self.next_key = (self.next_key + 1) % FIRST_PART_KEY;
        id
    }

    fn push(&mut self, id: NodeId, node: Node) {
        self.cx.inner.push((id, node));
    }
}

/// Text. A widget has one text, whose top left is at `origin`.
impl AccessCx<'_> {
    /// Describes an editor's text and selection. Only the paragraphs that changed are sent.
    pub fn editor(&mut self, editor: &mut Editor, origin: Point) {
        let (fresh, next_key) = (self.fresh, editor.next_key);
        let mut inner = Inner { cx: self, next_key };
        let (children, selection) = editor.describe_text(origin.to_vec2(), fresh, &mut inner);
        editor.next_key = inner.next_key;
        self.children.extend(children);
        self.node.set_text_selection(selection);
        self.node.add_action(Action::SetTextSelection);
    }

    /// Describes text character by character, with the bytes that are selected.
    pub fn selectable_text(
        &mut self,
        text: &mut TextLayout,
        origin: Point,
        selected: Range<usize>,
    ) {
        text.described = None;
        self.selectable_text_again(text, origin, selected);
    }

    /// As [`selectable_text`](Self::selectable_text), for a widget whose last description had this
    /// text too. The characters are sent only if they have changed or moved.
    pub fn selectable_text_again(
        &mut self,
        text: &mut TextLayout,
        origin: Point,
        selected: Range<usize>,
    ) {
        text.prepare(self);
        let next_key = text.links().count() as u32;
        let runs = text.describe(origin, self.fresh, &mut Inner { cx: self, next_key });
        self.children.extend(runs.ids());
        let (anchor, focus) = (runs.position(selected.start), runs.position(selected.end));
        self.node.set_text_selection(accesskit::TextSelection { anchor, focus });
        self.node.add_action(Action::SetTextSelection);
    }

    /// Describes the links in text, and which has the focus while the widget does. A click on
    /// one arrives as [`Action::ClickPart`](crate::Action::ClickPart) with its index.
    pub fn links(&mut self, text: &mut TextLayout, origin: Point, focused: Option<usize>) {
        let links: Vec<_> =
            text.links().map(|(bytes, target)| (bytes, target.to_owned())).collect();
        for (index, (bytes, target)) in links.into_iter().enumerate() {
            let (id, mut node) = (self.inner_id(index as u32), Node::new(Role::Link));
            node.set_label(&*text.spoken(bytes.clone()));
            node.set_url(target);
            node.add_action(Action::Click);
            if let Some(rect) = text.rects(self, bytes).into_iter().reduce(|a, b| a.union(b)) {
                let Rect { x0, y0, x1, y1 } = rect + origin.to_vec2();
                node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
            }
            if focused == Some(index) {
                self.node.set_active_descendant(id);
            }
            self.children.push(id);
            self.inner.push((id, node));
        }
    }

    /// Offers to set the text or replace its selection, or else says that it is read-only.
    pub fn editable(&mut self, editable: bool) {
        if editable {
            self.node.add_action(Action::SetValue);
            self.node.add_action(Action::ReplaceSelectedText);
        } else {
            self.node.set_read_only();
        }
    }

    /// The hint that an empty field shows.
    pub fn placeholder(&mut self, placeholder: &str) {
        self.node.set_placeholder(placeholder);
    }
}

impl Editor {
    /// Selects what a screen reader asked for.
    pub fn select_requested(&mut self, TextSelection(asked): &TextSelection) {
        if let [Some(anchor), Some(focus)] =
            [asked.anchor, asked.focus].map(|at| self.offset_of(at))
        {
            self.select(anchor, focus);
        }
    }
}

impl TextLayout {
    /// The bytes that a screen reader asked to select, if they are of this text.
    pub fn requested_range(&self, TextSelection(asked): &TextSelection) -> Option<Range<usize>> {
        let runs = &self.described.as_ref()?.runs;
        let (anchor, focus) = (runs.offset(asked.anchor)?, runs.offset(asked.focus)?);
        Some(anchor.min(focus)..anchor.max(focus))
    }
}
