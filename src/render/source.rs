//! Puts together the WGSL of the pipelines that can hold an app's shader.

use std::fmt::Write;

use super::encode::records;
use super::quad::Flags;
use crate::display::Program;

const QUADS: &str = concat!(
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/edge.wgsl"),
    include_str!("shaders/records.wgsl"),
    include_str!("shaders/shape.wgsl"),
    include_str!("shaders/gradient.wgsl"),
    include_str!("shaders/layers.wgsl"),
    include_str!("shaders/border.wgsl"),
    include_str!("shaders/panel.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/quad.wgsl"),
);

const SHADER_FILTER: &str = concat!(
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/screen.wgsl"),
    include_str!("shaders/color.wgsl"),
    include_str!("shaders/edge.wgsl"),
    include_str!("shaders/picture.wgsl"),
    include_str!("shaders/shader_filter.wgsl"),
);

const APP_PAINT: &str = "fn app_paint(uv: vec2f, size: vec2f, time: f32, at: u32) -> vec4f";

/// The shader for quads with `features`. With no `program`, shader paints are grey.
///
/// Mesa's `software` adapter draws a quad as one rectangle, which is far quicker than two triangles,
/// only if the target is BGRA and no input is `flat`.
pub(super) fn quad_source(features: Flags, program: Option<&Program>, software: bool) -> String {
    let flags = Flags::NAMED.into_iter().chain([("FEATURES", features)]);
    let mut ours = String::from(QUADS);
    if software {
        ours = ours.replace("@interpolate(flat, either) ", "");
    }
    for (name, value) in flags.map(|(name, flag)| (name, flag.0)).chain(records::NAMED) {
        _ = writeln!(ours, "const {name} = {value}u;");
    }
    match program {
        Some(program) => with_program(&ours, program),
        None => format!("{ours}{APP_PAINT} {{ return vec4f(0.5); }}"),
    }
}

/// With no `program`, the filter changes nothing.
pub(super) fn filter_source(program: Option<&Program>) -> String {
    match program {
        Some(program) => with_program(SHADER_FILTER, program),
        None => format!("{SHADER_FILTER}{APP_PAINT} {{ return image_at(uv); }}"),
    }
}

fn with_program(ours: &str, program: &Program) -> String {
    let members = program.parameters.iter().enumerate();
    let members: String = members
        .map(|(index, (_, count))| format!("floats(at + {index}u).{}, ", &"xyzw"[..*count]))
        .collect();
    let parameters = program.parameter_type.as_deref().map(|ty| format!("{ty}({members})"));
    // The app's source goes first, since WGSL directives must lead. Tint would reject its
    // derivatives, as it cannot know that a quad's flags are uniform across the quad.
    let uniformity = match program.source.contains("derivative_uniformity") {
        true => "",
        false => "diagnostic(off, derivative_uniformity);",
    };
    format!(
        "{uniformity}{}\n{ours}{APP_PAINT} {{ return {}(uv, size, time, {}); }}",
        program.source,
        program.function,
        parameters.unwrap_or_default(),
    )
}
