//! The inherited properties that do not shape text.

use super::*;

properties! {
    table inherited in inherited: Inherited {
        /// What children inherit, besides the shape of text.
        scheme: ColorScheme = ColorScheme::Light => Paint,
        variables: Variables = Variables::default() => Paint,
        // The size of a rem, in logical pixels.
        root_size: f32 = 16.0 => Nothing,
        // The layers and colour of the nearest background that is cut to text.
        text_background: Option<(Shared<Layers>, Color)> = None => Paint,
    };

    Color(ColorValue) ["color"] => color: Color = Color::BLACK,
        parse: color, compute: resolve::color, mix: Color in ANY, affects: Color, rust: as_is();
        /// `color`: the colour of text.
        .color(value: impl Into<ColorValue>) = value.into();
    TextFillColor(ColorValue) ["text-fill-color"] => fill_color: Option<Color> = None,
        parse: color, compute: own_color, mix: Color in ANY, affects: Paint, rust: WithOthers;
    TextShadows(Rc<[Shadow]>) ["text-shadow"] => text_shadows: Rc<[ComputedShadow]> = Rc::default(),
        parse: none_or(list(flat_shadow)), compute: computed_shadows, mix: Shadow in ANY,
        affects: Shape, rust: as_is();
        /// `text-shadow`, top first. A spread or inset is left out.
        .text_shadows(shadows: impl IntoIterator<Item = Shadow>)
            = limited(shadows.into_iter().map(Shadow::flat), MAX_LIST, "shadows");
    TextFill(Rc<Paint>) ["text-fill"] => text_fill: Option<Rc<Paint>> = None,
        parse: shared(paint), compute: resolve::optional_paint, mix: Color in ANY, affects: Paint,
        rust: Arguments(|v| v.rust());
        /// Fills text with a paint in place of its colour.
        .text_fill(paint: impl Into<Paint>) = Rc::new(paint.into());
    PartColor(ColorValue) ["caret-color", "selection-color", "placeholder-color", "scrollbar-color"]
            => part_colors: [ColorValue; 4]
            = [1.0, 0.25, 0.55, 0.4].map(|a| ColorValue::CURRENT.faded(a)),
        parse: color, compute: copied, mix: never, affects: Paint, rust: as_is();
        /// The colour of a text field's caret.
        .caret_color(value: impl Into<ColorValue>) [0b0001] = value.into();
        /// The colour of the highlight behind selected text.
        .selection_color(value: impl Into<ColorValue>) [0b0010] = value.into();
        /// The colour of a text field's placeholder.
        .placeholder_color(value: impl Into<ColorValue>) [0b0100] = value.into();
        /// The colour of a scroll bar's thumb.
        .scrollbar_color(value: impl Into<ColorValue>) [0b1000] = value.into();
    Cursor(Cursor) ["cursor"] => cursor: Cursor = Cursor::Auto,
        parse: keyword, compute: copied, mix: never, affects: Paint, rust: as_is();
        .cursor(value: Cursor) = value;
    Visibility(Visibility) ["visibility"] => visible: bool = true,
        parse: keyword, compute: |v, _| *v == Visibility::Visible, mix: Visibility in ANY,
        affects: Visibility, rust: Arguments(|v| (*v == Visibility::Visible).rust());
        /// `visibility`. A hidden panel keeps its room.
        .visible(visible: bool) = if visible { Visibility::Visible } else { Visibility::Hidden };
    PointerEvents(PointerEvents) ["pointer-events"] => pointer_events: bool = true,
        parse: keyword, compute: |v, _| *v == PointerEvents::Auto, mix: never, affects: Pointer,
        rust: Arguments(|v| (*v == PointerEvents::Auto).rust());
        /// `pointer-events`: whether the pointer can hit the panel.
        .pointer_events(hit: bool) = if hit { PointerEvents::Auto } else { PointerEvents::None };
    Decoration(Decoration) ["text-decoration-line"]
            => decoration: Decoration = Decoration::None,
        parse: decoration, compute: copied, mix: never, affects: Paint, rust: Call(decoration_call);
        /// `text-decoration: underline`.
        .underline() = Decoration::Underline;
        /// `text-decoration: line-through`.
        .strikethrough() = Decoration::LineThrough;
    DecorationColor(ColorValue) ["text-decoration-color"] => decoration_color: Option<Color> = None,
        parse: color, compute: own_color, mix: Color in ANY, affects: Paint, rust: as_is();
        .decoration_color(value: impl Into<ColorValue>) = value.into();
    DecorationStyle(DecorationStyle) ["text-decoration-style"]
            => decoration_style: DecorationStyle = DecorationStyle::Solid,
        parse: keyword, compute: copied, mix: never, affects: Paint, rust: WithOthers;
    DecorationThickness(Length) ["text-decoration-thickness"]
            => decoration_thickness: Length = Length::AUTO,
        parse: |p| length_or(p, &[("auto", Length::AUTO), ("from-font", Length::AUTO)]),
        compute: |v, style| v.computed(style), mix: All in POSITIVE, affects: Paint, rust: as_is();
        .decoration_thickness(value: impl Into<Length>) = value.into();
    UnderlineOffset(Length) ["text-underline-offset"] => underline_offset: Length = Length::AUTO,
        parse: length_or_auto, compute: |v, style| v.computed(style), mix: All in ANY,
        affects: Paint, rust: as_is();
        .underline_offset(value: impl Into<Length>) = value.into();
    SkipInk(SkipInk) ["text-decoration-skip-ink"] => skips_ink: bool = true,
        parse: keyword, compute: |v, _| *v == SkipInk::Auto, mix: never, affects: Paint,
        rust: WithOthers;
}

/// The slots of `part_colors`. They are inherited unresolved, since `currentcolor` in them follows
/// each descendant's text colour.
#[derive(Clone, Copy)]
pub(crate) enum PartColor {
    Caret,
    Selection,
    Placeholder,
    Scrollbar,
}

impl Inherited {
    pub fn part_color(&self, part: PartColor) -> Color {
        self.part_colors[part as usize].resolve(self)
    }
}

/// `None` stands for `currentcolor`, which each descendant resolves to its own text colour.
fn own_color(value: &ColorValue, style: &Computed) -> Option<Color> {
    (*value != ColorValue::CURRENT).then(|| resolve::color(value, style))
}

fn decoration(p: &mut Input) -> Parsed<Decoration> {
    use Decoration::{LineThrough, Underline};
    let line = |p: &mut Input| p.one_of(&[("underline", Underline), ("line-through", LineThrough)]);
    none_or(|p| match p.several(2, line)?[..] {
        [one] => Ok(one),
        [a, b] if a != b => Ok(Decoration::Both),
        _ => invalid("a line is named twice"),
    })(p)
}

fn decoration_call(decoration: &Decoration, _: usize) -> Code {
    match decoration {
        Decoration::Underline => call(".underline", &[]),
        Decoration::LineThrough => call(".strikethrough", &[]),
        Decoration::None | Decoration::Both => None,
    }
}
