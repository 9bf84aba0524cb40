//! Puts together the WGSL of the quad pipelines.

use std::fmt::Write;

use super::encode::records;
use super::quad::Flags;
use crate::Program;

const QUADS: &str = concat!(
    include_str!("shaders/view.wgsl"),
    include_str!("shaders/records.wgsl"),
    include_str!("shaders/shape.wgsl"),
    include_str!("shaders/gradient.wgsl"),
    include_str!("shaders/layers.wgsl"),
    include_str!("shaders/border.wgsl"),
    include_str!("shaders/panel.wgsl"),
    include_str!("shaders/shadow.wgsl"),
    include_str!("shaders/quad.wgsl"),
);

const APP_PAINT: &str = "fn app_paint(uv: vec2f, size: vec2f, time: f32, at: u32) -> vec4f";

/// The shader for quads with `features`. With no `program`, shader paints are grey.
pub(super) fn quad_source(features: Flags, program: Option<&Program>) -> String {
    let flags = Flags::NAMED.into_iter().chain([("FEATURES", features)]);
    let mut ours = String::from(QUADS);
    for (name, value) in flags.map(|(name, flag)| (name, flag.0.into())).chain(records::NAMED) {
        _ = writeln!(ours, "const {name} = {value}u;");
    }
    let Some(program) = program else {
        return format!("{ours}{APP_PAINT} {{ return vec4f(0.5); }}");
    };
    let members = program.parameters.iter().enumerate();
    let members: String = members
        .map(|(index, (_, count))| {
            format!("cloisonne_floats(at + {index}u).{}, ", &"xyzw"[..*count])
        })
        .collect();
    let parameters = program.parameter_type.as_ref().map(|name| format!("{name}({members})"));
    // The app's text is first, so that its directives are too.
    format!(
        "{}\n{} {{ return paint(uv, size, time, {}); }}",
        program.source,
        prefix_declarations(&(ours + APP_PAINT)),
        parameters.unwrap_or_default(),
    )
}

/// Renames all that `source` declares at the top level, so that an app is free to use any name.
fn prefix_declarations(source: &str) -> String {
    let is_gap = |c: char| !(c.is_alphanumeric() || c == '_');
    let declared = source.lines().filter(|line| !line.starts_with([' ', '/'])).filter_map(|line| {
        let mut words = line.split(is_gap).filter(|word| !matches!(*word, "" | "uniform"));
        words.find(|word| matches!(*word, "fn" | "struct" | "const" | "var"))?;
        words.next()
    });
    let declared: Vec<_> = declared.collect();
    let prefix = |piece: &str| declared.contains(&piece.trim_end_matches(is_gap));
    let pieces = source.split_inclusive(is_gap);
    pieces.flat_map(|piece| [if prefix(piece) { "cloisonne_" } else { "" }, piece]).collect()
}
