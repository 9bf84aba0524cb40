//! A node's layout cache: the inputs that it has been measured or laid out with, and the results.
//!
//! The parent knows a node only through these results. So when the node's content changes and every
//! cached key still gives the same result, no ancestor needs layout.

use smallvec::SmallVec;
use taffy::{Baselines, CollapsibleMarginSet, DetailedLayoutInfo, LayoutOutput, RequestedAxis};
use taffy::{ScrollableOverflow, Size};

use super::layout_key::Room;
use super::{Absolutes, LayoutKey};

/// How many measurements, and how many earlier layouts, a node keeps from one pass to the next.
const KEPT_ANSWERS: usize = 12;

/// The parts of a final layout that a flex or grid parent reads.
#[derive(Clone, Copy, PartialEq)]
struct Outcome(Size<f32>, ScrollableOverflow, Baselines);

impl Outcome {
    fn of(output: &LayoutOutput) -> Self {
        Self(output.size, output.scrollable_overflow_rect, output.baselines)
    }
}

/// The collapsible margins at a block's top and bottom, and whether they collapse through it.
#[derive(Clone, Copy, PartialEq)]
struct Margins([CollapsibleMarginSet; 2], bool);

impl Margins {
    const NONE: Self = Self([CollapsibleMarginSet::ZERO; 2], false);

    fn of(output: &LayoutOutput) -> Self {
        Self([output.top_margin, output.bottom_margin], output.margins_can_collapse_through)
    }

    fn write_to(self, output: &mut LayoutOutput) {
        [output.top_margin, output.bottom_margin] = self.0;
        output.margins_can_collapse_through = self.1;
    }
}

/// The layout pass that is using the cache, and whether it needs earlier layouts kept.
#[derive(Clone, Copy)]
pub(crate) struct LayoutRequester {
    pub pass: u32,
    /// Whether an ancestor aligns baselines. It lays its children out once to find the baselines,
    /// and again at another size, so it relies on every layout's outcome and not just the last.
    pub tries_layouts: bool,
}

#[derive(Default)]
pub(crate) struct LayoutCache {
    measures: SmallVec<[(LayoutKey, Size<f32>); 3]>,
    /// The size and baseline of a leaf's text with no line broken. They hold at any greater width.
    pub unbroken_text: Option<(Size<f32>, f32)>,
    /// The size of a box that nothing constrains, which gives its height at that width too.
    pub unconstrained: Option<Size<f32>>,
    /// The key and outcome of the layout that was last requested.
    performed: Option<(LayoutKey, Outcome)>,
    rare: Option<Box<Rare>>,
    /// The pass that last added an entry. No entry is evicted within a pass, which keeps deep
    /// nesting from taking exponential time.
    pass: u32,
    /// Whether the children's positions come from some other layout than `performed`.
    is_disarranged: bool,
    /// Whether an entry that the parent may rely on has been evicted.
    is_incomplete: bool,
    keeps_layouts: bool,
}

#[derive(Default)]
struct Rare {
    /// The layouts before `performed`. They are kept only if `keeps_layouts`.
    tried: Vec<(LayoutKey, Outcome)>,
    absolutes: Option<Absolutes>,
    /// The collapsible margins of the cached results that have any.
    margins: Vec<(LayoutKey, Margins)>,
    /// The tracks of a grid that has absolute children.
    tracks: Option<DetailedLayoutInfo<String>>,
}

impl LayoutCache {
    #[inline(always)]
    pub fn get(&mut self, key: &LayoutKey, requester: LayoutRequester) -> Option<LayoutOutput> {
        let mut output = self.recall(key, requester)?;
        if self.rare.is_some() {
            self.margins(key).write_to(&mut output);
        }
        Some(output)
    }

    fn margins(&self, key: &LayoutKey) -> Margins {
        let mut all = self.rare.iter().flat_map(|rare| &rare.margins);
        all.rfind(|own| own.0 == *key).map_or(Margins::NONE, |own| own.1)
    }

    #[inline(always)]
    fn recall(&mut self, key: &LayoutKey, requester: LayoutRequester) -> Option<LayoutOutput> {
        if !key.is_layout() {
            let size = match self.unconstrained {
                Some(size) if key.asks_height_at(size.width) => size,
                _ => self.measures.iter().find(|(asked, _)| asked == key)?.1,
            };
            return Some(LayoutOutput::from_outer_size(size));
        }
        self.keeps_layouts |= requester.tries_layouts;
        let last = self.performed.as_mut()?;
        if last.0 != *key {
            let mut tried = self.rare.as_mut()?.tried.iter_mut();
            std::mem::swap(last, tried.find(|(asked, _)| asked == key)?);
            self.is_disarranged = true;
        }
        let Outcome(size, overflow, baselines) = last.1;
        Some(LayoutOutput::from_sizes_and_baselines(size, overflow, baselines))
    }

    #[inline(always)]
    pub fn store(&mut self, key: LayoutKey, output: &LayoutOutput, requester: LayoutRequester) {
        if std::mem::replace(&mut self.pass, requester.pass) != requester.pass
            && (self.measures.len() > KEPT_ANSWERS || self.rare.is_some())
        {
            self.drop_oldest();
        }
        if key.collapses != [false; 2] && Margins::of(output) != self.margins(&key) {
            self.rare.get_or_insert_default().margins.push((key, Margins::of(output)));
        }
        if key.is_layout() {
            let before = self.performed.replace((key, Outcome::of(output)));
            if let Some(before) = before.filter(|before| self.keeps_layouts && before.0 != key) {
                self.rare.get_or_insert_default().tried.push(before);
            }
            self.is_disarranged = false;
            return;
        }
        self.measures.push((key, output.size));
    }

