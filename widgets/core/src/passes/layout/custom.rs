//! Lays out the children of a widget that places them itself, through `Widget::layout`.
//!
//! The widget measures its children through the same cache as taffy's algorithms do, so relayout
//! after a change in one child still stops where the results stop changing.

use rustc_hash::FxHashMap;
use taffy::{
    AvailableSpace, AxisStaticEdge, AxisStaticPosition, Baselines, Direction, LayoutInput,
};
use taffy::{BoxSizing, MaybeMath, Size, SizingMode};
use taffy::{LayoutOutput, LayoutPartialTree, MaybeResolve, OofCandidate, OofPositioningArea};
use taffy::{Point, Position, Rect, RequestedAxis, ResolveOrZero, RunMode, ScrollableOverflow};

use super::{Layout, sane, taffy_id};
use crate::style::LayoutStyle;
use crate::tree::{Container, Flags, LayoutCx, Measured, Space, WidgetId};

/// What one call of `Widget::layout` gave.
struct Arrangement {
    measured: Measured,
    places: Vec<(WidgetId, kurbo::Rect)>,
}

/// The box whose children are being placed.
pub(super) struct Parent {
    pub size: Size<f32>,
    pub border: Rect<f32>,
    pub padding: Rect<f32>,
    pub is_rtl: bool,
    pub scrolls: bool,
    /// The size that the children's percentages resolve against.
    pub basis: Size<Option<f32>>,
}

impl Parent {
    pub fn content_size(&self) -> Size<f32> {
        (self.size - (self.border + self.padding).sum_axes()).f32_max(Size::ZERO)
    }

    /// The area that absolute children are placed in.
    pub fn padding_box(&self) -> OofPositioningArea {
        OofPositioningArea {
            size: (self.size - self.border.sum_axes()).f32_max(Size::ZERO),
            offset: Point { x: self.border.left, y: self.border.top },
        }
    }

    /// An absolute child, which lies at the start of the content unless its insets move it.
    pub fn absolute(&self, child: WidgetId, order: usize) -> OofCandidate {
        let inset = self.border + self.padding;
        let x = match self.is_rtl {
            true => (self.size.width - inset.right, AxisStaticEdge::End),
            false => (inset.left, AxisStaticEdge::Start),
        };
        let static_position = Point { x, y: (inset.top, AxisStaticEdge::Start) }
            .map(|(anchor, edge)| AxisStaticPosition::from_edge(anchor, edge));
        let (node, order, position) = (taffy_id(&child), order as u32, Position::Absolute);
        OofCandidate { node, order, position, static_position }
    }
}

/// How far a child's `left`, `right`, `top` and `bottom` move it from its place.
fn relative_offset(style: &taffy::Style, parent: &Parent) -> Point<f32> {
    let resolve = |side: taffy::LengthPercentageAuto, basis: Option<f32>| -> Option<f32> {
        side.maybe_resolve(basis, LayoutStyle::resolve_calc)
    };
    let (inset, Size { width, height }) = (style.inset, parent.basis);
    let (left, right) = (resolve(inset.left, width), resolve(inset.right, width).map(|by| -by));
    let y = resolve(inset.top, height).or(resolve(inset.bottom, height).map(|by| -by));
    let x = if parent.is_rtl { right.or(left) } else { left.or(right) };
    Point { x, y }.map(|by| by.unwrap_or(0.0))
}

fn finite(length: Option<f64>) -> Option<f32> {
    length.filter(|length| length.is_finite()).map(|length| sane(length as f32))
}

impl Layout<'_, '_> {
    /// Gives `None` if the widget leaves the layout to its style.
    #[inline(never)]
    pub(super) fn custom(&mut self, id: WidgetId, input: LayoutInput) -> Option<LayoutOutput> {
        let mut widget = self.services.contents.lend(id)?;
        let outer_room = self.line_room.take();
        let output = self.run_custom(id, &mut *widget, input);
        self.line_room = outer_room;
        self.services.contents.give_back(id, widget);
        output
    }

