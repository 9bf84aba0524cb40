//! A Wayland compositor that, like GNOME's, lets no program in the background see the clipboard.

use std::process::Stdio;

use crate::desktop::{Desktop, Process, eventually};

#[test]
fn text_is_shared_through_a_compositor_with_no_data_control() {
    let desktop = Desktop::managed();
    let options = ["--backend=x11-backend.so", "--use-pixman", "--socket=wayland", "--no-config"];
    let _weston = Process::start(desktop.command("weston").args(options).stderr(Stdio::null()));
    let screen = eventually("the compositor's window", || {
        Some(desktop.xdotool(&["getactivewindow"]).trim().to_owned()).filter(|id| !id.is_empty())
    });
    let on_wayland = |mut command: std::process::Command| {
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
        command
    };
    eventually("the socket", || desktop.folder.join("wayland").exists().then_some(()));
    let probe = Process::start(&mut on_wayland(desktop.example("probe")));
    let types = |keys: &[&str], outcome: &str| {
        eventually(outcome, || {
            desktop.keys_in(&screen, keys);
            probe.lines_for_a_second().iter().any(|line| line == outcome).then_some(())
        })
    };
    types(&["ctrl+a", "h", "i"], "text: hi");
    eventually("the copied text", || {
        desktop.keys_in(&screen, &["ctrl+a", "ctrl+c"]);
        let pasted = on_wayland(desktop.command("wl-paste")).output();
        (pasted.expect("scripts/test.sh installs wl-clipboard").stdout == b"hi\n").then_some(())
    });
    let _owner =
        Process::start(on_wayland(desktop.command("wl-copy")).args(["--foreground", "there"]));
    types(&["ctrl+a", "ctrl+v"], "text: there");
}
