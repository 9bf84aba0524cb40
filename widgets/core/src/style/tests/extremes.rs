//! The limits, and values that no one should give.

use super::limits::*;
use super::*;

fn repeated(item: &str, separator: &str, count: usize) -> String {
    vec![item; count].join(separator)
}

fn numbered(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

#[test]
fn css_is_read_up_to_each_limit_and_refused_past_it() {
    type Text = fn(usize) -> String;
    let declarations: [(usize, Text); 14] = [
        (MAX_BLUR as usize, |n| format!("box-shadow: 0 0 {n}px")),
        (MAX_BLUR as usize, |n| format!("backdrop-filter: blur({n}px)")),
        (MAX_FONT_SIZE as usize, |n| format!("font-size: {n}px")),
        (MAX_STOPS, |n| format!("background: linear-gradient({})", repeated("red", ",", n))),
        (MAX_LIST, |n| format!("box-shadow: {}", repeated("0 0", ",", n))),
        (MAX_LIST, |n| format!("background: {}", repeated("none", ",", n))),
        (MAX_LIST, |n| format!("transform: {}", repeated("scale(1)", " ", n))),
        (MAX_TRACKS, |n| format!("grid-template-rows: {}", repeated("1fr", " ", n))),
        (MAX_TRACKS, |n| format!("grid-template-rows: 1px repeat({}, 1px)", n - 1)),
        (MAX_TRACKS, |n| format!("grid-template-areas: '{}'", repeated("a", " ", n))),
        (MAX_TRACKS, |n| format!("grid-row: -{n} / span {n}")),
        (MAX_DECLARATIONS, |n| numbered(n, |i| format!("--v{i}: 0;"))),
        (MAX_EXPANSION_BYTES, |n| format!("--v: {}", "a".repeat(n))),
        (MAX_NESTING, |n| format!("top: {}1px", "calc(".repeat(n))),
    ];
    let sheets: [(usize, Text); 4] = [
        (MAX_CSS_BYTES, |n| " ".repeat(n)),
        (MAX_NESTING, |n| format!("{} {{}}", repeated("a", " ", n))),
        (MAX_NESTING, |n| "@media all {".repeat(n)),
        (MAX_LIST, |n| format!("{} {{}}", repeated("a", ",", n))),
    ];
    let check = |errors: fn(&str) -> Vec<CssError>, &(limit, text): &(usize, Text)| {
        assert_eq!(errors(&text(limit)), []);
        let error = only(errors(&text(limit + 1)));
        assert!(format!("{error} ").contains(&format!("limit of {limit} ")), "{error}");
    };
    declarations.iter().for_each(|case| check(|css| Style::parse(css).1, case));
    sheets.iter().for_each(|case| check(|css| Stylesheet::parse(css).1, case));
}

#[test]
fn a_typed_list_past_its_limit_is_refused_even_if_it_never_ends() {
    use std::iter::repeat;
    type Build = fn(Style) -> Style;
    let cases: [(usize, Build); 6] = [
        (MAX_STOPS, |s| s.background(Gradient::radial(repeat(RED)))),
        (MAX_LIST, |s| s.shadows(repeat(Shadow::new(0, 0, 0, RED)))),
        (MAX_LIST, |s| s.background_layers(repeat(RED))),
        (MAX_LIST, |s| s.transform(repeat(Transform::Rotate(1.0)))),
        (MAX_TRACKS, |s| s.grid_rows(repeat(1))),
        (MAX_TRACKS, |s| s.grid_rows([Track::repeat(u16::MAX, [1])])),
    ];
    for (limit, build) in cases {
        Page::new("", panel().size(9, 9).styled(&build(Style::new())));
        assert!(reports().contains(&format!("limit of {limit} ")));
    }
}

#[test]
fn variables_that_multiply_are_cut_short() {
    let doubling = numbered(30, |i| format!("--v{}: var(--v{i}) var(--v{i});", i + 1));
    let chain = numbered(2000, |i| format!("--v{}: var(--v{i});", i + 1));
    let copies = numbered(4000, |i| format!("--v{}: var(--v0) var(--big);", i + 1));
    let copies = format!("--big: {}; {copies}", "a".repeat(100_000));
    for (css, limit) in
        [(doubling, MAX_EXPANSION_BYTES), (chain, MAX_NESTING), (copies, MAX_CSS_BYTES)]
    {
        let result = computed(&style(&format!("--v0: red; {css} background: var(--v0, red)")));
        assert_eq!(result.look.background, RED);
        assert!(reports().contains(&format!("limit of {limit}")), "{limit}");
    }
}

#[test]
fn brackets_without_end_do_not_overflow_the_stack() {
    for opener in ["(", "{", "[", "a{", "&:hover{", "var(--a,", ":not("] {
        let css = opener.repeat(100_000);
        assert_ne!(Style::parse(&format!("top: 0; {css}")).1, []);
        assert_ne!(Stylesheet::parse(&css).1, []);
    }
}

/// Lays out and paints a panel with this style between two plain ones, which must be unharmed.
fn survives(style: &Style) {
    let plain =
        |id, left| node(id).position(Position::Absolute).left(left).size(10, 10).background(RED);
    let odd = panel().size(50, 50).border(2, BLUE).background(GREEN).styled(style);
    let odd = odd.child("text").child(panel().styled(style));
    let page = Page::new("", panel().child(plain("a", 0)).child(odd).child(plain("b", 20)));
    assert_eq!(page.bounds("a"), Rect::new(0.0, 0.0, 10.0, 10.0), "{}", style.to_css());
    assert_eq!(page.bounds("b"), Rect::new(20.0, 0.0, 30.0, 10.0), "{}", style.to_css());
    let drawn = format!("{:?}", page.0.display_list());
    assert!(!drawn.contains("NaN"), "{}", style.to_css());
    assert!(drawn.matches("[1.0, 0.0, 0.0, 1.0]").count() >= 2, "{}", style.to_css());
}

#[test]
fn absurd_typed_values_harm_no_neighbour() {
    for v in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -1.0, 0.0, 1e-40] {
        let (color, percent) = (Color::new([v; 4]), Length::percent(v) + Length::em(v));
        let stops = [(0.0, BLUE), (v, color), (1.0, GREEN)];
        let gradients = [
            Gradient::linear(v, stops),
            Gradient::linear_true_angle(v, stops).repeating(),
            Gradient::radial(stops).with_center(v, v).with_aspect(v, v),
            Gradient::angle(stops).with_center(v, v).repeating(),
            Gradient::css_radial([Stop::at(v, BLUE), Stop::at(percent, GREEN).with_hint(v)])
                .with_radii(v, percent),
            Gradient::css_conic(v, [ColorValue::new(ColorSpace::Oklch, [v; 4]), BLUE.into()])
                .at(v, percent),
        ];
        let tile = Background::new(gradients[0].clone()).position(v, percent);
        let tile =
            tile.size(BackgroundSize::Size(v.into(), percent)).repeat(Repeat::Space, Repeat::Round);
        let new = Style::new;
        for style in [
            new().size(v, percent).min_width(v).max_height(v).aspect_ratio(v),
            new().margin(v).padding(percent).inset(v).gap(v).wrap(),
            new().grow(v).shrink(v).basis(percent),
            new().display(Display::Grid).grid_columns([Track::fr(v), Track::fit_content(v)]),
            new()
                .display(Display::Grid)
                .grid_rows([Track::auto_fill([v])])
                .grid_row(v as i32, GridLine::span(v as u16)),
            new()
                .radius(v)
                .border(v, color)
                .outline(v, color)
                .outline_offset(v)
                .overflow(Overflow::Auto),
            new().capsule(v, v, BLUE).opacity(v).z_index(v as i32),
            new().radius(percent).shadows([
                Shadow::new(v, v, v, BLUE).spread(v),
                Shadow::new(0, 0, 1, BLUE).spread(v).inset(),
            ]),
            new().backdrop_blur(v).rotate(v).scale(v).translate(v, percent).transform_origin(v, v),
            new().transform([Transform::Skew(v, 90.0), Transform::Matrix([v; 6])]),
            new().font_size(v).font_weight(v).letter_spacing(v).line_height(LineHeight::Factor(v)),
            new().color(ColorValue::CURRENT.mix(color, v).faded(v)).text_fill(gradients[2].clone()),
            new().background_layers(gradients.clone()).border_paint(gradients[3].clone()),
            new().background_layers([tile]),
        ] {
            survives(&style);
        }
    }
}

