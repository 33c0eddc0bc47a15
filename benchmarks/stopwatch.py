"""Timing a tap inside the browser, from the click to the frames that show what came of it."""

import sys
from pathlib import Path

from tests.browser.harness import Person, Server

REST_MS = 250
"""A screen that has not changed for this long has finished."""

_WATCH = """() => {
  const app = document.querySelector(".stApp"), now = () => performance.timeOrigin + performance.now();
  // The text of a chart's axes and of its result is part of it.
  const text = () => app.querySelector(".stMain").textContent;
  const watch = (window.watch = { shown: [], stirred: now() });
  const attributeFilter = ["data-test-script-state"];
  const changes = { subtree: true, childList: true, characterData: true, attributeFilter };
  let last = text();
  new MutationObserver(() => {
    watch.stirred = now();
    if (last !== (last = text())) requestAnimationFrame(() => watch.shown.push(now()));
  }).observe(app, changes);
}"""
_AT_REST = """([rest, changes]) => watch.shown.length >= changes
  && document.querySelector(".stApp").dataset.testScriptState === "notRunning"
  && performance.timeOrigin + performance.now() - watch.stirred > rest"""
_CLICK = "(button) => { const at = performance.timeOrigin + performance.now(); button.click(); return at; }"


def watched(person):
    """To be called once the page is open."""
    person.page.evaluate(_WATCH)
    return person


def rest(people, changes=0):
    for person in people:
        person.page.wait_for_function(_AT_REST, arg=[REST_MS, changes], polling=REST_MS / 2)


def delays(tapper, button, others=()):
    """Milliseconds from a click to the last change on its own screen, then to the first on each other one."""
    people = tapper, *others
    tapper.page.wait_for_timeout(REST_MS)
    rest(people)
    for person in people:
        person.page.evaluate("watch.shown = []")
    start = button.evaluate(_CLICK)
    tapper.page.wait_for_timeout(REST_MS)
    rest(people, changes=1)
    own, *elsewhere = (person.page.evaluate("watch.shown.splice(0)") for person in people)
    return [own[-1] - start, *(shown[0] - start for shown in elsewhere)]


class BareServer(Server):
    """Started from the checkout, so that it reads the app's own configuration."""

    def __init__(self, folder):
        super().__init__(folder, (sys.executable, "-m", "streamlit"))

    def arguments(self):
        options = f"--server.port={self.port}", "--server.address=127.0.0.1", "--server.headless=true"
        return "run", Path(__file__).with_name("bare_page.py"), *options


def bare_page(browser, server):
    person = Person(browser, server)
    person.page.goto("/")
    person.page.locator(".annotation-text").wait_for()
    return watched(person)
