// Borders whose sides differ, or are not one solid line. Sides count clockwise from the top.

const SIDES_TEXELS = 3u;

// Each side's share of the pixel. Sides meet on the line from the outer corner to the inner one.
fn side_shares(depths: vec4f, widths: vec4f, spot: Spot) -> vec4f {
    let relative = select(vec4f(1e30), depths / widths, widths > vec4f(0.0));
    let top = relative.x <= relative.z;
    let left = relative.w <= relative.y;
    let level = select(vec2f(depths.z, widths.z), vec2f(depths.x, widths.x), top);
    let upright = select(vec2f(depths.y, widths.y), vec2f(depths.w, widths.w), left);
    let slope = vec2f(select(-level.y, level.y, left), select(upright.y, -upright.y, top));
    let lead = (upright.x * level.y - level.x * upright.y) / max(change_across(spot, slope), 1e-9);
    let share = select(select(saturate(0.5 + lead), 0.0, level.y == 0.0), 1.0, upright.y == 0.0);
    return vec4f(share, 1.0 - share, share, 1.0 - share) * vec4f(f32(top), f32(!left), f32(!top), f32(left));
}

// Follows the border's centre line through half a corner. `place` and `radii` are measured along
// the side and inwards from it, and `inset` is where the centre lines would cross. Returns the
// distance along the line from the corner's middle, and the distance off it.
fn follow_corner(place: vec2f, radii: vec2f, inset: vec2f) -> vec2f {
    let bend = radii - inset;
    if min(bend.x, bend.y) <= 0.0 {
        return place - inset;
    }
    let radius = 0.5 * (bend.x + bend.y);
    if place.x >= radii.x {
        return vec2f(radius * TURN / 8.0 + place.x - radii.x, place.y - inset.y);
    }
    let unit = (radii - place) / bend;
    let norm = max(length(unit), 1e-6);
    let off = (1.0 - norm) * norm / max(length(unit / bend), 1e-9);
    return vec2f(radius * (TURN / 8.0 - atan2(unit.x, unit.y)), off);
}

// Each side holds a whole number of periods, with half a mark at each end, so corners are marked.
fn mark_coverage(shape: Shape, depths: vec4f, widths: vec4f, side: u32, style: u32, spot: Spot) -> f32 {
    let previous = (side + 3u) & 3u;
    let next = (side + 1u) & 3u;
    let level = (side & 1u) == 0u;
    let along = select(shape.ry, shape.rx, level);
    let inwards = select(shape.rx, shape.ry, level);
    let width = widths[side];
    let start = vec2f(along[side], inwards[side]);
    let end = vec2f(along[next], inwards[next]);
    let start_inset = 0.5 * vec2f(widths[previous], width);
    let end_inset = 0.5 * vec2f(widths[next], width);

    // Both corners are measured to one point of the straight part, and then to the pixel.
    let breadth = depths[previous] + depths[next];
    let total = follow_corner(vec2f(start.x, 0.0), start, start_inset).x
        + follow_corner(vec2f(max(breadth - start.x, end.x), 0.0), end, end_inset).x;
    var place = follow_corner(vec2f(depths[previous], depths[side]), start, start_inset);
    if depths[next] < end.x {
        place = follow_corner(vec2f(depths[next], depths[side]), end, end_inset);
    }

    let dotted = style == LINE_DOTTED;
    let period = max(total, 1e-3) / max(round(total / (width * select(5.0, 2.0, dotted))), 1.0);
    let from_mark = abs(place.x - period * round(place.x / period));
    let outside = select(from_mark - 0.3 * period, length(vec2f(from_mark, place.y)) - 0.5 * width, dotted);
    return saturate(0.5 - outside / select(spot.pixel.y, spot.pixel.x, level));
}

// Insets a shape. A bevel's radii shrink less, so that its diagonal moves in as far as the sides.
fn inset_shape(shape: Shape, by: vec4f) -> Shape {
    let share = select(vec4f(1.0), vec4f(2.0 - sqrt(2.0)), shape.bevel);
    let rx = shape.rx - share * by.wyyw;
    let ry = shape.ry - share * by.xxzz;
    let curved = min(rx, ry) > vec4f(0.0);
    let rect = shape.rect + vec4f(by.wx, -by.yz);
    return Shape(rect, select(vec4f(0.0), rx, curved), select(vec4f(0.0), ry, curved), shape.squircle, shape.bevel);
}

// The middle third of a double border, in whole pixels. One under three pixels wide has none.
fn gap_coverage(shape: Shape, widths: vec4f, spot: Spot) -> f32 {
    let line = select(0.5 * widths, floor((widths + 1.0) / 3.0), widths >= vec4f(3.0));
    return shape_coverage(inset_shape(shape, line), spot) - shape_coverage(inset_shape(shape, widths - line), spot);
}

// `paint` replaces the sides' colours where `painted`. The border covers `band` of the pixel.
fn sides_color(at: u32, shape: Shape, spot: Spot, paint: vec4f, painted: bool, band: f32) -> vec4f {
    let widths = floats(at);
    let colors = words(at + 1u);
    let depths = side_depths(shape.rect, spot.point);
    let shares = side_shares(depths, widths, spot);
    let mixed = unpack_color(colors.x) * shares.x + unpack_color(colors.y) * shares.y
        + unpack_color(colors.z) * shares.z + unpack_color(colors.w) * shares.w;
    let side = select(select(3u, 1u, shares.y > 0.0), select(2u, 0u, shares.x > 0.0), shares.x + shares.z >= 0.5);
    let style = words(at + 2u)[side];
    var color = select(mixed, paint, painted);
    if style == LINE_DOUBLE {
        color *= 1.0 - saturate(gap_coverage(shape, widths, spot) / band);
    } else if style != LINE_SOLID {
        color *= mark_coverage(shape, depths, widths, side, style, spot);
    }
    return color;
}
