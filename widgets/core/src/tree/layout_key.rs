//! What a node's size or layout is cached by: taffy's input, less all that cannot affect the node.

use taffy::{AvailableSpace, LayoutInput, Line, RequestedAxis, RunMode, Size, SizingMode};

use crate::style::LayoutStyle;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Room {
    Exactly,
    /// An exact size that percentages may not resolve against.
    Tentatively,
    AtMost,
    MinContent,
    MaxContent,
}

/// Stands for a length that is unknown or irrelevant.
const NO_LENGTH: u32 = f32::INFINITY.to_bits();

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LayoutKey {
    /// The bits of the room's width and height, and of the parent's, for percentages.
    lengths: [u32; 4],
    pub(super) room: [Room; 2],
    pub(super) axis: RequestedAxis,
    sizing: SizingMode,
    run: RunMode,
    /// Whether its top and bottom margins can join those of its children, in block layout.
    pub(super) collapses: [bool; 2],
}

/// Whether the height that a box with children is offered can change its layout. As in CSS, a box
/// is otherwise as tall as its content, and its least and greatest heights are the same.
#[inline]
fn minds_offered_height(style: &taffy::Style) -> bool {
    use taffy::FlexDirection::{Column, ColumnReverse};
    let wraps_columns = style.flex_wrap != taffy::FlexWrap::NoWrap
        && matches!(style.flex_direction, Column | ColumnReverse);
    wraps_columns || style.aspect_ratio.is_some()
}

impl LayoutKey {
    #[inline(always)]
    pub fn new(input: &LayoutInput, style: &LayoutStyle, is_leaf: bool) -> Self {
        let room = |known: Option<f32>, is_definite: bool, available| match (known, available) {
            (Some(size), _) if is_definite || is_leaf => (Room::Exactly, size.to_bits()),
            (Some(size), _) => (Room::Tentatively, size.to_bits()),
            (None, AvailableSpace::Definite(size)) => (Room::AtMost, size.to_bits()),
            (None, AvailableSpace::MinContent) => (Room::MinContent, NO_LENGTH),
            (None, AvailableSpace::MaxContent) => (Room::MaxContent, NO_LENGTH),
        };
        let LayoutInput { known_dimensions: known, available_space: available, .. } = *input;
        let is_definite = input.known_dimensions_are_definite;
        let width = room(known.width, is_definite.width, available.width);
        let mut height = room(known.height, is_definite.height, available.height);
        let is_offer = match height.0 {
            Room::Exactly | Room::MaxContent => false,
            Room::Tentatively => input.axis == RequestedAxis::Horizontal,
            Room::AtMost | Room::MinContent => true,
        };
        if is_offer && (is_leaf || !minds_offered_height(&style.taffy)) {
            height = (Room::MaxContent, NO_LENGTH);
        }
        let parent = |size: Option<f32>, is_used: bool| match size {
            Some(size) if is_used => size.to_bits(),
            _ => NO_LENGTH,
        };
        let Line { start, end } = input.vertical_margins_are_collapsible;
        Self {
            lengths: [
                width.1,
                height.1,
                parent(input.parent_size.width, style.has_percentages),
                parent(input.parent_size.height, style.has_percent_heights),
            ],
            room: [width.0, height.0],
            axis: if is_leaf { RequestedAxis::Both } else { input.axis },
            sizing: input.sizing_mode,
            run: input.run_mode,
            collapses: [start, end],
        }
    }

    #[inline]
    pub fn is_layout(&self) -> bool {
        self.run == RunMode::PerformLayout
    }

    /// Whether the node's own `width` and `height` are left out, and its margins join no others.
    #[inline]
    pub fn is_of_content(&self) -> bool {
        self.sizing == SizingMode::ContentSize && self.collapses == [false; 2]
    }

    /// Whether it asks only for the height at this width.
    #[inline]
    pub(super) fn asks_height_at(&self, width: f32) -> bool {
        self.lengths[0] == width.to_bits()
            && self.room == [Room::Exactly, Room::MaxContent]
            && self.is_of_content()
    }

    #[inline(always)]
    pub fn input(&self) -> LayoutInput {
        let [width, height, parent_width, parent_height] = self.lengths.map(f32::from_bits);
        let room = Size { width: (self.room[0], width), height: (self.room[1], height) };
        LayoutInput {
            run_mode: self.run,
            sizing_mode: self.sizing,
            axis: self.axis,
            known_dimensions: room.map(|(room, size)| {
                matches!(room, Room::Exactly | Room::Tentatively).then_some(size)
            }),
            known_dimensions_are_definite: room.map(|(room, _)| room != Room::Tentatively),
            parent_size: Size { width: parent_width, height: parent_height }
                .map(|size| (size != f32::INFINITY).then_some(size)),
            available_space: room.map(|(room, size)| match room {
                Room::MinContent => AvailableSpace::MinContent,
                Room::MaxContent => AvailableSpace::MaxContent,
                _ => size.into(),
            }),
            vertical_margins_are_collapsible: Line {
                start: self.collapses[0],
                end: self.collapses[1],
            },
        }
    }
}
