//! Real windows, each in a child process on a virtual display of its own.

#![cfg(target_os = "linux")]

mod adapters;
mod app;
mod desktop;
mod file_drag;
mod keyboard;
mod screen_reader;
mod services;
mod wayland;
mod windows;
mod workbench;

use desktop::{Desktop, eventually};
use screen_reader::{Bus, Role};

const WHITE: [u8; 3] = [255; 3];
const BLUE: [u8; 3] = [0, 0, 255];

#[test]
fn the_counter_counts_by_keyboard_pointer_and_screen_reader() {
    let desktop = Desktop::new();
    let bus = Bus::new(&desktop);
    let counter = desktop.launch("counter", "Counter", &[], Some(&bus));
    let shows = |text: &str| eventually(text, || bus.find(Role::Label, text));
    shows("0");
    let before = eventually("a drawn button", || {
        Some(desktop.screen()).filter(|screen| screen.colours() > 20)
    });

    counter.keys(&["Tab", "space"]);
    shows("1");
    eventually("a new picture", || (desktop.screen() != before).then_some(()));

    let button = eventually("the button", || bus.find(Role::Button, "Count"));
    bus.press(&button);
    shows("2");

    counter.click(bus.middle(&button));
    shows("3");
}

#[test]
fn every_button_of_a_scrolled_view_answers_a_screen_reader() {
    let desktop = Desktop::new();
    let bus = Bus::new(&desktop);
    let app = desktop.remote(&[], Some(&bus));
    let top = |name: &str| bus.middle(&eventually(name, || bus.find(Role::Button, name)))[1];
    let first = top("B1");
    app.keys(&["Tab"; 10]);
    eventually("the scroll", || (top("B1") < first - 100).then_some(()));
    let tops = Vec::from_iter((1..=12).map(|number| top(&format!("B{number}"))));
    assert!(tops.is_sorted(), "{tops:?}");
}

#[test]
fn text_is_typed_selected_copied_and_pasted() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    probe.type_text("Hello world");
    probe.expect("text: Hello world");
    probe.keys(&["ctrl+shift+Left", "ctrl+c"]);
    eventually("the copied word", || (desktop.selection("clipboard") == "world").then_some(()));
    let _owner = desktop.offer("clipboard", "there");
    probe.keys(&["ctrl+v"]);
    probe.expect("text: Hello there");
    probe.keys(&["ctrl+z"]);
    probe.expect("text: Hello world");
}

#[test]
fn a_lost_device_and_a_resize_keep_the_picture_and_the_half_typed_text() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    probe.type_text("half");
    probe.expect("text: half");
    probe.keys(&["F5"]);
    probe.expect("destroyed");
    assert_ne!(desktop.screen().pixel(590, 390), BLUE);
    probe.resize(1, 1);
    probe.resize(600, 400);
    eventually("the larger window", || (desktop.screen().pixel(590, 390) == BLUE).then_some(()));
    probe.type_text(" done");
    probe.expect("text: half done");
}

#[test]
fn a_lost_or_outdated_surface_keeps_the_picture_and_the_half_typed_text() {
    let desktop = Desktop::new();
    let library = desktop.library("faulty_vulkan.c");
    let probe = desktop.probe(&[("WGPU_BACKEND", "vulkan"), ("LD_PRELOAD", &library)]);
    probe.type_text("half");
    probe.expect("text: half");
    // The button has no caret to blink, so a frame comes only when something asks for it.
    probe.keys(&["Tab"]);
    probe.expect_sleep();
    let picture = desktop.screen();
    for fault in ["outdated", "lost"].map(|name| desktop.folder.join(name)) {
        let after_fault = |change: &dyn Fn()| {
            probe.expect_sleep();
            std::fs::write(&fault, "").unwrap();
            change();
            eventually("the cure", || (!fault.exists()).then_some(()));
        };
        after_fault(&|| probe.keys(&["shift+Tab"]));
        eventually("the focused field", || (desktop.screen() != picture).then_some(()));
        probe.keys(&["Tab"]);
        after_fault(&|| probe.resize(600, 400));
        eventually("the larger window", || {
            (desktop.screen().pixel(590, 390) == BLUE).then_some(())
        });
        after_fault(&|| probe.resize(300, 200));
        eventually("the same picture", || (desktop.screen() == picture).then_some(()));
    }
    probe.keys(&["shift+Tab", "End"]);
    probe.type_text(" done");
    probe.expect("text: half done");
}

