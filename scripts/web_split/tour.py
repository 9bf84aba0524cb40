"""Visits the gallery's first page in headless Chromium, in the ways that visitors do, and notes what runs."""

import base64
import functools
import json
import os
import subprocess
import tempfile
import threading
import time
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

FLAGS = """--headless --remote-debugging-pipe --no-first-run --disable-background-networking --disable-component-update
    --disable-sync --disable-quic --enable-unsafe-webgpu --use-webgpu-adapter=swiftshader --enable-unsafe-swiftshader
    --use-angle=swiftshader --enable-features=Vulkan --use-vulkan=swiftshader""".split()
# It reads from descriptor 3 and writes to 4, and will not run as root in its sandbox.
LAUNCH = """[ "$(id -u)" != 0 ] || set -- --no-sandbox "$@"
    exec "${CHROMIUM:-chromium}" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"""
PATIENCE = 300
FAILURES = ["gallery could not be loaded", "has stopped", "offers neither"]

# Nobody looks at the pictures, so the software GPU is spared its work.
SPY = """
    window.spy = { draws: 0, frames: 0, pending: new Set() };
    for (const [owner, name] of [[GPURenderPassEncoder, 'draw'], [GPUComputePassEncoder, 'dispatchWorkgroups'],
        [GPUComputePassEncoder, 'dispatchWorkgroupsIndirect'], [WebGL2RenderingContext, 'drawArraysInstanced']]) {
        owner.prototype[name] = () => { spy.draws++ };
    }
    const { createShaderModule } = GPUDevice.prototype;
    GPUDevice.prototype.createShaderModule = function ({ code }) {
        return createShaderModule.call(this, { code: /@compute/.test(code) ? '@compute @workgroup_size(1) fn main() {}' : code });
    };
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...given) => spy.instance = await instantiate(...given);
    // The other pages are for later, so they never arrive.
    const fail = () => new Promise((_, reject) => setTimeout(reject, 100, new Error('offline')));
    Object.defineProperty(window, 'loadRest', { get: () => fail, set() {} });"""
AT_REST = """(async () => {
    const frame = () => new Promise(requestAnimationFrame), start = performance.now();
    for (let before; before !== spy.draws && performance.now() < start + 2000;) {
        before = spy.draws;
        await frame(); await new Promise((done) => setTimeout(done, 60)); await frame(); await frame();
    }
})()"""
PROFILE = """(() => {
    const { memory, __write_profile: write } = spy.instance.exports, size = write(0, 0);
    const at = memory.grow(Math.ceil(size / 65536)) * 65536;
    write(at, size);
    return btoa(Array.from(new Uint8Array(memory.buffer, at, size), (byte) => String.fromCharCode(byte)).join(''));
})()"""

# On a slow network, a font arrives after the first frame.
LATE_FONTS = """
    const { fetch: fetchNow } = window;
    window.fetch = async (file) => {
        while (`${file}`.endsWith('.ttf') && !spy.draws) await new Promise((done) => setTimeout(done, 50));
        return fetchNow(file);
    };"""
WEBGPU = ""
WEBGPU_HARDWARE = "Object.defineProperty(GPUAdapterInfo.prototype, 'isFallbackAdapter', { get: () => false });"
WEBGL = "GPU.prototype.requestAdapter = async () => null;"
# Firefox and Safari lack these, and a GPU of their own gets other shaders.
WEBGL_HARDWARE = """
    delete Navigator.prototype.gpu; delete window.scheduler; delete ResizeObserverEntry.prototype.devicePixelContentBoxSize;
    const { getParameter } = WebGL2RenderingContext.prototype;
    WebGL2RenderingContext.prototype.getParameter = function (name) {
        const value = getParameter.call(this, name);
        return typeof value == 'string' ? value.replace(/swiftshader/gi, 'Card') : value;
    };"""
# The backend, the end of the address, the window's width, height and scale, and the user's preferences.
VISITORS = [
    (WEBGPU_HARDWARE, "", 1440, 900, 1, "light", "no-preference"),
    (WEBGL + LATE_FONTS, "#home", 1280, 1400, 1, "light", "reduce"),
    (WEBGPU, "?theme=dark#theme", 1100, 700, 1.25, "dark", "reduce"),
    (WEBGL_HARDWARE + LATE_FONTS, "", 390, 760, 3, "dark", "no-preference"),
]


