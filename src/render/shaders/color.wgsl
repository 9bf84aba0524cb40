// Colours, which are premultiplied unless a name says otherwise.

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

fn straighten(color: vec4f) -> vec4f {
    return vec4f(saturate(color.rgb / max(color.a, 1e-6)), color.a);
}

fn over(top: vec4f, bottom: vec4f) -> vec4f {
    return top + bottom * (1.0 - top.a);
}

// Metal's fast math assumes that no value is NaN or infinite, not even one that `select` leaves
// out. So nothing here divides by zero or takes its logarithm, and an app's colour is judged by its
// bits, since a comparison of floats may be compiled away.

fn to_encoded(color: vec3f) -> vec3f {
    let toe = vec3f(0.0031308);
    return select(1.055 * pow(max(color, toe), vec3f(1.0 / 2.4)) - 0.055, color * 12.92, color <= toe);
}

// Keeps each channel from 0 to 1, with 0 for NaN. The bits of positive floats are in their order,
// and those of NaN and of negative floats come after infinity's.
fn tamed(color: vec4f) -> vec4f {
    const ONE = vec4u(0x3f800000u);
    const INFINITE = vec4u(0x7f800000u);
    let bits = bitcast<vec4u>(color);
    // WebGL2 has no `select` by a vector of conditions for integers.
    return bitcast<vec4f>(min(bits, ONE) * vec4u(bits <= INFINITE));
}
