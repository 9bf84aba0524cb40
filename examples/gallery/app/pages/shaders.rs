use super::*;

pub fn page(ui: &mut Ui) -> View<Panel> {
    samples!(ui, "shaders.rs": a_shader_as_a_fill, parameters, write_your_own)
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
    shelf()
        .child(panel().size(170, 120).radius(24).background(silk.clone()))
        .child(panel().size(96, 96).radius(48).border(12, silk))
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
    let sample = panel().height(110).radius(16).bind_style(move |ui| {
        let rings = rings.with("gap", gap.get(ui) as f32).expect("it has a gap");
        Style::new().background(rings)
    });
    stack().child(sample).child(slider(8.0..=60.0).label("Gap").value(gap))
}

/// Edit the function. A mistake is reported with its line, and the last good look stays.
fn write_your_own(ui: &mut Ui) -> View<Panel> {
    let source = ui.signal(String::from(FIRST_SHADER));
    let shader = ui.memo(move |ui| Shader::new(source.read(ui)));
    let sample = panel().height(72).radius(16).bind_style(move |ui| {
        let good = shader.get(ui).map(|shader| Style::new().background(shader));
        good.unwrap_or_default()
    });
    let error = move |ui: &Ui| shader.get(ui).err().map(|error| error.to_string());
    stack()
        .child(sample)
        .child(text_area().rows(5..=9).class("mono").label("WGSL").value(source))
        .child(text(move |ui| error(ui).unwrap_or_default()).class("errors"))
}

const FIRST_SHADER: &str = "\
fn paint(uv: vec2f, size: vec2f,
         time: f32) -> vec4f {
    return vec4f(uv.x, 0.4, 0.9, 1.0);
}";
