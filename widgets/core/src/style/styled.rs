//! The builder methods of styles and views.

use std::rc::Rc;

use super::limits::{MAX_LIST, limited};
use super::*;
use crate::log_error;
use crate::style::motion::{Animation, Transition};

/// Declares methods that each set one longhand: in the given slots, or else from a value for each.
macro_rules! setters {
    ($($(#[$doc:meta])+ $name:ident($($argument:ident: $type:ty),*)
        => $longhand:ident $([$slots:expr])? = $value:expr;)+) => {$(
        $(#[$doc])+
        fn $name(mut self, $($argument: $type),*) -> Self {
            setters!(@put self.style_mut(), Longhand::$longhand, $value $(, $slots)?);
            self
        }
    )+};
    (@put $style:expr, $longhand:expr, $values:expr) => { $style.put_each($longhand, &$values) };
    (@put $style:expr, $longhand:expr, $value:expr, $slots:expr) => {
        $style.put($longhand, $slots, $value)
    };
}

const ALL_SIDES: u8 = 0b1111;

/// Typed setters for every style property. Each has the meaning of the CSS property that it names.
///
/// Plain numbers are logical pixels. Text properties, the cursor and visibility are inherited.
pub trait Styled: Sized {
    /// The style that the other methods add to.
    fn style_mut(&mut self) -> &mut Style;

    /// Adds all of `style`.
    fn styled(mut self, style: &Style) -> Self {
        self.style_mut().merge(style);
        self
    }

    /// Adds CSS declarations. Each one that is invalid is [logged](log_error), and the rest still
    /// apply. [`Style::parse`] returns the errors instead.
    #[track_caller]
    fn css(self, css: &str) -> Self {
        let ((style, errors), caller) = (Style::parse(css), std::panic::Location::caller());
        errors.iter().for_each(|error| log_error(format_args!("in the CSS at {caller}: {error}")));
        self.styled(&style)
    }

    /// Adds a style that holds while the widget is in `state`.
    fn when_state(mut self, state: State, style: Style) -> Self {
        self.style_mut().push(Declaration::When(state, style));
        self
    }

    /// Adds a style for while the pointer is over the widget.
    fn hover(self, style: Style) -> Self {
        self.when_state(State::Hover, style)
    }

    /// Adds a style for while the widget is held down.
    fn pressed(self, style: Style) -> Self {
        self.when_state(State::Pressed, style)
    }

    /// Adds a style for while the widget shows that it has the focus.
    fn focus_visible(self, style: Style) -> Self {
        self.when_state(State::FocusVisible, style)
    }

    /// Adds a style for while the widget is disabled.
    fn disabled_style(self, style: Style) -> Self {
        self.when_state(State::Disabled, style)
    }

    /// Adds a style for while the widget is checked.
    fn checked_style(self, style: Style) -> Self {
        self.when_state(State::Checked, style)
    }

    setters! {
        /// `display`.
        display(value: Display) => Display[1] = value;
        /// `position`.
        position(value: Position) => Position[1] = value;
        /// `box-sizing`.
        box_sizing(value: BoxSizing) => BoxSizing[1] = value;
        /// `overflow`, along both axes.
        overflow(value: Overflow) => Overflow[0b11] = value;
        /// `overflow-x`.
        overflow_x(value: Overflow) => Overflow[0b01] = value;
        /// `overflow-y`.
        overflow_y(value: Overflow) => Overflow[0b10] = value;
        /// `inset`: the offsets from all four sides.
        inset(value: impl Into<Edges>) => Inset = value.into().0;
        /// `top`.
        top(value: impl Into<Length>) => Inset[0b0001] = value.into();
        /// `right`.
        right(value: impl Into<Length>) => Inset[0b0010] = value.into();
        /// `bottom`.
        bottom(value: impl Into<Length>) => Inset[0b0100] = value.into();
        /// `left`.
        left(value: impl Into<Length>) => Inset[0b1000] = value.into();
        /// `width`.
        width(value: impl Into<Length>) => Size[0b01] = value.into();
        /// `height`.
        height(value: impl Into<Length>) => Size[0b10] = value.into();
        /// `width` and `height`.
        size(width: impl Into<Length>, height: impl Into<Length>)
            => Size = [width.into(), height.into()];
        /// `min-width`.
        min_width(value: impl Into<Length>) => MinSize[0b01] = value.into();
        /// `min-height`.
        min_height(value: impl Into<Length>) => MinSize[0b10] = value.into();
        /// `max-width`.
        max_width(value: impl Into<Length>) => MaxSize[0b01] = maximum(value.into());
        /// `max-height`.
        max_height(value: impl Into<Length>) => MaxSize[0b10] = maximum(value.into());
        /// `aspect-ratio`: the width over the height.
        aspect_ratio(value: f32) => AspectRatio[1] = Some(value);
        /// `margin`.
        margin(value: impl Into<Edges>) => Margin = value.into().0;
        /// The left and right margin.
        margin_x(value: impl Into<Length>) => Margin[0b1010] = value.into();
        /// The top and bottom margin.
        margin_y(value: impl Into<Length>) => Margin[0b0101] = value.into();
        /// `margin-top`.
        margin_top(value: impl Into<Length>) => Margin[0b0001] = value.into();
        /// `margin-right`.
        margin_right(value: impl Into<Length>) => Margin[0b0010] = value.into();
        /// `margin-bottom`.
        margin_bottom(value: impl Into<Length>) => Margin[0b0100] = value.into();
        /// `margin-left`.
        margin_left(value: impl Into<Length>) => Margin[0b1000] = value.into();
        /// `padding`.
        padding(value: impl Into<Edges>) => Padding = value.into().0;
        /// The left and right padding.
        padding_x(value: impl Into<Length>) => Padding[0b1010] = value.into();
        /// The top and bottom padding.
        padding_y(value: impl Into<Length>) => Padding[0b0101] = value.into();
        /// `padding-top`.
        padding_top(value: impl Into<Length>) => Padding[0b0001] = value.into();
        /// `padding-right`.
        padding_right(value: impl Into<Length>) => Padding[0b0010] = value.into();
        /// `padding-bottom`.
        padding_bottom(value: impl Into<Length>) => Padding[0b0100] = value.into();
        /// `padding-left`.
        padding_left(value: impl Into<Length>) => Padding[0b1000] = value.into();
        /// `gap`: the room between children.
        gap(value: impl Into<Length>) => Gap[0b11] = value.into();
        /// `column-gap`.
        column_gap(value: impl Into<Length>) => Gap[0b01] = value.into();
        /// `row-gap`.
        row_gap(value: impl Into<Length>) => Gap[0b10] = value.into();
        /// `align-items`.
        align_items(value: Align) => AlignItems[1] = value;
        /// `justify-items`.
        justify_items(value: Align) => JustifyItems[1] = value;
        /// `align-self`.
        align_self(value: Align) => AlignSelf[1] = Some(value);
        /// `justify-self`.
        justify_self(value: Align) => JustifySelf[1] = Some(value);
        /// `align-content`.
        align_content(value: Justify) => AlignContent[1] = value;
        /// `justify-content`.
        justify_content(value: Justify) => JustifyContent[1] = value;
        /// `flex-direction`.
        flex_direction(value: FlexDirection) => FlexDirection[1] = value;
        /// `flex-wrap`.
        flex_wrap(value: FlexWrap) => FlexWrap[1] = value;
        /// `flex-wrap: wrap`.
        wrap() => FlexWrap[1] = FlexWrap::Wrap;
        /// `flex-grow`.
        grow(value: f32) => FlexGrow[1] = value;
        /// `flex-shrink`.
        shrink(value: f32) => FlexShrink[1] = value;
        /// `flex-basis`.
        basis(value: impl Into<Length>) => FlexBasis[1] = value.into();
        /// `order`. It moves the panel in layout, but not in painting or among tab stops.
        order(value: i32) => Order[1] = value;
        /// `grid-template-columns`.
        grid_columns(tracks: impl IntoIterator<Item: Into<Track>>)
            => GridColumns[1] = Track::list(tracks);
        /// `grid-template-rows`.
        grid_rows(tracks: impl IntoIterator<Item: Into<Track>>)
            => GridRows[1] = Track::list(tracks);
        /// `grid-auto-columns`.
        grid_auto_columns(tracks: impl IntoIterator<Item: Into<Track>>)
            => GridAutoColumns[1] = Track::list(tracks);
        /// `grid-auto-rows`.
        grid_auto_rows(tracks: impl IntoIterator<Item: Into<Track>>)
            => GridAutoRows[1] = Track::list(tracks);
        /// `grid-template-areas`: a string of names for each row, such as `"side main"`.
        grid_areas(rows: &[&str]) => GridAreas[1] = areas(rows);
        /// `grid-auto-flow`.
        grid_flow(value: GridFlow) => GridFlow[1] = value;
        /// `grid-column`.
        grid_column(start: impl Into<GridLine>, end: impl Into<GridLine>)
            => GridColumn = [start.into(), end.into()];
        /// `grid-row`.
        grid_row(start: impl Into<GridLine>, end: impl Into<GridLine>)
            => GridRow = [start.into(), end.into()];
        /// `background-color`, under any layers.
        background_color(value: impl Into<ColorValue>) => BackgroundColor[1] = value.into();
        /// `background-image`: the paints of the layers, top first, with all else left as it is.
        background_image(paints: impl IntoIterator<Item: Into<Paint>>) => BackgroundImage[1]
            = limited(paints.into_iter().map(Into::into), MAX_LIST, "background layers");
        /// `border-radius`.
        radius(value: impl Into<Edges>) => Radius = value.into().0.map(Radius::Equal);
        /// The horizontal and vertical radius of one corner.
        corner_radius(corner: Corner, x: impl Into<Length>, y: impl Into<Length>)
            => Radius[1 << corner as u8] = Radius::new(x.into(), y.into());
        /// `corner-shape`.
        corner_shape(value: CornerShape) => CornerShape[ALL_SIDES] = value;
        /// `border-width`, which shows once the border has a style.
        border_width(value: impl Into<Edges>) => BorderWidth = value.into().0;
        /// `border-style`.
        border_style(value: BorderStyle) => BorderStyle[ALL_SIDES] = value;
        /// `outline-style`.
        outline_style(value: BorderStyle) => OutlineStyle[1] = value;
        /// `outline-offset`.
        outline_offset(value: impl Into<Length>) => OutlineOffset[1] = value.into();
        /// `box-shadow`, with one shadow.
        shadow(shadow: Shadow) => Shadows[1] = Rc::from([shadow]);
        /// `box-shadow`, top first.
        shadows(shadows: impl IntoIterator<Item = Shadow>)
            => Shadows[1] = limited(shadows, MAX_LIST, "shadows");
        /// `backdrop-filter: blur()`.
        backdrop_blur(value: impl Into<Length>) => BackdropBlur[1] = Blur(value.into());
        /// `transform`. The last step acts first.
        transform(steps: impl IntoIterator<Item = Transform>)
            => Transform[1] = limited(steps, MAX_LIST, "transforms");
        /// `transform-origin`.
        transform_origin(x: impl Into<Length>, y: impl Into<Length>)
            => TransformOrigin[1] = Rc::new([x.into(), y.into()]);
        /// `translate`.
        translate(x: impl Into<Length>, y: impl Into<Length>)
            => Translate[1] = Rc::new([x.into(), y.into()]);
        /// `rotate`, clockwise.
        rotate(degrees: f32) => Rotate[1] = Degrees(degrees);
        /// `scale`.
        scale(factor: f32) => Scale[1] = [factor; 2];
        /// `opacity`, of the panel and its children as one picture.
        opacity(value: f32) => Opacity[1] = value;
        /// `z-index`.
        z_index(value: i32) => ZIndex[1] = Some(value);
        /// `color`: the colour of text.
        color(value: impl Into<ColorValue>) => Color[1] = value.into();
        /// Fills text with a paint in place of its colour.
        text_fill(paint: impl Into<Paint>) => TextFill[1] = Rc::new(paint.into());
        /// The colour of a text field's caret.
        caret_color(value: impl Into<ColorValue>) => PartColor[0b0001] = value.into();
        /// The colour of the highlight behind selected text.
        selection_color(value: impl Into<ColorValue>) => PartColor[0b0010] = value.into();
        /// The colour of a text field's placeholder.
        placeholder_color(value: impl Into<ColorValue>) => PartColor[0b0100] = value.into();
        /// The colour of a scroll bar's thumb.
        scrollbar_color(value: impl Into<ColorValue>) => PartColor[0b1000] = value.into();
        /// `cursor`.
        cursor(value: Cursor) => Cursor[1] = value;
        /// `visibility`. A hidden panel keeps its room.
        visible(visible: bool)
            => Visibility[1] = if visible { Visibility::Visible } else { Visibility::Hidden };
        /// `pointer-events`: whether the pointer can hit the panel.
        pointer_events(hit: bool)
            => PointerEvents[1] = if hit { PointerEvents::Auto } else { PointerEvents::None };
        /// `font-family`: names, or generic families such as `monospace`, best first.
        font_family(names: &[&str])
            => FontFamily[1] = limited(names.iter().map(|&name| name.into()), MAX_LIST, "families");
        /// `font-size`.
        font_size(value: impl Into<Length>) => FontSize[1] = value.into();
        /// `font-weight`, where 400 is normal and 700 is bold.
        font_weight(weight: impl Into<f64>) => FontWeight[1] = weight.into() as f32;
        /// `font-style`.
        italic(italic: bool)
            => FontStyle[1] = if italic { FontStyle::Italic } else { FontStyle::Normal };
        /// `line-height`.
        line_height(value: LineHeight) => LineHeight[1] = value.into();
        /// `letter-spacing`.
        letter_spacing(value: impl Into<Length>) => LetterSpacing[1] = value.into();
        /// `text-align`.
        text_align(value: TextAlign) => TextAlign[1] = value;
        /// `direction`, of text and of rows.
        direction(value: Direction) => Direction[1] = value;
        /// `white-space`.
        text_wrap(value: TextWrap) => TextWrap[1] = value;
        /// `text-overflow`.
        text_overflow(value: TextOverflow) => TextOverflow[1] = value;
        /// `text-decoration: underline`.
        underline() => Decoration[1] = Decoration::Underline;
        /// `text-decoration: line-through`.
        strikethrough() => Decoration[1] = Decoration::LineThrough;
    }

    /// Replaces the whole background with one paint. An image is centred and covers the panel.
    fn background(mut self, paint: impl Into<Paint>) -> Self {
        match paint.into() {
            Paint::Color(color) => {
                self.style_mut().push(Declaration::reset(Name::Shorthand(Shorthand::Background)));
                self.background_color(color)
            }
            image @ Paint::Image(_) => {
                let centred = Background::new(image).position(Length::HALF, Length::HALF);
                self.background_layers([centred.size(BackgroundSize::Cover)])
            }
            paint => self.background_layers([paint]),
        }
    }

    /// Replaces the whole background with layers, top first.
    fn background_layers(mut self, layers: impl IntoIterator<Item: Into<Background>>) -> Self {
        let layers = limited(layers.into_iter().map(Into::into), MAX_LIST, "background layers");
        self.style_mut().put_background(&layers);
        self
    }

    /// A solid border of any paint.
    fn border(self, width: impl Into<Edges>, paint: impl Into<Paint>) -> Self {
        self.border_width(width).border_style(BorderStyle::Solid).border_paint(paint)
    }

    /// A solid border on one side.
    fn border_side(
        mut self,
        side: Side,
        width: impl Into<Length>,
        color: impl Into<ColorValue>,
    ) -> Self {
        let (style, slot) = (self.style_mut(), 1 << side as u8);
        style.put(Longhand::BorderWidth, slot, width.into());
        style.put(Longhand::BorderStyle, slot, BorderStyle::Solid);
        style.put(Longhand::BorderColor, slot, color.into());
        self
    }

    /// The colour, gradient, image or shader of the border.
    fn border_paint(mut self, paint: impl Into<Paint>) -> Self {
        let style = self.style_mut();
        match paint.into() {
            Paint::Color(color) => {
                style.put(Longhand::BorderColor, ALL_SIDES, color);
                style.push(Declaration::reset(Name::Longhand(Prop::BorderPaint, 0)));
            }
            paint => style.put(Longhand::BorderPaint, 1, Rc::new(paint)),
        }
        self
    }

    /// The capsule border, in place of radii and border widths. It takes up no room in layout.
    ///
    /// Each end is half an ellipse, `radius` (`0.01..=1`) of the panel's width across. The border
    /// covers `width` (`0..=1`) of the way from the edge to the centre line.
    fn capsule(mut self, radius: f32, width: f32, paint: impl Into<Paint>) -> Self {
        self.style_mut().put(Longhand::Capsule, 1, Some(Capsule::new(radius, width)));
        self.border_paint(paint)
    }

    /// `transition`: makes some properties move to each new value. It replaces any earlier one.
    fn transition(self, transition: Transition) -> Self {
        self.transitions([transition])
    }

    /// Several transitions, or none. Of two for the same property, the later counts.
    fn transitions(mut self, transitions: impl IntoIterator<Item = Transition>) -> Self {
        self.style_mut().put_transitions(transitions);
        self
    }

    /// `animation`: plays keyframes over the style. It replaces any earlier one.
    fn animation(self, animation: Animation) -> Self {
        self.animations([animation])
    }

    /// Several animations at once, or none. Of two that set a property, the later counts.
    fn animations(mut self, animations: impl IntoIterator<Item = Animation>) -> Self {
        self.style_mut().put_animations(animations);
        self
    }

    /// A solid line outside the border, which takes up no room.
    fn outline(mut self, width: impl Into<Length>, color: impl Into<ColorValue>) -> Self {
        self.style_mut().put(Longhand::OutlineWidth, 1, width.into());
        self.style_mut().put(Longhand::OutlineStyle, 1, BorderStyle::Solid);
        self.style_mut().put(Longhand::OutlineColor, 1, color.into());
        self
    }
}

impl Styled for Style {
    fn style_mut(&mut self) -> &mut Style {
        self
    }
}

impl Style {
    /// Resets the background, then sets the lists in which some layer departs from the default.
    pub(crate) fn put_background(&mut self, layers: &[Background]) {
        fn put<T: PartialEq>(
            (style, layers): (&mut Style, &[Background]),
            longhand: fn(Head, Rc<[T]>) -> Longhand,
            field: fn(&Background) -> T,
        ) {
            let plain = |layer: &Background| field(&Background::new(layer.paint.clone()));
            if layers.iter().any(|layer| field(layer) != plain(layer)) {
                style.put(longhand, 1, layers.iter().map(field).collect());
            }
        }
        self.push(Declaration::reset(Name::Shorthand(Shorthand::Background)));
        if layers.len() > 1 || layers.iter().any(|layer| layer.paint != Paint::NONE) {
            let paints = layers.iter().map(|layer| layer.paint.clone());
            self.put(Longhand::BackgroundImage, 1, paints.collect());
        }
        put((self, layers), Longhand::BackgroundPosition, |layer| layer.position);
        put((self, layers), Longhand::BackgroundSize, |layer| layer.size);
        put((self, layers), Longhand::BackgroundRepeat, |layer| layer.repeat);
        put((self, layers), Longhand::BackgroundOrigin, |layer| layer.origin);
        put((self, layers), Longhand::BackgroundClip, |layer| layer.clip);
    }
}

fn maximum(length: Length) -> Length {
    if length.is_keyword() { Length::NONE } else { length }
}

fn areas(rows: &[&str]) -> Rc<GridAreas> {
    let areas = GridAreas::new(rows.iter().copied());
    Rc::new(
        areas
            .inspect_err(|cause| log_error(format_args!("grid areas: {cause}")))
            .unwrap_or_default(),
    )
}
