// A panel's paints, laid in tiles.

struct Layer {
    kind: u32,
    options: u32,
    next: u32,
    color: vec4f,
    // Corner and size.
    tile: vec4f,
    // Along each axis: the distance between tiles, 0 for one tile, or -1 for a tile with no ends.
    period: vec2f,
    span: vec2f,
    geometry: vec4f,
    // Where the stops or a shader's parameters start. They run up to `next`.
    payload: u32,
}

// An inset layer's shape follows this many texels, and comes before the payload.
const LAYER_TEXELS = 4u;

fn read_layer(at: u32) -> Layer {
    let head = words(at);
    let spacing = floats(at + 2u);
    let payload = at + LAYER_TEXELS + select(0u, SHAPE_TEXELS, (head.y & LAYER_INSET) != 0u);
    return Layer(
        head.x, head.y, at + head.z, unpack_color(head.w),
        floats(at + 1u), spacing.xy, spacing.zw, floats(at + 3u), payload,
    );
}

// Metal's fast math assumes that no value is NaN or infinite, not even one that `select` leaves
// out. So nothing here divides by zero or takes its logarithm, and an app's colour is judged by its
// bits, since a comparison of floats may be compiled away.

fn to_encoded(color: vec3f) -> vec3f {
    let toe = vec3f(0.0031308);
    return select(1.055 * pow(max(color, toe), vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= toe);
}

// The number of the tile that holds `point`, along each axis.
fn tile_at(point: vec2f, period: vec2f) -> vec2f {
    let repeats = period > vec2f(0.0);
    return select(vec2f(0.0), floor(point / select(vec2f(1.0), period, repeats)), repeats);
}

// Keeps each channel from 0 to 1, with 0 for NaN. The bits of positive floats are in their order,
// and those of NaN and of negative floats come after infinity's.
fn tamed(color: vec4f) -> vec4f {
    const ONE = vec4u(0x3f800000u);
    const INFINITE = vec4u(0x7f800000u);
    let bits = bitcast<vec4u>(color);
    return bitcast<vec4f>(select(min(bits, ONE), vec4u(0u), bits > INFINITE));
}

// The colour of the one image or shader that a quad can have. It is worked out once, outside all
// loops, so that a shader can take derivatives.
fn bound_color(layer: Layer, spot: Spot, flags: u32) -> vec4f {
    let point = spot.point - layer.tile.xy;
    let tiles = tile_at(point, layer.period);
    let uv = (point - tiles * layer.period) / layer.tile.zw;
    if has(flags, SHADER) {
        let time = select(0.0, view.time, (layer.options & LAYER_ANIMATED) != 0u);
        let color = app_paint(uv, layer.tile.zw / view.scale, time, layer.payload);
        return premultiply(tamed(color));
    }
    let texels = vec2f(textureDimensions(source)) * spot.pixel / layer.tile.zw;
    let color = textureSampleLevel(source, source_sampler, uv, log2(max(texels.x, texels.y)) - 0.25);
    if (layer.options & LAYER_DECODED) != 0u {
        return premultiply(vec4f(to_encoded(saturate(color.rgb / max(color.a, 1e-6))), color.a));
    }
    return color;
}

fn paint_color(layer: Layer, spot: Spot, point: vec2f, bound: vec4f) -> vec4f {
    if layer.kind == LAYER_SOLID || layer.kind == LAYER_BOUND {
        return select(bound, layer.color, layer.kind == LAYER_SOLID);
    }
    let at = measure(layer.kind, layer.geometry, point);
    let stops = Stops(layer.payload, layer.next - 1u);
    let repeating = (layer.options & LAYER_REPEATING) != 0u;
    return gradient_color(layer.kind, stops, repeating, layer.span, at.x, change_across(spot, at.yz));
}

// A pixel can lie across two tiles along each axis. Each gives the colour of its own part.
fn layer_color(layer: Layer, spot: Spot, bound: vec4f) -> vec4f {
    let point = spot.point - layer.tile.xy;
    let repeats = layer.period > vec2f(0.0);
    let endless = layer.period < vec2f(0.0);
    let width = select(spot.pixel, min(spot.pixel, layer.period), repeats);
    let first = tile_at(point - 0.499 * width, layer.period);
    let last = tile_at(point + 0.499 * width, layer.period);
    let more = select(vec2f(0.0), vec2f(1.0), last > first);
    var color = vec4f(0.0);
    var tile = vec2f(0.0);
    loop {
        let center = point - (first + tile) * layer.period;
        let short = saturate(0.5 - center / width);
        let long = saturate(0.5 + (center - layer.tile.zw) / width);
        let share = select(saturate(1.0 - short - long), vec2f(1.0), endless);
        let middle = select(center + 0.5 * (short - long) * width, center, endless);
        jumps |= share.x * share.y > 0.01 && share.x * share.y < 0.99;
        color += share.x * share.y * paint_color(layer, spot, middle, bound);
        tile = select(vec2f(0.0, tile.y + 1.0), vec2f(1.0, tile.y), tile.x < more.x);
        if tile.y > more.y {
            break;
        }
    }
    return color;
}
