const TURN = 6.28318530718;

// Set by any function that finds a discontinuity in a paint's colour within the pixel.
var<private> jumps: bool;

// A run of at least two stops, from offset 0 to offset 1.
struct Stops {
    first: u32,
    last: u32,
}

struct Stop {
    offset: f32,
    color: vec4f,
}

fn read_stop(at: u32) -> Stop {
    return unpack_stop(words(at));
}

fn unpack_stop(texel: vec4u) -> Stop {
    let channels = (texel.yyzz >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u);
    return Stop(bitcast<f32>(texel.x), vec4f(vec4i(channels)) / 65535.0);
}

// The stop that starts the segment around `t`.
fn find_stop(stops: Stops, t: f32) -> u32 {
    var low = stops.first;
    var high = stops.last;
    loop {
        let middle = (low + high) >> 1u;
        let reached = floats(middle).x <= t;
        low = select(low, middle, reached);
        high = select(middle, high, reached);
        if high <= low + 1u {
            break;
        }
    }
    return low;
}

fn mix_stops(a: Stop, b: Stop, t: f32) -> vec4f {
    return mix(a.color, b.color, saturate((t - a.offset) / max(b.offset - a.offset, 1e-9)));
}

// The colour at one point, which is enough for a ramp with no hard stop. The search starts where
// evenly spaced stops would put `t`, so most pixels read only the two stops that they mix.
fn ramp_color(stops: Stops, t: f32) -> vec4f {
    var low = stops.first;
    var high = stops.last - 1u;
    var at = min(low + u32(i32(saturate(t) * f32(i32(stops.last - low)))), high);
    var a: vec4u;
    var b: vec4u;
    loop {
        a = words(at);
        b = words(at + 1u);
        let earlier = t < bitcast<f32>(a.x) && at > low;
        let later = t > bitcast<f32>(b.x) && at < high;
        if !(earlier || later) {
            break;
        }
        high = select(high, at - 1u, earlier);
        low = select(at + 1u, low, earlier);
        at = (low + high) >> 1u;
    }
    return mix_stops(unpack_stop(a), unpack_stop(b), t);
}

// The mean colour from `begin` over `extent`. Averaging is what anti-aliases hard stops.
fn ramp_mean(stops: Stops, repeating: bool, begin: f32, extent: f32) -> vec4f {
    let width = clamp(extent, 1e-6, select(1e20, 1.0, repeating));
    let start = select(begin, fract(begin), repeating);
    let head = read_stop(stops.first);
    let before = clamp(-start, 0.0, width);
    let after = select(clamp(start - 1.0 + width, 0.0, width), 0.0, repeating);
    var sum = head.color * before + read_stop(stops.last).color * after;
    var total = before + after;

    var t = saturate(start);
    var at = find_stop(stops, t);
    var a = read_stop(at);
    for (var walked = stops.first; walked <= stops.last; walked++) {
        let b = read_stop(at + 1u);
        let part = max(min(b.offset - t, width - total), 0.0);
        sum += mix_stops(a, b, t + 0.5 * part) * part;
        total += part;
        at++;
        a = b;
        if total >= width * 0.9999 || (at == stops.last && !repeating) {
            break;
        }
        jumps |= walked > stops.first || at == stops.last;
        if at == stops.last {
            at = stops.first;
            a = head;
        }
        t = a.offset;
    }
    return sum / max(total, 1e-12);
}

// A gradient's measure at `point`, and its slope. `geometry` is an origin and then, for a linear
// gradient, its direction over its length; for a radial one, its inverse radii; for a conic one,
// its first angle.
fn measure(kind: u32, geometry: vec4f, point: vec2f) -> vec3f {
    let away = point - geometry.xy;
    if kind == LAYER_LINEAR {
        return vec3f(dot(away, geometry.zw), geometry.zw);
    }
    if kind == LAYER_RADIAL {
        let unit = away * geometry.zw;
        let radius = length(unit);
        return vec3f(radius, unit / max(radius, 1e-20) * geometry.zw);
    }
    // The nudge gives the centre an angle, and keeps `atan2` off its axes.
    let arm = away + vec2f(1e-5, -2e-5);
    let turns = fract(atan2(arm.x, -arm.y) / TURN - geometry.z);
    return vec3f(turns, vec2f(-arm.y, arm.x) / (TURN * max(dot(arm, arm), 1e-12)));
}

// `span` holds the measure at the first stop, and the offsets in one unit of measure.
fn gradient_color(kind: u32, stops: Stops, repeating: bool, span: vec2f, at: f32, change: f32) -> vec4f {
    // A pixel on a conic gradient's seam is in two parts: one at each end of the turn.
    let conic = kind == LAYER_CONIC;
    let width = select(change, min(change, 1.0), conic);
    var start = select(at - 0.5 * width, fract(at - 0.5 * width), conic);
    var share = select(1.0, saturate((1.0 - start) / max(width, 1e-9)), conic);
    var left = 1.0;
    var color = vec4f(0.0);
    loop {
        color += share * ramp_mean(stops, repeating, (start - span.x) * span.y, share * width * span.y);
        left -= share;
        if !(left > 1e-4) {
            break;
        }
        jumps = true;
        start = 0.0;
        share = left;
    }
    return color;
}

// Noise of under half a level, which leaves whole levels as they are. `position` is from the item's
// origin, so that an item looks the same wherever it is scrolled to.
fn dither(color: vec4f, position: vec2f) -> vec4f {
    let cell = bitcast<vec2u>(vec2i(floor(position)));
    let noise = (f32((cell.x * 49471u + cell.y * 37345u) & 65535u) / 65536.0 - 0.5) * (0.96 / 255.0);
    return color + noise * vec4f(vec3f(step(1e-4, color.a)), f32(color.a > 1e-4 && color.a < 0.9999));
}
