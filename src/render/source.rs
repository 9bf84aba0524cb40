//! Puts together the WGSL of the quad pipelines.

use std::fmt::Write;

use rustc_hash::FxHashSet;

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
///
/// Mesa's `software` adapter draws a quad as one rectangle, which is far quicker than two triangles,
/// only if the target is BGRA and no input is `flat`.
pub(super) fn quad_source(features: Flags, program: Option<&Program>, software: bool) -> String {
    let flags = Flags::NAMED.into_iter().chain([("FEATURES", features)]);
    let mut ours = String::from(QUADS);
    if software {
        ours = ours.replace("@interpolate(flat, either) ", "");
    }
    for (name, value) in flags.map(|(name, flag)| (name, flag.0.into())).chain(records::NAMED) {
        _ = writeln!(ours, "const {name} = {value}u;");
    }
    let Some(program) = program else {
        return format!("{ours}{APP_PAINT} {{ return vec4f(0.5); }}");
    };
    let members = program.parameters.iter().enumerate();
    let members: String = members
        .map(|(index, (_, count))| format!("floats(at + {index}u).{}, ", &"xyzw"[..*count]))
        .collect();
    // The app's names that we also use are changed, since they may even hide built-in functions.
    let is_swizzle = |name: &str| name.len() <= 4 && name.chars().all(|c| "xyzwrgba".contains(c));
    let taken: FxHashSet<_> = ours.split(is_gap).chain(APP_PAINT.split(is_gap)).collect();
    let mut clashes = declared_names(&program.source);
    clashes.retain(|name| taken.contains(name) && !is_swizzle(name));
    let rename = |text: &str| -> String {
        let prefix = |piece: &str| clashes.contains(piece.trim_end_matches(is_gap));
        let pieces = text.split_inclusive(is_gap);
        pieces.flat_map(|piece| [if prefix(piece) { "cloisonne_" } else { "" }, piece]).collect()
    };
    let parameters =
        program.parameter_type.as_deref().map(|ty| format!("{}({members})", rename(ty)));
    // The app's text is first, so that its directives are too.
    format!(
        "{}\n{ours}{APP_PAINT} {{ return {}(uv, size, time, {}); }}",
        rename(&program.source),
        rename("paint"),
        parameters.unwrap_or_default(),
    )
}

fn is_gap(c: char) -> bool {
    !(c.is_alphanumeric() || c == '_')
}

/// The names that valid WGSL declares at the top level.
fn declared_names(mut source: &str) -> FxHashSet<&str> {
    let (mut names, mut braces, mut comments, mut is_next) = (FxHashSet::default(), 0, 0, false);
    while let Some(first) = source.chars().next() {
        let length = match source.get(..2) {
            Some("//") if comments == 0 => source.find(['\n', '\r']).unwrap_or(source.len()),
            Some("/*" | "*/") => 2,
            _ => source.find(is_gap).unwrap_or(source.len()).max(first.len_utf8()),
        };
        let token;
        (token, source) = source.split_at(length);
        match token {
            "/*" => comments += 1,
            "*/" => comments -= 1,
            _ if comments > 0 => {}
            "{" => braces += 1,
            "}" => braces -= 1,
            _ if braces > 0 || is_gap(first) || token == "private" => {}
            "fn" | "struct" | "const" | "var" | "alias" => is_next = true,
            name if std::mem::take(&mut is_next) => _ = names.insert(name),
            _ => {}
        }
    }
    names
}
