// Copies a target, which is sRGB-encoded and premultiplied, to a texture of the app's.

@group(0) @binding(0) var source: texture_2d<f32>;

fn to_linear(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn copy_encoded(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(at.xy), 0);
}

// An sRGB attachment encodes on write, so decoding here leaves it with the target's bytes.
@fragment
fn copy_linear(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(at.xy), 0);
    return vec4f(to_linear(color.rgb), color.a);
}

// The attachment blends in linear light, so the colour is premultiplied there.
@fragment
fn blend_linear(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let color = textureLoad(source, vec2i(at.xy), 0);
    return vec4f(to_linear(saturate(color.rgb / max(color.a, 1e-6))) * color.a, color.a);
}
