// Passes that fill the scissor rectangle.

// The blend constant holds the colour.
@fragment
fn erase() -> @location(0) vec4f {
    return vec4f(1.0);
}

@fragment
fn blend_group(@builtin(position) at: vec4f) -> @location(0) vec4f {
    return textureLoad(source, vec2i(at.xy) + view.region.xy, 0) * view.amount;
}

// A Gaussian along `axis`, mirrored at the region's ends. A wide blur changes slowly, so it is
// worked out only once in `stride` pixels, which keeps its cost level.
@fragment
fn blur(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let center = dot(at.xy, vec2f(view.axis)) * view.stride;
    let count = dot(view.region.zw, view.axis);
    let line = view.region.xy + vec2i(at.xy) * view.axis.yx;
    let reach = 3.0 * view.amount;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = floor(center - reach) + 0.5; tap < center + reach + 0.5; tap += 1.0) {
        let folded = i32(abs(tap)) % (2 * count);
        let index = min(folded, 2 * count - 1 - folded);
        let deviations = (tap - center) / view.amount;
        let weight = exp(-0.5 * deviations * deviations);
        sum += weight * textureLoad(source, line + index * view.axis, 0);
        total += weight;
    }
    return sum / total;
}
