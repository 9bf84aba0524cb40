// Any panel. Its record is a spot, the outer and inner shapes, the sides if any, and the layers.
// The spot's extra words are the record's length and the place of the bound layer.
//
// The pixel is split into the part inside the border and the part under it, and each is painted
// whole. So nothing bleeds past the border, and there is no gap inside it.
fn panel_color(at: u32, flags: u32, position: vec2f, fill: vec4f, border: vec4f) -> vec4f {
    let spot = read_spot(at, position);
    let shape = read_shape(at + SPOT_TEXELS);
    let outer = shape_coverage(shape, spot);
    let inner = min(outer, shape_coverage(read_shape(at + SPOT_TEXELS + SHAPE_TEXELS), spot));
    let band = outer - inner;

    var bound = vec4f(0.0);
    if has(flags, IMAGE | SHADER) {
        bound = bound_color(read_layer(at + spot.extra.y), spot, flags);
    }

    var inside = fill;
    var under = fill;
    var edge = border;
    var painted = false;
    let sides = at + SPOT_TEXELS + 2u * SHAPE_TEXELS;
    var next = sides + select(0u, SIDES_TEXELS, has(flags, SIDES));
    while next < at + spot.extra.x {
        let layer = read_layer(next);
        let color = layer_color(layer, spot, bound);
        var shares = vec2f(1.0);
        if (layer.options & LAYER_INSET) != 0u {
            let covered = shape_coverage(read_shape(next + LAYER_TEXELS), spot);
            shares = saturate(vec2f(covered, covered - inner) / max(vec2f(inner, band), vec2f(1e-6)));
        }
        if (layer.options & LAYER_BORDER) != 0u {
            edge = color;
            painted = true;
        } else {
            inside = over(color * shares.x, inside);
            under = over(color * shares.y, under);
        }
        next = layer.next;
    }
    if has(flags, SIDES) && band > 0.0 {
        edge = sides_color(sides, shape, spot, edge, painted);
    }
    return inside * inner + over(edge, under) * band;
}

// The blurred backdrop, which has one texel for `stride` pixels of `region` (corner and size).
fn backdrop_color(region: vec4f, stride: f32, position: vec2f) -> vec4f {
    let last = floor((region.zw - 0.5) / stride);
    let place = clamp((position - region.xy) / stride - 0.5, vec2f(0.0), last);
    let low = vec2i(place);
    let high = min(low + 1, vec2i(last));
    let along = fract(place);
    let top = mix(textureLoad(source, low, 0), textureLoad(source, vec2i(high.x, low.y), 0), along.x);
    let bottom = mix(textureLoad(source, vec2i(low.x, high.y), 0), textureLoad(source, high, 0), along.x);
    return mix(top, bottom, along.y);
}
