//! A Wayland compositor that, like GNOME's, lets no program in the background see the clipboard.

use std::io::Write;
use std::process::{Command, Stdio};

use crate::BLUE;
use crate::desktop::{Desktop, Process, eventually};

/// Weston, in a window of an X11 desktop.
struct Compositor {
    _weston: Process,
    window: String,
    desktop: Desktop,
}

impl Compositor {
    fn start() -> Self {
        let desktop = Desktop::managed();
        // Weston 10's pixman renderer can crash on the frame that winit draws, so this uses OpenGL.
        let options = ["--backend=x11-backend.so", "--socket=wayland", "--no-config"];
        let weston = Process::start(desktop.command("weston").args(options).stderr(Stdio::null()));
        let window = eventually("the compositor's window", || {
            Some(desktop.xdotool(&["getactivewindow"]).trim().to_owned())
                .filter(|id| !id.is_empty())
        });
        eventually("the socket", || desktop.folder.join("wayland").exists().then_some(()));
        Self { _weston: weston, window, desktop }
    }

    /// Presses keys until the probe prints a line.
    fn types(&self, probe: &Process, keys: &[&str], outcome: &str) {
        eventually(outcome, || {
            self.desktop.keys_in(&self.window, keys);
            probe.lines_for_a_second().iter().any(|line| line == outcome).then_some(())
        })
    }

    /// Copies all of the focused field until another program can paste `text`.
    fn copies(&self, text: &str) {
        eventually("the copied text", || {
            self.desktop.keys_in(&self.window, &["ctrl+a", "ctrl+c"]);
            (self.pasted() == text.as_bytes()).then_some(())
        });
    }

    fn pasted(&self) -> Vec<u8> {
        let mut paste = on_wayland(self.desktop.command("timeout"));
        let pasted = paste.args(["5", "wl-paste", "--no-newline"]).output().unwrap();
        assert_ne!(pasted.status.code(), Some(127), "scripts/test.sh installs wl-clipboard");
        pasted.stdout
    }

    fn offer(&self, text: &str) -> Process {
        Process::start(on_wayland(self.desktop.command("wl-copy")).args(["--foreground", text]))
    }
}

fn on_wayland(mut command: Command) -> Command {
    command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", "wayland");
    command
}

/// Stops a process for as long as it lives.
struct Frozen<'a>(&'a Process);

impl<'a> Frozen<'a> {
    fn new(process: &'a Process) -> Self {
        let frozen = Self(process);
        frozen.signal("-STOP");
        frozen
    }

    fn signal(&self, name: &str) {
        Command::new("kill").args([name, &self.0.child.id().to_string()]).status().unwrap();
    }
}

impl Drop for Frozen<'_> {
    fn drop(&mut self) {
        self.signal("-CONT");
    }
}

#[test]
fn text_is_shared_through_a_compositor_with_no_data_control() {
    let compositor = Compositor::start();
    let probe = Process::start(&mut on_wayland(compositor.desktop.example("probe")));
    compositor.types(&probe, &["ctrl+a", "h", "i"], "text: hi");
    compositor.copies("hi");
    let _owner = compositor.offer("there");
    compositor.types(&probe, &["ctrl+a", "ctrl+v"], "text: there");
}

#[test]
fn a_frozen_owner_of_the_clipboard_stops_neither_typing_nor_later_copies() {
    let compositor = Compositor::start();
    let probe = Process::start(&mut on_wayland(compositor.desktop.example("probe")));
    compositor.types(&probe, &["ctrl+a", "h", "i"], "text: hi");
    let owner = compositor.offer("stuck");
    compositor.types(&probe, &["ctrl+a", "ctrl+v"], "text: stuck");
    let _frozen = Frozen::new(&owner);
    compositor.types(&probe, &["ctrl+a", "ctrl+v", "o", "n"], "text: on");
    compositor.copies("on");
    let _next = compositor.offer("fresh");
    compositor.types(&probe, &["ctrl+a", "ctrl+v"], "text: fresh");
}

#[test]
fn raising_brings_back_a_minimised_window() {
    let compositor = Compositor::start();
    let mut command = on_wayland(compositor.desktop.example("probe remote"));
    let mut app = Process::start(command.stdin(Stdio::piped()));
    let is_shown = || {
        let screen = compositor.desktop.screen();
        let mut places =
            (0..1280).step_by(20).flat_map(|x| (0..900).step_by(20).map(move |y| (x, y)));
        places.any(|(x, y)| screen.pixel(x, y) == BLUE)
    };
    for (line, shows) in [("normal", true), ("minimize", false), ("raise", true)] {
        writeln!(app.child.stdin.as_mut().unwrap(), "{line}").unwrap();
        eventually(line, || (is_shown() == shows).then_some(()));
    }
}

#[test]
fn a_copy_that_fills_its_pipe_is_pasted_whole_and_the_app_still_ends() {
    let compositor = Compositor::start();
    let mut command = on_wayland(compositor.desktop.example("probe remote"));
    let mut app = Process::start(command.stdin(Stdio::piped()));
    eventually("the app's own copy", || {
        writeln!(app.child.stdin.as_mut().unwrap(), "copy-text 300000").unwrap();
        app.lines_for_a_second().iter().any(|line| line == "copied: 300000").then_some(())
    });
    assert!(compositor.pasted() == "x".repeat(300_000).as_bytes());
    writeln!(app.child.stdin.as_mut().unwrap(), "may-close\nquit").unwrap();
    assert!(eventually("the end", || app.child.try_wait().unwrap()).success());
}
