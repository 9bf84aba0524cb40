//! Short shaders that ask for far too much, and names that could clash.

use cloisonne::prelude::*;
use cloisonne::render::Fills;

use crate::screen::*;

const PAINT: &str = "fn paint(uv: vec2f, size: vec2f, time: f32) -> vec4f";

fn each(count: usize, part: impl Fn(usize) -> String) -> String {
    (0..count).map(part).collect()
}

/// A shader that is blue if `one` comes to at least 1.
fn blue_if(declarations: &str, statements: &str, one: &str) -> String {
    format!("{declarations} {PAINT} {{ {statements} return vec4f(0.0, 0.0, {one}, 1.0); }}")
}

#[track_caller]
fn assert_refused(source: &str, cause: &str) {
    assert!(source.len() <= Shader::MAX_SOURCE, "{} bytes", source.len());
    let said = on_small_stack(|| Shader::new(source)).map(drop).unwrap_err().to_string();
    assert!(said.contains("limit of") && said.contains(cause), "{said}: {:.200}", source);
}

#[track_caller]
fn assert_blue(source: &str) {
    let shader = Shader::new(source).unwrap_or_else(|error| panic!("{error}: {source:.200}"));
    let draw = || picture(Fills::Fragment, [8, 8], panel().background(shader)).pixel(4, 4);
    assert_eq!(on_small_stack(draw), BLUE, "{source:.200}");
}

/// Each way to nest, about `n` levels deep.
fn nests(n: usize) -> Vec<String> {
    let branches = each(n, |i| format!("if size.y<-{i} {{}} else "));
    let constants = each(n / 2, |i| format!("const c{i}=c{};", i + 1));
    let calls = each(n, |i| format!("fn g{i}()->f32{{return g{}();}}", i + 1));
    let structs = each(n / 4, |i| format!("struct S{i}{{m:S{}}}", i + 1));
    let arrays = each(n, |i| format!("let a{}=array(a{i});", i + 1));
    vec![
        blue_if("", "", &format!("1.0{}", "+uv.y".repeat(n))),
        blue_if("", "", &format!("1.0{}", "+array<f32,1>(1)[0]".repeat(n))),
        blue_if("", "", &format!("{}size.x", "- - ".repeat(n / 2))),
        blue_if("", "", &format!("size{}.x", ".yx".repeat(n))),
        blue_if("", "", &format!("f32(true{})", "&&(uv.x>0)".repeat(n))),
        blue_if("", &format!("{branches}{{}}"), "1.0"),
        blue_if(&format!("{constants} const c{}=1.0;", n / 2), "", "c0"),
        blue_if(&format!("{calls} fn g{n}()->f32{{return 1.0;}}"), "", "g0()"),
        blue_if(&format!("{structs} struct S{}{{m:f32}}", n / 4), "var s=S0();", "1.0"),
        blue_if("", &format!("let a0=size.x;{arrays}"), "1.0"),
    ]
}

#[test]
fn nesting_past_the_limit_is_refused() {
    nests(7000).iter().for_each(|source| assert_refused(source, "256"));
    assert_refused(&blue_if("", "", &format!("uv.x{}", " + uv.y".repeat(30_000))), "256");
    assert_refused(
        &format!("alias A = {}f32{};", "array<".repeat(9000), ",1>".repeat(9000)),
        "256",
    );
    assert_refused(&format!("{PAINT} {}", "{".repeat(100_000)), "256");
    let error = Shader::new(&format!("\n\nconst a = 1{};", "+1".repeat(300))).unwrap_err();
    assert_eq!(error.line(), Some(3));
}

#[test]
fn nesting_near_the_limit_is_drawn_on_a_small_stack() {
    nests(245).iter().for_each(|source| assert_blue(source));
    assert_blue(&blue_if("", "", &format!("{}size.x{}", "abs(".repeat(190), ")".repeat(190))));
    assert_blue(&blue_if("", &("if size.x > 0 {".repeat(90) + &"}".repeat(90)), "1.0"));
}

#[test]
fn long_flat_shaders_are_drawn() {
    let steps = each(2000, |i| format!("let v{} = v{i} * 1.001 + uv.x;", i + 1));
    assert_blue(&blue_if("", &format!("let v0 = 1.0; {steps}"), "v2000"));
    let chain = "x=x*x+uv.y;".repeat(7000);
    assert_blue(&blue_if("", &format!("var x = 1.0; {chain}"), "min(x, 1.0)"));
    let table = format!("const T = array({});", "vec2<f32>(1.0, -1.0), ".repeat(1000));
    let squares = each(60, |i| format!("const k{} = k{i} * k{i};", i + 1));
    assert_blue(&blue_if(&format!("{table} const k0 = 1.0; {squares}"), "", "T[7].x * k60"));
}

