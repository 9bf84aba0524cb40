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
        bound = bound_color(read_layer(at + spot.extra.y), spot, shape, flags);
    }

    let sides = at + SPOT_TEXELS + 2u * SHAPE_TEXELS;
    let layers = vec2u(sides + select(0u, SIDES_TEXELS, has(flags, SIDES)), at + spot.extra.x);
    let bare = Coats(fill, fill, border, false, 0u);

    var coats = bare;
    for (var sample = 0u; ; sample++) {
        let next = paint_layers(bare, layers, spot, sample_of(spot, sample), bound, vec2f(inner, band));
        let weight = 1.0 / f32(max(sample, 1u));
        coats = Coats(
            mix(coats.inside, next.inside, weight), mix(coats.under, next.under, weight),
            mix(coats.edge, next.edge, weight), next.painted, 0u,
        );
        // Two layers that each cover half a pixel may cover all of it, as in a chequerboard. So
        // where several have an edge, the pixel is painted again, as the mean of many points.
        if !has(flags, SEAMS) || sample == SAMPLES || (sample == 0u && next.splits < 2u) {
            break;
        }
    }
    if has(flags, SIDES) && band > 0.0 {
        coats.edge = sides_color(sides, shape, spot, coats.edge, coats.painted, band);
    }
    return coats.inside * inner + over(coats.edge, coats.under) * band;
}

// The fill inside the border, the fill under the border, and the border's own colour.
struct Coats {
    inside: vec4f,
    under: vec4f,
    edge: vec4f,
    // Whether a layer paints the border.
    painted: bool,
    // The number of layers whose colour jumps within the pixel.
    splits: u32,
}

// Adds the layers from `layers.x` up to `layers.y`, as they are at `sample`. `parts` holds the
// shares of the pixel that are inside the border and under it.
fn paint_layers(bare: Coats, layers: vec2u, spot: Spot, sample: Spot, bound: vec4f, parts: vec2f) -> Coats {
    var coats = bare;
    var next = layers.x;
    while next < layers.y {
        let layer = read_layer(next);
        jumps = false;
        let color = layer_color(layer, sample, bound);
        var shares = vec2f(1.0);
        if (layer.options & LAYER_INSET) != 0u {
            let covered = shape_coverage(read_shape(next + LAYER_TEXELS), spot);
            shares = saturate(vec2f(covered, covered - parts.x) / max(parts, vec2f(1e-6)));
        }
        if (layer.options & LAYER_BORDER) != 0u {
            coats.edge = color;
            coats.painted = true;
        } else {
            coats.inside = over(color * shares.x, coats.inside);
            coats.under = over(color * shares.y, coats.under);
            coats.splits += u32(jumps);
        }
        next = layer.next;
    }
    return coats;
}

const SAMPLES = 16u;

// Sample 0 is the whole pixel. The others are point samples, no two in one row or column, and none
// on a diagonal.
fn sample_of(spot: Spot, sample: u32) -> Spot {
    let cell = vec2f(vec2u(sample, 5u * sample + 2u) % SAMPLES);
    let offset = select((cell + 0.5) / f32(SAMPLES) - 0.5, vec2f(0.0), sample == 0u);
    let size = select(1.0 / 64.0, 1.0, sample == 0u);
    let point = spot.point + offset.x * spot.right + offset.y * spot.down;
    return Spot(point, spot.right * size, spot.down * size, spot.pixel * size, spot.extra);
}
