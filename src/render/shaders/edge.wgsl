// The distance to a panel's edge, for plain quads and for apps' shaders.

// The signed distance from a box whose corners are circular, and each within its own quarter.
fn plain_distance(rect: vec4f, radii: vec4f, point: vec2f) -> f32 {
    let before = point - rect.xy;
    let after = rect.zw - point;
    let pair = select(radii.wz, radii.xy, before.y < after.y);
    let radius = select(pair.y, pair.x, before.x < after.x);
    let beyond = radius - min(before, after);
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The panel that an app's shader paints, in logical pixels from the origin of its `uv`.
struct AppPanel {
    size: vec2f,
    rect: vec4f,
    radii: vec4f,
}

var<private> app_panel: AppPanel;

// Each corner counts as the largest circle that fits it.
fn edge_distance(uv: vec2f) -> f32 {
    let half = 0.5 * (app_panel.rect.zw - app_panel.rect.xy);
    let radii = min(app_panel.radii, vec4f(min(half.x, half.y)));
    return -plain_distance(app_panel.rect, radii, uv * app_panel.size);
}