    fn run_custom(
        &mut self,
        id: WidgetId,
        widget: &mut dyn Container,
        input: LayoutInput,
    ) -> Option<LayoutOutput> {
        let style = self.tree[id].style.layout.clone();
        let [border, padding] = [style.taffy.border, style.taffy.padding]
            .map(|sides| sides.resolve_or_zero(input.parent_size.width, LayoutStyle::resolve_calc));
        let size = match input.known_dimensions {
            Size { width: Some(width), height: Some(height) } => Size { width, height },
            _ => self.custom_size(id, widget, input)?,
        };
        if input.run_mode != RunMode::PerformLayout {
            return Some(LayoutOutput::from_outer_size(size));
        }
        let (is_rtl, scrolls) = (style.taffy.direction == Direction::Rtl, self.tree[id].clips());
        let mut parent = Parent { size, border, padding, is_rtl, scrolls, basis: Size::NONE };
        let content = parent.content_size();
        let space =
            Space::UNBOUNDED.with_width(content.width.into()).with_height(content.height.into());
        parent.basis = self.percentage_basis(id, widget, space);
        let Arrangement { measured, places } = self.arrange(id, widget, space, parent.basis)?;
        let mut output = self.place_children(id, &parent, places.into_iter().collect());
        if let Some(baseline) = finite(measured.baseline) {
            output.baselines = Baselines::from_first(Some(baseline + border.top + padding.top));
        }
        Some(output)
    }

    /// The size of the border box: the content's size, within the limits of the style.
    fn custom_size(
        &mut self,
        id: WidgetId,
        widget: &mut dyn Container,
        input: LayoutInput,
    ) -> Option<Size<f32>> {
        let style = self.tree[id].style.layout.clone();
        let styled: Size<Option<f32>> = match input.sizing_mode {
            SizingMode::InherentSize => {
                style.taffy.size.maybe_resolve(input.parent_size, LayoutStyle::resolve_calc)
            }
            SizingMode::ContentSize => Size::NONE,
        };
        let (decided, mut is_declined) = (input.known_dimensions.or(styled), false);
        let measure = |_, available: Size<AvailableSpace>| {
            let inner = |decided: Option<f32>, available: AvailableSpace| {
                decided.and(available.into_option()).map(|length| f64::from(length.max(0.0)))
            };
            let space = Space {
                width: inner(decided.width, available.width),
                height: inner(decided.height, available.height),
                max_width: super::leaf::max_width(available.width, 0.0),
            };
            let basis = self.percentage_basis(id, widget, space);
            let Some(Arrangement { measured, .. }) = self.arrange(id, widget, space, basis) else {
                is_declined = true;
                return Size::ZERO;
            };
            Size { width: measured.size.width, height: measured.size.height }
                .map(|length| finite(Some(length)).unwrap_or(0.0).max(0.0))
        };
        let asked = LayoutInput { run_mode: RunMode::ComputeSize, ..input };
        let output =
            taffy::compute_leaf_layout(asked, &style.taffy, LayoutStyle::resolve_calc, measure);
        (!is_declined).then_some(output.size)
    }

    /// As in CSS, a height that comes from the children is no basis for their percentages.
    fn percentage_basis(
        &mut self,
        id: WidgetId,
        widget: &mut dyn Container,
        space: Space,
    ) -> Size<Option<f32>> {
        let basis = Size { width: finite(space.width), height: finite(space.height) };
        let node = &self.tree[id];
        let is_in_doubt = node.style.layout.taffy.size.height.is_auto()
            && node.children.iter().any(|&child| self.tree[child].style.layout.has_percentages);
        let Some(height) = space.height.filter(|_| is_in_doubt) else { return basis };
        let without = Size { height: None, ..basis };
        match self.arrange(id, widget, Space { height: None, ..space }, without) {
            Some(own) if (own.measured.size.height - height).abs() < 0.01 => without,
            _ => basis,
        }
    }

    /// Brings the size of a child's border box within its minimum and maximum.
    fn within_limits(
        &self,
        child: WidgetId,
        size: Size<Option<f32>>,
        basis: Size<Option<f32>>,
    ) -> Size<Option<f32>> {
        let style = self.style(taffy_id(&child));
        let edges = match style.box_sizing {
            BoxSizing::BorderBox => Size::ZERO,
            BoxSizing::ContentBox => {
                let [border, padding] = [style.border, style.padding]
                    .map(|sides| sides.resolve_or_zero(basis.width, LayoutStyle::resolve_calc));
                (border + padding).sum_axes()
            }
        };
        let [least, most]: [Size<Option<f32>>; 2] = [style.min_size, style.max_size]
            .map(|limit| limit.maybe_resolve(basis, LayoutStyle::resolve_calc));
        size.maybe_clamp(least.maybe_add(edges), most.maybe_add(edges))
    }

