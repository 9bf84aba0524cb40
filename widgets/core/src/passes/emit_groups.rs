//! Emits the draws of what is filtered, masked or blended: a node's masks, and its `ItemGroup` items.

use std::rc::Rc;

use kurbo::Affine;

use super::emit::Emitter;
use crate::display::{Draw, Effect, GroupId, Item, Scope};
use crate::style::boxes;
use crate::tree::{Cutting, DeviceBox, Grouping, WidgetId, is_drawable};

/// The first group number for each of a node's item lists, so that their group ids never collide.
const BACK: u32 = 1 << 28;
const CONTENT: u32 = 2 << 28;
const CUTTERS: u32 = 3 << 28;

impl Emitter<'_, '_> {
    #[inline(never)]
    pub(super) fn push_grouped_back(
        &mut self,
        id: WidgetId,
        device: &DeviceBox,
        mut items: Rc<[Item]>,
    ) {
        if let (Some(grouping), [Item::Backdrop(_), ..]) = (&device.grouping, &*items)
            && let Item::Backdrop(backdrop) = &mut Rc::make_mut(&mut items)[0]
        {
            backdrop.own_groups = grouping.groups;
        }
        self.push_items(id, &items, device.to_target, &device.scope, &mut { BACK });
    }

    #[inline(never)]
    pub(super) fn push_grouped_content(
        &mut self,
        id: WidgetId,
        device: &DeviceBox,
        items: Rc<[Item]>,
    ) {
        self.push_items(id, &items, device.to_target, &device.inside.scope, &mut { CONTENT });
    }

    #[inline(never)]
    pub(super) fn push_cutters(&mut self, id: WidgetId, device: &DeviceBox) {
        let (node, scale) = (&self.tree[id], self.viewport.scale as f32);
        let Some((cutting, scope)) = device.grouping.as_ref().and_then(|own| own.cutting.as_ref())
        else {
            return;
        };
        let (items, transform) = match cutting {
            Cutting::Clips(item) => (Rc::from([item.clone()]), Affine::IDENTITY),
            &Cutting::Own(area) => {
                let padding = node.placed.padding.map(|side| side * scale);
                (
                    boxes::cutters(&node.style, device.size, scale, padding, area).collect(),
                    device.to_target,
                )
            }
        };
        self.push_items(id, &items, transform, scope, &mut { CUTTERS });
    }

    /// Pushes at least one draw. `number` is the number of the next group.
    fn push_items(
        &mut self,
        id: WidgetId,
        items: &Rc<[Item]>,
        transform: Affine,
        scope: &Option<Rc<Scope>>,
        number: &mut u32,
    ) {
        if !items.iter().any(Item::has_items) {
            self.push(id, Draw::new(items.clone(), transform, scope.clone()));
            return;
        }
        for run in items.chunk_by(|a, b| !a.has_items() && !b.has_items()) {
            let apart = match run {
                [Item::ItemGroup(apart)] => apart,
                [Item::Nested(nested)] => {
                    let transform = transform * nested.transform;
                    let scope = match nested.clip {
                        Some(shape) => {
                            Some(Scope::new(scope.clone(), Effect::Clip { shape, transform }))
                        }
                        None => scope.clone(),
                    };
                    match is_drawable(&transform) {
                        true => self.push_items(id, &nested.items, transform, &scope, number),
                        false => {
                            self.push_items(id, &Rc::from([]), Affine::IDENTITY, &None, number)
                        }
                    }
                    continue;
                }
                _ => {
                    self.push(id, Draw::new(run.into(), transform, scope.clone()));
                    continue;
                }
            };
            let grouping =
                Grouping::of_items(GroupId(id.to_bits(), *number), apart, transform, scope.clone());
            *number += 2;
            self.push_items(id, &apart.items, transform, &grouping.inside, number);
            if let Some((Cutting::Clips(item), scope)) = grouping.cutting {
                self.push_items(id, &Rc::from([item]), Affine::IDENTITY, &scope, number);
            }
        }
    }
}
