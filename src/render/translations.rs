//! Tests that every shader becomes HLSL and MSL, as wgpu makes it on Windows and macOS.

use naga::back::{hlsl, msl};
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::batch::HARDWARE_PIPELINES;
use super::pipelines::{EFFECTS, PRESENT};
use super::quad::Flags;
use super::source::{filter_source, quad_source};
use crate::Shader;

/// The oldest versions that wgpu asks for: FXC's shader model, and the Metal of macOS 10.13.
#[track_caller]
fn assert_translates(source: &str) {
    let module = naga::front::wgsl::parse_str(source)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    let info = Validator::new(ValidationFlags::all(), Capabilities::empty())
        .validate(&module)
        .unwrap_or_else(|error| panic!("{}", error.emit_to_string(source)));
    assert!(module.entry_points.len() >= 2);

    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V5_1, ..Default::default() };
    let (mut text, pipeline) = (String::new(), Default::default());
    let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
    let names = written.unwrap().entry_point_names;
    assert_eq!(names.len(), module.entry_points.len());
    names.into_iter().for_each(|name| assert!(text.contains(&name.unwrap())));

    let options = msl::Options { lang_version: (2, 0), ..Default::default() };
    let (text, written) = msl::write_string(&module, &info, &options, &Default::default()).unwrap();
    assert_eq!(written.entry_point_names.len(), module.entry_points.len());
    written.entry_point_names.into_iter().for_each(|name| assert!(text.contains(&name.unwrap())));
}

#[test]
fn the_quad_shader_translates_with_each_set_of_features() {
    for features in
        HARDWARE_PIPELINES.into_iter().chain([Flags::PLAIN, Flags::FLAT, Flags::FEATURES])
    {
        for software in [false, true] {
            assert_translates(&quad_source(features, None, software));
        }
    }
}

#[test]
fn an_apps_paint_translates_with_parameters_and_derivatives() {
    let source = "struct Look { tint: vec4f, half: f32 }
        fn paint(uv: vec2f, size: vec2f, time: f32, look: Look) -> vec4f {
            return look.tint * smoothstep(0.0, fwidth(uv.x), uv.x - look.half);
        }";
    let shader = Shader::new(source).unwrap();
    assert_translates(&quad_source(Flags::FEATURES, Some(shader.program()), false));
    assert_translates(&filter_source(Some(shader.program())));
}

#[test]
fn effects_and_presenting_translate() {
    assert_translates(EFFECTS);
    assert_translates(PRESENT);
}