    pub(super) fn is_in_flow(&self, child: WidgetId) -> bool {
        let node = &self.tree[child];
        node.is_displayed() && node.style.layout.taffy.position != Position::Absolute
    }

    /// Calls `Widget::layout`. A widget that declines is never called again.
    fn arrange(
        &mut self,
        id: WidgetId,
        widget: &mut dyn Container,
        space: Space,
        room: Size<Option<f32>>,
    ) -> Option<Arrangement> {
        let mut children = self.children(taffy_id(&id)).to_vec();
        children.retain(|&child| self.is_in_flow(child));
        let style = self.tree[id].style.clone();
        let gap: Size<f32> =
            style.layout.taffy.gap.resolve_or_zero(room, LayoutStyle::resolve_calc);
        let mut measure = |child, space| {
            let is_child = self.tree.get(child).is_some_and(|node| node.parent == Some(id));
            match is_child && self.is_in_flow(child) {
                true => self.margin_box_size(child, space, room),
                false => kurbo::Size::ZERO,
            }
        };
        let mut cx = LayoutCx {
            children: &children,
            measure: &mut measure,
            style: &style,
            gap: kurbo::Size::new(gap.width.into(), gap.height.into()),
            places: Vec::new(),
            has_read_variables: false,
            is_declined: false,
        };
        let measured = widget.layout(&mut cx, space);
        let LayoutCx { places, has_read_variables, is_declined, .. } = cx;
        let flags = &mut self.tree[id].flags;
        flags.set(Flags::CUSTOM_LAYOUT, !is_declined);
        if has_read_variables {
            flags.insert(Flags::READS_VARIABLES);
        }
        (!is_declined).then_some(Arrangement { measured, places })
    }

    pub(super) fn margins(&self, child: WidgetId, room: Size<Option<f32>>) -> Rect<f32> {
        self.style(taffy_id(&child)).margin.resolve_or_zero(room.width, LayoutStyle::resolve_calc)
    }

    pub(super) fn margin_box_size(
        &mut self,
        child: WidgetId,
        space: Space,
        room: Size<Option<f32>>,
    ) -> kurbo::Size {
        let (style, margins) = (self.style(taffy_id(&child)), self.margins(child, room).sum_axes());
        let mut known = Size { width: finite(space.width), height: finite(space.height) }
            .zip_map(margins, |length, margins| Some((length? - margins).max(0.0)));
        known = self.within_limits(child, known, room);
        if style.size == Size::auto() {
            known = known.maybe_apply_aspect_ratio(style.aspect_ratio);
        }
        let width = match finite(Some(space.max_width)) {
            None => AvailableSpace::MaxContent,
            Some(..=0.0) => AvailableSpace::MinContent,
            Some(width) => AvailableSpace::Definite(width),
        };
        let input = LayoutInput {
            run_mode: RunMode::ComputeSize,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: known,
            parent_size: room,
            available_space: Size { width, height: AvailableSpace::MaxContent },
            ..LayoutInput::HIDDEN
        };
        let size = self.compute_child_layout(taffy_id(&child), input).size + margins;
        kurbo::Size::new(size.width.into(), size.height.into())
    }

    fn place_children(
        &mut self,
        id: WidgetId,
        parent: &Parent,
        places: FxHashMap<WidgetId, kurbo::Rect>,
    ) -> LayoutOutput {
        let room = parent.basis;
        let (mut output, mut covered) = (LayoutOutput::from_outer_size(parent.size), Rect::ZERO);
        for (order, child) in self.children(taffy_id(&id)).to_vec().into_iter().enumerate() {
            if !self.tree[child].is_displayed() {
                self.set_unrounded_layout(taffy_id(&child), &taffy::Layout::new());
            } else if !self.is_in_flow(child) {
                output.oof_candidates.push(parent.absolute(child, order));
            } else {
                let rect = match places.get(&child).filter(|rect| rect.is_finite()) {
                    Some(rect) => rect.abs(),
                    None => self.margin_box_size(child, Space::UNBOUNDED, room).to_rect(),
                };
                let baseline = self.place_child(child, rect, parent, &mut covered);
                output.baselines.first = output.baselines.first.or(baseline);
            }
        }
        let port = parent.size - parent.border.sum_axes();
        output.oof_positioning_area = Some(parent.padding_box());
        if parent.scrolls {
            // What lies before the start of a scroller cannot be scrolled to.
            covered.top = 0.0;
            match parent.is_rtl {
                true => covered.right = covered.right.min(port.width.max(0.0)),
                false => covered.left = 0.0,
            }
        }
        let reversed = Point { x: parent.scrolls && parent.is_rtl, y: false };
        output.scrollable_overflow_rect = ScrollableOverflow::new(covered, reversed);
        output
    }