class Chromium:
    def __init__(self, folder):
        command = ["sh", "-c", LAUNCH, "sh", *FLAGS, f"--user-data-dir={folder}"]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.calls, self.unread, self.session = 0, b"", {}

    def call(self, method, **params):
        self.calls += 1
        request = {"id": self.calls, "method": method, "params": params, **self.session}
        self.process.stdin.write(json.dumps(request).encode() + b"\0")
        while True:
            while b"\0" not in self.unread:
                more = os.read(self.process.stdout.fileno(), 1 << 20)
                if not more:
                    raise RuntimeError("Chromium has ended, or is not on PATH or at $CHROMIUM")
                self.unread += more
            message, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(message)
            if message.get("method") == "Runtime.exceptionThrown" or "error" in message:
                raise RuntimeError(f"{method}: {message}")
            if message.get("id") == self.calls:
                return message["result"]

    def evaluate(self, script):
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer)
        return answer["result"].get("value")

    def mouse(self, kind, x, y, **more):
        self.call("Input.dispatchMouseEvent", type=f"mouse{kind}", x=x, y=y, **more)
        self.evaluate(AT_REST)

    def touch(self, kind, *points):
        self.call("Input.dispatchTouchEvent", type=f"touch{kind}", touchPoints=[{"x": x, "y": y} for x, y in points])
        self.evaluate(AT_REST)

    def click(self, x, y):
        for kind in ["Pressed", "Released"]:
            self.mouse(kind, x, y, button="left", clickCount=1)

    def press(self, key):
        for kind in ["keyDown", "keyUp"]:
            self.call("Input.dispatchKeyEvent", type=kind, key=key, code=key)
        self.evaluate(AT_REST)

    def close(self):
        self.session = {}
        if self.process.poll() is None:
            self.process.stdin.write(b'{"id": 0, "method": "Browser.close"}\0')
        self.process.communicate()


def visit(browser, address, backend, link, width, height, scale, scheme, motion):
    """Returns the profile of one visitor, who looks around the first page and then asks for another."""
    browser.session = {}
    tab = browser.call("Target.createTarget", url="about:blank")
    browser.session = browser.call("Target.attachToTarget", flatten=True, **tab)
    for domain in ["Page", "Runtime"]:
        browser.call(f"{domain}.enable")
    resize = functools.partial(browser.call, "Emulation.setDeviceMetricsOverride", deviceScaleFactor=scale, mobile=False)
    resize(width=width, height=height)
    browser.call("Emulation.setFocusEmulationEnabled", enabled=True)
    preferences = {"prefers-color-scheme": scheme, "prefers-reduced-motion": motion}
    browser.call("Emulation.setEmulatedMedia", features=[{"name": n, "value": v} for n, v in preferences.items()])
    browser.call("Page.addScriptToEvaluateOnNewDocument", source=SPY + backend)
    browser.call("Page.navigate", url=address + link)
    deadline = time.monotonic() + PATIENCE
    while not browser.evaluate("window.spy?.draws"):
        said = browser.evaluate("document.body?.innerText") or ""
        if time.monotonic() > deadline or any(words in said for words in FAILURES):
            raise RuntimeError(f"The gallery does not draw. The page says: {said}")
        time.sleep(0.2)
    browser.evaluate(AT_REST)

    if width < 900:
        for kind, *points in [("Start", (8, 600)), ("Move", (8, 500)), ("Move", (8, 200)), ("End",)]:
            browser.touch(kind, *points)
        # These are the button that lists the pages, and a line of the list.
        for point in [(24, 26), (100, 170)]:
            browser.touch("Start", point)
            browser.touch("End")
    else:
        if motion != "reduce":
            for x in range(100, width, 210):
                for y in range(30, height, 140):
                    browser.call("Input.dispatchMouseEvent", type="mouseMoved", x=x, y=y)
                    browser.evaluate("new Promise(requestAnimationFrame)")
        for distance in [400, 2000, -3000]:
            browser.mouse("Wheel", width / 2, height / 2, deltaX=0, deltaY=distance)
        resize(width=width - 40, height=height - 30)
        browser.mouse("Moved", -5, -5)
        for key in ["Tab", "Tab", "ArrowDown", "PageDown"]:
            browser.press(key)
        # These are the studio's line in the list, and the first page's.
        for y in [152, 124]:
            browser.click(100, y)
    profile = base64.b64decode(browser.evaluate(PROFILE))
    browser.session = {}
    browser.call("Target.closeTarget", **tab)
    return profile


class QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def profiles(site):
    """A profile for each kind of visitor to `site`, whose module wasm-split has instrumented."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(QuietFiles, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        browser = Chromium(folder)
        try:
            return [visit(browser, f"http://127.0.0.1:{server.server_port}/", *visitor) for visitor in VISITORS]
        finally:
            browser.close()
            server.shutdown()
