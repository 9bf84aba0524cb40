use super::*;

pub const SAMPLES: &[Sample] =
    samples!("shaders.rs": refracting_glass, a_shader_as_a_fill, parameters, write_your_own);

/// A filter of your own reads what is behind the panel, and knows how far it is from the edge.
/// This one bends each colour by a different amount.
fn refracting_glass(ui: &mut Ui) -> View<Panel> {
    let lens = Shader::new(
        "fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f {
            let depth = edge_distance(uv);
            let inward = vec2f(
                edge_distance(uv + vec2f(1.0, 0.0) / size) - depth,
                edge_distance(uv + vec2f(0.0, 1.0) / size) - depth,
            );
            let rim = pow(1.0 - saturate(depth / 26.0), 2.5);
            let bend = inward * rim * 30.0 / size;
            let at = 0.5 + (uv - 0.5) * 0.88;
            let seen = vec3f(
                image_at(at + bend * 0.85).r,
                image_at(at + bend).g,
                image_at(at + bend * 1.15).b,
            );
            let shine = pow(rim, 4.0) * abs(inward.x + inward.y) * 0.45;
            return vec4f(seen + 0.06 + shine, 1.0);
        }",
    );
    let place = ui.signal(90.0);
    let glass = panel()
        .css("position: absolute; top: 50px; width: 150px; height: 90px; border-radius: 45px")
        .css("box-shadow: 0 10px 24px #0006, inset 0 0 0 1px #fff5")
        .backdrop_filter([Filter::Shader(lens.expect("valid WGSL"))])
        .bind_style(move |ui| Style::new().translate(place.get(ui), 0));
    let wall = panel()
        .css("height: 190px; border-radius: 18px; overflow: hidden; color: white")
        .css("background: repeating-linear-gradient(90deg, #fff3 0 2px, #0000 0 16px)")
        .css("background-color: #4630b8")
        .child(label("Refraction").margin(Length::AUTO).font_size(44).font_weight(600));
    column()
        .width(400)
        .gap(12)
        .child(wall.child(glass))
        .child(slider(0.0..=240.0).label("Place").value(place))
}

/// A WGSL function from a point to a colour. It asks for frames only while it is on screen.
fn a_shader_as_a_fill(_: &mut Ui) -> View<Panel> {
    let silk = Shader::new(
        "fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f {
            let fold = sin(uv.x * 5.0 + time) * 0.3 + sin(uv.y * 7.0 - time) * 0.1;
            let phase = (uv.y + fold) * 3.0 + vec3f(0.0, 1.4, 2.8);
            return vec4f(vec3f(0.55, 0.45, 0.75) + 0.4 * cos(phase), 1.0);
        }",
    );
    let silk = silk.expect("valid WGSL");
    row()
        .wrap()
        .gap(24)
        .align_items(Align::Center)
        .child(panel().size(240, 170).radius(24).background(silk.clone()))
        .child(panel().size(136, 136).radius(68).border(18, silk))
}

/// Parameters change with nothing compiled again.
fn parameters(ui: &mut Ui) -> View<Panel> {
    let rings = Shader::new(
        "struct Params { gap: f32, ink: vec4f }
        fn paint(uv: vec2f, size: vec2f, time: f32, params: Params) -> vec4f {
            let wave = cos(length((uv - 0.5) * size) / params.gap * 6.283);
            return vec4f(params.ink.rgb, smoothstep(-0.4, 0.4, wave));
        }",
    );
    let rings = rings.and_then(|rings| rings.with("ink", PLUM)).expect("valid WGSL");
    let gap = ui.signal(18.0);
    let sample = panel().height(170).radius(16).bind_style(move |ui| {
        let rings = rings.with("gap", gap.get(ui) as f32).expect("it has a gap");
        Style::new().background(rings)
    });
    column().width(400).gap(12).child(sample).child(slider(8.0..=60.0).label("Gap").value(gap))
}

/// Edit the function. A mistake is reported with its line, and the last good look stays.
fn write_your_own(ui: &mut Ui) -> View<Panel> {
    let lines = [
        "fn paint(uv: vec2f, size: vec2f,",
        "         time: f32) -> vec4f {",
        "    return vec4f(uv.x, 0.4, 0.9, 1.0);",
        "}",
    ];
    let source = ui.signal(lines.join("\n"));
    let shader = ui.memo(move |ui| Shader::new(source.read(ui)));
    let last_good = ui.signal(Style::new());
    let keep_if_good = move |ui: &mut Ui, shader: Result<Shader, _>| {
        if let Ok(shader) = shader {
            last_good.set(ui, Style::new().background(shader));
        }
    };
    ui.watch(move |ui| shader.get(ui), keep_if_good);
    let sample = panel().height(72).radius(16).bind_style(move |ui| last_good.get(ui));
    let error = move |ui: &Ui| shader.get(ui).err().map(|error| error.to_string());
    column()
        .width(400)
        .gap(12)
        .child(sample)
        .child(
            text_area()
                .rows(5..=9)
                .font_family(&["Noto Sans Mono", "monospace"])
                .label("WGSL")
                .value(source),
        )
        .child(
            text(move |ui| error(ui).unwrap_or_default()).color(ColorValue::var("--danger-text")),
        )
}
