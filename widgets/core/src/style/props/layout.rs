//! The size and place of a box.

use taffy::Position::Relative;

use super::*;

properties! {
    table layout in layout: LayoutStyle {
        /// All that layout reads. The initial values of the fields of `taffy` are taffy's own.
        taffy: taffy::Style = taffy::Style { position: Relative, ..Default::default() } => Layout,
        // Whether the node's own box depends on the size of its parent.
        has_percentages: bool = false => Layout,
        // Whether it depends on its parent's height.
        has_percent_heights: bool = false => Nothing,
        // The border, and the padding and border together, unless they have percentages.
        fixed_edges: Option<[taffy::Rect<f32>; 2]> = Some([taffy::Rect::ZERO; 2]) => Nothing,
        // Whether it is a left-to-right flex box of one line, whose edges and limits are fixed.
        is_simple_flex: bool = true => Nothing,
        // Whether nothing but its content and its parent decides its size and place.
        is_simple_item: bool = true => Nothing,
        // Whether it is in the flow, with no offset or ratio, and its lengths are pixels or `auto`.
        is_plain_item: bool = true => Nothing,
        // The formulas that the `calc()` handles in `taffy` stand for, which this keeps alive.
        formulas: Vec<Rc<Length>> = Vec::new() => Nothing,
        // `finish` copies these grid templates into `taffy`.
        templates: GridTemplates = GridTemplates::default() => Nothing,
    };

    Display(Display) ["display"] => taffy.display,
        parse: keyword, compute: taffy_display, mix: never, affects: Layout, rust: as_is();
        .display(value: Display) = value;
    Position(Position) ["position"] => position: Position = Position::Relative,
        parse: keyword, compute: copied, mix: never, affects: Layout, rust: as_is();
        .position(value: Position) = value;
    BoxSizing(BoxSizing) ["box-sizing"] => taffy.box_sizing,
        parse: keyword, compute: taffy_sizing, mix: never, affects: Layout, rust: as_is();
        .box_sizing(value: BoxSizing) = value;
    Overflow(Overflow) ["overflow-x", "overflow-y"]
            => overflow: [Overflow; 2] = [Overflow::Visible; 2],
        parse: keyword, compute: copied, mix: never, affects: Layout, rust: as_is();
        /// `overflow`, along both axes.
        .overflow(value: Overflow) = value;
        .overflow_x(value: Overflow) [0b01] = value;
        .overflow_y(value: Overflow) [0b10] = value;
    Inset(Length) ["top" | "inset-block-start", "right", "bottom" | "inset-block-end", "left"]
            => taffy.inset,
        parse: length_or_auto, compute: resolve::offset, mix: Inset in ANY, affects: Layout,
        rust: as_is();
        /// `inset`: the offsets from all four sides.
        .inset(value: impl Into<Edges>) [each] = value.into().0;
        .top(value: impl Into<Length>) [0b0001] = value.into();
        .right(value: impl Into<Length>) [0b0010] = value.into();
        .bottom(value: impl Into<Length>) [0b0100] = value.into();
        .left(value: impl Into<Length>) [0b1000] = value.into();
        /// `inset-inline-start`: the left, or in right-to-left text the right.
        .inset_start(value: impl Into<Length>) [0b1000_0000] = value.into();
        /// `inset-inline-end`.
        .inset_end(value: impl Into<Length>) [0b0010_0000] = value.into();
    Size(Length) ["width" | "inline-size", "height" | "block-size"] => taffy.size,
        parse: |p| length_or(p, &SIZE_WORDS), compute: resolve::size, mix: Size in POSITIVE,
        affects: Layout, rust: as_is();
        .width(value: impl Into<Length>) [0b01] = value.into();
        .height(value: impl Into<Length>) [0b10] = value.into();
        /// `width` and `height`.
        .size(width: impl Into<Length>, height: impl Into<Length>) [each]
            = [width.into(), height.into()];
    MinSize(Length) ["min-width" | "min-inline-size", "min-height" | "min-block-size"]
            => taffy.min_size,
        parse: |p| length_or(p, &SIZE_WORDS[..1]), compute: resolve::bound, mix: Size in POSITIVE,
        affects: Layout, rust: as_is();
        .min_width(value: impl Into<Length>) [0b01] = value.into();
        .min_height(value: impl Into<Length>) [0b10] = value.into();
    MaxSize(Length) ["max-width" | "max-inline-size", "max-height" | "max-block-size"]
            => taffy.max_size,
        parse: |p| length_or(p, &[("none", Length::NONE)]), compute: resolve::bound,
        mix: Size in POSITIVE, affects: Layout, rust: as_is();
        .max_width(value: impl Into<Length>) [0b01] = value.into().as_maximum();
        .max_height(value: impl Into<Length>) [0b10] = value.into().as_maximum();
    AspectRatio(Option<f32>) ["aspect-ratio"] => taffy.aspect_ratio,
        parse: aspect_ratio,
        compute: |v, _| v.filter(|v| v.is_finite() && *v > 0.0).map(|v| v.clamp(1e-6, 1e6)),
        mix: never, affects: Layout, rust: Arguments(|v| (*v)?.rust());
        /// `aspect-ratio`: the width over the height.
        .aspect_ratio(value: f32) = Some(value);
    Margin(Length) ["margin-top" | "margin-block-start", "margin-right",
            "margin-bottom" | "margin-block-end", "margin-left"] => taffy.margin,
        parse: length_or_auto, compute: resolve::offset, mix: Spacing in ANY, affects: Layout,
        rust: as_is();
        /// `margin`.
        .margin(value: impl Into<Edges>) [each] = value.into().0;
        /// The left and right margin.
        .margin_x(value: impl Into<Length>) [0b1010] = value.into();
        /// The top and bottom margin.
        .margin_y(value: impl Into<Length>) [0b0101] = value.into();
        .margin_top(value: impl Into<Length>) [0b0001] = value.into();
        .margin_right(value: impl Into<Length>) [0b0010] = value.into();
        .margin_bottom(value: impl Into<Length>) [0b0100] = value.into();
        .margin_left(value: impl Into<Length>) [0b1000] = value.into();
        /// `margin-inline-start`: the left, or in right-to-left text the right.
        .margin_start(value: impl Into<Length>) [0b1000_0000] = value.into();
        /// `margin-inline-end`.
        .margin_end(value: impl Into<Length>) [0b0010_0000] = value.into();
    Padding(Length) ["padding-top" | "padding-block-start", "padding-right",
            "padding-bottom" | "padding-block-end", "padding-left"] => taffy.padding,
        parse: positive_length, compute: resolve::spacing, mix: Spacing in POSITIVE,
        affects: Layout, rust: as_is();
        /// `padding`.
        .padding(value: impl Into<Edges>) [each] = value.into().0;
        /// The left and right padding.
        .padding_x(value: impl Into<Length>) [0b1010] = value.into();
        /// The top and bottom padding.
        .padding_y(value: impl Into<Length>) [0b0101] = value.into();
        .padding_top(value: impl Into<Length>) [0b0001] = value.into();
        .padding_right(value: impl Into<Length>) [0b0010] = value.into();
        .padding_bottom(value: impl Into<Length>) [0b0100] = value.into();
        .padding_left(value: impl Into<Length>) [0b1000] = value.into();
        /// `padding-inline-start`: the left, or in right-to-left text the right.
        .padding_start(value: impl Into<Length>) [0b1000_0000] = value.into();
        /// `padding-inline-end`.
        .padding_end(value: impl Into<Length>) [0b0010_0000] = value.into();
    Order(i32) ["order"] => order: i32 = 0,
        parse: integer, compute: copied, mix: never, affects: Layout, rust: as_is();
        /// `order`. It moves the panel in layout, but not in painting or among tab stops.
        .order(value: i32) = value;
    VerticalAlign(VerticalAlign) ["vertical-align"]
            => vertical_align: VerticalAlign = VerticalAlign::Baseline,
        parse: vertical_align, compute: VerticalAlign::computed, mix: never, affects: Layout,
        rust: as_is();
        /// `vertical-align`, of a span or a view in a line of text.
        .vertical_align(value: VerticalAlign) = value;
    BoxDecorationBreak(BoxDecorationBreak) ["box-decoration-break"]
            => decoration_break: BoxDecorationBreak = BoxDecorationBreak::Slice,
        parse: keyword, compute: copied, mix: never, affects: Layout, rust: as_is();
        .box_decoration_break(value: BoxDecorationBreak) = value;
    ContainerType(ContainerType) ["container-type"]
            => container: ContainerType = ContainerType::Normal,
        parse: keyword, compute: copied, mix: never, affects: Layout, rust: as_is();
        /// `container-type`: lets what is inside ask for the panel's size, with `@container` and
        /// [`Length::cqw`]. Its content then has no say in that size.
        .container_type(value: ContainerType) = value;
    ContainerName(Rc<[ContainerName]>) ["container-name"]
            => container_names: Option<Rc<[ContainerName]>> = None,
        parse: container_names, compute: |v, _| Some(v.clone()).filter(|v| !v.is_empty()),
        mix: never, affects: Layout,
        rust: Arguments(|v| (v.len() == 1).then(|| format!("{:?}", v[0].0)));
        .container_name(name: &str) = Rc::from([ContainerName(name.into())]);
}

