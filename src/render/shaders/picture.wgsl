// Samples the view's region of `source` at `pixel`, with bilinear filtering.
fn picture_at(pixel: vec2f) -> vec4f {
    let size = vec2f(view.region.zw);
    let place = (pixel - view.corner) / view.stride;
    let texel = vec2f(view.region.xy) + clamp(place, vec2f(0.5), size - 0.5);
    let color = textureSampleLevel(source, source_sampler, texel / vec2f(textureDimensions(source)), 0.0);
    let inside = saturate(place + 0.5) * saturate(size + 0.5 - place);
    return color * select(inside.x * inside.y, 1.0, view.is_endless != 0u);
}
