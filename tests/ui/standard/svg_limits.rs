//! Short documents that ask for far too much, and long ones that do not.

use super::pictures::path_colors;
use super::*;

const BOX: &str = "<path d='M0 0h5v5z'/>";

fn document(body: &str) -> String {
    format!("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100'>{body}</svg>")
}

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

fn zigzag(points: usize) -> String {
    "M0 0".to_owned() + &each(points, |i| format!("L{} {}", i % 100, i * 7 % 100))
}

/// Parses on a stack as small as that of the main thread on Windows.
fn parse(text: String) -> Result<Svg, SvgError> {
    assert!(text.len() <= Svg::MAX_BYTES);
    let thread = std::thread::Builder::new().stack_size(1 << 20);
    thread.spawn(move || Svg::parse(&text)).unwrap().join().unwrap()
}

fn shown(body: &str) -> Harness {
    let svg = parse(document(body)).unwrap();
    start((), |_| icon(svg).size(100, 100)).0
}

#[track_caller]
fn assert_refused(text: String, cause: &str) {
    let said = parse(text).map(drop).unwrap_err().to_string();
    assert!(said.contains("limit of") && said.contains(cause), "{said}");
}

/// Markers `m0`, `m1` and so on. Each holds a shape that `attributes` marks with the next.
fn marker_chain(length: usize, attributes: impl Fn(usize) -> String) -> String {
    let shape = |next| format!("<path d='{}' stroke='red' {}/>", zigzag(11), attributes(next));
    each(length, |i| format!("<marker id='m{i}'>{}</marker>", shape(i + 1))) + &shape(0)
}

#[test]
fn markers_that_multiply_are_refused_however_they_are_named() {
    let rules = each(9, |i| format!(".to{i} {{ marker: url(#m{i}) }}"));
    let inheriting = each(8, |i| {
        let shape = format!("<use href='#zigzag' marker-mid='url(#m{})'/>", i + 1);
        format!("<marker id='m{i}'>{shape}</marker>")
    });
    let long = format!("<path d='{}' marker-mid='url(#m)'/>", zigzag(5000));
    for body in [
        marker_chain(5, |next| format!("marker-mid='url(#m{next})'")),
        marker_chain(8, |next| format!("style='marker: url(\"#m{next}\")'")),
        marker_chain(8, |next| format!("class='to{next}'")) + &format!("<style>{rules}</style>"),
        format!("{inheriting}<g marker-mid='url(#m0)'><path id='zigzag' d='{}'/></g>", zigzag(11)),
        format!("<marker id='m'/><marker id='m'><path d='{}'/></marker>{long}", zigzag(5000)),
    ] {
        assert_refused(document(&body), "markers");
    }
    assert_refused(
        document(&marker_chain(5000, |next| format!("marker-end='url(#m{next})'"))),
        "128",
    );
}

#[test]
fn markers_are_drawn_at_each_vertex_and_not_within_themselves() {
    let line = format!("<path d='{}' fill='none' stroke='red'/>", zigzag(2000));
    let body =
        format!("<style>path {{ marker: url(#m) }}</style><marker id='m'>{BOX}</marker>{line}");
    assert_eq!(path_colors(&shown(&body)).len(), 1 + 2001);
}

/// `levels` of a `tag`, each of which holds four shapes that use the next.
fn nest(tag: &str, property: &str, units: &str, levels: usize) -> String {
    let user = |of| format!("<path d='M0 0h5v5z' stroke='red' {property}='url(#n{of})'/>");
    let level = |i| {
        format!("<{tag} id='n{i}' {units}='objectBoundingBox'>{}</{tag}>", user(i + 1).repeat(4))
    };
    each(levels, level) + &user(0)
}

#[test]
fn clip_paths_and_masks_that_multiply_are_refused() {
    for (tag, property, units) in
        [("clipPath", "clip-path", "clipPathUnits"), ("mask", "mask", "maskContentUnits")]
    {
        assert!(!path_colors(&shown(&nest(tag, property, units, 3))).is_empty());
        assert_refused(document(&nest(tag, property, units, 20)), "clip paths and masks");
        assert_refused(document(&nest(tag, property, units, 2000)), "");
    }
}

