[
Style::new()
    .css("--brand: oklch(62% 0.19 260)")
    .css("--paper: white")
    .css("--step: 4px")
    .css("--gap: calc(var(--step) * 2)")
    .css("--lift: 0 1px 2px rgb(0 0 0 / 25%), 0 0 0 1px var(--edge, #0001)"),
Style::new()
    .css("--paper: #18181b"),
Style::new()
    .caret_color(Color::from_rgb8(0, 0, 0)),
Style::new()
    .width(240)
    .css("padding: var(--gap)")
    .css("background: var(--paper)")
    .css("border: 2px solid color-mix(in oklab, var(--brand) 40%, transparent)")
    .css("box-shadow: var(--lift)")
    .when_state(State::Hover, Style::new()
        .css("border-color: var(--brand) !important")),
Style::new()
    .css("color: inherit")
    .css("top: initial")
    .css("left: unset"),
Style::new()
    .display(Display::Flex)
    .position(Position::Absolute)
    .box_sizing(BoxSizing::ContentBox)
    .overflow_x(Overflow::Clip)
    .overflow_y(Overflow::Scroll)
    .left(Length::percent(2.0))
    .top(Length::em(1.0))
    .inset_end(1.3333334)
    .inset_start(1.3333334)
    .right(96)
    .bottom(-7.5590553)
    .size(Length::FIT_CONTENT, Length::percent(33.333336) + Length::em(-0.6666667))
    .min_width(1)
    .min_height(2)
    .max_width(Length::ch(60.0))
    .max_height(Length::AUTO)
    .aspect_ratio(1.7777778)
    .margin_end(3)
    .margin_start(3)
    .margin([
        Length::px(-1.0),
        Length::percent(2.0),
        Length::px(113.385826),
        Length::AUTO,
    ])
    .padding_start(2)
    .padding_end(3)
    .css("padding: 1ex 16px 2px 3.7795277px")
    .opacity(0.8)
    .z_index(-2)
    .visible(false)
    .pointer_events(false)
    .cursor(Cursor::Grab),
Style::new()
    .flex_direction(FlexDirection::RowReverse)
    .flex_wrap(FlexWrap::WrapReverse)
    .grow(1.5)
    .shrink(0.0)
    .basis(Length::MAX_CONTENT)
    .order(-1)
    .row_gap(0)
    .column_gap(Length::em(1.0))
    .align_items(Align::Baseline)
    .css("align-self: auto")
    .align_content(Justify::SpaceEvenly)
    .justify_items(Align::Start)
    .justify_self(Align::Stretch)
    .justify_content(Justify::FlexEnd),
Style::new()
    .display(Display::Grid)
    .grid_columns([Track::auto_fill([Track::minmax(80, Track::fr(1.0))])])
    .grid_rows([
        Track::repeat(2, [
            Track::from(Length::MIN_CONTENT),
            Track::from(Length::percent(10.0)),
        ]),
        Track::fit_content(40),
    ])
    .grid_areas(&["a a", ". b"])
    .grid_auto_columns([Track::from(Length::MAX_CONTENT)])
    .grid_auto_rows([Track::from(20), Track::fr(1.0)])
    .grid_flow(GridFlow::ColumnDense)
    .grid_row(GridLine::AUTO, GridLine::area("b"))
    .grid_column(GridLine::span(3), 4),
Style::new()
    .background(ColorValue::light_dark(Color::new([0.099999994, 0.79999995, 0.099999994, 1.0]), ColorValue::new(ColorSpace::Lab, [40.0, 20.0, -20.0, 0.5])))
    .css("background-image: repeating-linear-gradient(36deg in hsl longer hue, #ff0000 0, #ff0000 4px, lch(50 40 none) 8px), radial-gradient(circle closest-side at 20% 30%, color(display-p3 1 0 0), transparent), repeating-radial-gradient(10px 20% in srgb-linear, rgb(1 2 3 / 0.5), currentcolor 50%), conic-gradient(from 57.29578deg at 0% 50%, light-dark(#ffffff, #121212) 2.5%, oklab(0.5 0.1 0.1) 50%), repeating-conic-gradient(#ff0000 0%, #ff0000 25%, #0000ff 0%, #0000ff 50%), quad-linear-gradient(45deg true-angle, #ff0000, #0000ff), quad-radial-gradient(aspect 1 2 at 25% 75%, #ff0000, #0000ff), repeating-quad-angle-gradient(at 50% 0%, #ff0000, #0000ff 25%), image(#ffd700), none")
    .css("background-position-x: 50%, 10%")
    .css("background-position-y: 50%, calc(100% - 2px)")
    .css("background-size: cover, contain, 20px auto")
    .css("background-repeat: repeat no-repeat, space round")
    .css("background-origin: border-box")
    .css("background-clip: padding-box, text"),
Style::new()
    .corner_radius(Corner::TopLeft, 4, 8)
    .corner_radius(Corner::TopRight, Length::percent(50.0), Length::percent(50.0))
    .corner_radius(Corner::BottomRight, 0, 0)
    .corner_radius(Corner::BottomLeft, Length::rem(1.0), Length::rem(1.0))
    .css("corner-shape: round squircle bevel")
    .css("border-inline: dashed")
    .border_width([1, 2, 3, 4])
    .css("border-style: none solid dashed dotted")
    .css("border-color: #ff0000 #00ff0088 #0000ff #00000080")
    .border_paint(Gradient::css_conic(0.0, [
        Stop::from(Color::from_rgb8(255, 0, 0)),
        Stop::from(Color::from_rgb8(0, 0, 255)),
    ]))
    .css("capsule: 0.2 0.1")
    .outline(1, ColorValue::CURRENT)
    .outline_offset(-2),
Style::new()
    .shadows([
        Shadow::new(0, 1, 2, Color::from_rgb8(0, 0, 0)).spread(-1).inset(),
        Shadow::new(2, 2, 0, Color::from_rgb8(255, 0, 0)),
    ])
    .backdrop_blur(8)
    .transform([
        Transform::Translate(Length::px(1.0), Length::percent(50.0)),
        Transform::Rotate(10.0),
        Transform::Scale(2.0, 0.5),
        Transform::Skew(5.0, 0.0),
        Transform::Matrix([1.0, 0.0, 0.0, 1.0, 2.0, 3.0]),
    ])
    .transform_origin(Length::percent(0.0), Length::percent(20.0))
    .translate(1, 2)
    .rotate(90.0)
    .css("scale: 1.5 2"),
Style::new()
    .font_family(&["Fira Code", "monospace"])
    .font_size(Length::em(1.2))
    .font_weight(550.0)
    .italic(false)
    .line_height(LineHeight::Px(20.0))
    .letter_spacing(Length::em(-0.01))
    .text_align(TextAlign::Center)
    .css("text-decoration-thickness: initial")
    .css("text-decoration-style: initial")
    .css("text-decoration-color: initial")
    .css("text-decoration-line: underline line-through")
    .text_overflow(TextOverflow::Ellipsis)
    .text_fill(Gradient::css_linear(180.0, [
        Stop::from(Color::from_rgb8(255, 0, 0)),
        Stop::from(Color::from_rgb8(0, 0, 255)),
    ]))
    .text_wrap(TextWrap::NoWrap)
    .direction(Direction::Rtl)
    .css("transition-property: all, filter, border-top-color")
    .css("transition-duration: 0.1s, 2s")
    .css("transition-timing-function: cubic-bezier(0.2, -1, 0.3, 2), steps(3, jump-none), linear(0 0%, 0.8 25%, 1 100%)")
    .css("transition-delay: -0.05s")
    .css("animation-name: none, \"none\", keyframes(0% { opacity: 0; } 33% { rotate: 360deg; })")
    .css("animation-duration: 2s")
    .css("animation-timing-function: step-end")
    .css("animation-delay: 0.25s")
    .css("animation-iteration-count: 1.5, infinite")
    .css("animation-direction: alternate-reverse")
    .css("animation-fill-mode: both")
    .css("animation-play-state: paused")
    .selection_color(Color::from_rgba8(0, 136, 255, 68))
    .placeholder_color(Color::from_rgb8(128, 128, 128))
    .scrollbar_color(Color::from_rgb8(128, 128, 128)),
Style::new()
    .filter([
        Filter::blur(2),
        Filter::Brightness(1.2),
        Filter::Contrast(0.8),
        Filter::DropShadow(Shadow::new(1, 2, 3, Color::from_rgb8(255, 0, 0))),
        Filter::Grayscale(1.0),
    ])
    .backdrop_filter([
        Filter::HueRotate(20.0),
        Filter::Invert(0.1),
        Filter::Opacity(0.5),
        Filter::Saturate(1.8),
        Filter::Sepia(1.0),
    ])
    .clip_path(ClipPath::polygon([
        (Length::ZERO, Length::ZERO),
        (Length::percent(100.0), Length::px(4.0)),
        (Length::percent(50.0), Length::percent(100.0)),
    ]).even_odd().within(BoxArea::Padding))
    .mix_blend_mode(BlendMode::Multiply)
    .isolate(true)
    .background_blend_modes([BlendMode::Screen, BlendMode::ColorDodge])
    .css("background-position: 4px 100%")
    .css("mask: radial-gradient(#000000, transparent), none")
    .css("mask-position: 4px 50%")
    .css("mask-size: cover")
    .css("mask-repeat: repeat no-repeat")
    .css("mask-origin: padding-box")
    .css("mask-clip: border-box")
    .mask_composite([MaskComposite::Subtract, MaskComposite::Intersect])
    .mask_mode([MaskMode::Luminance])
    .backface_visible(false)
    .transform([
        Transform::Rotate3d([1.0, 0.0, 0.0], 30.0),
        Transform::Rotate3d([1.0, 2.0, 3.0], 4.0),
        Transform::TranslateZ(Length::px(2.0)),
        Transform::ScaleZ(2.0),
    ])
    .object_fit(ObjectFit::Cover)
    .object_position(Length::percent(0.0), Length::percent(25.0))
    .css("border: 6px double rgb(from var(--brand) r g b / 50%)"),
Style::new()
    .clip_path(ClipPath::inset([
        Length::px(1.0),
        Length::percent(2.0),
        Length::px(1.0),
        Length::percent(2.0),
    ], [
        Length::px(4.0),
        Length::px(4.0),
        Length::px(4.0),
        Length::px(4.0),
    ]))
    .when_state(State::Hover, Style::new()
        .clip_path(ClipPath::circle(Length::percent(40.0)).at(1, 2)))
    .when_state(State::Focus, Style::new()
        .css("clip-path: ellipse(closest-side 2em at 50% 50%)"))
    .when_state(State::Pressed, Style::new()
        .css("clip-path: path(\"M0,0 L10,0 Q10,10 0,10 Z\")")),
Style::new()
    .position(Position::Sticky)
    .width(Length::clamp(Length::vw(50.0), Length::em(10.0), Length::percent(100.0) + Length::cqw(-2.0)))
    .inset_start(1)
    .inset_end(2)
    .margin_start(Length::AUTO)
    .margin_end(Length::em(1.0))
    .padding_start(3)
    .padding_end(Length::min(Length::percent(4.0), Length::rem(2.0)))
    .css("border-bottom-width: 2px")
    .css("border-bottom-color: #0000ff")
    .css("border-top-width: 1px;\nborder-inline-start-width: 1px")
    .css("border-top-style: solid;\nborder-bottom-style: solid;\nborder-inline-start-style: solid")
    .css("border-top-color: #ff0000;\nborder-inline-start-color: #ff0000")
    .css("border-inline-end: 2px double #0000ff")
    .css("border-start-start-radius: 1px")
    .css("border-start-end-radius: 2px")
    .css("border-end-end-radius: 3px")
    .css("border-end-start-radius: 4px"),
Style::new()
    .display(Display::Block)
    .container_type(ContainerType::Size)
    .css("container-name: page wide")
    .grid_columns([
        Track::line("full-start"),
        Track::fr(1.0),
        Track::line("main-start"),
        Track::line("side"),
        Track::fr(2.0),
        Track::line("main-end"),
        Track::line("full-end"),
    ])
    .grid_column(GridLine::area("main-start"), GridLine::nth("side", 2)),
Style::new()
    .css("text-fill-color: #ff0000")
    .text_shadows([
        Shadow::new(0, 1, 2, Color::from_rgb8(0, 0, 0)),
        Shadow::new(1, 1, 0, ColorValue::CURRENT),
    ])
    .decoration_color(Color::from_rgb8(255, 0, 0))
    .css("text-decoration-style: dashed")
    .decoration_thickness(2)
    .underline_offset(Length::em(0.2))
    .css("text-decoration-skip-ink: none")
    .text_transform(TextTransform::Uppercase)
    .numerals(Numerals::TABULAR | Numerals::SLASHED_ZERO)
    .font_features(&[(b"ss01", 1), (b"liga", 0), (b"salt", 3)])
    .font_variations(&[(b"opsz", 32.0), (b"slnt", -2.5)])
    .line_clamp(2)
    .overflow_wrap(OverflowWrap::Anywhere)
    .word_break(WordBreak::BreakAll)
    .unicode_bidi(UnicodeBidi::Plaintext)
    .vertical_align(VerticalAlign::Raised(Length::em(-0.25)))
    .box_decoration_break(BoxDecorationBreak::Clone),
Style::new()
    .top(1),
Style::new()
    .left(Length::cqw(1.0)),
Style::new()
    .css("content: \"Note \" attr(title)"),
Style::new()
    .when_state(State::Starting, Style::new()
        .opacity(0.0)),
Style::new()
    .placeholder_color(Color::from_rgb8(128, 128, 128)),
Style::new()
    .color(Color::from_rgb8(128, 128, 128)),
Style::new()
    .padding([8, 16])
    .margin([
        Length::px(0.5),
        Length::AUTO,
        Length::ZERO,
        Length::em(1.0),
    ])
    .inset(0)
    .gap(4)
    .size(1, Length::percent(2.0)),
Style::new()
    .overflow(Overflow::Hidden)
    .radius(Length::percent(50.0))
    .corner_shape(CornerShape::Bevel)
    .border_width([1, 2])
    .border_style(BorderStyle::Solid),
Style::new()
    .background(Color::new([0.85, 0.38333344, 0.15, 1.0]))
    .border(2, Color::new([0.0, 0.0, 0.0, 0.3]))
    .border_style(BorderStyle::Dotted)
    .outline(1, Color::from_rgb8(255, 0, 0)),
Style::new()
    .background(Gradient::css_conic(20.0, [
        Stop::from(Color::from_rgb8(255, 0, 0)),
        Stop::from(ColorValue::new(ColorSpace::Lch, [50.0, 30.0, 20.0, 1.0])),
    ]))
    .css("border-top: 1px solid")
    .scale(2.0),
Style::new()
    .background_layers([
        Background::new(Gradient::css_radial([
            Stop::from(Color::from_rgb8(255, 0, 0)),
            Stop::from(Color::from_rgb8(0, 0, 255)),
        ])).position(1, Length::percent(2.0)).size(BackgroundSize::Size(Length::px(4.0), Length::px(8.0))).repeat(Repeat::Space, Repeat::Space).origin(BoxArea::Content).clip(BoxArea::Content),
        Background::new(Gradient::css_linear(180.0, [
            Stop::from(Color::from_rgb8(255, 0, 0)),
            Stop::from(Color::from_rgb8(0, 0, 255)),
        ])),
    ])
    .background_color(Color::from_rgb8(255, 215, 0)),
Style::new()
    .background_image([
        Gradient::css_to_corner(Corner::TopLeft, [
            Stop::at(2, Color::from_rgb8(255, 0, 0)),
            Stop::from(Color::from_rgb8(0, 0, 255)).with_hint(Length::percent(30.0)),
        ]).in_space(ColorSpace::Oklch, HueDirection::Longer),
        Gradient::css_radial([
            Stop::from(Color::from_rgb8(255, 0, 0)),
            Stop::from(Color::from_rgb8(0, 0, 255)),
        ]).at(1, Length::percent(20.0)).circle(Extent::FarthestCorner).repeating(),
        Gradient::css_radial([Stop::from(Color::from_rgb8(255, 0, 0))]).with_radii(1, 2),
        Gradient::linear(5.0, [Stop::from(Color::from_rgb8(255, 0, 0))]),
        Gradient::linear_true_angle(5.0, [Stop::from(Color::from_rgb8(255, 0, 0))]),
        Gradient::radial([Stop::from(Color::from_rgb8(255, 0, 0))]).with_center(0.1, 0.2).with_aspect(1.0, 2.0),
        Gradient::angle([Stop::new(0.25, Color::from_rgb8(255, 0, 0))]),
    ]),
Style::new()
    .capsule(0.2, 0.1, Gradient::css_linear(180.0, [
        Stop::from(Color::from_rgb8(255, 0, 0)),
        Stop::from(Color::from_rgb8(0, 0, 255)),
    ]))
    .align_self(Align::Center)
    .line_height(LineHeight::Factor(1.5)),
Style::new()
    .color(ColorValue::from(Color::from_rgb8(255, 0, 0)).mix(ColorValue::CURRENT, 0.75))
    .caret_color(ColorValue::CURRENT.faded(0.5)),
Style::new()
    .grid_row(1, GridLine::span(2))
    .grid_column(GridLine::area("a"), GridLine::area("a"))
    .underline()
    .css("text-decoration-thickness: initial")
    .css("text-decoration-style: initial")
    .css("text-decoration-color: initial")
    .when_state(State::Checked, Style::new()
        .opacity(0.5)),
]