    /// Lays a child out in a margin box of `size`, and gives all of its layout but its location.
    pub(super) fn lay_out_child(
        &mut self,
        child: WidgetId,
        outer: kurbo::Size,
        parent: &Parent,
    ) -> (taffy::Layout, LayoutOutput) {
        let room = parent.content_size();
        let (style, margin) = (self.style(taffy_id(&child)), self.margins(child, room.map(Some)));
        let [border, padding] = [style.border, style.padding]
            .map(|sides| sides.resolve_or_zero(Some(room.width), LayoutStyle::resolve_calc));
        let size = Size { width: outer.width, height: outer.height }.map(|own| sane(own as f32));
        let size = self.within_limits(child, (size - margin.sum_axes()).map(Some), parent.basis);
        let size = size.unwrap_or(Size::ZERO).f32_max((border + padding).sum_axes());
        let is_height_given = !style.size.height.is_auto() || {
            let fitting = Space::UNBOUNDED.with_width(outer.width);
            (self.margin_box_size(child, fitting, parent.basis).height - outer.height).abs() > 0.01
        };
        let input = LayoutInput {
            run_mode: RunMode::PerformLayout,
            sizing_mode: SizingMode::InherentSize,
            axis: RequestedAxis::Both,
            known_dimensions: size.map(Some),
            known_dimensions_are_definite: Size { width: true, height: is_height_given },
            parent_size: parent.basis,
            available_space: size.map(AvailableSpace::Definite),
            ..LayoutInput::HIDDEN
        };
        let layout = taffy::Layout { size, border, padding, margin, ..taffy::Layout::new() };
        (layout, self.compute_child_layout(taffy_id(&child), input))
    }

    /// Lays a child out in its margin box `rect`, and gives its baseline in the parent's border box.
    /// `covered`, which is measured from the parent's padding box, grows to hold the child.
    pub(super) fn place_child(
        &mut self,
        child: WidgetId,
        rect: kurbo::Rect,
        parent: &Parent,
        covered: &mut Rect<f32>,
    ) -> Option<f32> {
        let (room, inset) = (parent.content_size(), parent.border + parent.padding);
        let [x0, y0] = [rect.x0, rect.y0].map(|at| sane(at as f32));
        // The size is computed in `f64`, so that moving a child does not change its cache key.
        let (layout, output) = self.lay_out_child(child, rect.size(), parent);
        let taffy::Layout { size, border, margin, .. } = layout;
        let shift = relative_offset(self.style(taffy_id(&child)), parent);
        let x = if parent.is_rtl {
            room.width - x0 - margin.right - size.width
        } else {
            x0 + margin.left
        };
        let location = Point { x: inset.left + x, y: inset.top + y0 + margin.top } + shift;
        let layout = taffy::Layout { location, ..layout };
        self.set_unrounded_layout(taffy_id(&child), &layout);

        // As in CSS, a scroller's padding lies beyond its children's margins, but not beyond what
        // overflows a child.
        let around = if parent.scrolls { margin + parent.padding } else { Rect::ZERO };
        let (left, top) = (location.x - parent.border.left, location.y - parent.border.top);
        let inner = output.scrollable_overflow_rect.rect();
        covered.left = covered.left.min(left + (border.left + inner.left).min(-around.left));
        covered.top = covered.top.min(top + (border.top + inner.top).min(0.0));
        let right = (size.width + around.right).max(border.left + inner.right);
        let bottom = (size.height + around.bottom).max(border.top + inner.bottom);
        covered.right = covered.right.max(left + right);
        covered.bottom = covered.bottom.max(top + bottom);
        output.baselines.first.map(|baseline| location.y + baseline)
    }
}