#[test]
fn what_is_not_drawn_multiplies_nothing() {
    let patterns = nest("pattern", "fill", "width='1' height='1' patternContentUnits", 2000);
    let filter = |i| {
        let images = format!("<feImage href='#r{}'/>", i + 1).repeat(4);
        format!(
            "<filter id='f{i}'>{images}</filter><path id='r{i}' d='M0 0h5v5z' filter='url(#f{i})'/>"
        )
    };
    let image = format!("<image href='data:image/png;base64,{}'/>", "A".repeat(3 << 20));
    for body in [patterns, each(100, filter), image] {
        assert!(matches!(parse(document(&body)), Err(SvgError::Unsupported(_))));
        assert_eq!(path_colors(&shown(&format!("<defs>{body}</defs>{BOX}"))).len(), 1);
    }
}

#[test]
fn a_class_for_each_path_loads_though_trying_each_rule_on_each_would_be_past_the_limit() {
    let rules = each(40_000, |i| format!(".st{i}{{fill:#{i:06x}}}"));
    let paths = each(40_000, |i| format!("<path class='st{i}' d='M0 0h5v5z'/>"));
    let colors = path_colors(&shown(&format!("<style>{rules}</style>{paths}")));
    let expected = (0..40_000u32).map(|i| Color::from_rgb8(0, (i >> 8) as u8, i as u8));
    assert!(colors.into_iter().eq(expected));
}

#[test]
fn styles_that_multiply_are_refused() {
    let nest = "<g>".repeat(100) + BOX + &"</g>".repeat(100);
    let wide = format!("<path class='{}'/>", "a ".repeat(100_000));
    for (rules, body, cause) in [
        (each(5000, |i| format!("[a{i}='b'] {{ fill: red }}")), BOX.repeat(50_000), "styles"),
        (format!("a {} path {{ fill: red }}", "g ".repeat(30)), nest, "styles"),
        (each(5000, |i| format!(".b{i}.a {{ fill: red }}")), wide, "styles"),
        ("g+".repeat(50_000) + "g { fill: red }", "<g/>".repeat(50_001), "selector"),
        (format!("* {{ fill: {} }}", "a".repeat(1 << 20)), BOX.repeat(5000), "attributes"),
    ] {
        assert_refused(document(&format!("<style>{rules}</style>{body}")), cause);
    }
    let dashes = format!("<g stroke='red' stroke-dasharray='{}'>", "1 ".repeat(100_000));
    assert_refused(document(&(dashes + &BOX.repeat(20_000) + "</g>")), "shapes");
}

#[test]
fn entities_count_as_what_they_stand_for() {
    let with =
        |entities: &str, body: &str| format!("<!DOCTYPE svg [{entities}]>{}", document(body));
    let nested = format!("<!ENTITY a \"{}\"><!ENTITY b '{}'>", BOX.repeat(100), "&a;".repeat(200));
    assert_refused(with(&nested, &"&b;".repeat(1000)), "4194304");
    assert_refused(
        with(&format!("<!ENTITY a '{}'>", "a".repeat(1 << 20)), &"&a;".repeat(9)),
        "4194304",
    );
    let many = each(50_000, |i| format!("<!ENTITY e{i} ''>"));
    assert_refused(with(&many, &"&e49999;".repeat(100_000)), "entities");

    let svg =
        parse(with("<!ENTITY st0 'fill:red;'>", "<rect style='&st0;' width='9' height='9'/>"));
    assert_eq!(path_colors(&start((), |_| icon(svg)).0), [Color::from_rgb8(255, 0, 0)]);
}

#[test]
fn too_much_markup_is_refused() {
    assert_refused(
        document(&format!("<g {}/>", each(60_000, |i| format!("a{i}='' ")))),
        "attributes",
    );
    assert_refused(
        document(&format!("<g {}/>", each(999, |i| format!("xmlns:a{i}='b' ")))),
        "namespaces",
    );
    assert_refused(document(&"<g/>".repeat(1_000_000)), "nodes");
    assert_refused(document(&"<g/>".repeat(400_000)), "shapes");
}

