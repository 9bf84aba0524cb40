//! Lays out a widget whose text has boxes in its lines.
//!
//! To its parent the widget is a leaf. Views are measured before the text is, and once the lines are
//! final, each box's node goes where they put it. A span's node has no layout cache, so any change
//! within it reaches the widget.

use kurbo::{Rect, Vec2};
use taffy::{Direction, LayoutInput, LayoutOutput, ResolveOrZero, RunMode, Size};

use super::Layout;
use super::custom::Parent;
use crate::style::{BoxDecorationBreak, LayoutStyle};
use crate::text::{BoxMetrics, BoxStyle, Fragment, Strut};
use crate::tree::{Flags, MeasureCx, Placed, Space, SpanBox, WidgetId, aligned_text};

/// What the boxes in lines `width` long are laid out in. Without a length, percentages are `auto`.
fn line_box(width: f64) -> Parent {
    let width = Some(width as f32).filter(|width| width.is_finite() && *width > 0.0);
    Parent {
        size: Size { width: width.unwrap_or(0.0), height: 0.0 },
        border: taffy::Rect::ZERO,
        padding: taffy::Rect::ZERO,
        is_rtl: false,
        scrolls: false,
        basis: Size { width, height: None },
    }
}

/// The border and padding of a box, each as top, right, bottom and left.
fn edges(style: &LayoutStyle, basis: Option<f32>) -> [[f32; 4]; 2] {
    [style.taffy.border, style.taffy.padding].map(|sides| {
        let sides: taffy::Rect<f32> = sides.resolve_or_zero(basis, LayoutStyle::resolve_calc);
        [sides.top, sides.right, sides.bottom, sides.left]
    })
}

impl Layout<'_, '_> {
    /// Gives a widget's text the styles and lengths of its boxes, for lines up to `width` long.
    #[inline(never)]
    pub(super) fn size_inlines(&mut self, host: WidgetId, width: f64) {
        let (nodes, parent) = (self.tree[host].inlines().to_vec(), line_box(width));
        // A view is laid out to find its baseline, and perhaps again at another size.
        let tried_layouts = std::mem::replace(&mut self.requester.tries_layouts, true);
        // A measurement leaves other lengths in the text, so the last layout must then run again.
        self.layouts_asked += 1;
        let (mut styles, mut metrics) = (Vec::new(), Vec::new());
        for id in nodes {
            // A view that the tree refused has no node, and takes no room.
            let style = self.tree.get(id).unwrap_or(&self.tree[host]).style.clone();
            let is_hidden = (self.tree.lineage(id).take_while(|&id| id != host))
                .any(|id| !self.tree[id].is_displayed());
            let mut own = BoxMetrics { align: style.layout.vertical_align, ..BoxMetrics::NONE };
            match self.tree.get(id).filter(|_| !is_hidden).map(|node| node.flags) {
                Some(flags) if flags.contains(Flags::SPAN) => {
                    let margins = self.margins(id, parent.basis);
                    let [border, padding] = edges(&style.layout, parent.basis.width);
                    own.margins = [margins.left, margins.right];
                    own.edges = std::array::from_fn(|side| border[side] + padding[side]);
                    own.is_cloned = style.layout.decoration_break == BoxDecorationBreak::Clone;
                }
                Some(_) => own.view = Some(self.size_view(id, width, &parent)),
                None => own = BoxMetrics::NONE,
            }
            let takes_room = own.end(false) != 0.0 || own.end(true) != 0.0;
            styles.push(BoxStyle {
                text: style.text.clone(),
                is_hidden,
                is_visible: style.inherited.visible,
                takes_room,
            });
            metrics.push(own);
        }
        self.requester.tries_layouts = tried_layouts;
        if let Some(text) = self.services.contents.text_layout(host) {
            text.set_boxes(styles, metrics);
        }
    }

    /// The width of a view's margin box, shrunk to fit `room`, and its reach from its baseline.
    fn size_view(&mut self, id: WidgetId, room: f64, parent: &Parent) -> (f32, Strut) {
        let mut width = self.margin_box_size(id, Space::UNBOUNDED, parent.basis).width;
        if width > room {
            let least =
                self.margin_box_size(id, Space::UNBOUNDED.with_max_width(0.0), parent.basis);
            width = least.width.max(room);
        }
        let size = self.margin_box_size(id, Space::UNBOUNDED.with_width(width), parent.basis);
        let (layout, output) = self.lay_out_child(id, size, parent);
        let height = size.height as f32;
        let above = output.baselines.first.map_or(height, |baseline| layout.margin.top + baseline);
        (size.width as f32, Strut { above, below: height - above })
    }

