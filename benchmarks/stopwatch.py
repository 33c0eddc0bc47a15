"""Timing a tap inside the browser, from the click to the first frame that shows its result."""

import sys
from pathlib import Path
from statistics import median

from tests.browser.harness import Person, Server

PAUSE_MS = 900
"""Between taps: longer than a double tap, and time for every screen to come to rest."""
WARM_UP = 2

_WATCH = """([selector, text]) => {
  window.seenAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (document.querySelector(selector)?.textContent.trim() !== text) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.timeOrigin + performance.now()));
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}"""
_CLICK = "(button) => { const at = performance.timeOrigin + performance.now(); button.click(); return at; }"


def delays(button, watched):
    """Milliseconds from a click until each (person, selector, text) shows."""
    for person, selector, text in watched:
        person.page.evaluate(_WATCH, [selector, text])
    start = button.evaluate(_CLICK)
    return [person.page.evaluate("window.seenAt") - start for person, _, _ in watched]


class BareServer(Server):
    """Started from the checkout, so that it reads the app's own configuration."""

    def __init__(self, folder):
        super().__init__(folder, (sys.executable, "-m", "streamlit"))

    def arguments(self):
        options = f"--server.port={self.port}", "--server.address=127.0.0.1", "--server.headless=true"
        return "run", Path(__file__).with_name("bare_page.py"), *options


class BarePage:
    def __init__(self, browser, server):
        self._person = Person(browser, server)
        self._person.page.goto("/")
        self._person.page.locator(".annotation-text").wait_for()
        self._taps = 0
        self.restart()

    def restart(self):
        self._times = []

    def tap(self):
        self._person.page.wait_for_timeout(PAUSE_MS)
        self._taps += 1
        shown = self._person, ".annotation-text", f"▼ {self._taps}"
        self._times += delays(self._person.control("Lancer"), [shown])

    @property
    def median(self):
        return median(self._times[WARM_UP:])
