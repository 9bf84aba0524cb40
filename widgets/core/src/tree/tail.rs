//! The children of a long flow that lie below the view, and whose style and layout therefore wait.
//!
//! A *flow* is a column, block, wrapping row or grid with many children, within a scroller. Its
//! *tail* is the children from some index on. Layout, painting and hit testing see only those
//! before the tail. Dirty nodes within it are *parked*: they keep their flags but leave the queues.

use std::ops::Range;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use taffy::{Display, FlexDirection, FlexWrap, GridAutoFlow, GridTemplateComponent};
use taffy::{RepetitionCount, TrackSizingFunction};

use super::{ChildIndex, Flags, Node, Placed, Tree, WidgetId};
use crate::style::Stray;

/// A box with fewer children than this is always laid out whole.
const MIN_CHILDREN: usize = 32;

/// This many children are laid out before anything is known of their size.
const FIRST_PLACED: usize = 12;

/// This many dirty nodes in flows are dealt with at once, wherever they are. A few cost less than a
/// tail would.
const ALLOWANCE: usize = 64;

/// In an idle slice, a flow within a tail gets a tail of its own only with this many children.
const MIN_NESTED_CHILDREN: usize = 512;

/// Children are laid out this many logical pixels beyond the view, for their shadows and outlines.
pub(crate) const VIEW_MARGIN: f64 = 256.0;

pub(crate) struct Tail {
    /// The children before this index are laid out, and shown.
    pub placed: usize,
    /// The children before this index are styled, and are not parked.
    pub ready: usize,
    /// The children that taffy is given. It is `0..placed`, except during a rehearsal.
    pub window: Range<usize>,
    /// The height that layout adds for the tail.
    pub height: f32,
    /// The flow's height without the tail, as last measured.
    pub measured: f32,
    /// Where the last child ended when all were last laid out, or else zero.
    pub old_end: f32,
    /// How many times the tail's size has been found to move what is seen.
    pub strikes: u8,
    /// The first child of the next rehearsal, and how many more children that takes in.
    pub next: usize,
    pub step: usize,
}

/// When flows may get tails.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Deferring {
    #[default]
    Never,
    ForFrame,
    /// Tails are being worked off, and that work must not make new ones for ever.
    WhileIdle,
}

#[derive(Default)]
pub(crate) struct Deferral {
    pub mode: Deferring,
    /// The flows that have tails, oldest first. Some may have gone.
    flows: Vec<WidgetId>,
    /// The flows with the flag `REFUSES_TAIL`.
    refusing: Vec<WidgetId>,
    /// The nodes within tails whose hooks and scroll offsets wait for them to have their sizes.
    postponed: IndexSet<WidgetId, FxBuildHasher>,
    /// How much of [`ALLOWANCE`] is used.
    spent: usize,
    /// Whether anything outside the tails has been laid out since they were last checked.
    pub is_unchecked: bool,
}

impl Node {
    #[inline]
    pub fn tail(&self) -> Option<&Tail> {
        if self.flags.contains(Flags::HAS_TAIL) { self.rare()?.tail.as_deref() } else { None }
    }

    pub fn tail_mut(&mut self) -> Option<&mut Tail> {
        self.extra.as_mut()?.rare.as_mut()?.tail.as_deref_mut()
    }

    /// Whether its children follow one another down the page, in their own order, and in columns
    /// whose widths no later child can change.
    pub fn flows_down(&self) -> bool {
        let style = &self.style.layout.taffy;
        // A widget that has been laid out has said whether it places its children itself.
        let is_custom =
            self.flags.contains(Flags::CUSTOM_LAYOUT) && self.placed != Placed::default();
        let is_in_order = match style.display {
            Display::Grid => has_independent_tracks(style),
            Display::Flex => matches!(
                (style.flex_direction, style.flex_wrap),
                (FlexDirection::Column, FlexWrap::NoWrap)
                    | (FlexDirection::Row | FlexDirection::RowReverse, FlexWrap::Wrap)
            ),
            _ => true,
        };
        is_in_order
            && !is_custom
            && !style.gap.height.into_raw().uses_percentage()
            && !self.flags.intersects(Flags::HAS_STRAY_CHILD | Flags::HOLDS_STRAY)
            && self.generated()[1].is_none()
    }
}