#[test]
fn a_title_may_hold_any_character() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    probe.keys(&["F8"]);
    eventually("the title", || (probe.title() == "a b c").then_some(()));
    probe.keys(&["F9"]);
    eventually("the second window", || (desktop.screen().pixel(450, 10) == WHITE).then_some(()));
}

#[test]
fn the_primary_selection_is_shared_with_other_programs() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    probe.type_text("mine");
    probe.keys(&["shift+Home"]);
    eventually("the selection", || (desktop.selection("primary") == "mine").then_some(()));
    let _owner = desktop.offer("primary", " theirs");
    probe.click_button(2, [200, 36]);
    probe.expect("text: mine theirs");
    probe.click_button(8, [200, 36]);
    probe.expect("shortcut: Back");
}

#[test]
fn an_idle_window_does_not_wake() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    // The button has no caret to blink.
    probe.keys(&["Tab"]);
    probe.expect_sleep();
}

#[test]
fn a_second_window_draws_on_the_same_device_and_closes() {
    let desktop = Desktop::new();
    let probe = desktop.probe(&[]);
    probe.keys(&["F6"]);
    eventually("the second window", || (desktop.screen().pixel(450, 10) == WHITE).then_some(()));
    probe.keys(&["F7"]);
    eventually("the first window again", || {
        (desktop.screen().pixel(10, 190) == BLUE).then_some(())
    });
}

#[test]
fn the_scale_factor_scales_the_window() {
    let desktop = Desktop::new();
    let _probe = desktop.probe(&[("WINIT_X11_SCALE_FACTOR", "1.5")]);
    eventually("the scaled corner", || (desktop.screen().pixel(449, 299) == BLUE).then_some(()));
    assert_ne!(desktop.screen().pixel(450, 300), BLUE);
}

#[test]
fn the_gallery_runs_without_compute_shaders_or_fonts() {
    let desktop = Desktop::new();
    let settings = [("WGPU_BACKEND", "gl"), ("FONTCONFIG_FILE", "/dev/null")];
    let _gallery = desktop.launch("gallery", "Cloisonne", &settings, None);
    eventually("the gallery", || (desktop.screen().colours() > 500).then_some(()));
}

#[test]
fn the_embedded_ui_lies_over_the_apps_own_scene() {
    for example in ["embed", "embed --srgb"] {
        let desktop = Desktop::new();
        let _embed = desktop.launch(example, "Embedded", &[], None);
        // The card's colour comes through exactly, and the scene shows around it.
        eventually("the card", || {
            (desktop.screen().pixel(32, 100) == [0x1c, 0x20, 0x24]).then_some(())
        });
        assert_ne!(desktop.screen().pixel(600, 100), desktop.screen().pixel(600, 400));
    }
}

#[test]
fn with_no_adapter_or_display_an_app_says_what_is_missing() {
    let desktop = Desktop::new();
    let no_driver = [("WGPU_BACKEND", "vulkan"), ("VK_ICD_FILENAMES", "/dev/null")];
    // As NVIDIA's driver is: an early version, with the extension for compute shaders.
    let misread = [("WGPU_BACKEND", "gl"), ("MESA_GL_VERSION_OVERRIDE", "3.3")];
    for (settings, advice) in [
        (&no_driver[..], "mesa-vulkan-drivers"),
        (&misread, "OpenGL 3.3"),
        (&[("DISPLAY", "")], "DISPLAY"),
    ] {
        let output = desktop.example("counter").envs(settings.iter().copied()).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(1) && said.contains(advice), "{said}");
    }
}
