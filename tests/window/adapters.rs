//! A window is drawn whatever its first adapter lacks or refuses.

use crate::BLUE;
use crate::desktop::{Desktop, eventually};

/// A desktop whose Vulkan driver has `faults`, and the library that an app must preload.
fn faulty(faults: &[&str]) -> (Desktop, String) {
    let desktop = Desktop::new();
    faults.iter().for_each(|fault| std::fs::write(desktop.folder.join(fault), "").unwrap());
    let library = desktop.library("faulty_vulkan.c");
    (desktop, library)
}

impl Desktop {
    /// How often the faulty driver has been asked for something of this kind.
    fn calls(&self, kind: &str) -> u64 {
        std::fs::metadata(self.folder.join(format!("calls-{kind}"))).map_or(0, |file| file.len())
    }
}

#[test]
fn when_the_first_adapter_fails_the_next_draws() {
    for fault in ["no-device", "no-graphics", "no-swapchain"] {
        let (desktop, library) = faulty(&["hardware", fault]);
        let alone = [("WGPU_BACKEND", "vulkan"), ("LD_PRELOAD", &library)];
        let output = desktop.example("probe").envs(alone).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{fault}: {output:?}");

        let probe = desktop.probe(&[("WGPU_BACKEND", "vulkan,gl"), ("LD_PRELOAD", &library)]);
        probe.type_text("drawn");
        probe.expect("text: drawn");
    }
}

#[test]
fn gradients_and_icons_are_shown_while_vellos_shaders_compile() {
    let (desktop, library) = faulty(&["hardware", "slow-compute"]);
    let settings = [("WGPU_BACKEND", "vulkan"), ("LD_PRELOAD", &library)];
    let gallery = desktop.launch("gallery", "Cloisonne", &settings, None);
    eventually("the compiler", || desktop.folder.join("compiling").exists().then_some(()));
    let first = eventually("the gallery", || Some(desktop.screen()).filter(|s| s.colours() > 500));
    gallery.resize(900, 600);
    eventually("another frame", || {
        Some(desktop.screen()).filter(|screen| screen.pixel(880, 300) != first.pixel(880, 300))
    });
}

/// The refusal costs the first device, and the second is guarded against it.
#[test]
fn a_window_outlives_a_driver_that_refuses_vellos_shaders() {
    let (desktop, library) = faulty(&["hardware", "no-compute"]);
    let probe = desktop.probe(&[("WGPU_BACKEND", "vulkan"), ("LD_PRELOAD", &library)]);
    probe.keys(&["Tab"]);
    probe.expect_sleep();
    let before = desktop.screen();
    probe.keys(&["shift+Tab"]);
    probe.type_text("drawn");
    probe.expect("text: drawn");
    eventually("the typed text", || (desktop.screen() != before).then_some(()));
    assert_eq!(desktop.calls("device"), 3, "the first, its replacement, and a throwaway one");
}

#[test]
fn a_window_opens_one_device_and_compiles_vellos_shaders_once() {
    let (desktop, library) = faulty(&["hardware"]);
    let probe = desktop.probe(&[("WGPU_BACKEND", "vulkan,gl"), ("LD_PRELOAD", &library)]);
    eventually("vello's shaders", || (desktop.calls("compute") >= 20).then_some(()));
    probe.keys(&["Tab"]);
    probe.expect_sleep();
    assert_eq!(["device", "compute", "opengl"].map(|kind| desktop.calls(kind)), [1, 20, 0]);
}

#[test]
fn a_window_past_the_largest_texture_is_drawn_as_far_as_that_reaches() {
    let (desktop, library) = faulty(&["small"]);
    let probe = desktop.probe(&[("WGPU_BACKEND", "vulkan"), ("LD_PRELOAD", &library)]);
    probe.resize(2200, 600);
    eventually("the larger window", || (desktop.screen().pixel(1270, 590) == BLUE).then_some(()));
    probe.keys(&["Tab"]);
    probe.expect_sleep();
    let before = desktop.screen();
    probe.keys(&["shift+Tab"]);
    probe.type_text("still here");
    probe.expect("text: still here");
    eventually("the typed text", || (desktop.screen() != before).then_some(()));
}
