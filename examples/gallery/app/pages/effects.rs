use super::*;

pub const SAMPLES: &[Sample] = samples!("effects.rs": glow, filters, masks, clip_paths, blending);

/// A wide blur costs about what a narrow one does.
fn glow(_: &mut Ui) -> View<Panel> {
    let light = |color, left, top| {
        let disc = panel().position(Position::Absolute).left(left).top(top);
        disc.size(190, 120).radius(60).background(color).filter([Filter::blur(32)])
    };
    let title = label("Aurora").margin(Length::AUTO).font_size(48).font_weight(600);
    panel()
        .size(400, 200)
        .css("border-radius: 18px; overflow: hidden; color: white")
        .background(INK)
        .children([light(ROSE, 10, 120), light(COBALT, 120, -40), light(LAGOON, 240, 110)])
        .child(title.text_shadows([Shadow::new(0, 0, 14, Color::WHITE)]))
}

/// All ten of CSS's functions, in any chain. Point at a tile to take its filter off.
fn filters(_: &mut Ui) -> View<Panel> {
    let chains = [
        "grayscale(1)",
        "sepia(1) contrast(1.4)",
        "hue-rotate(160deg)",
        "invert(1)",
        "blur(4px) saturate(2)",
        "drop-shadow(0 6px 5px #0008)",
    ];
    row().wrap().gap(24).max_width(408).children(chains.map(|chain| {
        panel()
            .size(120, 84)
            .css("border-radius: 14px; transition: filter 300ms")
            .css(&format!("filter: {chain}; &:hover {{ filter: none }}"))
            .background(Gradient::css_linear(135.0, [GOLD, ROSE, COBALT]))
    }))
}

/// A panel and its children show only as far as the mask is opaque.
fn masks(_: &mut Ui) -> View<Panel> {
    let wheel = || panel().size(128, 128).background(Gradient::angle([GOLD, ROSE, COBALT, GOLD]));
    row()
        .wrap()
        .gap(24)
        .child(wheel().mask(Gradient::css_linear(180.0, [INK, Color::TRANSPARENT])))
        .child(wheel().css("mask: radial-gradient(circle, #000 40%, #0000 45%) 0 0 / 12px 12px"))
        .child(wheel().css(
            "padding: 12px; border-radius: 50%;
             mask: image(#000) content-box exclude, image(#000)",
        ))
}

/// The pointer follows the shape, and two shapes of one kind turn into each other.
fn clip_paths(_: &mut Ui) -> View<Panel> {
    let star = |inner: f32| {
        ClipPath::polygon((0..12).map(|point| {
            let (sin, cos) = (point as f32 * 30.0).to_radians().sin_cos();
            let reach = if point % 2 == 0 { 64.0 } else { inner };
            (64.0 + reach * sin, 64.0 - reach * cos)
        }))
    };
    let tile = |color| panel().size(128, 128).background(color).css("transition: clip-path 300ms");
    row()
        .wrap()
        .gap(24)
        .child(tile(GOLD).clip_path(star(32.0)).hover(Style::new().clip_path(star(56.0))))
        .child(tile(ROSE).clip_path(ClipPath::circle(124).at(0, 0)))
        .child(
            tile(LAGOON).css("clip-path: path('M64 120C-56 42 36-28 64 31C92-28 184 42 64 120')"),
        )
}

/// Colours mix with what is behind them, as far as the panel that isolates them.
fn blending(_: &mut Ui) -> View<Panel> {
    let trio = |mode| {
        let discs = [(ROSE, 30, 0), (LAGOON, 0, 48), (GOLD, 60, 48)].map(|(color, left, top)| {
            let disc = panel().css("position: absolute; width: 92px; height: 92px");
            disc.left(left).top(top).radius(46).background(color).mix_blend_mode(mode)
        });
        panel().size(152, 140).isolate(true).children(discs)
    };
    row().wrap().gap(24).children([BlendMode::Multiply, BlendMode::Screen].map(trio))
}
