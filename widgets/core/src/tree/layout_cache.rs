//! Every question that layout has asked of a node, with its answer.
//!
//! The parent knows a node only through these answers. So when its content changes and the same
//! questions get the same answers, nothing above it needs layout.

use smallvec::SmallVec;
use taffy::{AvailableSpace, LayoutInput, LayoutOutput, RunMode, SizingMode};
use taffy::{Baselines, Line, RequestedAxis, ScrollableOverflow, Size};

const MAX_MEASURES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Room {
    Exactly(f32),
    /// An exact size that percentages may not resolve against.
    Tentatively(f32),
    AtMost(f32),
    MinContent,
    MaxContent,
}

/// A [`LayoutInput`] less all that cannot affect this node, so that more questions are equal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Question {
    room: [Room; 2],
    /// Infinite where unknown or of no consequence.
    parent: [f32; 2],
    axis: RequestedAxis,
    sizing: SizingMode,
    run: RunMode,
}

impl Question {
    #[inline]
    pub fn new(input: &LayoutInput, has_percentages: bool, is_leaf: bool) -> Self {
        let room = |known: Option<f32>, definite: bool, available| match (known, available) {
            (Some(size), _) if definite || is_leaf => Room::Exactly(size),
            (Some(size), _) => Room::Tentatively(size),
            (None, AvailableSpace::Definite(size)) => Room::AtMost(size),
            (None, AvailableSpace::MinContent) => Room::MinContent,
            (None, AvailableSpace::MaxContent) => Room::MaxContent,
        };
        let LayoutInput { known_dimensions: known, available_space: available, .. } = *input;
        let definite = input.known_dimensions_are_definite;
        // Widgets are not told the available height.
        let height = if is_leaf { AvailableSpace::MaxContent } else { available.height };
        let parent = |size: Option<f32>| size.filter(|_| has_percentages).unwrap_or(f32::INFINITY);
        Self {
            room: [
                room(known.width, definite.width, available.width),
                room(known.height, definite.height, height),
            ],
            parent: [parent(input.parent_size.width), parent(input.parent_size.height)],
            axis: if is_leaf { RequestedAxis::Both } else { input.axis },
            sizing: input.sizing_mode,
            run: input.run_mode,
        }
    }

    #[inline]
    pub fn input(&self) -> LayoutInput {
        let room = Size { width: self.room[0], height: self.room[1] };
        LayoutInput {
            run_mode: self.run,
            sizing_mode: self.sizing,
            axis: self.axis,
            known_dimensions: room.map(|room| match room {
                Room::Exactly(size) | Room::Tentatively(size) => Some(size),
                _ => None,
            }),
            known_dimensions_are_definite: room.map(|room| !matches!(room, Room::Tentatively(_))),
            parent_size: Size { width: self.parent[0], height: self.parent[1] }
                .map(|size| size.is_finite().then_some(size)),
            available_space: room.map(|room| match room {
                Room::Exactly(size) | Room::Tentatively(size) | Room::AtMost(size) => size.into(),
                Room::MinContent => AvailableSpace::MinContent,
                Room::MaxContent => AvailableSpace::MaxContent,
            }),
            vertical_margins_are_collapsible: Line::FALSE,
        }
    }
}

/// The parts of a final layout that a flex or grid parent reads.
#[derive(Clone, Copy, PartialEq)]
struct Outcome(Size<f32>, ScrollableOverflow, Baselines);

impl Outcome {
    fn of(output: &LayoutOutput) -> Self {
        Self(output.size, output.scrollable_overflow_rect, output.baselines)
    }
}

#[derive(Default)]
pub(crate) struct LayoutCache {
    measures: SmallVec<[(Question, Size<f32>); 1]>,
    performed: Option<(Question, Outcome)>,
    /// Whether the parent may rely on an answer that is no longer here.
    is_incomplete: bool,
}

impl LayoutCache {
    #[inline]
    pub fn get(&self, question: &Question) -> Option<LayoutOutput> {
        if question.run == RunMode::PerformLayout {
            let &(asked, Outcome(size, overflow, baselines)) = self.performed.as_ref()?;
            let output = || LayoutOutput::from_sizes_and_baselines(size, overflow, baselines);
            return (asked == *question).then(output);
        }
        let (_, size) = self.measures.iter().find(|(asked, _)| asked == question)?;
        Some(LayoutOutput::from_outer_size(*size))
    }

    #[inline]
    pub fn store(&mut self, question: Question, output: &LayoutOutput) {
        if question.run == RunMode::PerformLayout {
            self.performed = Some((question, Outcome::of(output)));
            return;
        }
        if self.measures.len() == MAX_MEASURES {
            self.measures.remove(0);
            self.is_incomplete = true;
        }
        if self.measures.len() == 1 {
            // A node that is asked twice is mostly asked once or twice more.
            self.measures.reserve(3);
        }
        self.measures.push((question, output.size));
    }

    /// For when the children no longer stand where the final layout put them.
    pub fn forget_performed(&mut self) {
        self.performed = None;
        self.is_incomplete = true;
    }

    pub fn mark_incomplete(&mut self) {
        self.is_incomplete = true;
    }

    /// Whether `answer` still gives every answer that the parent relies on. The final layout is
    /// asked for last, so that the children end up where it puts them.
    pub fn holds(self, mut answer: impl FnMut(Question) -> LayoutOutput) -> bool {
        let Some((question, outcome)) = self.performed.filter(|_| !self.is_incomplete) else {
            return false;
        };
        self.measures.iter().all(|&(question, size)| answer(question).size == size)
            && Outcome::of(&answer(question)) == outcome
    }
}
