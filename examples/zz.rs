use cloisonne::{harness::Harness, prelude::*};
use std::hash::{Hash, Hasher};
fn main() {
    if let Some(p) = std::env::args().nth(1) {
        match Stylesheet::open(&p) {
            Ok((s, e)) => {
                let mut h = std::hash::DefaultHasher::new();
                format!("{s:?}").hash(&mut h);
                println!("{:x}", h.finish());
                for x in &e {
                    eprintln!("{x}")
                }
                if !e.is_empty() {
                    std::process::exit(1)
                }
            }
            Err(e) => {
                eprintln!("{e}");
                std::process::exit(1)
            }
        }
        return;
    }
    let cpu = || {
        std::fs::read_to_string("/proc/thread-self/schedstat")
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse::<f64>()
            .unwrap()
            / 1e6
    };
    let kinds: [(&str, usize, fn(usize) -> String); 5] = [
        ("rules", 1000, |n| {
            (0..n).map(|i|format!(".c{i}:hover > .d, .c{i} {{ padding: {i}px 4px; background: linear-gradient(red, #{:06x}); color: var(--x, red) }}\n",i)).collect()
        }),
        ("variables", 400, |n| {
            format!(
                ":root{{{}}}",
                (0..n)
                    .map(|i| format!("--v{i}: calc(var(--v0, 1px) * {i});")
                        .replace("var(--v0", "var(--w"))
                    .collect::<String>()
            )
        }),
        ("stops", 400, |n| {
            format!(
                ".c1{{width:99px;background:linear-gradient(in oklch{})}}",
                (0..n).map(|i| format!(",#{:06x}", i * 4001)).collect::<String>()
            )
        }),
        ("errors", 1000, |n| {
            (0..n).map(|i| format!(".c{i} {{ colr: red; color: redd; top: 1 }}\n")).collect()
        }),
        ("same key", 500, |n| {
            (0..n).map(|i| format!(".a{i} .c1 {{ top: {i}px }} .c1 {{ left: {i}px }}\n")).collect()
        }),
    ];
    for (name, n, f) in kinds {
        for n in [n, n * 10] {
            let css = f(n);
            let mut h = Harness::new(|_| {
                panel().children((0..100).map(|i| panel().class(format!("c{i}"))))
            });
            let a = cpu();
            let mut s = Stylesheet::default();
            for _ in 0..3 {
                s = Stylesheet::parse(&css).0;
            }
            let b = cpu();
            for _ in 0..3 {
                h.edit(|ui| ui.set_stylesheet(s.clone()));
                h.edit(|ui| ui.set_stylesheet(Stylesheet::default()));
            }
            let c = cpu();
            println!(
                "{name} n={n} {}KB parse {:.1} apply {:.1}",
                css.len() / 1000,
                (b - a) / 3.,
                (c - b) / 3.
            );
        }
    }
}
