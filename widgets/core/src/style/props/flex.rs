//! Flex layout, and the gaps and alignment that grids share with it.

use super::*;

properties! {
    table flex in layout: LayoutStyle;

    Gap(Length) ["column-gap" | "grid-column-gap", "row-gap" | "grid-row-gap"] => taffy.gap,
        parse: |p| length_or(p, &[("normal", Length::ZERO)]), compute: resolve::spacing,
        mix: Spacing in POSITIVE, affects: Layout, rust: as_is();
        /// `gap`: the room between children.
        .gap(value: impl Into<Length>) = value.into();
        .column_gap(value: impl Into<Length>) [0b01] = value.into();
        .row_gap(value: impl Into<Length>) [0b10] = value.into();
    AlignItems(Align) ["align-items"] => taffy.align_items,
        parse: alignment, compute: taffy_align, mix: never, affects: Layout, rust: as_is();
        .align_items(value: Align) = value;
    JustifyItems(Align) ["justify-items"] => taffy.justify_items,
        parse: justification, compute: taffy_align, mix: never, affects: Layout, rust: as_is();
        .justify_items(value: Align) = value;
    AlignSelf(Option<Align>) ["align-self"] => taffy.align_self,
        parse: auto_or(alignment), compute: |v, style| v.map(|v| taffy_align(&v, style)),
        mix: never, affects: Layout, rust: Arguments(|v| (*v)?.rust());
        .align_self(value: Align) = Some(value);
    JustifySelf(Option<Align>) ["justify-self"] => taffy.justify_self,
        parse: auto_or(justification), compute: |v, style| v.map(|v| taffy_align(&v, style)),
        mix: never, affects: Layout, rust: Arguments(|v| (*v)?.rust());
        .justify_self(value: Align) = Some(value);
    AlignContent(Justify) ["align-content"] => taffy.align_content,
        parse: alignment, compute: taffy_justify, mix: never, affects: Layout, rust: as_is();
        .align_content(value: Justify) = value;
    JustifyContent(Justify) ["justify-content"] => taffy.justify_content,
        parse: justification, compute: taffy_justify, mix: never, affects: Layout, rust: as_is();
        .justify_content(value: Justify) = value;
    FlexDirection(FlexDirection) ["flex-direction"] => taffy.flex_direction,
        parse: keyword, compute: taffy_direction, mix: never, affects: Layout, rust: as_is();
        .flex_direction(value: FlexDirection) = value;
    FlexWrap(FlexWrap) ["flex-wrap"] => taffy.flex_wrap,
        parse: keyword, compute: taffy_wrap, mix: never, affects: Layout, rust: as_is();
        .flex_wrap(value: FlexWrap) = value;
        /// `flex-wrap: wrap`.
        .wrap() = FlexWrap::Wrap;
    FlexGrow(f32) ["flex-grow"] => taffy.flex_grow,
        parse: positive_number, compute: copied, mix: Size in POSITIVE, affects: Layout,
        rust: as_is();
        .grow(value: f32) = value;
    FlexShrink(f32) ["flex-shrink"] => taffy.flex_shrink,
        parse: positive_number, compute: |v, _| v.clamped(POSITIVE), mix: never, affects: Layout,
        rust: as_is();
        .shrink(value: f32) = value;
    FlexBasis(Length) ["flex-basis"] => taffy.flex_basis,
        parse: flex_basis, compute: resolve::size, mix: Size in POSITIVE, affects: Layout,
        rust: as_is();
        .basis(value: impl Into<Length>) = value.into();
}

