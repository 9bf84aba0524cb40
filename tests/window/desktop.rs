//! A virtual display, and the programs on it.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use crate::screen_reader::Bus;

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(90);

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
    child: Child,
    lines: Receiver<String>,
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
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked rather than killed, so that servers clean up after themselves.
        _ = Command::new("kill").arg(self.child.id().to_string()).stderr(Stdio::null()).status();
        _ = self.child.wait();
    }
}

pub struct Desktop {
    display: String,
    pub folder: PathBuf,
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
        Self { display: format!(":{}", server.line()), folder, _server: server }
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
        let mut process = Process::start(&mut command);
        let window = eventually("the window", || {
            assert_eq!(process.child.try_wait().unwrap(), None, "{example} ended");
            let found = self.xdotool(&["search", "--onlyvisible", "--name", title]);
            found.lines().next().map(str::to_owned)
        });
        // There is no window manager to do this.
        self.xdotool(&["windowfocus", "--sync", &window]);
        App { desktop: self, process, window }
    }

    /// Starts `probe.rs`, and waits for its first frame.
    pub fn probe(&self, settings: &[(&str, &str)]) -> App<'_> {
        let probe = self.launch("probe", "Probe", settings, None);
        eventually("the first frame", || (self.screen().pixel(5, 5) == [0, 0, 255]).then_some(()));
        probe
    }

    fn xdotool(&self, arguments: &[&str]) -> String {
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

pub struct App<'a> {
    desktop: &'a Desktop,
    process: Process,
    window: String,
}

impl App<'_> {
    pub fn keys(&self, keys: &[&str]) {
        self.desktop.xdotool(&[&["key"], keys].concat());
    }

    pub fn type_text(&self, text: &str) {
        self.desktop.xdotool(&["type", text]);
    }

    pub fn title(&self) -> String {
        self.desktop.xdotool(&["getwindowname", &self.window]).trim_end().into()
    }

    /// Gives the keyboard to the root window, and then back.
    pub fn refocus(&self) {
        let root = self.desktop.xdotool(&["search", "--maxdepth", "0", "--name", ""]);
        self.desktop.xdotool(&["windowfocus", root.trim()]);
        self.desktop.xdotool(&["windowfocus", "--sync", &self.window]);
    }

    pub fn click(&self, at: [i32; 2]) {
        self.click_button(1, at);
    }

    pub fn click_button(&self, button: u8, [x, y]: [i32; 2]) {
        self.desktop.xdotool(&[
            "mousemove",
            "--window",
            &self.window,
            &x.to_string(),
            &y.to_string(),
            "click",
            &button.to_string(),
        ]);
    }

    pub fn resize(&self, width: u32, height: u32) {
        self.desktop.xdotool(&[
            "windowsize",
            "--sync",
            &self.window,
            &width.to_string(),
            &height.to_string(),
        ]);
    }

    /// Reads the app's output up to this line.
    #[track_caller]
    pub fn expect(&self, line: &str) {
        while self.process.line() != line {}
    }

    /// The next line that the app prints.
    #[track_caller]
    pub fn line(&self) -> String {
        self.process.line()
    }

    /// Waits for a whole second in which no thread of the app wakes.
    #[track_caller]
    pub fn expect_sleep(&self) {
        eventually("a second without waking", || {
            let before = self.wakes();
            std::thread::sleep(Duration::from_secs(1));
            (self.wakes() == before).then_some(())
        });
    }

    /// Each thread's state, and how often it has been switched out.
    fn wakes(&self) -> Vec<String> {
        let threads = std::fs::read_dir(format!("/proc/{}/task", self.process.child.id())).unwrap();
        // A thread may end while they are read.
        let status: String = threads
            .filter_map(|thread| std::fs::read_to_string(thread.ok()?.path().join("status")).ok())
            .collect();
        status
            .lines()
            .filter(|line| line.contains("ctxt_switches") || line.starts_with("State"))
            .map(Into::into)
            .collect()
    }
}
