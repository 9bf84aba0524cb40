// Shapes, gradients and clips are in records: runs of texels, written by encode/records.rs. Their
// coordinates start at the offset of the quad's paint.

@group(2) @binding(0) var records: texture_2d<u32>;

fn table_texel(at: u32) -> vec2u {
    return vec2u(at % TABLE_WIDTH, at / TABLE_WIDTH);
}

fn words(at: u32) -> vec4u {
    return textureLoad(records, table_texel(at), 0);
}

fn floats(at: u32) -> vec4f {
    return bitcast<vec4f>(words(at));
}

fn unpack_color(word: u32) -> vec4f {
    return premultiply(vec4f((vec4u(word) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0);
}

// A device pixel, seen in an item's own coordinates.
struct Spot {
    point: vec2f,
    // How `point` moves with one pixel to the right, and one down.
    right: vec2f,
    down: vec2f,
    // The pixel's size along the item's axes.
    pixel: vec2f,
    // Two words whose meaning depends on the record that this heads.
    extra: vec2u,
}

const SPOT_TEXELS = 2u;

fn read_spot(at: u32, position: vec2f) -> Spot {
    let inverse = floats(at);
    let rest = words(at + 1u);
    let moved = position - bitcast<vec2f>(rest.xy);
    let pixel = sqrt(inverse.xy * inverse.xy + inverse.zw * inverse.zw);
    return Spot(inverse.xy * moved.x + inverse.zw * moved.y, inverse.xy, inverse.zw, pixel, rest.zw);
}

// Where the item's own origin is.
fn spot_origin(at: u32) -> vec2f {
    return floats(at + 1u).xy;
}

// How much a function with this gradient changes across the pixel.
fn change_across(spot: Spot, slope: vec2f) -> f32 {
    return length(vec2f(dot(slope, spot.right), dot(slope, spot.down)));
}
