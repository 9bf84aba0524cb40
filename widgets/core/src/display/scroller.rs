//! The content of a scroller that has a layer of its own.
//!
//! A scroll cannot copy the target's pixels if a picture stays still behind the content. The
//! content is then drawn on a layer, which a renderer keeps and moves. Blending through a layer
//! rounds differently, so the list makes this choice, and every renderer of it follows.

use std::ops::Range;
use std::rc::Rc;

use super::{Draw, Effect, GroupId, Item, Join, Scope};

#[derive(Debug)]
pub struct Scroller {
    /// The scroller's clip.
    pub scope: Rc<Scope>,
    /// All the draws within `scope`.
    pub draws: Range<u32>,
}

impl Scroller {
    /// Returns `None` if no draws are within `scope`, or if a layer would change their look.
    pub(super) fn find(scope: &Rc<Scope>, draws: &[Draw]) -> Option<Self> {
        let start = draws.iter().position(|draw| draw.is_within(scope))?;
        let end = draws.iter().rposition(|draw| draw.is_within(scope))? + 1;
        let stands_alone = |draw: &Draw| {
            draw.is_within(scope)
                && !draw.items.iter().any(|item| matches!(item, Item::Backdrop(_)))
                && outermost_group(draw, scope).is_none_or(|(_, join)| join == Join::OVER)
        };
        // A fixed descendant leaves the clip, but stays in its ancestor's group.
        let cuts_a_group = |inside: &Draw, outside: Option<&Draw>| {
            let pair = outermost_group(inside, scope).zip(outside);
            pair.is_some_and(|((id, _), outside)| outside.is_in_group(id))
        };
        let is_whole = draws[start..end].iter().all(stands_alone)
            && !cuts_a_group(&draws[start], draws[..start].last())
            && !cuts_a_group(&draws[end - 1], draws.get(end));
        is_whole.then(|| Self { scope: scope.clone(), draws: start as u32..end as u32 })
    }
}

/// The outermost of the groups around `draw` that are inside `scope`.
fn outermost_group(draw: &Draw, scope: &Scope) -> Option<(GroupId, Join)> {
    let group = |inner: &Scope| match &inner.effect {
        Effect::Group { id, effects, .. } => {
            Some((*id, effects.as_ref().map_or(Join::OVER, |effects| effects.join)))
        }
        Effect::Clip { .. } => None,
    };
    draw.scopes().take_while(|&inner| inner != scope).filter_map(group).last()
}
