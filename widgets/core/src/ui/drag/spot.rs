//! The places that a widget offers to a drag.

use std::any::Any;
use std::rc::Rc;

use kurbo::Point;

use super::{AnyDropTarget, DropZone, Places};
use crate::tree::{Axis, Node, WidgetId};
use crate::ui::input::{focus, pointer};
use crate::ui::{Ui, dispatch};

#[derive(Clone)]
pub(super) struct Spot {
    /// The widget that takes the drop.
    pub owner: WidgetId,
    /// The widget that shows the drop indicator: the owner, or the child that the drop would go
    /// beside.
    pub target: WidgetId,
    pub zone: DropZone,
    /// The index among the owner's [items], if the owner takes drops among its children.
    pub index: usize,
    pub catcher: Rc<AnyDropTarget>,
}

impl Spot {
    pub fn is(&self, other: &Self) -> bool {
        (self.target, self.zone) == (other.target, other.zone)
    }

    /// The spot's position in the window.
    pub fn point(&self, ui: &Ui) -> Option<Point> {
        let direction = ui.tree.get(self.target)?.style.text.direction;
        Some(self.zone.point_of(ui.bounds(self.target)?, direction))
    }

    /// The widget that groups this spot with its neighbours, for dragging by keyboard.
    pub fn group(&self, ui: &Ui) -> Option<WidgetId> {
        match &self.catcher.places {
            Places::Zones(zones) if zones[..] != [DropZone::Inside] => ui.parent(self.owner),
            _ => Some(self.owner),
        }
    }

    /// The same gap among items that may have changed, or the nearest if the item beside it has gone.
    pub fn brought_up_to_date(&self, ui: &Ui, source: WidgetId) -> Option<Self> {
        if !ui.contains(self.owner) {
            return None;
        }
        let Places::AmongChildren(_) = self.catcher.places else { return Some(self.clone()) };
        let mut others = items(ui, self.owner);
        others.retain(|&item| !ui.tree.is_within(source, item));
        let beside = others.into_iter().position(|item| item == self.target);
        let is_at_source = self.target != self.owner && ui.tree.is_within(source, self.target);
        let index = beside.map_or(self.index, |beside| beside + usize::from(self.zone.is_after()));
        let all = of_catcher(ui, self.owner, &self.catcher, source);
        all.into_iter().min_by_key(|spot| {
            (is_at_source && spot.target != self.target, spot.index.abs_diff(index))
        })
    }

    pub fn accepts(&self, ui: &mut Ui, payload: &dyn Any) -> bool {
        let accepts = |ui: &mut Ui| (self.catcher.accepts)(ui, payload, self.zone);
        focus::is_operable(ui, self.target)
            && dispatch::as_handler(ui, self.owner, accepts) == Some(true)
    }
}

fn drop_targets(ui: &Ui, owner: WidgetId) -> &[Rc<AnyDropTarget>] {
    ui.widgets.behaviour(owner).map_or(&[], |own| &own.drop_targets)
}

/// The children that an index counts: the rows of keyed lists, or all of them where there is no list.
pub(super) fn items(ui: &Ui, owner: WidgetId) -> Vec<WidgetId> {
    let mut children = ui.children(owner);
    let lists = ui.tree.get(owner).and_then(Node::rare).map(|rare| &rare.item_groups);
    if let Some(lists) = lists.filter(|lists| !lists.is_empty()) {
        children.retain(|&child| lists.contains(&ui.tree[child].group));
    }
    children
}

fn of_catcher(
    ui: &Ui,
    owner: WidgetId,
    catcher: &Rc<AnyDropTarget>,
    source: WidgetId,
) -> Vec<Spot> {
    let spot = |target, zone, index| Spot { owner, target, zone, index, catcher: catcher.clone() };
    let (before, after) = match &catcher.places {
        Places::Zones(zones) => return zones.iter().map(|&zone| spot(owner, zone, 0)).collect(),
        Places::AmongChildren(Axis::Horizontal) => (DropZone::Start, DropZone::End),
        Places::AmongChildren(Axis::Vertical) => (DropZone::Top, DropZone::Bottom),
    };
    let children = items(ui, owner);
    let own = ui.tree.lineage(source).find(|&id| ui.parent(id) == Some(owner));
    let own = children.iter().position(|&child| Some(child) == own);
    let shown =
        children.into_iter().enumerate().filter(|&(_, child)| ui.tree[child].is_displayed());
    let mut spots = Vec::from_iter(shown.map(|(index, child)| match own {
        Some(own) if index == own => spot(child, DropZone::Inside, index),
        Some(own) if index > own => spot(child, after, index),
        _ => spot(child, before, index),
    }));
    let last = spots.last().map(|last| spot(last.target, after, last.index + 1));
    spots.extend(own.is_none().then(|| last.unwrap_or_else(|| spot(owner, DropZone::Inside, 0))));
    spots
}

/// All the places that a widget has for a drag of `source`.
pub(super) fn all_of(ui: &Ui, owner: WidgetId, source: WidgetId) -> impl Iterator<Item = Spot> {
    drop_targets(ui, owner).iter().flat_map(move |catcher| of_catcher(ui, owner, catcher, source))
}

/// The spots of `owner` that a point in the window may mean, likeliest first.
pub(super) fn under(ui: &Ui, owner: WidgetId, source: WidgetId, at: Point) -> Vec<Spot> {
    let (node, mut meant) = (&ui.tree[owner], Vec::new());
    for catcher in drop_targets(ui, owner) {
        let all = of_catcher(ui, owner, catcher, source);
        match &catcher.places {
            Places::Zones(zones) => {
                let (bounds, direction) = (node.placed.size().to_rect(), node.style.text.direction);
                let nearest =
                    DropZone::at(zones, pointer::within(ui, owner, at), bounds, direction);
                for zone in nearest.into_iter().chain([DropZone::Inside]) {
                    meant.extend(all.iter().find(|spot| spot.zone == zone).cloned());
                }
            }
            Places::AmongChildren(_) => {
                let placed =
                    all.into_iter().filter_map(|spot| Some((spot.point(ui)?.distance(at), spot)));
                meant.extend(placed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, spot)| spot));
            }
        }
    }
    meant
}
