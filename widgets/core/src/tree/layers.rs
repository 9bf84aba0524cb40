//! The groups that composite a node, or some of its items, as one layer.
//!
//! As in CSS, the layer is filtered, then clipped and masked, and then faded and blended.

use std::rc::Rc;

use kurbo::Affine;
use peniko::Color;

use super::{Flags, Node, WidgetId};
use crate::display::{
    Border, Bounds, Effect, Filter, FilterFrame, GroupId, Item, ItemGroup, Join, LayerEffects,
    Panel, Scope,
};
use crate::style::boxes::{self, Cut};

/// Bounds that contain any render target, with its margin.
const ANY_TARGET: Bounds = Bounds::new(-2048.0, -2048.0, 65_535.0, 65_535.0);

pub(crate) struct Grouping {
    /// The scope that the group's content is drawn in.
    pub inside: Option<Rc<Scope>>,
    /// How many nested groups this grouping opens.
    pub groups: u8,
    /// The mask that is drawn after the content to clip it, and the scope to draw that mask in.
    pub cutting: Option<(Cutting, Option<Rc<Scope>>)>,
}

pub(crate) enum Cutting {
    /// The node's clip path and mask, within these bounds in the node's coordinates.
    Own(Bounds),
    /// Only the ancestors' clips. They must apply after the filter, which spreads the node's draws.
    Clips(Item),
}

impl Node {
    #[inline]
    pub fn is_grouped(&self) -> bool {
        let look = &self.style.look;
        look.opacity < 1.0
            || look.effects.is_layered
            || self.flags.contains(Flags::HOLDS_BLEND) && self.isolates()
    }

    pub(super) fn has_shader_filter(&self) -> bool {
        let filters = &self.style.look.effects.filtering.filters;
        filters.iter().any(|filter| matches!(filter, crate::style::Filter::Shader(_)))
    }
}

impl Grouping {
    #[inline(never)]
    pub fn of_node(
        id: WidgetId,
        node: &Node,
        size: [f32; 2],
        scale: f32,
        transform: Affine,
        mut scope: Option<Rc<Scope>>,
    ) -> Box<Self> {
        let (style, id) = (&*node.style, GroupId(id.to_bits(), 0));
        let (opacity, styled) = (style.look.opacity, &*style.look.effects);
        if !styled.is_layered {
            let inside = Some(Scope::new(scope, Effect::Group { id, opacity, effects: None }));
            return Box::new(Self { inside, groups: 1, cutting: None });
        }
        let shape = boxes::border_shape(style, size, scale);
        let mut cut_to = styled.masks.are_any().then_some(shape.rect);
        match boxes::clip_outline(style, size, scale, node.placed.padding.map(|side| side * scale))
        {
            Some(Cut::Shape(shape)) => {
                scope = Some(Scope::new(scope, Effect::Clip { shape, transform }))
            }
            Some(cut) => {
                cut_to = Some(cut_to.map_or(cut.bounds(), |mask| mask.intersect(cut.bounds())))
            }
            None => {}
        }
        // The bounds leave room for the anti-aliasing of the mask or clip path.
        let cut_to = cut_to.map(|own| {
            if own.is_empty() { Bounds::default() } else { own.inflate(1.0).round_out() }
        });
        if let Some(bounds) = cut_to {
            scope = Some(Scope::new(scope, Effect::Clip { shape: bounds.into(), transform }));
        }
        let filters =
            Vec::from_iter(styled.filtering.filters.iter().map(|each| each.device(scale)));
        let frame = FilterFrame {
            shape,
            ink: node.ink().scale_from_origin(scale.into()).into(),
            transform,
        };
        let effects = LayerEffects::new(&filters, Join::Over(styled.filtering.blend), frame);
        let isolates = opacity < 1.0 || node.flags.contains(Flags::HOLDS_BLEND);
        Box::new(
            match filters.is_empty() && effects.join == Join::OVER && cut_to.is_none() && !isolates
            {
                true => Self { inside: scope, groups: 0, cutting: None },
                false => Self::new(id, opacity, effects, scope, cut_to),
            },
        )
    }

    /// The grouping for an `ItemGroup` item. It may use both `id` and the id after it.
    pub fn of_items(
        id: GroupId,
        apart: &ItemGroup,
        transform: Affine,
        scope: Option<Rc<Scope>>,
    ) -> Self {
        let is_cutter = |item: &Item| matches!(item, Item::ItemGroup(own) if !matches!(own.join, Join::Over(_)));
        let effects = LayerEffects::new(
            &apart.filters,
            apart.join,
            FilterFrame { transform, ..FilterFrame::default() },
        );
        Self::new(
            id,
            1.0,
            LayerEffects { is_cut: apart.items.iter().any(is_cutter), ..effects },
            scope,
            None,
        )
    }

    fn new(
        id: GroupId,
        opacity: f32,
        effects: LayerEffects,
        scope: Option<Rc<Scope>>,
        cut_to: Option<Bounds>,
    ) -> Self {
        let group = |scope, id, opacity, effects| {
            Some(Scope::new(scope, Effect::Group { id, opacity, effects: Some(Rc::new(effects)) }))
        };
        let soft = scope.as_ref().filter(|scope| effects.spreads() && scope.has_soft_edge());
        let Some(cutting) =
            cut_to.map(Cutting::Own).or(soft.map(|scope| Cutting::Clips(all_of(scope))))
        else {
            return Self { inside: group(scope, id, opacity, effects), groups: 1, cutting: None };
        };
        let no_filters = Box::<[Filter]>::default();
        let outer = group(
            scope,
            id,
            opacity,
            LayerEffects { filters: no_filters, is_cut: true, ..effects },
        );
        let is_filtered = !effects.filters.is_empty();
        let inside = match is_filtered {
            true => group(
                outer.clone(),
                GroupId(id.0, id.1 + 1),
                1.0,
                LayerEffects { join: Join::OVER, ..effects },
            ),
            false => outer.clone(),
        };
        Self { inside, groups: 1 + u8::from(is_filtered), cutting: Some((cutting, outer)) }
    }
}

/// A mask item that keeps everything inside the clips of `scope`, in the target's pixels.
fn all_of(scope: &Scope) -> Item {
    let shape = scope.bounds.intersect(ANY_TARGET).into();
    let panel = Panel { shape, color: Color::WHITE, layers: None, border: Border::NONE };
    ItemGroup::item([Item::Panel(panel)], None, Join::Keep)
}