/// Whether a grid's items fill its rows in turn, and each sizes no track but its own row.
fn has_independent_tracks(style: &taffy::Style) -> bool {
    fn tracks(template: &GridTemplateComponent<String>) -> &[TrackSizingFunction] {
        match template {
            GridTemplateComponent::Single(track) => std::slice::from_ref(track),
            GridTemplateComponent::Repeat(repetition) => &repetition.tracks,
        }
    }
    let fills_height = |template: &GridTemplateComponent<String>| {
        matches!(template, GridTemplateComponent::Repeat(repetition)
            if !matches!(repetition.count, RepetitionCount::Count(_)))
    };
    let mut columns = style.grid_template_columns.iter().flat_map(tracks);
    let mut rows = style.grid_template_rows.iter().flat_map(tracks).chain(&style.grid_auto_rows);
    style.grid_auto_flow == GridAutoFlow::Row
        && !style.grid_template_columns.is_empty()
        && !style.grid_template_rows.iter().any(fills_height)
        && columns.all(|track| !(track.min.is_intrinsic() || track.max.is_intrinsic()))
        && rows.all(|track| {
            !(track.max.is_fr() || track.min.uses_percentage() || track.max.uses_percentage())
        })
}

impl Tree {
    /// Notes whether a styled node has enough children, and a scroller, to be a flow.
    #[inline]
    pub fn note_flow(&mut self, id: WidgetId) {
        let is_text = self[id].flags.intersects(Flags::HAS_INLINES | Flags::SPAN);
        if self[id].children.len() >= MIN_CHILDREN && !is_text && self.scroller_of(id).is_some() {
            self[id].flags.insert(Flags::FLOW);
        }
    }

    /// The nearest of a node and its ancestors that scrolls up and down.
    pub fn scroller_of(&self, id: WidgetId) -> Option<WidgetId> {
        self.lineage(id).find(|&id| self[id].scrolls()[1])
    }

    /// Records how far a node may stray. It is never forgotten, which costs only laziness.
    #[inline]
    pub fn note_stray(&mut self, id: WidgetId, stray: Stray) {
        if stray == Stray::Never {
            return;
        }
        let mut above = self[id].parent;
        while let Some(id) = above {
            let node = &mut self[id];
            let (flag, next) = match stray {
                Stray::Anywhere => (Flags::HOLDS_STRAY, node.parent),
                _ => (Flags::HAS_STRAY_CHILD, None),
            };
            let is_news = !node.flags.contains(flag) && node.flags.contains(Flags::HAS_TAIL);
            node.flags.insert(flag);
            self.deferral.is_unchecked |= is_news;
            above = next;
        }
    }

    pub fn has_tails(&self) -> bool {
        self.flows_with_tails().next().is_some()
    }

    pub fn flows_with_tails(&self) -> impl DoubleEndedIterator<Item = WidgetId> {
        let all = self.deferral.flows.iter().copied();
        all.filter(|&id| self.get(id).is_some_and(|node| node.tail().is_some()))
    }

    /// Whether a node is within a tail, and so has no place yet, or only an old or rough one.
    pub fn is_in_tail(&self, id: WidgetId) -> bool {
        self.is_beyond(id, |tail| tail.placed)
    }

    /// Whether changes to a node would be parked.
    pub fn is_waiting(&self, id: WidgetId) -> bool {
        self.is_beyond(id, |tail| tail.ready)
    }

    /// Has a node's hook run again, and its scroll offset clamped, when a tail next changes.
    pub fn postpone(&mut self, id: WidgetId) {
        self.deferral.postponed.insert(id);
    }

    fn resume_postponed(&mut self) {
        for id in std::mem::take(&mut self.deferral.postponed) {
            self.mark_hook(id);
            self.mark_bounds(id);
        }
    }

    #[inline]
    fn is_beyond(&self, id: WidgetId, end: fn(&Tail) -> usize) -> bool {
        !self.deferral.flows.is_empty()
            && self.lineage(id).map(|id| &self[id]).any(|node| {
                let tail = node.parent.and_then(|parent| self[parent].tail());
                tail.is_some_and(|tail| node.index as usize >= end(tail))
            })
    }