    #[inline(never)]
    pub(super) fn text_with_inlines(&mut self, host: WidgetId, input: LayoutInput) -> LayoutOutput {
        if input.run_mode != RunMode::PerformLayout {
            return self.leaf(host, &input, 0.0);
        }
        let aside = self.tree[host].rare().map_or([0.0; 2], |rare| rare.aside);
        let mut output = self.leaf(host, &input, aside[0] + aside[1]);
        let style = self.tree[host].style.clone();
        let [border, mut padding] = edges(&style.layout, input.parent_size.width);
        (padding[3], padding[1]) = (padding[3] + aside[0], padding[1] + aside[1]);
        let size = [output.size.width, output.size.height];
        let area = Placed { origin: [0.0; 2], size, border, padding }.content_box();
        self.size_inlines(host, area.width());

        let (fonts, scale) = (&mut *self.services.fonts, self.scale);
        let mut cx =
            MeasureCx { fonts, style: &style, scale, has_read_variables: false, text_answer: None };
        if let Some(text) = self.services.contents.text_layout(host) {
            let corner = aligned_text(&mut cx, &style, area, text).origin().to_vec2();
            let (fragments, count) = (text.fragments(&mut cx), text.boxes().len());
            let fragments = fragments.into_iter().chain(std::iter::repeat(Vec::new())).take(count);
            // Text is drawn from a whole device pixel.
            let corner = (corner * scale).round() / scale;
            self.place_inlines(host, corner, fragments, &line_box(area.width()));
        }
        self.tree.mark_paint_with_spans(host);
        self.tree.mark_access(host);

        let sides = |[top, right, bottom, left]: [f32; 4]| taffy::Rect { top, right, bottom, left };
        let parent = Parent {
            size: output.size,
            border: sides(border),
            padding: sides(padding),
            is_rtl: style.layout.taffy.direction == Direction::Rtl,
            ..line_box(area.width())
        };
        // A view in a line stays there, whatever its `position`.
        for (order, &child) in self.tree[host].children.iter().enumerate() {
            let node = &self.tree[child];
            if node.is_displayed()
                && !self.is_in_flow(child)
                && !self.tree[host].inlines().contains(&child)
            {
                output.oof_candidates.push(parent.absolute(child, order));
            }
        }
        output.oof_positioning_area = Some(parent.padding_box());
        output
    }

    /// `corner` is the text's top left in its host.
    fn place_inlines(
        &mut self,
        host: WidgetId,
        corner: Vec2,
        fragments: impl Iterator<Item = Vec<Fragment>>,
        parent: &Parent,
    ) {
        let nodes = self.tree[host].inlines().to_vec();
        for ((index, id), mut fragments) in (0..).zip(nodes).zip(fragments) {
            let Some(node) = self.tree.get_mut(id) else { continue };
            let all = fragments.iter().map(|own| own.rect).reduce(|a, b| a.union(b));
            if node.flags.contains(Flags::CUT_OFF) != all.is_none() {
                node.flags.toggle(Flags::CUT_OFF);
                self.tree.mark_moved(id);
            }
            let around = self.tree[id].parent.and_then(|id| self.tree[id].span_box());
            let corner = around.map_or(corner, |span| span.text_origin.to_vec2());
            let all = all.unwrap_or(Rect::ZERO) + corner;
            if !self.tree[id].flags.contains(Flags::SPAN) {
                let mut covered = taffy::Rect::ZERO;
                match fragments.is_empty() {
                    true => self.place(id, self.tree[id].placed),
                    false => _ = self.place_child(id, all, parent, &mut covered),
                }
                continue;
            }
            // A span starts on a whole device pixel too, so that its text is snapped as the rest is.
            let all =
                all.scale_from_origin(self.scale).round().scale_from_origin(self.scale.recip());
            let text_origin = corner - all.origin().to_vec2();
            fragments.iter_mut().for_each(|own| own.rect = own.rect + text_origin);
            let [border, padding] = edges(&self.tree[id].style.layout, parent.basis.width);
            let origin = [all.x0 as f32, all.y0 as f32];
            let size = [all.width() as f32, all.height() as f32];
            self.place(id, Placed { origin, size, border, padding });
            let span = SpanBox { host, index, text_origin: text_origin.to_point(), fragments };
            self.tree[id].rare_mut().span_box = Some(Box::new(span));
            self.tree.mark_bounds(id);
        }
    }
}