#[test]
fn work_and_constants_that_multiply_are_refused() {
    let calls = each(80, |i| format!("fn g{}(x: f32) -> f32 {{ return g{i}(g{i}(x)); }}", i + 1));
    let first = "fn g0(x: f32) -> f32 { return sin(x); }";
    assert_refused(&blue_if(&format!("{first}{calls}"), "", "g80(uv.x)"), "operations");
    for statements in [
        "var a: array<f32, 16000>;".into(),
        "var a: array<vec4f, 400>; var b = a;".to_owned() + &"a = b; b = a;".repeat(500),
        "var a: array<f32, 1000>;".to_owned() + &"a[i32(uv.x)] = 1.0;".repeat(500),
        "if uv.x > 2.0 { return vec4f(); }".repeat(5000),
        "for (var i = 0; i < 9; i++) {}".repeat(2500),
        format!("switch i32(uv.x) {{ {} default {{}} }}", each(6000, |i| format!("case {i} {{}}"))),
    ] {
        assert_refused(&blue_if("", &statements, "1.0"), "operations");
    }

    let doubling = "const c0 = 1;".to_owned()
        + &each(28, |i| format!("const c{} = array(c{i}, c{i});", i + 1));
    assert_refused(&blue_if(&doubling, "let c = c28;", "1.0"), "constants");
    assert_refused(&blue_if("", &format!("{doubling} let c = c28;"), "1.0"), "constants");
    let table = format!("const T = array({});", "1,".repeat(15_000));
    assert_refused(&blue_if(&table, &"_ = T[0];".repeat(15_000), "1.0"), "constants");
}

#[test]
fn huge_types_are_refused() {
    let doubling = each(24, |i| format!("let a{} = array(a{i}, a{i});", i + 1));
    for (declarations, statements) in [
        ("var<private> a: array<f32, 500000000>;", ""),
        ("", "var a: array<array<f32, 200>, 200>;"),
        ("struct S { @size(1000000) a: f32 }", "var s: S;"),
        ("", &format!("let a0 = uv; {doubling}")),
        ("const a = -array<f32, 500000000>();", ""),
        ("const N = 1 << 14; alias A = array<array<f32, N>, N>;", "let a = A() + A();"),
        ("struct S { a: array<f32, 500000000> }", "let s = abs(S());"),
    ] {
        assert_refused(&blue_if(declarations, statements, "1.0"), "65536 bytes");
    }
    assert_blue(&blue_if("const N = 4096; alias A = array<vec4f, N>;", "", "1.0 + A()[9].x"));
    let mistaken = blue_if("", "let a = array<f32, 4>();", "b");
    let column = Shader::new(&mistaken).unwrap_err().column().unwrap();
    assert_eq!(mistaken.find('b'), Some(column as usize - 1));
}

#[test]
fn a_name_may_also_be_that_of_an_attribute_a_member_or_a_built_in() {
    let words = "size align location builtin position interpolate flat either must_use off \
        derivative_uniformity function x xy rgba f u e5 fract whole main app_paint floats view \
        cloisonne_view step min u32 vec2u array é e\u{301}tage";
    let constants = String::from_iter(words.split(' ').map(|word| format!("const {word} = 1.0;")));
    let source = format!(
        "diagnostic(off, derivative_uniformity); {constants} // \u{2028} const max = 1.0;
        struct P {{ @size(16) @align(16) size: f32, view: f32 }}
        struct V {{ @builtin(position) position: vec4f, @location(0) @interpolate(flat, either) flat: f32 }}
        @must_use @diagnostic(off, derivative_uniformity) fn one(step: f32) -> f32 {{
            var<function> p = P(size, view);
            var v: V;
            let parts = modf(1.5f + 0.e5 + 0x0.fp0f * f32(0u));
            return p.size * p . /* . */ view * step * parts.whole * (x + v.position.rgba.xy.x + v.flat);
        }}
        {PAINT} {{ return vec4f(0.0, 0.0, one(min) * cloisonne_view * e\u{301}tage * max, 1.0); }} // end"
    );
    assert_blue(&source);
}

#[test]
fn every_word_of_the_renderers_own_shaders_is_free_to_use() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/src/render/shaders");
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
    let text = String::from_iter(files.map(|path| std::fs::read_to_string(path).unwrap()));
    let words = std::collections::BTreeSet::from_iter(
        text.split(|c: char| !c.is_alphanumeric() && c != '_'),
    );
    let constants = words.into_iter().map(|word| format!("const {word} = 1;"));
    let allowed =
        Vec::from_iter(constants.filter(|one| Shader::new(&blue_if(one, "", "1.0")).is_ok()));
    assert!(allowed.len() > 300, "{}", allowed.len());
    assert_blue(&blue_if(&allowed.concat(), "", "1.0"));
}
