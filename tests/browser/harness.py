"""A real server on loopback, and people with browsers. The benchmarks use them too."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import expect, sync_playwright
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

ROOT = Path(__file__).parents[2]
CHROMIUM = shutil.which("chromium-headless-shell") or shutil.which("chromium")
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 820}}
PATIENCE_MS = 30_000

_QUIET = "background-networking", "component-update", "sync", "quic", "gpu"
_UNWANTED = (
    # Chromium's own toolbar is made of web pages, which cost each tab as much as the app does.
    *("WebUIOmniboxPopup", "WebUIOmniboxAimPopup", "WebUIOmniboxFullPopup", "PreloadTopChromeWebUI"),
    *("InitialWebUI", "WebUIReloadButton"),
    # This list replaces Playwright's, which keeps Chromium from calling out and from holding taps back.
    *("MediaRouter", "OptimizationHints", "NetworkTimeServiceQuerying", "AimEnabled", "PreconnectToSearch"),
    *("LensOverlay", "HttpsUpgrades", "PaintHolding", "DestroyProfileOnBrowserClose"),
)
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))

expect.set_options(timeout=PATIENCE_MS)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Server:
    """`tablee serve`, whose dice are the faces given to `load`, and then random."""

    def __init__(self, folder, command=(sys.executable, "-m", "tests.browser.loaded_dice"), cwd=ROOT):
        self.folder, self._command, self._cwd = Path(folder), command, cwd
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = self.folder / "server.log"
        self.process = None
        self.options, self.environment = [], {}

    @property
    def is_running(self):
        return self.process is not None and self.process.poll() is None

    def post(self, path):
        with _DIRECT.open(self.url + path, b"") as response:
            return response.read()

    def demo(self, system="oltree"):
        if self.is_running:
            return json.loads(self.post(f"/demo/{system}"))
        command = [*self._command, "demo", system, "--data", self.folder, "--json"]
        return json.loads(subprocess.run(command, cwd=self._cwd, check=True, capture_output=True).stdout)

    def arguments(self):
        return "serve", "--port", str(self.port), "--data", self.folder, *self.options

    def start(self):
        """Unless it is running: for a cold one, `kill` it first."""
        if self.is_running:
            return self
        environment = os.environ | {"NO_COLOR": "1", "LOADED_DICE": str(self.folder / "dice.txt")}
        environment |= {"TABLEE_BROWSER": "0", **self.environment}
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [*self._command, *self.arguments()], cwd=self._cwd, env=environment, stdout=log, stderr=log
            )
        for _ in range(600):
            assert self.process.poll() is None, self.log.read_text()
            with suppress(OSError):
                _DIRECT.open(f"{self.url}/_stcore/health", timeout=1).close()
                return self
            time.sleep(0.1)
        raise TimeoutError(self.log.read_text())

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait()

    def stop(self):
        """As Ctrl+C would."""
        self.process.terminate()
        self.process.wait()

    def load(self, *faces):
        (self.folder / "dice.txt").write_text(" ".join(map(str, faces)))

    def unthrown(self):
        return [int(face) for face in (self.folder / "dice.txt").read_text().split()]

    def complaints(self):
        log = self.log.read_text() if self.log.exists() else ""
        return log if re.search("Traceback|MissingText", log) else ""


@contextmanager
def chromium():
    flags = [*(f"--disable-{it}" for it in _QUIET), f"--disable-features={','.join(_UNWANTED)}"]
    # Or V8 parses plotly again for each error that it throws and catches while loading.
    flags.append("--js-flags=--no-enable-lazy-source-positions")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=flags)
        yield browser
        browser.close()


class Person:
    """Someone with a browser of their own, in French unless told otherwise."""

    def __init__(self, browser, server, device=PHONE, locale="fr-FR", **options):
        self.context = browser.new_context(base_url=server.url, locale=locale, **device, **options)
        self.context.set_default_timeout(PATIENCE_MS)
        self._viewport = device["viewport"]
        self._clear_records()
        self.new_tab()

    def _clear_records(self):
        self.received, self.taps, self._last_tap, self._is_redrawing = [], 0, {}, False

    def forget_everything(self):
        """A stranger again, whose tab still has the scripts compiled: a new one takes seconds more."""
        self.page.goto("/_stcore/health")
        self.page.evaluate("sessionStorage.clear(), localStorage.clear()")
        self.page.set_viewport_size(self._viewport)
        self.context.clear_cookies()
        self._clear_records()
        return self

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: print("In the browser:", error.stack))
        self.page.on("websocket", self._listen)
        self._is_redrawing = False
        self.main = self.page.locator('[class*="st-key-page-"]')
        self.dock = self.page.locator(".st-key-dock")
        self.top = self.page.locator(".top")
        self.latest = self.page.locator(".st-key-latest .entry").first
        self.panel = self.main.locator('[class*="st-key-panel-"]').first
        return self

    def _listen(self, socket):
        socket.on("framereceived", lambda frame: self.received.append(frame))
        if socket.url.endswith("/_stcore/stream"):
            socket.on("framesent", self._sent)
            socket.on("framereceived", self._heard)
            socket.on("close", lambda _: setattr(self, "_is_redrawing", False))

    def _sent(self, frame):
        self._is_redrawing |= BackMsg.FromString(frame).HasField("rerun_script")

    def _heard(self, frame):
        message = ForwardMsg.FromString(frame)
        if message.HasField("script_finished"):
            self._is_redrawing = message.script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN

    def open(self, address):
        self.page.goto(address)
        expect(self.top).to_be_visible()
        # On a first visit, a wide tab is laid out again once it has reported its width.
        self.page.wait_for_function("window.tableeWide")
        return self.settle()

    def settle(self):
        """A quick redraw arrives all at once: the page never says that it is waiting for it."""
        deadline = time.monotonic() + PATIENCE_MS / 1000
        self.page.wait_for_timeout(100)
        while self._is_redrawing:
            assert time.monotonic() < deadline, "No redraw came."
            self.page.wait_for_timeout(30)
        self.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        return self

    def wait_for_reconnection(self):
        expect(self.page.get_by_test_id("stApp")).to_have_attribute("data-test-connection-state", "CONNECTED")
        return self.settle()

    def has_in_sight(self, locator):
        """On the screen, and under nothing else."""
        expect(locator).to_be_in_viewport(ratio=1)
        box = locator.bounding_box()
        assert box["y"] + box["height"] <= self.dock.bounding_box()["y"]

    def _press(self, control):
        """What a drawer holds keeps still while it slides open, so Playwright would not wait for it."""
        self.taps += 1
        control.evaluate(
            "(one) => Promise.allSettled("
            "(one.closest('details')?.getAnimations() ?? []).map((slide) => slide.finished))"
        )
        control.click()
        return self.settle()

    def go(self, label):
        return self._press(self.page.locator(".st-key-nav").get_by_text(label, exact=True))

    def control(self, label, within=None):
        """A button, a pill, a switch or a drawer, by its whole label or by a pattern."""
        controls = (within or self.page).locator("button, summary, .stCheckbox label")
        text = self.page.get_by_text(label, exact=True)
        return controls.filter(has=text, visible=True).first

    def tap(self, label, within=None):
        """Never so soon after the same tap that it would count as a double one."""
        self.page.wait_for_timeout(max(0, 750 - 1000 * (time.monotonic() - self._last_tap.get(label, -1))))
        self._press(self.control(label, within))
        self._last_tap[label] = time.monotonic()
        return self

    def aim(self, name):
        """Chooses the target on a wide screen."""
        return self._press(self.main.get_by_role("button", name=f"Viser {name}", exact=True))

    def answer(self, label):
        return self.tap(label, self.dock)

    def field(self, label):
        return self.page.get_by_label(label, exact=True).and_(self.page.locator("input, textarea")).first

    def type(self, label, text):
        self.field(label).fill(str(text))
        self.field(label).blur()
        return self.settle()

    def select(self, label, option):
        self.field(label).click()
        self.field(label).fill(option)
        return self._press(self.page.get_by_role("option", name=option, exact=True))

    def sees(self, text, within=None):
        expect(within or self.page.get_by_test_id("stApp")).to_contain_text(text)
        return self

    def was_sent(self, text):
        return any(
            text.encode() in (frame if isinstance(frame, bytes) else frame.encode())
            for frame in self.received
        )

    def found(self, game="Oltréé!", name="Les Marches"):
        """Starts a campaign, and returns its invitation."""
        self.open("/").tap(game).type("Nom de la campagne", name).type("Votre nom", "Morgane").tap(
            "Créer la campagne"
        )
        return self.page.locator("code").inner_text()

    def join(self, invitation, name):
        return self.open(invitation).type("Votre nom", name).tap("Rejoindre la table").sees(name, self.top)

    def fits_the_screen(self):
        return self.page.get_by_test_id("stMain").evaluate("main => main.scrollWidth <= main.clientWidth")