#[test]
fn absurd_css_values_harm_no_neighbour() {
    let forms = [
        "width: Npx; height: N%; min-height: Nem; aspect-ratio: N / N; flex: N N",
        "margin: Npx; padding: N%; inset: Npx N%; gap: Npx",
        "border: Npx dashed rgb(N N N / N); border-radius: Npx / N%; outline: Npx dotted",
        "box-shadow: Npx Npx 1px Npx blue; color: color-mix(in lch, lab(N N N), hwb(N N N))",
        "background: repeating-linear-gradient(Ndeg in oklch, blue N%, Npx, oklch(N N N) Nem)",
        "background: repeating-radial-gradient(Npx N% at Npx N%, blue, green Npx) N% Npx / Npx Npx",
        "background: repeating-conic-gradient(from Nturn, blue Ndeg, color(xyz N N N) N%)",
        "transform: scale(N) rotate(Nrad) translate(N%) skew(Ndeg); font: Nem / N serif",
    ];
    for form in forms {
        for number in ["1e38", "1e999", "-1e999", "1e-45", "-0"] {
            survives(&Style::parse(&form.replace('N', number)).0);
        }
        for constant in ["NaN", "infinity", "-infinity"] {
            let units = ["px", "%", "em", "deg", "turn", "rad", ""];
            let css = units.iter().fold(form.to_owned(), |css, unit| {
                css.replace(
                    &format!("N{unit}"),
                    &format!("calc({} * 1{unit})", constant.to_lowercase()),
                )
            });
            survives(&Style::parse(&css).0);
        }
    }
}
