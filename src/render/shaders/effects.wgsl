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

// `data` holds the rows of the colour matrices.
@fragment
fn recolor(@builtin(position) at: vec4f) -> @location(0) vec4f {
    var color = straighten(picture_at(at.xy + view.origin));
    for (var row = 0u; row < 4u * view.count; row += 4u) {
        let rows = mat4x4f(view.data[row], view.data[row + 1u], view.data[row + 2u], view.data[row + 3u]);
        let next = saturate(vec4f(color.rgb, 1.0) * rows);
        color = vec4f(next.rgb, next.a * color.a);
    }
    return premultiply(color) * view.amount;
}

// A Gaussian along the axis in `data`, mirrored at the ends of an endless region. A wide blur
// changes slowly, so it is worked out only once in `stride` pixels, which keeps its cost level.
// `corner` is the place in the region of the attachment's corner.
@fragment
fn blur(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let axis = vec2i(view.data[0].xy);
    let center = dot(view.corner + at.xy * view.stride, view.data[0].xy);
    let count = dot(view.region.zw, axis);
    let line = view.region.xy + vec2i(view.corner + at.xy) * axis.yx;
    let reach = 3.0 * view.amount;
    var sum = vec4f(0.0);
    var total = 0.0;
    for (var tap = floor(center - reach) + 0.5; tap < center + reach + 0.5; tap += 1.0) {
        let folded = i32(abs(tap)) % (2 * count);
        let index = min(folded, 2 * count - 1 - folded);
        let deviations = (tap - center) / view.amount;
        let weight = exp(-0.5 * deviations * deviations);
        let is_there = view.is_endless != 0u || (tap > 0.0 && tap < f32(count));
        sum += select(0.0, weight, is_there) * textureLoad(source, line + index * axis, 0);
        total += weight;
    }
    return sum / total;
}
