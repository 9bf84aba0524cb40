// The share of a unit Gaussian below `deviations`, within 0.0003 (Abramowitz and Stegun 7.1.27).
fn gaussian_below(deviations: vec4f) -> vec4f {
    let x = min(abs(deviations) * 0.70710678, vec4f(8.0));
    let sum = 1.0 + x * (0.278393 + x * (0.230389 + x * (0.000972 + x * 0.078108)));
    let tail = 0.5 / (sum * sum * sum * sum);
    return select(1.0 - tail, tail, deviations < vec4f(0.0));
}

const CORNER_SLICES = 6;

// A blurred rectangle has a closed form. The pieces that the corners cut off are subtracted from
// it, each summed in slices that are blurred exactly along their length.
fn blurred_shape(shape: Shape, point: vec2f, sigma: f32) -> f32 {
    let depths = side_depths(shape.rect, point) / sigma;
    let sides = gaussian_below(depths);
    let straight = saturate(sides.xy + sides.zw - 1.0);

    let rx = max(shape.rx / sigma, vec4f(1e-6));
    let ry = max(shape.ry / sigma, vec4f(1e-6));
    if !any((depths.wyyw < rx + 3.0) & (depths.xxzz < ry + 3.0)) {
        return straight.x * straight.y;
    }

    // Slices run across the nearest part of the curve, where their lengths differ least.
    let flat = select((ry - depths.xxzz) * rx * rx - (rx - depths.wyyw) * ry * ry, rx - ry, shape.bevel) > vec4f(0.0);
    let along = select(depths.xxzz, depths.wyyw, flat);
    let across = select(depths.wyyw, depths.xxzz, flat);
    let run = select(ry, rx, flat);
    let rise = select(rx, ry, flat);
    let behind = gaussian_below(-across);

    var at = clamp(along - 3.0, vec4f(0.0), run);
    let slice = (clamp(along + 3.0, vec4f(0.0), run) - at) / f32(CORNER_SLICES);
    var below = gaussian_below(at - along);
    var cut = vec4f(0.0);
    for (var i = 0; i < CORNER_SLICES; i++) {
        let x = saturate(1.0 - (at + 0.5 * slice) / run);
        let round_y = sqrt(1.0 - x * x);
        let y = select(select(round_y, sqrt(round_y * sqrt(1.0 + x * x)), shape.squircle), 1.0 - x, shape.bevel);
        at += slice;
        let above = gaussian_below(at - along);
        cut += (above - below) * (gaussian_below(rise * (1.0 - y) - across) - behind);
        below = above;
    }
    return saturate(straight.x * straight.y - dot(cut, vec4f(1.0)));
}

// The coverage that leaves `share` of a pixel in shadow, once a panel whose edge has `alpha` is drawn
// over the part `panel` of it. With `share` itself, the page would show through at the seam.
fn under_panel(share: f32, panel: f32, alpha: f32) -> f32 {
    return saturate(share / max(1.0 - panel * alpha, 1e-3));
}

// The record is a spot, the shape that is blurred, and the panel's. The spot's extra words are the
// standard deviation and whether the shadow is inset.
fn shadow_coverage(at: u32, position: vec2f, alpha: f32) -> f32 {
    let spot = read_spot(at, position);
    let shape = read_shape(at + SPOT_TEXELS);
    let panel = shape_coverage(read_shape(at + SPOT_TEXELS + SHAPE_TEXELS), spot);
    let sigma = bitcast<f32>(spot.extra.x);
    let inset = spot.extra.y != 0u;
    if sigma == 0.0 {
        // A difference, unlike a product, leaves no fringe where the two edges coincide.
        return under_panel((shape_coverage(shape, spot) - panel) * select(1.0, -1.0, inset), panel, alpha);
    }
    // The pixel's own width blurs a little more.
    let blurred = blurred_shape(shape, spot.point, sqrt(sigma * sigma + spot.pixel.x * spot.pixel.y / 12.0));
    return select(under_panel(blurred * (1.0 - panel), panel, alpha), (1.0 - blurred) * panel, inset);
}

// A shadow in a plain box. `rect` is the panel's. `sizes` holds the panel's radius, the shadow's
// radius, the standard deviation, and the spread plus 1024. `offset` is in sixteenths of a pixel.
// This is `blurred_shape` for the nearest corner alone, with one slice per vector lane.
fn soft_shadow(rect: vec4f, sizes: vec4f, offset: vec2f, position: vec2f, alpha: f32) -> f32 {
    let sigma = sqrt(sizes.z * sizes.z + 1.0 / 12.0);
    let point = position - offset / 16.0;
    let depths = (vec4f(point - rect.xy, rect.zw - point) + (sizes.w - 1024.0)) / sigma;
    let sides = gaussian_below(depths);
    let straight = saturate(sides.xy + sides.zw - 1.0);

    let nearest = min(depths.xy, depths.zw);
    let along = max(nearest.x, nearest.y);
    let across = min(nearest.x, nearest.y);
    let radius = max(sizes.y / sigma, 1e-6);
    let first = clamp(along - 3.0, 0.0, radius);
    let slice = (clamp(along + 3.0, 0.0, radius) - first) / 4.0;
    let edges = first + slice * vec4f(0.0, 1.0, 2.0, 3.0);
    let x = saturate(1.0 - (edges + 0.5 * slice) / radius);
    let below = gaussian_below(edges - along);
    let ends = gaussian_below(vec4f(first + 4.0 * slice - along, -across, 0.0, 0.0));
    let heights = gaussian_below(radius * (1.0 - sqrt(1.0 - x * x)) - across) - ends.y;
    let cut = dot(vec4f(below.yzw, ends.x) - below, heights);

    let panel = saturate(0.5 - plain_distance(rect, sizes.xxxx, position));
    return under_panel(saturate(straight.x * straight.y - cut) * (1.0 - panel), panel, alpha);
}
