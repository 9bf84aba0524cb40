//! A virtual display, and the programs on it.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::app::App;
use crate::screen_reader::Bus;

/// Only a failing test waits this long.
pub const PATIENCE: Duration = Duration::from_secs(90);

#[track_caller]
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match attempt() {
            Some(found) => return found,
            None => assert!(start.elapsed() < PATIENCE, "gave up waiting for: {what}"),
        }
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A child process that ends with the test, and the lines that it prints.
pub struct Process {
    pub child: Child,
    pub lines: Receiver<String>,
}

impl Process {
    #[track_caller]
    pub fn start(command: &mut Command) -> Self {
        let program = command.get_program().to_owned();
        let mut child = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| {
            panic!("cannot run {program:?}: {error}. scripts/test.sh installs and builds what these tests need")
        });
        let (output, (sender, lines)) =
            (BufReader::new(child.stdout.take().unwrap()), mpsc::channel());
        std::thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    #[track_caller]
    pub fn line(&self) -> String {
        self.lines.recv_timeout(PATIENCE).expect("the program printed nothing more")
    }

    pub fn lines_for_a_second(&self) -> Vec<String> {
        std::thread::sleep(Duration::from_secs(1));
        self.lines.try_iter().collect()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked rather than killed, so that servers clean up after themselves.
        _ = Command::new("kill").arg(self.child.id().to_string()).stderr(Stdio::null()).status();
        _ = self.child.wait();
    }
}

pub struct Desktop {
    pub display: String,
    pub folder: PathBuf,
    manager: Option<Process>,
    _server: Process,
}

impl Desktop {
    pub fn new() -> Self {
        static MADE: AtomicU32 = AtomicU32::new(0);
        let name =
            format!("cloisonne-{}-{}", std::process::id(), MADE.fetch_add(1, Ordering::Relaxed));
        let folder = std::env::temp_dir().join(name);
        std::fs::create_dir_all(&folder).unwrap();
        let options = [
            "-displayfd",
            "1",
            "-noreset",
            "-nolisten",
            "tcp",
            "-screen",
            "0",
            "1280x900x24",
            "-fbdir",
        ];
        let server =
            Process::start(Command::new("Xvfb").args(options).arg(&folder).stderr(Stdio::null()));
        Self { display: format!(":{}", server.line()), folder, manager: None, _server: server }
    }

    /// With a window manager.
    pub fn managed() -> Self {
        let mut desktop = Self::new();
        let mut openbox = desktop.command("openbox");
        openbox
            .env("HOME", &desktop.folder)
            .args(["--startup", "echo ready"])
            .stderr(Stdio::null());
        let manager = Process::start(&mut openbox);
        while manager.line() != "ready" {}
        desktop.manager = Some(manager);
        desktop
    }