#[test]
fn gradients_that_multiply_are_refused() {
    let gradient = |stops| {
        let stops = each(stops, |i| format!("<stop offset='{}'/>", i as f32 / stops as f32));
        format!("<linearGradient id='g0'>{stops}</linearGradient>")
    };
    let painted = |id: usize, shapes| format!("<g fill='url(#g{id})'>{}</g>", BOX.repeat(shapes));
    assert_refused(document(&(gradient(5000) + &painted(0, 5000))), "gradients");
    assert_refused(document(&(gradient(2) + &painted(0, 100_000))), "gradients");
    let by_context = format!(
        "<g id='all' fill='context-stroke'>{}</g><use href='#all' stroke='url(#g0)'/>",
        BOX.repeat(5000)
    );
    assert_refused(document(&(gradient(5000) + &by_context)), "gradients");
    let templates = each(5000, |i| format!("<linearGradient id='g{}' href='#g{i}'/>", i + 1));
    assert_refused(document(&(gradient(2) + &templates + &painted(5000, 1))), "128");
    let dashed =
        "<path d='M0 0L90 90' stroke='url(#g0)' stroke-dasharray='.01' stroke-linecap='round'/>";
    assert_refused(document(&(gradient(2) + &dashed.repeat(1000))), "gradients");

    let app = shown(&(gradient(8) + &painted(0, 5000)));
    assert_eq!(drawn(&app).filter(|item| matches!(item, Item::Path(_))).count(), 5000);
}

#[test]
fn huge_arcs_are_refused() {
    for body in [
        "<path d='M0 0A1e70 1e70 0 1 0 1e70 0'/>".into(),
        "<path d='M0 0A1e50 1e50 0 1 0 1e50 0'/>".into(),
        "<path d='M0 0a1 1 0 0 0 1e38 0'/>".into(),
        "<circle r='1e37'/>".repeat(100),
        "<rect width='1e37' height='1e37' rx='1e37'/>".repeat(100),
        format!("<g font-size='1e18'>{}</g>", "<circle r='1e19em'/>".repeat(100)),
        format!("<svg viewBox='0 0 1e18 1e18'>{}</svg>", "<ellipse rx='1e20%'/>".repeat(100)),
    ] {
        assert_refused(document(&body), "arcs");
    }
    assert_eq!(path_colors(&shown("<path d='M0 0A1e10 1e10 0 0 0 90 9V90z'/>")).len(), 1);
}

#[test]
fn strokes_past_the_limits_of_dashes_are_solid() {
    let dashed = |count: usize, dash: f32| {
        let line =
            format!("<path d='M0 5h90' fill='none' stroke='red' stroke-dasharray='{dash}'/>");
        let app = shown(&line.repeat(count));
        let is_dashed = |item: &&Item| matches!(item, Item::Path(path) if !path.stroke.as_ref().unwrap().dash_pattern.is_empty());
        drawn(&app).filter(is_dashed).count()
    };
    assert_eq!([dashed(1000, 1.0), dashed(1, 1e-9), dashed(1000, 0.005)], [1000, 0, 55]);
}

#[test]
fn nesting_up_to_the_limit_fits_a_small_stack() {
    let depth = Svg::MAX_DEPTH as usize - 1;
    for tag in ["g", "svg", "switch", "a"] {
        let open = format!("<{tag} opacity='.99' transform='translate(.1)'>");
        let body = open.repeat(depth) + BOX + &format!("</{tag}>").repeat(depth);
        assert_eq!(path_colors(&shown(&body)).len(), 1, "{tag}");
    }
    let symbols = each(40, |i| format!("<symbol id='s{i}'><use href='#s{}'/></symbol>", i + 1));
    let body = format!("{symbols}<symbol id='s40'>{BOX}</symbol><use href='#s0'/>");
    assert_eq!(path_colors(&shown(&body)).len(), 1);
    let markers = marker_chain(60, |next| format!("fill='none' marker-end='url(#m{next})'"));
    assert_eq!(path_colors(&shown(&markers)).len(), 61);
}
