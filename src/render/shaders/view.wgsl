// The uniforms of every pass. This mirrors `View` in pass_recorder.rs.
struct View {
    // The pixel at the top left of the attachment, and the attachment's size.
    origin: vec2f,
    extent: vec2f,
    // The texels of `source` that an effect reads: corner and size.
    region: vec4i,
    // The pixel at the region's corner. `stride` is the pixels per texel.
    corner: vec2f,
    stride: f32,
    // A blur's standard deviation, or a group's opacity.
    amount: f32,
    time: f32,
    scale: f32,
    // Whether samples outside the region extend its edges. Otherwise they are transparent.
    is_endless: u32,
    // How many colour matrices there are, or which blend mode.
    count: u32,
    // Parameters whose meaning each effect's entry point documents.
    data: array<vec4f, 20>,
}

@group(0) @binding(0) var<uniform> view: View;
@group(1) @binding(0) var source: texture_2d<f32>;
@group(1) @binding(1) var source_sampler: sampler;
