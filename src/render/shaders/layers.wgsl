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

// The number of the tile that holds `point`, along each axis.
fn tile_at(point: vec2f, period: vec2f) -> vec2f {
    let repeats = period > vec2f(0.0);
    return select(vec2f(0.0), floor(point / select(vec2f(1.0), period, repeats)), repeats);
}

// The colour of the one image or shader that a quad can have. It is worked out once, outside all
// loops, so that a shader can take derivatives.
fn bound_color(layer: Layer, spot: Spot, shape: Shape, flags: u32) -> vec4f {
    let point = spot.point - layer.tile.xy;
    let tiles = tile_at(point, layer.period);
    let uv = (point - tiles * layer.period) / layer.tile.zw;
    let texels = vec2f(textureDimensions(source)) * spot.pixel / layer.tile.zw;
    image_level = log2(max(texels.x, texels.y)) - 0.25;
    image_is_linear = (layer.options & LAYER_DECODED) != 0u;
    if has(flags, SHADER) {
        let corner = layer.tile.xy + tiles * layer.period;
        let size = layer.tile.zw / view.scale;
        let rect = (shape.rect - corner.xyxy) / view.scale;
        app_panel = AppPanel(size, rect, min(shape.rx, shape.ry) / view.scale);
        let time = select(0.0, view.time, (layer.options & LAYER_ANIMATED) != 0u);
        return premultiply(tamed(app_paint(uv, size, time, layer.payload)));
    }
    return image_color(uv);
}

var<private> image_level: f32;
var<private> image_is_linear: bool;

fn image_color(uv: vec2f) -> vec4f {
    let color = textureSampleLevel(source, source_sampler, uv, image_level);
    if image_is_linear {
        return premultiply(vec4f(to_encoded(straighten(color).rgb), color.a));
    }
    return color;
}

// For apps' shaders.
fn image_at(uv: vec2f) -> vec4f {
    return straighten(image_color(uv));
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