    #[inline(never)]
    fn drop_oldest(&mut self) {
        let excess = |count: usize| count.saturating_sub(KEPT_ANSWERS);
        self.is_incomplete |= self.measures.drain(..excess(self.measures.len())).count() > 0;
        if let Some(Rare { tried, margins, .. }) = self.rare.as_deref_mut() {
            self.is_incomplete |= tried.drain(..excess(tried.len())).count() > 0;
            let layouts = tried.iter().chain(&self.performed).map(|own| own.0);
            let kept = Vec::from_iter(self.measures.iter().map(|own| own.0).chain(layouts));
            margins.retain(|own| kept.contains(&own.0));
        }
    }

    pub fn keeps_layouts(&self) -> bool {
        self.keeps_layouts
    }

    /// Records that the children were laid out for some other key, and so may be misplaced.
    pub fn disarrange(&mut self) {
        self.is_disarranged = true;
    }

    /// The key of the layout that must run again, if the children are not where it put them.
    pub fn owed_layout(&self) -> Option<LayoutKey> {
        self.performed.filter(|_| self.is_disarranged).map(|(key, _)| key)
    }

    #[inline(always)]
    pub fn set_absolutes(&mut self, absolutes: Option<Absolutes>) {
        if absolutes.is_some() || self.rare.is_some() {
            self.rare.get_or_insert_default().absolutes = absolutes;
        }
    }

    pub fn set_tracks(&mut self, tracks: DetailedLayoutInfo<String>) {
        self.rare.get_or_insert_default().tracks = Some(tracks);
    }

    pub fn tracks(&self) -> &DetailedLayoutInfo<String> {
        self.rare
            .as_ref()
            .and_then(|rare| rare.tracks.as_ref())
            .unwrap_or(&DetailedLayoutInfo::None)
    }

    /// The absolute children and the layout that placed them, if that is the only one relied on.
    pub fn take_absolutes(&mut self) -> Option<(Absolutes, LayoutKey, LayoutOutput)> {
        let (key, Outcome(size, overflow, baselines)) = self.performed?;
        let mut output = LayoutOutput::from_sizes_and_baselines(size, overflow, baselines);
        self.margins(&key).write_to(&mut output);
        let rare =
            self.rare.as_mut().filter(|rare| rare.tried.is_empty() && !self.is_incomplete)?;
        Some((rare.absolutes.take()?, key, output))
    }

    /// The smallest cached width under the same constraint as `key`, if that constraint is
    /// min-content or max-content.
    pub fn least_intrinsic_width(&self, key: &LayoutKey) -> Option<f32> {
        let room = key.room[0];
        let is_known = matches!(room, Room::MinContent | Room::MaxContent) && !self.is_incomplete;
        let layouts = self.layouts().map(|(asked, outcome)| (asked, outcome.0));
        let is_alike =
            |asked: &LayoutKey| asked.room[0] == room && asked.axis != RequestedAxis::Vertical;
        let alike =
            self.measures.iter().copied().chain(layouts).filter(|(asked, _)| is_alike(asked));
        alike.map(|(_, size)| size.width).reduce(f32::min).filter(|_| is_known)
    }

    /// The keys of all that is cached, with that of the last layout last.
    pub fn keys(&self) -> impl Iterator<Item = LayoutKey> {
        self.measures.iter().map(|own| own.0).chain(self.performed.map(|own| own.0))
    }

    /// The cached layouts, with `performed` last.
    fn layouts(&self) -> impl Iterator<Item = (LayoutKey, Outcome)> {
        self.rare.iter().flat_map(|rare| &rare.tried).chain(&self.performed).copied()
    }

    /// Whether `asked` still gives every cached result that the parent relies on. The final layout
    /// is recomputed last, so that the children end up where it puts them.
    pub fn holds(self, asked: &mut impl DirtyNode) -> bool {
        let has_margins = |key: &LayoutKey, new: &LayoutOutput| {
            key.collapses == [false; 2] || Margins::of(new) == self.margins(key)
        };
        let measure_holds = |&(key, old): &(LayoutKey, Size<f32>)| {
            let new = asked.answer(key);
            // Other answers may have been taken from the unconstrained size, so all of it matters.
            let is_immaterial =
                || self.unconstrained != Some(old) && asked.is_immaterial(&key, old, new.size);
            has_margins(&key, &new) && (new.size == old || is_immaterial())
        };
        self.performed.is_some()
            && !self.is_incomplete
            && self.measures.iter().all(measure_holds)
            && self.layouts().all(|(key, old)| {
                let new = asked.answer(key);
                has_margins(&key, &new) && Outcome::of(&new) == old
            })
    }
}

/// A node whose content has changed, and whose cached results are being checked.
pub(crate) trait DirtyNode {
    fn answer(&mut self, key: LayoutKey) -> LayoutOutput;

    /// Whether the parent's layout is the same whether this node measures `old` or `new`.
    fn is_immaterial(&self, key: &LayoutKey, old: Size<f32>, new: Size<f32>) -> bool;
}