    /// How far down a node's content could be seen, with [`VIEW_MARGIN`], as last laid out.
    pub fn view_bottom(&self, id: WidgetId) -> f64 {
        let (mut top, mut bottom) = (0.0, f64::INFINITY);
        for node in self.lineage(id).map(|id| &self[id]) {
            let scroll = node.scroll_offset().y;
            if node.clips() || node.parent.is_none() {
                bottom = bottom.min(scroll + f64::from(node.placed.size[1]) - top);
            }
            if node.transform().is_some() || node.style.layout.is_pinned() {
                break;
            }
            top += node.origin().y - scroll;
        }
        bottom + VIEW_MARGIN
    }

    /// Parks a dirty node if it is within a tail, which this may open. It gives the child of the
    /// flow that holds the node.
    #[inline]
    pub fn park(&mut self, id: WidgetId) -> Option<WidgetId> {
        if self.deferral.mode == Deferring::Never {
            return None;
        }
        let mut item = id;
        loop {
            let Node { parent, index, .. } = self[item];
            let flow = parent?;
            let flags = self[flow].flags;
            if flags.contains(Flags::FLOW) && index as usize >= FIRST_PLACED {
                let is_worth_a_tail = !flags.intersects(Flags::HAS_TAIL | Flags::REFUSES_TAIL)
                    && (!self[item].flags.contains(Flags::STYLED) || self.spend(flags));
                if is_worth_a_tail {
                    self.open_tail(flow);
                }
                if self[flow].tail().is_some_and(|tail| index as usize >= tail.ready) {
                    break;
                }
            }
            item = flow;
        }
        let mut at = id;
        loop {
            self[at].flags.insert(Flags::HOLDS_PARKED);
            match self[at].parent {
                Some(parent) if at != item => at = parent,
                _ => return Some(item),
            }
        }
    }

    /// Queues a dirty node again if it is parked, since its new style may bring it into view.
    #[inline]
    pub fn requeue_parked(&mut self, id: WidgetId) {
        if !self.deferral.flows.is_empty() && self.contains(id) && self.is_waiting(id) {
            self.restyle.push(self[id].depth, id);
        }
    }

    /// Counts a dirty node in a flow with these flags, and says whether a tail would now repay.
    fn spend(&mut self, flow: Flags) -> bool {
        self.deferral.spent += 1;
        self.deferral.spent > ALLOWANCE && !flow.contains(Flags::WAS_HURRIED)
    }

    /// Gives a flow a tail, if most of it is below the view.
    pub fn open_tail(&mut self, id: WidgetId) {
        let node = &self[id];
        let count = node.children.len();
        let may_open = match self.deferral.mode {
            _ if node.flags.intersects(Flags::HAS_TAIL | Flags::REFUSES_TAIL) => return,
            Deferring::Never => return,
            Deferring::ForFrame => count >= MIN_CHILDREN,
            Deferring::WhileIdle => count >= MIN_NESTED_CHILDREN && self.is_in_tail(id),
        };
        let placed = (may_open && self.may_have_tail(id)).then(|| self.children_in_view(id));
        let Some(placed) = placed.filter(|&placed| 2 * placed < count) else {
            return self.refuse_tail(id);
        };
        let last = self[node.children[count - 1]].placed;
        self[id].rare_mut().tail = Some(Box::new(Tail {
            placed,
            ready: placed,
            window: 0..placed,
            height: 0.0,
            measured: 0.0,
            old_end: last.origin[1] + last.size[1],
            strikes: 0,
            next: 0,
            step: 0,
        }));
        self[id].flags.insert(Flags::HAS_TAIL);
        self.deferral.flows.push(id);
        self.mark_tail_changed(id);
    }

    /// Whether a node is still such that its later children can be left out.
    pub fn may_have_tail(&self, id: WidgetId) -> bool {
        // A wide child in the tail may be what lets the content scroll sideways.
        let holder = self.lineage(id).map(|id| &self[id]).find(|node| node.clips());
        self[id].flows_down()
            && self.scroller_of(id).is_some()
            && holder.is_some_and(|node| node.scroll_offset().x == 0.0)
    }

