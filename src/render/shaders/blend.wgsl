// CSS's blend modes, on straight colours.

// A copy of the layer below. `view.data[0].xy` is the pixel at its origin.
@group(2) @binding(0) var below: texture_2d<f32>;

fn luminosity(color: vec3f) -> f32 {
    return dot(color, vec3f(0.3, 0.59, 0.11));
}

fn least(color: vec3f) -> f32 {
    return min(color.r, min(color.g, color.b));
}

fn most(color: vec3f) -> f32 {
    return max(color.r, max(color.g, color.b));
}

// CSS's SetLum: a result that is out of range is pulled towards the grey of the same luminosity.
fn with_luminosity(color: vec3f, like: vec3f) -> vec3f {
    let grey = luminosity(like);
    let tint = color - luminosity(color);
    let room = vec2f(grey, 1.0 - grey) / max(vec2f(-least(tint), most(tint)), vec2f(1e-6));
    return grey + tint * min(1.0, min(room.x, room.y));
}

fn with_saturation(color: vec3f, like: vec3f) -> vec3f {
    return (color - least(color)) * (most(like) - least(like)) / max(most(color) - least(color), 1e-6);
}

fn hard_light(back: vec3f, front: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - back) * (1.0 - front), 2.0 * back * front, front <= vec3f(0.5));
}

fn soft_light(back: vec3f, front: vec3f) -> vec3f {
    let lifted = select(sqrt(back), ((16.0 * back - 12.0) * back + 4.0) * back, back <= vec3f(0.25));
    return back + (2.0 * front - 1.0) * select(lifted - back, back * (1.0 - back), front <= vec3f(0.5));
}

fn dodge(back: vec3f, front: vec3f) -> vec3f {
    return saturate(back / max(1.0 - front, vec3f(1e-6)));
}

// The modes are numbered as `BlendMode` lists them.
fn blended(mode: u32, back: vec3f, front: vec3f) -> vec3f {
    switch mode {
        case 1u: { return back * front; }
        case 2u: { return back + front - back * front; }
        case 3u: { return hard_light(front, back); }
        case 4u: { return min(back, front); }
        case 5u: { return max(back, front); }
        case 6u: { return dodge(back, front); }
        case 7u: { return 1.0 - dodge(1.0 - back, 1.0 - front); }
        case 8u: { return hard_light(back, front); }
        case 9u: { return soft_light(back, front); }
        case 10u: { return abs(back - front); }
        case 11u: { return back + front - 2.0 * back * front; }
        case 12u: { return with_luminosity(with_saturation(front, back), back); }
        case 13u: { return with_luminosity(with_saturation(back, front), back); }
        case 14u: { return with_luminosity(front, back); }
        case 15u: { return with_luminosity(back, front); }
        default: { return front; }
    }
}

// The colour to composite over the layer below. Where that is transparent, the source is unblended.
@fragment
fn blend(@builtin(position) at: vec4f) -> @location(0) vec4f {
    let pixel = at.xy + view.origin;
    let front = straighten(picture_at(pixel));
    let back = straighten(textureLoad(below, vec2i(pixel - view.data[0].xy), 0));
    let color = mix(front.rgb, blended(view.count, back.rgb, front.rgb), back.a);
    return premultiply(vec4f(color, front.a * view.amount));
}
