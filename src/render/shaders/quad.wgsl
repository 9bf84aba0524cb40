// The one stream of quads. `FEATURES` says what a pipeline can draw, and the rest compiles away.

@group(2) @binding(1) var glyph_atlas: texture_2d<f32>;
@group(2) @binding(2) var bake_atlas: texture_2d<f32>;
// Each texel mirrors `PaintRow` in quad.rs: the offset, the fill, the border's colour and the record.
@group(2) @binding(3) var paints: texture_2d<u32>;

// A plain box is its rectangle, and then four radii in 16-bit halves, the border's width, and more
// flags. Radii and width are in sixteenths of a pixel.
const BOX_TEXELS = 2u;

fn has(flags: u32, feature: u32) -> bool {
    return (flags & (FEATURES & feature)) != 0u;
}

// This mirrors `Quad` in quad.rs.
struct Quad {
    @location(0) bounds: vec4u,
    // The atlas offset in 16-bit halves, the flags, the paint and the clips.
    @location(1) fields: vec4u,
}

// Every varying is a float and equal at the four corners, so that source.rs can strip `flat`.
// Integers have 0.5 added, so that interpolation error cannot round them down.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) rect: vec4f,
    @location(1) @interpolate(flat, either) radii: vec4f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) border_color: vec4f,
    @location(4) @interpolate(flat, either) flags_border_and_step: vec4f,
    // The record's offset and the clips' offset, each split into 16-bit halves.
    @location(5) @interpolate(flat, either) record_and_clip: vec4f,
    // From a pixel of the attachment to the quad's own coordinates.
    @location(6) @interpolate(flat, either) to_quad: vec2f,
}

fn split_words(pair: vec2u) -> vec4f {
    return vec4f(vec4i((pair.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(65535u)));
}

fn join_halves(halves: vec2f) -> u32 {
    return u32(i32(halves.x) | (i32(halves.y) << 16u));
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, quad: Quad) -> Fragment {
    let paint = textureLoad(paints, table_texel(quad.fields.z), 0);
    let to_quad = view.origin - split_words(paint.xx).xy;
    let bounds = vec4f(vec4i(quad.bounds));
    let corner = select(bounds.xy, bounds.zw, (vec2u(index) & vec2u(1u, 2u)) != vec2u(0u));
    let unit = (corner - to_quad) / view.extent;
    let to_atlas = bitcast<vec2i>(quad.fields.xx << vec2u(16u, 0u)) >> vec2u(16u);
    // A quad with no box has one whose edges are beyond every target.
    var rect = vec4f(-65536.0, -65536.0, 65536.0, 65536.0);
    var sizes = vec4u(0u);
    if FEATURES != FLAT && (quad.fields.y & BOXED) != 0u {
        rect = floats(paint.w);
        sizes = words(paint.w + 1u);
    }
    return Fragment(
        vec4f(unit.x * 2.0 - 1.0, 1.0 - unit.y * 2.0, 0.0, 1.0),
        rect,
        split_words(sizes.xy) / 16.0,
        unpack_color(paint.y),
        unpack_color(paint.z),
        vec4f(f32(i32(quad.fields.y | sizes.w)) + 0.5, f32(i32(sizes.z)) / 16.0, vec2f(to_atlas)),
        split_words(vec2u(paint.w, quad.fields.w)) + 0.5,
        to_quad + 0.5,
    );
}

fn atlas_texel(flags: u32, place: vec2i) -> vec4f {
    var texel = vec4f(0.0);
    if has(flags, GLYPH) {
        texel = textureLoad(glyph_atlas, place, 0);
    }
    if has(flags, BAKED) {
        texel = textureLoad(bake_atlas, place, 0);
        texel = select(texel, premultiply(texel), (flags & STRAIGHT) != 0u);
    }
    return texel;
}

// Blending encoded values thins light text on dark, so lighter text gets more of its edge pixels.
fn text_coverage(color: vec4f, coverage: f32) -> f32 {
    let lightness = dot(color.rgb, vec3f(0.3, 0.59, 0.11)) / max(color.a, 1e-6);
    return coverage + 0.5 * lightness * coverage * (1.0 - coverage);
}

// A smooth linear or radial gradient. Its record is the geometry, then the span, the number of
// stops and the kind, and then the stops.
fn smooth_gradient(at: u32, position: vec2f) -> vec4f {
    let geometry = floats(at);
    let head = words(at + 1u);
    let unit = (position - geometry.xy) * geometry.zw;
    let along = select(length(unit), unit.x + unit.y, head.w == LAYER_LINEAR);
    let span = bitcast<vec2f>(head.xy);
    return ramp_color(Stops(at + 2u, at + 1u + head.z), (along - span.x) * span.y);
}

fn plain_color(in: Fragment, position: vec2f, fill: vec4f, width: f32) -> vec4f {
    let inside = 0.5 - plain_distance(in.rect, in.radii, position);
    let outer = saturate(inside);
    let band = outer - saturate(inside - width);
    return fill * (outer - band * in.border_color.a) + in.border_color * band;
}

@fragment
fn fragment_main(in: Fragment) -> @location(0) vec4f {
    if FEATURES == FLAT {
        return in.color;
    }
    let position = in.position.xy + floor(in.to_quad);
    let flags = u32(i32(in.flags_border_and_step.x));
    let record = join_halves(in.record_and_clip.xy);
    let place = vec2i(position + in.flags_border_and_step.zw);
    let texel = atlas_texel(flags, place);
    let masked = has(flags, GLYPH | BAKED) && (flags & MASK) != 0u;

    var color = in.color;
    if has(flags, GLYPH | BAKED) && !masked {
        color = texel * color.a;
    }
    if has(flags, RAMP) {
        color = over(smooth_gradient(record + BOX_TEXELS, position - in.rect.xy), color);
    }
    if has(flags, BACKDROP) {
        color = textureLoad(source, place, 0);
    }

    if has(flags, PANEL) {
        color = panel_color(record, flags, position, color, in.border_color);
    } else if has(flags, SHADOW) {
        color *= shadow_coverage(record, position, in.border_color.a);
    } else if has(flags, SOFT) {
        color *= soft_shadow(in.rect, in.radii, in.flags_border_and_step.zw, position, in.border_color.a);
    } else {
        color = plain_color(in, position, color, in.flags_border_and_step.y);
    }

    if masked {
        color *= text_coverage(color, texel.a);
    }
    if has(flags, CLIP) {
        color *= clip_coverage(join_halves(in.record_and_clip.zw), position);
    }
    if has(flags, RAMP | PANEL) && (flags & DITHER) != 0u {
        var origin = in.rect.xy;
        if has(flags, PANEL) {
            origin = spot_origin(record);
        }
        color = dither(color, position - origin);
    }
    return color;
}
