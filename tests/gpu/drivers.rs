//! Drivers that refuse or dawdle. Each test runs itself again, with a faulty Vulkan preloaded.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use cloisonne::kurbo::Circle;
use cloisonne::prelude::*;
use cloisonne::render::{Fills, Gpu, RenderStats, wgpu};

use crate::screen::*;

/// Runs `body` in a process whose Vulkan driver has `faults`, and poses as a hardware one.
fn with_faults(test: &str, faults: &[&str], body: impl FnOnce()) {
    if std::env::var_os("CLOISONNE_FAULTY").is_some() {
        return body();
    }
    let folder = std::env::temp_dir().join(format!("cloisonne-{}-{test}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    for fault in faults.iter().chain(&["hardware"]) {
        std::fs::write(folder.join(fault), "").unwrap();
    }
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/window/faulty_vulkan.c");
    let library = folder.join("faulty.so");
    let built = Command::new("cc").args(["-shared", "-fPIC", source, "-o"]).arg(&library).status();
    assert!(built.expect("scripts/test.sh installs a C compiler").success());
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", &format!("drivers::{test}")])
        .current_dir(&folder)
        .envs([("CLOISONNE_FAULTY", "1"), ("WGPU_BACKEND", "vulkan,gl")])
        .env("LD_PRELOAD", library)
        .output()
        .unwrap();
    std::fs::remove_dir_all(&folder).unwrap();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(said.contains(" 1 passed"), "{said}{}", String::from_utf8_lossy(&output.stderr));
}

/// A gradient, and a path beside it.
fn scene(fills: Fills) -> Screen {
    let dot = sketch(|cx| cx.fill(&Circle::new((20.0, 20.0), 15.0), Color::BLACK));
    let card = styled("width: 40px; background: linear-gradient(red 20%, blue 80%)").id("card");
    Screen::new(fills, [80, 40], row().child(card).child(dot.width(40)))
}

#[track_caller]
fn assert_drawn(screen: &mut Screen) {
    let picture = screen.picture();
    assert_eq!([(20, 2), (20, 38), (60, 20)].map(|(x, y)| picture.pixel(x, y)), [RED, BLUE, BLACK]);
}

fn routes(stats: RenderStats) -> [usize; 3] {
    [stats.fragment_fills, stats.cpu_bakes, stats.vello_bakes]
}

fn assert_opengl_draws() {
    assert_eq!(GPU.adapter().get_info().backend, wgpu::Backend::Gl);
    assert_drawn(&mut scene(Fills::Auto));
}

#[test]
fn an_adapter_with_no_device_is_passed_over() {
    with_faults("an_adapter_with_no_device_is_passed_over", &["no-device"], assert_opengl_draws);
}

#[test]
fn an_adapter_that_refuses_our_shader_is_passed_over() {
    let name = "an_adapter_that_refuses_our_shader_is_passed_over";
    with_faults(name, &["no-graphics"], assert_opengl_draws);
}

#[test]
fn the_cpu_bakes_where_vellos_shaders_are_refused() {
    with_faults("the_cpu_bakes_where_vellos_shaders_are_refused", &["no-compute"], || {
        for fills in [Fills::Auto, Fills::Vello, Fills::Fragment] {
            let mut screen = scene(fills).on(&Gpu::new().unwrap());
            let stats = screen.draw();
            assert!(stats.cpu_bakes > 0 && stats.vello_calls == 0, "{stats:?}");
            assert_drawn(&mut screen);
            // Once the refusal is known, only `Vello` still bakes fills.
            screen.restyle("card", "background: linear-gradient(red 25%, blue 75%)");
            let stats = screen.draw();
            assert_eq!(routes(stats), if fills == Fills::Vello { [0, 1, 0] } else { [1, 0, 0] });
            assert_drawn(&mut screen);
        }
    });
}

#[test]
fn no_frame_waits_for_a_warm_up() {
    with_faults("no_frame_waits_for_a_warm_up", &["slow-compute"], || {
        let deadline = Instant::now() + Duration::from_secs(120);
        let pause = move || {
            assert!(Instant::now() < deadline, "gave up waiting");
            std::thread::sleep(Duration::from_millis(20));
        };
        // A frame that does wait is let go in the end, and then fails by its counts.
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(100));
            _ = std::fs::remove_file("slow-compute");
        });
        let mut screen = scene(Fills::Auto);
        screen.renderer.warm_up();
        while !Path::new("compiling").exists() {
            pause();
        }
        assert_eq!(routes(screen.draw()), [1, 1, 0]);
        assert_drawn(&mut screen);

        std::fs::remove_file("slow-compute").unwrap();
        // `Vello` waits, and from then on `Auto` has the shaders too.
        assert_eq!(scene(Fills::Vello).draw().cpu_bakes, 0);
        screen.restyle("card", "background: linear-gradient(red 25%, blue 75%)");
        assert_eq!(routes(screen.draw()), [0, 0, 1]);
        assert_drawn(&mut screen);
    });
}

#[test]
fn auto_gives_vello_its_first_frame_where_nothing_warms_up() {
    with_faults("auto_gives_vello_its_first_frame_where_nothing_warms_up", &[], || {
        assert_eq!(routes(scene(Fills::Auto).draw()), [0, 0, 2]);
    });
}