to_taffy! {
    taffy_display: Display => Display { Flex, Grid, None, Block, FlowRoot }
    taffy_sizing: BoxSizing => BoxSizing { BorderBox, ContentBox }
}

/// The keywords of a size. The first three are also those of a grid track.
pub(crate) const SIZE_WORDS: [(&str, Length); 8] = [
    ("auto", Length::AUTO),
    ("min-content", Length::MIN_CONTENT),
    ("max-content", Length::MAX_CONTENT),
    ("fit-content", Length::FIT_CONTENT),
    ("stretch", Length::STRETCH),
    ("-webkit-fill-available", Length::STRETCH),
    ("-webkit-max-content", Length::MAX_CONTENT),
    ("-webkit-fit-content", Length::FIT_CONTENT),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ContainerName(pub Box<str>);

to_css! { ContainerName [" "]: |name| crate::style::css::identifier(&name.0); }

pub(crate) fn container_name(p: &mut Input) -> Parsed<ContainerName> {
    p.take("a name", |node| {
        let is_taken = ["none", "and", "or", "not"].iter().any(|word| node.is_word(word));
        node.custom_ident().filter(|_| !is_taken).map(|name| ContainerName(name.into()))
    })
}

fn container_names(p: &mut Input) -> Parsed<Rc<[ContainerName]>> {
    none_or(|p| Ok(p.several(MAX_LIST, container_name)?.into()))(p)
}

pub(crate) fn container(p: &mut Input, _: &[Part], out: &mut Style) -> Parsed<()> {
    out.put(Longhand::ContainerName, 1, container_names(p)?);
    out.put(Longhand::ContainerType, 1, if p.mark("/") { keyword(p)? } else { Default::default() });
    Ok(())
}

/// A length that is not negative, or one of `words`.
pub(crate) fn length_or(p: &mut Input, words: &[(&'static str, Length)]) -> Parsed<Length> {
    p.maybe(positive_length)?.map_or_else(|| p.one_of(words), Ok)
}

pub(super) fn length_or_auto(p: &mut Input) -> Parsed<Length> {
    if p.word("auto") { Ok(Length::AUTO) } else { length(p) }
}

fn aspect_ratio(p: &mut Input) -> Parsed<Option<f32>> {
    let ratio = |p: &mut Input| {
        let width = positive_number(p)?;
        let height = if p.mark("/") { positive_number(p)? } else { 1.0 };
        Ok(if height > 0.0 { finite(width / height) } else { 0.0 })
    };
    // With `auto`, a natural ratio would come first, but layout knows of none.
    let (mut given, mut auto) = (None, None);
    while p.fill(&mut given, ratio)? || p.fill(&mut auto, |p| p.one_of(&[("auto", ())]))? {}
    if given.is_none() && auto.is_none() { Err(Fault::Mismatch) } else { Ok(given) }
}

impl LayoutStyle {
    #[inline]
    pub fn is_pinned(&self) -> bool {
        matches!(self.position, Position::Fixed | Position::Sticky)
    }

    /// Works out the values that follow from others.
    pub fn finish(&mut self) {
        // As in CSS, a box that scrolls or hides along one axis contains the other too.
        if self.overflow.iter().any(|axis| axis.scrolls() || *axis == Overflow::Hidden) {
            self.overflow = self.overflow.map(|axis| match axis {
                Overflow::Visible => Overflow::Auto,
                Overflow::Clip => Overflow::Hidden,
                other => other,
            });
        }
        let [x, y] = self.overflow.map(|axis| match axis {
            Overflow::Visible => taffy::Overflow::Visible,
            Overflow::Clip => taffy::Overflow::Clip,
            Overflow::Hidden => taffy::Overflow::Hidden,
            Overflow::Auto | Overflow::Scroll => taffy::Overflow::Scroll,
        });
        let style = &mut self.taffy;
        style.overflow = taffy::Point { x, y };
        style.position = match self.position {
            Position::Relative => Relative,
            Position::Absolute | Position::Fixed => taffy::Position::Absolute,
            Position::Sticky => taffy::Position::Sticky,
        };
        self.templates.hand_to(style);
        self.finish_lengths();
        self.classify();
    }

    fn classify(&mut self) {
        use taffy::{FlexDirection, Rect, Size};
        let style = &self.taffy;
        let is_fixed = |sides: Rect<taffy::LengthPercentage>| {
            let Rect { left, right, top, bottom } = sides;
            ![left, right, top, bottom].iter().any(|side| side.into_raw().uses_percentage())
        };
        self.fixed_edges =
            (is_fixed(style.padding) && is_fixed(style.border)).then(|| self.resolve_edges(None));
        let limits = [style.min_size, style.max_size].map(|size| [size.width, size.height]);
        let is_plain = style.aspect_ratio.is_none() && style.direction == taffy::Direction::Ltr;
        self.is_simple_flex = is_plain
            && style.display == taffy::Display::Flex
            && style.flex_wrap == taffy::FlexWrap::NoWrap
            && matches!(style.flex_direction, FlexDirection::Row | FlexDirection::Column)
            && style.box_sizing == taffy::BoxSizing::BorderBox
            && self.fixed_edges.is_some()
            && !limits.as_flattened().iter().any(|limit| limit.into_raw().uses_percentage());
        let Rect { left, right, top, bottom } = style.margin;
        let sizes = [style.size.width, style.size.height, style.flex_basis];
        self.is_plain_item = !self.has_percentages
            && style.aspect_ratio.is_none()
            && style.box_sizing == taffy::BoxSizing::BorderBox
            && (style.position, style.inset) == (Relative, Rect::auto())
            && ![left, right, top, bottom].iter().any(|side| side.is_auto())
            && sizes.iter().all(|size| size.is_auto() || size.into_option().is_some());
        self.is_simple_item = is_plain
            && style.display != taffy::Display::None
            && style.position == Relative
            && self.overflow == [Overflow::Visible; 2]
            && (style.inset, style.margin) == (Rect::auto(), Rect::zero())
            && (style.padding, style.border) == (Rect::zero(), Rect::zero())
            && (style.size, style.min_size, style.max_size)
                == (Size::auto(), Size::auto(), Size::auto())
            && style.flex_basis.is_auto()
            && (style.flex_grow, style.flex_shrink) == (0.0, 1.0)
            && style.align_self.is_none();
    }
}
