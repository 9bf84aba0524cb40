// The app's own scene: rings that spread from the middle.

struct Frame {
    phase: f32,
    // 1 where the target encodes to sRGB itself, and so takes linear light.
    linear: f32,
}

@group(0) @binding(0) var<uniform> frame: Frame;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) point: vec2f,
}

@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let point = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Corner(vec4f(point, 0.0, 1.0), point);
}

@fragment
fn shade(in: Corner) -> @location(0) vec4f {
    let rings = 0.5 + 0.5 * sin(14.0 * length(in.point) - frame.phase);
    let sky = mix(vec3f(0.95, 0.45, 0.3), vec3f(0.2, 0.25, 0.7), in.point.y * 0.5 + 0.5);
    let color = sky * (0.8 + 0.2 * rings);
    return vec4f(pow(color, vec3f(mix(1.0, 2.2, frame.linear))), 1.0);
}
