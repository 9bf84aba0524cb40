// Boxes with corners. Each vec4f holds one value for each corner, clockwise from the top left.

struct Shape {
    rect: vec4f,
    rx: vec4f,
    ry: vec4f,
    squircle: vec4<bool>,
    bevel: vec4<bool>,
}

const SHAPE_TEXELS = 3u;

// The signs of the radii say what curve a corner is.
fn read_shape(at: u32) -> Shape {
    let rx = floats(at + 1u);
    let ry = floats(at + 2u);
    return Shape(floats(at), abs(rx), abs(ry), rx < vec4f(0.0), ry < vec4f(0.0));
}

// How far `point` is inside the top, right, bottom and left sides.
fn side_depths(rect: vec4f, point: vec2f) -> vec4f {
    return vec4f(point.y - rect.y, rect.z - point.x, rect.w - point.y, point.x - rect.x);
}

// The share of the pixel that the shape covers. All four corners are tested, since one may reach
// past the middle of the box.
fn shape_coverage(shape: Shape, spot: Spot) -> f32 {
    let depths = side_depths(shape.rect, spot.point);
    let sides = saturate(depths / spot.pixel.yxyx + 0.5);
    let straight = saturate(sides.xy + sides.zw - 1.0);

    if !any((depths.wyyw < shape.rx) & (depths.xxzz < shape.ry)) {
        return straight.x * straight.y;
    }

    // In each corner's own unit square, the curve is where a norm of (x, y) is 1.
    let per_x = 1.0 / max(shape.rx, vec4f(1e-3));
    let per_y = 1.0 / max(shape.ry, vec4f(1e-3));
    let x = clamp(1.0 - depths.wyyw * per_x, vec4f(1e-4), vec4f(1e3));
    let y = clamp(1.0 - depths.xxzz * per_y, vec4f(1e-4), vec4f(1e3));
    let fourth = sqrt(sqrt(x * x * x * x + y * y * y * y));
    let norm = select(select(sqrt(x * x + y * y), fourth, shape.squircle), x + y, shape.bevel);

    // (norm - 1) divided by its screen-space gradient is the distance from the curve in pixels.
    let slope_x = norm_slope(shape, x / norm) * per_x * vec4f(-1.0, 1.0, 1.0, -1.0);
    let slope_y = norm_slope(shape, y / norm) * per_y * vec4f(-1.0, -1.0, 1.0, 1.0);
    let right = slope_x * spot.right.x + slope_y * spot.right.y;
    let down = slope_x * spot.down.x + slope_y * spot.down.y;
    let curved = saturate(0.5 - (norm - 1.0) * inverseSqrt(right * right + down * down + 1e-30));
    let cut = select(vec4f(1.0), curved, min(min(x, y), shape.rx) > vec4f(1e-4));
    return min(straight.x * straight.y, min(min(cut.x, cut.y), min(cut.z, cut.w)));
}

fn norm_slope(shape: Shape, unit: vec4f) -> vec4f {
    return select(select(unit, unit * unit * unit, shape.squircle), vec4f(1.0), shape.bevel);
}

// A run of clips, each of which says whether another follows.
fn clip_coverage(first: u32, position: vec2f) -> f32 {
    var coverage = 1.0;
    var at = first;
    loop {
        let spot = read_spot(at, position);
        coverage *= shape_coverage(read_shape(at + SPOT_TEXELS), spot);
        at += SPOT_TEXELS + SHAPE_TEXELS;
        if spot.extra.x == 0u {
            break;
        }
    }
    return coverage;
}
