// An app's shader over a picture. `data` holds the linear map from `uv` to pixels, its inverse,
// the pixel where `uv` is zero with the panel's size, the panel's radii, and then the shader's parameters.

fn floats(at: u32) -> vec4f {
    return view.data[at];
}

fn image_at(uv: vec2f) -> vec4f {
    return straighten(picture_at(floats(0u).xy * uv.x + floats(0u).zw * uv.y + floats(2u).xy));
}

@fragment
fn shader_filter(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let moved = at.xy + view.origin - floats(2u).xy;
    let uv = floats(1u).xy * moved.x + floats(1u).zw * moved.y;
    let size = floats(2u).zw;
    app_panel = AppPanel(size, vec4f(0.0, 0.0, size), floats(3u));
    return premultiply(tamed(app_paint(uv, size, view.time, 4u)));
}
