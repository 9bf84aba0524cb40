//! Headless Chromium on a software GPU, driven through its DevTools pipe.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use cloisonne::Image;
use cloisonne::kurbo::Point;
use serde_json::{Value, json};

const FLAGS: &str = "--headless --remote-debugging-pipe --no-first-run --hide-scrollbars \
    --disable-background-networking --disable-component-update --disable-sync --disable-quic \
    --force-color-profile=srgb --enable-unsafe-swiftshader";

/// Chromium's own warnings of what the tests arrange.
const EXPECTED: [&str; 3] =
    ["No available adapters", "CONTEXT_LOST_WEBGL", "GPU stall due to ReadPixels"];

#[derive(Clone, Copy, PartialEq)]
pub enum Backend {
    WebGpu,
    /// As on many visitors' machines, there is `navigator.gpu`, and it has no adapter.
    WebGl,
}

impl Backend {
    fn flags(self) -> &'static str {
        match self {
            Self::WebGpu => {
                "--enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --use-angle=swiftshader \
                --enable-features=Vulkan --use-vulkan=swiftshader"
            }
            Self::WebGl => "--disable-gpu",
        }
    }
}

/// A software GPU on a busy machine takes long to compile a page's shaders.
pub const PATIENCE: Duration = Duration::from_secs(120);

pub const CONTROL: u8 = 2;

/// A process that ends with the test.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

pub struct Browser {
    process: Running,
    answers: BufReader<ChildStdout>,
    session: Value,
    calls: u64,
    /// The id of the last navigation whose page has loaded.
    loaded: Value,
    /// The console's errors and warnings, and what was thrown.
    pub complaints: Vec<String>,
    _profile: tempfile::TempDir,
}

impl Browser {
    pub fn start() -> Self {
        Self::start_on(Backend::WebGpu)
    }

    pub fn start_on(backend: Backend) -> Self {
        let profile = tempfile::tempdir().unwrap();
        // It reads from descriptor 3 and writes to 4, and will not run as root in its sandbox.
        let launch = r#"[ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
            exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#;
        let mut process = (Command::new("sh").args(["-c", launch, "sh"]))
            .args(FLAGS.split_whitespace().chain(backend.flags().split_whitespace()))
            .arg(format!("--user-data-dir={}", profile.path().display()))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let answers = BufReader::new(process.stdout.take().unwrap());
        let (process, session, complaints) = (Running(process), Value::Null, Vec::new());
        let mut browser = Self {
            process,
            answers,
            session,
            calls: 0,
            loaded: Value::Null,
            complaints,
            _profile: profile,
        };
        let permissions = ["clipboardReadWrite", "clipboardSanitizedWrite"];
        browser.call("Browser.grantPermissions", json!({ "permissions": permissions }));
        let page = browser.call("Target.createTarget", json!({ "url": "about:blank" }));
        let page = json!({ "targetId": page["targetId"], "flatten": true });
        browser.session = browser.call("Target.attachToTarget", page)["sessionId"].take();
        for domain in ["Page", "Runtime", "Log"] {
            browser.call(&format!("{domain}.enable"), json!({}));
        }
        browser.call("Page.setLifecycleEventsEnabled", json!({ "enabled": true }));
        browser.call("Emulation.setFocusEmulationEnabled", json!({ "enabled": true }));
        browser
    }

    #[track_caller]
    pub fn call(&mut self, method: &str, params: Value) -> Value {
        self.calls += 1;
        let mut request = json!({ "id": self.calls, "method": method, "params": params });
        if !self.session.is_null() {
            request["sessionId"] = self.session.clone();
        }
        _ = self.process.0.stdin.as_ref().unwrap().write_all(format!("{request}\0").as_bytes());
        loop {
            let mut bytes = Vec::new();
            self.answers.read_until(0, &mut bytes).unwrap();
            assert_eq!(
                bytes.pop(),
                Some(0),
                "Chromium has ended, or is not on PATH or at $CHROMIUM"
            );
            let mut message: Value = serde_json::from_slice(&bytes).unwrap();
            if message["id"] == self.calls {
                assert!(message["error"].is_null(), "{method}: {message}");
                return message["result"].take();
            }
            self.hear(&message);
        }
    }

    fn hear(&mut self, event: &Value) {
        if event["method"] == "Page.lifecycleEvent" && event["params"]["name"] == "load" {
            self.loaded = event["params"]["loaderId"].clone();
        }
        let (about, is_bad) =
            (&event["params"], |level: &Value| level == "error" || level == "warning");
        let text = about["entry"]["text"].as_str().unwrap_or_default();
        if EXPECTED.iter().any(|words| text.contains(words)) {
            return;
        }
        self.complaints.push(match event["method"].as_str() {
            Some("Runtime.exceptionThrown") => about["exceptionDetails"].to_string(),
            Some("Runtime.consoleAPICalled") if is_bad(&about["type"]) => about["args"].to_string(),
            Some("Log.entryAdded") if is_bad(&about["entry"]["level"]) => {
                about["entry"].to_string()
            }
            _ => return,
        });
    }

