//! A program under test, and its window.

use std::io::Write;
use std::time::Duration;

use crate::desktop::{Desktop, PATIENCE, Process, eventually};

pub struct App<'a> {
    pub desktop: &'a Desktop,
    pub process: Process,
    pub window: String,
}

impl App<'_> {
    /// Writes a line to the app's standard input.
    pub fn say(&self, line: &str) {
        writeln!(self.process.child.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Turns to the window with this title, if there is one.
    pub fn find_window(&mut self, title: &str) {
        self.window = self.desktop.window_called(title).unwrap_or(self.window.clone());
    }

    /// Asks the window manager to do something to the window, in the words of `wmctrl`.
    pub fn manage(&self, action: &[&str]) {
        let asked =
            self.desktop.command("wmctrl").args(["-i", "-r", &self.window]).args(action).status();
        assert!(asked.expect("scripts/test.sh installs wmctrl").success());
    }

    /// What `xprop` and `xwininfo` say of the window.
    pub fn properties(&self) -> String {
        let ask =
            |tool| self.desktop.command(tool).args(["-id", &self.window]).output().unwrap().stdout;
        String::from_utf8_lossy(&["xprop", "xwininfo"].map(ask).concat()).into()
    }

    pub fn point_at(&self, at: [i32; 2]) {
        let [x, y] = at.map(|at| at.to_string());
        self.desktop.xdotool(&["mousemove", "--window", &self.window, &x, &y]);
    }

    /// Drags from a point by steps, until the app prints a line that is wanted.
    #[track_caller]
    pub fn drag_until(&self, from: [i32; 2], step: [i32; 2], is_wanted: impl Fn(&str) -> bool) {
        let [x, y] = step.map(|step| step.to_string());
        eventually("the drag", || {
            self.point_at(from);
            self.desktop.xdotool(&["mousedown", "1"]);
            for _ in 0..10 {
                self.desktop.xdotool(&["mousemove_relative", "--", &x, &y, "sleep", "0.05"]);
            }
            self.desktop.xdotool(&["mouseup", "1"]);
            self.lines_for_a_second().iter().any(|line| is_wanted(line)).then_some(())
        });
    }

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

    pub fn click_button(&self, button: u8, at: [i32; 2]) {
        self.point_at(at);
        self.desktop.xdotool(&["click", &button.to_string()]);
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
        self.read_until(line, |printed| printed == line);
    }

    /// Reads the app's output up to a line that starts so, and gives that.
    #[track_caller]
    pub fn expect_start(&self, start: &str) -> String {
        self.read_until(start, |printed| printed.starts_with(start))
    }

    #[track_caller]
    fn read_until(&self, what: &str, is_wanted: impl Fn(&str) -> bool) -> String {
        let mut passed = Vec::new();
        loop {
            match self.process.lines.recv_timeout(PATIENCE) {
                Ok(line) if is_wanted(&line) => return line,
                Ok(line) => passed.push(line),
                Err(_) => panic!("the app did not print {what:?}, only {passed:#?}"),
            }
        }
    }

    pub fn lines_for_a_second(&self) -> Vec<String> {
        self.process.lines_for_a_second()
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
