// What every pass knows. It mirrors `View` in canvas.rs.
struct View {
    // The target's pixel at the top left of the attachment, and the attachment's size.
    origin: vec2f,
    extent: vec2f,
    // The texels of `source` that a blur or a group reads: corner and size.
    region: vec4i,
    axis: vec2i,
    stride: f32,
    // A blur's standard deviation, or a group's opacity.
    amount: f32,
    time: f32,
    scale: f32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;