to_taffy! {
    taffy_direction: FlexDirection => FlexDirection { Row, Column, RowReverse, ColumnReverse }
    taffy_wrap: FlexWrap => FlexWrap { NoWrap, Wrap, WrapReverse }
    taffy_align: Align => AlignItems {
        Normal NORMAL, Start START, End END, FlexStart FLEX_START, FlexEnd FLEX_END,
        SelfStart SELF_START, SelfEnd SELF_END, Center CENTER, Baseline BASELINE, Stretch STRETCH,
        SafeCenter SAFE_CENTER, SafeEnd SAFE_END, SafeFlexEnd SAFE_FLEX_END
    }
    taffy_justify: Justify => AlignContent {
        Normal NORMAL, Start START, End END, FlexStart FLEX_START, FlexEnd FLEX_END, Center CENTER,
        Stretch STRETCH, SpaceBetween SPACE_BETWEEN, SpaceAround SPACE_AROUND,
        SpaceEvenly SPACE_EVENLY, SafeCenter SAFE_CENTER, SafeEnd SAFE_END,
        SafeFlexEnd SAFE_FLEX_END
    }
}

pub(crate) fn flex_basis(p: &mut Input) -> Parsed<Length> {
    if p.word("content") { Ok(Length::MAX_CONTENT) } else { length_or(p, &SIZE_WORDS) }
}

fn alignment<T: Keyword>(p: &mut Input) -> Parsed<T> {
    aligned(p, &[])
}

/// An alignment along the row, which can also be `left` or `right`.
fn justification<T: Keyword>(p: &mut Input) -> Parsed<T> {
    aligned(p, &[("left", "start"), ("right", "end")])
}

fn aligned<T: Keyword>(p: &mut Input, sides: &[(&'static str, &'static str)]) -> Parsed<T> {
    let prefix = ["safe", "unsafe", "first"].into_iter().find(|word| p.word(word));
    let mut words = T::WORDS.iter().map(|entry| entry.0).filter(|word| !word.contains(' '));
    let word = words.find(|word| p.word(word)).map_or_else(|| p.one_of(sides), Ok)?;
    let is_place = word == "center" || word.ends_with("start") || word.ends_with("end");
    let name = match (prefix, word) {
        (None, _) | (Some("first"), "baseline") | (Some("safe"), "start") => word.to_owned(),
        (Some("unsafe"), _) if is_place => word.to_owned(),
        (Some(prefix), _) => format!("{prefix} {word}"),
    };
    let found = T::WORDS.iter().find(|entry| entry.0 == name);
    found.map_or_else(|| invalid(format!("`{name}` is not supported")), |entry| Ok(entry.1))
}

impl LayoutStyle {
    /// The shares of the spare width and height that go to the left of and above a lone item.
    #[inline(always)]
    pub fn shares_before_item(&self) -> [f64; 2] {
        use taffy::{AlignContentKeyword as Content, AlignItemsKeyword as Items, FlexDirection::*};
        let style = &self.taffy;
        let of_items = |own: taffy::AlignItems| match own.keyword {
            Items::Center => 0.5,
            Items::End | Items::FlexEnd | Items::SelfEnd => 1.0,
            _ => 0.0,
        };
        let of_content = |own: taffy::AlignContent| match own.keyword {
            Content::Center | Content::SpaceAround | Content::SpaceEvenly => 0.5,
            Content::End | Content::FlexEnd => 1.0,
            _ => 0.0,
        };
        let [x, y] = match (style.display, style.flex_direction) {
            (taffy::Display::Flex, Row | RowReverse) => {
                [of_content(style.justify_content), of_items(style.align_items)]
            }
            (taffy::Display::Flex, _) => {
                [of_items(style.align_items), of_content(style.justify_content)]
            }
            (taffy::Display::Grid, _) => [
                f64::max(of_content(style.justify_content), of_items(style.justify_items)),
                f64::max(of_content(style.align_content), of_items(style.align_items)),
            ],
            _ => [0.0, of_content(style.align_content)],
        };
        // In right-to-left text the end is the left. That gets a tiny share rather than zero,
        // because zero means the start, where text aligns itself.
        [
            if style.direction == taffy::Direction::Rtl && x == 1.0 {
                f64::MIN_POSITIVE
            } else {
                x
            },
            y,
        ]
    }
}
