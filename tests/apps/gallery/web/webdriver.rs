//! Firefox and WebKitGTK, driven by WebDriver's commands. Firefox takes them over its own protocol,
//! Marionette, and so needs no driver program.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use super::browser::{PATIENCE, Running};

/// A command, by its name in Marionette, and its method and path in WebDriver.
#[derive(Clone, Copy)]
pub struct Verb(&'static str, &'static str, &'static str);

pub const NAVIGATE: Verb = Verb("WebDriver:Navigate", "POST", "/url");
pub const REFRESH: Verb = Verb("WebDriver:Refresh", "POST", "/refresh");
pub const EXECUTE: Verb = Verb("WebDriver:ExecuteScript", "POST", "/execute/sync");
pub const ACT: Verb = Verb("WebDriver:PerformActions", "POST", "/actions");
pub const RESIZE: Verb = Verb("WebDriver:SetWindowRect", "POST", "/window/rect");
pub const SCREENSHOT: Verb = Verb("WebDriver:TakeScreenshot", "GET", "/screenshot");
const START: Verb = Verb("WebDriver:NewSession", "POST", "");
const QUIT: Verb = Verb("Marionette:Quit", "DELETE", "");

enum Link {
    Marionette(BufReader<TcpStream>),
    Http { port: u16, session: String },
}

pub struct Driven {
    link: Link,
    _process: Running,
    _profile: tempfile::TempDir,
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

fn connect(port: u16) -> BufReader<TcpStream> {
    let start = Instant::now();
    loop {
        match TcpStream::connect(("127.0.0.1", port)) {
            Ok(stream) => {
                stream.set_read_timeout(Some(PATIENCE)).unwrap();
                return BufReader::new(stream);
            }
            Err(error) => {
                assert!(start.elapsed() < PATIENCE, "the browser does not listen: {error}")
            }
        }
        std::thread::sleep(Duration::from_millis(200));
    }
}

/// Both browsers take the wish for less motion from GTK's settings.
fn launch(command: &mut Command, profile: &tempfile::TempDir) -> Running {
    let settings = profile.path().join(".config/gtk-3.0");
    std::fs::create_dir_all(&settings).unwrap();
    std::fs::write(settings.join("settings.ini"), "[Settings]\ngtk-enable-animations=0\n").unwrap();
    command.env_remove("XDG_CONFIG_HOME");
    let quiet = command.env("HOME", profile.path()).stdout(Stdio::null()).stderr(Stdio::null());
    Running(quiet.spawn().expect("scripts/web.sh --others installs the browser"))
}

fn read_json(stream: &mut impl Read, length: &str) -> Value {
    let mut bytes = vec![0; length.trim().parse().unwrap()];
    stream.read_exact(&mut bytes).unwrap();
    serde_json::from_slice(&bytes).unwrap()
}

/// Marionette sends a length, a colon, and that much JSON.
fn read_packet(stream: &mut BufReader<TcpStream>) -> Value {
    let mut length = Vec::new();
    stream.read_until(b':', &mut length).unwrap();
    read_json(stream, str::from_utf8(&length).unwrap().trim_end_matches(':'))
}

impl Driven {
    pub fn firefox() -> Self {
        let (profile, port) = (tempfile::tempdir().unwrap(), free_port());
        let preferences = format!("user_pref('marionette.port', {port});");
        std::fs::write(profile.path().join("user.js"), preferences).unwrap();
        let program = std::env::var_os("FIREFOX").unwrap_or("firefox-esr".into());
        let mut command = Command::new(program);
        command.args(["--marionette", "--no-remote", "--profile"]).arg(profile.path());
        let process = launch(&mut command, &profile);
        let mut stream = connect(port);
        read_packet(&mut stream);
        let mut firefox =
            Self { link: Link::Marionette(stream), _process: process, _profile: profile };
        firefox.call(START, json!({}));
        firefox
    }

    pub fn webkit() -> Self {
        let (profile, port) = (tempfile::tempdir().unwrap(), free_port());
        let process =
            launch(Command::new("WebKitWebDriver").arg(format!("--port={port}")), &profile);
        let link = Link::Http { port, session: "/session".into() };
        let mut webkit = Self { link, _process: process, _profile: profile };
        let id = webkit.call(START, json!({ "capabilities": {} }))["sessionId"].take();
        webkit.link = Link::Http { port, session: format!("/session/{}", id.as_str().unwrap()) };
        webkit
    }

    #[track_caller]
    pub fn call(&mut self, verb: Verb, parameters: Value) -> Value {
        self.try_call(verb, parameters).unwrap_or_else(|error| panic!("{}: {error}", verb.0))
    }

    fn try_call(
        &mut self,
        Verb(name, method, path): Verb,
        parameters: Value,
    ) -> Result<Value, Value> {
        match &mut self.link {
            Link::Marionette(stream) => {
                let request = json!([0, 0, name, parameters]).to_string();
                _ = write!(stream.get_mut(), "{}:{request}", request.len());
                let mut answer = read_packet(stream);
                if answer[2].is_null() {
                    Ok(answer[3]["value"].take())
                } else {
                    Err(answer[2].take())
                }
            }
            Link::Http { port, session } => {
                let body = if method == "POST" { parameters.to_string() } else { String::new() };
                let (mut stream, length) = (connect(*port), body.len());
                let head = format!("{method} {session}{path} HTTP/1.1\r\nHost: 127.0.0.1:{port}");
                _ = write!(stream.get_mut(), "{head}\r\nContent-Length: {length}\r\n\r\n{body}");
                let lines = stream.by_ref().lines().map(|line| line.unwrap().to_lowercase());
                let lines = Vec::from_iter(lines.take_while(|line| !line.is_empty()));
                let length = lines.iter().find_map(|line| line.strip_prefix("content-length:"));
                let value = read_json(&mut stream, length.unwrap())["value"].take();
                if lines[0].contains(" 200") { Ok(value) } else { Err(value) }
            }
        }
    }

    #[track_caller]
    pub fn evaluate(&mut self, expression: &str) -> Value {
        let script = format!("return {expression}");
        self.call(EXECUTE, json!({ "script": script, "args": [] }))
    }
}

impl Drop for Driven {
    /// A browser ends its other processes only if it is asked to close.
    fn drop(&mut self) {
        let quit = std::panic::AssertUnwindSafe(|| self.try_call(QUIT, json!({})));
        _ = std::panic::catch_unwind(quit);
    }
}