    /// A first guess at how many children fill the view, from where they were last placed.
    fn children_in_view(&self, id: WidgetId) -> usize {
        let (children, bottom, mut unplaced) = (&self[id].children, self.view_bottom(id), 0);
        let beyond = children[..children.len() / 2].iter().position(|&child| {
            let node = &self[child];
            unplaced += usize::from(node.flags.contains(Flags::UNPLACED) && node.is_displayed());
            unplaced > FIRST_PLACED || f64::from(node.placed.origin[1]) > bottom
        });
        match beyond {
            Some(index) if unplaced > FIRST_PLACED => index,
            Some(index) => FIRST_PLACED.max(index + index / 8 + 2),
            None => children.len(),
        }
    }

    /// Keeps a flow whole until layout has next come to rest.
    fn refuse_tail(&mut self, id: WidgetId) {
        self[id].flags.insert(Flags::REFUSES_TAIL);
        self.deferral.refusing.push(id);
    }

    /// Call it when layout has come to rest.
    pub fn reset_deferral(&mut self) {
        while let Some(id) = self.deferral.refusing.pop() {
            self.lower(id, Flags::REFUSES_TAIL);
        }
        let Self { deferral, nodes, .. } = self;
        deferral.flows.retain(|id| nodes.get(id.0).is_some_and(|node| node.tail().is_some()));
        deferral.spent = 0;
    }

    /// Makes the tail start at child `placed`, or ends it if little of it would be left.
    pub fn shorten_tail(&mut self, id: WidgetId, placed: usize) {
        if placed >= self[id].children.len() / 2 {
            return self.end_tail(id);
        }
        self.ready_until(id, placed);
        if let Some(tail) = self[id].tail_mut() {
            (tail.placed, tail.window, tail.height) = (placed, 0..placed, 0.0);
        }
        self.mark_tail_changed(id);
    }

    /// Queues all the work that the tail held back.
    pub fn end_tail(&mut self, id: WidgetId) {
        self.ready_until(id, self[id].children.len());
        self[id].rare_mut().tail = None;
        self[id].flags.remove(Flags::HAS_TAIL);
        self.refuse_tail(id);
        self.mark_tail_changed(id);
    }

    /// Queues the parked work of the children before `end`.
    pub fn ready_until(&mut self, id: WidgetId, end: usize) {
        let Some(tail) = self[id].tail_mut() else { return };
        let start = tail.ready;
        tail.ready = start.max(end);
        let mut open = self[id].children.get(start..end).unwrap_or_default().to_vec();
        open.reverse();
        while let Some(id) = open.pop() {
            if self.lower(id, Flags::HOLDS_PARKED) {
                let Node { flags, depth, .. } = self[id];
                if flags.intersects(Flags::STYLE | Flags::OVERLAY) {
                    self.restyle.push(depth, id);
                }
                if flags.contains(Flags::LAYOUT) {
                    self.relayout.push(depth, id);
                }
                open.extend(&self[id].children);
            }
        }
    }

    /// Keeps a tail in step with its flow's children, after those have been tidied.
    pub(super) fn follow_children(&mut self, id: WidgetId) {
        let Some(tail) = self[id].tail_mut() else { return };
        // Parked children may have moved up, and rehearsed ones have new neighbours.
        let placed = tail.placed;
        (tail.ready, tail.next) = (0, 0);
        self.shorten_tail(id, placed);
    }

    /// Has layout count this much for a flow's tail.
    pub fn set_tail_height(&mut self, id: WidgetId, height: f32) {
        if self[id]
            .tail_mut()
            .is_some_and(|own| std::mem::replace(&mut own.height, height) != height)
        {
            self.mark_size(id);
        }
    }

    fn mark_tail_changed(&mut self, id: WidgetId) {
        let node = &mut self[id];
        node.child_index = match node.tail() {
            Some(tail) => Some(ChildIndex::new(tail.placed)),
            None => ChildIndex::for_count(node.children.len()),
        };
        self.deferral.is_unchecked = true;
        self.mark_size(id);
        self.mark_restacked(id);
        self.resume_postponed();
    }

    /// Queues layout for a node none of whose cached results hold.
    fn mark_size(&mut self, id: WidgetId) {
        self[id].cache = Default::default();
        self.mark_layout(self[id].parent.unwrap_or(id));
    }
}