    #[track_caller]
    pub fn evaluate(&mut self, script: &str) -> Value {
        let script = json!({ "expression": script, "awaitPromise": true, "returnByValue": true });
        let mut answer = self.call("Runtime.evaluate", script);
        assert!(answer["exceptionDetails"].is_null(), "{answer}");
        answer["result"]["value"].take()
    }

    /// It waits for the page, since calls fail while one gives way to another.
    pub fn visit(&mut self, url: &str) {
        // A move within the page has no id.
        let navigation = self.call("Page.navigate", json!({ "url": url }))["loaderId"].take();
        let start = Instant::now();
        while !navigation.is_null() && self.loaded != navigation {
            assert!(start.elapsed() < PATIENCE, "{url} does not load");
            std::thread::sleep(Duration::from_millis(20));
            self.call("Browser.getVersion", json!({}));
        }
    }

    pub fn before_each_page(&mut self, script: &str) {
        self.call("Page.addScriptToEvaluateOnNewDocument", json!({ "source": script }));
    }

    pub fn resize(&mut self, [width, height]: [u32; 2], scale: f64) {
        let metrics = json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": false });
        self.call("Emulation.setDeviceMetricsOverride", metrics);
    }

    pub fn prefer(&mut self, scheme: &str) {
        let features = [("prefers-color-scheme", scheme), ("prefers-reduced-motion", "reduce")];
        let features = features.map(|(name, value)| json!({ "name": name, "value": value }));
        self.call("Emulation.setEmulatedMedia", json!({ "features": features }));
    }

    pub fn screenshot(&mut self) -> Vec<u8> {
        let answer = self.call("Page.captureScreenshot", json!({ "optimizeForSpeed": true }));
        data_url::forgiving_base64::decode_to_vec(answer["data"].as_str().unwrap().as_bytes())
            .unwrap()
    }

    pub fn picture(&mut self) -> Image {
        Image::decode(&self.screenshot()).unwrap()
    }

    /// `kind` is `Pressed`, `Moved` or `Released`.
    pub fn mouse(&mut self, kind: &str, at: Point, button: &str) {
        let kind = format!("mouse{kind}");
        let event =
            json!({ "type": kind, "x": at.x, "y": at.y, "button": button, "clickCount": 1 });
        self.call("Input.dispatchMouseEvent", event);
    }

    pub fn click(&mut self, at: Point, button: &str) {
        self.mouse("Moved", at, "none");
        ["Pressed", "Released"].into_iter().for_each(|kind| self.mouse(kind, at, button));
    }

    /// `kind` is `Start`, `Move` or `End`.
    pub fn touch(&mut self, kind: &str, at: Option<Point>) {
        let points = Vec::from_iter(at.map(|at| json!({ "x": at.x, "y": at.y })));
        self.call(
            "Input.dispatchTouchEvent",
            json!({ "type": format!("touch{kind}"), "touchPoints": points }),
        );
    }

    /// `key` is a character, or a name such as `Enter`.
    pub fn press(&mut self, key: &str, modifiers: u8) {
        let mut send = |kind, key: &str, modifiers| {
            let letter = key.parse::<char>().ok().map(|letter| letter.to_ascii_uppercase());
            let text = letter.filter(|_| modifiers == 0).map_or("", |_| key);
            let letter = letter.filter(char::is_ascii_alphabetic);
            let event = json!({
                "type": kind, "key": key, "modifiers": modifiers, "text": text,
                "code": letter.map_or(key.into(), |letter| format!("Key{letter}")),
                "windowsVirtualKeyCode": letter.map_or(0, u32::from),
            });
            self.call("Input.dispatchKeyEvent", event);
        };
        if modifiers == CONTROL {
            send("rawKeyDown", "Control", CONTROL);
        }
        ["keyDown", "keyUp"].into_iter().for_each(|kind| send(kind, key, modifiers));
        if modifiers == CONTROL {
            send("keyUp", "Control", 0);
        }
    }
}

impl Drop for Browser {
    /// It ends its other processes only if it is asked to close.
    fn drop(&mut self) {
        let close = format!("{}\0", json!({ "id": 0, "method": "Browser.close" }));
        _ = self.process.0.stdin.take().map(|mut pipe| pipe.write_all(close.as_bytes()));
        _ = std::io::copy(&mut self.answers, &mut std::io::sink());
    }
}