    /// A command that sees this display, and none of the user's desktop.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env("DISPLAY", &self.display)
            .env("XDG_RUNTIME_DIR", &self.folder)
            .env("DBUS_SESSION_BUS_ADDRESS", format!("unix:path={}/no-bus", self.folder.display()))
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("LC_ALL", "C.UTF-8")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("AT_SPI_BUS_ADDRESS")
            .env_remove("XMODIFIERS");
        command
    }

    /// An example and its arguments. `cargo test` builds the examples beside the tests.
    pub fn example(&self, line: &str) -> Command {
        let folder = std::env::current_exe().unwrap().parent().unwrap().with_file_name("examples");
        let mut words = line.split(' ');
        let mut command = self.command(folder.join(words.next().unwrap()));
        command.args(words);
        command
    }

    /// Compiles a C file of this folder to a shared library, and gives its path.
    pub fn library(&self, source: &str) -> String {
        let source = format!("{}/tests/window/{source}", env!("CARGO_MANIFEST_DIR"));
        let library = format!("{}/library.so", self.folder.display());
        let built = self.command("cc").args(["-shared", "-fPIC", "-o", &library, &source]).status();
        assert!(built.expect("scripts/test.sh installs a C compiler").success());
        library
    }

    pub fn launch(
        &self,
        example: &str,
        title: &str,
        settings: &[(&str, &str)],
        bus: Option<&Bus>,
    ) -> App<'_> {
        let mut command = self.example(example);
        command
            .envs(settings.iter().copied())
            .envs(bus.map(|bus| ("DBUS_SESSION_BUS_ADDRESS", &bus.address)));
        let mut process = Process::start(command.stdin(Stdio::piped()));
        let window = eventually("the window", || {
            assert_eq!(process.child.try_wait().unwrap(), None, "{example} ended");
            self.window_called(title)
        });
        if self.manager.is_none() {
            self.xdotool(&["windowfocus", "--sync", &window]);
        }
        App { desktop: self, process, window }
    }

    pub fn window_called(&self, title: &str) -> Option<String> {
        self.xdotool(&["search", "--onlyvisible", "--name", title]).lines().next().map(Into::into)
    }

    #[track_caller]
    pub fn wait_for_window(&self, title: &str) -> String {
        eventually(title, || self.window_called(title))
    }

    /// Presses keys, if that window is the one that has the keyboard.
    pub fn keys_in(&self, window: &str, keys: &[&str]) {
        if self.xdotool(&["getactivewindow"]).trim() == window {
            self.xdotool(&[&["key"], keys].concat());
        }
    }

    /// Starts the window of `probe/remote.rs`.
    pub fn remote(&self, settings: &[(&str, &str)], bus: Option<&Bus>) -> App<'_> {
        self.launch("probe remote", "Remote", settings, bus)
    }

    /// Starts the probe, and waits for its first frame.
    pub fn probe(&self, settings: &[(&str, &str)]) -> App<'_> {
        let probe = self.launch("probe", "Probe", settings, None);
        eventually("the first frame", || (self.screen().pixel(5, 5) == [0, 0, 255]).then_some(()));
        probe
    }

    pub fn xdotool(&self, arguments: &[&str]) -> String {
        let output = self.command("xdotool").args(arguments).output();
        String::from_utf8(output.expect("scripts/test.sh installs xdotool").stdout).unwrap()
    }

    pub fn selection(&self, name: &str) -> String {
        let output = self.command("xclip").args(["-selection", name, "-out"]).output();
        String::from_utf8(output.expect("scripts/test.sh installs xclip").stdout).unwrap()
    }

    /// Puts text on the clipboard, or another selection, for as long as the result lives.
    pub fn offer(&self, name: &str, text: &str) -> Process {
        let mut command = self.command("xclip");
        command.args(["-selection", name, "-quiet"]).stdin(Stdio::piped()).stderr(Stdio::null());
        let mut owner = Process::start(&mut command);
        owner.child.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
        eventually("the offered text", || (self.selection(name) == text).then_some(()));
        owner
    }

    /// Reads Xvfb's frame buffer: an XWD header and colour map, then rows of blue, green, red, pad.
    pub fn screen(&self) -> Screen {
        let file = std::fs::read(self.folder.join("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(file[index * 4..][..4].try_into().unwrap()) as usize;
        let (header, stride, colours) = (field(0), field(12), field(19));
        Screen { bytes: file[header + colours * 12..].to_vec(), stride }
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        _ = std::fs::remove_dir_all(&self.folder);
    }
}

#[derive(PartialEq)]
pub struct Screen {
    bytes: Vec<u8>,
    stride: usize,
}

impl Screen {
    pub fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        [2, 1, 0].map(|channel| self.bytes[y * self.stride + x * 4 + channel])
    }

    /// How many colours a sample of the pixels has.
    pub fn colours(&self) -> usize {
        self.bytes.chunks_exact(4).step_by(7).map(|pixel| &pixel[..3]).collect::<HashSet<_>>().len()
    }
}
